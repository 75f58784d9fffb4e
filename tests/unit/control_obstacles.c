/* What a controller does about things that its path knows nothing of. */
#include <math.h>

#include "support/test_drive.h"

constexpr double PERSON = 0.25; /* a radius */

/* From (1,3) along the x axis. */
static void set_off(test_drive *d, double length) {
    drive_start(d, (rp_pose){1, 3, 0});
    drive_add_leg(d, length, 0);
}

/* A round differential drive, and then a car. */
enum { BODIES = 2 };
static void choose_body(test_drive *d, int body) {
    d->def.footprint = body ? FORKLIFT : (rp_footprint){.radius = 0.25};
    d->def.turning_radius = body ? 0.8 : 0;
    clear_floor(&d->floor, RP_COST_FREE);
}

static double nose_of(const test_drive *d) {
    return d->pose.x + (d->def.footprint.count > 0 ? 1 : d->def.footprint.radius);
}

static void draw_across(test_drive *d, double x, uint8_t value) {
    paint_box(&d->floor, x, 0, x + 0.05, 6, value);
}

static void assert_waits(const test_drive *d) {
    assert_status(d->status, RP_WAITING);
    assert_true(d->velocity.speed == 0 && d->velocity.turn_rate == 0);
    assert_false(d->command.arrived);
}

static void it_waits_for_a_wall_that_appears_and_goes_on_when_that_is_gone(void **state) {
    test_drive *d = *state;
    for (int body = 0; body < BODIES; body++) {
        choose_body(d, body);
        set_off(d, 4);
        drive_for(d, 1.5);
        const double wall = nose_of(d) + 0.7; /* it needs 0.5 m */
        draw_across(d, wall, RP_COST_LETHAL);
        drive_for(d, 3);
        assert_waits(d);
        assert_between(d->log.strayed, 0, 0.1);
        draw_across(d, wall, RP_COST_FREE);
        drive_home(d, 5);
    }
}

static void a_wall_far_ahead_is_approached_along_the_path(void **state) {
    test_drive *d = *state;
    for (int body = 0; body < BODIES; body++) {
        choose_body(d, body);
        draw_across(d, 4, RP_COST_LETHAL);
        set_off(d, 6);
        drive_for(d, 6);
        assert_waits(d);
        assert_between(d->log.strayed, 0, 0.1);
    }
}

static void it_brakes_and_says_so_for_a_wall_too_near_to_stop_for(void **state) {
    test_drive *d = *state;
    d->may_be_unsafe = true;
    for (int body = 0; body < BODIES; body++) {
        choose_body(d, body);
        set_off(d, 6);
        drive_for(d, 1.5);
        draw_across(d, nose_of(d) + 0.2, RP_COST_LETHAL);
        for (int cycle = 1; cycle <= 10; cycle++) {
            drive_cycle(d);
            assert_false(d->command.safe);
            assert_between(d->velocity.speed, 0, 1.001 - 0.1 * cycle);
        }
    }
}

static void it_brakes_and_says_so_for_someone_who_steps_out_too_near(void **state) {
    test_drive *d = *state;
    d->may_be_unsafe = true;
    set_off(d, 6);
    drive_for(d, 1.5);
    drive_add_walker(d, (rp_moving_obstacle){nose_of(d) + PERSON + 0.2, 3, 0, 0, PERSON});
    drive_cycle(d);
    assert_false(d->command.safe);
    assert_between(d->velocity.speed, 0.899, 0.901);
}

static void pass_box(test_drive *d, int body) {
    choose_body(d, body);
    paint_box(&d->floor, 4.3, 2.8, 4.7, 3.2, RP_COST_LETHAL);
    set_off(d, 7);
    drive_home(d, 13);
    assert_between(d->log.strayed, 0.4, 1.2);
    assert_between(d->log.swerves, 0, 6);
}

static void a_round_robot_goes_round_a_box_on_its_path(void **state) { pass_box(*state, 0); }
static void a_car_goes_round_a_box_on_its_path(void **state) { pass_box(*state, 1); }

