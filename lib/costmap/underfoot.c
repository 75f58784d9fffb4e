#include "costmap/underfoot.h"

#include "costmap/sweep.h"

/* In cells beyond the body's reach: a cell is waived until it is so far off. More leaves room to
 * shunt, and trusts the evidence for longer. */
constexpr double LEEWAY = 3;

/* Poses are in cells of the map's costs. */
typedef struct footing {
    const rp_inflated_map *map;
    const rp_outline *outline;
    rp_axle now, clear;
    double reach; /* in cells, with the leeway */
} footing;

static rp_axle on_costs(const rp_sweeper *sweeper, rp_axle axle) {
    axle = rp_in_frame(sweeper, axle);
    axle.at = rp_offset(sweeper->first_cell, axle.at);
    return axle;
}

/* How far a point lies within the body. Both are in cells. */
static double depth_of(const footing *it, rp_axle body, rp_vector point) {
    const double resolution = it->map->costs.resolution;
    const rp_vector seen = rp_moved((rp_vector){}, rp_seen_from(body, point), resolution);
    return -rp_gap_to_body(it->outline, seen) / resolution;
}

static bool is_marked(const rp_inflated_map *map, int32_t x, int32_t y) {
    if (!rp_rect_holds((rp_rect){0, 0, map->costs.width, map->costs.height}, (rp_cell){x, y}))
        return false;
    const uint8_t given = map->given[(ptrdiff_t)y * map->costs.width + x];
    return given != RP_COST_UNKNOWN && map->cost_of[given] == RP_COST_LETHAL;
}

static bool is_a_speck(const rp_inflated_map *map, rp_cell cell) {
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++)
        if (is_marked(map, cell.x + RP_DX[direction], cell.y + RP_DY[direction])) return false;
    return true;
}

/* For a cell of the costs that the caller's map makes an obstacle. */
static bool is_to_be_waived(const footing *it, rp_cell cell, bool is_waived) {
    const rp_vector centre = rp_middle_of(cell);
    if (rp_squared_distance(it->now.at, centre) > it->reach * it->reach) return false;
    if (!rp_rect_holds(it->map->shown_cells, rp_grid_cell(it->map, cell))) return false;
    if (!is_marked(it->map, cell.x, cell.y)) return is_waived || depth_of(it, it->now, centre) >= 0;
    return is_a_speck(it->map, cell) &&
           (is_waived ||
            rp_lesser(depth_of(it, it->now, centre), depth_of(it, it->clear, centre)) >= sqrt(0.5));
}

/* The cells of the grid that the body could be over. */
static rp_rect cells_in_reach(const footing *it) {
    const rp_costmap *const costs = &it->map->costs;
    const rp_vector at = it->now.at;
    const int32_t left = (int32_t)rp_clamped(at.x - it->reach, 0, costs->width);
    const int32_t top = (int32_t)rp_clamped(at.y - it->reach, 0, costs->height);
    const int32_t right = (int32_t)rp_clamped(at.x + it->reach + 1, 0, costs->width);
    const int32_t bottom = (int32_t)rp_clamped(at.y + it->reach + 1, 0, costs->height);
    return rp_shifted(it->map, (rp_rect){left, top, right - left, bottom - top}, 1);
}

static void review(const footing *it, rp_inflated_map *map, rp_rect cells) {
    const rp_rect rect = rp_shifted(map, cells, -1);
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++) {
            const ptrdiff_t index = (ptrdiff_t)y * map->costs.width + x;
            if (map->cost_of[map->given[index]] != RP_COST_LETHAL) continue;
            const bool was = ((const uint8_t *)map->costs.data)[index] != RP_COST_LETHAL;
            const bool is = is_to_be_waived(it, (rp_cell){x, y}, was);
            if (is || was) rp_inflated_map_waive(map, (rp_cell){x, y}, is);
        }
}

void rp_clear_underfoot(rp_underfoot *underfoot, rp_inflated_map *map, const rp_outline *outline,
                        rp_axle axle, double stride) {
    if (!underfoot->begun || rp_apart(underfoot->last, axle.at) > stride) {
        rp_inflated_map_waive_none(map);
        underfoot->clear = axle;
    }
    underfoot->begun = true;
    underfoot->last = axle.at;

    rp_meter unmetered = {};
    rp_sweeper sweeper = rp_sweeper_on(map, outline, RP_LEAST_MARGIN, &unmetered);
    bool fits = rp_body_fits(&sweeper, axle);
    const rp_rect waived = map->waived;
    if (!fits || !rp_rect_is_empty(waived)) {
        const footing it = {map, outline, on_costs(&sweeper, axle),
                            on_costs(&sweeper, underfoot->clear),
                            rp_outer_radius(outline) * sweeper.cells_per_metre + LEEWAY};
        map->waived = (rp_rect){};
        review(&it, map, waived);
        if (!fits) review(&it, map, cells_in_reach(&it));
        rp_inflated_map_refresh_after_sync(map);
        fits = rp_body_fits(&sweeper, axle);
    }
    if (fits) underfoot->clear = axle;
}
