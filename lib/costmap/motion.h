/* How a wheeled body moves: along arcs, of which straight lines and turns on the spot are the two
 * extremes. All is in metres and radians, in the world. */
#ifndef RP_COSTMAP_MOTION_H
#define RP_COSTMAP_MOTION_H

#include "base/memory.h"
#include "costmap/frame.h"

/* A pose, with the unit vector of its yaw. */
typedef struct rp_axle {
    rp_vector at, heading;
    double yaw;
} rp_axle;

typedef struct rp_motion {
    double length; /* negative backwards */
    double turn;
} rp_motion;

/* A body must stop to change from one of these to another. */
typedef enum rp_gear { RP_NO_GEAR, RP_FORWARDS, RP_BACKWARDS, RP_ON_THE_SPOT } rp_gear;

static inline rp_gear rp_gear_of(rp_motion motion) {
    if (motion.length != 0) return motion.length > 0 ? RP_FORWARDS : RP_BACKWARDS;
    return motion.turn != 0 ? RP_ON_THE_SPOT : RP_NO_GEAR;
}

static inline rp_motion rp_part_of(rp_motion motion, double fraction) {
    return (rp_motion){motion.length * fraction, motion.turn * fraction};
}

/* The most that a point moves which is so far from the axle. */
static inline double rp_travel(rp_motion motion, double lever) {
    return fabs(motion.length) + lever * fabs(motion.turn);
}

/* From -pi to pi. */
static inline double rp_wrapped(double angle) {
    return fabs(angle) <= RP_PI ? angle : remainder(angle, 2 * RP_PI);
}

static inline rp_axle rp_axle_at(rp_pose pose) {
    const rp_vector heading = {cos(pose.yaw), sin(pose.yaw)};
    /* Over many turns the error in pi adds up, until wrapping and the cosine disagree. */
    const double yaw = fabs(pose.yaw) < 1e3 ? rp_wrapped(pose.yaw) : atan2(heading.y, heading.x);
    return (rp_axle){rp_position_of(pose), heading, yaw};
}

static inline rp_pose rp_pose_at(rp_axle axle) { return (rp_pose){axle.at.x, axle.at.y, axle.yaw}; }

/* Between a point of the body and the same in the world. */
static inline rp_vector rp_in_world(rp_axle axle, rp_vector point) {
    return rp_moved(axle.at, rp_rotated(point, axle.heading), 1);
}

static inline rp_vector rp_seen_from(rp_axle axle, rp_vector point) {
    return rp_rotated_back(rp_offset(axle.at, point), axle.heading);
}

/* How far a body is from another pose of it, if a radian counts as `lever` metres. */
static inline double rp_pose_gap(rp_axle a, rp_axle b, double lever) {
    const double turn = lever * rp_wrapped(b.yaw - a.yaw);
    return sqrt(rp_squared_distance(a.at, b.at) + turn * turn);
}

/* A motion with its trigonometry done, to be repeated. */
typedef struct rp_stride {
    rp_vector half_turn;
    double chord, turn;
} rp_stride;

static inline rp_stride rp_stride_of(rp_motion motion) {
    const double half = motion.turn / 2, q = half * half;
    if (q > 0.06)
        return (rp_stride){{cos(half), sin(half)}, motion.length * sin(half) / half, motion.turn};
    /* These series are exact to 1e-15 here, and do not divide by a turn of zero. */
    const double sinc =
        1 +
        q * (-1. / 6 + q * (1. / 120 + q * (-1. / 5040 + q * (1. / 362880 - q * (1. / 39916800)))));
    const double cosine =
        1 + q * (-1. / 2 + q * (1. / 24 + q * (-1. / 720 + q * (1. / 40320 - q * (1. / 3628800)))));
    return (rp_stride){{cosine, half * sinc}, motion.length * sinc, motion.turn};
}

static inline rp_axle rp_take_stride(rp_axle from, rp_stride stride) {
    const rp_vector along = rp_rotated(from.heading, stride.half_turn);
    return (rp_axle){rp_moved(from.at, along, stride.chord), rp_rotated(along, stride.half_turn),
                     rp_wrapped(from.yaw + stride.turn)};
}

static inline rp_axle rp_after(rp_axle from, rp_motion motion) {
    return rp_take_stride(from, rp_stride_of(motion));
}

/* A short piece of a path. */
typedef struct rp_segment {
    rp_axle from;
    rp_motion motion;
    double cost;
} rp_segment;

/* The last of a whole path has no motion, and holds its end. */
typedef RP_ARRAY(rp_segment) rp_segments;

typedef struct rp_waypoint {
    size_t segment;
    double fraction;
} rp_waypoint;

static inline rp_axle rp_axle_on(const rp_segment *path, rp_waypoint place) {
    const rp_segment *const segment = &path[place.segment];
    return rp_after(segment->from, rp_part_of(segment->motion, place.fraction));
}

typedef struct rp_place_search {
    size_t end;   /* it looks at no segment from this one on, though that one's start is read */
    double ahead; /* nor further than this */
    double lever; /* as for rp_pose_gap(); above 0 */
} rp_place_search;

/* The nearest place to a body, of those from `last` on. Looking only a little way ahead keeps a
 * body's place on a path that crosses itself. */
rp_waypoint rp_find_place(const rp_segment *path, rp_waypoint last, rp_axle body,
                          rp_place_search within);

#endif
