/* A vehicle from one cycle to the next, as the map, its pose, its goal and its body change. */
#include <math.h>
#include <string.h>

#include "support/vehicle_yard.h"

constexpr uint8_t WALL = RP_COST_LETHAL;
constexpr rp_pose WEST = {1.5, 3, 0};
constexpr rp_pose EAST = {8.5, 3, 0};
constexpr rp_pose FAR_EAST = {28, 3, 0};

/* Calls in a second, at the default period. */
enum { SECOND = 10 };

static void set_near_door(yard *y, uint8_t value) {
    paint_box(&y->floor, 4.9, 2.3, 5.1, 3.7, value);
}

/* A wall between WEST and EAST, with a door in line with them and another at y = 10. */
static void draw_two_doors(yard *y) {
    refloor(y, 10, 12, 0.1, (rp_pose){});
    paint_box(&y->floor, 4.9, 0, 5.1, 12, WALL);
    paint_box(&y->floor, 4.9, 9.3, 5.1, 10.7, RP_COST_FREE);
    set_near_door(y, RP_COST_FREE);
}

static bool takes_near_door(const yard *y) { return crossing_of(y, 5) < 4; }

static void draw_chicane(yard *y) {
    paint_box(&y->floor, 3.4, 0, 3.6, 4, WALL);
    paint_box(&y->floor, 6.2, 2, 6.4, 6, WALL);
}

static double metres_from_end(const yard *y, rp_pose pose) {
    return hypot(end_of_drive(y).x - pose.x, end_of_drive(y).y - pose.y);
}

static uint8_t blamed_cell(const yard *y) {
    return y->floor.cells[y->path.blocked_by.y * y->floor.map.width + y->path.blocked_by.x];
}

/* Keeping and mending */

static void a_path_that_is_clear_is_kept_without_a_search(void **state) {
    yard *y = *state;
    draw_chicane(y);
    make_vehicle(y, FORKLIFT, 0.6, false);
    assert_drives(y, WEST, EAST);
    y->noted = y->last;
    for (int32_t call = 0; call < 3 * SECOND; call++) {
        paint_disc(&y->floor, 0.2 + 0.1 * call, 0.3, 0.1, WALL);
        assert_drives(y, WEST, EAST);
        assert_false(y->path.changed);
        assert_drive_is(y, &y->noted);
        assert_int_equal(y->path.work, 0);
    }
}

static void a_path_is_mended_round_an_obstacle_and_the_rest_is_kept(void **state) {
    yard *y = *state;
    refloor(y, 30, 6, 0.1, (rp_pose){});
    for (int32_t i = 0; i < 4; i++) {
        clear_floor(&y->floor, RP_COST_FREE);
        make_vehicle(y, FORKLIFT, i & 1, i & 2);
        assert_drives(y, WEST, FAR_EAST);
        y->noted = y->last;
        paint_disc(&y->floor, 14, 3.1, 0.3, WALL);
        assert_drives(y, WEST, FAR_EAST);
        assert_true(y->path.changed);
        for (size_t pose = 0; y->noted.poses[pose].x < 7; pose++)
            assert_true(is_same_pose(y->path.poses[pose], y->noted.poses[pose]));
        assert_in_range(poses_shared_at_end(y, &y->noted), 150, 300);
        assert_between(y->path.length, 26.5, 27.5);
    }
}

static void one_cell_under_a_corner_of_the_body_is_noticed(void **state) {
    yard *y = *state;
    make_vehicle(y, FORKLIFT, 1, false);
    assert_drives(y, WEST, EAST);
    y->floor.cells[66 * y->floor.map.width + 100] = WALL;
    assert_drives(y, WEST, EAST);
    assert_true(y->path.changed);
}

static void what_lies_behind_the_vehicle_does_not_matter(void **state) {
    yard *y = *state;
    make_vehicle(y, CART, 1, false);
    assert_drives(y, WEST, EAST);
    while (pose_ahead(y, 0).x < 5) assert_drives(y, pose_ahead(y, 3), EAST);
    const rp_pose pose = pose_ahead(y, 0);
    paint_box(&y->floor, 3, 0, pose.x - 0.55, 6, WALL);
    assert_drives(y, pose, EAST);
    assert_false(y->path.changed);
}

static void a_door_that_shuts_and_opens_changes_the_route_both_times(void **state) {
    yard *y = *state;
    draw_two_doors(y);
    for (int32_t i = 0; i < 4; i++) {
        const bool stubborn = i & 1;
        y->def.switch_margin = stubborn ? 0.9 : 0.1;
        make_vehicle(y, FORKLIFT, i & 2 ? 0.8 : 0, false);
        assert_drives(y, WEST, EAST);
        assert_true(takes_near_door(y));
        set_near_door(y, WALL);
        assert_drives(y, WEST, EAST);
        assert_false(takes_near_door(y));
        set_near_door(y, RP_COST_FREE);
        int32_t changes = 0;
        for (int32_t call = 0; call <= SECOND; call++) {
            assert_drives(y, WEST, EAST);
            changes += y->path.changed;
        }
        assert_int_equal(changes, !stubborn);
        assert_int_equal(takes_near_door(y), !stubborn);
    }
}

