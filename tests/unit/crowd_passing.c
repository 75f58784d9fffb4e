/* Who gives way to whom, and how units get past those that do not. */
#include <math.h>

#include "support/crowds.h"
#include "support/testing.h"

static rp_body enemy_at(int32_t x, int32_t y) {
    rp_body body = soldier_at(x, y);
    body.team = 1;
    return body;
}

static void two_units_exactly_head_on_pass(void **) {
    static const rp_cell ends[][2] = {{{2, 8}, {14, 8}}, {{8, 2}, {8, 14}}, {{3, 3}, {13, 13}}};
    for (size_t i = 0; i < 6; i++) {
        const rp_cell a = ends[i / 2][0], b = ends[i / 2][1];
        arena field = new_arena(17, 17);
        add_loner(&field, soldier_at(a.x, a.y), cell_goal(b.x, b.y));
        add_loner(&field, i % 2 ? enemy_at(b.x, b.y) : soldier_at(b.x, b.y), cell_goal(a.x, a.y));
        run_until_all_arrive(&field, 200);
        assert_gathered(&field, 0, 1, b, 0.75);
        assert_gathered(&field, 1, 1, a, 0.75);
        end_arena(&field);
    }
}

static void a_ring_crosses_its_centre(void **) {
    enum { COUNT = 32, MIDDLE = 14 };
    for (uint8_t teams = 1; teams <= 2; teams++) {
        arena field = new_arena(2 * MIDDLE + 1, 2 * MIDDLE + 1);
        rp_cell goals[COUNT];
        for (int i = 0; i < COUNT; i++) {
            const double angle = 2 * acos(-1) * i / (double)COUNT;
            const int32_t x = (int32_t)lround(11 * cos(angle)),
                          y = (int32_t)lround(11 * sin(angle));
            rp_body body = soldier_at(MIDDLE + x, MIDDLE + y);
            body.team = (uint8_t)(i % teams);
            goals[i] = (rp_cell){MIDDLE - x, MIDDLE - y};
            add_loner(&field, body, cell_goal(goals[i].x, goals[i].y));
        }
        run_until_all_arrive(&field, 900);
        run_until_at_rest(&field, 200);
        for (uint32_t unit = 0; unit < COUNT; unit++)
            assert_gathered(&field, unit, 1, goals[unit], 2);
        end_arena(&field);
    }
}

/* Unit 0 must pass a door of one cell at (10, 5). */
static arena begin_at_door() {
    arena field = new_arena(21, 20);
    build_wall(&field, 10, 5, 1);
    add_loner(&field, soldier_at(4, 5), cell_goal(17, 5));
    return field;
}

static void an_idle_friend_in_a_doorway_steps_aside(void **) {
    arena field = begin_at_door();
    const uint32_t friend = add_idle(&field, soldier_at(10, 5));
    run_until_all_arrive(&field, 300);
    run_until_at_rest(&field, 100);
    assert_gathered(&field, 0, 1, (rp_cell){17, 5}, 0.75);
    assert_state(&field, friend, RP_UNIT_IDLE);
    assert_gathered(&field, friend, 1, (rp_cell){10, 5}, 5);
    end_arena(&field);
}

static void a_friend_that_has_arrived_in_a_doorway_steps_aside(void **) {
    arena field = begin_at_door();
    const uint32_t friend = add_loner(&field, soldier_at(11, 5), cell_goal(10, 5));
    run_until_state(&field, 0, RP_UNIT_ARRIVED, 400);
    run_until_at_rest(&field, 200);
    assert_gathered(&field, 0, 1, (rp_cell){17, 5}, 0.75);
    assert_state(&field, friend, RP_UNIT_ARRIVED);
    end_arena(&field);
}

static uint32_t add_obstacle(arena *field, int32_t x, int32_t y, bool is_enemy) {
    return is_enemy ? add_idle(field, enemy_at(x, y)) : add_holder(field, soldier_at(x, y));
}

static void a_holder_or_an_enemy_in_the_only_door_leaves_a_unit_stuck_until_it_goes(void **) {
    for (int is_enemy = 0; is_enemy < 2; is_enemy++) {
        arena field = begin_at_door();
        const uint32_t guard = add_obstacle(&field, 10, 5, is_enemy);
        assert_true(run_until_state(&field, 0, RP_UNIT_STUCK, 500) >= rp_crowd_defaults().patience);
        run_ticks(&field, 100);
        assert_state(&field, 0, RP_UNIT_STUCK);
        assert_stands_at(&field, guard, 10, 5);
        assert_ok(rp_crowd_remove(field.crowd, guard));
        run_until_all_arrive(&field, 300);
        end_arena(&field);
    }
}

