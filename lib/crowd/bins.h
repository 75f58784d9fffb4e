/* Finds the units near a point.
 *
 * Bodies of like size are of one level, and each level has a grid of bins to suit. All the grids'
 * rows are wrapped round one table, whose size goes by the number of units and not by the map. So
 * the units in some bins of a row lie together, though others may lie among them. */
#ifndef RP_CROWD_BINS_H
#define RP_CROWD_BINS_H

#include <replan/crowd.h>

#include "base/bits.h"
#include "crowd/plane.h"

/* The greatest radius of the first level is 1 << RP_FIRST_LEVEL_BITS, and doubles with each. */
enum { RP_LEVELS = 7, RP_FIRST_LEVEL_BITS = 7 };

/* A bin's side is four of those. Smaller bins mean more rows to visit, and fewer units in each. */
enum { RP_FIRST_BIN_BITS = RP_FIRST_LEVEL_BITS + 2 };

/* What a unit is sorted by. */
typedef struct rp_entry {
    uint32_t unit;
    uint32_t bin : 31;
    uint32_t active : 1; /* it may disturb those near it */
} rp_entry;

/* How many entries lie before a bin, and how many of those are active. */
typedef struct rp_tally {
    uint32_t all, active;
} rp_tally;

typedef struct rp_bins {
    RP_ARRAY(rp_entry) entries, spare;
    RP_ARRAY(rp_tally) tallies; /* one more than there are bins, and one for the sort */
    uint32_t mask;              /* the number of bins, less one */
    uint32_t stride;            /* from a bin to the one below it */
    uint32_t levels;            /* a bit for each that has units */
    int32_t widest[RP_LEVELS];  /* the greatest radius in each */
    uint64_t radii;             /* their sum */
    int32_t thinnest, fastest;  /* the least radius, and the greatest speed */
    int32_t age;                /* ticks since the sort */
} rp_bins;

/* Ticks for which a sort serves, and so do the lists of who is near. A unit sees at least two of
 * the least radii past touching, so until then none that it has not listed can come within two
 * ticks' walk. */
static inline int32_t rp_life_of(const rp_bins *bins) {
    enum { LONGEST = 4 }; /* more saves time, and wakes units at rest later */
    return rp_clamp(bins->thinnest / RP_MAX(bins->fastest, 1), 1, LONGEST);
}

static inline int32_t rp_level_of(int32_t radius) {
    return rp_highest_bit((uint32_t)(2 * radius - 1) >> RP_FIRST_LEVEL_BITS | 1);
}

static inline int32_t rp_bin_index(int32_t level, int32_t coordinate) {
    return coordinate >> (RP_FIRST_BIN_BITS + level);
}

/* Tells a row from every other of any level. */
static inline int32_t rp_row_name(int32_t level, int32_t row) { return row * 8 + level; }

static inline uint32_t rp_bin_at(const rp_bins *bins, int32_t level, int32_t row, int32_t column) {
    return ((uint32_t)row * bins->stride + (uint32_t)level * 0x6a09e667U + (uint32_t)column) &
           bins->mask;
}

static inline uint32_t rp_bin_of(const rp_bins *bins, const rp_body *body) {
    const int32_t level = rp_level_of(body->radius);
    return rp_bin_at(bins, level, rp_bin_index(level, body->position.y),
                     rp_bin_index(level, body->position.x));
}

/* A visit to the bins of one level that a square touches, which is narrower than the table. */
typedef struct rp_bin_walk {
    int32_t level, left, right, bottom;
    int32_t row, column; /* where it goes on from */
    int32_t row_name;    /* of the entries that count, among those below */

    rp_tally first, end;
} rp_bin_walk;

static inline rp_bin_walk rp_bins_near(int32_t level, rp_point centre, int32_t range) {
    const int32_t left = rp_bin_index(level, centre.x - range);
    return (rp_bin_walk){.level = level,
                         .left = left,
                         .right = rp_bin_index(level, centre.x + range),
                         .bottom = rp_bin_index(level, centre.y + range),
                         .row = rp_bin_index(level, centre.y - range),
                         .column = left};
}

/* Goes to the next run of entries: a row, or its part on either side of the table's end. */
static inline bool rp_next_bins(const rp_bins *bins, rp_bin_walk *walk) {
    if (walk->row > walk->bottom) return false;
    const uint32_t first = rp_bin_at(bins, walk->level, walk->row, walk->column);
    const uint32_t wanted = (uint32_t)(walk->right - walk->column) + 1;
    const uint32_t taken = RP_MIN(wanted, bins->mask + 1 - first);
    walk->first = bins->tallies.items[first];
    walk->end = bins->tallies.items[first + taken];
    walk->row_name = rp_row_name(walk->level, walk->row);
    walk->column = taken == wanted ? walk->left : walk->column + (int32_t)taken;
    walk->row += taken == wanted;
    return true;
}

/* Empties it, and makes room for so many units. False where memory runs out. */
bool rp_bins_clear(rp_bins *bins, rp_memory *memory, size_t units);

void rp_bins_add(rp_bins *bins, uint32_t unit, const rp_body *body, bool active);

/* Puts the entries in the order of their bins. Those of one bin keep theirs. */
void rp_bins_sort(rp_bins *bins);

void rp_bins_destroy(rp_bins *bins, rp_memory *memory);

#endif
