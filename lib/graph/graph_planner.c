/* The calls of graph_planner.h: picks the search for each query, and keeps the last answer. */
#include <replan/graph_planner.h>

#include "graph/bellman_ford.h"
#include "graph/stored_search.h"
#include "search/classic.h"

#include <string.h>

typedef struct query {
    rp_node start, goal;
    uint64_t version; /* of the graph */
    rp_status status;
    rp_stats stats;
} query;

/* A path or a cycle, of which only the part from `first` on remains. */
typedef struct route {
    rp_nodes nodes, arcs;
    size_t first;
} route;

struct rp_graph_planner {
    const rp_graph *graph;
    rp_memory memory;
    rp_graph_planner_def def;
    rp_budget budget;

    rp_stored_search search;
    rp_classic classic;
    rp_bellman_ford potentials, from_source;

    query last;
    route path; /* the last answer that was a path; it outlasts pauses */
    route cycle;
};

static const query never_asked = {.start = RP_NO_NODE, .status = RP_PENDING};
static const rp_graph_path no_path = {.cost = RP_INFINITE};

static rp_status lend_arcs(void *context, rp_node node, bool inward, rp_arc_span *arcs) {
    const rp_graph_planner *const planner = context;
    *arcs = rp_graph_arcs(planner->graph, inward ? RP_IN : RP_OUT, node);
    return RP_OK;
}

static int64_t estimate(void *context, rp_node from, rp_node to) {
    const rp_graph_planner *const planner = context;
    rp_heuristic heuristic = planner->def.guidance.heuristic;
    if (heuristic == RP_HEURISTIC_CUSTOM)
        return planner->def.estimate(planner->def.context, from, to);
    if (heuristic == RP_HEURISTIC_ZERO || planner->graph->positions.count == 0) return 0;
    if (heuristic == RP_HEURISTIC_DEFAULT) heuristic = RP_HEURISTIC_EUCLIDEAN;
    return rp_price_length(rp_graph_length(planner->graph, heuristic, from, to),
                           rp_graph_rate(planner->graph, heuristic));
}

rp_graph_planner_def rp_graph_planner_defaults(void) {
    return (rp_graph_planner_def){.algorithm = RP_AUTO};
}

rp_status rp_graph_planner_create(const rp_graph *graph, const rp_graph_planner_def *def,
                                  rp_graph_planner **planner) {
    if (planner) *planner = NULL;
    if (!graph || !def || !planner) return RP_INVALID_ARGUMENT;
    RP_TRY(rp_guidance_check(def->guidance, def->algorithm, def->estimate != NULL));
    if (def->algorithm == RP_JPS) return RP_UNSUPPORTED;
    rp_memory memory = {.allocator = graph->memory.allocator};
    rp_graph_planner *const made = rp_allocate(&memory, 1, sizeof *made);
    if (!made) return RP_OUT_OF_MEMORY;

    rp_guidance guidance = def->guidance;
    guidance.consistent |= guidance.heuristic != RP_HEURISTIC_CUSTOM;
    const rp_any_graph view = {made, lend_arcs, estimate};
    const rp_bellman_ford idle = {.graph = graph, .memory = &made->memory};
    *made = (rp_graph_planner){
        .graph = graph,
        .memory = memory,
        .def = *def,
        .search = rp_stored_search_make(graph, &made->memory, def->algorithm),
        .classic = rp_classic_make(view, &made->memory, def->algorithm, guidance),
        .potentials = idle,
        .from_source = idle,
        .last = never_asked};
    *planner = made;
    return RP_OK;
}

void rp_graph_planner_destroy(rp_graph_planner *planner) {
    if (!planner) return;
    rp_stored_search_destroy(&planner->search);
    rp_classic_destroy(&planner->classic);
    rp_bellman_ford_destroy(&planner->potentials);
    rp_bellman_ford_destroy(&planner->from_source);
    rp_memory memory = planner->memory;
    RP_ARRAY_RELEASE(&memory, planner->path.nodes);
    RP_ARRAY_RELEASE(&memory, planner->path.arcs);
    RP_ARRAY_RELEASE(&memory, planner->cycle.nodes);
    RP_ARRAY_RELEASE(&memory, planner->cycle.arcs);
    rp_release(&memory, planner, 1, sizeof *planner);
}

void rp_graph_planner_set_budget(rp_graph_planner *planner, rp_budget budget) {
    if (planner) planner->budget = budget;
}

void rp_graph_planner_reset(rp_graph_planner *planner) {
    if (!planner) return;
    planner->search.session.live = false;
    planner->potentials.phase = planner->from_source.phase = RP_NOT_BEGUN;
    planner->last = never_asked;
    planner->path.nodes.count = 0;
}

/* Routes. */

