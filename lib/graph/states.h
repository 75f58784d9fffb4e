/* The inside of a callback graph, and the states of one that a planner has met, numbered in turn.
 */
#ifndef RP_GRAPH_STATES_H
#define RP_GRAPH_STATES_H

#include <replan/callback_graph.h>

#include "graph/journal.h"
#include "search/search.h"

struct rp_callback_graph {
    rp_callback_graph_def def;
    rp_memory memory;
    rp_journal changed; /* the states that arcs have changed into */
};

typedef struct rp_met_state {
    rp_state state;
    rp_label label;
} rp_met_state;

typedef struct rp_states {
    const rp_callback_graph *graph;
    rp_memory *memory;
    RP_ARRAY(rp_met_state) met;
    uint32_t *slots; /* open addressing, at most half full: a node plus 1, or 0 */
    size_t slot_count;
    size_t dirty_slots, unplaced; /* while the table grows: slots to zero, and states to put in */
    bool turned;                  /* arcs in and arcs out have changed places, for a pursuit */
    RP_ARRAY(rp_arc) arcs;        /* those last listed */
} rp_states;

/* Clears the states if asked to. Under a budget it also grows a large table that is nearly full,
 * which would take too long in one go. Nothing else may be called until it is done. */
rp_outcome rp_states_prepare(rp_states *states, bool clear, rp_meter *meter);
void rp_states_destroy(rp_states *states);

/* False for a state that has not been met. */
bool rp_states_find(const rp_states *states, rp_state state, rp_node *node);
/* Finds a state, or adds it as unreached. */
rp_outcome rp_states_meet(rp_states *states, rp_state state, rp_node *node);

/* Lends a node's open arcs, until the next call. Each one's `via` is its head. */
rp_outcome rp_states_arcs(rp_states *states, rp_node node, bool inward, rp_arc_span *arcs);

/* The cheapest of a state's arcs to `other`, or from it; or RP_CLOSED. It meets no states. */
rp_outcome rp_callback_graph_cost(const rp_callback_graph *graph, rp_state state, rp_state other,
                                  bool inward, int64_t *cost);

static inline int64_t rp_states_estimate(const rp_states *states, rp_node from, rp_node to) {
    const rp_callback_graph_def *const def = &states->graph->def;
    if (!def->estimate || from == to) return 0;
    const int64_t estimate =
        def->estimate(def->context, states->met.items[states->turned ? to : from].state,
                      states->met.items[states->turned ? from : to].state);
    return estimate < 0 ? 0 : RP_MIN(estimate, RP_MAX_TOTAL_COST);
}

#endif
