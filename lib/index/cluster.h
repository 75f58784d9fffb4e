/* A cluster of HPA* (Botea, Müller and Schaeffer, 2004): a square of the map, with a few portals on
 * its border and the costs among them. The squares of one size make a level. */
#ifndef RP_INDEX_CLUSTER_H
#define RP_INDEX_CLUSTER_H

#include "index/tiling.h"

enum {
    RP_MOST_PORTALS = 64, /* of a tile: 15 on a side, and one in each corner */
    /* The upper level's clusters are blocks, of so many tiles each way. Larger ones shorten a
     * search, and take longer to rebuild after each edit. */
    RP_BLOCK_SPAN = 4,
    RP_BLOCK_TILES = RP_BLOCK_SPAN * RP_BLOCK_SPAN
};

/* A step out of a cluster. */
typedef struct rp_portal {
    uint8_t tile;      /* within a block, row by row; 0 on the lower level */
    uint8_t slot;      /* of the cell that it leaves */
    uint8_t step;      /* its direction */
    uint8_t direction; /* of the cluster that it enters */
    uint8_t rank;      /* among the portals to that cluster, which lists them in the same order */
    bool minor;        /* another serves the same opening */
} rp_portal;

/* All zero has no portals. */
typedef struct rp_cluster {
    /* A row for each portal: the cost within the cluster to every other, or RP_FAR; and to itself,
     * that of its own step. The portals follow, and in a block the routes. */
    uint32_t *costs;
    uint32_t size;                    /* of all that, in bytes */
    uint8_t first[RP_DIRECTIONS + 1]; /* of each direction's portals, and then their number */
    bool crowded;                     /* a block that has too many to be of use, and lists none */
    bool outdated;                    /* a block that waits to be rebuilt */
} rp_cluster;

static inline uint32_t rp_portal_count(const rp_cluster *cluster) {
    return cluster->first[RP_DIRECTIONS];
}

static inline uint32_t *rp_costs_from(const rp_cluster *cluster, uint32_t portal) {
    return cluster->costs + (size_t)portal * rp_portal_count(cluster);
}

static inline rp_portal *rp_portals_of(const rp_cluster *cluster) {
    return (rp_portal *)rp_costs_from(cluster, rp_portal_count(cluster));
}

/* For each of a block's portals, a bit for each tile on the way there. */
static inline uint16_t *rp_routes_from(const rp_cluster *block, uint32_t portal) {
    const size_t count = rp_portal_count(block);
    return (uint16_t *)(void *)(rp_portals_of(block) + count) + portal * count;
}

/* The same step the other way, in the cluster that it enters. It is past that one's portals, or
 * some other, while one of the two has yet to be rebuilt. */
static inline uint32_t rp_twin_of(rp_portal portal, const rp_cluster *beyond) {
    return (uint32_t)beyond->first[rp_opposite(portal.direction)] + portal.rank;
}

static inline rp_cell rp_tile_in_block(rp_cell corner, uint32_t tile) {
    return (rp_cell){corner.x + (int32_t)(tile % RP_BLOCK_SPAN) * RP_TILE_SIDE,
                     corner.y + (int32_t)(tile / RP_BLOCK_SPAN) * RP_TILE_SIDE};
}

static inline rp_cell rp_portal_cell(rp_cell corner, rp_portal portal) {
    return rp_cell_in_tile(rp_tile_in_block(corner, portal.tile), rp_place_of_slot(portal.slot));
}

/* All zero has no clusters. */
typedef struct rp_level {
    rp_cluster *clusters; /* row by row */
    uint32_t columns, count;
    int32_t side; /* in cells */
    rp_cell origin;
} rp_level;

/* For a cell of the frame. */
static inline uint32_t rp_cluster_number(const rp_level *level, rp_cell cell) {
    return (uint32_t)((cell.y - level->origin.y) / level->side) * level->columns +
           (uint32_t)((cell.x - level->origin.x) / level->side);
}

static inline rp_cell rp_cluster_corner(const rp_level *level, uint32_t number) {
    return (rp_cell){level->origin.x + (int32_t)(number % level->columns) * level->side,
                     level->origin.y + (int32_t)(number / level->columns) * level->side};
}

/* Gives a cluster these portals, and room for their costs. False where memory runs out. */
bool rp_cluster_set_portals(rp_cluster *cluster, rp_memory *memory, const rp_portal *portals,
                            uint32_t count, bool has_routes);

/* portals.c: chooses a tile's portals, by direction, and returns how many. */
uint32_t rp_find_portals(const rp_tile *tile, uint32_t sides_needed, rp_portal *portals);

#endif
