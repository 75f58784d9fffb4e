/* The robot's cycle, a case at a time. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/robot_room.h"

static void assert_error_names(const room *f, const char *words) {
    assert_non_null(strstr(rp_robot_error(f->robot), words));
}

static void inflation_has_nav2s_curve_from_the_edge_of_a_cell(void **state) {
    room *f = *state;
    f->cells[30][50] = RP_COST_LETHAL;
    f->cells[30][46] = f->cells[30][45] = RP_COST_UNKNOWN;
    f->cells[30][38] = 200;
    renew(f);
    uint8_t costs[HEIGHT][WIDTH];
    assert_ok(rp_robot_read_costs(f->robot, (uint8_t *)costs, sizeof costs));
    static const int by_distance[][2] = {{0, 254},  {1, 253},   {4, 253},  {5, 248},  {6, 213},
                                         {10, 117}, {14, 64},   {15, 0},   {-4, 253}, {-5, 255},
                                         {-9, 255}, {-10, 117}, {-12, 200}};
    for (size_t i = 0; i < sizeof by_distance / sizeof *by_distance; i++)
        assert_int_equal(costs[30][50 + by_distance[i][0]], by_distance[i][1]);
    assert_status(rp_robot_read_costs(f->robot, (uint8_t *)costs, 9), RP_INVALID_ARGUMENT);
}

static void inflation_is_exact_at_its_greatest_reach(void **state) {
    room *f = *state;
    f->map = (rp_costmap){f->cells, RP_NAV2_COSTS, WIDTH * HEIGHT / 20, 20, 1, {0, 0, 0}};
    f->def.inflation_radius = RP_ROBOT_MAX_INFLATION;
    f->def.cost_scaling = 0.01;
    f->cells[0][1] = f->cells[HEIGHT - 1][WIDTH - 2] = RP_COST_LETHAL;
    for (int turn = 0; turn < 2; turn++) {
        renew(f);
        uint8_t costs[HEIGHT * WIDTH], *right = oracle_costs(&f->def, &f->map);
        assert_ok(rp_robot_read_costs(f->robot, costs, sizeof costs));
        assert_memory_equal(costs, right, sizeof costs);
        free(right);
        f->map.height = f->map.width;
        f->map.width = 20;
    }
}

static void the_first_map_may_be_large(void **state) {
    room *f = *state;
    f->map.width = WIDTH * HEIGHT;
    f->map.height = 1;
    f->def.already_inflated = true;
    assert_ok(cycle(f, at(f, 0, 0), at(f, WIDTH * HEIGHT - 1, 0)));
    assert_int_equal(f->path.count, WIDTH * HEIGHT);
}

static void every_value_of_both_formats_has_navfns_price(void **state) {
    room *f = *state;
    uint8_t *const bytes = (uint8_t *)f->cells;
    for (int i = 0; i < 256; i++) bytes[i] = (uint8_t)i;
    f->def.already_inflated = true;
    renew(f);
    for (int32_t i = 0; i < 256; i++)
        assert_int_equal(rp_grid_weight(rp_robot_grid(f->robot), (rp_cell){i % WIDTH, i / WIDTH}),
                         oracle_weight(&f->def, (uint8_t)i));

    f->map.format = RP_OCCUPANCY;
    assert_ok(rp_robot_sync(f->robot, &f->map));
    uint8_t costs[HEIGHT * WIDTH];
    assert_ok(rp_robot_read_costs(f->robot, costs, sizeof costs));
    for (int i = 1; i < 99; i++) assert_int_equal(1 + 97 * (costs[i] - 1) / 251, i);
    assert_memory_equal(&costs[99], ((uint8_t[]){253, 254, 254}), 3);
    assert_int_equal(costs[255], RP_COST_UNKNOWN);
}

static void points_and_cells_convert_as_in_nav2(void **state) {
    room *f = *state;
    rp_cell cell;
    for (int32_t i = 0; i < 2 * WIDTH * HEIGHT; i++) {
        f->map.origin.yaw = i % 2 * 3.14;
        const int32_t x = i / 2 % WIDTH, y = i / 2 / WIDTH;
        assert_true(rp_costmap_cell(&f->map, at(f, x, y), &cell) && cell.x == x && cell.y == y);
    }
    f->map.origin = (rp_pose){0, 0, acos(0)};
    assert_true(rp_costmap_cell(&f->map, (rp_pose){-0.12, 0.52, 0}, &cell));
    assert_true(cell.x == 10 && cell.y == 2);
    f->map.origin.yaw = 0;
    f->map.resolution = 0.05F;
    assert_true(rp_costmap_cell(&f->map, (rp_pose){1, 0, 0}, &cell) && cell.x == 19);
    assert_false(rp_costmap_cell(&f->map, (rp_pose){-0.001, 0, 0}, &cell));
    assert_false(rp_costmap_cell(&f->map, (rp_pose){NAN, 0, 0}, &cell));
}

static void open_floor_gives_one_line_evenly_divided(void **state) {
    room *f = *state;
    f->def.already_inflated = true;
    const rp_pose pose = {-0.91, -1.9, 2}, goal = {3.09, -0.9, -1};
    assert_ok(cycle(f, pose, goal));
    assert_int_equal(f->path.count, 84);
    for (size_t i = 0; i < 83; i++)
        assert_true(fabs(f->path.poses[i].x - (pose.x + 4 * (double)i / 83)) < 1e-9);
    assert_ends_at(f, goal);
    assert_true(f->path.changed && fabs(f->path.cost - sqrt(17)) < 0.01);

    f->def.spacing = 0;
    renew(f);
    assert_ok(cycle(f, pose, goal));
    assert_int_equal(f->path.count, 2);
    assert_ok(cycle(f, goal, goal));
    assert_int_equal(f->path.count, 1);
}

static void a_robot_in_the_inscribed_band_leaves_by_the_shortest_way(void **state) {
    room *f = *state;
    lay(f, (rp_rect){0, 20, 70, 1}, RP_COST_LETHAL);
    assert_ok(cycle(f, at(f, 30, 25), at(f, 30, 5)));
    assert_ok(cycle(f, at(f, 30, 23), at(f, 30, 5)));
    assert_true(f->path.changed);
    assert_int_equal(f->path.escaping, 2);
    const rp_pose out = f->path.poses[2], from = at(f, 30, 23);
    assert_true(hypot(out.x - from.x, out.y - from.y) < 0.11); /* of which 0.095 m is needed */

    f->def.escape_distance = 0.05;
    renew(f);
    assert_status(cycle(f, at(f, 30, 23), at(f, 30, 5)), RP_START_BLOCKED);
}

