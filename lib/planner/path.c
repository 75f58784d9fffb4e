/* Paths and goals on a grid, as the session sees them. */
#include "planner/planner.h"

/* A cell that is n steps away cannot come up sooner than n cells on. */
size_t rp_grid_path_find_start(const void *context, unsigned buffer, size_t from) {
    const rp_grid_planner *const planner = context;
    const rp_cells *const path = &planner->paths[buffer];
    for (int32_t span = 1; span > 0 && from < path->count; from += (size_t)span)
        span = rp_span(path->items[from], planner->start);
    return from < path->count ? from : RP_NOT_ON_PATH;
}

bool rp_grid_path_ends_at_goal(const void *context, unsigned buffer) {
    const rp_grid_planner *const planner = context;
    const rp_cells *const path = &planner->paths[buffer];
    return rp_goals_hold(planner->targets, path->items[path->count - 1]);
}

int64_t rp_grid_path_price(void *context, unsigned buffer, size_t from, size_t to) {
    rp_grid_planner *const planner = context;
    const rp_grid *const grid = planner->grid;
    const rp_cell *const cells = planner->paths[buffer].items;
    const uint32_t sides_needed = rp_sides_needed(grid->moves);
    if (!rp_rect_holds(grid->bounds, cells[from])) return RP_INFINITE;
    const uint8_t *weight = rp_weight_at(grid, cells[from]);
    int64_t cost = 0;
    for (size_t i = from; i < to; i++) {
        const int32_t dx = cells[i + 1].x - cells[i].x, dy = cells[i + 1].y - cells[i].y;
        const uint32_t step = rp_step_cost(weight, grid->stride, dx, dy, sides_needed);
        if (step == 0) {
            planner->blocked_at = i;
            return RP_INFINITE;
        }
        cost += step;
        weight += dy * grid->stride + dx;
    }
    return cost;
}

/* A target's new path soon joins its last, and marks never part again. So only its end need be
 * traced, which spares a visit to every tile on the way. RP_STUCK if they have not joined yet. */
static rp_outcome trace_new_end(rp_grid_planner *planner, rp_cell far_end, rp_cells *path) {
    enum { END_CELLS = RP_TILE_SIDE }; /* more finds later joins, and visits more tiles */
    const rp_cells *const last = planner->last_pursuit.path;
    if (!last || planner->last_pursuit.withdrawals != planner->field.withdrawals ||
        last->count <= END_CELLS)
        return RP_STUCK;
    rp_cell end[END_CELLS + RP_TILE_SIDE];
    size_t added = rp_field_trace(&planner->field, far_end, end, END_CELLS), kept = last->count - 1;
    for (size_t span; (span = (size_t)rp_span(last->items[kept], end[added - 1])) > 0; kept -= span)
        if (span > kept) return RP_STUCK;
    if (!RP_ARRAY_RESERVE(&planner->memory, *path, kept + added)) return RP_NO_MEMORY;
    if (path != last) memcpy(path->items, last->items, kept * sizeof *path->items);
    for (path->count = kept; added > 0;) path->items[path->count++] = end[--added];
    return RP_DONE;
}

static bool pursues_on_marks(const rp_grid_planner *planner) {
    return planner->session.rooting.at_start && planner->engine == &rp_field_engine &&
           !planner->tiles.detouring;
}

/* Steps cost the same both ways, so a pursuit's path need only be turned round. */
static rp_outcome trace_whole(rp_grid_planner *planner, rp_cell far_end, rp_cells *path) {
    RP_DO(planner->engine->trace(planner, far_end, path));
    if (planner->session.rooting.at_start) RP_ARRAY_REVERSE(*path);
    return RP_DONE;
}

