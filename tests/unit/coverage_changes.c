/* What happens to a cleaning robot on its way: furniture, doors, jumps in its pose, and budgets. */
#include <string.h>

#include "support/cleaner.h"

/* Returns the length of the route that is planned at the outset. */
static double start(cleaner *c) {
    c->def.horizon = 1;
    start_on(c, &c->floor.map);
    sweep_route(c);
    const double length = c->path.length;
    start_on(c, &c->floor.map);
    return length;
}

static rp_floor_state state_at(cleaner *c, double x, double y) {
    findings(c);
    return inspected_state(&c->inspector, (rp_cell){(int32_t)(x / 0.05), (int32_t)(y / 0.05)});
}

static void set_chair(cleaner *c, uint8_t value) { paint_box(&c->floor, 2, 1.3, 2.4, 1.7, value); }

static void the_patch_under_a_chair_is_swept_once_it_has_gone(void **state) {
    cleaner *c = *state;
    const double planned = start(c);
    run_cycle(c);
    set_chair(c, RP_COST_LETHAL);
    while (state_at(c, 1.9, 1.5) != RP_SWEPT && state_at(c, 2.5, 1.5) != RP_SWEPT &&
           state_at(c, 2.2, 1.2) != RP_SWEPT && state_at(c, 2.2, 1.8) != RP_SWEPT)
        run_for(c, 1);
    run_for(c, 4);
    assert_int_equal(c->plans, 1);
    set_chair(c, RP_COST_FREE);
    run_until(c, RP_FINISHED);
    assert_int_equal(state_at(c, 2.2, 1.5), RP_SWEPT);
    assert_between(findings(c).share, 0.99, 1);
    assert_between(c->driven, planned, planned + 10);
    assert_chart_is_true(c);
}

static void so_is_one_that_is_small_enough_to_leave(void **state) {
    cleaner *c = *state;
    c->def.thoroughness = 0.9;
    start(c);
    run_cycle(c);
    set_chair(c, RP_COST_LETHAL);
    while (state_at(c, 1.9, 1.5) != RP_SWEPT || state_at(c, 2.5, 1.5) != RP_SWEPT ||
           state_at(c, 2.2, 1.2) != RP_SWEPT || state_at(c, 2.2, 1.8) != RP_SWEPT)
        assert_int_equal(run_cycle(c), RP_CLEANING);
    run_for(c, 4);
    set_chair(c, RP_COST_FREE);
    run_until(c, RP_FINISHED);
    assert_int_equal(state_at(c, 2.2, 1.5), RP_SWEPT);
}

static void a_finished_robot_sets_out_for_just_the_patch(void **state) {
    cleaner *c = *state;
    set_chair(c, RP_COST_LETHAL);
    start(c);
    run_until(c, RP_FINISHED);
    const double driven = c->driven;
    const int32_t plans = c->plans;
    for (int i = 0; i < 3; i++) assert_int_equal(run_cycle(c), RP_FINISHED);
    assert_int_equal(c->plans, plans);

    set_chair(c, RP_COST_FREE);
    assert_int_equal(run_cycle(c), RP_CLEANING);
    run_until(c, RP_FINISHED);
    assert_int_equal(state_at(c, 2.2, 1.5), RP_SWEPT);
    assert_between(c->driven - driven, 3, 9);

    /* What stands on swept floor changes nothing. */
    const double covered = read_areas(c).covered;
    set_chair(c, RP_COST_LETHAL);
    assert_int_equal(run_cycle(c), RP_FINISHED);
    assert_true(read_areas(c).covered == covered);
    set_chair(c, RP_COST_FREE);
    assert_int_equal(run_cycle(c), RP_FINISHED);
}

static void set_door(cleaner *c, uint8_t value) { paint_box(&c->floor, 2, 1, 2.1, 1.8, value); }

static double start_in_two_rooms(cleaner *c) {
    paint_box(&c->floor, 2, 0, 2.1, 3, RP_COST_LETHAL);
    set_door(c, RP_COST_FREE);
    return start(c);
}

static void a_room_is_left_while_its_door_is_shut(void **state) {
    cleaner *c = *state;
    const double planned = start_in_two_rooms(c);
    run_for(c, 0.5);
    set_door(c, RP_COST_LETHAL);
    run_until(c, RP_FINISHED);
    assert_between(read_areas(c).unreachable, 5.7, 5.9);
    assert_between(findings(c).share, 0.99, 1);
    assert_chart_is_true(c);

    set_door(c, RP_COST_FREE);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
    assert_between(c->driven, planned, 1.4 * planned);
    assert_chart_is_true(c);
}

static void a_robot_that_is_shut_in_sweeps_that_room_and_waits(void **state) {
    cleaner *c = *state;
    start_in_two_rooms(c);
    while (c->pose.x < 2.5) run_cycle(c);
    set_door(c, RP_COST_LETHAL);
    rp_status status;
    while ((status = plan_cycle(c)) == RP_OK && c->cycles < 2000) drive_step(c);
    assert_status(status, RP_NO_PATH);
    assert_int_equal(c->path.phase, RP_RETURNING);
    assert_true(survey_floor(&c->inspector, c->pose));
    assert_between(inspect(&c->inspector).share, 0.99, 1);

    set_door(c, RP_COST_FREE);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
}

