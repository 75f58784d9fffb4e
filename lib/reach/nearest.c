#include "reach/nearest.h"

enum {
    WORK_PER_TILE = 4,
    WORK_PER_CELL = 1,
    COMPARISONS_PER_WORK = 4,
    /* The first disc reaches this far past a goal, which is enough for a click on a wall. Each next
     * is half as wide again: faster growth scans more beyond the answer, and slower rescans more.
     */
    FIRST_MARGIN = 4
};

typedef struct scanner {
    rp_nearest *nearest;
    const rp_nearest_request *request;
    bool rescanning; /* so that a cell may be listed already */
} scanner;

static bool keep_reachable(const rp_nearest_request *request, rp_tile_mask *mask) {
    const rp_reach *const reach = &request->reach;
    if (!rp_mask_keep_open(mask, request->grid)) return false;
    if (reach->keep) reach->keep(reach->context, reach->component, mask);
    return true;
}

static bool is_reachable(const rp_nearest_request *request, rp_cell cell) {
    rp_tile_mask mask = {.corner = rp_tile_corner(cell)};
    uint16_t *const row = &mask.rows[cell.y - mask.corner.y];
    *row = (uint16_t)(1U << (cell.x - mask.corner.x));
    return keep_reachable(request, &mask) && *row != 0;
}

static rp_outcome add_cell(const scanner *scan, rp_cell cell, int64_t gap, rp_meter *meter) {
    rp_nearest *const nearest = scan->nearest;
    const rp_cell_filter filter = scan->request->stand_ins;
    if (filter.accepts && !filter.accepts(filter.context, cell)) return RP_DONE;
    if (gap < nearest->squared_gap) {
        nearest->cells.count = 0;
        nearest->squared_gap = gap;
        nearest->complete_to = RP_MIN(nearest->complete_to, gap);
    } else if (scan->rescanning) {
        rp_meter_charge(meter, nearest->cells.count / COMPARISONS_PER_WORK);
        if (rp_goals_hold(rp_goals_in(&nearest->cells), cell)) return RP_DONE;
    }
    return RP_ARRAY_PUSH(scan->request->memory, nearest->cells, rp_goal_at(cell)) ? RP_DONE
                                                                                  : RP_NO_MEMORY;
}

static rp_outcome scan_tile(void *context, const rp_goal *goal, rp_tile_mask *mask,
                            rp_meter *meter) {
    const scanner *const scan = context;
    rp_nearest *const nearest = scan->nearest;
    const int64_t squared_range = (int64_t)goal->range * goal->range;
    const int64_t least = rp_squared_gap(goal->area, rp_tile_rect(mask->corner));
    if (least > RP_MAX(nearest->squared_gap, squared_range)) return RP_DONE;
    if (!keep_reachable(scan->request, mask)) return RP_DONE;
    for (rp_cell cell; rp_mask_take(mask, &cell);) {
        rp_meter_charge(meter, WORK_PER_CELL);
        const int64_t gap = rp_squared_gap(goal->area, rp_goal_at(cell).area);
        if (gap <= squared_range) {
            nearest->witness = cell;
            return RP_FOUND;
        }
        if (gap <= nearest->squared_gap) RP_DO(add_cell(scan, cell, gap, meter));
    }
    return RP_DONE;
}

static void begin_disc(rp_nearest *nearest, const rp_nearest_request *request, int32_t radius) {
    nearest->scan = rp_goal_cursor_on(request->grid);
    if (!rp_rect_is_empty(request->within)) nearest->scan.window = request->within;
    nearest->scan.least_range = radius;
    nearest->squared_gap = RP_INFINITE;
    nearest->cells.count = 0;
}

static void begin(rp_nearest *nearest, const rp_nearest_request *request) {
    *nearest = (rp_nearest){
        .begun = true, .cells = nearest->cells, .changes = rp_changes_from_now(request->grid)};
    begin_disc(nearest, request, 0);
}

