/* Follows a target that drifts, mostly without a search.
 *
 * A search from the hunter gives the cost of every cell round its target. Those costs alone are
 * kept. While the target stays among them they show its new cost, and lead back to the old route.
 * What remains of a cheapest path is a cheapest one, so that holds wherever the hunter has got to,
 * as long as the two join ahead of it. */
#ifndef RP_GAME_CHASE_H
#define RP_GAME_CHASE_H

#include "field/field.h"
#include "game/land.h"

/* All zero is none. Costs count from where the hunter set out. */
typedef struct rp_chase {
    rp_rect window;
    RP_ARRAY(uint32_t) costs; /* of its cells, row by row */
    int64_t end_cost;         /* of the route's last cell */

    /* A cell's cost may be too high only if, with its estimate to the focus, it is above this. */
    int64_t proven;
    rp_cell focus;
    rp_metric heuristic;
    bool guided; /* by landmarks too */

    rp_rect searched;                /* whole tiles */
    uint64_t version, terrain_edits; /* the grid's and the land's, at the search */
} rp_chase;

/* Whether targets in this box lie close enough together, and have moved little enough from the box
 * of the last path's, which may be empty. */
bool rp_chase_pays(rp_rect targets, rp_rect last);

/* Takes the costs from a field that is rooted at the hunter, or behind it, and has just given a
 * path. It first widens the field as far as the meter allows. RP_STUCK if it is of no use. */
rp_outcome rp_chase_begin(rp_chase *chase, rp_memory *memory, const rp_land *land, rp_field *field,
                          const rp_grid_path *path, rp_goals targets, rp_meter *meter);

void rp_chase_end(rp_chase *chase, rp_memory *memory);

/* Whether there are costs, and no edit can have made a way cheaper than they say. */
bool rp_chase_holds(const rp_chase *chase, const rp_land *land, const rp_grid *grid);

/* The most cells that a path may gain in one turn. */
enum { RP_MOST_NEW_CELLS = 48 };

/* Turns what is left of the last path, which must cost as it did, into a cheapest path to new
 * targets, and adds the difference to `*cost`. The list needs room to grow. False if only a search
 * can tell. */
bool rp_chase_turn(rp_chase *chase, const rp_grid *grid, rp_goals targets, rp_cells *path,
                   int64_t *cost);

#endif
