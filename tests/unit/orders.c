/* What units do under orders. */
#include "support/games.h"
#include "support/grids.h"
#include "support/oracle.h"
#include "support/testing.h"

enum { STEP = RP_GRID_COST_SCALE };

static int64_t best_cost(const rp_game *game, rp_cell from, rp_cell to) {
    return oracle_cost(rp_game_grid(game, SMALL), RP_MOVES_8, from, to);
}

static void a_solid_goal_gives_way_to_the_nearest_cell_on_each_side(void **) {
    rp_game *game = new_game(7, 7);
    assert_ok(rp_game_place_building(game, (rp_rect){2, 2, 3, 3}));
    send_unit(game, 0, SMALL, (rp_cell){0, 3}, cell_goal(3, 3));
    assert_cell(march_unit(game, 0, RP_NEAR_GOAL), 1, 3);
    assert_ok(rp_game_set_unit(game, 0, 0, (rp_cell){6, 3}));
    assert_cell(march_unit(game, 0, RP_NEAR_GOAL), 5, 3);
    assert_ok(rp_game_remove_building(game, (rp_rect){2, 2, 3, 3}));
    assert_cell(march_unit(game, 0, RP_OK), 3, 3);
    rp_game_destroy(game);
}

static void an_island_costs_one_answer_and_then_nothing_until_a_gap_opens(void **) {
    enum { UNITS = 200, MAP_TILES = 32 * 32 };
    rp_game *game = new_game(512, 512);
    paint(game, (rp_rect){200, 80, 41, 41}, LAKE);
    paint(game, (rp_rect){210, 90, 21, 21}, LAND);
    const rp_goal island = cell_goal(220, 100);
    assert_ok(rp_game_set_order(game, 0, SMALL, &island, 1));
    for (int32_t unit = 0; unit < UNITS; unit++)
        assert_ok(
            rp_game_set_unit(game, (uint32_t)unit, 0, (rp_cell){20 + unit % 20, 95 + unit / 20}));
    assert_in_range(tick_fully(game), 1, MAP_TILES / 4);
    for (int tick = 0; tick < 10; tick++) {
        for (uint32_t unit = 0; unit < UNITS; unit++)
            assert_ok(rp_game_set_unit(game, unit, 0, expect_step(game, unit, RP_NEAR_GOAL).next));
        assert_int_equal(tick_fully(game), 0);
    }
    assert_ok(rp_game_place_building(game, (rp_rect){400, 400, 5, 5}));
    assert_in_range(tick_fully(game), 0, 1);

    paint(game, (rp_rect){231, 100, 10, 1}, LAND);
    tick_fully(game);
    for (uint32_t unit = 0; unit < UNITS; unit++) expect_step(game, unit, RP_OK);
    rp_game_destroy(game);
}

static void a_unit_on_a_wall_steps_out_to_either_side(void **) {
    rp_game *game = new_game(9, 5);
    assert_ok(rp_game_place_building(game, (rp_rect){4, 0, 1, 5}));
    const rp_cell wall = {4, 2};
    for (int32_t side = -1; side <= 1; side += 2) {
        const rp_goal goal = cell_goal(4 + 4 * side, 2);
        assert_ok(rp_game_check_reach(game, SMALL, wall, goal));
        assert_status(rp_game_check_reach(game, SMALL, (rp_cell){4 - side, 2}, goal), RP_NO_PATH);
        send_unit(game, 0, SMALL, wall, goal);
        tick_fully(game);
        const rp_step out = expect_step(game, 0, RP_START_BLOCKED);
        assert_cell(out.next, 4 + side, 2);
        assert_ok(rp_game_set_unit(game, 0, 0, out.next));
        assert_cell(march_unit(game, 0, RP_OK), goal.area.x, 2);
    }
    rp_game_destroy(game);
}

