/* A unit crosses a map while a barrier moves over its path. Each tick has a budget of work. */
#include <replan/replan.h>
#include <stdio.h>

enum { SIDE = 200 };

static void move_barrier(rp_grid *grid, int32_t tick) {
    rp_grid_fill(grid, (rp_rect){100, tick % 140, 2, 60}, 1);
    rp_grid_fill(grid, (rp_rect){100, (tick + 1) % 140, 2, 60}, RP_BLOCKED);
}

static bool cross(rp_grid *grid, rp_grid_planner *planner) {
    rp_cell unit = {10, 100};
    const rp_goal depots[] = {{.area = {190, 20, 4, 4}}, {.area = {180, 110, 1, 1}, .range = 5}};
    rp_grid_planner_set_budget(planner, (rp_budget){.work = 100});
    for (int32_t tick = 0; tick < 1000; tick++) {
        move_barrier(grid, tick);
        rp_grid_path path;
        if (rp_grid_plan_to_any(planner, unit, depots, 2, &path) != RP_OK) continue; /* wait */
        if (path.count == 1) return true; /* the unit is in a depot */
        unit = path.cells[1];
    }
    return false;
}

int main() {
    rp_grid_def def = rp_grid_defaults();
    def.width = def.height = SIDE;
    rp_grid *grid;
    if (rp_grid_create(&def, &grid) != RP_OK) return 1;
    const rp_grid_planner_def planner_def = rp_grid_planner_defaults();
    rp_grid_planner *planner;
    if (rp_grid_planner_create(grid, &planner_def, &planner) != RP_OK) return 1;

    const bool arrived = cross(grid, planner);
    puts(arrived ? "the unit reached a depot" : "the unit did not arrive");
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
    return !arrived;
}
