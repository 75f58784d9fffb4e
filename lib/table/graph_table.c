/* A table on a stored graph: a whole tree for each waypoint. With negative costs they share one set
 * of potentials, as in Johnson's algorithm. */
#include "graph/bellman_ford.h"
#include "graph/settle.h"
#include "table/turns.h"

typedef struct destination {
    uint64_t version; /* of the graph, when the labels were last right; or RP_NEVER */
    rp_node node;
    rp_whole_tree tree;
} destination;

struct rp_graph_table {
    const rp_graph *graph;
    rp_memory memory;
    rp_turns turns;
    rp_bellman_ford potentials;
    uint64_t potentials_at, cycle_at; /* the graph's version when each was last found */
    destination waypoints[];
};

static size_t size_for(size_t count) {
    return sizeof(rp_graph_table) + count * sizeof(destination);
}

rp_graph_table_def rp_graph_table_defaults() { return (rp_graph_table_def){}; }

rp_status rp_graph_table_create(const rp_graph *graph, const rp_graph_table_def *def,
                                rp_graph_table **table) {
    if (table) *table = nullptr;
    if (!graph || !def || !table) return RP_INVALID_ARGUMENT;
    RP_TRY(rp_check_waypoint_list(def->waypoints, def->waypoint_count));
    for (size_t i = 0; i < def->waypoint_count; i++)
        if (def->waypoints[i] >= graph->node_count) return RP_GOAL_OUTSIDE;

    rp_memory memory;
    rp_graph_table *const made =
        rp_allocate_owner(&memory, graph->memory.allocator, size_for(def->waypoint_count), 0);
    if (!made) return RP_OUT_OF_MEMORY;
    *made = (rp_graph_table){.graph = graph,
                             .memory = memory,
                             .turns = {.count = def->waypoint_count},
                             .potentials = {.graph = graph, .memory = &made->memory},
                             .potentials_at = RP_NEVER,
                             .cycle_at = RP_NEVER};
    const rp_whole_tree bare = {.search = rp_stored_search_make(graph, &made->memory, RP_AUTO)};
    for (size_t i = 0; i < def->waypoint_count; i++)
        made->waypoints[i] = (destination){RP_NEVER, def->waypoints[i], bare};
    if (rp_graph_table_refresh(made, def->budget) != RP_OUT_OF_MEMORY)
        *table = made;
    else
        rp_graph_table_destroy(made);
    return *table ? RP_OK : RP_OUT_OF_MEMORY;
}

void rp_graph_table_destroy(rp_graph_table *table) {
    if (!table) return;
    for (size_t i = 0; i < table->turns.count; i++)
        rp_stored_search_destroy(&table->waypoints[i].tree.search);
    rp_bellman_ford_destroy(&table->potentials);
    rp_release_owner(table->memory, table, size_for(table->turns.count));
}

static rp_outcome find_potentials(rp_graph_table *table, rp_meter *meter) {
    const uint64_t version = table->graph->version;
    if (table->potentials_at == version) return RP_DONE;
    rp_query query = rp_query_on(meter);
    const rp_outcome outcome = rp_bellman_ford_potentials(&table->potentials, &query);
    table->potentials.fallen.count = 0;
    if (outcome == RP_DONE) table->potentials_at = version;
    if (outcome == RP_CYCLE_FOUND) table->cycle_at = version;
    return outcome;
}

static rp_outcome refresh_waypoint(void *context, size_t waypoint, rp_meter *meter) {
    rp_graph_table *const table = context;
    destination *const to = &table->waypoints[waypoint];
    if (to->version == table->graph->version) return RP_DONE;
    const bool negative = table->graph->negative_count > 0;
    if (negative) RP_DO(find_potentials(table, meter));
    RP_DO(rp_settle_tree(&to->tree, to->node, negative ? table->potentials.costs.items : nullptr,
                         meter));
    to->version = table->graph->version;
    return RP_DONE;
}

rp_status rp_graph_table_refresh(rp_graph_table *table, rp_budget budget) {
    if (!table) return RP_INVALID_ARGUMENT;
    return rp_take_turns(&table->turns, budget, refresh_waypoint, table);
}

rp_status rp_graph_table_set_waypoint(rp_graph_table *table, size_t waypoint, rp_node_id node) {
    if (!table || waypoint >= table->turns.count) return RP_INVALID_ARGUMENT;
    if (node >= table->graph->node_count) return RP_GOAL_OUTSIDE;
    destination *const to = &table->waypoints[waypoint];
    if (to->node == node) return RP_OK;
    rp_give_up_turn(&table->turns, waypoint);
    to->version = RP_NEVER;
    to->node = node;
    return RP_OK;
}

static inline rp_status look_up(const rp_graph_table *table, rp_node from, size_t waypoint,
                                rp_label *label) {
    *label = RP_UNREACHED;
    if (!table || waypoint >= table->turns.count) return RP_INVALID_ARGUMENT;
    const rp_graph *const graph = table->graph;
    const destination *const to = &table->waypoints[waypoint];
    if (from >= graph->node_count) return RP_START_OUTSIDE;
    if (to->version != graph->version)
        return table->cycle_at == graph->version ? RP_NEGATIVE_CYCLE : RP_PENDING;
    *label = rp_labels_get(&to->tree.search.labels, from);
    return label->rhs == RP_INFINITE ? RP_NO_PATH : RP_OK;
}

rp_status rp_graph_table_cost(const rp_graph_table *table, rp_node_id from, size_t waypoint,
                              int64_t *cost) {
    if (!cost) return RP_INVALID_ARGUMENT;
    rp_label label;
    const rp_status status = look_up(table, from, waypoint, &label);
    *cost = label.rhs;
    return status;
}

rp_status rp_graph_table_step(const rp_graph_table *table, rp_node_id from, size_t waypoint,
                              rp_arc_id *arc) {
    if (!arc) return RP_INVALID_ARGUMENT;
    rp_label label;
    const rp_status status = look_up(table, from, waypoint, &label);
    *arc = label.via;
    return status;
}
