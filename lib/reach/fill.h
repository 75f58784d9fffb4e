/* Filling a tile or its window, with a word of bits for each row. */
#ifndef RP_REACH_FILL_H
#define RP_REACH_FILL_H

#include "grid/grid.h"

/* Under any other rule, two straight steps can stand in for a diagonal. */
static inline bool rp_needs_diagonals(const rp_grid *grid) {
    return grid->moves == RP_MOVES_8_SQUEEZE;
}

/* The runs of `open` that hold a seed. A carry runs up each; doubling steps run down. */
static inline uint32_t rp_fill_runs(uint32_t seeds, uint32_t open) {
    uint32_t filled = (((open + seeds) ^ open) & open) | seeds;
    if (filled == open) return open;
    for (unsigned shift = 1; shift < RP_WINDOW_SIDE; shift *= 2) {
        filled |= filled >> shift & open;
        open &= open >> shift;
    }
    return filled;
}

/* Fills the row `y` from the one beside it. Returns whether it gained. */
static inline bool rp_fill_row(uint32_t *reached, const uint32_t *open, int y, uint32_t beside,
                               bool diagonals) {
    const uint32_t seeds = (diagonals ? beside << 1 | beside | beside >> 1 : beside) & open[y];
    if ((seeds & ~reached[y]) == 0) return false;
    reached[y] |= rp_fill_runs(seeds, open[y]);
    return true;
}

/* Adds every open cell that can be reached from those that are. */
static inline void rp_fill_rows(uint32_t *reached, const uint32_t *open, int rows, bool diagonals) {
    for (int y = 0; y < rows; y++)
        if (reached[y] & open[y]) reached[y] |= rp_fill_runs(reached[y] & open[y], open[y]);
    for (bool gained = true; gained;) {
        gained = false;
        for (int y = 1; y < rows; y++)
            rp_fill_row(reached, open, y, reached[y - 1] & open[y - 1], diagonals);
        for (int y = rows - 2; y >= 0; y--)
            gained |= rp_fill_row(reached, open, y, reached[y + 1] & open[y + 1], diagonals);
    }
}

#endif
