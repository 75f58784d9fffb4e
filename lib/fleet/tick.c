/* A tick: tells the pilot how things stand, and turns its step into claims and wishes. */
#include "fleet/fleet.h"

/* More of these three moves a few more agents in a crowd, and makes a tick take longer. */
enum {
    MOST_PASSES = 3,
    REFRESH_WORK = 150 * RP_WORK_PER_UNIT,
    USUAL_ALLOWANCE = 2000 * RP_WORK_PER_UNIT /* for looking ahead, where no budget says */
};
enum { WORK_PER_MEMBER = 3 };

static bool start_pilot(rp_fleet *fleet) {
    const rp_pilot_def def = {.seed = fleet->def.seed,
                              .passes = MOST_PASSES,
                              .refresh = REFRESH_WORK,
                              .allow_cycles = fleet->def.allow_cycles};
    if (fleet->pilot.floor) return true;
    if (!rp_pilot_init(&fleet->pilot, &fleet->floor, def)) {
        rp_pilot_destroy(&fleet->pilot);
        return false;
    }
    fleet->pilot.owners = fleet->owners;
    return true;
}

/* An agent whose way has closed keeps its claims until it has been told, and stands at that cell.
 */
static void set_course(rp_fleet *fleet, rp_agent agent) {
    rp_member *const member = &fleet->members.items[agent];
    rp_agent_state *const state = &fleet->pilot.states[agent];
    state->course_count = (uint8_t)rp_open_claims(&fleet->floor, member);
    memcpy(state->course, member->claims, sizeof state->course);
    if (state->course_count == 0 && member->is_warned && !member->is_broken)
        rp_drop_claims(fleet, agent, 0);
    if (state->course_count == 0 && (member->claim_count > 0 || member->is_broken))
        state->course[state->course_count++] = member->site;
}

static bool update_pilot(rp_fleet *fleet) {
    rp_pilot *const pilot = &fleet->pilot;
    bool has_room = true;
    for (uint32_t number = 0; number < fleet->members.count; number++) {
        const rp_agent agent = (rp_agent)number;
        const rp_member *const member = &fleet->members.items[agent];
        const bool is_aboard = agent < pilot->capacity && pilot->states[agent].present;
        if (!member->site) {
            if (is_aboard) rp_pilot_remove(pilot, agent);
        } else if (is_aboard || rp_pilot_add(pilot, agent, member->site)) {
            pilot->now[agent] = member->site;
            rp_pilot_set_goal(pilot, agent, member->is_broken ? RP_NOWHERE : member->goal);
            set_course(fleet, agent);
        } else {
            has_room = false;
        }
    }
    rp_pilot_compact_order(pilot);
    pilot->is_unsettled |= fleet->is_disturbed;
    return has_room;
}

/* Claims on, for as long as it would keep moving and no other agent wants a site sooner. */
static void claim_ahead(rp_fleet *fleet, rp_agent agent) {
    const rp_member *const member = &fleet->members.items[agent];
    if (member->claim_count == 0 || !rp_is_clear_to_tip(&fleet->floor, member)) return;
    while (member->claim_count < fleet->def.clearance) {
        const rp_site tip = rp_tip_of(member);
        const rp_site site = rp_pilot_foresee(&fleet->pilot, agent, tip, member->claim_count);
        if (!rp_can_move(&fleet->floor, tip, site) || fleet->owners[site] != RP_NO_AGENT) return;
        rp_claim(fleet, agent, site);
    }
}

static void take_moves(rp_fleet *fleet) {
    const rp_pilot *const pilot = &fleet->pilot;
    for (uint32_t agent = 0; agent < fleet->members.count; agent++) {
        rp_member *const member = &fleet->members.items[agent];
        if (!member->site) continue;
        member->status = pilot->states[agent].status;
        member->is_overdue = rp_pilot_is_overdue(pilot, (rp_agent)agent);
        const rp_site next = pilot->next[agent];
        if (member->claim_count > 0 || next == member->site) continue;
        member->wish = next;
        if (fleet->owners[next] == RP_NO_AGENT) rp_claim(fleet, (rp_agent)agent, next);
    }
    for (uint32_t i = 0; fleet->def.clearance > 1 && i < pilot->count; i++)
        claim_ahead(fleet, pilot->order[i]);
    fleet->is_disturbed = false;
    fleet->ticked_version = fleet->floor.version;
}

static rp_status tick(rp_fleet *fleet, rp_meter *meter) {
    RP_TRY(rp_grow_floor(fleet));
    rp_fleet_sync(fleet);
    RP_TRY(rp_check_sites(fleet));
    if (fleet->schedule.floor) return RP_OK;
    for (size_t i = 0; i < fleet->members.count; i++) fleet->members.items[i].wish = RP_NOWHERE;
    if (!start_pilot(fleet) || !update_pilot(fleet)) return rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
    rp_pilot_sync(&fleet->pilot, meter);
    rp_floor_forget_changes(&fleet->floor);
    const rp_outcome prepared = rp_pilot_prepare(&fleet->pilot, meter);
    if (prepared == RP_NO_MEMORY) return rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
    rp_pilot_step(&fleet->pilot, meter, meter->budget.work ? RP_NO_LIMIT : USUAL_ALLOWANCE);
    take_moves(fleet);
    rp_meter_charge(meter, (uint64_t)WORK_PER_MEMBER * fleet->members.count);
    return rp_status_of(prepared);
}

rp_status rp_fleet_tick(rp_fleet *fleet, const rp_budget *budget, uint64_t *work) {
    if (!fleet) return RP_INVALID_ARGUMENT;
    rp_meter meter = rp_fleet_meter(budget, 0);
    const rp_status status = tick(fleet, &meter);
    if (work) *work = rp_units_of(meter.spent);
    return status;
}
