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
    if (graph->session.algorithm == RP_DIJKSTRA) return 0;
    return rp_states_estimate(&graph->states, from, to);
}

static inline rp_status view_arcs_in(view *graph, rp_node node, view_arcs *arcs) {
    const int64_t rhs = view_label(graph, node).rhs;
    if (rhs != RP_INFINITE && rhs > RP_MAX_TOTAL_COST) return RP_COST_OVERFLOW;
    return rp_states_arcs(&graph->states, node, true, arcs);
}

static inline rp_status view_arcs_out(view *graph, rp_node node, view_arcs *arcs) {
    return rp_states_arcs(&graph->states, node, false, arcs);
}

static inline bool view_next_arc(const view *graph, view_arcs *arcs, rp_arc *arc) {
    (void)graph;
    return rp_take_arc(arcs, arc);
}

/* A walk sticks at an arc that is not as costly as it was. If the caller's two functions disagree
 * about that arc, raising would bring the walk back to it for ever. */
static inline rp_status view_follow(const view *graph, rp_node node, uint32_t via, rp_arc *arc) {
    const rp_callback_graph *const source = graph->states.graph;
    const rp_met_state tail = graph->states.met.items[node], head = graph->states.met.items[via];
    *arc = (rp_arc){.node = via, .via = via};
    RP_TRY(rp_callback_graph_cost(source, tail.state, head.state, false, &arc->cost));
    if (arc->cost == tail.label.rhs - head.label.rhs) return RP_OK;
    int64_t cost_inward;
    RP_TRY(rp_callback_graph_cost(source, head.state, tail.state, true, &cost_inward));
    return cost_inward == arc->cost ? RP_OK : RP_INVALID_ARGUMENT;
}

#include "search/best_first.inc"
#include "search/dstar_lite.inc"

static rp_status start_over(void *planner) {
    view *const graph = planner;
    rp_states_clear(&graph->states);
    graph->goal = graph->asked_goal;
    graph->read = graph->states.graph->changed.end;
    rp_node start, goal;
    RP_TRY(rp_states_meet(&graph->states, graph->asked_start, &start));
    RP_TRY(rp_states_meet(&graph->states, graph->goal, &goal));
    rp_search_begin(&graph->search, start);
    return add_goal(&graph->search, graph, goal);
}

static rp_status notice_changes(rp_search *search, view *graph, rp_meter *meter) {
    const rp_journal *const journal = &graph->states.graph->changed;
    for (; graph->read < journal->end; graph->read++) {
        rp_node node;
        const bool met = rp_states_find(&graph->states, rp_journal_at(journal, graph->read), &node);
        if (!rp_meter_pay(meter, met ? RP_WORK_PER_NODE : RP_WORK_PER_STEP)) return RP_PENDING;
        if (met) RP_TRY(notice_cheaper_arcs_into(search, graph, node));
    }
    return RP_OK;
}

static rp_status carry_on(void *planner, rp_meter *meter) {
    view *const graph = planner;
    rp_search *const search = &graph->search;
    if (graph->read != graph->states.graph->changed.end) abandon_walk(search);
    rp_node start;
    RP_TRY(rp_states_meet(&graph->states, graph->asked_start, &start));

    RP_TRY(finish_raise(search, graph, meter));
    if (start != search->start && graph->states.graph->def.estimate)
        search->km += RP_ESTIMATE_ROUNDING;
    move_start(search, graph, start);
    RP_TRY(notice_changes(search, graph, meter));
    return find_path(search, graph, meter);
}

rp_status rp_state_search_answer(rp_state_search *search, rp_state start, rp_state goal,
                                 rp_meter *meter, rp_stats *stats) {
    const rp_journal *const journal = &search->states.graph->changed;
    const rp_session_call call = {.planner = search,
                                  .start_over = start_over,
                                  .carry_on = carry_on,
                                  .version = journal->end,
                                  .related = goal == search->goal &&
                                             rp_journal_holds(journal, search->read)};
    search->asked_start = start;
    search->asked_goal = goal;
    return rp_session_answer(&search->session, &call, meter, stats);
}
