/* Lists of cells, and writing a straight run of a path into one. */
#ifndef RP_GRID_CELLS_H
#define RP_GRID_CELLS_H

#include <replan/grid.h>
#include <string.h>

#include "base/memory.h"

typedef RP_ARRAY(rp_cell) rp_cells;

enum { RP_CELLS_AT_ONCE = 8 }; /* more suits long runs, and writes more past short ones */

/* Writes `length` cells rounded up to RP_CELLS_AT_ONCE, which is faster than stopping short. */
static inline void rp_write_run(rp_cell *out, rp_cell first, rp_cell step, int32_t length) {
    typedef int32_t two_cells [[gnu::vector_size(2 * sizeof(rp_cell))]];
    two_cells pair = {first.x, first.y, first.x + step.x, first.y + step.y};
    const two_cells leap = {2 * step.x, 2 * step.y, 2 * step.x, 2 * step.y};
    for (const rp_cell *const end = out + length; out < end;)
        for (int cell = 0; cell < RP_CELLS_AT_ONCE; cell += 2, out += 2, pair += leap)
            memcpy(out, &pair, sizeof pair);
}

#endif
