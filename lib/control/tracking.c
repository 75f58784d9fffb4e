/* Steering along the reference: its curvature is fed forward, the distance from it sets a heading
 * to come back on, and the error in that heading sets the rest of the turn. A bend is in radians
 * for each metre driven, either way. */
#include "control/controller.h"

/* An error is made up over at least so many metres and seconds. Less follows more closely, and
 * steers more sharply on noise. */
constexpr double SETTLING_DISTANCE = 0.15;
constexpr double SETTLING_TIME = 0.3;

/* How much sooner an error of heading is made up. Less overshoots, and more steers more sharply. */
constexpr double HEADING_GAIN = 2.5;

/* In seconds: the robot slows down rather than let its turn rate fall further behind. */
constexpr double STEERING_LAG = 0.1;

/* In radians. With its heading further out than the first, a robot that can stops to turn on the
 * spot. It drives off again within the second. */
constexpr double MOST_BEARING = 0.8;
constexpr double STARTING_BEARING = 0.2;

/* In metres: the least that the path is smoothed over. At a crawl it is followed this closely. */
constexpr double LEAST_SWING = 0.03;

/* One step of the law. */
typedef struct tracker {
    const rp_controller_def *def;
    const rp_reference *path;
    const rp_follower *robot;
    rp_policy policy;
    double seconds;
    double speed; /* the robot's, without its sign */
} tracker;

/* The rate from which braking in steps of so many seconds just covers a distance or an angle. */
static double stopping_rate(double gap, double acceleration, double seconds) {
    const double half_step = RP_EFFORT * acceleration * seconds / 2;
    const double rate =
        sqrt(half_step * half_step + 2 * RP_EFFORT * acceleration * fabs(gap)) - half_step;
    return copysign(rp_lesser(rate, fabs(gap) / seconds), gap);
}

static double rate_to_turn(const tracker *it, double angle) {
    return stopping_rate(angle, it->def->turn_acceleration, it->seconds);
}

/* It first brakes along its arc, until it has nearly stopped. */
static rp_velocity spin(const tracker *it, double angle) {
    if (it->speed > 4 * it->def->acceleration * it->seconds)
        return rp_braked(it->def, it->robot->velocity, it->seconds);
    return (rp_velocity){0, rate_to_turn(it, angle)};
}

/* A robot that turns on the spot can make up for ending beside the last pose. */
static rp_velocity go_to_end(const tracker *it) {
    const rp_axle own = it->robot->axle, end = rp_last_pose(it->path);
    const rp_vector aim = rp_seen_from(own, end.at);
    const double distance = rp_length(aim), bearing = atan2(aim.y, aim.x);
    const bool is_closing = rp_is_under_way(it->def, it->robot) && fabs(bearing) < RP_SLIGHT_ANGLE;
    if (distance <= it->def->arrival_distance / (is_closing ? 4 : 1))
        return spin(it, rp_wrapped(end.yaw - own.yaw));
    if (fabs(bearing) > STARTING_BEARING) return spin(it, bearing);
    return (rp_velocity){stopping_rate(distance, it->def->acceleration, it->seconds),
                         rate_to_turn(it, bearing)};
}

/* The path as the steering can follow it, which takes a while to swing. */
typedef struct smoothed_path {
    double bend;
    double lead;  /* how far it has turned beyond the path itself */
    double rest;  /* and how much further it turns while the steering swings back */
    double shift; /* how far to the left of the path it cuts a corner */
} smoothed_path;

static smoothed_path smooth_path(const tracker *it) {
    const rp_reference *const path = it->path;
    const rp_waypoint place = it->robot->place;
    const double swing_time = it->def->max_turn_rate / it->def->turn_acceleration;
    const double speed = rp_lesser(it->policy.speed, rp_speed_at(path, place, it->def));
    const double swing = rp_clamped(speed * swing_time, LEAST_SWING, rp_swing_length(it->def));
    const double stride = it->speed * it->seconds, half = rp_greater(swing, stride) / 2;

    /* The stretch lies round the middle of the coming step. */
    const rp_waypoint back = rp_place_ahead(path, place, stride / 2 - half);
    const rp_waypoint front = rp_place_ahead(path, place, stride / 2 + half);
    const rp_waypoint beyond =
        rp_place_ahead(path, place, stride / 2 + rp_greater(half, it->speed * swing_time));
    const double own = rp_turn_at(path, place);
    const double behind = rp_turn_at(path, back) - own, ahead = rp_turn_at(path, front) - own;
    const double bend = (ahead - behind) / (2 * half);
    const double lead = (ahead + behind - bend * stride) / 4;

    /* A steady arc sags from its chord as well, and is not cut. */
    const rp_segment *const segments = path->segments.items;
    const rp_axle middle = rp_axle_on(segments, rp_place_ahead(path, place, stride / 2));
    const rp_vector chord_middle =
        rp_between(rp_axle_on(segments, back).at, rp_axle_on(segments, front).at, 0.5);
    const double steady_sag = rp_direction_at(path, place) * bend * half * half / 2;
    return (smoothed_path){bend, lead, rp_turn_at(path, beyond) - own - lead,
                           rp_seen_from(middle, chord_middle).y - steady_sag};
}

