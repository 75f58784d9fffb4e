/* Where a robot's body may be: near walls, unknown space, the map's edge and docks. */
#include <math.h>

#include "support/robot_room.h"

static rp_pose moved(rp_pose pose, double x, double y) {
    return (rp_pose){pose.x + x, pose.y + y, pose.yaw};
}

static void assert_blames(const room *f, int32_t x, int32_t y) {
    assert_int_equal(f->path.blocked_by.x, x);
    assert_int_equal(f->path.blocked_by.y, y);
}

static void a_door_is_open_with_a_cell_to_spare_and_shut_if_the_body_touches(void **state) {
    room *f = *state;
    for (int32_t door = 6; door <= 14; door++)
        for (int32_t radius_mm = 150; radius_mm <= 300; radius_mm += 25) {
            f->def.radius = radius_mm / 1000.0;
            lay(f, (rp_rect){50, 0, 3, HEIGHT}, RP_COST_LETHAL);
            lay(f, (rp_rect){50, 20, 3, door}, RP_COST_FREE);
            renew(f);
            const rp_status status = cycle(f, at(f, 40, 8), at(f, 62, 50));
            if (50 * door <= 2 * radius_mm) assert_status(status, RP_NO_PATH);
            if (50 * door > 2 * radius_mm + 50) assert_ok(status);
        }
}

static void the_edge_of_the_map_is_a_wall_unless_it_is_inflated_already(void **state) {
    room *f = *state;
    lay(f, (rp_rect){50, 8, 1, HEIGHT - 8}, RP_COST_LETHAL);
    assert_status(cycle(f, at(f, 20, 30), at(f, 80, 30)), RP_NO_PATH);
    assert_status(cycle(f, at(f, 20, 30), at(f, 2, 30)), RP_GOAL_BLOCKED);
    assert_blames(f, -1, 30);
    f->def.already_inflated = true;
    renew(f);
    assert_ok(cycle(f, at(f, 20, 30), at(f, 80, 0)));
}

static void a_goal_counts_by_its_own_place_and_not_by_its_cell(void **state) {
    room *f = *state;
    lay(f, (rp_rect){50, 0, 1, HEIGHT}, RP_COST_LETHAL);
    const rp_pose pose = at(f, 20, 30), near_wall = at(f, 45, 30); /* 0.225 m from it */
    assert_ok(cycle(f, pose, moved(near_wall, 0.004, 0)));
    assert_status(cycle(f, pose, moved(near_wall, 0.006, 0)), RP_GOAL_BLOCKED);
    assert_blames(f, 50, 30);
    f->def.radius = 0.23;
    renew(f);
    assert_ok(cycle(f, pose, moved(near_wall, -0.006, 0)));
    assert_ok(cycle(f, moved(near_wall, -0.006, 0), pose));
    assert_int_equal(f->path.escaping, 0);
}

static void the_tolerance_is_measured_from_the_goal_itself(void **state) {
    room *f = *state;
    f->map = (rp_costmap){f->bytes, RP_NAV2_COSTS, 9, 5, 1, {0, 0, 0}};
    f->def.already_inflated = true;
    f->def.goal_tolerance = 1.7;
    lay(f, (rp_rect){3, 0, 3, 4}, RP_COST_LETHAL);
    const rp_pose pose = {0.5, 0.5, 0};
    assert_status(cycle(f, pose, (rp_pose){4.1, 0.5, 0}), RP_NEAR_GOAL);
    assert_ends_at(f, (rp_pose){2.5, 0.5, 0});
    assert_status(cycle(f, pose, (rp_pose){4.5, 0.5, 0}), RP_GOAL_BLOCKED);
    assert_status(cycle(f, pose, (rp_pose){4.9, 0.5, 0}), RP_NEAR_GOAL);
    assert_ends_at(f, (rp_pose){6.5, 0.5, 0});
}

