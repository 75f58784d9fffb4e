/* How far each agent may go. */
#include "fleet/fleet.h"

void rp_claim(rp_fleet *fleet, rp_agent agent, rp_site site) {
    rp_member *const member = &fleet->members.items[agent];
    RP_ASSERT(fleet->owners[site] == RP_NO_AGENT && member->claim_count < fleet->def.clearance);
    fleet->owners[site] = agent;
    member->claims[member->claim_count++] = site;
    member->is_warned = false;
    member->wish = RP_NOWHERE;
}

void rp_drop_claims(rp_fleet *fleet, rp_agent agent, uint32_t kept) {
    rp_member *const member = &fleet->members.items[agent];
    while (member->claim_count > kept)
        fleet->owners[member->claims[--member->claim_count]] = RP_NO_AGENT;
    member->told = RP_MIN(member->told, member->claim_count);
}

uint32_t rp_open_claims(const rp_floor *floor, const rp_member *member) {
    uint32_t count = 0;
    while (count < member->claim_count && floor->weights[member->claims[count]]) count++;
    return count;
}

bool rp_is_leaving(const rp_fleet *fleet, rp_agent agent, rp_site site) {
    const rp_member *const member = &fleet->members.items[agent];
    return member->site == site && !member->is_broken && (member->claim_count || member->wish);
}

/* A report in lockstep takes a site over from the agent ahead, which must then have moved on. */
rp_status rp_check_sites(rp_fleet *fleet) {
    for (uint32_t agent = 0; agent < fleet->members.count; agent++) {
        const rp_site site = fleet->members.items[agent].site;
        if (!site || fleet->owners[site] == agent) continue;
        if (fleet->owners[site] != RP_NO_AGENT)
            return rp_fleet_fail_because(fleet, RP_OCCUPIED,
                                         "agents %u and %u are said to be in one cell",
                                         (unsigned)agent, (unsigned)fleet->owners[site]);
        fleet->owners[site] = (rp_agent)agent;
    }
    return RP_OK;
}

/* These claim what they can, and give the agent that stands in the way of more. */

static rp_agent claim_by_plan(rp_fleet *fleet, rp_agent agent) {
    while (fleet->members.items[agent].claim_count < fleet->def.clearance) {
        const rp_visit *const visit = rp_next_visit(&fleet->schedule, agent);
        if (!visit) break;
        if (!rp_is_due(&fleet->schedule, visit)) return visit->after;
        const rp_agent owner = fleet->owners[visit->site];
        if (owner != RP_NO_AGENT) return owner == agent ? RP_NO_AGENT : owner;
        rp_claim(fleet, agent, visit->site);
        rp_begin_visit(&fleet->schedule, agent);
    }
    return RP_NO_AGENT;
}

static rp_agent claim_wish(rp_fleet *fleet, rp_agent agent) {
    const rp_member *const member = &fleet->members.items[agent];
    const rp_site wish = member->wish;
    if (!wish || !rp_can_move(&fleet->floor, member->site, wish)) return RP_NO_AGENT;
    const rp_agent owner = fleet->owners[wish];
    if (owner == RP_NO_AGENT) rp_claim(fleet, agent, wish);
    return owner;
}

rp_status rp_fleet_next(rp_fleet *fleet, uint32_t agent, rp_fleet_move *move) {
    rp_member *const member = rp_member_of(fleet, agent);
    if (!member || !move) return rp_fleet_fail(fleet, RP_INVALID_ARGUMENT);
    const rp_floor *const floor = &fleet->floor;
    rp_fleet_sync(fleet);
    *move = (rp_fleet_move){.status = member->is_broken ? RP_START_BLOCKED : member->status};
    move->waits_for = (fleet->schedule.floor ? claim_by_plan : claim_wish)(fleet, (rp_agent)agent);
    move->arrived = member->site == member->goal;
    move->overdue = member->is_overdue && !move->arrived;
    move->cleared = rp_open_claims(floor, member);
    member->is_warned = move->cleared == 0 && member->claim_count > 0 && !member->is_broken;
    member->told = (uint8_t)RP_MAX(member->told, move->cleared);
    for (uint32_t i = 0; i < move->cleared; i++)
        move->cells[i] = rp_cell_of_site(floor, member->claims[i]);
    const bool follows =
        member->wish && !fleet->is_disturbed && floor->version == fleet->ticked_version;
    move->next = move->cleared > 0 ? move->cells[0]
                                   : rp_cell_of_site(floor, follows ? member->wish : member->site);
    return RP_OK;
}
