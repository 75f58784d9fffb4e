#include "graph/stored_search.h"

enum {
    /* A search by landmarks is quick, but leaves few labels to repair from. Goals that need one
     * search after another are better off with a wide one. More helps in light traffic, and fewer
     * in heavy. */
    MOST_GUIDED_SEARCHES = 3,
    /* Landmarks know the islands that they were built with, so the glance for one waits this long.
     * Less adds it to more short queries, and more delays it where arcs have closed since. */
    WORK_BEFORE_GLANCE = 512 * RP_WORK_PER_NODE,
    /* A corridor that has taken this much is wide enough for a sweep. More suits roads, and less
     * suits graphs that landmarks fit badly. */
    MOST_CORRIDOR_WORK = 4096 * RP_WORK_PER_NODE
};

typedef rp_stored_search view;
typedef rp_arc_span view_arcs;

static inline rp_side outward(const view *graph) { return graph->inward == RP_IN ? RP_OUT : RP_IN; }

static inline rp_label view_label(const view *graph, rp_node node) {
    return rp_labels_get(&graph->labels, node);
}

static inline void view_set_label(view *graph, rp_node node, rp_label label) {
    rp_labels_set(&graph->labels, node, label);
}

static inline int64_t view_estimate(const view *graph, rp_node from, rp_node to) {
    const bool turned = graph->inward == RP_OUT;
    return rp_graph_estimate(&graph->heuristic, turned ? to : from, turned ? from : to);
}

static inline rp_outcome view_arcs_in(const view *graph, rp_node node, view_arcs *arcs) {
    *arcs = rp_graph_arcs(graph->graph, graph->inward, node);
    const int64_t rhs = view_label(graph, node).rhs;
    return rhs != RP_INFINITE && rp_has_drifted(rhs) ? RP_OVERFLOWED : RP_DONE;
}

static inline rp_outcome view_arcs_out(const view *graph, rp_node node, view_arcs *arcs) {
    *arcs = rp_graph_arcs(graph->graph, outward(graph), node);
    return RP_DONE;
}

static inline bool view_next_arc(const view *, view_arcs *arcs, rp_arc *arc) {
    return rp_take_arc(arcs, arc);
}

static inline rp_outcome view_follow(const view *graph, rp_node, uint32_t via, rp_arc *arc) {
    const rp_stored_arc *const stored = &graph->graph->arcs.items[via];
    *arc = (rp_arc){stored->end[graph->inward], via, stored->cost};
    return RP_DONE;
}

static inline int64_t view_floor(const view *graph, rp_node from, rp_node to) {
    return graph->heuristic.potentials ? view_estimate(graph, from, to) : 0;
}

static inline bool view_is_goal(const view *graph, rp_node node) {
    return graph->labels.nodes.items[node].is_goal;
}

#define VIEW_HAS_NEGATIVE_COSTS
#include "search/best_first.inc"
#include "search/dstar_lite.inc"

