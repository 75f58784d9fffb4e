#include "index/portal_search.h"

#include "base/bits.h"
#include "field/expand.h"

enum {
    /* Paths through portals are a few percent longer than the landmarks reckon, so their estimate
     * is raised by so many 128ths. More narrows the search, and lets it settle for a worse route.
     */
    INFLATION = 5,
    LANES = RP_TILE_SIDE,
    CLOSED = 0,
    GOAL_G = 1,
    WORK_PER_PORTAL = 1,
    WORK_PER_CROSSING = 8,
    WORK_PER_CORRIDOR_TILE = RP_WORK_PER_TILE / 8
};

constexpr uint32_t NO_NODE = UINT32_MAX;
rp_portal_search *rp_portal_search_create(const rp_hierarchy *hierarchy, const rp_grid *grid,
                                          rp_memory *memory) {
    rp_portal_search *const search = rp_allocate(memory, 1, sizeof *search);
    if (!search) return nullptr;
    *search =
        (rp_portal_search){.hierarchy = hierarchy, .grid = grid, .kernel = rp_kernel_of(grid)};
    rp_pages_init(&search->pages, memory, sizeof(rp_portal_page));
    return search;
}

void rp_portal_search_destroy(rp_portal_search *search) {
    if (!search) return;
    rp_memory *const memory = search->pages.memory;
    RP_ARRAY_RELEASE(memory, search->labels);
    RP_ARRAY_RELEASE(memory, search->block_labels);
    RP_ARRAY_RELEASE(memory, search->queue);
    rp_pages_destroy(&search->pages);
    rp_release(memory, search, 1, sizeof *search);
}

static rp_portal_page *page_of(const rp_portal_search *search, uint32_t node) {
    return rp_page_at(&search->pages, node / RP_MOST_PORTALS);
}

static rp_portal_labels *labels_of(const rp_portal_search *search, const rp_portal_page *page,
                                   uint32_t portal) {
    return &search->labels.items[page->labels + portal / LANES];
}

/* The node that led into its cluster; NO_NODE if the path comes from a goal in it. */
static uint32_t parent_of(const rp_portal_search *search, uint32_t node) {
    return labels_of(search, page_of(search, node), node % RP_MOST_PORTALS)->parent[node % LANES];
}

static bool is_by_blocks(const rp_portal_search *search) {
    return search->level == &search->hierarchy->blocks;
}

/* Pages */

/* For up to 16 of a cluster's portals. */
static void estimate_portals(const rp_portal_search *search, rp_cell corner,
                             const rp_portal *portals, uint32_t count, uint32_t *h) {
    const rp_landmark_guide *const guide = search->guide;
    const rp_hierarchy *const hierarchy = search->hierarchy;
    if (!guide) {
        const rp_metric metric = rp_metric_of(search->grid->moves, search->grid->lightest);
        for (uint32_t i = 0; i < count; i++) {
            const int64_t cost =
                rp_distance(metric, rp_portal_cell(corner, portals[i]), search->start);
            h[i] = (uint32_t)RP_MIN(cost, RP_MOST_ESTIMATE);
        }
        return;
    }
    uint32_t slots[RP_TILE_SIDE] = {};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t tile = portals[i].tile;
        slots[i] = (tile / RP_BLOCK_SPAN * hierarchy->tiling.columns + tile % RP_BLOCK_SPAN) *
                       RP_BORDER_SLOTS +
                   portals[i].slot;
    }
    for (uint32_t i = count; i < RP_TILE_SIDE; i++) slots[i] = slots[0];
    guide->kernel->estimate_slots(
        rp_landmark_costs(guide->landmarks, rp_tile_number(&hierarchy->tiling, corner), 0), slots,
        &guide->target, h);
}

static void init_labels(const rp_portal_search *search, rp_portal_labels *labels, rp_cell corner,
                        const rp_portal *portals, uint32_t count) {
    memset(labels, 0, sizeof *labels);
    estimate_portals(search, corner, portals, count, labels->h);
    for (int32_t i = 0; i < LANES; i++) {
        labels->g[i] = i < (int32_t)count ? RP_FAR : CLOSED;
        labels->h[i] += labels->h[i] / 128 * INFLATION;
    }
}

