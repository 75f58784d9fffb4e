/* What the classic searches have in common: their settings, their labels and their answer. */
#include "search/classic_parts.h"
#include "search/session.h"

/* As rp_guidance::weight states. */
constexpr double USUAL_WEIGHT = 1.5;
constexpr double GREATEST_WEIGHT = 1000;
rp_status rp_guidance_check(rp_guidance guidance, rp_algorithm algorithm, bool has_estimate) {
    const bool weight_in_range =
        guidance.weight == 0 || (guidance.weight >= 1 && guidance.weight <= GREATEST_WEIGHT);
    if (!rp_algorithm_name(algorithm) || !rp_heuristic_name(guidance.heuristic) ||
        !weight_in_range || (guidance.heuristic == RP_HEURISTIC_CUSTOM && !has_estimate))
        return RP_INVALID_ARGUMENT;
    const bool has_its_own =
        rp_repairs(algorithm) || algorithm == RP_JPS || algorithm == RP_HIERARCHICAL;
    return has_its_own && guidance.heuristic != RP_HEURISTIC_DEFAULT ? RP_UNSUPPORTED : RP_OK;
}

rp_classic rp_classic_make(rp_any_graph graph, rp_memory *memory, rp_algorithm algorithm,
                           rp_guidance guidance) {
    rp_front front = {.search.memory = memory};
    rp_pages_init(&front.blocks, memory, sizeof(rp_label_block));
    return (rp_classic){.graph = graph,
                        .memory = memory,
                        .algorithm = algorithm,
                        .weight = guidance.weight == 0 ? USUAL_WEIGHT : guidance.weight,
                        .consistent = guidance.consistent,
                        .back = front,
                        .forth = front};
}

static rp_quality quality_of(const rp_classic *classic) {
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
    stats->quality = quality_of(classic);
    stats->factor = stats->quality == RP_WITHIN_FACTOR ? classic->weight : 0;
}

rp_outcome rp_front_add_block(rp_front *front, rp_node node) {
    rp_memory *const memory = front->search.memory;
    const uint32_t place = node / RP_LABELS_PER_BLOCK;
    if (!RP_ARRAY_RESERVE(memory, front->index, (size_t)place + 1)) return RP_NO_MEMORY;
    while (front->index.count <= place) front->index.items[front->index.count++] = nullptr;
    const uint32_t page = rp_pages_add(&front->blocks, place);
    if (page == RP_NO_PAGE) return RP_NO_MEMORY;
    rp_label_block *const block = front->index.items[place] = rp_page_at(&front->blocks, page);
    for (size_t i = 0; i < RP_LABELS_PER_BLOCK; i++) block->labels[i] = RP_UNREACHED;
    block->place = place;
    return RP_DONE;
}

static rp_outcome clear_front(rp_front *front, rp_node start, rp_meter *meter) {
    for (; front->cleared < front->blocks.count; front->cleared++) {
        if (!rp_meter_pay_upkeep(meter, RP_WORK_PER_STEP)) return RP_PAUSED;
        const rp_label_block *const block = rp_page_at(&front->blocks, front->cleared);
        front->index.items[block->place] = nullptr;
    }
    rp_pages_clear(&front->blocks);
    front->cleared = 0;
    rp_search_begin(&front->search, start);
    return RP_DONE;
}

static void destroy_front(rp_front *front) {
    rp_search_destroy(&front->search);
    RP_ARRAY_RELEASE(front->search.memory, front->index);
    rp_pages_destroy(&front->blocks);
}

void rp_classic_destroy(rp_classic *classic) {
    destroy_front(&classic->back);
    destroy_front(&classic->forth);
    RP_ARRAY_RELEASE(classic->memory, classic->goals);
    RP_ARRAY_RELEASE(classic->memory, classic->line);
    RP_ARRAY_RELEASE(classic->memory, classic->steps);
}

void rp_classic_begin(rp_classic *classic, rp_node start) {

    classic->start = classic->meeting = start;
    classic->goals.count = classic->line.count = classic->served = classic->seeded = 0;
    classic->best = RP_INFINITE;
    classic->bound = 0;
    classic->next_bound = RP_INFINITE;
    classic->begun = false;
    classic->outcome = RP_PAUSED;
}

rp_outcome rp_classic_add_goal(rp_classic *classic, rp_node goal) {

    return RP_ARRAY_PUSH(classic->memory, classic->goals, goal) ? RP_DONE : RP_NO_MEMORY;
}

/* Appends the nodes that a front's labels lead through, after `node`. */
static rp_outcome follow(const rp_front *front, rp_node node, rp_nodes *nodes) {
    while ((node = rp_front_label(front, node).via) != RP_VIA_NONE)
        if (!RP_ARRAY_PUSH(front->search.memory, *nodes, node)) return RP_NO_MEMORY;
    return RP_DONE;
}

/* Few of the searches count true costs, so the path is priced afresh. */
static rp_outcome list_steps(rp_classic *classic) {
    rp_nodes *const nodes = &classic->back.search.trail;
    if (!RP_ARRAY_PUSH(classic->memory, *nodes, classic->meeting)) return RP_NO_MEMORY;
    RP_DO(follow(&classic->forth, classic->meeting, nodes));
    rp_nodes_reverse(nodes);
    RP_DO(follow(&classic->back, classic->meeting, nodes));

    classic->steps.count = 0;
    classic->cost = 0;
    for (size_t i = 1; i < nodes->count; i++) {
        rp_arc_span arcs;
        RP_DO(classic->graph.arcs(classic->graph.context, nodes->items[i - 1], false, &arcs));
        const rp_arc *const step = rp_cheapest_arc(arcs, nodes->items[i]);
        if (!step) return RP_CONTRADICTION;
        if (!RP_ARRAY_PUSH(classic->memory, classic->steps, *step)) return RP_NO_MEMORY;
        classic->cost += step->cost;
        if (classic->cost > RP_MAX_TOTAL_COST) return RP_OVERFLOWED;
    }
    return RP_DONE;
}

static rp_outcome run(rp_classic *classic, rp_meter *meter) {
    if (classic->goals.count == 0) return RP_UNREACHABLE;
    if (!classic->begun) {
        RP_DO(clear_front(&classic->back, classic->start, meter));
        RP_DO(clear_front(&classic->forth, classic->start, meter));
        classic->span = rp_classic_estimate(classic, classic->start, classic->goals.items[0]);
        classic->begun = true;
    }
    switch (classic->algorithm) {
    case RP_BREADTH_FIRST:
    case RP_DEPTH_FIRST: RP_DO(rp_classic_blind(classic, meter)); break;
    case RP_IDA_STAR: RP_DO(rp_classic_deepen(classic, meter)); break;
    default: RP_DO(rp_classic_best_first(classic, meter));
    }
    return list_steps(classic);
}

rp_outcome rp_classic_answer(rp_classic *classic, rp_query *query) {
    if (classic->outcome == RP_PAUSED) classic->outcome = run(classic, query->meter);
    RP_DO(classic->outcome);
    query->cost = classic->cost;
    query->inexact = quality_of(classic) != RP_OPTIMAL;
    /* The path in hand will not do if it has more steps than were promised. */
    if (classic->algorithm == RP_BREADTH_FIRST && query->held_steps > classic->steps.count)
        query->upper_bound = RP_INFINITE;
    return RP_DONE;
}
