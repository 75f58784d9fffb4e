/* Making, reframing and reading grids. */
#include "grid/grid.h"

#include <string.h>

#include "base/processor.h"
#include "grid/changes.h"

enum { LEAST_LOG_SIZE = 64 }; /* so that readers of a tiny map need not sweep after a few edits */

/* Where the arrays for a frame begin in their block. The stamps come first. */
typedef struct layout {
    uint32_t stamp_stride, log_size;
    size_t stride, row_stride, column_stride;
    size_t log, rows, columns, weights, size;
} layout;

/* With one before the line and one after it. */
static size_t words_for(size_t bits) { return (bits + RP_BITS_AT_ONCE - 1) / RP_BITS_AT_ONCE + 2; }

static layout lay_out(rp_rect frame) {
    const size_t width = (size_t)frame.width, height = (size_t)frame.height;
    layout at = {.stamp_stride = (uint32_t)(width / RP_TILE_SIDE + 2),
                 .log_size = LEAST_LOG_SIZE,
                 .stride = width + 2,
                 .row_stride = height + 2 * (size_t)RP_SPARE_LINES,
                 .column_stride = width + 2 * (size_t)RP_SPARE_LINES};
    while (at.log_size < width * height / RP_TILE_CELLS) at.log_size *= 2;
    at.log = (1 + at.stamp_stride * (height / RP_TILE_SIDE + 2)) * sizeof(uint64_t);
    at.rows = at.log + at.log_size * sizeof(rp_cell);
    at.columns = at.rows + at.row_stride * words_for(width) * sizeof(uint64_t);
    at.weights = at.columns + at.column_stride * words_for(height) * sizeof(uint64_t);
    at.size = at.weights + at.stride * (height + 2);
    return at;
}

static rp_status check_bounds(rp_rect bounds) {
    if (rp_rect_is_empty(bounds)) return RP_INVALID_ARGUMENT;
    const int32_t reach = RP_GRID_MAX_COORDINATE;
    const bool fits = bounds.width <= RP_GRID_MAX_SIDE && bounds.height <= RP_GRID_MAX_SIDE &&
                      (int64_t)bounds.width * bounds.height <= RP_GRID_MAX_CELLS &&
                      bounds.x >= -reach && bounds.x <= reach - bounds.width &&
                      bounds.y >= -reach && bounds.y <= reach - bounds.height;
    return fits ? RP_OK : RP_TOO_LARGE;
}

static rp_bit_lines bit_lines_at(void *words, size_t stride) {
    return (rp_bit_lines){(uint64_t *)words + stride + RP_SPARE_LINES, (ptrdiff_t)stride};
}

/* Makes the grid an all-blocked one within `bounds`, in a block that is large enough. */
static void move_into(rp_grid *grid, rp_grid_block block, rp_rect bounds) {
    grid->block = block;
    grid->bounds = bounds;
    grid->frame = rp_whole_tiles(bounds);
    const layout at = lay_out(grid->frame);
    uint8_t *const bytes = memset(block.bytes, 0, at.size);
    grid->stamps = block.bytes;
    grid->stamp_stride = at.stamp_stride;
    grid->log = (rp_cell *)(void *)(bytes + at.log);
    grid->log_size = at.log_size;
    grid->weights = bytes + at.weights + at.stride + 1;
    grid->stride = (ptrdiff_t)at.stride;
    grid->rows = bit_lines_at(bytes + at.rows, at.row_stride);
    grid->columns = bit_lines_at(bytes + at.columns, at.column_stride);
}

static void copy_rows(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from, ptrdiff_t from_stride,
                      rp_rect rect) {
    for (int32_t y = 0; y < rect.height; y++)
        memcpy(to + y * to_stride, from + y * from_stride, (size_t)rect.width);
}

static void paint_bounds(rp_grid *grid, uint8_t weight) {
    const rp_rect bounds = grid->bounds;
    for (int32_t y = bounds.y; y < bounds.y + bounds.height; y++)
        memset(rp_weight_at(grid, (rp_cell){bounds.x, y}), weight, (size_t)bounds.width);
}