static rp_outcome touch_page(rp_portal_search *search, uint32_t number, rp_cell corner,
                             rp_meter *meter, uint32_t *index) {
    *index = rp_pages_index(&search->pages, number);
    if (*index != RP_NO_PAGE) return RP_DONE;
    const rp_cluster *const cluster = &search->level->clusters[number];
    if (cluster->crowded || cluster->outdated) return RP_UNREACHABLE;
    const uint32_t count = rp_portal_count(cluster), first = (uint32_t)search->labels.count;
    if (!RP_ARRAY_RESERVE(search->pages.memory, search->labels,
                          (size_t)first + RP_MOST_PORTALS / LANES))
        return RP_NO_MEMORY;
    *index = rp_pages_add(&search->pages, number);
    if (*index == RP_NO_PAGE) return RP_NO_MEMORY;
    rp_portal_page *const page = rp_page_at(&search->pages, *index);
    *page = (rp_portal_page){corner, number, count, first, RP_NO_KEY};

    for (uint32_t i = 0; i < count * count; i += LANES) RP_PREFETCH(cluster->costs + i);
    for (uint32_t i = 0; i < count; i += LANES)
        init_labels(search, &search->labels.items[search->labels.count++], corner,
                    rp_portals_of(cluster) + i, RP_MIN(count - i, LANES));
    rp_meter_charge(meter, (uint64_t)count * WORK_PER_PORTAL);
    return RP_DONE;
}

/* Returns that portal's g. */
static uint32_t close_portal(const rp_portal_search *search, const rp_portal_page *page,
                             uint32_t portal) {
    uint32_t *const label = &labels_of(search, page, portal)->g[portal % LANES];
    const uint32_t g = *label;
    *label = CLOSED;
    return g;
}

/* Offers each of a page's portals `g` plus its own cost, and queues the page. */
static rp_outcome relax_page(rp_portal_search *search, uint32_t index, uint32_t g,
                             const uint32_t *costs, uint32_t parent) {
    rp_portal_page *const page = rp_page_at(&search->pages, index);
    for (uint32_t i = 0; i < page->count; i += LANES)
        search->kernel->offer_portals(labels_of(search, page, i), g, costs + i, parent);
    const uint32_t before = page->key;
    page->key = search->kernel->best_portal(labels_of(search, page, 0), page->count);
    if (page->key == before || page->key == RP_NO_KEY) return RP_DONE;
    return rp_heap_push(&search->queue, search->pages.memory, (rp_heap_entry){page->key, 0, index})
               ? RP_DONE
               : RP_NO_MEMORY;
}

/* The two ends */

/* `tile` is left with the cost from the nearest of those cells to each of its own. */
static rp_outcome reach_portals(rp_portal_search *search, const rp_tile_mask *cells, rp_tile *tile,
                                rp_portal_ends *ends, rp_meter *meter) {
    const rp_hierarchy *const hierarchy = search->hierarchy;
    const rp_grid *const grid = search->grid;
    rp_offers offers;
    rp_tile_init_alone(tile, rp_weight_at(grid, cells->corner), grid->stride);
    rp_tile_set_goals(tile, cells->rows);
    search->kernel->lower(tile, rp_sides_needed(grid->moves), &offers);
    rp_meter_charge(meter, RP_WORK_PER_TILE);

    const rp_cluster *const cluster =
        &hierarchy->tiles.clusters[rp_tile_number(&hierarchy->tiling, cells->corner)];
    for (uint32_t i = 0; i < RP_MOST_PORTALS; i++) ends->costs[i] = RP_FAR;
    for (uint32_t i = 0; i < rp_portal_count(cluster); i++)
        ends->costs[i] = rp_slot_g(tile, rp_portals_of(cluster)[i].slot);
    if (!is_by_blocks(search)) return RP_DONE;
    return rp_reach_block_portals(hierarchy, cells->corner, ends->costs, ends->routes,
                                  &search->block_labels, search->pages.memory, meter);
}

