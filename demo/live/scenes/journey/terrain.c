/* Fields, mud and crags, with winding roads between villages. A guess by distance must take all of
 * it for road, so a search spreads widely unless an index guides it. */
#include "live/sim/terrain.h"
#include "live/scenes/journey/journey.h"

#include <string.h>

constexpr int LAND_WIDTH = 640;
constexpr int LAND_HEIGHT = 480;
constexpr int COLUMNS = 6;
constexpr int ROWS = 5;
enum { ROAD_RADIUS = 3, VILLAGE_RADIUS = 10, CARTS = 24 };

static const double half_turn = 3.141592653589793, share_of_side_roads = 0.45;

static void lay_road(world *it, point from, point to) {
    const double bow = world_random(it, -0.2, 0.2), wiggle = world_random(it, -0.07, 0.07);
    const int dabs = (int)distance(from, to);
    for (int i = 0; i < dabs; i++) {
        const double share = (double)i / dabs;
        const double aside = bow * sin(half_turn * share) + wiggle * sin(3 * half_turn * share);
        const point on_line = between(from, to, share);
        const point at = {on_line.x - aside * (to.y - from.y), on_line.y + aside * (to.x - from.x)};
        lay_shape(it, disc(at, ROAD_RADIUS), GROUND);
    }
}

/* Each village has a road to the west or the north, so that all are joined. Some have both. */
static void lay_villages(world *it) {
    point villages[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const double x = (column + world_random(it, 0.2, 0.8)) * it->width / COLUMNS;
            const double y = (row + world_random(it, 0.2, 0.8)) * it->height / ROWS;
            const point here = villages[row][column] = (point){x, y};
            lay_shape(it, disc(here, VILLAGE_RADIUS), GROUND);
            const bool both = world_random(it, 0, 1) < share_of_side_roads;
            const bool westward = world_random(it, 0, 1) < 0.5;
            if (column > 0 && (row == 0 || both || westward))
                lay_road(it, here, villages[row][column - 1]);
            if (row > 0 && (column == 0 || both || !westward))
                lay_road(it, here, villages[row - 1][column]);
        }
}

static bool build_terrain(world *it, problem *why) {
    if (!world_make_map(it, &grid_navigation, LAND_WIDTH, LAND_HEIGHT, why)) return false;
    memset(it->terrain, ROUGH_WEIGHT, world_area(it));
    lay_blobs(it, 56, 0.52, HEAVY);
    lay_blobs(it, 36, 0.72, WALL);
    lay_villages(it);
    if (!world_open(it, why)) return false;
    scatter_obstacles(it, CARTS, 3, 5, 0.3);
    return true;
}

const scene terrain_scene = {
    .name = "terrain",
    .build = build_terrain,
};
