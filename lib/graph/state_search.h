/* The per-node search on a callback graph. */
#ifndef RP_GRAPH_STATE_SEARCH_H
#define RP_GRAPH_STATE_SEARCH_H

#include "graph/states.h"
#include "search/session.h"

typedef struct rp_state_search {
    rp_states states;
    rp_session session;
    rp_search search;
    rp_state goal;
    rp_state asked_start, asked_goal; /* by the query under way */
    uint64_t read;                    /* how far it has followed the graph's journal */
} rp_state_search;

/* With RP_OK, leaves a cheapest path in the trail; its cost is the start's rhs. */
rp_status rp_state_search_answer(rp_state_search *search, rp_state start, rp_state goal,
                                 rp_meter *meter, rp_stats *stats);

#endif
