/* The shape of a goal, and of the ground that bodies fill round it. */
#ifndef RP_CROWD_REGION_H
#define RP_CROWD_REGION_H

#include "crowd/plane.h"

/* The points within `range` of a box. Areas are in square parts. */
typedef struct rp_goal_region {
    rp_point low, high;
    int32_t range;
    int64_t hollow; /* the area in its middle where no unit may stand */
} rp_goal_region;

/* The units of a group that are on their way in, with their goal in sight. */
typedef struct rp_influx {
    rp_point centre;
    rp_point heading; /* a direction; zero if they come from all sides */
    int32_t width;    /* their mean distance to either side of the centre; 0 until it is known */
} rp_influx;

static inline rp_point rp_middle_of(const rp_goal_region *region) {
    return rp_sum(region->low, rp_scale(rp_less(region->high, region->low), 1, 2));
}

/* The range at which it would have so much room. */
int32_t rp_range_to_hold(const rp_goal_region *region, int64_t area);

static inline int32_t rp_radius_to_hold(int64_t area) {
    return rp_range_to_hold(&(rp_goal_region){}, area);
}

/* How far a point is outside it; below 0 within it. */
int32_t rp_distance_outside(const rp_goal_region *region, rp_point point);

/* The nearest point that lies so deep in it, or as deep as any does. */
rp_point rp_point_at_depth(const rp_goal_region *region, rp_point from, int32_t depth);

/* A group fills an ellipse in it, as large as a disc of this radius, from the far side. This is
 * where a unit should make for, so as to keep its place across the stream. `lot` is a fraction from
 * -1 to 1. */
rp_point rp_far_side(const rp_goal_region *region, const rp_influx *influx, int32_t radius,
                     rp_point from, int32_t lot);

/* For one that is hollow: a point an eighth of a turn further round. False once the arc behind the
 * unit has room for a group of this area. */
bool rp_skirt(const rp_goal_region *region, const rp_influx *influx, int64_t area, rp_point from,
              rp_point *next);

#endif
