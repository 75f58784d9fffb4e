/* The low level: A* over safe intervals, by cost and then by conflicts.
 *
 * Waiting pays only until a ban or a visit ends on a neighbouring site, so a wait goes straight to
 * the next such time. A long delay then takes no more states than a short one. */
#include "cbs/workspace.h"

enum { WORK_PER_EXPANSION = 24, PENALTY_BITS = 24 };

typedef struct query {
    rp_cbs_workspace *space;
    const rp_floor *floor;
    const rp_distances *table;
    const rp_cbs_rules *rules;
    uint32_t agent;
    rp_site target;
    uint32_t earliest, latest; /* arrival there */
    uint64_t least, most;      /* cost */
    /* For the earliest visit to a site on the way: each step costs 1, and conflicts nothing. */
    bool for_time;
    uint32_t target_rest;
} query;

/* The least cost from a state to the target. */
static uint32_t estimate(const query *q, const rp_cbs_state *state) {
    if (!q->for_time) return state->rest;
    const uint32_t straight = rp_manhattan_distance(q->floor, state->site, q->target);
    const bool by_table = rp_cbs_has_unit_costs(q->space) && state->rest > q->target_rest;
    return by_table ? RP_MAX(straight, state->rest - q->target_rest) : straight;
}

static uint32_t first_visit(const query *q, rp_site site) {
    return q->for_time ? 0 : q->space->traffic.first_visits[site];
}

static uint32_t penalty_of(const query *q, const rp_cbs_visit *visit) {
    return rp_cbs_penalty(q->space->traffic.scopes[visit->agent]);
}

/* For the visits of others that begin after `after`, up to `last`. */
static uint32_t penalty_for_staying(const query *q, rp_site site, uint32_t after, uint32_t last) {
    const rp_cbs_visit *const visits = q->space->traffic.visits.items;
    uint32_t penalty = 0;
    for (uint32_t i = first_visit(q, site); i != 0; i = visits[i].next)
        if (visits[i].agent != q->agent && after < visits[i].first && visits[i].first <= last)
            penalty += penalty_of(q, &visits[i]);
    return penalty;
}

static void note_span(rp_cbs_state *state, uint32_t first, uint32_t last, uint32_t *next_end) {
    if (first > state->time) state->safe_until = RP_MIN(state->safe_until, first - 1);
    if (last >= state->time) *next_end = RP_MIN(*next_end, last);
}

/* Sets how long a state that is entered from `from` stays safe, and lowers `*next_end` to when a
 * ban or a visit there next ends. Returns the penalty for entering. */
static uint32_t look_round(const query *q, rp_site from, rp_cbs_state *state, uint32_t *next_end) {
    state->safe_until = RP_CBS_FOREVER;
    if (rp_site_bit(q->rules->banned, state->site))
        for (size_t i = 0; i < q->rules->bans.count; i++) {
            const rp_cbs_constraint *const ban = &q->rules->bans.items[i];
            if (rp_cbs_concerns(ban, from, state->site))
                note_span(state, ban->first, ban->last, next_end);
        }
    const rp_cbs_visit *const visits = q->space->traffic.visits.items;
    uint32_t penalty = 0;
    for (uint32_t i = first_visit(q, state->site); i != 0; i = visits[i].next) {
        const rp_cbs_visit *const visit = &visits[i];
        if (visit->agent == q->agent) continue;
        note_span(state, visit->first, visit->last, next_end);
        if ((visit->first <= state->time && state->time <= visit->last) ||
            rp_cbs_swaps(visit, from, state->time))
            penalty += penalty_of(q, visit);
    }
    return penalty;
}

/* Whether waiting from `a` is as good as `b`. It is no last arrival, though. */
static bool dominates(const rp_cbs_state *a, const rp_cbs_state *b) {
    return a->time <= b->time && b->time <= a->safe_until && a->penalty <= b->penalty &&
           a->cost - a->time <= b->cost - b->time && !b->is_final;
}

