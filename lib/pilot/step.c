/* One step of the pilot. */
#include "pilot/pilot.h"

enum {
    WORK_PER_AGENT = 4,
    PREFETCH_DISTANCE = 12,
    REFRESH_STEPS = 8, /* the fewest from one refresh of an agent's table to the next */
    FEW_STRAINED = 2,
    STRAIN_PER_STEP = 4,  /* away from its goal, where a step at it takes off 1 */
    JOSTLING_PATIENCE = 2 /* times its own. Less ends a lock sooner, and stirs up a mere queue. */
};

static void refresh_tables(rp_pilot *pilot, rp_meter *meter) {
    pilot->refresh_credit = RP_MIN(pilot->refresh_credit, 0) + pilot->def.refresh;
    for (uint32_t left = pilot->count / REFRESH_STEPS +
                         (pilot->steps % REFRESH_STEPS < pilot->count % REFRESH_STEPS);
         left > 0 && pilot->refresh_credit > 0 && rp_meter_pay(meter, 1); left--) {
        const uint64_t before = meter->spent;
        rp_pilot_refresh(pilot, meter);
        pilot->refresh_credit -= (int64_t)(meter->spent - before);
    }
}

/* Counts a step in its age and strain. True if it has been kept away for far too long. */
static bool grow_older(rp_pilot *pilot, uint32_t agent, bool is_away) {
    rp_agent_state *const state = &pilot->states[agent];
    const uint32_t limit = STRAIN_PER_STEP * JOSTLING_PATIENCE * state->patience;
    pilot->ages[agent] = is_away ? pilot->ages[agent] + 1 : 0;
    state->strain = is_away ? RP_MIN(state->strain + STRAIN_PER_STEP, limit)
                            : state->strain - (state->strain > 0);
    return is_away && limit > 0 && state->strain == limit;
}

/* Finds each agent's table and age, and draws the stalled agent. */
static void update_states(rp_pilot *pilot) {
    uint32_t strained = 0;
    pilot->stalled_agent = RP_NO_AGENT;
    for (uint32_t agent = 0; agent < pilot->capacity; agent++) {
        RP_PREFETCH(pilot->states[RP_MIN(agent + PREFETCH_DISTANCE, pilot->capacity - 1)].guide);
        rp_agent_state *const state = &pilot->states[agent];
        const rp_site site = pilot->now[agent];
        const bool is_bound =
            state->guide && state->status == RP_OK && rp_guide_is_built(state->guide);
        pilot->tables[agent] =
            is_bound ? rp_guide_table(pilot->floor, state->guide, site) : nullptr;
        state->has_looked = false;
        state->has_arrived |= is_bound && site == state->goal;
        if (grow_older(pilot, agent, is_bound && site != state->goal) &&
            rp_random_below(&pilot->pibt.rng, ++strained) == 0)
            pilot->stalled_agent = (rp_agent)agent;
    }
    /* Where many are kept away it is a jam, which jostling only makes worse. */
    if (strained > 0 &&
        rp_random_below(&pilot->pibt.rng, (size_t)strained * strained) >= FEW_STRAINED)
        pilot->stalled_agent = RP_NO_AGENT;
}

/* Keeps the order by age. Only those that have just started anew are out of place. */
static void sort_by_age(rp_pilot *pilot) {
    uint32_t older = 0, newer = 0;
    for (uint32_t i = 0; i < pilot->count; i++) {
        const rp_agent agent = pilot->order[i];
        if (pilot->ages[agent] > 1)
            pilot->order[older++] = agent;
        else
            pilot->spare_order[newer++] = agent;
    }
    for (uint32_t age = 2; age-- > 0;)
        for (uint32_t i = 0; i < newer; i++)
            if (pilot->ages[pilot->spare_order[i]] == age)
                pilot->order[older++] = pilot->spare_order[i];
}

void rp_pilot_step(rp_pilot *pilot, rp_meter *meter, uint64_t allowance) {
    refresh_tables(pilot, meter);
    update_states(pilot);
    sort_by_age(pilot);
    rp_pilot_prefer(pilot, meter, allowance);
    rp_pibt *const pibt = &pilot->pibt;
    rp_steer_escapes(pilot);
    rp_pibt_begin(pibt, (rp_joint_step){pilot->spare_order, pilot->count, pilot->now, pilot->next,
                                        pilot->tables, pilot->preferences, pilot->owners});
    for (uint32_t agent = 0; agent < pilot->capacity; agent++) {
        rp_agent_state *const state = &pilot->states[agent];
        if (state->course_count > 0) rp_pibt_force(pibt, (rp_agent)agent, state->course[0]);
        rp_local_path_advance(&pilot->ahead, &state->local_path);
    }
    rp_lookahead_advance(&pilot->ahead);
    [[maybe_unused]] const bool decided = rp_pibt_decide(pibt);
    RP_ASSERT(decided); /* a course leads only into empty sites */
    rp_review_escapes(pilot);
    rp_pibt_end(pibt);
    rp_meter_charge(meter, pibt->work + (uint64_t)WORK_PER_AGENT * pilot->count);
    pibt->work = 0;
    pilot->steps++;
}

bool rp_pilot_is_overdue(const rp_pilot *pilot, rp_agent agent) {
    const uint32_t patience = pilot->states[agent].patience;
    return patience > 0 && pilot->ages[agent] > JOSTLING_PATIENCE * patience;
}

rp_site rp_pilot_foresee(const rp_pilot *pilot, rp_agent agent, rp_site site, uint32_t steps) {
    const rp_agent_state *const state = &pilot->states[agent];
    if (!pilot->tables[agent] || site == state->goal) return RP_NOWHERE;
    if (state->local_path.count == 0) return rp_way_down(pilot, pilot->tables[agent], site);
    return rp_local_path_after(&pilot->ahead, &state->local_path, site, steps - 1);
}