static void a_shorter_way_is_found_though_the_first_path_was_awkward(void **state) {
    yard *y = *state;
    /* Only a tight turn stands in the way: the disc within the body passes all along. */
    refloor(y, 14, 12, 0.1, (rp_pose){});
    paint_box(&y->floor, 4.8, 0, 7.6, 9, WALL);
    paint_box(&y->floor, 4.8, 2.5, 6.6, 3.5, RP_COST_FREE);
    paint_box(&y->floor, 5.7, 1.2, 6.6, 3.5, RP_COST_FREE);
    paint_box(&y->floor, 5.7, 1.2, 7.6, 2.1, RP_COST_FREE);
    const rp_pose goal = {11, 3, 0};
    make_vehicle(y, FORKLIFT, 1, false);
    assert_drives(y, WEST, goal);
    assert_false(takes_near_door(y));
    paint_box(&y->floor, 4.8, 2, 7.6, 4, RP_COST_FREE);
    for (int32_t call = 0; call <= SECOND; call++) assert_drives(y, WEST, goal);
    assert_true(takes_near_door(y));
}

static void no_path_is_said_until_a_door_opens(void **state) {
    yard *y = *state;
    make_vehicle(y, FORKLIFT, 1, false);
    assert_drives(y, WEST, EAST);
    paint_box(&y->floor, 4.9, 0, 5.1, 6, WALL);
    for (int32_t call = 0; call < 3; call++) assert_status(plan_drive(y, WEST, EAST), RP_NO_PATH);
    set_near_door(y, RP_COST_FREE);
    assert_drives(y, WEST, EAST);
}

/* Following */

static void a_path_is_kept_within_the_tracking_tolerance_and_joined_beyond_it(void **state) {
    yard *y = *state;
    refloor(y, 30, 6, 0.1, (rp_pose){});
    for (int32_t i = 0; i < 2; i++) {
        y->def.tracking_tolerance = i ? 0.4 : 0.15;
        make_vehicle(y, FORKLIFT, 1, false);
        assert_drives(y, WEST, FAR_EAST);
        y->noted = y->last;
        assert_ok(plan_drive(y, (rp_pose){2, 3 + y->def.tracking_tolerance - 0.01, 0}, FAR_EAST));
        assert_false(y->path.changed);
        assert_between(y->path.poses[0].x, 1.95, 2.05);
        assert_drives(y, (rp_pose){2.5, 3 + y->def.tracking_tolerance + 0.01, 0}, FAR_EAST);
        assert_true(y->path.changed);
        assert_in_range(poses_shared_at_end(y, &y->noted), 350, 520);
    }
}

static void a_wrong_heading_counts_as_straying(void **state) {
    yard *y = *state;
    make_vehicle(y, FORKLIFT, 1, false);
    assert_drives(y, WEST, EAST);
    assert_drives(y, (rp_pose){1.6, 3, 0.4}, EAST);
    assert_drives(y, (rp_pose){4, 3, HALF_TURN}, EAST);
}

static void a_vehicle_that_stands_beside_its_path_is_joined_to_it(void **state) {
    yard *y = *state;
    make_vehicle(y, FORKLIFT, 1, false);
    assert_drives(y, WEST, EAST);
    const rp_pose beside = {1.6, 3.1, 0};
    int32_t changes = 0;
    for (int32_t call = 0; call < 4 * SECOND; call++) {
        assert_ok(plan_drive(y, beside, EAST));
        changes += y->path.changed;
    }
    assert_int_equal(changes, 1);
    assert_true(is_same_pose(y->path.poses[0], beside));
}

static void a_vehicle_that_is_carried_along_its_path_goes_on_from_there(void **state) {
    yard *y = *state;
    draw_chicane(y);
    make_vehicle(y, CART, 0.6, false);
    assert_drives(y, WEST, EAST);
    const double length = y->path.length;
    assert_drives(y, pose_ahead(y, y->path.count * 3 / 4), EAST);
    assert_between(y->path.length, 0, length / 3);
    assert_drives(y, WEST, EAST);
}

/* One pose at each call, and never quite on it. */
static void assert_follows_with_noise(yard *y, rp_pose goal) {
    y->noted = y->last;
    for (size_t i = 0; i < y->noted.count; i++) {
        const rp_pose exact = y->noted.poses[i];
        const double t = (double)i;
        const rp_pose pose = {exact.x + 0.01 * sin(t), exact.y + 0.01 * cos(2 * t),
                              exact.yaw + 0.01 * sin(3 * t)};
        assert_ok(plan_drive(y, pose, goal));
        assert_false(y->path.changed);
        const double left = (double)(y->noted.count - i);
        assert_between((double)y->path.count, left - 6, left + 6);
    }
    assert_true(y->path.arrived);
}

