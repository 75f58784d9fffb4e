/* Where a unit has arrived, for goals that must be seen or kept at a distance. */
#ifndef RP_GAME_ARRIVAL_H
#define RP_GAME_ARRIVAL_H

#include "game/land.h"

static inline bool rp_narrows_goals(const rp_order_options *options) {
    return options->needs_sight || options->least_range > 0;
}

typedef struct rp_arrival_request {
    const rp_land *land;
    const rp_layer *layer;
    const rp_order_options *options;
    rp_goals goals; /* widened for the class */
    rp_memory *memory;
} rp_arrival_request;

/* Lists those of the goals' positions that the options allow, as runs along rows. It is charged
 * for, and never pauses. */
rp_outcome rp_list_arrivals(const rp_arrival_request *request, rp_meter *meter, rp_goal_list *runs);

#endif
