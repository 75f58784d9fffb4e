/* The rows or the columns of a grid, with one bit for each cell, set where it is open. */
#ifndef RP_GRID_BIT_LINES_H
#define RP_GRID_BIT_LINES_H

#include "grid/geometry.h"

enum { RP_BITS_AT_ONCE = 64, RP_SPARE_LINES = 4 };

/* Lines side by side share a cache line, since whatever reads one soon reads the next: a line's
 * words lie `stride` apart. RP_SPARE_LINES blocked lines lie before the first and after the last,
 * and at least a word of blocked bits before and after each. Lines and bits count from the grid's
 * frame. */
typedef struct rp_bit_lines {
    uint64_t *first; /* the word with the first line's first bit */
    ptrdiff_t stride;
} rp_bit_lines;

static inline uint64_t *rp_word_with(const rp_bit_lines *lines, int32_t line, int32_t bit) {
    return lines->first + (bit >> 6) * lines->stride + line;
}

static inline uint32_t rp_place_in_word(int32_t bit) { return (uint32_t)bit % RP_BITS_AT_ONCE; }

/* The bits of a line from `first` on, with that one lowest. It may not lie past the line. */
static inline uint64_t rp_bits_from(const rp_bit_lines *lines, int32_t line, int32_t first) {
    const uint64_t *const word = rp_word_with(lines, line, first);
    const uint32_t place = rp_place_in_word(first);
    return word[0] >> place | word[lines->stride] << 1 << (RP_BITS_AT_ONCE - 1 - place);
}

/* The same for a line of a tile, which is quicker. */
static inline uint16_t rp_tile_bits(const rp_bit_lines *lines, int32_t line, int32_t first) {
    RP_ASSERT(first % RP_TILE_SIDE == 0);
    return (uint16_t)(*rp_word_with(lines, line, first) >> rp_place_in_word(first));
}

/* Flips the bits of `flips`, moved up to `first`. They must all fall in one word. */
static inline void rp_flip_bits(const rp_bit_lines *lines, int32_t line, int32_t first,
                                uint64_t flips) {
    *rp_word_with(lines, line, first) ^= flips << rp_place_in_word(first);
}

/* Whether the cells from `first` to `last` of a line are all open. */
static inline bool rp_run_is_open(const rp_bit_lines *lines, int32_t line, int32_t first,
                                  int32_t last) {
    const uint64_t *word = rp_word_with(lines, line, first);
    const uint64_t *const last_word = rp_word_with(lines, line, last);
    uint64_t blocked = ~*word & UINT64_MAX << rp_place_in_word(first);
    for (; word < last_word; blocked = ~*word) {
        if (blocked != 0) return false;
        word += lines->stride;
    }
    return blocked << (RP_BITS_AT_ONCE - 1 - rp_place_in_word(last)) == 0;
}

#endif
