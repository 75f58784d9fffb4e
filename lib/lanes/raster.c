#include "lanes/raster.h"

#include "base/processor.h"

bool rp_raster_init(rp_raster *raster, rp_memory *memory, int32_t width, int32_t height,
                    int32_t rim) {
    *raster = (rp_raster){
        .stride = width + (ptrdiff_t)2 * rim, .width = width, .height = height, .rim = rim};
    raster->block = rp_allocate(memory, (size_t)height + 2 * (size_t)rim, (size_t)raster->stride);
    if (raster->block) raster->cells = raster->block + rim * raster->stride + rim;
    return raster->block;
}

void rp_raster_destroy(rp_raster *raster, rp_memory *memory) {
    rp_release(memory, raster->block, rp_raster_size(raster), 1);
    *raster = (rp_raster){};
}

rp_swath rp_swath_of(rp_vector a, rp_vector b, double reach) {
    const bool rises = a.y < b.y || (a.y == b.y && a.x < b.x);
    const rp_vector low = rp_offset((rp_vector){0.5, 0.5}, rises ? a : b);
    const rp_vector along = rises ? rp_offset(a, b) : rp_offset(b, a);
    constexpr double TINY = 1e-30;
    return (rp_swath){.low = low,
                      .along = along,
                      .per_rise = 1 / (along.y + TINY),
                      .tilt = -along.x * reach / (rp_length(along) + TINY),
                      .reach = reach,
                      .first_row = rp_rounded_down(low.y - reach) + 1,
                      .last_row = rp_rounded_down(low.y + along.y + reach)};
}

/* A row's edges take long to work out. So compilers do a vector of rows at a time, and many before
 * any is used. */
enum { PLAIN_ROWS = 4, AVX2_ROWS = 8, ROWS_AT_ONCE = 32 };

typedef struct runs {
    int32_t before[ROWS_AT_ONCE], last[ROWS_AT_ONCE];
    int32_t count;
} runs;

static inline void find_runs(const rp_swath *swath, int32_t y, int32_t vector_rows,
                             runs *restrict found) {
    found->count = RP_MIN(swath->last_row + 1 - y, ROWS_AT_ONCE);
    for (int32_t first = 0; first < found->count; first += vector_rows)
        for (int32_t i = first; i < first + vector_rows; i++) {
            found->before[i] = rp_swath_edge(swath, y + i, -1);
            found->last[i] = rp_swath_edge(swath, y + i, 1);
        }
}

/* Returns how many of the cells held 0 before a change of 0 or 1, or after one of -1. */
static inline int64_t add_to_runs(uint8_t *row, ptrdiff_t stride, const runs *rows,
                                  int32_t change) {
    static const uint8_t ones_then_zeros[2 * RP_RASTER_STRIP] = {1, 1, 1, 1, 1, 1, 1, 1,
                                                                 1, 1, 1, 1, 1, 1, 1, 1};
    int64_t total = 0;
    rp_strip tally = {};
    int32_t tallied = 0;
    for (int32_t i = 0; i < rows->count; i++, row += stride) {
        uint8_t *at = row + rows->before[i] + 1;
        for (int32_t left = rows->last[i] - rows->before[i]; left > 0;
             left -= RP_RASTER_STRIP, at += RP_RASTER_STRIP) {
            const rp_strip inside =
                rp_load_strip(ones_then_zeros + RP_MAX(RP_RASTER_STRIP - left, 0));
            const rp_strip cells = rp_load_strip(at);
            tally += rp_strip_where(cells, UINT8_MAX, change < 0) & inside;
            if (change != 0) rp_store_strip(at, cells + (-inside & (uint8_t)change));
            if (++tallied < INT8_MAX) continue;
            total += rp_strip_sum(tally);
            tally = (rp_strip){};
            tallied = 0;
        }
    }
    return total + rp_strip_sum(tally);
}

/* Counts wrap round, which can only make a cell that is passed 256 times seem missed. */
static inline int64_t add_to_swath(const rp_raster *counts, const rp_swath *swath, int32_t change,
                                   int32_t vector_rows) {
    int64_t total = 0;
    for (int32_t y = swath->first_row; y <= swath->last_row; y += ROWS_AT_ONCE) {
        runs rows;
        find_runs(swath, y, vector_rows, &rows);
        total += add_to_runs(rp_raster_at(counts, (rp_cell){0, y}), counts->stride, &rows, change);
    }
    return change < 0 ? -total : total;
}

RP_WITH_AVX2 static int64_t add_to_swath_with_avx2(const rp_raster *counts, const rp_swath *swath,
                                                   int32_t change) {
    return add_to_swath(counts, swath, change, AVX2_ROWS);
}

int64_t rp_add_to_swath(const rp_raster *counts, const rp_swath *swath, int32_t change,
                        rp_kernel kernel) {
    return rp_has_avx2(kernel) ? add_to_swath_with_avx2(counts, swath, change)
                               : add_to_swath(counts, swath, change, PLAIN_ROWS);
}
