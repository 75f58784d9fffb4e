/* A distance table: the price of the cheapest way from each site to one goal.
 *
 * On a plain floor, neighbours differ by exactly one step, so one bit a site tells which is nearer.
 * Any other table has a word a site, and can be repaired. */
#ifndef RP_FLOOR_DISTANCES_H
#define RP_FLOOR_DISTANCES_H

#include "base/heap.h"
#include "floor/floor.h"

constexpr uint32_t RP_NO_WAY = UINT32_MAX;

typedef struct rp_distances {
    uint64_t *bits;   /* bit 1 of each distance in steps, counted from the goal's colour; or null */
    uint32_t *values; /* otherwise these, in prices, row by row */
    rp_site goal;
    /* A local table has values for only so many rows and columns, from the site `corner`. */
    rp_site corner;
    uint32_t rows, columns;
} rp_distances;

static inline bool rp_is_local(const rp_distances *table) { return table->rows > 0; }

/* These are for a table of words. The address is null for a site that a local one leaves out. */
static inline const uint32_t *rp_value_address(const rp_floor *floor, const rp_distances *table,
                                               rp_site site) {
    if (!rp_is_local(table)) return &table->values[site];
    const uint32_t row = (site - table->corner) / floor->stride;
    const uint32_t column = (site - table->corner) % floor->stride;
    return row < table->rows && column < table->columns
               ? &table->values[row * table->columns + column]
               : nullptr;
}

static inline uint32_t rp_value_at(const rp_floor *floor, const rp_distances *table, rp_site site) {
    const uint32_t *const value = rp_value_address(floor, table, site);
    return value ? *value : RP_NO_WAY;
}

/* Whether a move that is allowed, from a site that leads to the goal, gets nearer to it. */
static inline bool rp_is_downhill(const rp_floor *floor, const rp_distances *table, rp_site from,
                                  rp_site to) {
    if (!table->bits) return rp_value_at(floor, table, to) < rp_value_at(floor, table, from);
    return (rp_site_bit(table->bits, from) ^ rp_site_bit(table->bits, to)) != floor->colours[from];
}

/* The least cost from where such a move ends, given that from where it begins; or RP_NO_WAY. For
 * whole tables that were built on the floor's own prices. */
static inline uint32_t rp_cost_after(const rp_floor *floor, const rp_distances *table, rp_site from,
                                     rp_site to, uint32_t cost) {
    if (table->bits) return cost + 1 - 2 * (uint32_t)rp_is_downhill(floor, table, from, to);
    return table->values[to] == RP_NO_WAY ? RP_NO_WAY : table->values[to] / RP_STEP_PRICE;
}

/* What tables are built in. With it, building and repairing never allocate. */
typedef struct rp_distance_workspace {
    const rp_floor *floor;
    void *unseen; /* a bit for each site */
    void *seeds;  /* of the flood in bits */
    void *links;  /* of the buckets of Dijkstra's search */
    rp_site *settled;
    rp_heap frontier;
    uint64_t work; /* done so far; for its owner to charge and clear */
} rp_distance_workspace;

/* Makes it ready for tables of bits, or of words. It must begin as all zero. */
bool rp_distance_workspace_prepare(rp_distance_workspace *workspace, const rp_floor *floor,
                                   bool for_bits);
void rp_distance_workspace_destroy(rp_distance_workspace *workspace);

/* Builds the least costs to an open goal, in bits where the floor allows, and gives the one from
 * `start` or RP_NO_WAY. False where memory runs out. */
bool rp_distances_build(rp_distances *table, rp_distance_workspace *workspace,
                        const rp_floor *floor, rp_site goal, rp_site start, uint32_t *cost);
void rp_distances_release(rp_distances *table, const rp_floor *floor);

/* Fills `table->bits`, and gives the steps from `start` or RP_NO_WAY. */
uint32_t rp_flood_bits(rp_distance_workspace *workspace, const rp_distances *table, rp_site start);
size_t rp_flood_seeds_size(const rp_floor *floor);

/* Dijkstra's search, into `values` that are all RP_NO_WAY. It settles at least the nearest `most`
 * sites that lead to the goal, and lists them in `workspace->settled`, near to far. Some sites
 * beside those get values too. Returns how many it settled. */
uint32_t rp_dijkstra_from(rp_distance_workspace *workspace, const rp_prices *prices,
                          uint32_t *values, rp_site goal, uint32_t most);
void rp_dijkstra_whole(rp_distance_workspace *workspace, const rp_prices *prices,
                       const rp_distances *table);

/* Takes the floor's changed sites into a whole table of words. Every site that leads to the goal
 * then has a move downhill, and no other has a value. Prices may have drifted since it was built.
 */
void rp_distances_repair(rp_distance_workspace *workspace, const rp_prices *prices,
                         const rp_distances *table);
size_t rp_bucket_links_size(const rp_floor *floor);

#endif
