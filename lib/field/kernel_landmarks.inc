/* Part of kernel.inc: building the landmarks' fields, and estimates with a landmark to each lane.
 */

KERNEL_FUNCTION uint32_t lower_side(uint32_t *side, const uint32_t *offers) {
    const lanes g = lanes_load(side), rhs = lanes_load(offers);
    if (!lanes_any_less(rhs, g)) return RP_NO_KEY;
    lanes_store(side, lanes_min(g, rhs));
    return lanes_least(keys_below(rhs, g, lanes_all(0)));
}

KERNEL_INLINE lanes lanes_gap(lanes a, lanes b) {
    return lanes_sub(lanes_max(a, b), lanes_min(a, b));
}

KERNEL_INLINE uint32_t greatest_estimate(lanes gaps_by_landmark, const rp_landmark_aim *target) {
    const lanes estimates = lanes_min(gaps_by_landmark, lanes_load(target->most));
    return ~lanes_least(lanes_sub(lanes_all(UINT32_MAX), estimates));
}

KERNEL_FUNCTION uint32_t estimate_cell(const uint32_t *costs, const rp_landmark_aim *target) {
    return greatest_estimate(lanes_gap(lanes_load(costs), lanes_load(target->costs)), target);
}

KERNEL_FUNCTION void estimate_slots(const uint32_t *costs, const uint32_t *slots,
                                    const rp_landmark_aim *target, uint32_t *h) {
    alignas(64) uint32_t by_cell[RP_TILE_CELLS], by_landmark[RP_TILE_CELLS];
    const lanes aim = lanes_load(target->costs);
    const size_t count = target->count;
    KERNEL_UNROLL
    for (size_t i = 0; i < SIDE; i++)
        lanes_store(ROW(by_cell, i), lanes_gap(lanes_load(costs + slots[i] * count), aim));
    lanes_transpose(by_landmark, by_cell);
    lanes greatest = lanes_all(0);
    for (size_t i = 0; i < count; i++)
        greatest = lanes_max(greatest, lanes_load(ROW(by_landmark, i)));
    lanes_store(h, lanes_min(greatest, lanes_all(RP_MOST_ESTIMATE)));
}

/* A cell's cost from a landmark is within a ray's cost of that at the ray's end. */
KERNEL_FUNCTION void range_by_rays(const rp_ray *rays, rp_cost_ranges *ranges) {
    lanes at_least = lanes_all(0), at_most = lanes_all(RP_FAR);
    KERNEL_UNROLL
    for (unsigned side = 0; side < RP_SIDES; side++) {
        const lanes end = lanes_load(rays[side].costs), cost = lanes_all(rays[side].cost);
        at_least = lanes_max(at_least, lanes_sub(lanes_max(end, cost), cost));
        at_most = lanes_min(at_most, lanes_add(end, cost));
    }
    lanes_store(ranges->least, at_least);
    lanes_store(ranges->most, at_most);
}

KERNEL_FUNCTION uint32_t estimate_ranges(const rp_cost_ranges *ranges,
                                         const rp_landmark_aim *target) {
    const lanes aim = lanes_load(target->costs);
    const lanes nearest =
        lanes_min(lanes_max(lanes_load(ranges->least), aim), lanes_load(ranges->most));
    return greatest_estimate(lanes_gap(nearest, aim), target);
}

KERNEL_FUNCTION void locate(const uint32_t *costs, const uint32_t *onward,
                            rp_landmark_aim *target) {
    lanes least = lanes_all(RP_FAR);
    for (size_t i = 0; i < RP_BORDER_SLOTS; i++)
        least = lanes_min(least,
                          lanes_add(lanes_load(costs + i * target->count), lanes_all(onward[i])));
    lanes_store(target->costs, least);
}
