/* D* Lite (Koenig and Likhachev, 2002), one node at a time. Include best_first.inc first.
 *
 * It departs from the paper in one respect: an arc that grows costlier is ignored. The labels stay
 * lower bounds, so a walk from the start that finds each arc as costly as they say is a cheapest
 * path. Only where a walk sticks are labels raised.
 *
 * answer_query() is the way in. Besides what search.h lists, the view defines these. */

/* Makes room for the graph's labels, and clears them if asked to. It may pause. */
static rp_outcome view_prepare(view *graph, bool clear, rp_meter *meter);
static rp_outcome view_node(view *graph, uint64_t place, rp_node *node);
static uint64_t view_version(const view *graph);
/* By how much the estimates may miss the triangle inequality. */
static int64_t view_rounding(const view *graph);
/* Adds the goals that are not yet in, notices cheaper arcs, and calls find_path(). */
static rp_outcome view_find_path(view *graph, rp_query *query);

enum {
    WORK_PER_GOAL = RP_WORK_PER_NODE / 4,
    WORK_PER_REKEY = 2,                      /* in a rebuild */
    WORK_PER_RAISE = 3 * RP_WORK_PER_NODE,   /* for a wiped node, until it has an rhs again */
    LEAST_ALLOWANCE = 64 * RP_WORK_PER_NODE, /* a smaller repair is not worth losing labels for */
    LEAST_QUEUE_TO_TIDY = 256,               /* more saves rebuilds, and deepens the heap */
    /* In a pause the focus waits for this much work for each queued node, so that new keys take at
     * most a third of the budget. More widens the search while the start is elsewhere. */
    WORK_TO_MOVE_FOCUS = 3 * RP_WORK_PER_NODE
};
constexpr int64_t MOST_KM = INT64_C(1)
                            << 60; /* leaves room in a key for a cost and two estimates */

static void book_work(rp_search *search, const rp_meter *meter) {
    const uint64_t work = meter->spent - search->booked;
    *(search->has_stuck ? &search->guard.spent : &search->lowering) += work;
    search->worth = RP_MAX(search->worth, search->lowering);
    search->focus_work += work;
    search->booked = meter->spent;
}

/* Asks to start over if the repair would pass its allowance with so much more work. */
static inline rp_outcome count_ahead(const rp_search *search, uint64_t work) {
    const uint64_t allowance =
        rp_guard_allowance(search->guard, LEAST_ALLOWANCE + 2 * search->worth);
    return search->guard.spent + work > allowance ? RP_START_OVER : RP_DONE;
}

/* Leaves one entry for each queued node, with today's key and km at zero. It cannot pause. */
static rp_outcome rebuild_queue(rp_search *search, view *graph, rp_meter *meter) {
    rp_heap *const queue = &search->queue;
    const size_t count = queue->count;
    if (!rp_meter_charge_if_affordable(meter, count * WORK_PER_REKEY)) return RP_START_OVER;
    search->km = 0;
    search->slack = view_estimate(graph, search->focus, search->start);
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
    search->tidy_at = 2 * queue->count + LEAST_QUEUE_TO_TIDY;
    return RP_DONE;
}

/* Moving the focus ages every key, which a small budget might never get past. */
static rp_outcome move_start(rp_search *search, view *graph, rp_node start, const rp_query *query) {
    const size_t queued = search->queue.count;
    if (start != search->focus &&
        (!query->resumed || search->focus_work >= queued * WORK_TO_MOVE_FOCUS)) {
        search->km += view_estimate(graph, search->focus, start) + view_rounding(graph);
        search->focus = start;
        search->focus_work = 0;
        search->keys_aged = true;
    }
    search->start = start;
    search->slack = view_estimate(graph, search->focus, start);
    if (search->tidy_at == 0 && search->mended && !query->resumed)
        search->tidy_at = 2 * queued + LEAST_QUEUE_TO_TIDY;
    const bool untidy = search->tidy_at > 0 && queued > search->tidy_at && !query->resumed;
    return untidy || search->km > MOST_KM ? rebuild_queue(search, graph, query->meter) : RP_DONE;
}

/* Takes notice that an arc into a node whose cost is `g` may have grown cheaper, or be new. */
static inline rp_outcome notice_cheaper_arc(rp_search *search, view *graph, rp_arc arc, int64_t g) {
    return improves(graph, arc, g) ? lower_vertex(search, graph, arc.node, g + arc.cost, arc.via)
                                   : RP_DONE;
}

