/* A cleaning robot's battery, and its way into and out of the dock. */
#include "support/cleaner.h"

static void start_with_battery(cleaner *c, double capacity) {
    c->def.range_reserve = 1;
    c->def.horizon = 1;
    c->capacity = capacity;
    start_on(c, &c->floor.map);
}

static void it_turns_back_with_its_margin_and_reserve(void **state) {
    cleaner *c = *state;
    start_with_battery(c, 15);
    double range = 0;
    for (; range = c->range, run_cycle(c) == RP_CLEANING;)
        assert_between(range, 1.25 * c->path.way_home + 1, 15);
    assert_int_equal(c->path.phase, RP_RETURNING);
    assert_between(range - 1.25 * c->path.way_home, 1, 1 + 3 * c->step);
    assert_between(c->path.length - c->path.way_home, -1e-9, 1e-9);

    /* More range is not a charge. */
    c->range = 100;
    const double covered = read_areas(c).covered;
    while (run_cycle(c) == RP_RETURNING) assert_true(read_areas(c).covered == covered);
    assert_int_equal(c->path.phase, RP_CHARGING);
}

static void it_waits_in_the_dock_and_goes_on_where_it_left_off(void **state) {
    cleaner *c = *state;
    start_with_battery(c, INFINITY);
    do run_for(c, 5);
    while (metres_apart(c->pose, c->dock) < 2);
    const rp_pose left_off = c->pose;
    c->range = 0;
    assert_ok(plan_cycle(c));
    assert_int_equal(c->path.phase, RP_RETURNING);
    c->range = INFINITY;
    for (; c->path.phase == RP_RETURNING && c->cycles < 1000; drive_step(c))
        assert_ok(plan_cycle(c));
    for (int i = 0; i < 3; i++) {
        assert_ok(plan_cycle(c));
        assert_int_equal(c->path.phase, RP_CHARGING);
    }

    rp_coverage_resume(c->coverage);
    const double limit = c->driven + metres_apart(c->pose, left_off) + 2 * c->step;
    while (metres_apart(c->pose, left_off) > c->step) {
        assert_int_equal(run_cycle(c), RP_CLEANING);
        assert_between(c->driven, 0, limit);
    }
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
    assert_int_equal(c->plans, 1);
}

static void three_charges_cover_a_flat(void **state) {
    cleaner *c = *state;
    c->def.horizon = 1;
    c->def.approach.length = 0.4;
    c->def.range_reserve = 2;
    start_in_flat(c, (flat_def){3, 6, 4, 0.05, 0});
    sweep_route(c);
    const double planned = c->path.length;
    c->capacity = 0.3 * planned + 8;
    start_on(c, c->map);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
    assert_in_range(c->charges, 2, 4);
    assert_between(c->driven, planned, planned + 14 * c->charges);
}

static void no_range_keeps_it_in_the_dock(void **state) {
    cleaner *c = *state;
    start_with_battery(c, 0);
    for (int i = 0; i < 3; i++) assert_int_equal(run_cycle(c), RP_CHARGING);
    c->range = c->capacity = INFINITY;
    assert_int_equal(run_cycle(c), RP_CLEANING);
}

static void a_charge_that_is_all_reserve_finishes(void **state) {
    cleaner *c = *state;
    start_with_battery(c, 0.9);
    assert_int_equal(run_cycle(c), RP_CHARGING);
    for (int i = 0; i < 3; i++) assert_int_equal(run_cycle(c), RP_FINISHED);
    c->range = INFINITY;
    rp_coverage_resume(c->coverage);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
}

static void floor_beyond_the_battery_is_left_after_few_trips(void **state) {
    cleaner *c = *state;
    resize_floor(c, 24, 1.2);
    c->step = 0.4;
    start_with_battery(c, 25);
    run_until(c, RP_FINISHED);
    assert_in_range(c->charges, 1, 6);
    findings(c);
    int32_t left_near = 0;
    for (rp_cell at = {}; at.y < 24; at.y++)
        for (at.x = 0; at.x < 140; at.x++)
            left_near += inspected_state(&c->inspector, at) == RP_LEFT;
    assert_in_range(left_near, 0, 24 * 140 / 25);
    assert_between(read_areas(c).left, 14, 21);
    for (int i = 0; i < 3; i++) assert_int_equal(run_cycle(c), RP_FINISHED);

    c->range = c->capacity = 200;
    rp_coverage_resume(c->coverage);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
}

