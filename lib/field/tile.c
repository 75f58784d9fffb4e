/* What a tile believes of the grid. */
#include "field/tile.h"

#include <string.h>

void rp_tile_init(rp_tile *tile, rp_cell corner, uint32_t index) {
    memset(tile, 0, offsetof(rp_tile, rhs));
    tile->corner = corner;
    tile->index = index;
    tile->key = RP_INFINITE;
    for (int side = 0; side < RP_SIDES; side++) {
        tile->corner_rhs[side] = RP_FAR;
        for (int i = 0; i < RP_TILE_SIDE; i++) tile->rhs[side][i] = tile->border[side][i] = RP_FAR;
    }
}

/* Returns whether the window is flat. Asking that of the copy would wait for it to be stored. */
static bool copy_window(rp_window *window, const uint8_t *corner, ptrdiff_t stride) {
    const uint8_t *row = corner - stride - 1;
    const uint64_t even = *corner * UINT64_C(0x0101010101010101);
    uint64_t uneven = 0;
    memset(&window->weights[RP_WINDOW_CELLS], 0, RP_WINDOW_BYTES - RP_WINDOW_CELLS);
    for (ptrdiff_t y = 0; y < RP_WINDOW_SIDE; y++, row += stride) {
        memcpy(&window->weights[y * RP_WINDOW_SIDE], row, RP_WINDOW_SIDE);
        uneven |= (rp_load_word(row) ^ even) | (rp_load_word(row + 8) ^ even) |
                  (rp_load_word(row + RP_WINDOW_SIDE - 8) ^ even);
    }
    return even != RP_BLOCKED && uneven == 0;
}

static bool read_window(rp_window *window, const rp_grid *grid, rp_cell corner) {
    if (rp_rect_holds(grid->frame, corner))
        return copy_window(window, rp_weight_at(grid, corner), grid->stride);
    memset(window, RP_BLOCKED, sizeof *window); /* the map has moved on and left it behind */
    return false;
}

static bool is_flat(const rp_window *window) {
    const uint8_t *const weights = window->weights;
    return weights[0] != RP_BLOCKED && memcmp(weights, weights + 1, RP_WINDOW_CELLS - 1) == 0;
}

typedef uint8_t weight_row [[gnu::vector_size(RP_TILE_SIDE)]];

static weight_row open_at(const uint8_t *weights) {
    weight_row row;
    memcpy(&row, weights, sizeof row);
    return (weight_row)(row != RP_BLOCKED);
}

static bool is_narrow(const rp_window *window) {
    for (ptrdiff_t y = 0; y <= RP_TILE_SIDE; y++) {
        const uint8_t *const upper = &window->weights[y * RP_WINDOW_SIDE], *const lower =
                                                                               upper +
                                                                               RP_WINDOW_SIDE;
        const weight_row squares =
            open_at(upper + 1) & open_at(lower + 1) &
            ((open_at(upper) & open_at(lower)) | (open_at(upper + 2) & open_at(lower + 2)));
        uint64_t halves[2];
        memcpy(halves, &squares, sizeof halves);
        if ((halves[0] | halves[1]) != 0) return false;
    }
    return true;
}

static void set_shape(rp_tile *tile, bool flat) {
    tile->flat = flat;
    tile->narrow = !flat && is_narrow(&tile->believed);
}

void rp_tile_believe(rp_tile *tile, const rp_grid *grid) {
    set_shape(tile, read_window(&tile->believed, grid, tile->corner));
    tile->weights_stale = false;
}

void rp_tile_init_alone(rp_tile *tile, const uint8_t *weights, ptrdiff_t stride) {
    rp_tile_init(tile, (rp_cell){0, 0}, 0);
    set_shape(tile, copy_window(&tile->believed, weights, stride));
}

void rp_tile_set_goals(rp_tile *tile, const uint16_t *rows) {
    memcpy(tile->goals, rows, sizeof tile->goals);
    tile->has_goal = tile->unsettled = true;
}

void rp_tile_set_goal(rp_tile *tile, uint32_t place) {
    uint16_t rows[RP_TILE_SIDE] = {};
    rows[place / RP_TILE_SIDE] = (uint16_t)(1U << place % RP_TILE_SIDE);
    rp_tile_set_goals(tile, rows);
}

bool rp_tile_believe_lighter(rp_tile *tile, const rp_grid *grid) {
    if (tile->flat && tile->believed.weights[0] <= grid->lightest) { /* none can be lighter */
        tile->weights_stale = true;
        return false;
    }
    rp_window now;
    read_window(&now, grid, tile->corner);
    uint8_t lighter = 0, heavier = 0;
    for (int i = 0; i < RP_WINDOW_BYTES; i++) {
        const uint8_t was = rp_rank_of(tile->believed.weights[i]), is = rp_rank_of(now.weights[i]);
        const uint8_t least = RP_MIN(was, is);
        lighter |= was ^ least;
        heavier |= is ^ least;
        tile->believed.weights[i] = (uint8_t)(least + 1);
    }
    tile->weights_stale = heavier != 0;
    if (lighter) set_shape(tile, is_flat(&tile->believed));
    return lighter != 0;
}
