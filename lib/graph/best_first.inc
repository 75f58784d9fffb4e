/* The best-first loop, under the names that the D* Lite paper gives its parts. On a new search it
 * is A*, or Dijkstra's search if the view estimates zero. search.h says what a view defines.
 *
 * After any status but RP_OK or RP_PENDING, the search must begin anew. */

/* Among equal keys the node nearest the start goes first, which crosses open ground in a line. */
static inline rp_heap_entry calculate_key(const rp_search *search, const view *graph, rp_node node,
                                          int64_t rhs) {
    const int64_t h = view_estimate(graph, search->start, node);
    return (rp_heap_entry){rhs + h + search->km, (uint32_t)RP_MIN(h, UINT32_MAX), node};
}

/* Gives a node a lower rhs, and queues it. */
static inline rp_status lower_vertex(rp_search *search, view *graph, rp_node node, int64_t rhs,
                                     uint32_t via) {
    view_set_label(graph, node, (rp_label){rhs, via, true});
    const rp_heap_entry entry = calculate_key(search, graph, node, rhs);
    return rp_heap_push(&search->queue, search->memory, entry) ? RP_OK : RP_OUT_OF_MEMORY;
}

static inline rp_status add_goal(rp_search *search, view *graph, rp_node goal) {
    return lower_vertex(search, graph, goal, 0, RP_VIA_NONE);
}

/* Offers a node's g to each node with an arc into it. */
static inline rp_status relax_predecessors(rp_search *search, view *graph, rp_node node,
                                           int64_t g) {
    view_arcs arcs;
    RP_TRY(view_arcs_in(graph, node, &arcs));
    for (rp_arc arc; view_next_arc(graph, &arcs, &arc);)
        if (g + arc.cost < view_label(graph, arc.node).rhs)
            RP_TRY(lower_vertex(search, graph, arc.node, g + arc.cost, arc.via));
    return RP_OK;
}

/* Expands nodes until none that is queued could lower the start. Its rhs is then a lower bound on
 * the cost of a path, and that very cost if no arc has grown dearer. */
static rp_status compute_shortest_path(rp_search *search, view *graph, rp_meter *meter) {
    rp_heap *const queue = &search->queue;
    while (queue->count > 0 &&
           queue->items[0].key - search->km < view_label(graph, search->start).rhs) {
        const rp_heap_entry top = queue->items[0];
        rp_label label = view_label(graph, top.item);
        if (!rp_meter_pay(meter, label.queued ? RP_TICKS_PER_NODE : RP_TICKS_PER_NODE / 4))
            return RP_PENDING;
        if (!label.queued) {
            rp_heap_pop(queue);
            continue;
        }
        const rp_heap_entry current = calculate_key(search, graph, top.item, label.rhs);
        if (top.key < current.key) {
            rp_heap_replace_top(queue, current);
            continue;
        }
        rp_heap_pop(queue);
        label.queued = false;
        view_set_label(graph, top.item, label);
        RP_TRY(relax_predecessors(search, graph, top.item, label.rhs));
    }
    return RP_OK;
}
