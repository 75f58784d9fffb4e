/* Bellman-Ford on a stored graph, with a FIFO queue and Tarjan's subtree disassembly.
 *
 * When a node's cost falls, everything below it in the tree of best paths is out of date. Taking
 * that subtree apart spares scanning it in vain, and shows a negative cycle the moment it closes.
 */
#ifndef RP_GRAPH_BELLMAN_FORD_H
#define RP_GRAPH_BELLMAN_FORD_H

#include "graph/stored.h"

/* A node's place in its tree, which is kept as a ring in preorder. */
typedef struct rp_branch {
    rp_node before, after;
    uint32_t depth; /* 0 while it is out of the tree */
    rp_arc_id via;  /* the arc from its parent */
} rp_branch;

/* An arc that may lower its head. */
typedef struct rp_lead {
    rp_node tail;
    uint32_t slot;
} rp_lead;

typedef enum rp_bellman_ford_phase {
    RP_NOT_BEGUN,
    RP_COVERING, /* giving each node its first cost */
    RP_FENCING,  /* finding the nodes that can reach a goal */
    RP_PRIMING,  /* a plain pass over every arc, with no tree */
    RP_ADOPTING, /* making a root of each node that is out of the tree */
    RP_SCANNING,
    RP_FOUND_CYCLE
} rp_bellman_ford_phase;

typedef struct rp_bellman_ford {
    const rp_graph *graph;
    rp_memory *memory;
    rp_bellman_ford_phase phase;
    rp_node source;
    rp_nodes goals;
    uint64_t version;  /* of the graph, when a search from a source began */
    uint64_t read;     /* how far potentials have followed the graph's journal */
    uint64_t revision; /* grows whenever a potential may have changed that is not in `fallen` */
    rp_nodes fallen;   /* for the reader of the potentials to empty */
    bool lists_falls;

    RP_ARRAY(int64_t) costs;
    RP_ARRAY(rp_branch) branches;
    RP_ARRAY(bool) queued;
    rp_nodes pass, next_pass; /* the queue */
    size_t scanned;           /* how many of `pass` */
    size_t orphans;           /* nodes out of the tree, where there is no source */
    uint32_t cursor;          /* of a pass over every node or arc */

    RP_ARRAY(rp_lead) leads;
    rp_nodes arcs; /* the negative cycle, or the path that was last traced */
} rp_bellman_ford;

/* Finds `costs` from a source, or resumes doing so. With goals, it keeps to the nodes that can
 * reach one, and leaves the cheapest path in `arcs`. Gives RP_CYCLE_FOUND with the cycle there. */
rp_outcome rp_bellman_ford_from(rp_bellman_ford *search, rp_node source, rp_goal_nodes goals,
                                rp_query *query);

/* Brings `costs` up to date as potentials: no arc costs less than its head's minus its tail's.
 * Gives RP_CYCLE_FOUND, with the cycle in `arcs`, where there are none. */
rp_outcome rp_bellman_ford_potentials(rp_bellman_ford *search, rp_query *query);

/* The last arc of the best path to a node, or RP_VIA_NONE. */
rp_arc_id rp_bellman_ford_last_arc(const rp_bellman_ford *search, rp_node node);

void rp_bellman_ford_destroy(rp_bellman_ford *search);

#endif