/* Far enough that the robot can straighten up as it comes back, within its limits. */
static double settling_distance(const tracker *it, double aside, double askew) {
    const rp_controller_def *const def = it->def;
    const double speed = it->speed;
    const double least[] = {
        speed * rp_greater(SETTLING_TIME, 2.5 * it->seconds),
        it->policy.steeply ? 0 : 1.5 * aside,
        1.5 * sqrt(aside * rp_greater(def->turning_radius, speed / def->max_turn_rate)),
        cbrt(4 * speed * speed * aside / def->turn_acceleration),
        2 * speed * sqrt(askew / def->turn_acceleration),
    };
    double distance = SETTLING_DISTANCE;
    for (size_t i = 0; i < RP_COUNT_OF(least); i++) distance = rp_greater(distance, least[i]);
    return distance;
}

static double speed_for(const tracker *it, double bend) {
    const rp_reference *const path = it->path;
    const rp_waypoint place = it->robot->place;
    const double allowed =
        rp_speed_at(path, rp_place_ahead(path, place, it->speed * it->seconds), it->def);
    const double braking =
        rp_braking_on(it->def, path->segments.items[rp_leg_end(path, place) - 1].motion);
    const double to_stop = stopping_rate(rp_distance_left(path, place), braking, it->seconds);
    const double rate_soon = copysign(1, bend) * it->robot->velocity.turn_rate +
                             it->def->turn_acceleration * (it->seconds + STEERING_LAG);
    const double to_steer =
        rp_clamped(rate_soon, 0, it->def->max_turn_rate) / rp_greater(fabs(bend), 1e-9);
    return rp_lesser(rp_lesser(it->policy.speed, allowed), rp_lesser(to_stop, to_steer));
}

static rp_velocity steer(const tracker *it) {
    const rp_controller_def *const def = it->def;
    const rp_follower *const robot = it->robot;
    const double direction = rp_direction_at(it->path, robot->place);
    const rp_axle nearest = rp_axle_on(it->path->segments.items, robot->place);
    const smoothed_path smoothed = smooth_path(it);
    const double offset =
        it->policy.offset * rp_lane_share(def, rp_distance_left(it->path, robot->place));
    const double aside = offset + smoothed.shift - rp_seen_from(nearest, robot->axle.at).y;
    const double askew = rp_wrapped(nearest.yaw + smoothed.lead - robot->axle.yaw);
    const double distance = settling_distance(it, fabs(aside), fabs(askew));
    const double error = rp_wrapped(askew + direction * atan(aside / distance));
    const bool spins = def->turning_radius == 0;
    if (spins && fabs(error) > (rp_is_under_way(def, robot) ? MOST_BEARING : STARTING_BEARING))
        return spin(it, error);

    /* It must be able to stop turning by the time that the error is gone, or a corner over. */
    const double per_metre = 1 / rp_greater(it->speed, 1e-9);
    const double correction = rp_lesser(HEADING_GAIN * fabs(error) / distance,
                                        sqrt(def->turn_acceleration * fabs(error)) * per_metre);
    const double wanted = smoothed.bend * cos(askew) + copysign(correction, error);
    double tightest = spins ? INFINITY : 1 / def->turning_radius;
    if (spins && it->path->has_corners)
        tightest = rate_to_turn(it, rp_greater(copysign(1, wanted) * (error + smoothed.rest), 0)) *
                   per_metre;
    const double bend = rp_clamped(wanted, -tightest, tightest);

    const rp_velocity ahead = {direction * speed_for(it, bend), 0};
    const double speed = rp_within_window(def, robot->velocity, ahead, it->seconds).speed;
    return (rp_velocity){speed, direction * speed * bend};
}

rp_velocity rp_track_path(const rp_controller *controller, const rp_follower *robot,
                          rp_policy policy, double seconds) {
    const tracker it = {&controller->def, &controller->reference,     robot, policy,
                        seconds,          fabs(robot->velocity.speed)};
    const rp_gear gear = rp_gear_at(it.path, robot->place);
    const rp_velocity braked = rp_braked(it.def, robot->velocity, seconds);
    rp_velocity wanted;
    if (gear == RP_FORWARDS || gear == RP_BACKWARDS)
        wanted = steer(&it);
    else if (gear == RP_ON_THE_SPOT)
        wanted = spin(&it, rp_turn_left(it.path, robot));
    else if (it.def->turning_radius == 0 && policy.speed > 0 && !rp_is_at_end(controller, robot))
        wanted = go_to_end(&it);
    else
        return braked;
    return policy.speed == 0 && wanted.speed == 0
               ? braked
               : rp_within_window(it.def, robot->velocity, wanted, seconds);
}
