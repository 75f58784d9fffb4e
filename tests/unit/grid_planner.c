/* The grid planner's statuses, goals, statistics and guards. */
#include <math.h>
#include <pthread.h>

#include "support/grids.h"
#include "support/oracle.h"
#include "support/testing.h"

typedef struct scene {
    rp_grid *grid;
    rp_grid_planner *planner;
} scene;

static scene open_scene(int32_t width, int32_t height, rp_algorithm algorithm) {
    rp_grid *const grid = new_grid(width, height, 1);
    return (scene){grid, new_planner(grid, algorithm)};
}

static void close_scene(scene s) {
    rp_grid_planner_destroy(s.planner);
    rp_grid_destroy(s.grid);
}

static rp_stats stats_of(scene s, rp_cell start, rp_cell goal) {
    return plan_optimally(s.planner, start, goal).stats;
}

static void fence(rp_grid *grid, rp_cell centre, uint8_t weight) {
    fill_rect(grid, centre.x - 5, centre.y - 5, 11, 11, weight);
    fill_rect(grid, centre.x - 4, centre.y - 4, 9, 9, 1);
}

static void each_fault_in_a_query_has_its_status(void **) {
    const scene s = open_scene(5, 5, RP_AUTO);
    set_cell(s.grid, 2, 2, RP_BLOCKED);
    const rp_cell open = {0, 0}, blocked = {2, 2}, outside = {5, 0}, far = {INT32_MAX, INT32_MIN};
    rp_grid_path path;
    assert_status(rp_grid_plan(s.planner, outside, open, &path), RP_START_OUTSIDE);
    assert_status(rp_grid_plan(s.planner, open, far, &path), RP_GOAL_OUTSIDE);
    assert_status(rp_grid_plan(s.planner, blocked, open, &path), RP_START_BLOCKED);
    assert_status(rp_grid_plan(s.planner, open, blocked, &path), RP_GOAL_BLOCKED);
    assert_true(path.count == 0 && isinf(path.cost) && path.exact_cost == INT64_MAX);
    assert_status(rp_grid_plan(nullptr, open, open, &path), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_plan(s.planner, open, open, nullptr), RP_INVALID_ARGUMENT);
    const rp_goal bad[] = {{{0, 0, 0, 1}, 0}, {{0, 0, 1, 1}, -1}, {{0, 0, 1, 1}, INT32_MAX}};
    assert_status(rp_grid_plan_to_any(s.planner, open, bad, 0, &path), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_plan_to_any(s.planner, open, bad, 1, &path), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_plan_to_any(s.planner, open, bad + 1, 1, &path), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_plan_to_any(s.planner, open, bad + 2, 1, &path), RP_TOO_LARGE);
    assert_status(rp_grid_planner_set_tolerance(s.planner, -1), RP_INVALID_ARGUMENT);
    assert_int_equal(plan_optimally(s.planner, open, open).count, 1);

    rp_grid_planner_def unknown = rp_grid_planner_defaults();
    unknown.algorithm = (rp_algorithm)99;
    rp_grid_planner *other;
    assert_status(rp_grid_planner_create(s.grid, &unknown, &other), RP_INVALID_ARGUMENT);
    assert_null(other);
    close_scene(s);
}

static void the_cheapest_of_several_goals_is_taken(void **) {
    const scene s = open_scene(60, 20, RP_AUTO);
    const rp_goal docks[] = {{{10, 5, 1, 1}, 0}, {{50, 5, 2, 2}, 3}};
    const rp_cell start = {20, 5};
    rp_grid_path path;
    assert_ok(rp_grid_plan_to_any(s.planner, start, docks, 2, &path));
    assert_true(path.cost == 10);
    fill_rect(s.grid, 15, 0, 1, 20, RP_BLOCKED);
    assert_ok(rp_grid_plan_to_any(s.planner, start, docks, 2, &path));
    assert_true(path.cost == 27);
    close_scene(s);
}

