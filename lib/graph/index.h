/* The inside of a graph's index. graph_index.c has its public calls, avoid.c chooses its landmarks,
 * and columns.c works out their costs. */
#ifndef RP_GRAPH_INDEX_H
#define RP_GRAPH_INDEX_H

#include <replan/graph_index.h>

#include "graph/avoid.h"
#include "graph/landmarks.h"
#include "graph/stored.h"

struct rp_graph_index {
    const rp_graph *graph;
    rp_memory memory;
    uint64_t debt;
    bool settled; /* the last refresh left nothing to do */

    rp_graph_landmarks landmarks;
    int32_t *rows;  /* the same, to write to */
    int32_t *block; /* in which they lie */
    size_t block_size, row_count;

    uint32_t wanted;
    rp_nodes chosen;                      /* the landmark of each column so far */
    size_t nodes_at_start, arcs_at_start; /* of the graph, when choosing began */
    uint64_t cost_at_start;               /* and its total cost */
    rp_avoid avoid;

    /* An arc that costs less than its rise is broken. Each such arc is still to be checked, or is
     * listed, or has an end in the search's queue. */
    uint64_t read;    /* how far it has checked the graph's journal */
    size_t unchecked; /* arcs below this id are to be checked, since some changes were missed */
    RP_ARRAY(rp_arc_id) broken;
    bool mending;    /* that list is complete, and the columns are taking it in turn */
    uint32_t column; /* that the search is lowering */
    size_t offered;  /* how much of the list it has taken */
    rp_search search;
};

/* The arcs by which a column's costs spread from its landmark. */
static inline rp_side rp_column_side(size_t column) { return column % 2 == 0 ? RP_OUT : RP_IN; }

/* None, unless they hold for the graph as it is now and a refresh would leave them alone. The index
 * may be null. */
rp_graph_landmarks rp_index_landmarks(const rp_graph_index *index);

/* columns.c */

/* Gives each node that has no row an unreached one. */
rp_outcome rp_columns_cover(rp_graph_index *index, rp_meter *meter);
/* Gives the next column its landmark. The last must have been lowered. */
rp_outcome rp_columns_add(rp_graph_index *index, rp_node landmark);
/* Runs the search until its queue is empty. */
rp_outcome rp_columns_lower(rp_graph_index *index, rp_meter *meter);
/* Drops the search and the list, and has every arc checked in their place. */
void rp_columns_distrust(rp_graph_index *index);
/* Lowers every column until no arc is broken. */
rp_outcome rp_columns_repair(rp_graph_index *index, rp_meter *meter);

#endif
