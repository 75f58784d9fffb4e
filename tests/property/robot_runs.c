/* Seeded runs among people and noise, with drift, rolling and growth, held to the oracles. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "grid/geometry.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/robot_oracle.h"
#include "support/seeds.h"
#include "support/testing.h"

enum { SIDE = 110, PEOPLE = 4, RUNS = 96, CYCLES = 25 };

typedef enum view_kind { FIXED, ROLLING, GROWING, JUMPING, VIEW_KINDS } view_kind;

typedef struct run {
    uint64_t seed;
    uint8_t ground[SIDE][SIDE], shown[SIDE * SIDE];
    rp_cell people[PEOPLE];
    rp_costmap world, map; /* all of the ground, and the part that the robot is shown */
    rp_rect view;
    view_kind kind;
    rp_robot_def def;
    rp_robot *robot;
    rp_pose pose, goal;
    rp_approach approach;
    bool budgeted;
} run;

/* How often each case came up, to show that the runs reach it. */
typedef struct tally {
    size_t paths, kept, escapes, failures, paused_safely, waits, near, approaches;
} tally;

static double uniform(run *r, double low, double high) {
    return low + (high - low) * random_below(&r->seed, 1 << 20) / (1 << 20);
}

static rp_cell cell_within(run *r, rp_rect rect) {
    const int32_t x = rect.x + random_below(&r->seed, rect.width);
    return (rp_cell){x, rect.y + random_below(&r->seed, rect.height)};
}

static rp_pose jiggled(run *r, rp_pose pose, double cells) {
    pose.x += uniform(r, -cells, cells) * r->world.resolution;
    pose.y += uniform(r, -cells, cells) * r->world.resolution;
    return pose;
}

static rp_pose pose_in_view(run *r) {
    return jiggled(r, rp_costmap_centre(&r->world, cell_within(r, r->view)), 0.499);
}

static uint8_t lethal(const run *r) { return r->world.format == RP_OCCUPANCY ? 100 : 254; }

static void choose_settings(run *r) {
    r->def = rp_robot_defaults();
    r->def.radius = uniform(r, 0, 4) * r->world.resolution;
    r->def.inflation_radius = uniform(r, 0, 9) * r->world.resolution;
    r->def.already_inflated = one_in(&r->seed, 5);
    r->def.unknown = (rp_unknown_space)random_below(&r->seed, 4);
    r->def.switch_margin = one_in(&r->seed, 2) ? 0 : 0.05;
    r->def.smooth = !one_in(&r->seed, 4);
    r->def.spacing = one_in(&r->seed, 3) ? 0 : uniform(r, 0.03, 0.5);
    r->def.planner.algorithm = one_in(&r->seed, 2) ? RP_AUTO : RP_DSTAR_LITE;
    r->budgeted = one_in(&r->seed, 4);
    r->def.settle_time = one_in(&r->seed, 2) ? 0 : 0.5;
    r->def.hesitation = one_in(&r->seed, 2) ? 0 : 0.3;
    r->def.patience = one_in(&r->seed, 4) ? 0.4 : 0;
    r->def.goal_tolerance = one_in(&r->seed, 3) ? uniform(r, 0, 6) * r->world.resolution : 0;
    r->def.beyond_edge = one_in(&r->seed, 4) ? 60 * r->world.resolution : 0;
    if (one_in(&r->seed, 6))
        r->approach =
            (rp_approach){6 * r->world.resolution, uniform(r, 0, 3) * r->world.resolution};
}

