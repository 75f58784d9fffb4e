/* The coverage's public calls: they check what the caller gives, and say how they ended. */
#include "coverage/coverage.h"

#include "costmap/intake.h"
#include "costmap/placement.h"

/* Lets a width be just twice a radius, or just one cell, though either has been through a float. */
constexpr double ROUNDING = 1 + 1e-7;

const char *rp_coverage_phase_name(rp_coverage_phase phase) {
    static const char *const names[] = {"cleaning", "returning", "charging", "finished"};
    return (size_t)phase < RP_COUNT_OF(names) ? names[phase] : nullptr;
}

rp_coverage_def rp_coverage_defaults() {
    const rp_robot_def robot = rp_robot_defaults();
    return (rp_coverage_def){.radius = NAN,
                             .wall_gap = 0.004,
                             .tool_width = NAN,
                             .thoroughness = 0.99,
                             .range_margin = 0.25,
                             .range_reserve = 10,
                             .horizon = 10,
                             .spacing = robot.spacing,
                             .arrival_distance = 0.05,
                             .longest_step = 0.5,
                             .lethal_occupancy = robot.lethal_occupancy};
}

/* No cost falls off from the walls, which the robot is meant to brush. With no margin for
 * switching, the way home is always a shortest one. */
static rp_robot_def robot_of(const rp_coverage_def *def) {
    rp_robot_def robot = rp_robot_defaults();
    robot.radius = robot.inflation_radius = def->radius + def->wall_gap;
    robot.lethal_occupancy = def->lethal_occupancy;
    robot.unknown = RP_UNKNOWN_BLOCKED;
    robot.switch_margin = 0;
    robot.arrival_distance = def->arrival_distance;
    robot.spacing = def->spacing;
    robot.planner.algorithm = RP_DSTAR_LITE;
    robot.allocator = def->allocator;
    return robot;
}

static double tool_width_of(const rp_coverage_def *def) {
    return isnan(def->tool_width) ? 2 * def->radius : def->tool_width;
}

const char *rp_coverage_def_error(const rp_coverage_def *def) {
    if (!def) return "the settings are null";
    if (isnan(def->radius)) return "state the robot's radius";
    const double width = tool_width_of(def);
    const rp_setting settings[] = {
        {def->radius, DBL_MIN, DBL_MAX, "the radius is not a positive number"},
        {def->wall_gap, 0, DBL_MAX, "wall_gap is negative or not finite"},
        {width, DBL_MIN, DBL_MAX, "the tool's width is not a positive number"},
        {width, 0, 2 * def->radius * ROUNDING,
         "the tool is wider than the body; give a radius that holds it too"},
        {def->overlap, 0, width / 2 * ROUNDING,
         "the overlap is not from 0 to half the tool's width"},
        {def->thoroughness, 0.5, 1, "the thoroughness is not from 0.5 to 1"},
        {def->approach.length, 0, DBL_MAX, "the approach's length is negative or not finite"},
        {def->approach.contact, 0, def->approach.length,
         "the approach's contact is not from 0 to its length"},
        {def->range_margin, 0, DBL_MAX, "range_margin is negative or not finite"},
        {def->range_reserve, 0, DBL_MAX, "range_reserve is negative or not finite"},
        {def->horizon, DBL_MIN, DBL_MAX, "the horizon is not a positive number"},
        {def->longest_step, DBL_MIN, DBL_MAX, "longest_step is not a positive number"}};
    const rp_robot_def robot = robot_of(def);
    const char *error = rp_range_error(settings, RP_COUNT_OF(settings));
    if (!error) error = rp_zones_error(def->zones, def->zone_count);
    return error ? error : rp_robot_def_error(&robot);
}

static rp_status set_up(rp_coverage *coverage) {
    const rp_coverage_def *const def = &coverage->def;
    rp_robot *const robot = coverage->robot;
    coverage->chart.map = &robot->map;
    RP_TRY(rp_robot_set_approach(robot, def->approach));
    RP_TRY(rp_polygons_init(&coverage->zones, &robot->memory, def->zones, def->zone_count));
    return rp_linker_init(&coverage->linker, &robot->map);
}

rp_status rp_coverage_create(const rp_coverage_def *def, rp_coverage **coverage) {
    if (coverage) *coverage = nullptr;
    if (!coverage || rp_coverage_def_error(def)) return RP_INVALID_ARGUMENT;
    const rp_robot_def robot_def = robot_of(def);
    rp_robot *robot;
    RP_TRY(rp_robot_create(&robot_def, &robot));
    rp_coverage *const made = rp_allocate(&robot->memory, 1, sizeof *made);
    if (!made) {
        rp_robot_destroy(robot);
        return RP_OUT_OF_MEMORY;
    }
    *made = (rp_coverage){.def = *def,
                          .error = rp_status_text(RP_OK),
                          .robot = robot,
                          .where.way_home = INFINITY,
                          .undocking = true};
    made->def.tool_width = tool_width_of(def);
    const rp_status status = set_up(made);
    if (status == RP_OK)
        *coverage = made;
    else
        rp_coverage_destroy(made);
    return status;
}

