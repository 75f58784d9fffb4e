/* A controller with its default latency, on a drive that lags and reports its odometry. */
#include <math.h>

#include "support/test_drive.h"

/* With a period of 0.05 s: none, one that ends within a period, and the whole latency. */
static const double LAGS[] = {0, 0.08, 0.1};
enum { LAG_COUNT = sizeof LAGS / sizeof *LAGS };

static void set_off(test_drive *d, double lag, double length) {
    d->def.period = 0.05;
    d->lag = lag;
    d->def.horizon = 1.5;
    drive_start(d, (rp_pose){1, 3, 0});
    drive_add_leg(d, length, 0);
}

static void it_gathers_speed_as_fast_as_without_lag(void **state) {
    test_drive *d = *state;
    for (size_t i = 0; i < LAG_COUNT; i++) {
        set_off(d, LAGS[i], 4);
        drive_for(d, 1.1);
        assert_between(d->velocity.speed, 0.999, 1.001);
        drive_home(d, 4.3);
        assert_between(d->pose.x, 4.99, 5.01);
        assert_int_equal(d->log.reversals, 0);
    }
}

/* From 1 m/s it brakes in 0.475 m, and goes on for 0.1 m before that. */
static void a_wall_within_what_the_lag_adds_to_a_stop_is_not_safe(void **state) {
    test_drive *d = *state;
    d->may_be_unsafe = true;
    for (int far = 0; far < 2; far++) {
        clear_floor(&d->floor, RP_COST_FREE);
        set_off(d, 0.1, 6);
        drive_for(d, 2);
        d->pose.x = far ? 3.15 : 3.2;
        paint_box(&d->floor, 4, 0, 4.2, 6, RP_COST_LETHAL);
        drive_cycle(d);
        assert_int_equal(d->command.safe, far);
        drive_for(d, 2);
        assert_int_equal(body_is_clear(&d->floor, d->def.footprint, d->pose), far);
    }
}

/* The drive has shown no lag, but the latency allows for one. */
static void a_stop_that_was_safe_before_the_pose_jumped_is_checked_again(void **state) {
    test_drive *d = *state;
    d->may_be_unsafe = true;
    set_off(d, 0, 6);
    drive_for(d, 2);
    d->pose.x = 3.2;
    paint_box(&d->floor, 4, 0, 4.2, 6, RP_COST_LETHAL);
    drive_cycle(d);
    assert_false(d->command.safe);
}

static void it_stops_for_someone_who_walks_at_it_in_a_corridor(void **state) {
    test_drive *d = *state;
    clear_floor(&d->floor, RP_COST_LETHAL);
    paint_box(&d->floor, 0, 2.6, 10, 3.4, RP_COST_FREE);
    for (size_t i = 0; i < LAG_COUNT; i++) {
        set_off(d, LAGS[i], 6);
        drive_add_walker(d, (rp_moving_obstacle){7, 3, -1.2, 0, 0.25});
        drive_for(d, 6);
        assert_between(d->log.top_speed, 0.4, 1);
        assert_between(d->log.nearest_walker, -1, 0); /* each command shows that it stood by then */
    }
}

static void a_car_keeps_to_bends_and_a_cusp(void **state) {
    test_drive *d = *state;
    d->def.footprint = FORKLIFT;
    d->def.turning_radius = 0.8;
    for (size_t i = 0; i < LAG_COUNT; i++) {
        set_off(d, LAGS[i], 1);
        drive_add_leg(d, 1, 1);
        drive_add_leg(d, 1.5, -1.5);
        drive_add_leg(d, -1, -0.5);
        drive_home(d, 10);
        assert_between(d->log.strayed, 0, 0.04);
        assert_int_equal(d->log.reversals, 1);
    }
}

static void a_lag_of_half_a_long_period_does_not_carry_a_turn_too_far(void **state) {
    test_drive *d = *state;
    drive_limits(d, 1, 2.8, 1, 4);
    d->def.period = 0.2;
    d->lag = 0.1;
    drive_start(d, (rp_pose){1, 3, 0});
    drive_add_leg(d, 0, 2);
    drive_home(d, 3);
    assert_between(d->log.turned, 1.98, 2.02);
}

static void a_drive_that_eases_into_each_command_keeps_to_its_path(void **state) {
    test_drive *d = *state;
    d->easing = 0.1;
    set_off(d, 0, 1);
    drive_add_leg(d, 1, 1);
    drive_add_leg(d, 1.5, -1.5);
    drive_add_leg(d, 0, 2);
    drive_home(d, 9);
    assert_between(d->log.strayed, 0, 0.04);
}

static void noise_in_the_odometry_neither_slows_it_nor_leads_it_astray(void **state) {
    test_drive *d = *state;
    d->noise = 0.005;
    d->odometry_noise = 0.03;
    for (size_t i = 0; i < LAG_COUNT; i++) {
        set_off(d, LAGS[i], 1);
        drive_add_leg(d, 1, 1);
        drive_add_leg(d, 1.5, -1.5);
        drive_home(d, 6);
        assert_between(d->log.strayed, 0, 0.04);
    }
}

static void a_longer_lag_is_met_by_a_longer_latency(void **state) {
    test_drive *d = *state;
    d->def.latency = 0.5;
    paint_box(&d->floor, 4.3, 2.8, 4.7, 3.2, RP_COST_LETHAL);
    set_off(d, 0.4, 7);
    drive_home(d, 13);
    assert_between(d->log.swerves, 0, 6);
}

static void a_robot_that_something_else_has_stopped_starts_from_rest(void **state) {
    test_drive *d = *state;
    set_off(d, 0, 6);
    drive_for(d, 2);
    d->velocity = (rp_velocity){};
    drive_cycle(d);
    assert_between(d->command.velocity.speed, 0.049, 0.051);
}

int main() {
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(it_gathers_speed_as_fast_as_without_lag),
        DRIVE_TEST(a_wall_within_what_the_lag_adds_to_a_stop_is_not_safe),
        DRIVE_TEST(a_stop_that_was_safe_before_the_pose_jumped_is_checked_again),
        DRIVE_TEST(it_stops_for_someone_who_walks_at_it_in_a_corridor),
        DRIVE_TEST(a_car_keeps_to_bends_and_a_cusp),
        DRIVE_TEST(a_lag_of_half_a_long_period_does_not_carry_a_turn_too_far),
        DRIVE_TEST(a_drive_that_eases_into_each_command_keeps_to_its_path),
        DRIVE_TEST(noise_in_the_odometry_neither_slows_it_nor_leads_it_astray),
        DRIVE_TEST(a_longer_lag_is_met_by_a_longer_latency),
        DRIVE_TEST(a_robot_that_something_else_has_stopped_starts_from_rest),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
