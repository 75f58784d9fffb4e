#include "robot/course.h"

/* A join must save one part in this many of its line. More adds corners for smaller savings. */
enum { WORTH_A_CORNER = 200 };

static rp_point corner_before(rp_stretch stretch, size_t corner) {
    return rp_point_at(stretch.corners[corner > 0 ? corner - 1 : 0]);
}

rp_point rp_leg_of(rp_stretch stretch, size_t corner) {
    return rp_offset(corner_before(stretch, corner), rp_point_at(stretch.corners[corner]));
}

double rp_stretch_length(rp_stretch stretch) {
    double sum = 0;
    for (size_t i = 1; i < stretch.count; i++)
        sum += rp_apart(corner_before(stretch, i), rp_point_at(stretch.corners[i]));
    return sum;
}

int64_t rp_stretch_cost(rp_stretch stretch) {
    int64_t sum = 0;
    for (size_t i = 1; i < stretch.count; i++) sum = rp_add_costs(sum, stretch.legs[i]);
    return sum;
}

size_t rp_first_blocked(rp_stretch stretch) {
    size_t corner = 1;
    while (corner < stretch.count && stretch.legs[corner] != RP_INFINITE) corner++;
    return corner;
}

rp_blockage rp_find_blockage(const rp_grid *grid, rp_stretch stretch) {
    size_t corner = rp_first_blocked(stretch);
    rp_blockage found = {stretch.corners[corner], stretch.corners[corner]};
    bool inside = false;
    do {
        const rp_point from = corner_before(stretch, corner), leg = rp_leg_of(stretch, corner);
        const int32_t span = rp_span(stretch.corners[corner - 1], stretch.corners[corner]);
        for (int32_t step = 1; step <= span; step++) {
            found.beyond = rp_nearest_cell(rp_moved(from, leg, (double)step / span));
            const bool blocked = rp_grid_weight(grid, found.beyond) == RP_BLOCKED;
            if (inside && !blocked) return found;
            if (blocked && !inside) found.first = found.beyond;
            inside = blocked;
        }
    } while (inside && ++corner < stretch.count);
    return found;
}

/* Of a point from the box round a leg. It is quick, and rules most legs out. */
static double squared_gap(rp_point point, rp_point from, rp_point to) {
    const double x = fabs(2 * point.x - from.x - to.x) - fabs(to.x - from.x);
    const double y = fabs(2 * point.y - from.y - to.y) - fabs(to.y - from.y);
    return (x + fabs(x)) * (x + fabs(x)) / 16 + (y + fabs(y)) * (y + fabs(y)) / 16;
}

rp_foot rp_find_foot(rp_stretch stretch, rp_point point, double near_enough) {
    rp_foot nearest = {0};
    double least = INFINITY;
    for (size_t next = 0; next < stretch.count && least >= near_enough * near_enough; next++) {
        const rp_point from = corner_before(stretch, next), to = rp_point_at(stretch.corners[next]);
        if (squared_gap(point, from, to) > least) continue;
        const rp_point foot = rp_between(from, to, rp_nearest_fraction(from, to, point));
        const double square = rp_squared_distance(foot, point);
        if (square > least) continue;
        least = square;
        nearest = (rp_foot){next, foot, 0};
    }
    nearest.distance = sqrt(least);
    return nearest;
}

rp_foot rp_widest_gap(rp_stretch one, rp_stretch other) {
    rp_foot widest = {.point = rp_point_at(one.corners[0])};
    for (size_t i = 1; i < one.count; i++) {
        const rp_point corner = rp_point_at(one.corners[i]);
        const double gap = rp_find_foot(other, corner, widest.distance).distance;
        if (gap > widest.distance) widest = (rp_foot){i, corner, gap};
    }
    for (size_t i = 1; i < other.count; i++) {
        const rp_foot foot = rp_find_foot(one, rp_point_at(other.corners[i]), widest.distance);
        if (foot.distance > widest.distance) widest = foot;
    }
    return widest;
}

void rp_course_destroy(rp_course *course, rp_memory *memory) {
    RP_ARRAY_RELEASE(memory, course->corners);
    RP_ARRAY_RELEASE(memory, course->legs);
}

rp_status rp_course_reserve(rp_course *course, rp_memory *memory, size_t corners) {
    return RP_ARRAY_RESERVE(memory, course->corners, corners) &&
                   RP_ARRAY_RESERVE(memory, course->legs, corners)
               ? RP_OK
               : RP_OUT_OF_MEMORY;
}

rp_status rp_course_append(rp_course *course, rp_memory *memory, rp_stretch stretch) {
    RP_TRY(rp_course_reserve(course, memory, course->corners.count + stretch.count));
    for (size_t i = course->corners.count > 0; i < stretch.count; i++) {
        course->legs.items[course->corners.count] = i > 0 ? stretch.legs[i] : 0;
        course->corners.items[course->corners.count++] = stretch.corners[i];
    }
    course->cost = rp_add_costs(course->cost, rp_stretch_cost(stretch));
    return RP_OK;
}

rp_status rp_course_set(rp_course *course, const rp_course_rules *rules, const rp_grid_path *path) {
    RP_TRY(rp_course_reserve(course, rules->memory, path->count));
    rp_cell *const corners = course->corners.items;
    const rp_smoothed made =
        rules->any_angle
            ? rp_smooth(rules->grid, rules->width, path->cells, path->count, corners)
            : (rp_smoothed){rp_turning_points(path->cells, path->count, corners), path->exact_cost};
    course->corners.count = made.count;
    course->cost = made.cost;
    return RP_OK;
}

