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
    lines.first[line * lines.stride + (uint32_t)bit / 8] ^= (uint8_t)(1U << (uint32_t)bit % 8);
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

enum { RUN = 32 }; /* cells compared at once */

/* Writes a rectangle from `source`, which moves on by `run_step` for each run of a row. */
static void write_rect(rp_grid *grid, rp_rect rect, const uint8_t *source, size_t run_step,
                       size_t stride) {
    const int32_t left = rect.x - grid->frame.x, top = rect.y - grid->frame.y;
    edit batch = begin_edit(grid);
    for (int32_t y = 0; y < rect.height; y++) {
        const uint8_t *const row = batch.weights + (top + y) * batch.stride + left;
        for (int32_t x = 0; x < rect.width; x += RUN) {
            const uint8_t *run = source + (size_t)y * stride + (size_t)(x / RUN) * run_step;
            const int32_t length = RP_MIN(RUN, rect.width - x);
            if (length == RUN && memcmp(row + x, run, RUN) == 0) continue;
            for (int32_t i = 0; i < length; i++) set_weight(&batch, left + x + i, top + y, run[i]);
        }
    }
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
    write_rect(grid, rect, weights, RUN, stride);
    return RP_OK;
}
