#include "game/chase.h"

#include "field/expand.h"
#include "game/route.h"
#include "grid/lines.h"

enum {
    WIDEST_TARGETS = 16, /* each turn reads all their cells */
    /* Steps by which a target may flee before its costs run out. More widens each search. */
    LEAD = 4,
    /* The window holds so many cells round the targets, and round so many at the end of the path.
     * More of any serves more turns, and is slower to fill. */
    TARGET_MARGIN = 7,
    PATH_MARGIN = 3,
    END_CELLS = 24
};

/* Beginning */

bool rp_chase_pays(rp_rect targets, rp_rect last) {
    const int32_t drift = rp_span((rp_cell){targets.x, targets.y}, (rp_cell){last.x, last.y});
    return RP_MAX(targets.width, targets.height) <= WIDEST_TARGETS &&
           (rp_rect_is_empty(last) || drift <= LEAD / 2);
}

static rp_rect window_for(const rp_grid_path *path, rp_rect targets, rp_rect map) {
    rp_rect end = {};
    for (size_t i = path->count - RP_MIN(path->count, END_CELLS); i < path->count; i++)
        end = rp_rect_union(end, rp_goal_at(path->cells[i]).area);
    return rp_rect_union(rp_rect_clip(end, PATH_MARGIN, map),
                         rp_rect_clip(targets, TARGET_MARGIN, map));
}

static uint32_t *cost_at(const rp_chase *chase, rp_cell cell) {
    const rp_rect window = chase->window;
    return chase->costs.items + (ptrdiff_t)(cell.y - window.y) * window.width + (cell.x - window.x);
}

static void copy_tile(rp_chase *chase, const rp_field *field, rp_cell corner) {
    const rp_tile *const tile = rp_field_tile(field, corner);
    const rp_rect part = rp_rect_clip(rp_tile_rect(corner), 0, chase->window);
    const size_t width = (size_t)part.width;
    for (rp_cell row = {part.x, part.y}; row.y < part.y + part.height; row.y++) {
        uint32_t *const costs = cost_at(chase, row);
        if (tile && tile->opened)
            memcpy(costs, &tile->g[rp_place_in_tile(row)], width * sizeof *costs);
        else
            memset(costs, UINT8_MAX, width * sizeof *costs);
    }
}

static bool copy_costs(rp_chase *chase, rp_memory *memory, const rp_field *field, rp_rect window) {
    const size_t cells = (size_t)window.width * (size_t)window.height;
    if (!RP_ARRAY_RESERVE_TIGHTLY(memory, chase->costs, cells)) return false;
    chase->window = window;
    const rp_rect tiles = rp_whole_tiles(window);
    for (int32_t y = tiles.y; y < tiles.y + tiles.height; y += RP_TILE_SIDE)
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x += RP_TILE_SIDE)
            copy_tile(chase, field, (rp_cell){x, y});
    return true;
}

/* A step away adds to both the cost and the estimate. */
static int64_t margin_for(const rp_field *field, const rp_grid_path *path, rp_rect targets) {
    const int64_t step = path->exact_cost / (int64_t)path->count;
    const int64_t estimate = field->guide ? step : field->heuristic.along;
    return LEAD * (step + estimate) + (RP_MAX(targets.width, targets.height) - 1) * estimate;
}

rp_outcome rp_chase_begin(rp_chase *chase, rp_memory *memory, const rp_land *land, rp_field *field,
                          const rp_grid_path *path, rp_goals targets, rp_meter *meter) {
    const rp_rect box = rp_goals_box(targets, land->bounds);
    chase->end_cost = rp_field_g(field, path->cells[0]) + path->exact_cost;
    const rp_outcome outcome =
        rp_field_widen(field, chase->end_cost + margin_for(field, path, box), meter);
    if (outcome == RP_NO_MEMORY) return outcome;
    if (outcome == RP_START_OVER || field->wave_first || field->deep) return RP_STUCK;
    if (!copy_costs(chase, memory, field, window_for(path, box, land->bounds))) return RP_NO_MEMORY;
    chase->proven = rp_least_key(field);
    chase->focus = field->focus;
    chase->heuristic = field->heuristic;
    chase->guided = field->guide != nullptr;
    chase->searched = rp_box_round_tiles(&field->tiles);
    chase->version = field->grid->version;
    chase->terrain_edits = land->terrain_edits;
    return RP_DONE;
}

void rp_chase_end(rp_chase *chase, rp_memory *memory) {
    RP_ARRAY_RELEASE(memory, chase->costs);
    *chase = (rp_chase){};
}

