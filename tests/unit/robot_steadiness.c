/* When a robot keeps its route, when it leaves it, and when it waits. */
#include <math.h>

#include "support/robot_room.h"

enum { SETTLE_CALLS = 25 }; /* by default */

static bool takes_lower_aisle(const room *f) { return cell_of_pose(f, f->path.count / 2).y < 30; }

static void a_path_is_kept_until_it_is_blocked_or_clearly_beaten(void **state) {
    room *f = *state;
    f->def.already_inflated = true;
    lay(f, (rp_rect){10, 20, 80, 21}, RP_COST_LETHAL);
    const rp_pose pose = at(f, 2, 30), goal = at(f, 97, 30);
    bool cheapest_was[2] = {false, false};
    for (int i = 0; i <= 100; i++) {
        lay(f, (rp_rect){20, 0, 55, 20}, i % 2 ? 2 : 0); /* 1% of the whole cost */
        lay(f, (rp_rect){20, 41, 55, 19}, i % 2 ? 0 : 2);
        assert_ok(cycle(f, pose, goal));
        assert_true(takes_lower_aisle(f) && f->path.changed == (i == 0));
        cheapest_was[f->path.search.cells[f->path.search.count / 2].y < 30] = true;
    }
    assert_true(cheapest_was[0] && cheapest_was[1]);

    lay(f, (rp_rect){50, 0, 1, 20}, RP_COST_LETHAL);
    assert_ok(cycle(f, pose, goal));
    assert_true(f->path.changed && !takes_lower_aisle(f));
    lay(f, (rp_rect){50, 0, 1, 20}, 0);
    lay(f, (rp_rect){20, 41, 55, 19}, 10);
    for (int i = 1; i < SETTLE_CALLS; i++) {
        assert_ok(cycle(f, pose, goal));
        assert_false(takes_lower_aisle(f));
    }
    assert_ok(cycle(f, pose, goal));
    assert_true(f->path.changed && takes_lower_aisle(f));
}

static void a_reset_drops_a_path_that_the_margin_would_keep(void **state) {
    room *f = *state;
    f->def.already_inflated = true;
    lay(f, (rp_rect){10, 20, 80, 21}, RP_COST_LETHAL);
    const rp_pose pose = at(f, 2, 30), goal = at(f, 97, 30);
    lay(f, (rp_rect){20, 41, 55, 19}, 2);
    assert_ok(cycle(f, pose, goal));
    lay(f, (rp_rect){20, 41, 55, 19}, 0);
    lay(f, (rp_rect){20, 0, 55, 20}, 2);
    assert_ok(cycle(f, pose, goal));
    assert_true(takes_lower_aisle(f));

    rp_robot_reset(f->robot);
    assert_ok(rp_robot_plan(f->robot, pose, goal, &f->path));
    assert_true(f->path.changed && f->path.search.stats.from_scratch && !takes_lower_aisle(f));
}

static void a_robot_that_wobbles_along_its_path_keeps_it(void **state) {
    room *f = *state;
    lay(f, (rp_rect){30, 0, 2, 40}, RP_COST_LETHAL);
    lay(f, (rp_rect){65, 20, 2, 40}, RP_COST_LETHAL);
    assert_ok(cycle(f, at(f, 5, 5), at(f, 95, 55)));
    for (int i = 0; f->path.count > 4; i++) {
        rp_pose pose = f->path.poses[3];
        pose.y += 0.03 * sin(i);
        assert_ok(cycle(f, pose, at(f, 95, 55)));
        assert_false(f->path.changed);
    }
}

static void resize(room *f, int32_t width, int32_t height) {
    f->map.width = width;
    f->map.height = height;
    f->def.spacing = 0.2; /* which spares the oracle */
}

static void a_follower_that_cuts_corners_is_never_sent_back(void **state) {
    room *f = *state;
    resize(f, 400, 140);
    lay(f, (rp_rect){80, 0, 1, 80}, RP_COST_LETHAL);
    f->def.spacing = 0.05;
    rp_pose pose = at(f, 60, 20);
    rp_robot *newcomer;
    assert_ok(rp_robot_create(&f->def, &newcomer));
    assert_ok(rp_robot_sync(newcomer, &f->map));
    for (int i = 0; i < 100; i++) {
        rp_robot_path best;
        rp_robot_reset(newcomer);
        assert_ok(rp_robot_plan(newcomer, pose, at(f, 380, 20), &best));
        assert_ok(cycle(f, pose, at(f, 380, 20)));
        const rp_pose aim = f->path.poses[13];
        const double heading = atan2(aim.y - pose.y, aim.x - pose.x);
        assert_true(cos(f->path.poses[0].yaw - best.poses[0].yaw) > 0);
        pose = (rp_pose){pose.x + 0.07 * cos(heading), pose.y + 0.07 * sin(heading), heading};
    }
    assert_true(oracle_cell(&f->map, pose).x > 100);
    rp_robot_destroy(newcomer);
}

