#include "crowd/bins.h"

enum {
    /* No range that a unit senses is as wide as this. */
    FEWEST_BINS = 256,
    /* At least so many. More makes rows share fewer bins, and each sort longer. */
    BINS_PER_UNIT = 2
};

/* Rows that touch lie near each other, so that a thread's share of the entries is a patch of ground
 * and it seldom reads what another has written. A lap of the table takes some rows and a golden
 * section of one more, which spreads the laps evenly. Fewer rows to a lap makes wide crowds share
 * fewer bins. */
static uint32_t stride_for(size_t count) {
    enum { GOLDEN = 633 }; /* a fraction */
    const int64_t rows = rp_square_root((int64_t)count) / 2;
    return (uint32_t)((int64_t)count * RP_ONE / (rows * RP_ONE + GOLDEN)) | 1;
}

bool rp_bins_clear(rp_bins *bins, rp_memory *memory, size_t units) {
    size_t count = FEWEST_BINS;
    while (count < BINS_PER_UNIT * units) count *= 2;
    if (!RP_ARRAY_RESERVE(memory, bins->entries, units) ||
        !RP_ARRAY_RESERVE(memory, bins->spare, units) ||
        !RP_ARRAY_RESERVE(memory, bins->tallies, count + 2))
        return false;
    bins->entries.count = 0;
    bins->tallies.count = count + 2;
    bins->mask = (uint32_t)count - 1;
    bins->stride = stride_for(count);
    bins->levels = 0;
    bins->thinnest = RP_CROWD_MAX_RADIUS;
    bins->fastest = 0;
    bins->radii = 0;
    memset(bins->widest, 0, sizeof bins->widest);
    return true;
}

void rp_bins_add(rp_bins *bins, uint32_t unit, const rp_body *body, bool active) {
    const int32_t level = rp_level_of(body->radius);
    bins->levels |= 1U << level;
    bins->radii += (uint32_t)body->radius;
    bins->thinnest = RP_MIN(bins->thinnest, body->radius);
    bins->fastest = RP_MAX(bins->fastest, body->speed);
    bins->widest[level] = RP_MAX(bins->widest[level], body->radius);
    bins->entries.items[bins->entries.count++] =
        (rp_entry){unit, rp_bin_of(bins, body) & INT32_MAX, active};
}

static void count_in(rp_tally *tally, rp_tally more) {
    *tally = (rp_tally){tally->all + more.all, tally->active + more.active};
}

/* A counting sort. Each bin is counted two places on and filled one place on, which leaves its own
 * place with where it begins. */
void rp_bins_sort(rp_bins *bins) {
    rp_tally *const tallies = bins->tallies.items;
    const size_t count = bins->entries.count, places = bins->tallies.count;
    const rp_entry *const entries = bins->entries.items;
    rp_entry *const sorted = bins->spare.items;
    memset(tallies, 0, places * sizeof *tallies);
    for (size_t i = 0; i < count; i++)
        count_in(&tallies[entries[i].bin + 2], (rp_tally){1, entries[i].active});
    rp_tally sum = {};
    for (size_t i = 0; i < places; i++) {
        count_in(&sum, tallies[i]);
        tallies[i] = sum;
    }
    for (size_t i = 0; i < count; i++) {
        rp_tally *const tally = &tallies[entries[i].bin + 1];
        sorted[tally->all] = entries[i];
        count_in(tally, (rp_tally){1, entries[i].active});
    }
    auto const old = bins->entries;
    bins->entries = bins->spare;
    bins->entries.count = count;
    bins->spare = old;
    bins->age = 0;
}

void rp_bins_destroy(rp_bins *bins, rp_memory *memory) {
    RP_ARRAY_RELEASE(memory, bins->entries);
    RP_ARRAY_RELEASE(memory, bins->spare);
    RP_ARRAY_RELEASE(memory, bins->tallies);
}
