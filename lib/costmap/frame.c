/* With no yaw these are exactly Nav2's sums, since the sine is then 0 and the cosine 1. */
#include "costmap/frame.h"

rp_vector rp_point_of(const rp_costmap *map, rp_pose pose) {
    const double cosine = cos(map->origin.yaw), sine = sin(map->origin.yaw);
    const double x = pose.x - map->origin.x, y = pose.y - map->origin.y;
    return (rp_vector){(cosine * x + sine * y) / map->resolution,
                       (cosine * y - sine * x) / map->resolution};
}

rp_pose rp_pose_of(const rp_costmap *map, rp_vector point) {
    const double cosine = cos(map->origin.yaw), sine = sin(map->origin.yaw);
    const double x = point.x * map->resolution, y = point.y * map->resolution;
    return (rp_pose){map->origin.x + (cosine * x - sine * y),
                     map->origin.y + (sine * x + cosine * y), map->origin.yaw};
}

bool rp_costmap_cell(const rp_costmap *map, rp_pose point, rp_cell *cell) {
    if (!map || !cell) return false;
    const rp_vector at = rp_point_of(map, point);
    if (!rp_is_on_map(map, at)) return false;
    *cell = rp_cell_under(at);
    return true;
}

rp_pose rp_costmap_centre(const rp_costmap *map, rp_cell cell) {
    if (!map) return (rp_pose){NAN, NAN, NAN};
    return rp_pose_of(map, rp_middle_of(cell));
}
