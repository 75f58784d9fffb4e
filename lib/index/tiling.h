/* The tiles of a grid's frame, numbered row by row, and which of them have changed. */
#ifndef RP_INDEX_TILING_H
#define RP_INDEX_TILING_H

#include "field/kernel.h"
#include "grid/changes.h"

typedef RP_ARRAY(uint32_t) rp_tile_list;

/* All zero has no tiles. */
typedef struct rp_tiling {
    rp_rect frame;
    uint32_t columns, count;
} rp_tiling;

static inline rp_tiling rp_tiling_of(const rp_grid *grid) {
    const uint32_t columns = (uint32_t)grid->frame.width / RP_TILE_SIDE;
    return (rp_tiling){grid->frame, columns, (uint32_t)grid->frame.height / RP_TILE_SIDE * columns};
}

/* For a cell of the frame. */
static inline uint32_t rp_tile_number(const rp_tiling *tiling, rp_cell cell) {
    return (uint32_t)(cell.y - tiling->frame.y) / RP_TILE_SIDE * tiling->columns +
           (uint32_t)(cell.x - tiling->frame.x) / RP_TILE_SIDE;
}

static inline rp_cell rp_corner_of(const rp_tiling *tiling, uint32_t tile) {
    return (rp_cell){tiling->frame.x + (int32_t)(tile % tiling->columns) * RP_TILE_SIDE,
                     tiling->frame.y + (int32_t)(tile / tiling->columns) * RP_TILE_SIDE};
}

/* That tile must be in the frame. */
static inline uint32_t rp_tile_beside(const rp_tiling *tiling, uint32_t tile, unsigned direction) {
    return tile + (uint32_t)RP_DY[direction] * tiling->columns + (uint32_t)RP_DX[direction];
}

/* Has the cursor hand out every tile, and then those that change. */
static inline rp_change_cursor rp_all_tiles(const rp_tiling *tiling, const rp_grid *grid) {
    return (rp_change_cursor){.read = grid->version, .sweep_left = tiling->count};
}

/* Finds the corner of the next tile whose window has changed, and pays `price` work for it:
 * RP_FOUND, or RP_DONE once there is none. The tiling must be the grid's. */
static inline rp_outcome rp_next_changed_corner(rp_change_cursor *changes, const rp_grid *grid,
                                                const rp_tiling *tiling, rp_meter *meter,
                                                uint64_t price, rp_cell *corner) {
    RP_ASSERT(rp_same_rect(tiling->frame, grid->frame));
    while (rp_has_changes(changes, grid)) {
        if (changes->sweep_left == 0 && !rp_log_holds(grid, changes->read))
            *changes =
                (rp_change_cursor){grid->version, changes->caught_up, changes->read, tiling->count};
        const bool sweeping = changes->sweep_left > 0;
        bool changed;
        if (sweeping) {
            *corner = rp_corner_of(tiling, tiling->count - changes->sweep_left);
            changed =
                changes->sweep_since == 0 || rp_grid_stamp(grid, *corner) > changes->sweep_since;
        } else {
            changed = rp_logged_tile(grid, changes->read + 1, corner) &&
                      rp_rect_holds(grid->frame, *corner);
        }
        if (!rp_meter_pay(meter, changed ? price : 1)) return RP_PAUSED;
        changes->sweep_left -= sweeping;
        changes->read += !sweeping;
        if (changed) return RP_FOUND;
    }
    changes->caught_up = changes->read;
    return RP_DONE;
}

#endif
