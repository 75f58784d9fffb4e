/* Goals that need sight, have a least range or limit the detour. */
#include "support/games.h"
#include "support/testing.h"

enum { STEP = RP_GRID_COST_SCALE };

static const rp_goal within_bowshot = {{25, 10, 1, 1}, 8};
static const rp_rect screen = {20, 0, 1, 30};

static rp_game *new_range(bool sees_over_water) {
    rp_game_def def = game_def(50, 40);
    def.see_over[LAKE] = sees_over_water;
    rp_game *const game = game_from(def);
    send_unit(game, 0, SMALL, (rp_cell){5, 10}, within_bowshot);
    set_options(game, 0, (rp_order_options){.needs_sight = true});
    return game;
}

static void range_reaches_through_a_wall_unless_sight_is_needed(void **) {
    rp_game *const game = new_range(false);
    assert_ok(rp_game_place_building(game, screen));
    send_unit(game, 1, SMALL, (rp_cell){5, 10}, within_bowshot);
    assert_cell(march_unit(game, 1, RP_OK), 17, 10);
    assert_cell(march_unit(game, 0, RP_OK), 22, 17);
    rp_game_destroy(game);
}

static void water_hides_a_goal_unless_it_can_be_seen_over(void **) {
    for (int sees = 0; sees < 2; sees++) {
        rp_game *const game = new_range(sees);
        paint(game, screen, LAKE);
        assert_cell(march_unit(game, 0, RP_OK), sees ? 17 : 22, sees ? 10 : 17);
        rp_game_destroy(game);
    }
}

static void a_goal_does_not_hide_itself(void **) {
    rp_game *const game = new_range(false);
    const rp_goal keep = {{25, 8, 5, 5}, 8};
    assert_ok(rp_game_place_building(game, keep.area));
    send_unit(game, 0, SMALL, (rp_cell){5, 10}, keep);
    assert_cell(march_unit(game, 0, RP_OK), 17, 10);
    rp_game_destroy(game);
}

static void a_unit_that_has_arrived_moves_on_when_its_view_is_built_over(void **) {
    rp_game *const game = new_range(false);
    assert_cell(march_unit(game, 0, RP_OK), 17, 10);
    assert_ok(rp_game_place_building(game, screen));
    assert_cell(march_unit(game, 0, RP_OK), 22, 17);
    rp_game_destroy(game);
}

static void sight_grazes_one_corner_but_does_not_pass_between_two(void **) {
    rp_game *const game = new_range(false);
    assert_ok(rp_game_set_unit(game, 0, 0, (rp_cell){21, 6}));
    assert_ok(rp_game_place_building(game, (rp_rect){23, 7, 1, 1}));
    tick_fully(game);
    assert_int_equal(expect_step(game, 0, RP_OK).exact_cost, 0);
    assert_ok(rp_game_place_building(game, (rp_rect){22, 8, 1, 1}));
    tick_fully(game);
    assert_int_not_equal(expect_step(game, 0, RP_OK).exact_cost, 0);
    rp_game_destroy(game);
}

static void a_goal_that_nobody_can_see_is_never_arrived_at(void **) {
    rp_game *const game = new_range(false);
    assert_ok(rp_game_place_building(game, (rp_rect){24, 9, 3, 3}));
    assert_in_range(march_unit(game, 0, RP_NEAR_GOAL).x, 17, 23);
    rp_game_destroy(game);
}

static void a_unit_backs_off_to_its_least_range(void **) {
    rp_game *const game = new_game(50, 40);
    send_unit(game, 0, SMALL, (rp_cell){23, 10}, within_bowshot);
    send_unit(game, 1, MEDIUM, (rp_cell){22, 10}, within_bowshot);
    send_unit(game, 2, SMALL, (rp_cell){5, 10}, within_bowshot);
    for (uint32_t order = 0; order < 3; order++)
        set_options(game, order, (rp_order_options){.least_range = 5});
    assert_cell(march_unit(game, 0, RP_OK), 20, 10);
    assert_cell(march_unit(game, 1, RP_OK), 19, 10);
    assert_cell(march_unit(game, 2, RP_OK), 17, 10);
    rp_game_destroy(game);
}

static void options_hold_until_their_order_is_closed(void **) {
    rp_game *const game = new_range(false);
    send_unit(game, 0, MEDIUM, (rp_cell){}, cell_goal(3, 3));
    assert_true(order_info(game, 0).options.needs_sight);
    assert_ok(rp_game_close_order(game, 0));
    send_unit(game, 0, MEDIUM, (rp_cell){}, cell_goal(3, 3));
    assert_false(order_info(game, 0).options.needs_sight);
    rp_game_destroy(game);
}

