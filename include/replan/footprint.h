/** @file
 * The ground that a robot's body covers.
 */
#ifndef REPLAN_FOOTPRINT_H
#define REPLAN_FOOTPRINT_H

#include <replan/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A corner of a footprint, in metres from the middle of the axle that the robot turns about. */
typedef struct rp_vertex {
    double x; /**< Forwards. */
    double y; /**< To the left. */
} rp_vertex;

/** The limits of a footprint. */
enum {
    RP_MAX_VERTICES = 32,        /**< The most corners. */
    RP_MAX_FOOTPRINT_REACH = 100 /**< The furthest that any part may be from the axle, in metres. */
};

/** A polygon, a disc, or a polygon with a margin round it. Calls that take one copy it. */
typedef struct rp_footprint {
    /** In order, either way round. It may be concave, but its sides may not cross. The axle need
     * not lie inside it. */
    const rp_vertex *vertices;
    size_t count; /**< From 3 to ::RP_MAX_VERTICES; or 0 for a disc about the axle. */
    /** The disc's radius, or the margin that is kept round the polygon, in metres. */
    double radius;
} rp_footprint;

#ifdef __cplusplus
}
#endif
#endif
