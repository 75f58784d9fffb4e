/* Steering along the reference. The law is pure pursuit, plus a term for the heading that the path
 * has at the point pursued. It follows an arc exactly, and cuts corners much less. */
#include "control/controller.h"
#include "vehicle/tuning.h"

/* The point pursued is at least so many metres and seconds ahead. Less follows more closely, and
 * steers more sharply on noise. */
constexpr double LEAST_LOOKAHEAD = 0.2;
constexpr double LOOKAHEAD_TIME = 0.4;

/* In radians. With its target further round than this, a robot that can turns on the spot first. */
constexpr double MOST_BEARING = 0.8;

/* How near a stop on the way counts as reached, in metres and radians. Less takes longer. */
constexpr double STOP_DISTANCE = 0.005;
constexpr double STOP_ANGLE = 0.02;

/* In metres before a stop, over which an offset from the path is given up. */
constexpr double MERGE_DISTANCE = 1;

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
    if (motion.length == 0)
        return fabs(turn_left(controller, robot)) <
               STOP_ANGLE * (robot->velocity.speed != 0 ? 6 : 1);
    const bool is_last = leg_end_of(controller, robot) + 1 == controller->reference.segments.count;
    const double near =
        is_last ? rp_lesser(STOP_DISTANCE, controller->def.arrival_distance / 4) : STOP_DISTANCE;
    return distance_left(controller, robot) <= near &&
           copysign(1, motion.length) * robot->velocity.speed <=
               controller->def.acceleration * seconds;
}

void rp_keep_place(const rp_controller *controller, rp_follower *robot, double ahead,
                   double seconds) {
    constexpr double lever =
        0.03; /* enough to order a turn on the spot, too little to bias an arc */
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
    const bool closing = robot->velocity.speed > 0 && fabs(bearing) < MOST_BEARING;
    if (distance <= def->arrival_distance * (closing ? 0.25 : 1))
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

/* Past the end of its leg, the path goes on as it was. */
static rp_axle pose_ahead(const rp_controller *controller, const rp_follower *robot, double ahead) {
    const rp_reference *const path = &controller->reference;
    const double distance = rp_distance_at(path, robot->place) + ahead;
    const rp_waypoint place = rp_place_at(path, robot->place.segment, distance);
    /* A corner has no length to draw out. */
    const double rest = copysign(distance - rp_distance_at(path, place),
                                 path->segments.items[place.segment].motion.length);
    return rp_after(rp_axle_on(path->segments.items, place), (rp_motion){rest, 0});
}

/* Far enough for the steering to settle, and to come back from an error without overshooting. */
static double lookahead(const rp_controller *controller, const rp_follower *robot, double offset,
                        double seconds) {
    const rp_controller_def *const def = &controller->def;
    const rp_axle nearest = rp_axle_on(controller->reference.segments.items, robot->place);
    const double error = fabs(rp_seen_from(nearest, robot->axle.at).y - offset);
    const double time = rp_greater(rp_greater(LOOKAHEAD_TIME, 3 * seconds), swing_time(def));
    const double by_error = rp_greater(1.5 * error, 2.5 * sqrt(error * def->turning_radius));
    return rp_greater(rp_greater(LEAST_LOOKAHEAD, fabs(robot->velocity.speed) * time), by_error);
}

/* Of the line to a target, from the way that the robot drives. */
static double bearing_of(rp_axle from, rp_axle target, double gear) {
    const rp_vector aim = rp_seen_from(from, target.at);
    return atan2(gear * aim.y, gear * aim.x);
}

/* Radians to turn for each metre driven. */
static double pursuit_bend(rp_axle from, rp_axle target, double bearing) {
    const double most = fabs(bearing) + 0.3; /* so that far from the path it heads for it */
    const double misaligned =
        rp_clamped(2 * bearing - rp_wrapped(target.yaw - from.yaw), -most, most);
    return (2 * sin(bearing) + misaligned) / rp_greater(rp_apart(from.at, target.at), 1e-3);
}

static rp_axle beside(rp_axle axle, double offset) {
    axle.at = rp_in_world(axle, (rp_vector){0, offset});
    return axle;
}

/* The path's own bend, smoothed over as far as the steering takes to swing, plus what pursuit would
 * do that it would not for a robot right on the path. */
static double bend_towards(const rp_controller *controller, const rp_follower *robot,
                           rp_axle target, double bearing, double offset, double seconds) {
    const rp_reference *const path = &controller->reference;
    const double speed = fabs(robot->velocity.speed), here = rp_distance_at(path, robot->place);
    const double gear = copysign(1, segment_of(controller, robot)->motion.length);
    const double swing = rp_clamped(speed * swing_time(&controller->def), T(25, 0.03),
                                    rp_swing_length(&controller->def));
    const double half = rp_greater(swing, speed * seconds) / 2, middle = here + speed * seconds / 2;
    const double behind = rp_turn_at(path, rp_place_at(path, robot->place.segment, middle - half));
    const double ahead = rp_turn_at(path, rp_place_at(path, robot->place.segment, middle + half));
    const double bend = (ahead - behind) / (2 * half);
    const double smoothing =
        ((ahead + behind - bend * speed * seconds) / 2 - rp_turn_at(path, robot->place)) / 2;
    const rp_axle ideal = rp_after(beside(rp_axle_on(path->segments.items, robot->place), offset),
                                   (rp_motion){0, smoothing});
    return bend + pursuit_bend(robot->axle, target, bearing) -
           pursuit_bend(ideal, target, bearing_of(ideal, target, gear));
}

static rp_velocity pursue(const rp_controller *controller, const rp_follower *robot,
                          rp_policy policy, double seconds) {
    const rp_controller_def *const def = &controller->def;
    const rp_reference *const path = &controller->reference;
    const double gear = copysign(1, segment_of(controller, robot)->motion.length);
    const double here = rp_distance_at(path, robot->place), left = distance_left(controller, robot);
    const double offset = policy.offset * rp_lesser(left / MERGE_DISTANCE, 1);
    const rp_axle target = beside(
        pose_ahead(controller, robot, lookahead(controller, robot, offset, seconds)), offset);
    const double bearing = bearing_of(robot->axle, target, gear);
    if (def->turning_radius == 0 && fabs(bearing) > MOST_BEARING)
        return spin(def, robot, bearing, seconds);
    const double tightest = 1 / rp_greater(def->turning_radius, 1e-9);
    const double bend = rp_clamped(
        bend_towards(controller, robot, target, bearing, offset, seconds), -tightest, tightest);

    const rp_waypoint next =
        rp_place_at(path, robot->place.segment, here + fabs(robot->velocity.speed) * seconds);
    double speed =
        rp_lesser(rp_speed_at(path, next, def), stopping_rate(left, def->acceleration, seconds));
    speed = rp_lesser(speed, policy.pace * def->max_speed);
    /* The turn rate that the steering can come to soon. */
    const double rate =
        copysign(1, bend) * robot->velocity.turn_rate + def->turn_acceleration * LOOKAHEAD_TIME;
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
                                   : pursue(controller, robot, policy, seconds);
    const bool halts =
        policy.pace == 0 && (gear == RP_NO_GEAR || gear == RP_ON_THE_SPOT || wanted.speed == 0);
    return halts ? rp_braked(def, robot->velocity, seconds)
                 : rp_within_window(def, robot->velocity, wanted, seconds);
}
