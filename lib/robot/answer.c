/* The three kinds of path that a robot is given: along its course, up to a place to wait, and
 * along the final approach. */
#include "robot/robot.h"

rp_status rp_blame(const rp_cycle *call, rp_status status, rp_cell blocker) {
    call->path->blocked_by = rp_shown_cell(&call->robot->map, blocker);
    return status;
}

/* Hands over the track. `end` is null for a wait. */
static rp_status hand_over(const rp_cycle *call, const rp_pose *end, rp_status status) {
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

rp_status rp_follow_approach(const rp_cycle *call) {
    rp_robot *const robot = call->robot;
    rp_vector join;
    const rp_target *const target = rp_find_approach(robot, call->at, call->pose.yaw, &join);
    robot->trip.docking &= target != nullptr;
    if (!target) return RP_NO_PATH;
    rp_cell blocker;
    const bool clear = rp_approach_is_clear(robot, call->at, join, target->goal, &blocker);
    const bool waits = robot->trip.docking && call->patient &&
                       rp_line_is_clear(&robot->map, RP_OBSTACLES, call->at, call->at);
    if (!clear && !waits) return RP_NO_PATH;

    rp_aim_at(call, target);
    robot->trip.docking = true;
    rp_course_clear(&robot->held);
    robot->track.points.count = robot->track.approach_from = 0;
    robot->track.escapes = false;
    RP_TRY(rp_extend_track(robot, call->at));
    if (!clear) return hand_over(call, nullptr, rp_blame(call, RP_WAITING, blocker));
    RP_TRY(rp_extend_track(robot, join));
    RP_TRY(rp_extend_track(robot, target->goal));
    RP_TRY(hand_over(call, &call->goals[target->index], RP_OK));
    call->path->cost = call->path->length;
    return RP_OK;
}

rp_status rp_follow_course(const rp_cycle *call, const rp_escape *escape, const rp_target *target) {
    rp_robot *const robot = call->robot;
    const rp_costmap *const frame = &robot->map.costs;
    const bool reaches = rp_reaches(target, rp_course_end(&robot->held));
    rp_pose end = call->goals[target->index];
    RP_TRY(rp_lay_track(robot, call->at, escape, reaches ? &target->entry : nullptr));
    double cost = (double)robot->held.cost / (double)RP_GRID_COST_SCALE;
    if (reaches && target->is_far) {
        const rp_vector entry = rp_point_of_place(robot, target->place);
        RP_TRY(rp_extend_track(robot, entry));
        cost += rp_apart(target->entry, entry) * rp_unknown_weight(&robot->map);
    }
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
        cost / rp_free_weight(&robot->map) * frame->resolution + robot->approach.length;
    return reaches ? RP_OK : RP_NEAR_GOAL;
}

/* Where the body first touches something on the held course, which is blocked. */
static rp_vector contact_on_course(const rp_robot *robot, size_t corner) {
    const rp_inflated_map *const map = &robot->map;
    const rp_cell *const cells = robot->held.corners.items;
    const rp_vector from = rp_centre_of(map, cells[corner - 1]);
    /* The map may have moved off the leg's end. */
    const rp_vector to =
        rp_centre_of(map, rp_rect_nearest(robot->rules.grid->bounds, cells[corner]));
    return rp_between(from, to, rp_clear_fraction(map, RP_OBSTACLES, from, to));
}

rp_status rp_wait_on_course(const rp_cycle *call, const rp_escape *escape) {
    rp_robot *const robot = call->robot;
    const rp_inflated_map *const map = &robot->map;
    const rp_target *const target = rp_nearest_target(&robot->targets, robot->trip.aim);
    const double gap = rp_in_cells(robot, robot->def.wait_distance);
    call->path->goal = target->index;
    if (robot->held.cost == RP_INFINITE) {
        const rp_vector contact =
            contact_on_course(robot, rp_first_blocked(rp_all_of(&robot->held)));
        const rp_status status = rp_blame(call, RP_WAITING, rp_blocker_of(map, contact, contact));
        if (!call->patient) return status;
        RP_TRY(rp_lay_track(robot, call->at, escape, &contact));
        rp_cut_track(&robot->track, contact, gap);
        return hand_over(call, nullptr, status);
    }
    const rp_vector end = rp_centre_of(map, rp_course_end(&robot->held));
    RP_TRY(rp_lay_track(robot, call->at, escape, nullptr));
    rp_cut_track(&robot->track, target->entry, rp_apart(end, target->entry) + gap);
    const rp_cell blocker = target->usable ? rp_blocker_of(map, end, target->entry)
                                           : rp_blocker_of_target(robot, target);
    return hand_over(call, nullptr, rp_blame(call, RP_WAITING, blocker));
}
