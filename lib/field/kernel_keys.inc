/* Part of kernel.inc: the keys under which a tile and its neighbours wait in the queue. */

static const uint32_t LANE_NUMBERS[SIDE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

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

KERNEL_INLINE void add_key(rp_neighbour_keys *found, unsigned direction, uint32_t key) {
    found->directions |= 1U << direction;
    found->keys[direction] = key;
}

KERNEL_FUNCTION void hand_over(const rp_tile *tile, const rp_offers *offers, const rp_focus *focus,
                               rp_neighbour_keys *restrict gains) {
    const rp_focus aim = *focus; /* a copy that no store can touch, so that sides share rulers */
    gains->directions = 0;
    KERNEL_UNROLL
    for (unsigned side = 0; side < RP_SIDES; side++) {
        rp_tile *const beside = tile->neighbours[2 * (size_t)side];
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
    losses->directions = 0;
    KERNEL_UNROLL
    for (unsigned side = 0; side < RP_SIDES; side++) {
        const rp_tile *const beside = tile->neighbours[2 * (size_t)side];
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
