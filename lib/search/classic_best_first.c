/* Most classic searches are the best-first loop, each with its own idea of an arc's cost and a
 * node's estimate:
 *
 *                    cost    estimate                     expands a node again
 *   A*               c       h                            yes
 *   weighted A*      c       w h                          no
 *   dynamic A*       c       h + (w - 1) h min(1, h/h0)   yes
 *   greedy           0       h                            no
 *   from both ends   2c      h ahead - h behind           yes
 */
#include "search/classic_parts.h"

typedef struct view {
    rp_classic *classic;
    rp_front *front;
    const rp_front *other; /* or null */
    int64_t cost_factor;
    bool reopens;
} view;

typedef struct view_arcs {
    rp_arc_span span;
    rp_node node;
} view_arcs;

static inline rp_label view_label(const view *graph, rp_node node) {
    return rp_front_label(graph->front, node);
}

static inline void view_set_label(const view *graph, rp_node node, rp_label label) {
    *rp_front_find(graph->front, node) = label;
    if (!graph->other) return;
    const int64_t rest = rp_front_label(graph->other, node).rhs;
    if (rest == RP_INFINITE || label.rhs + rest >= graph->classic->best) return;
    graph->classic->best = label.rhs + rest;
    graph->classic->meeting = node;
}

/* Rounds down, so as to stay within the factor. */
static int64_t inflate(int64_t estimate, double excess) {
    const double added = (double)estimate * excess * (1 - 0x1p-50);
    return estimate + (int64_t)RP_MIN(added, (double)RP_MAX_TOTAL_COST);
}

/* The two fronts' estimates cancel out, so that both see the same reduced costs. */
static int64_t balanced_estimate(const view *graph, rp_node node) {
    const rp_classic *const classic = graph->classic;
    const int64_t to_goal =
        classic->goals.count == 1 ? rp_classic_estimate(classic, node, classic->goals.items[0]) : 0;
    const int64_t balance = rp_classic_estimate(classic, classic->start, node) - to_goal;
    return graph->front == &classic->back ? balance : -balance;
}

static inline int64_t view_estimate(const view *graph, rp_node start, rp_node node) {
    const rp_classic *const classic = graph->classic;
    switch (classic->algorithm) {
    case RP_BIDIRECTIONAL_DIJKSTRA: return 0;
    case RP_BIDIRECTIONAL_ASTAR: return balanced_estimate(graph, node);
    default: break;
    }
    const int64_t h = rp_classic_estimate(classic, start, node);
    if (classic->algorithm == RP_WEIGHTED_ASTAR) return inflate(h, classic->weight - 1);
    if (classic->algorithm != RP_DYNAMIC_ASTAR) return h;
    const double share_left = h < classic->span ? (double)h / (double)classic->span : 1;
    return inflate(h, (classic->weight - 1) * share_left);
}

static inline rp_outcome view_arcs_in(const view *graph, rp_node node, view_arcs *arcs) {
    if (view_label(graph, node).rhs > RP_MAX(graph->cost_factor, 1) * RP_MAX_TOTAL_COST)
        return RP_OVERFLOWED;
    arcs->node = node;
    return rp_front_arcs(graph->classic, graph->front, node, &arcs->span);
}

static inline bool view_next_arc(const view *graph, view_arcs *arcs, rp_arc *arc) {
    while (rp_take_arc(&arcs->span, arc)) {
        if (!graph->reopens && rp_label_g(view_label(graph, arc->node)) != RP_INFINITE) continue;
        arc->via = arcs->node;
        arc->cost *= graph->cost_factor;
        return true;
    }
    return false;
}

#include "search/best_first.inc"

static view view_back(rp_classic *classic) {
    rp_front *const back = &classic->back;
    switch (classic->algorithm) {
    case RP_GREEDY: return (view){classic, back, nullptr, 0, false};
    case RP_WEIGHTED_ASTAR: return (view){classic, back, nullptr, 1, false};
    case RP_BIDIRECTIONAL_ASTAR:
    case RP_BIDIRECTIONAL_DIJKSTRA: return (view){classic, back, &classic->forth, 2, true};
    default: return (view){classic, back, nullptr, 1, true};
    }
}

/* Grows the smaller front, until no path through both queues could be the best. */
static rp_outcome meet(view *back, rp_meter *meter) {
    rp_classic *const classic = back->classic;
    view forth = *back;
    forth.front = &classic->forth;
    forth.other = &classic->back;
    if (classic->forth.blocks.count == 0) {
        RP_DO(rp_front_make_room(forth.front, classic->start));
        RP_DO(add_goal(&forth.front->search, &forth, classic->start));
    }
    const rp_heap *const a = &classic->back.search.queue, *const b = &classic->forth.search.queue;
    while (a->count > 0 && b->count > 0 &&
           (classic->best == RP_INFINITE || a->items[0].key < classic->best - b->items[0].key)) {
        view *const smaller = a->count <= b->count ? back : &forth;
        RP_DO(expand_top(&smaller->front->search, smaller, meter));
    }
    return classic->best == RP_INFINITE ? RP_UNREACHABLE : RP_DONE;
}

rp_outcome rp_classic_best_first(rp_classic *classic, rp_meter *meter) {
    view back = view_back(classic);
    for (rp_node goal; classic->seeded < classic->goals.count;) {
        RP_DO(rp_classic_next_goal(classic, meter, &goal));
        RP_DO(add_goal(&classic->back.search, &back, goal));
    }
    if (back.other) return meet(&back, meter);
    RP_DO(compute_shortest_path(&classic->back.search, &back, meter));
    return view_label(&back, classic->start).rhs == RP_INFINITE ? RP_UNREACHABLE : RP_DONE;
}
