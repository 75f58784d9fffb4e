/* Straight lines between the centres of cells, and paths made of them. See replan/smoothing.h. */
#ifndef RP_GRID_LINES_H
#define RP_GRID_LINES_H

#include <replan/smoothing.h>

#include "grid/grid.h"

typedef enum rp_line_width {
    RP_THIN_LINE, /* needs the cells that it crosses open */
    /* Needs all that a cell's square touches as it slides along. A shape that clears whole cells
     * at each open centre then clears them all along the line, as it does on a step. */
    RP_WIDE_LINE
} rp_line_width;

/* For a line between two cells of the map whose cost is finite: whether it is open at this width.
 */
bool rp_line_has_room(const rp_grid *grid, rp_line_width width, rp_cell from, rp_cell to);

/* Of so many steps of a path, from its cell `cells[0]`. */
int64_t rp_cost_of_steps(const rp_grid *grid, const rp_cell *cells, size_t steps);

/* Of steps that each come nearer, diagonally where they can; RP_INFINITE if there are none such. */
int64_t rp_cost_of_approach(const rp_grid *grid, rp_cell from, rp_cell to);

typedef struct rp_smoothed {
    size_t count; /* of corners */
    int64_t cost; /* of the lines between them */
} rp_smoothed;

/* rp_grid_smooth(), for cells that are known to be a path. */
rp_smoothed rp_smooth(const rp_grid *grid, rp_line_width width, const rp_cell *cells, size_t count,
                      rp_cell *corners);

/* Keeps only a path's ends and the cells where it turns, and returns how many those are. */
size_t rp_turning_points(const rp_cell *cells, size_t count, rp_cell *corners);

#endif
