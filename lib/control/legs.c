/* A follower's place on the reference, and when it is done with one leg and goes on to the next. */
#include "control/controller.h"

/* How near a stop on the way counts as reached, in metres and radians. Less takes longer. */
constexpr double STOP_DISTANCE = 0.005;
constexpr double STOP_ANGLE = 0.02;

/* What a radian counts as in finding a place: enough to order a turn on the spot, and too little to
 * bias an arc. */
constexpr double LEVER = 0.03;

double rp_turn_left(const rp_reference *path, const rp_follower *robot) {
    const double error =
        rp_wrapped(rp_axle_on(path->segments.items, robot->place).yaw - robot->axle.yaw);
    return path->stations.items[rp_leg_end(path, robot->place)].turn -
           rp_turn_at(path, robot->place) + error;
}

/* A path that is given anew each cycle may still begin with the last trace of a leg that the robot
 * has left, so these two look only at the robot's state. */

static bool has_finished_turn(const rp_controller *controller, const rp_follower *robot,
                              double seconds) {
    const rp_controller_def *const def = &controller->def;
    const double left = rp_turn_left(&controller->reference, robot);
    if (rp_is_under_way(def, robot)) return fabs(left) < RP_SLIGHT_ANGLE;
    const double rate = rp_braked(def, robot->velocity, seconds).turn_rate;
    const double coasting = rate * (seconds + fabs(rate) / def->turn_acceleration) / 2;
    return fabs(left) < STOP_ANGLE && fabs(left - coasting) < STOP_ANGLE;
}

static bool has_finished_drive(const rp_controller *controller, const rp_follower *robot,
                               double seconds) {
    const rp_reference *const path = &controller->reference;
    const bool is_last = rp_leg_end(path, robot->place) == rp_last_segment(path);
    const double near =
        is_last ? rp_lesser(STOP_DISTANCE, controller->def.arrival_distance / 4) : STOP_DISTANCE;
    const double onwards = rp_direction_at(path, robot->place) * robot->velocity.speed;
    /* A path begins where the robot is measured, which may be before a cusp that it has left. */
    const double retraced = rp_greater(-onwards, 0) * controller->lag.likely;
    return rp_distance_left(path, robot->place) <= near + retraced &&
           onwards <= controller->def.acceleration * seconds;
}

/* For a robot that is as good as on its end, what is left of a path may be only noise in its pose.
 * One that turns on the spot does not turn for that. */
static bool is_as_good_as_there(const rp_controller *controller, const rp_follower *robot) {
    const rp_reference *const path = &controller->reference;
    const rp_controller_def *const def = &controller->def;
    if (def->turning_radius > 0 || rp_distance_left(path, robot->place) <= 0 ||
        rp_distance_to_end(path, robot->place) > def->arrival_distance ||
        rp_apart(robot->axle.at, rp_last_pose(path).at) > def->arrival_distance)
        return false;
    const double askew =
        rp_wrapped(rp_axle_on(path->segments.items, robot->place).yaw - robot->axle.yaw);
    return !rp_is_under_way(def, robot) || fabs(askew) > RP_SLIGHT_ANGLE;
}

void rp_keep_place(const rp_controller *controller, rp_follower *robot, double ahead,
                   double seconds) {
    const rp_reference *const path = &controller->reference;
    if (is_as_good_as_there(controller, robot))
        robot->place = (rp_waypoint){rp_last_segment(path), 0};
    while (robot->place.segment < rp_last_segment(path)) {
        const rp_place_search within = {rp_leg_end(path, robot->place), ahead, LEVER};
        robot->place = rp_find_place(path->segments.items, robot->place, robot->axle, within);
        const bool is_a_turn = rp_gear_at(path, robot->place) == RP_ON_THE_SPOT;
        if (!(is_a_turn ? has_finished_turn : has_finished_drive)(controller, robot, seconds))
            return;
        robot->place = (rp_waypoint){within.end, 0};
    }
}

bool rp_is_at_end(const rp_controller *controller, const rp_follower *robot) {
    const rp_axle end = rp_last_pose(&controller->reference);
    return robot->place.segment == rp_last_segment(&controller->reference) &&
           rp_apart(robot->axle.at, end.at) <= controller->def.arrival_distance &&
           fabs(rp_wrapped(end.yaw - robot->axle.yaw)) <= controller->def.arrival_angle;
}
