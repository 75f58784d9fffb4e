/* The cells that a fleet drives on, and the moves between them. It is a copy of the grid, with the
 * one-way cells and the agents that have broken down taken in. */
#ifndef RP_FLOOR_FLOOR_H
#define RP_FLOOR_FLOOR_H

#include <replan/fleet.h>

#include "base/bits.h"
#include "grid/changes.h"
#include "grid/steps.h"

/* A cell's index. Rows are whole words of bits, with at least one closed cell between them. */
typedef uint32_t rp_site;
typedef RP_ARRAY(rp_site) rp_sites;

enum {
    RP_NOWHERE = 0, /* a closed site, off the map */
    RP_SIDES = 4,   /* the directions, numbered as the bits from RP_PLUS_X */
    RP_STAY = 4,    /* a wait, as a fifth direction */
    RP_ACTIONS = 5,
    RP_FLOOR_RIM = 10, /* closed rows before and after, so that a lookahead needs no clipping */
    RP_STEP_PRICE = 8, /* of a move at weight 1. Traffic adds fractions of that. */
    RP_MOST_PRICE = 256 * RP_STEP_PRICE - 1,
    RP_SHUT = UINT16_MAX /* the price of a move that is not allowed, or that leaves a closed site */
};

/* What it costs to leave each site, in each direction. */
typedef struct rp_prices {
    uint16_t *to[RP_SIDES];
} rp_prices;

typedef struct rp_floor {
    const rp_grid *grid;
    rp_memory *memory;
    rp_rect bounds;
    uint32_t stride, size;        /* in sites */
    uint32_t offsets[RP_ACTIONS]; /* add one to a site, modulo 2^32 */

    uint8_t *weights;    /* 0 where closed */
    uint8_t *exits;      /* a bit for each move allowed. A closed site may still be left. */
    uint8_t *directions; /* as the caller set them */
    uint8_t *barred;     /* by an agent that has broken down */
    uint8_t *colours;    /* 0 and 1, as on a chessboard */
    uint64_t *open;      /* a bit for each site */
    uint64_t *noted;     /* the same, for those in `changed` */
    rp_prices prices;    /* from the weights alone */
    uint32_t open_count, heavy_count, one_way_count;

    rp_change_cursor cursor;
    uint64_t version;
    rp_site *changed; /* sites whose weight or moves have, since rp_floor_forget_changes() */
    uint32_t changed_count;
} rp_floor;

/* The bounds must hold the grid's. Destroy it even after a failure. */
bool rp_floor_init(rp_floor *floor, const rp_grid *grid, rp_rect bounds, rp_memory *memory);
void rp_floor_destroy(rp_floor *floor);

/* These never allocate. */
void rp_floor_sync(rp_floor *floor);
void rp_floor_set_directions(rp_floor *floor, rp_site site, uint8_t directions);
void rp_floor_set_barred(rp_floor *floor, rp_site site, bool barred);
void rp_floor_forget_changes(rp_floor *floor);

/* Whether every move costs 1 and can be undone. */
static inline bool rp_floor_is_plain(const rp_floor *floor) {
    return floor->heavy_count == 0 && floor->one_way_count == 0;
}

/* For a cell within the bounds. */
static inline rp_site rp_site_at(const rp_floor *floor, rp_cell cell) {
    return (uint32_t)(cell.y - floor->bounds.y + RP_FLOOR_RIM) * floor->stride +
           (uint32_t)(cell.x - floor->bounds.x);
}

static inline rp_cell rp_cell_of_site(const rp_floor *floor, rp_site site) {
    return (rp_cell){floor->bounds.x + (int32_t)(site % floor->stride),
                     floor->bounds.y + (int32_t)(site / floor->stride) - RP_FLOOR_RIM};
}

/* Its column and row among all sites, as a rectangle. */
static inline rp_rect rp_rect_of_site(const rp_floor *floor, rp_site site) {
    return (rp_rect){(int32_t)(site % floor->stride), (int32_t)(site / floor->stride), 1, 1};
}

static inline uint32_t rp_manhattan_distance(const rp_floor *floor, rp_site from, rp_site to) {
    const rp_cell a = rp_cell_of_site(floor, from), b = rp_cell_of_site(floor, to);
    return (uint32_t)(rp_gap(a.x, b.x) + rp_gap(a.y, b.y));
}

/* What an action adds to the column, and to the row. */
static inline int rp_action_dx(uint32_t action) { return (action == 0) - (action == 2); }
static inline int rp_action_dy(uint32_t action) { return (action == 1) - (action == 3); }

static inline rp_site rp_beside(const rp_floor *floor, rp_site site, uint32_t direction) {
    return site + floor->offsets[direction];
}

static inline uint32_t rp_reversed(uint32_t direction) { return direction ^ 2; }

/* RP_STAY unless the two are side by side. */
static inline uint32_t rp_direction_to(const rp_floor *floor, rp_site from, rp_site to) {
    uint32_t direction = 0;
    while (direction < RP_STAY && rp_beside(floor, from, direction) != to) direction++;
    return direction;
}

static inline bool rp_can_leave(const rp_floor *floor, rp_site site, uint32_t direction) {
    return floor->exits[site] >> direction & 1;
}

static inline bool rp_can_move(const rp_floor *floor, rp_site from, rp_site to) {
    return rp_can_leave(floor, from, rp_direction_to(floor, from, to));
}

/* Of a move that is allowed, or of a wait if the two are one. */
static inline uint32_t rp_move_cost(const rp_floor *floor, rp_site from, rp_site to) {
    return from == to ? 1 : floor->weights[to];
}

/* A bit for each neighbour that is open, whichever way it may be driven. */
static inline uint32_t rp_open_sides(const rp_floor *floor, rp_site site) {
    uint32_t sides = 0;
    for (uint32_t side = 0; side < RP_SIDES; side++)
        sides |= (uint32_t)(floor->weights[rp_beside(floor, site, side)] > 0) << side;
    return sides;
}

/* Takes the first direction out of a set that is not empty. */
static inline uint32_t rp_take_direction(uint32_t *set) {
    const uint32_t direction = (uint32_t)rp_lowest_bit(*set);
    *set &= *set - 1;
    return direction;
}

static inline uint32_t rp_count_directions(uint32_t set) {
    return (uint32_t)(UINT64_C(0x4332322132212110) >> 4 * set) & 15;
}

static inline bool rp_site_bit(const uint64_t *bits, rp_site site) {
    return bits[site / 64] >> site % 64 & 1;
}

static inline void rp_set_site_bit(uint64_t *bits, rp_site site) {
    bits[site / 64] |= UINT64_C(1) << site % 64;
}

#endif
