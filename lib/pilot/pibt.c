#include "pilot/pibt.h"

enum { WORK_PER_CHOICE = 7 };

/* An agent that is choosing. The one above it on the stack stands in the site that it is trying. */
typedef struct rp_chooser {
    uint32_t actions; /* those left to try, best first: 4 bits each, as the action plus one */
    rp_agent agent;
    rp_agent partner; /* to pull along, if the first choice works */
} rp_chooser;

bool rp_pibt_init(rp_pibt *pibt, const rp_floor *floor, uint64_t seed, bool allow_cycles) {
    *pibt = (rp_pibt){.floor = floor, .rng = seed, .allow_cycles = allow_cycles};
    pibt->occupants = rp_allocate(floor->memory, floor->size, 2 * sizeof(rp_agent));
    if (!pibt->occupants) return false;
    memset(pibt->occupants, 0xff, 2 * sizeof(rp_agent) * floor->size);
    pibt->entrants = pibt->occupants + floor->size;
    return true;
}

bool rp_pibt_reserve(rp_pibt *pibt, uint32_t agents) {
    return RP_ARRAY_RESERVE(pibt->floor->memory, pibt->stack, agents) &&
           RP_ARRAY_RESERVE(pibt->floor->memory, pibt->instigators, agents) &&
           RP_ARRAY_RESERVE(pibt->floor->memory, pibt->cornered, agents);
}

void rp_pibt_destroy(rp_pibt *pibt) {
    if (!pibt->floor) return;
    rp_release(pibt->floor->memory, pibt->occupants, pibt->floor->size, 2 * sizeof(rp_agent));
    RP_ARRAY_RELEASE(pibt->floor->memory, pibt->stack);
    RP_ARRAY_RELEASE(pibt->floor->memory, pibt->instigators);
    RP_ARRAY_RELEASE(pibt->floor->memory, pibt->cornered);
}

void rp_pibt_begin(rp_pibt *pibt, rp_joint_step step) {
    pibt->step = step;
    pibt->cornered.count = 0;
    for (uint32_t i = 0; i < step.count; i++) {
        pibt->occupants[step.now[step.order[i]]] = step.order[i];
        step.next[step.order[i]] = RP_NOWHERE;
    }
}

void rp_pibt_end(rp_pibt *pibt) {
    const rp_joint_step step = pibt->step;
    for (uint32_t i = 0; i < step.count; i++)
        pibt->occupants[step.now[step.order[i]]] = pibt->entrants[step.next[step.order[i]]] =
            RP_NO_AGENT;
}

/* Whether a move would be a swap, or close a longer cycle that is not allowed. */
static bool closes_cycle(const rp_pibt *pibt, rp_site from, rp_site to) {
    if (from == to || pibt->entrants[from] == RP_NO_AGENT) return false;
    do {
        const rp_agent ahead = pibt->occupants[to];
        if (ahead == RP_NO_AGENT) return false;
        to = pibt->step.next[ahead];
    } while (to != from && !pibt->allow_cycles);
    return to == from;
}

static bool can_enter(const rp_pibt *pibt, rp_site from, rp_site to) {
    return pibt->entrants[to] == RP_NO_AGENT && !closes_cycle(pibt, from, to);
}

static void enter(rp_pibt *pibt, rp_agent agent, rp_site site) {
    pibt->entrants[site] = agent;
    pibt->step.next[agent] = site;
}

bool rp_pibt_force(rp_pibt *pibt, rp_agent agent, rp_site site) {
    if (!can_enter(pibt, pibt->step.now[agent], site)) return false;
    enter(pibt, agent, site);
    pibt->instigators.items[agent] = agent;
    return true;
}

