/* Where to go from a component of the map: to the goals if it holds one, and else to those of its
 * cells that lie nearest to their areas. The answer follows the map's changes, tile by tile. */
#ifndef RP_REACH_NEAREST_H
#define RP_REACH_NEAREST_H

#include "grid/changes.h"
#include "grid/goals.h"

/* A component, or a set of open cells that holds one. All zero is every open cell. */
typedef struct rp_reach {
    /* Takes the cells that lie outside it out of a mask of open cells. */
    void (*keep)(const void *context, uint32_t component, rp_tile_mask *mask);
    const void *context;
    uint32_t component;
    uint64_t version; /* with the grid's, changes whenever the set does */
    uint64_t joins;   /* changes whenever it gains cells in a tile that has not changed */
} rp_reach;

/* Beyond the distance between any two cells of a map, and any range. */
enum { RP_ANY_DISTANCE = 4 * RP_GRID_MAX_SIDE };

/* Which cells may stand in for a goal. All zero is any. */
typedef struct rp_cell_filter {
    bool (*accepts)(const void *context, rp_cell cell);
    const void *context;
} rp_cell_filter;

typedef struct rp_nearest_request {
    const rp_grid *grid;
    rp_goals goals;
    rp_reach reach;
    int32_t farthest;  /* from a goal's area, in cells; 0 for the goals alone */
    rp_memory *memory; /* not used for the goals alone */
    rp_cell_filter stand_ins;
    rp_rect within; /* whole tiles that hold all of the reach; or empty */
} rp_nearest_request;

/* All zero is a beginning. Clear `begun` when the goals or the filter change. */
typedef struct rp_nearest {
    bool begun;
    bool reaches_goal;
    rp_cell witness; /* then, a goal cell in the component */

    rp_goal_list cells;  /* otherwise, the nearest that have been found */
    int64_t squared_gap; /* from those to the goals' areas */
    int64_t complete_to; /* no cell up to this squared gap is missing from them */

    rp_goal_cursor scan; /* of a disc round each goal, which grows until it holds a cell */
    uint64_t work;       /* that scanning has taken */
    rp_change_cursor changes;
    uint64_t checked_at, version, joins; /* the grid's version, and the two of the reach */
} rp_nearest;

/* Brings the answer up to date. RP_UNREACHABLE if no cell lies near enough. */
rp_outcome rp_nearest_update(rp_nearest *nearest, const rp_nearest_request *request,
                             rp_meter *meter);

#endif
