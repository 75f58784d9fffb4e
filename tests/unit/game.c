/* A game's map and its bookkeeping. */
#include "support/games.h"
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

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_class_has_the_heaviest_weight_that_it_covers),
        cmocka_unit_test(buildings_overlap_and_leave_the_terrain_as_it_then_is),
        cmocka_unit_test(bad_settings_are_refused),
        cmocka_unit_test(a_refused_call_changes_nothing),
        cmocka_unit_test(goals_may_reach_far_beyond_the_map),
        cmocka_unit_test(the_hash_shows_any_one_difference),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