/* How far the robot is from the line of the approach, which runs along y = 1.525. */
static double off_line(const cleaner *c) { return fabs(c->pose.y - 1.525); }

static void leave_and_come_back(cleaner *c) {
    const double entry = c->dock.x + c->def.approach.length;
    assert_ok(plan_cycle(c));
    assert_int_equal(c->path.phase, RP_CLEANING);
    assert_true(c->path.escaping > 0);
    assert_between(c->path.poses[c->path.escaping].x, entry - 1e-6, entry + 1e-6);
    while (c->pose.x < entry - c->def.arrival_distance - 2 * c->step) {
        assert_int_equal(run_cycle(c), RP_CLEANING);
        assert_between(off_line(c), 0, 5 * c->noise + 1e-6);
    }
    run_for(c, 8);
    c->range = c->def.range_reserve;
    double straight = 0;
    for (rp_pose last = c->pose; run_cycle(c) == RP_RETURNING; last = c->pose) {
        assert_true(c->path.poses[c->path.count - 1].yaw == c->dock.yaw);
        straight = off_line(c) < 0.03 ? straight + last.x - c->pose.x : 0;
    }
    assert_int_equal(c->path.phase, RP_CHARGING);
    assert_between(straight, 0.4 * c->def.approach.length, 4);
}

static void dock_twice(cleaner *c) {
    c->def.horizon = 1;
    c->step = 0.06;
    start_on(c, &c->floor.map);
    leave_and_come_back(c);
    leave_and_come_back(c);
    c->step = 0.2;
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.985, 1);
}

static void it_docks_along_the_approach_and_backs_out(void **state) {
    cleaner *c = *state;
    c->dock = (rp_pose){0.225, 1.525, HALF_TURN};
    c->def.approach.length = 0.8;
    dock_twice(c);
    c->noise = 0.004;
    dock_twice(c);
}

static void it_touches_a_dock_that_is_on_the_map(void **state) {
    cleaner *c = *state;
    paint_box(&c->floor, 0, 1.3, 0.35, 1.75, RP_COST_LETHAL);
    paint_box(&c->floor, 0.15, 1.4, 0.35, 1.65, RP_COST_FREE);
    c->dock = (rp_pose){0.25, 1.525, HALF_TURN};
    c->def.approach = (rp_approach){0.8, 0.35};
    dock_twice(c);
    c->noise = 0.004;
    dock_twice(c);

    c->noise = 0;
    start_on(c, &c->floor.map);
    assert_between(sweep_route(c).share, 0.99, 1);
    assert_between(c->path.poses[1].x, 1.05 - 1e-6, 1.05 + 1e-6);
    assert_between(c->path.poses[c->path.count - 2].x, 1.05 - 1e-6, 1.05 + 1e-6);
}

static void a_blocked_dock_is_waited_for(void **state) {
    cleaner *c = *state;
    start_with_battery(c, INFINITY);
    do run_for(c, 3);
    while (c->pose.x < 2);
    c->range = 0;
    paint_disc(&c->floor, c->dock.x, c->dock.y, 0.2, RP_COST_LETHAL);
    assert_status(plan_cycle(c), RP_GOAL_BLOCKED);
    clear_floor(&c->floor, RP_COST_FREE);
    paint_box(&c->floor, 1, 0, 1.1, 3, RP_COST_LETHAL);
    assert_status(plan_cycle(c), RP_NO_PATH);
    assert_int_equal(c->path.phase, RP_RETURNING);
    assert_int_equal(c->path.count, 0);
    assert_true(isinf(c->path.way_home));

    clear_floor(&c->floor, RP_COST_FREE);
    c->range = INFINITY;
    run_until(c, RP_CHARGING);
}