/* A wall with a near door, and a far one that makes the trip twice as long. */
static const rp_rect near_door = {100, 20, 2, 12};
static const rp_cell in_near_door = {100, 26};

static void build_two_doors(room *f) {
    resize(f, 200, 160);
    lay(f, (rp_rect){100, 0, 2, 110}, RP_COST_LETHAL);
    lay(f, near_door, RP_COST_FREE);
}

static rp_status cross(room *f, bool door_shut) {
    lay(f, (rp_rect){in_near_door.x, in_near_door.y, 1, 1}, door_shut ? RP_COST_LETHAL : 0);
    return cycle(f, at(f, 20, 26), at(f, 180, 26));
}

static bool goes_round(const room *f) { return rows_of_path(f).high > 100; }

static void a_blinking_cell_changes_the_route_once(void **state) {
    room *f = *state;
    build_two_doors(f);
    assert_ok(cross(f, false));
    assert_false(goes_round(f));
    for (int i = 0; i < 3 * SETTLE_CALLS; i++) {
        assert_ok(cross(f, i % (i < SETTLE_CALLS ? 2 : SETTLE_CALLS) == 0));
        assert_true(goes_round(f));
    }
    assert_ok(cross(f, false));
    assert_false(goes_round(f));
}

static void the_period_and_a_margin_of_zero_shorten_the_settling(void **state) {
    room *f = *state;
    build_two_doors(f);
    for (int calls = 5; calls > 0; calls -= 4) {
        f->def.period = 0.5;
        f->def.switch_margin = calls == 1 ? 0 : 0.03;
        renew(f);
        assert_ok(cross(f, false));
        assert_ok(cross(f, true));
        for (int i = 1; i <= calls; i++) {
            assert_ok(cross(f, false));
            assert_int_equal(goes_round(f), i < calls);
        }
    }
}

static void a_blocked_detour_is_mended_unless_it_is_shut(void **state) {
    room *f = *state;
    build_two_doors(f);
    assert_ok(cross(f, false));
    assert_ok(cross(f, true));
    const rp_cell on_detour = cell_of_pose(f, f->path.count / 4);
    lay(f, (rp_rect){on_detour.x, on_detour.y, 2, 2}, RP_COST_LETHAL);
    assert_ok(cross(f, false));
    assert_true(f->path.changed && goes_round(f));

    lay(f, (rp_rect){100, 110, 2, 50}, RP_COST_LETHAL);
    assert_ok(cross(f, false));
    assert_false(goes_round(f));
}

static void a_corrected_map_keeps_the_route(void **state) {
    room *f = *state;
    build_two_doors(f);
    assert_ok(cross(f, false));
    assert_ok(cross(f, true));
    lay(f, near_door, RP_COST_FREE);
    assert_ok(cycle(f, at(f, 22, 27), at(f, 182, 27)));
    assert_true(goes_round(f));
    assert_ends_at(f, at(f, 182, 27));
    assert_ok(cycle(f, at(f, 22, 27), at(f, 160, 27))); /* another goal, and so another trip */
    assert_false(goes_round(f));
}

static void a_detour_is_dropped_however_far_off_the_goal_is(void **state) {
    room *f = *state;
    for (int32_t length = 200; length <= 5000; length *= 5) {
        resize(f, length, 120);
        f->def.spacing = 0;
        lay(f, (rp_rect){0, 0, length, 120}, RP_COST_FREE);
        renew(f);
        const rp_pose pose = at(f, 20, 60), goal = at(f, length - 20, 60);
        assert_ok(cycle(f, pose, goal));
        lay(f, (rp_rect){44, 44, 32, 32}, RP_COST_LETHAL);
        assert_ok(cycle(f, pose, goal));
        assert_true(rows_of_path(f).high - rows_of_path(f).low > 20);
        lay(f, (rp_rect){44, 44, 32, 32}, RP_COST_FREE);
        assert_ok(rp_robot_sync(f->robot, &f->map));
        for (int i = 0; i < SETTLE_CALLS; i++)
            assert_ok(rp_robot_plan(f->robot, pose, goal, &f->path));
        assert_int_equal(f->path.count, 2);
    }
}

