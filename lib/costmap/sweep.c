/* Over a short arc, a convex part stays within itself at the middle pose with each side pushed out
 * by as far as any corner moves that way. That polygon is tested against rows of bits, exactly. An
 * arc on which it meets an obstacle is halved, until the body itself does or the push is slight. */
#include "costmap/sweep.h"

#include "base/bits.h"

enum { WORK_PER_PART = RP_WORK_PER_UNIT / 12 };

/* In radians. The polygon of a longer turn is so much too large that it seldom passes. */
constexpr double MOST_TURN = 0.4;

/* As a share of the margin, how far from the body an obstacle may be and yet be taken to touch it.
 */
constexpr double TOLERANCE = 0.5;

/* How deep in an obstacle a body may have drifted: this many cells, or metres if that is more. More
 * forgives worse localisation, and takes real contact for it. */
constexpr double DRIFT_CELLS = 1.5;
constexpr double DRIFT_METRES = 0.06;

/* In cells: how much deeper it may go, as its tail must when it steers away from a wall. */
constexpr double DRIFT_ROOM = 0.1;

rp_sweeper rp_sweeper_on(const rp_inflated_map *map, const rp_outline *outline, double margin,
                         rp_meter *meter) {
    const rp_grid *const grid = map->weights.grid;
    const rp_axle origin = rp_axle_at(map->costs.origin);
    return (rp_sweeper){
        .outline = outline,
        .map = map,
        .meter = meter,
        .origin = origin.at,
        .x_axis = origin.heading,
        .first_cell = {grid->bounds.x - grid->frame.x, grid->bounds.y - grid->frame.y},
        .cells_per_metre = 1 / map->costs.resolution,
        .margin = margin};
}

/* A part in motion about a pose. */
typedef struct smear {
    const rp_convex_part *part;
    rp_axle middle; /* in the frame */
    rp_motion half; /* to each side of that, in metres */
    double scale;   /* from metres to cells */
    double padding; /* in cells: the radius, the margin, and how far arcs leave their tangents */
} smear;

typedef struct extent {
    double least, most;
} extent;

/* How far it reaches along a unit vector of the frame, and against it. */
static inline extent extent_along(const smear *it, rp_vector direction) {
    const rp_vector normal = rp_rotated_back(direction, it->middle.heading);
    double least = INFINITY, most = -INFINITY;
    for (uint32_t i = 0; i < it->part->corner_count; i++) {
        const rp_vector corner = it->part->corners[i];
        const double push = normal.x * it->half.length + rp_cross(corner, normal) * it->half.turn;
        least = rp_lesser(least, rp_dot(normal, corner) - fabs(push));
        most = rp_greater(most, rp_dot(normal, corner) + fabs(push));
    }
    const double middle = rp_dot(direction, it->middle.at);
    return (extent){middle + least * it->scale - it->padding,
                    middle + most * it->scale + it->padding};
}

/* The sides that bound its rows on the left or on the right. In row y, each is at x = at + slope y,
 * where it is furthest out. */
typedef struct row_bounds {
    double at[RP_MOST_SIDES], slope[RP_MOST_SIDES];
    uint32_t count;
} row_bounds;

static void find_row_bounds(const smear *it, row_bounds *left, row_bounds *right) {
    for (uint32_t i = 0; i < it->part->side_count; i++) {
        const rp_vector normal = rp_rotated(it->part->normals[i], it->middle.heading);
        if (fabs(normal.x) < 1e-7) continue; /* the box bounds it as well */

        const double reach = extent_along(it, normal).most - rp_lesser(normal.y, 0);
        row_bounds *const side = normal.x < 0 ? left : right;
        side->at[side->count] = reach / normal.x;
        side->slope[side->count++] = -normal.y / normal.x;
    }
}

/* The first obstacle of a row from `first` to `last`; or -1. */
static inline int32_t obstacle_in(const rp_bit_lines *rows, int32_t y, int32_t first,
                                  int32_t last) {
    for (int32_t x = first; x <= last; x += RP_BITS_AT_ONCE) {
        const uint64_t wanted = (UINT64_C(2) << RP_MIN(last - x, RP_BITS_AT_ONCE - 1)) - 1;
        const uint64_t found = ~rp_bits_from(rows, y, x) & wanted;
        if (found) return x + rp_lowest_bit(found);
    }
    return -1;
}

