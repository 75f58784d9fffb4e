/* Exact distances from a segment to the edges of cells, which is what a moving disc meets. */
#ifndef RP_COSTMAP_CONTACT_H
#define RP_COSTMAP_CONTACT_H

#include "costmap/frame.h"

/* The cells of a layer that hold one value. */
typedef struct rp_obstacles {
    const uint8_t *cells;
    int32_t width, height;
    uint8_t value;
    bool walled; /* all that is off the layer counts too */
    /* Those that touch no other, and have their centres this near to a point, do not count. */
    rp_vector specks_around;
    double specks_within;
} rp_obstacles;

typedef struct rp_contact {
    double distance;
    rp_cell cell; /* of the layer, or just off it */
} rp_contact;

/* The nearest obstacle to a segment whose ends are on the layer; or a distance of `limit`, which
 * may be infinite, if none is nearer. Takes time in proportion to the area that is so near. */
rp_contact rp_nearest_obstacle(const rp_obstacles *obstacles, rp_vector a, rp_vector b,
                               double limit);

/* Whether any is nearer than `radius`. */
bool rp_sweep_meets(const rp_obstacles *obstacles, rp_vector a, rp_vector b, double radius);

#endif
