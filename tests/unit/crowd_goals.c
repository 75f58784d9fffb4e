/* Where units stop: round targets, short of goals that are cut off, and in formation. */
#include <math.h>

#include "support/crowds.h"
#include "support/testing.h"

/* From a unit's cell to the nearest of a rectangle's. */
static double cells_to_rect(const arena *field, uint32_t unit, rp_rect rect) {
    const rp_point at = rp_crowd_position(field->crowd, unit);
    const int32_t x = at.x / CELL, y = at.y / CELL;
    return hypot(fmax(fmax(rect.x - x, x - (rect.x + rect.width - 1)), 0),
                 fmax(fmax(rect.y - y, y - (rect.y + rect.height - 1)), 0));
}

/* They come from the west, and there is room for them all only if some go round. */
static void assert_surround(arena *field, rp_goal target, rp_rect attackers) {
    aim(field, 0, target);
    const uint32_t first = add_marchers(field, attackers, 0, 0), count = field->unit_end - first;
    run_until_all_arrive(field, 1200);
    run_until_at_rest(field, 300);
    uint32_t in_range = 0, behind = 0;
    for (uint32_t unit = first; unit < field->unit_end; unit++) {
        const double cells = cells_to_rect(field, unit, target.area);
        assert_true(cells <= target.range + 3);
        in_range += cells <= target.range + 0.5;
        behind += 2 * rp_crowd_position(field->crowd, unit).x >
                  (2 * target.area.x + target.area.width) * CELL;
    }
    assert_in_range(in_range, count * 3 / 4, count);
    assert_in_range(behind, count / 6, count);
}

static void attackers_spread_round_a_unit(void **) {
    arena field = new_arena(36, 24);
    rp_body target = soldier_at(24, 12);
    target.team = 1;
    add_idle(&field, target);
    assert_surround(&field, (rp_goal){{24, 12, 1, 1}, 4}, (rp_rect){3, 8, 5, 8});
    assert_stands_at(&field, 0, 24, 12);
    end_arena(&field);
}

static void attackers_spread_round_a_building(void **) {
    constexpr rp_rect keep = {22, 10, 4, 4};
    arena field = new_arena(36, 24);
    build(&field, keep);
    assert_surround(&field, (rp_goal){keep, 2}, (rp_rect){3, 8, 4, 8});
    end_arena(&field);
}

constexpr rp_rect DEPOT = {16, 8, 5, 5};

/* The goal is the whole building, or a cell inside it. */
static void a_unit_sent_to_a_building_arrives_beside_it(void **) {
    for (uint32_t i = 0; i < 4; i++) {
        arena field = new_arena(28, 20);
        build(&field, DEPOT);
        rp_body body = soldier_at(6, 10);
        body.unit_class = i / 2 ? MEDIUM : SMALL;
        add_loner(&field, body, i % 2 ? cell_goal(18, 10) : (rp_goal){DEPOT, 0});
        run_until_all_arrive(&field, 150);
        assert_true(cells_to_rect(&field, 0, DEPOT) <= 1);
        end_arena(&field);
    }
}

static void a_squad_settles_round_a_building_and_rests_through_a_load(void **) {
    arena field = new_arena(28, 20);
    build(&field, DEPOT);
    aim(&field, 0, (rp_goal){DEPOT, 0});
    add_marchers(&field, (rp_rect){3, 7, 3, 6}, 0, 0);
    run_until_all_arrive(&field, 600);
    run_until_at_rest(&field, 100);
    uint32_t behind = 0;
    for (uint32_t unit = 0; unit < field.unit_end; unit++) {
        assert_true(cells_to_rect(&field, unit, DEPOT) <= 3);
        behind += rp_crowd_position(field.crowd, unit).x > centre_of(18, 10).x;
    }
    assert_in_range(behind, 3, field.unit_end);

    load_arena(&field, &field, nullptr);
    assert_int_equal(count_in_state(&field, RP_UNIT_ARRIVED), field.unit_end);
    assert_in_range(run_until_at_rest(&field, 1), 0, 1);

    assert_ok(rp_game_remove_building(field.game, DEPOT));
    run_ticks(&field, 10);
    run_until_all_arrive(&field, 400);
    assert_true(rp_crowd_neighbours(field.crowd, centre_of(18, 10), 2 * CELL, nullptr, 0) > 4);
    end_arena(&field);
}

static void a_unit_that_is_walled_off_from_a_building_is_stuck_until_the_wall_goes(void **) {
    constexpr rp_rect wall = {14, 0, 1, 20};
    arena field = new_arena(28, 20);
    build(&field, DEPOT);
    build(&field, wall);
    add_loner(&field, soldier_at(6, 10), (rp_goal){DEPOT, 0});
    run_until_at_rest(&field, 150);
    assert_state(&field, 0, RP_UNIT_STUCK);
    assert_ok(rp_game_remove_building(field.game, wall));
    run_until_all_arrive(&field, 60);
    assert_true(cells_to_rect(&field, 0, DEPOT) <= 1);
    end_arena(&field);
}

