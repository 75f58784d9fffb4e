/* Reading the tiles of an order's search. */
#include "support/games.h"
#include "support/testing.h"

#include <math.h>

enum { ORDER = 0, SQUAD = 8, WIDTH = 256, HEIGHT = 64 };

constexpr rp_cell START = {4, 30};

typedef struct census {
    size_t tiles, touched;
} census;

static census count_tiles(const rp_game *game) {
    census found = {};
    for (rp_tile_state tile; rp_game_inspect_tile(game, ORDER, found.tiles, &tile); found.tiles++)
        found.touched += tile.touched;
    return found;
}

static float g_at(const rp_game *game, rp_cell cell) {
    const int32_t x = cell.x % RP_TILE_SIDE, y = cell.y % RP_TILE_SIDE;
    rp_tile_state tile;
    for (size_t i = 0; rp_game_inspect_tile(game, ORDER, i, &tile); i++)
        if (is_same_cell(tile.corner, (rp_cell){cell.x - x, cell.y - y})) return tile.g[y][x];
    return INFINITY;
}

static void expect_true_cost(const rp_game *game) {
    const double cost = (double)expect_step(game, 0, RP_OK).exact_cost / (double)RP_GRID_COST_SCALE;
    assert_true(fabs(g_at(game, START) - cost) < 0.01);
}

static rp_game *new_march() {
    rp_game *const game = new_game(WIDTH, HEIGHT);
    send_units(game, ORDER, 0, SQUAD, START, cell_goal(240, 30));
    return game;
}

static void g_is_the_cost_to_the_goal_even_after_that_moves(void **) {
    rp_game *const game = new_march();
    tick_fully(game);
    expect_true_cost(game);
    assert_true(g_at(game, (rp_cell){240, 30}) == 0);

    const rp_goal moved = cell_goal(243, 31);
    assert_int_equal(rp_game_set_order(game, ORDER, order_info(game, ORDER).unit_class, &moved, 1),
                     RP_OK);
    for (int tick = 0; tick < 64; tick++) tick_fully(game);
    expect_true_cost(game);
    assert_true(g_at(game, (rp_cell){243, 31}) == 0);
    rp_game_destroy(game);
}

static void only_the_last_ticks_work_counts_as_touched(void **) {
    rp_game *const game = new_march();
    tick_fully(game);
    const census first = count_tiles(game);
    assert_in_range(first.touched, 15, first.tiles);
    tick_fully(game);
    assert_int_equal(count_tiles(game).touched, 0);

    assert_int_equal(rp_game_place_building(game, (rp_rect){40, 26, 2, 9}), RP_OK);
    tick_fully(game);
    expect_true_cost(game);
    const census repair = count_tiles(game);
    assert_in_range(repair.touched, 1, repair.tiles - 1);
    rp_game_destroy(game);
}

static void a_paused_search_shows_each_ticks_work_and_keeps_lockstep(void **) {
    rp_game *const watched = new_march(), *const unseen = new_march();
    const rp_tick_def def = {.work = 4};
    int busy_ticks = 0;
    for (rp_status status = RP_PENDING; status == RP_PENDING;) {
        status = rp_game_tick(watched, &def, nullptr);
        assert_int_equal(rp_game_tick(unseen, &def, nullptr), status);
        const size_t touched = count_tiles(watched).touched;
        assert_true(touched < 15);
        busy_ticks += touched > 0;
        assert_int_equal(rp_game_hash(watched), rp_game_hash(unseen));
    }
    assert_true(busy_ticks > 2);
    rp_game_destroy(watched);
    rp_game_destroy(unseen);
}

static void an_order_with_no_field_has_no_tiles(void **) {
    rp_game *const game = new_march();
    rp_tile_state tile;
    assert_false(rp_game_inspect_tile(game, ORDER, 0, &tile));
    send_unit(game, SQUAD, SMALL, START, cell_goal(100, 5));
    tick_fully(game);
    assert_false(rp_game_inspect_tile(game, SQUAD, 0, &tile));
    assert_false(rp_game_inspect_tile(game, UINT32_MAX, 0, &tile));
    assert_false(rp_game_inspect_tile(game, ORDER, SIZE_MAX, &tile));
    assert_false(rp_game_inspect_tile(game, ORDER, 0, nullptr));
    assert_false(rp_game_inspect_tile(nullptr, ORDER, 0, &tile));
    assert_int_equal(rp_game_close_order(game, ORDER), RP_OK);
    assert_false(rp_game_inspect_tile(game, ORDER, 0, &tile));
    rp_game_destroy(game);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(g_is_the_cost_to_the_goal_even_after_that_moves),
        cmocka_unit_test(only_the_last_ticks_work_counts_as_touched),
        cmocka_unit_test(a_paused_search_shows_each_ticks_work_and_keeps_lockstep),
        cmocka_unit_test(an_order_with_no_field_has_no_tiles),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
