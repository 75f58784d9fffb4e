#include "pilot/pilot.h"

bool rp_pilot_init(rp_pilot *pilot, const rp_floor *floor, rp_pilot_def def) {
    *pilot = (rp_pilot){.def = def, .floor = floor};
    return rp_tolls_init(&pilot->tolls, floor, def.parks) &&
           rp_guides_init(&pilot->guides, floor, &pilot->tolls.prices) &&
           rp_lookahead_init(&pilot->ahead, floor, ~def.seed) &&
           rp_pibt_init(&pilot->pibt, floor, def.seed, def.allow_cycles);
}

constexpr size_t BYTES_PER_AGENT = sizeof(rp_agent_state) + sizeof(rp_distances *) +
                                   2 * sizeof(rp_site) + 2 * sizeof(rp_agent) +
                                   sizeof(rp_preference) + sizeof(uint32_t) + sizeof(rp_escape);

void rp_pilot_destroy(rp_pilot *pilot) {
    if (!pilot->floor) return;
    rp_memory *const memory = pilot->floor->memory;
    for (uint32_t i = 0; i < pilot->capacity; i++) {
        rp_guide_drop(&pilot->guides, pilot->states[i].guide);
        RP_ARRAY_RELEASE(memory, pilot->states[i].route);
    }
    rp_release(memory, pilot->states, pilot->capacity, BYTES_PER_AGENT);
    RP_ARRAY_RELEASE(memory, pilot->regrets);
    rp_pibt_destroy(&pilot->pibt);
    rp_lookahead_destroy(&pilot->ahead);
    rp_guides_destroy(&pilot->guides);
    rp_tolls_destroy(&pilot->tolls);
    *pilot = (rp_pilot){};
}

static bool grow(rp_pilot *pilot, uint32_t capacity) {
    rp_memory *const memory = pilot->floor->memory;
    if (!rp_pibt_reserve(&pilot->pibt, capacity)) return false;
    rp_agent_state *const states = rp_allocate_zeroed(memory, capacity, BYTES_PER_AGENT);
    if (!states) return false;
    const rp_pilot old = *pilot;
    pilot->capacity = capacity;
    pilot->states = states;
    pilot->tables = (const rp_distances **)(states + capacity);
    pilot->escapes = (rp_escape *)(pilot->tables + capacity);
    pilot->now = (rp_site *)(pilot->escapes + capacity);
    pilot->next = pilot->now + capacity;
    pilot->ages = pilot->next + capacity;
    pilot->order = (rp_agent *)(pilot->ages + capacity);
    pilot->spare_order = pilot->order + capacity;
    pilot->preferences = (rp_preference *)(pilot->spare_order + capacity);

    if (!old.states) return true;
    memcpy(pilot->states, old.states, old.capacity * sizeof *old.states);
    memcpy(pilot->escapes, old.escapes, old.capacity * sizeof *old.escapes);
    memcpy(pilot->now, old.now, old.capacity * sizeof *old.now);
    memcpy(pilot->ages, old.ages, old.capacity * sizeof *old.ages);
    memcpy(pilot->order, old.order, old.count * sizeof *old.order);
    rp_release(memory, old.states, old.capacity, BYTES_PER_AGENT);
    return true;
}

bool rp_pilot_add(rp_pilot *pilot, rp_agent agent, rp_site site) {
    if (agent >= pilot->capacity && !grow(pilot, 2 * (agent + 8U))) return false;
    pilot->states[agent].present = true;
    pilot->now[agent] = site;
    pilot->ages[agent] = 0;
    pilot->order[pilot->count++] = agent;
    return true;
}

void rp_pilot_remove(rp_pilot *pilot, rp_agent agent) {
    rp_agent_state *const state = &pilot->states[agent];
    rp_pilot_set_goal(pilot, agent, RP_NOWHERE);
    rp_local_path_withdraw(&pilot->ahead, &state->local_path);
    *state = (rp_agent_state){.route = state->route};
    pilot->escapes[agent] = (rp_escape){};
}

void rp_pilot_compact_order(rp_pilot *pilot) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pilot->count; i++)
        if (pilot->states[pilot->order[i]].present) pilot->order[kept++] = pilot->order[i];
    pilot->count = kept;
}
