/* Repairs stay linear, and a call does no more than its budget pays for. Nothing here is timed:
 * work that escaped would show as memory taken, or as an answer in too few calls. */
#include <stdlib.h>

#include "support/grids.h"
#include "support/ledger.h"
#include "support/testing.h"

enum { ROAD = 3000, SMALL_BUDGET = 10 };

static const rp_algorithm resumable[] = {RP_AUTO, RP_DSTAR_LITE, RP_DSTAR_LITE_PER_NODE, RP_ASTAR,
                                         RP_DIJKSTRA};
#define RESUMABLE_COUNT (sizeof resumable / sizeof *resumable)

/* When every cost rises */

static void assert_grid_repair_is_linear(rp_algorithm algorithm, int32_t length, uint64_t budget) {
    rp_grid *const grid = new_grid(length, 1, 250);
    set_cell(grid, length - 1, 0, 249);
    rp_grid_planner *const planner = new_planner(grid, algorithm);
    const rp_cell start = {0, 0}, goal = {length - 1, 0};
    rp_grid_path path;
    rp_grid_planner_set_budget(planner, (rp_budget){.work = budget});
    assert_status(rp_grid_plan(planner, start, goal, &path), budget ? RP_PENDING : RP_OK);
    rp_grid_planner_set_budget(planner, (rp_budget){});
    fill_rect(grid, 0, 0, length - 1, 1, 251);
    assert_in_range(plan_optimally(planner, start, goal).stats.work, 1, length);
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
}

static void grid_repair_is_linear_past_31_bits_and_after_a_pause(void **) {
    for (size_t i = 0; i < RESUMABLE_COUNT; i++) {
        assert_grid_repair_is_linear(resumable[i], 11000, 0);
        assert_grid_repair_is_linear(resumable[i], ROAD, 0);
        assert_grid_repair_is_linear(resumable[i], ROAD, ROAD / 20);
    }
}

static rp_graph *new_road(size_t nodes, int64_t cost, rp_allocator allocator) {
    rp_graph_arc *const arcs = calloc(nodes, sizeof *arcs);
    assert_non_null(arcs);
    for (rp_node_id i = 0; i + 1 < nodes; i++) arcs[i] = (rp_graph_arc){i, i + 1, cost};
    rp_graph *graph;
    assert_ok(rp_graph_create(&(rp_graph_def){nodes, nullptr, arcs, nodes - 1, allocator}, &graph));
    free(arcs);
    return graph;
}

static rp_graph_planner *new_graph_planner(const rp_graph *graph, rp_algorithm algorithm,
                                           uint64_t budget) {
    rp_graph_planner *planner;
    assert_ok(
        rp_graph_planner_create(graph, &(rp_graph_planner_def){.algorithm = algorithm}, &planner));
    rp_graph_planner_set_budget(planner, (rp_budget){.work = budget});
    return planner;
}

static void stored_repair_is_linear_whether_or_not_it_paused(void **) {
    for (size_t i = 0; i < 2 * RESUMABLE_COUNT; i++) {
        rp_graph *const graph = new_road(ROAD, 10, (rp_allocator){});
        rp_graph_planner *const planner =
            new_graph_planner(graph, resumable[i / 2], i % 2 * ROAD / 20);
        rp_graph_path path;
        assert_status(rp_graph_plan(planner, 0, ROAD - 1, &path), i % 2 ? RP_PENDING : RP_OK);
        for (rp_arc_id arc = 0; arc < ROAD - 1; arc++)
            assert_ok(rp_graph_update(graph, &(rp_arc_change){arc, 11}, 1));
        rp_graph_planner_set_budget(planner, (rp_budget){});
        assert_ok(rp_graph_plan(planner, 0, ROAD - 1, &path));
        assert_int_equal(path.cost, 11 * (ROAD - 1));
        assert_in_range(path.stats.work, 1, ROAD);
        rp_graph_planner_destroy(planner);
        rp_graph_destroy(graph);
    }
}

static void next_state(void *cost, rp_state state, rp_arc_list *list) {
    rp_arc_list_add(list, state + 1, *(const int64_t *)cost);
}

