/* Lowers labels in batches. D* Lite's stopping rule does not depend on the order of expansion, so
 * the queue can be a pile: each round expands every node whose key is within some width of the
 * least. A few nodes get expanded twice. In return each stage of a round is a loop with no branch
 * to mispredict, whose cache misses overlap.
 *
 * The width adapts to the graph. Where none suits it, the sweep hands the job back to the heap. */
#include "graph/stored_search.h"

enum {
    TICKS_PER_EXPANSION = RP_TICKS_PER_NODE / 4,
    BATCH_SHARE = 4,    /* a round should take this fraction of the pile, */
    REPEAT_SHARE = 8,   /* expand at most this fraction of its nodes for a second time, */
    PROGRESS_SHARE = 8, /* and run ahead by at most this fraction of the way so far */
    USUAL_DEGREE = 4,
    /* Effort is counted in entries of the pile looked at. Each new node earns some. */
    EFFORT_PER_EXPANSION = 8,
    EFFORT_EARNED = 64,
    FIRST_CREDIT = 2048
};

/* Keys in the pile leave out km. */
typedef struct sweep {
    rp_stored_search *search;
    rp_memory *memory;
    int64_t first_key, least_key, width;
    int64_t credit;
    size_t expanded, repeated; /* in this round */
} sweep;

static inline rp_heap_entry entry_for(const rp_stored_search *search, rp_node node, int64_t rhs) {
    return (rp_heap_entry){rhs + rp_stored_estimate(search, search->search.start, node), 0, node};
}

/* Only keys below this can lower the start. */
static int64_t horizon(const rp_stored_search *search) {
    return search->labels.nodes.items[search->search.start].rhs;
}

static rp_status take_from_queue(sweep *run, rp_meter *meter) {
    rp_stored_search *const search = run->search;
    rp_heap *const queue = &search->search.queue;
    while (queue->count > 0 && queue->items[0].key - search->search.km < horizon(search)) {
        if (!rp_meter_pay(meter, RP_TICKS_PER_STEP)) return RP_PENDING;
        const rp_node node = queue->items[0].item;
        const rp_label label = rp_labels_get(&search->labels, node);
        rp_heap_pop(queue);
        if (!label.queued) continue;
        const rp_heap_entry entry = entry_for(search, node, label.rhs);
        if (!RP_ARRAY_PUSH(run->memory, search->pile, entry)) return RP_OUT_OF_MEMORY;
        run->least_key = RP_MIN(run->least_key, entry.key);
    }
    run->first_key = run->least_key;
    return RP_OK;
}

static rp_status give_back_to_queue(const sweep *run) {
    rp_stored_search *const search = run->search;
    for (size_t i = 0; i < search->pile.count; i++) {
        rp_heap_entry entry = search->pile.items[i];
        entry.key += search->search.km;
        if (search->labels.nodes.items[entry.item].queued &&
            !rp_heap_push(&search->search.queue, run->memory, entry))
            return RP_OUT_OF_MEMORY;
    }
    return RP_OK;
}

/* Moves the nodes with keys below the threshold from the pile to the batch. */
static void split_pile(sweep *run, int64_t threshold) {
    rp_stored_search *const search = run->search;
    rp_heap_entry *const pile = search->pile.items;
    rp_node *const batch = search->batch.items;
    const size_t count = search->pile.count;
    size_t taken = 0;
    uint64_t least_excess = UINT64_MAX; /* unsigned, so that the keys taken come out as huge */
    for (size_t i = 0; i < count; i++) {
        const rp_heap_entry entry = pile[i];
        const uint64_t excess = (uint64_t)entry.key - (uint64_t)threshold;
        least_excess = RP_MIN(least_excess, excess);
        batch[taken] = entry.item;
        pile[i - taken] = entry;
        taken += entry.key < threshold;
    }
    search->batch.count = taken;
    search->pile.count = count - taken;
    run->least_key = taken == count ? RP_INFINITE : threshold + (int64_t)least_excess;
}

/* Marks the batch as expanded, and lists the arcs into it, each with its head's g. */
static rp_status list_arcs(sweep *run) {
    rp_stored_search *const search = run->search;
    rp_stored_label *const labels = search->labels.nodes.items;
    const rp_run *const runs = search->graph->sides[RP_IN].runs.items;
    const rp_node *const batch = search->batch.items;
    const size_t batch_count = search->batch.count;
    const uint16_t this_sweep = search->sweeps;
    size_t count = 0, expanded = 0, repeated = 0;
    for (size_t i = 0; i < batch_count; i++) {
        rp_stored_label *const label = &labels[batch[i]];
        const rp_run arcs = runs[batch[i]];
        const int64_t g = label->rhs;
        const uint32_t live = label->queued;
        if (live & rp_has_drifted(g)) return RP_COST_OVERFLOW;
        if (!RP_ARRAY_RESERVE(run->memory, search->offers, count + arcs.open + USUAL_DEGREE))
            return RP_OUT_OF_MEMORY;
        rp_offer *const offers = search->offers.items + count;
        for (uint32_t j = 0; j < USUAL_DEGREE; j++) offers[j] = (rp_offer){g, arcs.first + j};
        for (uint32_t j = USUAL_DEGREE; j < arcs.open; j++)
            offers[j] = (rp_offer){g, arcs.first + j};
        count += (size_t)live * arcs.open;
        expanded += live;
        repeated += live & (label->sweep == this_sweep);
        label->queued = false;
        label->sweep = this_sweep;
    }
    search->offers.count = count;
    run->expanded = expanded;
    run->repeated = repeated;
    return RP_OK;
}

