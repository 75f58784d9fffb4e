/* Keeps each agent's table and route current. */
#include "pilot/pilot.h"

enum {
    WORK_PER_ROUTE_SITE = 4,
    WORK_PER_AGENT = 4,

    /* Steps beyond twice its route, after which an agent is overdue. Fewer cut the longest waits,
     * and more often override a lookahead that knew better. */
    SPARE_PATIENCE = 50
};

static void charge_tables(rp_pilot *pilot, rp_meter *meter) {
    rp_meter_charge(meter, pilot->guides.workspace.work);
    pilot->guides.workspace.work = 0;
}

static void drop_route(rp_pilot *pilot, rp_agent_state *state) {
    rp_tolls_remove(&pilot->tolls, &state->route);
    state->route.count = 0;
}

void rp_pilot_set_goal(rp_pilot *pilot, rp_agent agent, rp_site goal) {
    rp_agent_state *const state = &pilot->states[agent];
    if (goal == state->goal) return;
    drop_route(pilot, state);
    rp_guide_drop(&pilot->guides, state->guide);
    state->guide = nullptr;
    state->goal = goal;
    pilot->ages[agent] = state->patience = 0;
    state->has_arrived = false;
    state->strain = 0;
    state->needs_route = true;
    state->status = goal == RP_NOWHERE ? RP_OK : RP_PENDING;
}

rp_site rp_way_down(const rp_pilot *pilot, const rp_distances *table, rp_site from) {
    const rp_floor *const floor = pilot->floor;
    const uint32_t here = rp_value_at(floor, table, from);
    uint64_t best = UINT64_MAX << 32 | RP_NOWHERE;
    for (uint32_t side = 0; side < RP_SIDES; side++) {
        const rp_site to = rp_beside(floor, from, side);
        const uint32_t there = rp_value_at(floor, table, to);
        const uint64_t total = there + pilot->tolls.prices.to[side][from];
        const uint64_t is_no_way = !((there < here) & rp_can_leave(floor, from, side));
        best = RP_MIN(best, total << 32 | to | (0 - is_no_way));
    }
    return (rp_site)best;
}

/* Where memory runs out the route is cut short, which only misleads the prices a little. */
static void trace_route(rp_pilot *pilot, rp_agent agent, rp_meter *meter) {
    const rp_floor *const floor = pilot->floor;
    rp_agent_state *const state = &pilot->states[agent];
    drop_route(pilot, state);
    rp_site site = pilot->now[agent];
    while (site != RP_NOWHERE && RP_ARRAY_PUSH(floor->memory, state->route, site))
        site = rp_way_down(pilot, rp_guide_table(floor, state->guide, site), site);
    rp_tolls_add(&pilot->tolls, &state->route);
    if (state->patience == 0) state->patience = 2 * (uint32_t)state->route.count + SPARE_PATIENCE;
    /* Which way it leaves a closed site decides both its route and whether it has one. */
    state->needs_route = !floor->weights[pilot->now[agent]];
    rp_meter_charge(meter, WORK_PER_ROUTE_SITE * state->route.count);
}

void rp_pilot_sync(rp_pilot *pilot, rp_meter *meter) {
    const rp_floor *const floor = pilot->floor;
    if (floor->changed_count == 0) return;
    rp_rect changed = {};
    for (uint32_t i = 0; i < floor->changed_count; i++)
        changed = rp_rect_union(changed, rp_rect_of_site(floor, floor->changed[i]));
    pilot->is_unsettled = true;
    rp_tolls_sync(&pilot->tolls);
    for (uint32_t i = 0; i < pilot->count; i++) {
        rp_guide *const guide = pilot->states[pilot->order[i]].guide;
        if (guide) rp_guide_sync(&pilot->guides, guide, changed);
    }
    charge_tables(pilot, meter);
}

static bool leads_on(const rp_pilot *pilot, const rp_guide *guide, rp_site site) {
    const rp_distances *const table = rp_guide_table(pilot->floor, guide, site);
    return rp_value_at(pilot->floor, table, site) != RP_NO_WAY ||
           rp_way_down(pilot, table, site) != RP_NOWHERE;
}

