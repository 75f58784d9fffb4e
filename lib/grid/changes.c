#include "grid/changes.h"

enum { WORK_PER_LOOK = 1 };

/* The page of the tile that took the tick `at`, unless it has taken a later one. */
static uint32_t logged_page(const rp_grid *grid, const rp_pages *pages, uint64_t at) {
    const uint32_t tile = grid->log[at & (grid->log_size - 1)];
    if (grid->stamps[tile] != at) return RP_NO_PAGE;
    const rp_cell corner = {
        grid->frame.x + ((int32_t)(tile % grid->stamp_stride) - 1) * RP_TILE_SIDE,
        grid->frame.y + ((int32_t)(tile / grid->stamp_stride) - 1) * RP_TILE_SIDE};
    return rp_pages_index(pages, rp_cell_key(corner));
}

rp_status rp_next_changed_page(rp_change_cursor *changes, const rp_grid *grid,
                               const rp_pages *pages, rp_meter *meter, uint64_t price,
                               uint32_t *index) {
    *index = RP_NO_PAGE;
    while (*index == RP_NO_PAGE && rp_has_changes(changes, grid)) {
        const uint64_t news = grid->version - changes->read;
        if (changes->sweep_left > 0) {
            const uint32_t page = changes->sweep_left - 1;
            const rp_cell *corner = rp_page_at(pages, page);
            const bool changed = rp_grid_stamp(grid, *corner) > changes->sweep_since;
            if (!rp_meter_pay(meter, changed ? price : WORK_PER_LOOK)) return RP_PENDING;
            changes->sweep_left--;
            if (changed) *index = page;
        } else if (news > RP_MIN(pages->count / 2, grid->log_size) ||
                   changes->read < grid->reframed_at) {
            *changes =
                (rp_change_cursor){grid->version, changes->caught_up, changes->read, pages->count};
        } else {
            const uint32_t page = logged_page(grid, pages, changes->read + 1);
            if (!rp_meter_pay(meter, page != RP_NO_PAGE ? price : WORK_PER_LOOK)) return RP_PENDING;
            changes->read++;
            *index = page;
        }
    }
    if (*index == RP_NO_PAGE) changes->caught_up = changes->read;
    return RP_OK;
}
