/* Changing a grid's weights, and logging the tiles that changed. */
#include <string.h>

#include "grid/grid.h"

/* One update. The copies of the grid's fields are for the compiler, which must otherwise assume
 * that each weight stored might overwrite them. */
typedef struct edit {
    rp_grid *grid;
    uint8_t *weights;
    ptrdiff_t stride;
    rp_bit_lines rows, columns;
    uint64_t began;
    uint8_t least_rank;
    bool lightened;
} edit;

static inline edit begin_edit(rp_grid *grid) {
    return (edit){grid,
                  grid->weights,
                  grid->stride,
                  grid->rows,
                  grid->columns,
                  grid->clock,
                  rp_rank_of(grid->lightest),
                  false};
}

static inline void end_edit(const edit *batch) {
    rp_grid *const grid = batch->grid;
    if (batch->lightened) grid->lightened_at = grid->clock;
    rp_grid_find_lightest(grid, (uint8_t)(batch->least_rank + 1));
}

static inline void log_tile(const edit *batch, int32_t x, int32_t y) {
    rp_grid *const grid = batch->grid;
    const uint32_t index = rp_stamp_index(grid, x, y);
    if (grid->stamps[index] > batch->began) return;
    grid->stamps[index] = ++grid->clock;
    grid->log[grid->clock & (grid->log_size - 1)] = index;
}

static inline void flip_bit(rp_bit_lines lines, int32_t line, int32_t bit) {
    lines.first[line * lines.stride + (int32_t)((uint32_t)bit / 8)] ^=
        (uint8_t)(1U << (uint32_t)bit % 8);
}

/* (x, y) counts from the frame. */
static inline void set_weight(edit *batch, int32_t x, int32_t y, uint8_t weight) {
    uint8_t *const cell = batch->weights + y * batch->stride + x;
    const uint8_t was = *cell;
    if (was == weight) return;
    *cell = weight;
    batch->grid->census[was]--;
    batch->grid->census[weight]++;
    batch->lightened |= rp_rank_of(weight) < rp_rank_of(was);
    batch->least_rank = RP_MIN(batch->least_rank, rp_rank_of(weight));

    if (RP_MIN(was, weight) == RP_BLOCKED) {
        flip_bit(batch->rows, y, x);
        flip_bit(batch->columns, x, y);
    }

    /* A cell on the border of its tile lies in the windows of the tiles beside it too. */
    log_tile(batch, x - 1, y - 1);
    if ((((x - 1) ^ (x + 1)) | ((y - 1) ^ (y + 1))) & RP_TILE_SIDE) {
        log_tile(batch, x + 1, y - 1);
        log_tile(batch, x - 1, y + 1);
        log_tile(batch, x + 1, y + 1);
    }
}

rp_status rp_grid_update(rp_grid *grid, const rp_cell_change *changes, size_t count) {
    if (!grid || (!changes && count > 0)) return RP_INVALID_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!rp_rect_holds(grid->bounds, (rp_cell){changes[i].x, changes[i].y}))
            return RP_OUTSIDE_MAP;

    const rp_rect frame = grid->frame;
    edit batch = begin_edit(grid);
    for (size_t i = 0; i < count; i++)
        set_weight(&batch, changes[i].x - frame.x, changes[i].y - frame.y, changes[i].weight);
    end_edit(&batch);
    return RP_OK;
}

enum { RUN = 8 }; /* cells set at once: a word of weights, and a byte of a row's bits */

/* Sets the run that begins at a multiple of RUN. Words hold their first cell lowest. */
static inline void set_run(edit *batch, int32_t x, int32_t y, uint64_t before, uint64_t after) {
    uint8_t *const cells = batch->weights + y * batch->stride + x;
    uint32_t *const census = batch->grid->census;
    for (int i = 0; i < RUN && !batch->lightened; i++)
        batch->lightened = rp_rank_of((uint8_t)(after >> 8 * i)) < rp_rank_of(cells[i]);
    for (int i = 0; i < RUN; i++) cells[i] = (uint8_t)(after >> 8 * i);
    for (int i = 0; i < RUN; i++) {
        census[(uint8_t)(before >> 8 * i)]--;
        census[(uint8_t)(after >> 8 * i)]++;
    }

    uint8_t *const row_bits =
        &batch->rows.first[y * batch->rows.stride + (int32_t)((uint32_t)x / RUN)];
    const unsigned flipped = *row_bits ^ rp_pack_flags(rp_open_flags(after));
    *row_bits ^= (uint8_t)flipped;
    for (int i = 0; flipped >> i; i++)
        if (flipped >> i & 1) flip_bit(batch->columns, x + i, y);

    /* Only the run's end cells can lie in the windows of the tiles to its sides. */
    const int32_t left = x - ((uint8_t)(before ^ after) != 0);
    const int32_t right = x + RUN - ((before ^ after) >> 8 * (RUN - 1) == 0);
    log_tile(batch, left, y - 1);
    log_tile(batch, right, y - 1);
    if (((y - 1) ^ (y + 1)) & RP_TILE_SIDE) {
        log_tile(batch, left, y + 1);
        log_tile(batch, right, y + 1);
    }
}

/* `word` with its cells from `first` up to `end` taken from `source`. */
static inline uint64_t overlay(uint64_t word, int32_t first, int32_t end, const uint8_t *source) {
    for (int32_t i = first; i < end; i++)
        word ^= (uint64_t)((uint8_t)(word >> 8 * i) ^ source[i - first]) << 8 * i;
    return word;
}

/* Writes a rectangle from `source`, which moves on by `step` for each cell of a row. */
static void write_rect(rp_grid *grid, rp_rect rect, const uint8_t *source, size_t step,
                       size_t stride) {
    const int32_t left = rect.x - grid->frame.x, top = rect.y - grid->frame.y;
    const int32_t right = left + rect.width;
    edit batch = begin_edit(grid);
    for (int32_t y = top; y < top + rect.height; y++) {
        const uint8_t *const row = source + (size_t)(y - top) * stride;
        for (int32_t x = rp_round_down(left, RUN); x < right; x += RUN) {
            const int32_t first = RP_MAX(left - x, 0), end = RP_MIN(right - x, RUN);
            const uint8_t *const run = row + (size_t)(x + first - left) * step;
            const uint64_t before = rp_load_word(batch.weights + y * batch.stride + x);
            const uint64_t after =
                end - first == RUN ? rp_load_word(run) : overlay(before, first, end, run);
            if (after != before) set_run(&batch, x, y, before, after);
        }
    }
    if (batch.lightened) batch.least_rank = 0; /* the census will tell */
    end_edit(&batch);
}

rp_status rp_grid_fill(rp_grid *grid, rp_rect rect, uint8_t weight) {
    RP_TRY(rp_grid_check_rect(grid, rect));
    if (rp_rect_is_empty(rect)) return RP_OK;
    uint8_t run[RUN];
    write_rect(grid, rect, memset(run, weight, sizeof run), 0, 0);
    return RP_OK;
}

rp_status rp_grid_write(rp_grid *grid, rp_rect rect, const uint8_t *weights, size_t stride) {
    RP_TRY(rp_grid_check_rect(grid, rect));
    if (rp_rect_is_empty(rect)) return RP_OK;
    if (!weights || stride < (size_t)rect.width) return RP_INVALID_ARGUMENT;
    write_rect(grid, rect, weights, 1, stride);
    return RP_OK;
}
