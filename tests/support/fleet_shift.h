/* A fleet that is driven tick by tick among random events, with its depot checking every move. */
#ifndef TESTS_SUPPORT_FLEET_SHIFT_H
#define TESTS_SUPPORT_FLEET_SHIFT_H

#include "support/fleet_depot.h"

enum { LOCKSTEP = -1 };

/* What shifts have met, so that a test can tell that they met everything. */
typedef struct shift_tally {
    size_t statuses[32], checked, plans, carried, goals;
} shift_tally;

typedef struct shift {
    depot *depot;
    shift_tally *seen;
    int most_agents;
    int percent_late; /* or LOCKSTEP */
    uint64_t work;    /* for each tick */
    /* Its agents do not all ask after each tick, so the model may not know all that they hold. */
    bool is_lax;
} shift;

/* Chooses the settings, the depot's too. Open the depot after this, and set `most_agents`. */
shift begin_shift(depot *d, shift_tally *seen);

/* One event: an agent joins, leaves, breaks down or is sent elsewhere, or the floor changes. */
void shift_stir(const shift *r);

/* Ticks, and holds the statuses of about so many agents to a flood of the floor. */
void shift_tick(const shift *r, int floods);

void shift_move(const shift *r);

/* What a move's status should be, once a tick has got to the agent. */
rp_status expected_status(depot *d, const porter *it);

#endif
