/* The input chooses a robot's settings, its maps and its calls. The oracle checks the answers. */
#include <stdlib.h>

#include "fuzz/wild.h"
#include "support/robot_oracle.h"

enum { GOALS = 3 };

typedef struct trip {
    dice dice;
    ledger accounts;
    floor_plan floor;
    rp_robot_def def;
    rp_robot *robot;
    rp_approach approach;
    rp_pose pose, goals[GOALS];
    size_t goal_count;
} trip;

static void choose_settings(dice *d, rp_robot_def *def) {
    def->radius = setting(d, 0, 0.35);
    if (chance(d, 2)) def->inflation_radius = setting(d, 0, 0.6);
    def->cost_scaling = setting(d, 0, 10);
    def->lethal_occupancy = roll_below(d, 102);
    def->already_inflated = roll_below(d, 5) == 4;
    def->unknown = (rp_unknown_space)roll_below(d, 4);
    def->beyond_edge = beyond_edge_setting(d);
    def->switch_margin = chance(d, 4) ? 0 : setting(d, 0, 0.2);
    def->period = setting(d, 0.05, 1);
    def->settle_time = setting(d, 0, 3);
    def->patience = chance(d, 2) ? 0 : setting(d, 0, 2);
    def->hesitation = setting(d, 0, 2);
    def->wait_distance = setting(d, 0, 1);
    def->goal_tolerance = chance(d, 2) ? 0 : setting(d, 0, 1);
    def->arrival_distance = setting(d, 0, 0.3);
    def->escape_distance = setting(d, 0, 1.5);
    def->smooth = roll_below(d, 4) < 3;
    def->spacing = chance(d, 2) ? 0 : setting(d, 0.1, 0.5);
    def->planner.algorithm =
        (const rp_algorithm[]){RP_AUTO, RP_DSTAR_LITE, RP_ASTAR, RP_AUTO}[roll_below(d, 4)];
}

/* False if the robot is too large for the map's cells. */
static bool sync(trip *it) {
    rp_status status = rp_robot_sync(it->robot, &it->floor.map);
    if (status == RP_OUT_OF_MEMORY) status = rp_robot_sync(it->robot, &it->floor.map);
    if (status == RP_TOO_LARGE) return false;
    assert_ok(status);
    return true;
}

static void plan(trip *it, rp_pose pose, const rp_pose *goals) {
    rp_robot_path path;
    const rp_status status = rp_robot_plan_to_any(it->robot, pose, goals, it->goal_count, &path);
    const bool found = status == RP_OK || status == RP_NEAR_GOAL;
    assert_int_equal(status == RP_INVALID_ARGUMENT,
                     !is_finite_pose(pose) || !is_finite_pose(goals[0]));
    assert_int_equal(path.safe, path.count > 0);
    if (!path.safe) {
        assert_false(found || path.arrived);
        return;
    }
    assert_true(found || status == RP_WAITING || status == RP_PENDING);
    assert_safe(&it->def, &it->floor.map, &path, status == RP_WAITING ? 0 : it->approach.contact);
    assert_in_range(path.goal, 0, it->goal_count - 1);
    assert_between(metres_apart(path.poses[0], pose), 0, 1e-6);
    if (found)
        assert_between(metres_apart(path.poses[path.count - 1], goals[path.goal]), 0,
                       status == RP_OK ? 0 : it->def.goal_tolerance + 1e-6);
    const double stride = roll_between(&it->dice, 0, 0.4);
    it->pose = pose_after(path.poses[0], fmin(stride, path.length), 0);
}

static void choose_goals(trip *it) {
    it->goal_count = 1 + (size_t)roll_below(&it->dice, GOALS);
    for (size_t i = 0; i < it->goal_count; i++) it->goals[i] = roll_pose(&it->dice, &it->floor);
}

