/* Looking along the path, or a line beside it, for what blocks it. A slow rollout ends too soon to
 * show that a way round leads anywhere. */
#include "control/controller.h"

/* In metres a second. Someone who crosses the path faster will soon be out of the way. More swerves
 * for more of them, and less waits longer. */
constexpr double CROSSING_SPEED = 0.3;

/* In metres between poses: less than any body with a person beside it can hop. */
constexpr double LOOKING_STEP = 0.15;

static bool meets_anyone(const rp_control *call, rp_axle axle, double berth, double seconds) {
    const double gear = rp_direction_at(&call->controller->reference, call->robot.place);
    for (size_t i = 0; i < call->mover_count; i++) {
        const rp_moving_obstacle *const mover = &call->movers[i];
        const rp_vector velocity =
            rp_rotated_back((rp_vector){mover->velocity_x, mover->velocity_y}, axle.heading);
        const bool lingers =
            fabs(velocity.y) < CROSSING_SPEED && gear * velocity.x < call->def->max_speed;
        if (lingers &&
            rp_gap_to_mover(&call->controller->outline, axle, mover, seconds, berth) <= berth)
            return true;
    }
    return false;
}

double rp_open_length(rp_control *call, double offset, double berth, double most) {
    const rp_reference *const path = &call->controller->reference;
    const rp_waypoint place = call->robot.place;
    const double left = rp_distance_left(path, place);
    if (left <= 0) return INFINITY;
    const double length = rp_lesser(most, left), step = rp_greater(LOOKING_STEP, length / 64);

    for (int32_t i = 0; i * step < length + step; i++) {
        const double distance = rp_lesser(i * step, length),
                     seconds = call->controller->lag.likely + distance / call->def->max_speed;
        rp_axle axle = rp_axle_on(path->segments.items, rp_place_ahead(path, place, distance));
        axle.at =
            rp_in_world(axle, (rp_vector){0, offset * rp_lane_share(call->def, left - distance)});
        rp_meter_charge(&call->meter, call->mover_count);
        if (!rp_body_fits(&call->sweeper, axle) || meets_anyone(call, axle, berth, seconds))
            return distance;
    }
    return INFINITY;
}
