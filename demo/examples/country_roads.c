/* A courier and a scout share an index of a map of grass and roads, on which a road is then cut. */
#include <replan/replan.h>
#include <stdio.h>

enum { SIDE = 512, GRASS = 3, ROAD = 1 };

static bool compare(rp_grid *grid, rp_grid_index *index, rp_grid_planner *courier,
                    rp_grid_planner *scout) {
    const rp_cell home = {20, 30}, town = {490, 470};
    rp_grid_path cheapest, quick;
    rp_grid_fill(grid, (rp_rect){250, 60, 8, 8}, RP_BLOCKED);
    rp_grid_index_refresh(index, (rp_budget){.work = 500});
    if (rp_grid_plan(courier, home, town, &cheapest) != RP_OK) return false;
    if (rp_grid_plan(scout, home, town, &quick) != RP_OK) return false;
    printf("the cheapest path costs %.1f, and the scout's %.1f\n", cheapest.cost, quick.cost);
    return quick.cost < 1.05 * cheapest.cost;
}

static bool travel(rp_grid *grid) {
    rp_grid_index_def what = rp_grid_index_defaults();
    what.hierarchy = true;
    rp_grid_index *index;
    if (rp_grid_index_create(grid, &what, &index) != RP_OK) return false;

    rp_grid_planner *courier = nullptr, *scout = nullptr;
    rp_grid_planner_def how = rp_grid_planner_defaults();
    how.index = index;
    rp_grid_planner_create(grid, &how, &courier);
    how.algorithm = RP_HIERARCHICAL;
    rp_grid_planner_create(grid, &how, &scout);

    const bool right = courier && scout && compare(grid, index, courier, scout);
    rp_grid_planner_destroy(courier);
    rp_grid_planner_destroy(scout);
    rp_grid_index_destroy(index);
    return right;
}

int main() {
    rp_grid_def map = rp_grid_defaults();
    map.width = map.height = SIDE;
    rp_grid *grid;
    if (rp_grid_create(&map, &grid) != RP_OK) return 1;
    rp_grid_fill(grid, rp_grid_bounds(grid), GRASS);
    for (int32_t at = 64; at < SIDE; at += 128) {
        rp_grid_fill(grid, (rp_rect){at, 0, 2, SIDE}, ROAD);
        rp_grid_fill(grid, (rp_rect){0, at, SIDE, 2}, ROAD);
    }
    const bool right = travel(grid);
    rp_grid_destroy(grid);
    return !right;
}
