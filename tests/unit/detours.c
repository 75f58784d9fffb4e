/* Walls that drop across a path on weighted ground, which RP_AUTO gets round without a raise. */
#include "support/grids.h"
#include "support/random.h"
#include "support/testing.h"

enum { SIDE = 320, TRIPS = 3, WALLS = 12, WALL_SIDE = 12 };

/* Each wall drops on the far half of the path, and stays. Every answer is held to the oracle. */
static uint64_t work_among_walls(rp_algorithm algorithm, uint64_t seed) {
    rp_grid *const grid = new_countryside(&(rp_grid_def){.width = SIDE, .height = SIDE}, seed);
    rp_grid_planner *const planner = new_planner(grid, algorithm);
    const rp_cell start = open_cell_near(grid, (rp_cell){0, 0}, 60, &seed);
    const rp_cell goal = open_cell_near(grid, (rp_cell){SIDE - 1, SIDE - 1}, 60, &seed);
    rp_grid_path path = plan_optimally(planner, start, goal);
    uint64_t work = 0;
    for (int wall = 0; wall < WALLS && path.count > 100; wall++) {
        const int32_t count = (int32_t)path.count;
        const rp_cell at = path.cells[random_between(&seed, count / 2, count - 30)];
        fill_rect(grid, at.x - WALL_SIDE / 2, at.y - WALL_SIDE / 2, WALL_SIDE, WALL_SIDE,
                  RP_BLOCKED);
        path = plan_optimally(planner, start, goal);
        work += path.stats.work;
    }
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
    return work;
}

static void detours_are_cheapest_and_take_less_work_than_raises(void **) {
    uint64_t by_detours = 0, by_raises = 0;
    for (uint64_t seed = 0; seed < TRIPS; seed++) {
        by_detours += work_among_walls(RP_AUTO, seed);
        by_raises += work_among_walls(RP_DSTAR_LITE, seed);
    }
    assert_in_range(by_detours, 1, by_raises * 3 / 4);
}

/* A ring road, of which the first search settles only the short side. That is then closed, but for
 * a bypass that is costlier than the long side. */
static void a_detour_finds_a_way_that_the_field_has_not_reached(void **) {
    for (int32_t start_x = 40; start_x < 56; start_x++) {
        rp_grid *const grid = new_grid(200, 200, 2);
        fill_rect(grid, 1, 1, 198, 198, RP_BLOCKED);
        fill_rect(grid, 1, 49, 1, 7, UINT8_MAX);
        rp_grid_planner *const planner = new_planner(grid, RP_AUTO);
        const rp_cell start = {start_x, 199}, goal = {0, 48};
        plan_optimally(planner, start, goal);
        fill_rect(grid, 0, 50, 1, 5, RP_BLOCKED);
        assert_true(plan_optimally(planner, start, goal).cells[1].x > start.x);
        rp_grid_planner_destroy(planner);
        rp_grid_destroy(grid);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(detours_are_cheapest_and_take_less_work_than_raises),
        cmocka_unit_test(a_detour_finds_a_way_that_the_field_has_not_reached),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
