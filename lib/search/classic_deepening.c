/* IDA*: depth-first searches, each cut off at the least f that the one before it turned away.
 *
 * It remembers the best path to each node, and goes down no other. Without that, a map with many
 * equal paths takes exponential time, and one with no path never ends. */
#include "search/classic_parts.h"

/* The stack borrows the front's queue: each key is a node's g when it was pushed. */
static rp_outcome visit(rp_classic *classic, rp_node node, int64_t g, rp_node parent) {
    *rp_front_find(&classic->back, node) = (rp_label){g, parent, false};
    const int64_t f = g + rp_classic_estimate(classic, classic->start, node);
    if (f > classic->bound) {
        classic->next_bound = RP_MIN(classic->next_bound, f);
        return RP_DONE;
    }
    const rp_heap_entry entry = {.key = g, .item = node};
    return RP_ARRAY_PUSH(classic->memory, classic->back.search.queue, entry) ? RP_DONE
                                                                             : RP_NO_MEMORY;
}

static rp_outcome expand(rp_classic *classic, rp_node node, int64_t g) {
    if (g > RP_MAX_TOTAL_COST) return RP_OVERFLOWED;
    rp_arc_span arcs;
    RP_DO(rp_front_arcs(classic, &classic->back, node, &arcs));
    for (const rp_arc *arc = arcs.at; arc != arcs.end; arc++) {
        const rp_label known = rp_front_label(&classic->back, arc->node);
        const int64_t cost = g + arc->cost;
        if (cost > known.rhs || (cost == known.rhs && (known.via != node || known.queued)))
            continue;
        RP_DO(visit(classic, arc->node, cost, node));
        rp_front_find(&classic->back, arc->node)->queued = true; /* against a parallel arc */
    }
    for (const rp_arc *arc = arcs.at; arc != arcs.end; arc++)
        rp_front_find(&classic->back, arc->node)->queued = false;
    return RP_DONE;
}

rp_outcome rp_classic_deepen(rp_classic *classic, rp_meter *meter) {
    rp_heap *const stack = &classic->back.search.queue;
    for (;;) {
        for (rp_node goal; classic->seeded < classic->goals.count;) {
            RP_DO(rp_classic_next_goal(classic, meter, &goal));
            RP_DO(visit(classic, goal, 0, RP_VIA_NONE));
        }
        if (stack->count == 0) {
            if (classic->next_bound == RP_INFINITE) return RP_UNREACHABLE;
            classic->bound = classic->next_bound;
            classic->next_bound = RP_INFINITE;
            classic->seeded = 0;
            continue;
        }
        if (!rp_meter_pay(meter, RP_WORK_PER_NODE)) return RP_PAUSED;
        const rp_heap_entry top = stack->items[--stack->count];
        if (top.key > rp_front_label(&classic->back, top.item).rhs) continue;
        if (top.item == classic->start) return RP_DONE;
        RP_DO(expand(classic, top.item, top.key));
    }
}