static void a_wide_detour_well_ahead_is_dropped_too(void **state) {
    room *f = *state;
    resize(f, 1800, 120);
    f->def.spacing = 0;
    lay(f, (rp_rect){200, 44, 32, 32}, RP_COST_LETHAL);
    assert_ok(cycle(f, at(f, 20, 60), at(f, 1780, 60)));
    lay(f, (rp_rect){200, 44, 32, 32}, RP_COST_FREE);
    assert_ok(cycle(f, at(f, 20, 60), at(f, 1780, 60)));
    assert_int_equal(f->path.count, 2);
}

static void a_swerve_here_leaves_the_route_there(void **state) {
    room *f = *state;
    resize(f, 400, 121);
    lay(f, (rp_rect){250, 30, 100, 61}, RP_COST_LETHAL);
    lay(f, (rp_rect){150, 0, 2, 50}, RP_COST_LETHAL);
    lay(f, (rp_rect){150, 71, 2, 50}, RP_COST_LETHAL);
    lay(f, (rp_rect){260, 91, 80, 30}, 2);
    const rp_pose pose = at(f, 20, 60), goal = at(f, 380, 60);
    assert_ok(cycle(f, pose, goal));
    assert_true(rows_of_path(f).low < 30);
    lay(f, (rp_rect){260, 91, 80, 30}, 0);
    lay(f, (rp_rect){260, 0, 80, 30}, 2);
    lay(f, (rp_rect){60, 58, 4, 4}, RP_COST_LETHAL);
    assert_ok(cycle(f, pose, goal));
    assert_true(f->path.changed && rows_of_path(f).low < 30);
    assert_true(f->path.search.cells[f->path.search.count * 4 / 5].y > 90);
}

static double gap_from_end(const room *f, rp_cell cell) {
    const rp_pose end = f->path.poses[f->path.count - 1], there = at(f, cell.x, cell.y);
    return hypot(end.x - there.x, end.y - there.y) - f->def.radius;
}

static void assert_waits_before(const room *f, rp_status status, rp_cell cell) {
    assert_status(status, RP_WAITING);
    assert_true(f->path.safe && !f->path.arrived && isinf(f->path.cost));
    assert_true(f->path.blocked_by.x == cell.x && f->path.blocked_by.y == cell.y);
    assert_true(gap_from_end(f, cell) > 0.49 && gap_from_end(f, cell) < 0.65);
}

static void a_patient_robot_drives_up_and_waits_before_going_round(void **state) {
    room *f = *state;
    build_two_doors(f);
    f->def.patience = 1;
    assert_ok(cross(f, false));
    for (int i = 0; i < 9; i++) assert_waits_before(f, cross(f, true), in_near_door);
    const rp_pose place = f->path.poses[f->path.count - 1];
    assert_status(cycle(f, place, at(f, 180, 26)), RP_WAITING);
    assert_true(f->path.length < 0.02 && !f->path.arrived);
    assert_ok(cycle(f, place, at(f, 180, 26)));
    assert_true(goes_round(f));
}

static void a_patient_robot_goes_on_when_the_way_clears_and_steps_aside_if_it_can(void **state) {
    room *f = *state;
    build_two_doors(f);
    lay(f, (rp_rect){100, 110, 2, 50}, RP_COST_LETHAL);
    f->def.patience = 1;
    assert_ok(cross(f, false));
    assert_waits_before(f, cross(f, true), in_near_door);
    lay(f, (rp_rect){55, 22, 8, 8}, RP_COST_LETHAL);
    assert_ok(cross(f, false));
    for (int i = 0; i < 10; i++) assert_status(cross(f, true), RP_WAITING);
    assert_status(cross(f, true), RP_NO_PATH);
}

static void a_patient_robot_waits_for_its_goal_and_then_makes_do(void **state) {
    room *f = *state;
    f->def.patience = 0.5;
    f->def.goal_tolerance = 0.5;
    const rp_pose pose = at(f, 15, 30), goal = at(f, 75, 30);
    for (int had_path = 0; had_path < 2; had_path++) {
        f->cells[30][75] = RP_COST_FREE;
        renew(f);
        if (had_path) assert_ok(cycle(f, pose, goal));
        f->cells[30][75] = RP_COST_LETHAL;
        for (int i = 0; i < 5; i++) assert_waits_before(f, cycle(f, pose, goal), (rp_cell){75, 30});
        assert_status(cycle(f, pose, goal), RP_NEAR_GOAL);
    }
}

