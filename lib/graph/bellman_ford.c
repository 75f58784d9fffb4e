#include "graph/bellman_ford.h"

enum {
    USUAL_DEGREE = 4,   /* leads written without a loop; more is waste on roads */
    NODES_PER_WORK = 2, /* that are given their first cost, or passed over */
    WORK_PER_SCAN = RP_WORK_PER_NODE / 4,
    SCANS_AT_ONCE = RP_WORK_PER_UNIT / WORK_PER_SCAN,
    WORK_PER_LOOK = 2,
    /* On a large graph a scan mostly waits for memory, so it asks for this many nodes ahead. More
     * hides more of the wait, until the lines are evicted before their use. */
    ARCS_AHEAD = 16,
    RUNS_AHEAD = 2 * ARCS_AHEAD
};

constexpr int64_t FENCED_OFF = INT64_MIN; /* a cost that no path improves on */

static rp_branch *branch_of(const rp_bellman_ford *search, rp_node node) {
    return &search->branches.items[node];
}

/* Gives each node that has none yet a cost, out of the tree. */
static rp_outcome cover_nodes(rp_bellman_ford *search, int64_t cost, rp_meter *meter) {
    const size_t count = search->graph->node_count;
    rp_memory *const memory = search->memory;
    if (!RP_ARRAY_RESERVE(memory, search->costs, count) ||
        !RP_ARRAY_RESERVE(memory, search->branches, count) ||
        !RP_ARRAY_RESERVE(memory, search->queued, count) ||
        !RP_ARRAY_RESERVE(memory, search->pass, count + 1) ||
        !RP_ARRAY_RESERVE(memory, search->next_pass, count + 1))
        return RP_NO_MEMORY;
    int64_t *const costs = search->costs.items;
    rp_branch *const branches = search->branches.items;
    bool *const queued = search->queued.items;
    while (search->costs.count < count) {
        const size_t first = search->costs.count;
        const size_t added = RP_MIN(count - first, (size_t)NODES_PER_WORK * RP_WORK_PER_UNIT);
        if (!rp_meter_pay_upkeep(meter, added / NODES_PER_WORK)) return RP_PAUSED;
        for (size_t node = first; node < first + added; node++) {
            costs[node] = cost;
            branches[node] = (rp_branch){.via = RP_VIA_NONE};
            queued[node] = false;
        }
        search->orphans += added;
        search->costs.count += added;
    }
    return RP_DONE;
}

static void stop_listing_falls(rp_bellman_ford *search) {
    search->revision++;
    search->lists_falls = false;
    search->fallen.count = 0;
}

static void begin(rp_bellman_ford *search, rp_bellman_ford_phase phase) {
    search->phase = phase;
    search->costs.count = search->pass.count = search->next_pass.count = 0;
    search->scanned = search->orphans = 0;
    stop_listing_falls(search);
}

/* Every node whose cost falls is scanned afterwards. A list as long as the graph would save
 * nothing. */
static void list_falls(rp_bellman_ford *search, const rp_node *nodes, size_t count) {
    rp_nodes *const fallen = &search->fallen;
    if (fallen->count > search->costs.count ||
        !RP_ARRAY_RESERVE(search->memory, *fallen, fallen->count + count)) {
        stop_listing_falls(search);
        return;
    }
    memcpy(fallen->items + fallen->count, nodes, count * sizeof *nodes);
    fallen->count += count;
}

static inline void enqueue(rp_bellman_ford *search, rp_node node) {
    search->next_pass.items[search->next_pass.count] = node;
    search->next_pass.count += !search->queued.items[node];
    search->queued.items[node] = true;
}

/* Makes a node that is out of the tree the root of a new one, and queues it. */
static inline void plant(rp_bellman_ford *search, rp_node node) {
    *branch_of(search, node) = (rp_branch){node, node, 1, RP_VIA_NONE};
    search->orphans--;
    enqueue(search, node);
}

