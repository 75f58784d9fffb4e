/* What classes share, and how a game's index keeps up with its map. */
#include "support/games.h"
#include "support/ledger.h"
#include "support/oracle.h"
#include "support/testing.h"

enum { STEP = RP_GRID_COST_SCALE };

static void classes_that_differ_little_each_keep_their_own_costs(void **) {
    static const rp_unit_class classes[] = {{1, {[LAND] = 1, [BOG] = 2}},
                                            {1, {[LAND] = 1, [BOG] = 2}},
                                            {1, {[LAND] = 3, [BOG] = 1}},
                                            {1, {[LAND] = 1, [LAKE] = 1, [BOG] = 2}},
                                            {1, {}},
                                            {2, {}}};
    static const int64_t costs[] = {29, 29, 37, 49};
    rp_game_def def = game_def(40, 1);
    def.classes = classes;
    def.class_count = sizeof classes / sizeof *classes;
    rp_game *const game = game_from(def);
    paint(game, (rp_rect){5, 0, 10, 1}, BOG);
    paint(game, (rp_rect){20, 0, 1, 1}, LAKE);
    for (uint32_t i = 0; i < def.class_count; i++)
        send_unit(game, i, i, (rp_cell){}, cell_goal(39, 0));
    tick_fully(game);
    for (uint32_t i = 0; i < 4; i++)
        assert_int_equal(expect_step(game, i, i == 3 ? RP_OK : RP_NEAR_GOAL).exact_cost,
                         costs[i] * STEP);
    expect_step(game, 4, RP_START_BLOCKED);
    assert_int_equal(order_info(game, 0).sharers, 2);
    rp_game_destroy(game);
}

/* Tufts of bog rule out jumping. The wall's one gap is at the top. */
static rp_game *new_moor(rp_game_def def) {
    def.class_count = 1;
    rp_game *game;
    assert_ok_at_second_try(rp_game_create(&def, &game));
    for (int32_t y = 3; y < def.height; y += 8)
        for (int32_t x = 3; x < def.width; x += 8) paint(game, (rp_rect){x, y, 1, 1}, BOG);
    paint(game, (rp_rect){def.width / 2, 8, 1, def.height - 8}, LAKE);
    return game;
}

static int64_t least_cost(const rp_game *game, rp_cell from, rp_cell to) {
    return oracle_cost(rp_game_grid(game, SMALL), RP_MOVES_8, from, to);
}

static void a_hierarchical_way_is_nearly_cheapest_and_takes_up_a_shortcut_in_time(void **) {
    const rp_cell from = {8, 240}, to = {248, 240};
    rp_game_def def = game_def(256, 256);
    def.algorithm = RP_HIERARCHICAL;
    rp_game *const game = new_moor(def);
    send_unit(game, 0, SMALL, from, cell_goal(to.x, to.y));
    tick_fully(game);
    const int64_t round_wall = least_cost(game, from, to);
    assert_in_range(expect_step(game, 0, RP_OK).exact_cost, round_wall, round_wall * 21 / 20);

    rp_cell at = from;
    for (int32_t tick = 0; tick < 140; tick++) {
        if (tick < 2) paint(game, (rp_rect){128, 200 + tick, 1, 1}, LAND);
        tick_fully(game);
        at = take_step(game, 0);
    }
    tick_fully(game);
    const int64_t through_gap = least_cost(game, at, to);
    assert_in_range(expect_step(game, 0, RP_OK).exact_cost, through_gap, through_gap * 21 / 20);
    rp_game_destroy(game);
}

/* Returns how many allocations came before the building. */
static size_t walk_round_a_new_building(ledger *accounts) {
    const rp_cell from = {8, 240}, to = {248, 240};
    rp_game_def def = game_def(256, 256);
    def.algorithm = RP_HIERARCHICAL;
    def.allocator = ledger_allocator(accounts);
    rp_game *const game = new_moor(def);
    send_unit(game, 0, SMALL, from, cell_goal(to.x, to.y));
    const uint64_t first_work = tick_fully(game);
    rp_cell path[100];
    assert_ok(rp_game_path(game, 0, path, 100, &(size_t){}));
    assert_ok(rp_game_place_building(game, (rp_rect){path[99].x - 3, path[99].y - 3, 7, 7}));

    const size_t before = accounts->allocations;
    rp_tick_stats stats;
    assert_ok_at_second_try(rp_game_tick(game, nullptr, &stats));
    if (accounts->fail_at == 0) assert_in_range(stats.work, 1, first_work / 2);
    const int64_t least = least_cost(game, from, to);
    assert_in_range(expect_step(game, 0, RP_OK).exact_cost, least, least * 21 / 20);
    assert_cell(march_unit(game, 0, RP_OK), to.x, to.y);
    rp_game_destroy(game);
    assert_int_equal(accounts->held, 0);
    return before;
}