/* By the table alone: the cheapest way down, the other ways down, a wait, and the rest. */
rp_preference rp_plain_preference(const rp_floor *floor, const rp_prices *prices,
                                  const rp_distances *table, rp_site from) {
    enum { WAIT = 127 };
    rp_preference preference = {.scores[RP_STAY] = floor->weights[from] ? WAIT : UINT8_MAX};
    const uint32_t here = table && !table->bits ? rp_value_at(floor, table, from) : 0;
#pragma GCC unroll 4
    for (uint32_t side = 0; side < RP_SIDES; side++) {
        const rp_site to = rp_beside(floor, from, side);
        if (!table || table->bits) {
            preference.scores[side] =
                table && rp_is_downhill(floor, table, from, to) ? 0 : WAIT + 1;
            continue;
        }
        const uint32_t there = rp_value_at(floor, table, to);
        const int64_t loss = (int64_t)there - here + prices->to[side][from] + RP_STEP_PRICE;
        const uint32_t offset = (uint32_t)RP_MAX(RP_MIN(loss, WAIT - 1), 0);
        preference.scores[side] = (uint8_t)(there < here ? offset : WAIT + 1);
    }
    return preference;
}

/* The sides that an agent may take. It keeps out of one-way traps and others' clearances. */
static uint32_t usable_exits(const rp_pibt *pibt, const rp_distances *table, rp_site from) {
    const rp_floor *const floor = pibt->floor;
    const rp_agent *const owners = pibt->step.owners;
    const bool fears_traps =
        (floor->one_way_count > 0 || !floor->weights[from]) && table && !rp_is_local(table);
    uint32_t exits = floor->exits[from];
    for (uint32_t side = 0; side < RP_SIDES && (owners || fears_traps); side++) {
        const rp_site to = rp_beside(floor, from, side);
        if ((owners && owners[to] != RP_NO_AGENT && pibt->occupants[to] == RP_NO_AGENT) ||
            (fears_traps && table->values[to] == RP_NO_WAY))
            exits &= ~(1U << side);
    }
    return exits;
}

static inline void sort_pair(uint32_t *keys, int a, int b) {
    const uint32_t low = RP_MIN(keys[a], keys[b]), high = RP_MAX(keys[a], keys[b]);
    keys[a] = low;
    keys[b] = high;
}

/* The sides by which a pusher would go on from a site. */
static uint32_t sides_wanted(const rp_pibt *pibt, rp_agent pusher, rp_site site) {
    const rp_distances *const table = pibt->step.tables[pusher];
    uint32_t sides = 0;
    for (uint32_t side = 0; table && side < RP_SIDES; side++)
        sides |=
            (uint32_t)rp_is_downhill(pibt->floor, table, site, rp_beside(pibt->floor, site, side))
            << side;
    return sides;
}

static rp_chooser rank_actions(rp_pibt *pibt, rp_agent agent, rp_agent pusher) {
    const rp_floor *const floor = pibt->floor;
    const rp_joint_step *const step = &pibt->step;
    const rp_site from = step->now[agent];
    const rp_distances *const table = step->tables[agent];
    const uint32_t in_the_way = pusher == RP_NO_AGENT ? 0 : sides_wanted(pibt, pusher, from);
    const rp_preference wish = step->preferences
                                   ? step->preferences[agent]
                                   : rp_plain_preference(floor, &floor->prices, table, from);
    const uint32_t actions = usable_exits(pibt, table, from) | 1U << RP_STAY;
    const uint32_t chance = rp_random_word(&pibt->rng);

    /* It is pushed into its pusher's way against its wishes only as a last resort, or it might be
     * pushed back into one dead end for ever. Among equals it goes where nobody stands. */
    uint32_t keys[RP_ACTIONS];
#pragma GCC unroll 5
    for (uint32_t action = 0; action < RP_ACTIONS; action++) {
        const rp_site to = rp_beside(floor, from, action);
        const uint32_t score = wish.scores[action];
        const uint32_t hinders = in_the_way >> action & 1;
        const uint32_t is_taken = pibt->occupants[to] != RP_NO_AGENT;
        const uint32_t is_unwanted = score > wish.scores[RP_STAY];
        const uint32_t key = (hinders & is_unwanted) << 20 | score << 12 | hinders << 11 |
                             is_taken << 10 | (chance >> 6 * action & 63) << 4 | (action + 1);
        keys[action] = key | ((actions >> action & 1) - 1);
    }
    static constexpr int network[][2] = {{0, 3}, {1, 4}, {0, 2}, {1, 3}, {0, 1},
                                         {2, 4}, {1, 2}, {3, 4}, {2, 3}};
#pragma GCC unroll 9
    for (size_t i = 0; i < RP_COUNT_OF(network); i++) sort_pair(keys, network[i][0], network[i][1]);

    rp_chooser chooser = {.agent = agent, .partner = RP_NO_AGENT};
    const uint32_t best = (keys[0] & 15) - 1, count = rp_count_directions(actions & 15) + 1;
    if (best != RP_STAY && table && (!step->preferences || wish.may_swap))
        chooser.partner = rp_swap_partner(pibt, agent, rp_beside(floor, from, best));
    for (uint32_t i = 0; i < RP_ACTIONS; i++) chooser.actions |= (keys[i] & 15) << 4 * i;
    chooser.actions &= (1U << 4 * count) - 1;
    if (chooser.partner != RP_NO_AGENT) {
        chooser.actions = 0;
        for (uint32_t i = 0; i < count; i++)
            chooser.actions = chooser.actions << 4 | (keys[i] & 15);
    }
    pibt->work += WORK_PER_CHOICE;
    return chooser;
}

