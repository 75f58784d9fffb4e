#include "support/networks.h"

#include "support/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void *zeroed(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) abort();
    return block;
}

/* One pass over every arc. Once the costs should have settled, what still falls has no bound. */
static bool relax_all(const network *net, int64_t *costs, bool settled) {
    bool changed = false;
    for (size_t i = 0; i < net->arc_count; i++) {
        const rp_graph_arc arc = net->arcs[i];
        const int64_t from = costs[arc.from];
        if (arc.cost == RP_CLOSED || from == NETWORK_NO_PATH) continue;
        const int64_t cost = from == NETWORK_UNBOUNDED ? from : from + arc.cost;
        if (cost >= costs[arc.to]) continue;
        costs[arc.to] = settled ? NETWORK_UNBOUNDED : cost;
        changed = true;
    }
    return changed;
}

/* True if there was a negative cycle. */
static bool bellman_ford(const network *net, int64_t *costs) {
    size_t passes = 0;
    while (relax_all(net, costs, passes >= net->node_count)) passes++;
    return passes > net->node_count;
}

int64_t *network_costs(const network *net, rp_node_id source) {
    int64_t *costs = zeroed(net->node_count, sizeof *costs);
    for (size_t i = 0; i < net->node_count; i++) costs[i] = i == source ? 0 : NETWORK_NO_PATH;
    bellman_ford(net, costs);
    return costs;
}

int64_t network_cost(const network *net, rp_node_id start, rp_node_id goal) {
    int64_t *costs = network_costs(net, start);
    const int64_t cost = costs[goal];
    free(costs);
    return cost;
}

bool network_has_negative_cycle(const network *net) {
    int64_t *costs = zeroed(net->node_count, sizeof *costs);
    const bool found = bellman_ford(net, costs);
    free(costs);
    return found;
}

bool network_holds(const network *net, const rp_graph_path *path) {
    int64_t sum = 0;
    for (size_t i = 0; i < path->arc_count; i++) {
        if (path->arcs[i] >= net->arc_count) return false;
        const rp_graph_arc arc = net->arcs[path->arcs[i]];
        if (arc.cost == RP_CLOSED || arc.from != path->nodes[i] || arc.to != path->nodes[i + 1])
            return false;
        sum += arc.cost;
    }
    return path->count == path->arc_count + 1 && sum == path->cost;
}

/* `line` is the row or column that the road runs along. */
static void add_road(network *net, uint32_t a, uint32_t b, uint32_t line, uint64_t *seed) {
    const bool highway = line % 64 == 32, main_road = line % 8 == 0;
    if (!main_road && random_below(seed, 100) < 35) return;
    const double length =
        hypot(net->positions[a].x - net->positions[b].x, net->positions[a].y - net->positions[b].y);
    const int32_t pace = (highway ? 10 : main_road ? 16 : 24) + random_below(seed, 6);
    const int64_t cost = (int64_t)ceil(length * pace);
    const int32_t ways = main_road ? 0 : random_below(seed, 20);
    if (ways != 1) net->arcs[net->arc_count++] = (rp_graph_arc){a, b, cost};
    if (ways != 2) net->arcs[net->arc_count++] = (rp_graph_arc){b, a, cost};
}

network network_of_roads(uint32_t side, uint64_t seed) {
    network net = {.node_count = (size_t)side * side};
    net.positions = zeroed(net.node_count, sizeof *net.positions);
    net.arcs = zeroed(4 * net.node_count, sizeof *net.arcs);
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++) {
            const uint32_t node = y * side + x;
            net.positions[node].x = 100.0 * x + random_below(&seed, 70);
            net.positions[node].y = 100.0 * y + random_below(&seed, 70);
            if (x > 0) add_road(&net, node - 1, node, y, &seed);
            if (y > 0) add_road(&net, node - side, node, x, &seed);
        }
    return net;
}

void network_shift(network *net, int32_t spread, uint64_t seed) {
    int32_t *potentials = zeroed(net->node_count, sizeof *potentials);
    for (size_t i = 0; i < net->node_count; i++) potentials[i] = random_below(&seed, spread);
    for (rp_graph_arc *arc = net->arcs; arc < net->arcs + net->arc_count; arc++)
        if (arc->cost != RP_CLOSED) arc->cost += potentials[arc->from] - potentials[arc->to];
    free(potentials);
}

network network_of_graph(const rp_graph *graph) {
    network net = {rp_graph_node_count(graph), rp_graph_arc_count(graph), nullptr, nullptr};
    net.arcs = zeroed(net.arc_count, sizeof *net.arcs);
    for (rp_arc_id id = 0; id < net.arc_count; id++) rp_graph_read_arc(graph, id, &net.arcs[id]);
    if (rp_graph_positions(graph)) {
        net.positions = zeroed(net.node_count, sizeof *net.positions);
        memcpy(net.positions, rp_graph_positions(graph), net.node_count * sizeof *net.positions);
    }
    return net;
}

rp_graph *network_graph(const network *net) {
    rp_graph_def def = rp_graph_defaults();
    def.node_count = net->node_count;
    def.positions = net->positions;
    def.arcs = net->arcs;
    def.arc_count = net->arc_count;
    rp_graph *graph;
    rp_graph_create(&def, &graph);
    return graph;
}

void network_free(network *net) {
    free(net->arcs);
    free(net->positions);
}
