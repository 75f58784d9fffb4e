/* Lays poses in metres along the track. Every corner is kept, so the line from each pose to the
 * next is part of a line that was checked. */
#include "robot/robot.h"

constexpr double LEAST_SPACING = 0.1; /* in cells; it bounds the memory that poses take */

rp_status rp_draw_poses(rp_robot *robot, rp_poses *poses, double spacing, rp_pose *at, rp_pose to) {
    const double resolution = robot->map.costs.resolution;
    const rp_pose from = *at;
    const double dx = to.x - from.x, dy = to.y - from.y, length = sqrt(dx * dx + dy * dy);
    if (length < RP_HAIR / 2 * resolution) return RP_OK;
    const double pieces =
        spacing > 0 ? length / rp_greater(spacing, LEAST_SPACING * resolution) : 1;
    const size_t count = (size_t)rp_greater(ceil(pieces - 1e-9), 1);
    if (!RP_ARRAY_RESERVE(&robot->memory, poses->list, poses->list.count + count))
        return RP_OUT_OF_MEMORY;

    const rp_pose step = {dx / (double)count, dy / (double)count, atan2(dy, dx)};
    rp_pose *const laid = poses->list.items + poses->list.count;
    for (int32_t i = 0; i < (int32_t)count; i++)
        laid[i] = (rp_pose){from.x + i * step.x, from.y + i * step.y, step.yaw};
    poses->list.count += count;
    poses->length += length;
    *at = (rp_pose){to.x, to.y, step.yaw};
    return RP_OK;
}

/* In cells; infinite if all of the track is known. */
static double known_length(const rp_inflated_map *map, const rp_track *track) {
    const rp_vector *const points = track->points.items;
    double length = 0;
    for (size_t i = 1; i < track->points.count; i++) {
        const double known = rp_clear_fraction(map, RP_UNKNOWN_SPACE, points[i - 1], points[i]);
        length += known * rp_apart(points[i - 1], points[i]);
        if (known < 1) return length;
    }
    return INFINITY;
}

rp_status rp_lay_poses(rp_robot *robot, rp_pose start, const rp_pose *end) {
    const rp_costmap *const frame = &robot->map.costs;
    const rp_track *const track = &robot->track;
    rp_poses *const poses = &robot->poses;
    size_t approach_from = SIZE_MAX;
    rp_clear_poses(poses);
    rp_pose at = start;
    for (size_t i = 0; i < track->points.count; i++) {
        const bool is_end = end && i + 1 == track->points.count;
        if (i > 0 || is_end)
            RP_TRY(rp_draw_poses(robot, poses, robot->def.spacing, &at,
                                 is_end ? *end : rp_pose_of(frame, track->points.items[i])));
        if (i == 1 && track->escapes) poses->escaping = poses->list.count;
        if (i == track->approach_from) approach_from = poses->list.count;
    }
    if (!RP_ARRAY_PUSH(&robot->memory, poses->list, end ? *end : at)) return RP_OUT_OF_MEMORY;
    poses->approaching = poses->list.count - RP_MIN(approach_from, poses->list.count);
    poses->known_clear =
        rp_lesser(known_length(&robot->map, track) * frame->resolution, poses->length);
    return RP_OK;
}