static void a_path_is_followed_through_its_reversals(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 0, 2.6, 10, 6, WALL);
    const rp_pose goal = {4, 1.9, HALF_TURN};
    make_vehicle(y, FORKLIFT, 1.2, true);
    assert_drives(y, (rp_pose){5, 0.7, 0}, goal);
    assert_true(tally_drive(&y->path).cusps > 0);
    assert_follows_with_noise(y, goal);
}

static void a_path_that_crosses_itself_is_followed_all_the_way_round(void **state) {
    yard *y = *state;
    refloor(y, 12, 12, 0.1, (rp_pose){-6, -6, 0});
    const rp_pose goal = {0.3, 0.25, 0};
    make_vehicle(y, CART, 1, false);
    assert_drives(y, (rp_pose){}, goal);
    assert_between(y->path.length, 2 * HALF_TURN, 8);
    assert_follows_with_noise(y, goal);
}

static void a_goal_that_moves_a_little_changes_only_the_end(void **state) {
    yard *y = *state;
    refloor(y, 30, 6, 0.1, (rp_pose){});
    draw_chicane(y);
    make_vehicle(y, FORKLIFT, 0.6, false);
    assert_drives(y, WEST, FAR_EAST);
    y->noted = y->last;
    for (int32_t i = 1; i <= 5; i++) {
        assert_drives(y, WEST, (rp_pose){28 + 0.02 * i, 3 + 0.03 * i * i, 0.01 * i});
        assert_true(y->path.changed);
        for (size_t pose = 0; y->noted.poses[pose].x < 18; pose++)
            assert_true(is_same_pose(y->path.poses[pose], y->noted.poses[pose]));
        assert_between((double)y->path.count, 0, (double)y->noted.count + 30);
    }
}

static void a_goal_that_trembles_does_not_send_a_car_round_again(void **state) {
    yard *y = *state;
    make_vehicle(y, CART, 1, false);
    assert_drives(y, WEST, (rp_pose){5, 3, 0});
    for (int32_t call = 0; call < 100 && !y->path.arrived; call++) {
        assert_ok(plan_drive(y, pose_ahead(y, 2), (rp_pose){5, 3 + 0.02 * sin(call), 0}));
        assert_between(y->path.length, 0, 3.5);
    }
    assert_true(y->path.arrived);
}

static void a_goal_that_moves_into_a_wall_is_blocked(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 9.05, 0, 10, 6, WALL);
    assert_drives(y, WEST, EAST);
    assert_status(plan_drive(y, WEST, (rp_pose){8.7, 3, 0}), RP_GOAL_BLOCKED);
    assert_drives(y, WEST, EAST);
}

/* Patience, and goals that cannot be reached */

static void a_patient_vehicle_waits_short_of_a_door_and_then_goes_round(void **state) {
    yard *y = *state;
    draw_two_doors(y);
    y->def.patience = 2;
    for (int32_t i = 1; i <= 2; i++) {
        y->def.wait_distance = 0.5 * i;
        y->def.period = 0.1 * i;
        set_near_door(y, RP_COST_FREE);
        make_vehicle(y, FORKLIFT, 0.8, true);
        assert_drives(y, WEST, EAST);
        set_near_door(y, WALL);
        for (int32_t call = 0; call < 2 * SECOND / i; call++) {
            assert_status(plan_drive(y, pose_ahead(y, 5), EAST), RP_WAITING);
            assert_int_equal(y->path.changed, call == 0);
            assert_in_range(y->path.blocked_by.x, 49, 50);
            assert_in_range(y->path.blocked_by.y, 26, 33);
            const double gap = 4.9 - (end_of_drive(y).x + 1);
            assert_between(gap, y->def.wait_distance - 0.05, y->def.wait_distance + 0.5);
        }
        assert_drives(y, pose_ahead(y, 0), EAST);
        assert_false(takes_near_door(y));
    }
}

static void a_patient_vehicle_goes_on_when_the_door_clears(void **state) {
    yard *y = *state;
    draw_two_doors(y);
    y->def.patience = 1;
    make_vehicle(y, FORKLIFT, 0.8, false);
    assert_drives(y, WEST, EAST);
    y->noted = y->last;
    set_near_door(y, WALL);
    for (int32_t call = 0; call < SECOND / 2; call++)
        assert_status(plan_drive(y, WEST, EAST), RP_WAITING);
    set_near_door(y, RP_COST_FREE);
    assert_drives(y, WEST, EAST);
    assert_true(y->path.changed);
    assert_drive_is(y, &y->noted);
}

