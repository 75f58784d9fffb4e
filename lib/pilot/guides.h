/* The distance tables that agents steer by, one for each goal in use.
 *
 * A table of the whole floor for each of thousands of goals would take too long and too much room.
 * So there a goal gets a local table, and agents come to that by the whole table of a goal nearby,
 * its hub. */
#ifndef RP_PILOT_GUIDES_H
#define RP_PILOT_GUIDES_H

#include "floor/job.h"

typedef struct rp_guide {
    rp_distances table; /* without values until it is built */
    struct rp_guide *hub;
    uint64_t version; /* of the floor that it is right for */
    uint64_t built_at;
    uint32_t users; /* agents, and guides whose hub it is */
} rp_guide;

typedef struct rp_guides {
    const rp_floor *floor;
    const rp_prices *prices;
    rp_distance_workspace workspace;
    rp_guide **by_goal;
    uint32_t *scratch; /* RP_NO_WAY throughout, between uses */
    uint32_t agents;   /* how many they serve, which sets the size of local tables */
} rp_guides;

/* Destroy them even after a failure, once every guide has been dropped. */
bool rp_guides_init(rp_guides *guides, const rp_floor *floor, const rp_prices *prices);
void rp_guides_destroy(rp_guides *guides);

/* Shares the goal's guide, which may be yet to build. Null where memory runs out. */
rp_guide *rp_guide_take(rp_guides *guides, rp_site goal);
/* Null is ignored. */
void rp_guide_drop(rp_guides *guides, rp_guide *guide);

static inline bool rp_guide_is_built(const rp_guide *guide) { return guide->table.values; }

/* Builds it on today's prices. One that is whole stays so, and then this cannot fail. */
bool rp_guide_build(rp_guides *guides, rp_guide *guide, bool whole);

/* Takes in the floor's changed sites, which lie within `changed`: columns and rows of sites. A
 * local table that they touch is left to be built again. */
void rp_guide_sync(rp_guides *guides, rp_guide *guide, rp_rect changed);

/* The table to go by at a site. */
static inline const rp_distances *rp_guide_table(const rp_floor *floor, const rp_guide *guide,
                                                 rp_site site) {
    return guide->hub && rp_value_at(floor, &guide->table, site) == RP_NO_WAY ? &guide->hub->table
                                                                              : &guide->table;
}

#endif
