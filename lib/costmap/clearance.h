/* Where on an inflated map a body may be. Points must be on the map; lengths are in cells. */
#ifndef RP_COSTMAP_CLEARANCE_H
#define RP_COSTMAP_CLEARANCE_H

#include "costmap/contact.h"
#include "costmap/costmap.h"

typedef enum rp_hazard {
    RP_OBSTACLES,    /* under the body; or an inscribed cell of the caller's under its centre */
    RP_UNKNOWN_SPACE /* under the body */
} rp_hazard;

/* Lethal cells, with unknown ones where those are blocked, and the edge of a map that is inflated
 * here. */
rp_obstacles rp_obstacles_on(const rp_inflated_map *map);

/* Whether a body that moves from `a` to `b` stays a hair away from a hazard. */
bool rp_line_is_clear(const rp_inflated_map *map, rp_hazard hazard, rp_vector a, rp_vector b);

/* The fraction of a line for which that holds, too low by up to a quarter of a cell. */
double rp_clear_fraction(const rp_inflated_map *map, rp_hazard hazard, rp_vector a, rp_vector b);

/* Finds an open cell beside a point whose centre a body there can move to in a straight line. */
bool rp_find_foothold(const rp_inflated_map *map, rp_vector point, rp_cell *cell);

/* The cell of the grid to blame for a line that is not clear of obstacles. It lies just off the
 * grid where that is the edge. */
rp_cell rp_blocker_of(const rp_inflated_map *map, rp_vector a, rp_vector b);

#endif
