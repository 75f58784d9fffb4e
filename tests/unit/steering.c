/* What a game that steers its own units can ask. */
#include <stdlib.h>

#include "support/games.h"
#include "support/random.h"
#include "support/referee.h"
#include "support/testing.h"

enum { STEP = RP_GRID_COST_SCALE, DIAGONAL = 1154 };

/* The unit stands at 10,10, just above a wall that cuts off the rest of the map. */
static rp_game *new_steered_game() {
    rp_game *const game = new_game(40, 20);
    assert_ok(rp_game_place_building(game, (rp_rect){0, 11, 40, 1}));
    send_unit(game, 0, SMALL, (rp_cell){10, 10}, cell_goal(30, 10));
    set_options(game, 0, (rp_order_options){.steering_range = 2});
    return game;
}

static void assert_cost_at(const rp_game *game, rp_cell cell, rp_status status, int64_t expected) {
    int64_t cost = -1;
    assert_status(rp_game_cost_at(game, 0, cell, &cost), status);
    assert_int_equal(cost, expected);
}

static void costs_are_known_within_the_steering_range(void **) {
    rp_game *const game = new_steered_game();
    assert_cost_at(game, (rp_cell){10, 10}, RP_PENDING, INT64_MAX);
    tick_fully(game);
    assert_cost_at(game, (rp_cell){10, 10}, RP_OK, INT64_C(20) * STEP);
    assert_cost_at(game, (rp_cell){8, 8}, RP_OK, 20 * STEP + 2 * DIAGONAL);
    assert_cost_at(game, (rp_cell){7, 10}, RP_TOO_LARGE, INT64_MAX);
    assert_cost_at(game, (rp_cell){10, 11}, RP_NO_PATH, INT64_MAX);
    assert_cost_at(game, (rp_cell){10, 12}, RP_NO_PATH, INT64_MAX);
    assert_ok(rp_game_set_unit(game, 0, 0, (rp_cell){10, 11}));
    tick_fully(game);
    assert_cost_at(game, (rp_cell){10, 10}, RP_START_BLOCKED, INT64_MAX);
    rp_game_destroy(game);
}

static void steps_are_ranked_by_the_cheapest_way_that_begins_with_each(void **) {
    static const rp_step expected[] = {{{11, 10}, INT64_C(20) * STEP},
                                       {{11, 9}, 18 * STEP + 2 * DIAGONAL},
                                       {{10, 9}, 20 * STEP + DIAGONAL},
                                       {{9, 10}, INT64_C(22) * STEP},
                                       {{9, 9}, 20 * STEP + 2 * DIAGONAL}};
    rp_game *const game = new_steered_game();
    rp_step steps[RP_MOST_STEPS];
    size_t count = 1;
    assert_status(rp_game_rank_steps(game, 0, steps, &count), RP_PENDING);
    assert_int_equal(count, 0);
    tick_fully(game);
    assert_ok(rp_game_rank_steps(game, 0, steps, &count));
    assert_int_equal(count, 5);
    assert_memory_equal(steps, expected, sizeof expected);
    rp_game_destroy(game);
}

static void without_a_steering_range_only_the_units_own_cost_is_known(void **) {
    rp_game *const game = new_steered_game();
    set_options(game, 0, (rp_order_options){});
    tick_fully(game);
    assert_cost_at(game, (rp_cell){10, 10}, RP_OK, INT64_C(20) * STEP);
    assert_cost_at(game, (rp_cell){11, 10}, RP_TOO_LARGE, INT64_MAX);
    rp_step steps[RP_MOST_STEPS];
    size_t count;
    assert_status(rp_game_rank_steps(game, 0, steps, &count), RP_UNSUPPORTED);
    rp_game_destroy(game);
}

static void a_path_is_listed_as_far_as_there_is_room(void **) {
    enum { LENGTH = 200 };
    static const size_t rooms[] = {0, 1, 2, 65, LENGTH, LENGTH + 1};
    for (uint32_t units = 1; units <= 5; units += 4) {
        rp_game *const game = new_game(LENGTH, 3);
        send_units(game, 0, 0, units, (rp_cell){0, 1}, cell_goal(LENGTH - 1, 1));
        rp_cell cells[LENGTH + 2];
        size_t count = 1;
        assert_status(rp_game_path(game, 0, cells, LENGTH, &count), RP_PENDING);
        assert_int_equal(count, 0);
        tick_fully(game);
        for (size_t i = 0; i < sizeof rooms / sizeof *rooms; i++) {
            cells[rooms[i]] = (rp_cell){-1, -1};
            assert_ok(rp_game_path(game, 0, cells, rooms[i], &count));
            assert_int_equal(count, rooms[i] < LENGTH ? rooms[i] : LENGTH);
            for (size_t x = 0; x < count; x++) assert_cell(cells[x], x, 1);
            assert_cell(cells[rooms[i]], -1, -1);
        }
        rp_game_destroy(game);
    }
}

