/* The inside of a grid. Planners only ever read it. */
#ifndef RP_GRID_GRID_H
#define RP_GRID_GRID_H

#include "base/memory.h"
#include "grid/bit_lines.h"
#include "grid/steps.h"

/* A tile's window is its cells with a rim of one cell: all that decides the steps out of them. */
enum { RP_WINDOW_SIDE = RP_TILE_SIDE + 2 };

typedef struct rp_grid_block {
    void *bytes;
    size_t size;
} rp_grid_block;

struct rp_grid {
    rp_memory memory;
    rp_moves moves;
    rp_kernel kernel;
    rp_rect bounds;

    /* The arrays cover the frame, which is the bounds widened to whole tiles, and count from its
     * corner. Whatever lies outside the bounds is blocked. */
    rp_rect frame;
    uint8_t *weights; /* with a rim of one cell */
    ptrdiff_t stride;
    rp_bit_lines rows, columns;

    uint32_t census[UINT8_MAX + 1]; /* how many cells of the frame have each weight */
    uint8_t lightest;               /* of the open cells; UINT8_MAX where there is none */

    /* Each tile whose window changes makes a new version, takes that as its stamp, and goes into
     * the log. Planners read that when asked, so an update never visits them. */
    uint64_t version;
    uint64_t lightened_at; /* the version after the last change that made a cell lighter */
    uint64_t reframed_at;  /* and after the bounds last changed */
    uint64_t *stamps;      /* with a rim of one tile */
    uint32_t stamp_stride;
    rp_cell
        *log; /* a ring: a cell of the tile that made each recent version, counted from the frame */
    uint32_t log_size;
    uint64_t log_floor; /* it has none up to this version */

    rp_grid_block block; /* holds all the arrays */
    rp_grid_block spare; /* the one before, so that a rolling window need not allocate */
};

static inline rp_cell rp_from_frame(const rp_grid *grid, rp_cell cell) {
    return (rp_cell){cell.x - grid->frame.x, cell.y - grid->frame.y};
}

/* For a cell of the frame or its rim. */
static inline uint8_t *rp_weight_at(const rp_grid *grid, rp_cell cell) {
    return grid->weights + (cell.y - grid->frame.y) * grid->stride + (cell.x - grid->frame.x);
}

/* The cost of a step from a cell of the frame, or 0 if it is not allowed. */
static inline uint32_t rp_grid_step_cost(const rp_grid *grid, rp_cell from, unsigned direction) {
    return rp_step_cost(rp_weight_at(grid, from), grid->stride, RP_DX[direction], RP_DY[direction],
                        rp_sides_needed(grid->moves));
}

/* Whether all open cells have one weight. */
static inline bool rp_grid_is_uniform(const rp_grid *grid) {
    return grid->census[RP_BLOCKED] + grid->census[grid->lightest] ==
           (uint32_t)grid->frame.width * (uint32_t)grid->frame.height;
}

/* The stamps begin with one that belongs to no tile, and stays 0. */
enum { RP_NO_STAMP = 0 };

/* The index in `stamps` of the tile with the cell (x, y), counted from the frame; -1 will do. */
static inline uint32_t rp_stamp_index(const rp_grid *grid, int32_t x, int32_t y) {
    return (uint32_t)(y + RP_TILE_SIDE) / RP_TILE_SIDE * grid->stamp_stride +
           (uint32_t)(x + 2 * RP_TILE_SIDE) / RP_TILE_SIDE;
}

/* When the window of a cell's tile last changed; or later, for a cell off the frame. */
static inline uint64_t rp_grid_stamp(const rp_grid *grid, rp_cell cell) {
    if (!rp_rect_holds(grid->frame, cell)) return grid->reframed_at;
    return grid->stamps[rp_stamp_index(grid, cell.x - grid->frame.x, cell.y - grid->frame.y)];
}

/* Logs a change to the tile of a cell, counted from the frame, and returns its new stamp. */
static inline uint64_t rp_log_tile(rp_grid *grid, rp_cell cell) {
    grid->log[++grid->version & (grid->log_size - 1)] = cell;
    return grid->version;
}

/* Eight bytes as one word, the first byte lowest. Compilers make this one load. */
static inline uint64_t rp_load_word(const uint8_t *b) {
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

/* For a word of eight weights, a 1 in each byte whose cell is open. */
static inline uint64_t rp_open_flags(uint64_t weights) {
    const uint64_t ones = UINT64_C(0x0101010101010101), low_bits = 0x7f * ones;
    return (((weights & low_bits) + low_bits) | weights) >> 7 & ones;
}

/* Such flags as eight bits, the first lowest. */
static inline uint8_t rp_pack_flags(uint64_t flags) {
    return (uint8_t)(flags * UINT64_C(0x0102040810204080) >> 56);
}

/* Counts a word of eight weights into the census, or with a `sign` of -1 out of it. */
static inline void rp_count_weights(uint32_t *census, uint64_t weights, int sign) {
    if (weights == (uint8_t)weights * UINT64_C(0x0101010101010101))
        census[(uint8_t)weights] += (uint32_t)(8 * sign);
    else
        for (int i = 0; i < 8; i++) census[(uint8_t)(weights >> 8 * i)] += (uint32_t)sign;
}

/* Brings `lightest` up to date with the census, given that no cell is lighter than `floor`. */
void rp_grid_find_lightest(rp_grid *grid, uint8_t floor);

/* Makes sure that the next move, to these bounds, cannot fail. */
rp_status rp_grid_reserve(rp_grid *grid, rp_rect bounds);

/* Fails with RP_INVALID_ARGUMENT or RP_OUTSIDE_MAP unless the rectangle lies on the map. */
rp_status rp_grid_check_rect(const rp_grid *grid, rp_rect rect);

#endif
