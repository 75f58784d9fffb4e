/* Plans one local path, by dynamic programming over a patch of sites, a whole row at a time. */
#include "pilot/lookahead.h"

enum { MIDDLE = RP_PATCH_MIDDLE, LAST = RP_PATCH_WIDTH - 1 };

typedef rp_patch_row row;

/* The cost of entering each site of a patch and going on from there. Leaving the patch is free. */
typedef struct onward {
    row rows[RP_PATCH_WIDTH + 2];
} onward;

static inline row load(const uint8_t *bytes) {
    row loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

/* Compilers make one instruction of each, or little more. */
static inline row least(row a, row b) {
    const row is_less = (row)(a < b);
    return (is_less & a) | (~is_less & b);
}

static inline row plus(row a, row b) { /* which stops at 255 */ return a + least(b, ~a); }

static inline row from_right(row a) {
    return __builtin_shufflevector(a, (row){}, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
                                   16);
}

static inline row from_left(row a) {
    return __builtin_shufflevector((row){}, a, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27,
                                   28, 29, 30);
}

/* Fills `costs[step]` for each step, from the last back, over the rows that can be reached. */
static void solve_patch(const rp_floor *floor, uint8_t *const *layers, rp_look look,
                        onward *costs) {
    const size_t stride = floor->stride, size = floor->size;
    const rp_site corner = rp_patch_corner(floor, look.site);

    for (uint32_t step = RP_LOOKAHEAD_STEPS; step-- > 0;) {
        const size_t first = MIDDLE - RP_MIN(step + 1, MIDDLE);
        const size_t last = RP_MIN(MIDDLE + step + 1, LAST);
        const uint8_t *entered = layers[step] + corner + first * stride;
        row *const out = costs[step].rows + 1;
        out[-1] = out[RP_PATCH_WIDTH] = (row){};
        if (step + 1 == RP_LOOKAHEAD_STEPS) {
            for (size_t y = first; y <= last; y++, entered += stride) out[y] = load(entered);
            continue;
        }
        const row *const then = costs[step + 1].rows + 1;
        const uint8_t *edges = layers[step + 1] + size + corner + first * stride;
        row above = then[(ptrdiff_t)first - 1], here = then[first];
        row edge_above = load(edges + size - stride);
        for (size_t y = first; y <= last; y++, entered += stride, edges += stride) {
            const row *const regret = look.regrets->rows[y];
            const row below = then[y + 1], edge_below = load(edges + size);
            const row across = least(plus(plus(regret[0], load(edges)), from_right(here)),
                                     plus(plus(regret[2], load(edges - 1)), from_left(here)));
            const row along = least(plus(plus(regret[1], edge_below), below),
                                    plus(plus(regret[3], edge_above), above));
            const row best = least(least(across, along), plus(regret[RP_STAY], here));
            out[y] = plus(best, load(entered));
            above = here;
            here = below;
            edge_above = edge_below;
        }
    }
}

/* A place in a patch, and its site. */
typedef struct spot {
    int x, y;
    rp_site site;
} spot;

static inline spot spot_beside(const rp_floor *floor, spot from, uint32_t action) {
    return (spot){from.x + rp_action_dx(action), from.y + rp_action_dy(action),
                  rp_beside(floor, from.site, action)};
}

/* The best action at a spot, and the cost of each. Each has four bits of `ties`, and the least wins
 * one. */
static inline uint32_t best_action(const rp_floor *floor, const uint8_t *layer,
                                   const rp_regrets *regrets, const onward *then, spot at,
                                   uint32_t ties, uint32_t costs[RP_ACTIONS]) {
    uint32_t best = UINT32_MAX;
#pragma GCC unroll 5
    for (uint32_t action = 0; action < RP_ACTIONS; action++) {
        const spot to = spot_beside(floor, at, action);
        const uint32_t regret = ((const uint8_t *)&regrets->rows[at.y][action])[at.x];
        costs[action] = regret + (regret == UINT8_MAX ? 4 * UINT8_MAX : 0);
        if (action != RP_STAY) costs[action] += layer[rp_edge_of(floor, at.site, action)];
        if ((unsigned)to.x <= LAST) costs[action] += ((const uint8_t *)&then->rows[1 + to.y])[to.x];
        best = RP_MIN(best, costs[action] << 8 | (ties >> 4 * action & 15) << 3 | action);
    }
    return best & 7;
}

void rp_plan_local_path(rp_lookahead *ahead, rp_local_path *local_path, rp_look look,
                        rp_preference *preference) {
    const rp_floor *const floor = ahead->floor;
    rp_local_path_withdraw(ahead, local_path);
    uint8_t *empty[RP_LOOKAHEAD_STEPS];
    for (uint32_t step = 0; look.insists && step < RP_LOOKAHEAD_STEPS; step++)
        empty[step] = ahead->loads + (size_t)RP_LOOKAHEAD_STEPS * RP_LOAD_PLANES * floor->size;
    uint8_t *const *const layers = look.insists ? empty : ahead->layers;
    onward then[RP_LOOKAHEAD_STEPS];
    solve_patch(floor, layers, look, then);

    uint32_t chance = rp_random_word(&ahead->rng), step = 0, heading = local_path->heading;
    for (spot at = {MIDDLE, MIDDLE, look.site};
         step < RP_LOOKAHEAD_STEPS && (unsigned)(at.x | at.y) <= LAST; step++) {
        uint32_t costs[RP_ACTIONS];
        chance = chance * 1664525 + 1013904223;
        /* Straight on wins a tie, since a vehicle is slow to turn. */
        const uint32_t ties = (chance >> 12 | 0x88888) & ~(15U << 4 * heading);
        const uint32_t best =
            best_action(floor, layers[step], look.regrets, &then[step], at, ties, costs);
        for (uint32_t action = 0; step == 0 && action < RP_ACTIONS; action++)
            preference->scores[action] =
                (uint8_t)RP_MIN(costs[action] - costs[best] + (action != best), UINT8_MAX);
        if (step == 0) local_path->is_ideal = costs[best] == 0;
        local_path->actions[step] = (uint8_t)best;
        at = spot_beside(floor, at, best);
        if (best != RP_STAY) heading = best;
    }
    local_path->start = look.site;
    local_path->count = (uint8_t)step;
    local_path->weight = look.weight;
    rp_local_path_place(ahead, local_path);
}