static void a_solid_goal_gives_way_to_the_nearest_cell_within_tolerance(void **) {
    const scene s = open_scene(7, 7, RP_AUTO);
    const rp_cell goal = {3, 3};
    fill_rect(s.grid, 2, 2, 3, 3, RP_BLOCKED);
    rp_grid_path path;
    assert_ok(rp_grid_planner_set_tolerance(s.planner, 1));
    assert_status(rp_grid_plan(s.planner, (rp_cell){0, 3}, goal, &path), RP_GOAL_BLOCKED);
    assert_ok(rp_grid_planner_set_tolerance(s.planner, INT32_MAX));
    for (int32_t x = 0; x <= 6; x += 6) {
        assert_status(rp_grid_plan(s.planner, (rp_cell){x, 3}, goal, &path), RP_NEAR_GOAL);
        assert_true(path.count == 2 && path.cells[1].x == (x == 0 ? 1 : 5) && path.cells[1].y == 3);
    }
    fill_rect(s.grid, 3, 3, 2, 1, 1);
    assert_ok(rp_grid_plan(s.planner, (rp_cell){6, 3}, goal, &path));
    close_scene(s);
}

static void g_and_rhs_show_a_lazy_increase(void **state) {
    const scene s = open_scene(40, 1, *(rp_algorithm *)*state);
    const rp_cell start = {0, 0}, goal = {39, 0};
    rp_cell_state cell;
    assert_ok(rp_grid_planner_inspect(s.planner, goal, &cell));
    assert_true(isinf(cell.g) && isinf(cell.rhs));
    plan_optimally(s.planner, start, goal);
    assert_ok(rp_grid_planner_inspect(s.planner, (rp_cell){10, 0}, &cell));
    assert_true(cell.g == 29 && cell.rhs == 29);
    set_cell(s.grid, 11, 0, 3);
    assert_ok(rp_grid_planner_inspect(s.planner, (rp_cell){10, 0}, &cell));
    assert_true(cell.g == 29 && cell.rhs == 30);
    assert_status(rp_grid_planner_inspect(s.planner, (rp_cell){0, 1}, &cell), RP_OUTSIDE_MAP);

    plan_optimally(s.planner, start, goal);
    size_t count = 0;
    for (rp_tile_state tile; rp_grid_planner_inspect_tile(s.planner, count, &tile); count++) {
        assert_int_equal(tile.touched, tile.corner.x == 0);
        assert_true(tile.g[0][2] == (float)(37 - tile.corner.x + (tile.corner.x == 0 ? 2 : 0)));
    }
    assert_int_equal(count, 3);
    close_scene(s);
}

static void an_obstacle_that_touches_no_path_costs_no_expansion(void **) {
    const scene s = open_scene(200, 200, RP_DSTAR_LITE);
    const rp_cell start = {0, 100}, goal = {199, 100};
    fill_rect(s.grid, 100, 0, 1, 190, RP_BLOCKED);
    plan_optimally(s.planner, start, goal);
    for (int32_t x = 120; x < 170; x += 5) {
        fill_rect(s.grid, x - 5, 90, 3, 3, 1);
        fill_rect(s.grid, x, 90, 3, 3, RP_BLOCKED);
        assert_true(stats_of(s, start, goal).work <= 1);
    }
    close_scene(s);
}

static void a_fence_round_either_end_is_found_without_covering_the_map(void **) {
    const scene s = open_scene(500, 500, RP_DSTAR_LITE);
    const rp_cell start = {40, 70}, goal = {460, 400};
    fence(s.grid, start, RP_BLOCKED);
    assert_true(stats_of(s, start, goal).work < 150);
    fence(s.grid, start, 1);
    plan_optimally(s.planner, start, goal);
    fence(s.grid, goal, RP_BLOCKED);
    assert_true(stats_of(s, start, goal).work < 10);
    fence(s.grid, goal, 1);
    assert_true(stats_of(s, start, goal).work < 5);
    close_scene(s);
}

static void many_small_increases_end_in_starting_over(void **) {
    const scene s = open_scene(800, 3, RP_DSTAR_LITE);
    const rp_cell start = {0, 1}, goal = {799, 1};
    const uint64_t first = stats_of(s, start, goal).work;
    for (int32_t x = 8; x < 800; x += 16) fill_rect(s.grid, x, 0, 1, 3, 2);
    const rp_stats stats = stats_of(s, start, goal);
    assert_true(stats.from_scratch && stats.work <= 3 * first);
    close_scene(s);
}

static void an_idle_planner_catches_up_with_more_changes_than_the_log_holds(void **state) {
    const scene s = open_scene(64, 64, *(rp_algorithm *)*state);
    fill_rect(s.grid, 30, 0, 1, 60, RP_BLOCKED);
    plan_optimally(s.planner, (rp_cell){0, 0}, (rp_cell){63, 0});
    set_cell(s.grid, 30, 5, 1);
    for (int i = 0; i < 500; i++) set_cell(s.grid, 60, 60, (uint8_t)(i % 2));
    assert_true(stats_of(s, (rp_cell){0, 0}, (rp_cell){63, 0}).path_changed);
    close_scene(s);
}