static void the_way_out_does_not_lead_through_a_slot(void **state) {
    room *f = *state;
    f->def.radius = 0.375;
    lay(f, (rp_rect){0, 15, WIDTH, 1}, RP_COST_LETHAL);
    lay(f, (rp_rect){0, 30, WIDTH, 1}, RP_COST_LETHAL);
    lay(f, (rp_rect){49, 30, 2, 1}, RP_COST_FREE);
    assert_status(cycle(f, at(f, 50, 23), at(f, 80, 45)), RP_START_BLOCKED);
    assert_int_equal(f->path.blocked_by.y, 30);
}

static void the_way_out_is_on_the_side_of_the_goal(void **state) {
    room *f = *state;
    lay(f, (rp_rect){46, 0, 8, HEIGHT}, RP_COST_LETHAL);
    lay(f, (rp_rect){46, 26, 8, 8}, RP_COST_FREE);
    for (int32_t i = 0; i < 8; i++) {
        f->def.goal_tolerance = i & 1 ? 3 : 0;
        renew(f);
        rp_robot_set_budget(f->robot, (rp_budget){.work = i & 2 ? 3 : 0});
        const rp_pose pose = moved(at(f, 47, 29), 0, 0.025), goal = at(f, i & 4 ? 10 : 90, 30);
        rp_status status = RP_PENDING;
        for (int calls = 0; calls < 1000 && status == RP_PENDING; calls++)
            status = cycle(f, pose, goal);
        assert_ok(status);
        assert_int_equal(cell_of_pose(f, f->path.escaping).x > 50, !(i & 4));
    }
}

static void a_speck_under_the_body_does_not_stop_it(void **state) {
    room *f = *state;
    lay(f, (rp_rect){0, 0, WIDTH, 24}, RP_COST_LETHAL);
    lay(f, (rp_rect){0, 37, WIDTH, 23}, RP_COST_LETHAL);
    for (int32_t ahead = -3; ahead <= 3; ahead++) {
        f->cells[30][30 + ahead] = RP_COST_LETHAL;
        assert_ok(cycle(f, at(f, 30, 30), at(f, 90, 30)));
        assert_true(f->path.escaping > 0 && f->path.length < 3.05);
        f->cells[30][30 + ahead] = RP_COST_FREE;
    }
    lay(f, (rp_rect){32, 30, 1, 2}, RP_COST_LETHAL);
    assert_status(cycle(f, at(f, 30, 30), at(f, 90, 30)), RP_NO_PATH);
    assert_status(cycle(f, at(f, 32, 30), at(f, 90, 30)), RP_START_BLOCKED);
    assert_blames(f, 32, 30);
}

static void a_likely_wall_is_a_wall(void **state) {
    room *f = *state;
    f->map.format = RP_OCCUPANCY;
    for (uint8_t value = 64; value <= 65; value++) {
        lay(f, (rp_rect){50, 0, 1, HEIGHT}, value);
        assert_status(cycle(f, at(f, 20, 30), at(f, 80, 30)), value < 65 ? RP_OK : RP_NO_PATH);
    }
    f->def.lethal_occupancy = 66;
    renew(f);
    assert_ok(cycle(f, at(f, 20, 30), at(f, 80, 30)));
}

static void one_ray_through_unknown_space_opens_no_way(void **state) {
    room *f = *state;
    lay(f, (rp_rect){40, 0, 20, HEIGHT}, RP_COST_UNKNOWN);
    lay(f, (rp_rect){40, 30, 20, 1}, RP_COST_FREE);
    assert_ok(cycle(f, at(f, 20, 30), at(f, 80, 30)));
    assert_true(fabs(f->path.cost - (1.6 + 1.4 * 253 / 50)) < 1e-9);
    assert_true(fabs(f->path.known_clear - (0.975 - sqrt(0.22 * 0.22 - 0.025 * 0.025))) < 0.013);
    f->def.unknown = RP_UNKNOWN_BLOCKED;
    renew(f);
    assert_status(cycle(f, at(f, 20, 30), at(f, 80, 30)), RP_NO_PATH);
}