static void a_deadline_says_whether_the_old_path_is_safe(void **state) {
    room *f = *state;
    const rp_pose pose = at(f, 5, 30), goal = at(f, 95, 30);
    lay(f, (rp_rect){0, 0, WIDTH, HEIGHT}, 50);
    assert_ok(cycle(f, pose, goal));
    rp_robot_set_budget(f->robot, (rp_budget){.work = 1});
    lay(f, (rp_rect){0, 0, WIDTH, 25}, 0);
    assert_status(cycle(f, at(f, 8, 30), goal), RP_PENDING);
    assert_true(f->path.safe && !f->path.changed && cell_of_pose(f, 0).x == 8);

    f->cells[30][50] = RP_COST_LETHAL;
    rp_status status = cycle(f, pose, goal);
    assert_status(status, RP_PENDING);
    assert_true(!f->path.safe && f->path.changed && f->path.count == 0);
    for (int i = 0; i < 100000 && status == RP_PENDING; i++) status = cycle(f, pose, goal);
    assert_true(status == RP_OK && f->path.changed);
}

static void a_map_that_grows_keeps_its_places(void **state) {
    room *f = *state;
    f->def.already_inflated = true;
    f->def.planner.algorithm = RP_DSTAR_LITE;
    uint8_t small[10][10] = {[4][4] = RP_COST_LETHAL}, large[12][15] = {[6][7] = RP_COST_LETHAL};
    f->map = (rp_costmap){small, RP_NAV2_COSTS, 10, 10, 1, {0, 0, 0}};
    const rp_pose pose = {0.5, 4.5, 0}, near = {8.5, 4.5, 0}, far = {11.5, -1.5, 0};
    assert_status(cycle(f, pose, far), RP_GOAL_OUTSIDE);
    assert_ok(cycle(f, pose, near));

    f->map = (rp_costmap){large, RP_NAV2_COSTS, 15, 12, 1, {-3, -2, 0}};
    assert_ok(cycle(f, pose, near));
    assert_false(f->path.changed || f->path.search.stats.from_scratch);
    assert_int_equal(rp_grid_weight(rp_robot_grid(f->robot), (rp_cell){4, 4}), RP_BLOCKED);
    assert_ok(cycle(f, pose, far));
    assert_true(fabs(f->path.search.cost / 50 - (5 + 6 * sqrt(2))) < 1e-4);
}

