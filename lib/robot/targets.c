/* From the caller's goals to the cells that the planner makes for. */
#include "costmap/intake.h"
#include "costmap/placement.h"
#include "planner/planner.h"
#include "robot/robot.h"

/* Lets a tolerance of whole cells reach them, though the resolution has been through a float. */
constexpr double ROUNDING = 1 + 1e-7;

/* A search goes so many cells beyond the map and the robot. All is unknown there, so a path runs
 * straight on. More aims it more truly at the goal, and takes time and memory by the square. */
constexpr double HORIZON = 1024.5;

static rp_pose entry_of(const rp_robot *robot, rp_pose goal) {
    const double length = robot->approach.length;
    if (length == 0) return goal;
    return (rp_pose){goal.x - length * cos(goal.yaw), goal.y - length * sin(goal.yaw), goal.yaw};
}

static bool goal_is_in_reach(const rp_robot *robot, rp_pose goal) {
    return rp_is_in_reach(&robot->map, goal) && rp_is_in_reach(&robot->map, entry_of(robot, goal));
}

/* Whether a goal's entry lies beyond the horizon. If so, `*crossing` is where the way to it crosses
 * that. The cells inside are rounded out, so that this seldom moves. */
static bool crosses_horizon(const rp_robot *robot, rp_pose pose, rp_pose goal, rp_pose *crossing) {
    const rp_inflated_map *const map = &robot->map;
    if (map->rules.unknown == RP_UNKNOWN_BLOCKED || !goal_is_in_reach(robot, goal)) return false;
    const rp_rect inside = rp_round_annex(rp_annex_with(map, map->shown_cells, pose));
    const rp_vector half = {inside.width / 2.0, inside.height / 2.0};
    const rp_vector middle = {inside.x - map->shown_cells.x + half.x,
                              inside.y - map->shown_cells.y + half.y};
    const rp_vector way = rp_offset(middle, rp_point_of(&map->shown, entry_of(robot, goal)));
    const double times =
        rp_greater(fabs(way.x) / (half.x + HORIZON), fabs(way.y) / (half.y + HORIZON));
    if (times <= 1) return false;
    *crossing = rp_pose_of(&map->shown, rp_moved(middle, way, 1 / times));
    return true;
}

static rp_status pad_map(rp_robot *robot, rp_pose pose, const rp_pose *goals, size_t count,
                         const rp_pose *crossing) {
    rp_inflated_map *const map = &robot->map;
    rp_rect annex = rp_annex_with(map, (rp_rect){}, pose);
    if (crossing) return rp_inflated_map_annex(map, rp_annex_with(map, annex, *crossing));
    for (size_t i = 0; i < count; i++)
        if (goal_is_in_reach(robot, goals[i]))
            annex =
                rp_annex_with(map, rp_annex_with(map, annex, goals[i]), entry_of(robot, goals[i]));
    return rp_inflated_map_annex(map, annex);
}

/* The planner looks for a stand-in only if the goal's cell is blocked, as one of the four round a
 * point must be if the body does not fit there. */
static rp_cell blocked_cell_beside(const rp_inflated_map *map, rp_vector point) {
    const rp_grid *const grid = map->weights.grid;
    for (int32_t i = 0; i < RP_CELLS_BESIDE; i++) {
        const rp_cell cell = rp_cell_beside(map, point, i);
        if (rp_rect_holds(grid->bounds, cell) && *rp_weight_at(grid, cell) == RP_BLOCKED)
            return cell;
    }
    return rp_cell_at(map, point);
}

static rp_target target_of(const rp_robot *robot, const rp_pose *goals, size_t index) {
    const rp_inflated_map *const map = &robot->map;
    rp_target target = {.index = index,
                        .goal = rp_point_of(&map->costs, goals[index]),
                        .entry = rp_point_of(&map->costs, entry_of(robot, goals[index]))};
    target.place = rp_place_of(robot, target.entry);
    rp_cell blocker;
    target.usable =
        rp_find_foothold(map, target.entry, &target.cell) &&
        (robot->approach.length == 0 ||
         rp_approach_is_clear(robot, target.entry, target.entry, target.goal, &blocker));
    if (!target.usable) target.cell = blocked_cell_beside(map, target.entry);
    return target;
}

