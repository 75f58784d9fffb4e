#include "graph/bellman_ford.h"

enum { HEAD_DEPTH = 1, TICKS_PER_SCAN = RP_TICKS_PER_NODE / 2, TICKS_PER_LOOK = 2 };

#define HEAD RP_NO_NODE
#define FENCED_OFF INT64_MIN /* a cost that no way improves on */

static rp_branch *branch_of(const rp_bellman_ford *search, rp_node node) {
    return &search->branches.items[(rp_node)(node + 1)];
}

/* Gives each node that has none yet a cost, out of the tree. */
static rp_status cover_nodes(rp_bellman_ford *search, int64_t cost) {
    const size_t count = search->graph->node_count;
    rp_memory *const memory = search->memory;
    if (!RP_ARRAY_RESERVE(memory, search->costs, count) ||
        !RP_ARRAY_RESERVE(memory, search->branches, count + 1) ||
        !RP_ARRAY_RESERVE(memory, search->queued, count) ||
        !RP_ARRAY_RESERVE(memory, search->pass, count + 1) ||
        !RP_ARRAY_RESERVE(memory, search->next_pass, count + 1))
        return RP_OUT_OF_MEMORY;
    int64_t *const costs = search->costs.items;
    rp_branch *const branches = branch_of(search, 0);
    bool *const queued = search->queued.items;
    for (size_t node = search->costs.count; node < count; node++) {
        costs[node] = cost;
        branches[node] = (rp_branch){.via = RP_VIA_NONE};
        queued[node] = false;
    }
    search->orphans += count - search->costs.count;
    search->costs.count = count;
    return RP_OK;
}

static rp_status begin(rp_bellman_ford *search, int64_t cost) {
    search->phase = RP_NOT_BEGUN;
    search->costs.count = search->pass.count = search->next_pass.count = 0;
    search->scanned = search->orphans = 0;
    search->revision++;
    RP_TRY(cover_nodes(search, cost));
    *branch_of(search, HEAD) = (rp_branch){HEAD, HEAD, HEAD_DEPTH, RP_VIA_NONE};
    search->phase = RP_SCANNING;
    return RP_OK;
}

