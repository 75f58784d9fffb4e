/* A whole tree: a stored search in which every label is the true cost to one root, with no
 * increase left for later. It has no start, and needs no walks. */
#ifndef RP_GRAPH_SETTLE_H
#define RP_GRAPH_SETTLE_H

#include "graph/stored_search.h"

typedef struct rp_whole_tree {
    rp_stored_search search;
    rp_node root;
    uint64_t read; /* how far it has followed the journal of costlier arcs */
} rp_whole_tree;

/* Brings every label up to date with the graph. Where a cost is negative it needs `potentials`,
 * which are otherwise null. */
rp_outcome rp_settle_tree(rp_whole_tree *tree, rp_node root, const int64_t *potentials,
                          rp_meter *meter);

#endif