static void a_unit_that_is_stuck_behind_a_holder_stands_still(void **) {
    arena field = begin_at_door();
    add_holder(&field, soldier_at(10, 5));
    run_until_at_rest(&field, 1000);
    assert_state(&field, 0, RP_UNIT_STUCK);
    end_arena(&field);
}

static void a_holder_or_an_enemy_in_a_doorway_sends_a_unit_to_another_door(void **) {
    for (int is_enemy = 0; is_enemy < 2; is_enemy++) {
        arena field = begin_at_door();
        assert_ok(rp_game_remove_building(field.game, (rp_rect){10, 15, 1, 1}));
        const uint32_t guard = add_obstacle(&field, 10, 5, is_enemy);
        run_until_all_arrive(&field, 800);
        assert_gathered(&field, 0, 1, (rp_cell){17, 5}, 0.75);
        assert_stands_at(&field, guard, 10, 5);
        end_arena(&field);
    }
}

static void pass_line(int32_t length, rp_rect marchers, int limit) {
    for (int is_enemy = 0; is_enemy < 2; is_enemy++) {
        arena field = new_arena(30, 41);
        const int32_t top = 20 - length / 2;
        for (int32_t i = 0; i < length; i++) add_obstacle(&field, 14, top + i, is_enemy);
        aim(&field, 0, cell_goal(24, 20));
        const uint32_t first = add_marchers(&field, marchers, 0, 0);
        run_until_all_arrive(&field, limit);
        assert_gathered(&field, first, field.unit_end - first, (rp_cell){24, 20}, 5);
        for (int32_t i = 0; i < length; i++) assert_stands_at(&field, (uint32_t)i, 14, top + i);
        end_arena(&field);
    }
}

static void a_holder_or_an_idle_enemy_is_walked_round(void **) {
    pass_line(1, (rp_rect){5, 20, 1, 1}, 200);
}

static void a_long_line_of_them_is_walked_round(void **) {
    pass_line(29, (rp_rect){5, 20, 1, 1}, 1000);
}

static void a_squad_walks_round_a_long_line_of_them(void **) {
    pass_line(29, (rp_rect){4, 18, 4, 5}, 1500);
}

/* They meet in the middle of a corridor, so one must back out of it. Each number is tried as the
 * heavier, lest the order of the numbers decide. */
static void the_heavier_pushes_the_lighter_out_of_a_corridor(void **) {
    for (uint32_t heavy = 0; heavy < 2; heavy++) {
        arena field = new_arena(30, 11);
        build(&field, (rp_rect){9, 0, 12, 5});
        build(&field, (rp_rect){9, 6, 12, 5});
        for (uint32_t unit = 0; unit < 2; unit++) {
            rp_body body = soldier_at(unit ? 19 : 10, 5);
            body.mass = unit == heavy ? 9 : 1;
            add_loner(&field, body, cell_goal(unit ? 2 : 27, 5));
        }
        const int32_t forward = heavy ? -1 : 1;
        int32_t retreat = 0;
        while (rp_crowd_state(field.crowd, heavy) != RP_UNIT_ARRIVED && field.ticks < 700) {
            run_ticks(&field, 1);
            const int32_t gain = body_info(&field, heavy).velocity.x * forward;
            if (gain < 0) retreat -= gain;
        }
        assert_state(&field, heavy, RP_UNIT_ARRIVED);
        assert_in_range(retreat, 0, CELL);
        run_until_all_arrive(&field, 500);
        end_arena(&field);
    }
}

static void equal_groups_pass_a_door_of_one_cell_both_ways(void **) {
    arena field = new_arena(31, 17);
    build_wall(&field, 15, 8, 1);
    aim(&field, 0, cell_goal(26, 8));
    aim(&field, 1, cell_goal(4, 8));
    add_marchers(&field, (rp_rect){7, 6, 4, 5}, 0, 0);
    add_marchers(&field, (rp_rect){20, 6, 4, 5}, 1, 0);
    run_until_all_arrive(&field, 3000);
    assert_gathered(&field, 0, 20, (rp_cell){26, 8}, 5);
    assert_gathered(&field, 20, 20, (rp_cell){4, 8}, 5);
    end_arena(&field);
}