rp_outcome rp_portal_search_begin(rp_portal_search *search, const rp_level *level, rp_cell start,
                                  const rp_landmark_guide *guide, rp_meter *meter) {
    const rp_grid *const grid = search->grid;
    rp_pages_clear(&search->pages);
    search->labels.count = search->queue.count = 0;

    search->level = level;
    search->guide = guide;
    search->frame = grid->frame;
    search->seeding = rp_goal_cursor_on(grid);
    search->start = start;
    search->goal_tiles = 0;
    search->start_cluster = rp_cluster_number(level, start);
    search->cost = RP_NO_KEY;
    search->least_estimate = RP_INFINITE;

    const rp_goal goal = rp_goal_at(start);
    rp_tile_mask mask;
    rp_goal_mask(&goal, rp_tile_corner(start), &mask);
    rp_tile tile;
    return reach_portals(search, &mask, &tile, &search->to_start, meter);
}

/* Every path from the goals leaves one of their tiles by its border. */
static void estimate_from_border(rp_portal_search *search, const rp_tile *tile, rp_cell corner) {
    const uint32_t number = rp_tile_number(&search->hierarchy->tiling, corner);
    for (unsigned side = 0; side < RP_SIDES; side++) {
        uint32_t h[RP_TILE_SIDE] = {}, least = UINT32_MAX;
        if (search->guide) rp_estimate_side(search->guide, number, side, h);
        for (unsigned i = 0; i < RP_TILE_SIDE; i++)
            least = RP_MIN(least, tile->border[side][i] + h[i]);
        search->least_estimate = RP_MIN(search->least_estimate, least);
    }
}

static rp_outcome seed_tile(void *context, const rp_goal *, rp_tile_mask *mask, rp_meter *meter) {
    rp_portal_search *const search = context;
    if (!rp_mask_keep_open(mask, search->grid)) return RP_DONE;
    const uint32_t number = rp_cluster_number(search->level, mask->corner);
    uint32_t index;
    rp_tile tile;
    RP_DO(touch_page(search, number, rp_cluster_corner(search->level, number), meter, &index));
    RP_DO(reach_portals(search, mask, &tile, &search->from_goals, meter));
    search->goal_tiles++;
    estimate_from_border(search, &tile, mask->corner);
    return relax_page(search, index, GOAL_G, search->from_goals.costs, NO_NODE);
}

/* The search */

/* Null if it has been rebuilt with other portals since its page was made. */
static const rp_cluster *cluster_of(const rp_portal_search *search, const rp_portal_page *page) {
    const rp_cluster *const cluster = &search->level->clusters[page->cluster];
    return rp_portal_count(cluster) == page->count ? cluster : nullptr;
}

static rp_outcome cross_portal(rp_portal_search *search, uint32_t node, uint32_t g,
                               rp_meter *meter) {
    const rp_level *const level = search->level;
    const rp_portal_page *const from = page_of(search, node);
    const rp_cluster *const left = cluster_of(search, from);
    if (!left) return RP_DONE;
    const uint32_t exit = node % RP_MOST_PORTALS;
    const rp_portal portal = rp_portals_of(left)[exit];
    g += rp_costs_from(left, exit)[exit];
    if (g >= RP_FAR) return RP_DONE; /* too deep for the tile engine to refine */

    const int32_t dx = RP_DX[portal.direction], dy = RP_DY[portal.direction];
    const uint32_t number = from->cluster + (uint32_t)dy * level->columns + (uint32_t)dx;
    const rp_cell corner = {from->corner.x + dx * level->side, from->corner.y + dy * level->side};
    uint32_t index;
    RP_DO(touch_page(search, number, corner, meter, &index));
    const rp_portal_page *const page = rp_page_at(&search->pages, index);
    const rp_cluster *const entered = cluster_of(search, page);
    const uint32_t entry = entered ? rp_twin_of(portal, entered) : page->count;
    if (entry >= page->count) return RP_DONE;

    const uint32_t onward =
        number == search->start_cluster ? search->to_start.costs[entry] : RP_FAR;
    if (onward != RP_FAR && g + onward < search->cost) {
        search->cost = g + onward;
        search->last = node;
        search->entry = entry;
    }
    close_portal(search, page, entry); /* it would only lead back */
    return relax_page(search, index, g, rp_costs_from(entered, entry), node);
}

