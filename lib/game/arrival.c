#include "game/arrival.h"

enum { WORK_PER_ROW = 4, CELLS_PER_WORK = 4 };

static bool is_opaque(const rp_arrival_request *request, rp_rect target, rp_cell cell) {
    const rp_layer *const layer = request->layer;
    if (rp_rect_holds(target, cell) || !rp_rect_holds(layer->planes.bounds, cell)) return false;
    const size_t index = rp_plane_index(&layer->planes, cell);
    const uint8_t kind = layer->planes.kinds[index];
    return rp_cover_at(&layer->planes, index) > 0 ||
           (layer->unit_class.weights[kind] == RP_BLOCKED && !request->land->def.see_over[kind]);
}

/* The line joins the centres of the nearest cells of the unit and the target. It may graze one
 * corner, but not pass between two that touch. */
static bool sees(const rp_arrival_request *request, rp_rect target, rp_cell position,
                 rp_meter *meter) {
    const rp_rect square = rp_unit_square(request->layer, position);
    const rp_cell end = rp_rect_nearest(target, position);
    rp_cell at = rp_rect_nearest(square, end);
    const int32_t dx = rp_gap(at.x, end.x), dy = rp_gap(at.y, end.y);
    const rp_cell step = {rp_sign(end.x - at.x), rp_sign(end.y - at.y)};
    rp_meter_charge(meter, 1 + (uint64_t)(dx + dy) / CELLS_PER_WORK);
    /* Above zero, the line meets the next column before the next row. */
    for (int32_t lead = dx - dy; !rp_same_cell(at, end);) {
        const rp_cell along = {at.x + step.x, at.y}, down = {at.x, at.y + step.y};
        if (lead == 0 && is_opaque(request, target, along) && is_opaque(request, target, down))
            return false;
        at = (rp_cell){lead >= 0 ? along.x : at.x, lead <= 0 ? down.y : at.y};
        lead += (lead <= 0 ? 2 * dx : 0) - (lead >= 0 ? 2 * dy : 0);
        if (is_opaque(request, target, at)) return false;
    }
    return true;
}

static rp_outcome add_span(const rp_arrival_request *request, const rp_goal *goal, int32_t y,
                           rp_row_span span, rp_meter *meter, rp_goal_list *runs) {
    const int32_t margin = request->layer->unit_class.size - 1;
    const rp_rect area = goal->area;
    const rp_rect target = {area.x + margin, area.y + margin, area.width - margin,
                            area.height - margin};
    const int32_t right = (int32_t)RP_MIN(span.right, request->land->bounds.width);
    for (int32_t x = (int32_t)RP_MAX(span.left, 0); x < right; x++) {
        const int32_t first = x;
        if (!request->options->needs_sight) x = right;
        while (x < right &&
               rp_grid_weight(request->layer->derived.grid, (rp_cell){x, y}) != RP_BLOCKED &&
               sees(request, target, (rp_cell){x, y}, meter))
            x++;
        const rp_goal run = {{first, y, x - first, 1}, 0};
        if (x > first && !RP_ARRAY_PUSH(request->memory, *runs, run)) return RP_NO_MEMORY;
    }
    return RP_DONE;
}

/* The cells of a row that are nearer than `range`, and not just as near. */
static rp_row_span nearer_than(rp_rect area, int32_t range, int32_t y) {
    const int64_t squared = (int64_t)range * range;
    if (rp_squared_gap(area, (rp_rect){area.x, y, 1, 1}) >= squared) return (rp_row_span){};
    const rp_row_span row = rp_goal_row(&(rp_goal){area, range}, y);
    const bool on_rim = rp_squared_gap(area, (rp_rect){(int32_t)row.left, y, 1, 1}) == squared;
    return (rp_row_span){row.left + on_rim, row.right - on_rim};
}

rp_outcome rp_list_arrivals(const rp_arrival_request *request, rp_meter *meter,
                            rp_goal_list *runs) {
    runs->count = 0;
    for (size_t i = 0; i < request->goals.count; i++) {
        const rp_goal *const goal = &request->goals.items[i];
        const rp_rect box = rp_rect_clip(goal->area, goal->range, request->land->bounds);
        for (int32_t y = box.y; y < box.y + box.height; y++) {
            rp_row_span row = rp_goal_row(goal, y);
            const rp_row_span near = nearer_than(goal->area, request->options->least_range, y);
            rp_meter_charge(meter, WORK_PER_ROW);
            if (near.left < near.right) {
                RP_DO(add_span(request, goal, y, (rp_row_span){row.left, near.left}, meter, runs));
                row.left = near.right;
            }
            RP_DO(add_span(request, goal, y, row, meter, runs));
        }
    }
    return RP_DONE;
}
