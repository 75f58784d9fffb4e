#include <replan/replan.h>
#include <stdio.h>

static bool plan(rp_grid_planner *planner, rp_cell from) {
    rp_grid_path path;
    if (rp_grid_plan(planner, from, (rp_cell){499, 250}, &path) != RP_OK) return false;
    printf("%s %s: cost %.1f, work %d\n", rp_algorithm_name(path.stats.algorithm),
           path.stats.from_scratch ? "searched" : "repaired", path.cost, (int)path.stats.work);
    return true;
}

int main() {
    rp_grid_def def = rp_grid_defaults();
    def.width = def.height = 500;
    const rp_grid_planner_def how = rp_grid_planner_defaults();
    rp_grid *grid;
    rp_grid_planner *planner;
    if (rp_grid_create(&def, &grid) || rp_grid_planner_create(grid, &how, &planner)) return 1;

    rp_grid_fill(grid, (rp_rect){200, 0, 100, 500}, 3); /* mud, three times as costly */
    bool ok = plan(planner, (rp_cell){0, 250});
    rp_grid_fill(grid, (rp_rect){10, 245, 1, 10}, RP_BLOCKED); /* a wall drops across the path */
    ok = ok && plan(planner, (rp_cell){1, 250});
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
    return !ok;
}
