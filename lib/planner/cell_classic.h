/* The classic searches on a grid, and A* with a heuristic other than the grid's own. */
#ifndef RP_PLANNER_CELL_CLASSIC_H
#define RP_PLANNER_CELL_CLASSIC_H

#include "grid/query.h"
#include "search/classic.h"

typedef struct rp_cell_classic {
    const rp_grid *grid;
    rp_grid_planner_def def;
    rp_classic classic;
    rp_status status;           /* of the search so far */
    rp_cell start;              /* of that search */
    uint64_t version;           /* the grid's, when it began */
    rp_arc arcs[RP_DIRECTIONS]; /* those last lent */
} rp_cell_classic;

/* Whether these settings ask for one of these searches. */
static inline bool rp_is_cell_classic(const rp_grid_planner_def *def) {
    return def->algorithm > RP_BELLMAN_FORD ||
           (def->algorithm == RP_ASTAR && def->guidance.heuristic != RP_HEURISTIC_DEFAULT);
}

void rp_cell_classic_init(rp_cell_classic *cells, const rp_grid *grid, rp_memory *memory,
                          const rp_grid_planner_def *def);
void rp_cell_classic_destroy(rp_cell_classic *cells);

/* Whether the search in hand is for this start, on the grid as it is. */
bool rp_cell_classic_is_current(const rp_cell_classic *cells, rp_cell start);

rp_status rp_cell_classic_begin(rp_cell_classic *cells, const rp_goals *goals, rp_cell start);

/* Carries on a search that is current. The path that the asker holds has `cells_in_hand` cells; if
 * it is too long to be what was asked for, its cost in the query is made infinite. */
rp_status rp_cell_classic_answer(rp_cell_classic *cells, rp_query *query, size_t cells_in_hand);

/* Appends the path of the last answer. */
rp_status rp_cell_classic_trace(const rp_cell_classic *cells, rp_cells *path);

#endif