static void drop_lost_cells(rp_nearest *nearest, const rp_nearest_request *request) {
    rp_goal_list *const cells = &nearest->cells;
    const size_t before = cells->count;
    cells->count = 0;
    for (size_t i = 0; i < before; i++)
        if (is_reachable(request, rp_goal_corner(cells->items[i])))
            cells->items[cells->count++] = cells->items[i];
    if (before > 0 && cells->count == 0) begin_disc(nearest, request, nearest->scan.least_range);
}

static uint64_t work_per_change(const rp_nearest_request *request) {
    return 1 + request->goals.count / COMPARISONS_PER_WORK;
}

static rp_outcome scan_changes(rp_nearest *nearest, const rp_nearest_request *request,
                               rp_meter *meter) {
    scanner scan = {nearest, request, true};
    while (rp_has_changes(&nearest->changes, request->grid)) {
        if (!rp_meter_pay(meter, 1)) return RP_PAUSED;
        rp_cell corner;
        if (!rp_next_changed_tile(&nearest->changes, request->grid, &corner)) continue;
        rp_meter_charge(meter, work_per_change(request) - 1);
        for (size_t i = 0; i < request->goals.count; i++) {
            const rp_goal *const goal = &request->goals.items[i];
            const rp_goal disc = {goal->area, RP_MAX(goal->range, nearest->scan.least_range)};
            rp_tile_mask mask;
            if (rp_goal_mask(&disc, corner, &mask)) RP_DO(scan_tile(&scan, goal, &mask, meter));
        }
    }
    return RP_DONE;
}

static rp_outcome scan_discs(rp_nearest *nearest, const rp_nearest_request *request,
                             rp_meter *meter) {
    scanner scan = {nearest, request, false};
    const int32_t farthest = request->farthest;
    while (nearest->squared_gap > nearest->complete_to) {
        const uint64_t before = meter->spent;
        const rp_outcome outcome =
            rp_goals_visit(request->goals, &nearest->scan, meter, WORK_PER_TILE, scan_tile, &scan);
        nearest->work += meter->spent - before;
        RP_DO(outcome);
        const int32_t radius = nearest->scan.least_range;
        nearest->complete_to = RP_MIN(nearest->squared_gap, (int64_t)radius * radius);
        if (nearest->cells.count > 0 || radius >= farthest) break;
        const int32_t next =
            RP_MAX(radius + radius / 2, request->goals.items[0].range + FIRST_MARGIN);
        begin_disc(nearest, request, RP_MIN(next, farthest));
    }
    return nearest->squared_gap <= (int64_t)farthest * farthest ? RP_DONE : RP_UNREACHABLE;
}

static bool is_cheaper_to_begin(const rp_nearest *nearest, const rp_nearest_request *request) {
    const uint64_t backlog = request->grid->version - nearest->changes.read;
    return !rp_log_holds(request->grid, nearest->changes.read) ||
           backlog * work_per_change(request) > nearest->work;
}

rp_outcome rp_nearest_update(rp_nearest *nearest, const rp_nearest_request *request,
                             rp_meter *meter) {
    const bool changed =
        nearest->checked_at != request->grid->version || nearest->version != request->reach.version;
    if (nearest->begun && nearest->reaches_goal) {
        nearest->begun = !changed || is_reachable(request, nearest->witness);
    } else if (nearest->begun) {
        nearest->begun =
            nearest->joins == request->reach.joins && !is_cheaper_to_begin(nearest, request);
        if (nearest->begun && changed) drop_lost_cells(nearest, request);
    }
    if (!nearest->begun) begin(nearest, request);
    nearest->checked_at = request->grid->version;
    nearest->version = request->reach.version;
    nearest->joins = request->reach.joins;
    if (nearest->reaches_goal) return RP_DONE;

    rp_outcome outcome = scan_changes(nearest, request, meter);
    if (outcome == RP_DONE) outcome = scan_discs(nearest, request, meter);
    nearest->reaches_goal = outcome == RP_FOUND;
    nearest->begun = outcome != RP_NO_MEMORY;
    return nearest->reaches_goal ? RP_DONE : outcome;
}
