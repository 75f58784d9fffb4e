/* How a unit that stands on blocked ground gets off it. */
#ifndef RP_GAME_EXIT_H
#define RP_GAME_EXIT_H

#include "game/land.h"
#include "grid/goals.h"
#include "reach/way_out.h"

typedef struct rp_exit {
    rp_cell next; /* the unit's own position if there is no way out */
    bool reaches_goal;

} rp_exit;

/* Finds a shortest path to open ground, and among those, one to a component that holds a goal. A
 * unit that was built over keeps to terrain that suits it. It is charged for, and never pauses. */
rp_outcome rp_find_exit(const rp_layer *layer, rp_way_out *way, rp_cell from, rp_goals goals,
                        rp_meter *meter, rp_exit *found);

#endif
