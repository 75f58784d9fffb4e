/* One rollout: the tracking law, run ahead under one policy until the horizon or an obstacle. */
#include "control/controller.h"

/* In seconds. Longer is faster, and less like what the robot will do. */
constexpr double ROLLOUT_STEP = 0.1;

/* In seconds. A rollout that meets an obstacle is still of use if the robot could follow it so long
 * before braking. Less is faster where it cannot see far, and brakes harder. */
constexpr double REACTION_TIME = 0.2;

/* Above any danger from a moving obstacle, which may yet turn aside. */
constexpr double DANGER_OF_NO_ROOM = 3;

enum { WORK_PER_STEP = RP_WORK_PER_UNIT / 3 };

static double step_of(const rp_controller_def *def) { return fmax(def->period, ROLLOUT_STEP); }

static size_t steps_of(const rp_controller_def *def) {
    return (size_t)(def->horizon / step_of(def)) + 1;
}

bool rp_reserve_rollouts(rp_controller *controller) {
    const size_t poses = RP_MOST_ROLLOUTS * (steps_of(&controller->def) + 1);
    return RP_ARRAY_RESERVE_TIGHTLY(&controller->memory, controller->rollouts, RP_MOST_ROLLOUTS) &&
           RP_ARRAY_RESERVE_TIGHTLY(&controller->memory, controller->poses, poses);
}

double rp_gap_to_movers(rp_control *call, rp_axle axle, double seconds) {
    double least = INFINITY;
    for (size_t i = 0; i < call->mover_count; i++)
        least = rp_lesser(least, rp_gap_to_mover(&call->controller->outline, axle, &call->movers[i],
                                                 call->controller->lag.likely + seconds,
                                                 call->def->berth));
    rp_meter_charge(&call->meter, call->mover_count);
    return least;
}

/* Whether what has stopped a rollout stands on the path, where no better tracking would pass it. */
static bool is_on_the_path(rp_control *call, const rp_follower *blocked) {
    const rp_reference *const path = &call->controller->reference;
    const double left = rp_distance_left(path, blocked->place);
    if (left <= 0) return false;
    const double step = fabs(blocked->velocity.speed) * step_of(call->def) + 0.02;
    const rp_waypoint place = rp_place_ahead(path, blocked->place, rp_lesser(step, left));
    return !rp_body_fits(&call->sweeper, rp_axle_on(path->segments.items, place));
}

/* How far a rollout must get before it is blocked, to be begun at this speed. */
static double room_needed(rp_control *call, double speed, const rp_follower *blocked) {
    if (speed == 0) return 0;
    const double braking =
        speed * (REACTION_TIME + speed / (2 * RP_EFFORT * call->def->acceleration));
    if (is_on_the_path(call, blocked)) return braking + RP_STANDOFF;
    /* One that has strayed leaves a planner room to lead it back. */
    const rp_axle place = rp_axle_on(call->controller->reference.segments.items, call->robot.place);
    const double strayed = rp_pose_gap(place, call->robot.axle, call->controller->outline.lever);
    return braking + rp_lesser(2 * strayed, RP_STANDOFF / 2);
}

rp_trial rp_roll_out(rp_control *call, rp_policy policy) {
    rp_controller *const controller = call->controller;
    const rp_controller_def *const def = call->def;
    const size_t steps = steps_of(def);
    rp_pose *const poses = controller->poses.items + controller->rollouts.count * (steps + 1);
    const double from = rp_distance_at(&controller->reference, call->robot.place);
    rp_follower robot = call->robot;
    rp_trial found = {.least_gap = INFINITY};
    double time = 0, travelled = 0, way_made = 0;
    size_t done = 0;
    poses[0] = rp_pose_at(robot.axle);
    while (done < steps && found.least_gap > 0) {
        const double seconds = done == 0 ? def->period : step_of(def);
        rp_meter_charge(&call->meter, WORK_PER_STEP);
        robot.velocity = rp_track_path(controller, &robot, policy, seconds);
        if (done == 0) found.first = robot.velocity;
        const rp_motion motion = rp_motion_at(robot.velocity, seconds);
        found.blocked = rp_gear_of(motion) != RP_NO_GEAR &&
                        !rp_motion_is_clear(&call->sweeper, robot.axle, motion);
        if (found.blocked) break;
        robot.axle = rp_after(robot.axle, motion);
        rp_keep_place(controller, &robot, 2 * fabs(motion.length) + 0.02, step_of(def));
        poses[++done] = rp_pose_at(robot.axle);
        time += seconds;
        travelled += rp_travel(motion, controller->outline.lever);
        way_made = rp_distance_at(&controller->reference, robot.place) - from;
        found.progress += way_made;
        found.least_gap = rp_lesser(found.least_gap, rp_gap_to_movers(call, robot.axle, time));
    }
    found.progress = (found.progress + (double)(steps - done) * way_made) / (double)steps;
    /* To be walked into is bad, and to drive into someone is worse; both the more if it is soon. */
    const double soon = 2 - (double)done / (double)steps;
    if (found.least_gap <= 0)
        found.danger = soon * (0.5 + fabs(robot.velocity.speed) / def->max_speed);
    if (found.blocked && travelled <= room_needed(call, fabs(found.first.speed), &robot))
        found.danger = DANGER_OF_NO_ROOM + fabs(found.first.speed) / def->max_speed;
    /* One that never moves has swept nothing, and the lag may have carried it into an obstacle. */
    const bool clear = !found.blocked && found.least_gap > 0 &&
                       (travelled > 0 || rp_body_fits(&call->sweeper, robot.axle));
    controller->rollouts.items[controller->rollouts.count++] =
        (rp_rollout){poses, done + 1, clear, false};
    return found;
}
