/* Each allocation of a game fails in turn: the call says so, and a second try is right. */
#include <stdlib.h>

#include "support/games.h"
#include "support/ledger.h"
#include "support/oracle.h"
#include "support/saves.h"
#include "support/testing.h"

enum { WIDTH = 80, HEIGHT = 48 };

static void fail_each_allocation(void (*play)(ledger *)) {
    ledger plenty = {};
    play(&plenty);
    for (size_t failing = 1; failing <= plenty.allocations; failing++) {
        ledger accounts = {.fail_at = failing};
        play(&accounts);
        assert_int_equal(accounts.held, 0);
    }
}

static rp_game *create(ledger *accounts, rp_game_def def) {
    def.class_count = 1;
    def.allocator = ledger_allocator(accounts);
    rp_game *game;
    assert_ok_at_second_try(rp_game_create(&def, &game));
    return game;
}

static void enlist(rp_game *game, uint32_t order, uint32_t units, rp_goal goal) {
    assert_ok_at_second_try(rp_game_set_order(game, order, SMALL, &goal, 1));
    for (uint32_t i = 0; i < units; i++)
        assert_ok_at_second_try(
            rp_game_set_unit(game, 8 * order + i, order, (rp_cell){20, 5 + (int32_t)i}));
}

static void tick(rp_game *game) { assert_ok_at_second_try(rp_game_tick(game, nullptr, nullptr)); }

/* The oracle is asked once for each, since every play has the same maps. */
static void assert_cost(const rp_game *game, uint32_t order, int64_t *known) {
    const rp_rect goal = order_info(game, order).goals[0].area;
    if (*known == 0)
        *known = oracle_cost(rp_game_grid(game, SMALL), RP_MOVES_8, (rp_cell){20, 5},
                             (rp_cell){goal.x, goal.y});
    assert_int_equal(expect_step(game, 8 * order, RP_OK).exact_cost, *known);
}

/* Order 0 has a field, and order 1 goes by routes. Each has a unit cut off, and one on a wall. */
static void chase(ledger *accounts) {
    static int64_t costs[3][2];
    rp_game_def def = game_def(WIDTH, HEIGHT);
    def.memory_limit = 100'000; /* too little for landmarks */
    rp_game *const game = create(accounts, def);
    const rp_cell on_wall = {10, 30};
    assert_ok_at_second_try(rp_game_place_building(game, (rp_rect){10, 0, 1, HEIGHT}));
    for (int32_t round = 0; round < 3; round++) {
        assert_ok_at_second_try(rp_game_place_building(game, (rp_rect){30 + 8 * round, 0, 1, 40}));
        for (uint32_t order = 0; order < 2; order++) {
            enlist(game, order, order ? 1 : 4, cell_goal(70 + (int32_t)order, 30 + round));
            assert_ok_at_second_try(rp_game_set_unit(game, 8 * order + 6, order, (rp_cell){2, 2}));
            assert_ok_at_second_try(rp_game_set_unit(game, 8 * order + 7, order, on_wall));
        }
        assert_ok_at_second_try(rp_game_check_reach(game, SMALL, on_wall, cell_goal(70, 30)));
        tick(game);
        for (uint32_t order = 0; order < 2; order++) {
            assert_cost(game, order, &costs[round][order]);
            expect_step(game, 8 * order + 6, RP_NEAR_GOAL);
            assert_cell(expect_step(game, 8 * order + 7, RP_START_BLOCKED).next, 11, 30);
        }
    }
    rp_game_destroy(game);
}

static void squads_and_lone_units_survive(void **) { fail_each_allocation(chase); }

static void evict(ledger *accounts) {
    static int64_t costs[2][3];
    rp_game_def def = game_def(WIDTH, HEIGHT);
    def.memory_limit = 1;
    rp_game *const game = create(accounts, def);
    for (int32_t round = 0; round < 2; round++) {
        assert_ok_at_second_try(
            rp_game_place_building(game, (rp_rect){30 + 8 * round, 0, 1, 30 + 8 * round}));
        for (uint32_t order = 0; order < 2; order++)
            enlist(game, order, 4, cell_goal(70, (int32_t)order));
        tick(game);
        assert_int_equal(search_memory(game), 0);
        for (uint32_t order = 0; order < 2; order++) assert_cost(game, order, &costs[round][order]);
    }
    rp_game_destroy(game);
}

static void eviction_survives(void **) { fail_each_allocation(evict); }

