/* A class's grid as the crowd makes it: heavier where units are held up, and blocked where they
 * stand firm. */
#ifndef RP_CROWD_TRAFFIC_H
#define RP_CROWD_TRAFFIC_H

#include <replan/crowd.h>

#include "base/meter.h"
#include "game/layer.h"

/* All zero is one that has yet to be drawn. */
typedef struct rp_traffic {
    rp_grid *grid;
    uint64_t version;               /* of the class's grid, when this was drawn */
    uint64_t drawn_in;              /* a tick */
    uint8_t team;                   /* whose view it is */
    int32_t radius;                 /* of a body that it leaves room for */
    RP_ARRAY(rp_cell_change) marks; /* where it differs from the class's grid */
} rp_traffic;

/* Draws it for units like this one, unless it has just been. It is charged for, and never pauses.
 */
rp_outcome rp_draw_traffic(rp_traffic *traffic, const rp_crowd *crowd, uint32_t unit,
                           rp_meter *meter);

void rp_traffic_destroy(rp_traffic *traffic, rp_memory *memory);

#endif
