/* Looking along the path, or a line beside it, for what blocks it. A slow rollout ends too soon to
 * show that a way round leads anywhere. */
#include "control/controller.h"

/* In seconds: someone is in the way who would be so too if the robot came this much later. More
 * takes fewer of those who are only crossing for a blockage. */
constexpr double LINGERING = 1.5;

/* In metres between poses: less than any body with a person beside it can hop. */
constexpr double LOOKING_STEP = 0.15;

static bool meets_anyone(const rp_control *call, rp_axle axle, double berth, double seconds) {
    for (size_t i = 0; i < call->mover_count; i++)
        if (rp_gap_to_mover(&call->controller->outline, axle, &call->movers[i], seconds, berth) <=
            berth)
            return true;
    return false;
}

double rp_open_length(rp_control *call, double offset, double berth, double most) {
    const rp_reference *const path = &call->controller->reference;
    const rp_waypoint place = call->robot.place;
    if (path->segments.items[place.segment].motion.length == 0) return INFINITY;
    const double here = rp_distance_at(path, place);
    const double left =
        path->stations.items[path->stations.items[place.segment].leg_end].distance - here;
    const double length = rp_lesser(most, left), step = rp_greater(LOOKING_STEP, length / 64);
    double met_now = INFINITY, met_later = INFINITY;
    for (int32_t i = 0; i * step < length + step; i++) {
        const double distance = rp_lesser(i * step, length),
                     seconds = distance / call->def->max_speed;
        rp_axle axle =
            rp_axle_on(path->segments.items, rp_place_at(path, place.segment, here + distance));
        axle.at =
            rp_in_world(axle, (rp_vector){0, offset * rp_lane_share(call->def, left - distance)});
        rp_meter_charge(&call->meter, call->mover_count);
        if (!rp_body_fits(&call->sweeper, axle)) return distance;
        if (meets_anyone(call, axle, berth, seconds)) met_now = rp_lesser(met_now, distance);
        if (meets_anyone(call, axle, berth, seconds + LINGERING))
            met_later = rp_lesser(met_later, distance);
        if (met_now < INFINITY && met_later < INFINITY) return met_now;
    }
    return INFINITY;
}