static void last_state(void *cost, rp_state state, rp_arc_list *list) {
    if (state > 0) rp_arc_list_add(list, state - 1, *(const int64_t *)cost);
}

static void callback_repair_is_linear_whether_or_not_it_paused(void **) {
    for (size_t i = 0; i < 2 * RESUMABLE_COUNT; i++) {
        int64_t cost = 10;
        rp_callback_graph *graph;
        rp_callback_planner *planner;
        assert_ok(rp_callback_graph_create(
            &(rp_callback_graph_def){next_state, last_state, .context = &cost}, &graph));
        assert_ok(rp_callback_planner_create(
            graph, &(rp_callback_planner_def){.algorithm = resumable[i / 2]}, &planner));
        rp_callback_planner_set_budget(planner, (rp_budget){.work = i % 2 * ROAD / 20});
        rp_state_path path;
        assert_status(rp_callback_plan(planner, 0, ROAD, &path), i % 2 ? RP_PENDING : RP_OK);
        cost++;
        for (rp_state head = 1; head <= ROAD; head++)
            assert_ok(rp_callback_graph_update(graph, &head, 1));
        rp_callback_planner_set_budget(planner, (rp_budget){});
        assert_ok(rp_callback_plan(planner, 0, ROAD, &path));
        assert_int_equal(path.cost, 11 * ROAD);
        assert_in_range(path.stats.work, 1, 2 * ROAD);
        rp_callback_planner_destroy(planner);
        rp_callback_graph_destroy(graph);
    }
}

/* What once escaped the budget */

enum {
    SEA = 1024,
    SHORE = SEA / 4,
    SEA_TILES = (SEA - SHORE) * SEA / (RP_TILE_SIDE * RP_TILE_SIDE)
};

/* Returns how many calls it takes. None may take much memory, beyond a list that doubles
 * and its copies of the goals. */
static int calls_to_answer(rp_algorithm algorithm, const rp_goal *goals, size_t count,
                           int32_t tolerance, rp_status expected) {
    rp_grid *const grid = new_grid(SEA, SEA, 1);
    fill_rect(grid, SHORE, 0, SEA - SHORE, SEA, RP_BLOCKED);
    rp_grid_planner *const planner = new_planner(grid, algorithm);
    rp_grid_planner_set_budget(planner, (rp_budget){.work = SMALL_BUDGET});
    assert_ok(rp_grid_planner_set_tolerance(planner, tolerance));
    rp_status status = RP_PENDING;
    int calls = 0;
    for (rp_grid_path path; status == RP_PENDING; calls++) {
        const size_t before = rp_grid_planner_memory(planner);
        status = rp_grid_plan_to_any(planner, (rp_cell){SHORE - 20, SEA / 2}, goals, count, &path);
        assert_in_range(path.stats.work, 0, SMALL_BUDGET);
        assert_in_range(rp_grid_planner_memory(planner), 0,
                        2 * before + 200000 + 4 * count * sizeof *goals);
    }
    assert_status(status, expected);
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
    return calls;
}

static void looking_for_the_nearest_cell_is_paid_for(void **) {
    const rp_goal at_sea = {{SEA - 1, SEA / 2, 1, 1}, 0};
    assert_in_range(calls_to_answer(RP_AUTO, &at_sea, 1, SEA, RP_NEAR_GOAL), SEA_TILES / 500,
                    SEA_TILES / 50);
}

static void a_goal_on_blocked_ground_is_paid_for(void **) {
    const rp_goal sea = {{SHORE, 0, SEA, SEA}, 0}, coast = {sea.area, 1};
    assert_true(calls_to_answer(RP_AUTO, &sea, 1, 0, RP_GOAL_BLOCKED) > SEA_TILES / 500);
    const rp_algorithm engines[] = {RP_AUTO, RP_ASTAR, RP_GREEDY};
    for (size_t i = 0; i < sizeof engines / sizeof *engines; i++)
        assert_true(calls_to_answer(engines[i], &coast, 1, 0, RP_OK) > SEA_TILES / 100);
}

