/** @file
 * What planners on one map can work out in advance and share: landmarks, and a hierarchy.
 *
 * Landmarks narrow the search for a cheapest path. The hierarchy serves ::RP_HIERARCHICAL, which
 * gives up a little cost for speed. Planners only read an index, from any threads, while no call is
 * changing it or the grid. Their answers stay right while it lags behind the grid: they are then
 * just slower.
 */
#ifndef REPLAN_GRID_INDEX_H
#define REPLAN_GRID_INDEX_H

#include <replan/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most landmarks that an index can hold. */
enum { RP_GRID_MAX_LANDMARKS = 16 };

/** How to make an index. Start from rp_grid_index_defaults(). */
typedef struct rp_grid_index_def {
    /** How many; 12 by default. Each takes a byte a cell, and all together 2.2 more. */
    uint32_t landmarks;
    /** Off by default. It takes 1 to 3 bytes a cell on most maps, and 5 in dense clutter. */
    bool hierarchy;
    /** Limits the building that rp_grid_index_create() does. Refreshes do the rest. */
    rp_budget budget;
} rp_grid_index_def;

/** An index of a grid. Opaque. */
typedef struct rp_grid_index rp_grid_index;

/** The default settings. */
RP_API rp_grid_index_def rp_grid_index_defaults(void);

/** Makes an index, from the grid's allocator. The caller owns it; the grid must outlive it.
 *
 * Make it before obstacles that will move are drawn, since each cell that they free costs a
 * refresh work. Building takes about two units of work for each landmark and 16x16 tile.
 * @return ::RP_OK, even if the budget ran out; ::RP_INVALID_ARGUMENT; ::RP_TOO_LARGE for too many
 * landmarks; or ::RP_OUT_OF_MEMORY. On failure `*index` is null.
 */
RP_API rp_status rp_grid_index_create(const rp_grid *grid, const rp_grid_index_def *def,
                                      rp_grid_index **index);

/** Frees an index. Destroy the planners that use it first. Null is ignored. */
RP_API void rp_grid_index_destroy(rp_grid_index *index);

/** Takes in the grid's edits. Call it after them and before planning.
 *
 * The hierarchy rebuilds the tiles that changed. The landmarks only look at those, unless a cell
 * is lighter than they have ever seen it: they then also visit each tile that this brings nearer to
 * a landmark. New bounds, and an edit that makes most of the map heavier, have them built anew.
 * @return ::RP_OK; ::RP_PENDING if the budget ran out; ::RP_INVALID_ARGUMENT; or
 * ::RP_OUT_OF_MEMORY, after which the index lags until a refresh succeeds.
 */
RP_API rp_status rp_grid_index_refresh(rp_grid_index *index, rp_budget budget);

/** Where the index keeps a landmark or a portal, for drawing. */
typedef struct rp_index_point {
    rp_cell cell;   /**< A landmark, or the cell from which a portal leads out of its tile. */
    rp_cell across; /**< The cell to which that leads; for a landmark, `cell` again. */
} rp_index_point;

/** Lists the landmarks and portals in a rectangle, in time in proportion to its tiles and to the
 * landmarks.
 *
 * Each part of the map that is cut off from the rest has landmarks of its own.
 * @return How many there are, of which the first `room` are written to `points`.
 */
RP_API size_t rp_grid_index_inspect(const rp_grid_index *index, rp_rect rect,
                                    rp_index_point *points, size_t room);

#ifdef __cplusplus
}
#endif
#endif
