/* Chooses the end of a query at which its search is rooted.
 *
 * A search survives any move of its far end, and none of its root. So it is rooted at the goals
 * while those stay put, and at the start while they move: a pursuit. A pursuit still serves once
 * the start has moved on, as long as the start lies on the path that it finds.
 *
 * Under a budget, dropping the search at each move would starve it. After two drops in one pause it
 * is therefore seen through for as long as anything moves. */
#ifndef RP_SEARCH_ROOTING_H
#define RP_SEARCH_ROOTING_H

#include "base/meter.h"

typedef enum rp_root { RP_SAME_ROOT, RP_ROOT_AT_GOALS, RP_ROOT_AT_START } rp_root;

/* When a planner can root its search at the start. */
typedef enum rp_pursuit {
    RP_NO_PURSUIT,
    RP_PURSUIT_IN_A_PAUSE,
    RP_PURSUIT_OF_MOVERS, /* also of goals that keep moving */
    RP_PURSUIT_AT_ONCE    /* also of any new goal, where each search begins from nothing anyway */
} rp_pursuit;

/* All zero is a planner that has not been called. Times are in planning calls. */
typedef struct rp_rooting {
    bool live; /* there is a search */
    bool at_start;
    bool paused; /* the last call was pending */
    unsigned drops, waits;
    uint64_t call;
    uint64_t rooted_in, start_moved_in, goals_moved_in, goals_moved_earlier;
    uint64_t work; /* since it was rooted, in calls that paused */
} rp_rooting;

void rp_rooting_note_moves(rp_rooting *rooting, bool start_moved, bool goals_moved);

/* `unmoved` says that the root is where that end is now. `on_path` says that the start lies on the
 * last path. */
rp_root rp_rooting_choose(rp_rooting *rooting, rp_pursuit pursuit, bool unmoved, bool on_path);

/* For a search that has finished, but no longer answers the query. RP_SAME_ROOT means to wait. */
rp_root rp_rooting_after_miss(rp_rooting *rooting, const rp_meter *meter);

void rp_rooting_set(rp_rooting *rooting, rp_root root);
void rp_rooting_end_call(rp_rooting *rooting, const rp_meter *meter, bool paused);

#endif
