/* How much grids and planners allocate, when, and what happens if they cannot. */
#include "support/grids.h"
#include "support/invariants.h"
#include "support/ledger.h"
#include "support/oracle.h"
#include "support/testing.h"

static rp_grid *grid_on(ledger *accounts, int32_t side) {
    return new_grid_from(
        &(rp_grid_def){.width = side, .height = side, .allocator = ledger_allocator(accounts)});
}

static void a_grid_holds_under_two_bytes_a_cell(void **) {
    for (int32_t side = 64; side <= 1024; side *= 4) {
        ledger accounts = {};
        rp_grid *grid = grid_on(&accounts, side);
        const size_t allocations = accounts.allocations;
        assert_true(accounts.peak <= 2 * (size_t)side * (size_t)side + 2048);
        scatter_blocks(grid, 2, 10, 1);
        assert_int_equal(accounts.allocations, allocations);
        rp_grid_destroy(grid);
        assert_int_equal(accounts.held, 0);
    }
}

static void a_rolling_window_stops_allocating(void **) {
    ledger accounts = {};
    rp_grid *grid = grid_on(&accounts, 100);
    size_t warm = 0;
    for (int32_t x = 1; x < 40; x++) {
        assert_ok(rp_grid_set_bounds(grid, (rp_rect){x, -x, 100, 100}, 1));
        if (x == 2) warm = accounts.allocations;
    }
    assert_int_equal(accounts.allocations, warm);
    assert_true(accounts.held <= (size_t)4 * 128 * 128);
    rp_grid_destroy(grid);
}

static void a_planner_holds_at_most_twelve_bytes_a_touched_cell(void **) {
    for (rp_algorithm algorithm = RP_AUTO; algorithm <= RP_DIJKSTRA; algorithm++) {
        ledger accounts = {};
        rp_grid *grid = grid_on(&accounts, 384);
        fill_rect(grid, 0, 0, 384, 10, 4); /* a search covers nearly all below this heavy band */
        fill_rect(grid, 1, 10, 383, 1, RP_BLOCKED);
        const size_t before = accounts.held;
        rp_grid_planner *planner = new_planner(grid, algorithm);
        assert_true(accounts.held - before < 5000);
        const rp_grid_path path = plan_optimally(planner, (rp_cell){383, 0}, (rp_cell){200, 200});
        size_t tiles = 0;
        for (rp_tile_state tile; rp_grid_planner_inspect_tile(planner, tiles, &tile);) tiles++;
        assert_true(tiles > 500);
        assert_true(accounts.held - before <= 12 * tiles * 256 + 16 * path.count);
        rp_grid_planner_destroy(planner);
        rp_grid_destroy(grid);
    }
}

static void a_short_query_on_a_large_map_takes_little_memory(void **) {
    ledger accounts = {};
    rp_grid *grid = grid_on(&accounts, 4096);
    const size_t before = accounts.held;
    rp_grid_planner *planner = new_planner(grid, RP_DSTAR_LITE);
    rp_grid_path path;
    assert_ok(rp_grid_plan(planner, (rp_cell){2000, 2000}, (rp_cell){2010, 2005}, &path));
    assert_true(accounts.held - before < 40000);
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
}

/* A job that searches, repairs, meets a wall and settles for a cell nearby. Each call that runs
 * out of memory must be right when it is made again. */
