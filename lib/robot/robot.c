/* The cycle: check what the caller gives, search, and choose between the old course and the new. */
#include <replan/robot.h>

#include "costmap/clearance.h"
#include "robot/poses.h"

/* How far a robot may stray and still be following its course: half a metre, within these bounds.
 * More keeps a course through worse localisation, and may join it from further off. */
static const double SLACK_METRES = 0.5;
enum { LEAST_SLACK_CELLS = 3, MOST_SLACK_CELLS = 64 };

/* Memory for ways out of up to this many cells is set aside before the robot needs one.
 * More spares a rare allocation, at 16 bytes times its square. */
enum { USUAL_ESCAPE_CELLS = 128 };

struct rp_robot {
    rp_robot_def def;
    rp_memory memory;
    rp_grid_planner *planner;
    const char *error;

    RP_ARRAY(rp_goal) goals; /* those on the map, as cells of the grid */
    rp_way_out way_out;
    rp_course held, fresh;
    bool near_goal; /* the held course stops short */
    rp_poses poses; /* the last answer */
    rp_inflated_map map;
};

rp_robot_def rp_robot_defaults(void) {
    return (rp_robot_def){.radius = NAN,
                          .inflation_radius = 0.7,
                          .cost_scaling = 3,
                          .unknown = RP_UNKNOWN_DEAR,
                          .switch_margin = 0.03,
                          .escape_distance = 1,
                          .smooth = true,
                          .spacing = 0.05,
                          .planner = rp_grid_planner_defaults()};
}

static bool is_amount(double value) { return isfinite(value) && value >= 0; }

const char *rp_robot_def_error(const rp_robot_def *def) {
    if (!def) return "the settings are null";
    if (!def->already_inflated) {
        if (isnan(def->radius)) return "state the robot's radius, or set already_inflated";
        if (!is_amount(def->radius)) return "the radius is negative or not finite";
        if (!is_amount(def->inflation_radius)) return "inflation_radius is negative or not finite";
        if (!is_amount(def->cost_scaling)) return "cost_scaling is negative or not finite";
    }
    if ((unsigned)def->unknown > RP_UNKNOWN_FREE) return "unknown is not an rp_unknown_space";
    if (!is_amount(def->switch_margin)) return "switch_margin is negative or not finite";
    if (!is_amount(def->goal_tolerance)) return "goal_tolerance is negative or not finite";
    if (!is_amount(def->escape_distance)) return "escape_distance is negative or not finite";
    if (!is_amount(def->spacing)) return "spacing is negative or not finite";
    if (!rp_algorithm_name(def->planner.algorithm)) return "the algorithm is not an rp_algorithm";
    if (!def->allocator.allocate != !def->allocator.release)
        return "the allocator has only one of its two functions";
    return NULL;
}

rp_status rp_robot_create(const rp_robot_def *def, rp_robot **robot) {
    if (robot) *robot = NULL;
    if (!robot || rp_robot_def_error(def)) return RP_INVALID_ARGUMENT;
    rp_memory memory;
    RP_TRY(rp_memory_init(&memory, def->allocator));
    rp_robot *const made = rp_allocate_zeroed(&memory, 1, sizeof *made);
    if (!made) return RP_OUT_OF_MEMORY;
    made->def = *def;
    made->memory = memory;
    made->error = rp_status_text(RP_OK);
    made->way_out.memory = &made->memory;
    made->held.any_angle = made->fresh.any_angle = def->smooth;
    made->poses.spacing = def->spacing;

    const rp_cost_rules rules = {def->radius, def->inflation_radius, def->cost_scaling,
                                 def->already_inflated, def->unknown};
    rp_status status = rp_inflated_map_init(&made->map, &rules, &made->memory);
    if (status == RP_OK)
        status = rp_grid_planner_create(rp_robot_grid(made), &def->planner, &made->planner);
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
    rp_inflated_map_destroy(&robot->map);
    rp_way_out_destroy(&robot->way_out);
    RP_ARRAY_RELEASE(&memory, robot->goals);
    RP_ARRAY_RELEASE(&memory, robot->held.corners);
    RP_ARRAY_RELEASE(&memory, robot->fresh.corners);
    RP_ARRAY_RELEASE(&memory, robot->poses.list);
    rp_release(&memory, robot, 1, sizeof *robot);
}

static rp_status refuse(rp_robot *robot, rp_status status, const char *why) {
    robot->error = why;
    return status;
}

static rp_status report(rp_robot *robot, rp_status status) {
    return refuse(robot, status, rp_status_text(status));
}

static rp_status need_map(rp_robot *robot) {
    if (!robot) return RP_INVALID_ARGUMENT;
    return robot->map.given ? RP_OK
                            : refuse(robot, RP_INVALID_ARGUMENT, "no costmap has been synced yet");
}