/* The same for every arc into a node. */
static inline rp_outcome notice_cheaper_arcs_into(rp_search *search, view *graph, rp_node node) {
    const int64_t g = rp_label_g(view_label(graph, node));
    if (g == RP_INFINITE) return RP_DONE;
    view_arcs arcs;
    RP_DO(view_arcs_in(graph, node, &arcs));
    for (rp_arc arc; view_next_arc(graph, &arcs, &arc);)
        RP_DO(notice_cheaper_arc(search, graph, arc, g));
    return RP_DONE;
}

/* The paper's rhs: the least arc plus g among a node's successors. */
static rp_outcome look_ahead(view *graph, rp_node node, bool free_arcs_too, rp_label *best) {
    view_arcs arcs;
    RP_DO(view_arcs_out(graph, node, &arcs));
    *best = view_is_goal(graph, node) ? (rp_label){0, RP_VIA_NONE, false} : RP_UNREACHED;
    for (rp_arc arc; view_next_arc(graph, &arcs, &arc);) {
        const int64_t g = rp_label_g(view_label(graph, arc.node));
        if (g == RP_INFINITE || g + arc.cost >= best->rhs) continue;
        if (free_arcs_too || arc.cost > view_floor(graph, node, arc.node))
            *best = (rp_label){g + arc.cost, arc.via, false};
    }
    return RP_DONE;
}

static rp_outcome update_vertex(rp_search *search, view *graph, rp_node node) {
    rp_label best;
    RP_DO(look_ahead(graph, node, true, &best));
    if (best.rhs >= view_label(graph, node).rhs) return RP_DONE;
    return lower_vertex(search, graph, node, best.rhs, best.via);
}

/* A node has lost its path to the goal. It takes another that is as cheap, or is wiped. A free arc
 * will not do: it may lead to a node whose own path runs through this one. */
static rp_outcome raise_vertex(rp_search *search, view *graph, rp_node node) {
    const rp_label label = view_label(graph, node);
    if (label.rhs == RP_INFINITE) return RP_DONE; /* parallel arcs list a child twice */
    rp_label best;
    RP_DO(look_ahead(graph, node, false, &best));
    if (best.rhs == label.rhs) {
        view_set_label(graph, node, (rp_label){label.rhs, best.via, label.queued});
        return RP_DONE;
    }
    view_set_label(graph, node, RP_UNREACHED);
    search->keys_aged = true;
    return RP_ARRAY_PUSH(search->memory, search->wiped, node) ? RP_DONE : RP_NO_MEMORY;
}

/* Raises every node whose path ran through a wiped one, and then finds each wiped node its rhs. */
static rp_outcome finish_raise(rp_search *search, view *graph, rp_meter *meter) {
    for (; search->spread < search->wiped.count; search->spread++) {
        RP_DO(count_ahead(search, search->wiped.count * WORK_PER_RAISE));
        if (!rp_meter_pay(meter, WORK_PER_RAISE - RP_WORK_PER_NODE)) return RP_PAUSED;
        /* Only one cursor may be open at a time, so the children are listed first. */
        rp_nodes *const children = &search->trail;
        children->count = 0;
        view_arcs arcs;
        RP_DO(view_arcs_in(graph, search->wiped.items[search->spread], &arcs));
        for (rp_arc arc; view_next_arc(graph, &arcs, &arc);)
            if (view_label(graph, arc.node).via == arc.via &&
                !RP_ARRAY_PUSH(search->memory, *children, arc.node))
                return RP_NO_MEMORY;
        charge_for_arcs(meter, children->count * ARCS_PAID_FOR / 2);
        while (children->count > 0)
            RP_DO(raise_vertex(search, graph, children->items[--children->count]));
    }
    for (; search->healed < search->wiped.count; search->healed++) {
        if (!rp_meter_pay(meter, RP_WORK_PER_NODE)) return RP_PAUSED;
        RP_DO(update_vertex(search, graph, search->wiped.items[search->healed]));
    }
    search->wiped.count = search->spread = search->healed = 0;
    return RP_DONE;
}

/* Whether the trail has come round to a node that it passed, by Brent's method. That takes free
 * arcs, one of which was closed while a raise went by. */
