/* The tile kernel, over `lanes`: 16 unsigned 32-bit values, which are one row of a tile.
 *
 * The including file defines KERNEL_NAME; KERNEL_FUNCTION and KERNEL_INLINE, which begin a
 * function; KERNEL_UNROLL, which precedes a loop; and these:
 *
 *   lanes lanes_all(uint32_t), lanes_load(const uint32_t *), lanes_widen(const uint8_t *)
 *   void  lanes_store(uint32_t *, lanes)
 *   lanes lanes_add(a, b), lanes_sub(a, b), lanes_min(a, b), lanes_max(a, b), lanes_or(a, b)
 *   lanes lanes_times(a, uint32_t)
 *   lanes lanes_cost(a, uint32_t, open)                that, below 2^15; RP_FAR where `open` is 0
 *   lanes lanes_from_left(a), lanes_from_right(a)      each lane takes its neighbour's, in a ring
 *   lanes lanes_if_less(a, b, then, otherwise)         for a and b below 2^31
 *   bool  lanes_any_less(a, b)                         likewise
 *   uint32_t lanes_least(a)
 *   void  lanes_transpose(uint32_t *to, const uint32_t *from)                     16 rows of them
 *
 * A sweep carries g down and up the rows, by straight and diagonal steps. Steps along a row are
 * made by the same sweep on the transposed tile. */

enum { SIDE = RP_TILE_SIDE, LAST = RP_TILE_LAST };

#define ROW(array, y) ((array) + (ptrdiff_t)(y) * SIDE)

#include "field/kernel_keys.inc"
#include "field/kernel_prices.inc"

/* These use the keys. */
#include "field/kernel_guides.inc"
#include "field/kernel_landmarks.inc"
#include "field/kernel_portals.inc"

/* Relaxing */

KERNEL_INLINE lanes cross(lanes g, lanes best, const uint32_t *gap, int rightward, int leftward) {
    const lanes straight = lanes_add(g, lanes_load(gap + STRAIGHT));
    const lanes from_left = lanes_from_left(lanes_add(g, lanes_load(gap + rightward)));
    const lanes from_right = lanes_add(lanes_from_right(g), lanes_load(gap + leftward));
    return lanes_min(lanes_min(lanes_min(best, straight), from_left), from_right);
}

/* The least of `best` and what the row `g` offers across a gap. */
KERNEL_INLINE lanes step_down(lanes g, lanes best, const uint32_t *gap) {
    return cross(g, best, gap, FALLING, RISING);
}

KERNEL_INLINE lanes step_up(lanes g, lanes best, const uint32_t *gap) {
    return cross(g, best, gap, RISING, FALLING);
}

KERNEL_INLINE lanes step_straight(lanes g, lanes best, const uint32_t *gap) {
    return lanes_min(best, lanes_add(g, lanes_load(gap + STRAIGHT)));
}

/* Down and up at once, since each alone would wait on the row before. */
KERNEL_INLINE bool sweep_rows(uint32_t *restrict g, const gaps *restrict all, bool slanted) {
    lanes down = lanes_load(ROW(g, 0)), up = lanes_load(ROW(g, LAST)), fall = lanes_all(0);
    for (int y = 1; y < SIDE; y++) {
        const uint32_t *const above = gap_before(all, y), *const below = gap_before(all, SIDE - y);
        const lanes lower = lanes_load(ROW(g, y));
        down = slanted ? step_down(down, lower, above) : step_straight(down, lower, above);
        lanes_store(ROW(g, y), down);
        const lanes upper = lanes_load(ROW(g, LAST - y));
        up = slanted ? step_up(up, upper, below) : step_straight(up, upper, below);
        lanes_store(ROW(g, LAST - y), up);
        fall = lanes_max(fall, lanes_max(lanes_sub(lower, down), lanes_sub(upper, up)));
    }
    return lanes_any_less(lanes_all(0), fall);
}

/* Returns whether any g fell. Narrow corridors, which take the most sweeps, have no diagonals. */
KERNEL_FUNCTION bool sweep(uint32_t *restrict g, const gaps *restrict all) {
    return all->slanted ? sweep_rows(g, all, true) : sweep_rows(g, all, false);
}

KERNEL_INLINE bool take_offers(uint32_t *row, const uint32_t *rhs) {
    const lanes g = lanes_load(row), offers = lanes_load(rhs);
    lanes_store(row, lanes_min(g, offers));
    return lanes_any_less(offers, g);
}

