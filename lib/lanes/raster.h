/* A byte for each cell of a costmap, and the cells that a round tool passes over. */
#ifndef RP_LANES_RASTER_H
#define RP_LANES_RASTER_H

#include "base/memory.h"
#include "costmap/frame.h"

enum { RP_RASTER_STRIP = 16 };

/* Cells that are worked on at once. Comparing two gives all ones where it holds. */
typedef uint8_t rp_strip [[gnu::vector_size(RP_RASTER_STRIP)]];

static inline rp_strip rp_load_strip(const uint8_t *cells) {
    rp_strip strip;
    memcpy(&strip, cells, sizeof strip);
    return strip;
}

static inline void rp_store_strip(uint8_t *cells, rp_strip strip) {
    memcpy(cells, &strip, sizeof strip);
}

/* All ones where the bits under a mask have a value. */
static inline rp_strip rp_strip_where(rp_strip strip, uint8_t mask, uint8_t value) {
    return (rp_strip)((strip & mask) == value);
}

/* For bytes below 128. */
static inline int32_t rp_strip_sum(rp_strip strip) {
    uint64_t halves[2];
    memcpy(halves, &strip, sizeof halves);
    const uint64_t bytes = halves[0] + halves[1], every_other = UINT64_C(0x00ff00ff00ff00ff);
    return (int32_t)(((bytes & every_other) + (bytes >> 8 & every_other)) *
                         UINT64_C(0x0001000100010001) >>
                     48);
}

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

/* For an index of a cell on the map. */
static inline rp_cell rp_raster_cell(const rp_raster *raster, ptrdiff_t index) {
    return (rp_cell){(int32_t)(index % raster->stride), (int32_t)(index / raster->stride)};
}

static inline uint8_t *rp_raster_at(const rp_raster *raster, rp_cell cell) {
    return raster->cells + rp_raster_index(raster, cell);
}

/* The cells whose centres are within `reach` of a segment on the map. They meet each row in one
 * run, which a rim of `reach` and a strip holds. */
typedef struct rp_swath {
    rp_vector low;   /* the end with the lesser y, where cell (0,0) has its centre at (0,0) */
    rp_vector along; /* from there to the other end */
    double per_rise; /* 1 / along.y, but finite */
    double tilt;     /* how much higher the right edge is than the segment beside it */
    double reach;
    int32_t first_row, last_row;
} rp_swath;

rp_swath rp_swath_of(rp_vector a, rp_vector b, double reach);

/* Rounds down a coordinate of a raster or its rim, faster than floor() does. */
static inline int32_t rp_rounded_down(double value) { return (int32_t)(value + 1024) - 1024; }

/* The last cell of a row before a swath, with a `side` of -1; or the last in it, with 1. */
static inline int32_t rp_swath_edge(const rp_swath *swath, int32_t y, double side) {
    const double rise = y - swath->low.y;
    const double beside = (rise - side * swath->tilt) * swath->per_rise;
    const double part = rp_clamped(beside, 0, 1);
    const double above = rise - part * swath->along.y;
    const double half = sqrt(fabs(swath->reach * swath->reach - above * above));
    return rp_rounded_down(swath->low.x + part * swath->along.x + side * half);
}

/* Adds -1, 0 or 1 to each cell of a swath. Returns by how many that lessens the cells that hold 0;
 * or with 0, how many those are. */
int64_t rp_add_to_swath(const rp_raster *counts, const rp_swath *swath, int32_t change,
                        rp_kernel kernel);

#endif
