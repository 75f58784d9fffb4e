/* Landmarks guide a taxi across a city that has no positions, before and after a tunnel opens. */
#include <replan/replan.h>
#include <stdio.h>

enum { SIDE = 60, CROSSINGS = SIDE * SIDE, WEST = SIDE * SIDE / 2, EAST = WEST + SIDE - 1 };

static bool add_street(rp_graph *graph, rp_node_id a, rp_node_id b) {
    const int64_t seconds = 30 + (a * 7 + b * 13) % 31;
    const rp_graph_arc lanes[] = {{a, b, seconds}, {b, a, seconds}};
    return rp_graph_add_arcs(graph, lanes, 2) == RP_OK;
}

static rp_graph *make_city() {
    rp_graph_def def = rp_graph_defaults();
    def.node_count = CROSSINGS;
    rp_graph *graph;
    bool made = rp_graph_create(&def, &graph) == RP_OK;
    for (rp_node_id at = 0; made && at < CROSSINGS; at++)
        made = (at % SIDE == 0 || add_street(graph, at - 1, at)) &&
               (at < SIDE || add_street(graph, at - SIDE, at));
    if (made) return graph;
    rp_graph_destroy(graph);
    return nullptr;
}

static int64_t ride(rp_graph_planner *planner, const char *when) {
    rp_graph_path path;
    rp_graph_plan(planner, WEST, EAST, &path);
    printf("%s: %lld seconds, found in %llu units of work\n", when, (long long)path.cost,
           (unsigned long long)path.stats.work);
    return path.cost;
}

int main() {
    rp_graph *const graph = make_city();
    if (!graph) return 1;

    const rp_graph_index_def index_def = rp_graph_index_defaults();
    rp_graph_index *index;
    if (rp_graph_index_create(graph, &index_def, &index)) return 1;
    rp_graph_planner_def planner_def = rp_graph_planner_defaults();
    planner_def.index = index;
    rp_graph_planner *planner;
    if (rp_graph_planner_create(graph, &planner_def, &planner)) return 1;
    const int64_t by_streets = ride(planner, "by the streets");

    const rp_graph_arc tunnel = {WEST + 5, EAST - 5, 300};
    rp_graph_add_arcs(graph, &tunnel, 1);
    const rp_status status = rp_graph_index_refresh(index, (rp_budget){.work = 500});
    const int64_t by_tunnel = ride(planner, "while the index lags");
    bool right = status == RP_PENDING && by_tunnel < by_streets;

    right &= rp_graph_index_refresh(index, (rp_budget){}) == RP_OK;
    rp_graph_planner_reset(planner);
    right &= ride(planner, "once it has caught up") == by_tunnel;

    rp_graph_planner_destroy(planner);
    rp_graph_index_destroy(index);
    rp_graph_destroy(graph);
    return !right;
}
