/* Finding the jumps from one cell by scanning the grid's bits (Harabor and Grastien, 2011 and
 * 2014), on grids that cut no corners. A jump is a diagonal run and then a straight one; either may
 * be empty. */
#ifndef RP_JPS_SCAN_H
#define RP_JPS_SCAN_H

#include "grid/grid.h"

/* How a search arrives at its root: every direction is open from there. */
enum { RP_FROM_NOWHERE = RP_DIRECTIONS };

/* More cuts fewer diagonals short, and takes more stack. */
enum { RP_JUMPS_AIMED_AT = 128 };
/* Each quadrant may run over by a band of rows, one of columns, and a point of convenience. */
enum { RP_LINES_IN_BAND = 4, RP_MOST_JUMPS = RP_JUMPS_AIMED_AT + 4 * (2 * RP_LINES_IN_BAND + 1) };

/* Its cells count from the grid's frame. */
typedef struct rp_scan {
    rp_cell least, most; /* the corners of the box that it crossed */
    uint32_t windows;    /* that it looked at: each is a word from every line of a band */
    uint32_t count;
    rp_cell ends[RP_MOST_JUMPS];
} rp_scan;

/* The direction in which a jump ends. */
static inline unsigned rp_jump_arrival(rp_cell from, rp_cell to) {
    const int32_t across = rp_gap(from.x, to.x), down = rp_gap(from.y, to.y);
    return rp_direction_of(across >= down ? rp_sign(to.x - from.x) : 0,
                           down >= across ? rp_sign(to.y - from.y) : 0);
}

/* Lists the jumps that a cheapest path may take from a cell, after arriving in one direction.
 *
 * A diagonal run is cut short, and ends in a jump point of convenience, once `most_windows` have
 * been scanned from it. A search then goes on with it only if it leads the right way. */
void rp_scan_jumps(const rp_grid *grid, rp_cell from, unsigned arrival, uint32_t most_windows,
                   rp_scan *scan);

/* Whether one jump leads from one open cell to another. */
bool rp_jump_is_clear(const rp_grid *grid, rp_cell from, rp_cell to);

#endif
