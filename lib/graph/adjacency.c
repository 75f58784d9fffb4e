/* Keeps each node's arcs side by side. A run that outgrows its room moves to the end of the slots
 * with at least twice as much, so a graph made in one batch has no gaps. */
#include "graph/stored.h"

static rp_node end_of(rp_graph_arc arc, rp_side side) { return side == RP_OUT ? arc.from : arc.to; }

bool rp_adjacency_reserve_nodes(rp_graph *graph, size_t node_count) {
    for (rp_adjacency *side = graph->sides; side < graph->sides + RP_SIDES; side++)
        if (!RP_ARRAY_RESERVE(&graph->memory, side->runs, node_count) ||
            !RP_ARRAY_RESERVE(&graph->memory, side->rooms, node_count) ||
            !RP_ARRAY_RESERVE(&graph->memory, side->slots, 1)) /* so that a run is never null */
            return false;
    return true;
}

void rp_adjacency_add_nodes(rp_graph *graph, size_t node_count) {
    for (rp_adjacency *side = graph->sides; side < graph->sides + RP_SIDES; side++)
        for (size_t node = graph->node_count; node < node_count; node++) {
            side->runs.items[side->runs.count++] = (rp_run){};
            side->rooms.items[side->rooms.count++] = (rp_run_room){};
        }
}

/* The capacity that a run must move to, or 0 if it can stay. */
static uint32_t grown_capacity(rp_run_room room) {
    const uint32_t needed = room.used + room.wanted;
    return needed <= room.capacity ? 0 : RP_MAX(needed, 2 * room.capacity);
}

static void put(rp_graph *graph, rp_side side, uint32_t slot, rp_arc arc) {
    graph->sides[side].slots.items[slot] = arc;
    graph->arcs.items[arc.via].slot[side] = slot;
}

static void make_room(rp_graph *graph, rp_side side, rp_node node) {
    rp_adjacency *const lists = &graph->sides[side];
    rp_run *const run = &lists->runs.items[node];
    rp_run_room *const room = &lists->rooms.items[node];
    const uint32_t capacity = grown_capacity(*room), first = (uint32_t)lists->slots.count;
    if (capacity == 0) return;
    for (uint32_t i = 0; i < room->used; i++)
        put(graph, side, first + i, lists->slots.items[run->first + i]);
    run->first = first;
    room->capacity = capacity;
    lists->slots.count += capacity;
}

static bool reserve_side(rp_graph *graph, rp_side side, const rp_graph_arc *arcs, size_t count) {
    rp_adjacency *const lists = &graph->sides[side];
    size_t needed = lists->slots.count;
    for (size_t i = 0; i < count; i++) {
        rp_run_room *const room = &lists->rooms.items[end_of(arcs[i], side)];
        needed -= grown_capacity(*room);
        room->wanted++;
        needed += grown_capacity(*room);
    }
    const bool reserved = RP_ARRAY_RESERVE(&graph->memory, lists->slots, needed);

    /* A large batch is laid out in the order of its nodes, which searches then find together. */
    const bool by_node = count >= graph->node_count;
    for (size_t i = 0; i < (by_node ? graph->node_count : count); i++) {
        const rp_node node = by_node ? (rp_node)i : end_of(arcs[i], side);
        if (reserved) make_room(graph, side, node);
        lists->rooms.items[node].wanted = 0;
    }
    return reserved;
}

bool rp_adjacency_reserve_arcs(rp_graph *graph, const rp_graph_arc *arcs, size_t count) {
    return RP_ARRAY_RESERVE(&graph->memory, graph->arcs, graph->arcs.count + count) &&
           reserve_side(graph, RP_OUT, arcs, count) && reserve_side(graph, RP_IN, arcs, count);
}

void rp_adjacency_add_arc(rp_graph *graph, rp_node from, rp_node to) {
    const rp_arc_id id = (rp_arc_id)graph->arcs.count++;
    rp_stored_arc *const arc = &graph->arcs.items[id];
    *arc = (rp_stored_arc){.cost = RP_CLOSED, .end = {[RP_OUT] = from, [RP_IN] = to}};
    for (rp_side side = RP_OUT; side < RP_SIDES; side++) {
        const rp_adjacency *const lists = &graph->sides[side];
        const rp_node node = arc->end[side];
        put(graph, side, lists->runs.items[node].first + lists->rooms.items[node].used++,
            (rp_arc){side == RP_OUT ? to : from, id, RP_CLOSED});
    }
}

/* Carries an arc across the line between its run's open arcs and its closed ones. */
static void toggle(rp_graph *graph, rp_side side, const rp_stored_arc *arc) {
    const rp_adjacency *const lists = &graph->sides[side];
    rp_run *const run = &lists->runs.items[arc->end[side]];
    const uint32_t border = run->first + (arc->cost == RP_CLOSED ? run->open++ : --run->open);
    const uint32_t slot = arc->slot[side];
    if (slot == border) return;
    const rp_arc moved = lists->slots.items[slot];
    put(graph, side, slot, lists->slots.items[border]);
    put(graph, side, border, moved);
}

void rp_adjacency_set_cost(rp_graph *graph, rp_arc_id id, int64_t cost) {
    rp_stored_arc *const arc = &graph->arcs.items[id];
    for (rp_side side = RP_OUT; side < RP_SIDES; side++) {
        if ((arc->cost == RP_CLOSED) != (cost == RP_CLOSED)) toggle(graph, side, arc);
        graph->sides[side].slots.items[arc->slot[side]].cost = cost;
    }
    arc->cost = cost;
}

void rp_adjacency_destroy(rp_graph *graph) {
    for (rp_adjacency *side = graph->sides; side < graph->sides + RP_SIDES; side++) {
        RP_ARRAY_RELEASE(&graph->memory, side->runs);
        RP_ARRAY_RELEASE(&graph->memory, side->rooms);
        RP_ARRAY_RELEASE(&graph->memory, side->slots);
    }
    RP_ARRAY_RELEASE(&graph->memory, graph->arcs);
}