/* Sets the bits, which are clear, and takes the census for the 8x8 cells at (x, y) of the frame. */
static void survey_square(rp_grid *grid, int32_t x, int32_t y) {
    const uint8_t *const first = grid->weights + y * grid->stride + x;
    const rp_bit_lines row_bits = grid->rows, column_bits = grid->columns;
    const uint64_t even = *first * UINT64_C(0x0101010101010101);
    uint64_t words[8], uneven = 0, columns = 0;
    for (int32_t row = 0; row < 8; row++) {
        words[row] = rp_load_word(first + row * grid->stride);
        uneven |= words[row] ^ even;
    }
    if (uneven == 0) { /* as most of a large map is */
        columns = even ? UINT64_MAX : 0;
        grid->census[*first] += 64;
        for (int32_t row = 0; row < 8; row++) rp_flip_bits(&row_bits, y + row, x, (uint8_t)columns);
    }
    for (int32_t row = 0; row < 8 && uneven != 0; row++) {
        const uint64_t open = rp_open_flags(words[row]);
        columns |= open << row;
        rp_flip_bits(&row_bits, y + row, x, rp_pack_flags(open));
        rp_count_weights(grid->census, words[row], 1);
    }
    for (int32_t column = 0; column < 8; column++)
        rp_flip_bits(&column_bits, x + column, y, (uint8_t)(columns >> 8 * column));
}

static void survey(rp_grid *grid) {
    enum { BAND = 256 }; /* columns at a time, so that their lines of bits stay in the cache */
    memset(grid->census, 0, sizeof grid->census);
    for (int32_t left = 0; left < grid->frame.width; left += BAND)
        for (int32_t y = 0; y < grid->frame.height; y += 8)
            for (int32_t x = left; x < RP_MIN(left + BAND, grid->frame.width); x += 8)
                survey_square(grid, x, y);
    rp_grid_find_lightest(grid, 1);
}

void rp_grid_find_lightest(rp_grid *grid, uint8_t floor) {
    enum { GROUP = 8 }; /* of weights, passed over at once */
    int weight = floor;
    for (; weight < UINT8_MAX - GROUP; weight += GROUP) {
        uint32_t any = 0;
        for (int i = 0; i < GROUP; i++) any |= grid->census[weight + i];
        if (any != 0) break;
    }
    while (weight < UINT8_MAX && grid->census[weight] == 0) weight++;
    grid->lightest = (uint8_t)weight;
}

rp_grid_def rp_grid_defaults() {
    return (rp_grid_def){.moves = RP_MOVES_8, .kernel = RP_KERNEL_AUTO};
}

rp_status rp_grid_create(const rp_grid_def *def, rp_grid **grid) {
    if (!grid) return RP_INVALID_ARGUMENT;
    *grid = nullptr;
    if (!def || (unsigned)def->moves > RP_MOVES_4) return RP_INVALID_ARGUMENT;
    const rp_rect bounds = {0, 0, def->width, def->height};
    RP_TRY(check_bounds(bounds));
    rp_kernel kernel = def->kernel;
    RP_TRY(rp_choose_kernel(&kernel));
    rp_memory memory;
    RP_TRY(rp_memory_init(&memory, def->allocator));

    rp_grid *made = rp_allocate(&memory, 1, sizeof *made);
    if (!made) return RP_OUT_OF_MEMORY;
    *made = (rp_grid){.memory = memory, .moves = def->moves, .kernel = kernel};
    const size_t size = lay_out(rp_whole_tiles(bounds)).size;
    void *bytes = rp_allocate(&made->memory, size, 1);
    if (!bytes) {
        rp_grid_destroy(made);
        return RP_OUT_OF_MEMORY;
    }
    move_into(made, (rp_grid_block){bytes, size}, bounds);
    if (def->weights)
        copy_rows(made->weights, made->stride, def->weights, def->width, bounds);
    else
        paint_bounds(made, 1);
    survey(made);
    *grid = made;
    return RP_OK;
}