static void a_unit_that_is_built_over_crosses_neither_water_nor_a_thick_wall(void **) {
    rp_game *game = new_game(20, 3);
    paint(game, (rp_rect){10, 0, 1, 3}, LAKE);
    assert_ok(rp_game_place_building(game, (rp_rect){3, 0, 7, 3}));
    send_unit(game, 0, SMALL, (rp_cell){9, 1}, cell_goal(19, 1));
    tick_fully(game);
    assert_cell(expect_step(game, 0, RP_START_BLOCKED).next, 8, 1);
    paint(game, (rp_rect){10, 0, 1, 3}, LAND);
    assert_ok(rp_game_check_reach(game, SMALL, (rp_cell){6, 1}, cell_goal(19, 1)));
    assert_status(rp_game_check_reach(game, SMALL, (rp_cell){5, 1}, cell_goal(19, 1)), RP_NO_PATH);
    rp_game_destroy(game);
}

static void a_unit_with_no_way_out_waits(void **) {
    rp_game *game = new_game(20, 20);
    send_unit(game, 0, BOAT, (rp_cell){5, 5}, cell_goal(9, 9));
    tick_fully(game);
    assert_cell(expect_step(game, 0, RP_START_BLOCKED).next, 5, 5);
    rp_game_destroy(game);
}

static void assert_all_agree(rp_game *game, uint32_t unit_class, bool passes) {
    const rp_cell from = {2, 15}, to = {30, 2};
    const rp_grid *const grid = rp_game_grid(game, unit_class);
    rp_grid_planner *const planner = new_planner(grid, RP_ASTAR);
    rp_grid_path path;
    assert_status(rp_grid_plan(planner, from, to, &path), passes ? RP_OK : RP_NO_PATH);
    rp_grid_planner_destroy(planner);
    assert_status(rp_game_check_reach(game, unit_class, from, cell_goal(to.x, to.y)),
                  passes ? RP_OK : RP_NO_PATH);

    send_unit(game, 0, unit_class, from, cell_goal(to.x, to.y));
    rp_step step = {from, INT64_MAX};
    while (step.exact_cost > 0) {
        const rp_cell at = step.next;
        assert_ok(rp_game_set_unit(game, 0, 0, at));
        tick_fully(game);
        assert_status(rp_game_waypoint(game, 0, &step), passes ? RP_OK : RP_NEAR_GOAL);
        assert_true(rp_grid_line_cost(grid, at, step.next) <= step.exact_cost);
    }
}

static void a_unit_passes_only_gaps_as_wide_as_itself(void **) {
    static const int32_t sizes[] = {[SMALL] = 1, [MEDIUM] = 2, [LARGE] = 3, [GIANT] = 8};
    for (int32_t gap = 0; gap <= 8; gap++) {
        rp_game *game = new_game(40, 24);
        assert_ok(rp_game_place_building(game, (rp_rect){15, 0, 2, 10}));
        assert_ok(rp_game_place_building(game, (rp_rect){15, 10 + gap, 2, 14 - gap}));
        for (uint32_t unit_class = SMALL; unit_class <= GIANT; unit_class++)
            assert_all_agree(game, unit_class, sizes[unit_class] <= gap);
        rp_game_destroy(game);
    }
}

static void no_unit_passes_blocks_that_touch_at_a_corner(void **) {
    rp_game *game = new_game(40, 24);
    assert_ok(rp_game_place_building(game, (rp_rect){13, 0, 3, 16}));
    assert_ok(rp_game_place_building(game, (rp_rect){16, 16, 3, 8}));
    for (uint32_t unit_class = SMALL; unit_class <= LARGE; unit_class++)
        assert_all_agree(game, unit_class, false);
    rp_game_destroy(game);
}

static void a_small_budget_is_kept_and_starves_no_order(void **) {
    rp_game *game = new_game(400, 400);
    paint(game, (rp_rect){50, 50, 300, 300}, LAKE);
    paint(game, (rp_rect){50, 70, 280, 260}, LAND);
    const rp_cell bay = {320, 200}, beyond = {360, 200};
    for (uint32_t order = 0; order < 5; order++) /* squads whose goals differ share nothing */
        send_units(game, order, 10 * order + 10, 4, bay,
                   cell_goal(beyond.x + (int32_t)order, beyond.y));
    send_unit(game, 5, SMALL, (rp_cell){2, 2}, cell_goal(10, 5));

    const rp_tick_def small = {.work = 4};
    int ticks = 0;
    for (rp_tick_stats stats; rp_game_tick(game, &small, &stats) == RP_PENDING; ticks++) {
        assert_in_range(stats.work, 1, small.work);
        if (ticks == 6) expect_step(game, 5, RP_OK);
    }
    assert_true(ticks > 100);
    assert_int_equal(expect_step(game, 10, RP_OK).exact_cost, best_cost(game, bay, beyond));
    rp_game_destroy(game);
}

