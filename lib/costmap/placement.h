/* Where each costmap that the caller gives lies on the grid, and how far the grid must reach. */
#ifndef RP_COSTMAP_PLACEMENT_H
#define RP_COSTMAP_PLACEMENT_H

#include "costmap/costmap.h"

/* In cells of the grid. */
typedef struct rp_placement {
    rp_rect shown, annex, bounds;
    bool continuous; /* those are still the places that they were */
} rp_placement;

/* RP_OK, or else the status for a costmap that cannot be taken in, with a phrase that says why. */
rp_status rp_check_costmap(const rp_cost_rules *rules, const rp_costmap *latest, const char **why);

/* For a costmap that has been checked. */
rp_placement rp_place_costmap(const rp_inflated_map *map, const rp_costmap *latest);

/* The bounds of a grid on which a body may be anywhere in `cells`, if the map grows. */
rp_rect rp_padded_bounds(const rp_cost_rules *rules, double resolution, rp_rect cells);

/* Widens an annex, so that a goal may wander without moving the bounds. */
rp_rect rp_round_annex(rp_rect cells);

bool rp_fits_a_grid(rp_rect bounds);

#endif
