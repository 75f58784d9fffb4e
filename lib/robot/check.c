/* What the robot's costmap says of poses that the caller gives. */
#include "robot/robot.h"

/* Unknown space is measured in pieces of this many cells. Each that touches any counts whole, so
 * less is more exact, and slower. */
constexpr double PIECE = 0.25;

static double unknown_length(const rp_inflated_map *map, rp_vector from, rp_vector to) {
    if (rp_line_is_clear(map, RP_UNKNOWN_SPACE, from, to)) return 0;
    const double length = rp_apart(from, to);
    const int32_t pieces = (int32_t)(length / PIECE) + 1;
    int32_t unknown = 0;
    for (int32_t i = 0; i < pieces; i++)
        unknown +=
            !rp_line_is_clear(map, RP_UNKNOWN_SPACE, rp_between(from, to, (double)i / pieces),
                              rp_between(from, to, (i + 1.0) / pieces));
    return length * unknown / pieces;
}

rp_status rp_robot_check(const rp_robot *robot, const rp_pose *poses, size_t count,
                         rp_pose_check *check) {
    if (!robot || !robot->map.given || !poses || count == 0 || !check) return RP_INVALID_ARGUMENT;
    const rp_inflated_map *const map = &robot->map;
    for (size_t i = 0; i < count; i++) {
        if (!rp_pose_is_finite(poses[i])) return RP_INVALID_ARGUMENT;
        if (!rp_is_on_map(&map->costs, rp_point_of(&map->costs, poses[i]))) return RP_OUTSIDE_MAP;
    }

    const rp_obstacles obstacles = rp_obstacles_on(map);
    rp_pose_check found = {.safe = true, .first_unsafe = count, .clearance = INFINITY};
    rp_vector from = rp_point_of(&map->costs, poses[0]);
    for (size_t i = 0; i < count; i++) {
        const rp_vector to = rp_point_of(&map->costs, poses[i]);
        if (found.safe && !rp_line_is_clear(map, RP_OBSTACLES, from, to)) {
            found.safe = false;
            found.first_unsafe = i;
            found.blocked_by = rp_shown_cell(map, rp_blocker_of(map, from, to));
        }
        /* If the first pose finds no obstacle, there is none. */
        if (i == 0 || isfinite(found.clearance))
            found.clearance = rp_nearest_obstacle(&obstacles, from, to, found.clearance).distance;
        found.unknown_length += unknown_length(map, from, to);
        from = to;
    }
    found.clearance *= map->costs.resolution;
    found.unknown_length *= map->costs.resolution;
    *check = found;
    return RP_OK;
}

double rp_robot_clearance(const rp_robot *robot, rp_pose point) {
    rp_pose_check check;
    const rp_status status = rp_robot_check(robot, &point, 1, &check);
    return status == RP_OK ? check.clearance : status == RP_OUTSIDE_MAP ? 0 : NAN;
}
