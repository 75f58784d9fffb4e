/* Where a vehicle stands: what has become of its goal, its place on the held path, and what is
 * wrong with that. */
#include "vehicle/vehicle.h"

/* In metres: how far a goal may move, and how far a vehicle may stray, with the path mended and not
 * made anew. More keeps a route through worse localisation, and may keep a poor one. */
constexpr double GOAL_SLACK = 0.5;
constexpr double STRAY_SLACK = 1.5;

bool rp_is_at(const rp_drive *call, rp_axle target) {
    const rp_vehicle_def *const def = &call->vehicle->def;
    const rp_axle own = call->ends.from;
    return rp_apart(own.at, target.at) <= def->arrival_distance &&
           (call->ends.any_yaw || fabs(rp_wrapped(target.yaw - own.yaw)) <= def->arrival_angle);
}

double rp_goal_tolerance(const rp_drive *call) {
    return fmax(call->vehicle->def.goal_tolerance,
                call->patient ? rp_sidestep_of(call->vehicle) : 0);
}

void rp_drop_held_path(rp_vehicle *vehicle) {
    vehicle->held.segments.count = 0;
    vehicle->held.place = (rp_waypoint){};
    rp_end_job(vehicle);
    vehicle->journey.goal_choice = (rp_goal_choice){};
    vehicle->journey.stuck = false;
}

void rp_take_goal(rp_drive *call, rp_pose goal) {
    rp_vehicle *const vehicle = call->vehicle;
    rp_journey *const journey = &vehicle->journey;
    const double move =
        rp_pose_gap(rp_axle_at(journey->goal), call->ends.to, rp_outer_radius(&vehicle->outline));
    if (!journey->begun || journey->any_yaw != call->ends.any_yaw || move > GOAL_SLACK) {
        rp_drop_held_path(vehicle);
        *journey = (rp_journey){
            .begun = true, .any_yaw = call->ends.any_yaw, .last_pose = call->ends.from};
    } else if (move > 0) {
        journey->goal_moved = true;
        journey->stuck = false;
    }
    journey->goal = goal;
    rp_join ends = call->ends;
    if (vehicle->held.segments.count == 0 && journey->goal_choice.refusal == RP_GOAL_BLOCKED &&
        rp_can_end_at(&call->pricer, &ends))
        rp_drop_held_path(vehicle); /* no stand-in is needed after all */
    call->patient = rp_seconds_in(journey->waits, vehicle->def.period) < vehicle->def.patience;
}

void rp_find_own_place(rp_drive *call, rp_axle since) {
    const double lever = rp_outer_radius(&call->vehicle->outline);
    const double ahead = 2 * rp_pose_gap(since, call->ends.from, lever) + call->pricer.size;
    call->gap = rp_advance_place(&call->vehicle->held, &call->pricer, call->ends.from, ahead);
    rp_reprice(&call->vehicle->held, &call->pricer, &call->vehicle->map);
}

void rp_take_pose(rp_drive *call) {
    rp_vehicle *const vehicle = call->vehicle;
    rp_journey *const journey = &vehicle->journey;
    const rp_held_path *const held = &vehicle->held;
    journey->unreviewed++;
    if (rp_pose_gap(journey->last_pose, call->ends.from, 1) > 0) journey->stuck = false;
    if (held->segments.count > 0) {
        const rp_axle before = rp_axle_on(held->segments.items, held->place);
        rp_find_own_place(call, journey->last_pose);
        const double progress =
            rp_pose_gap(before, rp_axle_on(held->segments.items, held->place), call->pricer.size);
        journey->idle_calls = progress < 0.005 * vehicle->def.period ? journey->idle_calls + 1 : 0;
        if (call->gap > STRAY_SLACK + vehicle->def.tracking_tolerance) rp_drop_held_path(vehicle);
    } else if (vehicle->job.kind != RP_NO_JOB &&
               rp_apart(vehicle->job.ends.from.at, call->ends.from.at) > STRAY_SLACK) {
        rp_drop_held_path(vehicle);
    }
    journey->last_pose = call->ends.from;
}

bool rp_ends_too_far_off(const rp_drive *call) {
    const rp_held_path *const held = &call->vehicle->held;
    return held->segments.count > 0 && !call->vehicle->journey.reaches &&
           rp_apart(rp_end_of(held).at, call->ends.to.at) > rp_goal_tolerance(call);
}

static bool ends_at_goal(const rp_drive *call) {
    rp_drive at_end = *call;
    at_end.ends.from = rp_end_of(&call->vehicle->held);
    return !call->vehicle->journey.reaches || rp_is_at(&at_end, call->ends.to) ||
           rp_pose_gap(at_end.ends.from, call->ends.to, call->ends.any_yaw ? 0 : 1) < 1e-6;
}

size_t rp_first_fault(const rp_drive *call) {
    const rp_held_path *const held = &call->vehicle->held;
    if (rp_has_strayed(call) && !rp_is_at(call, rp_end_of(held))) return held->place.segment;
    const size_t blocked = rp_blocked_segment(held);
    return blocked != RP_NO_SEGMENT || ends_at_goal(call) ? blocked : rp_end_index(held);
}

bool rp_is_stuck(const rp_vehicle *vehicle) {
    return vehicle->journey.stuck && vehicle->journey.stuck_version == vehicle->map.edits;
}

void rp_note_stuck(rp_vehicle *vehicle) {
    vehicle->journey.stuck = true;
    vehicle->journey.stuck_version = vehicle->map.edits;
}