static void begin(run *r, uint64_t seed) {
    *r = (run){.seed = seed, .kind = (view_kind)(seed % VIEW_KINDS)};
    r->world = (rp_costmap){
        .format = (rp_costmap_format)random_below(&r->seed, 2), .width = SIDE, .height = SIDE};
    r->world.resolution = one_in(&r->seed, 2) ? 0.05F : 0.1;
    r->world.origin = (rp_pose){-1.03, 207.5, one_in(&r->seed, 2) ? 0 : uniform(r, -3, 3)};
    const rp_rect all = {0, 0, SIDE, SIDE};
    for (int i = 0; i < 24; i++) {
        const rp_cell at = cell_within(r, all), size = cell_within(r, (rp_rect){1, 1, 20, 20});
        const bool wall = i >= 12;
        const rp_rect shape = {at.x, at.y, wall && i % 2 ? 1 : size.x,
                               wall && !(i % 2) ? 1 : size.y};
        const rp_rect rect = rp_rect_clip(shape, 0, all);
        const int floor = i % 4 ? random_below(&r->seed, lethal(r)) : UINT8_MAX;
        for (int32_t y = rect.y; y < rect.y + rect.height; y++)
            memset(&r->ground[y][rect.x], wall ? lethal(r) : floor, (size_t)rect.width);
    }
    r->view = r->kind == FIXED ? (rp_rect){0, 0, 90, 70} : (rp_rect){20, 30, 70, 50};
    for (size_t i = 0; i < PEOPLE; i++) r->people[i] = cell_within(r, r->view);
    r->pose = pose_in_view(r);
    r->goal = pose_in_view(r);
    choose_settings(r);
    assert_ok(rp_robot_create(&r->def, &r->robot));
    assert_ok(rp_robot_set_approach(r->robot, r->approach));
}

static void move_view(run *r) {
    const rp_rect all = {0, 0, SIDE, SIDE};
    const rp_cell step = cell_within(r, (rp_rect){-3, -3, 7, 7});
    if (r->kind == ROLLING) {
        const rp_rect corners = {0, 0, SIDE - r->view.width, SIDE - r->view.height};
        const rp_cell to =
            rp_rect_nearest(corners, (rp_cell){r->view.x + step.x, r->view.y + step.y});
        r->view = (rp_rect){to.x, to.y, r->view.width, r->view.height};
    } else if (r->kind == GROWING) {
        const rp_rect grown = {r->view.x + RP_MIN(step.x, 0), r->view.y + RP_MIN(step.y, 0),
                               r->view.width + abs(step.x), r->view.height + abs(step.y)};
        r->view = rp_rect_clip(grown, 0, all);
    } else if (r->kind == JUMPING && one_in(&r->seed, 4)) {
        const rp_cell at = cell_within(r, all);
        r->view = rp_rect_clip((rp_rect){at.x, at.y, 1, 1}, random_between(&r->seed, 10, 60), all);
    }
}

static void mark(run *r, rp_cell cell, uint8_t value) {
    if (rp_rect_holds(r->view, cell))
        r->shown[(cell.y - r->view.y) * r->view.width + cell.x - r->view.x] = value;
}

static void sense(run *r) {
    for (ptrdiff_t y = 0; y < r->view.height; y++)
        memcpy(&r->shown[y * r->view.width], &r->ground[r->view.y + y][r->view.x],
               (size_t)r->view.width);
    for (size_t i = 0; i < PEOPLE; i++) {
        rp_cell *const person = &r->people[i];
        *person = cell_within(r, (rp_rect){person->x - 2, person->y - 2, 5, 5});
        for (int32_t j = 0; j < 6; j++)
            mark(r, (rp_cell){person->x + j % 3, person->y + j / 3}, lethal(r));
    }
    for (int i = 0; i < 8; i++) {
        const rp_cell cell = cell_within(r, r->view);
        mark(r, cell, (uint8_t)(i < 2 ? lethal(r) : random_below(&r->seed, 256)));
    }
    r->map = r->world;
    r->map.data = r->shown;
    r->map.width = r->view.width;
    r->map.height = r->view.height;
    const rp_pose first = rp_costmap_centre(&r->world, (rp_cell){r->view.x, r->view.y});
    const rp_pose zero = rp_costmap_centre(&r->world, (rp_cell){0, 0});
    r->map.origin.x += first.x - zero.x;
    r->map.origin.y += first.y - zero.y;
    if (r->kind == GROWING) r->map.origin = jiggled(r, r->map.origin, 0.3); /* as SLAM does */
}

static void sync_in_two_windows(run *r) {
    const int32_t width = r->map.width, height = r->map.height, cut = random_below(&r->seed, width);
    assert_ok(
        rp_robot_sync_window(r->robot, (rp_rect){0, 0, cut, height}, r->shown, (size_t)width));
    assert_ok(rp_robot_sync_window(r->robot, (rp_rect){cut, 0, width - cut, height}, r->shown + cut,
                                   (size_t)width));
}

