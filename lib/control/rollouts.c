/* Looking ahead. Each rollout is scored by how soon it lessens the way to go along the path. That
 * has no minimum but the goal, so no dead end can hold the robot. */
#include "control/controller.h"

/* In seconds. Longer is faster, and less like what the robot will do. */
constexpr double ROLLOUT_STEP = 0.1;

/* In seconds. A rollout that meets an obstacle is still of use if the robot could follow it so long
 * before braking. Less is faster where it cannot see far, and brakes harder. */
constexpr double REACTION_TIME = 0.2;

/* Scores are shares of the progress at full speed. */
constexpr double COST_PER_LANE = 0.025; /* more keeps to the path, and waits rather than swerves */
constexpr double LANE_LOYALTY = 0.15;   /* more dithers less between two sides of an obstacle */
constexpr double WAY_ROUND =
    0.5; /* for a lane that passes what blocks the path; more swerves sooner */
constexpr double CROWDING = 0.85; /* the share lost by grazing a moving obstacle; below 1, so
                                    that squeezing by is better than waiting for ever */

/* In metres: how far short it waits of what blocks the path itself. More leaves room to go round.
 */
constexpr double STANDOFF = 0.25;

/* More lanes and paces find a way more often, and take longer where the first is blocked. */
enum { LANES_EACH_SIDE = 4, PACES = 5, MOST_ROLLOUTS = (2 * LANES_EACH_SIDE + 1) * PACES + 1 };

enum { WORK_PER_ROLLOUT_STEP = RP_WORK_PER_UNIT / 6 };

/* From the most speed down to a crawl, by equal ratios. */
static double speed_of_pace(const rp_controller_def *def, int32_t pace) {
    const double crawl = fmin(0.1, 0.1 / def->max_speed);
    return def->max_speed * pow(crawl, (double)pace / (PACES - 1));
}

static double step_of(const rp_controller_def *def) { return fmax(def->period, ROLLOUT_STEP); }
static size_t steps_of(const rp_controller_def *def) {
    return (size_t)(def->horizon / step_of(def)) + 1;
}

bool rp_reserve_rollouts(rp_controller *controller) {
    return RP_ARRAY_RESERVE_TIGHTLY(&controller->memory, controller->rollouts, MOST_ROLLOUTS) &&
           RP_ARRAY_RESERVE_TIGHTLY(&controller->memory, controller->poses,
                                    MOST_ROLLOUTS * (steps_of(&controller->def) + 1));
}

typedef struct trial {
    rp_velocity first;
    double progress;  /* its mean over the horizon */
    double least_gap; /* to a moving obstacle */
    double danger;
    bool blocked;
} trial;

static double way_made(const rp_control *call, const rp_follower *robot) {
    const rp_reference *const path = &call->controller->reference;
    return rp_distance_at(path, robot->place) - rp_distance_at(path, call->robot.place);
}

static double gap_to_movers(rp_control *call, rp_axle axle, double time) {
    double least = INFINITY;
    for (size_t i = 0; i < call->mover_count; i++)
        least = rp_lesser(least, rp_gap_to_mover(&call->controller->outline, axle, &call->movers[i],
                                                 time, call->def->berth));
    rp_meter_charge(&call->meter, WORK_PER_ROLLOUT_STEP + call->mover_count);
    return least;
}

/* Whether what has stopped a rollout stands on the path, where no better tracking would pass it. */
static bool is_on_the_path(rp_control *call, const rp_follower *robot) {
    const rp_reference *const path = &call->controller->reference;
    if (path->segments.items[robot->place.segment].motion.length == 0) return false;
    const double leg_end =
        path->stations.items[path->stations.items[robot->place.segment].leg_end].distance;
    const double ahead =
        rp_distance_at(path, robot->place) + fabs(robot->velocity.speed) * step_of(call->def);
    const rp_waypoint place =
        rp_place_at(path, robot->place.segment, rp_lesser(ahead + 0.02, leg_end));
    return !rp_body_fits(&call->sweeper, rp_axle_on(path->segments.items, place));
}

/* How far a rollout must get before it is blocked, to be begun at this speed. */
static double room_needed(rp_control *call, rp_velocity first, const rp_follower *blocked) {
    const double speed = fabs(first.speed);
    const double braking =
        speed * (REACTION_TIME + speed / (2 * RP_EFFORT * call->def->acceleration));
    if (speed == 0) return braking;
    if (is_on_the_path(call, blocked)) return braking + STANDOFF;
    /* One that has strayed leaves a planner room to lead it back. */
    const rp_axle place = rp_axle_on(call->controller->reference.segments.items, call->robot.place);
    return braking +
           rp_lesser(2 * rp_pose_gap(place, call->robot.axle, call->controller->outline.lever),
                     STANDOFF / 2);
}

