/* Counters that would take hours to wrap are set just short of it, and the answers stay right. */
#include "game/game.h"
#include "planner/planner.h"
#include "support/games.h"
#include "support/grids.h"
#include "support/invariants.h"
#include "support/testing.h"

enum { SIDE = 60, ROUNDS = 6 };

static void assert_right_across_wrap(rp_algorithm algorithm,
                                     uint32_t *(*counter)(rp_grid_planner *), bool new_goals) {
    rp_grid *const grid = new_grid(SIDE, SIDE, 1);
    rp_grid_planner *const planner = new_planner(grid, algorithm);
    for (int32_t round = 0; round < ROUNDS; round++) {
        fill_rect(grid, 20, 0, 20, SIDE, 1);
        fill_rect(grid, 20 + 3 * round, 10 * (round % 2), 1, SIDE - 10, RP_BLOCKED);
        plan_optimally(planner, (rp_cell){1, 30}, (rp_cell){55, new_goals ? 9 * round : 30});
        assert_planner_is_sound(planner);
        if (round == 0) *counter(planner) = UINT32_MAX - 1;
    }
    assert_in_range(*counter(planner), 0, 2 * ROUNDS);
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
}

static uint32_t *jump_searches(rp_grid_planner *planner) { return &planner->jps.search; }
static uint32_t *calls(rp_grid_planner *planner) { return &planner->field.call; }

static void a_planners_counters_may_wrap(void **) {
    assert_right_across_wrap(RP_JPS, jump_searches, true);
    assert_right_across_wrap(RP_DSTAR_LITE, calls, false);
}

static void pages_from_before_a_wrap_do_not_come_back(void **) {
    rp_memory memory;
    rp_pages pages;
    assert_ok(rp_memory_init(&memory, (rp_allocator){}));
    rp_pages_init(&pages, &memory, 64);
    for (uint64_t key = 0; key < 4; key++) assert_int_equal(rp_pages_add(&pages, key), key);
    pages.era = UINT32_MAX;
    rp_pages_clear(&pages);
    assert_int_equal(rp_pages_add(&pages, 100), 0);
    for (uint64_t key = 0; key < 4; key++) assert_null(rp_pages_find(&pages, key));
    rp_pages_destroy(&pages);
}

static void components_are_numbered_afresh_before_their_numbers_run_out(void **) {
    rp_game *const game = new_game(SIDE, SIDE);
    rp_components *const components = rp_layer_named(&game->land, SMALL)->components;
    const rp_cell from = {1, 1};
    const rp_rect wall = {30, 0, 1, SIDE};
    send_unit(game, 0, SMALL, from, cell_goal(50, 50));
    tick_fully(game);
    components->last_component = UINT32_MAX / 2;
    assert_ok(rp_game_place_building(game, wall));
    assert_true(components->last_component < 100);
    assert_status(rp_game_check_reach(game, SMALL, from, cell_goal(50, 50)), RP_NO_PATH);
    tick_fully(game);
    expect_step(game, 0, RP_NEAR_GOAL);
    assert_ok(rp_game_remove_building(game, wall));
    assert_cell(march_unit(game, 0, RP_OK), 50, 50);
    rp_game_destroy(game);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_planners_counters_may_wrap),
        cmocka_unit_test(pages_from_before_a_wrap_do_not_come_back),
        cmocka_unit_test(components_are_numbered_afresh_before_their_numbers_run_out),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