static void a_patient_vehicle_steers_round_what_leaves_room(void **state) {
    yard *y = *state;
    y->def.patience = 10;
    make_vehicle(y, CART, 1, false);
    assert_drives(y, WEST, EAST);
    paint_disc(&y->floor, 5, 3, 0.25, WALL);
    assert_drives(y, WEST, EAST);
}

static void a_patient_vehicle_waits_for_a_goal_that_someone_stands_on(void **state) {
    yard *y = *state;
    y->def.patience = 1;
    for (int32_t from_the_start = 0; from_the_start < 2; from_the_start++) {
        make_vehicle(y, CART, 1, false);
        if (!from_the_start) assert_drives(y, WEST, EAST);
        paint_disc(&y->floor, EAST.x, EAST.y, 0.25, WALL);
        for (int32_t call = 0; call < SECOND; call++) {
            assert_status(plan_drive(y, WEST, EAST), RP_WAITING);
            assert_int_equal(blamed_cell(y), WALL);
            assert_between(body_clearance(&y->floor, CART, end_of_drive(y), 2), 0.45, 1.1);
        }
        assert_status(plan_drive(y, WEST, EAST), RP_GOAL_BLOCKED);
        clear_floor(&y->floor, RP_COST_FREE);
        assert_drives(y, WEST, EAST);
    }
}

static void the_cell_to_blame_follows_someone_who_moves_about_the_goal(void **state) {
    yard *y = *state;
    y->def.patience = 5;
    make_vehicle(y, CART, 1, false);
    for (int32_t call = 0; call < 4; call++) {
        clear_floor(&y->floor, RP_COST_FREE);
        paint_disc(&y->floor, 8.3 + 0.2 * call, 3, 0.1, WALL);
        assert_status(plan_drive(y, WEST, EAST), RP_WAITING);
        assert_int_equal(blamed_cell(y), WALL);
    }
}

static void a_vehicle_that_waits_beside_a_blocked_path_is_not_sent_to_it(void **state) {
    yard *y = *state;
    y->def.patience = 5;
    make_vehicle(y, CART, 1, false);
    assert_drives(y, WEST, EAST);
    paint_box(&y->floor, 1.5, 0, 10, 3.4, WALL);
    const rp_pose beside = {1.6, 4, 0};
    const rp_status status = plan_drive(y, beside, EAST);
    assert_true(status == RP_WAITING || status == RP_GOAL_BLOCKED);
    if (y->path.count > 0) assert_true(is_same_pose(y->path.poses[0], beside));
}

static void a_blocked_goal_is_neared_within_the_tolerance_and_reached_once_clear(void **state) {
    yard *y = *state;
    paint_disc(&y->floor, EAST.x, EAST.y, 0.25, WALL);
    y->def.goal_tolerance = 0.4;
    make_vehicle(y, CART, 1, false);
    assert_status(plan_drive(y, WEST, EAST), RP_GOAL_BLOCKED);
    y->def.goal_tolerance = 1.2;
    remake_vehicle(y);
    assert_status(plan_drive(y, WEST, EAST), RP_NEAR_GOAL);
    assert_between(metres_from_end(y, EAST), 0.5, 0.8);
    for (int32_t call = 0; call < SECOND; call++) {
        assert_status(plan_drive(y, pose_ahead(y, 2), EAST), RP_NEAR_GOAL);
        assert_false(y->path.changed);
    }
    clear_floor(&y->floor, RP_COST_FREE);
    assert_drives(y, pose_ahead(y, 0), EAST);
}

static void a_goal_that_is_cut_off_is_neared_and_arrived_at(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 7.6, 0, 7.8, 6, WALL);
    y->def.goal_tolerance = 1;
    make_vehicle(y, CART, 1, false);
    assert_status(plan_drive(y, WEST, EAST), RP_NO_PATH);
    y->def.goal_tolerance = 2;
    remake_vehicle(y);
    assert_status(plan_drive(y, WEST, EAST), RP_NEAR_GOAL);
    assert_between(metres_from_end(y, EAST), 1.2, 1.7);
    for (int32_t call = 0; call < 4 * SECOND; call++) {
        assert_status(plan_drive(y, pose_ahead(y, 6), EAST), RP_NEAR_GOAL);
        assert_false(y->path.changed);
    }
    assert_true(y->path.arrived);
    paint_box(&y->floor, 7.6, 0, 7.8, 6, RP_COST_FREE);
    rp_status status = RP_NEAR_GOAL;
    for (int32_t call = 0; call <= SECOND; call++) status = plan_drive(y, pose_ahead(y, 0), EAST);
    assert_ok(status);
}

static void a_wide_tolerance_ends_as_near_as_a_narrow_one(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 7, 0, 7.2, 6, WALL);
    const double tolerances[] = {3, 50, 1e300};
    for (size_t i = 0; i < 3; i++) {
        y->def.goal_tolerance = tolerances[i];
        remake_vehicle(y);
        assert_status(plan_drive(y, WEST, EAST), RP_NEAR_GOAL);
        assert_between(metres_from_end(y, EAST), 2, 2.3);
    }
}

