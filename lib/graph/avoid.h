/* Chooses a landmark by the rule "avoid" (Goldberg and Werneck, 2005): grow a tree of cheapest
 * paths from some root, find the branch on which the landmarks so far estimate worst, and take its
 * tip. */
#ifndef RP_GRAPH_AVOID_H
#define RP_GRAPH_AVOID_H

#include <replan/graph_index.h>

#include "graph/labels.h"

typedef struct rp_subtree {
    int64_t error; /* of the estimates to all of its nodes; negative if one is a landmark */
    rp_node worst; /* the child whose subtree has the most; the node itself at a tip */
} rp_subtree;

typedef enum rp_avoid_phase { RP_ROOTING, RP_GROWING, RP_WEIGHING } rp_avoid_phase;

/* All zero, but for the search's memory, is ready to choose. */
typedef struct rp_avoid {
    rp_avoid_phase phase;
    uint32_t roots;    /* drawn so far */
    uint32_t rejected; /* of those, for this landmark */
    rp_search search;  /* its trail lists the tree's nodes, each after its parent */
    rp_labels labels;
    RP_ARRAY(rp_subtree) subtrees;
    rp_node best;
} rp_avoid;

/* Finds the landmark for the index's next column. For the first, it also sets the columns' unit. */
rp_outcome rp_avoid_choose(rp_graph_index *index, rp_meter *meter, rp_node *landmark);

/* Frees its memory, and leaves it ready to choose. */
void rp_avoid_clear(rp_avoid *avoid);

#endif
