/* The geometry of corners that straight legs join. Points count as the grid's cells do, with the
 * centres of those at whole numbers. */
#ifndef RP_ROBOT_STRETCH_H
#define RP_ROBOT_STRETCH_H

#include "costmap/frame.h"
#include "grid/grid.h"

/* A view of some corners, each with the cost of the leg that ends there. The first leg is not part
 * of it. */
typedef struct rp_stretch {
    const rp_cell *corners;
    const int64_t *legs;
    size_t count;
} rp_stretch;

/* The point of a stretch that is nearest to another. */
typedef struct rp_foot {
    size_t next; /* the corner that follows it */
    rp_vector point;
    double distance;
} rp_foot;

static inline rp_vector rp_point_at(rp_cell cell) { return (rp_vector){cell.x, cell.y}; }

static inline rp_cell rp_nearest_cell(rp_vector point) {
    return (rp_cell){(int32_t)lround(point.x), (int32_t)lround(point.y)};
}

static inline int64_t rp_add_costs(int64_t a, int64_t b) {
    return a == RP_INFINITE || b == RP_INFINITE ? RP_INFINITE : a + b;
}

static inline rp_vector rp_corner_before(rp_stretch stretch, size_t corner) {
    return rp_point_at(stretch.corners[corner > 0 ? corner - 1 : 0]);
}

/* The leg that ends at a corner, as a vector; zero for the first. */
rp_vector rp_leg_of(rp_stretch stretch, size_t corner);
double rp_stretch_length(rp_stretch stretch);
int64_t rp_stretch_cost(rp_stretch stretch);
/* The corner that ends the first blocked leg; or `count`. */
size_t rp_first_blocked(rp_stretch stretch);

typedef struct rp_blockage {
    rp_cell first;  /* that is blocked */
    rp_cell beyond; /* the first open one after it, or the stretch's end */
} rp_blockage;

/* For a stretch that is blocked. Where its leg only grazes a blocked cell, both are that leg's end.
 */
rp_blockage rp_find_blockage(const rp_grid *grid, rp_stretch stretch);

/* Settles for the first foot that is within `near_enough`; otherwise ties go to the later. */
rp_foot rp_find_foot(rp_stretch stretch, rp_vector point, double near_enough);

/* Where `one` is farthest from `other`, judged at the corners of both. The point is on `one`. */
rp_foot rp_widest_gap(rp_stretch one, rp_stretch other);

#endif
