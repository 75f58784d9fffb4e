/* D* Lite (Koenig and Likhachev, 2002), one node at a time. Include best_first.inc first.
 *
 * It departs from the paper in one respect: an arc that grows costlier is ignored. The labels stay
 * lower bounds, so a walk from the start that finds each arc as costly as they say is a cheapest
 * path. Only where a walk sticks are labels raised.
 *
 * To answer a query: finish_raise, then move_start and the notices, then find_path. */

enum { LEAST_QUEUE_TO_TIDY = 256 };
#define MOST_KM (INT64_C(1) << 60)

/* Leaves one entry for each queued node, with today's key and km at zero. */
static void rebuild_queue(rp_search *search, view *graph) {
    rp_heap *const queue = &search->queue;
    const size_t count = queue->count;
    search->km = 0;
    search->keys_aged = false;
    queue->count = 0;
    for (size_t i = 0; i < count; i++) {
        const rp_node node = queue->items[i].item;
        const rp_label label = view_label(graph, node);
        if (!label.queued) continue;
        view_set_label(graph, node, (rp_label){label.rhs, label.via, false}); /* hides its twins */
        rp_heap_sift_up(queue, queue->count++, calculate_key(search, graph, node, label.rhs));
    }
    for (size_t i = 0; i < queue->count; i++) {
        const rp_label label = view_label(graph, queue->items[i].item);
        view_set_label(graph, queue->items[i].item, (rp_label){label.rhs, label.via, true});
    }
    search->tidy_at = 2 * queue->count;
}

static void tidy_queue(rp_search *search, view *graph) {
    if (search->queue.count > search->tidy_at + LEAST_QUEUE_TO_TIDY) rebuild_queue(search, graph);
}

/* Any change to the graph calls for this, since the trail so far may no longer hold. */
static inline void abandon_walk(rp_search *search) { search->trail.count = 0; }

static void move_start(rp_search *search, view *graph, rp_node start) {
    if (start == search->start) return;
    search->km += view_estimate(graph, search->start, start);
    search->start = start;
    search->keys_aged = true;
    abandon_walk(search);
    if (search->km > MOST_KM) rebuild_queue(search, graph);
}

/* Takes notice that an arc into a node whose cost is `g` may have grown cheaper, or be new. */
static inline rp_status notice_cheaper_arc(rp_search *search, view *graph, rp_arc arc, int64_t g) {
    return improves(graph, arc, g) ? lower_vertex(search, graph, arc.node, g + arc.cost, arc.via)
                                   : RP_OK;
}

/* The same for every arc into a node. */
static inline rp_status notice_cheaper_arcs_into(rp_search *search, view *graph, rp_node node) {
    const int64_t g = rp_label_g(view_label(graph, node));
    if (g == RP_INFINITE) return RP_OK;
    view_arcs arcs;
    RP_TRY(view_arcs_in(graph, node, &arcs));
    for (rp_arc arc; view_next_arc(graph, &arcs, &arc);)
        RP_TRY(notice_cheaper_arc(search, graph, arc, g));
    return RP_OK;
}

/* The paper's rhs: the least arc plus g among a node's successors. */
static rp_status look_ahead(view *graph, rp_node node, bool free_arcs_too, rp_label *best) {
    view_arcs arcs;
    RP_TRY(view_arcs_out(graph, node, &arcs));
    *best = RP_UNREACHED;
    for (rp_arc arc; view_next_arc(graph, &arcs, &arc);) {
        const int64_t g = rp_label_g(view_label(graph, arc.node));
        if (g == RP_INFINITE || g + arc.cost >= best->rhs) continue;
        if (free_arcs_too || arc.cost > view_floor(graph, node, arc.node))
            *best = (rp_label){g + arc.cost, arc.via, false};
    }
    return RP_OK;
}

static rp_status update_vertex(rp_search *search, view *graph, rp_node node) {
    rp_label best;
    RP_TRY(look_ahead(graph, node, true, &best));
    if (best.rhs >= view_label(graph, node).rhs) return RP_OK;
    return lower_vertex(search, graph, node, best.rhs, best.via);
}

/* A node has lost its path to the goal. It takes another that is as cheap, or is wiped. A free arc
 * will not do: it may lead to a node whose own path runs through this one. */
