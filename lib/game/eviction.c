/* The memory that searches keep. It is counted from their tiles, and not from the allocator, so
 * that every machine evicts the same ones on the same tick. */
#include "game/game.h"

/* For which a field may lie unused. More saves a new search for a squad that moves on after a
 * halt, and keeps its memory, and its part in every edit, for longer. */
enum { IDLE_TICKS = 256 };

void rp_charge_router(rp_game *game, rp_router *router) {
    rp_job *const job = &router->job;
    if (job->charged == 0 && router->bytes > 0) {
        job->holder_slot = (uint32_t)game->holders.count;
        game->holders.items[game->holders.count++] = router;
    } else if (job->charged > 0 && router->bytes == 0) {
        rp_router *const last = game->holders.items[--game->holders.count];
        game->holders.items[job->holder_slot] = last;
        last->job.holder_slot = job->holder_slot;
    }
    game->held += router->bytes - job->charged;
    job->charged = router->bytes;
}

static bool shed(rp_game *game, rp_router *router) {
    const rp_service service = {&game->land, &game->roster, &game->workspaces[0],
                                .tick = game->ticks};
    const rp_outcome outcome = rp_router_shed(router, &service);
    rp_charge_router(game, router);
    if (outcome == RP_DONE)
        rp_post_watch(game, router);
    else
        rp_wake(game, router);
    return outcome != RP_NO_MEMORY;
}

/* Steering reads the field itself, so no route can stand in for that. */
static bool can_shed(const rp_router *router) { return rp_options_of(router)->steering_range == 0; }

/* A search that is getting work is spared, or under a small limit none would ever finish. */
static bool can_evict(const rp_game *game, const rp_router *router, bool tick_is_over) {
    if (!router->job.due) return can_shed(router);
    return tick_is_over && router->searched_in != game->ticks && can_shed(router);
}

bool rp_enforce_limit(rp_game *game, bool tick_is_over) {
    const uint64_t limit = game->land.def.memory_limit;
    if (game->held <= limit) return true;
    rp_heap *const heap = &game->evictions;
    heap->count = 0;
    for (size_t i = 0; i < game->holders.count; i++) {
        const rp_router *const router = game->holders.items[i];
        if (!can_evict(game, router, tick_is_over)) continue;
        const uint32_t slot = router->job.slot;
        const int64_t key = (int64_t)router->searched_in + (router->job.due ? INT64_MAX / 2 : 0);
        rp_heap_sift_up(heap, heap->count++, (rp_heap_entry){key, slot, slot});
    }
    bool enough = true;
    for (; game->held > limit && heap->count > 0; rp_heap_pop(heap)) {
        rp_router *const router = game->routers.items[heap->items[0].item];
        router->evicted = true;
        enough &= shed(game, router);
    }
    return enough;
}

static bool is_idle(const rp_game *game, const rp_router *router) {
    return !router->job.due &&
           (router->field ? game->ticks - router->moved_in > IDLE_TICKS
                          : game->ticks - router->searched_in > RP_RECENT_TICKS);
}

bool rp_shed_idle_searches(rp_game *game) {
    bool enough = true;
    for (size_t i = game->holders.count; i-- > 0;) {
        rp_router *const router = game->holders.items[i];
        if (is_idle(game, router) && can_shed(router)) enough &= shed(game, router);
    }
    return enough;
}
