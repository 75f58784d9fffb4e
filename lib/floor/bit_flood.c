/* Distances on a plain floor, 64 sites at a time.
 *
 * A site's distance is its Manhattan distance plus twice its detour: the moves that the flood has
 * made back towards the goal's row or column. So the flood goes by detours, and within one it runs
 * outwards along whole rows and columns. Open ground takes one pass, and not one for each step. */
#include "floor/distances.h"

enum { WORK_PER_WORD = 1 };

typedef struct seed {
    uint64_t bits;
    uint32_t row, column; /* of words */
} seed;

/* Seeds for one detour. There is room for all that it can get, so adding never fails. */
typedef struct seeds {
    seed *items;
    size_t count;
} seeds;

typedef struct flood {
    uint64_t *unseen, *bits;
    uint32_t words; /* in a row */
    uint32_t goal_row, goal_column, goal_bit;
    uint32_t phase; /* the goal's colour, plus twice the detour */
    seeds now, later;
    uint64_t visits;
} flood;

/* Each seed has an unseen site beside one that was just seen, and a site has four sides. */
static size_t most_seeds(const rp_floor *floor) { return (size_t)RP_SIDES * floor->size + 2; }

size_t rp_flood_seeds_size(const rp_floor *floor) { return 2 * most_seeds(floor) * sizeof(seed); }

static uint64_t fill_up(uint64_t bits, uint64_t open) {
    return (((open + bits) ^ open) | bits) & open;
}

static uint64_t fill_down(uint64_t bits, uint64_t open) {
    if (!(bits >> 1 & open & ~bits)) return bits;
    for (uint32_t shift = 1; shift < 64; shift *= 2) {
        bits |= bits >> shift & open;
        open &= open >> shift;
    }
    return bits;
}

static inline seeds with_seed(seeds list, seed added) {
    list.items[list.count] = added;
    return (seeds){list.items, list.count + (added.bits != 0)};
}

static inline void add_seed(flood *it, bool is_outwards, uint64_t bits, uint32_t row,
                            uint32_t column) {
    const seed added = {bits & it->unseen[row * it->words + column], row, column};
    if (is_outwards)
        it->now = with_seed(it->now, added);
    else
        it->later = with_seed(it->later, added);
}

/* Bit 1 of `first + i`, at each bit i. */
static uint64_t rising(uint32_t first) {
    const uint64_t pattern = UINT64_C(0xcccccccccccccccc);
    return pattern >> first % 4 | pattern << (64 - first % 4) % 64;
}

/* Runs from a seed along its column of words, away from the goal's row. */
static inline void pour(flood *it, seed from) {
    const uint32_t column = from.column;
    const bool is_left = column < it->goal_column;
    const bool is_right = column > it->goal_column;
    const uint64_t right = is_left ? 0 : UINT64_MAX << (is_right ? 0 : it->goal_bit);
    const uint64_t left = is_right ? 0 : UINT64_MAX >> (is_left ? 0 : 63 - it->goal_bit);
    const uint32_t outwards = from.row < it->goal_row ? UINT32_MAX : 1;
    uint64_t bits = from.bits;
    for (uint32_t row = from.row;; row += outwards) {
        const uint32_t word = row * it->words + column;
        const uint64_t open = it->unseen[word];
        bits &= open;
        if (!bits) return;
        bits = fill_up(bits & right, open & right) | fill_down(bits & left, open & left);
        it->unseen[word] = open ^ bits;
        it->visits++;

        const uint32_t steps = it->phase + (row - it->goal_row) * outwards;
        it->bits[word] |= bits & ((right & rising(steps - it->goal_bit)) |
                                  (left & ~rising(~(steps + it->goal_bit))));

        add_seed(it, false, bits << 1 | bits >> 1, row, column);
        add_seed(it, row == it->goal_row, bits, row - outwards, column);
        if (bits >> 63) add_seed(it, !is_left, 1, row, column + 1);
        if (bits & 1 && column > 0) add_seed(it, !is_right, UINT64_C(1) << 63, row, column - 1);
    }
}

uint32_t rp_flood_bits(rp_distance_workspace *workspace, const rp_distances *table, rp_site start) {
    const rp_floor *const floor = workspace->floor;
    const uint32_t x = table->goal % floor->stride, y = table->goal / floor->stride;
    flood it = {.unseen = memcpy(workspace->unseen, floor->open, floor->size / 8),
                .bits = memset(table->bits, 0, floor->size / 8),
                .words = floor->stride / 64,
                .goal_row = y,
                .goal_column = x / 64,
                .goal_bit = x % 64,
                .phase = floor->colours[table->goal],
                .now = {workspace->seeds, 0},
                .later = {(seed *)workspace->seeds + most_seeds(floor), 0}};
    add_seed(&it, true, UINT64_C(1) << it.goal_bit, y, it.goal_column);
    uint32_t steps = rp_manhattan_distance(floor, start, table->goal);
    while (it.now.count > 0) {
        /* Many seeds have been reached since, and a branch on each would be guessed wrong. */
        const size_t sown = it.now.count;
        it.now.count = 0;
        for (size_t i = 0; i < sown; i++) {
            const seed each = it.now.items[i];
            add_seed(&it, true, each.bits, each.row, each.column);
        }
        for (size_t i = 0; i < it.now.count; i++) pour(&it, it.now.items[i]);
        const seeds spent = {it.now.items, 0};
        it.now = it.later;
        it.later = spent;
        it.phase += 2;
        if (rp_site_bit(it.unseen, start)) steps += 2;
    }
    workspace->work += WORK_PER_WORD * it.visits + floor->size / 1024;
    return rp_site_bit(floor->open, start) && !rp_site_bit(it.unseen, start) ? steps : RP_NO_WAY;
}
