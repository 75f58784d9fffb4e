/* Jobs and trips on floors so small that a plain search can give their right costs. */
#ifndef TESTS_SUPPORT_FLEET_TRIALS_H
#define TESTS_SUPPORT_FLEET_TRIALS_H

#include "support/fleet_depot.h"

/* Those whose agents hindered each other, and those that had no answer. */
typedef struct trial_tally {
    int solved, refused, trips, no_trips;
} trial_tally;

/* These make a new floor. The first holds every solver to a search of all joint states. */
void try_tiny_job(depot *d, trial_tally *seen);
void try_trip(depot *d, trial_tally *seen);

/* By a search in space and time; or FAR. */
int least_trip_cost(const depot *d, const rp_fleet_trip *trip);

/* Some become idle, break down or leave, where that leaves each goal to one agent. */
void vary_agents(depot *d);

#endif