static bool blame(rp_sweeper *sweeper, double x, double y) {
    const rp_grid *const grid = sweeper->map->weights.grid;
    const rp_vector first = sweeper->first_cell;
    sweeper->blocker = (rp_cell){
        grid->frame.x + (int32_t)floor(rp_clamped(x, first.x - 1, first.x + grid->bounds.width)),
        grid->frame.y + (int32_t)floor(rp_clamped(y, first.y - 1, first.y + grid->bounds.height))};
    return false;
}

/* Sides that are pushed out meet in a mitre, where the margin round a polygon is round. So a cell
 * that they take in may yet lie beyond the nearest corner. */
static bool is_beyond_corner(const smear *it, int32_t x, int32_t y) {
    rp_vector nearest = {}, away = {};
    double least = INFINITY;
    for (uint32_t i = 0; i < 2 * it->part->corner_count; i++) {
        const rp_vector own = it->part->corners[i / 2];
        const rp_vector push = {it->half.length - own.y * it->half.turn, own.x * it->half.turn};
        const rp_vector corner = rp_moved(
            it->middle.at, rp_rotated(rp_moved(own, push, i % 2 ? 1 : -1), it->middle.heading),
            it->scale);
        const rp_vector point = {rp_clamped(corner.x, x, x + 1), rp_clamped(corner.y, y, y + 1)};
        if (rp_squared_distance(corner, point) >= least) continue;
        least = rp_squared_distance(corner, point);
        nearest = point;
        away = rp_offset(corner, point);
    }
    if (least <= it->padding * it->padding) return false;
    away = rp_moved((rp_vector){}, away, 1 / sqrt(least));
    return extent_along(it, away).most < rp_dot(away, nearest);
}

static bool smear_is_clear(rp_sweeper *sweeper, const smear *it) {
    const rp_grid *const grid = rp_obstacle_grid(sweeper->map);

    const extent across = extent_along(it, (rp_vector){1, 0}),
                 up = extent_along(it, (rp_vector){0, 1});
    const double west = across.least, east = across.most, south = up.least, north = up.most;
    const rp_vector first = sweeper->first_cell, at = it->middle.at;
    if (!(west >= first.x)) return blame(sweeper, first.x - 1, at.y);
    if (!(south >= first.y)) return blame(sweeper, at.x, first.y - 1);
    if (east >= first.x + grid->bounds.width) return blame(sweeper, east, at.y);
    if (north >= first.y + grid->bounds.height) return blame(sweeper, at.x, north);

    const rp_bit_lines rows = grid->rows;
    const bool is_rounded = sweeper->outline->radius > 0 && it->part->corner_count > 1;
    row_bounds left, right;
    left.count = right.count = 0;
    for (int32_t y = (int32_t)south; y <= (int32_t)north; y++) {
        if (rp_run_is_open(&rows, y, (int32_t)west, (int32_t)east)) continue;
        if (left.count == 0) find_row_bounds(it, &left, &right);
        double from = west, to = east;
        for (uint32_t i = 0; i < left.count; i++)
            from = rp_greater(from, left.at[i] + left.slope[i] * y);
        for (uint32_t i = 0; i < right.count; i++)
            to = rp_lesser(to, right.at[i] + right.slope[i] * y);
        int32_t x = from > to ? -1 : obstacle_in(&rows, y, (int32_t)from, (int32_t)to);
        while (x >= 0 && is_rounded && is_beyond_corner(it, x, y))
            x = obstacle_in(&rows, y, x + 1, (int32_t)to);
        if (x >= 0) return blame(sweeper, x, y);
    }
    return true;
}

static bool is_clear_about(rp_sweeper *sweeper, rp_axle middle, rp_motion motion) {
    const rp_outline *const outline = sweeper->outline;
    const double bulge = rp_travel(motion, outline->lever) * fabs(motion.turn) / 8;
    smear it = {.middle = rp_in_frame(sweeper, middle),
                .half = rp_part_of(motion, 0.5),
                .scale = sweeper->cells_per_metre,
                .padding = (outline->radius + bulge) * sweeper->cells_per_metre + sweeper->margin};
    it.middle.at = rp_moved(it.middle.at, sweeper->drift, 1);
    for (size_t i = 0; i < outline->parts.count; i++) {
        it.part = &outline->parts.items[i];
        rp_meter_charge(sweeper->meter, WORK_PER_PART);
        if (!smear_is_clear(sweeper, &it)) return false;
    }
    return true;
}