void rp_grid_destroy(rp_grid *grid) {
    if (!grid) return;
    rp_memory memory = grid->memory;
    rp_release(&memory, grid->block.bytes, grid->block.size, 1);
    rp_release(&memory, grid->spare.bytes, grid->spare.size, 1);
    rp_release(&memory, grid, 1, sizeof *grid);
}

static void drop_spare(rp_grid *grid) {
    rp_release(&grid->memory, grid->spare.bytes, grid->spare.size, 1);
    grid->spare = (rp_grid_block){nullptr, 0};
}

rp_status rp_grid_reserve(rp_grid *grid, rp_rect bounds) {
    RP_TRY(check_bounds(bounds));
    /* Enough for a map of this size wherever it lies among the tiles. */
    const rp_rect worst = {RP_TILE_LAST, RP_TILE_LAST, bounds.width, bounds.height};
    const size_t size = lay_out(rp_whole_tiles(worst)).size;
    if (grid->spare.size == size || rp_same_rect(bounds, grid->bounds)) return RP_OK;
    drop_spare(grid);
    grid->spare.bytes = rp_allocate(&grid->memory, size, 1);
    if (!grid->spare.bytes) return RP_OUT_OF_MEMORY;
    grid->spare.size = size;
    return RP_OK;
}

rp_status rp_grid_set_bounds(rp_grid *grid, rp_rect bounds, uint8_t weight) {
    if (!grid) return RP_INVALID_ARGUMENT;
    RP_TRY(rp_grid_reserve(grid, bounds));
    if (rp_same_rect(bounds, grid->bounds)) return RP_OK;
    const rp_grid old = *grid;
    move_into(grid, old.spare, bounds);
    paint_bounds(grid, weight);
    const rp_rect kept = rp_rect_clip(old.bounds, 0, bounds);
    if (!rp_rect_is_empty(kept))
        copy_rows(rp_weight_at(grid, (rp_cell){kept.x, kept.y}), grid->stride,
                  rp_weight_at(&old, (rp_cell){kept.x, kept.y}), old.stride, kept);
    survey(grid);
    rp_log_new_bounds(grid, &old);
    if (weight != RP_BLOCKED && !rp_same_rect(kept, bounds)) grid->lightened_at = grid->version;
    grid->spare = old.block;
    if (grid->spare.size != grid->block.size) drop_spare(grid);
    return RP_OK;
}

rp_status rp_grid_check_rect(const rp_grid *grid, rp_rect rect) {
    if (!grid || rect.width < 0 || rect.height < 0) return RP_INVALID_ARGUMENT;
    if (rp_rect_is_empty(rect)) return RP_OK;
    return rp_same_rect(rp_rect_clip(rect, 0, grid->bounds), rect) ? RP_OK : RP_OUTSIDE_MAP;
}

rp_status rp_grid_read(const rp_grid *grid, rp_rect rect, uint8_t *weights, size_t stride) {
    RP_TRY(rp_grid_check_rect(grid, rect));
    if (rp_rect_is_empty(rect)) return RP_OK;
    if (!weights || stride < (size_t)rect.width) return RP_INVALID_ARGUMENT;
    copy_rows(weights, (ptrdiff_t)stride, rp_weight_at(grid, (rp_cell){rect.x, rect.y}),
              grid->stride, rect);
    return RP_OK;
}

rp_rect rp_grid_bounds(const rp_grid *grid) { return grid ? grid->bounds : (rp_rect){0, 0, 0, 0}; }

uint8_t rp_grid_weight(const rp_grid *grid, rp_cell cell) {
    return grid && rp_rect_holds(grid->bounds, cell) ? *rp_weight_at(grid, cell) : RP_BLOCKED;
}

rp_kernel rp_grid_kernel(const rp_grid *grid) { return grid ? grid->kernel : RP_KERNEL_AUTO; }