/* A cliff three cells thick, and the ramp 80 cells to the south of the click. */
static rp_game *new_cliff(rp_cell from, rp_goal click, int32_t most_detour) {
    rp_game *const game = new_game(60, 120);
    paint(game, (rp_rect){30, 0, 3, 100}, LAKE);
    send_unit(game, 0, SMALL, from, click);
    set_options(game, 0, (rp_order_options){.most_detour = most_detour});
    return game;
}

static void assert_click_ends_at(int32_t x, int32_t most_detour, rp_status status, int32_t end) {
    rp_game *const game = new_cliff((rp_cell){10, 20}, cell_goal(x, 20), most_detour);
    assert_cell(march_unit(game, 0, status), end, 20);
    rp_game_destroy(game);
}

static void a_click_into_a_cliff_does_not_send_a_unit_round_the_map(void **) {
    assert_click_ends_at(32, 0, RP_NEAR_GOAL, 33);
    assert_click_ends_at(32, 10, RP_NEAR_GOAL, 29);
}

static void a_goal_is_cut_off_just_if_every_way_strays_past_the_limit(void **) {
    assert_click_ends_at(33, 79, RP_NEAR_GOAL, 29);
    assert_click_ends_at(33, 80, RP_OK, 33);
}

static void a_gap_that_opens_within_the_limit_lets_a_unit_go_on(void **) {
    rp_game *const game = new_cliff((rp_cell){10, 20}, cell_goal(40, 20), 10);
    assert_cell(march_unit(game, 0, RP_NEAR_GOAL), 29, 20);
    paint(game, (rp_rect){30, 31, 3, 1}, LAND);
    assert_cell(march_unit(game, 0, RP_NEAR_GOAL), 29, 20);
    paint(game, (rp_rect){30, 10, 3, 1}, LAND);
    assert_cell(march_unit(game, 0, RP_OK), 40, 20);
    rp_game_destroy(game);
}

/* The second unit is on the goal's side, and so has a way within any limit. */
static void a_unit_with_a_short_way_is_not_held_back_by_a_comrade_without(void **) {
    rp_game *const game = new_cliff((rp_cell){10, 20}, cell_goal(40, 20), 10);
    assert_ok(rp_game_set_unit(game, 1, 0, (rp_cell){50, 20}));
    tick_fully(game);
    assert_int_equal(expect_step(game, 1, RP_OK).exact_cost, 10 * STEP);
    rp_game_destroy(game);
}

/* The comrade stands by the ramp, so the rectangle now holds that. */
static void a_comrade_with_a_short_way_lets_a_unit_that_stands_still_go_on(void **) {
    rp_game *const game = new_cliff((rp_cell){10, 20}, cell_goal(40, 20), 10);
    assert_cell(march_unit(game, 0, RP_NEAR_GOAL), 29, 20);
    assert_ok(rp_game_set_unit(game, 1, 0, (rp_cell){29, 100}));
    tick_fully(game);
    expect_step(game, 1, RP_OK);
    expect_step(game, 0, RP_OK);
    rp_game_destroy(game);
}

static void the_limit_goes_by_where_the_units_stood_when_the_goals_were_given(void **) {
    rp_game *const game = new_cliff((rp_cell){10, 95}, cell_goal(40, 20), 10);
    tick_fully(game);
    assert_ok(rp_game_set_unit(game, 0, 0, (rp_cell){10, 20}));
    assert_cell(march_unit(game, 0, RP_OK), 40, 20);
    rp_game_destroy(game);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(range_reaches_through_a_wall_unless_sight_is_needed),
        cmocka_unit_test(water_hides_a_goal_unless_it_can_be_seen_over),
        cmocka_unit_test(a_goal_does_not_hide_itself),
        cmocka_unit_test(a_unit_that_has_arrived_moves_on_when_its_view_is_built_over),
        cmocka_unit_test(sight_grazes_one_corner_but_does_not_pass_between_two),
        cmocka_unit_test(a_goal_that_nobody_can_see_is_never_arrived_at),
        cmocka_unit_test(a_unit_backs_off_to_its_least_range),
        cmocka_unit_test(options_hold_until_their_order_is_closed),
        cmocka_unit_test(a_click_into_a_cliff_does_not_send_a_unit_round_the_map),
        cmocka_unit_test(a_goal_is_cut_off_just_if_every_way_strays_past_the_limit),
        cmocka_unit_test(a_gap_that_opens_within_the_limit_lets_a_unit_go_on),
        cmocka_unit_test(a_unit_with_a_short_way_is_not_held_back_by_a_comrade_without),
        cmocka_unit_test(a_comrade_with_a_short_way_lets_a_unit_that_stands_still_go_on),
        cmocka_unit_test(the_limit_goes_by_where_the_units_stood_when_the_goals_were_given),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
