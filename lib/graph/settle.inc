/* Part of stored_search.c, whose steps it puts together in another way; see settle.h. */
#include "graph/settle.h"

enum {
    /* A repair's allowance is twice a search's `worth`, and here that is this share of the build.
     * Less wastes more on repairs that are given up; more gives up some that would have paid. */
    WORTH_SHARE = 4,
    /* A sweep must be able to do this much for each queued node, or a small budget would all go on
     * taking the queue over and handing it back. */
    WORK_TO_SWEEP = 2 * RP_WORK_PER_NODE
};

static rp_outcome begin_tree(rp_whole_tree *tree, rp_meter *meter) {
    view *const graph = &tree->search;
    rp_stored_search_begin(graph, (rp_goal_nodes){&tree->root, 1}, false);
    RP_DO(view_prepare(graph, true, meter));
    graph->search.guard = (rp_guard){};
    rp_search_begin(&graph->search, tree->root);
    graph->search.live = true;
    graph->margin = RP_INFINITE; /* past the root's rhs, which is never above 0 */
    tree->read = graph->graph->costlier.end;
    return RP_DONE;
}

/* An arc is raised even if it costs what it did: a raise may have missed it while it was closed. */
static rp_outcome raise_costlier_arcs(rp_whole_tree *tree, rp_meter *meter) {
    view *const graph = &tree->search;
    rp_search *const search = &graph->search;
    const rp_journal *const journal = &graph->graph->costlier;
    if (!rp_journal_holds(journal, tree->read)) return RP_START_OVER;
    for (; tree->read < journal->end; tree->read++) {
        const rp_arc_id id = (rp_arc_id)rp_journal_at(journal, tree->read);
        const rp_node tail = graph->graph->arcs.items[id].end[RP_OUT];
        const bool in_tree = view_label(graph, tail).via == id;
        RP_DO(count_ahead(search, search->wiped.count * WORK_PER_RAISE));
        if (!rp_meter_pay(meter, in_tree ? RP_WORK_PER_NODE : RP_WORK_PER_STEP)) return RP_PAUSED;
        if (in_tree) RP_DO(raise_vertex(search, graph, tail));
    }
    return finish_raise(search, graph, meter);
}

static rp_outcome lower_all(rp_search *search, view *graph, rp_meter *meter) {
    if (search->queue.count > 0 &&
        meter->spent + search->queue.count * WORK_TO_SWEEP < meter->checkpoint)
        RP_DO(rp_sweep(graph, meter));
    while (search->queue.count > 0) RP_DO(expand_top(search, graph, meter));
    search->keys_aged = false;
    return RP_DONE;
}

static rp_outcome settle(rp_whole_tree *tree, rp_meter *meter) {
    view *const graph = &tree->search;
    rp_search *const search = &graph->search;
    RP_DO(search->live ? view_prepare(graph, false, meter) : begin_tree(tree, meter));
    RP_DO(seed_goals(search, graph, meter));
    RP_DO(notice_potentials(search, graph, meter));
    RP_DO(raise_costlier_arcs(tree, meter));
    RP_DO(notice_cheaper_arcs(search, graph, meter));
    const uint64_t before = meter->spent;
    const rp_outcome outcome = lower_all(search, graph, meter);
    /* Lowering that grows the tree makes a new search costlier too. */
    search->lowering += meter->spent - before;
    search->worth = RP_MAX(search->worth, search->lowering / WORTH_SHARE);
    if (outcome == RP_DONE) search->lowering = 0;
    return outcome;
}

rp_outcome rp_settle_tree(rp_whole_tree *tree, rp_node root, const int64_t *potentials,
                          rp_meter *meter) {
    view *const graph = &tree->search;
    rp_search *const search = &graph->search;
    search->live &= root == tree->root;
    tree->root = root;
    /* Any edit may have changed the potentials, and so the keys of a search that was paused. */
    graph->keys_stale |= search->version != view_version(graph) && search->queue.count > 0 &&
                         (potentials || graph->heuristic.potentials);
    graph->heuristic.potentials = potentials;
    for (;;) {
        const rp_outcome outcome = settle(tree, meter);
        search->version = view_version(graph);
        if (outcome == RP_DONE || outcome == RP_PAUSED) return outcome;
        search->live = false;
        if (outcome == RP_NO_MEMORY) return outcome;
    }
}