static void a_docked_robot_stays_so_whatever_stands_by_it(void **state) {
    cleaner *c = *state;
    c->def.approach.length = 0.5;
    resize_floor(c, 2, 1.5);
    start_with_battery(c, INFINITY);
    run_until(c, RP_FINISHED);
    c->pose = c->dock;
    paint_disc(&c->floor, c->dock.x, c->dock.y, 0.4, RP_COST_LETHAL);
    for (int i = 0; i < 4; i++) {
        c->pose.x += i % 2 ? -0.002 : 0.002;
        assert_int_equal(run_cycle(c), RP_FINISHED);
    }
}

static void a_finished_robot_that_is_carried_off_is_not_docked(void **state) {
    cleaner *c = *state;
    resize_floor(c, 3, 1.5);
    paint_box(&c->floor, 2, 0, 2.1, 1.5, RP_COST_LETHAL);
    start_with_battery(c, INFINITY);
    run_until(c, RP_FINISHED);
    c->pose = (rp_pose){2.05, 1, 0};
    assert_status(plan_cycle(c), RP_START_BLOCKED);
    assert_int_equal(c->path.phase, RP_RETURNING);
    c->pose.x = 1.5;
    assert_int_equal(run_cycle(c), RP_RETURNING);
    run_until(c, RP_FINISHED);
}

static void an_approach_that_cannot_be_driven_is_not_taken(void **state) {
    cleaner *c = *state;
    c->def.approach.length = 1;
    c->dock = (rp_pose){0.525, 1.525, 0}; /* from off the map */
    start_on(c, &c->floor.map);
    assert_status(plan_cycle(c), RP_GOAL_OUTSIDE);

    c->dock.yaw = HALF_TURN;
    paint_disc(&c->floor, 1, 1.6, 0.05, RP_COST_LETHAL);
    assert_ok(plan_cycle(c));
    assert_true(c->path.escaping == 0 && c->path.phase == RP_CLEANING);
    assert_ok(rp_coverage_route(c->coverage, &c->path));
    assert_int_equal(first_collision(&c->inspector, c->path.poses, c->path.count), c->path.count);
    assert_true(metres_apart(c->path.poses[c->path.count - 1], c->dock) > 0.5);
}

static void floor_that_comes_free_waits_for_a_charge(void **state) {
    cleaner *c = *state;
    resize_floor(c, 3, 1.5);
    paint_box(&c->floor, 2, 0, 3, 1.5, RP_COST_LETHAL);
    start_with_battery(c, 50);
    run_until(c, RP_FINISHED);
    c->range = 0.5;
    assert_int_equal(run_cycle(c), RP_FINISHED);
    clear_floor(&c->floor, RP_COST_FREE);
    assert_int_equal(run_cycle(c), RP_CHARGING);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
}

int main() {
    const struct CMUnitTest tests[] = {
        CLEANER_TEST(it_turns_back_with_its_margin_and_reserve),
        CLEANER_TEST(it_waits_in_the_dock_and_goes_on_where_it_left_off),
        CLEANER_TEST(three_charges_cover_a_flat),
        CLEANER_TEST(no_range_keeps_it_in_the_dock),
        CLEANER_TEST(a_charge_that_is_all_reserve_finishes),
        CLEANER_TEST(floor_beyond_the_battery_is_left_after_few_trips),
        CLEANER_TEST(it_docks_along_the_approach_and_backs_out),
        CLEANER_TEST(it_touches_a_dock_that_is_on_the_map),
        CLEANER_TEST(a_blocked_dock_is_waited_for),
        CLEANER_TEST(a_docked_robot_stays_so_whatever_stands_by_it),
        CLEANER_TEST(a_finished_robot_that_is_carried_off_is_not_docked),
        CLEANER_TEST(an_approach_that_cannot_be_driven_is_not_taken),
        CLEANER_TEST(floor_that_comes_free_waits_for_a_charge),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
