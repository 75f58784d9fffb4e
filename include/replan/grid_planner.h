/** @file
 * Cheapest paths on a grid, repaired as it changes.
 *
 * A planner serves one unit, or many that share a goal. It reads the grid's changes at its
 * next query, so it costs nothing while idle. One thread at a time may use it.
 */
#ifndef REPLAN_GRID_PLANNER_H
#define REPLAN_GRID_PLANNER_H

#include <replan/grid_index.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How to make a planner. Start from rp_grid_planner_defaults(). */
typedef struct rp_grid_planner_def {
    rp_algorithm algorithm; /**< Any but ::RP_BELLMAN_FORD; ::RP_AUTO by default. */
    /** Bytes to allocate at once. The planner allocates no more until it has used them up;
     * rp_grid_planner_memory() after a trial run tells how many a job takes. 0 by default. */
    size_t reserve;
    rp_guidance guidance; /**< The default heuristic is octile, or Manhattan for ::RP_MOVES_4. */
    /** For ::RP_HEURISTIC_CUSTOM: an estimate of the cost, in the units of rp_grid_path::cost. */
    double (*estimate)(void *context, rp_cell from, rp_cell to);
    void *context; /**< Passed to `estimate`. */
    /** Optional, and must outlive the planner. Its landmarks serve ::RP_AUTO, ::RP_DSTAR_LITE and
     * ::RP_JPS. ::RP_HIERARCHICAL needs one with a hierarchy. It may belong to another grid with
     * the same moves. It is then used while both grids have the same bounds, and its landmarks only
     * while no cell of this grid has a lower weight than the index has seen there. */
    const rp_grid_index *index;
} rp_grid_planner_def;

/** A planner on a grid. Opaque. */
typedef struct rp_grid_planner rp_grid_planner;

/** A goal: any open cell of an area, or within range of it. */
typedef struct rp_goal {
    rp_rect area; /**< At least one cell. It may reach beyond the map. */
    /** Also cells whose centre is at most this many cells from the centre of one in `area`.
     * Up to ::RP_GRID_MAX_SIDE. */
    int32_t range;
} rp_goal;

/** A planning result. Where there is no path, `count` is 0 and `cost` is infinite. */
typedef struct rp_grid_path {
    /** Every cell from start to goal, both included. Valid until the planner next plans. */
    const rp_cell *cells;
    size_t count;       /**< How many cells. */
    double cost;        /**< In units of one straight step at weight 1. */
    int64_t exact_cost; /**< `cost` times ::RP_GRID_COST_SCALE; INT64_MAX where there is no path. */
    rp_stats stats;     /**< What the call did, whether or not it found a path. */
} rp_grid_path;

/** The default settings. */
RP_API rp_grid_planner_def rp_grid_planner_defaults(void);

/** Makes a planner, in constant time. The caller owns it; the grid must outlive it.
 *
 * It holds at most 12 bytes a cell for the 16x16 tiles that its search touches, and the same again
 * for ::RP_AUTO's detour search, plus its paths and remembered jump points. It reuses that memory.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, ::RP_UNSUPPORTED for an algorithm that does not support
 * this grid, or ::RP_OUT_OF_MEMORY. On failure `*planner` is null.
 */
RP_API rp_status rp_grid_planner_create(const rp_grid *grid, const rp_grid_planner_def *def,
                                        rp_grid_planner **planner);

/** Frees a planner. Null is ignored. */
RP_API void rp_grid_planner_destroy(rp_grid_planner *planner);

/** Finds a path on the current grid: a cheapest one, unless `path->stats.quality` says otherwise.
 *
 * The start and the goal may differ from call to call in any way. While what remains of the last
 * path is still a cheapest one, that is the one returned.
 * @return ::RP_OK, ::RP_NEAR_GOAL, ::RP_NO_PATH, ::RP_PENDING, ::RP_INVALID_ARGUMENT or
 * ::RP_OUT_OF_MEMORY; or ::RP_START_OUTSIDE, ::RP_GOAL_OUTSIDE, ::RP_START_BLOCKED or
 * ::RP_GOAL_BLOCKED.
 */
RP_API rp_status rp_grid_plan(rp_grid_planner *planner, rp_cell start, rp_cell goal,
                              rp_grid_path *path);

/** As rp_grid_plan(), to whichever cell of `count` goals is cheapest to reach. They are copied.
 */
RP_API rp_status rp_grid_plan_to_any(rp_grid_planner *planner, rp_cell start, const rp_goal *goals,
                                     size_t count, rp_grid_path *path);

/** Limits each later planning call.
 *
 * A paused search resumes at the next call, even if the map, the start or the goals have changed.
 * It finishes as long as the budget exceeds the work that those changes add. If both ends keep
 * moving and the start leaves the last path, they add a whole search. After a change, an algorithm
 * that cannot repair is replaced by one that can, except ::RP_BREADTH_FIRST, which starts again.
 */
RP_API void rp_grid_planner_set_budget(rp_grid_planner *planner, rp_budget budget);

/** Lets a path end near a goal that is blocked or unreachable. The default, 0, turns this off.
 *
 * The planner then returns ::RP_NEAR_GOAL, with a cheapest path to the reachable cell that is
 * nearest to a goal's area, if that cell is at most `cells` beyond the goals' greatest range.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT for a negative number.
 */
RP_API rp_status rp_grid_planner_set_tolerance(rp_grid_planner *planner, int32_t cells);

/** Forgets every search and path, so that the planner answers as a new one would. Keeps memory. */
RP_API void rp_grid_planner_reset(rp_grid_planner *planner);

/** The `reserve` with which the planner's calls so far would have allocated nothing, in bytes. */
RP_API size_t rp_grid_planner_memory(const rp_grid_planner *planner);

/** D* Lite's values for one cell, in the units of rp_grid_path::cost. They are infinite where
 * unknown, and everywhere while the planner searches from the start to follow a moving goal. */
typedef struct rp_cell_state {
    double g; /**< The cost to the goal when the cell was last expanded. */
    /** The minimum over its neighbours of the step's current cost plus their g; 0 at a goal. If it
     * is below g, the cell is queued. If above, the cell is repaired once a path meets it. */
    double rhs;
} rp_cell_state;

/** Reads one cell's g and rhs, in constant time.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_OUTSIDE_MAP.
 */
RP_API rp_status rp_grid_planner_inspect(const rp_grid_planner *planner, rp_cell cell,
                                         rp_cell_state *state);

/** The side of a tile, in cells. Tiles begin at multiples of it. */
enum { RP_TILE_SIDE = 16 };

/** One tile of a search, for drawing. */
typedef struct rp_tile_state {
    rp_cell corner;                      /**< Its first cell. It may reach beyond the map. */
    bool touched;                        /**< The last planning call worked on it. */
    float g[RP_TILE_SIDE][RP_TILE_SIDE]; /**< By row, then column: the cost to the search's root. */
} rp_tile_state;

/** Reads the planner's tiles in turn: count `index` up from 0 until this returns false. */
RP_API bool rp_grid_planner_inspect_tile(const rp_grid_planner *planner, size_t index,
                                         rp_tile_state *state);

#ifdef __cplusplus
}
#endif
#endif
