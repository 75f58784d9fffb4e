/* What orders share, and how much memory they keep. */
#include <stdlib.h>

#include "support/games.h"
#include "support/ledger.h"
#include "support/oracle.h"
#include "support/testing.h"

enum { SIDE = 192, SQUAD = 6 };

/* A wall has a gap at the top, and bog keeps searches from jumping. */
static rp_game *new_walled_game(ledger *accounts, uint64_t memory_limit) {
    rp_game_def def = game_def(SIDE, SIDE);
    def.class_count = 2;
    def.memory_limit = memory_limit;
    if (accounts) def.allocator = ledger_allocator(accounts);
    rp_game *const game = game_from(def);
    paint(game, (rp_rect){SIDE - 1, SIDE - 1, 1, 1}, BOG);
    assert_ok(rp_game_place_building(game, (rp_rect){SIDE / 2, 8, 1, SIDE - 8}));
    return game;
}

static void send_over_wall(rp_game *game, uint32_t order, uint32_t units) {
    send_units(game, order, order * SQUAD, units, (rp_cell){20, 150},
               cell_goal(170, 100 + (int32_t)order));
}

static void assert_cost_is_least(const rp_game *game, uint32_t unit) {
    rp_unit_info info;
    assert_ok(rp_game_read_unit(game, unit, &info));
    const rp_rect goal = order_info(game, info.order).goals[0].area;
    assert_int_equal(
        expect_step(game, unit, RP_OK).exact_cost,
        oracle_cost(rp_game_grid(game, SMALL), RP_MOVES_8, info.cell, (rp_cell){goal.x, goal.y}));
}

static void orders_that_ask_for_the_same_share_one_search(void **) {
    enum { ORDERS = 50 };
    rp_game *const game = new_walled_game(nullptr, 0);
    for (int32_t i = 0; i < ORDERS; i++)
        send_unit(game, (uint32_t)i, SMALL, (rp_cell){i, 150}, cell_goal(170, 100));
    set_options(game, 7, (rp_order_options){.priority = 9});
    const uint64_t work = tick_fully(game);
    for (uint32_t i = 0; i < ORDERS; i++) {
        const rp_order_info info = order_info(game, i);
        assert_int_equal(info.sharers, ORDERS);
        assert_int_equal(info.units, 1);
        assert_in_range(info.work, 1, work);
        assert_int_equal(info.memory, search_memory(game));
        assert_false(info.pending);
    }
    assert_int_not_equal(search_memory(game), 0);

    send_unit(game, ORDERS, SMALL, (rp_cell){0, 150}, cell_goal(170, 100));
    assert_int_equal(tick_fully(game), 0);
    assert_cost_is_least(game, ORDERS);
    rp_game_destroy(game);
}

static void any_difference_but_the_priority_parts_two_orders(void **) {
    static const rp_order_options others[] = {
        {.needs_sight = true}, {.least_range = 1}, {.most_detour = 1}, {.steering_range = 1}};
    rp_game *const game = new_game(20, 20);
    const rp_goal goal = {{9, 9, 1, 1}, 2};
    for (uint32_t order = 0; order < 2; order++) send_unit(game, order, SMALL, (rp_cell){}, goal);
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        set_options(game, 1, others[i]);
        assert_int_equal(order_info(game, 0).sharers, 1);
        set_options(game, 1, (rp_order_options){.priority = 1});
        assert_int_equal(order_info(game, 0).sharers, 2);
    }
    send_unit(game, 1, MEDIUM, (rp_cell){}, goal);
    assert_int_equal(order_info(game, 0).sharers, 1);
    rp_game_destroy(game);
}

static void lone_units_keep_only_their_paths(void **) {
    enum { SCOUTS = 60 };
    ledger accounts = {};
    rp_game *const game = new_walled_game(&accounts, 0);
    send_over_wall(game, SCOUTS, 1);
    tick_fully(game);
    const size_t before = accounts.held;
    for (uint32_t order = 0; order < SCOUTS; order++) send_over_wall(game, order, 1);
    tick_fully(game);
    assert_int_equal(search_memory(game), 0);
    assert_in_range(accounts.held - before, 1, SCOUTS * 3000);
    for (int tick = 0; tick < 50; tick++) {
        for (uint32_t order = 0; order < SCOUTS; order++) take_step(game, order * SQUAD);
        assert_int_equal(tick_fully(game), 0);
    }
    assert_cost_is_least(game, 0);
    rp_game_destroy(game);
}

