/* Holds a battle's game to the oracle, and its grids to the battle's record. */
#ifndef TESTS_SUPPORT_REFEREE_H
#define TESTS_SUPPORT_REFEREE_H

#include "support/brief.h"

/* What the referee has met, so that a test can tell that it met everything. */
typedef struct tally {
    size_t steps[RP_START_BLOCKED + 1]; /* by status */
    size_t reaches[RP_NO_PATH + 1];
    size_t shared, narrowed, steered; /* ways of such orders */
    size_t held_back;                 /* by a limit on the detour */
    size_t ways_out;                  /* that were walked to their end */
    int64_t least_costs, excess;      /* summed over the ways that need not be cheapest */
    uint64_t seed;                    /* for what it tries at random */
} tally;

/* Checks one class's grid, and all that the game says of every order and unit. */
void referee_battle(const battle *fight, bool may_be_pending, tally *seen);

/* referee_exits.c */

/* Checks that a step from blocked ground passes no other obstacle. */
void check_step_out(const battle *fight, uint32_t unit_class, rp_cell from, rp_cell to);

/* In a copy of a game that has finished its tick, walks each unit on blocked ground off it. */
void referee_ways_out(const battle *fight, tally *seen);

/* referee_steering.c */

/* Holds a unit's waypoints to the cells of its path. */
void check_waypoints(const brief *on, uint32_t unit, const rp_cell *cells, size_t count,
                     tally *seen);

/* Holds the costs round a unit, and its ranked steps, to a field. */
void check_steering(const brief *on, uint32_t unit, const int64_t *field, bool may_be_pending);

/* Whether a disc that slides along a line keeps off all blocked cells. */
bool is_line_clear(const rp_grid *grid, rp_point from, rp_point to, int32_t radius);

rp_point cell_centre(rp_cell cell);

#endif
