/* Whom a tick serves first, and what units do while they wait. */
#include "support/games.h"
#include "support/oracle.h"
#include "support/testing.h"

enum { SIDE = 256 };

static rp_tick_stats tick_within(rp_game *game, uint64_t work) {
    rp_tick_stats stats;
    assert_in_range(rp_game_tick(game, &(rp_tick_def){.work = work}, &stats), RP_OK, RP_PENDING);
    assert_in_range(stats.work, 0, work);
    return stats;
}

static bool is_answered(const rp_game *game, uint32_t unit) {
    rp_step step;
    return rp_game_step(game, unit, &step) != RP_PENDING;
}

/* Strips of bog and a wall with its gap at the top, so that no search is short. The memory
 * limit has room for few of them. */
static rp_game *new_hard_land() {
    rp_game_def def = game_def(SIDE, SIDE);
    def.class_count = 1;
    def.memory_limit = 1'500'000;
    rp_game *const game = game_from(def);
    for (int32_t i = 0; i < 1024; i++)
        paint(game, (rp_rect){i % 32 * 8 + 3, i / 32 * 8 + 3, 2, 2}, BOG);
    assert_ok(rp_game_place_building(game, (rp_rect){SIDE / 2, 8, 1, SIDE - 8}));
    return game;
}

static void cross_wall(rp_game *game, uint32_t unit) {
    send_unit(game, unit, SMALL, (rp_cell){96, 200}, cell_goal(160, 200 + 8 * (int32_t)unit));
}

/* Of units 0 to 2. */
static uint32_t first_answered(rp_game *game) {
    for (int tick = 0; tick < 1000; tick++) {
        tick_within(game, 12);
        for (uint32_t unit = 0; unit < 3; unit++)
            if (is_answered(game, unit)) return unit;
    }
    return UINT32_MAX;
}

static void the_highest_priority_is_answered_first(void **) {
    for (uint32_t favourite = 0; favourite < 3; favourite++) {
        rp_game *const game = new_hard_land();
        for (uint32_t unit = 0; unit < 3; unit++) {
            cross_wall(game, unit);
            set_options(game, unit, (rp_order_options){.priority = unit == favourite ? -1 : -2});
        }
        assert_int_equal(first_answered(game), favourite);
        rp_game_destroy(game);
    }
}

static void among_equals_the_order_given_last_is_answered_first(void **) {
    for (uint32_t last = 0; last < 3; last++) {
        rp_game *const game = new_hard_land();
        for (uint32_t i = 1; i <= 3; i++) {
            cross_wall(game, (last + i) % 3);
            tick_within(game, 4);
        }
        assert_int_equal(first_answered(game), last);
        rp_game_destroy(game);
    }
}

static void the_lowest_priority_does_not_starve(void **) {
    rp_game *const game = new_hard_land();
    cross_wall(game, 0);
    set_options(game, 0, (rp_order_options){.priority = INT8_MIN});
    for (int32_t tick = 0; tick < 1000 && !is_answered(game, 0); tick++) {
        send_unit(game, 1, SMALL, (rp_cell){96, 200}, cell_goal(160 + tick % 2 * 80, 200));
        set_options(game, 1, (rp_order_options){.priority = INT8_MAX});
        assert_int_not_equal(tick_within(game, 20).pending_orders, 0);
    }
    expect_step(game, 0, RP_OK);
    rp_game_destroy(game);
}

static void a_click_is_answered_at_once_among_hungry_chasers(void **) {
    enum { CHASERS = 400, CLICKED = CHASERS, CLICK_TICK = 12 };
    rp_game *const game = new_hard_land();
    for (int32_t tick = 0; tick < CLICK_TICK + 2; tick++) {
        for (int32_t i = 0; i < CHASERS; i++)
            send_unit(game, (uint32_t)i, SMALL, (rp_cell){i % 20 * 4, i / 20 * 8},
                      cell_goal(i % 20 * 4 + 45, i / 20 * 8 + 20 + tick));
        if (tick == CLICK_TICK)
            send_unit(game, CLICKED, SMALL, (rp_cell){96, 200}, cell_goal(160, 200));
        assert_in_range(tick_within(game, 400).pending_orders, CHASERS / 4, CHASERS + 1);
    }
    assert_int_equal(expect_step(game, CLICKED, RP_OK).exact_cost,
                     oracle_cost(rp_game_grid(game, SMALL), RP_MOVES_8, (rp_cell){96, 200},
                                 (rp_cell){160, 200}));
    rp_game_destroy(game);
}

