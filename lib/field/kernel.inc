/* The tile kernel, over `lanes`: 16 unsigned 32-bit values, which are one row of a tile.
 *
 * The including file defines KERNEL_NAME; KERNEL_FUNCTION and KERNEL_INLINE, which begin a
 * function; KERNEL_UNROLL, which precedes a loop; and these:
 *
 *   lanes lanes_all(uint32_t), lanes_load(const uint32_t *), lanes_widen(const uint8_t *)
 *   void  lanes_store(uint32_t *, lanes)
 *   lanes lanes_add(a, b), lanes_sub(a, b), lanes_min(a, b), lanes_max(a, b)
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

#define ROW(array, y) ((array) + (ptrdiff_t)(y)*SIDE)

static const uint32_t LANE_NUMBERS[SIDE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
static const uint32_t HAS_NEXT[SIDE] = {255, 255, 255, 255, 255, 255, 255, 255,
                                        255, 255, 255, 255, 255, 255, 255, 0};

/* Pricing */

/* The costs of the steps across the gap between two rows, or RP_FAR. At x are the straight step,
 * the one that falls from x to x + 1 and the one that rises from x to x + 1. The diagonals have
 * RP_FAR in their last lane, so that nothing steps round the ring. */
enum { FALLING = 0, RISING = SIDE, STRAIGHT = 2 * SIDE, GAP_SIZE = 3 * SIDE };

/* The gaps of a window in one orientation, from the rim before row 0 to the one after row 15. */
typedef struct gaps {
    alignas(64) uint32_t costs[(SIDE + 1) * GAP_SIZE];
    ptrdiff_t stride; /* 0 where all are alike */
    bool slanted;     /* some diagonal is allowed */
} gaps;

KERNEL_INLINE const uint32_t *gap_before(const gaps *all, int row) {
    return all->costs + row * all->stride;
}

/* A row's weights, and those of the cells to their right. */
typedef struct row_weights {
    lanes own, next;
} row_weights;

KERNEL_INLINE row_weights with_next(lanes weights) {
    return (row_weights){weights, lanes_min(lanes_from_right(weights), lanes_load(HAS_NEXT))};
}

/* Zero where too few of the two cells beside a diagonal are open; see rp_sides_needed. */
KERNEL_INLINE lanes clearance(lanes one_side, lanes other_side, uint32_t sides_needed) {
    if (sides_needed == 2) return lanes_min(one_side, other_side);
    if (sides_needed == 1) return lanes_max(one_side, other_side);
    return lanes_all(sides_needed == 0);
}

/* rp_step_cost, for all the steps across a gap. A blocked cell weighs 0, so min is "and".
 * Returns zero where neither diagonal is allowed. */
KERNEL_INLINE lanes price_gap(uint32_t *gap, row_weights above, row_weights below,
                              uint32_t sides_needed) {
    const lanes can_fall =
        lanes_min(lanes_min(above.own, below.next), clearance(above.next, below.own, sides_needed));
    const lanes can_rise =
        lanes_min(clearance(above.own, below.next, sides_needed), lanes_min(above.next, below.own));
    const lanes can_cross = lanes_min(above.own, below.own);
    lanes_store(gap + FALLING, lanes_cost(lanes_add(above.own, below.next), RP_DIAGONAL, can_fall));
    lanes_store(gap + RISING, lanes_cost(lanes_add(above.next, below.own), RP_DIAGONAL, can_rise));
    lanes_store(gap + STRAIGHT,
                lanes_cost(lanes_add(above.own, below.own), RP_STRAIGHT, can_cross));
    return lanes_max(can_fall, can_rise);
}

KERNEL_INLINE void price_rows(gaps *all, const uint32_t *weights, uint32_t sides_needed) {
    all->stride = GAP_SIZE;
    row_weights above = with_next(lanes_load(weights));
    lanes slants = lanes_all(0);
    for (ptrdiff_t y = 0; y <= SIDE; y++) {
        const row_weights below = with_next(lanes_load(ROW(weights, y + 1)));
        slants =
            lanes_max(slants, price_gap(all->costs + y * GAP_SIZE, above, below, sides_needed));
        above = below;
    }
    all->slanted = lanes_any_less(lanes_all(0), slants);
}

KERNEL_FUNCTION void price_window(gaps *all, const uint32_t *weights, uint32_t sides_needed) {
    if (sides_needed == 2) /* the usual rule gets a loop that is compiled for it */
        price_rows(all, weights, 2);
    else
        price_rows(all, weights, sides_needed);
}

typedef struct tile_prices {
    gaps rows, columns;
} tile_prices;

