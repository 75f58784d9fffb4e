#include "support/trodden.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_unknown(const floor_plan *plan, rp_cell cell) {
    return plan->cells[cell.y * plan->map.width + cell.x] == RP_COST_UNKNOWN;
}

static bool is_on(const floor_plan *plan, rp_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < plan->map.width && cell.y < plan->map.height;
}

static bool may_be_excused(const floor_plan *plan, rp_cell cell) {
    if (!is_on(plan, cell) || !is_obstacle_cell(plan, cell)) return false;
    for (int32_t i = 0; i < 9 && !is_unknown(plan, cell); i++) {
        const rp_cell other = {cell.x + i % 3 - 1, cell.y + i / 3 - 1};
        if (i != 4 && is_on(plan, other) && is_obstacle_cell(plan, other) &&
            !is_unknown(plan, other))
            return false;
    }
    return true;
}

/* The point is in cells. */
static bool covers(const floor_plan *plan, rp_footprint body, rp_pose pose, double x, double y) {
    const rp_pose point = on_floor(plan, x * plan->map.resolution, y * plan->map.resolution, 0);
    return gap_to_point(body, pose, (rp_vertex){point.x, point.y}) <= 1e-9;
}

static bool is_under(const floor_plan *plan, rp_footprint body, rp_pose pose, rp_cell cell) {
    if (is_unknown(plan, cell)) return covers(plan, body, pose, cell.x + 0.5, cell.y + 0.5);
    for (int32_t i = 0; i < 4; i++)
        if (!covers(plan, body, pose, cell.x + (i & 1), cell.y + (i >> 1))) return false;
    return true;
}

static int32_t cell_at(const floor_plan *plan, double metres) {
    return (int32_t)floor(fmax(-1, fmin(metres / plan->map.resolution, 1e6)));
}

static void forget_far_places(trodden *it, rp_pose pose, double reach) {
    size_t kept = 0;
    for (size_t i = 0; i < it->count; i++)
        if (metres_apart(it->places[i], pose) <= reach) it->places[kept++] = it->places[i];
    it->count = kept;
}

static void note_place(trodden *it, rp_pose place) {
    for (size_t i = 0; i < it->count; i++)
        if (metres_apart(it->places[i], place) < 1e-9) return;
    rp_pose *const places = realloc(it->places, (it->count + 1) * sizeof *places);
    if (!places) abort();
    it->places = places;
    it->places[it->count++] = place;
}

static void note_covered_places(trodden *it, const floor_plan *plan, rp_footprint body,
                                rp_pose pose) {
    const rp_pose at = as_drawn(plan, pose);
    const double reach = body_reach(body);
    const int32_t left = cell_at(plan, at.x - reach), right = cell_at(plan, at.x + reach);
    const int32_t top = cell_at(plan, at.y + reach);
    for (int32_t y = cell_at(plan, at.y - reach); y <= top && y < plan->map.height; y++)
        for (int32_t x = left; x <= right && x < plan->map.width; x++) {
            const rp_cell cell = {x, y};
            if (may_be_excused(plan, cell) && is_under(plan, body, pose, cell))
                note_place(it, rp_costmap_centre(&plan->map, cell));
        }
}

const floor_plan *tread(trodden *it, const floor_plan *plan, rp_footprint body, rp_pose pose) {
    if (!isfinite(pose.x + pose.y + pose.yaw)) return plan;
    forget_far_places(it, pose, body_reach(body) + 4 * plan->map.resolution);
    if (!body_is_clear(plan, body, pose)) note_covered_places(it, plan, body, pose);
    if (it->count == 0) return plan;

    const size_t area = (size_t)plan->map.width * (size_t)plan->map.height;
    free_floor(&it->floor);
    it->floor = *plan;
    it->floor.map.data = it->floor.cells = malloc(area);
    if (!it->floor.cells) abort();
    memcpy(it->floor.cells, plan->cells, area);
    for (size_t i = 0; i < it->count; i++) {
        const rp_pose at = as_drawn(plan, it->places[i]);
        const rp_cell cell = {cell_at(plan, at.x), cell_at(plan, at.y)};
        if (may_be_excused(plan, cell))
            it->floor.cells[cell.y * plan->map.width + cell.x] = RP_COST_FREE;
    }
    return &it->floor;
}

void free_trodden(trodden *it) {
    free(it->places);
    free_floor(&it->floor);
    *it = (trodden){};
}
