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

static void read_window(rp_window *window, const rp_grid *grid, rp_cell corner) {
    if (!rp_rect_holds(grid->frame, corner)) { /* the map has moved on and left it behind */
        memset(window, RP_BLOCKED, sizeof *window);
        return;
    }
    const ptrdiff_t stride = grid->stride;
    const uint8_t *const first = rp_weight_at(grid, corner) - stride - 1;
    for (ptrdiff_t y = 0; y < RP_WINDOW_SIDE; y++)
        memcpy(&window->weights[y * RP_WINDOW_SIDE], first + y * stride, RP_WINDOW_SIDE);
    memset(&window->weights[RP_WINDOW_CELLS], 0, RP_WINDOW_BYTES - RP_WINDOW_CELLS);
}

static bool is_flat(const rp_window *window) {
    const uint8_t *const weights = window->weights;
    return weights[0] != RP_BLOCKED && memcmp(weights, weights + 1, RP_WINDOW_CELLS - 1) == 0;
}

void rp_tile_believe(rp_tile *tile, const rp_grid *grid) {
    read_window(&tile->believed, grid, tile->corner);
    tile->flat = is_flat(&tile->believed);
    tile->weights_stale = false;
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
    if (lighter) tile->flat = is_flat(&tile->believed);
    return lighter != 0;
}
