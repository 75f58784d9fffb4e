/* Reading a planner's g and rhs. */
#include <math.h>

#include "planner/planner.h"

static int64_t g_of(const rp_grid_planner *planner, rp_cell cell) {
    switch (planner->engine) {
    case RP_FIELD_ENGINE: return rp_field_g(&planner->field, cell);
    case RP_CELL_ENGINE: return rp_cell_search_g(&planner->cells, cell);
    default: return RP_INFINITE;
    }
}

static int64_t rhs_of(const rp_grid_planner *planner, rp_cell cell) {
    if (planner->engine != RP_NO_ENGINE && rp_goals_hold(&planner->goals, cell)) return 0;
    int64_t rhs = RP_INFINITE;
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
        const int64_t step = rp_grid_step_cost(planner->grid, cell, direction);
        const int64_t g = g_of(planner, rp_neighbour(cell, direction));
        if (step != 0 && g < rhs - step) rhs = g + step;
    }
    return rhs;
}

static double in_steps(int64_t cost) {
    return cost == RP_INFINITE ? INFINITY : (double)cost / RP_GRID_COST_SCALE;
}

rp_status rp_grid_planner_inspect(const rp_grid_planner *planner, rp_cell cell,
                                  rp_cell_state *state) {
    if (!planner || !state) return RP_INVALID_ARGUMENT;
    if (!rp_rect_holds(planner->grid->bounds, cell)) return RP_OUTSIDE_MAP;
    *state = (rp_cell_state){in_steps(g_of(planner, cell)), in_steps(rhs_of(planner, cell))};
    return RP_OK;
}

static void read_field_tile(const rp_tile *tile, rp_tile_state *state) {
    for (int y = 0; y < RP_TILE_SIDE; y++)
        for (int x = 0; x < RP_TILE_SIDE; x++) {
            const int32_t g = (int32_t)(tile->opened ? tile->g[y * RP_TILE_SIDE + x] : RP_FAR);
            state->g[y][x] = g == RP_FAR ? INFINITY : (float)g / RP_GRID_COST_SCALE;
        }
}

bool rp_grid_planner_inspect_tile(const rp_grid_planner *planner, size_t index,
                                  rp_tile_state *state) {
    if (!planner || !state || index >= planner->pages.count) return false;
    const void *const page = rp_page_at(&planner->pages, (uint32_t)index);
    state->corner = *(const rp_cell *)page;
    if (planner->engine == RP_FIELD_ENGINE) {
        state->touched = ((const rp_tile *)page)->touched_in == planner->call;
        read_field_tile(page, state);
        return true;
    }
    state->touched = ((const rp_label_page *)page)->touched_in == planner->call;
    for (uint32_t place = 0; place < RP_TILE_CELLS; place++)
        state->g[place / RP_TILE_SIDE][place % RP_TILE_SIDE] =
            (float)in_steps(g_of(planner, rp_cell_in_tile(state->corner, place)));
    return true;
}
