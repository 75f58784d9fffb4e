/* Straight lines between the centres of cells, and paths made of them. See replan/smoothing.h. */
#ifndef RP_GRID_LINES_H
#define RP_GRID_LINES_H

#include <replan/smoothing.h>

#include "grid/grid.h"

/* The cost of the lines that join `corners` in turn; RP_INFINITE if any is not clear. */
int64_t rp_lines_cost(const rp_grid *grid, const rp_cell *corners, size_t count);

/* rp_grid_smooth(), for cells that are known to be a path. Returns how many corners there are. */
size_t rp_smooth(const rp_grid *grid, const rp_cell *cells, size_t count, rp_cell *corners);

/* Keeps only a path's ends and the cells where it turns, and returns how many those are. */
size_t rp_turning_points(const rp_cell *cells, size_t count, rp_cell *corners);

#endif