static void a_box_is_passed_on_the_side_that_is_open(void **state) {
    test_drive *d = *state;
    for (int side = -1; side <= 1; side += 2) {
        clear_floor(&d->floor, RP_COST_FREE);
        paint_box(&d->floor, 3, 3 + side * 0.2, 3.3, 3 - side * 3, RP_COST_LETHAL);
        set_off(d, 4);
        drive_home(d, 8);
    }
}

static void a_box_that_the_planner_cannot_see_is_passed_too(void **state) {
    test_drive *d = *state;
    for (int i = 0; i < 4; i++) {
        const rp_pose goal = {7, 3, 0};
        choose_body(d, i / 2);
        d->path_every_cycle = i % 2;
        drive_start(d, (rp_pose){1, 3, 0});
        if (i / 2)
            drive_by_vehicle(d, goal, true);
        else
            drive_by_robot(d, goal, 0.05);
        paint_box(&d->floor, 3.8, 2.85, 4.1, 3.15, RP_COST_LETHAL);
        drive_home(d, 14);
    }
}

static void a_box_on_the_goal_is_waited_for(void **state) {
    test_drive *d = *state;
    paint_box(&d->floor, 2.9, 2.9, 3.1, 3.1, RP_COST_LETHAL);
    set_off(d, 2);
    drive_for(d, 9);
    assert_waits(d);
    clear_floor(&d->floor, RP_COST_FREE);
    drive_home(d, 6);
}

/* Nobody need touch the robot on an open floor, even while it stands. */
static void meet(test_drive *d, rp_moving_obstacle person, double seconds) {
    for (int body = 0; body < BODIES; body++) {
        choose_body(d, body);
        set_off(d, 7);
        drive_add_walker(d, person);
        drive_home(d, seconds);
        assert_between(d->log.nearest_walker, d->def.berth / 2, 1.5);
        assert_between(d->log.swerves, 0, 6);
    }
}

static void someone_who_crosses_is_given_room(void **state) {
    meet(*state, (rp_moving_obstacle){4, 0, 0, 0.9, PERSON}, 12);
}

static void someone_ahead_who_stops_short_is_not_touched(void **state) {
    test_drive *d = *state;
    clear_floor(&d->floor, RP_COST_LETHAL);
    paint_box(&d->floor, 0, 2.6, 10, 3.4, RP_COST_FREE);
    d->def.berth = 0;
    set_off(d, 8);
    drive_add_walker(d, (rp_moving_obstacle){1.7, 3, 0.9, 0, PERSON});
    drive_for(d, 6);
    d->walkers[0].velocity_x = 0;
    drive_for(d, 2);
    assert_between(d->log.nearest_walker, 0.001, 0.5);
}

static void someone_head_on_is_passed(void **state) {
    meet(*state, (rp_moving_obstacle){8, 3, -0.8, 0, PERSON}, 12);
}

static void someone_who_stands_on_the_path_is_passed(void **state) {
    meet(*state, (rp_moving_obstacle){4.5, 3, 0, 0, PERSON}, 12);
}

static void someone_slow_is_overtaken(void **state) {
    meet(*state, (rp_moving_obstacle){3.2, 3, 0.2, 0, PERSON}, 12);
}

/* A long car cannot get aside in time. Each of its commands is still checked, so it is at rest when
 * it is reached. */
static void someone_who_overtakes_from_behind_is_let_by(void **state) {
    test_drive *d = *state;
    for (int body = 0; body < BODIES; body++) {
        choose_body(d, body);
        set_off(d, 7);
        drive_add_walker(d, (rp_moving_obstacle){-3, 3, 1.7, 0, PERSON});
        drive_home(d, 12);
        if (body == 0) assert_between(d->log.nearest_walker, d->def.berth / 2, 1.5);
    }
}

