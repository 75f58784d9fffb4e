/* The calls of graph_index.h, and what a planner reads of an index. */
#include "graph/index.h"

enum {
    /* More narrow a search by less and less, and each takes as much time and memory as the first.
     */
    USUAL_LANDMARKS = 32,
    /* Landmarks count as sharp until the graph's total cost has grown by this fraction. A greater
     * one leaves wider searches to the heap, and a smaller one narrower searches to the sweep. */
    SHARP_SHARE = 8
};

rp_graph_index_def rp_graph_index_defaults() {
    return (rp_graph_index_def){.landmarks = USUAL_LANDMARKS};
}

rp_status rp_graph_index_create(const rp_graph *graph, const rp_graph_index_def *def,
                                rp_graph_index **index) {
    if (index) *index = nullptr;
    if (!graph || !def || !index || def->landmarks == 0) return RP_INVALID_ARGUMENT;
    if (def->landmarks > RP_GRAPH_MAX_LANDMARKS) return RP_TOO_LARGE;
    rp_memory memory;
    rp_graph_index *const made =
        rp_allocate_owner(&memory, graph->memory.allocator, sizeof *made, 0);
    if (!made) return RP_OUT_OF_MEMORY;
    *made = (rp_graph_index){.graph = graph,
                             .memory = memory,
                             .landmarks = rp_graph_landmarks_make(def->landmarks),
                             .wanted = def->landmarks,
                             .avoid.search.memory = &made->memory,
                             .search.memory = &made->memory};
    if (rp_graph_index_refresh(made, def->budget) == RP_OUT_OF_MEMORY) {
        rp_graph_index_destroy(made);
        return RP_OUT_OF_MEMORY;
    }
    *index = made;
    return RP_OK;
}

void rp_graph_index_destroy(rp_graph_index *index) {
    if (!index) return;
    rp_avoid_clear(&index->avoid);
    rp_search_destroy(&index->search);
    RP_ARRAY_RELEASE(&index->memory, index->chosen);
    RP_ARRAY_RELEASE(&index->memory, index->broken);
    rp_release(&index->memory, index->block, index->block_size, sizeof *index->block);
    rp_release_owner(index->memory, index, sizeof *index);
}

/* Landmarks from a much smaller graph lie badly. Waiting until it has doubled keeps the cost of new
 * ones in proportion to its growth. */
static bool is_outgrown(const rp_graph_index *index) {
    return index->graph->node_count > 2 * index->nodes_at_start ||
           index->graph->arcs.count > 2 * index->arcs_at_start;
}

static void start_over(rp_graph_index *index) {
    const rp_graph *const graph = index->graph;
    index->nodes_at_start = graph->node_count;
    index->arcs_at_start = graph->arcs.count;
    index->cost_at_start = graph->total_cost;
    rp_avoid_clear(&index->avoid);
    rp_columns_distrust(index);
    index->row_count = index->chosen.count = index->unchecked = index->column = 0;
}

static rp_outcome build(rp_graph_index *index, rp_meter *meter) {
    for (;;) {
        RP_DO(rp_columns_lower(index, meter));
        if (index->chosen.count == index->wanted) return RP_DONE;
        rp_node landmark;
        RP_DO(rp_avoid_choose(index, meter, &landmark));
        if (index->chosen.count + 1 == index->wanted) rp_avoid_clear(&index->avoid);
        RP_DO(rp_columns_add(index, landmark));
    }
}

static rp_outcome catch_up(rp_graph_index *index, rp_meter *meter) {
    if (is_outgrown(index)) start_over(index);
    RP_DO(rp_columns_cover(index, meter));
    if (!index->mending) RP_DO(build(index, meter));
    return rp_columns_repair(index, meter);
}

rp_status rp_graph_index_refresh(rp_graph_index *index, rp_budget budget) {
    if (!index) return RP_INVALID_ARGUMENT;
    if (index->graph->node_count == 0 || index->graph->negative_count > 0) return RP_OK;
    rp_meter meter = rp_meter_start(budget, index->debt);
    const rp_outcome outcome = catch_up(index, &meter);
    index->debt = outcome == RP_PAUSED ? rp_meter_debt(&meter) : 0;
    index->settled = outcome == RP_DONE;
    if (outcome == RP_NO_MEMORY) { /* either search may have lost a node from its queue */
        rp_avoid_clear(&index->avoid);
        rp_columns_distrust(index);
    }
    return rp_status_of(outcome);
}

rp_graph_landmarks rp_index_landmarks(const rp_graph_index *index) {
    if (!index || !index->settled) return (rp_graph_landmarks){};
    const rp_graph *const graph = index->graph;
    if (index->read != graph->cheaper.end || index->row_count != graph->node_count ||
        is_outgrown(index) || graph->negative_count > 0)
        return (rp_graph_landmarks){};
    rp_graph_landmarks landmarks = index->landmarks;
    landmarks.sharp =
        graph->total_cost <= index->cost_at_start + index->cost_at_start / SHARP_SHARE;
    return landmarks;
}
