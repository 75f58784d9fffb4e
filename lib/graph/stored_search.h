/* The per-node search on a stored graph, and its short cuts.
 *
 * A sweep lowers labels in batches, several times faster than the heap would. A detour answers a
 * query whose walk has stuck without raising anything. A corridor search makes the most of
 * landmarks. None is resumed, so a query that has been paused once is finished by the steps of D*
 * Lite alone. */
#ifndef RP_GRAPH_STORED_SEARCH_H
#define RP_GRAPH_STORED_SEARCH_H

#include "graph/labels.h"
#include "graph/landmarks.h"
#include "graph/stored.h"
#include "graph/sweep.h"

/* The heuristic. Potentials serve as one: it is the only kind that negative costs allow, and when
 * they change, only the queue's keys go out of date. */
typedef struct rp_graph_heuristic {
    const int64_t *potentials; /* or null */
    uint64_t revision;         /* of those */
    rp_nodes *fallen;          /* the nodes whose potentials have fallen within that revision */
    double rate;               /* otherwise, cost per straight-line distance; it may be 0 */
    const rp_position *positions;
    rp_graph_landmarks landmarks; /* stand in for the straight line, if there are any */
} rp_graph_heuristic;

static inline int64_t rp_line_estimate(const rp_graph_heuristic *heuristic, rp_node from,
                                       rp_node to) {
    if (heuristic->rate == 0) return 0;
    const rp_position a = heuristic->positions[from], b = heuristic->positions[to];
    return rp_price_length(rp_length(RP_HEURISTIC_EUCLIDEAN, a.x - b.x, a.y - b.y),
                           heuristic->rate);
}

static inline int64_t rp_graph_estimate(const rp_graph_heuristic *heuristic, rp_node from,
                                        rp_node to) {
    if (heuristic->potentials) return heuristic->potentials[to] - heuristic->potentials[from];
    if (heuristic->landmarks.rows) return rp_landmarks_estimate(&heuristic->landmarks, from, to);
    return rp_line_estimate(heuristic, from, to);
}

typedef struct rp_stored_search {
    const rp_graph *graph;
    rp_algorithm algorithm;
    rp_search search;
    rp_labels labels;
    rp_graph_heuristic heuristic;
    rp_goal_nodes goals;
    size_t seeded;
    rp_side inward;    /* RP_IN, or RP_OUT in a pursuit, which turns the arcs round */
    uint64_t read;     /* how far it has followed the graph's journal */
    bool keys_stale;   /* the heuristic has changed */
    unsigned searches; /* begun from these goals */
    bool shuns_landmarks;

    rp_sweep_space sweep;
    rp_search detour;
    rp_labels detour_labels;
    int64_t margin;        /* how far past the start's rhs to lower, for the next detour's sake */
    uint64_t detour_waste; /* work that labels in good repair would have saved */

    bool took_detour; /* for the last answer */
} rp_stored_search;

/* Lends a node's open arcs. A search by landmarks jumps about, so each of its steps would wait for
 * memory several times over unless it asked for everything at once. */
static inline rp_arc_span rp_arcs_with_prefetch(const rp_stored_search *search, rp_side side,
                                                rp_node node) {
    const rp_arc_span arcs = rp_graph_arcs(search->graph, side, node);
    if (!search->heuristic.landmarks.rows) return arcs;
    for (const rp_arc *arc = arcs.at; arc < arcs.end; arc++) {
        RP_PREFETCH_ROW(&search->heuristic.landmarks, arc->node);
        RP_PREFETCH(&search->labels.nodes.items[arc->node]);
        RP_PREFETCH(rp_graph_arcs(search->graph, side, arc->node).at);
    }
    return arcs;
}

/* No cheapest path costs this much. Only labels from before many changes can. */
static inline bool rp_has_drifted(int64_t rhs) {
    return rhs > RP_MAX_TOTAL_COST || rhs < -RP_MAX_TOTAL_COST;
}

rp_stored_search rp_stored_search_make(const rp_graph *graph, rp_memory *memory,
                                       rp_algorithm algorithm);
void rp_stored_search_destroy(rp_stored_search *search);

/* The goals must last as long as the search. A pursuit searches forward from them. */
void rp_stored_search_begin(rp_stored_search *search, rp_goal_nodes goals, bool pursuit);

rp_outcome rp_stored_search_answer(rp_stored_search *search, rp_node start,
                                   rp_graph_heuristic heuristic, rp_query *query);

/* Lists the arcs of the last answer, in the direction of travel. */
rp_outcome rp_stored_search_trace(const rp_stored_search *search, rp_nodes *arcs);

/* True only if the start lies on a small island, without a goal. Takes under a unit of work. */
bool rp_is_marooned(const rp_stored_search *search, rp_node start);

/* As compute_shortest_path(), and faster, for a search by landmarks that is rooted at the goals. */
rp_outcome rp_search_corridor(rp_stored_search *search, rp_meter *meter);

/* Does as much of compute_shortest_path() as it can do fast, and leaves the rest in the queue. */
rp_outcome rp_sweep(rp_stored_search *search, rp_meter *meter);

/* Answers for one goal, from labels that are only lower bounds. compute_shortest_path() must have
 * finished. */
rp_outcome rp_detour(rp_stored_search *search, rp_query *query);
rp_outcome rp_detour_trace(const rp_stored_search *search, rp_nodes *arcs);

#endif
