/* Reading a planner's g and rhs. */
#include <math.h>

#include "planner/planner.h"

/* A pursuit's g is the cost from the start, and says nothing of the cost to the goal. */
static bool knows_costs(const rp_grid_planner *planner) {
    return planner->engine && !planner->session.rooting.at_start;
}

static int64_t g_of(const rp_grid_planner *planner, rp_cell cell) {
    return knows_costs(planner) && planner->engine->g ? planner->engine->g(planner, cell)
                                                      : RP_INFINITE;
}

static int64_t rhs_of(const rp_grid_planner *planner, rp_cell cell) {
    if (knows_costs(planner) && rp_goals_hold(rp_roots(planner), cell)) return 0;
    int64_t rhs = RP_INFINITE;
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
        const int64_t step = rp_grid_step_cost(planner->grid, cell, direction);
        const int64_t g = g_of(planner, rp_neighbour(cell, direction));
        if (step != 0 && g < rhs - step) rhs = g + step;
    }
    return rhs;
}

static double in_steps(int64_t cost) {
    return cost == RP_INFINITE ? INFINITY : (double)cost / (double)RP_GRID_COST_SCALE;
}

rp_status rp_grid_planner_inspect(const rp_grid_planner *planner, rp_cell cell,
                                  rp_cell_state *state) {
    if (!planner || !state) return RP_INVALID_ARGUMENT;
    if (!rp_rect_holds(planner->grid->bounds, cell)) return RP_OUTSIDE_MAP;
    *state = (rp_cell_state){in_steps(g_of(planner, cell)), in_steps(rhs_of(planner, cell))};
    return RP_OK;
}

bool rp_grid_planner_inspect_tile(const rp_grid_planner *planner, size_t index,
                                  rp_tile_state *state) {
    if (!planner || !state || index >= planner->field.tiles.count) return false;
    planner->engine->read_tile(planner, rp_page_at(&planner->field.tiles, (uint32_t)index), state);
    return true;
}