static void do_job(rp_grid *grid, rp_grid_planner *planner) {
    const rp_cell start = {1, 1}, goal = {60, 60};
    const struct {
        rp_rect rect;
        uint8_t weight;
        rp_status status;
    } steps[] = {{{0, 0, 70, 70}, 1, RP_OK},
                 {{0, 30, 60, 1}, RP_BLOCKED, RP_OK},
                 {{40, 40, 30, 2}, 9, RP_OK},
                 {{0, 57, 70, 1}, RP_BLOCKED, RP_NEAR_GOAL},
                 {{3, 57, 1, 1}, 1, RP_OK}};
    assert_ok(rp_grid_planner_set_tolerance(planner, 5));
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        assert_ok(rp_grid_fill(grid, steps[i].rect, steps[i].weight));
        rp_grid_path path;
        rp_status status = rp_grid_plan(planner, start, goal, &path);
        if (status == RP_OUT_OF_MEMORY) status = rp_grid_plan(planner, start, goal, &path);
        assert_status(status, steps[i].status);
        const rp_cell end = status == RP_OK ? goal : (rp_cell){60, 56};
        assert_path_is(grid, &path, start, &(rp_goal){{end.x, end.y, 1, 1}, 0}, 1,
                       oracle_cost(grid, RP_MOVES_8, start, end));
    }
    assert_planner_is_sound(planner);
}

static void nothing_is_allocated_below_the_high_water_mark_or_within_a_reserve(void **) {
    for (rp_algorithm algorithm = RP_AUTO; algorithm <= RP_JPS; algorithm++) {
        ledger accounts = {};
        rp_grid *grid = grid_on(&accounts, 70);
        rp_grid_planner *planner = new_planner(grid, algorithm);
        do_job(grid, planner);
        size_t allocations = accounts.allocations;
        rp_grid_planner_reset(planner);
        do_job(grid, planner);
        assert_int_equal(accounts.allocations, allocations);

        rp_grid_planner_def def = rp_grid_planner_defaults();
        def.algorithm = algorithm;
        def.reserve = rp_grid_planner_memory(planner);
        rp_grid_planner_destroy(planner);
        assert_ok(rp_grid_planner_create(grid, &def, &planner));
        allocations = accounts.allocations;
        do_job(grid, planner);
        assert_int_equal(accounts.allocations, allocations);
        rp_grid_planner_destroy(planner);
        rp_grid_destroy(grid);
        assert_int_equal(accounts.held, 0);
    }
}

/* Returns whether the job got as far as the allocation that fails. */
static bool survives_failure(rp_algorithm algorithm, size_t nth) {
    ledger accounts = {};
    rp_grid *grid = grid_on(&accounts, 60);
    accounts.fail_at = accounts.allocations + nth;
    const rp_rect grown = {0, 0, 70, 70};
    if (rp_grid_set_bounds(grid, grown, 1) == RP_OUT_OF_MEMORY) {
        assert_int_equal(rp_grid_bounds(grid).width, 60);
        assert_ok(rp_grid_set_bounds(grid, grown, 1));
    }
    rp_grid_planner_def def = rp_grid_planner_defaults();
    def.algorithm = algorithm;
    def.reserve = 100;
    rp_grid_planner *planner;
    if (rp_grid_planner_create(grid, &def, &planner) == RP_OUT_OF_MEMORY)
        assert_ok(rp_grid_planner_create(grid, &def, &planner));
    do_job(grid, planner);
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
    assert_int_equal(accounts.held, 0);
    return accounts.allocations >= accounts.fail_at;
}

static void any_one_allocation_may_fail(void **) {
    for (rp_algorithm algorithm = RP_AUTO; algorithm <= RP_BIDIRECTIONAL_ASTAR; algorithm++) {
        if (algorithm == RP_DIJKSTRA || algorithm == RP_BELLMAN_FORD) continue;
        size_t nth = 1;
        while (survives_failure(algorithm, nth)) nth++;
        assert_true(nth > 20);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_holds_under_two_bytes_a_cell),
        cmocka_unit_test(a_rolling_window_stops_allocating),
        cmocka_unit_test(a_planner_holds_at_most_twelve_bytes_a_touched_cell),
        cmocka_unit_test(a_short_query_on_a_large_map_takes_little_memory),
        cmocka_unit_test(nothing_is_allocated_below_the_high_water_mark_or_within_a_reserve),
        cmocka_unit_test(any_one_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