static void any_robot_hesitates_before_a_way_round_through_unknown_space(void **state) {
    room *f = *state;
    build_two_doors(f);
    lay(f, (rp_rect){60, 90, 80, 70}, RP_COST_UNKNOWN);
    lay(f, (rp_rect){100, 90, 2, 20}, RP_COST_LETHAL);
    f->def.hesitation = 1;
    assert_ok(cross(f, false));
    for (int i = 0; i < 10; i++) {
        assert_status(cross(f, true), RP_WAITING);
        assert_true(!f->path.safe && f->path.count == 0);
    }
    assert_ok(cross(f, true));
    assert_true(goes_round(f));
}

static void a_wall_that_comes_into_view_is_not_waited_for(void **state) {
    room *f = *state;
    build_two_doors(f);
    lay(f, (rp_rect){102, 0, 98, 160}, RP_COST_UNKNOWN);
    f->def.patience = 5;
    assert_ok(cross(f, false));
    assert_ok(cross(f, true));
    assert_true(goes_round(f));
}

/* Tries each call again if it runs out of memory, and holds any path to the oracle. */
static void persist(room *f, rp_pose pose, rp_pose goal) {
    assert_ok_at_second_try(rp_robot_sync(f->robot, &f->map));
    rp_status status = rp_robot_plan(f->robot, pose, goal, &f->path);
    if (status == RP_OUT_OF_MEMORY) {
        assert_false(f->path.safe);
        status = rp_robot_plan(f->robot, pose, goal, &f->path);
    }
    assert_true(status == RP_OK || status == RP_WAITING);
    assert_safe(&f->def, &f->map, &f->path, 0);
}

static void any_allocation_may_fail_while_mending_waiting_or_padding(void **state) {
    room *f = *state;
    resize(f, 200, 160);
    f->def.spacing = 0;
    f->def.patience = 0.1;
    f->def.hesitation = 0;
    f->def.beyond_edge = 3;
    const rp_pose pose = at(f, 20, 26), goal = at(f, 230, 26);
    for (size_t failing = 1; failing <= f->accounts.allocations + 1; failing++) {
        f->accounts = (ledger){.fail_at = failing};
        lay(f, (rp_rect){0, 0, 200, 160}, RP_COST_FREE);
        lay(f, (rp_rect){100, 0, 2, 110}, RP_COST_LETHAL);
        lay(f, near_door, RP_COST_FREE);
        assert_ok_at_second_try(rp_robot_create(&f->def, &f->robot));
        assert_ok(rp_robot_set_approach(f->robot, (rp_approach){.length = 0.5}));
        persist(f, pose, goal);
        lay(f, near_door, RP_COST_LETHAL);
        persist(f, pose, goal);
        persist(f, pose, goal);
        lay(f, near_door, RP_COST_FREE);
        const rp_cell corner = cell_of_pose(f, 1);
        if (corner.y >= 0) lay(f, (rp_rect){corner.x, corner.y, 1, 1}, RP_COST_LETHAL);
        persist(f, pose, goal);
        rp_robot_destroy(f->robot);
        f->robot = nullptr;
        assert_int_equal(f->accounts.held, 0);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        ROBOT_TEST(a_path_is_kept_until_it_is_blocked_or_clearly_beaten),
        ROBOT_TEST(a_reset_drops_a_path_that_the_margin_would_keep),
        ROBOT_TEST(a_robot_that_wobbles_along_its_path_keeps_it),
        ROBOT_TEST(a_follower_that_cuts_corners_is_never_sent_back),
        ROBOT_TEST(a_blinking_cell_changes_the_route_once),
        ROBOT_TEST(the_period_and_a_margin_of_zero_shorten_the_settling),
        ROBOT_TEST(a_blocked_detour_is_mended_unless_it_is_shut),
        ROBOT_TEST(a_corrected_map_keeps_the_route),
        ROBOT_TEST(a_detour_is_dropped_however_far_off_the_goal_is),
        ROBOT_TEST(a_wide_detour_well_ahead_is_dropped_too),
        ROBOT_TEST(a_swerve_here_leaves_the_route_there),
        ROBOT_TEST(a_patient_robot_drives_up_and_waits_before_going_round),
        ROBOT_TEST(a_patient_robot_goes_on_when_the_way_clears_and_steps_aside_if_it_can),
        ROBOT_TEST(a_patient_robot_waits_for_its_goal_and_then_makes_do),
        ROBOT_TEST(any_robot_hesitates_before_a_way_round_through_unknown_space),
        ROBOT_TEST(a_wall_that_comes_into_view_is_not_waited_for),
        ROBOT_TEST(any_allocation_may_fail_while_mending_waiting_or_padding),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