static void unknown_space_is_dear_blocked_or_free(void **state) {
    room *f = *state;
    lay(f, (rp_rect){40, 0, 20, HEIGHT}, RP_COST_UNKNOWN);
    f->def.already_inflated = true;
    const rp_pose pose = at(f, 10, 30), goal = at(f, 90, 30);
    assert_ok(cycle(f, pose, goal));
    assert_true(fabs(f->path.cost - (3 + 253 / 50.0)) < 1e-9);
    f->def.unknown = RP_UNKNOWN_FREE;
    renew(f);
    assert_ok(cycle(f, pose, goal));
    assert_true(fabs(f->path.cost - 4) < 1e-9);
    f->def.unknown = RP_UNKNOWN_BLOCKED;
    renew(f);
    assert_status(cycle(f, pose, goal), RP_NO_PATH);
    assert_status(cycle(f, at(f, 40, 30), goal), RP_START_BLOCKED);
}

static void the_cheapest_dock_is_chosen_and_then_the_other(void **state) {
    room *f = *state;
    const rp_pose docks[] = {at(f, -5, 30), at(f, 90, 30), at(f, 10, 30)};
    renew(f);
    assert_ok(rp_robot_plan_to_any(f->robot, at(f, 40, 30), docks, 3, &f->path));
    assert_int_equal(f->path.goal, 2);
    assert_ok(rp_robot_sync_window(f->robot, (rp_rect){11, 31, 1, 1}, &(uint8_t){254}, 1));
    assert_ok(rp_robot_plan_to_any(f->robot, at(f, 40, 30), docks, 3, &f->path));
    assert_true(f->path.goal == 1 && f->path.changed);
    assert_ends_at(f, docks[1]);
}

static void a_blocked_goal_is_approached_within_the_tolerance(void **state) {
    room *f = *state;
    f->cells[30][50] = RP_COST_LETHAL;
    f->def.goal_tolerance = 0.2;
    assert_status(cycle(f, at(f, 5, 30), at(f, 50, 30)), RP_GOAL_BLOCKED);
    f->def.goal_tolerance = 0.25;
    renew(f);
    assert_status(cycle(f, at(f, 5, 30), at(f, 50, 30)), RP_NEAR_GOAL);
    const rp_cell end = cell_of_pose(f, f->path.count - 1);
    assert_int_equal((end.x - 50) * (end.x - 50) + (end.y - 30) * (end.y - 30), 25);
    assert_status(cycle(f, at(f, 5, 30), at(f, 50, 30)), RP_NEAR_GOAL);
    assert_false(f->path.changed);
    f->cells[30][50] = RP_COST_FREE;
    assert_ok(cycle(f, at(f, 5, 30), at(f, 50, 30)));
    assert_true(f->path.changed && cell_of_pose(f, f->path.count - 1).x == 50);
}

