/* The hierarchy's upper level. A block's portals are those of its tiles that lead out of it, one to
 * an opening. The costs among them come from Bellman-Ford over the tiles' portals, from 16 sources
 * at once: one to a lane. */
#include "base/bits.h"
#include "index/hierarchy.h"

enum {
    LANES = RP_TILE_SIDE,
    /* More lets blocks serve denser clutter, where each then takes far longer to rebuild. */
    MOST_BLOCK_PORTALS = 2 * LANES,
    WORK_PER_CROSSING = 3
};

typedef struct block_search {
    const rp_tile_kernel *kernel;
    const rp_cluster *tiles[RP_BLOCK_TILES];
    uint32_t first[RP_BLOCK_TILES + 1]; /* of each tile's labels */
    uint64_t waiting[RP_BLOCK_TILES];   /* a bit for each portal whose label has fallen */
    rp_route_label *labels;

    rp_portal portals[MOST_BLOCK_PORTALS];
    uint8_t numbers[MOST_BLOCK_PORTALS]; /* of each in its tile */
    uint32_t count;                      /* of all, which may be more */
} block_search;

static int32_t overshoot(int32_t line) { return (line == RP_BLOCK_SPAN) - (line < 0); }

/* Of the block in which the tile beside one lies; RP_DIRECTIONS for this one. */
static unsigned block_direction(uint32_t tile, unsigned direction) {
    return rp_direction_of(overshoot((int32_t)(tile % RP_BLOCK_SPAN) + RP_DX[direction]),
                           overshoot((int32_t)(tile / RP_BLOCK_SPAN) + RP_DY[direction]));
}

/* Keeps the list by direction, and otherwise as it came. */
static void add_portal(block_search *search, rp_portal portal, uint8_t number) {
    uint32_t at = search->count++;
    if (at >= MOST_BLOCK_PORTALS) return;
    for (; at > 0 && search->portals[at - 1].direction > portal.direction; at--) {
        search->portals[at] = search->portals[at - 1];
        search->numbers[at] = search->numbers[at - 1];
    }
    search->portals[at] = portal;
    search->numbers[at] = number;
}

/* Row by row, which is the order that the block beyond sees them in too. */
static void add_portals_of(block_search *search, uint8_t tile) {
    const rp_cluster *const cluster = search->tiles[tile];
    for (int32_t around = 0; around < 9; around++) {
        const unsigned direction = rp_direction_of(around % 3 - 1, around / 3 - 1);
        if (direction == RP_DIRECTIONS) continue;
        for (uint8_t i = cluster->first[direction]; i < cluster->first[direction + 1]; i++) {
            rp_portal portal = rp_portals_of(cluster)[i];
            portal.tile = tile;
            portal.direction = (uint8_t)block_direction(tile, direction);
            if (portal.direction != RP_DIRECTIONS && !portal.minor) add_portal(search, portal, i);
        }
    }
}

static rp_outcome survey_block(block_search *search, const rp_hierarchy *hierarchy, uint32_t number,
                               rp_route_labels *labels, rp_memory *memory) {
    static const rp_cluster off_the_map;
    const rp_cell corner = rp_cluster_corner(&hierarchy->blocks, number);
    search->kernel = rp_kernel_of(hierarchy->grid);
    search->first[0] = search->count = 0;
    for (uint8_t tile = 0; tile < (uint8_t)RP_BLOCK_TILES; tile++) {
        const rp_cell at = rp_tile_in_block(corner, tile);
        search->tiles[tile] =
            rp_rect_holds(hierarchy->tiling.frame, at)
                ? &hierarchy->tiles.clusters[rp_tile_number(&hierarchy->tiling, at)]
                : &off_the_map;
        search->first[tile + 1] = search->first[tile] + rp_portal_count(search->tiles[tile]);
        add_portals_of(search, tile);
    }
    if (!RP_ARRAY_RESERVE(memory, *labels, search->first[RP_BLOCK_TILES] + 1)) return RP_NO_MEMORY;
    search->labels = labels->items;
    return RP_DONE;
}

static void clear_labels(block_search *search) {
    rp_route_label unreached = {{0}, {0}};
    for (uint32_t lane = 0; lane < LANES; lane++) unreached.costs[lane] = RP_FAR;
    for (uint32_t i = 0; i < search->first[RP_BLOCK_TILES]; i++) search->labels[i] = unreached;
    memset(search->waiting, 0, sizeof search->waiting);
}

static void add_source(block_search *search, uint32_t lane, uint32_t tile, const uint32_t *costs) {
    for (uint32_t i = 0; i < rp_portal_count(search->tiles[tile]); i++) {
        rp_route_label *const label = &search->labels[search->first[tile] + i];
        label->costs[lane] = costs[i];
        label->routes[lane] = 1U << tile;
        search->waiting[tile] |= (uint64_t)(costs[i] != RP_FAR) << i;
    }
}

