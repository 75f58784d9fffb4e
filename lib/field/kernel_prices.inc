/* Part of kernel.inc: the cost of each step in a tile, from the weights that it believes. */

static const uint32_t HAS_NEXT[SIDE] = {255, 255, 255, 255, 255, 255, 255, 255,
                                        255, 255, 255, 255, 255, 255, 255, 0};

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
