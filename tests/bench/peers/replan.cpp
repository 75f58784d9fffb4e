// replan, through its public calls with the default settings.
#include "contender.hpp"

namespace {

struct Replan : Contender {
    rp_graph *graph;
    rp_graph_planner *planner = nullptr;
    std::vector<int64_t> costs;
    rp_graph_path path{};

    explicit Replan(const network &net) : graph(network_graph(&net)), costs(net.node_count) {
        const rp_graph_planner_def def = rp_graph_planner_defaults();
        rp_graph_planner_create(graph, &def, &planner);
        name = "replan";
    }
    Replan(const Replan &) = delete;
    ~Replan() override {
        rp_graph_planner_destroy(planner);
        rp_graph_destroy(graph);
    }
    void update(const Changes &changes) override {
        rp_graph_update(graph, changes.data(), changes.size());
    }
    void forget() override { rp_graph_planner_reset(planner); }
    int64_t route(rp_node_id start, rp_node_id goal) override {
        rp_graph_plan(planner, start, goal, &path);
        return path.cost;
    }
    int64_t distances(rp_node_id source, rp_node_id probe) override {
        rp_graph_distances(planner, source, costs.data(), nullptr, &path);
        return costs[probe];
    }
    bool has_negative_cycle() override {
        return rp_graph_find_negative_cycle(planner, &path) == RP_NEGATIVE_CYCLE;
    }
};

} // namespace

std::unique_ptr<Contender> make_replan(const network &net) { return std::make_unique<Replan>(net); }