static void a_stream_of_people_is_crossed(void **state) {
    test_drive *d = *state;
    set_off(d, 6);
    for (int i = 0; i < 6; i++)
        drive_add_walker(d, (rp_moving_obstacle){3.5 + 0.3 * (i % 2), 1.5 - 0.9 * i, 0, 1, PERSON});
    drive_home(d, 16);
    assert_between(d->log.nearest_walker, 0.01, 1);
}

static void a_wider_berth_is_given_when_asked_for(void **state) {
    test_drive *d = *state;
    for (int wide = 0; wide < 2; wide++) {
        d->def.berth = wide * 0.8;
        set_off(d, 6);
        drive_add_walker(d, (rp_moving_obstacle){4, 3.6, 0, 0, PERSON});
        drive_home(d, 10);
        assert_between(d->log.nearest_walker, wide ? 0.6 : 0.09, wide ? 1.2 : 0.11);
    }
}

static void in_a_corridor_it_squeezes_by_or_waits(void **state) {
    test_drive *d = *state;
    clear_floor(&d->floor, RP_COST_LETHAL);
    paint_box(&d->floor, 0, 2.6, 10, 3.9, RP_COST_FREE);
    set_off(d, 4);
    drive_add_walker(d, (rp_moving_obstacle){3, 3.25, 0, 0, PERSON});
    drive_for(d, 14);
    assert_waits(d);
    set_off(d, 4);
    drive_add_walker(d,
                     (rp_moving_obstacle){3, 3.6, 0, 0, PERSON}); /* under a berth from the path */
    drive_home(d, 10);
}

static void unknown_space_is_a_wall_unless_it_may_be_entered(void **state) {
    test_drive *d = *state;
    paint_box(&d->floor, 2.5, 0, 10, 6, RP_COST_UNKNOWN);
    set_off(d, 3);
    drive_for(d, 4);
    assert_waits(d);
    d->def.enters_unknown = true;
    set_off(d, 3);
    drive_home(d, 4.6);
}

static void costs_short_of_lethal_do_not_count(void **state) {
    test_drive *d = *state;
    clear_floor(&d->floor, RP_COST_INSCRIBED);
    set_off(d, 1);
    drive_home(d, 2.6);
    d->floor.map.format = RP_OCCUPANCY;
    d->def.lethal_occupancy = 40;
    clear_floor(&d->floor, 39);
    set_off(d, 1);
    drive_home(d, 2.6);
    draw_across(d, 1.7, 40);
    set_off(d, 1);
    drive_for(d, 3);
    assert_waits(d);
}

static void a_rolling_window_serves_for_a_path_that_leads_beyond_it(void **state) {
    test_drive *d = *state;
    d->window = 4;
    d->floor.map.origin = (rp_pose){-3, 7, 0.4};
    paint_box(&d->floor, 4.3, 2.8, 4.7, 3.2, RP_COST_LETHAL);
    drive_start(d, on_floor(&d->floor, 1, 3, 0));
    drive_add_leg(d, 7, 0);
    drive_home(d, 12);
}

static void a_small_window_keeps_it_slow_enough_to_stop_within_that(void **state) {
    test_drive *d = *state;
    d->window = 2;
    drive_limits(d, 3, 1.5, 1, 3);
    set_off(d, 6);
    drive_home(d, 13);
    assert_between(d->log.top_speed, 0.7, sqrt(2 * 0.8));
    assert_between(d->log.strayed, 0, 0.05);
}

static void one_window_of_the_map_can_be_synced(void **state) {
    test_drive *d = *state;
    set_off(d, 6);
    drive_for(d, 1.5);
    const uint8_t post[] = {RP_COST_FREE, RP_COST_LETHAL, 9, RP_COST_FREE, RP_COST_LETHAL, 9};
    const rp_rect ahead = {(int32_t)(nose_of(d) / 0.05) + 3, 59, 2, 2};
    rp_command command;
    assert_ok(rp_controller_sync_window(d->controller, ahead, post, 3));
    rp_controller_command(d->controller, d->pose, d->velocity, nullptr, 0, &command);
    assert_false(command.safe);
    assert_ok(drive_cycle(d)); /* the whole map, which has no post */
    assert_true(d->command.safe);
}

