/* Each curve leaves on a circle that touches the first pose, and arrives on one that touches the
 * last. Between them lies a common tangent, or a third circle. A circle's radius has a sign, which
 * is positive if its centre is to the left, and a radius of zero is a turn on the spot. */
#include "vehicle/curves.h"

/* In metres and radians. Less than this is rounding, and must not be taken for a full circle. */
constexpr double NOTHING = 1e-9;

typedef struct finder {
    const rp_kinematics *vehicle;
    const rp_join *join;
    rp_curves best;
} finder;

/* The ways to make one piece of a curve. */
typedef struct choices {
    rp_motion items[2];
    uint32_t count;
} choices;

static choices just(rp_motion motion) { return (choices){{motion}, 1}; }

static choices arcs_through(const finder *it, double radius, double angle) {
    const double near = rp_wrapped(angle), far = near - copysign(2 * RP_PI, near);
    if (fabs(near) < NOTHING) return just((rp_motion){});
    const rp_motion short_way = {radius * near, near}, long_way = {radius * far, far};
    if (short_way.length >= 0) return just(short_way);
    return (choices){{long_way, short_way}, it->vehicle->reverses ? 2 : 1};
}

static void consider(finder *it, rp_curve curve) {
    rp_gear gear = it->join->before;
    for (size_t i = 0; i < RP_CURVE_MOTIONS; i++) {
        const rp_gear next = rp_gear_of(curve.motions[i]);
        if (next == RP_NO_GEAR) continue;
        curve.cost +=
            rp_free_cost(it->vehicle, curve.motions[i]) + rp_shift_cost(it->vehicle, gear, next);
        gear = next;
    }
    curve.cost += rp_shift_cost(it->vehicle, gear, it->join->after);
    for (size_t i = 0; i < RP_BEST_CURVES; i++) {
        const rp_curve held = it->best.items[i];
        if (fabs(curve.cost - held.cost) < NOTHING &&
            fabs(curve.motions[0].turn - held.motions[0].turn) < NOTHING)
            return;
        if (curve.cost >= held.cost) continue;
        it->best.items[i] = curve;
        curve = held;
    }
}

static void consider_all(finder *it, choices first, choices middle, choices last) {
    for (uint32_t i = 0; i < first.count; i++)
        for (uint32_t j = 0; j < middle.count; j++)
            for (uint32_t k = 0; k < last.count; k++) {
                const double length = fabs(first.items[i].length) + fabs(middle.items[j].length) +
                                      fabs(last.items[k].length);
                if (length < it->best.items[RP_BEST_CURVES - 1].cost)
                    consider(it, (rp_curve){{first.items[i], middle.items[j], last.items[k]}, 0});
            }
}

static rp_vector between_centres(const rp_join *join, double first, double last) {
    return rp_offset(rp_in_world(join->from, (rp_vector){0, first}),
                     rp_in_world(join->to, (rp_vector){0, last}));
}

static void by_tangent(finder *it, double first, double last) {
    const rp_join *const join = it->join;
    const rp_vector apart = between_centres(join, first, last);
    const double across = last - first, square = rp_dot(apart, apart) - across * across;
    if (square < -NOTHING * NOTHING) return;
    const double length = square > NOTHING * NOTHING ? sqrt(square) : 0;
    for (int32_t sign = 1; sign >= (it->vehicle->reverses ? -1 : 1); sign -= 2) {
        const rp_vector along = rp_rotated_back(apart, (rp_vector){sign * length, across});
        const double yaw = length == 0 && across == 0 ? join->from.yaw : atan2(along.y, along.x);
        consider_all(it, arcs_through(it, first, yaw - join->from.yaw),
                     just((rp_motion){sign * length, 0}),
                     arcs_through(it, last, join->any_yaw ? 0 : join->to.yaw - yaw));
    }
}

static void by_third_circle(finder *it, double radius) {
    const rp_join *const join = it->join;
    const rp_vector apart = between_centres(join, radius, radius);
    const double spread = rp_length(apart) / (4 * radius);
    if (fabs(spread) > 1 || fabs(spread) < NOTHING) return;
    const double bearing = atan2(apart.y, apart.x), near = asin(spread);
    const double swings[] = {near, RP_PI - near};
    for (size_t i = 0; i < RP_COUNT_OF(swings); i++)
        consider_all(it, arcs_through(it, radius, bearing + swings[i] - join->from.yaw),
                     arcs_through(it, -radius, -2 * swings[i]),
                     arcs_through(it, radius, join->to.yaw - bearing + swings[i]));
}

static void by_circles_of(finder *it, double radius) {
    const bool any_yaw = it->join->any_yaw;
    const double radii[] = {radius, -radius, 0};
    const size_t count = it->vehicle->spins ? 3 : 2;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < (any_yaw ? 1 : count); j++)
            by_tangent(it, radii[i], any_yaw ? 0 : radii[j]);
    if (any_yaw) return;
    by_third_circle(it, radius);
    by_third_circle(it, -radius);
}

rp_curves rp_find_curves(const rp_kinematics *vehicle, const rp_join *join, double radius) {
    finder it = {.vehicle = vehicle, .join = join};
    for (size_t i = 0; i < RP_BEST_CURVES; i++) it.best.items[i].cost = INFINITY;
    by_circles_of(&it, radius);
    if (radius == vehicle->radius && radius > vehicle->least_radius)
        by_circles_of(&it, vehicle->least_radius);
    return it.best;
}