static void a_last_resort_is_worth_a_longer_way_round(void **state) {
    room *f = *state;
    lay(f, (rp_rect){50, 0, 1, 45}, RP_COST_UNKNOWN);
    f->def.inflation_radius = 0;
    assert_ok(cycle(f, at(f, 40, 10), at(f, 60, 10)));
    assert_true(f->path.known_clear < f->path.length);
    f->def.unknown = RP_UNKNOWN_LAST_RESORT;
    renew(f);
    assert_ok(cycle(f, at(f, 40, 10), at(f, 60, 10)));
    assert_true(f->path.known_clear == f->path.length &&
                fabs(f->path.cost - f->path.length) < 0.01);
}

static void the_inflation_follows_the_radius_as_far_as_the_limit(void **state) {
    room *f = *state;
    f->def.radius = 0.8;
    renew(f);
    const rp_grid *const grid = rp_robot_grid(f->robot);
    assert_true(rp_grid_weight(grid, (rp_cell){25, 30}) > 50);
    assert_int_equal(rp_grid_weight(grid, (rp_cell){26, 30}), 50);
    f->map.resolution = 0.007;
    assert_ok(rp_robot_sync(f->robot, &f->map));
    f->map.resolution = 0.006;
    assert_status(rp_robot_sync(f->robot, &f->map), RP_TOO_LARGE);
}

static void a_goal_beyond_the_edge_is_reached_through_unknown_space(void **state) {
    room *f = *state;
    f->def.beyond_edge = 10;
    const rp_pose pose = at(f, 20, 30), goal = at(f, 250, 30);
    assert_ok(cycle(f, pose, goal));
    assert_ends_at(f, goal);
    assert_true(fabs(f->path.known_clear - (79.5 * 0.05 - 0.22)) < 0.013);
    assert_status(cycle(f, pose, at(f, 301, 30)), RP_GOAL_OUTSIDE);
    assert_ok(cycle(f, at(f, -30, -30), goal));

    f->map.width = 300;
    lay(f, (rp_rect){200, 0, 1, HEIGHT}, RP_COST_LETHAL);
    assert_ok(cycle(f, pose, goal));
    assert_true(rows_of_path(f).low < 0 || rows_of_path(f).high >= HEIGHT);
    assert_status(cycle(f, pose, at(f, 201, 7)), RP_GOAL_BLOCKED);
    assert_blames(f, 200, 7);

    f->def.beyond_edge = 1e9;
    renew(f);
    assert_status(cycle(f, (rp_pose){5000, 5000, 0}, goal), RP_TOO_LARGE);
    assert_ok(cycle(f, pose, goal));
}

static void a_far_goal_takes_no_more_memory_than_a_nearer_one(void **state) {
    room *f = *state;
    f->def.beyond_edge = 1e4;
    f->def.spacing = 0;
    lay(f, (rp_rect){60, 10, 2, 50}, RP_COST_LETHAL);
    const rp_pose pose = at(f, 20, 30), goal = {9000, 900, 1};
    assert_ok(cycle(f, pose, (rp_pose){90, 9, 1}));
    const size_t peak = f->accounts.peak;

    renew(f);
    assert_ok(rp_robot_set_approach(f->robot, (rp_approach){.length = 1}));
    assert_ok(rp_robot_plan(f->robot, pose, goal, &f->path));
    assert_true(f->accounts.peak < peak + peak / 4);
    assert_ends_at(f, goal);
    assert_int_equal(f->path.approaching, 2);
    assert_true(fabs(f->path.poses[f->path.count - 2].yaw - goal.yaw) < 1e-6);
    assert_true(f->path.length < 1.001 * hypot(goal.x - pose.x, goal.y - pose.y));
    assert_true(fabs(f->path.cost / f->path.length - 253.0 / 50) < 0.01);
    assert_true(f->path.known_clear > 1 && f->path.known_clear < 6);

    /* The path goes through a point that moves on with the map. */
    assert_ok(rp_robot_plan(f->robot, pose, goal, &f->path));
    assert_false(f->path.changed);
    f->map.width = 200;
    lay(f, (rp_rect){0, 0, 200, HEIGHT}, RP_COST_FREE);
    assert_ok(rp_robot_sync(f->robot, &f->map));
    assert_ok(rp_robot_plan(f->robot, pose, goal, &f->path));
    assert_true(f->path.changed);
    assert_ends_at(f, goal);
}