static void a_start_in_a_wall_or_off_the_map_is_blocked(void **state) {
    test_drive *d = *state;
    d->may_be_unsafe = true;
    paint_box(&d->floor, 4, 0, 5, 6, RP_COST_LETHAL);
    const rp_pose places[] = {{4.5, 3, 0}, {3.95, 3, 0}, {0, 3, 0}, {-50, 3, 0}, {1e9, -1e9, 1}};
    for (size_t i = 0; i < 5; i++) {
        set_off(d, 2);
        d->pose = places[i];
        d->velocity = (rp_velocity){0.5, -0.4};
        assert_status(drive_cycle(d), RP_START_BLOCKED);
        assert_between(d->velocity.speed, 0.399, 0.401);
    }
}

static void a_body_that_grazes_a_wall_may_leave_it_but_go_no_deeper(void **state) {
    test_drive *d = *state;
    d->may_be_unsafe = true;
    paint_box(&d->floor, 0, 0, 0.75, 6, RP_COST_LETHAL);
    drive_start(d, (rp_pose){0.99, 3, 0});
    drive_add_leg(d, 1, 0);
    drive_home(d, 3);
    assert_true(d->command.safe);
    drive_start(d, (rp_pose){0.99, 3, HALF_TURN});
    drive_add_leg(d, 0.5, 0);
    drive_for(d, 3);
    assert_between(d->pose.x, 0.97, 1.1);
}

static void with_no_path_it_stops_along_its_arc(void **state) {
    test_drive *d = *state;
    drive_start(d, (rp_pose){3, 2, 0});
    assert_status(drive_cycle(d), RP_NO_PATH);
    drive_add_leg(d, 4, 3);
    drive_for(d, 1.5);
    const rp_velocity was = d->velocity;
    drive_by_poses(d, nullptr, 0);
    assert_status(drive_cycle(d), RP_NO_PATH);
    const double share = d->velocity.speed / was.speed;
    assert_between(d->velocity.turn_rate / was.turn_rate, share - 1e-9, share + 1e-9);
    drive_for(d, 0.9);
    assert_true(d->velocity.speed == 0 && d->velocity.turn_rate == 0);
    assert_int_equal(d->command.rollout_count, 0);
}

static bool at_once(void *calls) {
    ++*(int *)calls;
    return true;
}

static void a_budget_limits_the_rollouts_and_never_the_safety(void **state) {
    test_drive *d = *state;
    paint_box(&d->floor, 3, 2.8, 3.4, 3.2, RP_COST_LETHAL);
    set_off(d, 4);
    rp_controller_set_budget(d->controller, (rp_budget){.work = 1});
    for (int cycle = 0; cycle < 50; cycle++) {
        drive_cycle(d);
        assert_in_range(d->command.rollout_count, 1, 2);
    }
    assert_waits(d);

    rp_controller_set_budget(d->controller, (rp_budget){});
    const rp_pose before_the_box = d->pose = (rp_pose){2, 3, 0};
    drive_cycle(d);
    const size_t all = d->command.rollout_count;
    int calls = 0;
    rp_controller_set_budget(d->controller, (rp_budget){.cancel = at_once, .context = &calls});
    d->pose = before_the_box;
    drive_cycle(d);
    assert_true(calls > 0);
    assert_in_range(d->command.rollout_count, 1, all - 1);
}

static void a_robot_that_waited_for_lack_of_budget_goes_round_with_more(void **state) {
    test_drive *d = *state;
    paint_box(&d->floor, 3, 2.8, 3.4, 3.2, RP_COST_LETHAL);
    set_off(d, 4);
    rp_controller_set_budget(d->controller, (rp_budget){.work = 1});
    drive_for(d, 5);
    assert_waits(d);
    rp_controller_set_budget(d->controller, (rp_budget){});
    drive_home(d, 12);
}

