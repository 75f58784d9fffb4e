/* Finds out that there is no path, by flooding from both ends with one bit a cell.
 *
 * A search from one end learns that only by covering all that it can reach. A flood that runs in
 * step with it stops after the smaller side, which is often a fence round a few cells. */
#ifndef RP_REACH_FLOOD_H
#define RP_REACH_FLOOD_H

#include "base/heap.h"
#include "reach/nearest.h"

typedef enum rp_flood_side { RP_FROM_START, RP_FROM_GOAL, RP_FLOOD_SIDES } rp_flood_side;

typedef struct rp_flood {
    const rp_grid *grid;
    rp_pages tiles;
    rp_heap queues[RP_FLOOD_SIDES]; /* tiles to spread from, nearest to the other end first */
    rp_cell targets[RP_FLOOD_SIDES];
    rp_flood_side turn;
    rp_rect fence; /* unless this is empty, only the start's side spreads, and only within it */
    rp_change_cursor changes;
    rp_goal_cursor seeding;
    bool met;
    uint64_t clearings, pours[RP_FLOOD_SIDES]; /* of new cells; they only ever grow */
} rp_flood;

void rp_flood_init(rp_flood *flood, const rp_grid *grid, rp_memory *memory);
void rp_flood_destroy(rp_flood *flood);

/* Ends the flood. It is the only way on after RP_NO_MEMORY. */
void rp_flood_clear(rp_flood *flood);

/* The next run adds its goals to those that the flood has. */
void rp_flood_expect_goals(rp_flood *flood);

/* Begins or carries on the flood, until one side has covered all that it can: RP_UNREACHABLE; or
 * until the two meet: RP_DONE. It follows the start and the cells that open, but never gives ground
 * back, so RP_UNREACHABLE is certain, while RP_DONE may be out of date. */
rp_outcome rp_flood_run(rp_flood *flood, rp_goals goals, rp_cell start, rp_meter *meter);

/* The cells that the start may reach, for a flood that is clear or has just given RP_UNREACHABLE.
 */
rp_reach rp_flood_reach(const rp_flood *flood);

#endif
