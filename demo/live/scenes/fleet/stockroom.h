/* The floor of the fleet scene: rows of shelves with aisles between, and stations at both ends. */
#ifndef DEMO_LIVE_SCENES_FLEET_STOCKROOM_H
#define DEMO_LIVE_SCENES_FLEET_STOCKROOM_H

#include "live/sim/world.h"

constexpr int STOCKROOM_WIDTH = 64;
constexpr int STOCKROOM_HEIGHT = 48;
constexpr int SHELF_ROWS = 11;
constexpr int SHELF_COLUMNS = 5;
constexpr int SHELVES = SHELF_ROWS * SHELF_COLUMNS;
constexpr int AISLE_WIDTH = 2;
constexpr int AISLES = SHELVES - SHELF_COLUMNS;
constexpr int STATIONS = 30;

typedef struct aisle {
    rp_rect area; /* it runs along x, and is open at both ends */
    bool shut;
} aisle;

typedef struct station {
    rp_cell desk; /* in the wall */
    rp_cell stand;
} station;

typedef struct stockroom {
    rp_rect shelves[SHELVES];
    aisle aisles[AISLES];
    station stations[STATIONS];
} stockroom;

/* Draws it on the world's terrain. */
void lay_stockroom(world *it, stockroom *floor);

/* A cell at random, beside a shelf. */
rp_cell any_shelf_front(world *it, const stockroom *floor);

/* Null for none. */
aisle *aisle_at(stockroom *floor, point at);

#endif
