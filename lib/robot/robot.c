/* The robot's public calls: they check what the caller gives, and say how they ended. */
#include "robot/robot.h"

#include "costmap/intake.h"

/* The most that is set aside for mending, which is enough for the work that it may do. */
enum { MENDER_RESERVE = 2 << 20 };

rp_robot_def rp_robot_defaults() {
    return (rp_robot_def){.radius = NAN,
                          .inflation_radius = NAN,
                          .cost_scaling = RP_USUAL_COST_SCALING,
                          .lethal_occupancy = RP_USUAL_LETHAL_OCCUPANCY,
                          .unknown = RP_UNKNOWN_DEAR,
                          .switch_margin = 0.03,
                          .period = 0.1,
                          .settle_time = 2.5,
                          .hesitation = 3,
                          .wait_distance = 0.5,
                          .arrival_distance = 0.1,
                          .escape_distance = 1,
                          .smooth = true,
                          .spacing = 0.05,
                          .planner = rp_grid_planner_defaults()};
}

static rp_cost_rules cost_rules_of(const rp_robot_def *def) {
    return (rp_cost_rules){.radius = def->radius,
                           .inflation_radius = def->inflation_radius,
                           .cost_scaling = def->cost_scaling,
                           .beyond_edge = def->beyond_edge,
                           .lethal_occupancy = def->lethal_occupancy,
                           .already_inflated = def->already_inflated,
                           .unknown = def->unknown};
}

const char *rp_robot_def_error(const rp_robot_def *def) {
    if (!def) return "the settings are null";
    if (!def->already_inflated) {
        if (isnan(def->radius)) return "state the robot's radius, or set already_inflated";
        if (!rp_is_amount(def->radius)) return "the radius is negative or not finite";
        if (!isnan(def->inflation_radius) && !rp_is_amount(def->inflation_radius))
            return "inflation_radius is negative or not finite";
    }
    const rp_cost_rules rules = cost_rules_of(def);
    const rp_setting settings[] = {
        {def->switch_margin, 0, DBL_MAX, "switch_margin is negative or not finite"},
        {def->period, DBL_TRUE_MIN, DBL_MAX, "period is not a positive number"},
        {def->settle_time, 0, DBL_MAX, "settle_time is negative or not finite"},
        {def->patience, 0, DBL_MAX, "patience is negative or not finite"},
        {def->hesitation, 0, DBL_MAX, "hesitation is negative or not finite"},
        {def->wait_distance, 0, DBL_MAX, "wait_distance is negative or not finite"},
        {def->arrival_distance, 0, DBL_MAX, "arrival_distance is negative or not finite"},
        {def->goal_tolerance, 0, DBL_MAX, "goal_tolerance is negative or not finite"},
        {def->escape_distance, 0, DBL_MAX, "escape_distance is negative or not finite"},
        {def->spacing, 0, DBL_MAX, "spacing is negative or not finite"}};
    const char *error = rp_rules_error(&rules);
    if (!error) error = rp_range_error(settings, RP_COUNT_OF(settings));
    if (!error && !rp_algorithm_name(def->planner.algorithm))
        error = "the algorithm is not an rp_algorithm";
    return error ? error : rp_allocator_error(def->allocator);
}

static rp_status set_up(rp_robot *robot) {
    const rp_robot_def *const def = &robot->def;
    const rp_cost_rules rules = cost_rules_of(def);
    RP_TRY(rp_inflated_map_init(&robot->map, &rules, &robot->memory));
    const rp_grid *const grid = rp_robot_grid(robot);
    robot->rules = (rp_course_rules){
        grid, &robot->memory, def->already_inflated ? RP_THIN_LINE : RP_WIDE_LINE, def->smooth};
    if (def->switch_margin > 0)
        robot->abandoned.settle_calls = round(def->settle_time / def->period);

    rp_grid_planner_def mending = rp_grid_planner_defaults();
    mending.algorithm = RP_DSTAR_LITE;
    mending.reserve = RP_MIN(def->planner.reserve, MENDER_RESERVE);
    RP_TRY(rp_grid_planner_create(grid, &def->planner, &robot->planner));
    return rp_grid_planner_create(grid, &mending, &robot->mender);
}

rp_status rp_robot_create(const rp_robot_def *def, rp_robot **robot) {
    if (robot) *robot = nullptr;
    if (!robot || rp_robot_def_error(def)) return RP_INVALID_ARGUMENT;
    rp_memory memory;
    RP_TRY(rp_memory_init(&memory, def->allocator));
    rp_robot *const made = rp_allocate_zeroed(&memory, 1, sizeof *made);
    if (!made) return RP_OUT_OF_MEMORY;
    made->def = *def;
    made->memory = memory;
    made->error = rp_status_text(RP_OK);
    const rp_status status = set_up(made);
    if (status == RP_OK)
        *robot = made;
    else
        rp_robot_destroy(made);
    return status;
}

