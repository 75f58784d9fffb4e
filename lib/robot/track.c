/* A course runs between the centres of cells, but the robot and its goal lie anywhere. */
#include "robot/robot.h"

/* A corner within this many cells of an end may lie behind it, and is cut if it can be. */
constexpr double BESIDE = 1.5;

rp_status rp_extend_track(rp_robot *robot, rp_vector to) {
    return RP_ARRAY_PUSH(&robot->memory, robot->track.points, to) ? RP_OK : RP_OUT_OF_MEMORY;
}

static bool is_clear(const rp_inflated_map *map, rp_vector a, rp_vector b) {
    return rp_line_is_clear(map, RP_OBSTACLES, a, b);
}

/* The farthest point of a clear line that `end` can join, given that it can reach `near`. */
static rp_vector tie_in(const rp_inflated_map *map, rp_vector end, rp_vector near, rp_vector far) {
    const rp_vector level = rp_nearest_point(near, far, end);
    for (; rp_apart(level, far) > BESIDE / 3; far = rp_between(level, far, 0.5))
        if (is_clear(map, end, far)) return far;
    return is_clear(map, end, far) ? far : is_clear(map, end, level) ? level : near;
}

/* Straightens the lines that leave the point at `first`. Points that are cut become copies of the
 * next, which take no poses. `step` is the way to the others, of which there are `count`. */
static void straighten_end(const rp_inflated_map *map, rp_vector *first, ptrdiff_t step,
                           size_t count) {
    rp_vector *near = first + step;
    for (; count > 2 && rp_apart(*first, near[step]) < BESIDE && is_clear(map, *first, near[step]);
         count--)
        near += step;
    if (count < 2) return;
    const rp_vector tie = tie_in(map, *first, *near, near[step]);
    for (; near != first; near -= step) *near = tie;
}

static void drop_repeats(rp_track *track, size_t from) {
    rp_vector *const points = track->points.items;
    size_t kept = from + 1;
    for (size_t i = kept; i < track->points.count; i++)
        if (rp_squared_distance(points[i], points[kept - 1]) > 0) points[kept++] = points[i];
    track->points.count = kept;
}

rp_status rp_lay_track(rp_robot *robot, rp_vector at, const rp_escape *escape,
                       const rp_vector *end) {
    const rp_inflated_map *const map = &robot->map;
    const rp_stretch course = rp_all_of(&robot->held);
    rp_track *const track = &robot->track;
    const bool leaves = rp_squared_distance(at, escape->point) > 0;
    track->escapes = leaves && !is_clear(map, at, escape->point);
    track->approach_from = SIZE_MAX;
    track->points.count = 0;
    RP_TRY(rp_extend_track(robot, at));
    if (leaves) RP_TRY(rp_extend_track(robot, escape->point));
    const size_t clear = rp_first_blocked(course);
    for (size_t i = 0; i < clear; i++)
        RP_TRY(rp_extend_track(robot, rp_centre_of(map, course.corners[i])));
    if (end) RP_TRY(rp_extend_track(robot, *end));

    const size_t first = track->escapes;
    straighten_end(map, track->points.items + first, 1, track->points.count - 1 - first);
    drop_repeats(track, first);
    const size_t last = track->points.count - 1;
    if (end && last > first) straighten_end(map, track->points.items + last, -1, last - first);
    drop_repeats(track, first);
    return RP_OK;
}

void rp_cut_track(rp_track *track, rp_vector centre, double radius) {
    rp_vector *const points = track->points.items;
    for (size_t i = track->escapes; i + 1 < track->points.count; i++) {
        const rp_vector leg = rp_offset(points[i], points[i + 1]),
                        off = rp_offset(points[i], centre);
        const double square = rp_dot(leg, leg), along = rp_dot(off, leg) / square;
        const double outside = (rp_dot(off, off) - radius * radius) / square;
        if (outside > 0 && (along < 0 || along * along < outside)) continue;
        const double fraction = outside > 0 ? along - sqrt(along * along - outside) : 0;
        if (fraction > 1) continue;
        points[i + 1] = rp_moved(points[i], leg, fraction);
        track->points.count = i + 2;
        return;
    }
}