/* Each goes so nearly as the other does that the one behind may coast until it is close. */
static void a_unit_does_not_coast_into_a_slower_one(void **) {
    for (int32_t lead = 0; lead < CELL / 2; lead += CELL / 32) {
        arena field = new_arena(30, 1);
        aim(&field, 0, cell_goal(29, 0));
        rp_body behind = soldier_at(0, 0), ahead = soldier_at(2, 0);
        behind.radius = ahead.radius = CELL / 8;
        ahead.speed = SPEED / 2 + 4;
        ahead.team = 1;
        ahead.position.x += lead;
        add_marcher(&field, behind, 0);
        add_marcher(&field, ahead, 0);
        run_ticks(&field, 40);
        assert_true(rp_crowd_position(field.crowd, 0).x > centre_of(3, 0).x);
        end_arena(&field);
    }
}

/* The stream never ends, since each of its units is put back once it is through. The others wait at
 * the far end of a passage one cell wide. */
static void pass_endless_stream(int32_t length, rp_body like, int32_t waiting, int limit) {
    enum { MOUTH = 12, STREAM = 20 };
    const int32_t width = length + 2 * MOUTH;
    arena field = new_arena(width, 13);
    build(&field, (rp_rect){MOUTH, 0, length, 6});
    build(&field, (rp_rect){MOUTH, 7, length, 6});
    aim(&field, 0, cell_goal(width - 1, 6));
    aim(&field, 1, cell_goal(1, 6));
    for (int32_t i = 0; i < STREAM; i++) {
        like.position = centre_of(MOUTH - 2 - i / 5, 4 + i % 5);
        add_marcher(&field, like, 0);
    }
    add_marchers(&field, (rp_rect){width - 6, 5, 1, waiting}, 1, 0);
    int32_t laps = 0, laps_at_last_turn = 0;
    while (field.ticks < limit && (waiting > 0 || laps < laps_at_last_turn + 3)) {
        run_ticks(&field, 1);
        for (uint32_t unit = 0; unit < field.unit_end; unit++) {
            const int32_t x = rp_crowd_position(field.crowd, unit).x;
            if (unit < STREAM && x > (width - 4) * CELL) {
                assert_ok(rp_crowd_place(field.crowd, unit, centre_of(4, 2 + laps++ % 9)));
            } else if (unit >= STREAM && x >= 0 && x < 5 * CELL) {
                assert_ok(rp_crowd_remove(field.crowd, unit));
                waiting--;
                laps_at_last_turn = laps;
            }
        }
    }
    assert_int_equal(waiting, 0);
    assert_true(laps >= laps_at_last_turn + 3);
    end_arena(&field);
}

static void units_get_their_turn_against_a_stream_that_never_ends(void **) {
    rp_body heavy = soldier_at(0, 0);
    heavy.mass = 9;
    pass_endless_stream(1, soldier_at(0, 0), 3, 1500);
    pass_endless_stream(4, enemy_at(0, 0), 3, 1500);
    pass_endless_stream(40, heavy, 1, 2000);
}

/* Neither has anywhere to stand aside, so turns are of no use. */
static void enemies_that_cannot_pass_each_other_come_to_rest(void **) {
    arena field = new_arena(24, 1);
    add_loner(&field, soldier_at(8, 0), cell_goal(23, 0));
    add_loner(&field, enemy_at(15, 0), cell_goal(0, 0));
    add_holder(&field, soldier_at(5, 0));
    add_holder(&field, soldier_at(18, 0));
    run_until_at_rest(&field, 3000);
    assert_int_equal(count_in_state(&field, RP_UNIT_STUCK), 2);
    end_arena(&field);
}

/* The path of every unit leads through the upper door. */
static void a_crowded_door_sends_some_to_a_second(void **) {
    enum { WALL = 16, COUNT = 96 };
    arena field = new_arena(34, 24);
    build_wall(&field, WALL, 7, 1);
    assert_ok(rp_game_remove_building(field.game, (rp_rect){WALL, 17, 1, 2}));
    aim(&field, 0, cell_goal(26, 7));
    add_marchers(&field, (rp_rect){2, 3, 12, 8}, 0, 0);
    bool went_below[COUNT] = {};
    while (count_in_state(&field, RP_UNIT_ARRIVED) < COUNT && field.ticks < 2000) {
        run_ticks(&field, 1);
        for (uint32_t unit = 0; unit < COUNT; unit++) {
            const rp_point at = rp_crowd_position(field.crowd, unit);
            if (at.x / CELL == WALL) went_below[unit] = at.y / CELL > 7;
        }
    }
    assert_int_equal(count_in_state(&field, RP_UNIT_ARRIVED), COUNT);
    uint32_t below = 0;
    for (uint32_t unit = 0; unit < COUNT; unit++) below += went_below[unit];
    assert_in_range(below, COUNT / 10, COUNT * 9 / 10);
    end_arena(&field);
}

