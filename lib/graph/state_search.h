/* The per-node search on a callback graph. */
#ifndef RP_GRAPH_STATE_SEARCH_H
#define RP_GRAPH_STATE_SEARCH_H

#include "graph/states.h"

typedef struct rp_state_search {
    rp_states states;
    rp_search search;
    bool informed;         /* or else it is Dijkstra's search */
    const rp_state *goals; /* lent for as long as the search lasts */
    size_t goal_count, seeded;
    uint64_t read; /* how far it has followed the graph's journal */
} rp_state_search;

/* Leaves a cheapest path in the trail. */
rp_outcome rp_state_search_answer(rp_state_search *search, rp_state start, rp_query *query);

#endif