KERNEL_FUNCTION void price_tile(tile_prices *prices, const rp_tile *tile, uint32_t sides_needed) {
    const uint8_t *const window = tile->believed.weights;
    if (tile->flat) {
        const row_weights row = with_next(lanes_all(window[0]));
        price_gap(prices->rows.costs, row, row, sides_needed);
        price_gap(prices->columns.costs, row, row, sides_needed);
        prices->rows.stride = prices->columns.stride = 0;
        prices->rows.slanted = prices->columns.slanted = sides_needed <= 2;
        return;
    }
    alignas(64) uint32_t rows[RP_WINDOW_SIDE * SIDE], columns[RP_WINDOW_SIDE * SIDE];
    KERNEL_UNROLL
    for (ptrdiff_t y = 0; y < SIDE; y++) {
        columns[y] = window[(y + 1) * RP_WINDOW_SIDE];
        ROW(columns, SIDE + 1)[y] = window[(y + 1) * RP_WINDOW_SIDE + SIDE + 1];
    }
    KERNEL_UNROLL
    for (ptrdiff_t y = 0; y < RP_WINDOW_SIDE; y++)
        lanes_store(ROW(rows, y), lanes_widen(window + y * RP_WINDOW_SIDE + 1));
    lanes_transpose(ROW(columns, 1), ROW(rows, 1));
    price_window(&prices->rows, rows, sides_needed);
    price_window(&prices->columns, columns, sides_needed);
}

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
    const unsigned way = 2 * corner + 1;
    const uint32_t step =
        rp_step_cost(rp_believed_at(tile, rp_corner_x(corner), rp_corner_y(corner)), RP_WINDOW_SIDE,
                     RP_DX[way], RP_DY[way], sides_needed);
    return step == 0 ? RP_FAR : RP_MIN(rp_corner_g(tile, corner) + step, RP_FAR);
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

/* Keys */

/* The heuristic along a line of cells, ready for any distance across. */
typedef struct ruler {
    lanes as_longer, as_shorter;
    rp_metric metric;
} ruler;

KERNEL_INLINE ruler ruler_from(int32_t start, rp_metric metric) {
    const lanes numbers = lanes_load(LANE_NUMBERS), origin = lanes_all((uint32_t)start);
    /* Of a difference and its negation, the one that has not wrapped is the smaller. */
    const lanes gap = lanes_min(lanes_sub(numbers, origin), lanes_sub(origin, numbers));
    return (ruler){lanes_times(gap, metric.along), lanes_times(gap, metric.across), metric};
}

KERNEL_INLINE lanes heuristic(const ruler *along, int32_t start, int32_t line) {
    const uint32_t gap = (uint32_t)rp_gap(start, line);
    return lanes_max(lanes_add(along->as_longer, lanes_all(gap * along->metric.across)),
                     lanes_add(along->as_shorter, lanes_all(gap * along->metric.along)));
}

/* These two are for the tile's own border, or with a `step` of 1 for the cells just beyond it. */
KERNEL_INLINE lanes side_heuristic(unsigned side, int32_t step, const rp_focus *focus) {
    const bool upright = side == RP_EAST_SIDE || side == RP_WEST_SIDE;
    const ruler along = ruler_from(upright ? focus->start.y : focus->start.x, focus->heuristic);
    return heuristic(&along, upright ? focus->start.x : focus->start.y,
                     side == RP_EAST_SIDE || side == RP_SOUTH_SIDE ? LAST + step : -step);
}

KERNEL_INLINE uint32_t corner_heuristic(unsigned corner, int32_t step, const rp_focus *focus) {
    const rp_cell cell = {rp_corner_x(corner) ? LAST + step : -step,
                          rp_corner_y(corner) ? LAST + step : -step};
    return (uint32_t)rp_distance(focus->heuristic, cell, focus->start);
}

/* value + h where value < bound. */
KERNEL_INLINE lanes keys_below(lanes value, lanes bound, lanes h) {
    return lanes_if_less(value, bound, lanes_add(value, h), lanes_all(RP_NO_KEY));
}

/* The side or corner of a neighbour that touches this one. */
KERNEL_INLINE unsigned facing(unsigned side) { return side ^ 2; }

KERNEL_INLINE void add_key(rp_neighbour_keys *found, unsigned way, uint32_t key) {
    found->ways |= 1U << way;
    found->keys[way] = key;
}

