/* One call that changes a grid's weights, and logs the tiles that changed. */
#ifndef RP_GRID_EDIT_H
#define RP_GRID_EDIT_H

#include "grid/grid.h"

/* The copies of the grid's fields are for the compiler, which must otherwise assume
 * that each weight stored might overwrite them. */
typedef struct rp_edit_batch {
    rp_grid *grid;
    uint8_t *weights;
    ptrdiff_t stride;
    rp_bit_lines rows, columns;
    uint64_t began;

    bool lightened;
} rp_edit_batch;

static inline rp_edit_batch rp_begin_edit(rp_grid *grid) {
    return (rp_edit_batch){grid,       grid->weights, grid->stride,
                           grid->rows, grid->columns, grid->version,

                           false};
}

static inline void rp_end_edit(const rp_edit_batch *batch) {
    rp_grid *const grid = batch->grid;
    if (batch->lightened) grid->lightened_at = grid->version;
    rp_grid_find_lightest(grid, batch->lightened ? 1 : grid->lightest);
}

/* Logs the tile of a cell, which counts from the frame, unless this batch has. */
static inline void rp_log_once(const rp_edit_batch *batch, int32_t x, int32_t y) {
    rp_grid *const grid = batch->grid;
    const uint32_t index = rp_stamp_index(grid, x, y);
    if (grid->stamps[index] > batch->began) return;
    grid->stamps[index] = rp_log_tile(grid, (rp_cell){x, y});
}

#endif
