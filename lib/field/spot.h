/* Moving about among a field's tiles, and reading the steps that walks have marked there. */
#ifndef RP_FIELD_SPOT_H
#define RP_FIELD_SPOT_H

#include "field/field.h"

/* A mark holds a step's direction plus one, and above that how many of the cells straight ahead in
 * the tile are known to have the same. */
enum { UNMARKED = 0, MARK_PER_REPEAT = 16 };

static inline rp_spot spot_of(const rp_field *field, rp_cell cell) {
    return (rp_spot){rp_field_tile(field, cell), (uint32_t)cell.x % RP_TILE_SIDE,
                     (uint32_t)cell.y % RP_TILE_SIDE};
}

static inline uint32_t place_of(rp_spot at) { return at.y * RP_TILE_SIDE + at.x; }

static inline rp_cell cell_at(rp_spot at) {
    return (rp_cell){at.tile->corner.x + (int32_t)at.x, at.tile->corner.y + (int32_t)at.y};
}

static inline int32_t overshoot(uint32_t coordinate) {
    return (coordinate == RP_TILE_SIDE) - (coordinate == UINT32_MAX);
}

/* The tile is null beyond those that have offered this one anything. */
static inline rp_spot step_from(rp_spot at, unsigned direction) {
    const uint32_t x = at.x + (uint32_t)RP_DX[direction], y = at.y + (uint32_t)RP_DY[direction];
    if ((x | y) < RP_TILE_SIDE) return (rp_spot){at.tile, x, y};
    /* NOLINTNEXTLINE(*ArrayBound): one of the two has overshot */
    return (rp_spot){at.tile->neighbours[rp_direction_of(overshoot(x), overshoot(y))],
                     x % RP_TILE_SIDE, y % RP_TILE_SIDE};
}

/* So many steps straight ahead, within the tile. */
static inline rp_spot run_from(rp_spot at, unsigned direction, uint32_t steps) {
    return (rp_spot){at.tile, at.x + steps * (uint32_t)RP_DX[direction],
                     at.y + steps * (uint32_t)RP_DY[direction]};
}

static inline bool is_marked(const rp_field *field, rp_spot at) {
    return at.tile && at.tile->marked_in == field->epoch &&
           at.tile->steps[place_of(at)] != UNMARKED;
}

static inline uint8_t mark_for(unsigned direction, uint32_t repeats) {
    return (uint8_t)(direction + 1 + repeats * MARK_PER_REPEAT);
}

static inline unsigned direction_of_mark(uint8_t mark) { return mark % MARK_PER_REPEAT - 1U; }
static inline unsigned marked_step(rp_spot at) {
    return direction_of_mark(at.tile->steps[place_of(at)]);
}

static inline uint32_t marked_repeats(rp_spot at) {
    return at.tile->steps[place_of(at)] / MARK_PER_REPEAT;
}

#endif
