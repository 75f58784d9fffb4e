/* The grid settles most lines: a body that is clear at the four centres round a point is clear at
 * the point. Only the rest are swept exactly. */
#include "costmap/clearance.h"

/* A line's first hazard is placed to within this many cells. Less takes more sweeps. */
constexpr double PRECISION = 0.25;

static rp_obstacles cells_holding(const rp_inflated_map *map, const uint8_t *layer, uint8_t value) {
    return (rp_obstacles){
        .cells = layer, .width = map->costs.width, .height = map->costs.height, .value = value};
}

rp_obstacles rp_obstacles_on(const rp_inflated_map *map) {
    rp_obstacles lethal = cells_holding(map, map->costs.data, RP_COST_LETHAL);
    lethal.walled = !map->rules.already_inflated;
    return lethal;
}

/* The cell's index for a coordinate of at least -1. */
static int32_t whole(double coordinate) { return (int32_t)(coordinate + 1) - 1; }

/* Whether all cells within `margin` of a line, along each axis, are open and at most `heaviest`.
 * Takes them a row or a column at a time, whichever are fewer. */
static bool cells_are_light(const rp_grid *grid, rp_vector a, rp_vector b, double margin,
                            uint8_t heaviest) {
    const uint8_t *const first = rp_weight_at(grid, (rp_cell){grid->bounds.x, grid->bounds.y});
    const bool steep = fabs(b.y - a.y) > fabs(b.x - a.x);
    const ptrdiff_t x_step = steep ? grid->stride : 1, y_step = steep ? 1 : grid->stride;
    if (steep) {
        a = (rp_vector){a.y, a.x};
        b = (rp_vector){b.y, b.x};
    }
    const rp_vector low = a.y < b.y ? a : b, high = a.y < b.y ? b : a;
    const bool level = high.y - low.y < RP_HAIR;
    const double slope = level ? 0 : (high.x - low.x) / (high.y - low.y);
    for (int32_t y = whole(low.y - margin); y <= whole(high.y + margin); y++) {
        const double enters = low.x + slope * RP_MAX(y - margin - low.y, 0);
        const double leaves = high.x - slope * RP_MAX(high.y - (y + 1 + margin), 0);
        const int32_t last = whole(RP_MAX(enters, leaves) + margin);
        for (int32_t x = whole(RP_MIN(enters, leaves) - margin); x <= last; x++)
            if ((uint8_t)(first[y * y_step + x * x_step] - 1) >= heaviest) return false;
    }
    return true;
}

static bool sweeps_clear(const rp_inflated_map *map, rp_hazard hazard, rp_vector a, rp_vector b) {
    const double radius = map->inflation.radius + RP_HAIR;
    if (hazard == RP_UNKNOWN_SPACE) {
        const rp_obstacles unknown = cells_holding(map, map->given, RP_COST_UNKNOWN);
        return !rp_sweep_meets(&unknown, a, b, radius);
    }
    const rp_obstacles lethal = rp_obstacles_on(map);
    const rp_obstacles inscribed = cells_holding(map, map->costs.data, RP_COST_INSCRIBED);
    return !rp_sweep_meets(&lethal, a, b, radius) &&
           !(map->may_be_inscribed && rp_sweep_meets(&inscribed, a, b, RP_HAIR));
}

bool rp_line_is_clear(const rp_inflated_map *map, rp_hazard hazard, rp_vector a, rp_vector b) {
    const double margin = map->rules.already_inflated ? RP_HAIR : 0.5 - RP_HAIR / 4;
    const uint8_t heaviest = hazard == RP_OBSTACLES ? UINT8_MAX : RP_UNKNOWN_WEIGHT - 1;
    const bool grid_shows_it = hazard == RP_OBSTACLES || map->rules.unknown != RP_UNKNOWN_FREE;
    return (grid_shows_it && cells_are_light(map->weights.grid, a, b, margin, heaviest)) ||
           sweeps_clear(map, hazard, a, b);
}

double rp_clear_fraction(const rp_inflated_map *map, rp_hazard hazard, rp_vector a, rp_vector b) {
    if (rp_line_is_clear(map, hazard, a, b)) return 1;
    const double length = rp_apart(a, b);
    double clear = 0, blocked = 1;
    while ((blocked - clear) * length > PRECISION) {
        const double middle = (clear + blocked) / 2;
        if (rp_line_is_clear(map, hazard, rp_between(a, b, clear), rp_between(a, b, middle)))
            clear = middle;
        else
            blocked = middle;
    }
    return clear;
}

bool rp_find_foothold(const rp_inflated_map *map, rp_vector point, rp_cell *cell) {
    const rp_grid *const grid = map->weights.grid;
    *cell = rp_cell_at(map, point);
    if (map->rules.already_inflated) return rp_grid_weight(grid, *cell) != RP_BLOCKED;
    for (int32_t i = 0; i < RP_CELLS_BESIDE; i++) {
        const rp_cell near = rp_cell_beside(map, point, i);
        if (rp_grid_weight(grid, near) == RP_BLOCKED ||
            !rp_line_is_clear(map, RP_OBSTACLES, point, rp_centre_of(map, near)))
            continue;
        *cell = near;
        return true;
    }
    return false;
}

rp_cell rp_blocker_of(const rp_inflated_map *map, rp_vector a, rp_vector b) {
    const rp_vector stop = rp_between(a, b, rp_clear_fraction(map, RP_OBSTACLES, a, b));
    const double radius = map->inflation.radius, margin = 2; /* holds a foothold's whole line */
    const rp_obstacles lethal = rp_obstacles_on(map);
    const rp_obstacles inscribed = cells_holding(map, map->costs.data, RP_COST_INSCRIBED);
    const rp_contact body = rp_nearest_obstacle(&lethal, stop, stop, radius + margin);
    const rp_contact centre = rp_nearest_obstacle(&inscribed, stop, stop, margin);
    return rp_grid_cell(map, centre.distance < body.distance - radius ? centre.cell : body.cell);
}