/* Where the marks miss the pursuer, a path that ties with them often does not. It begins there. */
static rp_outcome trace_pursuit(rp_grid_planner *planner, rp_cell far_end, unsigned buffer) {
    rp_cells *const path = &planner->paths[buffer];
    rp_outcome outcome = trace_new_end(planner, far_end, path);
    planner->last_pursuit.path = nullptr;
    RP_DO(outcome == RP_STUCK ? trace_whole(planner, far_end, path) : outcome);
    if (rp_grid_path_find_start(planner, buffer, 0) != RP_NOT_ON_PATH) {
        planner->last_pursuit = (rp_last_pursuit){path, planner->field.withdrawals};
        return RP_DONE;
    }
    outcome = rp_field_path_via(&planner->field, far_end, planner->start, path, &planner->memory);
    if (outcome == RP_STUCK) path->count = 0;
    RP_ARRAY_REVERSE(*path);
    return outcome == RP_STUCK ? RP_DONE : outcome;
}

rp_outcome rp_trace_search(void *context, rp_place far_end, unsigned buffer, size_t *count) {
    rp_grid_planner *const planner = context;
    const rp_cell cell = rp_cell_of_key(far_end);
    if (pursues_on_marks(planner)) {
        RP_DO(trace_pursuit(planner, cell, buffer));
    } else {
        planner->last_pursuit.path = nullptr;
        RP_DO(trace_whole(planner, cell, &planner->paths[buffer]));
    }
    *count = planner->paths[buffer].count;
    return RP_DONE;
}

int64_t rp_cost_to_start(const void *context) {
    const rp_grid_planner *const planner = context;
    return pursues_on_marks(planner) ? rp_field_g(&planner->field, planner->start) : RP_INFINITE;
}

int64_t rp_rim_length(rp_goals goals) {
    int64_t cells = 0;
    for (size_t i = 0; i < goals.count && cells <= INT16_MAX; i++) {
        const rp_goal goal = goals.items[i];
        const int64_t width = goal.area.width + 2 * (int64_t)goal.range;
        const int64_t height = goal.area.height + 2 * (int64_t)goal.range;
        cells += width == 1 || height == 1 ? width * height : 2 * (width + height);
    }
    return cells;
}

static bool add_rim_of_row(rp_memory *memory, rp_places *rim, const rp_goal *goal, int64_t y) {
    const rp_row_span row = rp_goal_row(goal, y), above = rp_goal_row(goal, y - 1),
                      below = rp_goal_row(goal, y + 1);
    const bool enclosed = above.left < above.right && below.left < below.right;
    const int64_t left = RP_MAX(row.left, RP_MAX(above.left, below.left)) + 1;
    const int64_t right = RP_MIN(row.right, RP_MIN(above.right, below.right)) - 1;
    for (int64_t x = row.left; x < row.right; x++) {
        if (enclosed && x >= left && x < right) x = right;
        if (!RP_ARRAY_PUSH(memory, *rim, rp_cell_key((rp_cell){(int32_t)x, (int32_t)y})))
            return false;
    }
    return true;
}

/* A path from outside a goal first meets it at a cell that has a neighbour outside. */
rp_outcome rp_list_rim(void *context, rp_places *rim) {
    enum { FAR = RP_GRID_MAX_COORDINATE };
    rp_grid_planner *const planner = context;
    const rp_place anchor = planner->session.root_start;
    const rp_goals goals = planner->targets;
    const bool one_cell = rp_goals_are_one_cell(goals);
    if (one_cell || rp_goals_hold(goals, rp_cell_of_key(anchor))) {
        const rp_place only = one_cell ? rp_cell_key(rp_goal_corner(goals.items[0])) : anchor;
        return RP_ARRAY_PUSH(&planner->memory, *rim, only) ? RP_DONE : RP_NO_MEMORY;
    }
    for (const rp_goal *goal = goals.items; goal < goals.items + goals.count; goal++) {
        const rp_rect box =
            rp_rect_clip(goal->area, goal->range, (rp_rect){-FAR, -FAR, 2 * FAR, 2 * FAR});
        for (int32_t y = box.y; y < box.y + box.height; y++)
            if (!add_rim_of_row(&planner->memory, rim, goal, y)) return RP_NO_MEMORY;
    }
    return RP_DONE;
}
