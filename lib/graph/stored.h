/* The inside of a stored graph. */
#ifndef RP_GRAPH_STORED_H
#define RP_GRAPH_STORED_H

#include <replan/graph.h>

#include "graph/journal.h"
#include "search/distance.h"
#include "search/search.h"

typedef enum rp_side { RP_OUT, RP_IN, RP_SIDES } rp_side;

/* One node's arcs lie side by side, the open ones first. Searches read only this much. */
typedef struct rp_run {
    uint32_t first, open;
} rp_run;

typedef struct rp_run_room {
    uint32_t used, capacity;
    uint32_t wanted; /* by the batch of arcs that is being added; otherwise 0 */
} rp_run_room;

/* Every node's arcs out, or every node's arcs in. */
typedef struct rp_adjacency {
    RP_ARRAY(rp_run) runs;
    RP_ARRAY(rp_run_room) rooms;
    RP_ARRAY(rp_arc) slots; /* `via` is the arc's id */
} rp_adjacency;

typedef struct rp_stored_arc {
    int64_t cost;
    rp_node end[RP_SIDES];   /* its tail and its head: whose arc out, and whose arc in, it is */
    uint32_t slot[RP_SIDES]; /* where it stands in their runs */
} rp_stored_arc;

enum { RP_DISTANCES = RP_HEURISTIC_EUCLIDEAN - RP_HEURISTIC_MANHATTAN + 1 };

/* The least cost per length of any open arc, by each distance; or less than that. */
typedef struct rp_rates {
    double least[RP_DISTANCES];
    /* A cheaper arc lowers the rates at once. They rise again by a census, which looks at one arc
     * for each change. */
    double census[RP_DISTANCES];
    size_t counted;
} rp_rates;

struct rp_graph {
    rp_memory memory;
    size_t node_count;
    rp_adjacency sides[RP_SIDES];
    RP_ARRAY(rp_stored_arc) arcs;
    RP_ARRAY(rp_position) positions;
    rp_rates rates;

    uint64_t total_cost; /* of the open arcs, signs aside */
    size_t negative_count;
    size_t backward_count; /* arcs, open or closed, that do not lead to a higher id */
    uint64_t version;      /* counts changes of every kind */
    uint64_t cheapened_at; /* the version after an arc last came, or grew cheaper */
    rp_journal cheaper;    /* the arcs that are new, or have grown cheaper */
    rp_journal costlier;   /* and those that have grown costlier, or closed */
};

/* Nodes that are lent. */
typedef struct rp_goal_nodes {
    const rp_node *items;
    size_t count;
} rp_goal_nodes;

/* Lends a node's open arcs. */
static inline rp_arc_span rp_graph_arcs(const rp_graph *graph, rp_side side, rp_node node) {
    const rp_run run = graph->sides[side].runs.items[node];
    const rp_arc *const first = graph->sides[side].slots.items + run.first;
    return (rp_arc_span){first, first + run.open};
}

/* The sum over arcs that are all different; RP_CLOSED if one is closed. */
static inline int64_t rp_graph_cost_of(const rp_graph *graph, const rp_arc_id *arcs, size_t count) {
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t cost = graph->arcs.items[arcs[i]].cost;
        if (cost == RP_CLOSED) return RP_CLOSED;
        sum += cost;
    }
    return sum;
}

/* adjacency.c. Those that return false have run out of memory, and changed nothing. */

bool rp_adjacency_reserve_nodes(rp_graph *graph, size_t node_count);
void rp_adjacency_add_nodes(rp_graph *graph, size_t node_count);
bool rp_adjacency_reserve_arcs(rp_graph *graph, const rp_graph_arc *arcs, size_t count);
/* The arc is closed at first. */
void rp_adjacency_add_arc(rp_graph *graph, rp_node from, rp_node to);
void rp_adjacency_set_cost(rp_graph *graph, rp_arc_id id, int64_t cost);
void rp_adjacency_destroy(rp_graph *graph);

/* rates.c */

rp_rates rp_rates_of_no_arcs();
void rp_rates_note_cheaper(rp_graph *graph, const rp_stored_arc *arc);
void rp_rates_take_census(rp_graph *graph, size_t arc_count);
/* For one of the four distances; 0 without positions. */
double rp_graph_rate(const rp_graph *graph, rp_heuristic heuristic);

static inline double rp_graph_length(const rp_graph *graph, rp_heuristic heuristic, rp_node from,
                                     rp_node to) {
    const rp_position a = graph->positions.items[from], b = graph->positions.items[to];
    return rp_length(heuristic, a.x - b.x, a.y - b.y);
}

#endif
