#include "mapf/rollout.h"

enum {
    /* How often each route is found before the first step. More settle the lanes better. */
    WARM_UP_ROUNDS = 3,
    /* The pilot hands over after so many steps with no more agents home, and one for each that is
     * away. Sooner leaves LaCAM a crowd, and later adds to the cost of the last few. */
    STALL_STEPS = 8,
    MOST_ENDING_WORK = 20'000, /* for each agent: about 2,000 steps of LaCAM */
    /* In each step, on bringing tables up to date with the traffic. More finds better routes, and
     * takes longer. The share for each agent doubles with each attempt. */
    LEAST_REFRESH_WORK = 300 * RP_WORK_PER_UNIT,
    REFRESH_WORK_PER_AGENT = 38,
    ALLOWANCE = 2000 * RP_WORK_PER_UNIT /* for a pass; so a vast fleet first goes without */
};

bool rp_rollout_init(rp_rollout *rollout, const rp_fleet_job *job, uint32_t attempt) {
    *rollout = (rp_rollout){.job = job,
                            .fewest_away = job->count,
                            .rest = *job,
                            .work_left = (uint64_t)MOST_ENDING_WORK * job->count};
    const rp_pilot_def def = {
        .seed = job->seed + attempt,
        .passes = 2U << attempt,
        .refresh = RP_MAX(LEAST_REFRESH_WORK, REFRESH_WORK_PER_AGENT * job->count << attempt),
        .allow_cycles = job->allow_cycles,
        .parks = true};
    rollout->members = rp_allocate(job->memory, job->count, 2 * sizeof *rollout->members);
    if (!rollout->members || !rp_pilot_init(&rollout->pilot, job->floor, def) ||
        !rp_joint_plan_init(&rollout->plan, job) || !rp_joint_plan_init(&rollout->ending, job))
        return false;
    for (uint32_t agent = 0; agent < job->count; agent++) {
        if (!rp_pilot_add(&rollout->pilot, (rp_agent)agent, job->starts[agent]) ||
            !RP_ARRAY_PUSH(job->memory, rollout->plan.paths[agent], job->starts[agent]))
            return false;
        rp_pilot_set_goal(&rollout->pilot, (rp_agent)agent, job->tables[agent].goal);
    }
    return true;
}

void rp_rollout_destroy(rp_rollout *rollout) {
    const rp_fleet_job *const job = rollout->job;
    if (!job) return;
    rp_lacam_destroy(&rollout->lacam);
    rp_pilot_destroy(&rollout->pilot);
    rp_joint_plan_destroy(&rollout->plan, job->memory);
    rp_joint_plan_destroy(&rollout->ending, job->memory);
    rp_release(job->memory, rollout->members, job->count, 2 * sizeof *rollout->members);
    *rollout = (rp_rollout){};
}

/* Carries an agent's path on from the pilot's step `from`, until which it has stayed put. */
static bool extend(rp_rollout *rollout, uint32_t agent, size_t from, const rp_site *sites,
                   size_t count) {
    rp_sites *const path = &rollout->plan.paths[agent];
    if (!RP_ARRAY_RESERVE(rollout->job->memory, *path, from + count)) return false;
    rollout->cost += from + count - path->count;
    for (; path->count < from; path->count++)
        path->items[path->count] = path->items[path->count - 1];
    memcpy(path->items + from, sites, count * sizeof *sites);
    path->count = from + count;
    return true;
}

static rp_outcome take_step(rp_rollout *rollout, rp_meter *effort) {
    rp_pilot *const pilot = &rollout->pilot;
    RP_DO(rp_pilot_prepare(pilot, effort));
    rp_pilot_step(pilot, effort, (uint64_t)ALLOWANCE * pilot->def.passes);
    uint32_t away = 0;
    for (uint32_t agent = 0; agent < rollout->job->count; agent++) {
        const rp_site goal = pilot->states[agent].goal, to = pilot->next[agent];
        if (pilot->now[agent] == goal && to == goal) continue;
        if (!extend(rollout, agent, (size_t)pilot->steps, &to, 1)) return RP_NO_MEMORY;
        pilot->now[agent] = to;
        away += to != goal;
    }
    if (away < rollout->fewest_away) rollout->gained_at = (uint32_t)pilot->steps;
    rollout->fewest_away = RP_MIN(rollout->fewest_away, away);
    return RP_DONE;
}

static rp_outcome warm_up(rp_rollout *rollout, rp_meter *effort) {
    const uint32_t turn = rollout->warm_up_turns++;
    if (turn < rollout->job->count)
        return rp_pilot_prepare_agent(&rollout->pilot, (rp_agent)turn, effort);
    rp_pilot_refresh(&rollout->pilot, effort);
    return RP_DONE;
}

static bool has_stalled(const rp_rollout *rollout) {
    return rollout->fewest_away == 0 ||
           rollout->pilot.steps >= rollout->gained_at + STALL_STEPS + rollout->fewest_away;
}

static bool begin_ending(rp_rollout *rollout) {
    const rp_pilot *const pilot = &rollout->pilot;
    uint32_t *const urgencies = rollout->members + pilot->count;
    for (uint32_t agent = 0; agent < pilot->count; agent++) {
        const rp_agent_state *const state = &pilot->states[agent];
        rollout->members[agent] = agent;
        urgencies[agent] = pilot->now[agent] == state->goal ? 0 : pilot->ages[agent] + 1;
    }
    rollout->rest.starts = pilot->now;
    rollout->rest.least_costs = urgencies;
    return rp_lacam_init(&rollout->lacam, &rollout->rest);
}

static rp_outcome finish(rp_rollout *rollout, rp_meter *meter) {
    const uint32_t count = rollout->job->count;
    if (!rollout->lacam.job && !begin_ending(rollout)) return RP_NO_MEMORY;
    for (rp_outcome outcome = RP_PAUSED; outcome == RP_PAUSED;) {
        if (!rp_meter_pay(meter, 1)) return RP_PAUSED;
        rp_meter effort = rp_meter_with_limit(RP_WORK_PER_UNIT, 0);
        outcome = rp_lacam_run(&rollout->lacam, rollout->members, count, &effort, &rollout->ending);
        rp_meter_charge(meter, effort.spent);
        if (outcome == RP_NO_MEMORY) return outcome;
        if (outcome != RP_DONE && (outcome != RP_PAUSED || effort.spent > rollout->work_left))
            return RP_UNREACHABLE;
        rollout->work_left -= effort.spent;
    }
    for (uint32_t agent = 0; agent < count; agent++) {
        const rp_sites *const ending = &rollout->ending.paths[agent];
        if (ending->count > 1 &&
            !extend(rollout, agent, (size_t)rollout->pilot.steps, ending->items, ending->count))
            return RP_NO_MEMORY;
    }
    return RP_DONE;
}

rp_outcome rp_rollout_run(rp_rollout *rollout, rp_meter *meter, uint64_t most_cost) {
    while (!has_stalled(rollout)) {
        if (rollout->cost >= most_cost) return RP_UNREACHABLE;
        if (!rp_meter_pay(meter, 1)) return RP_PAUSED;
        /* The pilot gets a meter of its own, so that the caller's budget does not change it. */
        rp_meter effort = rp_meter_with_limit(RP_NO_LIMIT, 0);
        const bool is_ready = rollout->warm_up_turns == WARM_UP_ROUNDS * rollout->job->count;
        const rp_outcome outcome = (is_ready ? take_step : warm_up)(rollout, &effort);
        rp_meter_charge(meter, effort.spent);
        RP_DO(outcome);
    }
    return finish(rollout, meter);
}