static void thousands_of_goals_are_paid_for(void **) {
    enum { GOALS = 4000 };
    static rp_goal goals[GOALS];
    for (int32_t i = 0; i < GOALS; i++) goals[i] = (rp_goal){{i % 40 * 4, i / 40 * 10, 1, 1}, 0};
    for (size_t i = 0; i < RESUMABLE_COUNT; i++)
        assert_true(calls_to_answer(resumable[i], goals, GOALS, 0, RP_OK) > GOALS / 100);
}

static void readying_a_large_graphs_labels_is_paid_for(void **) {
    enum { NODES = 200000 };
    rp_graph *const graph = new_road(NODES, 1, (rp_allocator){});
    const rp_algorithm engines[] = {RP_AUTO, RP_BELLMAN_FORD};
    for (size_t i = 0; i < sizeof engines / sizeof *engines; i++) {
        rp_graph_planner *const planner = new_graph_planner(graph, engines[i], SMALL_BUDGET);
        rp_graph_path path;
        int calls = 1;
        while (rp_graph_plan(planner, NODES - 3, NODES - 1, &path) == RP_PENDING) calls++;
        assert_int_equal(path.cost, 2);
        assert_in_range(calls, NODES / 10000, NODES / 1000);
        rp_graph_planner_destroy(planner);
    }
    rp_graph_destroy(graph);
}

static rp_callback_planner *new_endless_road(void *cost, rp_callback_graph **graph) {
    rp_callback_planner *planner;
    assert_ok(rp_callback_graph_create(
        &(rp_callback_graph_def){next_state, last_state, .context = cost}, graph));
    assert_ok(rp_callback_planner_create(*graph, &(rp_callback_planner_def){}, &planner));
    rp_callback_planner_set_budget(planner, (rp_budget){.work = SMALL_BUDGET});
    return planner;
}

static void a_callback_search_outlasts_the_growth_of_its_table(void **) {
    enum { LENGTH = 40000 };
    int64_t cost = 1;
    rp_callback_graph *graph;
    rp_callback_planner *const planner = new_endless_road(&cost, &graph);
    for (rp_state goal = LENGTH; goal > 0; goal /= 100) {
        rp_state_path path;
        uint64_t calls = 1;
        while (rp_callback_plan(planner, 0, goal, &path) == RP_PENDING) calls++;
        assert_int_equal(path.cost, goal);
        assert_true(goal < LENGTH || calls > 5 * LENGTH / 4 / 8 / SMALL_BUDGET);
    }
    rp_callback_planner_destroy(planner);
    rp_callback_graph_destroy(graph);
}

/* Nothing leads back down the endless road, so a search for a state behind the start never ends. */
static void a_search_that_was_seen_through_gives_way_once_the_query_rests(void **) {
    int64_t cost = 1;
    rp_callback_graph *graph;
    rp_callback_planner *const planner = new_endless_road(&cost, &graph);
    rp_state_path path;
    for (rp_state goal = 5000; goal < 5004; goal++)
        assert_status(rp_callback_plan(planner, 1000, goal, &path), RP_PENDING);
    for (int calls = 0; rp_callback_plan(planner, 0, 5, &path) == RP_PENDING; calls++)
        assert_in_range(calls, 0, 20);
    assert_int_equal(path.cost, 5);
    rp_callback_planner_destroy(planner);
    rp_callback_graph_destroy(graph);
}

static void an_order_takes_up_a_new_goal_while_the_map_keeps_changing(void **) {
    static const rp_unit_class walker = {1, {1}};
    rp_game *game;
    assert_ok(
        rp_game_create(&(rp_game_def){128, 128, .classes = &walker, .class_count = 1}, &game));
    assert_ok(rp_game_place_building(game, (rp_rect){40, 40, 70, 70}));
    assert_ok(rp_game_set_order(game, 0, 0, &(rp_goal){{5, 5, 1, 1}, 0}, 1));
    rp_step step = {.next = {15, 5}};
    assert_ok(rp_game_set_unit(game, 1, 0, (rp_cell){75, 75})); /* its way out is costly to seek */
    for (int tick = 0; step.next.x != 50; tick++) {
        assert_in_range(tick, 0, 200);
        if (tick == 3) assert_ok(rp_game_set_order(game, 0, 0, &(rp_goal){{50, 5, 1, 1}, 0}, 1));
        assert_ok((tick % 2 ? rp_game_remove_building
                            : rp_game_place_building)(game, (rp_rect){120, 120, 2, 2}));
        assert_ok(rp_game_set_unit(game, 0, 0, step.next));
        rp_game_tick(game, &(rp_tick_def){.work = 20}, nullptr);
        rp_game_step(game, 0, &step);
    }
    rp_game_destroy(game);
}