static bool is_octile(rp_cell from, rp_cell to) {
    return from.x == to.x || from.y == to.y || rp_gap(from.x, to.x) == rp_gap(from.y, to.y);
}

static int64_t leg_cost(const rp_course_rules *rules, rp_cell from, rp_cell to) {
    if (!rules->any_angle && !is_octile(from, to)) return RP_INFINITE;
    const int64_t cost = rp_grid_line_cost(rules->grid, from, to);
    return cost != RP_INFINITE && rp_line_has_room(rules->grid, rules->width, from, to)
               ? cost
               : RP_INFINITE;
}

static void price_from(rp_course *course, const rp_course_rules *rules, size_t first) {
    const rp_cell *const corners = course->corners.items;
    for (size_t i = first + 1; i < course->corners.count; i++)
        course->legs.items[i] = leg_cost(rules, corners[i - 1], corners[i]);
}

void rp_course_price(rp_course *course, const rp_course_rules *rules) {
    price_from(course, rules, 0);
    course->cost = rp_stretch_cost(rp_all_of(course));
}

/* Two legs from the robot to a corner of its course. */
typedef struct join {
    rp_cell via; /* the corner itself, for one leg */
    size_t corner;
    int64_t cost_in, cost_out;
    int64_t score; /* their cost, less that of the legs that they skip */
} join;

static void try_join(const rp_course_rules *rules, rp_cell robot, rp_cell to, join trial,
                     join *best) {
    trial.cost_in = leg_cost(rules, robot, trial.via);
    if (trial.cost_in == RP_INFINITE) return;
    const bool direct = rp_same_cell(trial.via, to);
    trial.cost_out = direct ? 0 : leg_cost(rules, trial.via, to);
    const int64_t cost = rp_add_costs(trial.cost_in, trial.cost_out);
    trial.score = rp_add_costs(cost, trial.score + (direct ? 0 : cost / WORTH_A_CORNER));
    /* Even a leg that is blocked is best joined where it runs, to learn what blocks it. */
    if (trial.score < best->score || best->cost_in == RP_INFINITE) *best = trial;
}

/* A line that skirts costly ground may cross it if it begins one cell aside. So it tries the cells
 * a little ahead of the foot as well as the corners, and further ahead the further off it is. */
static join find_join(rp_stretch course, const rp_course_rules *rules, rp_cell robot,
                      rp_foot foot) {
    const double nearest = rules->any_angle ? foot.distance / 2 + 1 : 0,
                 farthest = 2 * foot.distance + 2;
    join best = {course.corners[foot.next], foot.next, RP_INFINITE, 0, RP_INFINITE};
    double ahead = -rp_apart(corner_before(course, foot.next), foot.point); /* of the leg's start */
    int64_t skipped = 0;
    for (size_t next = foot.next; next < course.count && ahead <= farthest; next++) {
        if (next > foot.next && course.legs[next] == RP_INFINITE) break;
        skipped += next > foot.next ? course.legs[next] : 0;
        const rp_cell to = course.corners[next];
        const rp_point from = corner_before(course, next), leg = rp_leg_of(course, next);
        const double length = sqrt(rp_dot(leg, leg)), span = fmax(fabs(leg.x), fabs(leg.y));
        try_join(rules, robot, to, (join){.via = to, .corner = next, .score = -skipped}, &best);
        const double per_cell = span / fmax(length, 1);
        const int32_t first = (int32_t)fmax(ceil((nearest - ahead) * per_cell), 1);
        const int32_t last = (int32_t)fmin(ceil((farthest - ahead) * per_cell), span - 1);
        for (int32_t step = last; step >= first; step--) {
            const rp_cell via = rp_nearest_cell(rp_moved(from, leg, step / span));
            try_join(rules, robot, to, (join){.via = via, .corner = next, .score = -skipped},
                     &best);
        }
        ahead += length;
    }
    return best;
}

rp_status rp_course_resume(rp_course *course, const rp_course_rules *rules, rp_cell robot,
                           double slack) {
    if (course->corners.count == 0) return RP_OK;
    const rp_foot foot = rp_find_foot(rp_all_of(course), rp_point_at(robot), 0);
    if (foot.distance > slack) {
        rp_course_clear(course);
        return RP_OK;
    }
    RP_TRY(rp_course_reserve(course, rules->memory, course->corners.count + 2));
    price_from(course, rules, foot.next);
    const join best = find_join(rp_all_of(course), rules, robot, foot);

    rp_cell *const corners = course->corners.items;
    int64_t *const legs = course->legs.items;
    const bool leads_in = !rp_same_cell(robot, best.via);
    const bool leads_on = !rp_same_cell(best.via, corners[best.corner]);
    const size_t added = (size_t)leads_in + leads_on, kept = course->corners.count - best.corner;
    memmove(corners + added, corners + best.corner, kept * sizeof *corners);
    memmove(legs + added, legs + best.corner, kept * sizeof *legs);
    corners[0] = robot;
    corners[leads_in] = best.via;
    legs[leads_in] = best.cost_in;
    if (leads_on) legs[added] = best.cost_out;
    course->corners.count = added + kept;
    course->cost = rp_stretch_cost(rp_all_of(course));
    return RP_OK;
}
