/* Carts that fetch from shelves and deliver to stations for ever, kept apart by one rp_fleet. */
#ifndef DEMO_LIVE_SCENES_FLEET_FLEET_H
#define DEMO_LIVE_SCENES_FLEET_FLEET_H

#include "live/scenes/fleet/carts.h"
#include "live/scenes/fleet/stockroom.h"

constexpr int CARTS = 300;
/* About what a move takes. The fleet ticks once in a step. */
constexpr int TICKS_IN_STEP = 8;

typedef struct cart_fleet {
    rp_fleet *fleet;
    stockroom floor;
    cart carts[CARTS]; /* by agent number */
    uint64_t steps, deliveries;
    double goals_a_step; /* a mean that leans to the latest steps */
    uint32_t goals_in_step;
} cart_fleet;

extern const scene fleet_scene;

/* Carts that are in it, or are already cleared into it, can still drive out. */
void set_aisle_shut(world *it, aisle *which, bool shut);
void set_cart_broken(world *it, cart *which, bool broken);

/* Null for none. */
cart *cart_at(world *it, point at);

/* The most steps that a working cart has now spent in one cell. */
uint64_t longest_wait(const world *it);

#endif
