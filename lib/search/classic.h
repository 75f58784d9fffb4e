/* The classic searches, from scratch, on any kind of graph through one indirect view.
 *
 * To answer a query: rp_classic_begin(), rp_classic_add_goal() for each goal, and then
 * rp_classic_answer() until it no longer pauses. The graph must not change in between. */
#ifndef RP_SEARCH_CLASSIC_H
#define RP_SEARCH_CLASSIC_H

#include "base/pages.h"
#include "search/search.h"

/* Nodes should be numbered densely, since an index takes a pointer for every 64 numbers. Costs run
 * from 0 to RP_MAX_TOTAL_COST. */
typedef struct rp_any_graph {
    void *context;
    /* Lends the open arcs into a node, or out of it, until it is next called. */
    rp_outcome (*arcs)(void *context, rp_node node, bool inward, rp_arc_span *arcs);
    int64_t (*estimate)(void *context, rp_node from, rp_node to);
} rp_any_graph;

enum { RP_LABELS_PER_BLOCK = 64 }; /* more shortens the index, and clears labels never used */

typedef struct rp_label_block {
    rp_label labels[RP_LABELS_PER_BLOCK];
    uint32_t place; /* in the index */
} rp_label_block;

/* A search from one end. A label's `via` is the next node towards that end. */
typedef struct rp_front {
    rp_search search;
    RP_ARRAY(void *) index; /* of the blocks; null where there is none */
    rp_pages blocks;
    uint32_t cleared; /* of those, for the next search */
} rp_front;

typedef struct rp_classic {
    rp_any_graph graph;
    rp_memory *memory;
    rp_algorithm algorithm;
    double weight;
    bool consistent; /* the graph's estimate is */

    rp_node start;
    rp_nodes goals;
    size_t seeded; /* of those */
    bool begun;
    rp_outcome outcome;        /* so far */
    rp_front back, forth;      /* from the goals; and from the start, in a search from both ends */
    rp_node meeting;           /* where the best path so far passes from one to the other */
    int64_t best;              /* that path's cost, as the search counts it */
    int64_t span;              /* the estimate from the start to the first goal */
    int64_t bound, next_bound; /* of IDA* */
    rp_nodes line;             /* of breadth-first and depth-first search, */
    size_t served;             /* and how many have left its front */

    RP_ARRAY(rp_arc) steps; /* the answer: each arc from the start on, as seen from its tail */
    int64_t cost;
} rp_classic;

/* Whether these settings ask for one of these searches. */
static inline bool rp_is_classic(rp_algorithm algorithm, rp_guidance guidance) {
    return (algorithm > RP_BELLMAN_FORD && algorithm != RP_HIERARCHICAL) ||
           (algorithm == RP_ASTAR && guidance.heuristic != RP_HEURISTIC_DEFAULT);
}

/* What rp_stats calls a graph's per-node search. It is A* or Dijkstra's only if that was asked for,
 * and nothing has been mended. */
static inline rp_algorithm rp_per_node_algorithm(rp_algorithm asked, rp_guidance guidance,
                                                 const rp_search *search) {
    const bool plain =
        asked == RP_DIJKSTRA || (asked == RP_ASTAR && !rp_is_classic(asked, guidance));
    const bool mended = search->live && search->mended;
    return asked == RP_DSTAR_LITE_PER_NODE || (plain && !mended) ? asked : RP_DSTAR_LITE;
}

/* Refuses settings that are out of range, and a heuristic that the algorithm cannot take. */
rp_status rp_guidance_check(rp_guidance guidance, rp_algorithm algorithm, bool has_estimate);

/* `guidance.consistent` must say whether the graph's estimate is, whichever heuristic that is. */
rp_classic rp_classic_make(rp_any_graph graph, rp_memory *memory, rp_algorithm algorithm,
                           rp_guidance guidance);
void rp_classic_destroy(rp_classic *classic);

void rp_classic_begin(rp_classic *classic, rp_node start);
rp_outcome rp_classic_add_goal(rp_classic *classic, rp_node goal);
rp_outcome rp_classic_answer(rp_classic *classic, rp_query *query);

/* Fills in the algorithm, the quality and its factor. */
void rp_classic_describe(const rp_classic *classic, rp_stats *stats);

#endif