static void auto_keeps_a_field_for_many_units_and_jumps_for_one(void **) {
    const scene s = open_scene(200, 200, RP_AUTO);
    for (int32_t y = 20; y < 180; y += 4)
        for (int32_t x = 20; x < 180; x += 12) fill_rect(s.grid, x, y, 10, 2, RP_BLOCKED);
    const rp_cell goal = {199, 199};
    assert_int_equal(stats_of(s, (rp_cell){0, 150}, goal).algorithm, RP_JPS);
    rp_grid_path path;
    for (int32_t unit = 0; unit < 600; unit++)
        assert_ok(rp_grid_plan(s.planner, (rp_cell){unit * 7 % 200, unit % 19}, goal, &path));
    assert_int_equal(path.stats.algorithm, RP_DSTAR_LITE);

    /* One unit is left, and a wall that swings beside the goal makes every repair a large one. */
    rp_algorithm used = RP_DSTAR_LITE;
    for (int tick = 0; tick < 100 && used != RP_JPS; tick++) {
        fill_rect(s.grid, 191, 190, 9, 1, tick % 2 ? RP_BLOCKED : 1);
        fill_rect(s.grid, 190, 191, 1, 9, tick % 2 ? 1 : RP_BLOCKED);
        used = stats_of(s, (rp_cell){0, 0}, goal).algorithm;
    }
    assert_int_equal(used, RP_JPS);
    close_scene(s);
}

static void jumps_learn_from_a_squads_earlier_queries(void **) {
    const scene s = open_scene(400, 400, RP_JPS);
    carve_maze(s.grid, 12, 1, 1, 1);
    const rp_cell goal = {399, 399};
    stats_of(s, (rp_cell){1, 9}, goal); /* this one also scans for the jumps */
    set_cell(s.grid, 398, 399, RP_BLOCKED);
    const uint64_t alone = stats_of(s, (rp_cell){9, 1}, goal).work;
    assert_true(4 * stats_of(s, (rp_cell){0, 0}, goal).work < alone);
    close_scene(s);
}

static void jumps_follow_a_goal_that_runs_away(void **) {
    const scene s = open_scene(400, 400, RP_JPS);
    carve_maze(s.grid, 12, 1, 1, 1);
    rp_cell pursuer = {0, 0};
    uint64_t first = 0, later = 0;
    for (int32_t tick = 0; tick < 9; tick++) {
        const rp_grid_path path = plan_optimally(s.planner, pursuer, (rp_cell){391 + tick, 395});
        *(tick < 2 ? &first : &later) += path.stats.work;
        pursuer = path.cells[1];
    }
    assert_true(2 * later < first);
    close_scene(s);
}

static void a_field_is_dropped_early_when_most_of_the_map_opens(void **) {
    const scene s = open_scene(400, 400, RP_DSTAR_LITE);
    carve_maze(s.grid, 7, 1, 1, 1);
    const rp_cell start = {0, 0}, goal = {398, 398};
    const uint64_t in_the_maze = stats_of(s, start, goal).work;
    fill_rect(s.grid, 0, 0, 400, 400, 1);
    const rp_stats stats = plan_optimally(s.planner, start, goal).stats;
    assert_true(stats.from_scratch && 8 * stats.work < in_the_maze);
    close_scene(s);
}

/* What was out of reach from one side of a new wall is not so from the other. */
static void the_nearest_cell_is_found_again_from_beyond_a_new_wall(void **) {
    const scene s = open_scene(363, 1, RP_AUTO);
    const rp_cell goal = {316, 0};
    rp_grid_path path;
    assert_ok(rp_grid_planner_set_tolerance(s.planner, 22));
    set_cell(s.grid, 327, 0, RP_BLOCKED);
    assert_status(rp_grid_plan(s.planner, (rp_cell){358, 0}, goal, &path), RP_NEAR_GOAL);
    set_cell(s.grid, 352, 0, RP_BLOCKED);
    assert_status(rp_grid_plan(s.planner, (rp_cell){356, 0}, goal, &path), RP_NO_PATH);
    assert_status(rp_grid_plan(s.planner, (rp_cell){347, 0}, goal, &path), RP_NEAR_GOAL);
    assert_int_equal(path.cells[path.count - 1].x, 328);
    close_scene(s);
}

