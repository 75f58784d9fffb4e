/** @file
 * Paths on a graph that the caller describes by functions: a voxel map, a state lattice, a puzzle.
 *
 * Nothing is stored but the states that a search reaches, so the graph may be vast. Any number of
 * planners may use one graph at once, from any threads that its functions allow, while no call is
 * reporting a change.
 */
#ifndef REPLAN_CALLBACK_GRAPH_H
#define REPLAN_CALLBACK_GRAPH_H

#include <replan/graph.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Identifies a node. Every value is allowed; pack coordinates into it as you like. */
typedef uint64_t rp_state;

/** Collects the arcs of one state. Opaque. */
typedef struct rp_arc_list rp_arc_list;

/** Reports an arc to or from `other`. ::RP_CLOSED leaves it out. A cost below 0 makes the planning
 * call give ::RP_NEGATIVE_COST, and one above ::RP_MAX_TOTAL_COST gives ::RP_COST_OVERFLOW. */
RP_API void rp_arc_list_add(rp_arc_list *list, rp_state other, int64_t cost);

/** How to make a callback graph. Start from rp_callback_graph_defaults(). */
typedef struct rp_callback_graph_def {
    /** Calls rp_arc_list_add() for each arc out of a state. */
    void (*successors)(void *context, rp_state state, rp_arc_list *list);
    /** The same for each arc into it, at the same costs. In an undirected graph, `successors`. */
    void (*predecessors)(void *context, rp_state state, rp_arc_list *list);
    /** Optional: a lower bound on the cost from one state to another, which never changes.
     *
     * It must be 0 from a state to itself, at most the cost of any arc between the two, and obey
     * the triangle inequality. Rounding such an estimate down does no harm. */
    int64_t (*estimate)(void *context, rp_state from, rp_state to);
    void *context;          /**< Passed to all three. */
    rp_allocator allocator; /**< Used by the graph and its planners. */
} rp_callback_graph_def;

/** A callback graph. Opaque. */
typedef struct rp_callback_graph rp_callback_graph;

/** The default settings, with no functions yet. */
RP_API rp_callback_graph_def rp_callback_graph_defaults(void);

/** Makes a graph, which holds 128 kB. The caller owns it.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY. On failure `*graph` is null.
 */
RP_API rp_status rp_callback_graph_create(const rp_callback_graph_def *def,
                                          rp_callback_graph **graph);

/** Frees a graph. Destroy its planners first. Null is ignored. */
RP_API void rp_callback_graph_destroy(rp_callback_graph *graph);

/** Reports that arcs into these states have changed, appeared or disappeared.
 *
 * Takes time in proportion to `count`, however many planners there are, and never allocates. A
 * planner searches from scratch if more than 16384 states were reported since its last query.
 * @return ::RP_OK or ::RP_INVALID_ARGUMENT.
 */
RP_API rp_status rp_callback_graph_update(rp_callback_graph *graph, const rp_state *states,
                                          size_t count);

/** How to make a planner. Start from rp_callback_planner_defaults(). */
typedef struct rp_callback_planner_def {
    rp_algorithm algorithm; /**< Any but ::RP_JPS and ::RP_BELLMAN_FORD; ::RP_AUTO by default. */
    rp_guidance guidance;   /**< The heuristic is the graph's `estimate`, or ::RP_HEURISTIC_ZERO. */
    size_t
        reserve; /**< Bytes to allocate at once; see rp_callback_planner_memory(). 0 by default. */
} rp_callback_planner_def;

/** A planner on a callback graph. Opaque. One thread at a time may use it. */
typedef struct rp_callback_planner rp_callback_planner;

/** A planning result. Where there is no path, `count` is 0 and `cost` is INT64_MAX. */
typedef struct rp_state_path {
    const rp_state *states; /**< From start to goal. Valid until the planner next plans. */
    size_t count;           /**< How many states. */
    int64_t cost;           /**< The sum of its arcs. */
    rp_stats stats;         /**< What the call did, whether or not it found a path. */
} rp_state_path;

/** The default settings. */
RP_API rp_callback_planner_def rp_callback_planner_defaults(void);

/** Makes a planner, in constant time. The caller owns it; the graph must outlive it.
 *
 * It holds 50 to 150 bytes for each state that a search reaches, and keeps that for later ones.
 * @return What rp_graph_planner_create() does. On failure `*planner` is null.
 */
RP_API rp_status rp_callback_planner_create(const rp_callback_graph *graph,
                                            const rp_callback_planner_def *def,
                                            rp_callback_planner **planner);

/** Frees a planner. Null is ignored. */
RP_API void rp_callback_planner_destroy(rp_callback_planner *planner);

/** Finds a path as rp_graph_plan() does.
 *
 * To prove that there is none, it must visit every state that leads to the goal. Give it a budget
 * if there may be infinitely many.
 * @return ::RP_OK, ::RP_NO_PATH, ::RP_PENDING, ::RP_NEGATIVE_COST, ::RP_COST_OVERFLOW,
 * ::RP_OUT_OF_MEMORY, or ::RP_INVALID_ARGUMENT, also where the graph's functions are found to
 * contradict each other.
 */
RP_API rp_status rp_callback_plan(rp_callback_planner *planner, rp_state start, rp_state goal,
                                  rp_state_path *path);

/** As rp_callback_plan(), to whichever of `count` goals is cheapest to reach. They are copied. */
RP_API rp_status rp_callback_plan_to_any(rp_callback_planner *planner, rp_state start,
                                         const rp_state *goals, size_t count, rp_state_path *path);

/** Limits each later call, as rp_graph_planner_set_budget() does. */
RP_API void rp_callback_planner_set_budget(rp_callback_planner *planner, rp_budget budget);

/** Forgets every search and path, so that the planner answers as a new one would. Keeps memory. */
RP_API void rp_callback_planner_reset(rp_callback_planner *planner);

/** The `reserve` with which the planner's calls so far would have allocated nothing, in bytes. */
RP_API size_t rp_callback_planner_memory(const rp_callback_planner *planner);

#ifdef __cplusplus
}
#endif
#endif
