#include "robot/course.h"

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

static bool is_octile(rp_cell from, rp_cell to) {
    return from.x == to.x || from.y == to.y || rp_gap(from.x, to.x) == rp_gap(from.y, to.y);
}

int64_t rp_leg_cost(const rp_course_rules *rules, rp_cell from, rp_cell to) {
    if (!rules->any_angle && !is_octile(from, to)) return RP_INFINITE;
    const int64_t cost = rp_grid_line_cost(rules->grid, from, to);
    return cost != RP_INFINITE && rp_line_has_room(rules->grid, rules->width, from, to)
               ? cost
               : RP_INFINITE;
}

/* The end of a course that also smooths the end of a path. */
typedef struct tail {
    size_t corner, cell; /* at which it begins in each */
    int64_t cost;
} tail;

/* Of a leg that ends `back` corners before the end of a course. `priced` most often has the same.
 */
static int64_t price_leg(const rp_course_rules *rules, const rp_course *priced, size_t back,
                         rp_cell from, rp_cell to) {
    const size_t corner = priced->corners.count - 1 - back;
    const bool is_known = back + 1 < priced->corners.count &&
                          rp_same_cell(priced->corners.items[corner], to) &&
                          rp_same_cell(priced->corners.items[corner - 1], from);
    return is_known ? priced->legs.items[corner] : rp_leg_cost(rules, from, to);
}

/* Whether the leg before a tail joins two cells of the path, and costs no more than its steps. */
static bool lengthen(const rp_course *course, const rp_course *priced, const rp_course_rules *rules,
                     const rp_grid_path *path, tail *kept) {
    if (kept->corner == 0) return false;
    const rp_cell from = course->corners.items[kept->corner - 1], to = path->cells[kept->cell];
    size_t cell = kept->cell;
    for (size_t steps = (size_t)rp_span(to, from); steps > 0;
         steps = (size_t)rp_span(path->cells[cell], from)) {
        if (steps > cell || kept->cell - cell > (size_t)rp_span(to, from)) return false;
        cell -= steps;
    }
    const int64_t cost =
        price_leg(rules, priced, course->corners.count - 1 - kept->corner, from, to);
    if (cost > rp_cost_of_steps(rules->grid, path->cells + cell, kept->cell - cell)) return false;
    *kept = (tail){kept->corner - 1, cell, kept->cost + cost};
    return true;
}

/* Most repairs leave the far part of a path as it was. The first leg that could be kept is not, so
 * that its corner can be cut. */
static tail find_tail(const rp_course *course, const rp_course *priced,
                      const rp_course_rules *rules, const rp_grid_path *path) {
    tail kept = {course->corners.count - 1, path->count - 1, 0};
    if (course->corners.count == 0 || !rp_same_cell(rp_course_end(course), path->cells[kept.cell]))
        return kept;
    for (tail longer = kept, longest = kept; lengthen(course, priced, rules, path, &longest);
         longer = longest)
        kept = longer;
    return kept;
}

rp_status rp_course_set(rp_course *course, const rp_course *priced, const rp_course_rules *rules,
                        const rp_grid_path *path) {
    RP_TRY(rp_course_reserve(course, rules->memory, path->count));
    rp_cell *const corners = course->corners.items;
    if (!rules->any_angle) {
        course->corners.count = rp_turning_points(path->cells, path->count, corners);
        course->cost = path->exact_cost;
        return RP_OK;
    }
    const tail kept = find_tail(course, priced, rules, path);
    const size_t count = course->corners.count - (kept.corner + 1);
    rp_cell *const aside = corners + kept.cell + 1;
    memmove(aside, corners + (kept.corner + 1), count * sizeof *corners);
    const rp_smoothed head =
        rp_smooth(rules->grid, rules->width, path->cells, kept.cell + 1, corners);
    memmove(corners + head.count, aside, count * sizeof *corners);
    course->corners.count = head.count + count;
    course->cost = head.cost + kept.cost;
    return RP_OK;
}

void rp_course_price(rp_course *course, const rp_course_rules *rules, size_t first) {
    const rp_cell *const corners = course->corners.items;
    for (size_t i = first + 1; i < course->corners.count; i++)
        course->legs.items[i] = rp_leg_cost(rules, corners[i - 1], corners[i]);
    course->cost = rp_stretch_cost(rp_stretch_of(course, first, course->corners.count - 1));
}
