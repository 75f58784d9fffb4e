/* The per-node searches on a grid: D* Lite, A* and Dijkstra's, with 64-bit costs. */
#ifndef RP_PLANNER_CELL_SEARCH_H
#define RP_PLANNER_CELL_SEARCH_H

#include "grid/cells.h"
#include "grid/changes.h"
#include "grid/goals.h"
#include "search/search.h"

/* The labels of one tile. A node's number is its page's index and then its place in the tile. */
typedef struct rp_label_page {
    rp_cell corner;
    uint32_t touched_in;            /* the last call that changed a label */
    uint32_t neighbours[3][3];      /* the pages round it, as far as they have been looked up */
    uint64_t labels[RP_TILE_CELLS]; /* packed */
} rp_label_page;

typedef struct rp_cell_search {
    const rp_grid *grid;
    rp_pages *pages; /* lent, each at least an rp_label_page */
    rp_search search;
    rp_goals goals;
    rp_goal_cursor seeding;
    bool informed; /* or else it is Dijkstra's search */
    rp_metric heuristic;
    uint32_t call;
    rp_change_cursor changes;
    rp_node noticing, noticing_end; /* the nodes of a changed tile that are yet to be looked at */
} rp_cell_search;

void rp_cell_search_init(rp_cell_search *cells, const rp_grid *grid, rp_pages *pages);
void rp_cell_search_destroy(rp_cell_search *cells);

/* The goals must last as long as the search. */
void rp_cell_search_begin(rp_cell_search *cells, rp_goals goals, bool informed);

/* Carries the search on, and repairs it for whatever has changed. After RP_NO_MEMORY it must
 * begin anew. */
rp_outcome rp_cell_search_answer(rp_cell_search *cells, rp_cell start, rp_query *query);

/* Lists the path of the last answer. */
rp_outcome rp_cell_search_trace(const rp_cell_search *cells, rp_cells *path);

/* RP_INFINITE where it is not known. */
int64_t rp_cell_search_g(const rp_cell_search *cells, rp_cell cell);

#endif
