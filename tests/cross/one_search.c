/* One search of rough ground by the kernel that is named, for tests/cross/count to trace. */
#include <replan/replan.h>
#include <string.h>

#include "../support/random.h"

enum { SIDE = 128 };

int main(int argc, char **argv) {
    static uint8_t weights[SIDE * SIDE];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof weights; i++) weights[i] = (uint8_t)random_below(&seed, 10);
    weights[0] = weights[sizeof weights - 1] = 1;

    rp_grid_def def = {.width = SIDE, .height = SIDE, .weights = weights};
    while (argc > 1 && rp_kernel_name(def.kernel) &&
           strcmp(rp_kernel_name(def.kernel), argv[1]) != 0)
        def.kernel++;
    const rp_grid_planner_def how = {.algorithm = RP_DSTAR_LITE};
    rp_grid *grid;
    rp_grid_planner *planner;
    if (rp_grid_create(&def, &grid) || rp_grid_planner_create(grid, &how, &planner)) return 1;
    rp_grid_path path;
    return rp_grid_plan(planner, (rp_cell){0, 0}, (rp_cell){SIDE - 1, SIDE - 1}, &path) != RP_OK;
}