KERNEL_INLINE bool take_corners_and_goals(uint32_t *g, const rp_tile *tile) {
    bool fell = false;
    for (unsigned corner = 0; corner < RP_SIDES; corner++) {
        uint32_t *const cell = &ROW(g, rp_corner_y(corner))[rp_corner_x(corner)];
        if (tile->corner_rhs[corner] >= *cell) continue;
        *cell = tile->corner_rhs[corner];
        fell = true;
    }
    for (int y = 0; tile->has_goal && y < SIDE; y++)
        for (int x = 0; tile->goals[y] >> x != 0; x++)
            if (tile->goals[y] >> x & 1) ROW(g, y)[x] = RP_MIN(ROW(g, y)[x], tile->goal_g);
    return fell;
}

/* Brings g to its fixed point, and leaves its transpose in `turned`.
 *
 * One sweep that changes nothing is proof enough. It vouches for the diagonals and its own straight
 * steps. The sweep before it can have missed only a straight step back into the row that a value
 * came from, and the step along that row, just vouched for, is cheaper. */
KERNEL_INLINE void relax(uint32_t *restrict g, uint32_t *restrict turned, const rp_tile *tile,
                         const tile_prices *prices, bool stirred) {
    const bool corner_fell = take_corners_and_goals(g, tile);
    stirred |= take_offers(ROW(g, 0), tile->rhs[RP_NORTH_SIDE]);
    stirred |= take_offers(ROW(g, LAST), tile->rhs[RP_SOUTH_SIDE]);
    if (stirred) sweep(g, &prices->rows);
    lanes_transpose(turned, g);
    stirred = corner_fell && !stirred;
    stirred |= take_offers(ROW(turned, 0), tile->rhs[RP_WEST_SIDE]);
    stirred |= take_offers(ROW(turned, LAST), tile->rhs[RP_EAST_SIDE]);
    while (sweep(turned, &prices->columns) || stirred) {
        stirred = false;
        lanes_transpose(g, turned);
        if (!sweep(g, &prices->rows)) break;
        lanes_transpose(turned, g);
    }
}

KERNEL_INLINE uint32_t offer_across(const rp_tile *tile, unsigned corner, uint32_t sides_needed) {
    const unsigned direction = 2 * corner + 1;
    const uint32_t step =
        rp_step_cost(rp_believed_at(tile, rp_corner_x(corner), rp_corner_y(corner)), RP_WINDOW_SIDE,
                     RP_DX[direction], RP_DY[direction], sides_needed);
    return step == 0 ? RP_FAR : RP_MIN(rp_corner_g(tile, corner) + step, RP_FAR);
}

KERNEL_INLINE void offer_sides(const rp_tile *tile, const lanes *sides, uint32_t sides_needed,
                               rp_offers *offers) {
    const lanes far = lanes_all(RP_FAR);
    lanes past_deep = far; /* an offer below RP_DEEP wraps round to more than this */
    unsigned made = 0;
    bool deep = false;
    KERNEL_UNROLL
    for (unsigned side = 0; side < RP_SIDES; side++) {
        lanes_store(offers->sides[side], sides[side]);
        made |= (unsigned)lanes_any_less(sides[side], far) << 2 * side;
        past_deep = lanes_min(past_deep, lanes_sub(sides[side], lanes_all(RP_DEEP)));

        const uint32_t across = offers->corners[side] = offer_across(tile, side, sides_needed);
        made |= (unsigned)(across != RP_FAR) << (2 * side + 1);
        deep |= across - RP_DEEP < RP_FAR - RP_DEEP;
    }
    offers->made = made;
    offers->deep = deep || lanes_any_less(past_deep, lanes_all(RP_FAR - RP_DEEP));
}

KERNEL_INLINE void make_offers(const rp_tile *tile, const tile_prices *prices,
                               uint32_t sides_needed, rp_offers *offers) {
    const lanes far = lanes_all(RP_FAR);
    const gaps *const rows = &prices->rows, *const columns = &prices->columns;
    const lanes sides[RP_SIDES] = {
        step_down(lanes_load(tile->border[RP_EAST_SIDE]), far, gap_before(columns, SIDE)),
        step_down(lanes_load(tile->border[RP_SOUTH_SIDE]), far, gap_before(rows, SIDE)),
        step_up(lanes_load(tile->border[RP_WEST_SIDE]), far, gap_before(columns, 0)),
        step_up(lanes_load(tile->border[RP_NORTH_SIDE]), far, gap_before(rows, 0))};
    offer_sides(tile, sides, sides_needed, offers);
}

