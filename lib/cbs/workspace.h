/* What all parts of the solver share, and the searches for one agent that they all use. */
#ifndef RP_CBS_WORKSPACE_H
#define RP_CBS_WORKSPACE_H

#include "base/meter.h"
#include "cbs/traffic.h"

/* Of the low level: an agent on a site, from some time on. */
typedef struct rp_cbs_state {
    rp_site site;
    uint32_t time, cost;
    uint32_t rest;       /* the least cost to the goal, but for the constraints */
    uint32_t penalty;    /* for the conflicts so far */
    uint32_t safe_until; /* it can wait so long with no new ban or conflict */
    uint32_t parent;
    uint32_t next; /* on the same site */
    bool is_final, is_dominated;
} rp_cbs_state;

/* Of an MDD that is being built. */
typedef struct rp_cbs_mdd_node {
    rp_site site;
    uint32_t cost, rest;
    uint32_t to_go; /* the cost to the goal within the MDD, or RP_NO_WAY */
} rp_cbs_mdd_node;

/* A multi-valued decision diagram: for each time, the sites of an agent's cheapest paths. */
typedef struct rp_cbs_mdd {
    uint32_t first_level; /* in `levels`, which has one more for the end */
    uint32_t depth;       /* 0 if it was too large to build */
} rp_cbs_mdd;

typedef struct rp_cbs_level {
    const rp_site *sites;
    uint32_t count;
} rp_cbs_level;

typedef struct rp_cbs_workspace {
    const rp_fleet_job *job;
    rp_cbs_constraints constraints;
    rp_cbs_traffic traffic;
    uint32_t *sets; /* by agent: the constraints under which its path is a cheapest one */
    uint64_t work;  /* done so far */

    /* By site, an index of `states` or `nodes`. It counts only if that item names the site. */
    uint32_t *slots;
    RP_ARRAY(rp_cbs_state) states;
    rp_heap open;
    rp_sites path; /* the last that was found */

    RP_ARRAY(rp_cbs_mdd_node) nodes;
    RP_ARRAY(rp_cbs_mdd) mdds;
    RP_ARRAY(uint32_t) levels; /* where each begins in `mdd_sites` */
    rp_sites mdd_sites;
} rp_cbs_workspace;

/* Destroy it even after a failure. */
bool rp_cbs_workspace_init(rp_cbs_workspace *space, const rp_fleet_job *job);
void rp_cbs_workspace_destroy(rp_cbs_workspace *space);

/* Gives an agent these constraints and this path. */
rp_outcome rp_cbs_assign(rp_cbs_workspace *space, uint32_t agent, uint32_t set,
                         const rp_site *sites, size_t count);

/* Gives an agent these constraints, and of its cheapest paths under them one with few conflicts.
 * They must cost at least `least`. RP_UNREACHABLE, with nothing changed, if all cost more
 * than `most`. */
rp_outcome rp_cbs_replan(rp_cbs_workspace *space, uint32_t agent, uint32_t set, uint64_t least,
                         uint64_t most);

/* Lowers `*time` to the earliest at which an agent can be where its path has it at the time `due`.
 */
rp_outcome rp_cbs_earliest_visit(rp_cbs_workspace *space, uint32_t agent, uint32_t set,
                                 uint32_t due, uint32_t *time);

/* The MDD of an agent under its present constraints. */
rp_outcome rp_cbs_mdd_of(rp_cbs_workspace *space, uint32_t agent, rp_cbs_mdd *mdd);
bool rp_cbs_mdd_has(const rp_cbs_workspace *space, rp_cbs_mdd mdd, rp_site site, uint32_t time);

/* Empty past the MDD's depth. It lasts until another MDD is built. */
static inline rp_cbs_level rp_cbs_level_of(const rp_cbs_workspace *space, rp_cbs_mdd mdd,
                                           uint32_t time) {
    if (time >= mdd.depth) return (rp_cbs_level){};
    const uint32_t *const level = &space->levels.items[mdd.first_level + time];
    return (rp_cbs_level){&space->mdd_sites.items[level[0]], level[1] - level[0]};
}

/* Whether all cheapest paths are known to be on one site at that time. */
static inline bool rp_cbs_is_singleton(const rp_cbs_workspace *space, rp_cbs_mdd mdd,
                                       uint32_t time) {
    return time == 0 || rp_cbs_level_of(space, mdd, time).count == 1;
}

/* A bit for each move from a site, and one for the wait. */
static inline uint32_t rp_cbs_actions(const rp_floor *floor, rp_site site) {
    return floor->exits[site] | UINT32_C(1) << RP_STAY;
}

/* Whether a path's cost is its time. */
static inline bool rp_cbs_has_unit_costs(const rp_cbs_workspace *space) {
    return space->job->floor->heavy_count == 0;
}

#endif
