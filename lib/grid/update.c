/* Changing the weights of a list of cells. Finding a cell in each of the grid's arrays is most of
 * the work, so that is done for many at once, in a loop that compilers vectorise. */
#include "base/processor.h"
#include "grid/edit.h"

enum { CHUNK = 64 }; /* more spends less on each chunk, and takes more stack */

/* Where some cells are, from the beginning of each array. */
typedef struct places {
    uint32_t x[CHUNK], y[CHUNK];
    uint32_t weight[CHUNK], row_word[CHUNK], column_word[CHUNK];
    /* The stamps of the tiles whose windows hold the cell, unless there are four. Then one is
     * RP_NO_STAMP, which makes it look as if there were a tile to log. */
    uint32_t first_stamp[CHUNK], last_stamp[CHUNK];
} places;

static inline void locate(const rp_grid *grid, const rp_cell_change *restrict changes,
                          uint32_t count, places *restrict at) {
    const rp_rect frame = grid->frame;
    const uint32_t stride = (uint32_t)grid->stride, stamp_stride = grid->stamp_stride;
    const uint32_t row_stride = (uint32_t)grid->rows.stride,
                   column_stride = (uint32_t)grid->columns.stride;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t x = at->x[i] = (uint32_t)(changes[i].x - frame.x),
                       y = at->y[i] = (uint32_t)(changes[i].y - frame.y);
        at->weight[i] = y * stride + x;
        at->row_word[i] = x / RP_BITS_AT_ONCE * row_stride + y;
        at->column_word[i] = y / RP_BITS_AT_ONCE * column_stride + x;
        const uint32_t first = rp_stamp_index(grid, (int32_t)x - 1, (int32_t)y - 1);
        const uint32_t last = rp_stamp_index(grid, (int32_t)x + 1, (int32_t)y + 1);
        at->first_stamp[i] = first;
        at->last_stamp[i] = last - first > stamp_stride ? RP_NO_STAMP : last;
    }
}

/* A cell on the border of its tile lies in the windows of the tiles beside it too. */
[[gnu::noinline]] static void log_windows(const rp_edit_batch *batch, int32_t x, int32_t y) {
    rp_log_once(batch, x - 1, y - 1);
    rp_log_once(batch, x + 1, y + 1);
    if (((x - 1) ^ (x + 1)) & ((y - 1) ^ (y + 1)) & RP_TILE_SIDE) {
        rp_log_once(batch, x + 1, y - 1);
        rp_log_once(batch, x - 1, y + 1);
    }
}

static inline void set_weights(rp_edit_batch *batch, const rp_cell_change *changes, uint32_t count,
                               const places *at) {
    uint8_t *const weights = batch->weights;
    uint32_t *const census = batch->grid->census;
    const uint64_t *const stamps = batch->grid->stamps, began = batch->began;
    int32_t rises = 0; /* negative once any rank has fallen */

#pragma GCC unroll 8
    for (uint32_t i = 0; i < count; i++) RP_PREFETCH(weights + at->weight[i]);
    for (size_t i = 0; i < count; i++) {
        const uint8_t was = weights[at->weight[i]], weight = changes[i].weight;
        if (was == weight) continue;
        weights[at->weight[i]] = weight;
        census[was]--;
        census[weight]++;
        rises |= rp_rank_of(weight) - rp_rank_of(was);
        if (was * weight == RP_BLOCKED) {
            batch->rows.first[at->row_word[i]] ^= UINT64_C(1) << at->x[i] % RP_BITS_AT_ONCE;
            batch->columns.first[at->column_word[i]] ^= UINT64_C(1) << at->y[i] % RP_BITS_AT_ONCE;
        }
        if (stamps[at->first_stamp[i]] <= began || stamps[at->last_stamp[i]] <= began)
            log_windows(batch, (int32_t)at->x[i], (int32_t)at->y[i]);
    }
    batch->lightened |= rises < 0;
}

static inline rp_status update(rp_grid *grid, const rp_cell_change *changes, size_t count) {
    const rp_rect bounds = grid->bounds;
    uint32_t right = 0, bottom = 0;
    for (size_t i = 0; i < count; i++) {
        right = RP_MAX(right, (uint32_t)changes[i].x - (uint32_t)bounds.x);
        bottom = RP_MAX(bottom, (uint32_t)changes[i].y - (uint32_t)bounds.y);
    }
    if (right >= (uint32_t)bounds.width || bottom >= (uint32_t)bounds.height) return RP_OUTSIDE_MAP;

    rp_edit_batch batch = rp_begin_edit(grid);
    for (size_t first = 0; first < count; first += CHUNK) {
        const uint32_t size = (uint32_t)RP_MIN(count - first, CHUNK);
        places at;
        locate(grid, changes + first, size, &at);
        set_weights(&batch, changes + first, size, &at);
    }
    rp_end_edit(&batch);
    return RP_OK;
}

RP_WITH_AVX2 static rp_status update_with_avx2(rp_grid *grid, const rp_cell_change *changes,
                                               size_t count) {
    return update(grid, changes, count);
}

rp_status rp_grid_update(rp_grid *grid, const rp_cell_change *changes, size_t count) {
    if (!grid || (!changes && count > 0)) return RP_INVALID_ARGUMENT;
    return rp_has_avx2(grid->kernel) ? update_with_avx2(grid, changes, count)
                                     : update(grid, changes, count);
}
