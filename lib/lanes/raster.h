/* A byte for each cell of a costmap, and the cells that a round tool passes over. */
#ifndef RP_LANES_RASTER_H
#define RP_LANES_RASTER_H

#include "base/memory.h"
#include "costmap/frame.h"

enum { RP_RASTER_STRIP = 16 }; /* cells that are worked on at once: a vector of bytes */

typedef struct rp_raster {
    uint8_t *block; /* null until it is made */
    uint8_t *cells; /* cell (0,0) */
    ptrdiff_t stride;
    int32_t width, height;
    int32_t rim; /* cells that may be read and written beyond each edge */
} rp_raster;

/* The bytes are not cleared. Rasters of one shape hold a cell at one index. */
bool rp_raster_init(rp_raster *raster, rp_memory *memory, int32_t width, int32_t height,
                    int32_t rim);
void rp_raster_destroy(rp_raster *raster, rp_memory *memory);

/* Of its block. */
static inline size_t rp_raster_size(const rp_raster *raster) {
    return (size_t)raster->stride * ((size_t)raster->height + 2 * (size_t)raster->rim);
}

static inline ptrdiff_t rp_raster_index(const rp_raster *raster, rp_cell cell) {
    return cell.y * raster->stride + cell.x;
}

static inline uint8_t *rp_raster_at(const rp_raster *raster, rp_cell cell) {
    return raster->cells + rp_raster_index(raster, cell);
}

/* For a point of the map. */
static inline rp_cell rp_cell_under(rp_vector point) {
    return (rp_cell){(int32_t)point.x, (int32_t)point.y};
}

static inline rp_vector rp_middle_of(rp_cell cell) {
    return (rp_vector){cell.x + 0.5, cell.y + 0.5};
}

/* The cells whose centres are within `reach` of a segment on the map. They meet each row in one
 * run, which a rim of `reach` and a strip holds. */
typedef struct rp_swath {
    rp_vector low, high; /* the ends by their y, where cell (0,0) has its centre at (0,0) */
    rp_vector side;      /* from those to the right edge */
    double reach, slope;
    int32_t first_row, last_row;
} rp_swath;

rp_swath rp_swath_of(rp_vector a, rp_vector b, double reach);

/* The x at which a swath ends in a row: to the right for a `sign` of 1, and the left for -1. */
static inline double rp_swath_edge(const rp_swath *swath, double y, double sign) {
    const double level = y - sign * swath->side.y;
    if (level > swath->low.y && level < swath->high.y)
        return swath->low.x + sign * swath->side.x + (level - swath->low.y) * swath->slope;
    const rp_vector end = level <= swath->low.y ? swath->low : swath->high;
    return end.x +
           sign * sqrt(rp_greater(swath->reach * swath->reach - (y - end.y) * (y - end.y), 0));
}

/* Rounds down a coordinate of a raster or its rim, faster than floor() does. */
static inline int32_t rp_rounded_down(double value) { return (int32_t)(value + 1024) - 1024; }

/* The cells of a swath in one of its rows; there may be none. */
static inline rp_rect rp_swath_run(const rp_swath *swath, int32_t y) {
    const int32_t before = rp_rounded_down(rp_swath_edge(swath, y, -1));
    return (rp_rect){before + 1, y, rp_rounded_down(rp_swath_edge(swath, y, 1)) - before, 1};
}

/* Adds -1, 0 or 1 to each cell of a swath. Returns by how many that lessens the cells that hold 0;
 * or with 0, how many those are. */
int64_t rp_add_to_swath(const rp_raster *counts, const rp_swath *swath, int32_t change);

#endif
