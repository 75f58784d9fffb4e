/* Small things that both programs use. */
#ifndef DEMO_COMMON_BASICS_H
#define DEMO_COMMON_BASICS_H

#include <replan/grid.h>

#include <math.h>
#include <time.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* On a map, cell (x,y) covers the points from (x,y) to (x+1,y+1). */
typedef struct point {
    double x, y;
} point;

/* A rectangle whose edges may lie between pixels. */
typedef struct box {
    double x, y, width, height;
} box;

static inline point centre_of(rp_cell cell) { return (point){cell.x + 0.5, cell.y + 0.5}; }

/* floor(), which is a call on older processors. */
static inline int32_t round_down(double value) { return (int32_t)value - (value < (int32_t)value); }

static inline bool same_cell(rp_cell a, rp_cell b) { return a.x == b.x && a.y == b.y; }

static inline rp_cell cell_at(point at) { return (rp_cell){round_down(at.x), round_down(at.y)}; }

/* Several times as fast as hypot(), whose care for huge values is not needed here. */
static inline double length(double x, double y) { return sqrt(x * x + y * y); }

static inline double distance(point a, point b) { return length(b.x - a.x, b.y - a.y); }

static inline point between(point a, point b, double share) {
    return (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static inline double clamp(double value, double low, double high) {
    return value > low ? MIN(value, high) : low;
}

/* To three decimals, upwards, so that what is printed is still a bound. */
static inline double rounded_bound(double factor) { return ceil(1000 * factor - 1e-9) / 1000; }

/* On a grid. The other searches pay no heed to an index. */
static inline bool landmarks_serve(rp_algorithm algorithm) {
    return algorithm == RP_AUTO || algorithm == RP_DSTAR_LITE || algorithm == RP_JPS ||
           algorithm == RP_HIERARCHICAL;
}

static inline bool rect_holds(rp_rect rect, rp_cell cell) {
    return cell.x >= rect.x && cell.x < rect.x + rect.width && cell.y >= rect.y &&
           cell.y < rect.y + rect.height;
}

static inline bool rect_is_empty(rp_rect rect) { return rect.width <= 0 || rect.height <= 0; }

static inline rp_rect rect_overlap(rp_rect a, rp_rect b) {
    const int32_t x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    const int32_t width = MIN(a.x + a.width, b.x + b.width) - x;
    const int32_t height = MIN(a.y + a.height, b.y + b.height) - y;
    return (rp_rect){x, y, MAX(width, 0), MAX(height, 0)};
}

static inline rp_rect rect_enclosing(rp_rect a, rp_rect b) {
    const int32_t x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (rp_rect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                     MAX(a.y + a.height, b.y + b.height) - y};
}

static inline rp_rect rect_round(rp_cell centre, int32_t reach) {
    return (rp_rect){centre.x - reach, centre.y - reach, 2 * reach + 1, 2 * reach + 1};
}

static inline bool box_holds(box area, point at) {
    return at.x >= area.x && at.x < area.x + area.width && at.y >= area.y &&
           at.y < area.y + area.height;
}

static inline box box_grown(box area, double by) {
    return (box){area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

static inline box box_round(point centre, double reach) {
    return box_grown((box){centre.x, centre.y, 0, 0}, reach);
}

/* Where a cell lies in an array of rows. */
static inline size_t cell_index(rp_cell cell, int32_t width) {
    return (size_t)cell.y * (size_t)width + (size_t)cell.x;
}

/* A list that grows. All zero is an empty one; free `items` when done. */
typedef struct points {
    point *items;
    size_t count, capacity;
} points;

/* Sets the count, keeping what was there. False where memory runs out. */
bool resize_points(points *list, size_t count);

typedef struct timespec instant;

static inline instant now() {
    instant time = {};
    (void)timespec_get(&time, TIME_UTC);
    return time;
}

static inline double seconds_since(instant then) {
    const instant time = now();
    return (double)(time.tv_sec - then.tv_sec) + 1e-9 * (double)(time.tv_nsec - then.tv_nsec);
}

#endif
