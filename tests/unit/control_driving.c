/* A controller follows paths to their end, in a world that holds no surprise. */
#include <math.h>

#include "support/test_drive.h"

/* Two walls to slalom between. */
static void draw_slalom(test_drive *d) {
    paint_box(&d->floor, 3, 0, 3.2, 3.4, RP_COST_LETHAL);
    paint_box(&d->floor, 6, 2.6, 6.2, 6, RP_COST_LETHAL);
}

static void assert_never_held_up(const test_drive *d) { assert_between(d->log.waited, 0, 0.3); }

static void a_straight_run_is_at_full_speed_and_ends_at_rest(void **state) {
    test_drive *d = *state;
    drive_start(d, (rp_pose){1, 3, 0});
    drive_add_leg(d, 6, 0);
    for (int cycle = 0; cycle < 40; cycle++) {
        const double left = 7 - d->pose.x;
        assert_ok(drive_cycle(d));
        assert_between(d->command.remaining, left - 1e-6, left + 1e-6);
    }
    drive_home(d, 3.6); /* 7 s in all is the least that the limits allow */
    assert_between(d->log.top_speed, 0.999, 1.001);
    assert_between(d->log.turned + d->log.backwards, 0, 1e-9);
    for (int cycle = 0; cycle < 5; cycle++) {
        assert_ok(drive_cycle(d));
        assert_true(d->command.arrived);
    }
}

static void drive_round_robot(test_drive *d, double spacing) {
    draw_slalom(d);
    drive_start(d, (rp_pose){1.5, 1.5, -2});
    drive_by_robot(d, (rp_pose){7.5, 4, 3}, spacing);
    drive_home(d, 22);
    assert_never_held_up(d);
    assert_between(d->log.forwards, 7, 11);
    assert_between(d->log.backwards, 0, 0.01);
}

static void a_round_robot_follows_a_path_that_is_given_when_it_changes(void **state) {
    drive_round_robot(*state, 0.05);
}

static void a_round_robot_follows_a_path_that_is_given_at_each_cycle(void **state) {
    test_drive *d = *state;
    d->path_every_cycle = true;
    drive_round_robot(d, 0.05);
}

static void a_round_robot_follows_its_planners_corners(void **state) {
    test_drive *d = *state;
    drive_round_robot(d, 0);
    d->path_every_cycle = true;
    drive_round_robot(d, 0);
}

static void drive_forklift(test_drive *d, double turning_radius) {
    draw_slalom(d);
    d->def.footprint = FORKLIFT;
    d->def.turning_radius = turning_radius;
    for (int every_cycle = 0; every_cycle < 2; every_cycle++) {
        d->path_every_cycle = every_cycle;
        drive_start(d, (rp_pose){1.5, 1.5, 1});
        drive_by_vehicle(d, (rp_pose){8, 4, QUARTER_TURN}, true);
        drive_home(d, 25);
        assert_never_held_up(d);
        assert_between(d->log.reversals, 0, 2);
    }
}

static void a_differential_polygon_follows_its_planner(void **state) { drive_forklift(*state, 0); }
static void a_car_follows_its_planner(void **state) { drive_forklift(*state, 0.8); }

