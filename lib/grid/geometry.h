/* Rectangles, and the tiles that cells are grouped in. */
#ifndef RP_GRID_GEOMETRY_H
#define RP_GRID_GEOMETRY_H

#include <replan/grid_planner.h>
#include <string.h>

#include "base/basics.h"

enum { RP_TILE_CELLS = RP_TILE_SIDE * RP_TILE_SIDE, RP_TILE_LAST = RP_TILE_SIDE - 1 };

/* Rounds down to a multiple of a power of two, below zero too. */
static inline int32_t rp_round_down(int32_t value, uint32_t step) {
    return value - (int32_t)((uint32_t)value % step);
}

static inline rp_cell rp_tile_corner(rp_cell cell) {
    return (rp_cell){rp_round_down(cell.x, RP_TILE_SIDE), rp_round_down(cell.y, RP_TILE_SIDE)};
}

/* A cell's place among those of its tile, row by row. */
static inline uint32_t rp_place_in_tile(rp_cell cell) {
    return (uint32_t)cell.y % RP_TILE_SIDE * RP_TILE_SIDE + (uint32_t)cell.x % RP_TILE_SIDE;
}

static inline rp_cell rp_cell_in_tile(rp_cell corner, uint32_t place) {
    return (rp_cell){corner.x + (int32_t)(place % RP_TILE_SIDE),
                     corner.y + (int32_t)(place / RP_TILE_SIDE)};
}

/* A key for rp_pages. It does not depend on the map's bounds, so those may change. */
static inline uint64_t rp_cell_key(rp_cell cell) {
    return (uint64_t)(uint32_t)cell.y << 32 | (uint32_t)cell.x;
}

static inline uint64_t rp_tile_key(rp_cell cell) { return rp_cell_key(rp_tile_corner(cell)); }

static inline rp_cell rp_cell_of_key(uint64_t key) {
    const uint32_t halves[] = {(uint32_t)key, (uint32_t)(key >> 32)};
    rp_cell cell;
    memcpy(&cell, halves, sizeof cell);
    return cell;
}

static inline rp_rect rp_tile_rect(rp_cell corner) {
    return (rp_rect){corner.x, corner.y, RP_TILE_SIDE, RP_TILE_SIDE};
}

/* Widens a rectangle that is not empty to the tiles that it touches. */
static inline rp_rect rp_whole_tiles(rp_rect rect) {
    const rp_cell first = rp_tile_corner((rp_cell){rect.x, rect.y});
    const rp_cell last =
        rp_tile_corner((rp_cell){rect.x + rect.width - 1, rect.y + rect.height - 1});
    return (rp_rect){first.x, first.y, last.x - first.x + RP_TILE_SIDE,
                     last.y - first.y + RP_TILE_SIDE};
}

static inline bool rp_rect_holds(rp_rect rect, rp_cell cell) {
    return (uint32_t)cell.x - (uint32_t)rect.x < (uint32_t)rect.width &&
           (uint32_t)cell.y - (uint32_t)rect.y < (uint32_t)rect.height;
}

static inline bool rp_rect_is_empty(rp_rect rect) { return rect.width <= 0 || rect.height <= 0; }

static inline bool rp_same_rect(rp_rect a, rp_rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

/* For two that are not empty. */
static inline bool rp_rects_overlap(rp_rect a, rp_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* How far apart their nearest cells are, along each axis. */
static inline rp_cell rp_rect_gaps(rp_rect a, rp_rect b) {
    const int32_t dx = RP_MAX(a.x - (b.x + b.width - 1), b.x - (a.x + a.width - 1));
    const int32_t dy = RP_MAX(a.y - (b.y + b.height - 1), b.y - (a.y + a.height - 1));
    return (rp_cell){RP_MAX(dx, 0), RP_MAX(dy, 0)};
}

/* The least rectangle that holds two cells. */
static inline rp_rect rp_rect_between(rp_cell a, rp_cell b) {
    const int32_t left = RP_MIN(a.x, b.x), top = RP_MIN(a.y, b.y);
    return (rp_rect){left, top, RP_MAX(a.x, b.x) - left + 1, RP_MAX(a.y, b.y) - top + 1};
}

/* The part of `rect`, widened by `margin` on each side, that lies within `bounds`. */
static inline rp_rect rp_rect_clip(rp_rect rect, int32_t margin, rp_rect bounds) {
    const int64_t left = RP_MAX((int64_t)rect.x - margin, bounds.x);
    const int64_t top = RP_MAX((int64_t)rect.y - margin, bounds.y);
    const int64_t right = RP_MIN((int64_t)rect.x + rect.width + margin, bounds.x + bounds.width);
    const int64_t bottom = RP_MIN((int64_t)rect.y + rect.height + margin, bounds.y + bounds.height);
    if (left >= right || top >= bottom) return (rp_rect){bounds.x, bounds.y, 0, 0};
    return (rp_rect){(int32_t)left, (int32_t)top, (int32_t)(right - left), (int32_t)(bottom - top)};
}

static inline rp_rect rp_rect_widen(rp_rect rect, int32_t margin) {
    return (rp_rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                     rect.height + 2 * margin};
}

/* The least rectangle that holds both. An empty one adds nothing. */
static inline rp_rect rp_rect_union(rp_rect a, rp_rect b) {
    if (rp_rect_is_empty(a) || rp_rect_is_empty(b)) return rp_rect_is_empty(a) ? b : a;
    const int32_t left = RP_MIN(a.x, b.x), top = RP_MIN(a.y, b.y);
    return (rp_rect){left, top, RP_MAX(a.x + a.width, b.x + b.width) - left,
                     RP_MAX(a.y + a.height, b.y + b.height) - top};
}

/* Four rectangles, of which any may be empty. */
typedef struct rp_strips {
    rp_rect items[4];
} rp_strips;

/* The part of `whole` that lies outside `other`. */
static inline rp_strips rp_rect_difference(rp_rect whole, rp_rect other) {
    const rp_rect both = rp_rect_clip(other, 0, whole);
    const int32_t right = both.x + both.width, bottom = both.y + both.height;
    return (rp_strips){{{whole.x, whole.y, whole.width, both.y - whole.y},
                        {whole.x, bottom, whole.width, whole.y + whole.height - bottom},
                        {whole.x, both.y, both.x - whole.x, both.height},
                        {right, both.y, whole.x + whole.width - right, both.height}}};
}

/* The cell of a rectangle that is nearest to `cell`. */
static inline rp_cell rp_rect_nearest(rp_rect rect, rp_cell cell) {
    const int32_t x = RP_MAX(cell.x, rect.x), y = RP_MAX(cell.y, rect.y);
    return (rp_cell){RP_MIN(x, rect.x + (rect.width - 1)), RP_MIN(y, rect.y + (rect.height - 1))};
}

#endif
