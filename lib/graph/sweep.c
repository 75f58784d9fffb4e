/* Lowers labels in batches. D* Lite's stopping rule does not depend on the order of expansion, so
 * the queue can be a pile: each round expands every node whose key is within some width of the
 * least. A few nodes get expanded twice. In return a round is a chain of short loops, in which no
 * branch or address waits for a load from far away, so that the cache misses overlap.
 *
 * The width adapts to the graph. Where none suits it, the sweep hands the job back to the heap. */
#include "graph/stored_search.h"

enum {
    WORK_PER_EXPANSION = RP_WORK_PER_NODE / 2,
    /* Wider rounds overlap more cache misses, and expand more nodes in vain. */
    BATCH_SHARE = 4,     /* a round should take this fraction of the pile, */
    REPEAT_SHARE = 6,    /* expand at most this fraction of its nodes for a second time, */
    PROGRESS_SHARE = 16, /* and run ahead by at most this fraction of the way so far */
    USUAL_DEGREE = 4,    /* offers written without a loop; more is waste on roads */
    /* Effort is counted in entries of the pile looked at. Each new node earns some, and the
     * heap takes over when none is left. More keeps sweeping where it loses; less gives up on a
     * slow start. */
    EFFORT_PER_EXPANSION = 16,
    EFFORT_EARNED = 96,
    FIRST_CREDIT = 4096
};

typedef struct sweep {
    rp_stored_search *search;
    rp_sweep_space *space;
    rp_memory *memory;
    int64_t first_key, least_key, width;
    int64_t credit;
    size_t expanded, repeated; /* in this round */
} sweep;

void rp_sweep_space_destroy(rp_sweep_space *space, rp_memory *memory) {
    RP_ARRAY_RELEASE(memory, space->pile);
    RP_ARRAY_RELEASE(memory, space->keys);
    RP_ARRAY_RELEASE(memory, space->batch);
    RP_ARRAY_RELEASE(memory, space->expansions);
    RP_ARRAY_RELEASE(memory, space->offers);
    RP_ARRAY_RELEASE(memory, space->better);
    RP_ARRAY_RELEASE(memory, space->places);
}

/* Gives every list room for `count`, and some to spare for writing ahead. */
static inline rp_outcome reserve(const sweep *run, size_t count) {
    rp_sweep_space *const space = run->space;
    const size_t room = count + USUAL_DEGREE;
    if (room <= space->places.capacity) return RP_DONE; /* the last to grow */
    const bool grown = RP_ARRAY_RESERVE(run->memory, space->pile, 2 * room) &&
                       RP_ARRAY_RESERVE(run->memory, space->keys, 2 * room) &&
                       RP_ARRAY_RESERVE(run->memory, space->batch, 2 * room) &&
                       RP_ARRAY_RESERVE(run->memory, space->expansions, 2 * room) &&
                       RP_ARRAY_RESERVE(run->memory, space->offers, 2 * room) &&
                       RP_ARRAY_RESERVE(run->memory, space->better, 2 * room) &&
                       RP_ARRAY_RESERVE(run->memory, space->places, 2 * room);
    return grown ? RP_DONE : RP_NO_MEMORY;
}

/* Only keys below this matter. */
static int64_t horizon(const rp_stored_search *search) {
    const int64_t rhs = search->labels.nodes.items[search->search.start].rhs;
    const int64_t cost = RP_MIN(rhs, search->search.bound);
    return cost == RP_INFINITE ? cost : cost + search->margin;
}

static inline void add_estimates_by(sweep *run, rp_graph_heuristic heuristic, size_t first) {
    const rp_node start = run->search->search.start, *const pile = run->space->pile.items;
    int64_t *const keys = run->space->keys.items, least_key = run->least_key;
    const size_t count = run->space->pile.count;
    for (size_t i = first; i < count; i++) {
        keys[i] += rp_graph_estimate(&heuristic, start, pile[i]);
        least_key = RP_MIN(least_key, keys[i]);
    }
    run->least_key = least_key;
}

/* Completes the keys of the pile from `first` on, which so far are just rhs. The loop is compiled
 * twice, since its call for landmarks would crowd the registers of a search that has none. */
static void add_estimates(sweep *run, size_t first) {
    const rp_graph_heuristic heuristic = run->search->heuristic;
    if (!heuristic.landmarks.rows) {
        add_estimates_by(run, heuristic, first);
        return;
    }
    for (size_t i = first; i < run->space->pile.count; i++)
        RP_PREFETCH_ROW(&heuristic.landmarks, run->space->pile.items[i]);
    add_estimates_by(run, heuristic, first);
}

