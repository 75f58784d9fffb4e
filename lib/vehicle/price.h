/* What motions cost on the map: their cost in free space, times the heaviest weight under a row of
 * probes along the body. One that is not clear costs infinity.
 *
 * A light weight also says that no obstacle is near, so most motions need no sweep. */
#ifndef RP_VEHICLE_PRICE_H
#define RP_VEHICLE_PRICE_H

#include "costmap/sweep.h"
#include "vehicle/curves.h"

/* In cells. Paths are made with the first margin and kept with the second, and a controller drives
 * with less again. Each is half as much again as the next, or more, so that what passes one
 * test passes the next. */
constexpr double RP_PLANNING_MARGIN = 0.075;
constexpr double RP_KEEPING_MARGIN = 0.05;

/* More price a long body more truly. */
enum { RP_MOST_PROBES = 8 };

/* It lasts for one planning call. */
typedef struct rp_pricer {
    rp_sweeper sweeper;
    const rp_kinematics *kinematics;
    const rp_grid *grid;
    double size; /* of the body in metres: mostly its width. Steps and segments are in proportion */

    double probes[RP_MOST_PROBES]; /* in cells ahead of the body's centre, which is the first */
    uint32_t probe_count;
    double probe_spacing; /* in metres of travel */
    double per_weight;
    uint8_t sweep_weight; /* under a probe, from which an obstacle may touch the body */

    /* A body that is cramped where it is may leave that place by laxer sweeps. */
    bool escapes;
    rp_vector escape_from;
    rp_sweeper escape;

    bool lenient;     /* the body's centre may be on a blocked cell that is beside an open one */
    bool met_unknown; /* since this was last cleared */
} rp_pricer;

void rp_pricer_init(rp_pricer *pricer, const rp_inflated_map *map, const rp_outline *outline,
                    const rp_kinematics *kinematics, rp_meter *meter);

/* The cell of the grid under the body's centre. It may be off the map. */
rp_cell rp_centre_cell(const rp_pricer *pricer, rp_axle axle);

/* A vehicle's map leaves its weights stale. This brings up to date all that one short motion reads;
 * a search needs rp_inflated_map_refresh(). */
void rp_refresh_under(const rp_pricer *pricer, rp_inflated_map *map, rp_axle from,
                      rp_motion motion);

/* Finds an open cell of the grid at the body's centre, or up to `reach` cells from it. */
bool rp_find_open_cell(const rp_pricer *pricer, rp_axle axle, int32_t reach, rp_cell *cell);

/* How far from its centre a body that is escaping may have its nearest open cell. */
enum { RP_ESCAPE_CELLS = 4 };

/* Whether a path may end at a pose. If not, the sweeper has the cell to blame. */
bool rp_can_stand_at(rp_pricer *pricer, rp_axle axle);

/* Says where the vehicle is. False, with the cell to blame, if no path may begin there. */
bool rp_pricer_start_at(rp_pricer *pricer, rp_axle axle);

/* Whether a motion from there may still be part of that escape. */
bool rp_is_near_escape(const rp_pricer *pricer, rp_axle axle);

double rp_price_segment(rp_pricer *pricer, rp_axle from, rp_motion motion);

/* These two cut what they are given into segments. A curve's cost includes the stops at its
 * ends, and is infinite unless it is below `most`. */
double rp_price_motion(rp_pricer *pricer, rp_axle from, rp_motion motion);
double rp_price_curve(rp_pricer *pricer, rp_axle from, const rp_curve *curve, double most);

/* Adds those same segments to a list, with their costs. */
rp_outcome rp_append_motions(rp_pricer *pricer, rp_segments *list, rp_axle from,
                             const rp_motion *motions, size_t count);

/* Of a run of segments, with the stops between them and at its ends. */
double rp_cost_of_run(const rp_kinematics *vehicle, const rp_segment *run, size_t count,
                      rp_gear before, rp_gear after);

#endif
