/* The places that a world's unit travels between. */
#ifndef DEMO_LIVE_SIM_STOPS_H
#define DEMO_LIVE_SIM_STOPS_H

#include "live/sim/world.h"

/* Picks at least one: far apart, and joined by paths where the map allows. Sets `farthest` too. */
rp_status choose_stops(world *it);

#endif