static void a_hierarchical_way_is_mended_for_less_than_a_new_search(void **) {
    ledger plenty = {};
    const size_t before = walk_round_a_new_building(&plenty);
    for (size_t failing = before + 1; failing <= plenty.allocations; failing += 4)
        walk_round_a_new_building(&(ledger){.fail_at = failing});
}

/* Landmarks that knew the lake would overestimate once it is drained. Returns how many allocations
 * came before that. */
static size_t cross_drained_lake(ledger *accounts, int64_t *cost) {
    const rp_cell from = {8, 120}, to = {120, 120};
    rp_game_def def = game_def(128, 128);
    def.allocator = ledger_allocator(accounts);
    rp_game *const game = new_moor(def);
    tick_fully(game);
    paint(game, (rp_rect){64, 30, 1, 1}, LAND);
    if (*cost == 0) *cost = least_cost(game, from, to);
    const size_t before = accounts->allocations;
    for (uint32_t order = 0; order < 3; order++) {
        const rp_goal goal = cell_goal(to.x, to.y);
        assert_ok_at_second_try(rp_game_set_order(game, 0, SMALL, &goal, 1));
        assert_ok_at_second_try(rp_game_set_unit(game, 0, 0, from));
        assert_ok_at_second_try(rp_game_tick(game, nullptr, nullptr));
        assert_int_equal(expect_step(game, 0, RP_OK).exact_cost, *cost);
        assert_ok(rp_game_close_order(game, 0));
    }
    rp_game_destroy(game);
    assert_int_equal(accounts->held, 0);
    return before;
}

static void ways_stay_cheapest_while_the_index_is_mended_whichever_allocation_fails(void **) {
    ledger plenty = {};
    int64_t cost = 0;
    const size_t before = cross_drained_lake(&plenty, &cost);
    for (size_t failing = before + 1; failing <= plenty.allocations; failing++)
        cross_drained_lake(&(ledger){.fail_at = failing}, &cost);
}

/* Returns the work of a trip round the wall of a moor that is otherwise bare. */
static uint64_t cross_bare_moor(rp_game *game) {
    send_unit(game, 0, SMALL, (rp_cell){100, 200}, (rp_goal){{280, 200, 1, 1}, 1});
    const uint64_t work = tick_fully(game);
    expect_step(game, 0, RP_OK);
    assert_ok(rp_game_close_order(game, 0));
    tick_fully(game);
    return work;
}

static void a_blank_map_gets_landmarks_once_searches_have_paid_and_until_a_reset(void **) {
    ledger accounts = {};
    rp_game_def def = game_def(384, 384);
    def.class_count = 1;
    def.allocator = ledger_allocator(&accounts);
    rp_game *const game = game_from(def);
    paint(game, (rp_rect){192, 8, 1, 376}, LAKE);
    tick_fully(game);
    const size_t without = accounts.held;
    const uint64_t first = cross_bare_moor(game);
    uint64_t work = first;
    for (int trip = 0; trip < 100 && work >= first; trip++) work = cross_bare_moor(game);
    assert_in_range(work, 1, first * 2 / 3);
    assert_true(accounts.held > without + (size_t)10 * 384 * 384);

    rp_game_reset(game);
    rp_game *const joiner = copy_game(game, nullptr);
    assert_int_equal(cross_bare_moor(game), first);
    assert_int_equal(cross_bare_moor(joiner), first);
    assert_int_equal(rp_game_hash(game), rp_game_hash(joiner));
    rp_game_destroy(joiner);
    rp_game_destroy(game);
}

/* Each class is a family, and the limit has room for all the landmarks of only one. */
static void a_small_memory_limit_leaves_each_family_some_landmarks(void **) {
    static const rp_unit_class classes[] = {{1, {[LAND] = 1, [BOG] = 2}},
                                            {1, {[LAND] = 2, [BOG] = 3}}};
    uint64_t work[2];
    for (size_t limited = 0; limited < 2; limited++) {
        rp_game_def def = game_def(256, 256);
        def.classes = classes;
        def.class_count = 2;
        def.memory_limit = limited ? 1 : 24 * 256 * 256;
        rp_game *const game = game_from(def);
        paint(game, (rp_rect){128, 8, 1, 248}, LAKE);
        send_unit(game, 0, 1, (rp_cell){60, 200}, (rp_goal){{200, 200, 1, 1}, 1});
        work[limited] = tick_fully(game);
        rp_game_destroy(game);
    }
    assert_in_range(work[0], 1, work[1] * 2 / 3);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_that_differ_little_each_keep_their_own_costs),
        cmocka_unit_test(a_hierarchical_way_is_nearly_cheapest_and_takes_up_a_shortcut_in_time),
        cmocka_unit_test(a_hierarchical_way_is_mended_for_less_than_a_new_search),
        cmocka_unit_test(ways_stay_cheapest_while_the_index_is_mended_whichever_allocation_fails),
        cmocka_unit_test(a_blank_map_gets_landmarks_once_searches_have_paid_and_until_a_reset),
        cmocka_unit_test(a_small_memory_limit_leaves_each_family_some_landmarks),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
