/* Turns the part of a distance table round an agent into bytes for its lookahead.
 *
 * A table may be older than the prices. So a move's regret is taken against the best move downhill,
 * and any other loses at least as much as a wait: going down is always best on an empty floor.
 * Regrets are in halves of a price. */
#include "pilot/lookahead.h"

enum {
    MIDDLE = RP_PATCH_MIDDLE,
    LANES = 8,
    SPAN = RP_PATCH_WIDTH + 2,      /* with the sites beside the patch */
    PITCH = RP_PATCH_WIDTH + LANES, /* that, in whole vectors */
    BARRIER = 1 << 13               /* above any price, and far from overflow */
};

typedef int16_t lanes [[gnu::vector_size(2 * LANES)]];
typedef uint16_t unsigned_lanes [[gnu::vector_size(2 * LANES)]];
typedef uint8_t narrow_lanes [[gnu::vector_size(LANES)]];

/* The low halves of the values, which are enough to compare neighbours. */
typedef struct relief {
    uint16_t heights[SPAN][PITCH];
} relief;

static void read_relief(const rp_floor *floor, const rp_distances *table, rp_site site,
                        relief *restrict out) {
    if (!rp_is_local(table)) {
        for (int y = 0; y < SPAN; y++) {
            const uint32_t *const values =
                table->values + site + (y - MIDDLE - 1) * (ptrdiff_t)floor->stride - MIDDLE - 1;
            for (int x = 0; x < PITCH; x++) out->heights[y][x] = (uint16_t)values[x];
        }
        return;
    }
    const int left = (int)((site - table->corner) % floor->stride) - MIDDLE - 1;
    const int top = (int)((site - table->corner) / floor->stride) - MIDDLE - 1;
    const int from = RP_MAX(-left, 0), to = RP_MIN((int)table->columns - left, SPAN);
    memset(out, 0xff, sizeof *out);
    for (int y = RP_MAX(0, -top); y < SPAN && top + y < (int)table->rows; y++) {
        const uint32_t *const values = table->values + (size_t)(top + y) * table->columns;
        for (int x = from; x < to; x++) out->heights[y][x] = (uint16_t)values[left + x];
    }
}

static inline unsigned_lanes load(const uint16_t *halves) {
    unsigned_lanes loaded;
    memcpy(&loaded, halves, sizeof loaded);
    return loaded;
}

static inline lanes choose(lanes mask, lanes yes, lanes no) { return (mask & yes) | (~mask & no); }
static inline lanes least(lanes a, lanes b) { return choose(a < b, a, b); }
static inline lanes most(lanes a, lanes b) { return choose(a > b, a, b); }

/* For LANES sites of the patch's row `y`, from its column `x`. */
static inline void find_lanes(const rp_prices *prices, rp_site left, const relief *ground, int y,
                              int x, uint8_t (*restrict out)[RP_PATCH_WIDTH]) {
    const lanes barrier = (lanes){} + BARRIER;
    const unsigned_lanes here = load(&ground->heights[y + 1][x + 1]);
    lanes totals[RP_SIDES], downhill[RP_SIDES], best = barrier;
#pragma GCC unroll 4
    for (int side = 0; side < RP_SIDES; side++) {
        const int dx = rp_action_dx((uint32_t)side), dy = rp_action_dy((uint32_t)side);
        const unsigned_lanes there = load(&ground->heights[y + 1 + dy][x + 1 + dx]);
        const unsigned_lanes price = load(prices->to[side] + left + x);
        const lanes is_shut = (price == RP_SHUT) | (there == UINT16_MAX);
        const lanes rise =
            choose(is_shut, barrier, most(least((lanes)(there - here), barrier), -barrier));
        downhill[side] = rise < 0;
        totals[side] = rise + (lanes)price;
        best = least(best, choose(downhill[side], totals[side], barrier));
    }
    best &= best != barrier; /* at the goal */
#pragma GCC unroll 4
    for (int side = 0; side < RP_SIDES; side++) {
        const lanes regret = most(totals[side] - best, ~downhill[side] & RP_STEP_PRICE) >> 1;
        const narrow_lanes bytes =
            __builtin_convertvector(least(regret, (lanes){} + UINT8_MAX), narrow_lanes);
        memcpy(&out[side][x], &bytes, sizeof bytes);
    }
}

/* With no goal, an agent would sooner stay where it is. */
static void find_idle_row(const rp_prices *prices, rp_site first,
                          uint8_t (*restrict out)[RP_PATCH_WIDTH]) {
    for (int side = 0; side < RP_SIDES; side++)
        for (int x = 0; x < RP_PATCH_WIDTH; x++)
            out[side][x] = (prices->to[side] + first)[x] == RP_SHUT ? UINT8_MAX : 1;
    memset(out[RP_STAY], 0, RP_PATCH_WIDTH);
}

void rp_find_regrets(const rp_floor *floor, const rp_prices *prices, const rp_distances *table,
                     rp_site site, rp_regrets *regrets) {
    const rp_site corner = rp_patch_corner(floor, site);
    relief ground;
    if (table) read_relief(floor, table, site, &ground);
    for (int y = 0; y < RP_PATCH_WIDTH; y++) {
        const rp_site left = corner + (uint32_t)y * floor->stride;
        uint8_t (*const out)[RP_PATCH_WIDTH] = (uint8_t (*)[RP_PATCH_WIDTH])regrets->rows[y];
        if (!table) {
            find_idle_row(prices, left, out);
            continue;
        }
        for (int x = 0; x < RP_PATCH_WIDTH; x += LANES)
            find_lanes(prices, left, &ground, y, x, out);
        memset(out[RP_STAY], RP_STEP_PRICE / 2, RP_PATCH_WIDTH);
        if (table->goal - left < RP_PATCH_WIDTH) out[RP_STAY][table->goal - left] = 0;
    }
}

void rp_prefetch_patch(const rp_floor *floor, const rp_distances *table, rp_site site) {
    if (!table || rp_is_local(table)) return;
    for (ptrdiff_t y = -MIDDLE - 1; y <= MIDDLE; y++) {
        RP_PREFETCH(table->values + site + y * (ptrdiff_t)floor->stride - MIDDLE - 1);
        RP_PREFETCH(table->values + site + y * (ptrdiff_t)floor->stride + MIDDLE - 1);
    }
}

void rp_impose_course(const rp_floor *floor, rp_site site, const rp_site *course, uint32_t count,
                      rp_regrets *regrets) {
    int x = MIDDLE, y = MIDDLE;
    for (uint32_t i = 0; i < count; site = course[i++]) {
        const uint32_t taken = rp_direction_to(floor, site, course[i]);
        for (uint32_t action = 0; action < RP_ACTIONS; action++)
            regrets->rows[y][action][x] = action == taken ? 0 : UINT8_MAX;
        x += rp_action_dx(taken);
        y += rp_action_dy(taken);
    }
}
