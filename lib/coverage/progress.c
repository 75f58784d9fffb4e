/* How far along the plan the robot has got. The plan crosses itself, so only the next bit counts.
 */
#include "coverage/coverage.h"

/* Where the plan doubles back, these tell its two lines apart: how much a place counts against
 * itself, in cells, for each cell that it is from where the robot was due, and for facing back. */
constexpr double OFF_SCHEDULE = 0.01;
constexpr double FACING_BACK = 0.25;

/* A robot that is leaving its place on the plan may have cut off a bend up to this many times as
 * long as it is far from there. */
constexpr double SHORT_CUT = 8;

/* A robot that turns by this many radians without getting on is going round in circles. */
constexpr double MOST_TURNING = 12;

/* Moves the place that has been reached to the nearest that is not far on. Returns how far. */
static double find_place(rp_coverage *coverage) {
    rp_sweep_plan *const plan = &coverage->plan;
    const rp_robot_state *const where = &coverage->where;
    const rp_vector heading = rp_heading_of(&coverage->chart.frame, where->pose.yaw);
    const double moved = rp_cells_in(coverage, where->moved);
    const double stride = rp_cells_in(coverage, where->stride);
    const double near = coverage->robot->map.inflation.radius + stride;
    const rp_vector lead = rp_offset(plan->reached.point, where->at);
    const bool is_leaving = rp_dot(heading, lead) > 0 && rp_length(lead) <= near;
    const double window =
        near + stride + (is_leaving ? SHORT_CUT * rp_greater(rp_length(lead) - moved, 0) : 0);
    /* One that is still on its way to that place may pass near later ones. */
    const double to_go = rp_apart(where->was, plan->reached.point);
    const double arrival = rp_cells_in(coverage, coverage->def.arrival_distance);
    if (moved == 0 || (to_go > moved + arrival && rp_length(lead) < to_go)) return 0;
    double least = INFINITY, gone = 0, headway = 0;
    for (rp_plan_place place = plan->reached; !rp_is_past_end(plan, place) && gone < window;) {
        const rp_plan_place from = place;
        const double length = rp_step_along(plan, &place, window - gone + RP_HAIR);
        const double fraction = rp_nearest_fraction(from.point, place.point, where->at);
        const rp_vector nearest = rp_between(from.point, place.point, fraction);
        const double off = rp_apart(nearest, where->at);
        const bool faces_back = rp_dot(heading, rp_offset(from.point, place.point)) < -length / 2;
        const double score = off + OFF_SCHEDULE * fabs(gone + fraction * length - moved) +
                             (faces_back ? FACING_BACK : 0);
        gone += length;
        if (off > near || score >= least) continue;
        least = score;
        headway = gone - (1 - fraction) * length;
        plan->reached = fraction < 1 ? (rp_plan_place){nearest, from.next} : place;
    }
    return headway;
}

/* A follower may be unable to get to some place, as inside its turning circle. */
static void break_circles(rp_coverage *coverage, double headway) {
    rp_sweep_plan *const plan = &coverage->plan;
    const rp_robot_state *const where = &coverage->where;
    const double radius = coverage->robot->map.inflation.radius;
    plan->turned += where->turned;
    plan->headway += headway;
    const bool is_far = rp_apart(where->at, plan->reached.point) >
                        2 * (radius + rp_cells_in(coverage, where->stride));
    if (!is_far && plan->headway < radius) {
        if (plan->turned < MOST_TURNING) return;
        rp_seek_usable(coverage, &plan->reached, radius);
    }
    plan->turned = plan->headway = 0;
}

bool rp_has_arrived_at(const rp_coverage *coverage, rp_vector point) {
    return rp_apart(coverage->where.at, point) <=
           rp_cells_in(coverage, coverage->def.arrival_distance) + RP_HAIR;
}

void rp_advance_on_plan(rp_coverage *coverage) {
    rp_sweep_plan *const plan = &coverage->plan;
    break_circles(coverage, find_place(coverage));
    rp_plan_place end = plan->reached;
    while (!rp_is_past_end(plan, end) && rp_has_arrived_at(coverage, end.point))
        rp_step_along(plan, &end, INFINITY);
    if (rp_has_arrived_at(coverage, end.point)) plan->reached = end;
}