static void cross_portal(block_search *search, uint32_t tile, uint32_t number) {
    const rp_cluster *const cluster = search->tiles[tile];
    const rp_portal portal = rp_portals_of(cluster)[number];
    if (block_direction(tile, portal.direction) != RP_DIRECTIONS) return;
    const uint32_t next =
        tile + (uint32_t)(RP_DY[portal.direction] * RP_BLOCK_SPAN + RP_DX[portal.direction]);
    const rp_cluster *const beyond = search->tiles[next];
    const uint32_t twin = rp_twin_of(portal, beyond);
    if (twin >= rp_portal_count(beyond)) return;
    const rp_route_leg leg = {rp_costs_from(cluster, number)[number], rp_costs_from(beyond, twin),
                              rp_portal_count(beyond), 1U << next};
    const uint64_t fell = search->kernel->extend_routes(
        &search->labels[search->first[tile] + number], &leg, &search->labels[search->first[next]]);
    search->waiting[next] |= fell & ~(UINT64_C(1) << twin); /* which would only lead back */
}

/* Down the tiles and up again, until nothing falls. */
static void spread(block_search *search, rp_meter *meter) {
    for (uint32_t turn = 0, idle = 0; idle < 2 * RP_BLOCK_TILES; turn++, idle++) {
        const uint32_t along = turn % RP_BLOCK_TILES;
        const uint32_t tile = turn / RP_BLOCK_TILES % 2 ? RP_BLOCK_TILES - 1 - along : along;
        for (uint64_t *const left = &search->waiting[tile]; *left != 0; *left &= *left - 1) {
            cross_portal(search, tile, (uint32_t)rp_lowest_bit(*left));
            rp_meter_charge(meter, WORK_PER_CROSSING);
            idle = 0;
        }
    }
}

static const rp_route_label *label_at_portal(const block_search *search, uint32_t portal) {
    return &search->labels[search->first[search->portals[portal].tile] + search->numbers[portal]];
}

static void measure_from(block_search *search, const rp_cluster *block, uint32_t first,
                         rp_meter *meter) {
    const uint32_t lanes = RP_MIN(search->count - first, LANES);
    clear_labels(search);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        const uint32_t tile = search->portals[first + lane].tile;
        add_source(search, lane, tile,
                   rp_costs_from(search->tiles[tile], search->numbers[first + lane]));
    }
    spread(search, meter);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        for (uint32_t to = 0; to < search->count; to++) {
            const rp_route_label *const label = label_at_portal(search, to);
            rp_costs_from(block, first + lane)[to] = label->costs[lane];
            rp_routes_from(block, first + lane)[to] = (uint16_t)label->routes[lane];
        }
    }
}

rp_outcome rp_build_block(rp_hierarchy *hierarchy, uint32_t number, rp_meter *meter) {
    block_search search;
    RP_DO(survey_block(&search, hierarchy, number, &hierarchy->labels, hierarchy->memory));
    const bool crowded = search.count > MOST_BLOCK_PORTALS;
    if (crowded) search.count = 0;
    rp_cluster *const block = &hierarchy->blocks.clusters[number];
    if (!rp_cluster_set_portals(block, hierarchy->memory, search.portals, search.count, true))
        return RP_NO_MEMORY;
    block->crowded = crowded;
    block->outdated = false;
    for (uint32_t first = 0; first < search.count; first += LANES)
        measure_from(&search, block, first, meter);
    return RP_DONE;
}

rp_outcome rp_reach_block_portals(const rp_hierarchy *hierarchy, rp_cell tile, uint32_t *costs,
                                  uint16_t *routes, rp_route_labels *labels, rp_memory *memory,
                                  rp_meter *meter) {
    const uint32_t number = rp_cluster_number(&hierarchy->blocks, tile);
    const rp_cluster *const block = &hierarchy->blocks.clusters[number];
    if (block->crowded || block->outdated) return RP_UNREACHABLE;
    block_search search;
    RP_DO(survey_block(&search, hierarchy, number, labels, memory));
    const rp_cell corner = rp_cluster_corner(&hierarchy->blocks, number);
    clear_labels(&search);
    add_source(&search, 0,
               (uint32_t)((tile.y - corner.y) * RP_BLOCK_SPAN + tile.x - corner.x) / RP_TILE_SIDE,
               costs);
    spread(&search, meter);
    for (uint32_t i = 0; i < search.count; i++) {
        costs[i] = label_at_portal(&search, i)->costs[0];
        routes[i] = (uint16_t)label_at_portal(&search, i)->routes[0];
    }
    return RP_DONE;
}