#include "field/kernel_corridors.inc"

/* Expanding */

KERNEL_INLINE void fill_far(uint32_t *g) {
    KERNEL_UNROLL
    for (int y = 0; y < SIDE; y++) lanes_store(ROW(g, y), lanes_all(RP_FAR));
}

KERNEL_FUNCTION void lower(rp_tile *tile, uint32_t sides_needed, rp_offers *offers) {
    if (!tile->opened) fill_far(tile->g);
    if (suits_corridors(tile, sides_needed)) {
        lower_corridors(tile, offers);
        return;
    }
    tile_prices prices;
    price_tile(&prices, tile, sides_needed);
    alignas(64) uint32_t turned[RP_TILE_CELLS];
    relax(tile->g, turned, tile, &prices, tile->unsettled);
    lanes_store(tile->border[RP_EAST_SIDE], lanes_load(ROW(turned, LAST)));
    lanes_store(tile->border[RP_SOUTH_SIDE], lanes_load(ROW(tile->g, LAST)));
    lanes_store(tile->border[RP_WEST_SIDE], lanes_load(ROW(turned, 0)));
    lanes_store(tile->border[RP_NORTH_SIDE], lanes_load(ROW(tile->g, 0)));
    make_offers(tile, &prices, sides_needed, offers);
}

KERNEL_INLINE lanes wipe_row(uint32_t *row, const uint32_t *rhs) {
    const lanes g = lanes_load(row);
    const lanes kept = lanes_if_less(g, lanes_load(rhs), lanes_all(RP_FAR), g);
    lanes_store(row, kept);
    return kept;
}

KERNEL_FUNCTION bool has_support(const rp_tile *tile) {
    lanes least = lanes_all(RP_FAR);
    bool supported = tile->has_goal;
    KERNEL_UNROLL
    for (unsigned side = 0; side < RP_SIDES; side++) {
        least = lanes_min(least, supported_g(tile, side));
        supported |= supported_corner_g(tile, side) != RP_FAR;
    }
    return supported || lanes_any_less(least, lanes_all(RP_FAR));
}

KERNEL_FUNCTION uint32_t raise_tile(rp_tile *tile, uint32_t sides_needed, const rp_focus *focus,
                                    rp_offers *offers) {
    tile_prices prices;
    price_tile(&prices, tile, sides_needed);
    alignas(64) uint32_t rhs[RP_TILE_CELLS], turned[RP_TILE_CELLS];
    fill_far(rhs);
    relax(rhs, turned, tile, &prices, tile->has_goal);

    const ruler along = ruler_from(focus->start.x, focus->heuristic);
    lanes keys = lanes_all(RP_NO_KEY), least_kept = lanes_all(RP_FAR);
    for (int y = 0; y < SIDE; y++) {
        const lanes kept = wipe_row(ROW(tile->g, y), ROW(rhs, y));
        least_kept = lanes_min(least_kept, kept);
        keys = lanes_min(
            keys, keys_below(lanes_load(ROW(rhs, y)), kept, heuristic(&along, focus->start.y, y)));
    }
    wipe_row(tile->border[RP_EAST_SIDE], ROW(turned, LAST));
    wipe_row(tile->border[RP_SOUTH_SIDE], ROW(rhs, LAST));
    wipe_row(tile->border[RP_WEST_SIDE], ROW(turned, 0));
    wipe_row(tile->border[RP_NORTH_SIDE], ROW(rhs, 0));
    make_offers(tile, &prices, sides_needed, offers);

    const uint32_t key = lanes_least(keys);
    tile->unsettled =
        key != RP_NO_KEY && (tile->has_goal || lanes_any_less(least_kept, lanes_all(RP_FAR)));
    return key;
}

const rp_tile_kernel KERNEL_NAME = {lower,           has_support,   raise_tile,    find_losses,
                                    hand_over,       border_key,    least_key,     waiting_sides,
                                    side_key,        lower_side,    estimate_cell, estimate_slots,
                                    estimate_ranges, range_by_rays, locate,        best_slot,
                                    extend_routes,   offer_portals, best_portal};
