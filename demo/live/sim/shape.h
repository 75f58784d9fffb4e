/* A box with round corners, and the cells that it covers. A disc is one that is all corner. */
#ifndef DEMO_LIVE_SIM_SHAPE_H
#define DEMO_LIVE_SIM_SHAPE_H

#include "common/basics.h"

constexpr double FULL_TURN = 6.283185307179586; /* in radians */

typedef struct shape {
    box core; /* the shape is every point within `radius` of this */
    double radius;
} shape;

static inline shape disc(point centre, double radius) {
    return (shape){box_round(centre, 0), radius};
}

static inline point box_centre(box area) {
    return (point){area.x + area.width / 2, area.y + area.height / 2};
}

static inline point shape_centre(shape it) { return box_centre(it.core); }

/* How far outside the shape a point is; negative within. */
static inline double distance_to_shape(shape it, point at) {
    const point nearest = {clamp(at.x, it.core.x, it.core.x + it.core.width),
                           clamp(at.y, it.core.y, it.core.y + it.core.height)};
    return distance(at, nearest) - it.radius;
}

static inline box box_over(rp_rect cells) {
    return (box){cells.x, cells.y, cells.width, cells.height};
}

static inline box box_between(point a, point b) {
    return (box){MIN(a.x, b.x), MIN(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)};
}

/* The cells whose centres lie in a box. */
static inline rp_rect cells_in(box area) {
    const rp_cell first = cell_at((point){area.x + 0.5, area.y + 0.5});
    const rp_cell end = cell_at((point){area.x + area.width + 0.5, area.y + area.height + 0.5});
    return (rp_rect){first.x, first.y, end.x - first.x, end.y - first.y};
}

static inline rp_rect shape_bounds(shape it, rp_rect map) {
    return rect_overlap(cells_in(box_grown(it.core, it.radius)), map);
}

/* The cells of row `y`, one of its bounds' rows, whose centres lie in the shape. */
static inline rp_rect shape_row(shape it, int32_t y, rp_rect map) {
    const double off = y + 0.5 - clamp(y + 0.5, it.core.y, it.core.y + it.core.height);
    const double reach = sqrt(MAX(it.radius * it.radius - off * off, 0));
    return rect_overlap(cells_in((box){it.core.x - reach, y, it.core.width + 2 * reach, 1}), map);
}

#endif