/* Takes the best site that is left to it. False if there is none. */
static bool try_next(rp_pibt *pibt, rp_chooser *chooser) {
    const rp_site from = pibt->step.now[chooser->agent];
    while (chooser->actions) {
        const rp_site to = rp_beside(pibt->floor, from, (chooser->actions & 15) - 1);
        chooser->actions >>= 4;
        if (can_enter(pibt, from, to)) {
            enter(pibt, chooser->agent, to);
            return true;
        }
        const rp_agent entrant = pibt->entrants[to];
        pibt->met_outsider |= entrant != RP_NO_AGENT &&
                              pibt->instigators.items[entrant] != pibt->stack.items[0].agent;
        chooser->partner = RP_NO_AGENT;
    }
    return false;
}

static void pull_partner(rp_pibt *pibt, rp_chooser chooser) {
    if (chooser.partner == RP_NO_AGENT || pibt->step.next[chooser.partner] != RP_NOWHERE) return;
    const rp_site from = pibt->step.now[chooser.partner], to = pibt->step.now[chooser.agent];
    if (usable_exits(pibt, pibt->step.tables[chooser.partner], from) >>
            rp_direction_to(pibt->floor, from, to) &
        1)
        rp_pibt_force(pibt, chooser.partner, to);
}

static bool decide_from(rp_pibt *pibt, rp_agent first) {
    rp_chooser *const stack = pibt->stack.items;
    size_t top = 0;
    stack[0] = rank_actions(pibt, first, RP_NO_AGENT);
    size_t cornered = pibt->cornered.count;
    bool is_first_choice = true;
    pibt->met_outsider = false;
    for (;;) {
        const rp_agent agent = stack[top].agent;
        pibt->instigators.items[agent] = first;
        if (try_next(pibt, &stack[top])) {
            const rp_agent ahead = pibt->occupants[pibt->step.next[agent]];
            if (ahead == RP_NO_AGENT || pibt->step.next[ahead] != RP_NOWHERE) break;
            stack[++top] = rank_actions(pibt, ahead, agent);
        } else {
            if (top == 0) return false;
            enter(pibt, agent, pibt->step.now[agent]);
            stack[--top].partner = RP_NO_AGENT;
            pibt->step.next[stack[top].agent] = RP_NOWHERE;
            pibt->cornered.items[cornered++] = (rp_cornered){agent, stack[top].agent};
            if (top == 0 && is_first_choice && !pibt->met_outsider) pibt->cornered.count = cornered;
            is_first_choice &= top > 0;
        }
    }
    pull_partner(pibt, stack[0]); /* the site of each other is its pusher's */
    return true;
}

bool rp_pibt_decide(rp_pibt *pibt) {
    for (uint32_t i = 0; i < pibt->step.count; i++) {
        const rp_agent agent = pibt->step.order[i];
        if (pibt->step.next[agent] != RP_NOWHERE) continue;
        const rp_site site = pibt->step.now[agent];
        const bool rests = !pibt->step.preferences && site == pibt->step.tables[agent]->goal;
        if (!(rests && rp_pibt_force(pibt, agent, site)) && !decide_from(pibt, agent)) return false;
    }
    return true;
}
