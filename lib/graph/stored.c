/* The calls of graph.h. Each checks all of its input, then finds its memory, and only then changes
 * the graph. */
#include "graph/stored.h"

enum {
    LEAST_JOURNAL_SIZE = 256,  /* so that a few changes to a small graph are still repaired */
    ARCS_PER_JOURNAL_ENTRY = 8 /* past that many changes, a new search is the faster one */
};

rp_graph_def rp_graph_defaults() { return (rp_graph_def){}; }

rp_status rp_graph_create(const rp_graph_def *def, rp_graph **graph) {
    if (graph) *graph = nullptr;
    if (!def || !graph) return RP_INVALID_ARGUMENT;
    rp_memory memory;
    RP_TRY(rp_memory_init(&memory, def->allocator));
    rp_graph *const made = rp_allocate(&memory, 1, sizeof *made);
    if (!made) return RP_OUT_OF_MEMORY;
    *made = (rp_graph){.memory = memory, .rates = rp_rates_of_no_arcs()};

    rp_status status = rp_graph_add_nodes(made, def->positions, def->node_count);
    if (status == RP_OK) status = rp_graph_add_arcs(made, def->arcs, def->arc_count);
    if (status == RP_OK)
        *graph = made;
    else
        rp_graph_destroy(made);
    return status;
}

void rp_graph_destroy(rp_graph *graph) {
    if (!graph) return;
    rp_adjacency_destroy(graph);
    rp_journal_destroy(&graph->cheaper, &graph->memory);
    rp_journal_destroy(&graph->costlier, &graph->memory);
    RP_ARRAY_RELEASE(&graph->memory, graph->positions);
    rp_memory memory = graph->memory;
    rp_release(&memory, graph, 1, sizeof *graph);
}

/* Squares of differences this small would round to nothing, and make a long path look free. */
static double without_dust(double coordinate) {
    return fabs(coordinate) < 1 / RP_GRAPH_MAX_COORDINATE ? 0 : coordinate;
}

rp_status rp_graph_add_nodes(rp_graph *graph, const rp_position *positions, size_t count) {
    if (!graph) return RP_INVALID_ARGUMENT;
    if (count == 0) return RP_OK;
    if (count > RP_GRAPH_MAX_NODES - graph->node_count) return RP_TOO_LARGE;
    if (graph->node_count > 0 && !positions != (graph->positions.count == 0))
        return RP_INVALID_ARGUMENT;
    for (size_t i = 0; positions && i < count; i++)
        if (!(fabs(positions[i].x) <= RP_GRAPH_MAX_COORDINATE &&
              fabs(positions[i].y) <= RP_GRAPH_MAX_COORDINATE))
            return RP_INVALID_ARGUMENT;

    /* The caller may pass positions that this graph lent, and those are about to move. */
    const size_t total = graph->node_count + count, size = sizeof *positions;
    const size_t lent_at = ((uintptr_t)positions - (uintptr_t)graph->positions.items) / size;
    if (!rp_adjacency_reserve_nodes(graph, total) ||
        (positions && !RP_ARRAY_RESERVE(&graph->memory, graph->positions, total)))
        return RP_OUT_OF_MEMORY;
    if (lent_at < graph->positions.count) positions = graph->positions.items + lent_at;

    rp_adjacency_add_nodes(graph, total);
    for (size_t i = 0; positions && i < count; i++)
        graph->positions.items[graph->positions.count++] =
            (rp_position){without_dust(positions[i].x), without_dust(positions[i].y)};
    graph->node_count = total;
    graph->version++;
    return RP_OK;
}

/* What a cost adds to the graph's total. */
static uint64_t magnitude(int64_t cost) {
    if (cost == RP_CLOSED) return 0;
    return cost < 0 ? 0 - (uint64_t)cost : (uint64_t)cost;
}

static bool past_limit(uint64_t total) { return total > (uint64_t)RP_MAX_TOTAL_COST; }

static void set_cost(rp_graph *graph, rp_arc_id id, int64_t cost) {
    const rp_stored_arc *const arc = &graph->arcs.items[id];
    const int64_t old = arc->cost;
    if (cost == old) return;
    rp_adjacency_set_cost(graph, id, cost);
    graph->total_cost += magnitude(cost) - magnitude(old);
    graph->negative_count += (size_t)(cost < 0) - (size_t)(old < 0);
    graph->version++;
    rp_journal_add(cost > old ? &graph->costlier : &graph->cheaper, id);
    if (cost > old) return;
    graph->cheapened_at = graph->version;
    rp_rates_note_cheaper(graph, arc);
}

