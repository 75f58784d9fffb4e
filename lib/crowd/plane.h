/* Vectors in integers. */
#ifndef RP_CROWD_PLANE_H
#define RP_CROWD_PLANE_H

#include "base/root.h"
#include "crowd/tuning.h"
#include "game/sweep.h"

/* Fractions, and the lengths of directions, are counted in so many parts. */
enum { RP_ONE_BITS = 10, RP_ONE = 1 << RP_ONE_BITS };

static inline rp_point rp_sum(rp_point a, rp_point b) { return (rp_point){a.x + b.x, a.y + b.y}; }
static inline rp_point rp_less(rp_point a, rp_point b) { return (rp_point){a.x - b.x, a.y - b.y}; }
static inline bool rp_is_zero(rp_point a) { return (a.x | a.y) == 0; }

/* A quarter turn clockwise, with y downward. */
static inline rp_point rp_right_of(rp_point a) { return (rp_point){-a.y, a.x}; }

static inline int64_t rp_dot(rp_point a, rp_point b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline int32_t rp_length(rp_point a) { return (int32_t)rp_square_root(rp_dot(a, a)); }

static inline bool rp_is_within(rp_point a, int32_t length) {
    return rp_dot(a, a) <= (int64_t)length * length;
}

/* Rounds toward zero. */
static inline rp_point rp_scale(rp_point a, int64_t times, int64_t over) {
    return (rp_point){(int32_t)(a.x * times / over), (int32_t)(a.y * times / over)};
}

static inline rp_point rp_part_of(rp_point a, int32_t fraction) {
    return rp_scale(a, fraction, RP_ONE);
}

/* Zero stays zero. */
static inline rp_point rp_with_length(rp_point a, int32_t length) {
    enum { SHORT = 1 << 14 }; /* below this, the rounding of its length would show */
    if (rp_is_within(a, SHORT)) a = rp_scale(a, SHORT, 1);
    return rp_is_zero(a) ? a : rp_scale(a, length, rp_length(a));
}

static inline rp_point rp_at_most(rp_point a, int32_t length) {
    return rp_is_within(a, length) ? a : rp_scale(a, length, rp_length(a) + 1);
}

static inline int32_t rp_sixteenths(int64_t value, int32_t count) {
    return (int32_t)(value * count / 16);
}

static inline int32_t rp_clamp(int64_t value, int32_t least, int32_t most) {
    return (int32_t)RP_MAX(least, RP_MIN(value, most));
}

#endif
