/* Part of kernel.inc: the keys that guides make of their estimates, and where a detour joins. */

KERNEL_FUNCTION unsigned waiting_sides(const rp_tile *tile) {
    unsigned directions = 0;
    KERNEL_UNROLL
    for (unsigned side = 0; side < RP_SIDES; side++) {
        const bool waits =
            lanes_any_less(lanes_load(tile->rhs[side]), lanes_load(tile->border[side]));
        directions |= (unsigned)waits << 2 * side;
        directions |= (unsigned)(tile->corner_rhs[side] < rp_corner_g(tile, side))
                      << (2 * side + 1);
    }
    return directions;
}

KERNEL_FUNCTION uint32_t side_key(const rp_tile *tile, unsigned side, const uint32_t *h) {
    return lanes_least(
        keys_below(lanes_load(tile->rhs[side]), lanes_load(tile->border[side]), lanes_load(h)));
}

KERNEL_FUNCTION uint32_t best_slot(const rp_tile *tile, const rp_tile *known) {
    lanes sums[RP_SIDES], least = lanes_all(RP_FAR);
    KERNEL_UNROLL
    for (unsigned side = 0; side < RP_SIDES; side++) {
        sums[side] =
            lanes_min(lanes_add(lanes_load(tile->border[side]), lanes_load(known->border[side])),
                      lanes_all(RP_FAR));
        least = lanes_min(least, sums[side]);
    }
    least = lanes_all(lanes_least(least));
    /* A rank wraps round every 2^26, which at worst picks another of the equals. */
    lanes ranks = lanes_all(RP_NO_KEY);
    KERNEL_UNROLL
    for (unsigned side = 0; side < RP_SIDES; side++) {
        const lanes slots = lanes_add(lanes_load(LANE_NUMBERS), lanes_all(side * SIDE));
        const lanes rank =
            lanes_add(lanes_times(lanes_load(known->border[side]), RP_BORDER_SLOTS), slots);
        ranks = lanes_min(ranks, lanes_if_less(least, sums[side], lanes_all(RP_NO_KEY), rank));
    }
    return lanes_least(ranks) % RP_BORDER_SLOTS;
}
