#include "graph/stored_search.h"

typedef rp_stored_search view;
typedef rp_arc_span view_arcs;

static inline rp_label view_label(const view *graph, rp_node node) {
    return rp_labels_get(&graph->labels, node);
}

static inline void view_set_label(view *graph, rp_node node, rp_label label) {
    rp_labels_set(&graph->labels, node, label);
}

static inline int64_t view_estimate(const view *graph, rp_node from, rp_node to) {
    return rp_graph_estimate(&graph->heuristic, from, to);
}

static inline rp_status view_arcs_in(const view *graph, rp_node node, view_arcs *arcs) {
    *arcs = rp_graph_arcs(graph->graph, RP_IN, node);
    const int64_t rhs = view_label(graph, node).rhs;
    return rhs != RP_INFINITE && rp_has_drifted(rhs) ? RP_COST_OVERFLOW : RP_OK;
}

static inline rp_status view_arcs_out(const view *graph, rp_node node, view_arcs *arcs) {
    *arcs = rp_graph_arcs(graph->graph, RP_OUT, node);
    return RP_OK;
}

static inline bool view_next_arc(const view *graph, view_arcs *arcs, rp_arc *arc) {
    (void)graph;
    return rp_take_arc(arcs, arc);
}

static inline rp_status view_follow(const view *graph, rp_node node, uint32_t via, rp_arc *arc) {
    (void)node;
    const rp_stored_arc *const stored = &graph->graph->arcs.items[via];
    *arc = (rp_arc){stored->end[RP_IN], via, stored->cost};
    return RP_OK;
}

static inline int64_t view_floor(const view *graph, rp_node from, rp_node to) {
    return graph->heuristic.potentials ? view_estimate(graph, from, to) : 0;
}

static inline bool view_is_goal(const view *graph, rp_node node) { return node == graph->goal; }

#define VIEW_HAS_NEGATIVE_COSTS
#include "search/best_first.inc"
#include "search/dstar_lite.inc"

rp_stored_search rp_stored_search_make(const rp_graph *graph, rp_memory *memory,
                                       rp_algorithm algorithm) {
    return (rp_stored_search){.graph = graph,
                              .session = {.algorithm = algorithm},
                              .search = {.memory = memory},
                              .detour = {.memory = memory}};
}

void rp_stored_search_destroy(rp_stored_search *search) {
    rp_memory *const memory = search->search.memory;
    rp_search_destroy(&search->search);
    rp_search_destroy(&search->detour);
    rp_labels_destroy(&search->labels, memory);
    rp_labels_destroy(&search->detour_labels, memory);
    rp_sweep_space_destroy(&search->sweep, memory);
    RP_ARRAY_RELEASE(memory, search->arcs);
}

static rp_status start_over(void *planner) {
    view *const graph = planner;
    rp_labels_clear(&graph->labels);
    graph->goal = graph->asked_goal;
    graph->read = graph->graph->cheaper.end;
    graph->sweep.serial = 0;
    graph->margin = 0;
    graph->detour_waste = 0;
    rp_search_begin(&graph->search, graph->asked_start);
    return add_goal(&graph->search, graph, graph->goal);
}

static rp_status notice_cheaper_arcs(rp_search *search, view *graph, rp_meter *meter) {
    const rp_journal *const journal = &graph->graph->cheaper;
    for (; graph->read < journal->end; graph->read++) {
        if (!rp_meter_pay(meter, RP_WORK_PER_STEP)) return RP_PENDING;
        const rp_arc_id id = (rp_arc_id)rp_journal_at(journal, graph->read);
        const rp_stored_arc *const arc = &graph->graph->arcs.items[id];
        const int64_t g = rp_label_g(view_label(graph, arc->end[RP_IN]));
        if (g != RP_INFINITE && arc->cost != RP_CLOSED)
            RP_TRY(notice_cheaper_arc(search, graph, (rp_arc){arc->end[RP_OUT], id, arc->cost}, g));
    }
    return RP_OK;
}

static rp_status list_arcs_of_trail(view *graph) {
    const rp_nodes *const trail = &graph->search.trail;
    if (!RP_ARRAY_RESERVE(graph->search.memory, graph->arcs, trail->count)) return RP_OUT_OF_MEMORY;
    graph->arcs.count = trail->count - 1;
    for (size_t i = 0; i < graph->arcs.count; i++)
        graph->arcs.items[i] = view_label(graph, trail->items[i]).via;
    return RP_OK;
}

/* As find_path(), with a detour in place of raising. Detours grow longer as costlier arcs pile up;
 * once they have wasted half of what a new search would take, it is time for one. */
static rp_status find_path_by_short_cuts(rp_search *search, view *graph, rp_meter *meter) {
    if (view_label(graph, search->start).rhs == RP_INFINITE) {
        if (!rp_meter_pay(meter, RP_WORK_PER_UNIT)) return RP_PENDING;
        if (rp_is_marooned(graph->graph, search->start, graph->goal)) return RP_NO_PATH;
    }
    RP_TRY(rp_sweep(graph, meter));
    RP_TRY(compute_shortest_path(search, graph, meter));
    if (view_label(graph, search->start).rhs == RP_INFINITE) return RP_NO_PATH;
    const rp_status walked = walk(search, graph, meter);
    if (walked != RP_NO_PATH) return walked == RP_OK ? list_arcs_of_trail(graph) : walked;
    abandon_walk(search);
    return 2 * graph->detour_waste > graph->session.first_work ? RP_PENDING
                                                               : rp_detour(graph, meter);
}

static rp_status carry_on(void *planner, rp_meter *meter) {
    view *const graph = planner;
    rp_search *const search = &graph->search;
    const rp_session *const session = &graph->session;
    if (graph->version != graph->graph->version) abandon_walk(search);
    graph->version = graph->graph->version;

    RP_TRY(finish_raise(search, graph, meter));
    if (graph->asked_start != search->start && graph->heuristic.rate > 0)
        search->km += RP_ESTIMATE_ROUNDING;
    move_start(search, graph, graph->asked_start);
    RP_TRY(notice_cheaper_arcs(search, graph, meter));
    tidy_queue(search, graph);

    if (!session->paused && session->algorithm == RP_AUTO)
        return find_path_by_short_cuts(search, graph, meter);
    if (!session->paused && session->algorithm != RP_DSTAR_LITE_PER_NODE)
        RP_TRY(rp_sweep(graph, meter));
    RP_TRY(find_path(search, graph, meter));
    return list_arcs_of_trail(graph);
}

rp_status rp_stored_search_answer(rp_stored_search *search, rp_node start, rp_node goal,
                                  rp_graph_heuristic heuristic, rp_meter *meter, rp_stats *stats) {
    const rp_graph *const graph = search->graph;
    if (!rp_labels_cover(&search->labels, search->search.memory, graph->node_count))
        return RP_OUT_OF_MEMORY;
    const rp_session_call call = {.planner = search,
                                  .start_over = start_over,
                                  .carry_on = carry_on,
                                  .version = graph->version,
                                  .related = goal == search->goal &&
                                             rp_journal_holds(&graph->cheaper, search->read)};
    const rp_graph_heuristic old = search->heuristic;
    search->heuristic = heuristic;
    search->asked_start = start;
    search->asked_goal = goal;
    if (search->session.live && call.related &&
        (heuristic.rate != old.rate || heuristic.revision != old.revision))
        rebuild_queue(&search->search, search);
    return rp_session_answer(&search->session, &call, meter, stats);
}
