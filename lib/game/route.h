/* One unit's path, in runs, with what it takes to tell whether an edit has spoiled it. */
#ifndef RP_GAME_ROUTE_H
#define RP_GAME_ROUTE_H

#include "game/chase.h"

/* A place on a route. */
typedef struct rp_route_place {
    rp_cell cell;
    uint32_t run, taken; /* the run that leads on from there, and its steps that lie behind */
    uint32_t cost;       /* of the rest, if the route is proven */
} rp_route_place;

/* All zero is none. */
typedef struct rp_route {
    const rp_grid *grid;
    rp_route_place place;
    uint32_t run_count;
    /* The runs, each a direction and above it a length less one; and then a bit for each tile of
     * `witness`, row by row. */
    RP_ARRAY(uint8_t) bytes;
    bool has_path;
    bool proven; /* as of `checked_at`, it is open and a cheapest path to its targets */

    uint64_t targets; /* their digest */
    rp_rect target_box;
    uint64_t proved_at, checked_at; /* the land's counts of edits */
    uint8_t lightest;               /* the grid's, at the proof */
    /* Round the tiles that the search opened, since razing elsewhere would not have changed it.
     * Empty if they are not known. */
    rp_rect witness;
    bool approximate;     /* so that a possible shortcut calls for a review, and not at once */
    uint32_t allowance;   /* then, how much more mending may add to it */
    uint32_t review_cost; /* it is spoiled once less than this is left */

    /* These are lone.c's. */
    rp_chase chase;
    rp_grid_planner *planner;
    uint64_t planner_bytes;
    uint64_t searched_in; /* a tick, or 0 */
    uint8_t repeats;      /* searches that have each come soon after the last */
    bool chases;          /* its targets have drifted of late */
    bool is_long;         /* its last path was */
    bool must_begin;      /* its planner holds a search for targets that have leapt */
    bool keeps_planner;   /* even once its search is done */
} rp_route;

typedef struct rp_proof {
    const rp_land *land;
    const rp_layer *layer;
    rp_goals targets;
    uint64_t digest;
    const rp_pages *tiles; /* of the search; or null */
    bool approximate;
} rp_proof;

/* Of a field; empty for null. */
rp_rect rp_box_round_tiles(const rp_pages *tiles);

/* Replaces the path by one that has just been found. False where memory runs out. */
bool rp_route_set(rp_route *route, rp_memory *memory, const rp_grid_path *path,
                  const rp_proof *proof);

/* Replaces an approximate route by one that differs a little, within its allowance. */
bool rp_route_amend(rp_route *route, rp_memory *memory, const rp_grid_path *path);

/* Null is ignored. */
void rp_route_destroy(rp_route *route, rp_memory *memory);

/* RP_ARRIVED at its end. */
static inline unsigned rp_route_direction(const rp_route *route, rp_route_place place) {
    return place.run < route->run_count ? route->bytes.items[place.run] % RP_DIRECTIONS
                                        : RP_ARRIVED;
}

/* Finds a cell that lies no further ahead than a waypoint does. */
bool rp_route_find(const rp_route *route, rp_cell cell, rp_route_place *place);

/* Its cells, from the unit's place on. */
size_t rp_route_length(const rp_route *route);

/* Lists the cells from a place on, and returns how many there was room for. */
size_t rp_route_trace(const rp_route *route, rp_route_place from, rp_cell *cells, size_t room);

/* Lists all from the unit's place on, with room for so many more. False where memory runs out. */
bool rp_route_list(const rp_route *route, rp_memory *memory, rp_cells *cells, size_t spare);

/* Holds the route to the land's news, and moves on to a cell. It must see the news of every tick in
 * which an edit touches its bounds. */
void rp_route_update(rp_route *route, const rp_land *land, const rp_layer *layer, rp_cell cell);

/* Holds every position at which a change could spoil it, until the lightest weight falls. */
rp_rect rp_route_bounds(const rp_route *route);

enum { RP_WAYPOINT_STEPS = 64 }; /* more gives straighter lines, and makes each call slower */

#endif
