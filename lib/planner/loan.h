/* A planner as a game uses it: lent to one unit after another, on any of the game's grids, and
 * paid from the game's own meter. */
#ifndef RP_PLANNER_LOAN_H
#define RP_PLANNER_LOAN_H

#include "planner/planner.h"

typedef struct rp_loan_terms {
    const rp_grid *grid;           /* with the moves and the kernel of the planner's first */
    const rp_landmarks *landmarks; /* of a grid that is nowhere heavier */
    const rp_hierarchy *hierarchy; /* or null, for cheapest paths */
    bool goals_will_move;
    bool seems_short; /* so that landmarks wait until the search has grown */
} rp_loan_terms;

/* Makes a planner unless there is one, which then behaves as a new one would. False where memory
 * runs out. */
bool rp_planner_lend(rp_grid_planner **lent, rp_loan_terms terms);

/* For goals that the start is known to reach. The path is lent until the next call, and its
 * statistics are left out. After RP_NO_MEMORY the planner must be lent anew. */
rp_outcome rp_plan_on_loan(rp_grid_planner *planner, rp_cell start, rp_goals goals, rp_meter *meter,
                           rp_grid_path *path);

/* The tiles of the last search, if no cell outside those that it opened can shorten its path by
 * growing as light as the landmarks believe it; or else null. */
const rp_pages *rp_planner_witness(const rp_grid_planner *planner);

/* Between loans: frees its tiles, but for about so many. */
void rp_planner_shrink(rp_grid_planner *planner, size_t tiles);

/* Frees what the search in hand does not need. Returns about how many bytes are left, counted
 * alike on every machine. */
uint64_t rp_planner_trim(rp_grid_planner *planner);

#endif
