/* How a search learns which of the tiles that it holds have changed. */
#ifndef RP_GRID_CHANGES_H
#define RP_GRID_CHANGES_H

#include "base/meter.h"
#include "base/pages.h"
#include "grid/grid.h"

/* One reader's place in the grid's log. Where the log has news of half as many tiles as the reader
 * holds, or has lost some, the reader sweeps its own tiles for newer stamps instead. */
typedef struct rp_watch {
    uint64_t read;        /* the grid's clock, up to which changes have been handed out */
    uint64_t caught_up;   /* the same, when there was last nothing left to hand out */
    uint64_t sweep_since; /* a sweep under way wants the tiles stamped after this */
    uint32_t sweep_left;
} rp_watch;

static inline rp_watch rp_watch_from_now(const rp_grid *grid) {
    return (rp_watch){.read = grid->clock, .caught_up = grid->clock};
}

static inline bool rp_watch_has_news(const rp_watch *watch, const rp_grid *grid) {
    return watch->read != grid->clock || watch->sweep_left > 0;
}

/* For readers to whom heavier cells do not matter. Having read past the last lighter cell is not
 * enough: its tile comes up under its latest stamp, which may be for a heavier one. */
static inline void rp_watch_skip_unless_lighter(rp_watch *watch, const rp_grid *grid) {
    if (grid->lightened_at <= watch->caught_up) *watch = rp_watch_from_now(grid);
}

/* Finds the next page whose tile's window has changed, and pays `price` ticks for it. `*index` is
 * RP_NO_PAGE once there is none. The pages are keyed by tile, and begin with its corner. */
rp_status rp_watch_next(rp_watch *watch, const rp_grid *grid, const rp_pages *pages,
                        rp_meter *meter, uint64_t price, uint32_t *index);

#endif
