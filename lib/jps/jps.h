/* Jump Point Search: A* over jump points.
 *
 * It runs from a root to a target. Searches for one target on an unchanged map form a series, in
 * which each learns from those before, as in Multipath Adaptive A*: it has a better heuristic, and
 * stops where it meets a path that they found. That serves a squad, and a pursuit. It suits a robot
 * too, which finds its obstacles at the root, and can see the target across open ground. */
#ifndef RP_JPS_JPS_H
#define RP_JPS_JPS_H

#include "grid/cells.h"
#include "grid/goals.h"
#include "index/landmark_guide.h"
#include "jps/queue.h"
#include "search/query.h"

/* More of either counts tiles more exactly, or learns from a larger squad, in a larger planner. */
enum { RP_JPS_FOOTPRINT_WORDS = 64, RP_JPS_COSTS_KEPT = 64 };

typedef struct rp_jps {
    rp_jump_map map;
    rp_jump_queue queue;
    rp_jump_point *root;
    rp_jump_point *last; /* of the cheapest path so far; or null */
    int64_t best;        /* its cost, or `bound` */
    int64_t bound;       /* the caller's, at weight 1 */
    bool answered;

    rp_cell target;
    const rp_landmark_guide *guide; /* aimed at the target; or null */
    uint32_t aim;                   /* grows whenever estimates must be made anew */
    rp_landmark_guide *spare_guide; /* which a short trip takes only if its search grows */
    uint64_t edition;               /* of the landmarks that gave the points their ranges */
    uint8_t aimed_weight;
    uint32_t search, first_of_series, first_to_learn_from; /* numbers of searches */
    uint64_t series_version;                               /* the grid's */
    int64_t costs[RP_JPS_COSTS_KEPT]; /* of recent searches, in a ring; 0 unless answered */

    uint32_t most_reached;    /* points, in any recent search */
    uint32_t expanded, jumps; /* points, and the jumps from them */
    /* About how many tiles hold a point that the series expanded, from a bit for each, with some
     * sharing one. */
    uint32_t tiles;
    uint64_t footprint[RP_JPS_FOOTPRINT_WORDS];
} rp_jps;

/* It needs open cells of one weight, no cutting of corners, and a goal of one cell. */
static inline bool rp_jps_can_serve(const rp_grid *grid, rp_goals goals) {
    return grid->moves == RP_MOVES_8 && rp_grid_is_uniform(grid) && rp_goals_are_one_cell(goals);
}

void rp_jps_init(rp_jps *jps, const rp_grid *grid, rp_memory *memory);
void rp_jps_destroy(rp_jps *jps);

/* Forgets the jumps too. It is called for after RP_NO_MEMORY. */
void rp_jps_reset(rp_jps *jps);

/* The guide is optional. Its landmarks must be current. */
rp_outcome rp_jps_begin(rp_jps *jps, rp_cell root, rp_cell target, rp_landmark_guide *guide,
                        rp_meter *meter);

/* Carries the search on. The grid may not have changed since it began. */
rp_outcome rp_jps_answer(rp_jps *jps, rp_query *query);

/* Lists the path of the last answer, from the root. */
rp_outcome rp_jps_trace(const rp_jps *jps, rp_cells *path);

#endif