static rp_status raise_vertex(rp_search *search, view *graph, rp_node node) {
    const rp_label label = view_label(graph, node);
    rp_label best;
    RP_TRY(look_ahead(graph, node, false, &best));
    if (best.rhs == label.rhs) {
        view_set_label(graph, node, (rp_label){label.rhs, best.via, label.queued});
        return RP_OK;
    }
    view_set_label(graph, node, RP_UNREACHED);
    search->keys_aged = true;
    return RP_ARRAY_PUSH(search->memory, search->wiped, node) ? RP_OK : RP_OUT_OF_MEMORY;
}

/* Raises every node whose path ran through a wiped one, and then finds each wiped node its rhs. */
static rp_status finish_raise(rp_search *search, view *graph, rp_meter *meter) {
    for (; search->spread < search->wiped.count; search->spread++) {
        if (!rp_meter_pay(meter, 2 * (uint64_t)RP_WORK_PER_NODE)) return RP_PENDING;
        /* Only one cursor may be open at a time, so the children are listed first. */
        rp_nodes *const children = &search->trail;
        view_arcs arcs;
        RP_TRY(view_arcs_in(graph, search->wiped.items[search->spread], &arcs));
        for (rp_arc arc; view_next_arc(graph, &arcs, &arc);)
            if (view_label(graph, arc.node).via == arc.via &&
                !RP_ARRAY_PUSH(search->memory, *children, arc.node))
                return RP_OUT_OF_MEMORY;
        while (children->count > 0)
            RP_TRY(raise_vertex(search, graph, children->items[--children->count]));
    }
    for (; search->healed < search->wiped.count; search->healed++) {
        if (!rp_meter_pay(meter, RP_WORK_PER_NODE)) return RP_PENDING;
        RP_TRY(update_vertex(search, graph, search->wiped.items[search->healed]));
    }
    search->wiped.count = search->spread = search->healed = 0;
    return RP_OK;
}

/* Whether the trail has come round to a node that it passed, by Brent's method. That takes free
 * arcs, one of which was closed while a raise went by. */
static inline bool trail_loops(const rp_nodes *trail, rp_node next, size_t *landmark) {
    while (2 * *landmark <= trail->count) *landmark *= 2;
    return trail->items[*landmark - 1] == next;
}

/* Follows the labels from the start for as long as they agree with today's costs. A walk that
 * sticks gives RP_NO_PATH, and its trail ends where it stuck. */
static rp_status walk(rp_search *search, view *graph, rp_meter *meter) {
    rp_nodes *const trail = &search->trail;
    if (trail->count == 0 && !RP_ARRAY_PUSH(search->memory, *trail, search->start))
        return RP_OUT_OF_MEMORY;
    rp_node node = trail->items[trail->count - 1];
    size_t landmark = 1;
    for (rp_label label = view_label(graph, node); label.via != RP_VIA_NONE;) {
        if (trail->count > search->paid_steps) {
            if (!rp_meter_pay(meter, RP_WORK_PER_STEP)) return RP_PENDING;
            search->paid_steps++;
        }
        rp_arc arc;
        RP_TRY(view_follow(graph, node, label.via, &arc));
        if (arc.cost == RP_INFINITE) return RP_NO_PATH;
        const rp_label next = view_label(graph, arc.node);
        if (next.rhs != label.rhs - arc.cost) return RP_NO_PATH;
        if (arc.cost == view_floor(graph, node, arc.node) &&
            trail_loops(trail, arc.node, &landmark))
            return RP_NO_PATH;
        if (!RP_ARRAY_PUSH(search->memory, *trail, arc.node)) return RP_OUT_OF_MEMORY;
        node = arc.node;
        label = next;
    }
    return RP_OK;
}

/* Leaves a cheapest path in the trail; its cost is the start's rhs. */
static rp_status find_path(rp_search *search, view *graph, rp_meter *meter) {
    tidy_queue(search, graph);
    for (;;) {
        RP_TRY(compute_shortest_path(search, graph, meter));
        if (view_label(graph, search->start).rhs == RP_INFINITE) return RP_NO_PATH;
        const rp_status walked = walk(search, graph, meter);
        if (walked != RP_PENDING) search->paid_steps = 0;
        if (walked != RP_NO_PATH) return walked;

        const rp_node stuck = search->trail.items[search->trail.count - 1];
        abandon_walk(search);
        RP_TRY(raise_vertex(search, graph, stuck));
        RP_TRY(finish_raise(search, graph, meter));
    }
}
