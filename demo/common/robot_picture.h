/* What drawing needs from a robot's world. */
#ifndef DEMO_COMMON_ROBOT_PICTURE_H
#define DEMO_COMMON_ROBOT_PICTURE_H

#include "common/map_picture.h"

#include <replan/robot.h>

/* On a robot's grid. */
enum { FREE_SPACE_WEIGHT = 50, UNKNOWN_SPACE_WEIGHT = 253 };

/* Between metres in the world, and fractions of cells on the map. */
point pose_on_map(const rp_costmap *map, rp_pose pose);
rp_pose point_in_world(const rp_costmap *map, point on_map);

uint8_t mark_of_occupancy(uint8_t occupancy);

/* With no colour ramp yet. */
map_picture robot_picture(const rp_robot *robot, const uint8_t *marks);

#endif
