/* The best-first loop, under the names that the D* Lite paper gives its parts. On a new search it
 * is A*, or Dijkstra's search if the view estimates zero. search.h says what a view defines.
 *
 * After any outcome but RP_DONE or RP_PAUSED, the search must begin anew. */

#ifndef VIEW_HAS_NEGATIVE_COSTS
#define view_floor(graph, from, to) 0
#define view_is_goal(graph, node) false /* no goal is ever raised */
#endif

/* The price of a node covers a grid cell's arcs. Each further one is charged for. */
enum { ARCS_PAID_FOR = 8 };

static inline void charge_for_arcs(rp_meter *meter, uint64_t arcs) {
    if (arcs > ARCS_PAID_FOR) rp_meter_charge(meter, arcs - ARCS_PAID_FOR);
}

/* Among equal keys the node nearest the focus goes first, which crosses open ground in a line. */
static inline rp_heap_entry calculate_key(const rp_search *search, const view *graph, rp_node node,
                                          int64_t rhs) {
    const int64_t h = view_estimate(graph, search->focus, node);
    return (rp_heap_entry){rhs + h + search->km, (uint32_t)RP_MIN(h, UINT32_MAX), node};
}

/* Gives a node a lower rhs. The caller must queue the entry. */
static inline rp_heap_entry relabel(const rp_search *search, view *graph, rp_node node, int64_t rhs,
                                    uint32_t via) {
    view_set_label(graph, node, (rp_label){rhs, via, true});
    return calculate_key(search, graph, node, rhs);
}

/* Gives a node a lower rhs, and queues it. */
static inline rp_outcome lower_vertex(rp_search *search, view *graph, rp_node node, int64_t rhs,
                                      uint32_t via) {
    const rp_heap_entry entry = relabel(search, graph, node, rhs, via);
    return rp_heap_push(&search->queue, search->memory, entry) ? RP_DONE : RP_NO_MEMORY;
}

static inline rp_outcome add_goal(rp_search *search, view *graph, rp_node goal) {
    if (view_label(graph, goal).rhs <= 0) return RP_DONE; /* it is listed twice */
    return lower_vertex(search, graph, goal, 0, RP_VIA_NONE);
}

/* Whether an arc's tail gains by going through it, to a node whose cost is `g`. With negative costs
 * even a goal may, on the path to another. */
static inline bool improves(const view *graph, rp_arc arc, int64_t g) {
    return g + arc.cost < view_label(graph, arc.node).rhs;
}

/* Offers the g of the queue's first node to each node with an arc into it, and takes it off the
 * queue. The best of them often comes next, so that one takes its place, with nothing to sift. */
static inline rp_outcome relax_predecessors(rp_search *search, view *graph, int64_t g,
                                            rp_meter *meter) {
    rp_heap *const queue = &search->queue;
    view_arcs arcs;
    RP_DO(view_arcs_in(graph, queue->items[0].item, &arcs));
    queue->items[0].key = INT64_MIN; /* holds the place */
    rp_heap_entry best = {.key = RP_INFINITE};
    uint64_t count = 0;
    for (rp_arc arc; view_next_arc(graph, &arcs, &arc); count++) {
        if (!improves(graph, arc, g)) continue;
        const rp_heap_entry entry = relabel(search, graph, arc.node, g + arc.cost, arc.via);
        const bool better = best.key == RP_INFINITE || rp_heap_precedes(&entry, &best);
        const rp_heap_entry worse = better ? best : entry;
        if (better) best = entry;
        if (worse.key != RP_INFINITE && !rp_heap_push(queue, search->memory, worse))
            return RP_NO_MEMORY;
    }
    charge_for_arcs(meter, count);
    if (best.key == RP_INFINITE)
        rp_heap_pop(queue);
    else
        rp_heap_replace_top(queue, best);
    return RP_DONE;
}

/* Deals with the queue's first entry: drops it or renews its key if outdated, or expands it. */
static inline rp_outcome expand_top(rp_search *search, view *graph, rp_meter *meter) {
    rp_heap *const queue = &search->queue;
    const rp_heap_entry top = queue->items[0];
    rp_label label = view_label(graph, top.item);
    if (!rp_meter_pay(meter, label.queued ? RP_WORK_PER_NODE : RP_WORK_PER_NODE / 4))
        return RP_PAUSED;
    if (!label.queued) {
        rp_heap_pop(queue);
        return RP_DONE;
    }
    const rp_heap_entry current =
        search->keys_aged ? calculate_key(search, graph, top.item, label.rhs) : top;
    if (top.key < current.key) {
        rp_heap_replace_top(queue, current);
        return RP_DONE;
    }
    label.queued = false;
    view_set_label(graph, top.item, label);
    return relax_predecessors(search, graph, label.rhs, meter);
}

/* A lower bound on the start's cost once compute_shortest_path() has finished, and that very cost
 * if it is below `bound` and no arc has grown costlier. */
static inline int64_t start_cost(const rp_search *search, const view *graph) {
    const int64_t rhs = view_label(graph, search->start).rhs;
    return RP_MIN(rhs, search->bound);
}

/* Expands nodes until none that is queued could lower that. */
static inline rp_outcome compute_shortest_path(rp_search *search, view *graph, rp_meter *meter) {
    const rp_heap *const queue = &search->queue;
    const int64_t offset = search->km + search->slack;
    while (queue->count > 0 && queue->items[0].key - offset < start_cost(search, graph))
        RP_DO(expand_top(search, graph, meter));
    return RP_DONE;
}
