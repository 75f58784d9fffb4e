/* Improves a plan by large neighbourhood search (Li et al., 2021). Each round takes out a delayed
 * agent and some that are in its way, plans them again in turn, and keeps that unless it is worse.
 */
#ifndef RP_MAPF_LNS_H
#define RP_MAPF_LNS_H

#include "mapf/sipp.h"

enum { RP_LARGEST_GROUP = 16 };

typedef struct rp_lns {
    const rp_fleet_job *job;
    rp_joint_plan *plan;
    rp_sipp search;
    rp_sites drafts[RP_LARGEST_GROUP];
    uint32_t group[RP_LARGEST_GROUP], group_count;
    uint64_t fruitless; /* rounds since the last gain */
    uint64_t rng;
} rp_lns;

/* It changes the plan in place, which nothing else may. Destroy it even after a failure. */
bool rp_lns_init(rp_lns *lns, const rp_fleet_job *job, rp_joint_plan *plan, rp_meter *meter);
void rp_lns_destroy(rp_lns *lns);

/* Charges for one round, and takes its gain off `*cost`. False where memory runs out. */
bool rp_lns_round(rp_lns *lns, rp_meter *meter, uint64_t *cost);

#endif
