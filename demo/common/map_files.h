/* Telling kinds of file apart, and opening the ones that are maps. */
#ifndef DEMO_COMMON_MAP_FILES_H
#define DEMO_COMMON_MAP_FILES_H

#include "common/problem.h"

#include <replan/robot.h>

/* In metres, as in Nav2's default settings. */
constexpr double ASSUMED_RADIUS = 0.22;

/* The values of an occupancy grid, as bytes. A robot takes the likely ones for walls. */
enum { FREE = 0, LIKELY_OCCUPIED = 65, OCCUPIED = 100, NEVER_SEEN = 255 };

typedef enum file_kind { GRID_FILE, ROBOT_FILE, GRAPH_FILE, SCENARIO_FILE, OTHER_FILE } file_kind;

/* By the ending of its name. */
file_kind kind_of_file(const char *path);

/* What follows the last slash or backslash. */
const char *base_name(const char *path);

/* Refuses to save a picture over a map, or over the image of `input`. Either may be null. */
bool check_picture_name(const char *picture, const char *input, problem *why);

/* These give the map's cells row by row, for the caller to free; or null. */

/* Destroy `*grid` in either case. */
uint8_t *load_grid_file(const char *path, rp_grid_def def, rp_grid **grid, problem *why);
/* The cells are `map->data` too. */
uint8_t *load_robot_file(const char *path, rp_costmap *map, problem *why);

/* Settings for a robot on that map, with a pose for each cell of its path. A radius of NaN stands
 * for the assumed one. */
rp_robot_def robot_of_radius(double radius, const rp_costmap *map);

#endif
