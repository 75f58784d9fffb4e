#include "cbs/split.h"

enum { WORK_PER_CONFLICT = 32 };

/* From the least preferred to the most. */
typedef enum reasoning { PLAIN, RECTANGLE, CORRIDOR } reasoning;

enum { CARDINAL = 2 };

typedef struct candidate {
    rp_cbs_conflict conflict;
    rp_cbs_mdd mdds[2];
    reasoning reasoning;
    uint32_t cardinality; /* how many of the two agents meet it on all their cheapest paths */
    rp_cbs_corridor corridor;
    rp_cbs_rectangle rectangle;
} candidate;

void rp_cbs_split_destroy(rp_cbs_split *split, rp_memory *memory) {
    RP_ARRAY_RELEASE(memory, split->branches);
    RP_ARRAY_RELEASE(memory, split->cycle);
    rp_cbs_mutexes_destroy(&split->mutexes, memory);
}

/* Choosing */

static uint32_t cardinality_of(const rp_cbs_workspace *space, const candidate *c) {
    const rp_cbs_conflict *const conflict = &c->conflict;
    uint32_t cardinality = 0;
    for (size_t i = 0; i < 2; i++)
        cardinality += rp_cbs_is_singleton(space, c->mdds[i], conflict->time) &&
                       (conflict->kind != RP_CBS_EDGE ||
                        rp_cbs_is_singleton(space, c->mdds[i], conflict->time - 1));
    return cardinality;
}

static rp_outcome classify(rp_cbs_workspace *space, rp_cbs_conflict conflict, candidate *c) {
    *c = (candidate){.conflict = conflict};
    space->work += WORK_PER_CONFLICT;
    for (size_t i = 0; i < 2; i++) RP_DO(rp_cbs_mdd_of(space, conflict.agents[i], &c->mdds[i]));
    c->cardinality = cardinality_of(space, c);
    if (rp_cbs_find_corridor(space, &conflict, &c->corridor)) {
        c->reasoning = CORRIDOR;
    } else if (conflict.kind == RP_CBS_VERTEX && c->cardinality < CARDINAL &&
               rp_cbs_find_rectangle(space, &conflict, c->mdds, &c->rectangle) &&
               c->rectangle.cardinality >= c->cardinality) {
        c->reasoning = RECTANGLE;
        c->cardinality = c->rectangle.cardinality;
    }
    return RP_DONE;
}

static bool precedes(const candidate *a, const candidate *b) {
    if (a->cardinality != b->cardinality) return a->cardinality > b->cardinality;
    if (a->reasoning != b->reasoning) return a->reasoning > b->reasoning;
    return a->conflict.time < b->conflict.time;
}

/* RP_UNREACHABLE if the scope has no conflict. It must have none at a target. */
static rp_outcome find_best(rp_cbs_workspace *space, rp_cbs_scope scope, candidate *best) {
    const rp_cbs_traffic *const traffic = &space->traffic;
    rp_outcome outcome = RP_UNREACHABLE;
    for (size_t i = 0; i < traffic->conflicts.count; i++) {
        if (rp_cbs_scope_of(traffic, &traffic->conflicts.items[i]) < scope) continue;
        candidate next;
        RP_DO(classify(space, traffic->conflicts.items[i], &next));
        if (outcome != RP_DONE || precedes(&next, best)) *best = next;
        outcome = RP_DONE;
    }
    return outcome;
}

/* The one that would delay the goal's owner most, or null. */
static const rp_cbs_conflict *find_target_conflict(const rp_cbs_traffic *traffic,
                                                   rp_cbs_scope scope) {
    const rp_cbs_conflict *best = nullptr;
    uint32_t longest = 0;
    for (size_t i = 0; i < traffic->conflicts.count; i++) {
        const rp_cbs_conflict *const conflict = &traffic->conflicts.items[i];
        if (conflict->kind != RP_CBS_TARGET || rp_cbs_scope_of(traffic, conflict) < scope) continue;
        const uint32_t delay = conflict->time + 1 - rp_cbs_finish_of(traffic, conflict->agents[0]);
        if (delay <= longest) continue;
        longest = delay;
        best = conflict;
    }
    return best;
}

/* Branching */

static rp_outcome add_branch(const rp_cbs_workspace *space, rp_cbs_split *split, uint32_t agent,
                             uint32_t set, bool is_cardinal) {
    /* With weights, an MDD is only a guide, and a later finish may cost no more. */
    const rp_cbs_branch branch = {.agent = agent,
                                  .set = set,
                                  .costs_more = is_cardinal && rp_cbs_has_unit_costs(space),
                                  .partner = RP_CBS_NONE};
    return RP_ARRAY_PUSH(space->job->memory, split->branches, branch) ? RP_DONE : RP_NO_MEMORY;
}

static rp_cbs_constraint ban_on_move(const rp_cbs_workspace *space, uint32_t agent, uint32_t time) {
    return rp_cbs_edge_ban(rp_cbs_site_of(&space->traffic, agent, time - 1),
                           rp_cbs_site_of(&space->traffic, agent, time), time, time);
}

