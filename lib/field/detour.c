#include "field/detour.h"

#include "field/audit.h"
#include "field/expand.h"
#include "field/seeds.h"
#include "field/spot.h"
#include "field/walk.h"

static uint32_t guided_key(const rp_guide *guide, const rp_tile *tile, unsigned direction) {
    const rp_detour *const detour = (const rp_detour *)guide;
    const rp_tile *const known = rp_field_tile(detour->field, tile->corner);
    const unsigned side = direction / 2;
    uint32_t key = RP_FAR;
    if (known && rp_is_diagonal(direction))
        key = tile->corner_rhs[side] + rp_corner_g(known, side);
    else if (known)
        key = detour->search.kernel->side_key(tile, side, known->border[side]);
    return (uint32_t)RP_MIN(key, detour->ceiling);
}

void rp_detour_init(rp_detour *detour, rp_field *field) {
    *detour = (rp_detour){.guide = {.key = guided_key}, .field = field};
    rp_field_init(&detour->search, field->grid, field->tiles.memory, false);
}

void rp_detour_destroy(rp_detour *detour) { rp_field_destroy(&detour->search); }

static int64_t ceiling_of(const rp_detour *detour) {
    const int64_t key = rp_least_key(detour->field);
    return RP_MIN(key - rp_key_of(detour->field, detour->start, 0), RP_FAR);
}

rp_outcome rp_detour_begin(rp_detour *detour, rp_cell start, rp_meter *meter) {
    rp_field *const search = &detour->search;
    const rp_goal root = rp_goal_at(start);
    rp_field_reset(search, detour->field->grid);
    RP_DO(rp_field_set_goals(search, (rp_goals){&root, 1}, start, meter));
    rp_fit_heuristic(search, 0);
    search->focus = rp_goal_corner(detour->field->goals.items[0]); /* it only breaks ties */
    search->guide = &detour->guide;
    detour->start = start;
    detour->least_cost = rp_field_g(detour->field, start);
    detour->ceiling = ceiling_of(detour);
    detour->cost = RP_INFINITE;
    detour->stuck_g = detour->field->stuck_g;
    return RP_DONE;
}

/* Lowers more of the field, and keys anew the tiles that were held at the ceiling. */
static rp_outcome lift_ceiling(rp_detour *detour, rp_meter *meter) {
    rp_field *const field = detour->field, *const search = &detour->search;
    const int64_t margin = RP_MAX((detour->ceiling - detour->least_cost) / 2,
                                  (int64_t)RP_TILE_SIDE * field->heuristic.along);
    const rp_outcome outcome =
        rp_field_widen(field, rp_key_of(field, detour->start, detour->ceiling + margin), meter);
    RP_DO(outcome == RP_START_OVER ? RP_STUCK : outcome);
    detour->ceiling = ceiling_of(detour);
    for (uint32_t i = 0; i < search->tiles.count; i++) {
        rp_tile *const tile = rp_page_at(&search->tiles, i);
        if (tile->key == RP_INFINITE || tile->unsettled) continue;
        tile->key = rp_calculate_key(search, tile);
        rp_meter_charge(meter, RP_WORK_PER_REKEY);
    }
    rp_rebase_queue(search);
    return RP_DONE;
}

/* Once it is past the wall, the field may lead the rest of the way. */
static void try_to_join(rp_detour *detour, rp_spot at, int64_t g, rp_meter *meter) {
    const int64_t cost = g + at.tile->g[place_of(at)];
    if (cost >= RP_MIN(detour->cost, RP_FAR)) return;
    const rp_cell cell = cell_at(at);
    if (rp_walk(detour->field, &at, meter)) {
        detour->cost = cost;
        detour->meeting = cell;
    } else {
        detour->stuck_g = at.tile->g[place_of(at)];
    }
}

static void look_for_end(rp_detour *detour, const rp_tile *tile, rp_meter *meter) {
    rp_tile *const known = rp_field_tile(detour->field, tile->corner);
    if (!known || !known->opened) return;
    for (uint32_t y = 0; known->has_goal && y < RP_TILE_SIDE; y++)
        for (uint32_t x = 0; known->goals[y] >> x != 0; x++)
            if (rp_tile_ends_at(known, x, y))
                try_to_join(detour, (rp_spot){known, x, y}, tile->g[y * RP_TILE_SIDE + x], meter);
    if (detour->cost != RP_INFINITE) return;
    const uint32_t place = rp_place_of_slot(detour->search.kernel->best_slot(tile, known));
    if (known->g[place] < detour->stuck_g)
        try_to_join(detour, (rp_spot){known, place % RP_TILE_SIDE, place / RP_TILE_SIDE},
                    tile->g[place], meter);
}

/* Widening the field may have broken marks. Walking anew is cheaper than finding out which. */
static rp_outcome withdraw_stale_marks(rp_field *field, rp_meter *meter) {
    return field->stale_tiles ? rp_audit(field, 0, meter) : RP_DONE;
}

static rp_outcome search_forward(rp_detour *detour, int64_t upper_bound, rp_meter *meter) {
    rp_field *const field = detour->field, *const search = &detour->search;
    RP_DO(rp_seed_goals(search, meter));
    for (;;) {
        rp_tile *tile;
        RP_DO(rp_top_tile(search, meter, &tile));
        if (!tile || tile->key >= RP_MIN(RP_MIN(detour->cost, upper_bound), RP_FAR)) return RP_DONE;
        if (tile->key >= detour->ceiling) {
            RP_DO(lift_ceiling(detour, meter));
            continue;
        }
        RP_DO(withdraw_stale_marks(field, meter));
        if (!rp_meter_pay(meter, RP_WORK_PER_TILE)) return RP_PAUSED;
        rp_heap_pop(&search->queue);
        tile->key = RP_INFINITE;
        rp_lower_tile(search, tile);
        if (search->failed) return RP_NO_MEMORY;
        look_for_end(detour, tile, meter);
    }
}

/* Marks the path both ways from the meeting, unless a raise has since taken the field's half. */
static rp_outcome mark_path(rp_detour *detour, rp_meter *meter) {
    rp_field *const field = detour->field, *const search = &detour->search;
    RP_DO(withdraw_stale_marks(field, meter));
    rp_spot back = spot_of(search, detour->meeting), on = spot_of(field, detour->meeting);
    const int64_t onward = detour->cost - rp_tile_g(back.tile, place_of(back));
    const bool marked = rp_tile_g(on.tile, place_of(on)) == onward &&
                        (is_marked(field, on) || rp_walk(field, &on, meter)) &&
                        rp_walk(search, &back, meter);
    return marked ? RP_DONE : RP_STUCK;
}

rp_outcome rp_detour_run(rp_detour *detour, rp_query *query) {
    RP_DO(search_forward(detour, query->upper_bound, query->meter));
    if (detour->field->deep || detour->search.deep) return RP_STUCK;
    query->cost = RP_MIN(detour->cost, query->upper_bound);
    if (query->cost >= RP_FAR) return detour->search.queue.count == 0 ? RP_UNREACHABLE : RP_STUCK;
    return query->cost == query->upper_bound ? RP_DONE : mark_path(detour, query->meter);
}