static void a_fallen_depot_is_repaired_to_the_other(void **) {
    rp_game *game = new_game(200, 40);
    const rp_goal depots[] = {cell_goal(190, 20), cell_goal(10, 20)};
    assert_ok(rp_game_set_order(game, 0, SMALL, depots, 2));
    assert_ok(rp_game_set_unit(game, 0, 0, (rp_cell){50, 20}));
    tick_fully(game);
    assert_int_equal(expect_step(game, 0, RP_OK).exact_cost, 40 * STEP);
    assert_ok(rp_game_set_order(game, 0, SMALL, depots, 1));
    expect_step(game, 0, RP_PENDING);
    tick_fully(game);
    assert_int_equal(expect_step(game, 0, RP_OK).exact_cost, 140 * STEP);
    assert_cell(march_unit(game, 0, RP_OK), 190, 20);
    rp_game_destroy(game);
}

/* A target beyond a long wall, round which the first search must go. */
static rp_game *new_hunt(rp_cell hunter) {
    rp_game *game = new_game(400, 400);
    paint(game, (rp_rect){200, 20, 4, 380}, LAKE);
    send_unit(game, 0, SMALL, hunter, cell_goal(300, 300));
    return game;
}

static void a_target_that_moves_reuses_a_squads_search(void **) {
    const rp_cell hunter = {100, 300};
    rp_game *game = new_hunt(hunter);
    for (uint32_t unit = 1; unit < 4; unit++) assert_ok(rp_game_set_unit(game, unit, 0, hunter));
    const uint64_t first = tick_fully(game);
    uint64_t later = 0;
    for (int32_t i = 1; i <= 10; i++) {
        send_unit(game, 0, SMALL, hunter, cell_goal(300, 300 + i));
        later += tick_fully(game);
    }
    assert_int_equal(expect_step(game, 0, RP_OK).exact_cost,
                     best_cost(game, hunter, (rp_cell){300, 310}));
    assert_in_range(later / 10, 1, first * 2 / 3);
    rp_game_destroy(game);
}

/* Its first search is borrowed, and its second is the one that it keeps. */
static void a_target_that_moves_reuses_a_lone_hunters_search(void **) {
    const rp_cell hunter = {100, 300};
    rp_game *game = new_hunt(hunter);
    paint(game, (rp_rect){0, 0, 1, 1}, BOG); /* or it would jump, at next to no cost */
    const uint64_t first = tick_fully(game);
    uint64_t later = 0;
    for (int32_t i = 1; i <= 11; i++) {
        send_unit(game, 0, SMALL, hunter, cell_goal(300, 300 + i));
        const uint64_t work = tick_fully(game);
        if (i > 1) later += work;
    }
    assert_int_equal(expect_step(game, 0, RP_OK).exact_cost,
                     best_cost(game, hunter, (rp_cell){300, 311}));
    assert_in_range(later / 10, 1, first * 2 / 3);
    rp_game_destroy(game);
}

static void a_hunter_closes_in_under_a_budget_that_no_search_fits(void **) {
    rp_step step = {{100, 300}, 0};
    rp_game *game = new_hunt(step.next);
    for (int32_t tick = 0; tick < 3000 && step.next.x < 280; tick++) {
        send_unit(game, 0, SMALL, step.next, cell_goal(300 + tick % 3, 300 + tick % 7));
        rp_game_tick(game, &(rp_tick_def){.work = 20}, nullptr);
        rp_game_step(game, 0, &step);
    }
    assert_int_equal(step.next.x, 280);
    rp_game_destroy(game);
}

