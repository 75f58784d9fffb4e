/* Carriers that each make for the cheapest depot. None plans: all read one distance table. */
#ifndef DEMO_LIVE_SCENES_DEPOTS_DEPOTS_H
#define DEMO_LIVE_SCENES_DEPOTS_DEPOTS_H

#include "live/sim/world.h"

constexpr int DEPOTS = 5;
constexpr int NO_DEPOT = DEPOTS;
constexpr int CARRIERS = 300;

typedef struct carrier {
    rp_cell cell;
    point shown;  /* glides after the cell */
    double owed;  /* cost that it may still spend on steps */
    size_t depot; /* the last that it made for */
} carrier;

typedef struct depots {
    rp_grid_table *table;
    rp_cell places[DEPOTS];
    size_t held; /* by the mouse; or NO_DEPOT */
    carrier carriers[CARRIERS];
    uint64_t deliveries;
} depots;

extern const scene depots_scene;

/* NO_DEPOT where none can be reached. */
size_t cheapest_depot(const depots *yard, rp_cell from);

/* To the nearest cell on the map. */
void move_depot(world *it, size_t depot, point to);

#endif