static const double UP = 1.5707963267948966;

/* A dock at the top wall, which the body overlaps by 0.1 m. */
static rp_pose build_dock(room *f) {
    lay(f, (rp_rect){60, 50, 20, 10}, RP_COST_LETHAL);
    f->approach = (rp_approach){.length = 1, .contact = 0.15};
    rp_pose dock = at(f, 70, 47);
    dock.yaw = UP;
    return dock;
}

static void a_robot_docks_along_the_goals_yaw_and_leaves_again(void **state) {
    room *f = *state;
    const rp_pose dock = build_dock(f);
    rp_pose pose = at(f, 15, 45);
    assert_ok(cycle(f, pose, dock));
    assert_ends_at(f, dock);
    assert_int_equal(f->path.approaching, 21);
    for (size_t i = f->path.count - 21; i < f->path.count; i++)
        assert_true(fabs(f->path.poses[i].yaw - UP) < 1e-9);

    for (int i = 0; !f->path.arrived; i++) { /* a follower that cuts the corner */
        assert_true(i < 100);
        const double before = f->path.length;
        const rp_pose aim = f->path.poses[f->path.count > 6 ? 6 : f->path.count - 1];
        const double heading = atan2(aim.y - pose.y, aim.x - pose.x);
        pose = (rp_pose){pose.x + 0.06 * cos(heading), pose.y + 0.06 * sin(heading), heading};
        assert_ok(cycle(f, pose, dock));
        assert_true(f->path.length < before);
    }
    assert_true(fabs(pose.x - dock.x) < 0.01 && fabs(pose.yaw - UP) < 0.1);

    renew(f);
    assert_ok(cycle(f, dock, dock));
    assert_true(f->path.arrived);
    f->approach = (rp_approach){};
    assert_ok(cycle(f, dock, at(f, 15, 45)));
    assert_true(f->path.escaping > 0);
}

static void an_approach_allows_no_more_contact_than_it_is_told(void **state) {
    room *f = *state;
    const rp_pose dock = build_dock(f), pose = at(f, 15, 45);
    f->approach.contact = 0.05;
    assert_status(cycle(f, pose, dock), RP_GOAL_BLOCKED);
    assert_int_equal(f->path.blocked_by.y, 50);
    f->approach.contact = 0.15;
    f->cells[38][73] = RP_COST_LETHAL;
    assert_status(cycle(f, pose, dock), RP_GOAL_BLOCKED);
    assert_blames(f, 73, 38);
}

static void a_robot_that_crosses_the_approach_still_goes_to_its_entry(void **state) {
    room *f = *state;
    const rp_pose dock = build_dock(f);
    assert_ok(cycle(f, at(f, 70, 42), dock));
    assert_true(rows_of_path(f).low == 27 && !f->path.arrived);
}

static void a_patient_robot_waits_on_the_approach(void **state) {
    room *f = *state;
    const rp_pose dock = build_dock(f);
    rp_pose pose = at(f, 70, 30);
    pose.yaw = UP;
    f->def.patience = 0.3;
    assert_ok(cycle(f, pose, dock));
    f->cells[40][70] = RP_COST_LETHAL;
    for (int i = 0; i < 3; i++) {
        assert_status(cycle(f, pose, dock), RP_WAITING);
        assert_true(f->path.count == 1 && !f->path.arrived);
    }
    assert_status(cycle(f, pose, dock), RP_GOAL_BLOCKED);
}

