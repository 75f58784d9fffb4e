/* Whether all that a body sweeps along an arc is clear of a map's obstacles, and of its edge.
 *
 * It errs only on the safe side, and by less than its margin. */
#ifndef RP_COSTMAP_SWEEP_H
#define RP_COSTMAP_SWEEP_H

#include "base/meter.h"
#include "costmap/costmap.h"
#include "costmap/motion.h"
#include "costmap/outline.h"

/* In cells. Less halves an arc more often before giving it up. */
constexpr double RP_LEAST_MARGIN = 0.002;

/* A body on a map. It lasts until either changes. */
typedef struct rp_sweeper {
    const rp_outline *outline;
    const rp_inflated_map *map;
    rp_meter *meter;
    rp_vector origin, x_axis; /* of the map, in the world */
    rp_vector first_cell;     /* where that lies in the frame of the map's grids */
    double cells_per_metre;
    double margin; /* in cells, all round the body; at least RP_LEAST_MARGIN */
    /* In cells of the frame: the body is tested so far from where it is said to be. */
    rp_vector drift;
    rp_cell blocker; /* of the last sweep that was not clear: a cell of the grid, or just off it */
} rp_sweeper;

rp_sweeper rp_sweeper_on(const rp_inflated_map *map, const rp_outline *outline, double margin,
                         rp_meter *meter);

/* The same pose in cells, from the corner of the frame of the map's grids. Its yaw is left alone.
 */
static inline rp_axle rp_in_frame(const rp_sweeper *sweeper, rp_axle axle) {
    const rp_vector on_map = rp_rotated_back(rp_offset(sweeper->origin, axle.at), sweeper->x_axis);
    return (rp_axle){rp_moved(sweeper->first_cell, on_map, sweeper->cells_per_metre),
                     rp_rotated_back(axle.heading, sweeper->x_axis), axle.yaw};
}

static inline bool rp_is_in_frame(const rp_grid *grid, rp_vector point) {
    return point.x >= 0 && point.y >= 0 && point.x < grid->frame.width &&
           point.y < grid->frame.height;
}

bool rp_body_fits(rp_sweeper *sweeper, rp_axle axle);
bool rp_motion_is_clear(rp_sweeper *sweeper, rp_axle from, rp_motion motion);

/* For a body that seems to be right up to an obstacle, or a little way into one. It lowers the
 * margin until the body has `room` times that, or else takes the body to be in the nearest place
 * that it fits, so that sweeps lead it hardly any deeper. False, with `blocker` set, if none is
 * nearby. */
bool rp_allow_for_drift(rp_sweeper *sweeper, rp_axle axle, double room);

static inline bool rp_has_drifted(const rp_sweeper *sweeper) {
    return sweeper->drift.x != 0 || sweeper->drift.y != 0;
}

#endif
