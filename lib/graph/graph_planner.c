/* The calls of graph_planner.h. */
#include "graph/planner.h"

static const rp_graph_path no_path = {.cost = RP_INFINITE};

static rp_outcome lend_arcs(void *context, rp_node node, bool inward, rp_arc_span *arcs) {
    const rp_graph_planner *const planner = context;
    *arcs = rp_graph_arcs(planner->graph, inward ? RP_IN : RP_OUT, node);
    return RP_DONE;
}

static int64_t named_estimate(const rp_graph_planner *planner, rp_node from, rp_node to) {
    rp_heuristic heuristic = planner->def.guidance.heuristic;
    if (heuristic == RP_HEURISTIC_CUSTOM)
        return planner->def.estimate(planner->def.context, from, to);
    if (heuristic == RP_HEURISTIC_ZERO || planner->graph->positions.count == 0) return 0;
    if (heuristic == RP_HEURISTIC_DEFAULT) heuristic = RP_HEURISTIC_EUCLIDEAN;
    return rp_price_length(rp_graph_length(planner->graph, heuristic, from, to),
                           rp_graph_rate(planner->graph, heuristic));
}

static int64_t estimate(void *context, rp_node from, rp_node to) {
    const rp_graph_planner *const planner = context;
    const int64_t named = named_estimate(planner, from, to);
    if (!planner->landmarks.rows) return named;
    const int64_t by_landmarks = rp_landmarks_estimate(&planner->landmarks, from, to);
    return RP_MAX(named, by_landmarks);
}

static bool takes_landmarks(const rp_graph_planner_def *def) {
    switch (def->algorithm) {
    case RP_DIJKSTRA:
    case RP_BIDIRECTIONAL_DIJKSTRA:
    case RP_BELLMAN_FORD:
    case RP_BREADTH_FIRST:
    case RP_DEPTH_FIRST: return false;
    default: return def->guidance.heuristic == RP_HEURISTIC_DEFAULT;
    }
}

rp_graph_planner_def rp_graph_planner_defaults() {
    return (rp_graph_planner_def){.algorithm = RP_AUTO};
}

rp_status rp_graph_planner_create(const rp_graph *graph, const rp_graph_planner_def *def,
                                  rp_graph_planner **planner) {
    if (planner) *planner = nullptr;
    if (!graph || !def || !planner) return RP_INVALID_ARGUMENT;
    if (def->index && def->index->graph != graph) return RP_INVALID_ARGUMENT;
    RP_TRY(rp_guidance_check(def->guidance, def->algorithm, def->estimate != nullptr));
    if (def->algorithm == RP_JPS || def->algorithm == RP_HIERARCHICAL) return RP_UNSUPPORTED;
    rp_memory memory;
    rp_graph_planner *const made =
        rp_allocate_owner(&memory, graph->memory.allocator, sizeof *made, def->reserve);
    if (!made) return RP_OUT_OF_MEMORY;

    rp_guidance guidance = def->guidance;
    guidance.consistent |= guidance.heuristic != RP_HEURISTIC_CUSTOM;
    const rp_any_graph view = {made, lend_arcs, estimate};
    const rp_bellman_ford idle = {.graph = graph, .memory = &made->memory};
    *made = (rp_graph_planner){
        .graph = graph,
        .memory = memory,
        .def = *def,
        .session = rp_session_make(&rp_graph_planner_ops, made, &made->memory),
        .search = rp_stored_search_make(graph, &made->memory, def->algorithm),
        .classic = rp_classic_make(view, &made->memory, def->algorithm, guidance),
        .potentials = idle,
        .from_source = idle};
    if (!takes_landmarks(def)) made->def.index = nullptr;
    rp_graph_planner_reset(made);
    *planner = made;
    return RP_OK;
}

static void release_route(rp_memory *memory, const rp_route *route) {
    RP_ARRAY_RELEASE(memory, route->nodes);
    RP_ARRAY_RELEASE(memory, route->arcs);
}

void rp_graph_planner_destroy(rp_graph_planner *planner) {
    if (!planner) return;
    rp_session_destroy(&planner->session);
    rp_stored_search_destroy(&planner->search);
    rp_classic_destroy(&planner->classic);
    rp_bellman_ford_destroy(&planner->potentials);
    rp_bellman_ford_destroy(&planner->from_source);
    release_route(&planner->memory, &planner->paths[0]);
    release_route(&planner->memory, &planner->paths[1]);
    release_route(&planner->memory, &planner->cycle);
    rp_release_owner(planner->memory, planner, sizeof *planner);
}

void rp_graph_planner_set_budget(rp_graph_planner *planner, rp_budget budget) {
    if (planner) planner->session.budget = budget;
}

void rp_graph_planner_reset(rp_graph_planner *planner) {
    if (!planner) return;
    rp_session_reset(&planner->session);
    planner->debt = 0;
    planner->potentials.phase = planner->from_source.phase = RP_NOT_BEGUN;
    planner->ran = (rp_stats){.algorithm = rp_first_algorithm(planner->def.algorithm)};
}

size_t rp_graph_planner_memory(const rp_graph_planner *planner) {
    return planner ? planner->memory.asked : 0;
}

static void lend_route(const rp_route *route, size_t first, int64_t cost, rp_graph_path *path) {
    const size_t count = route->arcs.count - first;
    *path = (rp_graph_path){
        route->nodes.items + first, count + 1, route->arcs.items + first, count, cost, path->stats};
}

