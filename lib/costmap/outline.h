/* A footprint, made ready for sweeping: cut into convex parts, and measured. In metres from the
 * axle. */
#ifndef RP_COSTMAP_OUTLINE_H
#define RP_COSTMAP_OUTLINE_H

#include <replan/footprint.h>

#include "base/memory.h"
#include "costmap/frame.h"

/* A part's own sides, and its two flanks. */
enum { RP_MOST_SIDES = RP_MAX_VERTICES + 2 };

typedef struct rp_convex_part {
    rp_vector corners[RP_MAX_VERTICES];
    rp_vector normals[RP_MOST_SIDES]; /* unit vectors, outwards */

    uint32_t corner_count, side_count;
} rp_convex_part;

/* All zero is one that holds no memory. */
typedef struct rp_outline {
    rp_vector corners[RP_MAX_VERTICES]; /* anticlockwise; a disc has one, at the axle */
    uint32_t count;
    double radius;           /* all round those */
    double lever;            /* from the axle to the furthest corner */
    rp_vector least, most;   /* of the corners' box */
    rp_vector centre;        /* of the widest disc within the body; near the axle, if it can be */
    double inscribed_radius; /* of that disc */
    RP_ARRAY(rp_convex_part) parts;
} rp_outline;

static inline double rp_outer_radius(const rp_outline *outline) {
    return outline->lever + outline->radius;
}

/* Why a footprint cannot be used, or null. */
const char *rp_footprint_error(rp_footprint footprint);

/* For a footprint that can be. Destroy it whether or not this succeeds. */
rp_status rp_outline_init(rp_outline *outline, rp_footprint footprint, rp_memory *memory);
void rp_outline_destroy(rp_outline *outline, rp_memory *memory);

/* How far a point is outside the body. It is negative inside. */
double rp_gap_to_body(const rp_outline *outline, rp_vector point);

#endif
