#include "grid/changes.h"

enum { TICKS_PER_LOOK = 1 };

/* The page of the tile that took the tick `at`, unless it has taken a later one. */
static uint32_t logged_page(const rp_grid *grid, const rp_pages *pages, uint64_t at) {
    const uint32_t tile = grid->log[at & (grid->log_size - 1)];
    if (grid->stamps[tile] != at) return RP_NO_PAGE;
    const rp_cell corner = {
        grid->frame.x + ((int32_t)(tile % grid->stamp_stride) - 1) * RP_TILE_SIDE,
        grid->frame.y + ((int32_t)(tile / grid->stamp_stride) - 1) * RP_TILE_SIDE};
    return rp_pages_index(pages, rp_cell_key(corner));
}

rp_status rp_watch_next(rp_watch *watch, const rp_grid *grid, const rp_pages *pages,
                        rp_meter *meter, uint64_t price, uint32_t *index) {
    *index = RP_NO_PAGE;
    while (*index == RP_NO_PAGE && rp_watch_has_news(watch, grid)) {
        const uint64_t news = grid->clock - watch->read;
        if (watch->sweep_left > 0) {
            const uint32_t page = watch->sweep_left - 1;
            const rp_cell *corner = rp_page_at(pages, page);
            const bool changed = rp_grid_stamp(grid, *corner) > watch->sweep_since;
            if (!rp_meter_pay(meter, changed ? price : TICKS_PER_LOOK)) return RP_PENDING;
            watch->sweep_left--;
            if (changed) *index = page;
        } else if (news > RP_MIN(pages->count / 2, grid->log_size) ||
                   watch->read < grid->reframed_at) {
            *watch = (rp_watch){grid->clock, watch->caught_up, watch->read, pages->count};
        } else {
            const uint32_t page = logged_page(grid, pages, watch->read + 1);
            if (!rp_meter_pay(meter, page != RP_NO_PAGE ? price : TICKS_PER_LOOK))
                return RP_PENDING;
            watch->read++;
            *index = page;
        }
    }
    if (*index == RP_NO_PAGE) watch->caught_up = watch->read;
    return RP_OK;
}
