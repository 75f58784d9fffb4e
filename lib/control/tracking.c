/* Steering along the reference: its curvature is fed forward, the distance from it sets a heading
 * to come back on, and the error in that heading sets the rest of the turn. */
#include "control/controller.h"

/* An error is made up over at least so many metres and seconds. Less follows more closely, and
 * steers more sharply on noise. */
constexpr double SETTLING_DISTANCE = 0.15;
constexpr double SETTLING_TIME = 0.3;

/* How much sooner an error of heading is made up. Less overshoots, and more steers more sharply. */
constexpr double HEADING_GAIN = 2.5;

/* In seconds: the robot slows down rather than let its turn rate fall further behind. */
constexpr double STEERING_LAG = 0.1;

/* In radians. With its heading further out than this, a robot that can turns on the spot first.
 * One that stands does so until it is a quarter of that. */
constexpr double MOST_BEARING = 0.8;

/* How near a stop on the way counts as reached, in metres and radians. Less takes longer. */
constexpr double STOP_DISTANCE = 0.005;
constexpr double STOP_ANGLE = 0.02;

static const rp_segment *segment_of(const rp_controller *controller, const rp_follower *robot) {
    return &controller->reference.segments.items[robot->place.segment];
}

static size_t leg_end_of(const rp_controller *controller, const rp_follower *robot) {
    return controller->reference.stations.items[robot->place.segment].leg_end;
}

static double distance_left(const rp_controller *controller, const rp_follower *robot) {
    const rp_reference *const path = &controller->reference;
    return path->stations.items[leg_end_of(controller, robot)].distance -
           rp_distance_at(path, robot->place);
}

static double turn_left(const rp_controller *controller, const rp_follower *robot) {
    const rp_reference *const path = &controller->reference;
    const rp_segment *const own = segment_of(controller, robot);
    const double error =
        rp_wrapped(own->from.yaw + robot->place.fraction * own->motion.turn - robot->axle.yaw);
    return path->stations.items[leg_end_of(controller, robot)].turn -
           rp_turn_at(path, robot->place) + error;
}

/* A path that is given anew each cycle may still begin with the last trace of a leg that the robot
 * has left, so this looks only at the robot's state. */
static bool has_finished_leg(const rp_controller *controller, const rp_follower *robot,
                             double seconds) {
    const rp_motion motion = segment_of(controller, robot)->motion;
    if (motion.length == 0) {
        const double left = turn_left(controller, robot),
                     rate = rp_braked(&controller->def, robot->velocity, seconds).turn_rate;
        const double coasting =
            rate * (seconds + fabs(rate) / controller->def.turn_acceleration) / 2;
        if (robot->velocity.speed != 0) return fabs(left) < 6 * STOP_ANGLE;
        return fabs(left) < STOP_ANGLE && fabs(left - coasting) < STOP_ANGLE;
    }
    const bool is_last = leg_end_of(controller, robot) + 1 == controller->reference.segments.count;
    const double near =
        is_last ? rp_lesser(STOP_DISTANCE, controller->def.arrival_distance / 4) : STOP_DISTANCE;
    return distance_left(controller, robot) <= near &&
           copysign(1, motion.length) * robot->velocity.speed <=
               controller->def.acceleration * seconds;
}

/* For a robot that is as good as on its end, what is left of a path may be only noise in its pose.
 * One that turns on the spot does not turn for that. */
static bool is_as_good_as_there(const rp_controller *controller, const rp_follower *robot) {
    const rp_reference *const path = &controller->reference;
    const size_t last = path->segments.count - 1;
    const double near = controller->def.arrival_distance;
    const double askew =
        rp_wrapped(rp_axle_on(path->segments.items, robot->place).yaw - robot->axle.yaw);
    return controller->def.turning_radius == 0 && distance_left(controller, robot) > 0 &&
           (robot->velocity.speed == 0 || fabs(askew) > 0.15) &&
           rp_apart(robot->axle.at, path->segments.items[last].from.at) <= near &&
           path->stations.items[last].distance - rp_distance_at(path, robot->place) <= near;
}

void rp_keep_place(const rp_controller *controller, rp_follower *robot, double ahead,
                   double seconds) {
    constexpr double lever =
        0.03; /* enough to order a turn on the spot, too little to bias an arc */
    if (is_as_good_as_there(controller, robot))
        robot->place = (rp_waypoint){controller->reference.segments.count - 1, 0};
    while (robot->place.segment + 1 < controller->reference.segments.count) {
        const rp_place_search within = {leg_end_of(controller, robot), ahead, lever};
        robot->place =
            rp_find_place(controller->reference.segments.items, robot->place, robot->axle, within);
        if (!has_finished_leg(controller, robot, seconds)) return;
        robot->place = (rp_waypoint){within.end, 0};
    }
}

