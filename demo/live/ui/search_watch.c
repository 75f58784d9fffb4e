#include "live/ui/search_watch.h"

#include <stdlib.h>

constexpr double CALLS_TO_FADE = 24;

static int32_t tiles_in(int32_t cells) { return (cells + RP_TILE_SIDE - 1) / RP_TILE_SIDE; }

bool start_watch(search_watch *it, const world *on) {
    *it = (search_watch){.across = tiles_in(on->width), .down = tiles_in(on->height), .oldest = 1};
    it->worked_in = calloc((size_t)it->across * (size_t)it->down, sizeof *it->worked_in);
    return it->worked_in;
}

void forget_work(search_watch *it, const world *on) { it->oldest = on->calls + 1; }

/* A planner gives its goal an rhs of 0, except while its search is rooted at the unit. */
static bool is_rooted_at_unit(const world *on, const map_picture *map) {
    rp_cell_state goal;
    return rp_grid_planner_inspect(map->planner, on->driver.end, &goal) == RP_OK && goal.rhs > 0;
}

void watch_search(search_watch *it, const world *on, const map_picture *map) {
    if (map->order != it->order) forget_work(it, on);
    it->order = map->order;
    if (it->seen == on->calls) return;
    it->seen = on->calls;

    const rp_rect bounds = rp_grid_bounds(map->grid);
    size_t held = 0, touched = 0;
    for (rp_tile_state tile; read_search_tile(map, held, &tile); held++) {
        touched += tile.touched;
        if (!tile.touched || !rect_holds(bounds, tile.corner)) continue;
        const rp_cell place = {(tile.corner.x - bounds.x) / RP_TILE_SIDE,
                               (tile.corner.y - bounds.y) / RP_TILE_SIDE};
        it->worked_in[cell_index(place, it->across)] = on->calls;
    }
    it->has_costs = held > 0;
    if (on->driver.status == RP_OK) it->from_unit = is_rooted_at_unit(on, map);
    if (touched == 0 && held > 0) return;

    /* A game does not say which of its searches are new. */
    const bool from_scratch = map->game ? touched == held : on->from_scratch;
    it->latest = on->search_began;
    if (from_scratch || it->from_scratch) it->oldest = it->latest;
    it->from_scratch = from_scratch;
}

double freshness(const search_watch *it, rp_cell tile) {
    if (!rect_holds((rp_rect){0, 0, it->across, it->down}, tile)) return 0;
    const uint64_t call = it->worked_in[cell_index(tile, it->across)];
    if (call < it->oldest) return 0;
    return call >= it->latest ? 1 : MAX(1 - (double)(it->seen - call) / CALLS_TO_FADE, 0);
}
