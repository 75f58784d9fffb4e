/* Decides, for each query to a per-node search, between carrying on and starting over. */
#ifndef RP_SEARCH_SESSION_H
#define RP_SEARCH_SESSION_H

#include "base/meter.h"

typedef struct rp_session {
    rp_algorithm algorithm; /* one for which rp_is_per_node() holds */
    bool live;              /* there is a search to carry on */
    bool paused;            /* its last call ran out of budget */
    bool answered;          /* it has given an answer, so that further work is repair */
    uint64_t version;       /* of the graph when it began */
    uint64_t first_work;    /* what its first answer took */
    uint64_t repair_work;   /* what the repair under way has taken */
} rp_session;

typedef struct rp_session_call {
    void *planner;
    rp_status (*start_over)(void *planner);
    /* May give RP_PENDING with budget to spare, to say that starting over would be faster. */
    rp_status (*carry_on)(void *planner, rp_meter *meter);
    uint64_t version; /* of the graph now */
    bool related;     /* the goal is the search's own, and no change has been missed */
} rp_session_call;

static inline bool rp_repairs(rp_algorithm algorithm) {
    return algorithm == RP_AUTO || algorithm == RP_DSTAR_LITE ||
           algorithm == RP_DSTAR_LITE_PER_NODE;
}

/* Whether the job is one for the loop that each kind of graph compiles for itself. */
static inline bool rp_is_per_node(rp_algorithm algorithm, rp_heuristic heuristic) {
    return rp_repairs(algorithm) || algorithm == RP_DIJKSTRA ||
           (algorithm == RP_ASTAR && heuristic == RP_HEURISTIC_DEFAULT);
}

/* What rp_stats calls the search. */
static inline rp_algorithm rp_session_algorithm(const rp_session *session) {
    return session->algorithm == RP_AUTO ? RP_DSTAR_LITE : session->algorithm;
}

rp_status rp_session_answer(rp_session *session, const rp_session_call *call, rp_meter *meter,
                            rp_stats *stats);

#endif