bool rp_is_home(const rp_controller *controller, const rp_follower *robot) {
    const rp_axle end = segment_of(controller, robot)->from;
    return robot->place.segment + 1 == controller->reference.segments.count &&
           rp_apart(robot->axle.at, end.at) <= controller->def.arrival_distance &&
           fabs(rp_wrapped(end.yaw - robot->axle.yaw)) <= controller->def.arrival_angle;
}

/* The rate from which braking in steps of so many seconds just covers a distance or an angle. */
static double stopping_rate(double gap, double acceleration, double seconds) {
    const double half_step = RP_EFFORT * acceleration * seconds / 2;
    const double rate =
        sqrt(half_step * half_step + 2 * RP_EFFORT * acceleration * fabs(gap)) - half_step;
    return copysign(rp_lesser(rate, fabs(gap) / seconds), gap);
}

static rp_velocity spin(const rp_controller_def *def, const rp_follower *robot, double angle,
                        double seconds) {
    if (fabs(robot->velocity.speed) > 4 * def->acceleration * seconds)
        return rp_braked(def, robot->velocity, seconds);
    return (rp_velocity){0, stopping_rate(angle, def->turn_acceleration, seconds)};
}

/* A robot that turns on the spot can make up for ending beside the last pose. */
static rp_velocity go_home(const rp_controller *controller, const rp_follower *robot,
                           double seconds) {
    const rp_controller_def *const def = &controller->def;
    if (def->turning_radius > 0 || rp_is_home(controller, robot))
        return rp_braked(def, robot->velocity, seconds);
    const rp_axle end = segment_of(controller, robot)->from;
    const rp_vector aim = rp_seen_from(robot->axle, end.at);
    const double distance = rp_length(aim), bearing = atan2(aim.y, aim.x);
    const bool closing = robot->velocity.speed > 0;
    if (distance <= def->arrival_distance * (closing && fabs(bearing) < 0.15 ? 0.25 : 1))
        return spin(def, robot, rp_wrapped(end.yaw - robot->axle.yaw), seconds);
    rp_velocity wanted = spin(def, robot, bearing, seconds);
    if (fabs(bearing) < MOST_BEARING / 4)
        wanted = (rp_velocity){stopping_rate(distance, def->acceleration, seconds),
                               stopping_rate(bearing, def->turn_acceleration, seconds)};
    return wanted;
}

static double swing_time(const rp_controller_def *def) {
    return def->max_turn_rate / def->turn_acceleration;
}

/* The path as the steering can follow it, which takes a while to swing. */
typedef struct smoothed_path {
    double bend;  /* radians for each metre driven */
    double lead;  /* how far it has turned beyond the path itself */
    double rest;  /* and how much further it turns while the steering swings back */
    double shift; /* how far to the left of that it cuts a corner */
} smoothed_path;

static smoothed_path smooth_path(const rp_controller *controller, const rp_follower *robot,
                                 rp_policy policy, double seconds) {
    const rp_reference *const path = &controller->reference;
    const double stride = fabs(robot->velocity.speed) * seconds;
    const double speed = rp_lesser(policy.speed, rp_speed_at(path, robot->place, &controller->def));
    const double swing =
        rp_clamped(speed * swing_time(&controller->def), 0.03, rp_swing_length(&controller->def));
    const double half = rp_greater(swing, stride) / 2,
                 middle = rp_distance_at(path, robot->place) + stride / 2;
    const rp_waypoint back = rp_place_at(path, robot->place.segment, middle - half);
    const rp_waypoint front = rp_place_at(path, robot->place.segment, middle + half);
    const double behind = rp_turn_at(path, back), ahead = rp_turn_at(path, front),
                 own = rp_turn_at(path, robot->place);
    const double bend = (ahead - behind) / (2 * half);
    const double lead = ((ahead + behind - bend * stride) / 2 - own) / 2;
    const rp_segment *const segments = path->segments.items;
    const rp_axle centre = rp_axle_on(segments, rp_place_at(path, robot->place.segment, middle));
    const double gear = copysign(1, segments[robot->place.segment].motion.length);
    const double sag = (rp_seen_from(centre, rp_axle_on(segments, back).at).y +
                        rp_seen_from(centre, rp_axle_on(segments, front).at).y) /
                       2;
    const double further =
        middle + rp_greater(half, fabs(robot->velocity.speed) * swing_time(&controller->def));
    const double rest =
        rp_turn_at(path, rp_place_at(path, robot->place.segment, further)) - own - lead;
    return (smoothed_path){bend, lead, rest, sag - gear * bend * half * half / 2};
}

