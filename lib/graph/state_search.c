#include "graph/state_search.h"

#include "search/distance.h"

typedef rp_state_search view;
typedef rp_arc_span view_arcs;

static inline rp_label view_label(const view *graph, rp_node node) {
    return graph->states.met.items[node].label;
}

static inline void view_set_label(const view *graph, rp_node node, rp_label label) {
    graph->states.met.items[node].label = label;
}

static inline int64_t view_estimate(const view *graph, rp_node from, rp_node to) {
    if (!graph->informed) return 0;
    return rp_states_estimate(&graph->states, from, to);
}

static inline rp_outcome view_arcs_in(view *graph, rp_node node, view_arcs *arcs) {
    const int64_t rhs = view_label(graph, node).rhs;
    if (rhs != RP_INFINITE && rhs > RP_MAX_TOTAL_COST) return RP_OVERFLOWED;
    return rp_states_arcs(&graph->states, node, true, arcs);
}

static inline rp_outcome view_arcs_out(view *graph, rp_node node, view_arcs *arcs) {
    return rp_states_arcs(&graph->states, node, false, arcs);
}

static inline bool view_next_arc(const view *, view_arcs *arcs, rp_arc *arc) {
    return rp_take_arc(arcs, arc);
}

/* A walk sticks at an arc that is not as costly as it was. If the caller's two functions disagree
 * about that arc, raising would bring the walk back to it for ever. */
static inline rp_outcome view_follow(const view *graph, rp_node node, uint32_t via, rp_arc *arc) {
    const rp_callback_graph *const source = graph->states.graph;
    const rp_met_state tail = graph->states.met.items[node], head = graph->states.met.items[via];
    const bool turned = graph->states.turned;
    *arc = (rp_arc){.node = via, .via = via};
    RP_DO(rp_callback_graph_cost(source, tail.state, head.state, turned, &arc->cost));
    if (arc->cost == tail.label.rhs - head.label.rhs) return RP_DONE;
    int64_t cost_inward;
    RP_DO(rp_callback_graph_cost(source, head.state, tail.state, !turned, &cost_inward));
    return cost_inward == arc->cost ? RP_DONE : RP_CONTRADICTION;
}

#include "search/best_first.inc"
#include "search/dstar_lite.inc"

static rp_outcome view_prepare(view *graph, bool clear, rp_meter *meter) {
    if (clear) {
        graph->seeded = 0;
        graph->read = view_version(graph);
    }
    return rp_states_prepare(&graph->states, clear, meter);
}

static rp_outcome view_node(view *graph, uint64_t place, rp_node *node) {
    return rp_states_meet(&graph->states, place, node);
}

static uint64_t view_version(const view *graph) { return graph->states.graph->changed.end; }

static int64_t view_rounding(const view *graph) {
    return graph->informed && graph->states.graph->def.estimate ? RP_ESTIMATE_ROUNDING : 0;
}

/* The notices name the heads of arcs, which a pursuit sees as their tails. */
static rp_outcome notice_changes(rp_search *search, view *graph, rp_meter *meter) {
    const rp_journal *const journal = &graph->states.graph->changed;
    const bool turned = graph->states.turned;
    if (!rp_journal_holds(journal, graph->read)) return RP_START_OVER;
    RP_DO(count_ahead(search, (journal->end - graph->read) * RP_WORK_PER_STEP));
    for (; graph->read < journal->end; graph->read++) {
        const rp_state state = rp_journal_at(journal, graph->read);
        rp_node node;
        const bool matters = rp_states_find(&graph->states, state, &node) || turned;
        if (!rp_meter_pay(meter, matters ? RP_WORK_PER_NODE : RP_WORK_PER_STEP)) return RP_PAUSED;
        if (turned) RP_DO(view_node(graph, state, &node));
        if (matters)
            RP_DO((turned ? update_vertex : notice_cheaper_arcs_into)(search, graph, node));
    }
    return RP_DONE;
}

static rp_outcome view_find_path(view *graph, rp_query *query) {
    rp_search *const search = &graph->search;
    for (rp_node goal; graph->seeded < graph->goal_count; graph->seeded++) {
        if (!rp_meter_pay(query->meter, WORK_PER_GOAL)) return RP_PAUSED;
        RP_DO(view_node(graph, graph->goals[graph->seeded], &goal));
        RP_DO(add_goal(search, graph, goal));
    }
    RP_DO(notice_changes(search, graph, query->meter));
    return find_path(search, graph, query);
}

rp_outcome rp_state_search_answer(rp_state_search *search, rp_state start, rp_query *query) {
    RP_DO(answer_query(&search->search, search, start, query));
    return query->cost > RP_MAX_TOTAL_COST && !query->bound_only ? RP_OVERFLOWED : RP_DONE;
}