/* Hangs a node that is out of the tree under a parent, and queues it. */
static inline void attach(rp_bellman_ford *search, rp_node node, rp_node parent, rp_arc_id via) {
    rp_branch *const above = branch_of(search, parent);
    *branch_of(search, node) = (rp_branch){parent, above->after, above->depth + 1, via};
    branch_of(search, above->after)->before = node;
    above->after = node;
    search->orphans--;
    enqueue(search, node);
}

/* Takes a node and all below it out of the tree, since its cost falls by `drop`. Theirs will fall
 * by as much. Lowering them by 1 less at once makes them refuse any offer that is worse. */
static inline void detach(rp_bellman_ford *search, rp_node node, int64_t drop) {
    rp_branch *const top = branch_of(search, node);
    rp_node next = top->after;
    rp_branch *below = branch_of(search, next);
    for (; below->depth > top->depth; next = below->after, below = branch_of(search, next)) {
        search->costs.items[next] -= drop - 1;
        below->depth = 0;
        search->orphans++;
    }
    below->before = top->before;
    branch_of(search, top->before)->after = next;
    top->depth = 0;
    search->orphans++;
}

/* Lists the arcs of the tree from `top` down to the tail of `last`, and then `last`. */
static rp_outcome trace(rp_bellman_ford *search, rp_node top, rp_arc_id last) {
    search->arcs.count = 0;
    for (rp_arc_id via = last; via != RP_VIA_NONE;) {
        if (!RP_ARRAY_PUSH(search->memory, search->arcs, via)) return RP_NO_MEMORY;
        const rp_node tail = search->graph->arcs.items[via].end[RP_OUT];
        via = tail == top ? RP_VIA_NONE : branch_of(search, tail)->via;
    }
    rp_nodes_reverse(&search->arcs);
    return RP_DONE;
}

static bool cycle_is_negative(const rp_bellman_ford *search) {
    return rp_graph_cost_of(search->graph, search->arcs.items, search->arcs.count) < 0;
}

/* The arc leads back up the tree. Where arcs have grown costlier since they joined it, the cycle
 * may not be negative after all; the head then becomes a root, and the tail waits to be adopted. */
static rp_outcome close_cycle(rp_bellman_ford *search, const rp_arc *arc) {
    RP_DO(trace(search, arc->node, arc->via));
    if (cycle_is_negative(search)) return RP_CYCLE_FOUND;
    plant(search, arc->node);
    return RP_DONE;
}

/* An arc is skipped if its tail has left the tree, since that will be scanned again. */
static inline rp_outcome relax(rp_bellman_ford *search, rp_node tail, const rp_arc *arc) {
    int64_t *const costs = search->costs.items;
    const int64_t cost = costs[tail] + arc->cost, old = costs[arc->node];
    if (cost >= old || branch_of(search, tail)->depth == 0) return RP_DONE;
    if (cost < -2 * RP_MAX_TOTAL_COST) return RP_OVERFLOWED;
    costs[arc->node] = cost;
    if (branch_of(search, arc->node)->depth > 0) {
        detach(search, arc->node, old - cost);
        if (branch_of(search, tail)->depth == 0) return close_cycle(search, arc);
    }
    attach(search, arc->node, tail, arc->via);
    return RP_DONE;
}

/* Scans the next few nodes of the pass. Most arcs improve nothing, and at random; sifting them out
 * in loops without branches is faster than asking each in turn. */