void rp_robot_destroy(rp_robot *robot) {
    if (!robot) return;
    rp_memory memory = robot->memory;
    rp_grid_planner_destroy(robot->planner);
    rp_grid_planner_destroy(robot->mender);
    rp_inflated_map_destroy(&robot->map);
    rp_course_destroy(&robot->held, &memory);
    rp_course_destroy(&robot->fresh, &memory);
    rp_course_destroy(&robot->rival, &memory);
    rp_course_destroy(&robot->spliced, &memory);
    RP_ARRAY_RELEASE(&memory, robot->targets.list);
    RP_ARRAY_RELEASE(&memory, robot->targets.cells);
    RP_ARRAY_RELEASE(&memory, robot->track.points);
    RP_ARRAY_RELEASE(&memory, robot->poses.list);
    rp_release(&memory, robot, 1, sizeof *robot);
}

static rp_status refuse(rp_robot *robot, rp_status status, const char *why) {
    return rp_refuse(&robot->error, status, why);
}

static void forget_searches(rp_robot *robot) {
    rp_forget_trip(robot);
    rp_grid_planner_reset(robot->planner);
    rp_grid_planner_reset(robot->mender);
}

rp_status rp_robot_sync(rp_robot *robot, const rp_costmap *map) {
    if (!robot) return RP_INVALID_ARGUMENT;
    bool continuous;
    const rp_status status = rp_take_costmap(&robot->map, map, &continuous, &robot->error);
    if (!continuous) forget_searches(robot);
    return status;
}

rp_status rp_robot_sync_window(rp_robot *robot, rp_rect window, const void *data, size_t stride) {
    if (!robot) return RP_INVALID_ARGUMENT;
    return rp_take_window(&robot->map, window, data, stride, &robot->error);
}

rp_status rp_robot_plan_to_any(rp_robot *robot, rp_pose pose, const rp_pose *goals, size_t count,
                               rp_robot_path *path) {
    if (path)
        *path = (rp_robot_path){.cost = INFINITY,
                                .search = {.cost = INFINITY, .exact_cost = RP_INFINITE}};
    if (!robot) return RP_INVALID_ARGUMENT;
    RP_TRY(rp_need_map(&robot->map, &robot->error));
    if (!path) return refuse(robot, RP_INVALID_ARGUMENT, "the path to fill in is null");
    if (!goals || count == 0) return refuse(robot, RP_INVALID_ARGUMENT, "there is no goal");
    if (!rp_pose_is_finite(pose))
        return refuse(robot, RP_INVALID_ARGUMENT, "the robot's pose is NaN or infinite");
    for (size_t i = 0; i < count; i++)
        if (!rp_pose_is_finite(goals[i]))
            return refuse(robot, RP_INVALID_ARGUMENT, "a goal's pose is NaN or infinite");

    const bool had_path = robot->poses.list.count > 0;
    const rp_status status = rp_run_cycle(robot, pose, goals, count, path);
    if (status == RP_OUT_OF_MEMORY) rp_course_clear(&robot->held); /* which may be half made */
    if (!path->safe) {
        path->changed = had_path;
        rp_clear_poses(&robot->poses);
    }
    return rp_report(&robot->error, status);
}

rp_status rp_robot_plan(rp_robot *robot, rp_pose pose, rp_pose goal, rp_robot_path *path) {
    return rp_robot_plan_to_any(robot, pose, &goal, 1, path);
}

rp_status rp_robot_set_approach(rp_robot *robot, rp_approach approach) {
    if (!robot) return RP_INVALID_ARGUMENT;
    if (!rp_is_amount(approach.length) || !rp_is_amount(approach.contact) ||
        approach.contact > approach.length)
        return refuse(robot, RP_INVALID_ARGUMENT,
                      "the approach's contact is not from 0 to its length, or that is not finite");
    robot->approach = approach;
    return rp_report(&robot->error, RP_OK);
}

void rp_robot_set_budget(rp_robot *robot, rp_budget budget) {
    if (robot) robot->budget = budget;
}

void rp_robot_reset(rp_robot *robot) {
    if (!robot) return;
    rp_clear_poses(&robot->poses);
    forget_searches(robot);
}

const char *rp_robot_error(const rp_robot *robot) {
    return robot ? robot->error : "the robot is null";
}

rp_status rp_robot_read_costs(const rp_robot *robot, uint8_t *costs, size_t size) {
    if (!robot || !robot->map.given) return RP_INVALID_ARGUMENT;
    const rp_costmap *const map = &robot->map.shown;
    if (!costs || size < (size_t)map->width * (size_t)map->height) return RP_INVALID_ARGUMENT;
    rp_inflated_map_read_costs(&robot->map, costs);
    return RP_OK;
}

const rp_grid *rp_robot_grid(const rp_robot *robot) {
    return robot ? robot->map.weights.grid : nullptr;
}

const rp_grid_planner *rp_robot_planner(const rp_robot *robot) {
    return robot ? robot->planner : nullptr;
}