static void a_door_that_keeps_swinging_does_not_keep_it_going(void **state) {
    cleaner *c = *state;
    const double planned = start_in_two_rooms(c);
    for (bool shut = true; run_cycle(c) != RP_FINISHED && c->driven < planned;) {
        if (c->cycles % 5 > 0 || c->pose.x > 1.7) continue;
        set_door(c, shut ? RP_COST_LETHAL : RP_COST_FREE);
        shut = !shut;
    }
    set_door(c, RP_COST_FREE);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
    assert_between(c->driven, 0, 2.2 * planned);
}

static void a_long_screen_across_the_lanes_calls_for_a_new_plan(void **state) {
    cleaner *c = *state;
    resize_floor(c, 7, 5);
    c->step = 0.4;
    const double planned = start(c);
    run_cycle(c);
    paint_box(&c->floor, 3.5, 0, 3.55, 4.3, RP_COST_LETHAL);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
    assert_in_range(c->plans, 2, 4);
    assert_between(c->driven, 0, 1.4 * planned);
}

static void a_jump_in_the_pose_sweeps_nothing(void **state) {
    cleaner *c = *state;
    start(c);
    run_for(c, 2);
    assert_ok(plan_cycle(c));
    const double covered = read_areas(c).covered;
    c->pose = (rp_pose){c->pose.x < 2 ? 3 : 1, 1.5, 0};
    assert_ok(plan_cycle(c));
    assert_true(read_areas(c).covered == covered);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
    assert_chart_is_true(c);
}

static void a_robot_that_overlaps_something_is_led_out(void **state) {
    cleaner *c = *state;
    paint_box(&c->floor, 2, 1, 2.1, 2, RP_COST_LETHAL);
    start(c);
    c->pose = (rp_pose){1.9, 1.5, 0};
    assert_ok(plan_cycle(c));
    assert_true(c->path.escaping > 0 && c->path.poses[c->path.escaping].x < 1.83);
    c->pose.x = 2.05;
    assert_status(plan_cycle(c), RP_START_BLOCKED);
    assert_int_equal(c->path.count, 0);
    assert_status(rp_coverage_route(c->coverage, &c->path), RP_START_BLOCKED);
    assert_between(read_areas(c).left, 11, 12);
}

/* The body fits through the middle of the slot, which is between two rows of centres. */
static void a_robot_that_slips_in_a_tight_passage_goes_on(void **state) {
    cleaner *c = *state;
    resize_floor(c, 4, 0.35);
    c->dock = (rp_pose){0.175, 0.175, 0};
    start_on(c, &c->floor.map);
    run_for(c, 1);
    c->pose.y += 0.003;
    run_for(c, 0.5);
    c->pose.y -= 0.003;
    run_until(c, RP_RETURNING);
    c->pose.y += 0.003;
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
}

static void a_robot_beyond_a_slot_is_led_back_through_it(void **state) {
    cleaner *c = *state;
    c->def.radius = 0.19;
    paint_box(&c->floor, 2, 0, 2.05, 3, RP_COST_LETHAL);
    paint_box(&c->floor, 2, 1.3, 2.05, 1.7, RP_COST_FREE);
    for (int called_home = 0; called_home < 2; called_home++) {
        start(c);
        c->pose = (rp_pose){1.8, 1.5, 0};
        assert_ok(plan_cycle(c));
        c->pose.x = 2.25;
        if (called_home) c->range = 5;
        assert_ok(plan_cycle(c));
        assert_int_equal(c->path.phase, called_home ? RP_RETURNING : RP_CLEANING);
        assert_between(read_areas(c).unreachable, 5, 7);
        run_until(c, RP_FINISHED);
        assert_between(findings(c).share, 0.98, 1);
    }
}

static void standing_still_loses_none_of_the_plan(void **state) {
    cleaner *c = *state;
    start(c);
    run_for(c, 3);
    assert_ok(plan_cycle(c));
    assert_ok(rp_coverage_route(c->coverage, &c->path));
    const double rest = c->path.length;
    for (int i = 0; i < 100; i++) assert_ok(plan_cycle(c));
    assert_ok(rp_coverage_route(c->coverage, &c->path));
    assert_between(c->path.length, rest - 1e-6, rest + 1e-6);
}

/* Its steering is stuck, so it never gets to the place that it is sent to. */
static void a_robot_that_circles_is_sent_further_on(void **state) {
    cleaner *c = *state;
    c->def.spacing = 0;
    start(c);
    while (metres_apart(c->pose, (rp_pose){2, 1.5, 0}) > 0.7) run_cycle(c);
    c->pose = pose_after((rp_pose){c->pose.x, c->pose.y, c->pose.yaw + QUARTER_TURN}, 0.2, 0);
    for (int i = 0; i < 40; i++) assert_ok(plan_cycle(c));
    const rp_pose first_aim = c->path.poses[1];
    for (int i = 0; i < 13; i++) {
        c->pose.yaw += 1;
        assert_ok(plan_cycle(c));
    }
    assert_between(metres_apart(c->path.poses[1], first_aim), 0.02, 0.5);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
}

