/* How a unit that stands on blocked ground gets off it. */
#include "support/games.h"
#include "support/testing.h"

/* Walks unit 0 for as long as its ground is blocked, and returns where that ends. */
static rp_cell walk_out(rp_game *game, int expected_steps) {
    rp_cell at = {};
    for (int steps = 0; steps < expected_steps; steps++) {
        tick_fully(game);
        expect_step(game, 0, RP_START_BLOCKED);
        at = take_step(game, 0);
    }
    return at;
}

static void building_on_a_unit_does_not_carry_it_through_a_wall(void **) {
    rp_game *const game = new_game(80, 50);
    const rp_cell by_wall = {39, 25};
    assert_ok(rp_game_place_building(game, (rp_rect){40, 0, 1, 50}));
    assert_ok(rp_game_place_building(game, (rp_rect){35, 23, 5, 5}));
    assert_status(rp_game_check_reach(game, SMALL, by_wall, cell_goal(70, 10)), RP_NO_PATH);
    send_unit(game, 0, SMALL, by_wall, cell_goal(70, 10));
    assert_int_equal(walk_out(game, 3).x, 39);
    assert_cell(march_unit(game, 0, RP_NEAR_GOAL), 39, 10);
    rp_game_destroy(game);
}

/* The hole at 30,30 is one step away, and open ground four. */
static rp_game *new_yard_with_a_hole() {
    rp_game *const game = new_game(60, 60);
    paint(game, (rp_rect){24, 26, 13, 5}, LAKE);
    paint(game, (rp_rect){30, 27, 1, 4}, LAND);
    assert_ok(rp_game_place_building(game, (rp_rect){30, 27, 1, 3}));
    assert_ok(rp_game_place_building(game, (rp_rect){27, 31, 7, 4}));
    send_unit(game, 0, SMALL, (rp_cell){30, 31}, cell_goal(30, 55));
    return game;
}

static void a_sealed_pocket_is_shunned_while_there_is_open_ground(void **) {
    rp_game *const game = new_yard_with_a_hole();
    walk_out(game, 4);
    assert_cell(march_unit(game, 0, RP_OK), 30, 55);
    rp_game_destroy(game);
}

static void a_pocket_will_do_if_there_is_nothing_else(void **) {
    rp_game *const game = new_yard_with_a_hole();
    paint(game, (rp_rect){20, 31, 20, 10}, LAKE);
    paint(game, (rp_rect){27, 31, 7, 4}, LAND);
    assert_cell(walk_out(game, 1), 30, 30);
    rp_game_destroy(game);
}

static void no_step_leads_into_a_building_between_two_waters(void **) {
    rp_game *const game = new_game(1, 9);
    paint(game, (rp_rect){0, 6, 1, 3}, LAKE);
    paint(game, (rp_rect){0, 7, 1, 1}, LAND);
    const rp_rect hut = {0, 7, 1, 1};
    assert_ok(rp_game_place_building(game, hut));
    const rp_cell afloat = {0, 8};
    assert_status(rp_game_check_reach(game, SMALL, afloat, cell_goal(0, 0)), RP_NO_PATH);
    send_unit(game, 0, SMALL, afloat, cell_goal(0, 0));
    assert_cell(walk_out(game, 2), 0, 8);

    assert_ok(rp_game_remove_building(game, hut));
    paint(game, hut, LAKE);
    assert_cell(walk_out(game, 3), 0, 5);
    rp_game_destroy(game);
}

static void a_way_out_may_be_as_long_as_the_limit_and_no_longer(void **) {
    rp_game *const game = new_game(100, 1);
    assert_ok(rp_game_place_building(game, (rp_rect){1, 0, 99, 1}));
    send_unit(game, 0, SMALL, (rp_cell){RP_GAME_MAX_WAY_OUT + 1, 0}, cell_goal(0, 0));
    assert_cell(walk_out(game, 1), RP_GAME_MAX_WAY_OUT + 1, 0);
    send_unit(game, 0, SMALL, (rp_cell){RP_GAME_MAX_WAY_OUT, 0}, cell_goal(0, 0));
    assert_cell(walk_out(game, RP_GAME_MAX_WAY_OUT), 0, 0);
    rp_game_destroy(game);
}

static void a_stranded_unit_wakes_when_a_breach_comes_within_its_reach(void **) {
    rp_game *const game = new_game(200, 1);
    assert_ok(rp_game_place_building(game, (rp_rect){0, 0, 200, 1}));
    send_unit(game, 0, SMALL, (rp_cell){100, 0}, cell_goal(199, 0));
    assert_cell(walk_out(game, 2), 100, 0);
    assert_ok(rp_game_remove_building(game, (rp_rect){100 + RP_GAME_MAX_WAY_OUT, 0, 10, 1}));
    assert_cell(walk_out(game, 1), 101, 0);
    rp_game_destroy(game);
}

static void a_unit_that_hangs_over_the_edge_steps_back_on_to_the_map(void **) {
    rp_game *const game = new_game(30, 30);
    send_unit(game, 0, LARGE, (rp_cell){29, 29}, cell_goal(0, 0));
    assert_cell(walk_out(game, 2), 27, 27);
    rp_game_destroy(game);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(building_on_a_unit_does_not_carry_it_through_a_wall),
        cmocka_unit_test(a_sealed_pocket_is_shunned_while_there_is_open_ground),
        cmocka_unit_test(a_pocket_will_do_if_there_is_nothing_else),
        cmocka_unit_test(no_step_leads_into_a_building_between_two_waters),
        cmocka_unit_test(a_way_out_may_be_as_long_as_the_limit_and_no_longer),
        cmocka_unit_test(a_stranded_unit_wakes_when_a_breach_comes_within_its_reach),
        cmocka_unit_test(a_unit_that_hangs_over_the_edge_steps_back_on_to_the_map),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
