/* Where on an inflated map a body may be. */
#ifndef RP_COSTMAP_CLEARANCE_H
#define RP_COSTMAP_CLEARANCE_H

#include "costmap/costmap.h"
#include "costmap/frame.h"
#include "reach/way_out.h"

/* In cells; well above what is lost on the way to metres and back. */
#define RP_HAIR 1e-6

/* Whether a line between any two points of the map stays a hair away from blocked cells. */
bool rp_line_is_clear(const rp_grid *grid, rp_point a, rp_point b);

/* For leaving the inscribed band, in cells of the grid. */
rp_ground rp_inflated_map_ground(const rp_inflated_map *map);

#endif
