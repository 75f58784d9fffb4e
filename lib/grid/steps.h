/* Steps between cells: their directions, their cost and the corner rule. */
#ifndef RP_GRID_STEPS_H
#define RP_GRID_STEPS_H

#include <replan/grid.h>

#include "base/basics.h"

/* A step costs one of these times the sum of its two weights. Integers make keys compare exactly
 * on every machine, and the ratio is within 1.6e-6 of sqrt 2. */
enum { RP_STRAIGHT = 408, RP_DIAGONAL = 577, RP_COSTLIEST_STEP = RP_DIAGONAL * 2 * UINT8_MAX };

/* Clockwise, with y downward. The odd ones are diagonal. */
enum {
    RP_EAST,
    RP_SOUTH_EAST,
    RP_SOUTH,
    RP_SOUTH_WEST,
    RP_WEST,
    RP_NORTH_WEST,
    RP_NORTH,
    RP_NORTH_EAST,
    RP_DIRECTIONS
};

static const int32_t RP_DX[RP_DIRECTIONS] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int32_t RP_DY[RP_DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};

static inline bool rp_is_diagonal(unsigned direction) { return direction % 2 == 1; }
static inline unsigned rp_opposite(unsigned direction) { return direction ^ 4; }

/* The direction of (dx, dy), each of which is -1, 0 or 1; RP_DIRECTIONS for (0, 0). */
static inline unsigned rp_direction_of(int32_t dx, int32_t dy) {
    static const uint8_t directions[3][3] = {{RP_NORTH_WEST, RP_NORTH, RP_NORTH_EAST},
                                             {RP_WEST, RP_DIRECTIONS, RP_EAST},
                                             {RP_SOUTH_WEST, RP_SOUTH, RP_SOUTH_EAST}};
    return directions[dy + 1][dx + 1];
}

static inline rp_cell rp_neighbour(rp_cell cell, unsigned direction) {
    return (rp_cell){cell.x + RP_DX[direction], cell.y + RP_DY[direction]};
}

static inline bool rp_same_cell(rp_cell a, rp_cell b) { return a.x == b.x && a.y == b.y; }
static inline int32_t rp_gap(int32_t a, int32_t b) { return a < b ? b - a : a - b; }
static inline int32_t rp_sign(int32_t value) { return (value > 0) - (value < 0); }

/* The fewest steps between two cells, if diagonals are allowed. */
static inline int32_t rp_span(rp_cell a, rp_cell b) {
    return RP_MAX(rp_gap(a.x, b.x), rp_gap(a.y, b.y));
}

/* Orders weights by what they cost: blocked comes last. */
static inline uint8_t rp_rank_of(uint8_t weight) { return (uint8_t)(weight - 1); }

/* The corner rule, as one number: how many of the two cells beside a diagonal must be open. */
static inline uint32_t rp_sides_needed(rp_moves moves) {
    static const uint8_t needed[] = {
        [RP_MOVES_8] = 2, [RP_MOVES_8_CUT_CORNERS] = 1, [RP_MOVES_8_SQUEEZE] = 0, [RP_MOVES_4] = 3};
    return needed[moves];
}

/* The cost of a step from the cell whose weight is at `from`, or 0 if it is not allowed. */
static inline uint32_t rp_step_cost(const uint8_t *from, ptrdiff_t stride, int32_t dx, int32_t dy,
                                    uint32_t sides_needed) {
    const uint32_t here = from[0], there = from[dy * stride + dx];
    if (here == RP_BLOCKED || there == RP_BLOCKED) return 0;
    if (dx == 0 || dy == 0) return RP_STRAIGHT * (here + there);
    const uint32_t sides = (uint32_t)(from[dx] != RP_BLOCKED) + (from[dy * stride] != RP_BLOCKED);
    return sides >= sides_needed ? RP_DIAGONAL * (here + there) : 0;
}

/* The cost of crossing open ground of one weight: so much for each cell of the longer side, and
 * so much more for each of the shorter. At the lightest weight it is the heuristic. */
typedef struct rp_metric {
    uint32_t along, across;
} rp_metric;

static inline rp_metric rp_metric_of(rp_moves moves, uint32_t weight) {
    const uint32_t across = moves == RP_MOVES_4 ? RP_STRAIGHT : RP_DIAGONAL - RP_STRAIGHT;
    return (rp_metric){2 * RP_STRAIGHT * weight, 2 * across * weight};
}

static inline int64_t rp_distance(rp_metric metric, rp_cell a, rp_cell b) {
    const int64_t dx = rp_gap(a.x, b.x), dy = rp_gap(a.y, b.y);
    return metric.along * RP_MAX(dx, dy) + metric.across * RP_MIN(dx, dy);
}

#endif