rp_stored_search rp_stored_search_make(const rp_graph *graph, rp_memory *memory,
                                       rp_algorithm algorithm) {
    return (rp_stored_search){.graph = graph,
                              .algorithm = algorithm,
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
}

void rp_stored_search_begin(rp_stored_search *search, rp_goal_nodes goals, bool pursuit) {
    search->goals = goals;
    search->searches = 0;
    search->shuns_landmarks = false;
    search->inward = pursuit ? RP_OUT : RP_IN;
    search->search.live = false;
}

/* Until the goals change. */
static void shun_landmarks(view *graph) {
    graph->shuns_landmarks = true;
    graph->heuristic.landmarks = (rp_graph_landmarks){};
}

static rp_outcome view_prepare(view *graph, bool clear, rp_meter *meter) {
    RP_DO(rp_labels_prepare(&graph->labels, graph->search.memory, graph->graph->node_count, clear,
                            meter));
    if (!clear) return RP_DONE;
    graph->read = graph->graph->cheaper.end;
    graph->seeded = 0;
    if (graph->searches++ >= MOST_GUIDED_SEARCHES) shun_landmarks(graph);
    graph->detour_waste = 0;
    graph->margin = 0;
    graph->sweep.serial = 0;
    graph->keys_stale = false;
    if (graph->heuristic.fallen) graph->heuristic.fallen->count = 0;
    return RP_DONE;
}

static rp_outcome view_node(view *, uint64_t place, rp_node *node) {
    *node = (rp_node)place;
    return RP_DONE;
}

static uint64_t view_version(const view *graph) { return graph->graph->version; }

static int64_t view_rounding(const view *graph) {
    return graph->heuristic.rate > 0 ? RP_ESTIMATE_ROUNDING : 0;
}

static rp_outcome seed_goals(rp_search *search, view *graph, rp_meter *meter) {
    for (; graph->seeded < graph->goals.count; graph->seeded++) {
        if (!rp_meter_pay(meter, WORK_PER_GOAL)) return RP_PAUSED;
        const rp_node goal = graph->goals.items[graph->seeded];
        RP_DO(add_goal(search, graph, goal));
        graph->labels.nodes.items[goal].is_goal = true;
    }
    return RP_DONE;
}

/* A node whose potential has fallen has too high a key. In a pursuit, a fall at the focus leaves
 * every key too high. */
static rp_outcome notice_potentials(rp_search *search, view *graph, rp_meter *meter) {
    rp_nodes *const fallen = graph->heuristic.fallen;
    for (; fallen && fallen->count > 0; fallen->count--) {
        if (!rp_meter_pay(meter, WORK_PER_REKEY)) return RP_PAUSED;
        const rp_node node = fallen->items[fallen->count - 1];
        const rp_label label = view_label(graph, node);
        search->keys_aged = true;
        if (graph->inward == RP_OUT)
            graph->keys_stale = true;
        else if (label.queued)
            RP_DO(lower_vertex(search, graph, node, label.rhs, label.via));
    }
    if (graph->keys_stale) RP_DO(rebuild_queue(search, graph, meter));
    graph->keys_stale = false;
    return RP_DONE;
}

static rp_outcome notice_cheaper_arcs(rp_search *search, view *graph, rp_meter *meter) {
    const rp_journal *const journal = &graph->graph->cheaper;
    if (!rp_journal_holds(journal, graph->read)) return RP_START_OVER;
    RP_DO(count_ahead(search, (journal->end - graph->read) * RP_WORK_PER_STEP));
    for (; graph->read < journal->end; graph->read++) {
        if (!rp_meter_pay(meter, RP_WORK_PER_STEP)) return RP_PAUSED;
        const rp_arc_id id = (rp_arc_id)rp_journal_at(journal, graph->read);
        const rp_stored_arc *const arc = &graph->graph->arcs.items[id];
        const int64_t g = rp_label_g(view_label(graph, arc->end[graph->inward]));
        if (g != RP_INFINITE && arc->cost != RP_CLOSED)
            RP_DO(notice_cheaper_arc(search, graph,
                                     (rp_arc){arc->end[outward(graph)], id, arc->cost}, g));
    }
    return RP_DONE;
}

/* Lifts the limit of a turn. True if that is what stopped the job, and not the call's budget. */
static bool turn_ran_out(rp_outcome outcome, rp_meter *meter) {
    rp_meter_begin_turn(meter, RP_NO_LIMIT);
    return outcome == RP_PAUSED && !meter->exhausted;
}

static rp_outcome search_corridor_for(view *graph, uint64_t work, rp_meter *meter) {
    rp_meter_begin_turn(meter, work);
    const rp_outcome outcome = rp_search_corridor(graph, meter);
    return turn_ran_out(outcome, meter) ? RP_DONE : outcome;
}

/* As find_path(), with a detour in place of raising. Detours grow longer as costlier arcs pile up;
 * once they have wasted half of what a new search would take, it is time for one. Out of a corridor
 * a single detour may waste far more, and so is cut short. */
static rp_outcome find_path_by_detour(rp_search *search, view *graph, rp_query *query) {
    bool settled;
    RP_DO(lower_and_walk(search, graph, query, &settled));
    if (settled) return RP_DONE;
    if (2 * graph->detour_waste > search->worth) return RP_START_OVER;
    if (graph->heuristic.landmarks.rows)
        rp_meter_begin_turn(query->meter, search->worth + 2 * query->held_steps * RP_WORK_PER_NODE);
    const rp_outcome outcome = rp_detour(graph, query);
    graph->took_detour = !turn_ran_out(outcome, query->meter);
    return graph->took_detour ? outcome : RP_START_OVER;
}

static rp_outcome view_find_path(view *graph, rp_query *query) {
    rp_search *const search = &graph->search;
    rp_meter *const meter = query->meter;
    RP_DO(seed_goals(search, graph, meter));
    RP_DO(notice_potentials(search, graph, meter));
    RP_DO(notice_cheaper_arcs(search, graph, meter));

    const bool short_cuts = !query->resumed && graph->inward == RP_IN;
    const bool automatic = short_cuts && graph->algorithm == RP_AUTO;
    const bool in_bulk = short_cuts && graph->algorithm != RP_DSTAR_LITE_PER_NODE;
    const bool narrow =
        in_bulk && graph->heuristic.landmarks.sharp && start_cost(search, graph) == RP_INFINITE;
    if (narrow) RP_DO(search_corridor_for(graph, WORK_BEFORE_GLANCE, meter));
    if (automatic && start_cost(search, graph) == RP_INFINITE) {
        if (!rp_meter_pay(meter, RP_WORK_PER_UNIT)) return RP_PAUSED;
        if (rp_is_marooned(graph, search->start)) return RP_UNREACHABLE;
    }
    if (narrow) RP_DO(search_corridor_for(graph, MOST_CORRIDOR_WORK, meter));
    if (in_bulk) RP_DO(rp_sweep(graph, meter));
    return automatic && graph->goals.count == 1 ? find_path_by_detour(search, graph, query)
                                                : find_path(search, graph, query);
}

/* As it does in open country, and on an island that has no landmark. One goal stands for all. */
static bool line_beats_landmarks(const view *graph, rp_node start) {
    if (!graph->heuristic.landmarks.rows) return false;
    const rp_node goal = graph->goals.items[0];
    return rp_line_estimate(&graph->heuristic, start, goal) > view_estimate(graph, start, goal);
}

rp_outcome rp_stored_search_answer(rp_stored_search *search, rp_node start,
                                   rp_graph_heuristic heuristic, rp_query *query) {
    const rp_graph_heuristic old = search->heuristic;
    /* A lower rate is still a true one, and keeping it in a pause spares new keys. */
    if (query->resumed && search->search.live && !old.potentials)
        heuristic.rate = RP_MIN(heuristic.rate, old.rate);
    search->heuristic = heuristic;
    if (search->shuns_landmarks || (!search->search.live && line_beats_landmarks(search, start)))
        shun_landmarks(search);
    search->keys_stale |= heuristic.rate != old.rate || heuristic.revision != old.revision ||
                          search->heuristic.landmarks.revision != old.landmarks.revision;
    search->took_detour = false;
    return answer_query(&search->search, search, start, query);
}

rp_outcome rp_stored_search_trace(const rp_stored_search *search, rp_nodes *arcs) {
    if (search->took_detour) return rp_detour_trace(search, arcs);
    const rp_nodes *const trail = &search->search.trail;
    if (!RP_ARRAY_RESERVE(search->search.memory, *arcs, trail->count)) return RP_NO_MEMORY;
    for (arcs->count = 0; arcs->count + 1 < trail->count; arcs->count++)
        arcs->items[arcs->count] = view_label(search, trail->items[arcs->count]).via;
    if (search->inward == RP_OUT) rp_nodes_reverse(arcs);
    return RP_DONE;
}

#include "graph/settle.inc"