static void flicker(rp_game *game, rp_rect site, int32_t tick) {
    assert_ok(tick % 2 ? rp_game_remove_building(game, site) : rp_game_place_building(game, site));
}

/* The search for the comrade's way out could take the whole of each tick. */
static void a_new_goal_is_taken_up_despite_a_stranded_comrade_and_constant_edits(void **) {
    static const uint64_t budgets[] = {3, 30, 500};
    for (size_t i = 0; i < sizeof budgets / sizeof *budgets; i++) {
        rp_game *const game = new_game(200, 120);
        assert_ok(rp_game_place_building(game, (rp_rect){60, 30, 80, 80}));
        send_unit(game, 0, SMALL, (rp_cell){30, 5}, cell_goal(25, 5));
        assert_ok(rp_game_set_unit(game, 1, 0, (rp_cell){100, 70}));
        tick_fully(game);
        rp_cell at = {};
        for (int32_t tick = 0; tick < 100; tick++) {
            flicker(game, (rp_rect){190, 110, 3, 3}, tick);
            const rp_goal further = cell_goal(80, 12);
            if (tick == 2) assert_ok(rp_game_set_order(game, 0, SMALL, &further, 1));
            tick_within(game, budgets[i]);
            at = take_step(game, 0);
        }
        assert_cell(at, 80, 12);
        expect_step(game, 0, RP_OK);
        rp_game_destroy(game);
    }
}

/* Only a search gets a unit round the wall, and one takes about 100 ticks. The target goes a cell
 * down the map in every fourth tick, up to `rests_at`. Returns where the first unit gets to. */
static rp_cell hunt_under_a_tiny_budget(uint32_t units, int32_t rests_at, int32_t ticks) {
    rp_game *const game = new_hard_land();
    send_units(game, 0, 0, units, (rp_cell){112, 64}, cell_goal(160, 64));
    rp_cell at = {};
    for (int32_t tick = 0; tick < ticks; tick++) {
        const int32_t y = 64 + tick / 4;
        const rp_goal quarry = cell_goal(160 + tick % 2, y < rests_at ? y : rests_at);
        assert_ok(rp_game_set_order(game, 0, SMALL, &quarry, 1));
        flicker(game, (rp_rect){120, 100, 2, 2}, tick);
        tick_within(game, 3);
        for (uint32_t unit = units; unit-- > 0;) at = take_step(game, unit);
    }
    rp_game_destroy(game);
    return at;
}

static void a_drifting_goal_is_taken_up_under_a_tiny_budget_and_constant_edits(void **) {
    for (uint32_t units = 1; units <= 5; units += 4) {
        const rp_cell end = hunt_under_a_tiny_budget(units, 80, 800);
        assert_in_range(end.x, 159, 162);
        assert_in_range(end.y, 79, 81);
    }
}

static void a_search_finishes_though_its_goal_never_stops_drifting(void **) {
    for (uint32_t units = 1; units <= 5; units += 4)
        assert_in_range(hunt_under_a_tiny_budget(units, SIDE, 760).x, SIDE / 2 + 1, SIDE);
}