static void a_lone_attacker_stops_at_its_range(void **) {
    arena field = new_arena(30, 9);
    add_loner(&field, soldier_at(2, 4), (rp_goal){{24, 4, 1, 1}, 6});
    run_until_all_arrive(&field, 200);
    assert_in_range(rp_crowd_position(field.crowd, 0).x / CELL, 18, 19);
    end_arena(&field);
}

static void archers_keep_their_least_range(void **) {
    arena field = new_arena(30, 24);
    aim(&field, 0, (rp_goal){{16, 12, 1, 1}, 7});
    set_options(field.game, 0, (rp_order_options){.least_range = 4});
    add_marchers(&field, (rp_rect){13, 10, 3, 4}, 0, 0);
    run_until_all_arrive(&field, 500);
    for (uint32_t unit = 0; unit < field.unit_end; unit++) {
        const double cells = cells_from(&field, unit, centre_of(16, 12));
        assert_true(cells > 2.5 && cells < 8.5);
    }
    end_arena(&field);
}

static void hunters_keep_up_with_a_target_that_moves(void **) {
    arena field = new_arena(48, 24);
    rp_body prey = soldier_at(12, 5);
    prey.team = 1;
    prey.speed = SPEED / 2;
    add_loner(&field, prey, cell_goal(42, 18));
    aim(&field, 1, (rp_goal){{12, 5, 1, 1}, 2});
    add_marchers(&field, (rp_rect){2, 3, 2, 4}, 1, 0);
    while (rp_crowd_state(field.crowd, 0) != RP_UNIT_ARRIVED && field.ticks < 1500) {
        const rp_point at = rp_crowd_position(field.crowd, 0);
        aim(&field, 1, (rp_goal){{at.x / CELL, at.y / CELL, 1, 1}, 2});
        run_ticks(&field, 1);
        if (field.ticks > 200)
            assert_gathered(&field, 1, 8, (rp_cell){at.x / CELL, at.y / CELL}, 8);
    }
    run_until_all_arrive(&field, 200);
    assert_gathered(&field, 0, 9, (rp_cell){42, 18}, 5);
    end_arena(&field);
}

static void units_that_have_arrived_go_on_when_the_goal_creeps_or_leaps(void **) {
    arena field = new_arena(32, 12);
    aim(&field, 0, cell_goal(6, 6));
    add_marchers(&field, (rp_rect){2, 5, 2, 3}, 0, 0);
    run_until_all_arrive(&field, 300);
    for (int32_t x = 7; x <= 26; x++) {
        aim(&field, 0, cell_goal(x, 6));
        run_ticks(&field, 20);
    }
    run_until_at_rest(&field, 300);
    assert_gathered(&field, 0, 6, (rp_cell){26, 6}, 3.5);
    aim(&field, 0, cell_goal(4, 4));
    run_ticks(&field, 1);
    assert_int_equal(count_in_state(&field, RP_UNIT_MOVING), 6);
    run_until_all_arrive(&field, 400);
    assert_gathered(&field, 0, 6, (rp_cell){4, 4}, 3.5);
    end_arena(&field);
}

static void units_that_are_cut_off_are_stuck_until_a_way_opens(void **) {
    for (int32_t side = 1; side <= 4; side += 3) {
        arena field = new_arena(28, 20);
        build_wall(&field, 14, 0, 0);
        aim(&field, 0, cell_goal(22, 6));
        add_marchers(&field, (rp_rect){2, 4, side, side}, 0, 0);
        run_until_at_rest(&field, 600);
        assert_int_equal(count_in_state(&field, RP_UNIT_STUCK), field.unit_end);
        assert_gathered(&field, 0, field.unit_end, (rp_cell){13, 6}, 1.5 * side);

        assert_ok(rp_game_remove_building(field.game, (rp_rect){14, 16, 1, 2}));
        run_until_all_arrive(&field, 800);
        assert_gathered(&field, 0, field.unit_end, (rp_cell){22, 6}, side);
        end_arena(&field);
    }
}

static void patience_is_how_long_a_unit_waits_before_it_is_stuck(void **) {
    for (int32_t patience = 30; patience <= 300; patience *= 10) {
        arena field = arena_from(game_def(12, 1), (rp_crowd_def){patience, true});
        add_loner(&field, soldier_at(4, 0), cell_goal(11, 0));
        add_holder(&field, soldier_at(5, 0));
        assert_in_range(run_until_state(&field, 0, RP_UNIT_STUCK, 1000), patience, patience + 30);
        end_arena(&field);
    }
}

/* Formations */

enum { FILES = 4, TROOP = 3 * FILES };

static rp_point slot_of(uint32_t unit) {
    return (rp_point){((int32_t)unit / FILES - 1) * 2 * CELL,
                      (2 * ((int32_t)unit % FILES) - 3) * CELL};
}

/* One of them is slow. */
static void draw_up(arena *field, rp_cell centre, rp_cell goal) {
    aim(field, 0, cell_goal(goal.x, goal.y));
    for (uint32_t unit = 0; unit < TROOP; unit++) {
        rp_body body = soldier_at(centre.x, centre.y);
        body.position.x += slot_of(unit).x;
        body.position.y += slot_of(unit).y;
        body.speed = unit == 2 ? SPEED : 2 * SPEED;
        add_marcher(field, body, 0);
        assert_ok(rp_crowd_set_slot(field->crowd, unit, slot_of(unit)));
    }
}

