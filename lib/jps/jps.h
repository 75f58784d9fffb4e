/* Jump Point Search: A* over jump points.
 *
 * It runs from a root to a target. Searches for one target on an unchanged map form a series, in
 * which each learns from those before, as in Multipath Adaptive A*: it has a better heuristic, and
 * stops where it meets a path that they found.
 *
 * The target is the end that stays put. For a squad that is the goal. It suits a robot too, which
 * finds its obstacles at the start, and can see the goal across open ground without scanning that.
 * In a chase both ends move, and the target is a cell that the pursuer's path began at. */
#ifndef RP_JPS_JPS_H
#define RP_JPS_JPS_H

#include "base/heap.h"
#include "grid/query.h"
#include "jps/jumps.h"

enum { RP_JPS_FOOTPRINT_WORDS = 64, RP_JPS_COSTS_KEPT = 64 };

typedef struct rp_jps {
    rp_jump_map map;
    rp_heap queue;
    rp_cell start, goal;
    bool backward; /* the root is the goal */
    rp_jump_point *root;
    const rp_jump_point *last_leg; /* where the path meets the start before the target, or null */
    bool answered;
    uint64_t owed; /* work; a scan's cost is known only once it is done */

    rp_cell target;
    uint32_t search, first_of_series;
    uint64_t series_version;          /* the grid's */
    int64_t costs[RP_JPS_COSTS_KEPT]; /* of recent searches, in a ring; 0 unless answered */

    uint32_t reached, most_reached; /* points, in this search and in any */
    uint32_t expanded, jumps;       /* points, and the jumps from them */
    /* About how many tiles hold a point that the series expanded, from a bit for each, with some
     * sharing one. */
    uint32_t tiles;
    uint64_t footprint[RP_JPS_FOOTPRINT_WORDS];
} rp_jps;

/* It needs open cells of one weight, no cutting of corners, and a goal of one cell. */
static inline bool rp_jps_can_serve(const rp_grid *grid, const rp_goals *goals) {
    rp_cell goal;
    return grid->moves == RP_MOVES_8 && rp_grid_is_uniform(grid) && rp_goals_single(goals, &goal);
}

void rp_jps_init(rp_jps *jps, const rp_grid *grid, rp_memory *memory);
void rp_jps_destroy(rp_jps *jps);

/* Forgets the jumps too. It is called for after RP_OUT_OF_MEMORY. */
void rp_jps_reset(rp_jps *jps);

rp_status rp_jps_begin(rp_jps *jps, rp_cell start, rp_cell goal);

/* Carries the search on. Neither the grid nor the start may have changed since it began. */
rp_status rp_jps_answer(rp_jps *jps, rp_query *query);

/* The end of the query that is not the root. */
static inline rp_cell rp_jps_far_end(const rp_jps *jps) {
    return jps->backward ? jps->start : jps->goal;
}

/* The point that begins the leg with this cell, on the last path from root to target; or null. */
const rp_jump_point *rp_jps_leg_through(const rp_jps *jps, rp_cell cell);

/* Appends the path of the last answer. */
rp_status rp_jps_trace(const rp_jps *jps, rp_cells *path);

#endif