rp_status rp_robot_sync(rp_robot *robot, const rp_costmap *map) {
    if (!robot) return RP_INVALID_ARGUMENT;
    RP_TRY(rp_inflated_map_check(&robot->map, map, &robot->error));

    bool continuous = true;
    rp_status status = rp_status_of(rp_way_out_reserve(
        &robot->way_out, rp_cells_in(map, robot->def.escape_distance, USUAL_ESCAPE_CELLS)));
    if (status == RP_OK) status = rp_inflated_map_sync(&robot->map, map, &continuous);
    if (status == RP_OK && !continuous) {
        robot->held.corners.count = 0;
        rp_grid_planner_reset(robot->planner);
        (void)rp_grid_planner_set_tolerance(
            robot->planner, rp_cells_in(map, robot->def.goal_tolerance, RP_GRID_MAX_SIDE));
    }
    return report(robot, status);
}

rp_status rp_robot_sync_window(rp_robot *robot, rp_rect window, const void *data, size_t stride) {
    RP_TRY(need_map(robot));
    if (!data || window.width < 0 || window.height < 0 || stride < (size_t)window.width)
        return refuse(robot, RP_INVALID_ARGUMENT,
                      "the window has no data, a negative size, or a stride below its width");
    if (rp_rect_is_empty(window)) return report(robot, RP_OK);
    const rp_rect whole = {0, 0, robot->map.costs.width, robot->map.costs.height};
    if (!rp_same_rect(rp_rect_clip(window, 0, whole), window))
        return refuse(robot, RP_OUTSIDE_MAP, "the window reaches outside the costmap");
    rp_inflated_map_sync_window(&robot->map, window, data, stride);
    return report(robot, RP_OK);
}

static rp_status take_goals(rp_robot *robot, const rp_pose *goals, size_t count) {
    if (!RP_ARRAY_RESERVE(&robot->memory, robot->goals, count)) return RP_OUT_OF_MEMORY;
    size_t taken = 0;
    bool same = true;
    for (size_t i = 0; i < count; i++) {
        rp_cell cell;
        if (!rp_inflated_map_cell(&robot->map, goals[i], &cell)) continue;
        const rp_rect area = {cell.x, cell.y, 1, 1};
        same = same && taken < robot->goals.count &&
               rp_same_rect(robot->goals.items[taken].area, area);
        robot->goals.items[taken++] = (rp_goal){.area = area};
    }
    if (!same || taken != robot->goals.count) robot->held.corners.count = 0;
    robot->goals.count = taken;
    return taken > 0 ? RP_OK : RP_GOAL_OUTSIDE;
}

/* Moves `*start` out of the inscribed band, and notes the way out in `journey`. */
static rp_status escape(rp_robot *robot, rp_cell *start, rp_journey *journey) {
    const rp_ground ground = rp_inflated_map_ground(&robot->map);
    const rp_footing footing = ground.footing(ground.context, *start);
    if (footing != RP_FOOTING_PASSABLE)
        return footing == RP_FOOTING_OPEN ? RP_OK : RP_START_BLOCKED;
    const int32_t reach =
        rp_cells_in(&robot->map.costs, robot->def.escape_distance, RP_WAY_OUT_MAX_REACH);
    const rp_outcome outcome =
        rp_way_out_find(&robot->way_out, rp_robot_grid(robot), ground, *start, reach);
    if (outcome != RP_DONE)
        return outcome == RP_UNREACHABLE ? RP_START_BLOCKED : rp_status_of(outcome);
    journey->escape = robot->way_out.cells.items;
    journey->escape_count = robot->way_out.cells.count - 1;
    *start = journey->escape[journey->escape_count];
    return RP_OK;
}

static bool worth_keeping(const rp_robot *robot, bool near_goal) {
    const rp_course *const held = &robot->held, *const fresh = &robot->fresh;
    if (held->corners.count == 0 || near_goal != robot->near_goal) return false;
    if (near_goal && !rp_same_cell(rp_course_end(held), rp_course_end(fresh))) return false;
    return (double)(held->cost - fresh->cost) <= robot->def.switch_margin * (double)fresh->cost;
}

/* Leaves in `held` the course to follow from `start`, if there is one. */
static rp_status choose_course(rp_robot *robot, rp_cell start, rp_robot_path *path) {
    const rp_grid *const grid = rp_robot_grid(robot);
    const rp_status status = rp_grid_plan_to_any(robot->planner, start, robot->goals.items,
                                                 robot->goals.count, &path->search);
    if (status != RP_OK && status != RP_NEAR_GOAL && status != RP_PENDING) return status;
    const int32_t slack = rp_cells_in(&robot->map.costs, SLACK_METRES, MOST_SLACK_CELLS);
    RP_TRY(rp_course_resume(&robot->held, &robot->memory, grid, start,
                            RP_MAX(slack, LEAST_SLACK_CELLS)));
    if (status == RP_PENDING) return status;

    RP_TRY(rp_course_set(&robot->fresh, &robot->memory, grid, &path->search));
    if (!worth_keeping(robot, status == RP_NEAR_GOAL)) {
        const rp_course outdated = robot->held;
        robot->held = robot->fresh;
        robot->fresh = outdated;
        robot->near_goal = status == RP_NEAR_GOAL;
        path->changed = true;
    }
    return status;
}

