/* How one body moves: its line, its pace, its limits, and the walls that it must clear. */
#include <math.h>

#include "support/crowds.h"
#include "support/testing.h"

typedef struct trip {
    int ticks;
    double cells, turns;
} trip;

static trip follow(arena *field, uint32_t unit, int limit) {
    trip sum = {};
    for (; rp_crowd_state(field->crowd, unit) != RP_UNIT_ARRIVED && sum.ticks < limit;
         sum.ticks++) {
        const rp_body before = body_info(field, unit).body;
        run_ticks(field, 1);
        sum.cells += cells_from(field, unit, before.position);
        sum.turns += angle_between(before.facing, body_info(field, unit).body.facing) /
                     (double)RP_CROWD_TURN;
    }
    assert_state(field, unit, RP_UNIT_ARRIVED);
    return sum;
}

/* By the grid's eight directions, these would be up to 8% longer. */
static void a_unit_walks_straight_at_any_angle(void **) {
    static const rp_cell goals[] = {{44, 33}, {15, 46}, {2, 19}, {31, 3}, {45, 24}, {4, 4}};
    for (size_t i = 0; i < sizeof goals / sizeof *goals; i++) {
        arena field = new_arena(48, 48);
        add_loner(&field, soldier_at(24, 24), cell_goal(goals[i].x, goals[i].y));
        const double cells = cells_from(&field, 0, centre_of(goals[i].x, goals[i].y));
        const trip walked = follow(&field, 0, 400);
        assert_true(walked.cells < 1.02 * cells);
        assert_true(walked.ticks < 1.1 * cells * CELL / SPEED + 10);
        assert_gathered(&field, 0, 1, goals[i], 0.5);
        end_arena(&field);
    }
}

static int ticks_to_cross(uint8_t kind, bool terrain_slows) {
    static const rp_unit_class wader = {1, {[LAND] = 2, [BOG] = 6}};
    rp_game_def game = game_def(24, 3);
    game.classes = &wader;
    game.class_count = 1;
    rp_crowd_def crowd = rp_crowd_defaults();
    crowd.terrain_slows = terrain_slows;
    arena field = arena_from(game, crowd);
    paint(field.game, (rp_rect){0, 0, 24, 3}, kind);
    add_loner(&field, soldier_at(1, 1), cell_goal(21, 1));
    const int ticks = run_until_all_arrive(&field, 600);
    end_arena(&field);
    return ticks;
}

static void terrain_slows_by_its_weight_over_the_lightest(void **) {
    enum { AT_FULL_SPEED = 20 * CELL / SPEED };
    assert_in_range(ticks_to_cross(LAND, true), AT_FULL_SPEED - 4, AT_FULL_SPEED + 15);
    assert_in_range(ticks_to_cross(BOG, true), 3 * (AT_FULL_SPEED - 4), 3 * (AT_FULL_SPEED + 15));
    assert_in_range(ticks_to_cross(BOG, false), AT_FULL_SPEED - 4, AT_FULL_SPEED + 15);
}

static void the_heaviest_terrain_does_not_stop_a_unit(void **) {
    arena field = new_arena(6, 3);
    paint(field.game, (rp_rect){2, 0, 1, 3}, BOG);
    add_loner(&field, soldier_at(1, 1), cell_goal(4, 1));
    assert_true(run_until_all_arrive(&field, 2000) > 200);
    end_arena(&field);
}

static void a_straight_line_does_not_cut_through_a_bog(void **) {
    arena field = new_arena(24, 16);
    paint(field.game, (rp_rect){9, 0, 6, 11}, BOG);
    add_loner(&field, soldier_at(3, 4), cell_goal(20, 4));
    assert_true(follow(&field, 0, 300).cells > 20);
    end_arena(&field);
}

static void assert_line_is_clear(rp_point from, rp_point to, int32_t radius, rp_rect building) {
    constexpr int SAMPLES = 200;
    for (int i = 0; i <= SAMPLES; i++) {
        const double x = from.x + (double)(to.x - from.x) * i / SAMPLES,
                     y = from.y + (double)(to.y - from.y) * i / SAMPLES;
        const double dx = fmax(building.x * CELL - x, x - (building.x + building.width) * CELL),
                     dy = fmax(building.y * CELL - y, y - (building.y + building.height) * CELL);
        assert_true(hypot(fmax(dx, 0), fmax(dy, 0)) >= radius - 2);
    }
}

