#include "live/scenes/forklift/warehouse.h"

#include "live/sim/terrain.h"

constexpr double DOOR_WIDTH = 1.2; /* the circle round the empty forklift is 1.39 across */
constexpr double WALL_THICKNESS = 0.2;
constexpr double PARTITION_X = 5;
constexpr double BAY_WIDTH = 1.3;
constexpr double BAY_DEPTH = 1.6;
constexpr double RACK_X = 7.5;
constexpr double RACK_DEPTH = 0.65;

static void lay(world *it, box area, material with) {
    lay_shape(it, in_floor_cells((shape){area, 0}), with);
}

/* So that what is drawn on top meets the walls. */
static double in_whole_cells(double metres) { return FLOOR_CELL * round(metres / FLOOR_CELL); }

static double random_length(world *it, double low, double high) {
    return in_whole_cells(world_random(it, low, high));
}

/* A rack along a wall, with the bays cut into it. */
static void lay_bays(world *it, bay *row, bool on_left) {
    const double x = on_left ? WALL_THICKNESS : FLOOR_WIDTH - WALL_THICKNESS - BAY_DEPTH;
    lay(it, (box){x, 0, BAY_DEPTH, FLOOR_HEIGHT}, WALL);
    for (size_t i = 0; i < BAYS_A_SIDE; i++) {
        const double y = 1.2 + 2.6 * (double)i + random_length(it, 0, 0.5);
        row[i] = (bay){
            .area = {x, y, BAY_DEPTH, BAY_WIDTH},
            .stand = {on_left ? x + BAY_DEPTH : x, y + BAY_WIDTH / 2, on_left ? acos(-1) : 0}};
        lay(it, row[i].area, GROUND);
    }
}

static void lay_partition(world *it) {
    lay(it, (box){PARTITION_X, 0, WALL_THICKNESS, FLOOR_HEIGHT}, WALL);
    for (size_t i = 0; i < DOORS; i++) {
        const double y = FLOOR_HEIGHT * (double)i / DOORS + random_length(it, 1.4, 3.4);
        lay(it, (box){PARTITION_X, y, WALL_THICKNESS, DOOR_WIDTH}, GROUND);
    }
}

/* Those between the walls may have a gap to cut through. */
static void lay_racks(world *it, box *racks) {
    const double pitch = (FLOOR_HEIGHT - 2 * WALL_THICKNESS - RACK_DEPTH) / (RACKS - 1);
    for (size_t i = 0; i < RACKS; i++) {
        const double y = in_whole_cells(WALL_THICKNESS + (double)i * pitch);
        racks[i] = (box){RACK_X, y, RACK_SLOTS * RACK_DEPTH, RACK_DEPTH};
        lay(it, racks[i], WALL);
        if (i == 0 || i == RACKS - 1 || world_random(it, 0, 1) > 0.4) continue;
        const double x = RACK_X + RACK_DEPTH * floor(world_random(it, 1, RACK_SLOTS - 3));
        lay(it, (box){x, y, 3 * RACK_DEPTH, RACK_DEPTH}, GROUND);
    }
}

void lay_warehouse(world *it, warehouse *floor) {
    lay_border(it, WALL_THICKNESS / FLOOR_CELL);
    lay_bays(it, floor->bays, true);
    lay_bays(it, floor->bays + BAYS_A_SIDE, false);
    lay_partition(it);
    lay_racks(it, floor->racks);
}
