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

/* Whatever the main search has not settled has a key that is no less than its queue's least.
 * Landmarks leave most of the graph unsettled, and may say more than that about it. */
static inline int64_t view_estimate(const view *graph, rp_node goal, rp_node node) {
    const rp_stored_search *const search = graph->search;
    const int64_t rhs = search->labels.nodes.items[node].rhs;
    if (node == goal || graph->least_key == RP_INFINITE) return rhs;
    const int64_t unsettled =
        graph->least_key - rp_graph_estimate(&search->heuristic, search->search.start, node);
    const rp_graph_landmarks *const landmarks = &search->heuristic.landmarks;
    if (!landmarks->rows) return RP_MIN(rhs, unsettled);
    if (rhs <= unsettled) return rhs;
    const int64_t ahead = rp_landmarks_estimate(landmarks, node, goal);
    return RP_MAX(unsettled, ahead);
}

static inline rp_outcome view_arcs_in(const view *graph, rp_node node, view_arcs *arcs) {
    *arcs = rp_arcs_with_prefetch(graph->search, RP_OUT, node);
    return RP_DONE;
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

static rp_arc_id last_arc(const rp_stored_search *search, rp_node node) {
    return search->detour_labels.nodes.items[node].via;
}

rp_outcome rp_detour_trace(const rp_stored_search *search, rp_nodes *arcs) {
    arcs->count = 0;
    for (rp_arc_id via = last_arc(search, search->goals.items[0]); via != RP_VIA_NONE;
         via = last_arc(search, search->graph->arcs.items[via].end[RP_OUT]))
        if (!RP_ARRAY_PUSH(search->detour.memory, *arcs, via)) return RP_NO_MEMORY;
    rp_nodes_reverse(arcs);
    return RP_DONE;
}

rp_outcome rp_detour(rp_stored_search *search, rp_query *query) {
    rp_meter *const meter = query->meter;
    const rp_heap *const queue = &search->search.queue;
    view graph = {search, queue->count > 0 ? queue->items[0].key - search->search.km : RP_INFINITE};
    RP_DO(rp_labels_prepare(&search->detour_labels, search->detour.memory,
                            search->graph->node_count, true, meter));
    const uint64_t before = meter->spent;
    rp_search_begin(&search->detour, search->goals.items[0]);
    search->detour.bound = query->upper_bound;
    RP_DO(add_goal(&search->detour, &graph, search->search.start));
    RP_DO(compute_shortest_path(&search->detour, &graph, meter));

    /* What it has expanded along the path itself is no waste. */
    uint64_t waste = meter->spent - before;
    for (rp_arc_id via = last_arc(search, search->goals.items[0]); via != RP_VIA_NONE;
         via = last_arc(search, search->graph->arcs.items[via].end[RP_OUT]))
        waste -= RP_MIN(waste, RP_WORK_PER_NODE);
    search->detour_waste += waste;
    const int64_t cost = query->cost = start_cost(&search->detour, &graph);
    if (cost == RP_INFINITE) return RP_UNREACHABLE;
    const int64_t gap = cost - search->labels.nodes.items[search->search.start].rhs;
    if (search->heuristic.rate > 0) search->margin = RP_MIN(gap + gap / 2, RP_MAX_TOTAL_COST);
    return RP_DONE;
}
