#include "robot/course.h"

#include <math.h>
#include <string.h>

/* A join must save one part in this many of its line. More adds corners for smaller savings. */
enum { WORTH_A_CORNER = 200 };

/* The point of a course that is nearest to the robot. */
typedef struct foot {
    size_t next;     /* the corner that follows it */
    double fraction; /* of the way there from the one before */
    double square;   /* of its distance from the robot, in cells */
} foot;

rp_status rp_course_set(rp_course *course, rp_memory *memory, const rp_grid *grid,
                        const rp_grid_path *path) {
    /* Room to spare, so that a later detour needs no allocation. */
    if (path->count > course->corners.capacity &&
        !RP_ARRAY_RESERVE(memory, course->corners, 2 * path->count))
        return RP_OUT_OF_MEMORY;
    rp_cell *const corners = course->corners.items;
    course->corners.count = course->any_angle
                                ? rp_smooth(grid, path->cells, path->count, corners)
                                : rp_turning_points(path->cells, path->count, corners);
    course->cost =
        course->any_angle ? rp_lines_cost(grid, corners, course->corners.count) : path->exact_cost;
    return RP_OK;
}

static rp_cell corner_before(const rp_course *course, size_t index) {
    return course->corners.items[index > 0 ? index - 1 : 0];
}

static foot find_foot(const rp_course *course, rp_cell robot) {
    foot nearest = {.square = INFINITY};
    for (size_t next = 0; next < course->corners.count; next++) {
        const rp_cell from = corner_before(course, next), to = course->corners.items[next];
        const double dx = to.x - from.x, dy = to.y - from.y;
        const double x = robot.x - from.x, y = robot.y - from.y;
        const double along = (x * dx + y * dy) / RP_MAX(dx * dx + dy * dy, 1);
        const double fraction = along < 0 ? 0 : RP_MIN(along, 1);
        const double off_x = x - fraction * dx, off_y = y - fraction * dy;
        const double square = off_x * off_x + off_y * off_y;
        if (square <= nearest.square) nearest = (foot){next, fraction, square};
    }
    return nearest;
}

static bool is_octile(rp_cell from, rp_cell to) {
    return from.x == to.x || from.y == to.y || rp_gap(from.x, to.x) == rp_gap(from.y, to.y);
}

static int64_t cost_through(const rp_course *course, const rp_grid *grid, rp_cell from, rp_cell via,
                            rp_cell to) {
    if (!course->any_angle && !(is_octile(from, via) && is_octile(via, to))) return RP_INFINITE;
    return rp_lines_cost(grid, (const rp_cell[]){from, via, to}, 3);
}

/* Finds the best cell to make for on the robot's line: its end, or one a little ahead, since a
 * line that skirts costly ground may cross it if it begins one cell aside. */
static bool find_join(const rp_course *course, const rp_grid *grid, rp_cell robot, foot nearest,
                      rp_cell *join) {
    const rp_cell from = corner_before(course, nearest.next),
                  to = course->corners.items[nearest.next];
    *join = to;
    int64_t least = cost_through(course, grid, robot, to, to);
    const int32_t span = rp_span(from, to), passed = (int32_t)(nearest.fraction * span);
    const int32_t farthest = passed + 2 + (int32_t)(2 * sqrt(nearest.square));
    for (int32_t step = RP_MIN(farthest, span - 1); step >= passed; step--) {
        const double fraction = (double)step / span;
        const rp_cell via = {from.x + (int32_t)lround(fraction * (to.x - from.x)),
                             from.y + (int32_t)lround(fraction * (to.y - from.y))};
        const int64_t cost = cost_through(course, grid, robot, via, to);
        if (cost < least - least / WORTH_A_CORNER) {
            least = cost;
            *join = via;
        }
    }
    return least != RP_INFINITE;
}

rp_status rp_course_resume(rp_course *course, rp_memory *memory, const rp_grid *grid, rp_cell robot,
                           int32_t slack) {
    if (course->corners.count == 0) return RP_OK;
    const foot nearest = find_foot(course, robot);
    rp_cell join;
    if (nearest.square > (double)slack * slack || !find_join(course, grid, robot, nearest, &join)) {
        course->corners.count = 0;
        return RP_OK;
    }

    const rp_cell next = course->corners.items[nearest.next];
    rp_cell head[2];
    size_t added = 0;
    if (!rp_same_cell(robot, join)) head[added++] = robot;
    if (!rp_same_cell(join, next)) head[added++] = join;
    const size_t kept = course->corners.count - nearest.next;
    if (!RP_ARRAY_RESERVE(memory, course->corners, added + kept)) return RP_OUT_OF_MEMORY;
    rp_cell *const corners = course->corners.items;
    memmove(corners + added, corners + nearest.next, kept * sizeof *corners);
    memcpy(corners, head, added * sizeof *corners);
    course->cost = rp_lines_cost(grid, corners, added + kept);
    course->corners.count = course->cost == RP_INFINITE ? 0 : added + kept;
    return RP_OK;
}