/* From the centres of these cells the goal is in sight, or nearly; from their edges it is not. */
static void a_unit_off_centre_beside_a_corner_has_a_clear_line_to_its_waypoint(void **) {
    constexpr rp_rect building = {6, 6, 4, 4};
    for (int32_t i = 0; i < 18; i++) {
        arena field = new_arena(16, 12);
        build(&field, building);
        rp_body body = soldier_at(4 + i / 9, 5);
        body.position.x += (i % 3 - 1) * 100;
        body.position.y += (i / 3 % 3 - 1) * 500;
        add_loner(&field, body, cell_goal(13, 5 + i % 2));
        while (rp_crowd_state(field.crowd, 0) != RP_UNIT_ARRIVED && field.ticks < 120) {
            const rp_body_info before = body_info(&field, 0);
            run_ticks(&field, 1);
            const rp_point waypoint = body_info(&field, 0).waypoint;
            if (distance_between(waypoint, before.waypoint) > 0) /* it is newly chosen */
                assert_line_is_clear(before.body.position, waypoint, RADIUS, building);
        }
        assert_state(&field, 0, RP_UNIT_ARRIVED);
        end_arena(&field);
    }
}

static void a_body_as_wide_as_a_door_gets_through(void **) {
    for (int32_t i = 0; i < 12; i++) {
        const int32_t size = 1 + i / 4;
        arena field = new_arena(24, 20);
        build_wall(&field, 12, 9, size);
        rp_body body = soldier_at(i % 4 == 3 ? 9 : 4, 3 + i % 4 * 4);
        body.position.y += 37 * i;
        body.radius = size * CELL / 2;
        body.unit_class = (uint32_t)(SMALL + size - 1);
        add_loner(&field, body, cell_goal(20, 4));
        run_until_all_arrive(&field, 400);
        assert_gathered(&field, 0, 1, (rp_cell){20, 4}, size);
        end_arena(&field);
    }
}

static void a_squad_of_bodies_as_wide_as_a_door_gets_through(void **) {
    arena field = new_arena(24, 16);
    build_wall(&field, 12, 8, 1);
    aim(&field, 0, cell_goal(19, 8));
    for (int32_t i = 0; i < 12; i++) {
        rp_body body = soldier_at(3 + i % 3 * 2, 4 + i / 3 * 2);
        body.radius = CELL / 2;
        add_marcher(&field, body, 0);
    }
    run_until_all_arrive(&field, 1500);
    assert_gathered(&field, 0, 12, (rp_cell){19, 8}, 5);
    end_arena(&field);
}

static void a_unit_winds_through_a_maze_by_every_rule_of_moves(void **) {
    static const rp_moves rules[] = {RP_MOVES_8, RP_MOVES_8_CUT_CORNERS, RP_MOVES_4};
    for (size_t i = 0; i < 9; i++) {
        rp_game_def def = game_def(11, 6);
        def.moves = rules[i % 3];
        arena field = arena_from(def, rp_crowd_defaults());
        for (int32_t x = 1; x < 11; x += 2) build_wall(&field, x, x % 4 == 1 ? 5 : 0, 1);
        rp_body body = soldier_at(0, 0);
        if (i / 3 == 1) body.radius = CELL / 2;
        if (i / 3 == 2) body.speed = RP_CROWD_MAX_SPEED;
        add_loner(&field, body, cell_goal(10, 0));
        assert_true(follow(&field, 0, 700).cells < 50);
        end_arena(&field);
    }
}

static void each_class_has_its_own_walls(void **) {
    rp_game_def def = game_def(30, 24);
    def.players = 2;
    arena field = arena_from(def, rp_crowd_defaults());
    paint(field.game, (rp_rect){0, 20, 30, 4}, LAKE);
    build(&field, (rp_rect){15, 0, 1, 15});
    assert_ok(rp_game_remove_building(field.game, (rp_rect){15, 3, 1, 1}));
    assert_ok(rp_game_set_gate(field.game, (rp_rect){15, 3, 1, 1}, 0b01));
    rp_body bodies[] = {soldier_at(8, 3), soldier_at(8, 5), soldier_at(4, 3), soldier_at(2, 22)};
    bodies[1].unit_class = RP_PLAYER_CLASS(SMALL, 1);
    bodies[2].unit_class = LARGE;
    bodies[2].radius = 3 * RADIUS;
    bodies[3].unit_class = BOAT;
    static const rp_cell goals[] = {{22, 3}, {19, 1}, {26, 6}, {27, 21}};
    for (size_t i = 0; i < 4; i++) add_loner(&field, bodies[i], cell_goal(goals[i].x, goals[i].y));
    assert_true(follow(&field, 0, 150).cells < 15);
    assert_state(&field, 1, RP_UNIT_MOVING);
    run_until_all_arrive(&field, 500);
    for (uint32_t unit = 0; unit < 4; unit++) assert_gathered(&field, unit, 1, goals[unit], 2.2);
    end_arena(&field);
}

