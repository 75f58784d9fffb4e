/* The user's own map, with obstacles let loose on it. Drag the unit or the goal to where you want
 * them. */
#include "common/map_files.h"
#include "live/scenes/journey/journey.h"

#include <stdlib.h>
#include <string.h>

static const double square_metres_for_each_person = 25;
constexpr int MOST_PEOPLE = 60;
constexpr int CELLS_AT_MOST = 4096 * 4096;

static bool load_terrain(world *it, bool for_robot, problem *why) {
    const char *const path = it->def.file;
    rp_costmap frame = {};
    rp_grid *grid = nullptr;
    uint8_t *const cells = for_robot ? load_robot_file(path, &frame, why)
                                     : load_grid_file(path, rp_grid_defaults(), &grid, why);
    if (grid)
        frame = (rp_costmap){.width = rp_grid_bounds(grid).width,
                             .height = rp_grid_bounds(grid).height};
    rp_grid_destroy(grid);
    if (!cells) return false;
    bool made = frame.width * frame.height <= CELLS_AT_MOST ||
                FAIL(why, RP_TOO_LARGE,
                     "%s has more cells than 4096x4096, the most that the demo plays on", path);
    made =
        made && (for_robot ? make_robot_map(it, &frame, why)
                           : world_make_map(it, &grid_navigation, frame.width, frame.height, why));
    if (made) memcpy(it->terrain, cells, world_area(it));
    free(cells);
    return made;
}

static bool build_from_file(world *it, problem *why) {
    const file_kind kind = kind_of_file(it->def.file);
    if (kind != GRID_FILE && kind != ROBOT_FILE)
        return FAIL_USAGE(why, "%s is not a .map or a .yaml map", it->def.file);
    if (!load_terrain(it, kind == ROBOT_FILE, why) || !world_open(it, why)) return false;

    double open = 0;
    for (size_t i = 0; i < world_area(it); i++)
        open += it->terrain[i] == it->navigation->values[GROUND];
    if (kind == ROBOT_FILE) {
        const double area = open * it->frame.resolution * it->frame.resolution;
        scatter_people(it, (size_t)MIN(area / square_metres_for_each_person, MOST_PEOPLE));
    } else {
        const double radius = clamp(sqrt(open) / 60, 0.8, 6);
        scatter_obstacles(it, (size_t)(open / (120 * radius * radius)), 0.6 * radius, radius,
                          MIN(0.5 * it->speed, 0.4));
    }
    return true;
}

const scene file_scene = {
    .name = "file",
    .build = build_from_file,
};
