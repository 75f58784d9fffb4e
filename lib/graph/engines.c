/* The searches that a planner on a stored graph can run, and its paths as the session sees them. */
#include "graph/planner.h"

/* Paths */

static size_t find_start(const void *context, unsigned buffer, size_t from) {
    const rp_graph_planner *const planner = context;
    const rp_nodes *const nodes = &planner->paths[buffer].nodes;
    for (; from < nodes->count; from++)
        if (nodes->items[from] == planner->session.start) return from;
    return RP_NOT_ON_PATH;
}

static bool ends_at_goal(const void *context, unsigned buffer) {
    const rp_graph_planner *const planner = context;
    const rp_nodes *const nodes = &planner->paths[buffer].nodes;
    for (size_t i = 0; i < planner->goals.count; i++)
        if (planner->goals.items[i] == nodes->items[nodes->count - 1]) return true;
    return false;
}

static int64_t price(void *context, unsigned buffer, size_t from, size_t to) {
    const rp_graph_planner *const planner = context;
    return rp_graph_cost_of(planner->graph, planner->paths[buffer].arcs.items + from, to - from);
}

static rp_outcome list_targets(void *context, rp_places *targets) {
    rp_graph_planner *const planner = context;
    for (size_t i = 0; i < planner->goals.count; i++)
        if (!RP_ARRAY_PUSH(&planner->memory, *targets, planner->goals.items[i]))
            return RP_NO_MEMORY;
    return RP_DONE;
}

rp_outcome rp_route_add_nodes(rp_graph_planner *planner, rp_route *route, rp_node first) {
    const size_t count = route->arcs.count;
    if (!RP_ARRAY_RESERVE(&planner->memory, route->nodes, count + 1) ||
        !RP_ARRAY_RESERVE(&planner->memory, route->arcs, 1)) /* so that neither is null */
        return RP_NO_MEMORY;
    route->nodes.items[0] = first;
    for (size_t i = 0; i < count; i++)
        route->nodes.items[i + 1] = planner->graph->arcs.items[route->arcs.items[i]].end[RP_IN];
    route->nodes.count = count + 1;
    return RP_DONE;
}

static rp_outcome copy_arcs(rp_graph_planner *planner, const rp_nodes *from, rp_nodes *to) {
    to->count = 0;
    return from->count == 0 || RP_ARRAY_ASSIGN(&planner->memory, *to, from->items, from->count)
               ? RP_DONE
               : RP_NO_MEMORY;
}

/* Engines */

static rp_goal_nodes roots_of(const rp_graph_planner *planner) {
    const rp_bytes *const goals = &planner->session.root_goals;
    if (planner->session.rooting.at_start) return (rp_goal_nodes){&planner->anchor, 1};
    return (rp_goal_nodes){(const void *)goals->items, goals->count / sizeof(rp_node)};
}

static rp_outcome run_nodes(rp_graph_planner *planner, rp_node far_end, rp_query *query) {
    rp_stored_search *const search = &planner->search;
    const rp_graph *const graph = planner->graph;
    rp_graph_heuristic heuristic = {.positions = graph->positions.items,
                                    .landmarks = planner->landmarks};
    if (graph->negative_count > 0)
        heuristic = (rp_graph_heuristic){.potentials = planner->potentials.costs.items,
                                         .revision = planner->potentials.revision,
                                         .fallen = &planner->potentials.fallen};
    else if (planner->def.algorithm != RP_DIJKSTRA)
        heuristic.rate = rp_graph_rate(graph, RP_HEURISTIC_EUCLIDEAN);
    const rp_outcome outcome = rp_stored_search_answer(search, far_end, heuristic, query);
    planner->ran.algorithm =
        search->took_detour
            ? RP_ASTAR
            : rp_per_node_algorithm(planner->def.algorithm, planner->def.guidance, &search->search);
    return outcome;
}

static rp_outcome trace_nodes(rp_graph_planner *planner, rp_nodes *arcs) {
    return rp_stored_search_trace(&planner->search, arcs);
}

static rp_outcome run_classic(rp_graph_planner *planner, rp_node, rp_query *query) {
    rp_classic_describe(&planner->classic, &planner->ran);
    return rp_classic_answer(&planner->classic, query);
}

static rp_outcome trace_classic(rp_graph_planner *planner, rp_nodes *arcs) {
    const rp_classic *const classic = &planner->classic;
    if (!RP_ARRAY_RESERVE(&planner->memory, *arcs, classic->steps.count)) return RP_NO_MEMORY;
    for (arcs->count = 0; arcs->count < classic->steps.count; arcs->count++)
        arcs->items[arcs->count] = classic->steps.items[arcs->count].via;
    return RP_DONE;
}

