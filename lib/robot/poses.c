#include "robot/poses.h"

#include "costmap/clearance.h"

static const double LEAST_SPACING = 0.1; /* in cells; it bounds the memory that poses take */

static rp_point centre_of(const rp_inflated_map *map, rp_cell cell) {
    const rp_rect bounds = map->weights.grid->bounds;
    return (rp_point){cell.x - bounds.x + 0.5, cell.y - bounds.y + 0.5};
}

/* A course's lines were checked from centre to centre, but the robot and its goal lie anywhere in
 * their cells. Finds where such a point can join the line from its cell's centre to `far`. */
static rp_point tie_in(const rp_grid *grid, rp_point point, rp_point centre, rp_point far) {
    while (fabs(far.x - centre.x) + fabs(far.y - centre.y) > 0.5) {
        if (rp_line_is_clear(grid, point, far)) return far;
        far = (rp_point){(centre.x + far.x) / 2, (centre.y + far.y) / 2};
    }
    return centre;
}

typedef struct pen {
    rp_poses *poses;
    const rp_inflated_map *map;
    rp_pose at;
    rp_point point; /* the same place */
} pen;

/* Adds the poses from where the pen is up to, but without, `to`. */
static rp_status draw_to(pen *out, rp_pose to) {
    const double resolution = out->map->costs.resolution, spacing = out->poses->spacing;
    const rp_pose from = out->at;
    const double dx = to.x - from.x, dy = to.y - from.y, length = hypot(dx, dy);
    if (length < RP_HAIR / 2 * resolution) return RP_OK;
    const double pieces = spacing > 0 ? length / fmax(spacing, LEAST_SPACING * resolution) : 1;
    const size_t count = (size_t)fmax(ceil(pieces - 1e-9), 1);
    rp_poses *const poses = out->poses;
    if (!RP_ARRAY_RESERVE(out->map->memory, poses->list, poses->list.count + count))
        return RP_OUT_OF_MEMORY;

    const rp_pose step = {dx / (double)count, dy / (double)count, atan2(dy, dx)};
    rp_pose *const laid = poses->list.items + poses->list.count;
    for (int32_t i = 0; i < (int32_t)count; i++)
        laid[i] = (rp_pose){from.x + i * step.x, from.y + i * step.y, step.yaw};
    poses->list.count += count;
    poses->length += length;
    out->at = to;
    return RP_OK;
}

static rp_status draw_to_point(pen *out, rp_point to) {
    out->point = to;
    return draw_to(out, rp_pose_of(&out->map->costs, to));
}

static rp_status draw_escape(pen *out, const rp_journey *journey) {
    for (size_t i = 1; i < journey->escape_count; i++)
        RP_TRY(draw_to_point(out, centre_of(out->map, journey->escape[i])));
    RP_TRY(draw_to_point(out, centre_of(out->map, journey->course->corners.items[0])));
    out->poses->escaping = out->poses->list.count;
    return RP_OK;
}

/* Draws all of the course but the last line to the goal itself. */
static rp_status draw_course(pen *out, const rp_journey *journey) {
    const rp_grid *const grid = out->map->weights.grid;
    const rp_cell *const corners = journey->course->corners.items;
    const size_t last = journey->course->corners.count - 1;
    const rp_point end = centre_of(out->map, corners[last]);
    const rp_point goal =
        journey->reaches_goal ? rp_point_of(&out->map->costs, journey->goal) : end;
    if (last == 0 || (last == 1 && rp_line_is_clear(grid, out->point, goal))) return RP_OK;

    if (journey->escape_count == 0) {
        const rp_point second = centre_of(out->map, corners[1]);
        const rp_point first = centre_of(out->map, corners[0]);
        /* A course of one line leaves its second half for the goal to join. */
        const rp_point middle = {(first.x + second.x) / 2, (first.y + second.y) / 2};
        RP_TRY(draw_to_point(out, tie_in(grid, out->point, first, last == 1 ? middle : second)));
    }
    for (size_t i = 1; i < last; i++) RP_TRY(draw_to_point(out, centre_of(out->map, corners[i])));
    return draw_to_point(out, tie_in(grid, goal, end, out->point));
}

rp_status rp_poses_lay(rp_poses *poses, const rp_inflated_map *map, const rp_journey *journey) {
    poses->list.count = poses->escaping = 0;
    poses->length = 0;
    pen out = {poses, map, journey->start, rp_point_of(&map->costs, journey->start)};
    if (journey->escape_count > 0) RP_TRY(draw_escape(&out, journey));
    RP_TRY(draw_course(&out, journey));

    rp_pose end = journey->goal;
    if (!journey->reaches_goal) {
        end = rp_pose_of(&map->costs, centre_of(map, rp_course_end(journey->course)));
        end.yaw = journey->goal.yaw;
    }
    RP_TRY(draw_to(&out, end));
    return RP_ARRAY_PUSH(map->memory, poses->list, end) ? RP_OK : RP_OUT_OF_MEMORY;
}