/* Where the formation's centre would be, were this unit in its slot. */
static rp_point centre_by(const arena *field, uint32_t unit) {
    const rp_point at = rp_crowd_position(field->crowd, unit);
    return (rp_point){at.x - slot_of(unit).x, at.y - slot_of(unit).y};
}

/* In cells, the furthest that any is from its slot. */
static double disorder(const arena *field) {
    rp_point mean = {};
    for (uint32_t unit = 0; unit < TROOP; unit++) {
        mean.x += centre_by(field, unit).x / TROOP;
        mean.y += centre_by(field, unit).y / TROOP;
    }
    double worst = 0;
    for (uint32_t unit = 0; unit < TROOP; unit++)
        worst = fmax(worst, distance_between(centre_by(field, unit), mean) / CELL);
    return worst;
}

static void assert_formed_at(arena *field, rp_cell goal) {
    run_until_at_rest(field, 200);
    assert_int_equal(count_in_state(field, RP_UNIT_ARRIVED), TROOP);
    for (uint32_t unit = 0; unit < TROOP; unit++)
        assert_in_range(lround(distance_between(centre_by(field, unit), centre_of(goal.x, goal.y))),
                        0, CELL * 3 / 4);
}

static void a_formation_holds_on_open_ground_at_the_pace_of_the_slowest(void **) {
    constexpr rp_cell goal = {54, 24};
    arena field = new_arena(64, 32);
    draw_up(&field, (rp_cell){6, 7}, goal);
    while (count_in_state(&field, RP_UNIT_ARRIVED) < TROOP && field.ticks < 700) {
        run_ticks(&field, 1);
        assert_in_range(lround(disorder(&field) * CELL), 0, 3 * CELL / 2);
    }
    assert_formed_at(&field, goal);
    end_arena(&field);
}

static void a_formation_is_taken_up_again_after_a_door(void **) {
    constexpr rp_cell goal = {72, 10};
    arena field = new_arena(80, 21);
    build_wall(&field, 16, 10, 1);
    draw_up(&field, (rp_cell){6, 10}, goal);
    while (centre_by(&field, 0).x < 60 * CELL && field.ticks < 1500) run_ticks(&field, 1);
    assert_in_range(lround(disorder(&field) * CELL), 0, 2 * CELL);
    run_until_all_arrive(&field, 400);
    assert_formed_at(&field, goal);
    end_arena(&field);
}

static void units_whose_slots_lie_in_a_wall_still_come_to_rest(void **) {
    arena field = new_arena(32, 20);
    build(&field, (rp_rect){20, 0, 12, 9});
    draw_up(&field, (rp_cell){6, 10}, (rp_cell){26, 10});
    run_until_all_arrive(&field, 800);
    run_until_at_rest(&field, 200);
    assert_gathered(&field, 0, TROOP, (rp_cell){26, 10}, 6);
    end_arena(&field);
}

static void an_order_given_again_takes_away_the_slot(void **) {
    arena field = new_arena(24, 20);
    add_loner(&field, soldier_at(2, 10), cell_goal(14, 10));
    assert_ok(rp_crowd_set_slot(field.crowd, 0, (rp_point){3 * CELL, -5 * CELL}));
    run_until_all_arrive(&field, 300);
    assert_gathered(&field, 0, 1, (rp_cell){17, 5}, 0.5);
    assert_ok(rp_crowd_set_order(field.crowd, 0, 0));
    run_until_all_arrive(&field, 200);
    assert_gathered(&field, 0, 1, (rp_cell){14, 10}, 0.5);
    end_arena(&field);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attackers_spread_round_a_unit),
        cmocka_unit_test(attackers_spread_round_a_building),
        cmocka_unit_test(a_unit_sent_to_a_building_arrives_beside_it),
        cmocka_unit_test(a_squad_settles_round_a_building_and_rests_through_a_load),
        cmocka_unit_test(a_unit_that_is_walled_off_from_a_building_is_stuck_until_the_wall_goes),
        cmocka_unit_test(a_lone_attacker_stops_at_its_range),
        cmocka_unit_test(archers_keep_their_least_range),
        cmocka_unit_test(hunters_keep_up_with_a_target_that_moves),
        cmocka_unit_test(units_that_have_arrived_go_on_when_the_goal_creeps_or_leaps),
        cmocka_unit_test(units_that_are_cut_off_are_stuck_until_a_way_opens),
        cmocka_unit_test(patience_is_how_long_a_unit_waits_before_it_is_stuck),
        cmocka_unit_test(a_formation_holds_on_open_ground_at_the_pace_of_the_slowest),
        cmocka_unit_test(a_formation_is_taken_up_again_after_a_door),
        cmocka_unit_test(units_whose_slots_lie_in_a_wall_still_come_to_rest),
        cmocka_unit_test(an_order_given_again_takes_away_the_slot),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
