/* A tile of the field: 16x16 values of g, and the rhs that its neighbours offer its border. */
#ifndef RP_FIELD_TILE_H
#define RP_FIELD_TILE_H

#include "grid/grid.h"

/* Infinity in a tile. Two of them add up without wrapping. */
constexpr uint32_t RP_FAR = 0x7fffffff; /* From an offer this costly, a path through the tile could
                                           reach RP_FAR and be lost. */
constexpr uint32_t RP_DEEP =
    RP_FAR - (RP_TILE_CELLS + 1) *
                 (uint32_t)RP_COSTLIEST_STEP; /* The key of a tile in which nothing waits. */
constexpr uint32_t RP_NO_KEY = UINT32_MAX;
/* A tile's sides and corners are numbered by direction / 2. Values along a side run east or
 * south. */
enum { RP_EAST_SIDE, RP_SOUTH_SIDE, RP_WEST_SIDE, RP_NORTH_SIDE, RP_SIDES };

enum { RP_WINDOW_CELLS = RP_WINDOW_SIDE * RP_WINDOW_SIDE, RP_WINDOW_BYTES = 352 };

/* The weights of a tile's window, row by row, and then zeros up to a whole number of vectors. */
typedef struct rp_window {
    uint8_t weights[RP_WINDOW_BYTES];
} rp_window;

typedef struct rp_tile {
    rp_cell corner;
    int64_t key;         /* of its entry in the queue, or RP_INFINITE; others are outdated */
    uint64_t marked_in;  /* `steps` holds only while this is the field's epoch */
    uint32_t index;      /* among the pages */
    uint32_t touched_in; /* the last call that lowered or raised it */
    uint8_t inflow;      /* a bit for each direction from which marks lead into it */
    uint8_t linked;      /* and for each in which it has a neighbour */

    bool opened;        /* it has been expanded, so that `g` and `believed` hold */
    bool flat;          /* `believed` is one open weight throughout */
    bool narrow;        /* it has no square of four open cells */
    bool weights_stale; /* some cell may be heavier than `believed` says */
    bool obstructed;    /* a walk stuck on such a cell, which may be on the move */
    bool unsettled;     /* rhs may be below g inside it, and not just on its border */
    bool needs_raise;   /* so it is raised before it is lowered again */
    bool in_wave;       /* it waits its turn in the raise under way */
    bool marks_stale;   /* its marks wait to be audited */
    bool marks_broken;  /* and are sure to fail */
    bool has_goal;
    uint32_t goal_g;
    struct rp_tile *next_in_wave, *next_stale, *next_with_goal;
    uint32_t corner_rhs[RP_SIDES];
    struct rp_tile *neighbours[RP_DIRECTIONS]; /* null until one makes the other an offer */

    alignas(64) uint32_t rhs[RP_SIDES][RP_TILE_SIDE];
    uint32_t border[RP_SIDES][RP_TILE_SIDE]; /* g along each side, as one vector */
    uint32_t g[RP_TILE_CELLS];
    uint16_t goals[RP_TILE_SIDE]; /* bit x of row y */

    /* The weights that price the steps out of this tile's cells. None is heavier than the grid's:
     * a lighter cell is believed at once, and a heavier one only when the tile is raised. */
    rp_window believed;

    uint8_t steps[RP_TILE_CELLS]; /* each cell's mark; see spot.h */
} rp_tile;

/* The cell in a corner of a tile. */
static inline uint32_t rp_corner_x(unsigned corner) {
    return RP_DX[2 * corner + 1] > 0 ? RP_TILE_LAST : 0;
}

static inline uint32_t rp_corner_y(unsigned corner) {
    return RP_DY[2 * corner + 1] > 0 ? RP_TILE_LAST : 0;
}

static inline uint32_t rp_corner_g(const rp_tile *tile, unsigned corner) {
    return tile->border[rp_corner_y(corner) ? RP_SOUTH_SIDE : RP_NORTH_SIDE][rp_corner_x(corner)];
}

/* A tile's slots count through its four sides, so that each corner has two. */
enum { RP_BORDER_SLOTS = RP_SIDES * RP_TILE_SIDE };

static inline uint32_t rp_place_of_slot(uint32_t slot) {
    const uint32_t side = slot / RP_TILE_SIDE, along = slot % RP_TILE_SIDE;
    const uint32_t line = side == RP_EAST_SIDE || side == RP_SOUTH_SIDE ? RP_TILE_LAST : 0;
    return side == RP_EAST_SIDE || side == RP_WEST_SIDE ? along * RP_TILE_SIDE + line
                                                        : line * RP_TILE_SIDE + along;
}

static inline uint32_t rp_slot_of_corner(unsigned corner) {
    return (uint32_t)(rp_corner_y(corner) ? RP_SOUTH_SIDE : RP_NORTH_SIDE) * RP_TILE_SIDE +
           rp_corner_x(corner);
}

static inline uint32_t rp_slot_g(const rp_tile *tile, uint32_t slot) {
    return tile->border[slot / RP_TILE_SIDE][slot % RP_TILE_SIDE];
}

/* Whether a walk may end at a cell. */
static inline bool rp_tile_ends_at(const rp_tile *tile, uint32_t x, uint32_t y) {
    return tile->has_goal && tile->goals[y] >> x & 1 &&
           tile->g[y * RP_TILE_SIDE + x] == tile->goal_g;
}

static inline const uint8_t *rp_believed_at(const rp_tile *tile, uint32_t x, uint32_t y) {
    return &tile->believed.weights[(y + 1) * RP_WINDOW_SIDE + x + 1];
}

/* For a tile that will soon be opened. Its first cell's weight is at `weights`, with a rim. */
static inline void rp_prefetch_window(const uint8_t *weights, ptrdiff_t stride) {
    for (ptrdiff_t y = -1; y <= RP_TILE_SIDE; y++)
        RP_PREFETCH(weights + y * stride + RP_TILE_SIDE / 2);
}

/* Makes a page into a tile that has no offers yet. */
void rp_tile_init(rp_tile *tile, rp_cell corner, uint32_t index);

/* A tile of no field, for work within it. Its first cell's weight is at `weights`, with a rim. */
void rp_tile_init_alone(rp_tile *tile, const uint8_t *weights, ptrdiff_t stride);

/* Give such a tile its goals: bit x of each row, or one cell. */
void rp_tile_set_goals(rp_tile *tile, const uint16_t *rows);
void rp_tile_set_goal(rp_tile *tile, uint32_t place);

/* Believes the grid's weights, all of them. */
void rp_tile_believe(rp_tile *tile, const rp_grid *grid);

/* Believes those of the grid's weights that are lighter, and returns whether there were any. */
bool rp_tile_believe_lighter(rp_tile *tile, const rp_grid *grid);

#endif
