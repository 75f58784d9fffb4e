#include "grid/changes.h"

enum { WORK_PER_LOOK = 1 };

bool rp_next_changed_tile(rp_change_cursor *changes, const rp_grid *grid, rp_cell *corner) {
    RP_ASSERT(rp_has_changes(changes, grid) && rp_log_holds(grid, changes->read));
    return rp_logged_tile(grid, ++changes->read, corner);
}

rp_outcome rp_next_changed_page(rp_change_cursor *changes, const rp_grid *grid,
                                const rp_pages *pages, rp_meter *meter, uint64_t price,
                                uint32_t *index) {
    *index = RP_NO_PAGE;
    while (*index == RP_NO_PAGE && rp_has_changes(changes, grid)) {
        rp_cell corner;
        if (changes->sweep_left > 0) {
            const uint32_t page = changes->sweep_left - 1;
            corner = *(const rp_cell *)rp_page_at(pages, page);
            const bool changed = rp_grid_stamp(grid, corner) > changes->sweep_since;
            if (!rp_meter_pay(meter, changed ? price : WORK_PER_LOOK)) return RP_PAUSED;
            changes->sweep_left--;
            if (changed) *index = page;
        } else if (grid->version - changes->read > pages->count / 2 ||
                   !rp_log_holds(grid, changes->read)) {
            *changes =
                (rp_change_cursor){grid->version, changes->caught_up, changes->read, pages->count};
        } else {
            const uint32_t page = rp_logged_tile(grid, changes->read + 1, &corner)
                                      ? rp_pages_index(pages, rp_cell_key(corner))
                                      : RP_NO_PAGE;
            if (!rp_meter_pay(meter, page != RP_NO_PAGE ? price : WORK_PER_LOOK)) return RP_PAUSED;
            changes->read++;
            *index = page;
        }
    }
    if (*index == RP_NO_PAGE) changes->caught_up = changes->read;
    return RP_DONE;
}

static void copy_log(rp_grid *grid, const rp_grid *old) {
    const uint64_t room = RP_MIN(old->log_size, grid->log_size);
    grid->log_floor = grid->version - RP_MIN(grid->version - old->log_floor, room);
    for (uint64_t at = grid->log_floor + 1; at <= grid->version; at++)
        grid->log[at & (grid->log_size - 1)] = rp_from_frame(grid, rp_logged_cell(old, at));
}

static bool has_same_window(const rp_grid *grid, const rp_grid *old, rp_cell corner) {
    const rp_rect tile = rp_tile_rect(corner);
    return rp_rect_holds(old->frame, corner) &&
           rp_same_rect(rp_rect_clip(tile, 1, old->bounds), rp_rect_clip(tile, 1, grid->bounds));
}

void rp_log_new_bounds(rp_grid *grid, const rp_grid *old) {
    copy_log(grid, old);
    const rp_rect was = old->frame, is = grid->frame;
    for (rp_cell at = {was.x, was.y}; at.y < was.y + was.height; at.y += RP_TILE_SIDE)
        for (at.x = was.x; at.x < was.x + was.width; at.x += RP_TILE_SIDE)
            if (!rp_rect_holds(is, at)) rp_log_tile(grid, rp_from_frame(grid, at));
    for (rp_cell at = {is.x, is.y}; at.y < is.y + is.height; at.y += RP_TILE_SIDE)
        for (at.x = is.x; at.x < is.x + is.width; at.x += RP_TILE_SIDE)
            grid->stamps[rp_stamp_index(grid, at.x - is.x, at.y - is.y)] =
                has_same_window(grid, old, at) ? rp_grid_stamp(old, at)
                                               : rp_log_tile(grid, rp_from_frame(grid, at));
    grid->reframed_at = grid->version;
}
