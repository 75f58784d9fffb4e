#include "lanes/raster.h"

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
    const rp_vector centre = {0.5, 0.5};
    rp_swath swath = {.low = rp_offset(centre, rises ? a : b),
                      .high = rp_offset(centre, rises ? b : a),
                      .reach = reach};
    const rp_vector along = rp_offset(swath.low, swath.high);
    const double length = rp_length(along);
    if (length > 0) swath.side = (rp_vector){along.y * reach / length, -along.x * reach / length};
    if (along.y > 0) swath.slope = along.x / along.y;
    swath.first_row = rp_rounded_down(swath.low.y - reach) + 1;
    swath.last_row = rp_rounded_down(swath.high.y + reach);
    return swath;
}

typedef int8_t strip [[gnu::vector_size(RP_RASTER_STRIP)]];

static int64_t sum_of(strip tally) {
    int32_t sum = 0;
    for (int i = 0; i < RP_RASTER_STRIP; i++) sum += (uint8_t)tally[i];
    return sum;
}

/* Counts wrap round, which can only make a cell that is passed 256 times seem missed. */
int64_t rp_add_to_swath(const rp_raster *counts, const rp_swath *swath, int32_t change) {
    typedef uint8_t bytes [[gnu::vector_size(RP_RASTER_STRIP)]];
    static const int8_t ones_then_zeros[2 * RP_RASTER_STRIP] = {1, 1, 1, 1, 1, 1, 1, 1,
                                                                1, 1, 1, 1, 1, 1, 1, 1};
    const bytes watched = (bytes){} + (uint8_t)(change < 0), step = (bytes){} + (uint8_t)change;
    int64_t total = 0;
    strip tally = {};
    int32_t tallied = 0;
    for (int32_t y = swath->first_row; y <= swath->last_row; y++) {
        const rp_rect run = rp_swath_run(swath, y);
        uint8_t *at = rp_raster_at(counts, (rp_cell){run.x, y});
        for (int32_t left = run.width; left > 0; left -= RP_RASTER_STRIP, at += RP_RASTER_STRIP) {
            strip inside;
            bytes cells;
            memcpy(&inside, ones_then_zeros + RP_MAX(RP_RASTER_STRIP - left, 0), sizeof inside);
            memcpy(&cells, at, sizeof cells);
            tally += (strip)(cells == watched) & inside;
            cells += step & (bytes)-inside;
            memcpy(at, &cells, sizeof cells);
            if (++tallied < INT8_MAX) continue;
            total += sum_of(tally);
            tally = (strip){};
            tallied = 0;
        }
    }
    total += sum_of(tally);
    return change < 0 ? -total : total;
}