/* Beyond the tiles that were searched, the estimates stand for the map. */
bool rp_chase_holds(const rp_chase *chase, const rp_land *land, const rp_grid *grid) {
    if (rp_rect_is_empty(chase->window)) return false;
    if (grid->lightened_at <= chase->version) return true;
    if (rp_metric_of(grid->moves, grid->lightest).along < chase->heuristic.along) return false;
    if (chase->guided && land->terrain_edits != chase->terrain_edits) return false;
    const rp_rect tiles = chase->searched;
    for (int32_t y = tiles.y; y < tiles.y + tiles.height; y += RP_TILE_SIDE)
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x += RP_TILE_SIDE)
            if (rp_grid_stamp(grid, (rp_cell){x, y}) > chase->version) return false;
    return true;
}

/* Turning */

/* At least the search's estimate. No landmark estimates more than the cost of a way to the focus.
 */
static int64_t estimate_at(const rp_chase *chase, const rp_grid *grid, rp_cell cell) {
    return chase->guided ? rp_cost_of_approach(grid, cell, chase->focus)
                         : rp_distance(chase->heuristic, cell, chase->focus);
}

/* Finds the cheapest of the targets' cells. False if the costs do not prove that. */
static bool find_end(const rp_chase *chase, const rp_grid *grid, rp_goals targets, rp_cell *end) {
    int64_t least = RP_FAR, most_estimate = 0;
    for (const rp_goal *goal = targets.items; goal < targets.items + targets.count; goal++) {
        const rp_rect box = rp_rect_clip(goal->area, goal->range, grid->bounds);
        if (!rp_same_rect(rp_rect_union(box, chase->window), chase->window)) return false;
        for (rp_cell cell = {0, box.y}; cell.y < box.y + box.height; cell.y++) {
            const rp_row_span row = rp_goal_row(goal, cell.y);
            for (cell.x = (int32_t)RP_MAX(row.left, box.x);
                 cell.x < RP_MIN(row.right, box.x + box.width); cell.x++) {
                if (*rp_weight_at(grid, cell) == RP_BLOCKED) continue;
                const int64_t estimate = estimate_at(chase, grid, cell);
                most_estimate = RP_MAX(most_estimate, estimate);
                if (*cost_at(chase, cell) >= least) continue;
                least = *cost_at(chase, cell);
                *end = cell;
            }
        }
    }
    return least < RP_FAR && least <= chase->proven - most_estimate;
}

/* Moves to the neighbour on a cheapest way back that is nearest to `aim`. False if there is none.
 */
static bool step_back(const rp_chase *chase, const rp_grid *grid, rp_cell *cell, rp_cell aim) {
    const rp_cell from = *cell;
    const uint32_t cost = *cost_at(chase, from);
    int64_t nearest = RP_INFINITE;
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
        const rp_cell next = rp_neighbour(from, direction);
        if (!rp_rect_holds(chase->window, next) || *cost_at(chase, next) >= cost ||
            *cost_at(chase, next) + rp_grid_step_cost(grid, from, direction) != cost)
            continue;
        const int64_t gap = rp_distance(chase->heuristic, next, aim);
        if (gap >= nearest) continue;
        nearest = gap;
        *cell = next;
    }
    return nearest != RP_INFINITE;
}

/* Walks back from both ends, always on the costlier side, until the two meet. */
bool rp_chase_turn(rp_chase *chase, const rp_grid *grid, rp_goals targets, rp_cells *path,
                   int64_t *cost) {
    rp_cell at;
    if (!find_end(chase, grid, targets, &at)) return false;
    const int64_t end_cost = *cost_at(chase, at);
    rp_cell added[RP_MOST_NEW_CELLS];
    size_t count = 0, last = path->count - 1;
    for (int64_t last_cost = chase->end_cost;;) {
        const int64_t here = *cost_at(chase, at);
        if (here == last_cost && rp_same_cell(at, path->items[last])) break;
        if (here <= last_cost) {
            if (last == 0) return false;
            last_cost -= rp_cost_of_steps(grid, &path->items[--last], 1);
        } else {
            if (count == RP_MOST_NEW_CELLS) return false;
            added[count++] = at;
            if (!step_back(chase, grid, &at, path->items[last])) return false;
        }
    }
    for (path->count = last + 1; count > 0;) path->items[path->count++] = added[--count];
    *cost += end_cost - chase->end_cost;
    chase->end_cost = end_cost;
    return true;
}
