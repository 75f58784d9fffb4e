/* One planning call, on arguments that have been checked. */
#include "robot/robot.h"

/* Memory for up to this many corners is set aside before a path has them. More spares a rare
 * allocation, at 64 bytes each. */
enum { USUAL_CORNERS = 512 };

typedef struct cycle {
    rp_robot *robot;
    rp_pose pose;
    rp_point at; /* the same place */
    const rp_pose *goals;
    bool patient;
    rp_robot_path *path;
} cycle;

void rp_forget_trip(rp_robot *robot) {
    robot->trip = (rp_trip){0};
    robot->abandoned.count = robot->dead_ends.count = 0;
    rp_course_clear(&robot->held);
    rp_course_clear(&robot->fresh);
}

/* A patient robot also drives up to a goal that someone stands on. */
static double tolerance_of(const cycle *call) {
    const rp_robot *const robot = call->robot;
    const double own =
        robot->approach.length > 0 ? 0 : rp_in_cells(robot, robot->def.goal_tolerance);
    return call->patient ? fmax(own, rp_sidestep(robot)) : own;
}

/* A goal that has moved a little, as when the map is corrected, is still the same trip's. */
static rp_status take_goals(cycle *call, size_t count) {
    rp_robot *const robot = call->robot;
    rp_trip *const trip = &robot->trip;
    call->patient = rp_has_patience(robot);
    RP_TRY(rp_take_targets(robot, call->pose, call->goals, count, tolerance_of(call)));
    call->at = rp_point_of(&robot->map.costs, call->pose);
    if (!trip->begun) return RP_OK;

    const rp_target *const target = rp_nearest_target(&robot->targets, trip->aim);
    if (rp_apart(target->place, trip->aim) > rp_slack(robot)) {
        rp_forget_trip(robot);
        call->patient = rp_has_patience(robot);
        return rp_take_targets(robot, call->pose, call->goals, count, tolerance_of(call));
    }
    trip->aim = target->place;
    rp_course *const held = &robot->held;
    if (trip->reaches && target->usable && held->corners.count > 0)
        held->corners.items[held->corners.count - 1] = target->cell;
    return RP_OK;
}

static rp_status blame(const cycle *call, rp_status status, rp_cell blocker) {
    call->path->blocked_by = rp_shown_cell(&call->robot->map, blocker);
    return status;
}

/* Hands over the track. `end` is null for a wait. */
static rp_status hand_over(const cycle *call, const rp_pose *end, rp_status status) {
    rp_robot *const robot = call->robot;
    const rp_poses *const poses = &robot->poses;
    const bool was_escaping = poses->escaping > 0;
    const rp_pose old_end =
        poses->list.count > 0 ? poses->list.items[poses->list.count - 1] : (rp_pose){NAN, NAN, NAN};
    RP_TRY(rp_lay_poses(robot, call->pose, end));

    rp_robot_path *const path = call->path;
    const rp_pose new_end = poses->list.items[poses->list.count - 1];
    const double moved = rp_in_cells(robot, hypot(new_end.x - old_end.x, new_end.y - old_end.y));
    path->changed |= (poses->escaping > 0 && !was_escaping) || isnan(moved) ||
                     (end ? moved > 0.001 || new_end.yaw != old_end.yaw : moved > 1);
    path->poses = poses->list.items;
    path->count = poses->list.count;
    path->escaping = poses->escaping;
    path->approaching = poses->approaching;
    path->length = poses->length;
    path->known_clear = poses->known_clear;
    path->arrived = end && poses->length <= robot->def.arrival_distance;
    path->safe = true;
    return status;
}

static void aim_at(const cycle *call, const rp_target *target) {
    call->robot->trip.begun = true;
    call->robot->trip.aim = target->place;
    call->path->goal = target->index;
}