static void a_building_that_comes_and_goes_after_a_path_is_found_costs_it_no_search(void **) {
    rp_game *const game = new_walled_game(nullptr, 0);
    const rp_rect aside = {80, 150, 5, 5};
    send_over_wall(game, 0, 1);
    tick_fully(game);
    assert_ok(rp_game_place_building(game, aside));
    assert_in_range(tick_fully(game), 0, 1);
    assert_ok(rp_game_remove_building(game, aside));
    assert_in_range(tick_fully(game), 0, 1);
    assert_cost_is_least(game, 0);
    rp_game_destroy(game);
}

static void the_tick_after_an_order_is_closed_frees_its_search(void **) {
    ledger accounts = {};
    rp_game *const game = new_walled_game(&accounts, 0);
    size_t after_first = 0;
    for (int round = 0; round < 4; round++) {
        send_over_wall(game, 0, SQUAD);
        tick_fully(game);
        const size_t in_use = accounts.held, search = (size_t)search_memory(game);
        assert_ok(rp_game_close_order(game, 0));
        assert_status(rp_game_remove_unit(game, 0), RP_INVALID_ARGUMENT);
        tick_fully(game);
        assert_int_equal(search_memory(game), 0);
        assert_in_range(in_use - accounts.held, search / 2, 2 * search);
        if (round == 0) after_first = accounts.held;
        assert_int_equal(accounts.held, after_first);
    }
    rp_game_destroy(game);
    assert_int_equal(accounts.held, 0);
}

static void a_squad_that_halts_gives_up_its_field_and_keeps_its_ways(void **) {
    rp_game *const game = new_walled_game(nullptr, 0);
    send_over_wall(game, 0, SQUAD);
    tick_fully(game);
    assert_int_not_equal(search_memory(game), 0);
    for (int tick = 0; tick < 1000; tick++) assert_int_equal(tick_fully(game), 0);
    assert_int_equal(search_memory(game), 0);
    assert_cost_is_least(game, SQUAD - 1);
    assert_ok(rp_game_remove_building(game, (rp_rect){SIDE / 2, 120, 1, 1}));
    tick_fully(game);
    assert_cost_is_least(game, SQUAD - 1);
    rp_game_destroy(game);
}

static void writing_terrain_and_razing_whole_buildings_never_allocate(void **) {
    ledger accounts = {};
    rp_game *const game = new_walled_game(&accounts, 0);
    send_over_wall(game, 0, SQUAD);
    tick_fully(game);
    const size_t before = accounts.allocations;
    for (int32_t i = 0; i < 100; i++) paint(game, (rp_rect){0, i, SIDE, 1}, i % 2 ? LAKE : BOG);
    assert_ok(rp_game_remove_building(game, (rp_rect){SIDE / 2, 8, 1, SIDE - 8}));
    assert_int_equal(accounts.allocations, before);
    rp_game_destroy(game);
}

/* Without it, these squads keep over ten times as much. */
static void the_memory_limit_holds_and_real_allocation_stays_near_it(void **) {
    enum { ORDERS = 60, LIMIT = 1'000'000 };
    ledger accounts = {};
    rp_game *const game = new_walled_game(&accounts, LIMIT);
    const size_t empty = accounts.held;
    for (uint32_t order = 0; order < ORDERS; order++) send_over_wall(game, order, SQUAD);
    for (int32_t tick = 0; tick < 6; tick++) {
        if (tick == 3) assert_ok(rp_game_place_building(game, (rp_rect){SIDE / 2, 4, 1, 4}));
        tick_fully(game);
        assert_in_range(search_memory(game), 1, LIMIT);
        assert_in_range(accounts.held - empty, 1, 2 * LIMIT);
        for (uint32_t unit = 0; unit < ORDERS * SQUAD; unit++) take_step(game, unit);
    }
    assert_in_range(accounts.peak - empty, 1, 4 * LIMIT);
    tick_fully(game);
    assert_cost_is_least(game, 0);
    assert_cost_is_least(game, ORDERS * SQUAD - 1);
    rp_game_destroy(game);
}

