/* Steers a whole fleet one step at a time. Tables priced by the traffic choose the routes, the
 * lookahead fits agents' next steps together, and PIBT makes the first of those safe. */
#ifndef RP_PILOT_PILOT_H
#define RP_PILOT_PILOT_H

#include "pilot/guides.h"
#include "pilot/lookahead.h"
#include "pilot/tolls.h"

typedef struct rp_escape {
    rp_site site;   /* where it has got to; RP_NOWHERE for no escape */
    uint16_t grace; /* steps for which it still goes first, once it is past a junction */
    uint8_t sides;  /* that lead on from there; none by then */
    bool has_begun;
} rp_escape;

typedef struct rp_agent_state {
    rp_site goal;                           /* RP_NOWHERE for none */
    rp_site course[RP_FLEET_MAX_CLEARANCE]; /* its next sites, as far as those are settled */
    uint8_t course_count;
    rp_guide *guide;
    rp_sites route; /* as the traffic counts it */
    rp_local_path local_path;

    uint32_t strain; /* rises while it is away from its goal, and falls slowly while it is there */
    uint32_t patience; /* the age at which it stops giving way */

    rp_status status;
    bool present, needs_route;
    bool has_looked;    /* ahead in this step, and goes by that */
    bool has_arrived;   /* at this goal, at some time */
    bool abandons_goal; /* in the next step, it may go where there is no way back to it */
} rp_agent_state;

typedef struct rp_pilot_def {
    uint64_t seed;
    uint32_t passes; /* the most times that each agent looks ahead in a step */

    uint32_t refresh; /* the work in a step on bringing tables up to date with the traffic */
    bool allow_cycles;
    bool parks; /* agents are known to stay at their goals */
} rp_pilot_def;

/* Its owner sets `now`, `is_unsettled` if that has jumped, and each agent's course, and reads
 * `next`. */
typedef struct rp_pilot {
    rp_pilot_def def;
    const rp_floor *floor;
    rp_tolls tolls;
    rp_guides guides;
    rp_lookahead ahead;
    rp_pibt pibt;
    const rp_agent *owners; /* optional; see rp_joint_step */

    /* By agent, in one block. */
    rp_agent_state *states;
    const rp_distances **tables;
    rp_escape *escapes;
    rp_site *now, *next;
    uint32_t *ages;                /* steps since it got its goal, or was last at it */
    rp_agent *order, *spare_order; /* of the `count` that are present, oldest first */
    rp_preference *preferences;

    uint32_t capacity, count;
    RP_ARRAY(rp_regrets) regrets; /* kept from pass to pass, in the order of priority */

    /* Since agents were last prepared, one may have lost or gained its way to its goal. */
    bool is_unsettled;
    rp_agent stalled_agent; /* one that is long overdue; or RP_NO_AGENT */
    uint64_t steps;
    int64_t refresh_credit;
    uint32_t refresh_turn;
} rp_pilot;

/* Destroy it even after a failure. It may not be moved. */
bool rp_pilot_init(rp_pilot *pilot, const rp_floor *floor, rp_pilot_def def);
void rp_pilot_destroy(rp_pilot *pilot);

/* False where memory runs out. */
bool rp_pilot_add(rp_pilot *pilot, rp_agent agent, rp_site site);
/* Compact the order after removing any, and before all else but adding others. */
void rp_pilot_remove(rp_pilot *pilot, rp_agent agent);
void rp_pilot_compact_order(rp_pilot *pilot);
void rp_pilot_set_goal(rp_pilot *pilot, rp_agent agent, rp_site goal);

/* Takes in the floor's changed sites. Call it before those are forgotten. */
void rp_pilot_sync(rp_pilot *pilot, rp_meter *meter);

/* Gives agents the tables and routes that they lack. With RP_PAUSED, the rest have none yet. */
rp_outcome rp_pilot_prepare(rp_pilot *pilot, rp_meter *meter);
rp_outcome rp_pilot_prepare_agent(rp_pilot *pilot, rp_agent agent, rp_meter *meter);

/* Brings one agent's table and route up to date with the traffic; each in turn. */
void rp_pilot_refresh(rp_pilot *pilot, rp_meter *meter);

/* Chooses `next`, straight after preparing. It looks ahead as much as fits in `allowance` work. */
void rp_pilot_step(rp_pilot *pilot, rp_meter *meter, uint64_t allowance);

/* After a step: where an agent would go from `site`, its place so many steps from now; or
 * RP_NOWHERE if it would not go on, or another means to be there first. */
rp_site rp_pilot_foresee(const rp_pilot *pilot, rp_agent agent, rp_site site, uint32_t steps);

/* Whether it has been kept from its goal for far too long. */
bool rp_pilot_is_overdue(const rp_pilot *pilot, rp_agent agent);

/* The rest are parts of a step. */

void rp_pilot_prefer(rp_pilot *pilot, rp_meter *meter, uint64_t allowance);

/* Before PIBT: sets the preferences of those that are escaping, and makes `spare_order` the order
 * with them in front. Before PIBT's step is ended: ends escapes that have failed, and begins new
 * ones. */
void rp_steer_escapes(rp_pilot *pilot);
void rp_review_escapes(rp_pilot *pilot);

/* The cheapest move downhill, or RP_NOWHERE. */
rp_site rp_way_down(const rp_pilot *pilot, const rp_distances *table, rp_site from);

#endif
