/* Finds out that there is no path, by flooding from both ends with one bit a cell.
 *
 * A search from one end learns that only by covering all that it can reach. A flood that runs in
 * step with it stops after the smaller side, which is often a fence round a few cells. */
#ifndef RP_REACH_FLOOD_H
#define RP_REACH_FLOOD_H

#include "base/heap.h"
#include "grid/changes.h"
#include "grid/goals.h"

typedef enum rp_flood_side { RP_FROM_START, RP_FROM_GOAL, RP_FLOOD_SIDES } rp_flood_side;

typedef struct rp_flood {
    const rp_grid *grid;
    rp_pages tiles;
    rp_heap queues[RP_FLOOD_SIDES]; /* tiles to spread from, nearest to the other end first */
    rp_cell targets[RP_FLOOD_SIDES];
    rp_flood_side turn;
    rp_change_cursor changes;
    bool met;
} rp_flood;

void rp_flood_init(rp_flood *flood, const rp_grid *grid, rp_memory *memory);
void rp_flood_destroy(rp_flood *flood);

/* Ends the flood. It must be cleared when the goals change, and after RP_OUT_OF_MEMORY. */
void rp_flood_clear(rp_flood *flood);

static inline bool rp_flood_has_begun(const rp_flood *flood) { return flood->tiles.count > 0; }

/* Begins or carries on the flood, until one side has covered all that it can: RP_NO_PATH; or until
 * the two meet: RP_OK. It follows the start and the cells that open, but never gives ground back,
 * so RP_NO_PATH is certain, while RP_OK may be out of date. */
rp_status rp_flood_run(rp_flood *flood, const rp_goals *goals, rp_cell start, rp_meter *meter);

/* Takes in a set of goals that holds the ones before. */
rp_status rp_flood_add_goals(rp_flood *flood, const rp_goals *goals);

/* After RP_NO_PATH: takes out of a mask the cells that the start is sure not to reach. */
void rp_flood_rule_out(const rp_flood *flood, rp_tile_mask *mask);

#endif