static rp_outcome take_from_queue(sweep *run, rp_meter *meter) {
    rp_stored_search *const search = run->search;
    rp_sweep_space *const space = run->space;
    rp_heap *const queue = &search->search.queue;
    while (queue->count > 0 && queue->items[0].key - search->search.km < horizon(search) &&
           rp_meter_pay(meter, RP_WORK_PER_NODE / 4)) {
        RP_DO(reserve(run, space->pile.count + 1));
        const rp_node node = queue->items[0].item;
        const rp_label label = rp_labels_get(&search->labels, node);
        rp_heap_pop(queue);
        space->keys.items[space->pile.count] = label.rhs;
        space->pile.items[space->pile.count] = node;
        space->pile.count += label.queued;
    }
    add_estimates(run, 0);
    return RP_DONE;
}

static rp_outcome give_back_to_queue(const sweep *run) {
    rp_search *const search = &run->search->search;
    const rp_sweep_space *const space = run->space;
    for (size_t i = 0; i < space->pile.count; i++) {
        const rp_heap_entry entry = {space->keys.items[i] + search->km, 0, space->pile.items[i]};
        if (run->search->labels.nodes.items[entry.item].queued &&
            !rp_heap_push(&search->queue, run->memory, entry))
            return RP_NO_MEMORY;
    }
    return RP_DONE;
}

/* Lists the places of the keys below the threshold, and finds the least of the others. */
static size_t choose_batch(sweep *run, int64_t threshold) {
    const int64_t *const keys = run->space->keys.items;
    uint32_t *const places = run->space->places.items;
    const size_t count = run->space->pile.count;
    size_t chosen = 0;
    uint64_t least_excess = UINT64_MAX; /* unsigned, so that the keys below come out as huge */
    for (size_t i = 0; i < count; i++) {
        const uint64_t excess = (uint64_t)keys[i] - (uint64_t)threshold;
        least_excess = RP_MIN(least_excess, excess);
        places[chosen] = (uint32_t)i;
        chosen += (size_t)(excess >> 63);
    }
    run->least_key = chosen == count ? RP_INFINITE : threshold + (int64_t)least_excess;
    return chosen;
}

static void take_batch(rp_sweep_space *space, size_t chosen) {
    rp_node *const pile = space->pile.items, *const batch = space->batch.items;
    int64_t *const keys = space->keys.items;
    const uint32_t *const places = space->places.items;
    size_t count = space->pile.count;
    for (size_t i = chosen; i-- > 0;) {
        const uint32_t place = places[i];
        batch[i] = pile[place];
        pile[place] = pile[--count];
        keys[place] = keys[count];
    }
    space->pile.count = count;
    space->batch.count = chosen;
}

/* Marks the batch as expanded, and finds the arcs into it. An entry may be outdated. */
static rp_outcome expand_batch(sweep *run) {
    rp_stored_label *const labels = run->search->labels.nodes.items;
    const rp_run *const runs = run->search->graph->sides[RP_IN].runs.items;
    const rp_node *const batch = run->space->batch.items;
    rp_expansion *const expansions = run->space->expansions.items;
    const size_t count = run->space->batch.count;
    const uint8_t serial = run->space->serial;
    for (size_t i = 0; i < count; i++)
        expansions[i] =
            (rp_expansion){labels[batch[i]].rhs, runs[batch[i]].first, runs[batch[i]].open};

    size_t arcs = 0, expanded = 0, repeated = 0;
    for (size_t i = 0; i < count; i++) {
        rp_stored_label *const label = &labels[batch[i]];
        const uint32_t live = label->queued;
        if (rp_has_drifted(label->rhs)) return RP_OVERFLOWED;
        arcs += expansions[i].count *= live;
        expanded += live;
        repeated += live & (label->sweep == serial);
        label->queued = false;
        label->sweep = serial;
    }
    run->expanded = expanded;
    run->repeated = repeated;
    run->space->offers.count = arcs;
    return reserve(run, run->space->pile.count + arcs);
}

/* One for each arc, with its head's g. Writing too many is faster than a loop that counts. */
static void list_offers(const rp_sweep_space *space) {
    rp_offer *offers = space->offers.items;
    const rp_expansion *const end = space->expansions.items + space->batch.count;
    for (const rp_expansion *at = space->expansions.items; at < end; at++) {
        const rp_expansion node = *at;
        for (uint32_t i = 0; i < USUAL_DEGREE; i++) offers[i] = (rp_offer){node.g, node.first + i};
        for (uint32_t i = USUAL_DEGREE; i < node.count; i++)
            offers[i] = (rp_offer){node.g, node.first + i};
        offers += node.count;
    }
}

