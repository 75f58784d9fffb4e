/* One path for each agent, indexed by site, and the conflicts between them.
 *
 * All searches share it. Each puts in the paths of the node that it is at, and so learns that
 * node's conflicts; and it is the low level's conflict avoidance table. */
#ifndef RP_CBS_TRAFFIC_H
#define RP_CBS_TRAFFIC_H

#include "cbs/constraints.h"

typedef RP_ARRAY(uint32_t) rp_cbs_agents;

/* An agent's stay on a site. */
typedef struct rp_cbs_visit {
    uint32_t next; /* on the same site, or 0 */
    uint32_t agent;
    uint32_t first, last;
    rp_site to; /* where it goes then */
} rp_cbs_visit;

typedef enum rp_cbs_conflict_kind {
    RP_CBS_VERTEX,
    RP_CBS_EDGE,  /* the two swap sites */
    RP_CBS_TARGET /* the first has made its last arrival, and the second comes by */
} rp_cbs_conflict_kind;

typedef struct rp_cbs_conflict {
    rp_cbs_conflict_kind kind;
    uint32_t agents[2];
    uint32_t time; /* at the end of the step */
} rp_cbs_conflict;

/* The innermost search that an agent is part of. */
typedef enum rp_cbs_scope : uint8_t { RP_CBS_FLEET, RP_CBS_GROUP, RP_CBS_PAIR } rp_cbs_scope;

typedef struct rp_cbs_traffic {
    const rp_fleet_job *job;
    rp_joint_plan plan;
    rp_cbs_scope *scopes;          /* by agent */
    uint32_t *first_visits;        /* by site */
    RP_ARRAY(rp_cbs_visit) visits; /* from 1 */
    uint32_t spare_visit;          /* the head of their free list */
    RP_ARRAY(rp_cbs_conflict) conflicts;
} rp_cbs_traffic;

/* With empty paths. Destroy it even after a failure. */
bool rp_cbs_traffic_init(rp_cbs_traffic *traffic, const rp_fleet_job *job);
void rp_cbs_traffic_destroy(rp_cbs_traffic *traffic);

/* Gives an agent a copy of this path. */
rp_outcome rp_cbs_place(rp_cbs_traffic *traffic, uint32_t agent, const rp_site *sites,
                        size_t count);

/* Looks for agents of a scope that move round a cycle in the step that ends at `*time`, and leaves
 * `cycle` empty if there are none. They must have no other conflict with each other. */
rp_outcome rp_cbs_find_cycle(const rp_cbs_traffic *traffic, rp_cbs_scope scope,
                             rp_cbs_agents *cycle, uint32_t *time, uint64_t *work);

/* The sum of the penalties of all conflicts. */
uint32_t rp_cbs_total_penalty(const rp_cbs_traffic *traffic);

/* A conflict within a search must be resolved by it, and one with an outsider is only a nuisance.
 */
static inline uint32_t rp_cbs_penalty(rp_cbs_scope scope) { return UINT32_C(1) << scope; }

static inline rp_cbs_scope rp_cbs_scope_of(const rp_cbs_traffic *traffic,
                                           const rp_cbs_conflict *conflict) {
    return RP_MIN(traffic->scopes[conflict->agents[0]], traffic->scopes[conflict->agents[1]]);
}

static inline rp_site rp_cbs_site_of(const rp_cbs_traffic *traffic, uint32_t agent, uint32_t time) {
    return rp_site_in_step(&traffic->plan.paths[agent], time);
}

static inline uint32_t rp_cbs_finish_of(const rp_cbs_traffic *traffic, uint32_t agent) {
    return (uint32_t)traffic->plan.paths[agent].count - 1;
}

static inline uint32_t rp_cbs_cost_of(const rp_cbs_traffic *traffic, uint32_t agent) {
    return (uint32_t)rp_path_cost(traffic->job->floor, &traffic->plan.paths[agent]);
}

/* Whether the visitor swaps places with one who comes from `from` at that time. */
static inline bool rp_cbs_swaps(const rp_cbs_visit *visit, rp_site from, uint32_t time) {
    return visit->last + 1 == time && visit->to == from;
}

#endif