static void the_nearest_cell_may_be_one_that_came_while_the_tolerance_was_off(void **) {
    const scene s = open_scene(40, 40, RP_AUTO);
    const rp_cell start = {2, 2}, goal = {39, 20};
    fill_rect(s.grid, 33, 14, 7, 13, RP_BLOCKED);
    set_cell(s.grid, 39, 20, 1);
    set_cell(s.grid, 36, 20, 1);
    rp_grid_path path;
    assert_ok(rp_grid_planner_set_tolerance(s.planner, 10));
    assert_status(rp_grid_plan(s.planner, start, goal, &path), RP_NEAR_GOAL);
    assert_ok(rp_grid_planner_set_tolerance(s.planner, 0));
    assert_status(rp_grid_plan(s.planner, start, goal, &path), RP_NO_PATH);
    assert_ok(rp_grid_set_bounds(s.grid, (rp_rect){0, 0, 44, 40}, 1));
    fill_rect(s.grid, 40, 14, 1, 13, RP_BLOCKED);
    assert_ok(rp_grid_planner_set_tolerance(s.planner, 3));
    assert_status(rp_grid_plan(s.planner, start, goal, &path), RP_NEAR_GOAL);
    assert_true(path.cells[path.count - 1].x == 41 && path.cells[path.count - 1].y == 20);
    close_scene(s);
}

/* The four that tie lie in different tiles, of which the last edit changes only some. */
static void all_the_nearest_cells_come_back_when_a_nearer_one_closes(void **) {
    const scene s = open_scene(64, 64, RP_AUTO);
    assert_ok(rp_grid_planner_set_tolerance(s.planner, 10));
    for (int round = 0; round < 3; round++) {
        fill_rect(s.grid, 27, 27, 11, 11, RP_BLOCKED);
        if (round == 1) fill_rect(s.grid, 36, 32, 2, 1, 1);
        rp_grid_path path;
        assert_status(rp_grid_plan(s.planner, (rp_cell){5, 32}, (rp_cell){32, 32}, &path),
                      RP_NEAR_GOAL);
        assert_int_equal(path.cells[path.count - 1].x, round == 1 ? 36 : 26);
    }
    close_scene(s);
}

static void a_field_follows_a_goal_that_runs_over_weighted_ground(void **) {
    const scene s = open_scene(300, 300, RP_AUTO);
    carve_maze(s.grid, 12, 1, 3, 1);
    set_cell(s.grid, 1, 1, 2);
    rp_cell pursuer = {0, 0};
    uint64_t first = 0, later = 0;
    for (int32_t tick = 0; tick < 9; tick++) {
        const rp_grid_path path = plan_optimally(s.planner, pursuer, (rp_cell){287 + tick, 290});
        *(tick < 2 ? &first : &later) += path.stats.work;
        pursuer = path.cells[1];
    }
    assert_true(2 * later < first);
    rp_cell_state cell; /* g is then the cost from the start, which must not pass for the other */
    assert_ok(rp_grid_planner_inspect(s.planner, pursuer, &cell));
    assert_true(isinf(cell.g));
    close_scene(s);
}

static void a_window_that_rolls_costs_only_its_edges(void **) {
    const scene s = open_scene(400, 400, RP_DSTAR_LITE);
    const rp_cell start = {40, 200}, goal = {360, 200};
    fill_rect(s.grid, 200, 20, 1, 380, RP_BLOCKED);
    const uint64_t first = stats_of(s, start, goal).work;
    assert_ok(rp_grid_set_bounds(s.grid, (rp_rect){1, 0, 400, 400}, 1));
    const rp_stats stats = stats_of(s, start, goal);
    assert_true(!stats.from_scratch && 10 * stats.work < first);
    close_scene(s);
}

static void auto_uses_tiles_among_clutter_or_weights(void **) {
    const scene s = open_scene(200, 200, RP_AUTO);
    scatter_blocks(s.grid, 1, 20, 1);
    fill_rect(s.grid, 0, 0, 3, 3, 1);
    fill_rect(s.grid, 197, 197, 3, 3, 1);
    const rp_cell start = {0, 0}, goal = {199, 199};
    assert_int_equal(stats_of(s, start, goal).algorithm, RP_DSTAR_LITE);
    fill_rect(s.grid, 0, 0, 200, 200, 1);
    fill_rect(s.grid, 90, 90, 20, 20, 2);
    rp_grid_planner_reset(s.planner);
    assert_int_equal(stats_of(s, start, goal).algorithm, RP_DSTAR_LITE);
    close_scene(s);
}

