/* Bad arguments to gates, options, steering and a game's state are refused, and change nothing. */
#include "support/games.h"
#include "support/ledger.h"
#include "support/testing.h"

#define assert_invalid(call) assert_status(call, RP_INVALID_ARGUMENT)

enum { CLOSED = 1, OPEN = 2, UNHEARD_OF = 99 }; /* numbers of orders, and of their units */

static const rp_rect one_cell = {0, 0, 1, 1}, no_cells = {}, outside = {-1, 0, 1, 1};
static const rp_cell post = {5, 5};

static rp_game *new_small_game(uint32_t players) {
    rp_game_def def = game_def(12, 12);
    def.players = players;
    rp_game *const game = game_from(def);
    send_unit(game, OPEN, SMALL, post, (rp_goal){{9, 9, 1, 1}, 2});
    tick_fully(game);
    return game;
}

static void assert_unchanged_and_destroy(rp_game *game, uint32_t players) {
    rp_game *const twin = new_small_game(players);
    assert_int_equal(rp_game_hash(game), rp_game_hash(twin));
    rp_game_destroy(twin);
    rp_game_destroy(game);
}

static void settings_refuse(void **) {
    rp_game *game;
    rp_game_def def = game_def(4, 4);
    def.players = RP_GAME_MAX_PLAYERS + 1;
    assert_status(rp_game_create(&def, &game), RP_TOO_LARGE);
    def = game_def(4, 4);
    def.algorithm = RP_ASTAR;
    assert_status(rp_game_create(&def, &game), RP_UNSUPPORTED);
    def.algorithm = (rp_algorithm)UNHEARD_OF;
    assert_invalid(rp_game_create(&def, &game));
    assert_null(game);
}

static void gates_refuse(void **) {
    rp_game *game = new_small_game(0);
    assert_invalid(rp_game_set_gate(game, one_cell, 1));
    assert_null(rp_game_grid(game, RP_PLAYER_CLASS(SMALL, 1)));
    assert_unchanged_and_destroy(game, 0);

    game = new_small_game(2);
    const rp_goal goal = cell_goal(1, 1);
    assert_invalid(rp_game_set_gate(nullptr, one_cell, 1));
    assert_invalid(rp_game_set_gate(game, (rp_rect){0, 0, -1, 1}, 1));
    assert_status(rp_game_set_gate(game, outside, 1), RP_OUTSIDE_MAP);
    assert_ok(rp_game_set_gate(game, no_cells, 0));
    assert_ok(rp_game_remove_building(game, no_cells));
    assert_status(rp_game_remove_building(game, outside), RP_OUTSIDE_MAP);
    assert_invalid(rp_game_remove_gate(nullptr, one_cell));
    assert_invalid(rp_game_remove_gate(game, one_cell));
    assert_invalid(rp_game_remove_gate(game, no_cells));
    assert_invalid(rp_game_remove_gate(game, outside));
    assert_invalid(rp_game_set_order(game, OPEN, RP_PLAYER_CLASS(SMALL, 2), &goal, 1));
    assert_invalid(rp_game_check_reach(game, RP_PLAYER_CLASS(GAME_CLASSES, 1), post, goal));
    assert_unchanged_and_destroy(game, 2);
}

static void options_refuse(void **) {
    static const rp_order_options invalid[] = {
        {.least_range = -1}, {.least_range = 3}, {.most_detour = -1}, {.steering_range = -1}};
    static const rp_order_options too_large[] = {{.most_detour = INT32_MAX},
                                                 {.steering_range = RP_GAME_MAX_STEERING + 1}};
    rp_game *const game = new_small_game(0);
    assert_invalid(rp_game_set_options(nullptr, OPEN, &(rp_order_options){}));
    assert_invalid(rp_game_set_options(game, CLOSED, &(rp_order_options){}));
    assert_invalid(rp_game_set_options(game, OPEN, nullptr));
    for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++)
        assert_invalid(rp_game_set_options(game, OPEN, &invalid[i]));
    for (size_t i = 0; i < sizeof too_large / sizeof *too_large; i++)
        assert_status(rp_game_set_options(game, OPEN, &too_large[i]), RP_TOO_LARGE);
    assert_unchanged_and_destroy(game, 0);
}

static void new_goals_are_held_to_the_options(void **) {
    enum { MOST = RP_GAME_MAX_SIGHT };
    static const rp_goal too_large[] = {
        {{0, 0, MOST + 1, 1}, 2}, {{0, 0, 1, MOST + 1}, 2}, {{0, 0, 1, 1}, MOST + 1}};
    rp_game *const game = new_small_game(0);
    set_options(game, OPEN, (rp_order_options){.needs_sight = true, .least_range = 2});
    assert_invalid(rp_game_set_order(game, OPEN, SMALL, &(rp_goal){one_cell, 1}, 1));
    for (size_t i = 0; i < sizeof too_large / sizeof *too_large; i++)
        assert_status(rp_game_set_order(game, OPEN, SMALL, &too_large[i], 1), RP_TOO_LARGE);
    assert_int_equal(order_info(game, OPEN).goals[0].area.x, 9);
    assert_ok(rp_game_set_order(game, OPEN, SMALL, &(rp_goal){{0, 0, MOST, MOST}, MOST}, 1));
    rp_game_destroy(game);
}