/* Hands over any cycle that Bellman-Ford found. */
static rp_status report(rp_graph_planner *planner, const rp_bellman_ford *search,
                        rp_outcome outcome, const rp_query *query, rp_graph_path *path) {
    path->stats.work = rp_units_of(rp_meter_paid(query->meter));
    path->stats.from_scratch = query->from_scratch;
    if (outcome != RP_CYCLE_FOUND) return rp_status_of(outcome);
    const rp_nodes *const arcs = &search->arcs;
    const rp_node first = planner->graph->arcs.items[arcs->items[0]].end[RP_OUT];
    if (!RP_ARRAY_ASSIGN(&planner->memory, planner->cycle.arcs, arcs->items, arcs->count) ||
        rp_route_add_nodes(planner, &planner->cycle, first) != RP_DONE)
        return RP_OUT_OF_MEMORY;
    lend_route(&planner->cycle, 0, rp_graph_cost_of(planner->graph, arcs->items, arcs->count),
               path);
    return RP_NEGATIVE_CYCLE;
}

static rp_status check_query(const rp_graph_planner *planner, rp_node start, rp_goal_nodes goals) {
    const rp_graph *const graph = planner->graph;
    const rp_algorithm algorithm = planner->def.algorithm;
    if (!goals.items || goals.count == 0) return RP_INVALID_ARGUMENT;
    if (start >= graph->node_count) return RP_START_OUTSIDE;
    for (size_t i = 0; i < goals.count; i++)
        if (goals.items[i] >= graph->node_count) return RP_GOAL_OUTSIDE;
    const bool takes_negative = rp_repairs(algorithm) || algorithm == RP_BELLMAN_FORD;
    return graph->negative_count == 0 || takes_negative ? RP_OK : RP_NEGATIVE_COST;
}

rp_status rp_graph_plan_to_any(rp_graph_planner *planner, rp_node_id start, const rp_node_id *goals,
                               size_t count, rp_graph_path *path) {
    if (path) *path = no_path;
    if (!planner || !path) return RP_INVALID_ARGUMENT;
    path->stats.algorithm = planner->ran.algorithm;
    planner->goals = (rp_goal_nodes){goals, count};
    RP_TRY(check_query(planner, start, planner->goals));

    rp_session *const session = &planner->session;
    /* The searches that do not repair begin anew after any change. */
    const rp_graph *const graph = planner->graph;
    const uint64_t cheaper =
        rp_repairs(planner->def.algorithm) ? graph->cheapened_at : graph->version;
    const rp_request request = {start,
                                goals,
                                count * sizeof *goals,
                                {graph->version, cheaper},
                                rp_pursuit_by(planner->def.algorithm)};
    rp_meter meter = rp_session_begin_call(session);
    rp_query query = rp_query_on(&meter);
    const rp_outcome outcome = rp_session_answer(session, &request, &query);
    path->stats = planner->ran;
    rp_session_end_call(session, &meter, outcome == RP_PAUSED);
    const rp_status status = report(planner, &planner->from_source, outcome, &query, path);
    if (status == RP_OK || status == RP_NO_PATH || status == RP_NEGATIVE_CYCLE)
        path->stats.path_changed = rp_kept_path_hand_over(&session->path, status == RP_OK);
    if (status == RP_OK)
        lend_route(&planner->paths[session->path.buffer], session->path.first, session->path.cost,
                   path);
    return status;
}

rp_status rp_graph_plan(rp_graph_planner *planner, rp_node_id start, rp_node_id goal,
                        rp_graph_path *path) {
    return rp_graph_plan_to_any(planner, start, &goal, 1, path);
}

rp_status rp_graph_distances(rp_graph_planner *planner, rp_node_id source, int64_t *costs,
                             rp_arc_id *last_arcs, rp_graph_path *cycle) {
    if (cycle) *cycle = no_path;
    if (!planner || !costs || !cycle) return RP_INVALID_ARGUMENT;
    const size_t count = planner->graph->node_count;
    if (source >= count) return RP_START_OUTSIDE;
    cycle->stats.algorithm = RP_BELLMAN_FORD;
    rp_bellman_ford *const search = &planner->from_source;
    rp_meter meter = rp_meter_start(planner->session.budget, planner->debt);
    rp_query query = rp_query_on(&meter);
    const rp_outcome outcome =
        rp_bellman_ford_from(search, source, (rp_goal_nodes){nullptr, 0}, &query);
    planner->debt = outcome == RP_PAUSED ? rp_meter_debt(&meter) : 0;
    RP_TRY(report(planner, search, outcome, &query, cycle));
    memcpy(costs, search->costs.items, count * sizeof *costs);
    for (rp_node node = 0; last_arcs && node < count; node++)
        last_arcs[node] = rp_bellman_ford_last_arc(search, node);
    return RP_OK;
}

rp_status rp_graph_find_negative_cycle(rp_graph_planner *planner, rp_graph_path *cycle) {
    if (cycle) *cycle = no_path;
    if (!planner || !cycle) return RP_INVALID_ARGUMENT;
    cycle->stats.algorithm = RP_BELLMAN_FORD;
    if (planner->graph->negative_count == 0) return RP_OK;
    rp_meter meter = rp_meter_start(planner->session.budget, planner->debt);
    rp_query query = rp_query_on(&meter);
    const rp_outcome outcome = rp_bellman_ford_potentials(&planner->potentials, &query);
    planner->debt = outcome == RP_PAUSED ? rp_meter_debt(&meter) : 0;
    return report(planner, &planner->potentials, outcome, &query, cycle);
}
