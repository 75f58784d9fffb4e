/* A body's own place as evidence about the map: unknown cells under it are free, and a speck that
 * turns up under it is noise. Those cells are waived until the body has left them behind. */
#ifndef RP_COSTMAP_UNDERFOOT_H
#define RP_COSTMAP_UNDERFOOT_H

#include "costmap/costmap.h"
#include "costmap/motion.h"
#include "costmap/outline.h"

/* All zero is a body that has been nowhere. */
typedef struct rp_underfoot {
    bool begun;
    rp_vector last; /* where the axle was last */
    /* The body's last pose that touched nothing. What it has covered since, it may have run into.
     */
    rp_axle clear;
} rp_underfoot;

/* A body that has moved over `stride` metres since the last call is taken to have been put there.
 * Unless an obstacle is under the body or was lately, this costs one test of the body. */
void rp_clear_underfoot(rp_underfoot *underfoot, rp_inflated_map *map, const rp_outline *outline,
                        rp_axle axle, double stride);

#endif
