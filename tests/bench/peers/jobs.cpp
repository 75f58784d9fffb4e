// Times replan against Boost Graph, LEMON and igraph, and checks that all give the same answers.
//
//   bench_peers [--only PEER] JOB GRAPH...
//
// PEER is boost, lemon, igraph or none. JOB is one of
//   first   queries between random nodes, each from nothing
//   jams    a vehicle replans as 0.1% of the arcs change each step, from free-flowing roads
//   churn   the same once every arc has a delay, so that half the changes make an arc cheaper
//   all     Bellman-Ford from a random node to every other
//   cycle   finding a negative cycle
// GRAPH is a .gr file, with any .co file beside it; or roads:SIDE, bare:SIDE (without positions),
// shifted:SIDE (negative arcs) or looped:SIDE (and one long negative cycle), for SIDE^2 nodes.
#include "contender.hpp"
#include "support/random.h"
#include "support/stopwatch.h"

#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace {

// One query, and what happens before it.
struct Step {
    Changes changes;
    rp_node_id start = 0, goal = 0;
    bool fresh = true, timed = true;
};
using Script = std::vector<Step>;

[[noreturn]] void fail(const std::string &why) {
    (void)std::fprintf(stderr, "bench_peers: %s\n", why.c_str());
    std::exit(2);
}

uint32_t pick(uint64_t &seed, size_t count) { return uint32_t(random_bits(&seed) % count); }

// Makes one arc so cheap that the way back to it, across the map, closes a negative cycle.
void plant_cycle(network &net) {
    rp_graph_arc &arc = net.arcs[0];
    const auto planner = make_replan(net);
    rp_node_id far = rp_node_id(net.node_count);
    int64_t back = NETWORK_NO_PATH;
    while (back == NETWORK_NO_PATH) back = planner->route(--far, arc.from);
    arc = {arc.from, far, -back - 1};
}

network generate(const std::string &kind, uint32_t side) {
    network net = network_of_roads(side, 1);
    if (kind == "roads") return net;
    std::free(net.positions);
    net.positions = nullptr;
    if (kind != "bare") network_shift(&net, 20000, 2);
    if (kind == "looped") plant_cycle(net);
    return net;
}

network load(const std::string &name) {
    for (const std::string kind : {"roads", "bare", "shifted", "looped"})
        if (name.rfind(kind + ":", 0) == 0)
            return generate(kind, uint32_t(std::stoul(name.substr(kind.size() + 1))));
    const std::filesystem::path co = std::filesystem::path(name).replace_extension(".co");
    rp_graph *graph;
    rp_file_error error;
    if (rp_graph_load(name.c_str(), exists(co) ? co.c_str() : nullptr, nullptr, &graph, &error))
        fail(name + ": " + error.message);
    const network net = network_of_graph(graph);
    rp_graph_destroy(graph);
    return net;
}

bool has_negative_arcs(const network &net) {
    return std::any_of(net.arcs, net.arcs + net.arc_count,
                       [](const rp_graph_arc &arc) { return arc.cost < 0; });
}

Script random_queries(const network &net, size_t count, uint64_t &seed) {
    Script script(count);
    for (Step &step : script) {
        step.start = pick(seed, net.node_count);
        step.goal = pick(seed, net.node_count);
    }
    return script;
}

// Scripts some trips. No cost falls below the graph's own, so no cycle turns negative.
class Traffic {
  public:
    Traffic(const network &of, bool churning, uint64_t &with)
        : net(of), churn(churning), seed(with), graph(network_graph(&of)) {
        const rp_graph_planner_def def = rp_graph_planner_defaults();
        rp_graph_planner_create(graph, &def, &planner);
        if (!has_negative_arcs(net)) return;
        for (size_t i = 0; i < net.arc_count; i++) usual_delay += std::abs(net.arcs[i].cost);
        usual_delay = 1 + usual_delay / int64_t(4 * net.arc_count);
    }
    Traffic(const Traffic &) = delete;
    ~Traffic() {
        rp_graph_planner_destroy(planner);
        rp_graph_destroy(graph);
    }

    // The first query of a trip is not timed. The vehicle then covers most of the way.
    void add_trip(Script &script) {
        enum { STEPS = 40, SHARES = 50, JAMS_ON_ROUTE = 2, LEAST_ARCS = 4 };
        Step step = {{}, 0, 0, true, false};
        for (rp_arc_id id = 0; id < net.arc_count; id++)
            step.changes.push_back(delayed(id, churn ? pick(seed, 100) : 0));
        do {
            step.start = pick(seed, net.node_count);
            step.goal = pick(seed, net.node_count);
        } while (play(step).arc_count < LEAST_ARCS);
        script.push_back(step);

        const size_t stride = path.arc_count / SHARES;
        for (int i = 0; i < STEPS && path.arc_count > stride + 2; i++) {
            const size_t passed = std::max<size_t>(stride, 1);
            step = {{}, path.nodes[passed], step.goal, false, true};
            for (int jam = 0; jam < JAMS_ON_ROUTE; jam++)
                step.changes.push_back(
                    delayed(path.arcs[passed + pick(seed, path.arc_count - passed)],
                            100 + pick(seed, 300)));
            while (step.changes.size() < net.arc_count / 1000)
                step.changes.push_back(delayed(pick(seed, net.arc_count), pick(seed, 100)));
            play(step);
            script.push_back(step);
        }
    }

