/** @file
 * A stored directed graph whose arcs may change at any time.
 *
 * Nodes and arcs are numbered from 0, in the order that they were added. Costs are integers, and
 * may be zero or negative. Parallel arcs and self-loops are allowed. Any number of planners may
 * read one graph at once, from any threads, while no call is changing it.
 */
#ifndef REPLAN_GRAPH_H
#define REPLAN_GRAPH_H

#include <replan/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The cost of an arc that cannot be taken. */
#define RP_CLOSED INT64_MAX

/** The limit on the sum of the absolute costs of a graph's open arcs, so that no sum overflows. */
#define RP_MAX_TOTAL_COST INT64_C(1000000000000000000)

/** How far from 0 a node's coordinates may be. */
#define RP_GRAPH_MAX_COORDINATE 1e100

/** Limits of stored graphs. */
enum {
    RP_GRAPH_MAX_NODES = 1 << 26, /**< The most nodes. */
    RP_GRAPH_MAX_ARCS = 1 << 28   /**< The most arcs, closed ones included. */
};

/** A node's number. */
typedef uint32_t rp_node_id;

/** An arc's number. */
typedef uint32_t rp_arc_id;

/** A directed edge. */
typedef struct rp_graph_arc {
    rp_node_id from; /**< The node that it leaves. */
    rp_node_id to;   /**< The node that it enters. */
    int64_t cost;    /**< In any unit; or ::RP_CLOSED. */
} rp_graph_arc;

/** A new cost for one arc. */
typedef struct rp_arc_change {
    rp_arc_id arc; /**< The arc to change. */
    int64_t cost;  /**< ::RP_CLOSED closes the arc, and any other cost opens it. */
} rp_arc_change;

/** Where a node lies, in any unit. */
typedef struct rp_position {
    double x; /**< One coordinate. */
    double y; /**< The other. */
} rp_position;

/** How to make a graph. Start from rp_graph_defaults(). The arrays are copied. */
typedef struct rp_graph_def {
    size_t node_count; /**< It may be 0. */
    /** One for each node, or null. They give searches a heuristic, which the graph scales by the
     * least cost per distance of any arc, so that it never overestimates whatever the costs are. */
    const rp_position *positions;
    const rp_graph_arc *arcs; /**< In any order. */
    size_t arc_count;         /**< It may be 0. */
    rp_allocator allocator;   /**< Used by the graph and its planners. */
} rp_graph_def;

/** A stored graph. Opaque. */
typedef struct rp_graph rp_graph;

/** The default settings: an empty graph. */
RP_API rp_graph_def rp_graph_defaults(void);

/** Makes a graph, in linear time. The caller owns it.
 *
 * It holds about 60 bytes an arc and 40 a node, or 56 with positions.
 * @return What rp_graph_add_nodes() and rp_graph_add_arcs() do. On failure `*graph` is null.
 */
RP_API rp_status rp_graph_create(const rp_graph_def *def, rp_graph **graph);

/** Frees a graph. Destroy its planners first. Null is ignored. */
RP_API void rp_graph_destroy(rp_graph *graph);

/** Adds nodes, whose ids count up from rp_graph_node_count(), in amortised constant time each.
 *
 * `positions` must be given if the graph's first nodes had them, and must otherwise be null.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, ::RP_TOO_LARGE or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_graph_add_nodes(rp_graph *graph, const rp_position *positions, size_t count);

/** Adds arcs, whose ids count up from rp_graph_arc_count(), in amortised constant time each.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, ::RP_TOO_LARGE, ::RP_COST_OVERFLOW, ::RP_OUT_OF_MEMORY,
 * or ::RP_OUTSIDE_MAP if any arc names a node that does not exist.
 */
RP_API rp_status rp_graph_add_arcs(rp_graph *graph, const rp_graph_arc *arcs, size_t count);

/** Sets the costs of some arcs. If an arc is listed twice, the last cost is used.
 *
 * Takes constant time for each, however many planners there are, and never allocates.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, ::RP_COST_OVERFLOW, or ::RP_OUTSIDE_MAP if any arc
 * does not exist.
 */
RP_API rp_status rp_graph_update(rp_graph *graph, const rp_arc_change *changes, size_t count);

/** How many nodes there are; 0 for a null graph. */
RP_API size_t rp_graph_node_count(const rp_graph *graph);

/** How many arcs there are, closed ones included; 0 for a null graph. */
RP_API size_t rp_graph_arc_count(const rp_graph *graph);

/** How many arcs cost less than 0; 0 for a null graph. */
RP_API size_t rp_graph_negative_arc_count(const rp_graph *graph);

/** Reads one arc, in constant time.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_OUTSIDE_MAP.
 */
RP_API rp_status rp_graph_read_arc(const rp_graph *graph, rp_arc_id id, rp_graph_arc *arc);

/** Finds the cheapest arc from one node to another, open or closed, among the arcs out of `from`.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, ::RP_OUTSIDE_MAP, or ::RP_NO_PATH if there is none.
 */
RP_API rp_status rp_graph_find_arc(const rp_graph *graph, rp_node_id from, rp_node_id to,
                                   rp_arc_id *id);

/** Every node's position, valid until nodes are next added; or null if the graph has none. */
RP_API const rp_position *rp_graph_positions(const rp_graph *graph);

#ifdef __cplusplus
}
#endif
#endif
