/* A vehicle of the fleet scene. It turns on the spot, and drives only where it has been cleared. */
#ifndef DEMO_LIVE_SCENES_FLEET_CARTS_H
#define DEMO_LIVE_SCENES_FLEET_CARTS_H

#include "live/sim/shape.h"

#include <replan/fleet.h>

/* In cells. The diagonal is under 1, so that a cart can turn within its cell. */
constexpr double CART_LENGTH = 0.76;
constexpr double CART_WIDTH = 0.62;

typedef struct cart {
    rp_cell cell; /* the last that it was wholly in */
    point at;
    double heading;          /* in radians */
    double speed, top_speed; /* in cells a tick */
    rp_fleet_move move;      /* what the fleet last told it */
    rp_cell goal;
    bool loaded, broken;
    uint64_t entered; /* the tick at which it came to its cell, or was repaired */
} cart;

/* Moves it on by a tick. True if that has brought it to the middle of the next cell. */
bool drive_cart(cart *it);

#endif
