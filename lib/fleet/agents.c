/* What the caller says of agents: that they join, leave, move, break down or have new goals. */
#include "fleet/fleet.h"

/* The moves that were chosen, by a plan or a tick, did not reckon with this. */
static void disturb(rp_fleet *fleet) {
    fleet->is_disturbed = true;
    rp_schedule_destroy(&fleet->schedule);
}

/* Closes the sites of an agent that has broken down, or opens them again. */
static void bar_sites(rp_fleet *fleet, const rp_member *member, bool barred) {
    if (!member->is_broken) return;
    rp_floor_set_barred(&fleet->floor, member->site, barred);
    for (uint32_t i = 0; i < member->claim_count; i++)
        rp_floor_set_barred(&fleet->floor, member->claims[i], barred);
}

/* In lockstep, its follower may have been reported there already. */
static void vacate(rp_fleet *fleet, uint32_t agent, rp_site site) {
    if (fleet->owners[site] == agent) fleet->owners[site] = RP_NO_AGENT;
}

static rp_status refuse_taken(rp_fleet *fleet, rp_site site) {
    return rp_fleet_fail_because(fleet, RP_OCCUPIED, "agent %u is in that cell, or cleared for it",
                                 (unsigned)fleet->owners[site]);
}

rp_status rp_fleet_add(rp_fleet *fleet, rp_cell cell, uint32_t *agent) {
    if (!fleet || !agent) return rp_fleet_fail(fleet, RP_INVALID_ARGUMENT);
    rp_site site;
    RP_TRY(rp_locate(fleet, cell, RP_START_OUTSIDE, &site));
    if (fleet->owners[site] != RP_NO_AGENT) return refuse_taken(fleet, site);
    if (rp_grid_weight(fleet->floor.grid, cell) == RP_BLOCKED)
        return rp_fleet_fail(fleet, RP_START_BLOCKED);
    while (rp_member_of(fleet, fleet->first_free)) fleet->first_free++;
    const uint32_t number = fleet->first_free;
    if (number == RP_FLEET_MAX_AGENTS)
        return rp_fleet_fail_because(fleet, RP_TOO_LARGE, "a fleet has at most %u agents",
                                     (unsigned)RP_FLEET_MAX_AGENTS);
    if (number == fleet->members.count &&
        !RP_ARRAY_PUSH(&fleet->memory, fleet->members, (rp_member){}))
        return rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
    fleet->members.items[number] = (rp_member){.site = site};
    fleet->owners[site] = (rp_agent)number;
    disturb(fleet);
    *agent = number;
    return RP_OK;
}

rp_status rp_fleet_remove(rp_fleet *fleet, uint32_t agent) {
    rp_member *const member = rp_member_of(fleet, agent);
    if (!member) return rp_fleet_fail(fleet, RP_INVALID_ARGUMENT);
    bar_sites(fleet, member, false);
    rp_drop_claims(fleet, (rp_agent)agent, 0);
    vacate(fleet, agent, member->site);
    *member = (rp_member){};
    fleet->first_free = RP_MIN(fleet->first_free, agent);
    disturb(fleet);
    return RP_OK;
}

rp_status rp_fleet_set_goal(rp_fleet *fleet, uint32_t agent, const rp_cell *goal) {
    rp_member *const member = rp_member_of(fleet, agent);
    if (!member) return rp_fleet_fail(fleet, RP_INVALID_ARGUMENT);
    rp_site site = RP_NOWHERE;
    if (goal) RP_TRY(rp_locate(fleet, *goal, RP_GOAL_OUTSIDE, &site));
    if (site == member->goal) return RP_OK;
    member->goal = site;
    member->is_overdue = false;
    member->status = goal ? RP_PENDING : RP_OK;
    rp_schedule_destroy(&fleet->schedule);
    return RP_OK;
}

rp_status rp_fleet_set_position(rp_fleet *fleet, uint32_t agent, rp_cell cell) {
    rp_member *const member = rp_member_of(fleet, agent);
    if (!member) return rp_fleet_fail(fleet, RP_INVALID_ARGUMENT);
    rp_site site;
    RP_TRY(rp_locate(fleet, cell, RP_START_OUTSIDE, &site));
    if (site == member->site) return RP_OK;
    uint32_t passed = 0;
    while (passed < member->claim_count && member->claims[passed] != site) passed++;
    const bool was_cleared = passed < member->claim_count;
    const rp_agent owner = fleet->owners[site];
    const bool follows =
        site == member->wish && (owner == RP_NO_AGENT || rp_is_leaving(fleet, owner, site));
    if (!was_cleared && !follows) {
        if (owner != RP_NO_AGENT) return refuse_taken(fleet, site);
        disturb(fleet);
    }

    bar_sites(fleet, member, false);
    vacate(fleet, agent, member->site);
    for (uint32_t i = 0; i < passed; i++) vacate(fleet, agent, member->claims[i]);
    member->claim_count = (uint8_t)(member->claim_count - passed - was_cleared);
    member->told = (uint8_t)(member->told > passed ? member->told - passed - 1 : 0);
    for (uint32_t i = 0; i < member->claim_count; i++)
        member->claims[i] = member->claims[passed + 1 + i];
    member->site = site;
    member->is_warned = false;
    member->wish = RP_NOWHERE;
    fleet->owners[site] = (rp_agent)agent;
    bar_sites(fleet, member, true);
    return RP_OK;
}

rp_status rp_fleet_set_broken(rp_fleet *fleet, uint32_t agent, bool broken) {
    rp_member *const member = rp_member_of(fleet, agent);
    if (!member) return rp_fleet_fail(fleet, RP_INVALID_ARGUMENT);
    if (broken == member->is_broken) return RP_OK;
    bar_sites(fleet, member, false);
    rp_drop_claims(fleet, (rp_agent)agent, member->told);
    member->is_broken = broken;
    member->wish = RP_NOWHERE;
    bar_sites(fleet, member, true);
    disturb(fleet);
    return RP_OK;
}