static void a_paused_plan_is_the_same_plan(void **state) {
    cleaner *c = *state;
    start_in_flat(c, (flat_def){5, 6, 4, 0.05, 30});
    assert_ok(plan_cycle(c));
    const uint64_t work = c->path.work;
    assert_ok(rp_coverage_route(c->coverage, &c->path));
    const size_t count = c->path.count;
    rp_pose *const whole = test_malloc(count * sizeof *whole);
    memcpy(whole, c->path.poses, count * sizeof *whole);

    for (uint64_t budget = 1; budget < work; budget *= 30) {
        start_on(c, c->map);
        rp_coverage_set_budget(c->coverage, (rp_budget){.work = budget});
        rp_status status;
        while ((status = rp_coverage_plan(c->coverage, c->dock, c->dock, INFINITY, &c->path)) ==
               RP_PENDING) {
            assert_true(c->path.count == 0 && !c->path.replanned && c->path.work > 0);
            assert_in_range(++c->cycles, 1, 2 * work);
        }
        assert_ok(status);
        assert_true(c->path.replanned && c->cycles > 0);
        assert_ok(rp_coverage_route(c->coverage, &c->path));
        assert_int_equal(c->path.count, count);
        assert_memory_equal(c->path.poses, whole, count * sizeof *whole);
    }
    test_free(whole);
}

static bool is_set(void *flag) { return *(bool *)flag; }

static void the_old_plan_is_followed_while_a_new_one_is_paused(void **state) {
    cleaner *c = *state;
    paint_box(&c->floor, 2, 0, 2.1, 3, RP_COST_LETHAL);
    start(c);
    run_for(c, 2);
    bool pause = true;
    rp_coverage_set_budget(c->coverage, (rp_budget){.cancel = is_set, .context = &pause});
    set_door(c, RP_COST_FREE);
    for (int i = 0; i < 2; i++) {
        assert_status(plan_cycle(c), RP_PENDING);
        assert_true(c->path.length >= 1 && c->path.phase == RP_CLEANING);
        drive_step(c);
    }
    pause = false;
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
}

static void a_paused_plan_is_finished_while_the_map_changes(void **state) {
    cleaner *c = *state;
    c->def.horizon = 1;
    c->step = 0.4;
    start_in_flat(c, (flat_def){2, 6, 4, 0.05, 0});
    rp_coverage_set_budget(c->coverage, (rp_budget){.work = 20});
    while (c->plans == 0) {
        push_a_chair(&c->home, &c->seed, c->pose, 0.3);
        run_cycle(c);
    }
    assert_in_range(c->cycles, 10, 1000);
    for (size_t i = 0; i < c->home.chair_count; i++) move_chair(&c->home, i, (rp_pose){-9, -9, 0});
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
}

static void a_robot_that_is_stuck_is_given_one_leg_at_a_time_for_a_while(void **state) {
    cleaner *c = *state;
    c->def.spacing = 0;
    start_on(c, &c->floor.map);
    assert_ok(plan_cycle(c));
    assert_true(c->path.count > 3);
    for (int i = 0; i < 20; i++) assert_ok(plan_cycle(c));
    assert_int_equal(c->path.count, 2);
    run_for(c, 4.5);
    assert_between(c->path.length, c->def.horizon, INFINITY);
}

int main() {
    const struct CMUnitTest tests[] = {
        CLEANER_TEST(the_patch_under_a_chair_is_swept_once_it_has_gone),
        CLEANER_TEST(so_is_one_that_is_small_enough_to_leave),
        CLEANER_TEST(a_finished_robot_sets_out_for_just_the_patch),
        CLEANER_TEST(a_room_is_left_while_its_door_is_shut),
        CLEANER_TEST(a_robot_that_is_shut_in_sweeps_that_room_and_waits),
        CLEANER_TEST(a_door_that_keeps_swinging_does_not_keep_it_going),
        CLEANER_TEST(a_long_screen_across_the_lanes_calls_for_a_new_plan),
        CLEANER_TEST(a_jump_in_the_pose_sweeps_nothing),
        CLEANER_TEST(a_robot_that_overlaps_something_is_led_out),
        CLEANER_TEST(a_robot_that_slips_in_a_tight_passage_goes_on),
        CLEANER_TEST(a_robot_beyond_a_slot_is_led_back_through_it),
        CLEANER_TEST(standing_still_loses_none_of_the_plan),
        CLEANER_TEST(a_robot_that_circles_is_sent_further_on),
        CLEANER_TEST(a_paused_plan_is_the_same_plan),
        CLEANER_TEST(the_old_plan_is_followed_while_a_new_one_is_paused),
        CLEANER_TEST(a_paused_plan_is_finished_while_the_map_changes),
        CLEANER_TEST(a_robot_that_is_stuck_is_given_one_leg_at_a_time_for_a_while),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
