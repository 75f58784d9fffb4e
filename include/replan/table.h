/** @file
 * Distance tables: the cost and the next step from every place to each of a set of waypoints.
 *
 * A look-up takes constant time, and is never stale: after an edit to the map it gives ::RP_PENDING
 * until a refresh has repaired that waypoint. Any number of threads may look up at once, while no
 * call is changing the table or its map. Different tables of one map may be refreshed at once.
 *
 * Waypoints are numbered from 0, in the order given, and several may share a place. The cost
 * between two of them is a look-up from the place of one to the number of the other.
 */
#ifndef REPLAN_TABLE_H
#define REPLAN_TABLE_H

#include <replan/graph.h>
#include <replan/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Limits of tables. */
enum {
    RP_TABLE_MAX_WAYPOINTS = 1 << 16 /**< The most waypoints. */
};

/** How to make a table on a grid. Start from rp_grid_table_defaults(). */
typedef struct rp_grid_table_def {
    const rp_cell *waypoints; /**< They are copied. Each is on the map, and may be blocked. */
    size_t waypoint_count;    /**< At least one. */
    /** Limits the building that rp_grid_table_create() does; refreshes do the rest. All zero, the
     * default, builds it all. */
    rp_budget budget;
} rp_grid_table_def;

/** A table on a grid. Opaque. */
typedef struct rp_grid_table rp_grid_table;

/** The default settings, with no waypoints yet. */
RP_API rp_grid_table_def rp_grid_table_defaults(void);

/** Makes a table, by one search of the map for each waypoint. The caller owns it; the grid must
 * outlive it, and lends its allocator.
 *
 * Each waypoint holds up to 11 bytes a cell for the 16x16 tiles that can reach it, 8 bytes for
 * every tile, and 4 kB. Where its costs pass 31 bits, it holds 8 more for every cell.
 * @return ::RP_OK, even if the budget ran out; ::RP_INVALID_ARGUMENT, ::RP_TOO_LARGE,
 * ::RP_GOAL_OUTSIDE or ::RP_OUT_OF_MEMORY. On failure `*table` is null.
 */
RP_API rp_status rp_grid_table_create(const rp_grid *grid, const rp_grid_table_def *def,
                                      rp_grid_table **table);

/** Frees a table. Null is ignored. */
RP_API void rp_grid_table_destroy(rp_grid_table *table);

/** Takes in the edits, the new bounds and the moved waypoints since the last refresh.
 *
 * The work follows the number of tiles whose costs change. A waypoint is searched anew where that
 * looks faster, and after every edit while its costs pass 31 bits. One that is blocked or off the
 * map costs nothing until it is back. Under any budget, calls come to ::RP_OK once edits stop. It
 * allocates only when a search outgrows all before it.
 * @return ::RP_OK, ::RP_PENDING, ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_grid_table_refresh(rp_grid_table *table, rp_budget budget);

/** Moves one waypoint, in constant time. Refreshes then search for it anew; the others stand.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_GOAL_OUTSIDE.
 */
RP_API rp_status rp_grid_table_set_waypoint(rp_grid_table *table, size_t waypoint, rp_cell cell);

/** Looks up the least cost from a cell to a waypoint, which is also the cost of the way back.
 *
 * A straight step at weight 1 costs ::RP_GRID_COST_SCALE. With any status but ::RP_OK the cost is
 * INT64_MAX.
 * @return ::RP_OK, ::RP_NO_PATH, ::RP_PENDING or ::RP_INVALID_ARGUMENT; or for one end
 * ::RP_START_OUTSIDE, ::RP_GOAL_OUTSIDE, ::RP_START_BLOCKED or ::RP_GOAL_BLOCKED.
 */
RP_API rp_status rp_grid_table_cost(const rp_grid_table *table, rp_cell from, size_t waypoint,
                                    int64_t *exact_cost);

/** Looks up the next cell on a cheapest path to a waypoint. At the waypoint, and with any status
 * but ::RP_OK, that is `from` itself. Returns what rp_grid_table_cost() does.
 */
RP_API rp_status rp_grid_table_step(const rp_grid_table *table, rp_cell from, size_t waypoint,
                                    rp_cell *next);

/** How to make a table on a stored graph. Start from rp_graph_table_defaults(). */
typedef struct rp_graph_table_def {
    const rp_node_id *waypoints; /**< They are copied. */
    size_t waypoint_count;       /**< At least one. */
    rp_budget budget;            /**< As rp_grid_table_def::budget. */
} rp_graph_table_def;

/** A table on a stored graph. Opaque. */
typedef struct rp_graph_table rp_graph_table;

/** The default settings, with no waypoints yet. */
RP_API rp_graph_table_def rp_graph_table_defaults(void);

/** Makes a table, by one search of the graph for each waypoint. The caller owns it; the graph must
 * outlive it, and lends its allocator.
 *
 * Each waypoint holds 20 bytes a node, up to twice that once nodes are added, and its search's
 * queue. Negative costs take 33 more bytes a node, once for the table.
 * @return ::RP_OK, even if the budget ran out or there is a negative cycle; ::RP_INVALID_ARGUMENT,
 * ::RP_TOO_LARGE, ::RP_GOAL_OUTSIDE or ::RP_OUT_OF_MEMORY. On failure `*table` is null.
 */
RP_API rp_status rp_graph_table_create(const rp_graph *graph, const rp_graph_table_def *def,
                                       rp_graph_table **table);

/** Frees a table. Null is ignored. */
RP_API void rp_graph_table_destroy(rp_graph_table *table);

/** Takes in the new costs, nodes and arcs, and the moved waypoints, since the last refresh.
 *
 * The work follows the number of arcs that changed and of nodes whose costs do. A waypoint is
 * searched anew where that looks faster. Budgets and memory are as in rp_grid_table_refresh().
 * @return ::RP_OK, ::RP_PENDING, ::RP_INVALID_ARGUMENT, ::RP_OUT_OF_MEMORY, or ::RP_NEGATIVE_CYCLE
 * while there is one anywhere in the graph.
 */
RP_API rp_status rp_graph_table_refresh(rp_graph_table *table, rp_budget budget);

/** As rp_grid_table_set_waypoint(). */
RP_API rp_status rp_graph_table_set_waypoint(rp_graph_table *table, size_t waypoint,
                                             rp_node_id node);

/** Looks up the least cost from a node to a waypoint. With any status but ::RP_OK it is INT64_MAX.
 * @return ::RP_OK, ::RP_NO_PATH, ::RP_PENDING, ::RP_START_OUTSIDE, ::RP_INVALID_ARGUMENT, or
 * ::RP_NEGATIVE_CYCLE if the last refresh did and the graph is still the same.
 */
RP_API rp_status rp_graph_table_cost(const rp_graph_table *table, rp_node_id from, size_t waypoint,
                                     int64_t *cost);

/** Looks up the first arc of a cheapest path to a waypoint. Such arcs never lead round a cycle,
 * even one that costs nothing. At the waypoint, and with any status but ::RP_OK, it is UINT32_MAX.
 * Returns what rp_graph_table_cost() does.
 */
RP_API rp_status rp_graph_table_step(const rp_graph_table *table, rp_node_id from, size_t waypoint,
                                     rp_arc_id *arc);

#ifdef __cplusplus
}
#endif
#endif