/* Adds each arc's cost, and keeps the offers that would lower its tail. */
static void keep_better_offers(rp_stored_search *search) {
    const rp_stored_label *const labels = search->labels.nodes.items;
    const rp_arc *const slots = search->graph->sides[RP_IN].slots.items;
    rp_offer *const offers = search->offers.items;
    const size_t count = search->offers.count;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = offers[i].slot;
        const int64_t rhs = offers[i].cost + slots[slot].cost;
        offers[kept] = (rp_offer){rhs, slot};
        kept += rhs < labels[slots[slot].node].rhs;
    }
    search->offers.count = kept;
}

static rp_status accept_offers(sweep *run) {
    rp_stored_search *const search = run->search;
    const size_t count = search->offers.count;
    if (!RP_ARRAY_RESERVE(run->memory, search->pile, search->pile.count + count))
        return RP_OUT_OF_MEMORY;
    const rp_arc *const slots = search->graph->sides[RP_IN].slots.items;
    const rp_offer *const offers = search->offers.items;
    rp_labels labels = search->labels;
    rp_heap pile = search->pile;
    int64_t least_key = run->least_key;
    for (size_t i = 0; i < count; i++) {
        const rp_arc arc = slots[offers[i].slot];
        const int64_t rhs = offers[i].cost;
        if (rhs >= labels.nodes.items[arc.node].rhs || arc.node == search->goal) continue;
        rp_labels_set(&labels, arc.node, (rp_label){rhs, arc.via, true});
        const rp_heap_entry entry = entry_for(search, arc.node, rhs);
        pile.items[pile.count++] = entry;
        least_key = RP_MIN(least_key, entry.key);
    }
    search->labels = labels;
    search->pile = pile;
    run->least_key = least_key;
    return RP_OK;
}

static void adapt(sweep *run, size_t pile_count) {
    const size_t fresh = run->expanded - run->repeated;
    run->credit += (int64_t)fresh * EFFORT_EARNED - (int64_t)run->expanded * EFFORT_PER_EXPANSION -
                   (int64_t)pile_count;
    const bool too_wide = run->search->batch.count * BATCH_SHARE > pile_count ||
                          run->repeated * REPEAT_SHARE > run->expanded;
    const int64_t widest = (run->least_key - run->first_key) / PROGRESS_SHARE;
    const int64_t wider = run->width == 0 ? widest : run->width + run->width / 8 + 1;
    run->width = too_wide ? run->width - run->width / 8 : RP_MIN(wider, widest);
}

static rp_status run_rounds(sweep *run, rp_meter *meter) {
    rp_stored_search *const search = run->search;
    while (run->least_key < horizon(search) && run->credit > 0) {
        const size_t pile_count = search->pile.count;
        if (!RP_ARRAY_RESERVE(run->memory, search->batch, pile_count)) return RP_OUT_OF_MEMORY;
        const int64_t least_key = run->least_key;
        split_pile(run, RP_MIN(least_key + run->width + 1, horizon(search)));
        if (!rp_meter_pay(meter, search->batch.count * TICKS_PER_EXPANSION)) {
            for (size_t i = 0; i < search->batch.count; i++)
                search->pile.items[search->pile.count++] =
                    (rp_heap_entry){least_key, 0, search->batch.items[i]};
            return RP_PENDING;
        }
        RP_TRY(list_arcs(run));
        keep_better_offers(search);
        RP_TRY(accept_offers(run));
        if (search->pile.count > 0) adapt(run, pile_count);
    }
    return RP_OK;
}

rp_status rp_sweep(rp_stored_search *search, rp_meter *meter) {
    sweep run = {.search = search,
                 .memory = search->search.memory,
                 .least_key = RP_INFINITE,
                 .credit = FIRST_CREDIT};
    search->pile.count = 0;
    search->sweeps++;
    rp_status status = take_from_queue(&run, meter);
    run.credit += (int64_t)search->pile.count * EFFORT_EARNED;
    if (status == RP_OK) status = run_rounds(&run, meter);
    RP_TRY(give_back_to_queue(&run));
    return status;
}