static trial roll_out(rp_control *call, rp_policy policy) {
    rp_controller *const controller = call->controller;
    const rp_controller_def *const def = call->def;
    const size_t steps = steps_of(def);
    rp_pose *const poses = controller->poses.items + controller->rollouts.count * (steps + 1);
    rp_follower robot = call->robot;
    trial found = {.least_gap = INFINITY};
    double time = 0, travelled = 0;
    size_t done = 0;
    poses[0] = rp_pose_at(robot.axle);
    while (done < steps && found.least_gap > 0) {
        const double seconds = done == 0 ? def->period : step_of(def);
        robot.velocity = rp_track_path(controller, &robot, policy, seconds);
        if (done == 0) found.first = robot.velocity;
        const rp_motion motion = rp_motion_at(robot.velocity, seconds);
        found.blocked = rp_gear_of(motion) != RP_NO_GEAR &&
                        !rp_motion_is_clear(&call->sweeper, robot.axle, motion);
        if (found.blocked) break;
        robot.axle = rp_after(robot.axle, motion);
        rp_keep_place(controller, &robot, 2 * fabs(motion.length) + 0.02, step_of(def));
        time += seconds;
        travelled += rp_travel(motion, controller->outline.lever);
        poses[++done] = rp_pose_at(robot.axle);
        found.progress += way_made(call, &robot);
        found.least_gap = rp_lesser(found.least_gap, gap_to_movers(call, robot.axle, time));
    }
    found.progress =
        (found.progress + (double)(steps - done) * way_made(call, &robot)) / (double)steps;
    /* To be walked into is bad, and to drive into someone is worse; both are more so for being
     * soon. */
    if (found.least_gap <= 0)
        found.danger = (2 - (double)done / (double)steps) *
                       (0.5 + fabs(robot.velocity.speed) / def->max_speed);
    if (found.blocked && travelled <= room_needed(call, found.first, &robot))
        found.danger = 3 + fabs(found.first.speed) / def->max_speed;
    controller->rollouts.items[controller->rollouts.count++] =
        (rp_rollout){poses, done + 1, !found.blocked && found.least_gap > 0, false};
    return found;
}

typedef struct contest {
    rp_control *call;
    double open; /* how far the path itself is */
    double best_score, best_offset;
    size_t best;
    rp_velocity velocity;
} contest;

static double lane_width(const rp_control *call) {
    return (call->controller->outline.inscribed_radius + call->def->berth + 0.5) /
           (double)LANES_EACH_SIDE;
}

static trial enter(contest *it, double speed, int32_t lane, bool leads_round) {
    rp_control *const call = it->call;
    const rp_controller_def *const def = call->def;
    const rp_policy policy = {speed, lane * lane_width(call),
                              lane != 0 &&
                                  (!leads_round || it->open < 3 * fabs(lane * lane_width(call)))};
    const trial found = roll_out(call, policy);
    const double crowding = found.least_gap < def->berth && def->berth > 0
                                ? 1 - rp_greater(found.least_gap, 0) / def->berth
                                : 0;
    const double gain = found.progress / (def->max_speed * def->horizon / 2) +
                        (leads_round && !found.blocked ? WAY_ROUND : 0);
    const double loyalty = policy.offset * call->controller->last_offset > 0 ? LANE_LOYALTY : 0;
    const double score = gain * (1 - CROWDING * sqrt(crowding)) - found.danger -
                         COST_PER_LANE * fabs((double)lane) + loyalty;
    if (score > it->best_score + 1e-9 || call->controller->rollouts.count == 1)
        *it = (contest){
            call,       it->open, score, policy.offset, call->controller->rollouts.count - 1,
            found.first};
    return found;
}

static bool is_unhindered(const rp_control *call, trial found) {
    return !found.blocked && found.least_gap > call->def->berth;
}

/* A slower pace is no better once one is unhindered. */
static void enter_lane(contest *it, int32_t lane, bool leads_round) {
    rp_control *const call = it->call;
    for (int32_t pace = lane == 0; pace < PACES && rp_meter_pay(&call->meter, 1); pace++)
        if (is_unhindered(call, enter(it, speed_of_pace(call->def, pace), lane, leads_round)))
            return;
}

static double passing_length(const rp_control *call) {
    return 2 * rp_outer_radius(&call->controller->outline) + 0.5;
}

static int32_t nth_lane(int32_t n) { return (n + 1) / 2 * (n % 2 ? -1 : 1); }

/* Enters the lanes that pass what is on the path, and everyone, at this berth. False if none does.
 */
static bool enter_ways_round(contest *it, double berth) {
    rp_control *const call = it->call;
    bool found = false;
    for (int32_t n = 1;
         n <= 2 * LANES_EACH_SIDE && it->open < INFINITY && rp_meter_pay(&call->meter, 1); n++) {
        if (rp_open_length(call, nth_lane(n) * lane_width(call), berth,
                           it->open + passing_length(call)) < INFINITY)
            continue;
        enter_lane(it, nth_lane(n), true);
        found = true;
    }
    return found;
}

/* The robot slows down for someone who will pass. It leaves the path only to get round what will
 * not, or out of the way of someone who would walk into it. */
static void enter_others(contest *it, double sight) {
    rp_control *const call = it->call;
    const trial standing = enter(it, 0, 0, false);
    enter_lane(it, 0, false);
    if (enter_ways_round(it, call->def->berth)) return;
    if (call->mover_count > 0 && it->open < INFINITY) {
        it->open = rp_open_length(call, 0, 0, sight);
        if (enter_ways_round(it, 0)) return;
    }
    const bool is_approached =
        standing.least_gap <
        rp_lesser(call->def->berth, gap_to_movers(call, call->robot.axle, 0) - 0.05);
    for (int32_t n = 1; n <= 2 * LANES_EACH_SIDE && is_approached; n++)
        enter_lane(it, nth_lane(n), false);
}

rp_velocity rp_choose_rollout(rp_control *call) {
    const double sight =
        call->def->max_speed * call->def->horizon + 2 * call->def->turning_radius + STANDOFF;
    contest it = {.call = call, .open = rp_open_length(call, 0, call->def->berth, sight)};
    if (!is_unhindered(call, enter(&it, call->def->max_speed, 0, false)) || it.open < INFINITY)
        enter_others(&it, sight);
    call->controller->rollouts.items[it.best].chosen = true;
    call->controller->last_offset = it.best_offset;
    return it.velocity;
}
