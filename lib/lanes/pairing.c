/* A first tour, as for the rural postman problem: link each end to a near one, which makes cycles,
 * and then merge those where it costs least. */
#include "lanes/draft.h"

/* What a link that closes a cycle is charged for the merge that it calls for, in tool widths. More
 * keeps lanes in order, back and forth, and leaves longer links for the last ends. */
constexpr double CLOSING = 0.5;

/* Costs within this many tool widths count as equal, and are then taken in their order on the map.
 * More spares the cache on a large one, and makes a longer tour. */
constexpr double GRAIN = 0.4;

/* Links of up to this many tool widths are made shortest first. The ends that are left then take
 * the nearest in turn. More gives a slightly shorter tour, and searches much further. */
constexpr double NEAR = 6;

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

/* The free end that is cheapest to link another to, within a limit; or RP_NO_END. Its cost becomes
 * the other's gap. */
static uint32_t nearest_free(rp_draft *draft, uint32_t end, float limit) {
    rp_end *const ends = draft->ends.items;
    const rp_end_site *const sites = draft->roadmap.sites.items;
    uint32_t best = RP_NO_END;
    ends[end].gap = limit;
    rp_search_sites(draft, ends[end].site);
    for (uint32_t site; (site = rp_next_site(draft, ends[end].gap)) != RP_NO_END;) {
        for (uint32_t other = sites[site].first_end; other != RP_NO_END; other = ends[other].next) {
            const float cost = sites[site].distance + closing_cost(draft, end, other);
            if (other == end || ends[other].mate != RP_NO_END || cost >= ends[end].gap) continue;
            ends[end].gap = cost;
            best = other;
        }
    }
    return best;
}

static bool queue_link(rp_draft *draft, uint32_t end) {
    const uint32_t other = nearest_free(draft, end, (float)(NEAR * rp_tool_width(draft)));
    draft->ends.items[end].closes = draft->ends.items[end].chain == other;
    return !draft->roadmap.failed &&
           (other == RP_NO_END || enqueue(draft, draft->ends.items[end].gap, end, other));
}

/* The cost of a link, given the length of some way between its ends. */
static float link_or_else(const rp_draft *draft, uint32_t a, uint32_t b, float way) {
    const float direct = rp_estimate_link(draft, a, b);
    const float straight = (float)rp_apart(draft->ends.items[a].point, draft->ends.items[b].point);
    return isfinite(direct) ? direct : rp_link_cost(draft, a, b, RP_MAX(way - straight, 0));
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

/* An end whose choice has been taken since it was queued chooses again. */
static bool try_link(rp_draft *draft, uint32_t end, uint32_t other) {
    const rp_end *const ends = draft->ends.items;
    if (ends[end].mate != RP_NO_END) return true;
    if (ends[other].mate != RP_NO_END || ends[end].closes != (ends[end].chain == other))
        return queue_link(draft, end);
    pair(draft, end, other, link_or_else(draft, end, other, ends[end].gap));
    return true;
}

static bool link_afar(rp_draft *draft, uint32_t end) {
    const uint32_t other = nearest_free(draft, end, INFINITY);
    if (draft->roadmap.failed) return false;
    RP_ASSERT(other != RP_NO_END); /* since the roads join all ends */
    pair(draft, end, other, link_or_else(draft, end, other, draft->ends.items[end].gap));
    return true;
}

rp_status rp_pair_ends(rp_draft *draft) {
    enum {
        ON_SITE,
        QUEUEING,
        AFAR
    }; /* passes over the ends; the queue is emptied before the last */
    const size_t pass = draft->cursor / draft->ends.count;
    if (pass == AFAR && draft->queue.count > 0) {
        const rp_heap_entry link = draft->queue.items[0];
        rp_heap_pop(&draft->queue);
        return try_link(draft, link.item, link.tie) ? RP_PENDING : RP_OUT_OF_MEMORY;
    }
    if (pass > AFAR) return RP_OK;
    const uint32_t end = (uint32_t)(draft->cursor++ % draft->ends.count);
    if (draft->ends.items[end].mate != RP_NO_END) return RP_PENDING;
    if (pass == ON_SITE)
        pair_on_site(draft, end);
    else if (!(pass == QUEUEING ? queue_link : link_afar)(draft, end))
        return RP_OUT_OF_MEMORY;
    return RP_PENDING;
}

static uint32_t cycle_of(const rp_draft *draft, uint32_t end) {
    rp_end *const ends = draft->ends.items;
    while (ends[end].chain != end) end = ends[end].chain = ends[ends[end].chain].chain;
    return end;
}

static void name_cycles(rp_draft *draft) {
    rp_end *const ends = draft->ends.items;
    for (uint32_t i = 0; i < draft->ends.count; i++) ends[i].chain = RP_NO_END;
    for (uint32_t i = 0; i < draft->ends.count; i++) {
        draft->cycles += ends[i].chain == RP_NO_END;
        for (uint32_t end = i; ends[end].chain == RP_NO_END; end = ends[end ^ 1].mate)
            ends[end].chain = ends[end ^ 1].chain = i;
    }
    rp_meter_charge(draft->meter, draft->ends.count);
}

/* Two cycles merge by linking an end of each, and then the mates of those. */
static bool offer_merges(rp_draft *draft, uint32_t a) {
    const rp_end *const ends = draft->ends.items;
    rp_meter_charge(draft->meter, RP_WORK_PER_NODE);
    uint32_t last_cycle = RP_NO_END;
    float last_cost = 0;
    for (rp_neighbours b = rp_neighbours_of(draft, a); b.end != RP_NO_END;
         rp_next_neighbour(draft, &b)) {
        if (b.end < a || ends[a].chain == ends[b.end].chain) continue;
        const float least = rp_link_cost(draft, a, b.end, b.detour) +
                            rp_link_cost(draft, ends[a].mate, ends[b.end].mate, 0) - ends[a].gap -
                            ends[b.end].gap;
        if (ends[b.end].chain == last_cycle && least >= last_cost) continue;
        last_cycle = ends[b.end].chain;
        last_cost = least;
        if (!enqueue(draft, least, a, b.end)) return false;
    }
    return true;
}

/* A merge waits its turn again if it costs more than it seemed to. */
static bool try_merge(rp_draft *draft, rp_heap_entry offer) {
    rp_end *const ends = draft->ends.items;
    const uint32_t a = offer.item, b = offer.tie, a_mate = ends[a].mate, b_mate = ends[b].mate;
    if (cycle_of(draft, a) == cycle_of(draft, b)) return true;
    const float near = rp_estimate_link(draft, a, b);
    const float far = link_or_else(draft, a_mate, b_mate, ends[a].gap + near + ends[b].gap);
    const float cost = near + far - ends[a].gap - ends[b].gap;
    if (grade_of(draft, cost) > offer.key) return enqueue(draft, cost, a, b);
    ends[cycle_of(draft, a)].chain = cycle_of(draft, b);
    draft->cycles--;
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
    if (draft->cycles == 1) return list_tour(draft);
    RP_ASSERT(draft->queue.count > 0); /* since the roads join all ends */
    const rp_heap_entry offer = draft->queue.items[0];
    rp_heap_pop(&draft->queue);
    rp_meter_charge(draft->meter, RP_WORK_PER_NODE);
    return try_merge(draft, offer) ? RP_PENDING : RP_OUT_OF_MEMORY;
}
