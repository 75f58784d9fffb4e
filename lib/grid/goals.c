#include "grid/goals.h"

#include <math.h>

rp_status rp_goals_validate(const rp_goals *goals) {
    if (!goals->items || goals->count == 0) return RP_INVALID_ARGUMENT;
    for (size_t i = 0; i < goals->count; i++) {
        if (rp_rect_is_empty(goals->items[i].area) || goals->items[i].range < 0)
            return RP_INVALID_ARGUMENT;
        if (goals->items[i].range > RP_GRID_MAX_SIDE) return RP_TOO_LARGE;
    }
    return RP_OK;
}

static int64_t gap_to_run(int64_t at, int64_t first, int64_t length) {
    if (at < first) return first - at;
    return RP_MAX(at - (first + length - 1), 0);
}

static int64_t squared_gap(rp_rect area, rp_cell cell) {
    const int64_t dx = RP_MIN(gap_to_run(cell.x, area.x, area.width), INT32_MAX);
    const int64_t dy = RP_MIN(gap_to_run(cell.y, area.y, area.height), INT32_MAX);
    return dx * dx + dy * dy;
}

int64_t rp_goals_squared_gap(const rp_goals *goals, rp_cell cell) {
    int64_t least = RP_INFINITE;
    for (size_t i = 0; i < goals->count; i++) {
        const int64_t gap = squared_gap(goals->items[i].area, cell);
        least = RP_MIN(least, gap);
    }
    return least;
}

static int64_t squared_reach_of(const rp_goals *goals, const rp_goal *goal) {
    return RP_MAX((int64_t)goal->range * goal->range, goals->widened);
}

bool rp_goals_hold(const rp_goals *goals, rp_cell cell) {
    for (const rp_goal *goal = goals->items; goal < goals->items + goals->count; goal++)
        if (squared_gap(goal->area, cell) <= squared_reach_of(goals, goal)) return true;
    return false;
}

/* Rounded down. The loops make it exact, however the machine rounds the first guess. */
static int64_t square_root(int64_t square) {
    int64_t root = (int64_t)sqrt((double)square);
    while (root * root > square) root--;
    while ((root + 1) * (root + 1) <= square) root++;
    return root;
}

/* Marks the cells of `part`, which lies within the mask's tile, that are in reach of `area`. */
static bool mark_cells(rp_tile_mask *mask, rp_rect part, rp_rect area, int64_t squared_reach) {
    bool any = false;
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        const int64_t dy = gap_to_run(y, area.y, area.height);
        const int64_t dx = square_root(squared_reach - dy * dy);
        const int64_t left = RP_MAX(area.x - dx, part.x);
        const int64_t right = RP_MIN(area.x + dx + area.width, part.x + part.width);
        if (left >= right) continue;
        mask->rows[y - mask->corner.y] =
            (uint16_t)(((1U << (right - left)) - 1) << (left - mask->corner.x));
        any = true;
    }
    return any;
}

bool rp_goals_next_tile(const rp_goals *goals, const rp_grid *grid, rp_goal_cursor *cursor,
                        rp_tile_mask *mask) {
    for (; cursor->goal < goals->count; *cursor = (rp_goal_cursor){cursor->goal + 1, 0}) {
        const rp_goal goal = goals->items[cursor->goal];
        const int64_t squared_reach = squared_reach_of(goals, &goal);
        const rp_rect box =
            rp_rect_clip(goal.area, (int32_t)square_root(squared_reach), grid->bounds);
        if (rp_rect_is_empty(box)) continue;
        const rp_cell first = rp_tile_corner((rp_cell){box.x, box.y});
        const uint32_t columns = (uint32_t)(box.x + box.width - 1 - first.x) / RP_TILE_SIDE + 1;
        const uint32_t rows = (uint32_t)(box.y + box.height - 1 - first.y) / RP_TILE_SIDE + 1;
        while (cursor->tiles_done < columns * rows) {
            const uint32_t index = cursor->tiles_done++;
            const rp_rect tile = {first.x + (int32_t)(index % columns) * RP_TILE_SIDE,
                                  first.y + (int32_t)(index / columns) * RP_TILE_SIDE, RP_TILE_SIDE,
                                  RP_TILE_SIDE};
            *mask = (rp_tile_mask){.corner = {tile.x, tile.y}};
            if (mark_cells(mask, rp_rect_clip(tile, 0, box), goal.area, squared_reach)) return true;
        }
    }
    return false;
}

rp_status rp_goals_check(const rp_goals *goals, const rp_grid *grid) {
    rp_cell only;
    if (rp_goals_single(goals, &only)) {
        if (!rp_rect_holds(grid->bounds, only)) return RP_GOAL_OUTSIDE;
        return *rp_weight_at(grid, only) == RP_BLOCKED ? RP_GOAL_BLOCKED : RP_OK;
    }
    rp_status status = RP_GOAL_OUTSIDE;
    rp_goal_cursor cursor = {0, 0};
    for (rp_tile_mask mask; rp_goals_next_tile(goals, grid, &cursor, &mask);) {
        status = RP_GOAL_BLOCKED;
        const int32_t left = mask.corner.x - grid->frame.x, top = mask.corner.y - grid->frame.y;
        for (int32_t y = 0; y < RP_TILE_SIDE; y++)
            if (mask.rows[y] & rp_bits_from(&grid->rows, top + y, left)) return RP_OK;
    }
    return status;
}
