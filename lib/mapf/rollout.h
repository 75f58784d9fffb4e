/* A plan made by letting the pilot drive the whole job. In a crowd it is far better than LaCAM's,
 * but it takes longer. The pilot may never get the last few agents home, so LaCAM does that. */
#ifndef RP_MAPF_ROLLOUT_H
#define RP_MAPF_ROLLOUT_H

#include "mapf/lacam.h"
#include "pilot/pilot.h"

typedef struct rp_rollout {
    const rp_fleet_job *job;
    rp_pilot pilot;
    rp_joint_plan plan;
    uint32_t warm_up_turns; /* routes found before any step */
    uint32_t fewest_away;   /* from their goals, so far */
    uint32_t gained_at;     /* the step at which that last fell */
    uint64_t cost;          /* in steps so far, to each agent's last arrival */

    /* What the pilot has left undone. */
    rp_fleet_job rest;
    uint32_t *members; /* all agents; and then how long each has been away */
    rp_lacam lacam;
    rp_joint_plan ending;
    uint64_t work_left;
} rp_rollout;

/* Each attempt takes more care than the last. It may not be moved. Destroy it even after a failure.
 */
bool rp_rollout_init(rp_rollout *rollout, const rp_fleet_job *job, uint32_t attempt);
void rp_rollout_destroy(rp_rollout *rollout);

/* With RP_DONE, `plan` is whole. RP_UNREACHABLE says that it has stalled or passed `most_cost`. */
rp_outcome rp_rollout_run(rp_rollout *rollout, rp_meter *meter, uint64_t most_cost);

#endif
