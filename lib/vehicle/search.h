/* Hybrid A* from both ends, at several scales.
 *
 * A tree grows from each end, over true poses, of which each bin of place and heading keeps one. It
 * takes long steps, and comes back with shorter ones only where an obstacle stopped some. Curves
 * join a tree to the other end, or to the other tree. docs/vehicle-search.md explains it all.
 *
 * search.c runs it, and expand.c grows a tree by one node. */
#ifndef RP_VEHICLE_SEARCH_H
#define RP_VEHICLE_SEARCH_H

#include "reach/flood.h"
#include "vehicle/passages.h"

/* The scale above the coarsest is for a tree that is lost, and must cover open ground quickly. */
enum { RP_COARSEST = 3, RP_SURVEYING, RP_SCALES };

/* The motions and the bins of one scale. */
typedef struct rp_scale {
    double step, turn, radius;
    double bins_per_metre, bins_per_radian;
} rp_scale;

typedef struct rp_pose_node {
    rp_axle axle;
    rp_motion motion; /* as it is driven: from its parent, or in the goal's tree to it */
    double g, h;
    uint32_t parent;     /* RP_NO_PAGE for a root */
    uint32_t partner;    /* the node of the other tree that a bridge to was last tried */
    uint32_t stamp;      /* only the entry of the queue that has this counts */
    uint8_t scale;       /* at which it is to be expanded next */
    uint8_t refinements; /* expansions so far */
    bool settled;        /* h is the field's own, and not a guess */
} rp_pose_node;

typedef struct rp_tree {
    rp_pages nodes;  /* by bin */
    rp_pages places; /* the cheapest node in each of the large bins in which the trees meet */
    rp_heap queue;
    rp_cost_to_go *to_go; /* to the other end */
    bool from_goal;
    uint32_t stamps;
    uint32_t expansions;
    uint32_t stalls; /* those since h was last a record */
    double least_h;
    bool pruned; /* it has been lost, and so has passed over nodes */
} rp_tree;

/* A path: down the start's tree, along a curve, and up the goal's. */
typedef struct rp_meeting {
    uint32_t from_start, from_goal; /* the second is RP_NO_PAGE where the curve ends at the goal */
    rp_curve curve;
    double cost; /* infinite for none */
} rp_meeting;

typedef struct rp_pose_search {
    rp_join ends;
    rp_scale scales[RP_SCALES];
    double fence; /* the most that a node's distances from the two ends may add up to */
    rp_goal goal_cells;
    rp_cell start_cell;
    bool flooded;
    rp_flood flood;
    bool inspected; /* the passages on the field's way */
    rp_passages passages;
    rp_tree forward, backward;
    uint32_t most_stalls; /* after which one is lost */
    rp_cost_to_go to_start;
    rp_meeting best;
    uint32_t deadline; /* in expansions, for bettering that */
} rp_pose_search;

void rp_pose_search_init(rp_pose_search *search, rp_inflated_map *map);
void rp_pose_search_destroy(rp_pose_search *search);

/* Whether a path may end at `ends->to`. If any yaw will do, it is turned to one that fits. */
bool rp_can_end_at(rp_pricer *pricer, rp_join *ends);

/* The body must be able to leave the one end, and to stand at the other. `to_goal` is lent. */
rp_outcome rp_begin_pose_search(rp_pose_search *search, rp_pricer *pricer, const rp_join *ends,
                                rp_cost_to_go *to_goal, double fence);

/* The field's cost between the ends, which the search will need anyway. May give RP_UNREACHABLE. */
rp_outcome rp_estimate_cost(rp_pose_search *search, rp_pricer *pricer, double *cost);

/* Lists the path once it is done. Until `passages` are reopened, the grid may have more cells
 * blocked. May give RP_UNREACHABLE, and RP_OVERFLOWED for a search that is too large. */
rp_outcome rp_run_pose_search(rp_pose_search *search, rp_pricer *pricer, rp_segments *path);

/* expand.c */

/* `radius` is that of the arcs of all but the finest. */
void rp_choose_scales(rp_scale *scales, const rp_pricer *pricer, double radius);

static inline rp_pose_node *rp_node_at(const rp_tree *tree, uint32_t index) {
    return rp_page_at(&tree->nodes, index);
}

rp_outcome rp_add_root(rp_tree *tree, rp_axle axle);

/* Queues a node under its present costs, in place of any entry that it had. */
rp_outcome rp_queue_node(rp_tree *tree, uint32_t index, double delay);

/* Notes that a tree has reached a node. `*met` is a node of the other tree that is near it, or
 * RP_NO_PAGE. */
rp_outcome rp_note_place(rp_pose_search *search, rp_tree *tree, uint32_t index, uint32_t *met);

/* For a node whose cell has just been solved. It is queued again if shorter steps may get further.
 */
rp_outcome rp_expand_node(rp_pose_search *search, rp_tree *tree, rp_pricer *pricer, uint32_t index,
                          rp_cell cell);

/* Keys count these to the metre. */
constexpr double RP_KEY_SCALE = 1e4;

#endif
