#include "common/robot_picture.h"

#include "common/map_files.h"

#include <math.h>

point pose_on_map(const rp_costmap *map, rp_pose pose) {
    const double x = pose.x - map->origin.x, y = pose.y - map->origin.y;
    const double c = cos(map->origin.yaw), s = sin(map->origin.yaw);
    return (point){(c * x + s * y) / map->resolution, (c * y - s * x) / map->resolution};
}

rp_pose point_in_world(const rp_costmap *map, point on_map) {
    const double x = on_map.x * map->resolution, y = on_map.y * map->resolution;
    const double c = cos(map->origin.yaw), s = sin(map->origin.yaw);
    return (rp_pose){map->origin.x + c * x - s * y, map->origin.y + s * x + c * y, 0};
}

uint8_t mark_of_occupancy(uint8_t occupancy) {
    if (occupancy == NEVER_SEEN) return MARK_UNKNOWN;
    return occupancy >= LIKELY_OCCUPIED ? MARK_NONE : MARK_NO_OBSTACLE;
}

map_picture robot_picture(const rp_robot *robot, rp_unknown_space unknown, const uint8_t *marks) {
    const uint8_t lightest = free_space_weight(unknown);
    return (map_picture){.grid = rp_robot_grid(robot),
                         .planner = rp_robot_planner(robot),
                         .marks = marks,
                         .lightest = lightest,
                         .heaviest = (uint8_t)(5 * lightest)};
}
