/* Between metres in the world and cells of a costmap. */
#ifndef RP_COSTMAP_FRAME_H
#define RP_COSTMAP_FRAME_H

#include <replan/costmap.h>

#include <math.h>

/* A place on a costmap, in cells from its origin. Cell (0,0) has its centre at (0.5, 0.5). */
typedef struct rp_point {
    double x, y;
} rp_point;

rp_point rp_point_of(const rp_costmap *map, rp_pose pose);
/* With the map's yaw. */
rp_pose rp_pose_of(const rp_costmap *map, rp_point point);

static inline bool rp_pose_is_finite(rp_pose pose) {
    return isfinite(pose.x) && isfinite(pose.y) && isfinite(pose.yaw);
}

/* The whole cells in a distance, but at most `limit`. A resolution that has been through a float,
 * as in ROS messages, loses no cell. */
static inline int32_t rp_cells_in(const rp_costmap *map, double metres, int32_t limit) {
    return (int32_t)fmin(metres / map->resolution * (1 + 1e-6), limit);
}

#endif
