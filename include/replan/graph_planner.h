/** @file
 * Cheapest paths on a stored graph, repaired as it changes, whatever the signs of its costs.
 *
 * A planner serves one traveller, or many that share a goal. It reads the graph's changes at
 * its next query, so it costs nothing while idle. One thread at a time may use it.
 */
#ifndef REPLAN_GRAPH_PLANNER_H
#define REPLAN_GRAPH_PLANNER_H

#include <replan/graph.h>
#include <replan/graph_index.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How to make a planner. Start from rp_graph_planner_defaults(). */
typedef struct rp_graph_planner_def {
    rp_algorithm algorithm; /**< Any but ::RP_JPS; ::RP_AUTO by default. */
    rp_guidance guidance;   /**< The default heuristic is Euclidean, or zero without positions. */
    /** For ::RP_HEURISTIC_CUSTOM: an estimate of the cost from one node to another. */
    int64_t (*estimate)(void *context, rp_node_id from, rp_node_id to);
    void *context; /**< Passed to `estimate`. */
    /** Bytes to allocate at once. The planner allocates no more until it has used them up;
     * rp_graph_planner_memory() after a trial run tells how many a job takes. 0 by default. */
    size_t reserve;
    /** Optional landmarks, which improve the default heuristic. The index must be this graph's, and
     * outlive the planner. */
    const rp_graph_index *index;
} rp_graph_planner_def;

/** A planner on a stored graph. Opaque. */
typedef struct rp_graph_planner rp_graph_planner;

/** A path; or, with ::RP_NEGATIVE_CYCLE, a cycle whose last node is its first. With any other
 * status both counts are 0 and `cost` is INT64_MAX. The arrays are valid until the planner's next
 * call. */
typedef struct rp_graph_path {
    const rp_node_id *nodes; /**< From start to goal, both included. */
    size_t count;            /**< How many nodes. */
    const rp_arc_id *arcs;   /**< `arcs[i]` leads from `nodes[i]` to `nodes[i + 1]`. */
    size_t arc_count;        /**< One less than `count`. */
    int64_t cost;            /**< The sum over `arcs`. */
    rp_stats stats;          /**< What the call did, whether or not it found a path. */
} rp_graph_path;

/** The default settings. */
RP_API rp_graph_planner_def rp_graph_planner_defaults(void);

/** Makes a planner, in constant time. The caller owns it; the graph must outlive it.
 *
 * Its first search takes 20 bytes for each node of the graph. ::RP_AUTO takes as much again once
 * it repairs, and negative costs take 33 more, or 66 with a negative cycle.
 * @return ::RP_OK; ::RP_INVALID_ARGUMENT, also for an index of another graph; ::RP_OUT_OF_MEMORY;
 * or ::RP_UNSUPPORTED for an algorithm that does not support graphs or that heuristic. On failure
 * `*planner` is null.
 */
RP_API rp_status rp_graph_planner_create(const rp_graph *graph, const rp_graph_planner_def *def,
                                         rp_graph_planner **planner);

/** Frees a planner. Null is ignored. */
RP_API void rp_graph_planner_destroy(rp_graph_planner *planner);

/** Finds a path on the current graph: a cheapest one, unless `path->stats.quality` says otherwise.
 *
 * The start and the goal may differ from call to call in any way. While what remains of the last
 * path is still a cheapest one, that is the one returned.
 *
 * ::RP_AUTO, both kinds of D* Lite and ::RP_BELLMAN_FORD accept negative costs, and report a
 * negative cycle only if a path from the start to the goal passes through it. The other searches
 * give ::RP_NEGATIVE_COST while any arc of the graph is negative.
 * @return ::RP_OK, ::RP_NO_PATH, ::RP_NEGATIVE_CYCLE, ::RP_PENDING, ::RP_NEGATIVE_COST,
 * ::RP_START_OUTSIDE, ::RP_GOAL_OUTSIDE, ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_graph_plan(rp_graph_planner *planner, rp_node_id start, rp_node_id goal,
                               rp_graph_path *path);

/** As rp_graph_plan(), to whichever of `count` goals is cheapest to reach. They are copied.
 *
 * With negative costs, the path may pass one goal on its way to another.
 */
RP_API rp_status rp_graph_plan_to_any(rp_graph_planner *planner, rp_node_id start,
                                      const rp_node_id *goals, size_t count, rp_graph_path *path);

/** Finds the least cost from `source` to every node, by Bellman-Ford.
 *
 * @param planner Supplies the memory and the budget. Its algorithm is ignored.
 * @param source Where every path begins.
 * @param costs With ::RP_OK, receives one for each node: INT64_MAX where there is no path.
 * @param last_arcs Optional. Likewise receives the last arc of each path: UINT32_MAX where there
 * is none.
 * @param cycle Receives the statistics, and any negative cycle that the source can reach.
 * @return ::RP_OK, ::RP_NEGATIVE_CYCLE, ::RP_PENDING, ::RP_START_OUTSIDE, ::RP_INVALID_ARGUMENT or
 * ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_graph_distances(rp_graph_planner *planner, rp_node_id source, int64_t *costs,
                                    rp_arc_id *last_arcs, rp_graph_path *cycle);

/** Looks for a negative cycle anywhere in the graph. Later calls look only at what has changed.
 * @return ::RP_NEGATIVE_CYCLE, ::RP_OK if there is none, ::RP_PENDING, ::RP_INVALID_ARGUMENT or
 * ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_graph_find_negative_cycle(rp_graph_planner *planner, rp_graph_path *cycle);

/** Limits each later call. A paused search resumes at the next one.
 *
 * It resumes even if the graph, the start or the goals have changed; see
 * rp_grid_planner_set_budget(). Such a change restarts rp_graph_distances(), and any search on a
 * graph with a negative cycle.
 */
RP_API void rp_graph_planner_set_budget(rp_graph_planner *planner, rp_budget budget);

/** Forgets every search and path, so that the planner answers as a new one would. Keeps memory. */
RP_API void rp_graph_planner_reset(rp_graph_planner *planner);

/** The `reserve` with which the planner's calls so far would have allocated nothing, in bytes. */
RP_API size_t rp_graph_planner_memory(const rp_graph_planner *planner);

#ifdef __cplusplus
}
#endif
#endif