void rp_coverage_destroy(rp_coverage *coverage) {
    if (!coverage) return;
    rp_robot *const robot = coverage->robot;
    rp_memory *const memory = &robot->memory;
    rp_end_draft(coverage);
    rp_chart_destroy(&coverage->chart);
    rp_polygons_destroy(&coverage->zones);
    rp_linker_destroy(&coverage->linker);
    RP_ARRAY_RELEASE(memory, coverage->plan.corners);
    RP_ARRAY_RELEASE(memory, coverage->track);
    RP_ARRAY_RELEASE(memory, coverage->poses.list);
    rp_release(memory, coverage, 1, sizeof *coverage);
    rp_robot_destroy(robot);
}

static rp_status refuse(rp_coverage *coverage, const char *why) {
    return rp_refuse(&coverage->error, RP_INVALID_ARGUMENT, why);
}

static rp_status report(rp_coverage *coverage, rp_status status) {
    return rp_report(&coverage->error, status);
}

rp_status rp_coverage_sync(rp_coverage *coverage, const rp_costmap *map) {
    if (!coverage) return RP_INVALID_ARGUMENT;
    RP_TRY(rp_check_costmap(&coverage->robot->map.rules, map, &coverage->error));
    if (map->resolution > coverage->def.tool_width * ROUNDING)
        return refuse(coverage, "the costmap's cells are wider than the tool");
    rp_costmap fenced = *map;
    rp_status status = rp_keep_map_for_draft(coverage, map);
    if (status == RP_OK) status = rp_fence_off(&coverage->zones, &fenced);
    return report(coverage, status == RP_OK ? rp_robot_sync(coverage->robot, &fenced) : status);
}

/* What each call that gives a path does first. */
static rp_status begin_path(rp_coverage *coverage, rp_coverage_path *path) {
    if (path)
        *path = (rp_coverage_path){.way_home = INFINITY,
                                   .phase = coverage ? coverage->phase : RP_CLEANING};
    if (!coverage) return RP_INVALID_ARGUMENT;
    RP_TRY(rp_need_map(&coverage->robot->map, &coverage->error));
    return path ? RP_OK : refuse(coverage, "the path to fill in is null");
}

rp_status rp_coverage_plan(rp_coverage *coverage, rp_pose pose, rp_pose dock, double range,
                           rp_coverage_path *path) {
    RP_TRY(begin_path(coverage, path));
    if (!rp_pose_is_finite(pose)) return refuse(coverage, "the robot's pose is NaN or infinite");
    if (!rp_pose_is_finite(dock)) return refuse(coverage, "the dock's pose is NaN or infinite");
    if (!(range >= 0)) return refuse(coverage, "the range is negative or NaN");
    rp_status status = rp_follow_frame(coverage, nullptr);
    if (status == RP_OK) status = rp_run_coverage(coverage, pose, dock, range, path);
    path->phase = coverage->phase;
    return report(coverage, status);
}

void rp_coverage_resume(rp_coverage *coverage) {
    if (!coverage) return;
    coverage->plan.stale |= coverage->phase == RP_FINISHED;
    coverage->must_charge = false;
    coverage->resuming = true;
}

rp_status rp_coverage_route(rp_coverage *coverage, rp_coverage_path *path) {
    RP_TRY(begin_path(coverage, path));
    if (!coverage->where.known) return refuse(coverage, "there has been no cycle yet");
    const rp_status status = rp_follow_frame(coverage, nullptr);
    return report(coverage, status == RP_OK ? rp_give_route(coverage, path) : status);
}

void rp_coverage_set_budget(rp_coverage *coverage, rp_budget budget) {
    if (coverage) coverage->budget = budget;
}

rp_status rp_coverage_read(rp_coverage *coverage, rp_coverage_areas *areas, uint8_t *states,
                           size_t size) {
    if (areas) *areas = (rp_coverage_areas){};
    if (!coverage) return RP_INVALID_ARGUMENT;
    const rp_inflated_map *const map = &coverage->robot->map;
    RP_TRY(rp_need_map(map, &coverage->error));
    if (!areas) return refuse(coverage, "the areas to fill in are null");
    if (states && size < (size_t)map->costs.width * (size_t)map->costs.height)
        return refuse(coverage, "there is less room for the states than the costmap has cells");
    const rp_status status = rp_follow_frame(coverage, nullptr);
    if (status != RP_OK) return report(coverage, status);
    if (coverage->where.known) rp_find_footing(coverage); /* with none, the last reach stands */
    *areas = rp_chart_read(&coverage->chart, states);
    return report(coverage, RP_OK);
}

rp_status rp_coverage_restore(rp_coverage *coverage, const rp_costmap *states) {
    if (!coverage) return RP_INVALID_ARGUMENT;
    RP_TRY(rp_need_map(&coverage->robot->map, &coverage->error));
    RP_TRY(rp_check_costmap(&(rp_cost_rules){.already_inflated = true}, states, &coverage->error));
    return report(coverage, rp_follow_frame(coverage, states));
}

const char *rp_coverage_error(const rp_coverage *coverage) {
    return coverage ? coverage->error : "the coverage is null";
}
