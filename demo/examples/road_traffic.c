/* A car is rerouted as a jam forms, a bridge closes and a bypass opens. Costs are seconds. */
#include <replan/replan.h>
#include <stdio.h>

enum { HOME, MARKET, BRIDGE, RING_ROAD, FERRY, OFFICE, PLACES };
static const char *const names[PLACES] = {"home",      "market", "bridge",
                                          "ring road", "ferry",  "office"};

enum { HIGH_STREET, BRIDGE_SPAN };
static const rp_graph_arc roads[] = {
    [HIGH_STREET] = {MARKET, BRIDGE, 120},
    [BRIDGE_SPAN] = {BRIDGE, OFFICE, 180},
    {HOME, MARKET, 60},
    {MARKET, RING_ROAD, 150},
    {RING_ROAD, BRIDGE, 90},
    {RING_ROAD, FERRY, 200},
    {FERRY, OFFICE, 600},
};

/* Prints the fastest path to the office, and returns how long it takes. */
static int64_t route(rp_graph_planner *planner, rp_node_id car) {
    rp_graph_path path;
    const rp_status status = rp_graph_plan(planner, car, OFFICE, &path);
    for (size_t i = 0; i < path.count; i++) printf("%s > ", names[path.nodes[i]]);
    printf("%s\n", rp_status_text(status));
    return path.cost;
}

int main() {
    rp_graph_def def = rp_graph_defaults();
    def.node_count = PLACES;
    def.arcs = roads;
    def.arc_count = sizeof roads / sizeof *roads;
    rp_graph *graph;
    if (rp_graph_create(&def, &graph) != RP_OK) return 1;
    const rp_graph_planner_def planner_def = rp_graph_planner_defaults();
    rp_graph_planner *planner;
    if (rp_graph_planner_create(graph, &planner_def, &planner) != RP_OK) return 1;

    bool right = route(planner, HOME) == 360;
    rp_graph_update(graph, &(rp_arc_change){HIGH_STREET, 900}, 1);
    right &= route(planner, MARKET) == 420;
    rp_graph_update(graph, &(rp_arc_change){BRIDGE_SPAN, RP_CLOSED}, 1);
    right &= route(planner, RING_ROAD) == 800;
    rp_graph_add_arcs(graph, &(rp_graph_arc){RING_ROAD, OFFICE, 300}, 1);
    right &= route(planner, RING_ROAD) == 300;

    rp_graph_planner_destroy(planner);
    rp_graph_destroy(graph);
    return !right;
}
