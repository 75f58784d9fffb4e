#include "support/fleet_shift.h"

rp_status expected_status(depot *d, const porter *it) {
    bool is_shut_in = !d->weights[it->at];
    for (int side = 0; side < 4; side++) {
        const int to = depot_beside(d, it->at, side);
        is_shut_in &= to == NO_CELL || depot_step_cost(d, it->at, to) == 0;
    }
    if (it->broken || is_shut_in) return RP_START_BLOCKED;
    if (it->goal == NO_CELL) return RP_OK;
    if (!depot_is_open(d, it->goal)) return RP_GOAL_BLOCKED;
    return depot_flood(d, it->at)[it->goal] < FAR ? RP_OK : RP_NO_PATH;
}

void shift_tick(const shift *r, int floods) {
    depot *const d = r->depot;
    const rp_status ticked = depot_tick(d, r->work);
    for (int agent = 0; !r->is_lax && agent < d->count; agent++) {
        const porter *const it = &d->agents[agent];
        if (!it->present) continue;
        const rp_status status = depot_ask(d, agent).status;
        r->seen->statuses[status]++;
        if (depot_roll(d, 1, d->count) > floods || (status == RP_PENDING && ticked == RP_PENDING))
            continue;
        const rp_status expected = expected_status(d, it);
        /* It may be cleared along a lane that has since been turned against it. */
        if (status == RP_OK && expected == RP_NO_PATH && it->cleared > 0 &&
            depot_flood(d, it->cells[it->cleared - 1])[it->goal] < FAR)
            continue;
        r->seen->checked++;
        if (status != expected)
            fail_msg("agent %d, from %d to %d, has %s for %s", agent, it->at, it->goal,
                     rp_status_name(status), rp_status_name(expected));
    }
}

void shift_move(const shift *r) {
    if (r->percent_late == LOCKSTEP)
        depot_step_in_lockstep(r->depot);
    else
        depot_step_as_cleared(r->depot, r->percent_late);
}

/* Beside an agent, a report could be that of a step in lockstep. */
static void carry(const shift *r, int agent, int cell) {
    depot *const d = r->depot;
    const int holder = d->holders[cell], at = d->agents[agent].at;
    for (int side = 0; side < 4; side++)
        if (depot_beside(d, at, side) == cell && holder != agent) return;
    const rp_status status = depot_report(d, agent, cell);
    if (holder != NOBODY) assert_status(status, holder == agent ? RP_OK : RP_OCCUPIED);
    r->seen->carried += status == RP_OK;
}

static void follow_a_plan(const shift *r) {
    depot *const d = r->depot;
    rp_fleet_plan plan;
    if (rp_fleet_solve(d->fleet, RP_FLEET_FIRST_PLAN, &(rp_budget){.work = 300}, &plan) != RP_OK)
        return;
    assert_status(rp_fleet_follow_plan(d->fleet), d->def.allow_cycles ? RP_UNSUPPORTED : RP_OK);
    r->seen->plans++;
}

void shift_stir(const shift *r) {
    depot *const d = r->depot;
    const int agent = depot_roll(d, 0, r->most_agents - 1), cell = depot_roll(d, 0, d->size - 1);
    const porter *const it = &d->agents[agent];
    const porter *const other = &d->agents[depot_roll(d, 0, r->most_agents - 1)];
    const int ahead = it->cleared ? it->cells[depot_roll(d, 0, it->cleared - 1)] : cell;
    if (!it->present) {
        if (d->weights[cell]) depot_add(d, cell, other->present ? other->goal : NO_CELL);
        return;
    }
    switch (depot_roll(d, 0, 15)) {
    case 0: depot_remove(d, agent); break;
    case 1: depot_set_broken(d, agent, true); break;
    case 2: carry(r, agent, depot_chance(d, 4) ? ahead : cell); break;
    case 3: depot_set_goal(d, agent, NO_CELL); break;
    case 4: depot_set_weight(d, ahead, 0); break;
    case 5: depot_set_weight(d, depot_chance(d, 2) ? it->at : cell, 0); break;
    case 6:
    case 7: depot_set_weight(d, cell, depot_roll(d, 1, 4)); break;
    case 8: depot_set_weight(d, it->known ? it->cells[it->known - 1] : it->at, 1); break;
    case 9:
        if (!r->is_lax && depot_chance(d, 3)) depot_lay_random_lane(d);
        break;
    case 10:
        if (d->size < 1000) follow_a_plan(r);
        break;
    default:
        if (it->broken) depot_set_broken(d, agent, false);
        if (d->weights[cell] || depot_chance(d, 4)) depot_set_goal(d, agent, cell);
    }
}

shift begin_shift(depot *d, shift_tally *seen) {
    static const uint64_t budgets[] = {0, 0, 0, 1, 10, 200};
    static const int lateness[] = {LOCKSTEP, LOCKSTEP, 0, 20, 60};
    shift r = {.depot = d, .seen = seen, .percent_late = lateness[depot_roll(d, 0, 4)]};
    r.work = budgets[depot_roll(d, 0, 5)];
    d->def.clearance = depot_chance(d, 3) ? 1 : (uint32_t)depot_roll(d, 2, RP_FLEET_MAX_CLEARANCE);
    d->def.allow_cycles = r.percent_late == LOCKSTEP && depot_chance(d, 2);
    return r;
}
