/* Places finer than a cell, and whether a body has room to go straight between two of them. */
#ifndef RP_GAME_SWEEP_H
#define RP_GAME_SWEEP_H

#include <replan/steering.h>

#include "grid/grid.h"

enum { RP_CELL_BITS = 10 };
static_assert(1 << RP_CELL_BITS == RP_CELL_PARTS);

static inline rp_point rp_centre_of(rp_cell cell) {
    return (rp_point){cell.x * RP_CELL_PARTS + RP_CELL_PARTS / 2,
                      cell.y * RP_CELL_PARTS + RP_CELL_PARTS / 2};
}

static inline rp_cell rp_cell_of(rp_point point) {
    return (rp_cell){point.x >> RP_CELL_BITS, point.y >> RP_CELL_BITS};
}

/* Whether all the cells are open that a square with this half side touches, up to 27 cells. */
bool rp_square_is_open(const rp_grid *grid, rp_point centre, int32_t radius);

/* Slides a square with this half side along the line. It may touch the edge of a cell that is
 * blocked, or heavier than `heaviest`. */
bool rp_sweep_is_clear(const rp_grid *grid, rp_point from, rp_point to, int32_t radius,
                       uint8_t heaviest);

#endif