/* Adds each arc's cost, and lists the places of the offers that would lower its tail. */
static size_t choose_offers(const sweep *run) {
    const rp_stored_label *const labels = run->search->labels.nodes.items;
    const rp_arc *const slots = run->search->graph->sides[RP_IN].slots.items;
    rp_offer *const offers = run->space->offers.items;
    uint8_t *const better = run->space->better.items;
    const size_t count = run->space->offers.count;
    for (size_t i = 0; i < count; i++) {
        const rp_arc *const arc = &slots[offers[i].slot];
        offers[i].cost += arc->cost;
        better[i] = offers[i].cost < labels[arc->node].rhs;
    }
    uint32_t *const places = run->space->places.items;
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        places[chosen] = (uint32_t)i;
        chosen += better[i];
    }
    return chosen;
}

static void accept_offers(sweep *run, size_t chosen) {
    rp_sweep_space *const space = run->space;
    const rp_arc *const slots = run->search->graph->sides[RP_IN].slots.items;
    const rp_offer *const offers = space->offers.items;
    const uint32_t *const places = space->places.items;

    rp_node *const pile = space->pile.items;
    int64_t *const keys = space->keys.items;
    rp_labels labels = run->search->labels;
    const size_t first = space->pile.count;
    size_t count = first;
    for (size_t i = 0; i < chosen; i++) {
        const rp_offer offer = offers[places[i]];
        const rp_arc arc = slots[offer.slot];
        if (offer.cost >= labels.nodes.items[arc.node].rhs) continue;
        rp_labels_set(&labels, arc.node, (rp_label){offer.cost, arc.via, true});
        pile[count] = arc.node;
        keys[count++] = offer.cost;
    }
    run->search->labels = labels;
    space->pile.count = count;
    add_estimates(run, first);
}

static void adapt(sweep *run, size_t pile_count) {
    const size_t fresh = run->expanded - run->repeated;
    run->credit += (int64_t)fresh * EFFORT_EARNED - (int64_t)run->expanded * EFFORT_PER_EXPANSION -
                   (int64_t)pile_count;
    const bool too_wide = run->space->batch.count * BATCH_SHARE > pile_count ||
                          run->repeated * REPEAT_SHARE > run->expanded;
    const int64_t widest = (run->least_key - run->first_key) / PROGRESS_SHARE;
    const int64_t wider = run->width == 0 ? widest : run->width + run->width / 8 + 1;
    run->width = too_wide ? run->width - run->width / 8 : RP_MIN(wider, widest);
}

static rp_outcome run_rounds(sweep *run, rp_meter *meter) {
    rp_sweep_space *const space = run->space;
    run->first_key = run->least_key;
    run->credit = FIRST_CREDIT + (int64_t)space->pile.count * EFFORT_EARNED;
    while (run->least_key < horizon(run->search) && run->credit > 0) {
        const size_t pile_count = space->pile.count;
        const int64_t threshold = run->least_key + run->width + 1;
        const size_t chosen = choose_batch(run, RP_MIN(threshold, horizon(run->search)));
        if (!rp_meter_pay(meter, 1) ||
            !rp_meter_charge_if_affordable(meter, (uint64_t)chosen * WORK_PER_EXPANSION))
            break;
        take_batch(space, chosen);
        RP_DO(expand_batch(run));
        rp_meter_charge(meter, space->offers.count -
                                   RP_MIN(space->offers.count, chosen * 2 * USUAL_DEGREE));
        list_offers(space);
        accept_offers(run, choose_offers(run));
        if (space->pile.count > 0) adapt(run, pile_count);
    }
    return RP_DONE;
}

rp_outcome rp_sweep(rp_stored_search *search, rp_meter *meter) {
    sweep run = {.search = search,
                 .space = &search->sweep,
                 .memory = search->search.memory,
                 .least_key = RP_INFINITE};
    RP_ASSERT(search->inward == RP_IN && search->search.focus == search->search.start);
    search->sweep.pile.count = 0;
    search->sweep.serial++;
    RP_DO(take_from_queue(&run, meter));
    RP_DO(run_rounds(&run, meter));
    return give_back_to_queue(&run);
}