static void each_of_nav2s_errors_has_its_status(void **state) {
    room *f = *state;
    lay(f, (rp_rect){50, 0, 1, HEIGHT}, RP_COST_LETHAL);
    const rp_pose here = at(f, 5, 5);
    assert_status(cycle(f, at(f, -1, 5), here), RP_START_OUTSIDE);
    assert_status(cycle(f, here, (rp_pose){1e300, 0, 0}), RP_GOAL_OUTSIDE);
    assert_status(cycle(f, at(f, 50, 5), here), RP_START_BLOCKED);
    assert_status(cycle(f, here, at(f, 48, 5)), RP_GOAL_BLOCKED);
    assert_status(cycle(f, here, at(f, 90, 5)), RP_NO_PATH);
    assert_true(f->path.count == 0 && !f->path.safe && isinf(f->path.cost));
}

static void bad_input_is_named_and_changes_nothing(void **state) {
    room *f = *state;
    const rp_robot_def unstated = rp_robot_defaults();
    assert_status(rp_robot_create(&unstated, &f->robot), RP_INVALID_ARGUMENT);
    assert_non_null(strstr(rp_robot_def_error(&unstated), "radius"));
    const rp_pose pose = at(f, 5, 5), goal = at(f, 90, 50);
    assert_ok(rp_robot_create(&f->def, &f->robot));
    assert_status(rp_robot_plan(f->robot, pose, goal, &f->path), RP_INVALID_ARGUMENT);
    assert_error_names(f, "no costmap");
    assert_ok(cycle(f, pose, goal));

    memset(f->cells, RP_COST_LETHAL, sizeof f->cells);
    rp_costmap bad = f->map;
    bad.resolution = 0;
    assert_status(rp_robot_sync(f->robot, &bad), RP_INVALID_ARGUMENT);
    assert_error_names(f, "resolution");
    bad.resolution = 0.001;
    assert_status(rp_robot_sync(f->robot, &bad), RP_TOO_LARGE);
    assert_error_names(f, "radius");
    bad = f->map;
    bad.origin.yaw = NAN;
    assert_status(rp_robot_sync(f->robot, &bad), RP_INVALID_ARGUMENT);
    assert_error_names(f, "origin");
    bad = f->map;
    bad.width = bad.height = 1 << 20;
    assert_status(rp_robot_sync(f->robot, &bad), RP_TOO_LARGE);
    assert_status(rp_robot_sync_window(f->robot, (rp_rect){95, 0, 6, 1}, f->cells, WIDTH),
                  RP_OUTSIDE_MAP);
    assert_status(rp_robot_plan(f->robot, (rp_pose){0, NAN, 0}, goal, &f->path),
                  RP_INVALID_ARGUMENT);
    assert_error_names(f, "pose is NaN");

    assert_ok(rp_robot_plan(f->robot, pose, goal, &f->path));
    assert_false(f->path.changed);
}

/* A cycle in which each call is tried again if it runs out of memory. */
static void persist(room *f, rp_pose pose, rp_pose goal) {
    assert_ok_at_second_try(rp_robot_sync(f->robot, &f->map));
    assert_ok_at_second_try(rp_robot_plan(f->robot, pose, goal, &f->path));
    assert_safe(&f->def, &f->map, &f->path, 0);
}

static void any_allocation_may_fail(void **state) {
    room *f = *state;
    lay(f, (rp_rect){50, 10, 1, 10}, RP_COST_LETHAL);
    for (size_t failing = 1; failing <= f->accounts.allocations + 1; failing++) {
        f->accounts = (ledger){.fail_at = failing};
        assert_ok_at_second_try(rp_robot_create(&f->def, &f->robot));
        f->map.height = HEIGHT / 2;
        persist(f, at(f, 49, 15), at(f, 40, 15)); /* out of the inscribed band */
        persist(f, at(f, 5, 15), at(f, 95, 15));
        f->map.height = HEIGHT;
        f->map.origin.x += 1;
        persist(f, at(f, 48, 15), at(f, 95, 55));
        persist(f, at(f, 44, 19), at(f, 95, 55)); /* astray from the last path */
        rp_robot_destroy(f->robot);
        f->robot = nullptr;
        assert_int_equal(f->accounts.held, 0);
    }
}

