/* A game's map, its bookkeeping and its memory. */
#include "support/games.h"
#include "support/ledger.h"
#include "support/oracle.h"
#include "support/testing.h"

static uint8_t weight_for(const rp_game *game, uint32_t unit_class, int32_t x, int32_t y) {
    return rp_grid_weight(rp_game_grid(game, unit_class), (rp_cell){x, y});
}

static void a_class_has_the_heaviest_weight_that_it_covers(void **) {
    rp_game *game = new_game(100, 100);
    paint(game, (rp_rect){64, 64, 1, 1}, BOG);
    assert_int_equal(weight_for(game, SMALL, 63, 63), 1);
    assert_int_equal(weight_for(game, MEDIUM, 63, 63), 4);
    assert_int_equal(weight_for(game, MEDIUM, 65, 64), 1);
    assert_int_equal(weight_for(game, LARGE, 62, 62), RP_BLOCKED);
    assert_int_equal(weight_for(game, GIANT, 92, 92), 1);
    assert_int_equal(weight_for(game, GIANT, 93, 92), RP_BLOCKED);
    rp_game_destroy(game);
}

static void buildings_overlap_and_leave_the_terrain_as_it_then_is(void **) {
    rp_game *game = new_game(20, 20);
    const rp_rect one = {2, 2, 5, 5}, other = {5, 5, 5, 5};
    assert_ok(rp_game_place_building(game, one));
    assert_ok(rp_game_place_building(game, other));
    paint(game, (rp_rect){6, 6, 1, 1}, BOG);
    assert_ok(rp_game_remove_building(game, one));
    assert_int_equal(weight_for(game, SMALL, 4, 4), 1);
    assert_int_equal(weight_for(game, SMALL, 6, 6), RP_BLOCKED);
    assert_ok(rp_game_remove_building(game, other));
    assert_int_equal(weight_for(game, SMALL, 6, 6), 255);
    rp_game_destroy(game);
}

static void bad_settings_are_refused(void **) {
    rp_game *game;
    rp_game_def def = game_def(0, 5);
    assert_status(rp_game_create(nullptr, &game), RP_INVALID_ARGUMENT);
    assert_status(rp_game_create(&def, &game), RP_INVALID_ARGUMENT);
    def = game_def(1 << 20, 1 << 20);
    assert_status(rp_game_create(&def, &game), RP_TOO_LARGE);
    def = game_def(5, 5);
    def.class_count = 0;
    assert_status(rp_game_create(&def, &game), RP_INVALID_ARGUMENT);
    rp_unit_class odd = {0, {1}};
    def.classes = &odd;
    def.class_count = 1;
    assert_status(rp_game_create(&def, &game), RP_INVALID_ARGUMENT);
    odd.size = RP_GAME_MAX_UNIT_SIZE + 1;
    assert_status(rp_game_create(&def, &game), RP_TOO_LARGE);
    assert_null(game);
}

static void a_refused_call_changes_nothing(void **) {
    rp_game *game = new_game(20, 20);
    const rp_goal goal = cell_goal(9, 9), away = cell_goal(20, 9), empty = {{1, 1, 0, 1}, 0};
    const rp_cell cell = {1, 1};
    send_unit(game, 0, SMALL, cell, goal);
    for (int i = 0; i < UINT8_MAX; i++)
        assert_ok(rp_game_place_building(game, (rp_rect){5, 5, 2, 2}));
    const uint64_t before = rp_game_hash(game);
    rp_step step;

    assert_status(rp_game_place_building(game, (rp_rect){4, 4, 2, 2}), RP_TOO_LARGE);
    assert_status(rp_game_place_building(game, (rp_rect){19, 19, 2, 2}), RP_OUTSIDE_MAP);
    assert_status(rp_game_remove_building(game, (rp_rect){5, 5, 3, 2}), RP_INVALID_ARGUMENT);
    assert_status(rp_game_write_terrain(game, (rp_rect){0, 0, 2, 2}, nullptr, 2),
                  RP_INVALID_ARGUMENT);
    assert_status(rp_game_set_order(game, 0, GAME_CLASSES, &goal, 1), RP_INVALID_ARGUMENT);
    assert_status(rp_game_set_order(game, 0, SMALL, &goal, 0), RP_INVALID_ARGUMENT);
    assert_status(rp_game_set_order(game, 0, SMALL, &empty, 1), RP_INVALID_ARGUMENT);
    assert_status(rp_game_set_order(game, 0, SMALL, &away, 1), RP_GOAL_OUTSIDE);
    assert_status(rp_game_set_order(game, RP_GAME_MAX_ORDERS, SMALL, &goal, 1), RP_TOO_LARGE);
    assert_status(rp_game_close_order(game, 1), RP_INVALID_ARGUMENT);
    assert_status(rp_game_set_unit(game, 0, 1, cell), RP_INVALID_ARGUMENT);
    assert_status(rp_game_set_unit(game, 0, 0, (rp_cell){-1, 0}), RP_START_OUTSIDE);
    assert_status(rp_game_set_unit(game, RP_GAME_MAX_UNITS, 0, cell), RP_TOO_LARGE);
    assert_status(rp_game_remove_unit(game, 1), RP_INVALID_ARGUMENT);
    assert_status(rp_game_step(game, 1, &step), RP_INVALID_ARGUMENT);
    assert_status(rp_game_waypoint(game, 0, nullptr), RP_INVALID_ARGUMENT);
    assert_status(rp_game_check_reach(game, SMALL, (rp_cell){0, 20}, goal), RP_START_OUTSIDE);
    assert_status(rp_game_check_reach(game, SMALL, cell, away), RP_GOAL_OUTSIDE);
    assert_status(rp_game_tick(nullptr, nullptr, nullptr), RP_INVALID_ARGUMENT);
    assert_int_equal(rp_game_hash(game), before);
    rp_game_destroy(game);
}