/* The goal lies behind the wall, so all press toward it. They are heavy, and some very fast. */
static void a_crowd_presses_no_unit_through_a_thin_wall(void **) {
    enum { WALL = 14 };
    arena field = new_arena(20, 15);
    build_wall(&field, WALL, 0, 0);
    rp_body victim = soldier_at(WALL - 1, 7);
    victim.radius = RP_CROWD_MIN_RADIUS;
    add_idle(&field, victim);
    add_idle(&field, soldier_at(WALL - 1, 6));
    aim(&field, 0, cell_goal(WALL + 1, 7));
    for (int32_t i = 0; i < 60; i++) {
        rp_body body = soldier_at(4 + i % 6, 2 + i / 6);
        body.mass = UINT8_MAX;
        body.speed = i % 4 ? SPEED : RP_CROWD_MAX_SPEED;
        add_marcher(&field, body, 0);
    }
    run_ticks(&field, 250);
    for (uint32_t unit = 0; unit < field.unit_end; unit++) {
        const rp_body body = body_info(&field, unit).body;
        assert_true(body.position.x + body.radius <= WALL * CELL);
    }
    assert_true(rp_crowd_neighbours(field.crowd, centre_of(WALL - 1, 7), 3 * CELL, nullptr, 0) > 8);
    end_arena(&field);
}

static void bodies_of_three_sizes_cross_each_other(void **) {
    arena field = new_arena(44, 28);
    for (uint32_t order = 0; order < 6; order++) {
        const uint32_t unit_class = SMALL + order / 2;
        const int32_t size = 1 + (int32_t)order / 2;
        const rp_goal goal = cell_goal(order % 2 ? 7 : 36, 14);
        assert_ok(rp_game_set_order(field.game, order, unit_class, &goal, 1));
        for (int32_t y = 6; y < 22; y += size) {
            rp_body body = soldier_at(order % 2 ? 42 - 3 * size : 1 + 3 * size, y);
            body.radius = size * RADIUS;
            body.mass = (uint8_t)size;
            add_marcher(&field, body, order);
        }
    }
    run_until_all_arrive(&field, 1500);
    run_until_at_rest(&field, 300);
    assert_gathered(&field, 0, 16, (rp_cell){36, 14}, 10);
    assert_gathered(&field, field.unit_end - 6, 6, (rp_cell){7, 14}, 10);
    end_arena(&field);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_units_exactly_head_on_pass),
        cmocka_unit_test(a_ring_crosses_its_centre),
        cmocka_unit_test(an_idle_friend_in_a_doorway_steps_aside),
        cmocka_unit_test(a_friend_that_has_arrived_in_a_doorway_steps_aside),
        cmocka_unit_test(a_holder_or_an_enemy_in_the_only_door_leaves_a_unit_stuck_until_it_goes),
        cmocka_unit_test(a_unit_that_is_stuck_behind_a_holder_stands_still),
        cmocka_unit_test(a_holder_or_an_enemy_in_a_doorway_sends_a_unit_to_another_door),
        cmocka_unit_test(a_holder_or_an_idle_enemy_is_walked_round),
        cmocka_unit_test(a_long_line_of_them_is_walked_round),
        cmocka_unit_test(a_squad_walks_round_a_long_line_of_them),
        cmocka_unit_test(the_heavier_pushes_the_lighter_out_of_a_corridor),
        cmocka_unit_test(equal_groups_pass_a_door_of_one_cell_both_ways),
        cmocka_unit_test(a_unit_does_not_coast_into_a_slower_one),
        cmocka_unit_test(units_get_their_turn_against_a_stream_that_never_ends),
        cmocka_unit_test(enemies_that_cannot_pass_each_other_come_to_rest),
        cmocka_unit_test(a_crowded_door_sends_some_to_a_second),
        cmocka_unit_test(a_crowd_presses_no_unit_through_a_thin_wall),
        cmocka_unit_test(bodies_of_three_sizes_cross_each_other),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