static void change_body(test_drive *d, rp_footprint body) {
    assert_ok(rp_controller_set_footprint(d->controller, body));
    d->def.footprint = body;
}

static void a_load_that_is_too_wide_for_a_door_stops_it(void **state) {
    test_drive *d = *state;
    draw_across(d, 3, RP_COST_LETHAL);
    paint_box(&d->floor, 2.9, 2.7, 3.2, 3.3, RP_COST_FREE);
    set_off(d, 3);
    drive_for(d, 0.5);
    change_body(d, FORKLIFT);
    drive_for(d, 4);
    assert_waits(d);
    change_body(d, (rp_footprint){.radius = 0.25});
    drive_home(d, 6);
}

static void forks_slide_round_a_post_that_a_full_body_would_hit(void **state) {
    test_drive *d = *state;
    d->may_be_unsafe = true;
    d->def.footprint = FORKED;
    paint_box(&d->floor, 2.5, 2.9, 2.7, 3.1, RP_COST_LETHAL);
    set_off(d, 1);
    drive_home(d, 3);
    assert_int_equal(d->log.unsafe, 0);
    change_body(d, FORKLIFT);
    assert_status(drive_cycle(d), RP_START_BLOCKED);
}

int main() {
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(it_waits_for_a_wall_that_appears_and_goes_on_when_that_is_gone),
        DRIVE_TEST(a_wall_far_ahead_is_approached_along_the_path),
        DRIVE_TEST(it_brakes_and_says_so_for_a_wall_too_near_to_stop_for),
        DRIVE_TEST(it_brakes_and_says_so_for_someone_who_steps_out_too_near),
        DRIVE_TEST(a_round_robot_goes_round_a_box_on_its_path),
        DRIVE_TEST(a_car_goes_round_a_box_on_its_path),
        DRIVE_TEST(a_box_is_passed_on_the_side_that_is_open),
        DRIVE_TEST(a_box_that_the_planner_cannot_see_is_passed_too),
        DRIVE_TEST(a_box_on_the_goal_is_waited_for),
        DRIVE_TEST(someone_who_crosses_is_given_room),
        DRIVE_TEST(someone_ahead_who_stops_short_is_not_touched),
        DRIVE_TEST(someone_head_on_is_passed),
        DRIVE_TEST(someone_who_stands_on_the_path_is_passed),
        DRIVE_TEST(someone_slow_is_overtaken),
        DRIVE_TEST(someone_who_overtakes_from_behind_is_let_by),
        DRIVE_TEST(a_stream_of_people_is_crossed),
        DRIVE_TEST(a_wider_berth_is_given_when_asked_for),
        DRIVE_TEST(in_a_corridor_it_squeezes_by_or_waits),
        DRIVE_TEST(unknown_space_is_a_wall_unless_it_may_be_entered),
        DRIVE_TEST(costs_short_of_lethal_do_not_count),
        DRIVE_TEST(a_rolling_window_serves_for_a_path_that_leads_beyond_it),
        DRIVE_TEST(a_small_window_keeps_it_slow_enough_to_stop_within_that),
        DRIVE_TEST(one_window_of_the_map_can_be_synced),
        DRIVE_TEST(a_start_in_a_wall_or_off_the_map_is_blocked),
        DRIVE_TEST(a_body_that_grazes_a_wall_may_leave_it_but_go_no_deeper),
        DRIVE_TEST(with_no_path_it_stops_along_its_arc),
        DRIVE_TEST(a_budget_limits_the_rollouts_and_never_the_safety),
        DRIVE_TEST(a_robot_that_waited_for_lack_of_budget_goes_round_with_more),
        DRIVE_TEST(a_load_that_is_too_wide_for_a_door_stops_it),
        DRIVE_TEST(forks_slide_round_a_post_that_a_full_body_would_hit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
