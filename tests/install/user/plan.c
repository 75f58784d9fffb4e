#include <replan/replan.h>
#include <stdlib.h>

/* This fails if a project's -ffast-math reaches the library. */
static bool refuses_nan(void) {
    rp_robot_def def = rp_robot_defaults();
    def.radius = strtod("nan", NULL);
    return rp_robot_def_error(&def);
}

int main(void) {
    static const char map[] = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
    const rp_grid_planner_def how = rp_grid_planner_defaults();
    rp_grid *grid = NULL;
    rp_grid_planner *planner = NULL;
    rp_grid_path path = {0};
    if (rp_grid_parse(map, sizeof map - 1, NULL, &grid, NULL) == RP_OK &&
        rp_grid_planner_create(grid, &how, &planner) == RP_OK)
        rp_grid_plan(planner, (rp_cell){0, 0}, (rp_cell){2, 0}, &path);
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
    return path.count == 5 && refuses_nan() ? 0 : 1;
}
