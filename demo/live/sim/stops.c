#include "live/sim/stops.h"

enum { CANDIDATES = 64, MOST_HUBS = 6, DRAWS_FOR_EACH = 500, CLEARANCE = 4 };

typedef struct group {
    point places[CANDIDATES];
    size_t count;
} group;

static bool is_clear(const world *it, const map_picture *map, rp_cell cell, int32_t clearance) {
    const rp_rect bounds = rp_grid_bounds(map->grid);
    for (int32_t dy = -1; dy <= 1; dy++)
        for (int32_t dx = -1; dx <= 1; dx++) {
            const rp_cell near = {bounds.x + cell.x + dx * clearance,
                                  bounds.y + cell.y + dy * clearance};
            if (rp_grid_weight(map->grid, near) == RP_BLOCKED) return false;
        }
    return it->terrain[cell_index(cell, it->width)] == it->navigation->values[GROUND];
}

static group draw_candidates(world *it, const map_picture *map, int32_t clearance) {
    group drawn = {};
    for (int tries = CANDIDATES * DRAWS_FOR_EACH; tries > 0 && drawn.count < CANDIDATES; tries--) {
        const double x = world_random(it, 0, it->width), y = world_random(it, 0, it->height);
        const rp_cell cell = cell_at((point){x, y});
        if (is_clear(it, map, cell, clearance)) drawn.places[drawn.count++] = centre_of(cell);
    }
    return drawn;
}

static group joined_to(const world *it, navigator *scout, const group *all, point hub) {
    group joined = {};
    for (size_t i = 0; i < all->count; i++) {
        it->navigation->plan(scout, it, all->places[i], hub, 0);
        if (scout->status == RP_OK) joined.places[joined.count++] = all->places[i];
    }
    return joined;
}

static point take_farthest(group *from, point last) {
    size_t best = 0;
    for (size_t i = 1; i < from->count; i++)
        if (distance(from->places[i], last) > distance(from->places[best], last)) best = i;
    const point taken = from->places[best];
    from->places[best] = from->places[--from->count];
    return taken;
}

static void choose_with(world *it, navigator *scout) {
    const map_picture map = it->navigation->picture(scout);
    group all = draw_candidates(it, &map, CLEARANCE), best = {};
    if (all.count < CANDIDATES) all = draw_candidates(it, &map, 0);
    for (size_t hub = 0; hub < MIN(all.count, MOST_HUBS) && 2 * best.count < all.count; hub++) {
        const group joined = joined_to(it, scout, &all, all.places[hub]);
        if (joined.count > best.count) best = joined;
    }
    if (best.count == 0) best.places[best.count++] = centre_of((rp_cell){0, 0});

    point last = {it->width, it->navigation->y_up ? it->height : 0};
    while (best.count > 0 && it->stop_count < MOST_STOPS)
        last = it->stops[it->stop_count++] = take_farthest(&best, last);
    it->navigation->plan(scout, it, it->stops[0], it->stops[1 % it->stop_count], 0);
    it->farthest =
        scout->status == RP_OK ? 1.1 * (double)scout->exact_cost / (double)RP_GRID_COST_SCALE : 0;
    it->farthest = MAX(it->farthest, 0.3 * map.lightest * (it->width + it->height));
}

rp_status choose_stops(world *it) {
    navigator scout = {};
    const rp_status status = it->navigation->open(&scout, it, (method){.algorithm = RP_DSTAR_LITE});
    if (status == RP_OK) choose_with(it, &scout);
    close_navigator(&scout);
    return status;
}
