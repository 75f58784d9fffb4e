/* One step for all agents, by priority inheritance with backtracking (Okumura et al., 2022).
 *
 * In order of priority, each agent takes the site that it likes best. An agent that stands there
 * must choose next and may not stay; if it cannot leave, the first tries its next best. */
#ifndef RP_PILOT_PIBT_H
#define RP_PILOT_PIBT_H

#include "floor/job.h"

typedef uint16_t rp_agent;

/* How little an agent wants each action.  */
typedef struct rp_preference {
    uint8_t scores[RP_ACTIONS];

    bool may_swap; /* see rp_swap_partner(). Without preferences, all may. */
} rp_preference;

/* For an agent that goes by its table alone, or has none. */
rp_preference rp_plain_preference(const rp_floor *floor, const rp_prices *prices,
                                  const rp_distances *table, rp_site from);

/* Arrays are by agent, but for `order` and `owners`. */
typedef struct rp_joint_step {
    const rp_agent *order; /* those that take part, the highest priority first */
    uint32_t count;
    const rp_site *now;
    rp_site *next;
    const rp_distances *const *tables; /* null for an agent with no goal, which needs preferences */
    const rp_preference *preferences;  /* optional */
    const rp_agent *owners; /* optional, by site: one that is owned but empty may not be entered */
} rp_joint_step;

typedef struct rp_cornered {
    rp_agent agent, pusher;
} rp_cornered;

typedef struct rp_pibt {
    const rp_floor *floor;
    rp_joint_step step;
    rp_agent *occupants, *entrants; /* by site: now, and next */
    RP_ARRAY(struct rp_chooser) stack;
    RP_ARRAY(rp_agent) instigators; /* by agent: the one whose turn it was when this one chose */
    /* After a step, those that could not make way because all behind them is a dead end, and full.
     */
    RP_ARRAY(rp_cornered) cornered;
    bool met_outsider; /* in this turn, one that chose in an earlier turn stood in the way */
    uint64_t rng;
    uint64_t work; /* done so far; for its owner to charge and clear */
    bool allow_cycles;
} rp_pibt;

/* Destroy it even after a failure. */
bool rp_pibt_init(rp_pibt *pibt, const rp_floor *floor, uint64_t seed, bool allow_cycles);
bool rp_pibt_reserve(rp_pibt *pibt, uint32_t agents);
void rp_pibt_destroy(rp_pibt *pibt);

/* A step is begun, has any moves forced, is decided, and is ended whether those failed or not.
 * Deciding fails only if an agent is left with nowhere to go by a forced move into its site. */
void rp_pibt_begin(rp_pibt *pibt, rp_joint_step step);
bool rp_pibt_force(rp_pibt *pibt, rp_agent agent, rp_site site);
bool rp_pibt_decide(rp_pibt *pibt);
void rp_pibt_end(rp_pibt *pibt);

/* The agent that this one must draw after it, backing away from the site `ahead`, so that the two
 * can change places at a junction; or RP_NO_AGENT. */
rp_agent rp_swap_partner(const rp_pibt *pibt, rp_agent agent, rp_site ahead);

#endif