static rp_outcome run_bellman_ford(rp_graph_planner *planner, rp_node far_end, rp_query *query) {
    return rp_bellman_ford_from(&planner->from_source, far_end, planner->goals, query);
}

static rp_outcome trace_bellman_ford(rp_graph_planner *planner, rp_nodes *arcs) {
    return copy_arcs(planner, &planner->from_source.arcs, arcs);
}

static const rp_graph_engine by_nodes = {run_nodes, trace_nodes},
                             by_classic = {run_classic, trace_classic},
                             by_bellman_ford = {run_bellman_ford, trace_bellman_ford};

/* The choice */

static rp_outcome choose_method(rp_graph_planner *planner, rp_node far_end, rp_continuity search,
                                rp_query *query) {
    const rp_algorithm algorithm = planner->def.algorithm;
    const bool had_nodes = !search.new_root && planner->method == &by_nodes;
    planner->method = rp_hands_over(algorithm, search)                  ? &by_nodes
                      : algorithm == RP_BELLMAN_FORD                    ? &by_bellman_ford
                      : rp_is_classic(algorithm, planner->def.guidance) ? &by_classic
                                                                        : &by_nodes;
    planner->anchor = (rp_node)planner->session.root_start;
    const rp_goal_nodes roots = roots_of(planner);
    if (!had_nodes || !(rp_repairs(algorithm) || query->resumed))
        rp_stored_search_begin(&planner->search, roots, search.at_start);
    if (planner->method != &by_classic) return RP_DONE;
    query->from_scratch = true;
    rp_classic_begin(&planner->classic, far_end);
    for (size_t i = 0; i < roots.count; i++)
        RP_DO(rp_classic_add_goal(&planner->classic, roots.items[i]));
    return RP_DONE;
}

/* A search that goes on may lose its landmarks, but never gains any. The classic ones need the same
 * heuristic throughout, and new keys at every call would starve the others. */
static void choose_landmarks(rp_graph_planner *planner, bool goes_on) {
    const rp_graph_landmarks now = rp_index_landmarks(planner->def.index);
    const bool same = now.revision == planner->landmarks.revision;
    planner->landmarks = !goes_on || same ? now : (rp_graph_landmarks){};
}

static bool landmarks_show_no_path(const rp_graph_planner *planner) {
    if (!planner->landmarks.rows) return false;
    for (size_t i = 0; i < planner->goals.count; i++)
        if (rp_landmarks_rise(&planner->landmarks, (rp_node)planner->session.start,
                              planner->goals.items[i]) <= RP_LANDMARK_FAR)
            return false;
    return true;
}

/* Negative costs need potentials. With a negative cycle anywhere there are none, and only
 * Bellman-Ford can tell whether the query meets it. */
static rp_outcome choose(void *context, rp_place far_end, rp_continuity search, rp_query *query) {
    rp_graph_planner *const planner = context;
    if (!search.unchanged) RP_DO(choose_method(planner, (rp_node)far_end, search, query));
    choose_landmarks(planner, search.unchanged || query->resumed);
    if (landmarks_show_no_path(planner)) {
        planner->ran = (rp_stats){.algorithm = rp_first_algorithm(planner->def.algorithm)};
        query->cut_off = true;
        return RP_UNREACHABLE;
    }
    planner->engine = planner->method;
    planner->ran = (rp_stats){.algorithm = RP_BELLMAN_FORD}; /* until another engine runs */
    if (planner->method != &by_nodes || planner->graph->negative_count == 0) return RP_DONE;
    const rp_outcome outcome = rp_bellman_ford_potentials(&planner->potentials, query);
    if (outcome != RP_CYCLE_FOUND) return outcome;
    planner->engine = &by_bellman_ford;
    return search.at_start || !planner->session.root_is_current ? RP_START_OVER : RP_DONE;
}

static rp_outcome run(void *context, rp_place far_end, rp_query *query) {
    rp_graph_planner *const planner = context;
    return planner->engine->run(planner, (rp_node)far_end, query);
}

static rp_outcome trace(void *context, rp_place far_end, unsigned buffer, size_t *count) {
    rp_graph_planner *const planner = context;
    rp_route *const path = &planner->paths[buffer];
    RP_DO(planner->engine->trace(planner, &path->arcs));
    *count = path->arcs.count + 1;
    return rp_route_add_nodes(
        planner, path, planner->session.rooting.at_start ? planner->anchor : (rp_node)far_end);
}

const rp_planner_ops rp_graph_planner_ops = {
    {find_start, ends_at_goal, price}, choose, run, trace, list_targets, nullptr};
