#include "game/route.h"

enum {
    LONGEST_RUN = (UINT8_MAX + 1) / RP_DIRECTIONS,
    /* An approximate route that may have a shortcut is searched for again after this share of it.
     * A smaller share finds the shortcut sooner, and searches more often in a busy town. */
    REVIEW_SHARE = 4,
    MENDING_SHARE = 50 /* of its cost, that mending may add; less means more new searches */
};

static uint32_t length_of(uint8_t run) { return run / RP_DIRECTIONS + 1U; }

static bool store_runs(rp_route *route, rp_memory *memory, const rp_grid_path *path) {
    route->bytes.count = 0;
    for (size_t i = 1; i < path->count;) {
        const rp_cell *const cells = path->cells;
        const rp_cell step = {cells[i].x - cells[i - 1].x, cells[i].y - cells[i - 1].y};
        const size_t first = i, end = RP_MIN(path->count, first + LONGEST_RUN);
        do i++;
        while (i < end && cells[i].x - cells[i - 1].x == step.x &&
               cells[i].y - cells[i - 1].y == step.y);
        const size_t run = rp_direction_of(step.x, step.y) + (i - first - 1) * RP_DIRECTIONS;
        if (!RP_ARRAY_PUSH(memory, route->bytes, (uint8_t)run)) return false;
    }
    route->run_count = (uint32_t)route->bytes.count;
    return true;
}

static size_t witness_bit(rp_rect witness, rp_cell cell) {
    return (size_t)((cell.y - witness.y) / RP_TILE_SIDE) * (size_t)(witness.width / RP_TILE_SIDE) +
           (size_t)((cell.x - witness.x) / RP_TILE_SIDE);
}

rp_rect rp_box_round_tiles(const rp_pages *tiles) {
    rp_rect box = {};
    for (uint32_t i = 0; tiles && i < tiles->count; i++)
        box = rp_rect_union(box, rp_tile_rect(((const rp_tile *)rp_page_at(tiles, i))->corner));
    return box;
}

static bool store_witness(rp_route *route, rp_memory *memory, const rp_pages *tiles) {
    const rp_rect box = rp_box_round_tiles(tiles);
    route->witness = box;
    if (!tiles || tiles->count == 0) return true;
    const size_t size = witness_bit(box, (rp_cell){box.x, box.y + box.height}) / 8 + 1;
    if (!RP_ARRAY_RESERVE(memory, route->bytes, route->run_count + size)) return false;
    uint8_t *const bits = memset(route->bytes.items + route->run_count, 0, size);
    for (uint32_t i = 0; i < tiles->count; i++) {
        const rp_tile *const tile = rp_page_at(tiles, i);
        const size_t bit = witness_bit(box, tile->corner);
        bits[bit / 8] |= (uint8_t)(tile->opened << bit % 8);
    }
    return true;
}

bool rp_route_set(rp_route *route, rp_memory *memory, const rp_grid_path *path,
                  const rp_proof *proof) {
    route->has_path = route->proven =
        store_runs(route, memory, path) && store_witness(route, memory, proof->tiles);
    route->place = (rp_route_place){.cell = path->cells[0], .cost = (uint32_t)path->exact_cost};
    route->targets = proof->digest;
    route->target_box = rp_goals_box(proof->targets, proof->land->bounds);
    route->proved_at = route->checked_at = proof->land->edits;
    route->grid = proof->layer->derived.grid;
    route->lightest = route->grid->lightest;
    route->approximate = proof->approximate;
    route->allowance = route->place.cost / MENDING_SHARE;
    route->review_cost = 0;
    return route->has_path;
}

bool rp_route_amend(rp_route *route, rp_memory *memory, const rp_grid_path *path) {
    const uint32_t cost = (uint32_t)path->exact_cost;
    route->allowance -= cost - RP_MIN(cost, route->place.cost);
    route->place = (rp_route_place){.cell = path->cells[0], .cost = cost};
    route->lightest = route->grid->lightest;
    route->witness = (rp_rect){};
    return route->has_path = route->proven = store_runs(route, memory, path);
}

void rp_route_destroy(rp_route *route, rp_memory *memory) {
    if (!route) return;
    rp_grid_planner_destroy(route->planner);
    rp_chase_end(&route->chase, memory);
    RP_ARRAY_RELEASE(memory, route->bytes);
    rp_release(memory, route, 1, sizeof *route);
}

/* Following */

/* For a place short of the end. It leaves the cost alone. */
static rp_route_place step_on(const rp_route *route, rp_route_place place) {
    const uint8_t run = route->bytes.items[place.run];
    const bool ends_run = place.taken + 1 == length_of(run);
    return (rp_route_place){rp_neighbour(place.cell, run % RP_DIRECTIONS), place.run + ends_run,
                            ends_run ? 0 : place.taken + 1, place.cost};
}

bool rp_route_find(const rp_route *route, rp_cell cell, rp_route_place *place) {
    if (!route->has_path) return false;
    *place = route->place;
    for (int32_t left = RP_WAYPOINT_STEPS; !rp_same_cell(place->cell, cell); left--) {
        if (place->run >= route->run_count || rp_span(place->cell, cell) > left) return false;
        const uint32_t step =
            rp_grid_step_cost(route->grid, place->cell, rp_route_direction(route, *place));
        place->cost -= RP_MIN(step, place->cost);
        *place = step_on(route, *place);
    }
    return true;
}

