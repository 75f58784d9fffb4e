/* The forklift's floor: a dock and a store, with narrow doors between them. All in metres. */
#ifndef DEMO_LIVE_SCENES_FORKLIFT_WAREHOUSE_H
#define DEMO_LIVE_SCENES_FORKLIFT_WAREHOUSE_H

#include "live/sim/world.h"

constexpr double FLOOR_WIDTH = 16;
constexpr double FLOOR_HEIGHT = 12;
constexpr double FLOOR_CELL = 0.05;
constexpr size_t BAYS_A_SIDE = 4;
constexpr size_t BAYS = 2 * BAYS_A_SIDE;
constexpr size_t DOORS = 2;
constexpr size_t RACKS = 5;
constexpr int RACK_SLOTS = 7; /* squares, along each */

/* Too narrow to turn in. */
typedef struct bay {
    box area;
    rp_pose stand; /* of a forklift whose forks are under the pallet */
    bool full;
    bool mapped; /* its pallet is on the costmap, as it cannot be while the forks need the room */
} bay;

typedef struct warehouse {
    bay bays[BAYS];   /* the dock's, then the store's */
    box racks[RACKS]; /* with any gap in them */
} warehouse;

/* Draws the terrain. The bays are empty. */
void lay_warehouse(world *it, warehouse *floor);

static inline shape in_floor_cells(shape it) {
    const box core = it.core;
    return (shape){{core.x / FLOOR_CELL, core.y / FLOOR_CELL, core.width / FLOOR_CELL,
                    core.height / FLOOR_CELL},
                   it.radius / FLOOR_CELL};
}

#endif