/* Drift */

/* For a cart that overlaps the wall below y = 1. */
static void assert_is_led_out(yard *y, rp_pose pose) {
    paint_box(&y->floor, 0, 0, 10, 1, WALL);
    assert_false(body_is_clear(&y->floor, CART, pose));
    for (int32_t radius = 0; radius <= 1; radius++) {
        make_vehicle(y, CART, radius, true);
        assert_drives(y, pose, EAST);
        assert_in_range(y->path.escaping, 1, 60);
        for (size_t i = 0; i < y->path.escaping; i++)
            assert_true(body_is_clear(&y->floor, (rp_footprint){.radius = 0.2}, y->path.poses[i]));
        for (int32_t call = 0; call < 100 && !y->path.arrived; call++)
            assert_drives(y, pose_ahead(y, 4), EAST);
        assert_true(y->path.arrived);
        assert_int_equal(y->path.escaping, 0);
    }
}

static void a_body_with_its_tail_in_a_wall_is_led_out(void **state) {
    assert_is_led_out(*state, (rp_pose){2, 1.33, 0.1});
}

static void a_body_with_its_nose_in_a_wall_is_led_out(void **state) {
    assert_is_led_out(*state, (rp_pose){2, 1.33, -0.1});
}

static void a_body_with_its_side_in_a_wall_is_led_out(void **state) {
    assert_is_led_out(*state, (rp_pose){2, 1.28, 0});
}

static void an_escape_touches_nothing_that_the_body_does_not_already(void **state) {
    yard *y = *state;
    const rp_pose pose = {2, 3, 0};
    for (int32_t step = 0; step < 8; step++) {
        clear_floor(&y->floor, RP_COST_FREE);
        /* A post that would graze the other side, a little further on. */
        paint_box(&y->floor, 2.55 + 0.05 * step, 3.25, 2.6 + 0.05 * step, 3.3, WALL);
        paint_box(&y->floor, 1.5, 2.7, 1.7, 2.75, WALL);
        make_vehicle(y, CART, 1, true);
        const rp_pose drifted = {pose.x, pose.y - 0.01 - 0.002 * step, 0};
        assert_drives(y, drifted, EAST);
        assert_true(y->path.escaping > 0);
        paint_box(&y->floor, 1.5, 2.7, 1.7, 2.75, RP_COST_FREE);
        for (size_t i = 0; i < y->path.count; i++)
            assert_true(body_is_clear(&y->floor, CART, y->path.poses[i]));
    }
}

static void a_body_deep_in_a_wall_is_blocked_and_plans_again_once_clear(void **state) {
    yard *y = *state;
    make_vehicle(y, FORKLIFT, 1, true);
    assert_drives(y, WEST, EAST);
    paint_disc(&y->floor, 2.1, 3, 0.1, WALL);
    assert_status(plan_drive(y, WEST, EAST), RP_START_BLOCKED);
    assert_int_equal(blamed_cell(y), WALL);
    clear_floor(&y->floor, RP_COST_FREE);
    assert_drives(y, WEST, EAST);
    assert_status(plan_drive(y, (rp_pose){0.5, 3, HALF_TURN}, EAST), RP_START_BLOCKED);
    assert_int_equal(y->path.blocked_by.x, -1);
}

/* The body and the map */

static void take_body(yard *y, rp_footprint body) {
    assert_ok(rp_vehicle_set_footprint(y->vehicle, body));
    y->def.footprint = body;
}

static void a_new_footprint_keeps_the_path_only_if_it_fits(void **state) {
    yard *y = *state;
    draw_two_doors(y);
    paint_box(&y->floor, 4.9, 8.5, 5.1, 11.5, RP_COST_FREE);
    make_vehicle(y, FORKED, 0.8, false);
    assert_drives(y, WEST, EAST);
    take_body(y, FORKLIFT);
    assert_ok(plan_unsynced(y, WEST, EAST));
    assert_false(y->path.changed);
    take_body(y, (rp_footprint){FORKLIFT.vertices, FORKLIFT.count, 0.4});
    assert_ok(plan_unsynced(y, WEST, EAST));
    assert_false(takes_near_door(y));
    take_body(y, FORKED);
    for (int32_t call = 0; call <= SECOND; call++) assert_drives(y, WEST, EAST);
    assert_true(takes_near_door(y));
}

static void a_footprint_is_copied(void **state) {
    yard *y = *state;
    rp_vertex corners[4];
    memcpy(corners, CART.vertices, sizeof corners);
    draw_chicane(y);
    assert_drives(y, WEST, EAST);
    y->noted = y->last;
    make_vehicle(y, (rp_footprint){corners, 4, 0}, 0, false);
    memset(corners, 0, sizeof corners);
    y->def.footprint = CART;
    assert_drives(y, WEST, EAST);
    assert_drive_is(y, &y->noted);
}