static void assert_inflated_as_from_scratch(const run *r) {
    static uint8_t weights[SIDE * SIDE], costs[SIDE * SIDE];
    const rp_grid *const grid = rp_robot_grid(r->robot);
    const size_t area = (size_t)r->map.width * (size_t)r->map.height;

    assert_ok(rp_robot_read_costs(r->robot, costs, area));
    uint8_t *const right = oracle_costs(&r->def, &r->map);
    assert_memory_equal(costs, right, area);
    if (r->def.beyond_edge == 0) { /* or else the grid is padded */
        assert_ok(rp_grid_read(grid, rp_grid_bounds(grid), weights, (size_t)r->map.width));
        for (size_t i = 0; i < area; i++) right[i] = oracle_weight(&r->def, right[i]);
        assert_memory_equal(weights, right, area);
    }
    free(right);
}

static rp_cell on_grid(const run *r, rp_pose pose) {
    const rp_rect bounds = rp_grid_bounds(rp_robot_grid(r->robot));
    const rp_cell cell = oracle_cell(&r->map, pose);
    return (rp_cell){bounds.x + cell.x, bounds.y + cell.y};
}

static void assert_as_cheap_as_dijkstra(const run *r, const rp_robot_path *path) {
    const rp_grid_path *const search = &path->search;
    if (search->count == 0) { /* on the final approach */
        assert_int_equal(path->approaching, path->count);
        return;
    }
    const int64_t best = oracle_cost(rp_robot_grid(r->robot), RP_MOVES_8, search->cells[0],
                                     search->cells[search->count - 1]);
    assert_int_equal(search->exact_cost, best);
    const double metres =
        (double)best / (double)RP_GRID_COST_SCALE / oracle_weight(&r->def, 0) * r->map.resolution;
    const double cost = path->cost - r->approach.length;
    const bool may_be_settling = r->def.settle_time > 0 && r->def.switch_margin > 0;
    assert_true(may_be_settling || cost <= metres * (1 + r->def.switch_margin) + 1e-9);
    assert_true(r->def.smooth || cost >= metres - 1e-9);
}

static double apart(rp_pose a, rp_pose b) { return hypot(a.x - b.x, a.y - b.y); }

/* Whether its cell and all round that are open. */
static bool has_room(const run *r, rp_pose pose) {
    const rp_cell cell = on_grid(r, pose);
    for (int32_t i = 0; i < 9; i++)
        if (!rp_grid_weight(rp_robot_grid(r->robot),
                            (rp_cell){cell.x - 1 + i % 3, cell.y - 1 + i / 3}))
            return false;
    return true;
}

static void assert_no_cell_is_near_the_goal(const run *r) {
    const rp_cell goal = oracle_cell(&r->map, r->goal);
    for (int32_t i = 0; i < 15 * 15; i++) {
        const rp_pose centre =
            rp_costmap_centre(&r->map, (rp_cell){goal.x - 7 + i % 15, goal.y - 7 + i / 15});
        if (apart(centre, r->goal) < r->def.goal_tolerance &&
            rp_grid_weight(rp_robot_grid(r->robot), on_grid(r, centre)))
            assert_int_equal(oracle_cost(rp_robot_grid(r->robot), RP_MOVES_8, on_grid(r, r->pose),
                                         on_grid(r, centre)),
                             ORACLE_NONE);
    }
}

static void assert_failure_is_true(const run *r, rp_status status) {
    if (r->def.beyond_edge > 0 || r->approach.length > 0) return; /* `on_grid` does not hold */
    const rp_grid *const grid = rp_robot_grid(r->robot);
    const rp_cell start = on_grid(r, r->pose), goal = on_grid(r, r->goal);
    if (!rp_rect_holds(rp_grid_bounds(grid), start)) {
        assert_status(status, RP_START_OUTSIDE);
    } else if (!rp_rect_holds(rp_grid_bounds(grid), goal)) {
        assert_status(status, RP_GOAL_OUTSIDE);
    } else if (has_room(r, r->pose)) {
        assert_true(status == RP_NO_PATH || status == RP_GOAL_BLOCKED);
        assert_no_cell_is_near_the_goal(r);
        if (!has_room(r, r->goal)) return;
        assert_status(status, RP_NO_PATH);
        assert_int_equal(oracle_cost(grid, RP_MOVES_8, start, goal), ORACLE_NONE);
    }
}

