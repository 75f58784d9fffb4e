#include "pilot/guides.h"

#include "base/root.h"

/* Up to this many values in all, every goal has a whole table. More takes memory and time, and
 * saves small detours by way of hubs. */
constexpr uint64_t MOST_WHOLE_VALUES = 1 << 22;

/* A hub is among this share of a local table's nearest sites, so agents turn off well before it. */
enum { HUB_SHARE = 4, FEWEST_LOCAL_SITES = 256 };

bool rp_guides_init(rp_guides *guides, const rp_floor *floor, const rp_prices *prices) {
    *guides = (rp_guides){.floor = floor, .prices = prices};
    guides->by_goal = rp_allocate_zeroed(floor->memory, floor->size, sizeof(rp_guide *));
    guides->scratch = rp_allocate(floor->memory, floor->size, sizeof *guides->scratch);
    if (!guides->by_goal || !guides->scratch) return false;
    memset(guides->scratch, 0xff, floor->size * sizeof *guides->scratch);
    return rp_distance_workspace_prepare(&guides->workspace, floor, false);
}

void rp_guides_destroy(rp_guides *guides) {
    const rp_floor *const floor = guides->floor;
    if (!floor) return;
    rp_release(floor->memory, guides->by_goal, floor->size, sizeof(rp_guide *));
    rp_release(floor->memory, guides->scratch, floor->size, sizeof *guides->scratch);
    rp_distance_workspace_destroy(&guides->workspace);
}

rp_guide *rp_guide_take(rp_guides *guides, rp_site goal) {
    rp_guide **const slot = &guides->by_goal[goal];
    if (!*slot) *slot = rp_allocate_zeroed(guides->floor->memory, 1, sizeof **slot);
    if (!*slot) return nullptr;
    (*slot)->table.goal = goal;
    (*slot)->users++;
    return *slot;
}

void rp_guide_drop(rp_guides *guides, rp_guide *guide) {
    while (guide && --guide->users == 0) {
        rp_guide *const hub = guide->hub;
        guides->by_goal[guide->table.goal] = nullptr;
        rp_distances_release(&guide->table, guides->floor);
        rp_release(guides->floor->memory, guide, 1, sizeof *guide);
        guide = hub;
    }
}

static void unbuild(rp_guides *guides, rp_guide *guide) {
    const rp_site goal = guide->table.goal;
    rp_distances_release(&guide->table, guides->floor);
    rp_guide_drop(guides, guide->hub);
    guide->table.goal = goal;
    guide->hub = nullptr;
}

/* How many sites a local table has; 0 for none. This makes the hubs and the local tables take about
 * as much room as each other. */
static uint32_t local_sites(const rp_guides *guides) {
    const rp_floor *const floor = guides->floor;
    if ((uint64_t)guides->agents * floor->size <= MOST_WHOLE_VALUES) return 0;
    const uint64_t balanced =
        2 * (uint64_t)rp_square_root((int64_t)floor->open_count * floor->size / guides->agents);
    const uint64_t sites = RP_MAX(balanced, FEWEST_LOCAL_SITES);
    return sites * HUB_SHARE > floor->open_count ? 0 : (uint32_t)sites;
}

static rp_guide *nearest_hub(const rp_guides *guides, uint32_t settled) {
    for (uint32_t i = 1; i < settled / HUB_SHARE; i++) {
        rp_guide *const guide = guides->by_goal[guides->workspace.settled[i]];
        if (guide && rp_guide_is_built(guide) && !guide->hub) return guide;
    }
    return nullptr;
}

/* The least table that holds the settled sites and those beside them, without its values. */
static rp_distances frame_settled(const rp_guides *guides, uint32_t settled) {
    const uint32_t stride = guides->floor->stride;
    uint32_t left = stride, right = 0, first = UINT32_MAX, last = 0;
    for (uint32_t i = 0; i < settled; i++) {
        const rp_site site = guides->workspace.settled[i];
        left = RP_MIN(left, site % stride);
        right = RP_MAX(right, site % stride);
        first = RP_MIN(first, site);
        last = RP_MAX(last, site);
    }
    left -= left > 0;
    return (rp_distances){.goal = guides->workspace.settled[0],
                          .corner = (first / stride - 1) * stride + left,
                          .rows = last / stride - first / stride + 3,
                          .columns = right - left + 2};
}

/* Leaves the guide unbuilt if there is no hub near, or no memory. */
static void build_local(rp_guides *guides, rp_guide *guide, uint32_t sites) {
    const rp_floor *const floor = guides->floor;
    const uint32_t settled = rp_dijkstra_from(&guides->workspace, guides->prices, guides->scratch,
                                              guide->table.goal, sites);
    if (settled == 0) return;
    rp_guide *const hub = settled >= sites ? nearest_hub(guides, settled) : nullptr;
    rp_distances table = frame_settled(guides, settled);
    const size_t row_size = table.columns * sizeof *table.values;
    if (hub) table.values = rp_allocate(floor->memory, table.rows, row_size);
    for (size_t row = 0; row < table.rows; row++) {
        uint32_t *const values = guides->scratch + table.corner + row * floor->stride;
        if (table.values) memcpy(table.values + row * table.columns, values, row_size);
        memset(values, 0xff, row_size);
    }
    if (!hub || !table.values) return;
    guide->table = table;
    guide->hub = hub;
    hub->users++;
}

bool rp_guide_build(rp_guides *guides, rp_guide *guide, bool whole) {
    const rp_floor *const floor = guides->floor;
    rp_distances *const table = &guide->table;
    guide->version = floor->version;
    if (guide->hub) unbuild(guides, guide);
    if (!table->values && !whole && local_sites(guides) > 0)
        build_local(guides, guide, local_sites(guides));
    if (guide->hub) return true;
    if (!table->values) table->values = rp_allocate(floor->memory, floor->size, sizeof(uint32_t));
    if (table->values) rp_dijkstra_whole(&guides->workspace, guides->prices, table);
    return table->values;
}

void rp_guide_sync(rp_guides *guides, rp_guide *guide, rp_rect changed) {
    const rp_floor *const floor = guides->floor;
    rp_guide *const whole = guide->hub ? guide->hub : guide;
    if (rp_guide_is_built(whole) && whole->version != floor->version)
        rp_distances_repair(&guides->workspace, guides->prices, &whole->table);
    whole->version = floor->version;
    if (!guide->hub) return;
    const rp_distances *const table = &guide->table;
    rp_rect frame = rp_rect_of_site(floor, table->corner);
    frame.width = (int32_t)table->columns;
    frame.height = (int32_t)table->rows;
    if (!rp_rects_overlap(frame, changed)) return;
    for (uint32_t i = 0; i < floor->changed_count && guide->hub; i++)
        if (rp_value_at(floor, table, floor->changed[i]) != RP_NO_WAY) unbuild(guides, guide);
}
