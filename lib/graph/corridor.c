/* Sharp landmarks keep a search to a corridor round the path. That is too narrow to fill a sweep's
 * batches, so the heap is faster. Each key is costly there, and nodes that offer no choice need
 * none: a street's bends and dead ends are expanded as soon as they are reached. */
#include "graph/stored_search.h"

enum {
    MOST_HOPS = 8, /* more saves keys on long streets, and follows them farther in vain */
    WORK_PER_HOP = RP_WORK_PER_NODE / 4
};

typedef struct view {
    rp_stored_search *search;
    rp_meter *meter;
} view;

typedef struct view_arcs {
    rp_arc_span span;
    rp_node head;
    int64_t g;
} view_arcs;

static inline rp_label view_label(const view *graph, rp_node node) {
    return rp_labels_get(&graph->search->labels, node);
}

static inline void view_set_label(const view *graph, rp_node node, rp_label label) {
    rp_labels_set(&graph->search->labels, node, label);
}

static inline int64_t view_estimate(const view *graph, rp_node from, rp_node to) {
    return rp_landmarks_estimate(&graph->search->heuristic.landmarks, from, to);
}

static inline rp_outcome view_arcs_in(const view *graph, rp_node node, view_arcs *arcs) {
    const int64_t g = view_label(graph, node).rhs;
    *arcs = (view_arcs){rp_arcs_with_prefetch(graph->search, RP_IN, node), node, g};
    return rp_has_drifted(g) ? RP_OVERFLOWED : RP_DONE;
}

/* The one arc into a node that matters once it has been reached from `head`; or null. */
static inline const rp_arc *only_way_in(const rp_graph *graph, rp_node node, rp_node head) {
    const rp_arc_span in = rp_graph_arcs(graph, RP_IN, node);
    if (in.end - in.at != 2) return in.end - in.at == 1 ? in.at : nullptr;
    return in.at[0].node == head ? &in.at[1] : in.at[1].node == head ? &in.at[0] : nullptr;
}

/* Gives the last arc of a chain, at the cost of the whole chain. */
static inline bool view_next_arc(const view *graph, view_arcs *arcs, rp_arc *arc) {
    if (!rp_take_arc(&arcs->span, arc)) return false;
    rp_node head = arcs->head;
    for (int hops = 0; hops < MOST_HOPS; hops++) {
        const int64_t g = arcs->g + arc->cost;
        if (g >= view_label(graph, arc->node).rhs) break;
        const rp_arc *const next = only_way_in(graph->search->graph, arc->node, head);
        if (!next) break;
        view_set_label(graph, arc->node, (rp_label){g, arc->via, false});
        head = arc->node;
        *arc = (rp_arc){next->node, next->via, arc->cost + next->cost};
        rp_meter_charge(graph->meter, WORK_PER_HOP);
    }
    return true;
}

#include "search/best_first.inc"

rp_outcome rp_search_corridor(rp_stored_search *search, rp_meter *meter) {
    RP_ASSERT(search->inward == RP_IN && search->heuristic.landmarks.rows);
    view graph = {search, meter};
    return compute_shortest_path(&search->search, &graph, meter);
}
