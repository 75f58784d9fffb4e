/* Making a crowd, and what it does when its game calls. */
#include "crowd/crowd.h"

rp_crowd_def rp_crowd_defaults() { return (rp_crowd_def){.patience = 120, .terrain_slows = true}; }

/* New goals are taken up at once, unless they drift in tick after tick, as a chased target's do. */
static void order_changed(rp_crowd *crowd, uint32_t order, bool leapt) {
    if (order >= crowd->groups.count) return;
    rp_group *const group = &crowd->groups.items[order];
    group->drifted = true;
    group->leapt |= leapt;
    if (leapt || group->retargeted_in + RP_UPDATE_PERIOD <= crowd->ticks)
        crowd->dockets.items[order].wait = 0;
}

static void reset(rp_crowd *crowd) {
    for (size_t unit = 0; unit < crowd->walkers.count; unit++) {
        rp_walker *const walker = &crowd->walkers.items[unit];
        if (walker->stance == RP_NO_BODY) continue;
        walker->stance = rp_stance_to_keep(crowd, walker);
        rp_forget_course(crowd, walker);
        walker->progress = (rp_progress){};
        if (walker->order != RP_NOBODY)
            rp_set_class(crowd, walker, crowd->game->roster.orders.items[walker->order].unit_class);
    }
    rp_forget_reviews(crowd);
    for (size_t order = 0; order < crowd->groups.count; order++) rp_clear_group(crowd, order);
    crowd->ticks = crowd->requests.count = 0;
    crowd->edits = crowd->game->land.edits;
    crowd->reshuffled = true;
}

static uint64_t hash_point(uint64_t hash, rp_point point) {
    return rp_hash_pair(hash, point.x, point.y);
}

static uint64_t hash_walker(uint64_t hash, const rp_walker *walker) {
    const rp_body *const body = &walker->body;
    hash = hash_point(hash_point(hash_point(hash, body->position), body->facing), walker->velocity);
    hash = rp_hash_pair(rp_hash_pair(hash, body->radius, body->speed), body->acceleration,
                        body->turn_rate);
    hash =
        rp_hash_pair(hash, (int32_t)body->unit_class,
                     body->team << 16 | body->mass << 8 | walker->stance << 1 | walker->has_slot);
    hash = hash_point(hash_point(hash, walker->slot), walker->course.waypoint);
    return rp_hash_pair(hash_point(hash, walker->progress.drive), walker->progress.waited,
                        walker->progress.delay);
}

static uint64_t hash_crowd(const rp_crowd *crowd) {
    uint64_t hash = rp_hash(rp_hash_pair(0, crowd->def.patience, crowd->def.terrain_slows),
                            (uint64_t)crowd->review.credit);
    for (uint32_t unit = 0; unit < crowd->walkers.count; unit++)
        if (rp_walker_numbered(crowd, unit)) hash += hash_walker(unit, &crowd->walkers.items[unit]);
    return hash;
}

static const rp_crowd_hooks HOOKS = {rp_take_order, order_changed, reset, hash_crowd,
                                     rp_save_crowd};

/* Wider vectors would be mostly empty. */
static const rp_crowd_kernel *kernel_for([[maybe_unused]] rp_kernel kernel) {
#if defined(RP_HAS_X86_KERNELS)
    if (kernel == RP_KERNEL_AVX2 || kernel == RP_KERNEL_AVX512) return &rp_crowd_kernel_avx2;
#endif
    return &rp_crowd_kernel_plain;
}

rp_status rp_crowd_create(rp_game *game, const rp_crowd_def *def, rp_crowd **crowd) {
    if (!crowd) return RP_INVALID_ARGUMENT;
    *crowd = nullptr;
    if (!game || !def || game->hooks || def->patience < 1) return RP_INVALID_ARGUMENT;
    if (def->patience > RP_CROWD_MAX_PATIENCE) return RP_TOO_LARGE;
    if (game->land.def.moves == RP_MOVES_8_SQUEEZE) return RP_UNSUPPORTED;
    rp_memory *const memory = &game->memory;
    const size_t layers = game->land.layers.count;
    rp_crowd *const made = rp_allocate(memory, 1, sizeof *made);
    rp_traffic *const traffic =
        made ? rp_allocate_zeroed(memory, layers, sizeof *traffic) : nullptr;
    if (!traffic) {
        rp_release(memory, made, 1, sizeof *made);
        return RP_OUT_OF_MEMORY;
    }
    *made = (rp_crowd){.game = game,
                       .memory = memory,
                       .def = *def,
                       .kernel = kernel_for(rp_game_grid(game, 0)->kernel),
                       .reshuffled = true,
                       .edits = game->land.edits,
                       .exits.way.memory = memory,
                       .traffic = {traffic, layers, layers}};
    rp_pages_init(&made->grounds, memory, sizeof(rp_group_area));
    rp_pages_init(&made->claims, memory, sizeof(rp_claim));
    rp_currents_init(&made->currents, memory);
    game->hooks = &HOOKS;
    game->crowd = *crowd = made;
    return RP_OK;
}

void rp_crowd_destroy(rp_crowd *crowd) {
    if (!crowd) return;
    rp_memory *const memory = crowd->memory;
    reset(crowd);
    crowd->game->hooks = nullptr;
    crowd->game->crowd = nullptr;
    rp_bins_destroy(&crowd->bins, memory);
    rp_pages_destroy(&crowd->grounds);
    rp_pages_destroy(&crowd->claims);
    rp_exit_search_destroy(&crowd->exits);
    RP_ARRAY_RELEASE(memory, crowd->walkers);
    RP_ARRAY_RELEASE(memory, crowd->groups);
    RP_ARRAY_RELEASE(memory, crowd->dockets);
    RP_ARRAY_RELEASE(memory, crowd->strays);
    RP_ARRAY_RELEASE(memory, crowd->snapshots.words);
    rp_pages_destroy(&crowd->currents.pages);
    RP_ARRAY_RELEASE(memory, crowd->requests);
    RP_ARRAY_RELEASE(memory, crowd->traffic);
    rp_release(memory, crowd, 1, sizeof *crowd);
}