/* Shows the part of a world of posts that lies from `left` to `right`. */
static void show_posts(yard *y, double left, double right) {
    refloor(y, right - left, 6, 0.1, (rp_pose){left, 0, 0});
    for (int32_t post = 1; post < 6; post++)
        paint_disc(&y->floor, 4.5 * post - left, post % 2 ? 2.7 : 3.3, 0.42, WALL);
}

static void a_map_that_rolls_under_a_clear_path_leaves_it_be(void **state) {
    yard *y = *state;
    show_posts(y, -4, 14);
    make_vehicle(y, CART, 0.8, false);
    const rp_pose goal = {11.5, 3, 0};
    assert_drives(y, WEST, goal);
    for (int32_t call = 1; call < 40; call++) {
        show_posts(y, -4 + 0.2 * call, 14 + 0.2 * call);
        assert_drives(y, pose_ahead(y, 5), goal);
        assert_false(y->path.changed);
    }
}

static void a_far_goal_is_reached_on_a_map_that_rolls_or_grows(void **state) {
    yard *y = *state;
    y->def.beyond_edge = 30;
    for (int32_t grows = 0; grows < 2; grows++) {
        make_vehicle(y, FORKLIFT, 0.8, true);
        rp_pose pose = WEST;
        y->path.arrived = false;
        for (int32_t call = 0; call < 100 && !y->path.arrived; call++) {
            show_posts(y, grows ? -4 : round(pose.x) - 5, round(pose.x) + 5);
            assert_drives(y, pose, FAR_EAST);
            pose = pose_ahead(y, 12);
        }
        assert_true(y->path.arrived);
    }
}

static void a_map_that_shifts_or_shrinks_is_checked_again(void **state) {
    yard *y = *state;
    y->def.inflation_distance = 0;
    make_vehicle(y, CART, 1, false);
    paint_box(&y->floor, 4.5, 0, 5.5, 2.65, WALL);
    assert_drives(y, WEST, EAST);
    /* The same cells, by less than half of one at a time. */
    for (int32_t i = 0; i < 6; i++) {
        y->floor.map.origin.y += 0.02;
        assert_drives(y, WEST, EAST);
    }
    y->floor.map.origin.yaw = 0.05;
    assert_drives(y, WEST, EAST);
    refloor(y, 10, 6, 0.1, (rp_pose){});
    paint_box(&y->floor, 4.5, 0, 5.5, 4.5, WALL);
    assert_drives(y, WEST, EAST);
    y->floor.map.height = 50;
    assert_status(plan_drive(y, WEST, EAST), RP_NO_PATH);
}

static void a_window_does_what_a_whole_map_would(void **state) {
    yard *y = *state;
    for (int32_t by_window = 0; by_window < 2; by_window++) {
        clear_floor(&y->floor, RP_COST_FREE);
        make_vehicle(y, FORKLIFT, 1, false);
        assert_drives(y, WEST, EAST);
        paint_box(&y->floor, 5, 2.5, 5.5, 3.2, WALL);
        const size_t stride = (size_t)y->floor.map.width;
        assert_ok(by_window ? rp_vehicle_sync_window(y->vehicle, (rp_rect){100, 50, 10, 14},
                                                     y->floor.cells + 50 * stride + 100, stride)
                            : rp_vehicle_sync(y->vehicle, &y->floor.map));
        assert_ok(plan_unsynced(y, WEST, EAST));
        assert_true(y->path.changed);
        if (by_window) assert_drive_is(y, &y->noted);
        y->noted = y->last;
    }
}

/* Budgets */

/* Returns how many calls it took. */
static int32_t finish_within(yard *y, uint64_t budget, void (*disturb)(yard *, int32_t)) {
    rp_vehicle_set_budget(y->vehicle, (rp_budget){.work = budget});
    for (int32_t calls = 1; calls < 2'000; calls++) {
        if (disturb) disturb(y, calls);
        const rp_status status = plan_unsynced(y, WEST, EAST);
        assert_in_range(y->path.work, 0, budget);
        if (status == RP_PENDING) continue;
        assert_ok(status);
        return calls;
    }
    fail_msg("the search never ends");
    return 0;
}

static void any_budget_gives_the_path_that_none_does(void **state) {
    yard *y = *state;
    draw_chicane(y);
    for (int32_t i = 0; i < 3; i++) {
        make_vehicle(y, FORKLIFT, 0.4 * i, i == 2);
        assert_drives(y, WEST, EAST);
        y->noted = y->last;
        const uint64_t work = y->path.work;
        for (uint64_t budget = 1; budget < 100; budget *= 7) {
            remake_vehicle(y);
            assert_ok(rp_vehicle_sync(y->vehicle, &y->floor.map));
            assert_in_range(finish_within(y, budget, nullptr), work / budget / 2,
                            2 * work / budget + 2);
            assert_drive_is(y, &y->noted);
        }
    }
}

