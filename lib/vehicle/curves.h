/* What motions cost in free space, and the cheapest ways between two poses there. */
#ifndef RP_VEHICLE_CURVES_H
#define RP_VEHICLE_CURVES_H

#include "costmap/motion.h"

/* The costs are those of rp_vehicle_def. */
typedef struct rp_kinematics {
    double radius;       /* of the arcs that are planned; above 0 */
    double least_radius; /* for where those do not fit */
    double turn_cost, reverse_cost, stop_cost;
    bool spins; /* it can also turn on the spot */
    bool reverses;
} rp_kinematics;

/* What an arc pays for each metre that it saves by using the reserve. More keeps that at the price
 * of longer loops. */
constexpr double RP_RESERVE_COST = 4;

static inline double rp_free_cost(const rp_kinematics *vehicle, rp_motion motion) {
    const double length = fabs(motion.length), turn = fabs(motion.turn),
                 arc = turn * vehicle->radius;
    const double tightness = length > arc ? arc / length : 1;
    const double reserve_used = vehicle->spins ? 0 : rp_greater(arc - length, 0);
    return (length + RP_RESERVE_COST * reserve_used) *
               (motion.length < 0 ? vehicle->reverse_cost : 1) +
           turn * vehicle->turn_cost * (1 + tightness) / 2;
}

/* A turn on the spot is one stop, of which each of its ends pays half. */
static inline double rp_shift_cost(const rp_kinematics *vehicle, rp_gear before, rp_gear after) {
    if (before == after || before == RP_NO_GEAR || after == RP_NO_GEAR) return 0;
    return vehicle->stop_cost * (before == RP_ON_THE_SPOT || after == RP_ON_THE_SPOT ? 0.5 : 1);
}

/* Two poses to be joined, and how the path runs before and after them. */
typedef struct rp_join {
    rp_axle from, to;
    rp_gear before, after;
    bool any_yaw; /* at `to` */
} rp_join;

enum { RP_CURVE_MOTIONS = 3 };

typedef struct rp_curve {
    rp_motion motions[RP_CURVE_MOTIONS]; /* any may be none */
    double cost;                         /* with the stops at its ends; infinite for no curve */
} rp_curve;

/* More gets round more obstacles without a search, and each must be priced on the map. */
enum { RP_BEST_CURVES = 3 };

typedef struct rp_curves {
    rp_curve items[RP_BEST_CURVES]; /* the cheapest first */
} rp_curves;

/* Dubins curves with arcs of one radius, or of the least too if that is the vehicle's usual one.
 * For a vehicle that reverses, they include those of Reeds and Shepp that have three pieces. */
rp_curves rp_find_curves(const rp_kinematics *vehicle, const rp_join *join, double radius);

#endif