static rp_outcome scan(rp_bellman_ford *search, size_t node_count, rp_meter *meter) {
    const rp_adjacency *const out = &search->graph->sides[RP_OUT];
    const rp_node *const nodes = search->pass.items + search->scanned;
    size_t count = 0;
    for (size_t i = 0; i < node_count; i++) {
        if (search->scanned + i + RUNS_AHEAD < search->pass.count) {
            const rp_arc_span soon = rp_graph_arcs(search->graph, RP_OUT, nodes[i + ARCS_AHEAD]);
            RP_PREFETCH(soon.at);
            RP_PREFETCH(soon.end);
            RP_PREFETCH(&out->runs.items[nodes[i + RUNS_AHEAD]]);
        }
        const rp_node node = nodes[i];
        const rp_run run = out->runs.items[node];
        if (!RP_ARRAY_RESERVE(search->memory, search->leads, count + run.open + USUAL_DEGREE))
            return RP_NO_MEMORY;
        rp_lead *const leads = search->leads.items + count;
        for (uint32_t j = 0; j < USUAL_DEGREE; j++) leads[j] = (rp_lead){node, run.first + j};
        for (uint32_t j = USUAL_DEGREE; j < run.open; j++)
            leads[j] = (rp_lead){node, run.first + j};
        count += (size_t)run.open * (branch_of(search, node)->depth > 0);
        search->queued.items[node] = false;
    }
    if (search->lists_falls) list_falls(search, nodes, node_count);
    search->scanned += node_count;
    rp_meter_charge(meter, (count - RP_MIN(count, node_count * 2 * USUAL_DEGREE)) / 2);

    const int64_t *const costs = search->costs.items;
    const rp_arc *const slots = out->slots.items;
    rp_lead *const leads = search->leads.items;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const rp_lead lead = leads[i];
        RP_PREFETCH(branch_of(search, slots[lead.slot].node));
        leads[kept] = lead;
        kept += costs[lead.tail] + slots[lead.slot].cost < costs[slots[lead.slot].node];
    }
    for (size_t i = 0; i < kept; i++) RP_DO(relax(search, leads[i].tail, &slots[leads[i].slot]));
    return RP_DONE;
}

/* The node at the front of the queue; false if there is none. */
static inline bool peek(rp_bellman_ford *search, rp_node *node) {
    if (search->scanned == search->pass.count) {
        const rp_nodes done = search->pass;
        search->pass = search->next_pass;
        search->next_pass = done;
        search->next_pass.count = search->scanned = 0;
        if (search->pass.count == 0) return false;
    }
    *node = search->pass.items[search->scanned];
    return true;
}

static rp_outcome empty_queue(rp_bellman_ford *search, rp_meter *meter) {
    for (rp_node node; peek(search, &node);) {
        const size_t count = RP_MIN(search->pass.count - search->scanned, SCANS_AT_ONCE);
        if (!rp_meter_pay(meter, count * WORK_PER_SCAN)) return RP_PAUSED;
        const rp_outcome outcome = scan(search, count, meter);
        if (outcome == RP_DONE) continue;
        search->phase = outcome == RP_CYCLE_FOUND ? RP_FOUND_CYCLE : RP_NOT_BEGUN;
        return outcome;
    }
    return RP_DONE;
}

/* Searches from a source. */

static void admit(rp_bellman_ford *search, rp_node node) {
    search->costs.items[node] = RP_INFINITE;
    search->next_pass.items[search->next_pass.count++] = node;
}

/* Floods back from the goals, so that a negative cycle elsewhere cannot get in the way. */
static rp_outcome fence(rp_bellman_ford *search, rp_meter *meter) {
    for (rp_node node; peek(search, &node); search->scanned++) {
        if (!rp_meter_pay(meter, WORK_PER_SCAN)) return RP_PAUSED;
        const rp_arc_span arcs = rp_graph_arcs(search->graph, RP_IN, node);
        for (const rp_arc *arc = arcs.at; arc < arcs.end; arc++)
            if (search->costs.items[arc->node] == FENCED_OFF) admit(search, arc->node);
    }
    return RP_DONE;
}

/* Where every arc leads to a higher id, as is usual for a schedule or a graph over time, one pass
 * in that order settles everything. */
static rp_outcome scan_in_order(rp_bellman_ford *search, rp_meter *meter) {
    int64_t *const costs = search->costs.items;
    rp_branch *const branches = search->branches.items;
    for (; search->cursor < search->costs.count; search->cursor++) {
        const int64_t here = costs[search->cursor];
        if (!rp_meter_pay(meter,
                          here == RP_INFINITE ? search->cursor % NODES_PER_WORK : WORK_PER_SCAN))
            return RP_PAUSED;
        if (here == RP_INFINITE) continue;
        const rp_arc_span arcs = rp_graph_arcs(search->graph, RP_OUT, search->cursor);
        for (const rp_arc *arc = arcs.at; arc < arcs.end; arc++) {
            const int64_t cost = here + arc->cost, old = costs[arc->node];
            rp_arc_id *const via = &branches[arc->node].via;
            *via += (arc->via - *via) * (cost < old); /* with no branch to mispredict */
            costs[arc->node] = RP_MIN(cost, old);
        }
    }
    return RP_DONE;
}