size_t rp_route_length(const rp_route *route) {
    size_t cells = 1;
    for (uint32_t i = route->place.run; i < route->run_count; i++)
        cells += length_of(route->bytes.items[i]);
    return cells - route->place.taken;
}

size_t rp_route_trace(const rp_route *route, rp_route_place from, rp_cell *cells, size_t room) {
    size_t count = 0;
    for (; count < room; from = step_on(route, from)) {
        cells[count++] = from.cell;
        if (from.run == route->run_count) break;
    }
    return count;
}

bool rp_route_list(const rp_route *route, rp_memory *memory, rp_cells *cells, size_t spare) {
    const size_t length = rp_route_length(route);
    if (!RP_ARRAY_RESERVE(memory, *cells, length + spare)) return false;
    cells->count = rp_route_trace(route, route->place, cells->items, length);
    return true;
}

/* Checking */

static bool passes(const rp_route *route, rp_rect rect) {
    rp_cell from = route->place.cell;
    for (uint32_t i = route->place.run, taken = route->place.taken; i < route->run_count;
         i++, taken = 0) {
        const uint8_t run = route->bytes.items[i];
        const int32_t steps = (int32_t)(length_of(run) - taken);
        const rp_cell to = {from.x + steps * RP_DX[run % RP_DIRECTIONS],
                            from.y + steps * RP_DY[run % RP_DIRECTIONS]};
        if (rp_rects_overlap(rp_rect_between(from, to), rect)) return true;
        from = to;
    }
    return false;
}

static bool costs_as_before(const rp_route *route) {
    uint64_t cost = 0;
    for (rp_route_place at = route->place; at.run < route->run_count; at = step_on(route, at)) {
        const uint32_t step =
            rp_grid_step_cost(route->grid, at.cell, rp_route_direction(route, at));
        if (step == 0) return false;
        cost += step;
    }
    return cost == route->place.cost;
}

static bool was_opened(const rp_route *route, rp_rect rect) {
    const rp_rect inside = rp_rect_clip(rect, 0, route->witness);
    if (rp_rect_is_empty(inside)) return false;
    const rp_rect tiles = rp_whole_tiles(inside);
    for (int32_t y = tiles.y; y < tiles.y + tiles.height; y += RP_TILE_SIDE)
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x += RP_TILE_SIDE) {
            const size_t bit = witness_bit(route->witness, (rp_cell){x, y});
            if (route->bytes.items[route->run_count + bit / 8] >> bit % 8 & 1) return true;
        }
    return false;
}

/* The witness is no use for terrain, since the landmarks that guided the search knew the old. */
static bool may_have_shortcut(const rp_route *route, const rp_edit *edit, rp_rect rect) {
    if (edit->lighter_than > route->proved_at) return false;
    const rp_metric metric = rp_metric_of(route->grid->moves, route->lightest);
    const int64_t least =
        rp_distance(metric, route->place.cell, rp_rect_nearest(rect, route->place.cell)) +
        rp_distance(metric, (rp_cell){}, rp_rect_gaps(rect, route->target_box));
    if (least >= route->place.cost) return false;
    return edit->of_terrain || rp_rect_is_empty(route->witness) || was_opened(route, rect);
}

static void read_news(rp_route *route, const rp_news *news, const rp_layer *layer) {
    bool touched = false, in_doubt = route->grid->lightest < route->lightest;
    for (const rp_edit *edit = news->edits; edit < news->edits + news->count; edit++) {
        /* A cell also decides the diagonal steps past its corners. */
        const rp_rect rect = rp_rect_widen(rp_layer_widen(layer, (rp_goal){edit->rect, 0}).area, 1);
        touched = touched || passes(route, rect);
        in_doubt = in_doubt || may_have_shortcut(route, edit, rect);
    }
    route->proven = (!in_doubt || route->approximate) && (!touched || costs_as_before(route));
    if (in_doubt && route->review_cost == 0)
        route->review_cost = route->place.cost - route->place.cost / REVIEW_SHARE;
}

void rp_route_update(rp_route *route, const rp_land *land, const rp_layer *layer, rp_cell cell) {
    if (route->proven && route->checked_at != land->edits) read_news(route, &land->news, layer);
    route->checked_at = land->edits;
    rp_route_place place;
    const bool on_route = rp_route_find(route, cell, &place);
    if (on_route) route->place = place;
    route->proven &= on_route && route->place.cost >= route->review_cost;
}

/* A path that strays from the box round its ends pays for that twice. */
rp_rect rp_route_bounds(const rp_route *route) {
    const rp_rect start = rp_goal_at(route->place.cell).area;
    const rp_rect box = rp_rect_union(start, route->target_box);
    const rp_cell gaps = rp_rect_gaps(start, route->target_box);
    const int32_t steps = (int32_t)(route->place.cost / RP_GRID_COST_SCALE / route->lightest);
    const int32_t dx = RP_MAX(steps - gaps.x, 0) / 2 + 2, dy = RP_MAX(steps - gaps.y, 0) / 2 + 2;
    return (rp_rect){box.x - dx, box.y - dy, box.width + 2 * dx, box.height + 2 * dy};
}