static void a_unit_takes_many_steps_in_one_tick(void **) {
    rp_game *game = new_game(100, 100);
    send_unit(game, 0, SMALL, (rp_cell){0, 0}, (rp_goal){{90, 0, 1, 1}, 10});
    tick_fully(game);
    for (int64_t left = 80; left >= 0; left--) {
        const rp_step step = expect_step(game, 0, RP_OK);
        assert_int_equal(step.exact_cost, left * STEP);
        assert_ok(rp_game_set_unit(game, 0, 0, step.next));
    }
    rp_game_destroy(game);
}

static void a_waypoint_crosses_open_ground_in_one_line(void **) {
    rp_game *game = new_game(100, 100);
    send_unit(game, 0, SMALL, (rp_cell){0, 0}, cell_goal(60, 25));
    tick_fully(game);
    rp_step step;
    assert_ok(rp_game_waypoint(game, 0, &step));
    assert_cell(step.next, 60, 25);
    rp_game_destroy(game);
}

static void a_way_past_the_limit_of_cost_is_refused_and_one_within_it_is_exact(void **) {
    rp_game *game = new_game(12000, 1);
    paint(game, (rp_rect){0, 0, 12000, 1}, BOG);
    send_unit(game, 0, SMALL, (rp_cell){11999, 0}, cell_goal(0, 0));
    assert_ok(rp_game_set_unit(game, 1, 0, (rp_cell){9400, 0}));
    tick_fully(game);
    assert_cell(expect_step(game, 0, RP_TOO_LARGE).next, 11999, 0);
    assert_int_equal(expect_step(game, 1, RP_OK).exact_cost, INT64_C(9400) * 255 * STEP);

    send_units(game, 0, 0, 5, (rp_cell){11990, 0}, cell_goal(1, 0)); /* these share a field */
    assert_ok(rp_game_set_unit(game, 5, 0, (rp_cell){9401, 0}));
    tick_fully(game);
    assert_cell(expect_step(game, 0, RP_TOO_LARGE).next, 11990, 0);
    assert_int_equal(expect_step(game, 5, RP_OK).exact_cost, INT64_C(9400) * 255 * STEP);
    rp_game_destroy(game);
}

static void a_gate_far_from_a_sealed_goal_lets_a_unit_in(void **) {
    rp_game *const game = new_game(200, 64);
    const rp_rect gate = {20, 20, 1, 1};
    paint(game, (rp_rect){20, 19, 162, 3}, LAKE);
    paint(game, (rp_rect){20, 20, 161, 1}, LAND);
    assert_ok(rp_game_place_building(game, gate));
    send_unit(game, 0, SMALL, (rp_cell){5, 20}, cell_goal(180, 20));
    tick_fully(game);
    expect_step(game, 0, RP_NEAR_GOAL);
    assert_ok(rp_game_remove_building(game, gate));
    tick_fully(game);
    assert_int_equal(expect_step(game, 0, RP_OK).exact_cost, 175 * STEP);
    rp_game_destroy(game);
}

static void a_gate_far_from_both_wakes_a_unit_that_waits_by_a_sealed_goal(void **) {
    rp_game *const game = new_game(200, 20);
    const rp_rect gate = {190, 10, 1, 1};
    assert_ok(rp_game_place_building(game, (rp_rect){0, 10, 200, 1}));
    send_unit(game, 0, SMALL, (rp_cell){5, 9}, cell_goal(5, 11));
    tick_fully(game);
    assert_int_equal(expect_step(game, 0, RP_NEAR_GOAL).exact_cost, 0);
    assert_ok(rp_game_remove_building(game, gate));
    tick_fully(game);
    assert_int_equal(expect_step(game, 0, RP_OK).exact_cost, (2 * 185 + 2) * STEP);
    rp_game_destroy(game);
}

static void a_gate_that_opened_while_nobody_was_near_is_used(void **) {
    rp_game *const game = new_game(160, 40);
    const rp_rect gate = {120, 20, 1, 1};
    const rp_cell behind_gate = {130, 20};
    paint(game, (rp_rect){120, 0, 1, 39}, LAKE);
    paint(game, gate, LAND);
    assert_ok(rp_game_place_building(game, gate));
    send_unit(game, 0, SMALL, behind_gate, cell_goal(90, 20));
    tick_fully(game);
    assert_ok(rp_game_set_unit(game, 0, 0, (rp_cell){0, 20}));
    tick_fully(game);
    assert_ok(rp_game_remove_building(game, gate));
    tick_fully(game);
    assert_ok(rp_game_set_unit(game, 0, 0, behind_gate));
    tick_fully(game);
    assert_int_equal(expect_step(game, 0, RP_OK).exact_cost, 40 * STEP);
    rp_game_destroy(game);
}

