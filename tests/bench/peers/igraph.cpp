// igraph, whose costs are doubles. Those hold every sum here exactly.
#include "contender.hpp"

#include <igraph.h>

namespace {

struct Igraph : Contender {
    igraph_t graph;
    igraph_vector_t costs;
    igraph_vector_int_t path;
    igraph_matrix_t found;
    bool bellman_ford;

    Igraph(const network &net, bool negative) : bellman_ford(negative) {
        igraph_set_error_handler(igraph_error_handler_ignore);
        igraph_set_warning_handler(igraph_warning_handler_ignore);
        igraph_vector_int_init(&path, 0);
        igraph_vector_init(&costs, 0);
        igraph_matrix_init(&found, 0, 0);
        for (const rp_graph_arc *arc = net.arcs; arc < net.arcs + net.arc_count; arc++) {
            igraph_vector_int_push_back(&path, arc->from);
            igraph_vector_int_push_back(&path, arc->to);
            igraph_vector_push_back(&costs, double(arc->cost));
        }
        igraph_create(&graph, &path, igraph_integer_t(net.node_count), IGRAPH_DIRECTED);
    }
    Igraph(const Igraph &) = delete;
    ~Igraph() override {
        igraph_destroy(&graph);
        igraph_vector_destroy(&costs);
        igraph_vector_int_destroy(&path);
        igraph_matrix_destroy(&found);
    }
    void update(const Changes &changes) override {
        for (const rp_arc_change change : changes) VECTOR(costs)[change.arc] = double(change.cost);
    }
    int64_t route(rp_node_id start, rp_node_id goal) override {
        (bellman_ford ? igraph_get_shortest_path_bellman_ford : igraph_get_shortest_path_dijkstra)(
            &graph, nullptr, &path, start, goal, &costs, IGRAPH_OUT);
        if (igraph_vector_int_empty(&path) && start != goal) return NETWORK_NO_PATH;
        double sum = 0;
        for (const igraph_integer_t *arc = path.stor_begin; arc < path.end; arc++)
            sum += VECTOR(costs)[*arc];
        return int64_t(sum);
    }
    int64_t distances(rp_node_id source, rp_node_id probe) override {
        igraph_distances_bellman_ford(&graph, &found, igraph_vss_1(source), igraph_vss_all(),
                                      &costs, IGRAPH_OUT);
        return std::isinf(MATRIX(found, 0, probe)) ? NETWORK_NO_PATH
                                                   : int64_t(MATRIX(found, 0, probe));
    }
    // Johnson's algorithm begins by looking for a cycle from every node at once.
    bool has_negative_cycle() override {
        return igraph_distances_johnson(&graph, &found, igraph_vss_none(), igraph_vss_none(),
                                        &costs) == IGRAPH_ENEGLOOP;
    }
};

} // namespace

void add_igraph(Contenders &all, const network &net, bool bellman_ford) {
    all.emplace_back(new Igraph(net, bellman_ford))->name =
        bellman_ford ? "igraph Bellman-Ford" : "igraph Dijkstra";
    all.back()->quadratic_with_cycle = true;
}
