/* Tables of words: Dijkstra's search backwards from the goal, and its repair.
 *
 * No move costs less than RP_STEP_PRICE, so buckets of that width need no order within them. */
#include "floor/distances.h"

enum { BUCKETS = 512, WORK_PER_SITE = 1, WORK_PER_REPAIRED_SITE = 3 };
static_assert(RP_MOST_PRICE / RP_STEP_PRICE + 1 < BUCKETS);

typedef struct link {
    rp_site site;
    uint32_t next; /* 0 ends a bucket */
} link;

/* A site is queued at most twice from the frontier, and once from each side. */
size_t rp_bucket_links_size(const rp_floor *floor) {
    return ((size_t)(2 + RP_SIDES) * floor->size + 2) * sizeof(link);
}

/* Spreads from the sites in the frontier. A site takes a new value only if that is lower by
 * `margin`. */
[[gnu::always_inline]] static inline uint32_t spread(rp_distance_workspace *workspace,
                                                     const rp_prices *prices, uint32_t *values,
                                                     uint32_t most, uint32_t margin) {
    const rp_floor *const floor = workspace->floor;
    const rp_prices price = *prices;
    const uint32_t offsets[RP_SIDES] = {1, floor->stride, UINT32_MAX, 0 - floor->stride};
    rp_heap *const frontier = &workspace->frontier;
    link *const links = workspace->links;
    rp_site *const list = workspace->settled;
    uint32_t heads[BUCKETS] = {};
    uint32_t made = 1, taken = 1, settled = 0;
    for (uint32_t bucket = 0; settled < most && (taken < made || frontier->count > 0); bucket++) {
        if (taken == made) bucket = (uint32_t)frontier->items[0].key;
        uint32_t at = heads[bucket % BUCKETS];
        heads[bucket % BUCKETS] = 0;
        for (; frontier->count > 0 && frontier->items[0].key == bucket; rp_heap_pop(frontier)) {
            links[made] = (link){frontier->items[0].item, at};
            at = made++;
        }
        for (; at != 0; at = links[at].next, taken++) {
            const rp_site site = links[at].site;
            const uint32_t value = values[site];
            if (value / RP_STEP_PRICE != bucket) continue;
            list[settled++] = site;
#pragma GCC unroll 4
            for (uint32_t side = 0; side < RP_SIDES; side++) {
                const rp_site from = site - offsets[side];
                const uint32_t step = price.to[side][from], old = values[from];
                const uint32_t offer = value + step;
                if (step == RP_SHUT || offer + margin >= old) continue;
                values[from] = offer;
                if (offer / RP_STEP_PRICE == old / RP_STEP_PRICE) continue;
                uint32_t *const head = &heads[offer / RP_STEP_PRICE % BUCKETS];
                links[made] = (link){from, *head};
                *head = made++;
            }
        }
    }
    frontier->count = 0;
    workspace->work += (uint64_t)WORK_PER_SITE * settled;
    return settled;
}

static void add_to_frontier(rp_distance_workspace *workspace, uint32_t *values, rp_site site,
                            uint32_t value) {
    const bool is_queued = values[site] / RP_STEP_PRICE == value / RP_STEP_PRICE;
    values[site] = value;
    if (!is_queued)
        rp_heap_sift_up(&workspace->frontier, workspace->frontier.count++,
                        (rp_heap_entry){value / RP_STEP_PRICE, site, site});
}

uint32_t rp_dijkstra_from(rp_distance_workspace *workspace, const rp_prices *prices,
                          uint32_t *values, rp_site goal, uint32_t most) {
    if (workspace->floor->weights[goal]) add_to_frontier(workspace, values, goal, 0);
    return spread(workspace, prices, values, most, 0);
}

void rp_dijkstra_whole(rp_distance_workspace *workspace, const rp_prices *prices,
                       const rp_distances *table) {
    memset(table->values, 0xff, workspace->floor->size * sizeof *table->values);
    workspace->work += workspace->floor->size / 64;
    rp_dijkstra_from(workspace, prices, table->values, table->goal, UINT32_MAX);
}

static bool has_way_down(const rp_floor *floor, const rp_distances *table, rp_site site) {
    if (!floor->weights[site]) return false;
    for (uint32_t exits = floor->exits[site]; exits;)
        if (table->values[rp_beside(floor, site, rp_take_direction(&exits))] < table->values[site])
            return true;
    return site == table->goal;
}

/* Takes the value from each site that has lost its last way down, and lists those. */
static uint32_t withdraw(rp_distance_workspace *workspace, const rp_distances *table) {
    const rp_floor *const floor = workspace->floor;
    uint32_t count = 0;
    for (uint32_t i = 0; i < floor->changed_count + RP_SIDES * count; i++) {
        const uint32_t later = i - floor->changed_count;
        const rp_site site =
            i < floor->changed_count
                ? floor->changed[i]
                : rp_beside(floor, workspace->settled[later / RP_SIDES], later % RP_SIDES);
        if (table->values[site] == RP_NO_WAY || has_way_down(floor, table, site)) continue;
        table->values[site] = RP_NO_WAY;
        workspace->settled[count++] = site;
    }
    return count;
}

static uint32_t best_offer(const rp_floor *floor, const rp_prices *prices,
                           const rp_distances *table, rp_site site) {
    if (!floor->weights[site]) return RP_NO_WAY;
    uint32_t best = site == table->goal ? 0 : RP_NO_WAY;
    for (uint32_t exits = floor->exits[site]; exits;) {
        const uint32_t side = rp_take_direction(&exits);
        const uint32_t value = table->values[rp_beside(floor, site, side)];
        if (value != RP_NO_WAY) best = RP_MIN(best, value + prices->to[side][site]);
    }
    return best;
}

void rp_distances_repair(rp_distance_workspace *workspace, const rp_prices *prices,
                         const rp_distances *table) {
    /* Traffic shifts prices all the time. A gain within this is not worth spreading. */
    constexpr uint32_t margin = 4 * RP_STEP_PRICE;
    const rp_floor *const floor = workspace->floor;
    const uint32_t withdrawn = withdraw(workspace, table);
    for (uint32_t i = 0; i < withdrawn + floor->changed_count; i++) {
        const rp_site site = i < withdrawn ? workspace->settled[i] : floor->changed[i - withdrawn];
        const uint32_t offer = best_offer(floor, prices, table, site);
        if (offer != RP_NO_WAY && offer + margin < table->values[site])
            add_to_frontier(workspace, table->values, site, offer);
    }
    workspace->work += (uint64_t)WORK_PER_REPAIRED_SITE * withdrawn + floor->changed_count;
    if (workspace->frontier.count > 0) spread(workspace, prices, table->values, UINT32_MAX, margin);
}