static void assert_steering_refuses(const rp_game *game, uint32_t unit) {
    rp_step steps[RP_MOST_STEPS];
    rp_cell cell;
    int64_t cost = 0;
    size_t ranked = 1, listed = 1;
    assert_invalid(rp_game_cost_at(game, unit, post, &cost));
    assert_invalid(rp_game_rank_steps(game, unit, steps, &ranked));
    assert_invalid(rp_game_path(game, unit, &cell, 1, &listed));
    assert_invalid(rp_game_waypoint_from(game, unit, (rp_point){}, 0, steps));
    assert_true(cost == INT64_MAX && ranked == 0 && listed == 0);
}

static void steering_refuses(void **) {
    rp_game *const game = new_small_game(0);
    assert_steering_refuses(nullptr, OPEN);
    assert_steering_refuses(game, CLOSED);
    assert_steering_refuses(game, UNHEARD_OF);
    rp_step steps[RP_MOST_STEPS];
    rp_cell cell;
    size_t count;
    assert_invalid(rp_game_cost_at(game, OPEN, post, nullptr));
    assert_status(rp_game_cost_at(game, OPEN, (rp_cell){INT32_MIN, INT32_MAX}, &steps->exact_cost),
                  RP_TOO_LARGE);
    assert_invalid(rp_game_rank_steps(game, OPEN, nullptr, &count));
    assert_invalid(rp_game_rank_steps(game, OPEN, steps, nullptr));
    assert_invalid(rp_game_path(game, OPEN, nullptr, 1, &count));
    assert_invalid(rp_game_path(game, OPEN, &cell, 1, nullptr));
    assert_ok(rp_game_path(game, OPEN, nullptr, 0, &count));

    const rp_point beside = {4 * RP_CELL_PARTS, 7 * RP_CELL_PARTS - 1};
    assert_ok(rp_game_waypoint_from(game, OPEN, beside, RP_CELL_PARTS / 2, steps));
    assert_invalid(rp_game_waypoint_from(game, OPEN, beside, 0, nullptr));
    assert_invalid(rp_game_waypoint_from(game, OPEN, beside, -1, steps));
    assert_invalid(rp_game_waypoint_from(game, OPEN, beside, RP_CELL_PARTS / 2 + 1, steps));
    assert_invalid(rp_game_waypoint_from(game, OPEN, (rp_point){beside.x - 1, beside.y}, 0, steps));
    assert_invalid(rp_game_waypoint_from(game, OPEN, (rp_point){beside.x, beside.y + 1}, 0, steps));
    assert_invalid(rp_game_waypoint_from(game, OPEN, (rp_point){INT32_MIN, INT32_MAX}, 0, steps));
    assert_unchanged_and_destroy(game, 0);
}

static void reading_back_refuses(void **) {
    rp_game *const game = new_small_game(0);
    rp_game_info whole;
    rp_order_info order;
    rp_unit_info unit;
    assert_invalid(rp_game_read(nullptr, &whole));
    assert_invalid(rp_game_read(game, nullptr));
    assert_invalid(rp_game_read_order(nullptr, OPEN, &order));
    assert_invalid(rp_game_read_order(game, CLOSED, &order));
    assert_invalid(rp_game_read_order(game, UNHEARD_OF, &order));
    assert_invalid(rp_game_read_order(game, OPEN, nullptr));
    assert_invalid(rp_game_read_unit(nullptr, OPEN, &unit));
    assert_invalid(rp_game_read_unit(game, CLOSED, &unit));
    assert_invalid(rp_game_read_unit(game, UNHEARD_OF, &unit));
    assert_invalid(rp_game_read_unit(game, OPEN, nullptr));
    assert_int_equal(rp_game_read_buildings(nullptr, nullptr, 0), 0);
    assert_int_equal(rp_game_read_buildings(game, nullptr, 5), 0);
    assert_unchanged_and_destroy(game, 0);
}

static void saving_and_loading_refuse(void **) {
    rp_game *const game = new_small_game(0), *loaded = game;
    uint8_t bytes[4096];
    size_t size = 1;
    assert_invalid(rp_game_save(nullptr, bytes, sizeof bytes, &size));
    assert_int_equal(size, 0);
    assert_invalid(rp_game_save(game, nullptr, 1, &size));
    assert_invalid(rp_game_save(game, bytes, sizeof bytes, nullptr));
    assert_ok(rp_game_save(game, bytes, sizeof bytes, &size));

    const rp_game_def odd_kernel = {.kernel = (rp_kernel)UNHEARD_OF};
    const rp_game_def half_an_allocator = {.allocator.allocate =
                                               ledger_allocator(nullptr).allocate};
    assert_invalid(rp_game_load(bytes, size, nullptr, nullptr));
    assert_invalid(rp_game_load(nullptr, size, nullptr, &loaded));
    assert_null(loaded);
    assert_invalid(rp_game_load(bytes, size, &odd_kernel, &loaded));
    assert_invalid(rp_game_load(bytes, size, &half_an_allocator, &loaded));
    assert_unchanged_and_destroy(game, 0);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_refuse),
        cmocka_unit_test(gates_refuse),
        cmocka_unit_test(options_refuse),
        cmocka_unit_test(new_goals_are_held_to_the_options),
        cmocka_unit_test(steering_refuses),
        cmocka_unit_test(reading_back_refuses),
        cmocka_unit_test(saving_and_loading_refuse),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
