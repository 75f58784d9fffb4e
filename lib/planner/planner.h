/* The inside of a grid planner.
 *
 * A query passes down through four files: planner.c checks it, nearest.c finds another goal if
 * that one cannot be reached, searches.c tries the kept route and the flood, and engines.c chooses
 * a search and runs it. */
#ifndef RP_PLANNER_PLANNER_H
#define RP_PLANNER_PLANNER_H

#include "field/field.h"
#include "planner/cell_classic.h"
#include "planner/cell_search.h"
#include "planner/choice.h"
#include "planner/route.h"
#include "reach/flood.h"

/* The search that is under way, or was the last. The field and the cells share the pages. */
typedef enum rp_engine {
    RP_NO_ENGINE,
    RP_FIELD_ENGINE,
    RP_CELL_ENGINE,
    RP_JUMP_ENGINE,
    RP_CLASSIC_ENGINE
} rp_engine;

typedef struct rp_nearest {
    int32_t tolerance;
    /* No cell whose squared distance from the goals is at most this can be reached; -1 while the
     * goals themselves may be. `proof` is the flood that shows it. */
    int64_t ruled_out;
    rp_flood proof;
} rp_nearest;

struct rp_grid_planner {
    rp_memory memory;
    const rp_grid *grid;
    rp_algorithm algorithm;
    rp_budget budget;

    RP_ARRAY(rp_goal) goal_list;
    rp_goals goals;
    uint64_t goals_framed_at; /* the grid's `reframed_at` when they were set */
    rp_nearest nearest;

    rp_pages pages;
    rp_engine engine;
    rp_field field;
    rp_cell_search cells;
    rp_cell_classic classic;
    rp_jps jps;
    rp_choice choice;
    uint64_t search_work; /* on the query in hand, over all its calls */
    rp_flood flood;
    uint64_t flood_credit; /* work that the flood has earned, by the work of the search */

    rp_route route;

    uint32_t call;
    rp_algorithm ran;
    struct {
        rp_status status;
        rp_cell start;
        uint64_t version;
    } last_search;
    bool gave_path; /* in the last call that was not pending */
};

/* Drops the searches, which the goals or a lack of memory have made useless. Keeps the route. */
void rp_forget_searches(rp_grid_planner *planner);

/* Begins a search for the query, unless the last one can go on or be repaired. */
rp_status rp_choose_engine(rp_grid_planner *planner, rp_query *query);
rp_status rp_run_engine(rp_grid_planner *planner, rp_query *query);
rp_status rp_trace_engine(rp_grid_planner *planner, rp_cell start, rp_cells *path);

/* Leaves a cheapest path to the planner's goals in its route. */
rp_status rp_find_route(rp_grid_planner *planner, rp_query *query);

/* The same, or else RP_NEAR_GOAL with a path to the nearest cell within the tolerance. */
rp_status rp_find_nearest_route(rp_grid_planner *planner, rp_query *query, bool goal_is_open);

#endif