/* For a robot on the final approach. RP_NO_PATH where it must plan as any other does. */
static rp_status follow_approach(const cycle *call) {
    rp_robot *const robot = call->robot;
    rp_point join;
    const rp_target *const target = rp_find_approach(robot, call->at, call->pose.yaw, &join);
    robot->trip.docking &= target != NULL;
    if (!target) return RP_NO_PATH;
    rp_cell blocker;
    const bool clear = rp_approach_is_clear(robot, call->at, join, target->goal, &blocker);
    const bool waits = robot->trip.docking && call->patient &&
                       rp_line_is_clear(&robot->map, RP_OBSTACLES, call->at, call->at);
    if (!clear && !waits) return RP_NO_PATH;

    aim_at(call, target);
    robot->trip.docking = true;
    rp_course_clear(&robot->held);
    robot->track.points.count = robot->track.approach_from = 0;
    robot->track.escapes = false;
    RP_TRY(rp_extend_track(robot, call->at));
    if (!clear) return hand_over(call, NULL, blame(call, RP_WAITING, blocker));
    RP_TRY(rp_extend_track(robot, join));
    RP_TRY(rp_extend_track(robot, target->goal));
    RP_TRY(hand_over(call, &call->goals[target->index], RP_OK));
    call->path->cost = call->path->length;
    return RP_OK;
}

/* Follows the held course, which is clear, to a target or to the cell that stands in for it. */
static rp_status follow_course(const cycle *call, const rp_escape *escape, const rp_target *target,
                               rp_status status) {
    rp_robot *const robot = call->robot;
    const rp_costmap *const frame = &robot->map.costs;
    const bool reaches = robot->trip.reaches;
    rp_pose end = call->goals[target->index];
    RP_TRY(rp_lay_track(robot, call->at, escape, reaches ? &target->entry : NULL));
    if (!reaches) {
        const rp_pose centre =
            rp_pose_of(frame, rp_centre_of(&robot->map, rp_course_end(&robot->held)));
        end = (rp_pose){centre.x, centre.y, end.yaw};
    } else if (robot->approach.length > 0) {
        robot->track.approach_from = robot->track.points.count - 1;
        RP_TRY(rp_extend_track(robot, target->goal));
    }
    RP_TRY(hand_over(call, &end, RP_OK));
    call->path->cost =
        (double)robot->held.cost / (RP_GRID_COST_SCALE * RP_FREE_WEIGHT) * frame->resolution +
        robot->approach.length;
    return status;
}

/* Where the body first touches something on the held course, which is blocked. */
static rp_point contact_on_course(const rp_robot *robot, size_t corner) {
    const rp_inflated_map *const map = &robot->map;
    const rp_cell *const cells = robot->held.corners.items;
    const rp_point from = rp_centre_of(map, cells[corner - 1]);
    /* The map may have moved off the leg's end. */
    const rp_point to =
        rp_centre_of(map, rp_rect_nearest(robot->rules.grid->bounds, cells[corner]));
    return rp_between(from, to, rp_clear_fraction(map, RP_OBSTACLES, from, to));
}

/* Drives up to what blocks the held course or, if that is clear, to what blocks its target. */
static rp_status wait_on_course(const cycle *call, const rp_escape *escape) {
    rp_robot *const robot = call->robot;
    const rp_inflated_map *const map = &robot->map;
    const rp_target *const target = rp_nearest_target(&robot->targets, robot->trip.aim);
    const double gap = rp_in_cells(robot, robot->def.wait_distance);
    call->path->goal = target->index;
    if (robot->held.cost == RP_INFINITE) {
        const rp_point contact =
            contact_on_course(robot, rp_first_blocked(rp_all_of(&robot->held)));
        const rp_status status = blame(call, RP_WAITING, rp_blocker_of(map, contact, contact));
        if (!call->patient) return status;
        RP_TRY(rp_lay_track(robot, call->at, escape, &contact));
        rp_cut_track(&robot->track, contact, gap);
        return hand_over(call, NULL, status);
    }
    const rp_point end = rp_centre_of(map, rp_course_end(&robot->held));
    RP_TRY(rp_lay_track(robot, call->at, escape, NULL));
    rp_cut_track(&robot->track, target->entry, rp_apart(end, target->entry) + gap);
    const rp_cell blocker = target->usable ? rp_blocker_of(map, end, target->entry)
                                           : rp_blocker_of_target(robot, target);
    return hand_over(call, NULL, blame(call, RP_WAITING, blocker));
}