static void assert_any_line_is_checked_rightly(run *r) {
    const rp_pose line[] = {pose_in_view(r), pose_in_view(r)};
    const double limit = 6 * r->map.resolution;
    for (size_t count = 1; count <= 2; count++) {
        rp_pose_check check;
        const rp_status status = rp_robot_check(r->robot, line, count, &check);
        if (status == RP_OUTSIDE_MAP)
            continue; /* by the part of a cell that the origin has moved */
        assert_ok(status);
        const double right =
            oracle_clearance(&r->def, &r->map, ORACLE_OBSTACLES, line[0], line[count - 1], limit);
        assert_true(fabs(fmin(check.clearance, limit) - right) < 1e-7);
        assert_true(!check.safe || right > (r->def.already_inflated ? 0 : r->def.radius));
    }
}

static void assert_ends_are_right(const run *r, rp_status status, const rp_robot_path *path) {
    const rp_pose first = path->poses[0], last = path->poses[path->count - 1];
    assert_true(path->count == 1 ? apart(first, r->pose) < 1e-6 : apart(first, r->pose) == 0);
    assert_int_equal(path->arrived,
                     status != RP_WAITING && path->length <= r->def.arrival_distance);
    if (status == RP_WAITING) return;
    assert_true(apart(last, r->goal) <= (status == RP_OK ? 0 : r->def.goal_tolerance + 1e-6));
    assert_true(last.yaw == r->goal.yaw);
}

static void plan_and_move(run *r, tally *seen) {
    const bool hurried = r->budgeted && one_in(&r->seed, 2);
    rp_robot_set_budget(r->robot, (rp_budget){.work = hurried ? 2 : 0});
    rp_robot_path path;
    const rp_status status = rp_robot_plan(r->robot, r->pose, r->goal, &path);
    const bool found = status == RP_OK || status == RP_NEAR_GOAL;
    const bool goes_on = (status == RP_PENDING && hurried) ||
                         (status == RP_WAITING && r->def.patience + r->def.hesitation > 0);
    if (status == RP_OK) assert_as_cheap_as_dijkstra(r, &path);
    if (!found && !goes_on) assert_failure_is_true(r, status);
    assert_true(!hurried || path.search.stats.work <= 2);
    if (found || path.count > 0) {
        assert_safe(&r->def, &r->map, &path, status == RP_WAITING ? 0 : r->approach.contact);
        assert_ends_are_right(r, status, &path);
        const rp_pose first = path.poses[0];
        const double stride = fmin(2 * r->map.resolution, path.length);
        const rp_pose ahead = {first.x + stride * cos(first.yaw), first.y + stride * sin(first.yaw),
                               first.yaw};
        r->pose = jiggled(r, ahead, one_in(&r->seed, 5) ? 6 : 0.7);
        if (one_in(&r->seed, 8)) r->goal = jiggled(r, r->goal, 2);
    } else if (!goes_on) {
        r->pose = pose_in_view(r);
        r->goal = pose_in_view(r);
    }
    seen->paths += status == RP_OK;
    seen->kept += status == RP_OK && !path.changed;
    seen->escapes += path.escaping > 0;
    seen->failures += !found && !goes_on;
    seen->paused_safely += status == RP_PENDING && path.safe;
    seen->waits += status == RP_WAITING;
    seen->near += status == RP_NEAR_GOAL;
    seen->approaches += path.approaching > 0;
}

static void every_path_is_safe_and_as_cheap_as_a_fresh_dijkstras(void **) {
    static run r;
    tally seen = {};
    const seeds range = seeds_or(0, RUNS);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++) {
        if (range.count != RUNS) print_message("sequence %llu\n", (unsigned long long)seed);
        begin(&r, seed);
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            move_view(&r);
            sense(&r);
            if (r.kind == FIXED && cycle % 2 == 1)
                sync_in_two_windows(&r);
            else
                assert_ok(rp_robot_sync(r.robot, &r.map));
            assert_inflated_as_from_scratch(&r);
            assert_any_line_is_checked_rightly(&r);
            plan_and_move(&r, &seen);
        }
        rp_robot_destroy(r.robot);
    }
    assert_true(seen.paths > RUNS * CYCLES / 4 && seen.kept > RUNS && seen.escapes > RUNS / 4);
    assert_true(seen.failures > RUNS && seen.paused_safely > RUNS / 8);
    assert_true(seen.waits > RUNS / 8 && seen.near > RUNS / 8 && seen.approaches > RUNS / 8);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_is_safe_and_as_cheap_as_a_fresh_dijkstras),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