rp_status rp_graph_add_arcs(rp_graph *graph, const rp_graph_arc *arcs, size_t count) {
    if (!graph || (!arcs && count > 0)) return RP_INVALID_ARGUMENT;
    if (count > RP_GRAPH_MAX_ARCS - graph->arcs.count) return RP_TOO_LARGE;
    uint64_t total = graph->total_cost;
    for (size_t i = 0; i < count; i++) {
        if (RP_MAX(arcs[i].from, arcs[i].to) >= graph->node_count) return RP_OUTSIDE_MAP;
        total += magnitude(arcs[i].cost);
        if (past_limit(total)) return RP_COST_OVERFLOW;
    }

    const size_t journal_size = (graph->arcs.count + count) / ARCS_PER_JOURNAL_ENTRY;
    if (!rp_journal_reserve(&graph->cheaper, &graph->memory,
                            RP_MAX(journal_size, LEAST_JOURNAL_SIZE)) ||
        !rp_journal_reserve(&graph->costlier, &graph->memory, graph->cheaper.size) ||
        !rp_adjacency_reserve_arcs(graph, arcs, count))
        return RP_OUT_OF_MEMORY;

    for (size_t i = 0; i < count; i++) {
        rp_adjacency_add_arc(graph, arcs[i].from, arcs[i].to);
        graph->version++;
        graph->backward_count += arcs[i].to <= arcs[i].from;
        set_cost(graph, (rp_arc_id)(graph->arcs.count - 1), arcs[i].cost);
    }
    return RP_OK;
}

/* The exact test, for a batch that comes near the limit. Only an arc's last change counts, so each
 * arc is marked when it is first seen, in a bit of its slot number that is otherwise clear. */
static bool ends_past_limit(rp_graph *graph, const rp_arc_change *changes, size_t count) {
    const uint32_t seen = UINT32_C(1) << 31;
    uint64_t removed = 0, added = 0;
    for (size_t i = count; i-- > 0 && !past_limit(added);) {
        rp_stored_arc *const arc = &graph->arcs.items[changes[i].arc];
        if (arc->slot[RP_OUT] & seen) continue;
        arc->slot[RP_OUT] |= seen;
        removed += magnitude(arc->cost);
        added += magnitude(changes[i].cost);
    }
    for (size_t i = 0; i < count; i++) graph->arcs.items[changes[i].arc].slot[RP_OUT] &= ~seen;
    return past_limit(graph->total_cost - removed + added);
}

rp_status rp_graph_update(rp_graph *graph, const rp_arc_change *changes, size_t count) {
    if (!graph || (!changes && count > 0)) return RP_INVALID_ARGUMENT;
    uint64_t at_most = graph->total_cost;
    for (size_t i = 0; i < count; i++) {
        if (changes[i].arc >= graph->arcs.count) return RP_OUTSIDE_MAP;
        if (!past_limit(at_most)) at_most += magnitude(changes[i].cost);
    }
    if (past_limit(at_most) && ends_past_limit(graph, changes, count)) return RP_COST_OVERFLOW;

    for (size_t i = 0; i < count; i++) set_cost(graph, changes[i].arc, changes[i].cost);
    rp_rates_take_census(graph, count);
    return RP_OK;
}

size_t rp_graph_node_count(const rp_graph *graph) { return graph ? graph->node_count : 0; }
size_t rp_graph_arc_count(const rp_graph *graph) { return graph ? graph->arcs.count : 0; }

size_t rp_graph_negative_arc_count(const rp_graph *graph) {
    return graph ? graph->negative_count : 0;
}

rp_status rp_graph_read_arc(const rp_graph *graph, rp_arc_id id, rp_graph_arc *arc) {
    if (!graph || !arc) return RP_INVALID_ARGUMENT;
    if (id >= graph->arcs.count) return RP_OUTSIDE_MAP;
    const rp_stored_arc *const stored = &graph->arcs.items[id];
    *arc = (rp_graph_arc){stored->end[RP_OUT], stored->end[RP_IN], stored->cost};
    return RP_OK;
}

rp_status rp_graph_find_arc(const rp_graph *graph, rp_node_id from, rp_node_id to, rp_arc_id *id) {
    if (!graph || !id) return RP_INVALID_ARGUMENT;
    if (RP_MAX(from, to) >= graph->node_count) return RP_OUTSIDE_MAP;
    rp_arc_span arcs = rp_graph_arcs(graph, RP_OUT, from);
    arcs.end = arcs.at + graph->sides[RP_OUT].rooms.items[from].used;
    const rp_arc *const cheapest = rp_cheapest_arc(arcs, to);
    if (!cheapest) return RP_NO_PATH;
    *id = cheapest->via;
    return RP_OK;
}

const rp_position *rp_graph_positions(const rp_graph *graph) {
    return graph && graph->positions.count > 0 ? graph->positions.items : nullptr;
}
