/* Where a walk sticks, D* Lite would raise every node whose path ran through that spot, which may
 * be most of them. But the labels are still lower bounds, and nearly exact ones. With them as its
 * heuristic, A* forward from the start looks at little more than the new path. */
#include "graph/stored_search.h"

/* The graph with its arcs turned round, so that the best-first loop runs forward. */
typedef struct view {
    rp_stored_search *search;
    int64_t least_key; /* in the main search's queue, without km; RP_INFINITE if it is empty */
} view;

typedef rp_arc_span view_arcs;

static inline rp_label view_label(const view *graph, rp_node node) {
    return rp_labels_get(&graph->search->detour_labels, node);
}

static inline void view_set_label(const view *graph, rp_node node, rp_label label) {
    rp_labels_set(&graph->search->detour_labels, node, label);
}

/* Whatever the main search has not settled has a key that is no less than its queue's least. */
static inline int64_t view_estimate(const view *graph, rp_node goal, rp_node node) {
    const rp_stored_search *const search = graph->search;
    const int64_t rhs = search->labels.nodes.items[node].rhs;
    if (node == goal || graph->least_key == RP_INFINITE) return rhs;
    const int64_t unsettled =
        graph->least_key - rp_graph_estimate(&search->heuristic, search->search.start, node);
    return RP_MIN(rhs, unsettled);
}

static inline rp_status view_arcs_in(const view *graph, rp_node node, view_arcs *arcs) {
    *arcs = rp_graph_arcs(graph->search->graph, RP_OUT, node);
    return RP_OK;
}

/* Once the main search has run dry, the nodes that it never reached lead nowhere. */
static inline bool view_next_arc(const view *graph, view_arcs *arcs, rp_arc *arc) {
    while (rp_take_arc(arcs, arc))
        if (graph->least_key != RP_INFINITE ||
            graph->search->labels.nodes.items[arc->node].rhs != RP_INFINITE)
            return true;
    return false;
}

#include "search/best_first.inc"

static rp_status list_arcs(const view *graph) {
    rp_stored_search *const search = graph->search;
    search->arcs.count = 0;
    for (rp_arc_id via = view_label(graph, search->goal).via; via != RP_VIA_NONE;
         via = view_label(graph, search->graph->arcs.items[via].end[RP_OUT]).via)
        if (!RP_ARRAY_PUSH(search->detour.memory, search->arcs, via)) return RP_OUT_OF_MEMORY;
    rp_nodes_reverse(&search->arcs);
    return RP_OK;
}

rp_status rp_detour(rp_stored_search *search, rp_meter *meter) {
    const rp_heap *const queue = &search->search.queue;
    view graph = {search, queue->count > 0 ? queue->items[0].key - search->search.km : RP_INFINITE};
    const uint64_t before = meter->spent;
    rp_labels_clear(&search->detour_labels);
    if (!rp_labels_cover(&search->detour_labels, search->detour.memory, search->graph->node_count))
        return RP_OUT_OF_MEMORY;
    rp_search_begin(&search->detour, search->goal);
    RP_TRY(add_goal(&search->detour, &graph, search->search.start));
    RP_TRY(compute_shortest_path(&search->detour, &graph, meter));
    RP_TRY(list_arcs(&graph));

    const uint64_t spent = meter->spent - before;
    search->detour_waste += spent - RP_MIN(spent, search->arcs.count * RP_WORK_PER_NODE);
    const int64_t cost = view_label(&graph, search->goal).rhs;
    if (cost == RP_INFINITE) return RP_NO_PATH;
    const int64_t gap = cost - search->labels.nodes.items[search->search.start].rhs;
    if (search->heuristic.rate > 0) search->margin = RP_MIN(gap + gap / 2, RP_MAX_TOTAL_COST);
    return RP_OK;
}
