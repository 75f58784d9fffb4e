#include "cbs/constraints.h"

static rp_cbs_set new_set(rp_cbs_constraint newest, uint32_t parent, uint32_t sibling) {
    return (rp_cbs_set){newest, parent, RP_CBS_NONE, sibling, RP_CBS_NONE};
}

bool rp_cbs_constraints_init(rp_cbs_constraints *constraints, const rp_fleet_job *job) {
    *constraints = (rp_cbs_constraints){.job = job};
    const rp_cbs_set empty = new_set((rp_cbs_constraint){}, RP_CBS_NONE, RP_CBS_NONE);
    for (uint32_t agent = 0; agent < job->count; agent++)
        if (!RP_ARRAY_PUSH(job->memory, constraints->sets, empty)) return false;
    constraints->rules.banned =
        rp_allocate_zeroed(job->memory, job->floor->size / 64, sizeof(uint64_t));
    return constraints->rules.banned;
}

void rp_cbs_constraints_destroy(rp_cbs_constraints *constraints) {
    const rp_fleet_job *const job = constraints->job;
    if (!job) return;
    RP_ARRAY_RELEASE(job->memory, constraints->sets);
    RP_ARRAY_RELEASE(job->memory, constraints->rules.bans);
    rp_release(job->memory, constraints->rules.banned, job->floor->size / 64, sizeof(uint64_t));
}

static bool are_equal(const rp_cbs_constraint *a, const rp_cbs_constraint *b) {
    return a->site == b->site && a->last == b->last && a->first == b->first && a->from == b->from &&
           a->kind == b->kind;
}

rp_outcome rp_cbs_constrain(rp_cbs_constraints *constraints, uint32_t *set,
                            rp_cbs_constraint constraint) {
    auto const sets = &constraints->sets;
    const uint32_t parent = *set, eldest = sets->items[parent].child;
    for (*set = eldest; *set != RP_CBS_NONE; *set = sets->items[*set].sibling)
        if (are_equal(&sets->items[*set].newest, &constraint)) return RP_DONE;
    *set = (uint32_t)sets->count;
    if (!RP_ARRAY_PUSH(constraints->job->memory, *sets, new_set(constraint, parent, eldest)))
        return RP_NO_MEMORY;
    sets->items[parent].child = *set;
    return RP_DONE;
}

rp_outcome rp_cbs_load_rules(rp_cbs_constraints *constraints, uint32_t agent, uint32_t set) {
    const rp_site goal = constraints->job->tables[agent].goal;
    rp_cbs_rules *const rules = &constraints->rules;
    while (rules->bans.count > 0)
        rules->banned[rules->bans.items[--rules->bans.count].site / 64] = 0;
    rules->earliest = 0;
    rules->latest = RP_CBS_FOREVER;
    for (; set != agent; set = constraints->sets.items[set].parent) {
        const rp_cbs_constraint rule = constraints->sets.items[set].newest;
        if (rule.kind == RP_CBS_FINISH_BY) rules->latest = RP_MIN(rules->latest, rule.last);
        if (rule.kind == RP_CBS_FINISH_AFTER || (rule.site == goal && rule.from == RP_NOWHERE))
            rules->earliest = RP_MAX(rules->earliest, rule.last + 1);
        if (rule.kind != RP_CBS_KEEP_OFF) continue;
        if (!RP_ARRAY_PUSH(constraints->job->memory, rules->bans, rule)) return RP_NO_MEMORY;
        rp_set_site_bit(rules->banned, rule.site);
    }
    return RP_DONE;
}