static bool is_under_way(const rp_bellman_ford *search, rp_node source, rp_goal_nodes goals) {
    return search->phase != RP_NOT_BEGUN && search->source == source &&
           search->version == search->graph->version &&
           (goals.count == 0 ? search->goals.count == 0
                             : RP_ARRAY_EQUALS(search->goals, goals.items, goals.count));
}

static rp_outcome begin_from(rp_bellman_ford *search, rp_node source, rp_goal_nodes goals) {
    search->phase = RP_NOT_BEGUN;
    search->goals.count = 0;
    if (goals.count > 0 &&
        !RP_ARRAY_ASSIGN(search->memory, search->goals, goals.items, goals.count))
        return RP_NO_MEMORY;
    begin(search, RP_COVERING);
    search->source = search->cursor = source;
    search->version = search->graph->version;
    return RP_DONE;
}

static rp_outcome trace_to_cheapest_goal(rp_bellman_ford *search, rp_query *query) {
    const int64_t *const costs = search->costs.items;
    rp_node best = search->goals.items[0];
    for (size_t i = 1; i < search->goals.count; i++)
        if (costs[search->goals.items[i]] < costs[best]) best = search->goals.items[i];
    query->cost = costs[best];
    if (query->cost == RP_INFINITE) return RP_UNREACHABLE;
    return trace(search, search->source, branch_of(search, best)->via);
}

rp_outcome rp_bellman_ford_from(rp_bellman_ford *search, rp_node source, rp_goal_nodes goals,
                                rp_query *query) {
    rp_meter *const meter = query->meter;
    if (!is_under_way(search, source, goals)) {
        query->from_scratch = true;
        RP_DO(begin_from(search, source, goals));
    }
    if (search->phase == RP_COVERING) {
        const bool fenced = goals.count > 0 && search->graph->backward_count > 0;
        RP_DO(cover_nodes(search, fenced ? FENCED_OFF : RP_INFINITE, meter));
        for (size_t i = 0; fenced && i < goals.count; i++)
            if (search->costs.items[goals.items[i]] == FENCED_OFF) admit(search, goals.items[i]);
        search->phase = RP_FENCING;
    }
    if (search->phase == RP_FENCING) {
        RP_DO(fence(search, meter));
        if (search->costs.items[source] == FENCED_OFF) return RP_UNREACHABLE;
        search->costs.items[source] = 0;
        plant(search, source);
        search->phase = RP_SCANNING;
    }
    if (search->phase == RP_FOUND_CYCLE) return RP_CYCLE_FOUND;
    RP_DO((search->graph->backward_count == 0 ? scan_in_order : empty_queue)(search, meter));
    return goals.count == 0 ? RP_DONE : trace_to_cheapest_goal(search, query);
}

rp_arc_id rp_bellman_ford_last_arc(const rp_bellman_ford *search, rp_node node) {
    return branch_of(search, node)->via;
}

/* Potentials are costs from a source that has a free arc to every node. An arc that grows costlier
 * leaves them valid. It may leave a node that was taken out of the tree with no way back in, and
 * such orphans are adopted at the end. */

static rp_outcome read_journal(rp_bellman_ford *search, rp_meter *meter) {
    const rp_graph *const graph = search->graph;
    const int64_t *const costs = search->costs.items;
    for (; search->read < graph->cheaper.end; search->read++) {
        if (!rp_meter_pay(meter, WORK_PER_LOOK)) return RP_PAUSED;
        const rp_stored_arc *arc = &graph->arcs.items[rp_journal_at(&graph->cheaper, search->read)];
        if (arc->cost >= costs[arc->end[RP_IN]] - costs[arc->end[RP_OUT]]) continue;
        enqueue(search, arc->end[RP_OUT]);
    }
    return RP_DONE;
}

