/* Changing the weights of a rectangle. */
#include "grid/edit.h"

/* Rectangles are written in squares of RUN x RUN cells. A row of one is a word of weights, with its
 * first cell lowest; and each of its rows and columns is a byte of bits. */
enum { RUN = 8 };

/* Rows that begin `stride` bytes apart, each of which moves on by `step` for each cell. */
typedef struct source {
    const uint8_t *first;
    size_t step, stride;
} source;

/* `word` with its cells from `first` up to `end` taken from `cells`. */
static inline uint64_t overlay(uint64_t word, int32_t first, int32_t end, const uint8_t *cells) {
    if (end - first == RUN) return rp_load_word(cells);
    for (int32_t i = first; i < end; i++)
        word ^= (uint64_t)((uint8_t)(word >> 8 * i) ^ cells[i - first]) << 8 * i;
    return word;
}

static inline void set_run(rp_edit_batch *batch, int32_t x, int32_t y, uint64_t before,
                           uint64_t after) {
    uint8_t *const cells = batch->weights + y * batch->stride + x;
    for (int i = 0; i < RUN && !batch->lightened; i++)
        batch->lightened = rp_rank_of((uint8_t)(after >> 8 * i)) < rp_rank_of(cells[i]);
    for (int i = 0; i < RUN; i++) cells[i] = (uint8_t)(after >> 8 * i);
    rp_count_weights(batch->grid->census, before, -1);
    rp_count_weights(batch->grid->census, after, 1);
    rp_flip_bits(&batch->rows, y, x, rp_pack_flags(rp_open_flags(before) ^ rp_open_flags(after)));
}

/* Logs the tiles of row `y` that see these changes to a run. Only its end cells can lie in the
 * windows of the tiles to its sides. */
static inline void log_run(const rp_edit_batch *batch, int32_t x, int32_t y, uint64_t changes) {
    if (changes == 0) return;
    rp_log_once(batch, x - ((uint8_t)changes != 0), y);
    rp_log_once(batch, x + RUN - (changes >> 8 * (RUN - 1) == 0), y);
}

/* Writes `part` of the square at (x, y), counted from its corner. */
static inline void write_square(rp_edit_batch *batch, int32_t x, int32_t y, rp_rect part,
                                source from) {
    uint64_t changes[RUN] = {}, all_changes = 0, flipped_columns = 0;
    for (int32_t row = part.y; row < part.y + part.height; row++) {
        const uint8_t *const cells = from.first + (size_t)(row - part.y) * from.stride;
        const uint64_t before = rp_load_word(batch->weights + (y + row) * batch->stride + x);
        const uint64_t after = overlay(before, part.x, part.x + part.width, cells);
        if (after == before) continue;
        set_run(batch, x, y + row, before, after);
        all_changes |= changes[row] = before ^ after;
        flipped_columns |= (rp_open_flags(before) ^ rp_open_flags(after)) << row;
    }
    if (all_changes == 0) return;
    for (int32_t i = 0; i < RUN && flipped_columns != 0; i++)
        rp_flip_bits(&batch->columns, x + i, y, (uint8_t)(flipped_columns >> 8 * i));
    log_run(batch, x, y, all_changes);
    if (y % RP_TILE_SIDE == 0)
        log_run(batch, x, y - 1, changes[0]);
    else
        log_run(batch, x, y + RUN, changes[RUN - 1]);
}

static void write_rect(rp_grid *grid, rp_rect rect, source from) {
    const int32_t left = rect.x - grid->frame.x, top = rect.y - grid->frame.y;
    const int32_t right = left + rect.width, bottom = top + rect.height;
    rp_edit_batch batch = rp_begin_edit(grid);
    for (int32_t y = rp_round_down(top, RUN); y < bottom; y += RUN)
        for (int32_t x = rp_round_down(left, RUN); x < right; x += RUN) {
            const rp_cell skipped = {RP_MAX(left - x, 0), RP_MAX(top - y, 0)};
            const rp_rect part = {skipped.x, skipped.y, RP_MIN(right - x, RUN) - skipped.x,
                                  RP_MIN(bottom - y, RUN) - skipped.y};
            const uint8_t *const first = from.first + (size_t)(y + part.y - top) * from.stride +
                                         (size_t)(x + part.x - left) * from.step;
            write_square(&batch, x, y, part, (source){first, from.step, from.stride});
        }

    rp_end_edit(&batch);
}

rp_status rp_grid_fill(rp_grid *grid, rp_rect rect, uint8_t weight) {
    RP_TRY(rp_grid_check_rect(grid, rect));
    if (rp_rect_is_empty(rect)) return RP_OK;
    uint8_t run[RUN];
    write_rect(grid, rect, (source){memset(run, weight, sizeof run), 0, 0});
    return RP_OK;
}

rp_status rp_grid_write(rp_grid *grid, rp_rect rect, const uint8_t *weights, size_t stride) {
    RP_TRY(rp_grid_check_rect(grid, rect));
    if (rp_rect_is_empty(rect)) return RP_OK;
    if (!weights || stride < (size_t)rect.width) return RP_INVALID_ARGUMENT;
    write_rect(grid, rect, (source){weights, 1, stride});
    return RP_OK;
}