static void a_unit_gathers_speed_and_brakes_in_time(void **) {
    static const int32_t rates[] = {1, 4, 30};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        arena field = new_arena(48, 24);
        rp_body body = soldier_at(4, 6);
        body.acceleration = rates[i];
        add_loner(&field, body, cell_goal(34, 17));
        assert_true(follow(&field, 0, 800).cells < 34);
        run_until_at_rest(&field, 50);
        assert_gathered(&field, 0, 1, (rp_cell){34, 17}, 0.75);
        end_arena(&field);
    }
}

/* Some goals lie inside the circle that it would drive at full speed. It begins facing east. */
static void a_unit_that_turns_slowly_arrives_without_spinning(void **) {
    static const rp_cell goals[] = {{4, 12}, {12, 13}, {11, 11}, {13, 10}, {20, 18}};
    static const int32_t rates[] = {RP_CROWD_TURN / 400, RP_CROWD_TURN / 40, RP_CROWD_TURN / 2};
    for (size_t i = 0; i < 30; i++) {
        const rp_cell goal = goals[i % 5];
        arena field = new_arena(24, 24);
        rp_body body = soldier_at(12, 12);
        body.turn_rate = rates[i / 5 % 3];
        body.acceleration = i < 15 ? 0 : 10;
        add_loner(&field, body, cell_goal(goal.x, goal.y));
        const trip driven = follow(&field, 0, 900);
        if (driven.turns > 1.25) fail_msg("case %zu took %.2f turns", i, driven.turns);
        run_until_at_rest(&field, 50);
        assert_gathered(&field, 0, 1, goal, 0.75);
        end_arena(&field);
    }
}

static void vehicles_pass_a_door_and_park(void **) {
    arena field = new_arena(36, 20);
    build_wall(&field, 16, 9, 3);
    aim(&field, 0, cell_goal(28, 6));
    for (int32_t i = 0; i < 24; i++) {
        rp_body body = soldier_at(3 + i % 4 * 2, 4 + i / 4 * 2);
        body.acceleration = 16;
        body.turn_rate = RP_CROWD_TURN / 32;
        body.facing = (rp_point){i % 3 - 1, i % 5 - 2};
        add_marcher(&field, body, 0);
    }
    run_until_all_arrive(&field, 1500);
    run_until_at_rest(&field, 300);
    assert_gathered(&field, 0, 24, (rp_cell){28, 6}, 6);
    end_arena(&field);
}

static void a_unit_with_no_speed_never_moves(void **) {
    arena field = new_arena(16, 9);
    rp_body tower = soldier_at(8, 4);
    tower.speed = 0;
    add_loner(&field, tower, cell_goal(1, 1));
    const uint32_t walker = add_loner(&field, soldier_at(2, 4), cell_goal(14, 4));
    run_until_state(&field, walker, RP_UNIT_ARRIVED, 400);
    run_until_state(&field, 0, RP_UNIT_STUCK, 200);
    build(&field, (rp_rect){8, 4, 1, 1});
    run_ticks(&field, 10);
    assert_stands_at(&field, 0, 8, 4);
    end_arena(&field);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_walks_straight_at_any_angle),
        cmocka_unit_test(terrain_slows_by_its_weight_over_the_lightest),
        cmocka_unit_test(the_heaviest_terrain_does_not_stop_a_unit),
        cmocka_unit_test(a_straight_line_does_not_cut_through_a_bog),
        cmocka_unit_test(a_unit_off_centre_beside_a_corner_has_a_clear_line_to_its_waypoint),
        cmocka_unit_test(a_body_as_wide_as_a_door_gets_through),
        cmocka_unit_test(a_squad_of_bodies_as_wide_as_a_door_gets_through),
        cmocka_unit_test(a_unit_winds_through_a_maze_by_every_rule_of_moves),
        cmocka_unit_test(each_class_has_its_own_walls),
        cmocka_unit_test(a_unit_gathers_speed_and_brakes_in_time),
        cmocka_unit_test(a_unit_that_turns_slowly_arrives_without_spinning),
        cmocka_unit_test(vehicles_pass_a_door_and_park),
        cmocka_unit_test(a_unit_with_no_speed_never_moves),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