static inline bool trail_loops(const rp_nodes *trail, rp_node next, size_t *landmark) {
    while (2 * *landmark <= trail->count) *landmark *= 2;
    return trail->items[*landmark - 1] == next;
}

/* Follows the labels from the start for as long as they agree with today's costs, and charges for
 * that. Unless it has `arrived`, the trail ends where it stuck. */
static rp_outcome walk(rp_search *search, view *graph, rp_meter *meter, bool *arrived) {
    if (!rp_meter_pay(meter, RP_WORK_PER_STEP)) return RP_PAUSED;
    rp_nodes *const trail = &search->trail;
    trail->count = 0;
    rp_node node = search->start;
    size_t landmark = 1;
    for (rp_label label = view_label(graph, node);;) {
        if (!RP_ARRAY_PUSH(search->memory, *trail, node)) return RP_NO_MEMORY;
        *arrived = label.via == RP_VIA_NONE;
        if (*arrived) break;
        rp_arc arc;
        RP_DO(view_follow(graph, node, label.via, &arc));
        if (arc.cost == RP_INFINITE) break;
        const rp_label next = view_label(graph, arc.node);
        if (next.rhs != label.rhs - arc.cost) break;
        if (arc.cost == view_floor(graph, node, arc.node) &&
            trail_loops(trail, arc.node, &landmark))
            break;
        node = arc.node;
        label = next;
    }
    RP_ASSERT(!*arrived || view_label(graph, node).rhs == 0);
    rp_meter_charge(meter, (trail->count - 1) * RP_WORK_PER_STEP);
    return RP_DONE;
}

/* Lowers and walks. Unless that has `settled` the query, the trail ends where the walk stuck. */
static rp_outcome lower_and_walk(rp_search *search, view *graph, rp_query *query, bool *settled) {
    RP_DO(compute_shortest_path(search, graph, query->meter));
    query->cost = start_cost(search, graph);
    if (query->cost == RP_INFINITE) return RP_UNREACHABLE;
    *settled = query->cost == query->upper_bound || query->bound_only;
    if (!*settled) RP_DO(walk(search, graph, query->meter, settled));
    book_work(search, query->meter);
    search->has_stuck |= !*settled;
    return RP_DONE;
}

/* The paper's Main. Leaves a cheapest path in the trail. */
static rp_outcome find_path(rp_search *search, view *graph, rp_query *query) {
    for (;;) {
        bool settled;
        RP_DO(lower_and_walk(search, graph, query, &settled));
        if (settled) return RP_DONE;
        if (rp_guard_waits(&search->guard, view_version(graph), 2 * search->worth, query->meter))
            return RP_PAUSED;
        RP_DO(count_ahead(search, 0));
        RP_DO(raise_vertex(search, graph, search->trail.items[search->trail.count - 1]));
        RP_DO(finish_raise(search, graph, query->meter));
    }
}

static rp_outcome carry_on(rp_search *search, view *graph, uint64_t place, rp_query *query) {
    rp_meter *const meter = query->meter;
    query->from_scratch |= !search->live;
    RP_DO(view_prepare(graph, !search->live, meter));
    rp_node start;
    RP_DO(view_node(graph, place, &start));
    if (!search->live) {
        rp_search_begin(search, start);
        search->live = true;
        search->version = view_version(graph);
    }
    search->mended |= search->version != view_version(graph) || start != search->start;
    search->bound = query->bound_only ? query->upper_bound : RP_INFINITE;
    search->booked = meter->spent;
    rp_outcome outcome = finish_raise(search, graph, meter);
    if (outcome == RP_DONE) outcome = move_start(search, graph, start, query);
    if (outcome == RP_DONE) outcome = view_find_path(graph, query);
    book_work(search, meter);
    return outcome;
}

/* Answers a query from the start with this place, and starts over where that is faster. */
static rp_outcome answer_query(rp_search *search, view *graph, uint64_t place, rp_query *query) {
    if (!query->resumed) {
        search->guard = (rp_guard){};
        search->has_stuck = false;
        search->lowering = 0;
    }
    for (;;) {
        const rp_outcome outcome = carry_on(search, graph, place, query);
        /* Labels from before a change may overflow where today's costs would not. */
        const bool too_stale = outcome == RP_OVERFLOWED && search->version != view_version(graph);
        if (outcome != RP_START_OVER && !too_stale) return outcome;
        search->live = false;
        search->guard = rp_guard_restarted(search->guard);
    }
}
