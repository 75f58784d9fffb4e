/* How a search learns which of the tiles that it holds have changed. */
#ifndef RP_GRID_CHANGES_H
#define RP_GRID_CHANGES_H

#include "base/meter.h"
#include "base/pages.h"
#include "grid/grid.h"

/* One reader's place in the grid's log. Where the log has news of half as many tiles as the reader
 * holds, or has lost some, the reader sweeps its own tiles for newer stamps instead. */
typedef struct rp_change_cursor {
    uint64_t read;        /* the grid's version, up to which changes have been handed out */
    uint64_t caught_up;   /* the same, when there was last nothing left to hand out */
    uint64_t sweep_since; /* a sweep under way wants the tiles stamped after this */
    uint32_t sweep_left;
} rp_change_cursor;

static inline rp_change_cursor rp_changes_from_now(const rp_grid *grid) {
    return (rp_change_cursor){.read = grid->version, .caught_up = grid->version};
}

static inline bool rp_has_changes(const rp_change_cursor *changes, const rp_grid *grid) {
    return changes->read != grid->version || changes->sweep_left > 0;
}

/* Whether the log has every change after this version. */
static inline bool rp_log_holds(const rp_grid *grid, uint64_t version) {
    return version >= grid->log_floor && grid->version - version <= grid->log_size;
}

static inline rp_cell rp_logged_cell(const rp_grid *grid, uint64_t at) {
    const rp_cell cell = grid->log[at & (grid->log_size - 1)];
    return (rp_cell){grid->frame.x + cell.x, grid->frame.y + cell.y};
}

/* The corner of the tile that made the version `at`. False if it has made a later one. */
static inline bool rp_logged_tile(const rp_grid *grid, uint64_t at, rp_cell *corner) {
    *corner = rp_tile_corner(rp_logged_cell(grid, at));
    return !rp_rect_holds(grid->frame, *corner) || rp_grid_stamp(grid, *corner) == at;
}

/* Whether most of so many tiles must lie where the map no longer is. */
static inline bool rp_map_has_left(const rp_grid *grid, uint32_t tiles) {
    return tiles > 4 * (uint64_t)grid->log_size;
}

/* For readers to whom heavier cells do not matter. Having read past the last lighter cell is not
 * enough: its tile comes up under its latest stamp, which may be for a heavier one. */
static inline void rp_skip_heavier_changes(rp_change_cursor *changes, const rp_grid *grid) {
    if (grid->lightened_at <= changes->caught_up) *changes = rp_changes_from_now(grid);
}

/* Finds the next page whose tile's window has changed, and pays `price` work for it. `*index` is
 * RP_NO_PAGE once there is none. The pages are keyed by tile, and begin with its corner. */
rp_outcome rp_next_changed_page(rp_change_cursor *changes, const rp_grid *grid,
                                const rp_pages *pages, rp_meter *meter, uint64_t price,
                                uint32_t *index);

/* For a reader that holds no pages: reads one entry, which the log must hold. False if its tile
 * comes up again later. */
bool rp_next_changed_tile(rp_change_cursor *changes, const rp_grid *grid, rp_cell *corner);

/* Carries the stamps and the log over to new bounds, and logs the tiles whose windows differ. */
void rp_log_new_bounds(rp_grid *grid, const rp_grid *old);

#endif
