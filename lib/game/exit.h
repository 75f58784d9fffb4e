/* How a unit that stands on blocked ground gets off it. */
#ifndef RP_GAME_EXIT_H
#define RP_GAME_EXIT_H

#include "game/land.h"
#include "reach/way_out.h"

/* Room for the search. Set `way.memory`, and zero the rest. */
typedef struct rp_exit_search {
    rp_way_out way;
    RP_ARRAY(rp_rect) overhead; /* the buildings and shut gates on the unit */
} rp_exit_search;

void rp_exit_search_destroy(rp_exit_search *search);

typedef struct rp_exit_request {
    const rp_land *land;
    const rp_layer *layer;
    rp_cell from;
    rp_goals goals;
} rp_exit_request;

typedef struct rp_exit {
    rp_cell next; /* the unit's own position if there is no way out */
    bool reaches_goal;
} rp_exit;

/* Finds a shortest path to open ground; among those, one to a component that holds a goal; and
 * into a pocket only if there is no other.
 *
 * No step takes the unit into a building or a kind of terrain that it is not in already. So it
 * crosses no wall, and each step leaves the rest of the path open to it. The search is charged
 * for, and never pauses. */
rp_outcome rp_find_exit(rp_exit_search *search, const rp_exit_request *request, rp_meter *meter,
                        rp_exit *found);

#endif