static void plan_wildly(trip *it) {
    rp_pose pose = it->pose, goals[GOALS] = {it->goals[0], it->goals[1], it->goals[2]};
    rp_pose *const spoilt = chance(&it->dice, 2) ? &pose : goals;
    *spoilt = wild_pose(&it->dice, *spoilt);
    const rp_pose before = it->pose;
    plan(it, pose, goals);
    it->pose = before;
}

static void set_approach(trip *it) {
    rp_approach approach = {setting(&it->dice, 0, 1), 0};
    if (chance(&it->dice, 2)) approach.contact = setting(&it->dice, 0, 0.3);
    const bool valid =
        isfinite(approach.length) && approach.contact >= 0 && approach.contact <= approach.length;
    assert_status(rp_robot_set_approach(it->robot, approach), valid ? RP_OK : RP_INVALID_ARGUMENT);
    if (valid) it->approach = approach;
}

static void check_costs_and_a_line(trip *it) {
    const rp_costmap *const map = &it->floor.map;
    uint8_t costs[SIDE * SIDE];
    assert_ok(rp_robot_read_costs(it->robot, costs, sizeof costs));
    uint8_t *const right = oracle_costs(&it->def, map);
    assert_memory_equal(costs, right, (size_t)map->width * (size_t)map->height);
    free(right);

    rp_pose line[2];
    for (size_t i = 0; i < 2; i++) line[i] = roll_pose(&it->dice, &it->floor);
    rp_pose_check check;
    assert_ok(rp_robot_check(it->robot, line, 2, &check));
    const double limit = 4 * map->resolution;
    const double clearance =
        oracle_clearance(&it->def, map, ORACLE_OBSTACLES, line[0], line[1], limit);
    assert_between(fmin(check.clearance, limit), clearance - 1e-7, clearance + 1e-7);
    const rp_pose point = wild_pose(&it->dice, line[0]);
    assert_int_equal(!isnan(rp_robot_clearance(it->robot, point)), is_finite_pose(point));
}

static void take_turn(trip *it) {
    dice *const d = &it->dice;
    switch (roll_below(d, 16)) {
    case 0: it->pose = roll_pose(d, &it->floor); break;
    case 1: it->pose = roll_nudge(d, it->pose, 0.3); break;
    case 2: choose_goals(it); break;
    case 3: it->goals[0] = roll_nudge(d, it->goals[0], 0.3); break;
    case 4: plan_wildly(it); break;
    case 5: set_approach(it); break;
    case 6: rp_robot_set_budget(it->robot, (rp_budget){.work = (uint64_t)roll_below(d, 8)}); break;
    case 7: rp_robot_reset(it->robot); break;
    case 8: check_costs_and_a_line(it); break;
    case 9: spoil_allocation(d, &it->accounts); break;
    case 10: {
        const rp_costmap broken = broken_map(d, it->floor.map);
        assert_refused(rp_robot_sync(it->robot, &broken));
        const wild_window window = roll_window(d, &it->floor);
        assert_status(rp_robot_sync_window(it->robot, window.cells, window.data, window.stride),
                      window.expected);
        break;
    }
    default: break;
    }
    plan(it, it->pose, it->goals);
    if (chance(d, 2)) change_floor(d, &it->floor);
}

void try_input(const uint8_t *bytes, size_t size) {
    trip it = {.dice = {.script = bytes, .left = size}, .def = rp_robot_defaults()};
    choose_settings(&it.dice, &it.def);
    it.def.allocator = ledger_allocator(&it.accounts);
    assert_status(rp_robot_create(&it.def, &it.robot),
                  rp_robot_def_error(&it.def) ? RP_INVALID_ARGUMENT : RP_OK);
    if (!it.robot) return;
    roll_floor(&it.dice, &it.floor, SIDE);
    it.pose = roll_pose(&it.dice, &it.floor);
    choose_goals(&it);
    for (int turn = 0; turn < TURNS && !script_is_over(&it.dice) && sync(&it); turn++)
        take_turn(&it);
    rp_robot_destroy(it.robot);
    free_floor(&it.floor);
    assert_int_equal(it.accounts.held, 0);
}
