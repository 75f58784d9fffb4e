/* What each agent would like to do: by looking ahead where there is time, and else by its table. */
#include "pilot/pilot.h"

enum {
    WORK_PER_LOOK = 100,
    WORK_PER_PATCH = 70,
    PREFETCH_DISTANCE = 6,
    INSISTENT_SHARE = 256 /* beside the oldest, one in so many may insist at once; more jam */
};

/* What it costs to meet an agent, where a wait costs 4. Less pushes more, and more goes round more.
 * One that is HALFWAY steps from its goal is between the near and the far. */
enum { RESTING_WEIGHT = 4, NEAR_WEIGHT = 7, FAR_WEIGHT = 14, INSISTENT_WEIGHT = 30, HALFWAY = 15 };

/* Those with farther to go have more right of way. */
static uint8_t weight_of(const rp_pilot *pilot, rp_agent agent) {
    if (pilot->ages[agent] == 0) return RESTING_WEIGHT;
    const uint32_t to_go = (uint32_t)pilot->states[agent].route.count;
    return (uint8_t)((NEAR_WEIGHT * HALFWAY + FAR_WEIGHT * to_go) / (HALFWAY + to_go));
}

static void look_for(rp_pilot *pilot, uint32_t rank, bool is_first_pass, rp_regrets *regrets) {
    const rp_agent agent = pilot->order[rank];
    rp_agent_state *const state = &pilot->states[agent];
    const rp_site site = pilot->now[agent];
    if (!pilot->floor->weights[site]) {
        rp_local_path_withdraw(&pilot->ahead, &state->local_path);
        return;
    }
    if (is_first_pass) {
        rp_find_regrets(pilot->floor, &pilot->tolls.prices, pilot->tables[agent], site, regrets);
        rp_impose_course(pilot->floor, site, state->course, state->course_count, regrets);
    }
    const bool insists =
        pilot->ages[agent] > state->patience && rank <= pilot->count / INSISTENT_SHARE;
    const rp_look look = {.site = site,
                          .regrets = regrets,
                          .weight = insists ? (uint8_t)INSISTENT_WEIGHT : weight_of(pilot, agent),
                          .insists = insists};
    rp_plan_local_path(&pilot->ahead, &state->local_path, look, &pilot->preferences[agent]);
    state->has_looked = !insists;
}

static uint32_t affordable_passes(rp_pilot *pilot, uint64_t allowance) {
    const uint64_t each = allowance / RP_MAX(pilot->count, 1);
    const uint64_t passes = each > WORK_PER_PATCH ? (each - WORK_PER_PATCH) / WORK_PER_LOOK : 0;
    const bool repeats = passes > 1 && pilot->def.passes > 1 &&
                         RP_ARRAY_RESERVE(pilot->floor->memory, pilot->regrets, pilot->count);
    return (uint32_t)RP_MIN(passes, repeats ? pilot->def.passes : 1);
}

static void look_ahead(rp_pilot *pilot, rp_meter *meter, uint64_t allowance) {
    const uint32_t passes = affordable_passes(pilot, allowance);
    rp_regrets scratch;
    for (uint32_t pass = 0; pass < passes; pass++)
        for (uint32_t rank = 0; rank < pilot->count; rank++) {
            if (pass > 0 && rp_local_path_is_clear(&pilot->ahead,
                                                   &pilot->states[pilot->order[rank]].local_path))
                continue;
            if (!rp_meter_pay(meter, WORK_PER_LOOK)) return;
            if (pass == 0) rp_meter_charge(meter, WORK_PER_PATCH);
            if (pass == 0 && rank + 1 < pilot->count) {
                const rp_agent soon = pilot->order[rank + 1];
                rp_prefetch_patch(pilot->floor, pilot->tables[soon], pilot->now[soon]);
            }
            look_for(pilot, rank, pass == 0, passes > 1 ? &pilot->regrets.items[rank] : &scratch);
        }
}

/* For those that have not looked ahead, or that insist. */
static void prefer_by_tables(rp_pilot *pilot) {
    const rp_floor *const floor = pilot->floor;
    for (uint32_t agent = 0; agent < pilot->capacity; agent++) {
        const uint32_t soon = RP_MIN(agent + PREFETCH_DISTANCE, pilot->capacity - 1);
        for (uint32_t row = 0; row < 3 && pilot->tables[soon] && !pilot->states[soon].has_looked;
             row++)
            RP_PREFETCH(rp_value_address(floor, pilot->tables[soon],
                                         pilot->now[soon] + (row - 1) * floor->stride));
        const rp_agent_state *const state = &pilot->states[agent];
        if (!state->present) continue;
        if (!state->has_looked)
            pilot->preferences[agent] = rp_plain_preference(
                floor, &pilot->tolls.prices, pilot->tables[agent], pilot->now[agent]);
        /* Passing in a corridor is slow, and needed only where agents stay at their goals. */
        pilot->preferences[agent].may_swap = state->has_arrived;
    }
}

void rp_pilot_prefer(rp_pilot *pilot, rp_meter *meter, uint64_t allowance) {
    look_ahead(pilot, meter, RP_MIN(allowance, meter->limit - rp_meter_paid(meter)));
    prefer_by_tables(pilot);
}
