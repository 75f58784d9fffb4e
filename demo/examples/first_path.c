#include <replan/replan.h>
#include <stdio.h>

int main() {
    rp_grid_def def = rp_grid_defaults();
    def.width = def.height = 100;
    const rp_grid_planner_def how = rp_grid_planner_defaults();
    rp_grid *grid;
    rp_grid_planner *planner;
    if (rp_grid_create(&def, &grid) || rp_grid_planner_create(grid, &how, &planner)) return 1;

    rp_grid_path path;
    rp_grid_plan(planner, (rp_cell){0, 50}, (rp_cell){99, 50}, &path);
    rp_grid_fill(grid, (rp_rect){50, 20, 1, 60}, RP_BLOCKED); /* a wall drops across the path */
    const rp_status status = rp_grid_plan(planner, path.cells[1], (rp_cell){99, 50}, &path);
    printf("%s: %zu cells, cost %.2f\n", rp_status_text(status), path.count, path.cost);
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
    return status != RP_OK;
}
