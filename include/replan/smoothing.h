/** @file
 * Straight lines at any angle between the centres of cells.
 *
 * A line costs its length within each cell times that cell's weight, so one step costs what it
 * does on a path. The arithmetic is in integers, and is the same on every machine.
 */
#ifndef REPLAN_SMOOTHING_H
#define REPLAN_SMOOTHING_H

#include <replan/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A line's cost, scaled by ::RP_GRID_COST_SCALE. Takes time in proportion to its length.
 *
 * INT64_MAX if it leaves the map, enters a blocked cell, or passes a corner that a diagonal step
 * may not. With ::RP_MOVES_4, corners count as with ::RP_MOVES_8.
 */
RP_API int64_t rp_grid_line_cost(const rp_grid *grid, rp_cell from, rp_cell to);

/** Reduces a path to corners that are joined by clear straight lines, at no greater cost.
 *
 * The corners are cells of the path, and include its first and last.
 * `corners` needs room for `count` cells, and may be `cells` itself. Takes time about in
 * proportion to `count`, and never allocates.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT if `cells` is not a path on the grid as it is now.
 */
RP_API rp_status rp_grid_smooth(const rp_grid *grid, const rp_cell *cells, size_t count,
                                rp_cell *corners, size_t *corner_count);

#ifdef __cplusplus
}
#endif
#endif