static rp_outcome build_guide(rp_pilot *pilot, rp_guide *guide, bool whole, rp_meter *meter) {
    if (!rp_meter_pay(meter, 1)) return RP_PAUSED;
    pilot->guides.agents = pilot->count;
    const bool built = rp_guide_build(&pilot->guides, guide, whole);
    guide->built_at = pilot->steps;
    charge_tables(pilot, meter);
    return built ? RP_DONE : RP_NO_MEMORY;
}

rp_outcome rp_pilot_prepare_agent(rp_pilot *pilot, rp_agent agent, rp_meter *meter) {
    const rp_floor *const floor = pilot->floor;
    rp_agent_state *const state = &pilot->states[agent];
    const rp_site site = pilot->now[agent];
    state->status = !floor->weights[site] && !floor->exits[site] ? RP_START_BLOCKED
                    : state->goal == RP_NOWHERE                  ? RP_OK
                    : !floor->weights[state->goal]               ? RP_GOAL_BLOCKED
                                                                 : RP_PENDING;
    if (state->status != RP_PENDING) return RP_DONE;
    if (!state->guide) state->guide = rp_guide_take(&pilot->guides, state->goal);
    rp_guide *const guide = state->guide;
    if (!guide) return RP_NO_MEMORY;
    if (!rp_guide_is_built(guide)) RP_DO(build_guide(pilot, guide, false, meter));
    /* With one-way cells, or a hub that has been shut off, there may be a way even so. */
    if (guide->hub && !leads_on(pilot, guide, site)) RP_DO(build_guide(pilot, guide, true, meter));
    state->status = guide->hub || leads_on(pilot, guide, site) ? RP_OK : RP_NO_PATH;
    state->needs_route |= !floor->weights[site];
    if (state->status == RP_OK && state->needs_route && rp_meter_pay(meter, 1))
        trace_route(pilot, agent, meter);

    return RP_DONE;
}

rp_outcome rp_pilot_prepare(rp_pilot *pilot, rp_meter *meter) {
    /* One that is pushed along a one-way cell may not get back. */
    const bool may_have_strayed = pilot->is_unsettled || pilot->floor->one_way_count > 0;
    rp_outcome outcome = RP_DONE;

    for (uint32_t agent = 0; agent < pilot->capacity && outcome != RP_NO_MEMORY; agent++) {
        const rp_agent_state *const state = &pilot->states[agent];
        if (!state->present || (!may_have_strayed && state->status == RP_OK && !state->needs_route))
            continue;
        const rp_outcome its = rp_pilot_prepare_agent(pilot, (rp_agent)agent, meter);
        if (its != RP_DONE) outcome = its;
    }
    rp_meter_charge(meter, (uint64_t)WORK_PER_AGENT * pilot->count);
    pilot->is_unsettled = outcome != RP_DONE;
    return outcome;
}

/* One that many share is asked for by each of them, and so waits that many steps. */
static void rebuild_if_due(rp_pilot *pilot, rp_guide *guide, rp_meter *meter) {
    if (pilot->steps - guide->built_at >= guide->users - 1)
        pilot->is_unsettled |= build_guide(pilot, guide, !guide->hub, meter) == RP_NO_MEMORY;
}

void rp_pilot_refresh(rp_pilot *pilot, rp_meter *meter) {
    do pilot->refresh_turn = (pilot->refresh_turn + 1) % pilot->capacity;
    while (!pilot->states[pilot->refresh_turn].present);
    const rp_agent agent = (rp_agent)pilot->refresh_turn;
    rp_agent_state *const state = &pilot->states[agent];
    /* One that is overdue keeps its table, or it might dither between two routes for ever. */
    if (!state->guide || state->status != RP_OK || pilot->ages[agent] > state->patience) return;
    drop_route(pilot, state);
    rp_guide *const guide = state->guide;
    if (guide->hub && rp_guide_table(pilot->floor, guide, pilot->now[agent]) != &guide->table)
        rebuild_if_due(pilot, guide->hub, meter);
    if (!guide->hub || state->route.count < 2 * (size_t)guide->table.rows)
        rebuild_if_due(pilot, guide, meter);
    if (rp_guide_is_built(guide)) trace_route(pilot, agent, meter);
}
