/* One planning call, on arguments that have been checked. */
#include "robot/robot.h"

/* Memory for up to this many corners is set aside before a path has them. More spares a rare
 * allocation, at 64 bytes each. */
enum { USUAL_CORNERS = 512 };

void rp_forget_trip(rp_robot *robot) {
    robot->trip = (rp_trip){};
    robot->abandoned.count = robot->dead_ends.count = 0;
    rp_course_clear(&robot->held);
    rp_course_clear(&robot->fresh);
}

/* A patient robot also drives up to a goal that someone stands on. */
static double tolerance_of(const rp_cycle *call) {
    const rp_robot *const robot = call->robot;
    const double own =
        robot->approach.length > 0 ? 0 : rp_in_cells(robot, robot->def.goal_tolerance);
    return call->patient ? rp_greater(own, rp_sidestep(robot)) : own;
}

/* A goal that has moved a little, as when the map is corrected, is still the same trip's. */
static rp_status take_goals(rp_cycle *call, size_t count) {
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
    if (!trip->reaches || !target->usable || held->corners.count == 0) return RP_OK;
    /* The cell of a goal that stays put leaps when the horizon does. */
    call->path->changed |= rp_span(rp_course_end(held), target->cell) > 2;
    held->corners.items[held->corners.count - 1] = target->cell;
    return RP_OK;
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

void rp_aim_at(const rp_cycle *call, const rp_target *target) {
    call->robot->trip.begun = true;
    call->robot->trip.aim = target->place;
    call->path->goal = target->index;
}

/* Answers from the held course, given how the search ended. */
static rp_status answer(const rp_cycle *call, const rp_escape *escape, rp_status search) {
    rp_robot *const robot = call->robot;
    const rp_course *const held = &robot->held;
    const bool found = search == RP_OK || search == RP_NEAR_GOAL;
    if (held->corners.count > 0 && held->cost == RP_INFINITE) {
        if (found || rp_is_worth_waiting_for(robot, rp_all_of(held), nullptr))
            return rp_wait_on_course(call, escape);
    } else if (held->corners.count > 0) {
        const rp_target *const target = rp_target_served_by(&robot->targets, rp_course_end(held));
        if (target) rp_aim_at(call, target);
        robot->trip.reaches = rp_reaches(target, rp_course_end(held));
        /* While it is patient, the tolerance is not the caller's. */
        if (call->patient && !robot->trip.reaches) return rp_wait_on_course(call, escape);
        if (target && (found || search == RP_PENDING)) {
            const rp_status status = rp_follow_course(call, escape, target);
            return search == RP_PENDING && call->path->safe ? search : status;
        }
    }
    if (search != RP_GOAL_BLOCKED) return search;
    return rp_blame(call, search, rp_blocker_of_target(robot, robot->targets.list.items));
}

static rp_status search_and_answer(const rp_cycle *call) {
    rp_robot *const robot = call->robot;
    rp_grid_path *const path = &call->path->search;
    rp_escape escape;
    const rp_status search = rp_search_from(robot, call->at, call->pose.yaw, &escape, path);
    if (search == RP_START_BLOCKED)
        return rp_blame(call, search, rp_blocker_of(&robot->map, call->at, call->at));
    if (search == RP_OUT_OF_MEMORY || search == RP_UNSUPPORTED) return search;
    RP_TRY(rp_course_resume(&robot->held, &robot->rules, escape.cell,
                            rp_slack(robot) + rp_apart(call->at, escape.point)));
    if (search == RP_OK || search == RP_NEAR_GOAL) {
        RP_TRY(make_room(robot, path->count));
        RP_TRY(rp_course_set(&robot->fresh, &robot->held, &robot->rules, path));
        RP_TRY(rp_choose_course(robot, &call->path->changed));
    }
    return answer(call, &escape, search);
}

rp_status rp_run_cycle(rp_robot *robot, rp_pose pose, const rp_pose *goals, size_t count,
                       rp_robot_path *path) {
    rp_cycle call = {.robot = robot, .pose = pose, .goals = goals, .path = path};
    robot->spent = 0;
    robot->abandoned.now++;
    RP_TRY(take_goals(&call, count));
    rp_status status = rp_follow_approach(&call);
    if (status == RP_NO_PATH) status = search_and_answer(&call);
    path->search.stats.work = robot->spent;
    rp_spend_patience(robot, status);
    return status;
}