static void paths_are_still_listed_after_a_cut_off_comrade_leaves(void **) {
    rp_game *const game = new_game(40, 20);
    assert_ok(rp_game_place_building(game, (rp_rect){0, 11, 40, 1}));
    send_units(game, 0, 0, 5, (rp_cell){10, 10}, cell_goal(30, 10));
    assert_ok(rp_game_set_unit(game, 5, 0, (rp_cell){10, 15}));
    tick_fully(game);
    assert_ok(rp_game_set_unit(game, 5, 0, (rp_cell){10, 11}));
    tick_fully(game);
    rp_cell cells[30];
    size_t count;
    assert_ok(rp_game_path(game, 0, cells, 30, &count));
    assert_int_equal(count, 21);
    rp_game_destroy(game);
}

static void a_unit_too_near_a_wall_for_its_radius_is_sent_to_its_own_centre(void **) {
    rp_game *const game = new_steered_game();
    tick_fully(game);
    rp_point position = cell_centre((rp_cell){10, 10});
    position.y += 100;
    rp_step step;
    assert_ok(rp_game_waypoint_from(game, 0, position, RP_CELL_PARTS / 2 - 100, &step));
    assert_cell(step.next, 30, 10);
    assert_ok(rp_game_waypoint_from(game, 0, position, RP_CELL_PARTS / 2 - 99, &step));
    assert_cell(step.next, 10, 10);
    rp_game_destroy(game);
}

static rp_cell cell_under(rp_point point) {
    return (rp_cell){point.x / RP_CELL_PARTS, point.y / RP_CELL_PARTS};
}

static rp_point toward(rp_point from, rp_point to, int32_t speed) {
    const int32_t dx = to.x - from.x, dy = to.y - from.y;
    const int32_t span = abs(dx) > abs(dy) ? abs(dx) : abs(dy);
    return span <= speed ? to : (rp_point){from.x + dx * speed / span, from.y + dy * speed / span};
}

/* A mover whose stride would take it into the building stays where it is. Strides are rounded, so
 * its body is a little smaller than the radius that it asks for. */
static void continuous_movers_never_stick_on_a_corner(void **) {
    enum { MOVERS = 300, TICKS = 160, ROUNDING = 4 };
    rp_game *const game = new_game(48, 40);
    const rp_grid *const grid = rp_game_grid(game, SMALL);
    assert_ok(rp_game_place_building(game, (rp_rect){16, 12, 10, 28}));
    rp_point places[MOVERS];
    uint64_t seed = 384;
    for (uint32_t i = 0; i < MOVERS; i++) {
        places[i].x = random_between(&seed, 6 * RP_CELL_PARTS, 15 * RP_CELL_PARTS);
        places[i].y = random_between(&seed, 6 * RP_CELL_PARTS, 24 * RP_CELL_PARTS);
        send_unit(game, i, SMALL, cell_under(places[i]),
                  cell_goal(28 + (int32_t)i % 16, 14 + (int32_t)i % 7));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        tick_fully(game);
        for (uint32_t i = 0; i < MOVERS; i++) {
            const int32_t radius = ROUNDING + (int32_t)(i % 5) * 127, speed = 350 + (int32_t)i;
            rp_step step;
            assert_ok(rp_game_waypoint_from(game, i, places[i], radius, &step));
            const rp_point next = toward(places[i], cell_centre(step.next), speed);
            if (is_line_clear(grid, places[i], next, radius - ROUNDING + 1)) places[i] = next;
            assert_ok(rp_game_set_unit(game, i, i, cell_under(places[i])));
        }
    }
    tick_fully(game);
    for (uint32_t i = 0; i < MOVERS; i++)
        assert_int_equal(expect_step(game, i, RP_OK).exact_cost, 0);
    rp_game_destroy(game);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_are_known_within_the_steering_range),
        cmocka_unit_test(steps_are_ranked_by_the_cheapest_way_that_begins_with_each),
        cmocka_unit_test(without_a_steering_range_only_the_units_own_cost_is_known),
        cmocka_unit_test(a_path_is_listed_as_far_as_there_is_room),
        cmocka_unit_test(paths_are_still_listed_after_a_cut_off_comrade_leaves),
        cmocka_unit_test(a_unit_too_near_a_wall_for_its_radius_is_sent_to_its_own_centre),
        cmocka_unit_test(continuous_movers_never_stick_on_a_corner),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