  private:
    rp_arc_change delayed(rp_arc_id id, int64_t percent) const {
        const int64_t cost = net.arcs[id].cost;
        return {id, cost + (usual_delay ? usual_delay : cost) * percent / 100};
    }
    const rp_graph_path &play(const Step &step) {
        if (!step.fresh || step.changes.data() != applied)
            rp_graph_update(graph, step.changes.data(), step.changes.size());
        applied = step.fresh ? step.changes.data() : nullptr;
        rp_graph_plan(planner, step.start, step.goal, &path);
        return path;
    }

    const network &net;
    const bool churn;
    uint64_t &seed;
    rp_graph *const graph;
    rp_graph_planner *planner = nullptr;
    rp_graph_path path{};
    const rp_arc_change *applied = nullptr;
    int64_t usual_delay = 0; // where costs may be negative, and so are no measure of length
};

Script write_script(const std::string &job, const network &net) {
    uint64_t seed = 7;
    const bool slow = job == "all" || has_negative_arcs(net);
    const size_t count = std::clamp<size_t>((slow ? 5000000 : 30000000) / net.arc_count, 4, 1000);
    if (job == "cycle") return Script(std::min<size_t>(count / 2, 20));
    if (job == "first" || job == "all") return random_queries(net, count, seed);
    if (job != "jams" && job != "churn") fail("no such job: " + job);
    Script script;
    for (Traffic traffic(net, job == "churn", seed); script.size() < (slow ? count : 4 * count);)
        traffic.add_trip(script);
    if (slow) script.resize(std::max<size_t>(count, 5)); // a peer's step may take seconds
    return script;
}

// Microseconds for each timed step. Gives up, with infinity, once it is far behind `patience`.
double run(Contender &who, const std::string &job, const Script &script, double patience,
           std::vector<int64_t> &answers) {
    double total = 0, timed = 0;
    for (size_t i = 0; i < script.size(); i++) {
        const Step &step = script[i];
        const double began = now_us();
        if (step.fresh) who.forget();
        who.update(step.changes);
        const int64_t answer = job == "cycle" ? who.has_negative_cycle()
                               : job == "all" ? who.distances(step.start, step.goal)
                                              : who.route(step.start, step.goal);
        total += step.timed ? now_us() - began : 0;
        timed += step.timed;
        if (i == answers.size()) answers.push_back(answer);
        if (answer != answers[i]) fail(who.name + " disagrees at step " + std::to_string(i));
        const bool fair_sample = 8 * i > script.size() && i > 8;
        if (total > patience * (fair_sample ? 3 * timed : double(script.size()))) return INFINITY;
    }
    return total / timed;
}

// The best of a few runs, where those are short.
double best_time(Contender &who, const std::string &job, const Script &script, double patience,
                 std::vector<int64_t> &answers) {
    const double began = now_us();
    double best = run(who, job, script, patience, answers);
    for (int again = 0; again < 4 && std::isfinite(best) && now_us() - began < 3e5; again++)
        best = std::min(best, run(who, job, script, patience, answers));
    return best;
}

void compare(const std::string &job, const std::string &name, const std::string &only) {
    network net = load(name);
    if (job != "cycle" && make_replan(net)->has_negative_cycle())
        fail(name + " has a negative cycle, so it suits only the job `cycle`");
    const Script script = write_script(job, net);
    std::vector<int64_t> answers;
    const double ours = best_time(*make_replan(net), job, script, INFINITY, answers);

    double best = INFINITY;
    std::string fastest;
    for (const auto &[library, add] :
         {std::pair{"lemon", &add_lemon}, {"boost", &add_boost}, {"igraph", &add_igraph}}) {
        Contenders peers;
        if (only.empty() || only == library)
            add(peers, net, job == "all" || has_negative_arcs(net));
        for (const auto &peer : peers) {
            const double passes = double(net.node_count) * double(net.arc_count);
            if (job == "cycle" && peer->quadratic_with_cycle && passes > 1e8) continue;
            const double time = best_time(*peer, job, script, best, answers);
            if (time < best) fastest = peer->name;
            best = std::min(best, time);
        }
    }
    std::printf("%-6s %-24s replan %11.1f us   %-20s %11.1f us   %7.2f times\n", job.c_str(),
                std::filesystem::path(name).stem().c_str(), ours, fastest.c_str(), best,
                best / ours);
    (void)std::fflush(stdout);
    network_free(&net);
}

} // namespace

int main(int argc, char **argv) {
    const std::string only = argc > 2 && std::string(argv[1]) == "--only" ? argv[2] : "";
    const int job = only.empty() ? 1 : 3;
    if (argc < job + 2)
        fail("usage: bench_peers [--only PEER] first|jams|churn|all|cycle GRAPH...");
    for (int i = job + 1; i < argc; i++) compare(argv[job], argv[i], only);
    return 0;
}
