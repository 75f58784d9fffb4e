// Boost Graph on its compressed sparse rows. Searches stop at the goal, and clear only the labels
// that they set.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include "contender.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/bellman_ford_shortest_paths.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/range/iterator_range.hpp>

namespace {

struct Arc {
    int64_t cost;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Arc,
                                                 boost::no_property, uint32_t, uint32_t>;
struct Arrived {};

template <class Base> struct StopAtGoal : Base {
    uint32_t goal;
    std::vector<uint32_t> *touched;
    void discover_vertex(uint32_t node, const Graph &) { touched->push_back(node); }
    void examine_vertex(uint32_t node, const Graph &) {
        if (node == goal) throw Arrived();
    }
};

struct Boost : Contender {
    SortedArcs arcs;
    Graph graph;
    std::vector<int64_t> costs;
    std::vector<uint32_t> parents, touched, path;

    explicit Boost(const network &net)
        : arcs(net), graph(boost::edges_are_sorted, arcs.ends.begin(), arcs.ends.end(),
                           uint32_t(net.node_count)),
          costs(net.node_count, NETWORK_NO_PATH), parents(net.node_count) {
        for (const auto arc : boost::make_iterator_range(edges(graph)))
            graph[arc].cost = arcs.costs[arc.idx];
    }
    void update(const Changes &changes) override {
        for (const rp_arc_change change : changes)
            graph[Graph::edge_descriptor(0, uint32_t(arcs.place_of[change.arc]))].cost =
                change.cost;
    }
    int64_t trace(uint32_t start, uint32_t goal) {
        path.clear();
        if (costs[goal] != NETWORK_NO_PATH)
            for (uint32_t node = goal; node != start; node = parents[node]) path.push_back(node);
        return costs[goal];
    }
};

struct Dijkstra : Boost {
    using Boost::Boost;
    int64_t route(rp_node_id start, rp_node_id goal) override {
        for (const uint32_t node : touched) costs[node] = NETWORK_NO_PATH;
        touched.clear();
        costs[start] = 0;
        try {
            boost::dijkstra_shortest_paths_no_color_map_no_init(
                graph, start, parents.data(), costs.data(), get(&Arc::cost, graph),
                get(boost::vertex_index, graph), std::less<>(), std::plus<>(), NETWORK_NO_PATH,
                int64_t(0), StopAtGoal<boost::default_dijkstra_visitor>{{}, goal, &touched});
        } catch (Arrived) {
        }
        return trace(start, goal);
    }
};

struct AStar : Boost {
    StraightLine line;
    std::vector<int64_t> keys;
    std::vector<boost::default_color_type> colors;

    explicit AStar(const network &net)
        : Boost(net), line(net), keys(net.node_count), colors(net.node_count) {}
    void update(const Changes &changes) override {
        Boost::update(changes);
        for (const rp_arc_change change : changes) line.note(change);
    }
    int64_t route(rp_node_id start, rp_node_id goal) override {
        for (const uint32_t node : touched) {
            costs[node] = NETWORK_NO_PATH;
            colors[node] = boost::white_color;
        }
        touched.clear();
        costs[start] = 0;
        keys[start] = line(start, goal);
        try {
            boost::astar_search_no_init(
                graph, start, [this, goal](uint32_t node) { return line(node, goal); },
                StopAtGoal<boost::default_astar_visitor>{{}, goal, &touched}, parents.data(),
                keys.data(), costs.data(), get(&Arc::cost, graph), colors.data(),
                get(boost::vertex_index, graph), std::less<>(), std::plus<>(), NETWORK_NO_PATH,
                int64_t(0));
        } catch (Arrived) {
        }
        return trace(start, goal);
    }
};

struct BellmanFord : Boost {
    using Boost::Boost;
    bool settle() {
        return boost::bellman_ford_shortest_paths(
            graph, costs.size(), get(&Arc::cost, graph), parents.data(), costs.data(),
            boost::closed_plus<int64_t>(), std::less<>(), boost::default_bellman_visitor());
    }
    int64_t route(rp_node_id start, rp_node_id goal) override {
        std::fill(costs.begin(), costs.end(), NETWORK_NO_PATH);
        costs[start] = 0;
        settle();
        return trace(start, goal);
    }
    bool has_negative_cycle() override {
        std::fill(costs.begin(), costs.end(), 0);
        return !settle();
    }
};

} // namespace

void add_boost(Contenders &all, const network &net, bool bellman_ford) {
    if (bellman_ford) {
        all.emplace_back(new BellmanFord(net))->name = "Boost Bellman-Ford";
        all.back()->quadratic_with_cycle = true;
        return;
    }
    if (net.positions) all.emplace_back(new AStar(net))->name = "Boost A*";
    all.emplace_back(new Dijkstra(net))->name = "Boost Dijkstra";
}
