/* Breadth-first and depth-first search. They look at no costs, so a list does for a queue: the one
 * takes from its front and the other from its back. A label's rhs says only that it was reached. */
#include "search/classic_parts.h"

static rp_outcome reach(rp_classic *classic, rp_label *label, rp_node node, rp_node parent) {
    *label = (rp_label){0, parent, true};
    return RP_ARRAY_PUSH(classic->memory, classic->line, node) ? RP_DONE : RP_NO_MEMORY;
}

/* Going deep, a node that still waits is taken over by the latest one to reach it, unless it is a
 * goal. */
static rp_outcome expand(rp_classic *classic, rp_node node, bool deep) {
    rp_label *const own = rp_front_find(&classic->back, node);
    if (!own->queued) return RP_DONE;
    own->queued = false;
    rp_arc_span arcs;
    RP_DO(rp_front_arcs(classic, &classic->back, node, &arcs));
    for (const rp_arc *arc = arcs.at; arc != arcs.end; arc++) {
        rp_label *const label = rp_front_find(&classic->back, arc->node);
        if (label->rhs == RP_INFINITE || (deep && label->queued && label->via != RP_VIA_NONE))
            RP_DO(reach(classic, label, arc->node, node));
    }
    return RP_DONE;
}

rp_outcome rp_classic_blind(rp_classic *classic, rp_meter *meter) {
    const rp_front *const front = &classic->back;
    rp_nodes *const line = &classic->line;
    for (rp_node goal; classic->seeded < classic->goals.count;) {
        RP_DO(rp_classic_next_goal(classic, meter, &goal));
        RP_DO(reach(classic, rp_front_find(front, goal), goal, RP_VIA_NONE));
    }

    const bool deep = classic->algorithm == RP_DEPTH_FIRST;
    while (rp_front_label(front, classic->start).rhs == RP_INFINITE) {
        if (classic->served == line->count) return RP_UNREACHABLE;
        if (!rp_meter_pay(meter, RP_WORK_PER_NODE)) return RP_PAUSED;
        RP_DO(expand(classic, line->items[deep ? --line->count : classic->served++], deep));
    }
    return RP_DONE;
}
