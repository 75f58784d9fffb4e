/* What the fuzzers of robots, vehicles, controllers and coverage share: arguments that are now and
 * then far out of range, and calls that must be refused. */
#ifndef TESTS_FUZZ_WILD_H
#define TESTS_FUZZ_WILD_H

#include <float.h>
#include <math.h>

#include "fuzz/target.h"
#include "support/changing_floor.h"
#include "support/ledger.h"

enum { SIDE = 48, TURNS = 40 }; /* the most cells along a map, and calls for one input */

static inline double wild_number(dice *d) {
    static const double numbers[] = {NAN,  INFINITY, -INFINITY, DBL_MAX, -1e300, 1e12,
                                     -3e9, 1000,     0.001,     DBL_MIN, 0,      -1};
    return numbers[roll_below(d, sizeof numbers / sizeof *numbers)];
}

/* Mostly within the range. */
static inline double setting(dice *d, double low, double high) {
    const int32_t roll = roll_below(d, 256);
    return roll < 252 ? low + (high - low) * roll / 251 : wild_number(d);
}

/* A map is padded out to a goal beyond its edge, which might take gigabytes. */
static inline double beyond_edge_setting(dice *d) {
    const double metres = roll_below(d, 4) == 3 ? setting(d, 0, 3) : 0;
    return isfinite(metres) ? fmin(metres, 3) : metres;
}

static inline rp_pose wild_pose(dice *d, rp_pose pose) {
    double *const parts[] = {&pose.x, &pose.y, &pose.yaw};
    double *const part = parts[roll_below(d, 3)];
    *part = wild_number(d);
    return pose;
}

static inline bool is_finite_pose(rp_pose pose) {
    return isfinite(pose.x) && isfinite(pose.y) && isfinite(pose.yaw);
}

/* It may borrow `corners`, as roll_body() does. */
static inline rp_footprint wild_body(dice *d, rp_vertex *corners) {
    if (roll_below(d, 8) < 7) return roll_body(d, corners);
    const int32_t count = roll_below(d, 7);
    for (int32_t i = 0; i < count; i++) {
        corners[i].x = setting(d, -0.5, 0.5);
        corners[i].y = setting(d, -0.5, 0.5);
    }
    return (rp_footprint){corners, (size_t)count, setting(d, 0, 0.1)};
}

/* The same costmap, with a fault for which it must be refused. */
static inline rp_costmap broken_map(dice *d, rp_costmap map) {
    const double number = wild_number(d);
    switch (roll_below(d, 6)) {
    case 0: map.data = nullptr; break;
    case 1: map.format = (rp_costmap_format)(2 + roll_below(d, 256)); break;
    case 2: map.width = chance(d, 2) ? -roll_below(d, 256) : INT32_MAX; break;
    case 3: map.height = chance(d, 2) ? INT32_MIN : RP_GRID_MAX_SIDE + 1; break;
    case 4: map.resolution = number > 0 && number < DBL_MAX ? -number : number; break;
    default: map.origin.y = fabs(number) < 1e10 ? 1e10 : number;
    }
    return map;
}

#define assert_refused(call)                                                                       \
    do {                                                                                           \
        const rp_status refusal_ = (call);                                                         \
        if (refusal_ != RP_TOO_LARGE) assert_status(refusal_, RP_INVALID_ARGUMENT);                \
    } while (0)

/* A window that holds the floor's own cells, and so changes nothing; or one that is refused. */
typedef struct wild_window {
    rp_rect cells;
    const uint8_t *data;
    size_t stride;
    rp_status expected;
} wild_window;

static inline int32_t wild_index(dice *d, int32_t count) {
    const int32_t roll = roll_below(d, count + 4);
    return roll <= count ? roll : (const int32_t[]){-1, INT32_MAX, INT32_MIN}[roll - count - 1];
}

static inline wild_window roll_window(dice *d, const floor_plan *plan) {
    const int32_t width = plan->map.width, height = plan->map.height;
    const int32_t x = wild_index(d, width), y = wild_index(d, height);
    const int32_t across = wild_index(d, width / 2), up = wild_index(d, height / 2);
    wild_window made = {{x, y, across, up}, plan->cells, (size_t)width, RP_OK};
    if (across < 0 || up < 0 || across > width)
        made.expected = RP_INVALID_ARGUMENT;
    else if (across == 0 || up == 0)
        made.expected = RP_OK;
    else if (x < 0 || y < 0 || x > width - across || y > height - up)
        made.expected = RP_OUTSIDE_MAP;
    else
        made.data += y * width + x;
    return made;
}

/* Edits the floor, moves it or replaces it. Returns whether it is in the same frame. */
static inline bool change_floor(dice *d, floor_plan *plan) {
    const int32_t roll = roll_below(d, 16);
    if (roll < 10)
        roll_edit(d, plan);
    else if (roll < 15)
        roll_frame(d, plan, SIDE);
    else
        roll_floor(d, plan, SIDE);
    return roll < 10;
}

/* Makes one of the next allocations fail. */
static inline void spoil_allocation(dice *d, ledger *accounts) {
    accounts->fail_at = accounts->allocations + 1 + (size_t)roll_below(d, 24);
}

#endif
