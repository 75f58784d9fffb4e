/* A first tour, as for the rural postman problem: link each end to a near one, which makes cycles,
 * and then merge those where it costs least. */
#include "lanes/draft.h"

/* What a link that closes a cycle is charged for the merge that it calls for, in tool widths. More
 * keeps lanes in order, back and forth, and leaves longer links for the last ends. */
constexpr double CLOSING = 0.5;

/* Costs within this many tool widths count as equal, and are then taken in their order on the map.
 * More spares the cache on a large one, and makes a longer tour. */
constexpr double GRAIN = 0.4;

static int64_t grade_of(const rp_draft *draft, double cost) {
    return (int64_t)floor(cost / (GRAIN * rp_tool_width(draft)));
}

static bool enqueue(rp_draft *draft, double cost, uint32_t a, uint32_t b) {
    return rp_heap_push(&draft->queue, draft->memory, (rp_heap_entry){grade_of(draft, cost), b, a});
}

static float closing_cost(const rp_draft *draft, uint32_t a, uint32_t b) {
    return draft->ends.items[a].chain == b ? (float)(CLOSING * rp_tool_width(draft)) : 0;
}

static void pair(const rp_draft *draft, uint32_t a, uint32_t b, float gap) {
    rp_end *const ends = draft->ends.items;
    const uint32_t far_a = ends[a].chain, far_b = ends[b].chain;
    ends[far_a].chain = far_b;
    ends[far_b].chain = far_a;
    rp_join_ends(draft, a, b, gap);
}

/* Queues the best link from a free end to another, and keeps its cost as the end's gap. */
static bool seek_mate(rp_draft *draft, uint32_t end) {
    rp_end *const ends = draft->ends.items;
    const rp_end_site *const sites = draft->roadmap.sites.items;
    uint32_t best = RP_NO_END;
    float least = INFINITY;
    rp_search_sites(draft, ends[end].site);
    for (uint32_t site; (site = rp_next_site(draft, nullptr, least)) != RP_NO_END;) {
        for (uint32_t other = sites[site].first_end; other != RP_NO_END; other = ends[other].next) {
            const float cost = sites[site].distance + closing_cost(draft, end, other);
            if (other == end || ends[other].mate != RP_NO_END || cost >= least) continue;
            least = cost;
            best = other;
        }
    }
    if (best == RP_NO_END) return false; /* the roads join all ends, so memory has run out */
    ends[end].gap = closing_cost(draft, end, best);
    return enqueue(draft, least, end, best);
}

/* The strokes of one wall go on from each other. */
static void pair_on_site(const rp_draft *draft, uint32_t end) {
    const rp_end *const ends = draft->ends.items;
    for (uint32_t other = ends[end].next; other != RP_NO_END; other = ends[other].next) {
        if (ends[end].mate != RP_NO_END || ends[other].mate != RP_NO_END || other == (end ^ 1) ||
            rp_link_cost(draft, end, other, 0) > 0)
            continue;
        pair(draft, end, other, 0);
    }
}

rp_status rp_pair_ends(rp_draft *draft) {
    const rp_end *const ends = draft->ends.items;
    const size_t count = draft->ends.count;
    uint32_t end = (uint32_t)(draft->cursor % count);
    if (draft->cursor < 2 * count) {
        if (draft->cursor++ < count) {
            pair_on_site(draft, end);
            return RP_PENDING;
        }
    } else {
        if (draft->queue.count == 0) return RP_OK;
        end = draft->queue.items[0].item;
        const uint32_t other = draft->queue.items[0].tie;
        rp_heap_pop(&draft->queue);
        if (ends[end].mate == RP_NO_END && ends[other].mate == RP_NO_END &&
            ends[end].gap == closing_cost(draft, end, other))
            pair(draft, end, other, rp_estimate_link(draft, end, other, true));
    }
    return ends[end].mate != RP_NO_END || seek_mate(draft, end) ? RP_PENDING : RP_OUT_OF_MEMORY;
}

static uint32_t cycle_of(const rp_draft *draft, uint32_t end) {
    rp_end *const ends = draft->ends.items;
    while (ends[end].chain != end) end = ends[end].chain = ends[ends[end].chain].chain;
    return end;
}

static void name_cycles(const rp_draft *draft) {
    rp_end *const ends = draft->ends.items;
    for (uint32_t i = 0; i < draft->ends.count; i++) ends[i].chain = RP_NO_END;
    for (uint32_t i = 0; i < draft->ends.count; i++)
        for (uint32_t end = i; ends[end].chain == RP_NO_END; end = ends[end ^ 1].mate)
            ends[end].chain = ends[end ^ 1].chain = i;
    rp_meter_charge(draft->meter, draft->ends.count);
}

/* Two cycles merge by linking an end of each, and then the mates of those. */
static bool offer_merges(rp_draft *draft, uint32_t a) {
    const rp_end *const ends = draft->ends.items;
    rp_meter_charge(draft->meter, RP_WORK_PER_NODE);
    for (rp_neighbours b = rp_neighbours_of(draft, a); b.end != RP_NO_END;
         rp_next_neighbour(draft, &b)) {
        if (b.end < a || ends[a].chain == ends[b.end].chain) continue;
        const float least = rp_link_cost(draft, a, b.end, b.detour) +
                            rp_link_cost(draft, ends[a].mate, ends[b.end].mate, 0) - ends[a].gap -
                            ends[b.end].gap;
        if (!enqueue(draft, least, a, b.end)) return false;
    }
    return true;
}

/* A merge waits its turn again if it costs more than it seemed to. */
static bool try_merge(rp_draft *draft, rp_heap_entry offer) {
    rp_end *const ends = draft->ends.items;
    const uint32_t a = offer.item, b = offer.tie, a_mate = ends[a].mate, b_mate = ends[b].mate;
    if (cycle_of(draft, a) == cycle_of(draft, b)) return true;
    const float near = rp_estimate_link(draft, a, b, true);
    const float far = rp_estimate_link(draft, a_mate, b_mate, true);
    if (draft->roadmap.failed) return false;
    const float cost = near + far - ends[a].gap - ends[b].gap;
    if (grade_of(draft, cost) > offer.key) return enqueue(draft, cost, a, b);
    ends[cycle_of(draft, a)].chain = cycle_of(draft, b);
    rp_join_ends(draft, a, b, near);
    rp_join_ends(draft, a_mate, b_mate, far);
    return true;
}

static rp_status list_tour(rp_draft *draft) {
    rp_end *const ends = draft->ends.items;
    if (!RP_ARRAY_RESERVE(draft->memory, draft->tour, draft->ends.count)) return RP_OUT_OF_MEMORY;
    uint32_t end = 1;
    for (uint32_t place = 0; place < draft->ends.count; place++) {
        draft->tour.items[draft->tour.count++] = end;
        ends[end].place = place;
        end = place % 2 ? end ^ 1 : ends[end].mate;
    }
    RP_ASSERT(end == 1);
    return RP_OK;
}

rp_status rp_merge_cycles(rp_draft *draft) {
    if (draft->cursor == 0) name_cycles(draft);
    if (draft->cursor < draft->ends.count)
        return offer_merges(draft, (uint32_t)draft->cursor++) ? RP_PENDING : RP_OUT_OF_MEMORY;
    if (draft->queue.count == 0) return list_tour(draft);
    const rp_heap_entry offer = draft->queue.items[0];
    rp_heap_pop(&draft->queue);
    rp_meter_charge(draft->meter, RP_WORK_PER_NODE);
    return try_merge(draft, offer) ? RP_PENDING : RP_OUT_OF_MEMORY;
}
