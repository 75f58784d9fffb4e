/** @file
 * Landmarks for a stored graph: precomputed costs that give its searches a heuristic (ALT).
 *
 * An index changes how fast a planner answers, and never what a cheapest path costs. It stays valid
 * when arcs become costlier or close. After a cheaper arc, or a new arc or node, planners ignore it
 * until rp_graph_index_refresh() has caught up. They also ignore it while any arc is negative.
 *
 * Planning never writes to an index. Any number of planners may read one at once, from any threads,
 * while no call is changing it or its graph.
 */
#ifndef REPLAN_GRAPH_INDEX_H
#define REPLAN_GRAPH_INDEX_H

#include <replan/graph.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Limits of a graph's index. */
enum {
    RP_GRAPH_MAX_LANDMARKS = 256 /**< The most landmarks. */
};

/** How to make an index. Start from rp_graph_index_defaults(). */
typedef struct rp_graph_index_def {
    /** How many, from 1; 32 by default. Half hold their cost to every node, and half the cost from
     * every node. More make searches narrower, and each step of one slower. */
    uint32_t landmarks;
    /** Limits the building that rp_graph_index_create() does. Refreshes do the rest. */
    rp_budget budget;
} rp_graph_index_def;

/** The landmarks of one graph. Opaque. */
typedef struct rp_graph_index rp_graph_index;

/** The default settings. */
RP_API rp_graph_index_def rp_graph_index_defaults(void);

/** Makes an index, with the graph's allocator. The caller owns it; the graph must outlive it.
 *
 * It works best if it is made while arcs are at their cheapest, as roads are without traffic.
 * Building takes two searches of the whole graph for each landmark, and about 40 bytes a node while
 * it lasts. The index holds 4 bytes a node for each landmark, rounded up to a multiple of 8.
 * @return ::RP_OK, also if the budget ran out; ::RP_INVALID_ARGUMENT, ::RP_TOO_LARGE or
 * ::RP_OUT_OF_MEMORY. On failure `*index` is null.
 */
RP_API rp_status rp_graph_index_create(const rp_graph *graph, const rp_graph_index_def *def,
                                       rp_graph_index **index);

/** Frees an index. Destroy its planners first. Null is ignored. */
RP_API void rp_graph_index_destroy(rp_graph_index *index);

/** Finishes building, and applies the graph's edits. The graph may change between calls.
 *
 * A costlier arc takes no time, and a cheaper or a new one constant time, unless it brings some
 * nodes nearer to a landmark than they have ever been. Those nodes are then searched. Every arc is
 * checked if more than both 256 and an eighth of them have grown cheaper since the last refresh.
 * Once the graph has more than doubled in nodes or arcs, the index is rebuilt. While any arc is
 * negative, the call does nothing.
 *
 * The budget does not cover reallocating the index when new nodes have filled it.
 * @return ::RP_OK, ::RP_PENDING, ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY. After ::RP_PENDING or
 * ::RP_OUT_OF_MEMORY, the next call continues.
 */
RP_API rp_status rp_graph_index_refresh(rp_graph_index *index, rp_budget budget);

#ifdef __cplusplus
}
#endif
#endif