static void the_search_that_was_needed_longest_ago_gives_way(void **) {
    rp_game *const roomy = new_walled_game(nullptr, 0);
    send_over_wall(roomy, 0, SQUAD);
    tick_fully(roomy);
    rp_game *const game = new_walled_game(nullptr, search_memory(roomy) * 5 / 2);
    rp_game_destroy(roomy);
    uint32_t kept = 0;
    for (uint32_t order = 0; order < 6; order++) {
        send_over_wall(game, order, SQUAD);
        tick_fully(game);
        assert_int_not_equal(order_info(game, order).memory, 0);
    }
    for (uint32_t order = 0; order < 6; order++) {
        const bool keeps = order_info(game, order).memory > 0;
        assert_true(keeps || kept == 0);
        kept += keeps;
    }
    assert_in_range(kept, 1, 2);
    rp_game_destroy(game);
}

static void searches_finish_under_a_budget_though_none_fits_the_limit(void **) {
    rp_game *const game = new_walled_game(nullptr, 1);
    for (uint32_t order = 0; order < 4; order++) send_over_wall(game, order, order % 2 ? SQUAD : 1);
    for (int tick = 0; rp_game_tick(game, &(rp_tick_def){.work = 16}, nullptr) != RP_OK; tick++)
        assert_in_range(tick, 0, 1000);
    assert_int_equal(search_memory(game), 0);
    for (uint32_t order = 0; order < 4; order++) assert_cost_is_least(game, order * SQUAD);
    rp_game_destroy(game);
}

static int32_t back_and_forth(int32_t time) { return abs(time % (2 * (SIDE - 1)) - (SIDE - 1)); }

/* Each fighter's target wanders over the whole map, and no order is ever closed. */
static void memory_is_flat_in_a_long_melee(void **) {
    enum { FIGHTERS = 8, LAP = 400, LAPS = 4 };
    ledger accounts = {};
    rp_game *const game = new_walled_game(&accounts, 0);
    const size_t empty = accounts.held;
    size_t first_peak = 0;
    rp_cell cells[FIGHTERS] = {};
    for (int32_t tick = 0; tick < LAP * LAPS; tick++) {
        for (int32_t i = 0; i < FIGHTERS; i++) {
            const rp_cell quarry = {back_and_forth(tick / 2 + 37 * i) / 3,
                                    back_and_forth(tick + 50 * i)};
            send_unit(game, (uint32_t)i, SMALL, cells[i],
                      (rp_goal){{quarry.x, quarry.y, 1, 1}, 12});
        }
        tick_fully(game);
        for (uint32_t i = 0; i < FIGHTERS; i++) cells[i] = expect_step(game, i, RP_OK).next;
        if (tick == LAP) first_peak = accounts.peak - empty;
    }
    assert_in_range(accounts.peak - empty, 1, first_peak * 5 / 4);
    rp_game_destroy(game);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orders_that_ask_for_the_same_share_one_search),
        cmocka_unit_test(any_difference_but_the_priority_parts_two_orders),
        cmocka_unit_test(lone_units_keep_only_their_paths),
        cmocka_unit_test(a_building_that_comes_and_goes_after_a_path_is_found_costs_it_no_search),
        cmocka_unit_test(the_tick_after_an_order_is_closed_frees_its_search),
        cmocka_unit_test(a_squad_that_halts_gives_up_its_field_and_keeps_its_ways),
        cmocka_unit_test(writing_terrain_and_razing_whole_buildings_never_allocate),
        cmocka_unit_test(the_memory_limit_holds_and_real_allocation_stays_near_it),
        cmocka_unit_test(the_search_that_was_needed_longest_ago_gives_way),
        cmocka_unit_test(searches_finish_under_a_budget_though_none_fits_the_limit),
        cmocka_unit_test(memory_is_flat_in_a_long_melee),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