static void arrival_is_told_by_the_path_that_is_left(void **state) {
    room *f = *state;
    f->def.radius = 0;
    f->def.arrival_distance = 0.12;
    lay(f, (rp_rect){50, 0, 1, 40}, RP_COST_LETHAL);
    assert_ok(cycle(f, at(f, 49, 10), at(f, 51, 10)));
    assert_false(f->path.arrived);
    assert_ok(cycle(f, at(f, 54, 10), at(f, 51, 10)));
    assert_false(f->path.arrived);
    assert_ok(cycle(f, at(f, 53, 10), at(f, 51, 10)));
    assert_true(f->path.arrived);
}

static void any_poses_can_be_checked(void **state) {
    room *f = *state;
    f->cells[30][50] = RP_COST_LETHAL;
    lay(f, (rp_rect){70, 0, 4, HEIGHT}, RP_COST_UNKNOWN);
    renew(f);
    assert_true(fabs(rp_robot_clearance(f->robot, at(f, 46, 30)) - 0.175) < 1e-9);
    assert_true(fabs(rp_robot_clearance(f->robot, at(f, 20, 57)) - 0.125) < 1e-9);
    assert_true(rp_robot_clearance(f->robot, at(f, -1, 5)) == 0);

    const rp_pose poses[] = {at(f, 20, 36), at(f, 90, 36), at(f, 90, 33), at(f, 20, 33)};
    rp_pose_check check;
    assert_ok(rp_robot_check(f->robot, poses, 3, &check));
    assert_true(check.safe && check.first_unsafe == 3 && fabs(check.clearance - 0.275) < 1e-9);
    assert_true(check.unknown_length >= 0.64 && check.unknown_length < 0.665);
    assert_ok(rp_robot_check(f->robot, poses, 4, &check));
    assert_true(!check.safe && check.first_unsafe == 3 && fabs(check.clearance - 0.125) < 1e-9);
    assert_true(check.blocked_by.x == 50 && check.blocked_by.y == 30);

    f->cells[30][50] = RP_COST_FREE;
    f->def.already_inflated = true;
    renew(f);
    assert_true(isinf(rp_robot_clearance(f->robot, poses[0])));
}

int main() {
    const struct CMUnitTest tests[] = {
        ROBOT_TEST(a_door_is_open_with_a_cell_to_spare_and_shut_if_the_body_touches),
        ROBOT_TEST(the_edge_of_the_map_is_a_wall_unless_it_is_inflated_already),
        ROBOT_TEST(a_goal_counts_by_its_own_place_and_not_by_its_cell),
        ROBOT_TEST(the_tolerance_is_measured_from_the_goal_itself),
        ROBOT_TEST(the_way_out_does_not_lead_through_a_slot),
        ROBOT_TEST(the_way_out_is_on_the_side_of_the_goal),
        ROBOT_TEST(a_speck_under_the_body_does_not_stop_it),
        ROBOT_TEST(a_likely_wall_is_a_wall),
        ROBOT_TEST(one_ray_through_unknown_space_opens_no_way),
        ROBOT_TEST(a_last_resort_is_worth_a_longer_way_round),
        ROBOT_TEST(the_inflation_follows_the_radius_as_far_as_the_limit),
        ROBOT_TEST(a_goal_beyond_the_edge_is_reached_through_unknown_space),
        ROBOT_TEST(a_far_goal_takes_no_more_memory_than_a_nearer_one),
        ROBOT_TEST(a_robot_docks_along_the_goals_yaw_and_leaves_again),
        ROBOT_TEST(an_approach_allows_no_more_contact_than_it_is_told),
        ROBOT_TEST(a_robot_that_crosses_the_approach_still_goes_to_its_entry),
        ROBOT_TEST(a_patient_robot_waits_on_the_approach),
        ROBOT_TEST(arrival_is_told_by_the_path_that_is_left),
        ROBOT_TEST(any_poses_can_be_checked),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
