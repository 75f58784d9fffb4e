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

/* Counts wrap round, which can only make a cell that is passed 256 times seem missed. */
int64_t rp_add_to_swath(const rp_raster *counts, const rp_swath *swath, int32_t change) {
    static const uint8_t ones_then_zeros[2 * RP_RASTER_STRIP] = {1, 1, 1, 1, 1, 1, 1, 1,
                                                                 1, 1, 1, 1, 1, 1, 1, 1};
    /* Copies, which no store to a cell can be thought to change. */
    const rp_swath shape = *swath;
    const rp_raster raster = *counts;
    int64_t total = 0;
    rp_strip tally = {};
    int32_t tallied = 0;
    for (int32_t y = shape.first_row; y <= shape.last_row; y++) {
        const rp_rect run = rp_swath_run(&shape, y);
        uint8_t *at = rp_raster_at(&raster, (rp_cell){run.x, y});
        for (int32_t left = run.width; left > 0; left -= RP_RASTER_STRIP, at += RP_RASTER_STRIP) {
            const rp_strip inside =
                rp_load_strip(ones_then_zeros + RP_MAX(RP_RASTER_STRIP - left, 0));
            const rp_strip cells = rp_load_strip(at);
            tally += rp_strip_where(cells, UINT8_MAX, change < 0) & inside;
            rp_store_strip(at, cells + (-inside & (uint8_t)change));
            if (++tallied < INT8_MAX) continue;
            total += rp_strip_sum(tally);
            tally = (rp_strip){};
            tallied = 0;
        }
    }
    total += rp_strip_sum(tally);
    return change < 0 ? -total : total;
}
