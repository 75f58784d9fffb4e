/* Graphs as plain lists of arcs, and right answers on them from a textbook Bellman-Ford that shares
 * no code with the library. */
#ifndef TESTS_SUPPORT_NETWORKS_H
#define TESTS_SUPPORT_NETWORKS_H

#include <replan/replan.h>

#ifdef __cplusplus
extern "C" {
#endif

constexpr int64_t NETWORK_NO_PATH = INT64_MAX;
constexpr int64_t NETWORK_UNBOUNDED = INT64_MIN;
typedef struct network {
    size_t node_count, arc_count;
    rp_graph_arc *arcs;
    rp_position *positions; /* or null */
} network;

/* Each node's least cost from `source`, or one of the two values above. Free it. */
int64_t *network_costs(const network *net, rp_node_id source);
int64_t network_cost(const network *net, rp_node_id start, rp_node_id goal);
bool network_has_negative_cycle(const network *net);

/* Whether the arcs are open, join the nodes, and add up to the cost. */
bool network_holds(const network *net, const rp_graph_path *path);

/* Roads on a `side` x `side` lattice of jittered junctions, with gaps, one-way streets and faster
 * main roads. Costs are travel times. */
network network_of_roads(uint32_t side, uint64_t seed);

/* Adds a random potential's difference to each cost: many turn negative, but no cycle does. */
void network_shift(network *net, int32_t spread, uint64_t seed);

network network_of_graph(const rp_graph *graph);
/* Null on failure. */
rp_graph *network_graph(const network *net);
void network_free(network *net);

#ifdef __cplusplus
}
#endif
static inline bool serves_graphs(rp_algorithm algorithm) {
    return rp_algorithm_name(algorithm) && algorithm != RP_JPS && algorithm != RP_HIERARCHICAL;
}

#endif
