/* The input is a DIMACS .gr file, and then perhaps "%" and a .co file. */
#include "fuzz/readers.h"
#include "support/networks.h"

/* With more nodes, the oracle's sums could overflow round a negative cycle of huge costs. */
enum { MOST_NODES_TO_PLAN_ON = 4 };
enum { MOST_SPARE_NODES = 1 << 20 }; /* as docs/limits.md says */

static void assert_plans_rightly(const rp_graph *graph) {
    const rp_graph_planner_def def = rp_graph_planner_defaults();
    rp_graph_planner *planner;
    assert_ok(rp_graph_planner_create(graph, &def, &planner));
    network net = network_of_graph(graph);
    for (rp_node_id goal = 0; goal < net.node_count; goal++) {
        rp_graph_path path;
        const rp_status status = rp_graph_plan(planner, 0, goal, &path);
        assert_int_equal(status == RP_NEGATIVE_CYCLE ? NETWORK_UNBOUNDED : path.cost,
                         network_cost(&net, 0, goal));
    }
    network_free(&net);
    rp_graph_planner_destroy(planner);
}

void try_input(const uint8_t *bytes, size_t size) {
    const char *const gr = (const char *)bytes, *const mark = memchr(gr, '%', size);
    const size_t gr_size = mark ? (size_t)(mark - gr) : size;
    ledger accounts = {};
    const rp_allocator allocator = ledger_allocator(&accounts);
    rp_graph *graph;
    rp_file_error error;
    const rp_status status =
        rp_graph_parse(gr, gr_size, mark ? mark + 1 : nullptr, mark ? size - gr_size - 1 : 0,
                       &allocator, &graph, &error);
    assert_outcome_is_clear(status, graph, &error);
    if (graph && rp_graph_node_count(graph) <= MOST_NODES_TO_PLAN_ON) assert_plans_rightly(graph);
    const size_t nodes = rp_graph_node_count(graph);
    assert_in_range(nodes, 0, MOST_SPARE_NODES + size);
    rp_graph_destroy(graph);
    assert_memory_was_modest(&accounts, size + nodes, 64);
}