static void use_options(ledger *accounts) {
    static const rp_order_options options[] = {
        {.needs_sight = true, .least_range = 2}, {.most_detour = 3}, {.steering_range = 2}};
    rp_game_def def = game_def(WIDTH, HEIGHT);
    def.memory_limit = 100'000;
    rp_game *const game = create(accounts, def);
    paint(game, (rp_rect){30, 0, 1, 40}, LAKE);
    for (uint32_t order = 0; order < 3; order++) {
        enlist(game, order, 1, (rp_goal){{34, 5, 1, 1}, order == 0 ? 6 : 0});
        assert_ok_at_second_try(rp_game_set_options(game, order, &options[order]));
    }
    tick(game);
    static int64_t round_lake;
    assert_cost(game, 2, &round_lake);
    assert_in_range(expect_step(game, 0, RP_OK).exact_cost, round_lake / 2, round_lake);
    assert_int_equal(expect_step(game, 8, RP_NEAR_GOAL).exact_cost, 9 * RP_GRID_COST_SCALE);
    int64_t cost;
    assert_ok(rp_game_cost_at(game, 16, (rp_cell){20, 3}, &cost));
    assert_int_equal(cost, round_lake + 2 * (int64_t)RP_GRID_COST_SCALE);
    rp_game_destroy(game);
}

static void options_survive(void **) { fail_each_allocation(use_options); }

static void build_town(ledger *accounts) {
    static uint64_t hash;
    rp_game_def def = game_def(40, 20);
    def.players = 2;
    rp_game *const game = create(accounts, def);
    for (int32_t i = 0; i < 20; i++) {
        assert_changes_nothing_unless_ok(game, rp_game_set_gate(game, (rp_rect){i, 19, 1, 1}, 1));
        assert_changes_nothing_unless_ok(game, rp_game_set_gate(game, (rp_rect){i, 19, 1, 1}, 2));
    }
    for (int32_t i = 0; i < 20; i++)
        assert_changes_nothing_unless_ok(game,
                                         rp_game_place_building(game, (rp_rect){2 * i, 0, 2, 16}));
    for (int32_t y = 2; y < 10; y += 4)
        assert_changes_nothing_unless_ok(game,
                                         rp_game_remove_building(game, (rp_rect){1, y, 38, 1}));
    if (accounts->fail_at == 0) hash = rp_game_hash(game);
    assert_int_equal(rp_game_hash(game), hash);
    rp_game_destroy(game);
}

static void gates_and_partial_removal_survive(void **) { fail_each_allocation(build_town); }

/* The squad's field is evicted in the round that finishes it, and its order closes before the
 * next tick. */
static void close_after_eviction(ledger *accounts) {
    rp_game_def def = game_def(40, 20);
    def.memory_limit = 1;
    rp_game *const game = create(accounts, def);
    enlist(game, 0, 5, cell_goal(38, 18));
    const rp_status status = rp_game_tick(game, nullptr, nullptr);
    assert_true(status == RP_OK || status == RP_OUT_OF_MEMORY);
    assert_ok(rp_game_close_order(game, 0));
    tick(game);
    rp_game_destroy(game);
}

static void an_order_may_close_after_its_eviction_has_failed(void **) {
    fail_each_allocation(close_after_eviction);
}

static void use_index(ledger *accounts) {
    static int64_t costs[2];
    rp_game_def def = game_def(WIDTH, 20);
    def.algorithm = RP_HIERARCHICAL;
    rp_game *const game = create(accounts, def);
    for (uint32_t order = 0; order < 2; order++) {
        paint(game, (rp_rect){40 + 10 * (int32_t)order, 0, 2, 15}, BOG);
        if (order == 1) rp_game_reset(game);
        enlist(game, order, 1, cell_goal(78, 5 + (int32_t)order));
        tick(game);
        const int64_t cost = expect_step(game, 8 * order, RP_OK).exact_cost;
        if (accounts->fail_at == 0) costs[order] = cost;
        assert_in_range(cost, costs[order] * 9 / 10, costs[order] * 11 / 10);
    }
    rp_game_destroy(game);
}

static void a_hierarchical_game_survives(void **) { fail_each_allocation(use_index); }

static void loading_survives(void **) {
    rp_game *const saved = new_sample_game();
    size_t size;
    uint8_t *const bytes = save_game(saved, &size);
    rp_status status = RP_OUT_OF_MEMORY;
    for (size_t failing = 1; status != RP_OK; failing++) {
        ledger accounts = {.fail_at = failing};
        rp_game *game;
        status = rp_game_load(bytes, size, &(rp_game_def){.allocator = ledger_allocator(&accounts)},
                              &game);
        assert_status(status, accounts.allocations < failing ? RP_OK : RP_OUT_OF_MEMORY);
        assert_int_equal(rp_game_hash(game), status == RP_OK ? rp_game_hash(saved) : 0);
        rp_game_destroy(game);
        assert_int_equal(accounts.held, 0);
    }
    free(bytes);
    rp_game_destroy(saved);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squads_and_lone_units_survive),
        cmocka_unit_test(eviction_survives),
        cmocka_unit_test(an_order_may_close_after_its_eviction_has_failed),
        cmocka_unit_test(options_survive),
        cmocka_unit_test(gates_and_partial_removal_survive),
        cmocka_unit_test(a_hierarchical_game_survives),
        cmocka_unit_test(loading_survives),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