static rp_outcome expand_top(rp_portal_search *search, rp_meter *meter) {
    const rp_heap_entry top = search->queue.items[0];
    rp_portal_page *const page = rp_page_at(&search->pages, top.item);
    if (top.key != page->key) {
        rp_heap_pop(&search->queue);
        return RP_DONE;
    }
    const uint32_t portal = page->key % RP_MOST_PORTALS, g = close_portal(search, page, portal);
    page->key = search->kernel->best_portal(labels_of(search, page, 0), page->count);
    if (page->key == RP_NO_KEY)
        rp_heap_pop(&search->queue);
    else
        rp_heap_replace_top(&search->queue, (rp_heap_entry){page->key, 0, top.item});
    return cross_portal(search, top.item * RP_MOST_PORTALS + portal, g, meter);
}

rp_outcome rp_portal_search_run(rp_portal_search *search, rp_goals goals, rp_meter *meter) {
    if (!rp_hierarchy_covers(search->hierarchy, search->grid) ||
        !rp_same_rect(search->frame, search->grid->frame))
        return RP_UNREACHABLE;
    const rp_landmark_guide *const guide = search->guide;
    if (guide && !rp_landmarks_cover(guide->landmarks, search->grid)) search->guide = nullptr;
    if (guide && !rp_guide_is_true(guide)) search->least_estimate = 0;
    RP_DO(rp_goals_visit(goals, &search->seeding, meter, WORK_PER_CROSSING, seed_tile, search));
    while (search->queue.count > 0 && search->queue.items[0].key < search->cost) {
        if (!rp_meter_pay(meter, WORK_PER_CROSSING)) return RP_PAUSED;
        RP_DO(expand_top(search, meter));
    }
    return search->cost == RP_NO_KEY ? RP_UNREACHABLE : RP_DONE;
}

/* The corridor */

/* The tiles of its cluster by which the path came to a node; all of them, if that is not known. */
static uint32_t route_to(const rp_portal_search *search, uint32_t node) {
    if (!is_by_blocks(search)) return 1;
    const uint32_t parent = parent_of(search, node);
    if (parent == NO_NODE)
        return search->goal_tiles == 1 ? search->from_goals.routes[node % RP_MOST_PORTALS]
                                       : UINT16_MAX;
    const rp_cluster *const left = cluster_of(search, page_of(search, parent));
    const rp_cluster *const block = cluster_of(search, page_of(search, node));
    if (!left || !block) return UINT16_MAX;
    const uint32_t entry = rp_twin_of(rp_portals_of(left)[parent % RP_MOST_PORTALS], block);
    return entry < rp_portal_count(block) ? rp_routes_from(block, entry)[node % RP_MOST_PORTALS]
                                          : UINT16_MAX;
}

static void admit_route(rp_field *field, rp_cell corner, uint32_t route, rp_meter *meter) {
    for (; route != 0; route &= route - 1) {
        rp_admit_tile(field, rp_tile_in_block(corner, (uint32_t)rp_lowest_bit(route)));
        rp_meter_charge(meter, WORK_PER_CORRIDOR_TILE);
    }
}

rp_outcome rp_lay_corridor(const rp_portal_search *search, rp_field *field, rp_meter *meter) {
    field->confined = true;
    admit_route(field, rp_cluster_corner(search->level, search->start_cluster),
                is_by_blocks(search) ? search->to_start.routes[search->entry] : 1, meter);
    for (uint32_t node = search->last; node != NO_NODE; node = parent_of(search, node))
        admit_route(field, page_of(search, node)->corner, route_to(search, node), meter);
    return field->failed ? RP_NO_MEMORY : RP_DONE;
}
