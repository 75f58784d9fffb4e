/* A disc sweeps a capsule, which meets each row of cells in one run. */
#include "costmap/contact.h"

#include <string.h>

#include "base/basics.h"

/* A search for the nearest obstacle looks this many cells out, and then twice as far each time.
 * Further wastes time in clutter, and nearer in the open. */
enum { FIRST_RADIUS = 8 };

/* In a capsule whose box is at most this wide, a glance along a row is faster than working out
 * where the capsule ends in it, and mostly finds nothing. */
enum { NARROW_BOX = 64 };

typedef struct capsule {
    rp_vector low, high; /* its ends, by their y */
    rp_vector along;     /* from one to the other */
    double per_rise;     /* 1 / along.y, or 0 if it is level */
    double run_share;    /* along.x over the length */
} capsule;

static capsule capsule_on(rp_vector a, rp_vector b) {
    capsule made = {.low = a.y < b.y ? a : b, .high = a.y < b.y ? b : a};
    made.along = rp_offset(made.low, made.high);
    if (made.along.y < RP_HAIR * RP_HAIR) return made;
    made.per_rise = 1 / made.along.y;
    made.run_share = made.along.x / rp_apart(a, b);
    return made;
}

/* The x at which the capsule ends in a row: to the right for a `side` of 1, and the left for -1. */
static double end_in_row(const capsule *shape, double radius, int32_t row, double side) {
    const bool high_end_leads = side * shape->along.x > 0;
    const double y = rp_clamped(high_end_leads ? shape->high.y : shape->low.y, row, row + 1);
    const double tangent = (y + side * radius * shape->run_share - shape->low.y) * shape->per_rise;
    const double fraction = shape->per_rise > 0 ? rp_clamped(tangent, 0, 1) : high_end_leads;
    const rp_vector centre = rp_moved(shape->low, shape->along, fraction);
    const double square = radius * radius - (y - centre.y) * (y - centre.y);
    return centre.x + side * sqrt(RP_MAX(square, 0));
}

static double squared_gap(rp_vector point, rp_vector cell_centre) {
    const double x = fabs(point.x - cell_centre.x) - 0.5, y = fabs(point.y - cell_centre.y) - 0.5;
    return (x > 0 ? x * x : 0) + (y > 0 ? y * y : 0);
}

static bool crosses(const capsule *shape, rp_vector cell_centre) {
    const rp_vector along = shape->along;
    const rp_vector off = rp_offset(rp_between(shape->low, shape->high, 0.5), cell_centre);
    return 2 * fabs(off.x) <= 1 + fabs(along.x) && 2 * fabs(off.y) <= 1 + along.y &&
           2 * fabs(along.x * off.y - along.y * off.x) <= fabs(along.x) + along.y;
}

static double distance_to_cell(const capsule *shape, rp_cell cell) {
    const rp_vector centre = rp_middle_of(cell);
    if (crosses(shape, centre)) return 0;
    double least = rp_lesser(squared_gap(shape->low, centre), squared_gap(shape->high, centre));
    for (int32_t i = 0; i < 4; i++) {
        const rp_vector corner = {cell.x + (i & 1), cell.y + (i >> 1)};
        const rp_vector nearest = rp_nearest_point(shape->low, shape->high, corner);
        least = rp_lesser(least, rp_squared_distance(nearest, corner));
    }
    return sqrt(least);
}

static bool is_speck(const rp_obstacles *obstacles, rp_cell cell) {
    const rp_vector centre = rp_middle_of(cell);
    const double within = obstacles->specks_within;
    if (rp_squared_distance(centre, obstacles->specks_around) >= within * within) return false;
    int32_t count = 0;
    for (ptrdiff_t y = RP_MAX(cell.y - 1, 0); y < RP_MIN(cell.y + 2, obstacles->height); y++)
        for (ptrdiff_t x = RP_MAX(cell.x - 1, 0); x < RP_MIN(cell.x + 2, obstacles->width); x++)
            count += obstacles->cells[y * obstacles->width + x] == obstacles->value;
    return count == 1;
}

static void note(rp_contact *nearest, double distance, rp_cell cell) {
    if (distance < nearest->distance) *nearest = (rp_contact){RP_MAX(distance, 0), cell};
}

/* A segment is nearest to a wall at one of its ends. */
static void meet_walls(const rp_obstacles *obstacles, rp_vector end, rp_contact *nearest) {
    const rp_cell cell = rp_cell_under(end);
    note(nearest, end.x, (rp_cell){-1, cell.y});
    note(nearest, end.y, (rp_cell){cell.x, -1});
    note(nearest, obstacles->width - end.x, (rp_cell){obstacles->width, cell.y});
    note(nearest, obstacles->height - end.y, (rp_cell){cell.x, obstacles->height});
}

static void meet_row(const rp_obstacles *obstacles, const capsule *shape, int32_t y, bool any,
                     rp_contact *nearest) {
    const double radius = nearest->distance;
    const uint8_t *const row = obstacles->cells + (ptrdiff_t)y * obstacles->width;
    const double last = obstacles->width - 1;
    const uint8_t *at = row + (int32_t)rp_clamped(end_in_row(shape, radius, y, -1), 0, last);
    const uint8_t *const end =
        row + (int32_t)rp_clamped(end_in_row(shape, radius, y, 1), 0, last) + 1;
    for (; at < end && !(any && nearest->distance < radius); at++) {
        at = memchr(at, obstacles->value, (size_t)(end - at));
        if (!at) return;
        const rp_cell cell = {(int32_t)(at - row), y};
        if (!is_speck(obstacles, cell)) note(nearest, distance_to_cell(shape, cell), cell);
    }
}

/* With `any`, it stops at the first that is nearer than `radius`. */
static rp_contact sweep(const rp_obstacles *obstacles, rp_vector a, rp_vector b, double radius,
                        bool any) {
    rp_contact nearest = {.distance = radius};
    if (obstacles->walled) {
        meet_walls(obstacles, a, &nearest);
        meet_walls(obstacles, b, &nearest);
    }
    const capsule shape = capsule_on(a, b);
    const int32_t left = (int32_t)rp_clamped(RP_MIN(a.x, b.x) - radius, 0, obstacles->width - 1);
    const int32_t span =
        (int32_t)rp_clamped(RP_MAX(a.x, b.x) + radius, 0, obstacles->width - 1) + 1 - left;
    for (int32_t y = (int32_t)RP_MAX(shape.low.y - nearest.distance, 0);
         y < obstacles->height && y < shape.high.y + nearest.distance; y++) {
        if (nearest.distance == 0 || (any && nearest.distance < radius)) break;
        const uint8_t *const box = obstacles->cells + (ptrdiff_t)y * obstacles->width + left;
        if (span > NARROW_BOX || memchr(box, obstacles->value, (size_t)span))
            meet_row(obstacles, &shape, y, any, &nearest);
    }
    return nearest;
}

rp_contact rp_nearest_obstacle(const rp_obstacles *obstacles, rp_vector a, rp_vector b,
                               double limit) {
    for (int32_t radius = FIRST_RADIUS;; radius *= 2) {
        const rp_contact nearest = sweep(obstacles, a, b, rp_lesser(radius, limit), false);
        if (nearest.distance < radius) return nearest;
        if (radius > obstacles->width + obstacles->height) return (rp_contact){.distance = limit};
    }
}

bool rp_sweep_meets(const rp_obstacles *obstacles, rp_vector a, rp_vector b, double radius) {
    return sweep(obstacles, a, b, radius, true).distance < radius;
}