KERNEL_FUNCTION void hand_over(const rp_tile *tile, const rp_offers *offers, const rp_focus *focus,
                               rp_neighbour_keys *restrict gains) {
    const rp_focus aim = *focus; /* a copy that no store can touch, so that sides share rulers */
    gains->ways = 0;
    KERNEL_UNROLL
    for (unsigned side = 0; side < RP_SIDES; side++) {
        rp_tile *const beside = tile->neighbours[2 * side];
        if (!beside) continue;
        const lanes rhs = lanes_load(offers->sides[side]);
        const lanes g = lanes_load(beside->border[facing(side)]);
        lanes_store(beside->rhs[facing(side)], rhs);
        if (lanes_any_less(rhs, g))
            add_key(gains, 2 * side,
                    lanes_least(keys_below(rhs, g, side_heuristic(side, 1, &aim))));
    }
    KERNEL_UNROLL
    for (unsigned corner = 0; corner < RP_SIDES; corner++) {
        rp_tile *const across = tile->neighbours[2 * corner + 1];
        if (!across) continue;
        const uint32_t rhs = across->corner_rhs[facing(corner)] = offers->corners[corner];
        if (rhs < rp_corner_g(across, facing(corner)))
            add_key(gains, 2 * corner + 1, rhs + corner_heuristic(corner, 1, &aim));
    }
}

/* The g along a side that its offers support, and RP_FAR elsewhere. */
KERNEL_INLINE lanes supported_g(const rp_tile *tile, unsigned side) {
    const lanes g = lanes_load(tile->border[side]);
    return lanes_if_less(g, lanes_load(tile->rhs[side]), lanes_all(RP_FAR), g);
}

KERNEL_INLINE uint32_t supported_corner_g(const rp_tile *tile, unsigned corner) {
    const uint32_t g = rp_corner_g(tile, corner);
    return g < tile->corner_rhs[corner] ? RP_FAR : g;
}

KERNEL_FUNCTION void find_losses(const rp_tile *tile, const rp_offers *offers,
                                 const rp_focus *focus, rp_neighbour_keys *restrict losses) {
    losses->ways = 0;
    KERNEL_UNROLL
    for (unsigned side = 0; side < RP_SIDES; side++) {
        const rp_tile *const beside = tile->neighbours[2 * side];
        if (!beside) continue;
        const lanes g = supported_g(beside, facing(side)), rhs = lanes_load(offers->sides[side]);
        if (lanes_any_less(g, rhs))
            add_key(losses, 2 * side,
                    lanes_least(keys_below(g, rhs, side_heuristic(side, 1, focus))));
    }
    KERNEL_UNROLL
    for (unsigned corner = 0; corner < RP_SIDES; corner++) {
        const rp_tile *const across = tile->neighbours[2 * corner + 1];
        const uint32_t g = across ? supported_corner_g(across, facing(corner)) : RP_FAR;
        if (g < offers->corners[corner])
            add_key(losses, 2 * corner + 1, g + corner_heuristic(corner, 1, focus));
    }
}

KERNEL_FUNCTION uint32_t border_key(const rp_tile *tile, const rp_focus *focus) {
    lanes keys = lanes_all(RP_NO_KEY);
    uint32_t key = RP_NO_KEY;
    KERNEL_UNROLL
    for (unsigned side = 0; side < RP_SIDES; side++) {
        keys =
            lanes_min(keys, keys_below(lanes_load(tile->rhs[side]), lanes_load(tile->border[side]),
                                       side_heuristic(side, 0, focus)));
        const uint32_t rhs = tile->corner_rhs[side];
        if (rhs < rp_corner_g(tile, side))
            key = RP_MIN(key, rhs + corner_heuristic(side, 0, focus));
    }
    const uint32_t on_sides = lanes_least(keys);
    return RP_MIN(key, on_sides);
}

KERNEL_FUNCTION uint32_t least_key(const rp_tile *tile, const rp_focus *focus) {
    const ruler along = ruler_from(focus->start.x, focus->heuristic);
    lanes keys = lanes_all(RP_NO_KEY);
    for (int y = 0; y < SIDE; y++)
        keys = lanes_min(keys, keys_below(lanes_load(ROW(tile->g, y)), lanes_all(RP_FAR),
                                          heuristic(&along, focus->start.y, y)));
    return lanes_least(keys);
}

/* Expanding */

KERNEL_INLINE void fill_far(uint32_t *g) {
    KERNEL_UNROLL
    for (int y = 0; y < SIDE; y++) lanes_store(ROW(g, y), lanes_all(RP_FAR));
}

KERNEL_FUNCTION void lower(rp_tile *tile, uint32_t sides_needed, rp_offers *offers) {
    if (!tile->opened) fill_far(tile->g);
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

const rp_tile_kernel KERNEL_NAME = {lower,     has_support, raise_tile, find_losses,
                                    hand_over, border_key,  least_key};