/* A reserve */

static void do_graph_job(rp_graph *graph, rp_graph_planner *planner) {
    const rp_node_id goals[] = {ROAD - 1, ROAD / 2};
    for (int64_t cost = 3; cost >= -3; cost -= 3) {
        rp_graph_path path;
        assert_ok(rp_graph_update(graph, &(rp_arc_change){7, cost}, 1));
        assert_ok(rp_graph_plan_to_any(planner, 0, goals, 2, &path));
        assert_int_equal(path.cost, ROAD / 2 - 1 + cost);
    }
}

static void a_stored_planner_allocates_nothing_within_its_reserve(void **) {
    ledger accounts = {};
    rp_graph *const graph = new_road(ROAD, 1, ledger_allocator(&accounts));
    rp_graph_planner *planner = new_graph_planner(graph, RP_AUTO, 0);
    do_graph_job(graph, planner);
    const rp_graph_planner_def def = {.reserve = rp_graph_planner_memory(planner)};
    rp_graph_planner_destroy(planner);
    accounts.fail_at = accounts.allocations + 2;
    assert_status(rp_graph_planner_create(graph, &def, &planner), RP_OUT_OF_MEMORY);
    assert_ok(rp_graph_planner_create(graph, &def, &planner));
    const size_t allocations = accounts.allocations;
    do_graph_job(graph, planner);
    assert_int_equal(accounts.allocations, allocations);
    rp_graph_planner_destroy(planner);
    rp_graph_destroy(graph);
    assert_int_equal(accounts.held, 0);
}

static void a_callback_planner_allocates_nothing_within_its_reserve(void **) {
    ledger accounts = {};
    int64_t cost = 1;
    const rp_state goals[] = {ROAD, ROAD / 2};
    rp_callback_graph *graph;
    assert_ok(rp_callback_graph_create(&(rp_callback_graph_def){next_state, last_state, nullptr,
                                                                &cost, ledger_allocator(&accounts)},
                                       &graph));
    rp_callback_planner_def def = rp_callback_planner_defaults();
    for (int round = 0; round < 2; round++) {
        rp_callback_planner *planner;
        assert_ok(rp_callback_planner_create(graph, &def, &planner));
        const size_t allocations = accounts.allocations;
        rp_state_path path;
        assert_ok(rp_callback_plan_to_any(planner, 0, goals, 2, &path));
        assert_int_equal(path.cost, ROAD / 2);
        assert_int_equal(accounts.allocations == allocations, def.reserve > 0);
        def.reserve = rp_callback_planner_memory(planner);
        rp_callback_planner_destroy(planner);
    }
    rp_callback_graph_destroy(graph);
    assert_int_equal(accounts.held, 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grid_repair_is_linear_past_31_bits_and_after_a_pause),
        cmocka_unit_test(stored_repair_is_linear_whether_or_not_it_paused),
        cmocka_unit_test(callback_repair_is_linear_whether_or_not_it_paused),
        cmocka_unit_test(looking_for_the_nearest_cell_is_paid_for),
        cmocka_unit_test(a_goal_on_blocked_ground_is_paid_for),
        cmocka_unit_test(thousands_of_goals_are_paid_for),
        cmocka_unit_test(readying_a_large_graphs_labels_is_paid_for),
        cmocka_unit_test(a_callback_search_outlasts_the_growth_of_its_table),
        cmocka_unit_test(a_search_that_was_seen_through_gives_way_once_the_query_rests),
        cmocka_unit_test(an_order_takes_up_a_new_goal_while_the_map_keeps_changing),
        cmocka_unit_test(a_stored_planner_allocates_nothing_within_its_reserve),
        cmocka_unit_test(a_callback_planner_allocates_nothing_within_its_reserve),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