static void a_warm_robot_allocates_nothing_as_its_window_rolls(void **state) {
    room *f = *state;
    f->def.planner.reserve = 1 << 21;
    size_t warm = 0;
    for (int32_t i = 0; i < 60; i++) {
        memset(f->cells, 0, sizeof f->cells);
        f->cells[25 + i % 10][50] = f->cells[30][i == 40 ? 7 : 70] = RP_COST_LETHAL;
        f->map.origin.x += f->map.resolution;
        assert_ok(cycle(f, at(f, 5, 30), at(f, 95 - i % 20, 50)));
        if (i == 20) warm = f->accounts.allocations;
    }
    assert_int_equal(f->accounts.allocations, warm);
}

/* The site's map has a long wall, and the robot sees a crate besides. */
static void robots_share_the_landmarks_of_a_static_map(void **state) {
    room *f = *state;
    f->map.width = f->map.height = 400;
    lay(f, (rp_rect){200, 0, 2, 360}, RP_COST_LETHAL);
    rp_robot *site;
    assert_ok(rp_robot_create(&f->def, &site));
    assert_ok(rp_robot_sync(site, &f->map));
    const rp_grid_index_def what = rp_grid_index_defaults();
    rp_grid_index *index;
    assert_ok(rp_grid_index_create(rp_robot_grid(site), &what, &index));

    lay(f, (rp_rect){220, 200, 6, 6}, RP_COST_LETHAL);
    rp_grid_path searches[2];
    for (int indexed = 0; indexed < 2; indexed++) {
        f->def.planner.index = indexed ? index : nullptr;
        renew(f);
        assert_ok(cycle(f, at(f, 150, 30), at(f, 250, 30)));
        searches[indexed] = f->path.search;
    }
    assert_int_equal(searches[1].exact_cost, searches[0].exact_cost);
    assert_true(2 * searches[1].stats.work < searches[0].stats.work);
    rp_robot_destroy(f->robot);
    f->robot = nullptr;
    rp_grid_index_destroy(index);
    rp_robot_destroy(site);
}

int main() {
    const struct CMUnitTest tests[] = {
        ROBOT_TEST(inflation_has_nav2s_curve_from_the_edge_of_a_cell),
        ROBOT_TEST(inflation_is_exact_at_its_greatest_reach),
        ROBOT_TEST(the_first_map_may_be_large),
        ROBOT_TEST(every_value_of_both_formats_has_navfns_price),
        ROBOT_TEST(points_and_cells_convert_as_in_nav2),
        ROBOT_TEST(open_floor_gives_one_line_evenly_divided),
        ROBOT_TEST(a_robot_in_the_inscribed_band_leaves_by_the_shortest_way),
        ROBOT_TEST(a_deadline_says_whether_the_old_path_is_safe),
        ROBOT_TEST(a_map_that_grows_keeps_its_places),
        ROBOT_TEST(unknown_space_is_dear_blocked_or_free),
        ROBOT_TEST(the_cheapest_dock_is_chosen_and_then_the_other),
        ROBOT_TEST(a_blocked_goal_is_approached_within_the_tolerance),
        ROBOT_TEST(each_of_nav2s_errors_has_its_status),
        ROBOT_TEST(bad_input_is_named_and_changes_nothing),
        ROBOT_TEST(any_allocation_may_fail),
        ROBOT_TEST(robots_share_the_landmarks_of_a_static_map),
        ROBOT_TEST(a_warm_robot_allocates_nothing_as_its_window_rolls),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
