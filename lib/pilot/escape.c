/* Clears dead ends. PIBT alone stops for good when its first agent faces one that is full. So those
 * that it has cornered go first instead, and push their way out until they are past a junction. */
#include "pilot/pilot.h"

/* More often, or farther off, ends a lock sooner and undoes more good moves. */
enum { JOSTLING_ODDS = 3, JOSTLING_WALK = 24 };

/* A larger pocket may have junctions within it. So those cornered there go first for longer, by so
 * many steps for each of them. More empties it further, and keeps others waiting. */
enum { SMALL_POCKET = 8, GRACE_EACH = 8 };

/* Times its patience that an agent waits before another gives up a goal for it. Less ends such a
 * lock sooner, and more often does so where the two would have got past each other. */
enum { TRAP_PATIENCE = 4 };

enum { ONWARD = 0, ONWARD_BUT_UPHILL, WAIT, BACK };

/* Follows the agent to where it is now. False once it is out. */
static bool carry_on(const rp_floor *floor, rp_escape *escape, rp_site site) {
    if (site == escape->site) return true;
    const uint32_t back = rp_direction_to(floor, site, escape->site);
    if (back == RP_STAY ||
        (escape->has_begun && rp_count_directions(floor->exits[escape->site]) > 2))
        return false;
    *escape = (rp_escape){site, escape->grace, (uint8_t)(RP_ANY_DIRECTION & ~(1U << back)), true};
    return true;
}

static rp_preference preference_of(const rp_pilot *pilot, rp_agent agent, rp_escape escape) {
    const rp_distances *const table = pilot->tables[agent];
    rp_preference preference = {.scores[RP_STAY] = WAIT};
    for (uint32_t side = 0; side < RP_SIDES; side++) {
        const rp_site to = rp_beside(pilot->floor, escape.site, side);
        const bool is_uphill = table && !rp_is_downhill(pilot->floor, table, escape.site, to);
        preference.scores[side] = !(escape.sides >> side & 1) ? BACK
                                  : is_uphill                 ? ONWARD_BUT_UPHILL
                                                              : ONWARD;
    }
    return preference;
}

/* False once the agent no longer goes first. */
static bool steer(rp_pilot *pilot, rp_agent agent) {
    rp_escape *const escape = &pilot->escapes[agent];
    if (pilot->states[agent].abandons_goal) pilot->tables[agent] = nullptr;
    pilot->states[agent].abandons_goal = false;
    if (escape->sides && !carry_on(pilot->floor, escape, pilot->now[agent])) escape->sides = 0;
    if (!escape->sides) return escape->grace-- > 0 && pilot->ages[agent] > 0;
    pilot->preferences[agent] = preference_of(pilot, agent, *escape);
    return true;
}

void rp_steer_escapes(rp_pilot *pilot) {
    uint32_t count = 0;
    for (uint32_t agent = 0; agent < pilot->capacity; agent++) {
        if (!pilot->escapes[agent].site) continue;
        if (steer(pilot, (rp_agent)agent))
            pilot->spare_order[count++] = (rp_agent)agent;
        else
            pilot->escapes[agent] = (rp_escape){};
    }
    for (uint32_t i = 0; i < pilot->count; i++)
        if (!pilot->escapes[pilot->order[i]].site) pilot->spare_order[count++] = pilot->order[i];
}

/* A few agents can fall into a round of moves that no rule ends. So now and then one near the
 * stalled agent sets off on an escape in any direction, which in time reaches any arrangement. */
static void jostle(rp_pilot *pilot) {
    const rp_floor *const floor = pilot->floor;
    uint64_t *const rng = &pilot->pibt.rng;
    if (pilot->stalled_agent == RP_NO_AGENT || rp_random_below(rng, JOSTLING_ODDS) > 0) return;
    rp_agent agent = pilot->stalled_agent;
    rp_site site = pilot->now[agent];
    for (uint32_t left = rp_random_below(rng, JOSTLING_WALK); left > 0; left--) {
        const uint32_t side = rp_random_below(rng, RP_SIDES);
        if (floor->weights[rp_beside(floor, site, side)]) site = rp_beside(floor, site, side);
        if (pilot->pibt.occupants[site] != RP_NO_AGENT) agent = pilot->pibt.occupants[site];
    }
    const uint8_t side = (uint8_t)(1U << rp_random_below(rng, RP_SIDES));
    if (!pilot->escapes[agent].site)
        pilot->escapes[agent] = (rp_escape){pilot->next[agent], 0, side, false};
}

/* The sides by which a cornered agent is to leave for good. It has none unless it has been at its
 * goal, and holds up one that has waited very long for its own. A plan allows no such move. */
static uint32_t traps_to_take(const rp_pilot *pilot, rp_agent agent) {
    const rp_agent waiter = pilot->pibt.instigators.items[agent];
    const rp_distances *const table = pilot->tables[agent];
    if (pilot->def.parks || pilot->states[waiter].patience == 0 || !table || rp_is_local(table) ||
        !pilot->states[agent].has_arrived || pilot->states[waiter].has_arrived ||
        pilot->ages[waiter] <= TRAP_PATIENCE * pilot->states[waiter].patience)
        return 0;
    uint32_t traps = 0;
    for (uint32_t exits = pilot->floor->exits[pilot->now[agent]]; exits;) {
        const uint32_t side = rp_take_direction(&exits);
        if (table->values[rp_beside(pilot->floor, pilot->now[agent], side)] == RP_NO_WAY)
            traps |= 1U << side;
    }
    return traps;
}

void rp_review_escapes(rp_pilot *pilot) {
    const rp_floor *const floor = pilot->floor;
    for (uint32_t i = 0; i < pilot->count && pilot->escapes[pilot->spare_order[i]].site; i++) {
        const rp_agent agent = pilot->spare_order[i];
        if (!(pilot->escapes[agent].sides >>
                  rp_direction_to(floor, pilot->now[agent], pilot->next[agent]) &
              1))
            pilot->escapes[agent].sides = 0;
    }
    const size_t cornered = pilot->pibt.cornered.count;
    const uint16_t grace =
        cornered > SMALL_POCKET ? (uint16_t)RP_MIN(GRACE_EACH * cornered, UINT16_MAX) : 0;
    for (size_t i = 0; i < cornered; i++) {
        const rp_cornered pair = pilot->pibt.cornered.items[i];
        const rp_site site = pilot->now[pair.agent];
        const uint32_t out = rp_direction_to(floor, site, pilot->now[pair.pusher]);
        pilot->escapes[pair.pusher] = (rp_escape){};
        const uint32_t traps = traps_to_take(pilot, pair.agent);
        pilot->states[pair.agent].abandons_goal = traps != 0;
        pilot->escapes[pair.agent] =
            (rp_escape){site, grace, (uint8_t)(traps ? traps : 1U << out), false};
    }
    jostle(pilot);
}
