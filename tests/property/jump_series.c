/* Long runs of queries with few edits between them, in which jump searches learn from each other.
 * REPLAN_SERIES=count plays more of them. */
#include <stdlib.h>

#include "support/grids.h"
#include "support/random.h"
#include "support/testing.h"

enum { SIDE = 48, QUESTIONS = 90, RUNS = 12 };

static void play(uint64_t seed, bool chase) {
    rp_grid *const grid = new_grid(SIDE, SIDE, 3);
    const int32_t side = random_between(&seed, 1, 6);
    if (one_in(&seed, 3))
        carve_maze(grid, side, 1, 3, seed);
    else
        scatter_blocks(grid, side, random_between(&seed, 5, 30), seed);
    rp_grid_planner *const planner = new_planner(grid, RP_JPS);
    rp_cell start = open_cell_near(grid, (rp_cell){0, 0}, SIDE / 3, &seed);
    rp_cell goal = open_cell_near(grid, (rp_cell){SIDE, SIDE}, SIDE / 3, &seed);

    for (int query = 0; query < QUESTIONS; query++) {
        const rp_grid_path path = plan_optimally(planner, start, goal);
        const size_t steps = (size_t)random_below(&seed, 3);
        const bool stays_on_path = chase && steps + 1 < path.count && !one_in(&seed, 12);
        start = stays_on_path ? path.cells[steps]
                              : open_cell_near(grid, start, one_in(&seed, 2) ? 3 : SIDE, &seed);
        if (chase) goal = open_cell_near(grid, goal, one_in(&seed, 10) ? SIDE : 1, &seed);
        if (!one_in(&seed, 80)) continue;
        fill_rect(grid, random_below(&seed, SIDE - 4), random_below(&seed, SIDE - 4), 4, 4, 3);
    }
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
}

static void play_all(bool chase) {
    const char *const asked = getenv("REPLAN_SERIES");
    const uint64_t runs = asked ? strtoull(asked, nullptr, 10) : RUNS;
    for (uint64_t seed = 0; seed < runs; seed++) play(seed, chase);
}

static void each_unit_of_a_squad_gets_a_cheapest_path(void **) { play_all(false); }

static void a_pursuer_always_gets_a_cheapest_path(void **) { play_all(true); }

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_unit_of_a_squad_gets_a_cheapest_path),
        cmocka_unit_test(a_pursuer_always_gets_a_cheapest_path),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
