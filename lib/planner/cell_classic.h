/* The classic searches on a grid, and A* with a heuristic other than the grid's own. */
#ifndef RP_PLANNER_CELL_CLASSIC_H
#define RP_PLANNER_CELL_CLASSIC_H

#include "grid/cells.h"
#include "grid/goals.h"
#include "search/classic.h"

typedef struct rp_cell_classic {
    const rp_grid *grid;
    rp_grid_planner_def def;
    rp_classic classic;
    rp_goal_cursor seeding;
    rp_arc arcs[RP_DIRECTIONS]; /* those last lent */
} rp_cell_classic;

/* Null where memory runs out. */
rp_cell_classic *rp_cell_classic_create(const rp_grid *grid, rp_memory *memory,
                                        const rp_grid_planner_def *def);
void rp_cell_classic_destroy(rp_cell_classic *cells);

/* Neither the grid nor the goals may change until the search has ended. */
void rp_cell_classic_begin(rp_cell_classic *cells, rp_cell start);
rp_outcome rp_cell_classic_answer(rp_cell_classic *cells, rp_goals goals, rp_query *query);

/* Lists the path of the last answer. */
rp_outcome rp_cell_classic_trace(const rp_cell_classic *cells, rp_cells *path);

#endif