static rp_status set_route(rp_graph_planner *planner, route *way, rp_node start,
                           const rp_nodes *arcs) {
    const size_t count = arcs->count;
    if (!RP_ARRAY_RESERVE(&planner->memory, way->nodes, count + 1) ||
        !RP_ARRAY_RESERVE(&planner->memory, way->arcs, count + 1))
        return RP_OUT_OF_MEMORY;
    way->nodes.items[0] = start;
    for (size_t i = 0; i < count; i++) {
        way->arcs.items[i] = arcs->items[i];
        way->nodes.items[i + 1] = planner->graph->arcs.items[arcs->items[i]].end[RP_IN];
    }
    way->nodes.count = count + 1;
    way->arcs.count = count;
    way->first = 0;
    return RP_OK;
}

static rp_graph_path lend_route(const rp_graph *graph, const route *way, size_t first) {
    const size_t count = way->arcs.count - first;
    const rp_arc_id *const arcs = way->arcs.items + first;
    return (rp_graph_path){.nodes = way->nodes.items + first,
                           .count = count + 1,
                           .arcs = arcs,
                           .arc_count = count,
                           .cost = rp_graph_cost_of(graph, arcs, count)};
}

/* Where the start lies on the last path, if that leads to the goal. */
static bool find_on_path(const route *path, rp_node start, rp_node goal, size_t *place) {
    if (path->nodes.count == 0 || path->nodes.items[path->arcs.count] != goal) return false;
    for (*place = path->first; *place < path->nodes.count; ++*place)
        if (path->nodes.items[*place] == start) return true;
    return false;
}

static bool has_arcs(const rp_graph_path *path, const rp_nodes *arcs) {
    return path->arc_count == arcs->count &&
           (arcs->count == 0 || !memcmp(path->arcs, arcs->items, arcs->count * sizeof *path->arcs));
}

/* Takes a new path, unless what remains of the last one is that path, or as cheap as can be. */
static rp_status adopt_path(rp_graph_planner *planner, query *asked, const rp_nodes *arcs) {
    size_t place;
    if (find_on_path(&planner->path, asked->start, asked->goal, &place)) {
        const rp_graph_path rest = lend_route(planner->graph, &planner->path, place);
        if (has_arcs(&rest, arcs) ||
            (asked->stats.quality == RP_OPTIMAL &&
             rest.cost == rp_graph_cost_of(planner->graph, arcs->items, arcs->count))) {
            planner->path.first = place;
            return RP_OK;
        }
    }
    asked->stats.path_changed = true;
    return set_route(planner, &planner->path, asked->start, arcs);
}

/* Passes on the status of Bellman-Ford, having kept any cycle that it found. */
static rp_status keep_cycle(rp_graph_planner *planner, const rp_bellman_ford *search,
                            rp_status status) {
    if (status != RP_NEGATIVE_CYCLE) return status;
    const rp_node start = planner->graph->arcs.items[search->arcs.items[0]].end[RP_OUT];
    RP_TRY(set_route(planner, &planner->cycle, start, &search->arcs));
    return status;
}

/* The searches. Each leaves a path in `*arcs`. */

static rp_status by_bellman_ford(rp_graph_planner *planner, query *asked, rp_meter *meter,
                                 const rp_nodes **arcs) {
    rp_bellman_ford *const search = &planner->from_source;
    *arcs = &search->arcs;
    return keep_cycle(
        planner, search,
        rp_bellman_ford_from(search, asked->start, asked->goal, meter, &asked->stats));
}

static rp_status by_nodes(rp_graph_planner *planner, query *asked, rp_meter *meter,
                          const rp_nodes **arcs) {
    rp_graph_heuristic heuristic = {.positions = planner->graph->positions.items};
    if (planner->graph->negative_count > 0) {
        rp_bellman_ford *const potentials = &planner->potentials;
        const rp_status status = rp_bellman_ford_potentials(potentials, meter, &asked->stats);
        if (status == RP_NEGATIVE_CYCLE) return by_bellman_ford(planner, asked, meter, arcs);
        RP_TRY(status);
        heuristic.potentials = potentials->costs.items;
        heuristic.revision = potentials->revision;
    } else if (planner->def.algorithm != RP_DIJKSTRA) {
        heuristic.rate = rp_graph_rate(planner->graph, RP_HEURISTIC_EUCLIDEAN);
    }
    *arcs = &planner->search.arcs;
    return rp_stored_search_answer(&planner->search, asked->start, asked->goal, heuristic, meter,
                                   &asked->stats);
}

static bool same_query(const query *a, const query *b) {
    return a->start == b->start && a->goal == b->goal && a->version == b->version;
}