static rp_target target_at_horizon(const rp_robot *robot, rp_pose goal, rp_pose crossing) {
    const rp_inflated_map *const map = &robot->map;
    const rp_vector entry = rp_point_of(&map->costs, crossing);
    return (rp_target){.goal = rp_point_of(&map->costs, goal),
                       .entry = entry,
                       .place = rp_place_of(robot, rp_point_of(&map->costs, entry_of(robot, goal))),
                       .cell = rp_cell_at(map, entry),
                       .usable = true,
                       .is_far = true};
}

static bool is_near_a_target(const void *targets, rp_cell cell) {
    return rp_target_served_by(targets, cell) != nullptr;
}

rp_status rp_take_targets(rp_robot *robot, rp_pose pose, const rp_pose *goals, size_t count,
                          double tolerance) {
    rp_targets *const targets = &robot->targets;
    if (!rp_is_in_reach(&robot->map, pose)) return RP_START_OUTSIDE;
    /* Crossings could not tell the cheapest of several goals, nor serve a wide tolerance. */
    const bool grows = rp_grows(&robot->map.rules);
    const double surroundings = tolerance + rp_in_cells(robot, robot->approach.length);
    rp_pose crossing;
    const bool is_far = grows && count == 1 && surroundings < HORIZON / 2 &&
                        crosses_horizon(robot, pose, goals[0], &crossing);
    if (grows) RP_TRY(pad_map(robot, pose, goals, count, is_far ? &crossing : nullptr));
    if (!RP_ARRAY_RESERVE(&robot->memory, targets->list, count) ||
        !RP_ARRAY_RESERVE(&robot->memory, targets->cells, count))
        return RP_OUT_OF_MEMORY;

    const size_t before = targets->list.count;
    bool same = tolerance == targets->tolerance;
    targets->list.count = targets->cells.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!goal_is_in_reach(robot, goals[i])) continue;
        const rp_target target =
            is_far ? target_at_horizon(robot, goals[i], crossing) : target_of(robot, goals, i);
        rp_target *const slot = &targets->list.items[targets->list.count++];
        same =
            same && targets->list.count <= before && rp_apart(slot->place, target.place) < RP_HAIR;
        *slot = target;
        if (target.usable || tolerance > 0 ||
            *rp_weight_at(robot->rules.grid, target.cell) == RP_BLOCKED)
            targets->cells.items[targets->cells.count++] = rp_goal_at(target.cell);
    }
    targets->tolerance = tolerance;
    /* The planner measures from the centres of cells, which may be a diagonal from their targets.
     */
    const int32_t cells = tolerance > 0 ? (int32_t)rp_lesser(tolerance, RP_GRID_MAX_SIDE) + 3 : 0;
    if (!same || targets->list.count != before)
        rp_set_filtered_tolerance(robot->planner, cells,
                                  (rp_cell_filter){is_near_a_target, targets});
    return targets->list.count > 0 ? RP_OK : RP_GOAL_OUTSIDE;
}

const rp_target *rp_nearest_target(const rp_targets *targets, rp_vector place) {
    const rp_target *nearest = targets->list.items;
    for (size_t i = 1; i < targets->list.count; i++)
        if (rp_squared_distance(targets->list.items[i].place, place) <
            rp_squared_distance(nearest->place, place))
            nearest = &targets->list.items[i];
    return nearest;
}

const rp_target *rp_target_served_by(const rp_targets *targets, rp_cell cell) {
    for (size_t i = 0; i < targets->list.count; i++)
        if (rp_reaches(&targets->list.items[i], cell)) return &targets->list.items[i];
    const rp_target *const nearest = rp_nearest_target(targets, rp_point_at(cell));
    const double gap = rp_apart(nearest->place, rp_point_at(cell));
    return targets->tolerance > 0 && gap <= targets->tolerance * ROUNDING ? nearest : nullptr;
}

rp_cell rp_blocker_of_target(const rp_robot *robot, const rp_target *target) {
    rp_cell blocker;
    if (robot->approach.length > 0 &&
        !rp_approach_is_clear(robot, target->entry, target->entry, target->goal, &blocker))
        return blocker;
    return rp_blocker_of(&robot->map, target->entry, target->entry);
}
