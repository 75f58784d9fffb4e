/* What the files of the classic searches share. */
#ifndef RP_SEARCH_CLASSIC_PARTS_H
#define RP_SEARCH_CLASSIC_PARTS_H

#include <replan/graph.h>

#include "search/classic.h"

/* Null for a node that has no room yet. */
static inline rp_label *rp_front_find(const rp_front *front, rp_node node) {
    const size_t place = node / RP_LABELS_PER_BLOCK;
    if (place >= front->index.count || !front->index.items[place]) return nullptr;
    rp_label_block *const block = front->index.items[place];
    return &block->labels[node % RP_LABELS_PER_BLOCK];
}

static inline rp_label rp_front_label(const rp_front *front, rp_node node) {
    const rp_label *const label = rp_front_find(front, node);
    return label ? *label : RP_UNREACHED;
}

rp_outcome rp_front_add_block(rp_front *front, rp_node node);

static inline rp_outcome rp_front_make_room(rp_front *front, rp_node node) {
    return rp_front_find(front, node) ? RP_DONE : rp_front_add_block(front, node);
}

/* Lends the arcs by which a front spreads from a node, with room for a label at each far end. */
static inline rp_outcome rp_front_arcs(const rp_classic *classic, rp_front *front, rp_node node,
                                       rp_arc_span *arcs) {
    RP_DO(classic->graph.arcs(classic->graph.context, node, front == &classic->back, arcs));
    for (const rp_arc *arc = arcs->at; arc != arcs->end; arc++)
        RP_DO(rp_front_make_room(front, arc->node));
    return RP_DONE;
}

static inline int64_t rp_classic_estimate(const rp_classic *classic, rp_node from, rp_node to) {
    const int64_t estimate = classic->graph.estimate(classic->graph.context, from, to);
    return estimate < 0 ? 0 : RP_MIN(estimate, RP_MAX_TOTAL_COST);
}

/* Takes the next goal that has not been seeded, with room for its label. */
static inline rp_outcome rp_classic_next_goal(rp_classic *classic, rp_meter *meter, rp_node *goal) {
    if (!rp_meter_pay(meter, RP_WORK_PER_NODE)) return RP_PAUSED;
    *goal = classic->goals.items[classic->seeded++];
    return rp_front_make_room(&classic->back, *goal);
}

/* Each carries its search on. With RP_DONE, the fronts' labels lead from `meeting` to both ends. */
rp_outcome rp_classic_best_first(rp_classic *classic, rp_meter *meter);
rp_outcome rp_classic_blind(rp_classic *classic, rp_meter *meter);
rp_outcome rp_classic_deepen(rp_classic *classic, rp_meter *meter);

#endif