static void the_most_orders_there_can_be_spend_no_work_while_idle(void **) {
    rp_game_def def = game_def(SIDE + 64, SIDE);
    def.class_count = 1;
    rp_game *const game = game_from(def);
    for (int32_t i = 0; i < RP_GAME_MAX_ORDERS; i++)
        send_unit(game, (uint32_t)i, SMALL, (rp_cell){i % SIDE, i / SIDE},
                  cell_goal(i % SIDE, i / SIDE));
    tick_fully(game);
    for (int32_t tick = 0; tick < 4; tick++) {
        if (tick >= 2) flicker(game, (rp_rect){SIDE + 50, 100, 4, 4}, tick);
        const rp_tick_stats stats = tick_within(game, 1);
        assert_int_equal(stats.work, 0);
        assert_int_equal(stats.pending_orders, 0);
    }
    assert_int_equal(expect_step(game, RP_GAME_MAX_ORDERS - 1, RP_OK).exact_cost, 0);
    assert_int_equal(search_memory(game), 0);
    rp_game_destroy(game);
}

static void before_any_tick_a_unit_heads_for_the_nearest_goal_by_an_open_step(void **) {
    rp_game *const game = new_game(60, 60);
    const rp_goal goals[] = {cell_goal(0, 0), {{40, 40, 1, 1}, 3}};
    assert_ok(rp_game_set_order(game, 0, SMALL, goals, 2));
    assert_ok(rp_game_set_unit(game, 0, 0, (rp_cell){30, 30}));
    assert_true(order_info(game, 0).pending);
    const rp_step step = expect_step(game, 0, RP_PENDING);
    assert_cell(step.next, 31, 31);
    assert_int_equal(step.exact_cost, INT64_MAX);
    assert_ok(rp_game_place_building(game, (rp_rect){31, 20, 1, 20}));
    assert_cell(expect_step(game, 0, RP_PENDING).next, 30, 31);
    assert_ok(rp_game_set_unit(game, 0, 0, (rp_cell){38, 38}));
    assert_cell(expect_step(game, 0, RP_PENDING).next, 38, 38);
    rp_game_destroy(game);
}

/* That leads away from the goal, round the wall. */
static void between_an_edit_and_its_tick_units_keep_to_their_last_way(void **) {
    for (uint32_t units = 1; units <= 5; units += 4) {
        rp_game *const game = new_game(60, 60);
        assert_ok(rp_game_place_building(game, (rp_rect){30, 5, 1, 55}));
        send_units(game, 0, 0, units, (rp_cell){25, 50}, cell_goal(40, 50));
        tick_fully(game);
        assert_ok(rp_game_place_building(game, (rp_rect){50, 30, 2, 2}));
        for (int32_t y = 49; y > 40; y--) assert_int_equal(take_step(game, 0).y, y);
        rp_game_destroy(game);
    }
}

static void armies_keep_moving_after_a_reset(void **) {
    enum { ORDERS = 20 };
    rp_game *const game = new_game(SIDE, 100);
    for (int32_t i = 0; i < ORDERS; i++)
        send_units(game, (uint32_t)i, 5 * (uint32_t)i, 5, (rp_cell){0, 5 * i},
                   cell_goal(250, 5 * i));
    tick_fully(game);
    rp_game_reset(game);
    for (int32_t x = 1; x <= 5; x++) {
        assert_int_not_equal(tick_within(game, 2).pending_orders, 0);
        for (int32_t i = 0; i < ORDERS; i++)
            assert_cell(take_step(game, 5 * (uint32_t)i), x, 5 * i);
    }
    rp_game_destroy(game);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_highest_priority_is_answered_first),
        cmocka_unit_test(among_equals_the_order_given_last_is_answered_first),
        cmocka_unit_test(the_lowest_priority_does_not_starve),
        cmocka_unit_test(a_click_is_answered_at_once_among_hungry_chasers),
        cmocka_unit_test(a_new_goal_is_taken_up_despite_a_stranded_comrade_and_constant_edits),
        cmocka_unit_test(a_drifting_goal_is_taken_up_under_a_tiny_budget_and_constant_edits),
        cmocka_unit_test(a_search_finishes_though_its_goal_never_stops_drifting),
        cmocka_unit_test(the_most_orders_there_can_be_spend_no_work_while_idle),
        cmocka_unit_test(before_any_tick_a_unit_heads_for_the_nearest_goal_by_an_open_step),
        cmocka_unit_test(between_an_edit_and_its_tick_units_keep_to_their_last_way),
        cmocka_unit_test(armies_keep_moving_after_a_reset),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