static rp_outcome bar_conflict(rp_cbs_workspace *space, const rp_cbs_conflict *conflict,
                               uint32_t sets[2]) {
    for (size_t i = 0; i < 2; i++) {
        rp_cbs_constraint ban = ban_on_move(space, conflict->agents[i], conflict->time);
        if (conflict->kind == RP_CBS_VERTEX) ban.from = RP_NOWHERE;
        RP_DO(rp_cbs_constrain(&space->constraints, &sets[i], ban));
    }
    return RP_DONE;
}

/* Adds to the two agents' sets by the strongest reasoning that applies. */
static rp_outcome bar(rp_cbs_workspace *space, const candidate *c, rp_cbs_mutexes *mutexes,
                      uint32_t sets[2], bool *is_cardinal) {
    rp_outcome outcome = RP_UNREACHABLE;
    if (c->reasoning == CORRIDOR)
        outcome = rp_cbs_bar_corridor(space, &c->conflict, &c->corridor, sets);
    if (outcome != RP_UNREACHABLE) return outcome;

    if (rp_cbs_has_unit_costs(space)) outcome = rp_cbs_bar_mutexes(space, c->mdds, mutexes, sets);
    *is_cardinal = c->cardinality == CARDINAL || outcome == RP_DONE;
    if (outcome != RP_UNREACHABLE) return outcome;

    return c->reasoning == RECTANGLE ? rp_cbs_bar_rectangle(space, &c->rectangle, c->mdds, sets)
                                     : bar_conflict(space, &c->conflict, sets);
}

static rp_outcome split_pair(rp_cbs_workspace *space, const candidate *c, rp_cbs_split *split) {
    const uint32_t *const agents = c->conflict.agents;
    uint32_t sets[2] = {space->sets[agents[0]], space->sets[agents[1]]};
    bool is_cardinal = false;
    RP_DO(bar(space, c, &split->mutexes, sets, &is_cardinal));
    RP_DO(add_branch(space, split, agents[0], sets[0], is_cardinal));
    return add_branch(space, split, agents[1], sets[1], is_cardinal);
}

/* Target reasoning: the goal's owner finishes later; or it does not, and the other keeps off that
 * goal from then on. An owner that has a deadline already leaves no choice. */
static rp_outcome split_at_target(rp_cbs_workspace *space, const rp_cbs_conflict *conflict,
                                  rp_cbs_split *split) {
    rp_cbs_constraints *const constraints = &space->constraints;
    const uint32_t owner = conflict->agents[0], passer = conflict->agents[1];
    uint32_t late = space->sets[owner], punctual = late, kept_off = space->sets[passer];
    RP_DO(rp_cbs_load_rules(constraints, owner, late));
    const uint32_t time = RP_MIN(conflict->time, constraints->rules.latest);
    if (time < constraints->rules.latest) {
        RP_DO(rp_cbs_constrain(constraints, &late, rp_cbs_finish(RP_CBS_FINISH_AFTER, time)));
        RP_DO(rp_cbs_constrain(constraints, &punctual, rp_cbs_finish(RP_CBS_FINISH_BY, time)));
        RP_DO(add_branch(space, split, owner, late, true));
    }
    const rp_site goal = space->job->tables[owner].goal;
    RP_DO(rp_cbs_constrain(constraints, &kept_off, rp_cbs_vertex_ban(goal, time, RP_CBS_FOREVER)));
    RP_DO(add_branch(space, split, passer, kept_off, false));
    rp_cbs_branch *const last = &split->branches.items[split->branches.count - 1];
    last->partner = owner;
    last->partner_set = punctual;
    return RP_DONE;
}

/* One of a cycle's agents does not make its move. */
static rp_outcome split_cycle(rp_cbs_workspace *space, rp_cbs_scope scope, rp_cbs_split *split) {
    uint32_t time = 0;
    RP_DO(rp_cbs_find_cycle(&space->traffic, scope, &split->cycle, &time, &space->work));
    for (size_t i = 0; i < split->cycle.count; i++) {
        const uint32_t agent = split->cycle.items[i];
        uint32_t set = space->sets[agent];
        RP_DO(rp_cbs_constrain(&space->constraints, &set, ban_on_move(space, agent, time)));
        RP_DO(add_branch(space, split, agent, set, false));
    }
    return RP_DONE;
}

/* Target conflicts go first, since they change paths the most and need no MDD. */
rp_outcome rp_cbs_choose_split(rp_cbs_workspace *space, rp_cbs_scope scope, rp_cbs_split *split) {
    split->branches.count = 0;
    const rp_cbs_conflict *const at_target = find_target_conflict(&space->traffic, scope);
    if (at_target) return split_at_target(space, at_target, split);
    candidate best = {};
    const rp_outcome outcome = find_best(space, scope, &best);
    if (outcome == RP_UNREACHABLE) return split_cycle(space, scope, split);
    return outcome == RP_DONE ? split_pair(space, &best, split) : outcome;
}