/* Far enough that the robot can straighten up as it comes back, within its limits. */
static double settling_distance(const rp_controller_def *def, double speed, double aside,
                                double askew, double seconds) {
    const double by_time = speed * rp_greater(SETTLING_TIME, 2.5 * seconds);
    const double by_rate =
        1.5 * sqrt(aside * rp_greater(def->turning_radius, speed / def->max_turn_rate));
    const double by_swing = rp_greater(cbrt(4 * speed * speed * aside / def->turn_acceleration),
                                       2 * speed * sqrt(askew / def->turn_acceleration));
    return rp_greater(rp_greater(SETTLING_DISTANCE, by_time), rp_greater(by_rate, by_swing));
}

static rp_velocity steer(const rp_controller *controller, const rp_follower *robot,
                         rp_policy policy, double seconds) {
    const rp_controller_def *const def = &controller->def;
    const rp_reference *const path = &controller->reference;
    const double gear = copysign(1, segment_of(controller, robot)->motion.length),
                 now = fabs(robot->velocity.speed);
    const double here = rp_distance_at(path, robot->place), left = distance_left(controller, robot);
    const rp_axle nearest = rp_axle_on(path->segments.items, robot->place);
    const smoothed_path smoothed = smooth_path(controller, robot, policy, seconds);
    const double aside = policy.offset * rp_lane_share(def, left) + smoothed.shift -
                         rp_seen_from(nearest, robot->axle.at).y;
    const double askew = rp_wrapped(nearest.yaw + smoothed.lead - robot->axle.yaw);
    const double distance =
        rp_greater(settling_distance(def, now, fabs(aside), fabs(askew), seconds),
                   policy.steeply ? 0 : 1.5 * fabs(aside));
    const double error = rp_wrapped(askew + gear * atan(aside / distance));
    if (def->turning_radius == 0 && fabs(error) > MOST_BEARING / (now == 0 ? 4 : 1))
        return spin(def, robot, error, seconds);
    /* It must be able to stop turning by the time that the error is gone. */
    const double correction =
        rp_lesser(HEADING_GAIN * fabs(error) / distance,
                  sqrt(def->turn_acceleration * fabs(error)) / rp_greater(now, 1e-9));
    const double tightest = 1 / rp_greater(def->turning_radius, 1e-9);
    double bend =
        rp_clamped(smoothed.bend * cos(askew) + copysign(correction, error), -tightest, tightest);
    if (path->has_corners && def->turning_radius == 0 && now > 0) {
        /* A corner ends abruptly, so the same goes for the turn that is left of it. */
        const double to_come = copysign(1, bend) * (error + smoothed.rest);
        bend = copysign(
            rp_lesser(fabs(bend),
                      stopping_rate(rp_greater(to_come, 0), def->turn_acceleration, seconds) / now),
            bend);
    }

    const rp_waypoint next = rp_place_at(path, robot->place.segment, here + now * seconds);
    double speed = rp_lesser(
        rp_speed_at(path, next, def),
        stopping_rate(
            left,
            rp_braking_on(def, path->segments.items[leg_end_of(controller, robot) - 1].motion),
            seconds));
    speed = rp_lesser(speed, policy.speed);
    /* The turn rate that the steering can come to soon. */
    const double rate = copysign(1, bend) * robot->velocity.turn_rate +
                        def->turn_acceleration * (seconds + STEERING_LAG);
    speed =
        rp_lesser(speed, rp_clamped(rate, 0, def->max_turn_rate) / rp_greater(fabs(bend), 1e-9));
    const double reached =
        rp_within_window(def, robot->velocity, (rp_velocity){gear * speed, 0}, seconds).speed;
    return (rp_velocity){reached, gear * reached * bend};
}

rp_velocity rp_track_path(const rp_controller *controller, const rp_follower *robot,
                          rp_policy policy, double seconds) {
    const rp_controller_def *const def = &controller->def;
    const rp_gear gear = rp_gear_of(segment_of(controller, robot)->motion);
    const rp_velocity wanted = gear == RP_NO_GEAR ? go_home(controller, robot, seconds)
                               : gear == RP_ON_THE_SPOT
                                   ? spin(def, robot, turn_left(controller, robot), seconds)
                                   : steer(controller, robot, policy, seconds);
    const bool halts =
        policy.speed == 0 && (gear == RP_NO_GEAR || gear == RP_ON_THE_SPOT || wanted.speed == 0);
    return halts ? rp_braked(def, robot->velocity, seconds)
                 : rp_within_window(def, robot->velocity, wanted, seconds);
}