/* Lists the next state with the others of its site, unless one of them dominates it. */
static bool admit(rp_cbs_workspace *space, rp_cbs_state *state) {
    rp_cbs_state *const states = space->states.items;
    uint32_t *const slot = &space->slots[state->site];
    if (*slot >= space->states.count || states[*slot].site != state->site) *slot = RP_CBS_NONE;
    for (uint32_t i = *slot; i != RP_CBS_NONE; i = states[i].next)
        if (dominates(&states[i], state)) return false;
    for (uint32_t *link = slot; *link != RP_CBS_NONE;) {
        rp_cbs_state *const other = &states[*link];
        other->is_dominated = dominates(state, other);
        if (other->is_dominated)
            *link = other->next;
        else
            link = &other->next;
    }
    state->next = *slot;
    *slot = (uint32_t)space->states.count;
    return true;
}

/* The least cost of a path through a state, or UINT64_MAX if that is of no use. */
static uint64_t total_through(const query *q, const rp_cbs_state *state, uint32_t rest) {
    const uint32_t early = q->earliest - RP_MIN(state->time, q->earliest);
    const uint64_t total = (uint64_t)state->cost + RP_MAX(rest, early);
    const uint64_t arrival = (uint64_t)state->time + (rp_cbs_has_unit_costs(q->space) ? rest : 0);
    return total > q->most || arrival > q->latest ? UINT64_MAX : RP_MAX(total, q->least);
}

/* A safe wait only carries on its parent, which would dominate it. */
static rp_outcome offer(const query *q, rp_cbs_state *state, bool is_safe_wait) {
    rp_cbs_workspace *const space = q->space;
    const uint32_t rest = estimate(q, state);
    const uint64_t total = total_through(q, state, rest);
    if (total == UINT64_MAX) return RP_DONE;
    if (!is_safe_wait && !admit(space, state)) return RP_DONE;
    const rp_heap_entry entry = {(int64_t)((total << PENALTY_BITS) + state->penalty), rest,
                                 (uint32_t)space->states.count};
    return RP_ARRAY_PUSH(space->job->memory, space->states, *state) &&
                   rp_heap_push(&space->open, space->job->memory, entry)
               ? RP_DONE
               : RP_NO_MEMORY;
}

/* Lowers `*departure` to the next time at which the same move is worth another try. */
static rp_outcome try_move(const query *q, const rp_cbs_state *from, uint32_t parent, rp_site to,
                           uint32_t *departure) {
    rp_cbs_state state = {.site = to,
                          .time = from->time + 1,
                          .cost = from->cost + (q->for_time ? 1 : q->floor->weights[to]),
                          .rest = rp_cost_after(q->floor, q->table, from->site, to, from->rest),
                          .parent = parent};
    if (state.rest == RP_NO_WAY || total_through(q, &state, estimate(q, &state)) == UINT64_MAX)
        return RP_DONE;
    state.penalty = from->penalty + look_round(q, from->site, &state, departure);
    if (to == q->target) {
        state.is_final = state.time >= q->earliest;
        if (state.is_final)
            state.penalty += penalty_for_staying(q, to, state.time, RP_CBS_FOREVER);
        else
            *departure = RP_MIN(*departure, q->earliest - 1);
    }
    if (rp_cbs_forbids(q->rules, from->site, to, state.time, state.time)) return RP_DONE;
    return offer(q, &state, false);
}

static rp_outcome try_wait(const query *q, const rp_cbs_state *from, uint32_t parent,
                           uint32_t until) {
    rp_cbs_state state = *from;
    state.time = until;
    state.cost += until - from->time;
    state.parent = parent;
    if (until <= from->safe_until) return offer(q, &state, true);
    if (rp_cbs_forbids(q->rules, state.site, state.site, from->time + 1, until)) return RP_DONE;
    state.penalty += penalty_for_staying(q, state.site, from->time, until);
    look_round(q, state.site, &state, &until);
    return offer(q, &state, false);
}

