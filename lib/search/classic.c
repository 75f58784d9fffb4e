/* What the classic searches have in common: their settings, their labels and their answer. */
#include "search/classic_parts.h"
#include "search/session.h"

#define USUAL_WEIGHT 1.5
#define GREATEST_WEIGHT 1000

rp_status rp_guidance_check(rp_guidance guidance, rp_algorithm algorithm, bool has_estimate) {
    const bool weight_in_range =
        guidance.weight == 0 || (guidance.weight >= 1 && guidance.weight <= GREATEST_WEIGHT);
    if (!rp_algorithm_name(algorithm) || !rp_heuristic_name(guidance.heuristic) ||
        !weight_in_range || (guidance.heuristic == RP_HEURISTIC_CUSTOM && !has_estimate))
        return RP_INVALID_ARGUMENT;
    const bool has_its_own = rp_repairs(algorithm) || algorithm == RP_JPS;
    return has_its_own && guidance.heuristic != RP_HEURISTIC_DEFAULT ? RP_UNSUPPORTED : RP_OK;
}

rp_classic rp_classic_make(rp_any_graph graph, rp_memory *memory, rp_algorithm algorithm,
                           rp_guidance guidance) {
    return (rp_classic){.graph = graph,
                        .memory = memory,
                        .algorithm = algorithm,
                        .weight = guidance.weight == 0 ? USUAL_WEIGHT : guidance.weight,
                        .consistent = guidance.consistent,
                        .back = {.search = {.memory = memory}},
                        .forth = {.search = {.memory = memory}}};
}

rp_quality rp_classic_quality(const rp_classic *classic) {
    switch (classic->algorithm) {
    case RP_GREEDY:
    case RP_BREADTH_FIRST:
    case RP_DEPTH_FIRST: return RP_ANY_PATH;
    case RP_DIJKSTRA:
    case RP_BIDIRECTIONAL_DIJKSTRA: return RP_OPTIMAL;
    case RP_WEIGHTED_ASTAR:
    case RP_DYNAMIC_ASTAR:
        if (classic->consistent && classic->weight > 1) return RP_WITHIN_FACTOR;
        break;
    default: break;
    }
    return classic->consistent ? RP_OPTIMAL : RP_ANY_PATH;
}

void rp_classic_describe(const rp_classic *classic, rp_stats *stats) {
    stats->algorithm = classic->algorithm;
    stats->quality = rp_classic_quality(classic);
    stats->factor = stats->quality == RP_WITHIN_FACTOR ? classic->weight : 0;
}

rp_status rp_front_add_block(rp_front *front, rp_node node) {
    rp_memory *const memory = front->search.memory;
    const uint32_t place = node / RP_LABELS_PER_BLOCK;
    if (!RP_ARRAY_RESERVE(memory, front->index, (size_t)place + 1) ||
        !RP_ARRAY_RESERVE(memory, front->blocks, front->blocks.count + 1))
        return RP_OUT_OF_MEMORY;
    while (front->index.count <= place) front->index.items[front->index.count++] = 0;
    rp_label_block *const block = &front->blocks.items[front->blocks.count++];
    for (size_t i = 0; i < RP_LABELS_PER_BLOCK; i++) block->labels[i] = RP_UNREACHED;
    block->place = place;
    front->index.items[place] = (uint32_t)front->blocks.count;
    return RP_OK;
}

static void clear_front(rp_front *front, rp_node start) {
    while (front->blocks.count > 0)
        front->index.items[front->blocks.items[--front->blocks.count].place] = 0;
    rp_search_begin(&front->search, start);
}

static void destroy_front(rp_front *front) {
    rp_search_destroy(&front->search);
    RP_ARRAY_RELEASE(front->search.memory, front->index);
    RP_ARRAY_RELEASE(front->search.memory, front->blocks);
}

void rp_classic_destroy(rp_classic *classic) {
    destroy_front(&classic->back);
    destroy_front(&classic->forth);
    RP_ARRAY_RELEASE(classic->memory, classic->goals);
    RP_ARRAY_RELEASE(classic->memory, classic->line);
    RP_ARRAY_RELEASE(classic->memory, classic->steps);
}

void rp_classic_begin(rp_classic *classic, rp_node start) {
    clear_front(&classic->back, start);
    clear_front(&classic->forth, start);
    classic->start = classic->meeting = start;
    classic->goals.count = classic->line.count = classic->served = 0;
    classic->best = RP_INFINITE;
    classic->begun = false;
}

rp_status rp_classic_add_goal(rp_classic *classic, rp_node goal) {
    RP_TRY(rp_front_make_room(&classic->back, goal));
    return RP_ARRAY_PUSH(classic->memory, classic->goals, goal) ? RP_OK : RP_OUT_OF_MEMORY;
}

/* Appends the nodes that a front's labels lead through, after `node`. */
static rp_status follow(const rp_front *front, rp_node node, rp_nodes *nodes) {
    while ((node = rp_front_label(front, node).via) != RP_VIA_NONE)
        if (!RP_ARRAY_PUSH(front->search.memory, *nodes, node)) return RP_OUT_OF_MEMORY;
    return RP_OK;
}

/* Few of the searches count true costs, so the path is priced afresh. */
static rp_status list_steps(rp_classic *classic) {
    rp_nodes *const nodes = &classic->back.search.trail;
    if (!RP_ARRAY_PUSH(classic->memory, *nodes, classic->meeting)) return RP_OUT_OF_MEMORY;
    RP_TRY(follow(&classic->forth, classic->meeting, nodes));
    rp_nodes_reverse(nodes);
    RP_TRY(follow(&classic->back, classic->meeting, nodes));

    classic->steps.count = 0;
    classic->cost = 0;
    for (size_t i = 1; i < nodes->count; i++) {
        rp_arc_span arcs;
        RP_TRY(classic->graph.arcs(classic->graph.context, nodes->items[i - 1], false, &arcs));
        const rp_arc *const step = rp_cheapest_arc(arcs, nodes->items[i]);
        if (!step) return RP_INVALID_ARGUMENT; /* the arcs in are not the arcs out */
        if (!RP_ARRAY_PUSH(classic->memory, classic->steps, *step)) return RP_OUT_OF_MEMORY;
        classic->cost += step->cost;
        if (classic->cost > RP_MAX_TOTAL_COST) return RP_COST_OVERFLOW;
    }
    return RP_OK;
}

rp_status rp_classic_run(rp_classic *classic, rp_meter *meter) {
    if (classic->goals.count == 0) return RP_NO_PATH;
    switch (classic->algorithm) {
    case RP_BREADTH_FIRST:
    case RP_DEPTH_FIRST: RP_TRY(rp_classic_blind(classic, meter)); break;
    case RP_IDA_STAR: RP_TRY(rp_classic_deepen(classic, meter)); break;
    default: RP_TRY(rp_classic_best_first(classic, meter));
    }
    return list_steps(classic);
}