/* Any costs will do to begin from, and this does most of the first pass's work for less. */
static rp_outcome prime(rp_bellman_ford *search, rp_meter *meter) {
    enum { ARCS_PER_UNIT = 256 };
    const rp_stored_arc *const arcs = search->graph->arcs.items;
    const size_t count = search->graph->arcs.count;
    int64_t *const costs = search->costs.items;
    while (search->cursor < count) {
        if (!rp_meter_pay(meter, RP_WORK_PER_UNIT)) return RP_PAUSED;
        const size_t end = RP_MIN(search->cursor + ARCS_PER_UNIT, count);
        for (const rp_stored_arc *arc = arcs + search->cursor; arc < arcs + end; arc++) {
            const int64_t cost = RP_MAX(costs[arc->end[RP_OUT]] + arc->cost, -RP_MAX_TOTAL_COST);
            costs[arc->end[RP_IN]] = RP_MIN(cost, costs[arc->end[RP_IN]]);
        }
        search->cursor = (uint32_t)end;
    }
    search->phase = RP_SCANNING;
    return RP_DONE;
}

static rp_outcome adopt_orphans(rp_bellman_ford *search, rp_meter *meter) {

    for (; search->orphans > 0 && search->cursor < search->costs.count; search->cursor++) {
        if (!rp_meter_pay(meter, search->cursor % NODES_PER_WORK)) return RP_PAUSED;
        if (search->costs.items[search->cursor] < -2 * RP_MAX_TOTAL_COST) return RP_OVERFLOWED;
        if (branch_of(search, search->cursor)->depth == 0) plant(search, search->cursor);
    }
    search->phase = RP_SCANNING;
    return RP_DONE;
}

static rp_outcome settle_potentials(rp_bellman_ford *search, rp_meter *meter) {
    RP_DO(cover_nodes(search, 0, meter));
    RP_DO(read_journal(search, meter));
    if (search->phase == RP_PRIMING) RP_DO(prime(search, meter));
    for (;;) {
        if (search->phase == RP_ADOPTING) RP_DO(adopt_orphans(search, meter));
        RP_DO(empty_queue(search, meter));
        search->lists_falls |= search->orphans == 0;
        if (search->orphans == 0) return RP_DONE;
        search->phase = RP_ADOPTING;
        search->cursor = 0;
    }
}

rp_outcome rp_bellman_ford_potentials(rp_bellman_ford *search, rp_query *query) {
    rp_meter *const meter = query->meter;
    const rp_journal *const journal = &search->graph->cheaper;

    if (search->phase == RP_FOUND_CYCLE) {
        if (cycle_is_negative(search)) return RP_CYCLE_FOUND;
    } else if (search->phase != RP_NOT_BEGUN && rp_journal_holds(journal, search->read)) {
        /* Potentials only ever fall. Before they could overflow, they are found anew. */
        const rp_outcome outcome = settle_potentials(search, meter);
        if (outcome != RP_OVERFLOWED) return outcome;
    }
    query->from_scratch = true;
    begin(search, RP_PRIMING);
    search->read = journal->end;

    search->cursor = 0;
    return settle_potentials(search, meter);
}

void rp_bellman_ford_destroy(rp_bellman_ford *search) {
    RP_ARRAY_RELEASE(search->memory, search->goals);
    RP_ARRAY_RELEASE(search->memory, search->fallen);
    RP_ARRAY_RELEASE(search->memory, search->costs);
    RP_ARRAY_RELEASE(search->memory, search->branches);
    RP_ARRAY_RELEASE(search->memory, search->queued);
    RP_ARRAY_RELEASE(search->memory, search->pass);
    RP_ARRAY_RELEASE(search->memory, search->next_pass);
    RP_ARRAY_RELEASE(search->memory, search->leads);
    RP_ARRAY_RELEASE(search->memory, search->arcs);
}
