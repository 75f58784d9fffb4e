/* Follows the search that is shown: what its g means, and which tiles it worked on when. */
#ifndef DEMO_LIVE_UI_SEARCH_WATCH_H
#define DEMO_LIVE_UI_SEARCH_WATCH_H

#include "live/sim/world.h"

typedef struct search_watch {
    /* Planning calls go by the world's count of them. */
    uint64_t *worked_in;  /* for each tile: the last call that worked on it */
    uint64_t seen;        /* the last call that was looked at */
    uint64_t latest;      /* the first call of the last search that worked on any tile */
    uint64_t oldest;      /* work before this call is not shown */
    int32_t across, down; /* in tiles */
    uint32_t order;       /* in a game */
    bool from_scratch;    /* the latest search was no repair */
    bool has_costs;       /* not every algorithm shows its g */
    bool from_unit;       /* g is the cost from the unit, and not to the goal */
} search_watch;

/* False where memory runs out. Free `worked_in` when done. */
bool start_watch(search_watch *it, const world *on);
/* For when another search takes the place of the one that was shown. */
void forget_work(search_watch *it, const world *on);
/* Takes in the last planning call, unless it has already. */
void watch_search(search_watch *it, const world *on, const map_picture *map);

/* 1 for a tile of the latest work, however long ago that was. Earlier work fades to 0. */
double freshness(const search_watch *it, rp_cell tile);

#endif
