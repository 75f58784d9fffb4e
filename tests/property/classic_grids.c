/* Each classic search with each heuristic on random grids, held to what its result claims. */
#include "support/grids.h"
#include "support/ledger.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 19, HEIGHT = 14, TURNS = 8 };

static rp_cell random_cell(uint64_t *seed) {
    return (rp_cell){random_below(seed, WIDTH), random_below(seed, HEIGHT)};
}

static void scribble(rp_grid *grid, int count, uint64_t *seed) {
    for (int i = 0; i < count; i++) {
        const rp_cell cell = random_cell(seed);
        set_cell(grid, cell.x, cell.y,
                 one_in(seed, 2) ? RP_BLOCKED : (uint8_t)random_between(seed, 2, 5));
    }
}

static double straight_line(void *context, rp_cell from, rp_cell to) {
    return *(const double *)context * hypot(from.x - to.x, from.y - to.y);
}

static rp_quality promised(const rp_grid_planner_def *how, rp_moves moves) {
    const rp_heuristic heuristic = how->guidance.heuristic;
    if (how->algorithm >= RP_GREEDY) return RP_ANY_PATH;
    if (how->algorithm == RP_BIDIRECTIONAL_DIJKSTRA) return RP_OPTIMAL;
    if (heuristic == RP_HEURISTIC_MANHATTAN && moves != RP_MOVES_4) return RP_ANY_PATH;
    if (heuristic == RP_HEURISTIC_CUSTOM && !how->guidance.consistent) return RP_ANY_PATH;
    return how->algorithm >= RP_WEIGHTED_ASTAR ? RP_WITHIN_FACTOR : RP_OPTIMAL;
}

static void ask(rp_grid_planner *planner, const rp_grid *grid, rp_moves moves, rp_quality quality,
                uint64_t *seed) {
    const rp_cell start = random_cell(seed), a = random_cell(seed), b = random_cell(seed);
    const rp_goal goals[] = {{{a.x, a.y, 1, 1}, 0}, {{b.x, b.y, 2, 1}, 1}};
    const size_t count = one_in(seed, 3) ? 2 : 1;
    if (rp_grid_weight(grid, start) == RP_BLOCKED || rp_grid_weight(grid, a) == RP_BLOCKED) return;
    int64_t *const field = oracle_field(grid, moves, goals, count);
    const int64_t best = oracle_at(grid, field, start);
    free(field);

    rp_grid_path path;
    rp_status status;
    do status = rp_grid_plan_to_any(planner, start, goals, count, &path);
    while (status == RP_PENDING || status == RP_OUT_OF_MEMORY);
    assert_status(status, best == ORACLE_NONE ? RP_NO_PATH : RP_OK);
    if (status != RP_OK) return;
    assert_int_equal(path.stats.quality, quality);
    assert_path_is(grid, &path, start, goals, count,
                   quality == RP_OPTIMAL ? best : path.exact_cost);
    if (quality == RP_WITHIN_FACTOR)
        assert_true(path.stats.factor == 1.25 && 4 * path.exact_cost <= 5 * best);

    const int64_t cost = path.exact_cost;
    assert_ok(rp_grid_plan_to_any(planner, start, goals, count, &path));
    assert_true(path.exact_cost == cost && path.stats.work == 0 && !path.stats.path_changed);
}

static void play(rp_algorithm algorithm, rp_heuristic heuristic, rp_moves moves, uint64_t seed) {
    ledger accounts = {};
    rp_grid_def def = rp_grid_defaults();
    def.width = WIDTH;
    def.height = HEIGHT;
    def.moves = moves;
    def.allocator = ledger_allocator(&accounts);
    rp_grid *const grid = new_grid_from(&def);
    scribble(grid, random_below(&seed, 300), &seed);

    const bool honest = one_in(&seed, 2);
    double boldness = honest ? 1 : 9;
    rp_grid_planner_def how = rp_grid_planner_defaults();
    how.algorithm = algorithm;
    how.guidance = (rp_guidance){heuristic, 1.25, honest};
    how.estimate = straight_line;
    how.context = &boldness;
    rp_grid_planner *planner;
    assert_ok(rp_grid_planner_create(grid, &how, &planner));
    for (int turn = 0; turn < TURNS; turn++) {
        accounts.fail_at = accounts.allocations + (size_t)random_between(&seed, 1, 12);
        rp_grid_planner_set_budget(planner, (rp_budget){.work = (uint64_t)random_below(&seed, 3)});
        scribble(grid, 5, &seed);
        ask(planner, grid, moves, promised(&how, moves), &seed);
    }
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
    assert_int_equal(accounts.held, 0);
}

static void every_search_keeps_its_promise_with_every_heuristic(void **) {
    uint64_t seed = 1;
    for (rp_algorithm algorithm = RP_ASTAR; algorithm <= RP_DEPTH_FIRST; algorithm++) {
        if (algorithm != RP_ASTAR && algorithm <= RP_BELLMAN_FORD) continue;
        for (rp_heuristic heuristic = 0; rp_heuristic_name(heuristic); heuristic++)
            for (rp_moves moves = RP_MOVES_8; moves <= RP_MOVES_4; moves++)
                play(algorithm, heuristic, moves, random_bits(&seed));
    }
}

static void breadth_first_takes_the_fewest_steps_whatever_they_cost(void **) {
    rp_grid *const grid = new_grid(9, 3, 1);
    fill_rect(grid, 1, 0, 7, 1, 200);
    fill_rect(grid, 1, 1, 7, 1, RP_BLOCKED);
    rp_grid_planner *const planner = new_planner(grid, RP_BREADTH_FIRST);
    rp_grid_path path;
    assert_ok(rp_grid_plan(planner, (rp_cell){0, 0}, (rp_cell){8, 0}, &path));
    assert_int_equal(path.count, 9);
    assert_int_equal(path.stats.quality, RP_ANY_PATH);
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_search_keeps_its_promise_with_every_heuristic),
        cmocka_unit_test(breadth_first_takes_the_fewest_steps_whatever_they_cost),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
