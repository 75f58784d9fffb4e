/* What a planner carries from one query to the next, on any kind of map: its budget, its last
 * answer and the root of its search. It decides whether a query needs a search at all, and runs the
 * planner's engines from whichever end stays put. */
#ifndef RP_SEARCH_SESSION_H
#define RP_SEARCH_SESSION_H

#include "base/memory.h"
#include "search/kept_path.h"
#include "search/query.h"
#include "search/rooting.h"

/* A cell's key, a node or a state. */
typedef uint64_t rp_place;
typedef RP_ARRAY(rp_place) rp_places;

/* How a query stands to the search in hand. */
typedef struct rp_continuity {
    bool new_root;    /* that search is of no use */
    bool unchanged;   /* it was for this very query, on the same map */
    bool interrupted; /* it was paused and then disturbed: the next must be one that can resume */
    bool at_start;    /* it is a pursuit */
} rp_continuity;

/* An engine searches from the root to `far_end`: the start, or in a pursuit one of the goals. */
typedef struct rp_planner_ops {
    rp_path_ops path;
    /* Picks the engine for this call, and begins it if need be. RP_START_OVER asks for a search
     * that is rooted at the caller's goals. */
    rp_outcome (*choose)(void *planner, rp_place far_end, rp_continuity search, rp_query *query);
    rp_outcome (*run)(void *planner, rp_place far_end, rp_query *query);
    /* Fills a buffer with the last run's path, in the direction of travel. */
    rp_outcome (*trace)(void *planner, rp_place far_end, unsigned buffer, size_t *count);
    /* Lists the places at which a path can first reach a goal. There is at least one. */
    rp_outcome (*list_targets)(void *planner, rp_places *targets);
    /* Optional: the cost from the root to the start, in a pursuit whose path has just been traced
     * and may begin at either; or RP_INFINITE if it begins at the root, and must be priced. */
    int64_t (*cost_to_start)(const void *planner);
} rp_planner_ops;

typedef struct rp_request {
    rp_place start;
    const void *goals; /* in the planner's own terms */
    size_t goals_size; /* in bytes */
    rp_map_version version;
    rp_pursuit pursuit;
} rp_request;

typedef RP_ARRAY(unsigned char) rp_bytes;

typedef struct rp_last_search {
    rp_outcome outcome;
    rp_place start;
    uint64_t version;
    bool same_goals; /* as now */
} rp_last_search;

typedef struct rp_session {
    const rp_planner_ops *ops;
    void *planner;
    rp_memory *memory;
    rp_budget budget;
    uint64_t debt;

    rp_place start;
    rp_bytes goals;
    rp_map_version version;
    rp_kept_path path;
    bool holds_path; /* that leads from the start to a goal, though it may be closed */

    rp_rooting rooting;
    rp_bytes root_goals; /* the root, unless `rooting.at_start` */
    rp_place root_start; /* and otherwise */
    bool root_is_current;
    rp_places targets; /* of a pursuit; empty until listed */
    size_t best_target;

    rp_last_search last_search;
} rp_session;

static inline bool rp_repairs(rp_algorithm algorithm) {
    return algorithm == RP_AUTO || algorithm == RP_DSTAR_LITE ||
           algorithm == RP_DSTAR_LITE_PER_NODE;
}

/* What rp_stats calls the search before any has run. */
static inline rp_algorithm rp_first_algorithm(rp_algorithm algorithm) {
    return algorithm == RP_AUTO ? RP_DSTAR_LITE : algorithm;
}

/* The classic searches and Bellman-Ford can neither pursue nor outlast a disturbance, and leave
 * both to D* Lite. But that cannot stand in for breadth-first search, whose paths are not the
 * cheapest. */
static inline rp_pursuit rp_pursuit_by(rp_algorithm algorithm) {
    return algorithm == RP_BREADTH_FIRST ? RP_NO_PURSUIT : RP_PURSUIT_IN_A_PAUSE;
}

static inline bool rp_hands_over(rp_algorithm algorithm, rp_continuity search) {
    return algorithm != RP_BREADTH_FIRST && (search.interrupted || search.at_start);
}

rp_session rp_session_make(const rp_planner_ops *ops, void *planner, rp_memory *memory);
void rp_session_destroy(rp_session *session);

/* Forgets all but the budget. */
void rp_session_reset(rp_session *session);

/* These enclose each public call. The second gives rp_stats::work. */
static inline rp_meter rp_session_begin_call(rp_session *session) {
    session->rooting.call++;
    return rp_meter_start(session->budget, session->debt);
}

uint64_t rp_session_end_call(rp_session *session, const rp_meter *meter, bool paused);

/* With RP_DONE, the answer is the session's path. */
rp_outcome rp_session_answer(rp_session *session, const rp_request *request, rp_query *query);

#endif