static rp_outcome expand(const query *q, uint32_t index) {
    const rp_cbs_state from = q->space->states.items[index];
    uint32_t departure = RP_CBS_FOREVER;
    q->space->work += WORK_PER_EXPANSION;
    for (uint32_t exits = q->floor->exits[from.site]; exits != 0;) {
        const rp_site to = rp_beside(q->floor, from.site, rp_take_direction(&exits));
        RP_DO(try_move(q, &from, index, to, &departure));
    }
    return departure == RP_CBS_FOREVER ? RP_DONE : try_wait(q, &from, index, departure);
}

static rp_outcome search(const query *q, uint32_t *found) {
    rp_cbs_workspace *const space = q->space;
    space->states.count = space->open.count = 0;
    space->work += WORK_PER_EXPANSION + q->rules->bans.count;
    rp_cbs_state start = {.site = space->job->starts[q->agent],
                          .rest = space->job->least_costs[q->agent],
                          .parent = RP_CBS_NONE};
    start.is_final = start.site == q->target && q->earliest == 0;
    uint32_t next_end = RP_CBS_FOREVER;
    look_round(q, start.site, &start, &next_end);
    RP_DO(offer(q, &start, false));
    while (space->open.count > 0) {
        *found = space->open.items[0].item;
        rp_heap_pop(&space->open);
        if (space->states.items[*found].is_final) return RP_DONE;
        if (!space->states.items[*found].is_dominated) RP_DO(expand(q, *found));
    }
    return RP_UNREACHABLE;
}

static query query_for(rp_cbs_workspace *space, uint32_t agent) {
    return (query){.space = space,
                   .floor = space->job->floor,
                   .table = &space->job->tables[agent],
                   .rules = &space->constraints.rules,
                   .agent = agent,
                   .latest = RP_CBS_FOREVER};
}

static rp_outcome list_path(rp_cbs_workspace *space, uint32_t last) {
    const rp_cbs_state *const states = space->states.items;
    size_t end = (size_t)states[last].time + 1;
    if (!RP_ARRAY_RESERVE(space->job->memory, space->path, end)) return RP_NO_MEMORY;
    space->path.count = end;
    for (uint32_t i = last; i != RP_CBS_NONE; i = states[i].parent)
        while (end > states[i].time) space->path.items[--end] = states[i].site;
    return RP_DONE;
}

rp_outcome rp_cbs_replan(rp_cbs_workspace *space, uint32_t agent, uint32_t set, uint64_t least,
                         uint64_t most) {
    if (least > most) return RP_UNREACHABLE;
    RP_DO(rp_cbs_load_rules(&space->constraints, agent, set));
    query q = query_for(space, agent);
    q.target = q.table->goal;
    q.earliest = q.rules->earliest;
    q.latest = q.rules->latest;
    q.least = least;
    q.most = most;
    if (q.earliest > q.latest) return RP_UNREACHABLE;
    uint32_t last;
    RP_DO(search(&q, &last));
    RP_DO(list_path(space, last));
    return rp_cbs_assign(space, agent, set, space->path.items, space->path.count);
}

rp_outcome rp_cbs_earliest_visit(rp_cbs_workspace *space, uint32_t agent, uint32_t set,
                                 uint32_t due, uint32_t *time) {
    if (*time == 0) return RP_DONE;
    RP_DO(rp_cbs_load_rules(&space->constraints, agent, set));
    const rp_site *const path = space->traffic.plan.paths[agent].items;
    query q = query_for(space, agent);
    q.for_time = true;
    q.most = *time - 1;
    q.target = path[due];
    q.target_rest = space->job->least_costs[agent];
    for (uint32_t i = 0; i < due; i++)
        if (path[i] != path[i + 1])
            q.target_rest = rp_cost_after(q.floor, q.table, path[i], path[i + 1], q.target_rest);
    uint32_t last;
    const rp_outcome outcome = search(&q, &last);
    if (outcome == RP_DONE) *time = space->states.items[last].time;
    return outcome == RP_UNREACHABLE ? RP_DONE : outcome;
}
