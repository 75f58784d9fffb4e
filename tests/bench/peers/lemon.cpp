// LEMON on its static digraph. It has no A*, so that is Dijkstra's search on reduced costs.
#include "contender.hpp"

#include <lemon/bellman_ford.h>
#include <lemon/dijkstra.h>
#include <lemon/quad_heap.h>
#include <lemon/static_graph.h>

namespace {

using Graph = lemon::StaticDigraph;
using Costs = Graph::ArcMap<int64_t>;
using Places = Graph::NodeMap<int>;

struct Lemon : Contender {
    SortedArcs arcs;
    Graph graph;
    Costs costs{graph};
    std::vector<Graph::Arc> path;

    explicit Lemon(const network &net) : arcs(net) {
        graph.build(int(net.node_count), arcs.ends.begin(), arcs.ends.end());
        for (size_t i = 0; i < net.arc_count; i++) costs[Graph::arc(int(i))] = arcs.costs[i];
    }
    void update(const Changes &changes) override {
        for (const rp_arc_change change : changes)
            costs[Graph::arc(int(arcs.place_of[change.arc]))] = change.cost;
    }
    static Graph::Node node(rp_node_id id) { return Graph::node(int(id)); }
    template <class Search> int64_t trace(const Search &search, rp_node_id goal) {
        if (!search.reached(node(goal))) return NETWORK_NO_PATH;
        path.clear();
        for (auto arc = search.predArc(node(goal)); arc != lemon::INVALID;
             arc = search.predArc(graph.source(arc)))
            path.push_back(arc);
        return search.dist(node(goal));
    }
};

template <class Heap> struct Dijkstra : Lemon {
    using Lemon::Lemon;
    typename lemon::Dijkstra<Graph, Costs>::template SetStandardHeap<Heap, Places>::Create search{
        graph, costs};
    int64_t route(rp_node_id start, rp_node_id goal) override {
        search.run(node(start), node(goal));
        return trace(search, goal);
    }
};

struct AStar : Lemon {
    struct Reduced {
        using Key = Graph::Arc;
        using Value = int64_t;
        const AStar *owner;
        Value operator[](Key arc) const {
            return owner->costs[arc] + owner->ahead(owner->graph.target(arc)) -
                   owner->ahead(owner->graph.source(arc));
        }
    };
    StraightLine line;
    rp_node_id target = 0;
    Reduced reduced{this};
    lemon::Dijkstra<Graph, Reduced> search{graph, reduced};

    explicit AStar(const network &net) : Lemon(net), line(net) {}
    int64_t ahead(Graph::Node from) const { return line(size_t(Graph::index(from)), target); }
    void update(const Changes &changes) override {
        Lemon::update(changes);
        for (const rp_arc_change change : changes) line.note(change);
    }
    int64_t route(rp_node_id start, rp_node_id goal) override {
        target = goal;
        if (!search.run(node(start), node(goal))) return NETWORK_NO_PATH;
        return trace(search, goal) + ahead(node(start));
    }
};

struct BellmanFord : Lemon {
    using Lemon::Lemon;
    lemon::BellmanFord<Graph, Costs> search{graph, costs};
    int64_t route(rp_node_id start, rp_node_id goal) override {
        search.run(node(start));
        return trace(search, goal);
    }
    // checkedStart() would make a pass for every node. Looking for a cycle now and then ends early.
    bool has_negative_cycle() override {
        search.init(0);
        for (int round = 1, next_look = 1; !search.processNextWeakRound(); round++) {
            if (round < next_look) continue;
            if (!search.negativeCycle().empty()) return true;
            next_look += 1 + round / 4;
        }
        return false;
    }
};

} // namespace

void add_lemon(Contenders &all, const network &net, bool bellman_ford) {
    if (bellman_ford) {
        all.emplace_back(new BellmanFord(net))->name = "LEMON Bellman-Ford";
        return;
    }
    if (net.positions) all.emplace_back(new AStar(net))->name = "LEMON A*";
    all.emplace_back(new Dijkstra<lemon::BinHeap<int64_t, Places>>(net))->name = "LEMON Dijkstra";
    all.emplace_back(new Dijkstra<lemon::QuadHeap<int64_t, Places>>(net))->name = "LEMON 4-heap";
}
