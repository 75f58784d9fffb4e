// One library, set up in one way, with a graph loaded.
#ifndef TESTS_BENCH_PEERS_CONTENDER_HPP
#define TESTS_BENCH_PEERS_CONTENDER_HPP

#include "support/networks.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

using Changes = std::vector<rp_arc_change>;

struct Contender {
    std::string name;
    bool quadratic_with_cycle = false; // it finds one only by making a pass for every node

    virtual ~Contender() = default;
    virtual void update(const Changes &changes) = 0;
    // Drops whatever it has learnt from earlier queries. It may keep its memory.
    virtual void forget() {}
    // Finds a path, and returns its cost or NETWORK_NO_PATH.
    virtual int64_t route(rp_node_id start, rp_node_id goal) = 0;
    // Bellman-Ford to every node; returns the cost of `probe`.
    virtual int64_t distances(rp_node_id source, rp_node_id probe) { return route(source, probe); }
    virtual bool has_negative_cycle() { return false; }
};

using Contenders = std::vector<std::unique_ptr<Contender>>;

// Each adds every way that it has to search the graph: by Bellman-Ford, or by anything faster.
void add_boost(Contenders &all, const network &net, bool bellman_ford);
void add_lemon(Contenders &all, const network &net, bool bellman_ford);
void add_igraph(Contenders &all, const network &net, bool bellman_ford);
std::unique_ptr<Contender> make_replan(const network &net);

// The arcs in order of their tails, as compressed graphs want them.
struct SortedArcs {
    std::vector<std::pair<int, int>> ends;
    std::vector<int64_t> costs;
    std::vector<size_t> place_of; // by arc id

    explicit SortedArcs(const network &net) : place_of(net.arc_count) {
        std::vector<size_t> ids(net.arc_count);
        std::iota(ids.begin(), ids.end(), 0);
        std::stable_sort(ids.begin(), ids.end(),
                         [&](size_t a, size_t b) { return net.arcs[a].from < net.arcs[b].from; });
        for (const size_t id : ids) {
            place_of[id] = ends.size();
            ends.emplace_back(net.arcs[id].from, net.arcs[id].to);
            costs.push_back(net.arcs[id].cost);
        }
    }
};

// The straight line at the least cost per distance: the same heuristic as replan's.
struct StraightLine {
    const network &net;
    double rate = INFINITY;

    explicit StraightLine(const network &of) : net(of) {
        for (rp_arc_id id = 0; id < net.arc_count; id++) note({id, net.arcs[id].cost});
    }
    double length(size_t a, size_t b) const {
        const double dx = net.positions[a].x - net.positions[b].x;
        const double dy = net.positions[a].y - net.positions[b].y;
        return std::sqrt(dx * dx + dy * dy);
    }
    void note(rp_arc_change change) {
        if (!net.positions) return;
        const double way = length(net.arcs[change.arc].from, net.arcs[change.arc].to);
        if (way > 0) rate = std::min(rate, 0.999 * double(change.cost) / way);
    }
    int64_t operator()(size_t a, size_t b) const { return int64_t(rate * length(a, b)); }
};

#endif
