/* Part of kernel.inc: the hierarchy's searches, with a source or a portal to each lane. */

KERNEL_FUNCTION uint64_t extend_routes(const rp_route_label *from, const rp_route_leg *leg,
                                       rp_route_label *to) {
    const lanes far = lanes_all(RP_FAR), bit = lanes_all(leg->tile_bit);
    const lanes entered = lanes_min(lanes_add(lanes_load(from->costs), lanes_all(leg->step)), far);
    const lanes routes = lanes_or(lanes_load(from->routes), bit);
    const rp_route_leg way = *leg; /* a copy that no store can touch */
    uint64_t fell = 0;
    for (uint32_t i = 0; i < way.count; i++) {
        const lanes held = lanes_load(to[i].costs);
        const lanes least = lanes_min(lanes_add(entered, lanes_all(way.onward[i])), held);
        lanes_store(to[i].costs, least);
        lanes_store(to[i].routes, lanes_if_less(least, held, routes, lanes_load(to[i].routes)));
        fell |= (uint64_t)lanes_any_less(least, held) << i;
    }
    return fell;
}

KERNEL_FUNCTION void offer_portals(rp_portal_labels *labels, uint32_t g, const uint32_t *costs,
                                   uint32_t parent) {
    const lanes held = lanes_load(labels->g);
    const lanes least = lanes_min(lanes_add(lanes_load(costs), lanes_all(g)), held);
    lanes_store(labels->g, least);
    lanes_store(labels->parent,
                lanes_if_less(least, held, lanes_all(parent), lanes_load(labels->parent)));
}

KERNEL_FUNCTION uint32_t best_portal(const rp_portal_labels *labels, uint32_t count) {
    const lanes none = lanes_all(RP_NO_KEY), low_bits = lanes_all(RP_BORDER_SLOTS - 1);
    lanes keys = none, spare = lanes_sub(low_bits, lanes_load(LANE_NUMBERS));
    for (uint32_t first = 0; first < count; first += SIDE, labels++) {
        const lanes g = lanes_load(labels->g);
        const lanes key = lanes_sub(lanes_or(lanes_add(g, lanes_load(labels->h)), low_bits), spare);
        keys = lanes_min(keys, lanes_if_less(lanes_all(0), g,
                                             lanes_if_less(g, lanes_all(RP_FAR), key, none), none));
        spare = lanes_sub(spare, lanes_all(SIDE));
    }
    return lanes_least(keys);
}
