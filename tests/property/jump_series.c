/* Long runs of queries with few edits between them, in which jump searches learn from each other.
 * REPLAN_SERIES=count plays more of them. */
#include <stdlib.h>

#include "grid/geometry.h"
#include "support/grids.h"
#include "support/random.h"
#include "support/testing.h"

/* The map is wider than a word of bits. */
enum { SIDE = 72, QUESTIONS = 90, RUNS = 12 };

static void play(uint64_t seed, bool chase) {
    rp_grid *const grid = new_grid(SIDE, SIDE, 3);
    const int32_t side = random_between(&seed, 1, 6);
    if (one_in(&seed, 3))
        carve_maze(grid, side, 1, 3, seed);
    else
        scatter_blocks(grid, side, random_between(&seed, 5, 30), seed);
    const rp_grid_index_def def = rp_grid_index_defaults();
    rp_grid_index *index = nullptr;
    if (one_in(&seed, 2)) assert_ok(rp_grid_index_create(grid, &def, &index));
    rp_grid_planner *const planner = new_indexed_planner(grid, RP_JPS, index);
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
        if (index && one_in(&seed, 2)) assert_ok(rp_grid_index_refresh(index, (rp_budget){}));
    }
    rp_grid_planner_destroy(planner);
    rp_grid_index_destroy(index);
    rp_grid_destroy(grid);
}

/* The map begins blank and only gains walls, so that what searches have learnt stays true. */
static void explore(uint64_t seed) {
    enum { SIGHT = 4 };
    rp_grid *const truth = new_grid(SIDE, SIDE, 3), *const known = new_grid(SIDE, SIDE, 3);
    const int32_t corridor = random_between(&seed, 2, 6);
    carve_maze(truth, corridor, 1, 3, seed);
    rp_grid_planner *const planner = new_planner(known, RP_JPS);
    rp_cell at = open_cell_near(truth, (rp_cell){0, 0}, SIDE / 3, &seed);
    const rp_cell goal = open_cell_near(truth, (rp_cell){SIDE, SIDE}, SIDE / 3, &seed);
    for (int query = 0; query < QUESTIONS; query++) {
        const rp_rect seen =
            rp_rect_clip((rp_rect){at.x, at.y, 1, 1}, SIGHT, rp_grid_bounds(truth));
        uint8_t weights[(2 * SIGHT + 1) * (2 * SIGHT + 1)];
        assert_ok(rp_grid_read(truth, seen, weights, 2 * SIGHT + 1));
        assert_ok(rp_grid_write(known, seen, weights, 2 * SIGHT + 1));
        const rp_grid_path path = plan_optimally(planner, at, goal);
        if (path.count <= SIGHT) break;
        at = path.cells[SIGHT - 1];
    }
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(known);
    rp_grid_destroy(truth);
}

/* Walls fall while the index lags, and it then catches up. Each time, what the points remember of
 * the landmarks is too high. */
static void open_shortcuts(uint64_t seed) {
    rp_grid *const grid = new_grid(SIDE, SIDE, 3);
    carve_maze(grid, 4, 1, 3, seed);
    const rp_grid_index_def def = rp_grid_index_defaults();
    rp_grid_index *index;
    assert_ok(rp_grid_index_create(grid, &def, &index));
    rp_grid_planner *const planner = new_indexed_planner(grid, RP_JPS, index);
    const rp_cell goal = open_cell_near(grid, (rp_cell){SIDE, SIDE}, SIDE / 3, &seed);
    for (int query = 0; query < QUESTIONS / 2; query++) {
        plan_optimally(planner, open_cell_near(grid, (rp_cell){0, 0}, SIDE / 3, &seed), goal);
        const int32_t x = random_below(&seed, SIDE - 4), y = random_below(&seed, SIDE - 4);
        if (query % 3 == 2) fill_rect(grid, x, y, 4, 4, 3);
        if (one_in(&seed, 2)) assert_ok(rp_grid_index_refresh(index, (rp_budget){}));
    }
    rp_grid_planner_destroy(planner);
    rp_grid_index_destroy(index);
    rp_grid_destroy(grid);
}

static uint64_t runs_asked() {
    const char *const asked = getenv("REPLAN_SERIES");
    return asked ? strtoull(asked, nullptr, 10) : RUNS;
}

static void play_all(bool chase) {
    for (uint64_t seed = 0; seed < runs_asked(); seed++) play(seed, chase);
}

static void each_unit_of_a_squad_gets_a_cheapest_path(void **) { play_all(false); }

static void a_pursuer_always_gets_a_cheapest_path(void **) { play_all(true); }

static void an_explorer_always_gets_a_cheapest_path(void **) {
    for (uint64_t seed = 0; seed < runs_asked(); seed++) explore(seed);
}

static void a_new_shortcut_is_taken_whether_or_not_the_index_has_it(void **) {
    for (uint64_t seed = 0; seed < runs_asked(); seed++) open_shortcuts(seed);
}

/* A scan that was remembered may have crossed ground that is now far off the map. */
static void a_path_is_right_after_the_map_has_shrunk(void **) {
    enum { WIDTH = 2048, HEIGHT = 16 };
    rp_grid *const grid = new_grid(WIDTH, HEIGHT, 1);
    fill_rect(grid, WIDTH - 10, 0, 1, HEIGHT - 2, RP_BLOCKED);
    rp_grid_planner *const planner = new_planner(grid, RP_JPS);
    plan_optimally(planner, (rp_cell){WIDTH - 20, 4}, (rp_cell){WIDTH - 2, 4});
    assert_ok(rp_grid_set_bounds(grid, (rp_rect){WIDTH - 32, 0, 32, HEIGHT}, 1));
    fill_rect(grid, WIDTH - 14, 2, 1, HEIGHT - 2, RP_BLOCKED);
    plan_optimally(planner, (rp_cell){WIDTH - 20, 4}, (rp_cell){WIDTH - 2, 4});
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_unit_of_a_squad_gets_a_cheapest_path),
        cmocka_unit_test(a_pursuer_always_gets_a_cheapest_path),
        cmocka_unit_test(an_explorer_always_gets_a_cheapest_path),
        cmocka_unit_test(a_new_shortcut_is_taken_whether_or_not_the_index_has_it),
        cmocka_unit_test(a_path_is_right_after_the_map_has_shrunk),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
