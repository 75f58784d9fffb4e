/* The path that a controller follows: its segments, the legs between its stops, and how fast each
 * part may be driven. */
#ifndef RP_CONTROL_REFERENCE_H
#define RP_CONTROL_REFERENCE_H

#include <replan/controller.h>

#include "costmap/motion.h"

/* The share of the robot's limits that driving is planned with. The rest corrects errors. */
constexpr double RP_EFFORT = 0.85;

/* In metres: the stretch over which the steering may swing from one curvature to another. More is
 * faster through bends, and strays further, which a car on its tightest arc cannot make up. */
static inline double rp_swing_length(const rp_controller_def *def) {
    return def->turning_radius > 0 ? 0.15 : 0.3;
}

/* What holds at the beginning of a segment. */
typedef struct rp_station {
    double distance, turn; /* both summed from the path's start */
    double speed;          /* from which all that is ahead can still be driven */
    size_t leg, leg_end;   /* the last segment at which the robot was to be at rest, and the next */
} rp_station;

typedef struct rp_reference {
    rp_segments segments; /* none, or a whole path */
    RP_ARRAY(rp_station) stations;
    bool has_corners; /* it is made of straight lines, and not of arcs */
} rp_reference;

/* The poses are finite. On failure it is left as it was. */
rp_status rp_set_reference(rp_reference *path, const rp_pose *poses, size_t count,
                           const rp_controller_def *def, rp_memory *memory);

static inline double rp_distance_at(const rp_reference *path, rp_waypoint place) {
    return path->stations.items[place.segment].distance +
           place.fraction * fabs(path->segments.items[place.segment].motion.length);
}

static inline double rp_turn_at(const rp_reference *path, rp_waypoint place) {
    return path->stations.items[place.segment].turn +
           place.fraction * path->segments.items[place.segment].motion.turn;
}

static inline size_t rp_last_segment(const rp_reference *path) { return path->segments.count - 1; }

static inline rp_axle rp_last_pose(const rp_reference *path) {
    return path->segments.items[rp_last_segment(path)].from;
}

static inline size_t rp_leg_end(const rp_reference *path, rp_waypoint place) {
    return path->stations.items[place.segment].leg_end;
}

static inline rp_gear rp_gear_at(const rp_reference *path, rp_waypoint place) {
    return rp_gear_of(path->segments.items[place.segment].motion);
}

/* -1 backwards, and otherwise 1. */
static inline double rp_direction_at(const rp_reference *path, rp_waypoint place) {
    return rp_gear_at(path, place) == RP_BACKWARDS ? -1 : 1;
}

/* Of a place's leg; and of the whole path. */
static inline double rp_distance_left(const rp_reference *path, rp_waypoint place) {
    return path->stations.items[rp_leg_end(path, place)].distance - rp_distance_at(path, place);
}

static inline double rp_distance_to_end(const rp_reference *path, rp_waypoint place) {
    return path->stations.items[rp_last_segment(path)].distance - rp_distance_at(path, place);
}

/* The place so much further along the same leg, which is not a turn on the spot. Past either end of
 * the leg, its segment there is drawn out. */
rp_waypoint rp_place_ahead(const rp_reference *path, rp_waypoint place, double distance);

/* How hard the robot can brake and keep to a motion's arc. */
double rp_braking_on(const rp_controller_def *def, rp_motion motion);

/* The most speed at a place of such a leg, but for the stop on its last segment. */
double rp_speed_at(const rp_reference *path, rp_waypoint place, const rp_controller_def *def);

#endif