static void jps_crosses_wide_ground_and_leaves_weights_to_astar(void **) {
    const scene s = open_scene(1300, 140, RP_JPS);
    const rp_cell a = {0, 0}, b = {1299, 139};
    fill_rect(s.grid, 1290, 1, 1, 139, RP_BLOCKED);
    fill_rect(s.grid, 8, 0, 1, 139, RP_BLOCKED);
    assert_int_equal(stats_of(s, a, b).algorithm, RP_JPS);
    assert_int_equal(stats_of(s, b, a).algorithm, RP_JPS);
    set_cell(s.grid, 600, 70, 2);
    assert_int_equal(stats_of(s, a, b).algorithm, RP_ASTAR);
    close_scene(s);
}

typedef struct errand {
    rp_grid_planner *planner;
    rp_cell start;
    rp_grid_path path;
} errand;

static void *run_errand(void *argument) {
    errand *const e = argument;
    rp_grid_plan(e->planner, e->start, (rp_cell){99, 99}, &e->path);
    return nullptr;
}

static void planners_share_a_grid_across_threads(void **) {
    enum { THREADS = 4 };
    rp_grid *const grid = new_grid(100, 100, 1);
    errand errands[THREADS];
    for (int i = 0; i < THREADS; i++)
        errands[i] = (errand){.planner = new_planner(grid, (rp_algorithm)i), .start = {i, 0}};
    for (int32_t round = 0; round < 8; round++) {
        fill_rect(grid, round % 2 * 20, 10 + round * 10, 80, 1, RP_BLOCKED);
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++)
            assert_int_equal(pthread_create(&threads[i], nullptr, run_errand, &errands[i]), 0);
        for (int i = 0; i < THREADS; i++) {
            pthread_join(threads[i], nullptr);
            assert_int_equal(errands[i].path.exact_cost,
                             oracle_cost(grid, RP_MOVES_8, errands[i].start, (rp_cell){99, 99}));
        }
    }
    for (int i = 0; i < THREADS; i++) rp_grid_planner_destroy(errands[i].planner);
    rp_grid_destroy(grid);
}

int main() {
    rp_algorithm tiles = RP_DSTAR_LITE, nodes = RP_DSTAR_LITE_PER_NODE;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_in_a_query_has_its_status),
        cmocka_unit_test(the_cheapest_of_several_goals_is_taken),
        cmocka_unit_test(a_solid_goal_gives_way_to_the_nearest_cell_within_tolerance),
        cmocka_unit_test_prestate(g_and_rhs_show_a_lazy_increase, &tiles),
        cmocka_unit_test_prestate(g_and_rhs_show_a_lazy_increase, &nodes),
        cmocka_unit_test(an_obstacle_that_touches_no_path_costs_no_expansion),
        cmocka_unit_test(a_fence_round_either_end_is_found_without_covering_the_map),
        cmocka_unit_test(many_small_increases_end_in_starting_over),
        cmocka_unit_test_prestate(an_idle_planner_catches_up_with_more_changes_than_the_log_holds,
                                  &tiles),
        cmocka_unit_test_prestate(an_idle_planner_catches_up_with_more_changes_than_the_log_holds,
                                  &nodes),
        cmocka_unit_test(auto_keeps_a_field_for_many_units_and_jumps_for_one),
        cmocka_unit_test(jumps_learn_from_a_squads_earlier_queries),
        cmocka_unit_test(jumps_follow_a_goal_that_runs_away),
        cmocka_unit_test(a_field_is_dropped_early_when_most_of_the_map_opens),
        cmocka_unit_test(the_nearest_cell_is_found_again_from_beyond_a_new_wall),
        cmocka_unit_test(the_nearest_cell_may_be_one_that_came_while_the_tolerance_was_off),
        cmocka_unit_test(all_the_nearest_cells_come_back_when_a_nearer_one_closes),
        cmocka_unit_test(a_field_follows_a_goal_that_runs_over_weighted_ground),
        cmocka_unit_test(a_window_that_rolls_costs_only_its_edges),
        cmocka_unit_test(auto_uses_tiles_among_clutter_or_weights),
        cmocka_unit_test(jps_crosses_wide_ground_and_leaves_weights_to_astar),
        cmocka_unit_test(planners_share_a_grid_across_threads),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