static void flicker(yard *y, int32_t call) {
    paint_disc(&y->floor, 4.9, 0.3, 0.1, call % 2 ? WALL : RP_COST_FREE);
    paint_disc(&y->floor, 4.9, 3, 0.1, (uint8_t)(call % 3 * 20));
    assert_ok(rp_vehicle_sync(y->vehicle, &y->floor.map));
}

static void a_search_ends_though_the_map_changes_at_every_call(void **state) {
    yard *y = *state;
    refloor(y, 10, 6, 0.1, (rp_pose){});
    draw_chicane(y);
    make_vehicle(y, FORKLIFT, 0.6, false);
    assert_drives(y, WEST, EAST);
    const uint64_t work = y->path.work;
    for (uint64_t budget = 2; budget <= 50; budget *= 5) {
        remake_vehicle(y);
        assert_in_range(finish_within(y, budget, flicker), 2, 5 * work / budget);
    }
}

static void a_wall_that_rises_during_a_search_is_not_driven_through(void **state) {
    yard *y = *state;
    draw_two_doors(y);
    make_vehicle(y, FORKLIFT, 0.8, false);
    const rp_pose pose = {1.5, 1, 1};
    rp_vehicle_set_budget(y->vehicle, (rp_budget){.work = 2});
    int32_t calls = 0;
    while (plan_drive(y, pose, EAST) == RP_PENDING) assert_in_range(++calls, 1, 1000);
    assert_true(calls > 2);
    for (int32_t pause = 1; pause <= calls; pause += 1 + calls / 12) {
        set_near_door(y, RP_COST_FREE);
        reset_vehicle(y);
        rp_vehicle_set_budget(y->vehicle, (rp_budget){.work = 2});
        for (int32_t call = 0; call < pause; call++) (void)plan_drive(y, pose, EAST);
        set_near_door(y, WALL);
        rp_vehicle_set_budget(y->vehicle, (rp_budget){});
        assert_drives(y, pose, EAST);
        assert_false(takes_near_door(y));
    }
}

static void a_paused_call_offers_the_last_path_only_while_it_is_safe(void **state) {
    yard *y = *state;
    draw_two_doors(y);
    make_vehicle(y, FORKLIFT, 0.8, false);
    assert_drives(y, WEST, EAST);
    set_near_door(y, WALL);
    rp_vehicle_set_budget(y->vehicle, (rp_budget){.work = 1});
    assert_status(plan_drive(y, WEST, EAST), RP_PENDING);
    assert_int_equal(y->path.count, 0);
    finish_within(y, 50, nullptr);
    y->noted = y->last;
    set_near_door(y, RP_COST_FREE);
    rp_vehicle_set_budget(y->vehicle, (rp_budget){.work = 1});
    for (int32_t call = 0; plan_drive(y, WEST, EAST) != RP_PENDING; call++)
        assert_true(call <= SECOND);
    assert_drive_is(y, &y->noted);
    finish_within(y, 5, nullptr);
    assert_true(takes_near_door(y));
}

static bool count_and_cancel(void *polls) {
    ++*(int32_t *)polls;
    return true;
}

static void a_search_that_is_cancelled_at_every_poll_ends_with_the_same_path(void **state) {
    yard *y = *state;
    draw_chicane(y);
    make_vehicle(y, FORKLIFT, 0.6, false);
    assert_drives(y, WEST, EAST);
    y->noted = y->last;
    remake_vehicle(y);
    int32_t polls = 0, pauses = 0;
    rp_vehicle_set_budget(y->vehicle, (rp_budget){.cancel = count_and_cancel, .context = &polls});
    while (plan_drive(y, WEST, EAST) == RP_PENDING) {
        assert_in_range(++pauses, 1, 1000);
        assert_int_equal(polls, pauses);
        assert_in_range(y->path.work, 1, 64);
    }
    assert_true(pauses > 1);
    assert_drive_is(y, &y->noted);
}