static void goals_may_reach_far_beyond_the_map(void **) {
    rp_game *game = new_game(40, 40);
    paint(game, (rp_rect){25, 0, 1, 40}, LAKE);
    const rp_goal goals[] = {{{30, INT32_MIN / 2, INT32_MAX, INT32_MAX}, 0},
                             {{INT32_MAX, INT32_MIN, 5, 5}, RP_GRID_MAX_SIDE}};
    assert_ok(rp_game_set_order(game, 0, LARGE, goals, 2));
    assert_ok(rp_game_set_unit(game, 0, 0, (rp_cell){3, 3}));
    assert_cell(march_unit(game, 0, RP_NEAR_GOAL), 22, 3);
    rp_game_destroy(game);
}

static void assert_hash_is_new(const rp_game *game, uint64_t *seen, size_t *count) {
    seen[*count] = rp_game_hash(game);
    for (size_t i = 0; i < *count; i++) assert_int_not_equal(seen[i], seen[*count]);
    ++*count;
}

static void the_hash_shows_any_one_difference(void **) {
    rp_game *game = new_game(50, 50);
    uint64_t seen[8];
    size_t count = 0;
    assert_hash_is_new(game, seen, &count);
    paint(game, (rp_rect){40, 40, 1, 1}, BOG);
    assert_hash_is_new(game, seen, &count);
    assert_ok(rp_game_place_building(game, (rp_rect){40, 40, 1, 1}));
    assert_hash_is_new(game, seen, &count);
    send_unit(game, 0, SMALL, (rp_cell){1, 1}, cell_goal(9, 9));
    assert_hash_is_new(game, seen, &count);
    send_unit(game, 0, SMALL, (rp_cell){1, 2}, cell_goal(9, 9));
    assert_hash_is_new(game, seen, &count);
    send_unit(game, 0, SMALL, (rp_cell){1, 2}, cell_goal(9, 8));
    assert_hash_is_new(game, seen, &count);
    tick_fully(game);
    assert_hash_is_new(game, seen, &count);
    rp_game_destroy(game);
}

static rp_status create_on_ledger(ledger *accounts, int32_t side, rp_game **game) {
    rp_game_def def = game_def(side, side);
    def.class_count = 2;
    def.allocator = ledger_allocator(accounts);
    return rp_game_create(&def, game);
}

static void a_finished_order_serves_the_next_and_edits_never_allocate(void **) {
    ledger accounts = {};
    rp_game *game;
    assert_ok(create_on_ledger(&accounts, 300, &game));
    size_t after_first = 0;
    for (int round = 0; round < 5; round++) {
        assert_ok(rp_game_place_building(game, (rp_rect){150, 10, 2, 280}));
        send_unit(game, 0, SMALL, (rp_cell){100, 150}, cell_goal(200, 150));
        tick_fully(game);
        assert_ok(rp_game_close_order(game, 0));
        assert_status(rp_game_remove_unit(game, 0), RP_INVALID_ARGUMENT);
        assert_ok(rp_game_remove_building(game, (rp_rect){150, 10, 2, 280}));
        rp_game_reset(game);
        if (round == 0) after_first = accounts.allocations;
    }
    assert_int_equal(accounts.allocations, after_first);
    rp_game_destroy(game);
    assert_int_equal(accounts.held, 0);
}

static void play_on_ledger(ledger *accounts) {
    rp_game *game;
    assert_ok_at_second_try(create_on_ledger(accounts, 64, &game));
    assert_ok(rp_game_place_building(game, (rp_rect){10, 0, 1, 64}));
    const rp_cell cells[] = {{20, 5}, {2, 2}, {10, 30}};
    for (int32_t round = 0; round < 3; round++) {
        const rp_goal goal = cell_goal(60, 50 + round);
        assert_ok_at_second_try(rp_game_set_order(game, 0, SMALL, &goal, 1));
        for (uint32_t unit = 0; unit < 3; unit++)
            assert_ok_at_second_try(rp_game_set_unit(game, unit, 0, cells[unit]));
        assert_ok(rp_game_place_building(game, (rp_rect){30 + 8 * round, 0, 1, 55}));
        assert_ok_at_second_try(rp_game_check_reach(game, SMALL, cells[2], goal));
        assert_ok_at_second_try(rp_game_tick(game, nullptr, nullptr));
        assert_int_equal(expect_step(game, 0, RP_OK).exact_cost,
                         oracle_cost(rp_game_grid(game, SMALL), RP_MOVES_8, cells[0],
                                     (rp_cell){60, 50 + round}));
        expect_step(game, 1, RP_NEAR_GOAL);
        assert_cell(expect_step(game, 2, RP_START_BLOCKED).next, 11, 30);
    }
    rp_game_destroy(game);
    assert_int_equal(accounts->held, 0);
}

static void a_game_survives_the_failure_of_each_allocation(void **) {
    ledger plenty = {};
    play_on_ledger(&plenty);
    for (size_t failing = 1; failing <= plenty.allocations; failing++)
        play_on_ledger(&(ledger){.fail_at = failing});
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_class_has_the_heaviest_weight_that_it_covers),
        cmocka_unit_test(buildings_overlap_and_leave_the_terrain_as_it_then_is),
        cmocka_unit_test(bad_settings_are_refused),
        cmocka_unit_test(a_refused_call_changes_nothing),
        cmocka_unit_test(goals_may_reach_far_beyond_the_map),
        cmocka_unit_test(the_hash_shows_any_one_difference),
        cmocka_unit_test(a_finished_order_serves_the_next_and_edits_never_allocate),
        cmocka_unit_test(a_game_survives_the_failure_of_each_allocation),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
