/* Where a tile's portals lie. Both tiles at a border read the same two lines of cells in the same
 * way, and so agree on them. Any step across is connected to some portal's, along that border. */
#include "index/cluster.h"

/* An opening of so many cells gets a second portal. Fewer brings paths nearer to the cheapest, and
 * makes the search wider. */
enum { WIDE_OPENING = 12 };

typedef struct border {
    const uint8_t *inner, *outer; /* the first of this tile's cells, and of those beyond */
    ptrdiff_t along;
    unsigned direction;
    uint32_t sides_needed;
    rp_portal *portals;
    uint32_t count;
} border;

/* Of the straight step across, or 0 if it is blocked or past the tile's end. */
static uint32_t weight_across(const border *side, ptrdiff_t at) {
    if (at < 0 || at > RP_TILE_LAST) return 0;
    const uint32_t inner = side->inner[at * side->along], outer = side->outer[at * side->along];
    return inner != RP_BLOCKED && outer != RP_BLOCKED ? inner + outer : 0;
}

/* The step goes `slant` cells along the border. */
static void add_portal(border *side, ptrdiff_t at, int32_t slant, bool minor) {
    const int32_t dx = RP_DX[side->direction], dy = RP_DY[side->direction];
    const unsigned step = rp_direction_of(dx != 0 ? dx : slant, dy != 0 ? dy : slant);
    const ptrdiff_t slot = (ptrdiff_t)side->direction / 2 * RP_TILE_SIDE + at;
    side->portals[side->count++] = (rp_portal){.slot = (uint8_t)slot,
                                               .step = (uint8_t)step,
                                               .direction = (uint8_t)side->direction,
                                               .minor = minor};
}

/* The middle of the lightest stretch of a run, so that a road gets the portal. */
static ptrdiff_t best_crossing(const border *side, ptrdiff_t first, ptrdiff_t end) {
    ptrdiff_t best = first, length = 0;
    for (ptrdiff_t at = first, next; at < end; at = next) {
        const uint32_t weight = weight_across(side, at), least = weight_across(side, best);
        for (next = at + 1; next < end && weight_across(side, next) == weight;) next++;
        if (weight > least || (weight == least && next - at <= length)) continue;
        best = at;
        length = next - at;
    }
    return best + length / 2;
}

static void add_opening(border *side, ptrdiff_t first, ptrdiff_t end) {
    if (end - first < WIDE_OPENING) {
        add_portal(side, best_crossing(side, first, end), 0, false);
        return;
    }
    const ptrdiff_t middle = (first + end) / 2;
    const ptrdiff_t one = best_crossing(side, first, middle),
                    other = best_crossing(side, middle, end);
    const bool other_is_lighter = weight_across(side, other) < weight_across(side, one);
    add_portal(side, one, 0, other_is_lighter);
    add_portal(side, other, 0, !other_is_lighter);
}

/* A diagonal step between two blocked cells, with no straight one beside it. */
static void add_squeeze(border *side, ptrdiff_t at) {
    if (side->sides_needed > 0 || at == RP_TILE_LAST || weight_across(side, at + 1) != 0) return;
    const ptrdiff_t here = at * side->along, next = here + side->along;
    if (side->inner[here] != RP_BLOCKED && side->outer[next] != RP_BLOCKED)
        add_portal(side, at, 1, false);
    if (side->inner[next] != RP_BLOCKED && side->outer[here] != RP_BLOCKED)
        add_portal(side, at + 1, -1, false);
}

static uint32_t find_on_side(const rp_tile *tile, unsigned direction, uint32_t sides_needed,
                             rp_portal *portals) {
    const uint32_t place = rp_place_of_slot(direction / 2 * RP_TILE_SIDE);
    const uint8_t *const inner = rp_believed_at(tile, place % RP_TILE_SIDE, place / RP_TILE_SIDE);
    border side = {inner,
                   inner + (ptrdiff_t)RP_DY[direction] * RP_WINDOW_SIDE + RP_DX[direction],
                   RP_DX[direction] != 0 ? RP_WINDOW_SIDE : 1,
                   direction,
                   sides_needed,
                   portals,
                   0};
    for (ptrdiff_t at = 0, end; at < RP_TILE_SIDE; at = RP_MAX(end, at + 1)) {
        for (end = at; weight_across(&side, end) != 0;) end++;
        if (end == at)
            add_squeeze(&side, at);
        else
            add_opening(&side, at, end);
    }
    return side.count;
}

/* A corner needs one only where no two straight steps lead round it. */
static uint32_t find_in_corner(const rp_tile *tile, unsigned direction, uint32_t sides_needed,
                               rp_portal *portals) {
    const unsigned corner = direction / 2;
    const uint8_t *const cell = rp_believed_at(tile, rp_corner_x(corner), rp_corner_y(corner));
    const int32_t dx = RP_DX[direction], dy = RP_DY[direction];
    *portals = (rp_portal){.slot = (uint8_t)rp_slot_of_corner(corner),
                           .step = (uint8_t)direction,
                           .direction = (uint8_t)direction};
    return rp_step_cost(cell, RP_WINDOW_SIDE, dx, dy, sides_needed) != 0 &&
           rp_step_cost(cell, RP_WINDOW_SIDE, dx, dy, 1) == 0;
}

uint32_t rp_find_portals(const rp_tile *tile, uint32_t sides_needed, rp_portal *portals) {
    uint32_t count = 0;
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++)
        count += (rp_is_diagonal(direction) ? find_in_corner : find_on_side)(
            tile, direction, sides_needed, portals + count);
    return count;
}