/* Part of a wall goes while newer buildings keep it shut, so the way opens only when those go too.
 */
static void a_unit_takes_a_shortcut_that_was_opened_under_a_building(void **) {
    enum { BUILDING, GATE, TERRAIN, BESIDE_A_LARGE_UNIT, CASES };
    const rp_rect door = {10, 0, 1, 6}, wall = {9, 6, 3, 10};
    for (int kind = 0; kind < CASES; kind++) {
        const bool is_large = kind == BESIDE_A_LARGE_UNIT;
        const rp_rect covers[] = {{is_large ? 9 : 10, 0, 1, 6}, {is_large ? 11 : 10, 0, 1, 7}};
        rp_game_def def = game_def(24, 24);
        def.classes += is_large ? LARGE : SMALL;
        def.class_count = def.players = 1;
        def.memory_limit = 1000; /* too little for landmarks, whose terrain no building hides */
        rp_game *const game = game_from(def);
        assert_ok(rp_game_place_building(game, wall));
        if (kind == TERRAIN)
            paint(game, door, LAKE);
        else if (kind == GATE)
            assert_ok(rp_game_set_gate(game, door, 0));
        else
            assert_ok(rp_game_place_building(game, door));
        send_unit(game, 0, 0, (rp_cell){2, 0}, cell_goal(20, 0));
        tick_fully(game);
        for (size_t i = 0; i < 2; i++) assert_ok(rp_game_place_building(game, covers[i]));
        if (kind == TERRAIN)
            paint(game, door, LAND);
        else if (kind == GATE)
            assert_ok(rp_game_set_gate(game, door, 1));
        else
            assert_ok(rp_game_remove_building(game, door));
        tick_fully(game);
        for (size_t i = 0; i < 2; i++) assert_ok(rp_game_remove_building(game, covers[i]));
        tick_fully(game);
        assert_int_equal(expect_step(game, 0, RP_OK).exact_cost,
                         (is_large ? 16 : 18) * RP_GRID_COST_SCALE);
        rp_game_destroy(game);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_takes_a_shortcut_that_was_opened_under_a_building),
        cmocka_unit_test(a_solid_goal_gives_way_to_the_nearest_cell_on_each_side),
        cmocka_unit_test(an_island_costs_one_answer_and_then_nothing_until_a_gap_opens),
        cmocka_unit_test(a_unit_on_a_wall_steps_out_to_either_side),
        cmocka_unit_test(a_unit_that_is_built_over_crosses_neither_water_nor_a_thick_wall),
        cmocka_unit_test(a_unit_with_no_way_out_waits),
        cmocka_unit_test(a_unit_passes_only_gaps_as_wide_as_itself),
        cmocka_unit_test(no_unit_passes_blocks_that_touch_at_a_corner),
        cmocka_unit_test(a_small_budget_is_kept_and_starves_no_order),
        cmocka_unit_test(a_fallen_depot_is_repaired_to_the_other),
        cmocka_unit_test(a_target_that_moves_reuses_a_squads_search),
        cmocka_unit_test(a_target_that_moves_reuses_a_lone_hunters_search),
        cmocka_unit_test(a_hunter_closes_in_under_a_budget_that_no_search_fits),
        cmocka_unit_test(a_unit_takes_many_steps_in_one_tick),
        cmocka_unit_test(a_waypoint_crosses_open_ground_in_one_line),
        cmocka_unit_test(a_way_past_the_limit_of_cost_is_refused_and_one_within_it_is_exact),
        cmocka_unit_test(a_gate_far_from_a_sealed_goal_lets_a_unit_in),
        cmocka_unit_test(a_gate_far_from_both_wakes_a_unit_that_waits_by_a_sealed_goal),
        cmocka_unit_test(a_gate_that_opened_while_nobody_was_near_is_used),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