/* The first of the goals whose cell is nearest to the course's end. */
static size_t goal_reached(const rp_robot *robot, const rp_pose *goals, size_t count) {
    const rp_cell end = rp_course_end(&robot->held);
    size_t nearest = 0;
    int64_t least = RP_INFINITE;
    for (size_t i = 0; i < count; i++) {
        rp_cell cell;
        if (!rp_inflated_map_cell(&robot->map, goals[i], &cell)) continue;
        const int64_t dx = cell.x - end.x, dy = cell.y - end.y, square = dx * dx + dy * dy;
        if (square < least) nearest = i;
        least = RP_MIN(least, square);
    }
    return nearest;
}

static rp_status hand_over(rp_robot *robot, rp_journey *journey, rp_robot_path *path) {
    rp_poses *const poses = &robot->poses;
    const bool was_escaping = poses->escaping > 0;
    const rp_pose old_end =
        poses->list.count > 0 ? poses->list.items[poses->list.count - 1] : (rp_pose){NAN, NAN, NAN};
    journey->course = &robot->held;
    journey->reaches_goal = !robot->near_goal;
    RP_TRY(rp_poses_lay(poses, &robot->map, journey));

    const rp_pose end = poses->list.items[poses->list.count - 1];
    const double moved = hypot(end.x - old_end.x, end.y - old_end.y);
    path->changed |= (poses->escaping > 0 && !was_escaping) || end.yaw != old_end.yaw ||
                     moved > robot->map.costs.resolution / 1000;
    path->poses = poses->list.items;
    path->count = poses->list.count;
    path->escaping = poses->escaping;
    path->length = poses->length;
    path->cost = (double)robot->held.cost / (RP_GRID_COST_SCALE * RP_FREE_WEIGHT) *
                 robot->map.costs.resolution;
    path->safe = true;
    return RP_OK;
}

static rp_status plan(rp_robot *robot, rp_pose pose, const rp_pose *goals, size_t count,
                      rp_robot_path *path) {
    rp_journey journey = {.start = pose};
    rp_cell start;
    if (!rp_inflated_map_cell(&robot->map, pose, &start)) return RP_START_OUTSIDE;
    RP_TRY(take_goals(robot, goals, count));
    RP_TRY(escape(robot, &start, &journey));
    const rp_status status = choose_course(robot, start, path);
    const bool has_course = status == RP_OK || status == RP_NEAR_GOAL ||
                            (status == RP_PENDING && robot->held.corners.count > 0);
    if (!has_course) return status;
    path->goal = goal_reached(robot, goals, count);
    journey.goal = goals[path->goal];
    RP_TRY(hand_over(robot, &journey, path));
    return status;
}

static void drop_path(rp_robot *robot) {
    robot->held.corners.count = robot->poses.list.count = robot->poses.escaping = 0;
}

rp_status rp_robot_plan_to_any(rp_robot *robot, rp_pose pose, const rp_pose *goals, size_t count,
                               rp_robot_path *path) {
    if (path)
        *path = (rp_robot_path){.cost = INFINITY,
                                .search = {.cost = INFINITY, .exact_cost = RP_INFINITE}};
    RP_TRY(need_map(robot));
    if (!path) return refuse(robot, RP_INVALID_ARGUMENT, "the path to fill in is null");
    if (!goals || count == 0) return refuse(robot, RP_INVALID_ARGUMENT, "there is no goal");
    if (!rp_pose_is_finite(pose))
        return refuse(robot, RP_INVALID_ARGUMENT, "the robot's pose is NaN or infinite");
    for (size_t i = 0; i < count; i++)
        if (!rp_pose_is_finite(goals[i]))
            return refuse(robot, RP_INVALID_ARGUMENT, "a goal's pose is NaN or infinite");

    const bool had_path = robot->poses.list.count > 0;
    const rp_status status = plan(robot, pose, goals, count, path);
    if (!path->safe) {
        path->changed = had_path;
        drop_path(robot);
    }
    return report(robot, status);
}

rp_status rp_robot_plan(rp_robot *robot, rp_pose pose, rp_pose goal, rp_robot_path *path) {
    return rp_robot_plan_to_any(robot, pose, &goal, 1, path);
}

void rp_robot_set_budget(rp_robot *robot, rp_budget budget) {
    if (robot) rp_grid_planner_set_budget(robot->planner, budget);
}

void rp_robot_reset(rp_robot *robot) {
    if (!robot) return;
    drop_path(robot);
    rp_grid_planner_reset(robot->planner);
}

const char *rp_robot_error(const rp_robot *robot) {
    return robot ? robot->error : "the robot is null";
}

rp_status rp_robot_read_costs(const rp_robot *robot, uint8_t *costs, size_t size) {
    if (!robot || !robot->map.given) return RP_INVALID_ARGUMENT;
    const rp_costmap *const map = &robot->map.costs;
    if (!costs || size < (size_t)map->width * (size_t)map->height) return RP_INVALID_ARGUMENT;
    rp_inflated_map_read_costs(&robot->map, costs);
    return RP_OK;
}

const rp_grid *rp_robot_grid(const rp_robot *robot) {
    return robot ? robot->map.weights.grid : NULL;
}

const rp_grid_planner *rp_robot_planner(const rp_robot *robot) {
    return robot ? robot->planner : NULL;
}