/* Room to spare, so that a later detour needs no allocation. */
static rp_status make_room(rp_robot *robot, size_t cells) {
    if (cells <= robot->fresh.corners.capacity) return RP_OK;
    const size_t corners = RP_MIN(2 * cells, USUAL_CORNERS);
    RP_TRY(rp_course_reserve(&robot->held, &robot->memory, corners));
    RP_TRY(rp_course_reserve(&robot->rival, &robot->memory, 2 * cells));
    RP_TRY(rp_course_reserve(&robot->spliced, &robot->memory, corners));
    if (!RP_ARRAY_RESERVE(&robot->memory, robot->track.points, corners)) return RP_OUT_OF_MEMORY;
    return rp_course_reserve(&robot->fresh, &robot->memory, 2 * cells);
}

static rp_status search_and_follow(const cycle *call) {
    rp_robot *const robot = call->robot;
    rp_course *const held = &robot->held;
    rp_escape taken;
    const rp_escape *const escape = &taken;
    const rp_status status =
        rp_search_from(robot, call->at, call->pose.yaw, &taken, &call->path->search);
    if (status == RP_START_BLOCKED)
        return blame(call, status, rp_blocker_of(&robot->map, call->at, call->at));
    if (status == RP_OUT_OF_MEMORY || status == RP_UNSUPPORTED) return status;
    RP_TRY(rp_course_resume(held, &robot->rules, escape->cell,
                            rp_slack(robot) + rp_apart(call->at, escape->point)));
    const bool found = status == RP_OK || status == RP_NEAR_GOAL;
    if (found) {
        RP_TRY(make_room(robot, call->path->search.count));
        RP_TRY(rp_course_set(&robot->fresh, &robot->rules, &call->path->search));
        RP_TRY(rp_choose_course(robot, &call->path->changed));
    }

    const bool clear = held->corners.count > 0 && held->cost != RP_INFINITE;
    const rp_target *const target =
        clear ? rp_target_served_by(&robot->targets, rp_course_end(held)) : NULL;
    if (target && (found || status == RP_PENDING)) {
        aim_at(call, target);
        robot->trip.reaches = rp_reaches(target, rp_course_end(held));
        /* While it is patient, the tolerance is not the caller's. */
        if (robot->trip.reaches || !call->patient)
            return follow_course(call, escape, target,
                                 !found                ? status
                                 : robot->trip.reaches ? RP_OK
                                                       : RP_NEAR_GOAL);
    }
    const bool blocked = held->corners.count > 0 && !clear;
    const bool waits = blocked ? found || rp_is_worth_waiting_for(robot, rp_all_of(held), NULL)
                               : clear && call->patient;
    if (waits) return wait_on_course(call, escape);
    if (status != RP_GOAL_BLOCKED) return status;
    return blame(call, status, rp_blocker_of_target(robot, robot->targets.list.items));
}

rp_status rp_run_cycle(rp_robot *robot, rp_pose pose, const rp_pose *goals, size_t count,
                       rp_robot_path *path) {
    cycle call = {.robot = robot, .pose = pose, .goals = goals, .path = path};
    robot->spent = 0;
    robot->abandoned.now++;
    RP_TRY(take_goals(&call, count));
    rp_status status = follow_approach(&call);
    if (status == RP_NO_PATH) status = search_and_follow(&call);
    path->search.stats.work = robot->spent;
    rp_spend_patience(robot, status);
    return status;
}
