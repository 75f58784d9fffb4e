#include "index/cluster.h"

bool rp_cluster_set_portals(rp_cluster *cluster, rp_memory *memory, const rp_portal *portals,
                            uint32_t count, bool has_routes) {
    const size_t pair_size = sizeof(uint32_t) + (has_routes ? sizeof(uint16_t) : 0);
    const size_t used = count * (count * pair_size + sizeof *portals);
    /* The kernel reads whole vectors of the last row too. */
    const size_t size =
        count == 0 ? 0 : RP_MAX(used, (count * count + RP_TILE_LAST) * sizeof(uint32_t));
    if (size > cluster->size) {
        uint32_t *const costs = rp_allocate_zeroed(memory, size, 1);
        if (!costs) return false;
        rp_release(memory, cluster->costs, cluster->size, 1);
        cluster->costs = costs;
        cluster->size = (uint32_t)size;
    }
    uint8_t placed = 0;
    cluster->first[RP_DIRECTIONS] = (uint8_t)count;
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
        cluster->first[direction] = placed;
        for (; placed < count && portals[placed].direction == direction; placed++) {
            rp_portals_of(cluster)[placed] = portals[placed];
            rp_portals_of(cluster)[placed].rank = placed - cluster->first[direction];
        }
    }
    RP_ASSERT(placed == count);
    return true;
}
