/* What drawing needs from a robot's world. */
#ifndef DEMO_COMMON_ROBOT_PICTURE_H
#define DEMO_COMMON_ROBOT_PICTURE_H

#include "common/map_picture.h"

#include <replan/robot.h>

/* On a robot's grid. */
static inline uint8_t free_space_weight(rp_unknown_space unknown) {
    return unknown == RP_UNKNOWN_LAST_RESORT ? 5 : 50;
}

/* Between metres in the world, and fractions of cells on the map. */
point pose_on_map(const rp_costmap *map, rp_pose pose);
rp_pose point_in_world(const rp_costmap *map, point on_map);

uint8_t mark_of_occupancy(uint8_t occupancy);

/* With no colour ramp yet. */
map_picture robot_picture(const rp_robot *robot, rp_unknown_space unknown, const uint8_t *marks);

#endif
