/* A warehouse of 24 by 18 metres, with people walking in it. */
#include "common/map_files.h"
#include "live/scenes/journey/journey.h"
#include "live/sim/terrain.h"

enum { PEOPLE = 24, SHELF_ROWS = 5, SHELF_COLUMNS = 4 };

/* In metres, and metres for each tick. */
static const double cell_size = 0.05, person_radius = 0.22, walking_pace = 0.014;

bool make_robot_map(world *it, const rp_costmap *frame, problem *why) {
    it->frame = *frame;
    it->frame.data = nullptr;
    it->body = robot_of_radius(it->def.radius, frame).radius / frame->resolution;
    return world_make_map(it, &robot_navigation, frame->width, frame->height, why);
}

void scatter_people(world *it, size_t count) {
    const double per_metre = 1 / it->frame.resolution, radius = person_radius * per_metre;
    scatter_obstacles(it, count, 0.9 * radius, 1.1 * radius, walking_pace * per_metre);
}

/* A shelf, or now and then two pallets in its place. */
static void lay_bay(world *it, box bay) {
    if (world_random(it, 0, 1) < 0.75) {
        lay_box(it, bay, WALL);
        return;
    }
    lay_box(it, (box){bay.x, bay.y - 2, 20, 20}, WALL);
    lay_box(it, (box){bay.x + bay.width - 20, bay.y - 2, 20, 20}, WALL);
}

static bool build_warehouse(world *it, problem *why) {
    const rp_costmap frame = {.format = RP_OCCUPANCY,
                              .width = SCENE_WIDTH,
                              .height = SCENE_HEIGHT,
                              .resolution = cell_size};
    if (!make_robot_map(it, &frame, why)) return false;
    lay_border(it, 3);
    for (int row = 0; row < SHELF_ROWS; row++)
        for (int column = 0; column < SHELF_COLUMNS; column++)
            lay_bay(it, (box){46 + 106 * column, 50 + 61 * row, 70, 16});
    if (!world_open(it, why)) return false;
    scatter_people(it, PEOPLE);
    return true;
}

const scene robot_scene = {
    .name = "robot",
    .build = build_warehouse,
};