static rp_status by_classic(rp_graph_planner *planner, query *asked, rp_meter *meter,
                            const rp_nodes **arcs) {
    rp_classic *const classic = &planner->classic;
    rp_classic_describe(classic, &asked->stats);
    if (planner->last.status != RP_PENDING || !same_query(&planner->last, asked)) {
        asked->stats.from_scratch = true;
        rp_classic_begin(classic, asked->start);
        RP_TRY(rp_classic_add_goal(classic, asked->goal));
    }
    RP_TRY(rp_classic_run(classic, meter));
    rp_nodes *const ids = &planner->search.arcs;
    if (!RP_ARRAY_RESERVE(&planner->memory, *ids, classic->steps.count)) return RP_OUT_OF_MEMORY;
    for (ids->count = 0; ids->count < classic->steps.count; ids->count++)
        ids->items[ids->count] = classic->steps.items[ids->count].via;
    *arcs = ids;
    return RP_OK;
}

static rp_status search(rp_graph_planner *planner, query *asked, rp_meter *meter) {
    const rp_algorithm algorithm = planner->def.algorithm;
    const rp_nodes *arcs = NULL;
    if (algorithm == RP_BELLMAN_FORD)
        RP_TRY(by_bellman_ford(planner, asked, meter, &arcs));
    else if (planner->graph->negative_count > 0 && !rp_repairs(algorithm))
        return RP_NEGATIVE_COST;
    else if (rp_is_per_node(algorithm, planner->def.guidance.heuristic))
        RP_TRY(by_nodes(planner, asked, meter, &arcs));
    else
        RP_TRY(by_classic(planner, asked, meter, &arcs));
    return adopt_path(planner, asked, arcs);
}

/* On a graph that has not changed, any part of a cheapest path is still one. */
static bool last_answer_serves(rp_graph_planner *planner, const query *asked) {
    const query *const last = &planner->last;
    if (last->status == RP_NO_PATH) return same_query(last, asked);
    size_t place;
    if (last->status != RP_OK || last->version != asked->version ||
        (last->start != asked->start && !rp_repairs(planner->def.algorithm)) ||
        !find_on_path(&planner->path, asked->start, asked->goal, &place))
        return false;
    planner->path.first = place;
    return true;
}

static void answer(rp_graph_planner *planner, query *asked) {
    if (last_answer_serves(planner, asked)) {
        const rp_stats was = planner->last.stats;
        asked->status = planner->last.status;
        asked->stats =
            (rp_stats){.algorithm = was.algorithm, .quality = was.quality, .factor = was.factor};
        return;
    }
    rp_meter meter = rp_meter_start(planner->budget);
    asked->status = search(planner, asked, &meter);
    asked->stats.work = rp_meter_units(&meter);
    if (asked->status != RP_NO_PATH && asked->status != RP_NEGATIVE_CYCLE) return;
    asked->stats.path_changed = planner->path.nodes.count > 0;
    planner->path.nodes.count = 0;
}

rp_status rp_graph_plan(rp_graph_planner *planner, rp_node_id start, rp_node_id goal,
                        rp_graph_path *path) {
    if (path) *path = no_path;
    if (!planner || !path) return RP_INVALID_ARGUMENT;
    const rp_graph *const graph = planner->graph;
    path->stats.algorithm = rp_session_algorithm(&planner->search.session);
    if (start >= graph->node_count) return RP_START_OUTSIDE;
    if (goal >= graph->node_count) return RP_GOAL_OUTSIDE;

    query asked = {start, goal, graph->version, RP_PENDING, path->stats};
    answer(planner, &asked);
    planner->last = asked;
    if (asked.status == RP_OK) *path = lend_route(graph, &planner->path, planner->path.first);
    if (asked.status == RP_NEGATIVE_CYCLE) *path = lend_route(graph, &planner->cycle, 0);
    path->stats = asked.stats;
    return asked.status;
}

/* Hands over what a call of Bellman-Ford that was not for a path has found. */
static rp_status report(rp_graph_planner *planner, const rp_bellman_ford *search, rp_status status,
                        const rp_meter *meter, rp_graph_path *cycle) {
    rp_stats stats = cycle->stats;
    stats.work = rp_meter_units(meter);
    status = keep_cycle(planner, search, status);
    if (status == RP_NEGATIVE_CYCLE) *cycle = lend_route(planner->graph, &planner->cycle, 0);
    cycle->stats = stats;
    return status;
}

rp_status rp_graph_distances(rp_graph_planner *planner, rp_node_id source, int64_t *costs,
                             rp_arc_id *last_arcs, rp_graph_path *cycle) {
    if (cycle) *cycle = no_path;
    if (!planner || !costs || !cycle) return RP_INVALID_ARGUMENT;
    const size_t count = planner->graph->node_count;
    if (source >= count) return RP_START_OUTSIDE;
    rp_bellman_ford *const search = &planner->from_source;
    rp_meter meter = rp_meter_start(planner->budget);
    const rp_status status =
        rp_bellman_ford_from(search, source, RP_NO_NODE, &meter, &cycle->stats);
    RP_TRY(report(planner, search, status, &meter, cycle));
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
    rp_meter meter = rp_meter_start(planner->budget);
    const rp_status status =
        rp_bellman_ford_potentials(&planner->potentials, &meter, &cycle->stats);
    return report(planner, &planner->potentials, status, &meter, cycle);
}
