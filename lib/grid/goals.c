#include "grid/goals.h"

#include "base/root.h"

#include "base/bits.h"

enum { WORK_PER_EMPTY_TILE = 1 };

static int64_t gap_between_runs(int64_t a, int64_t a_length, int64_t b, int64_t b_length) {
    const int64_t gap = RP_MAX(a - (b + b_length - 1), b - (a + a_length - 1));
    return gap < 0 ? 0 : RP_MIN(gap, INT32_MAX);
}

int64_t rp_squared_gap(rp_rect a, rp_rect b) {
    const int64_t dx = gap_between_runs(a.x, a.width, b.x, b.width);
    const int64_t dy = gap_between_runs(a.y, a.height, b.y, b.height);
    return dx * dx + dy * dy;
}

static bool touches(const rp_goal *goal, rp_rect rect) {
    return rp_squared_gap(goal->area, rect) <= (int64_t)goal->range * goal->range;
}

rp_status rp_goals_check(rp_goals goals, rp_rect bounds) {
    if (!goals.items || goals.count == 0) return RP_INVALID_ARGUMENT;
    bool on_map = false;
    for (const rp_goal *goal = goals.items; goal < goals.items + goals.count; goal++) {
        if (rp_rect_is_empty(goal->area) || goal->range < 0) return RP_INVALID_ARGUMENT;
        if (goal->range > RP_GRID_MAX_SIDE) return RP_TOO_LARGE;
        on_map = on_map || rp_rect_holds(bounds, rp_goal_corner(*goal)) || touches(goal, bounds);
    }
    return on_map ? RP_OK : RP_GOAL_OUTSIDE;
}

bool rp_goals_hold(rp_goals goals, rp_cell cell) {
    for (size_t i = 0; i < goals.count; i++)
        if (touches(&goals.items[i], rp_goal_at(cell).area)) return true;
    return false;
}

rp_rect rp_goals_box(rp_goals goals, rp_rect bounds) {
    rp_rect box = {};
    for (size_t i = 0; i < goals.count; i++)
        box = rp_rect_union(box, rp_rect_clip(goals.items[i].area, goals.items[i].range, bounds));
    return box;
}

rp_row_span rp_goal_row(const rp_goal *goal, int64_t y) {
    const int64_t range = goal->range, dy = gap_between_runs(y, 1, goal->area.y, goal->area.height);
    if (dy > range) return (rp_row_span){0, 0};
    const int64_t dx = dy == 0 ? range : rp_square_root(range * range - dy * dy);
    return (rp_row_span){goal->area.x - dx, goal->area.x + dx + goal->area.width};
}

/* A goal is convex, so it covers a tile if it has the four corners. */
static bool covers_tile(const rp_goal *goal, rp_cell corner) {
    for (int32_t y = 0; y < RP_TILE_SIDE; y += RP_TILE_LAST)
        for (int32_t x = 0; x < RP_TILE_SIDE; x += RP_TILE_LAST)
            if (!touches(goal, (rp_rect){corner.x + x, corner.y + y, 1, 1})) return false;
    return true;
}

bool rp_goal_mask(const rp_goal *goal, rp_cell corner, rp_tile_mask *mask) {
    if (!touches(goal, rp_tile_rect(corner))) return false;
    *mask = (rp_tile_mask){.corner = corner};
    if (covers_tile(goal, corner)) {
        memset(mask->rows, UINT8_MAX, sizeof mask->rows);
        return true;
    }
    const rp_rect box = rp_rect_clip(goal->area, goal->range, rp_tile_rect(corner));
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        const rp_row_span row = rp_goal_row(goal, y);
        const int64_t left = RP_MAX(row.left - corner.x, 0);
        const int64_t right = RP_MIN(row.right - corner.x, RP_TILE_SIDE);
        if (left < right) mask->rows[y - corner.y] = (uint16_t)((1U << right) - (1U << left));
    }
    return true;
}

bool rp_mask_keep_open(rp_tile_mask *mask, const rp_grid *grid) {
    const bool on_map = rp_rect_holds(grid->frame, mask->corner);
    const int32_t left = mask->corner.x - grid->frame.x, top = mask->corner.y - grid->frame.y;
    unsigned any = 0;
    for (int32_t y = 0; y < RP_TILE_SIDE; y++)
        any |= mask->rows[y] &= on_map ? rp_tile_bits(&grid->rows, top + y, left) : 0;
    return any != 0;
}

bool rp_mask_take(rp_tile_mask *mask, rp_cell *cell) {
    for (int32_t y = 0; y < RP_TILE_SIDE; y++) {
        if (mask->rows[y] == 0) continue;
        *cell = (rp_cell){mask->corner.x + rp_lowest_bit(mask->rows[y]), mask->corner.y + y};
        mask->rows[y] &= (uint16_t)(mask->rows[y] - 1);
        return true;
    }
    return false;
}

/* A map that has moved once will move again, so the new window is twice as wide and high. */
void rp_goal_cursor_follow(rp_goal_cursor *cursor, const rp_grid *grid) {
    const rp_rect frame = grid->frame;
    if (rp_same_rect(rp_rect_clip(frame, 0, cursor->window), frame)) return;
    if (rp_goal_cursor_is_done(cursor) && !cursor->clipped) return;
    const int32_t dx = rp_round_down(frame.width / 2, RP_TILE_SIDE) + RP_TILE_SIDE;
    const int32_t dy = rp_round_down(frame.height / 2, RP_TILE_SIDE) + RP_TILE_SIDE;
    *cursor = (rp_goal_cursor){
        .window = {frame.x - dx, frame.y - dy, frame.width + 2 * dx, frame.height + 2 * dy}};
}

static rp_outcome visit_goal(const rp_goal *given, rp_goal_cursor *cursor, rp_meter *meter,
                             uint64_t price, rp_goal_visitor *visit, void *context) {
    const rp_goal goal = {given->area, RP_MAX(given->range, cursor->least_range)};
    const rp_rect box = rp_rect_clip(goal.area, goal.range, cursor->window);
    cursor->clipped |= box.width - 2 * goal.range != goal.area.width ||
                       box.height - 2 * goal.range != goal.area.height;
    if (rp_rect_is_empty(box))
        return rp_meter_pay(meter, WORK_PER_EMPTY_TILE) ? RP_DONE : RP_PAUSED;
    const rp_rect tiles = rp_whole_tiles(box);
    const uint64_t columns = (uint32_t)tiles.width / RP_TILE_SIDE;
    while (cursor->tiles_done < columns * ((uint32_t)tiles.height / RP_TILE_SIDE)) {
        const rp_cell corner = {tiles.x + (int32_t)(cursor->tiles_done % columns) * RP_TILE_SIDE,
                                tiles.y + (int32_t)(cursor->tiles_done / columns) * RP_TILE_SIDE};
        rp_tile_mask mask;
        const bool any = rp_goal_mask(&goal, corner, &mask);
        if (!rp_meter_pay(meter, any ? price : WORK_PER_EMPTY_TILE)) return RP_PAUSED;
        cursor->tiles_done++;
        if (any) RP_DO(visit(context, given, &mask, meter));
    }
    return RP_DONE;
}

rp_outcome rp_goals_visit(rp_goals goals, rp_goal_cursor *cursor, rp_meter *meter, uint64_t price,
                          rp_goal_visitor *visit, void *context) {
    for (; cursor->goal < goals.count; cursor->goal++, cursor->tiles_done = 0)
        RP_DO(visit_goal(&goals.items[cursor->goal], cursor, meter, price, visit, context));
    cursor->goal = SIZE_MAX;
    return RP_DONE;
}
