/* The four distances that heuristics are made of. */
#ifndef RP_SEARCH_DISTANCE_H
#define RP_SEARCH_DISTANCE_H

#include <math.h>

#include "base/basics.h"

#define RP_SQRT_2 1.4142135623730951

/* How far (dx, dy) is from the origin; by default, in a straight line. */
static inline double rp_length(rp_heuristic heuristic, double dx, double dy) {
    const double x = fabs(dx), y = fabs(dy), longer = RP_MAX(x, y), shorter = RP_MIN(x, y);
    switch (heuristic) {
    case RP_HEURISTIC_MANHATTAN: return longer + shorter;
    case RP_HEURISTIC_OCTILE: return longer + (RP_SQRT_2 - 1) * shorter;
    case RP_HEURISTIC_CHEBYSHEV: return longer;
    default: return sqrt(dx * dx + dy * dy);
    }
}

/* A length priced at `rate`, the least that any step costs per unit of length.
 *
 * The discount and the cap together keep rounding errors smaller than what the cheapest step has
 * to spare, so the result is a consistent heuristic. It may miss the triangle inequality by up to
 * RP_ESTIMATE_ROUNDING. */
static inline int64_t rp_price_length(double length, double rate) {
    const double discount = 1 - 0x1p-10, cap = 0x1p38, price = length * (rate * discount);
    return (int64_t)RP_MIN(price, cap);
}

enum { RP_ESTIMATE_ROUNDING = 2 };

#endif