bool rp_body_fits(rp_sweeper *sweeper, rp_axle axle) {
    return is_clear_about(sweeper, axle, (rp_motion){});
}

/* Most motions that are not clear end so, which is much quicker to see. */
static bool has_corner_in_obstacle(rp_sweeper *sweeper, rp_axle axle) {
    const rp_grid *const grid = rp_obstacle_grid(sweeper->map);
    const rp_outline *const outline = sweeper->outline;
    const rp_axle body = rp_in_frame(sweeper, axle);
    const rp_vector at = rp_moved(body.at, sweeper->drift, 1);
    for (uint32_t i = 0; i < outline->count; i++) {
        const rp_vector corner =
            rp_moved(at, rp_rotated(outline->corners[i], body.heading), sweeper->cells_per_metre);
        if (!rp_is_in_frame(grid, corner)) return false;
        if (!(rp_bits_from(&grid->rows, (int32_t)corner.y, (int32_t)corner.x) & 1))
            return !blame(sweeper, corner.x, corner.y);
    }
    return false;
}

bool rp_motion_is_clear(rp_sweeper *sweeper, rp_axle from, rp_motion motion) {
    const rp_axle end = rp_after(from, motion);
    if (has_corner_in_obstacle(sweeper, end)) return false;
    const double longest = MOST_TURN / rp_greater(fabs(motion.turn), MOST_TURN);
    double done = 0, step = longest;
    for (bool halved = false; done < 1;) {
        const bool is_last = step >= 1 - done;
        if (is_last) step = 1 - done;
        const rp_motion piece = rp_part_of(motion, step);
        const rp_axle middle = rp_after(from, rp_part_of(motion, done + step / 2));
        if (is_clear_about(sweeper, middle, piece)) {
            done = is_last ? 1 : done + step;
            step = rp_lesser(2 * step, longest);
            continue;
        }
        const double excess = fabs(piece.turn) * (sweeper->outline->lever + fabs(piece.length) / 4);
        if (!(excess * sweeper->cells_per_metre > TOLERANCE * sweeper->margin) ||
            !rp_body_fits(sweeper, halved ? middle : end))
            return false;
        halved = true;
        step /= 2;
    }
    return true;
}

/* Tries all directions, and takes the middle one of those that fit, which leaves the most room. */
static bool fits_within(rp_sweeper *sweeper, rp_axle axle, double distance) {
    constexpr int32_t DIRECTIONS = 16;
    rp_vector sum = {}, any = {};
    for (int32_t i = 0; i < DIRECTIONS; i++) {
        const double angle = 2 * RP_PI * i / DIRECTIONS;
        sweeper->drift = (rp_vector){distance * cos(angle), distance * sin(angle)};
        if (!rp_body_fits(sweeper, axle)) continue;
        any = sweeper->drift;
        sum = rp_moved(sum, any, 1);
    }
    if (rp_length(any) == 0) return false;
    sweeper->drift =
        rp_moved((rp_vector){}, sum, (distance + DRIFT_ROOM) / rp_greater(rp_length(sum), RP_HAIR));
    if (!rp_body_fits(sweeper, axle)) sweeper->drift = any;
    return true;
}

bool rp_allow_for_drift(rp_sweeper *sweeper, rp_axle axle, double room) {
    constexpr int32_t STEPS = 6;
    while (sweeper->margin > RP_LEAST_MARGIN) {
        rp_sweeper wider = *sweeper;
        wider.margin *= room;
        if (rp_body_fits(&wider, axle)) return true;
        sweeper->margin = rp_greater(sweeper->margin / 2, RP_LEAST_MARGIN);
    }
    if (rp_body_fits(sweeper, axle)) return true;
    const rp_cell blocker = sweeper->blocker;
    const double most = fmax(DRIFT_CELLS, DRIFT_METRES * sweeper->cells_per_metre);
    for (int32_t step = 1; step <= STEPS; step++)
        if (fits_within(sweeper, axle, most * step / STEPS)) return true;
    sweeper->blocker = blocker;
    return false;
}
