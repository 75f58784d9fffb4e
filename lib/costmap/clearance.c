#include "costmap/clearance.h"

/* The cell's index for a coordinate of at least -1. */
static int32_t whole(double coordinate) { return (int32_t)(coordinate + 1) - 1; }

/* Takes the cells a row or a column at a time, whichever are fewer. */
bool rp_line_is_clear(const rp_grid *grid, rp_point a, rp_point b) {
    const uint8_t *const first = rp_weight_at(grid, (rp_cell){grid->bounds.x, grid->bounds.y});
    const bool steep = fabs(b.y - a.y) > fabs(b.x - a.x);
    const ptrdiff_t x_step = steep ? grid->stride : 1, y_step = steep ? 1 : grid->stride;
    if (steep) {
        a = (rp_point){a.y, a.x};
        b = (rp_point){b.y, b.x};
    }
    const rp_point low = a.y < b.y ? a : b, high = a.y < b.y ? b : a;
    const bool level = high.y - low.y < RP_HAIR;
    const double slope = level ? 0 : (high.x - low.x) / (high.y - low.y);
    for (int32_t y = whole(low.y - RP_HAIR); y <= whole(high.y + RP_HAIR); y++) {
        const double enters = low.x + slope * RP_MAX(y - RP_HAIR - low.y, 0);
        const double leaves = high.x - slope * RP_MAX(high.y - (y + 1 + RP_HAIR), 0);
        const int32_t last = whole(RP_MAX(enters, leaves) + RP_HAIR);
        for (int32_t x = whole(RP_MIN(enters, leaves) - RP_HAIR); x <= last; x++)
            if (first[y * y_step + x * x_step] == RP_BLOCKED) return false;
    }
    return true;
}

static rp_footing footing_at(const void *context, rp_cell cell) {
    const rp_inflated_map *const map = context;
    const rp_grid *const grid = map->weights.grid;
    if (*rp_weight_at(grid, cell) != RP_BLOCKED) return RP_FOOTING_OPEN;
    const uint8_t *const costs = map->costs.data;
    const uint8_t cost =
        costs[(cell.y - grid->bounds.y) * map->costs.width + cell.x - grid->bounds.x];
    const bool shunned = cost == RP_COST_UNKNOWN && map->rules.unknown == RP_UNKNOWN_BLOCKED;
    return cost == RP_COST_LETHAL || shunned ? RP_FOOTING_SOLID : RP_FOOTING_PASSABLE;
}

rp_ground rp_inflated_map_ground(const rp_inflated_map *map) {
    return (rp_ground){footing_at, map};
}
