/* Jump Point Search: A* over jump points.
 *
 * Unlike the other searches it runs from the start, where a robot finds its obstacles: it can
 * then see the goal across the open ground beyond them without scanning that. */
#ifndef RP_GRID_JPS_H
#define RP_GRID_JPS_H

#include "base/heap.h"
#include "grid/jumps.h"
#include "grid/question.h"

enum { RP_JPS_FOOTPRINT_WORDS = 64 };

typedef struct rp_jps {
    rp_jump_map map;
    rp_heap queue;
    uint32_t search;
    rp_cell goal;
    const rp_jump_point *last; /* the point from which the goal was seen */
    uint64_t owed;             /* ticks; a scan's cost is known only once it is done */

    uint32_t reached, most_reached; /* points, in this search and in any */
    uint32_t expanded, jumps;       /* points, and the jumps from them */
    /* About how many tiles hold an expanded point, from a bit for each, with some sharing one. */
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
rp_status rp_jps_answer(rp_jps *jps, rp_question *question);

/* Appends the path of the last answer. */
rp_status rp_jps_trace(const rp_jps *jps, rp_cells *path);

#endif