static void a_map_may_lie_anywhere_and_at_any_angle(void **state) {
    test_drive *d = *state;
    d->floor.map.origin = (rp_pose){500'000, -4'000'000, 2.5};
    paint_box(&d->floor, 3, 0, 3.2, 3.4, RP_COST_LETHAL);
    d->def.footprint = CART;
    drive_start(d, on_floor(&d->floor, 1.5, 2.5, 1));
    drive_by_vehicle(d, on_floor(&d->floor, 5, 2.5, -1), false);
    drive_home(d, 12);
}

static void it_stops_within_tight_tolerances(void **state) {
    test_drive *d = *state;
    d->def.footprint = CART;
    d->def.arrival_distance = d->def.arrival_angle = 0.01;
    for (int car = 0; car < 2; car++) {
        d->def.turning_radius = car * 0.8;
        drive_start(d, (rp_pose){2, 2, 0});
        drive_add_leg(d, 1.5, 1.2);
        drive_add_leg(d, 1.5, 0);
        drive_home(d, 7);
    }
}

static void a_car_stops_on_a_goal_at_the_end_of_its_tightest_turn(void **state) {
    test_drive *d = *state;
    d->def.footprint = FORKLIFT;
    d->def.turning_radius = 0.8;
    for (int gear = -1; gear <= 1; gear += 2) {
        drive_start(d, (rp_pose){5, 2.5, 0});
        drive_add_leg(d, gear * 1.5, 0);
        drive_add_leg(d, gear * 0.8, 1);
        drive_home(d, 8);
    }
}

static void a_goal_beside_the_start_and_facing_back_is_reached(void **state) {
    test_drive *d = *state;
    d->def.footprint = FORKLIFT;
    for (int i = 0; i < 3; i++) {
        d->def.turning_radius = i == 0 ? 0 : 0.8;
        drive_start(d, (rp_pose){5, 2.7, 0});
        drive_by_vehicle(d, (rp_pose){5, 3.3, HALF_TURN}, i < 2);
        drive_home(d, 15);
        assert_between(d->log.reversals, 0, i == 1 ? 2 : 0);
    }
}

static void a_car_reverses_where_its_path_does(void **state) {
    test_drive *d = *state;
    d->def.footprint = FORKLIFT;
    d->def.turning_radius = 0.8;
    d->def.max_reverse_speed = 0.3;
    drive_start(d, (rp_pose){4, 2, 0});
    drive_add_leg(d, 1, 1);
    drive_add_leg(d, -1, 1);
    drive_add_leg(d, 1.5, 1);
    drive_home(d, 12);
    assert_int_equal(d->log.reversals, 2);
    assert_between(d->log.backwards, 0.95, 1.05);
    assert_between(d->log.strayed, 0, 0.03);
}

static void a_robot_that_may_not_reverse_waits_where_its_path_does(void **state) {
    test_drive *d = *state;
    d->def.max_reverse_speed = 0;
    drive_start(d, (rp_pose){4, 2, 0});
    drive_add_leg(d, 0.5, 0);
    drive_add_leg(d, -1, 0);
    drive_for(d, 3);
    assert_status(d->status, RP_WAITING);
    assert_between(d->pose.x, 4.45, 4.55);
}

static void it_turns_on_the_spot_the_way_that_its_path_does(void **state) {
    test_drive *d = *state;
    d->def.footprint = FORKLIFT;
    /* The short way round would swing the nose into this. */
    paint_disc(&d->floor, 4.6, 2.3, 0.1, RP_COST_LETHAL);
    drive_start(d, (rp_pose){3, 3, 0});
    drive_add_leg(d, 1, 0);
    drive_add_leg(d, 0, 4.4);
    drive_add_leg(d, 0.5, 0);
    drive_home(d, 9);
    assert_between(d->log.turned, 4.35, 4.6);
    assert_between(d->log.strayed, 0, 0.02);
}

static void a_car_waits_at_a_turn_on_the_spot(void **state) {
    test_drive *d = *state;
    d->def.turning_radius = 0.8;
    drive_start(d, (rp_pose){3, 3, 0});
    drive_add_leg(d, 0, 2);
    drive_for(d, 1);
    assert_status(d->status, RP_WAITING);
    assert_between(d->log.forwards + d->log.backwards, 0, 0.05);
}

/* Every cycle's progress along the path is about what was driven. */
static void drive_in_order(test_drive *d, double length) {
    double left = length;
    while (!d->command.arrived && d->log.seconds < length + 6) {
        assert_ok(drive_cycle(d));
        assert_between(left - d->command.remaining, -0.01, 0.15);
        left = d->command.remaining;
    }
    assert_true(d->command.arrived);
    assert_between(d->log.forwards, 0.97 * length, 1.03 * length);
}

static void a_path_that_crosses_itself_is_driven_in_order(void **state) {
    test_drive *d = *state;
    for (int car = 0; car < 2; car++) {
        d->def.turning_radius = car * 0.4;
        drive_start(d, (rp_pose){3, 3, 0});
        drive_add_leg(d, 2, 0);
        drive_add_leg(d, 3, 3 * QUARTER_TURN);
        drive_add_leg(d, 2, 0);
        drive_in_order(d, 7);
    }
}

static void two_laps_that_end_where_they_began_are_both_driven(void **state) {
    test_drive *d = *state;
    drive_start(d, (rp_pose){3, 2, 0});
    drive_add_leg(d, 8, 4 * HALF_TURN);
    drive_in_order(d, 8);
}

static void a_path_that_comes_back_along_itself_is_driven_to_its_far_end(void **state) {
    test_drive *d = *state;
    drive_start(d, (rp_pose){3, 3, 0});
    drive_add_leg(d, 1.5, 0);
    drive_add_leg(d, 0, HALF_TURN);
    drive_add_leg(d, 1.5, 0);
    drive_in_order(d, 3);
}

static void a_dead_end_ahead_causes_no_stall_and_no_dithering(void **state) {
    test_drive *d = *state;
    draw_wall(&d->floor, 3, 2, 5, 2, 0.1, RP_COST_LETHAL);
    draw_wall(&d->floor, 5, 2, 5, 4, 0.1, RP_COST_LETHAL);
    draw_wall(&d->floor, 3, 4, 5, 4, 0.1, RP_COST_LETHAL);
    const rp_pose goal = {6.5, 3, 0};
    for (int i = 0; i < 4; i++) {
        const bool car = i & 1, inside = i & 2;
        d->def.footprint = car ? CART : (rp_footprint){.radius = 0.25};
        d->def.turning_radius = car ? 0.6 : 0;
        drive_start(d, (rp_pose){inside ? 4 : 1.5, 3, 0});
        if (car)
            drive_by_vehicle(d, goal, true);
        else
            drive_by_robot(d, goal, 0.05);
        drive_home(d, inside ? 22 : 15);
        assert_never_held_up(d);
        assert_between(d->log.swerves, 0, inside ? 9 : 6); /* a corner may add two */
        assert_between(d->log.reversals, 0, car ? 2 : 0);
    }
}

static void a_slanted_aisle_a_little_wider_than_the_body_is_driven(void **state) {
    test_drive *d = *state;
    d->def.footprint = CART;
    for (int i = 0; i < 4; i++) {
        const rp_pose start = {1.5, 1.5, i & 1 ? 0.7 : 0.3};
        const rp_pose back = pose_after(start, -0.5, 0), end = pose_after(start, 4.5, 0);
        clear_floor(&d->floor, RP_COST_LETHAL);
        draw_wall(&d->floor, back.x, back.y, end.x, end.y, 0.76, RP_COST_FREE);
        d->def.turning_radius = i & 2 ? 0.8 : 0;
        drive_start(d, start);
        drive_by_vehicle(d, pose_after(start, 4, 0), false);
        drive_home(d, 7);
        assert_never_held_up(d);
    }
}

static void drive_bent_corridor(test_drive *d, double turning_radius, double width) {
    clear_floor(&d->floor, RP_COST_LETHAL);
    paint_box(&d->floor, 1, 1, 5, 1 + width, RP_COST_FREE);
    paint_box(&d->floor, 5 - width, 1, 5, 5.8, RP_COST_FREE);
    d->def.footprint = FORKLIFT;
    d->def.turning_radius = turning_radius;
    drive_start(d, (rp_pose){1.5, 1 + width / 2, 0});
    drive_by_vehicle(d, (rp_pose){5 - width / 2, 4.2, QUARTER_TURN}, true);
    drive_home(d, 25);
}

static void a_rear_axle_gets_round_a_bent_corridor(void **state) {
    drive_bent_corridor(*state, 0, 1.4);
    drive_bent_corridor(*state, 0, 1.2);
}

static void a_car_gets_round_a_bent_corridor(void **state) {
    drive_bent_corridor(*state, 0.8, 1.4);
    drive_bent_corridor(*state, 0.8, 1.2);
}

/* A bend each way, for a differential drive and for a car. */
static void drive_bends(test_drive *d, double seconds, double most_error) {
    d->def.footprint = CART;
    for (int car = 0; car < 2; car++) {
        d->def.turning_radius = car * 0.6;
        drive_start(d, (rp_pose){1, 2, 0});
        drive_add_leg(d, 0.5, 0);
        drive_add_leg(d, 1, 1);
        drive_add_leg(d, 1, -1);
        drive_add_leg(d, 1, 0);
        drive_home(d, seconds);
        assert_between(d->log.strayed, 0, most_error);
        assert_int_equal(d->log.reversals, 0);
    }
}

static void sluggish_limits_are_kept(void **state) {
    drive_limits(*state, 1, 0.6, 0.2, 0.3);
    drive_bends(*state, 20, 0.1);
}

static void brisk_limits_are_used(void **state) {
    drive_limits(*state, 3, 5, 6, 20);
    drive_bends(*state, 3, 0.1);
}

static void quick_speed_with_slow_steering_keeps_to_the_path(void **state) {
    drive_limits(*state, 2, 2, 4, 0.6);
    drive_bends(*state, 15, 0.15);
}

static void short_and_long_periods_serve(void **state) {
    test_drive *d = *state;
    const double periods[] = {0.02, 0.05, 0.2};
    for (size_t i = 0; i < 3; i++) {
        d->def.period = periods[i];
        drive_bends(d, 6, 0.06);
    }
}

static void short_and_long_horizons_serve(void **state) {
    test_drive *d = *state;
    d->def.horizon = 0.5;
    drive_bends(d, 6, 0.06);
    d->def.horizon = 10;
    drive_bends(d, 6, 0.06);
}

static void noise_on_the_pose_does_not_keep_it_from_its_goal(void **state) {
    test_drive *d = *state;
    d->noise = 0.015;
    drive_bends(d, 8, 0.08);
}

/* Near the goal, each new path is a step of a centimetre in some direction. */
static void noise_does_not_set_a_round_robot_spinning_on_its_goal(void **state) {
    test_drive *d = *state;
    d->noise = 0.015;
    for (int every_cycle = 0; every_cycle < 2; every_cycle++) {
        d->path_every_cycle = every_cycle;
        drive_start(d, (rp_pose){2, 3, 0});
        drive_by_robot(d, (rp_pose){4, 3, 2}, 0.05);
        drive_home(d, 7);
        drive_for(d, 2);
        assert_between(d->log.turned, 1.9, 3);
    }
}

static void a_last_turn_that_is_given_at_each_cycle_comes_to_rest(void **state) {
    test_drive *d = *state;
    d->def.footprint = CART;
    d->path_every_cycle = true;
    drive_limits(d, 1.6, 1.4, 2.9, 1);
    for (int i = 0; i < 10; i++) {
        drive_start(d, (rp_pose){3, 3, 0});
        drive_by_vehicle(d, (rp_pose){4.5, 3.3, 1.1 + 0.2 * i}, false);
        drive_home(d, 15);
    }
}

static void a_robot_that_starts_off_its_path_joins_it(void **state) {
    test_drive *d = *state;
    for (int car = 0; car < 2; car++) {
        d->def.turning_radius = car * 0.8;
        drive_start(d, (rp_pose){1, 3, 0});
        drive_add_leg(d, 5, 0);
        d->pose = (rp_pose){0.9, 3.4, 0.5};
        drive_home(d, 9);
        assert_between(d->log.swerves, 0, 2);
    }
}

static void a_robot_that_is_too_fast_slows_to_its_limit(void **state) {
    test_drive *d = *state;
    drive_start(d, (rp_pose){1, 3, 0});
    drive_add_leg(d, 7, 0);
    d->velocity.speed = 1.5;
    drive_for(d, 0.5);
    assert_between(d->velocity.speed, 0.999, 1.001);
}

static void a_path_of_corners_alone_is_followed(void **state) {
    test_drive *d = *state;
    const rp_pose corners[] = {
        {1, 1, 0}, {3, 1, QUARTER_TURN}, {3, 3, atan2(2, 1)}, {4, 5, -QUARTER_TURN}, {4, 4, 2}};
    drive_start(d, corners[0]);
    drive_by_poses(d, corners, 5);
    drive_home(d, 23);
    assert_between(d->log.strayed, 0, 0.08);
    assert_between(d->log.forwards, 7, 7.4);
}

static void poses_may_repeat_and_yaws_need_not_be_wrapped(void **state) {
    test_drive *d = *state;
    const rp_pose poses[] = {{3, 3, HALF_TURN},   {3, 3, -HALF_TURN}, {2.5, 3, 3 * HALF_TURN},
                             {2.5, 3, HALF_TURN}, {2, 3, -HALF_TURN}, {2, 3, 101 * HALF_TURN}};
    drive_start(d, poses[0]);
    drive_by_poses(d, poses, 6);
    drive_home(d, 2.6);
    assert_between(d->log.turned, 0, 1e-3);
}

static void a_single_pose_is_turned_to_and_driven_to(void **state) {
    test_drive *d = *state;
    const rp_pose start = {3, 3, 0}, goals[] = {start, {3, 3, -2}, {3.3, 3, 0}, {2.8, 3.2, 1}};
    const double seconds[] = {0.1, 2.5, 1.6, 6};
    for (size_t i = 0; i < 4; i++) {
        drive_start(d, start);
        drive_by_poses(d, &goals[i], 1);
        drive_home(d, seconds[i]);
    }
}

static void a_car_waits_beside_a_single_pose(void **state) {
    test_drive *d = *state;
    d->def.turning_radius = 0.8;
    drive_start(d, (rp_pose){3, 3, 0});
    drive_by_poses(d, &(rp_pose){3, 3.02, 0}, 1);
    drive_home(d, 0.1);
    drive_by_poses(d, &(rp_pose){3, 3.2, 0}, 1);
    assert_status(drive_cycle(d), RP_WAITING);
}

static void a_new_goal_behind_is_taken_up_at_full_speed(void **state) {
    test_drive *d = *state;
    d->def.footprint = CART;
    for (int car = 0; car < 2; car++) {
        d->def.turning_radius = car * 0.8;
        drive_start(d, (rp_pose){3, 3, 0});
        drive_by_vehicle(d, (rp_pose){9, 3, 0}, true);
        drive_for(d, 1.5);
        assert_between(d->velocity.speed, 0.99, 1.001);
        d->goal = (rp_pose){2.5, 3.5, 0};
        drive_home(d, 12);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(a_straight_run_is_at_full_speed_and_ends_at_rest),
        DRIVE_TEST(a_round_robot_follows_a_path_that_is_given_when_it_changes),
        DRIVE_TEST(a_round_robot_follows_a_path_that_is_given_at_each_cycle),
        DRIVE_TEST(a_round_robot_follows_its_planners_corners),
        DRIVE_TEST(a_differential_polygon_follows_its_planner),
        DRIVE_TEST(a_car_follows_its_planner),
        DRIVE_TEST(a_map_may_lie_anywhere_and_at_any_angle),
        DRIVE_TEST(it_stops_within_tight_tolerances),
        DRIVE_TEST(a_car_stops_on_a_goal_at_the_end_of_its_tightest_turn),
        DRIVE_TEST(a_goal_beside_the_start_and_facing_back_is_reached),
        DRIVE_TEST(a_car_reverses_where_its_path_does),
        DRIVE_TEST(a_robot_that_may_not_reverse_waits_where_its_path_does),
        DRIVE_TEST(it_turns_on_the_spot_the_way_that_its_path_does),
        DRIVE_TEST(a_car_waits_at_a_turn_on_the_spot),
        DRIVE_TEST(a_path_that_crosses_itself_is_driven_in_order),
        DRIVE_TEST(two_laps_that_end_where_they_began_are_both_driven),
        DRIVE_TEST(a_path_that_comes_back_along_itself_is_driven_to_its_far_end),
        DRIVE_TEST(a_dead_end_ahead_causes_no_stall_and_no_dithering),
        DRIVE_TEST(a_slanted_aisle_a_little_wider_than_the_body_is_driven),
        DRIVE_TEST(a_rear_axle_gets_round_a_bent_corridor),
        DRIVE_TEST(a_car_gets_round_a_bent_corridor),
        DRIVE_TEST(sluggish_limits_are_kept),
        DRIVE_TEST(brisk_limits_are_used),
        DRIVE_TEST(quick_speed_with_slow_steering_keeps_to_the_path),
        DRIVE_TEST(short_and_long_periods_serve),
        DRIVE_TEST(short_and_long_horizons_serve),
        DRIVE_TEST(noise_on_the_pose_does_not_keep_it_from_its_goal),
        DRIVE_TEST(noise_does_not_set_a_round_robot_spinning_on_its_goal),
        DRIVE_TEST(a_last_turn_that_is_given_at_each_cycle_comes_to_rest),
        DRIVE_TEST(a_robot_that_starts_off_its_path_joins_it),
        DRIVE_TEST(a_robot_that_is_too_fast_slows_to_its_limit),
        DRIVE_TEST(a_path_of_corners_alone_is_followed),
        DRIVE_TEST(poses_may_repeat_and_yaws_need_not_be_wrapped),
        DRIVE_TEST(a_single_pose_is_turned_to_and_driven_to),
        DRIVE_TEST(a_car_waits_beside_a_single_pose),
        DRIVE_TEST(a_new_goal_behind_is_taken_up_at_full_speed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
