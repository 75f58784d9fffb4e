/* Holds a battle's game to the oracle, and its grids to the battle's record. */
#ifndef TESTS_SUPPORT_REFEREE_H
#define TESTS_SUPPORT_REFEREE_H

#include "support/battle.h"

/* How many answers have had each status, so that a test can tell that it met them all. */
typedef struct tally {
    size_t steps[RP_START_BLOCKED + 1];
    size_t reaches[RP_NO_PATH + 1];
} tally;

/* Checks every class's grid, and every unit's step, waypoint and reach. */
void referee_battle(const battle *fight, bool may_be_pending, tally *seen);

#endif