static void a_vehicle_that_is_reset_plans_as_a_new_one(void **state) {
    yard *y = *state;
    draw_chicane(y);
    y->def.patience = 1;
    make_vehicle(y, FORKLIFT, 0.6, true);
    assert_drives(y, WEST, EAST);
    y->noted = y->last;
    const rp_vehicle_path first = y->path;
    for (int32_t history = 0; history < 3; history++) {
        paint_box(&y->floor, 3.4, 4, 3.6, 6, history == 0 ? WALL : 100);
        rp_vehicle_set_budget(y->vehicle, (rp_budget){.work = history == 1 ? 5 : 0});
        (void)plan_drive(y, history == 0 ? WEST : (rp_pose){1, 1, 1}, EAST);
        rp_vehicle_set_budget(y->vehicle, (rp_budget){});
        paint_box(&y->floor, 3.4, 4, 3.6, 6, RP_COST_FREE);
        assert_ok(rp_vehicle_sync(y->vehicle, &y->floor.map));
        reset_vehicle(y);
        assert_ok(plan_unsynced(y, WEST, EAST));
        assert_drive_is(y, &y->noted);
        assert_int_equal(y->path.work, first.work);
        assert_true(y->path.cost == first.cost);
    }
    rp_vehicle_set_budget(y->vehicle, (rp_budget){.work = 1});
    reset_vehicle(y);
    assert_status(plan_unsynced(y, WEST, EAST), RP_PENDING);
}

int main() {
    const struct CMUnitTest tests[] = {
        VEHICLE_TEST(a_path_that_is_clear_is_kept_without_a_search),
        VEHICLE_TEST(a_path_is_mended_round_an_obstacle_and_the_rest_is_kept),
        VEHICLE_TEST(one_cell_under_a_corner_of_the_body_is_noticed),
        VEHICLE_TEST(what_lies_behind_the_vehicle_does_not_matter),
        VEHICLE_TEST(a_door_that_shuts_and_opens_changes_the_route_both_times),
        VEHICLE_TEST(a_shorter_way_is_found_though_the_first_path_was_awkward),
        VEHICLE_TEST(no_path_is_said_until_a_door_opens),
        VEHICLE_TEST(a_path_is_kept_within_the_tracking_tolerance_and_joined_beyond_it),
        VEHICLE_TEST(a_wrong_heading_counts_as_straying),
        VEHICLE_TEST(a_vehicle_that_stands_beside_its_path_is_joined_to_it),
        VEHICLE_TEST(a_vehicle_that_is_carried_along_its_path_goes_on_from_there),
        VEHICLE_TEST(a_path_is_followed_through_its_reversals),
        VEHICLE_TEST(a_path_that_crosses_itself_is_followed_all_the_way_round),
        VEHICLE_TEST(a_goal_that_moves_a_little_changes_only_the_end),
        VEHICLE_TEST(a_goal_that_trembles_does_not_send_a_car_round_again),
        VEHICLE_TEST(a_goal_that_moves_into_a_wall_is_blocked),
        VEHICLE_TEST(a_patient_vehicle_waits_short_of_a_door_and_then_goes_round),
        VEHICLE_TEST(a_patient_vehicle_goes_on_when_the_door_clears),
        VEHICLE_TEST(a_patient_vehicle_steers_round_what_leaves_room),
        VEHICLE_TEST(a_patient_vehicle_waits_for_a_goal_that_someone_stands_on),
        VEHICLE_TEST(the_cell_to_blame_follows_someone_who_moves_about_the_goal),
        VEHICLE_TEST(a_vehicle_that_waits_beside_a_blocked_path_is_not_sent_to_it),
        VEHICLE_TEST(a_blocked_goal_is_neared_within_the_tolerance_and_reached_once_clear),
        VEHICLE_TEST(a_goal_that_is_cut_off_is_neared_and_arrived_at),
        VEHICLE_TEST(a_wide_tolerance_ends_as_near_as_a_narrow_one),
        VEHICLE_TEST(a_body_with_its_tail_in_a_wall_is_led_out),
        VEHICLE_TEST(a_body_with_its_nose_in_a_wall_is_led_out),
        VEHICLE_TEST(a_body_with_its_side_in_a_wall_is_led_out),
        VEHICLE_TEST(an_escape_touches_nothing_that_the_body_does_not_already),
        VEHICLE_TEST(a_body_deep_in_a_wall_is_blocked_and_plans_again_once_clear),
        VEHICLE_TEST(a_new_footprint_keeps_the_path_only_if_it_fits),
        VEHICLE_TEST(a_footprint_is_copied),
        VEHICLE_TEST(a_map_that_rolls_under_a_clear_path_leaves_it_be),
        VEHICLE_TEST(a_far_goal_is_reached_on_a_map_that_rolls_or_grows),
        VEHICLE_TEST(a_map_that_shifts_or_shrinks_is_checked_again),
        VEHICLE_TEST(a_window_does_what_a_whole_map_would),
        VEHICLE_TEST(any_budget_gives_the_path_that_none_does),
        VEHICLE_TEST(a_search_ends_though_the_map_changes_at_every_call),
        VEHICLE_TEST(a_wall_that_rises_during_a_search_is_not_driven_through),
        VEHICLE_TEST(a_paused_call_offers_the_last_path_only_while_it_is_safe),
        VEHICLE_TEST(a_search_that_is_cancelled_at_every_poll_ends_with_the_same_path),
        VEHICLE_TEST(a_vehicle_that_is_reset_plans_as_a_new_one),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