static inline void enqueue(rp_bellman_ford *search, rp_node node) {
    search->next_pass.items[search->next_pass.count] = node;
    search->next_pass.count += !search->queued.items[node];
    search->queued.items[node] = true;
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
static rp_status trace(rp_bellman_ford *search, rp_node top, rp_arc_id last) {
    search->arcs.count = 0;
    for (rp_arc_id via = last; via != RP_VIA_NONE;) {
        if (!RP_ARRAY_PUSH(search->memory, search->arcs, via)) return RP_OUT_OF_MEMORY;
        const rp_node tail = search->graph->arcs.items[via].end[RP_OUT];
        via = tail == top ? RP_VIA_NONE : branch_of(search, tail)->via;
    }
    rp_nodes_reverse(&search->arcs);
    return RP_OK;
}

static bool cycle_is_negative(const rp_bellman_ford *search) {
    return rp_graph_cost_of(search->graph, search->arcs.items, search->arcs.count) < 0;
}

/* The arc leads back up the tree. Where arcs have grown dearer since they joined it, the cycle may
 * not be negative after all; the head then becomes a root, and the tail waits to be adopted. */
static rp_status close_cycle(rp_bellman_ford *search, const rp_arc *arc) {
    RP_TRY(trace(search, arc->node, arc->via));
    if (cycle_is_negative(search)) return RP_NEGATIVE_CYCLE;
    attach(search, arc->node, HEAD, RP_VIA_NONE);
    return RP_OK;
}

static inline rp_status scan(rp_bellman_ford *search, rp_node node) {
    int64_t *const costs = search->costs.items;
    const int64_t here = costs[node];
    if (here < -RP_MAX_TOTAL_COST) return RP_COST_OVERFLOW;
    const rp_arc_span arcs = rp_graph_arcs(search->graph, RP_OUT, node);
    for (const rp_arc *arc = arcs.at; arc < arcs.end; arc++) {
        const int64_t cost = here + arc->cost, old = costs[arc->node];
        if (cost >= old) continue;
        costs[arc->node] = cost;
        if (branch_of(search, arc->node)->depth > 0) {
            detach(search, arc->node, old - cost);
            if (branch_of(search, node)->depth == 0) return close_cycle(search, arc);
        }
        attach(search, arc->node, node, arc->via);
    }
    return RP_OK;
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

static rp_status empty_queue(rp_bellman_ford *search, rp_meter *meter) {
    for (rp_node node; peek(search, &node);) {
        if (!rp_meter_pay(meter, TICKS_PER_SCAN)) return RP_PENDING;
        search->scanned++;
        search->queued.items[node] = false;
        if (branch_of(search, node)->depth == 0) continue;
        const rp_status status = scan(search, node);
        if (status == RP_OK) continue;
        search->phase = status == RP_NEGATIVE_CYCLE ? RP_FOUND_CYCLE : RP_NOT_BEGUN;
        return status;
    }
    return RP_OK;
}

/* Searches from a source. */

static void admit(rp_bellman_ford *search, rp_node node) {
    search->costs.items[node] = RP_INFINITE;
    search->next_pass.items[search->next_pass.count++] = node;
}

/* Floods back from the goal, so that a negative cycle elsewhere cannot get in the way. */
static rp_status fence(rp_bellman_ford *search, rp_meter *meter) {
    for (rp_node node; peek(search, &node); search->scanned++) {
        if (!rp_meter_pay(meter, TICKS_PER_SCAN)) return RP_PENDING;
        const rp_arc_span arcs = rp_graph_arcs(search->graph, RP_IN, node);
        for (const rp_arc *arc = arcs.at; arc < arcs.end; arc++)
            if (search->costs.items[arc->node] == FENCED_OFF) admit(search, arc->node);
    }
    return RP_OK;
}

static rp_status begin_from(rp_bellman_ford *search, rp_node source, rp_node goal) {
    RP_TRY(begin(search, goal == RP_NO_NODE ? RP_INFINITE : FENCED_OFF));
    search->source = source;
    search->goal = goal;
    search->version = search->graph->version;
    search->phase = RP_FENCING;
    if (goal != RP_NO_NODE) admit(search, goal);
    return RP_OK;
}

rp_status rp_bellman_ford_from(rp_bellman_ford *search, rp_node source, rp_node goal,
                               rp_meter *meter, rp_stats *stats) {
    stats->algorithm = RP_BELLMAN_FORD;
    if (search->phase == RP_NOT_BEGUN || search->source != source || search->goal != goal ||
        search->version != search->graph->version) {
        stats->from_scratch = true;
        RP_TRY(begin_from(search, source, goal));
    }
    if (search->phase == RP_FENCING) {
        RP_TRY(fence(search, meter));
        if (search->costs.items[source] == FENCED_OFF) return RP_NO_PATH;
        search->costs.items[source] = 0;
        attach(search, source, HEAD, RP_VIA_NONE);
        search->phase = RP_SCANNING;
    }
    if (search->phase == RP_FOUND_CYCLE) return RP_NEGATIVE_CYCLE;
    RP_TRY(empty_queue(search, meter));
    return goal == RP_NO_NODE ? RP_OK : trace(search, source, branch_of(search, goal)->via);
}

rp_arc_id rp_bellman_ford_last_arc(const rp_bellman_ford *search, rp_node node) {
    return branch_of(search, node)->via;
}

/* Potentials are costs from a source that has a free arc to every node. An arc that grows dearer
 * leaves them valid. It may leave a node that was taken out of the tree with no way back in, and
 * such orphans are adopted at the end. */

static rp_status read_journal(rp_bellman_ford *search, rp_meter *meter) {
    const rp_graph *const graph = search->graph;
    const int64_t *const costs = search->costs.items;
    for (; search->read < graph->cheaper.end; search->read++) {
        if (!rp_meter_pay(meter, TICKS_PER_LOOK)) return RP_PENDING;
        const rp_stored_arc *arc = &graph->arcs.items[rp_journal_at(&graph->cheaper, search->read)];
        if (arc->cost >= costs[arc->end[RP_IN]] - costs[arc->end[RP_OUT]]) continue;
        enqueue(search, arc->end[RP_OUT]);
        search->revision++;
    }
    return RP_OK;
}

static rp_status adopt_orphans(rp_bellman_ford *search, rp_meter *meter) {
    enum { NODES_PER_TICK = 8 };
    for (; search->orphans > 0 && search->adopted < search->costs.count; search->adopted++) {
        if (search->adopted % NODES_PER_TICK == 0 && !rp_meter_pay(meter, 1)) return RP_PENDING;
        if (branch_of(search, search->adopted)->depth == 0)
            attach(search, search->adopted, HEAD, RP_VIA_NONE);
    }
    search->phase = RP_SCANNING;
    return RP_OK;
}

static rp_status settle_potentials(rp_bellman_ford *search, rp_meter *meter) {
    RP_TRY(cover_nodes(search, 0));
    RP_TRY(read_journal(search, meter));
    for (;;) {
        if (search->phase == RP_ADOPTING) RP_TRY(adopt_orphans(search, meter));
        RP_TRY(empty_queue(search, meter));
        if (search->orphans == 0) return RP_OK;
        search->phase = RP_ADOPTING;
        search->adopted = 0;
    }
}

rp_status rp_bellman_ford_potentials(rp_bellman_ford *search, rp_meter *meter, rp_stats *stats) {
    const rp_journal *const journal = &search->graph->cheaper;
    stats->algorithm = RP_BELLMAN_FORD;
    if (search->phase == RP_FOUND_CYCLE) {
        if (cycle_is_negative(search)) return RP_NEGATIVE_CYCLE;
    } else if (search->phase != RP_NOT_BEGUN && rp_journal_holds(journal, search->read)) {
        /* Potentials only ever fall. Before they could overflow, they are found anew. */
        const rp_status status = settle_potentials(search, meter);
        if (status != RP_COST_OVERFLOW) return status;
    }
    stats->from_scratch = true;
    RP_TRY(begin(search, 0));
    search->read = journal->end;
    return settle_potentials(search, meter);
}

void rp_bellman_ford_destroy(rp_bellman_ford *search) {
    RP_ARRAY_RELEASE(search->memory, search->costs);
    RP_ARRAY_RELEASE(search->memory, search->branches);
    RP_ARRAY_RELEASE(search->memory, search->queued);
    RP_ARRAY_RELEASE(search->memory, search->pass);
    RP_ARRAY_RELEASE(search->memory, search->next_pass);
    RP_ARRAY_RELEASE(search->memory, search->arcs);
}
