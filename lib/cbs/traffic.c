#include "cbs/traffic.h"

bool rp_cbs_traffic_init(rp_cbs_traffic *traffic, const rp_fleet_job *job) {
    *traffic = (rp_cbs_traffic){.job = job};
    traffic->scopes = rp_allocate_zeroed(job->memory, job->count, sizeof *traffic->scopes);
    traffic->first_visits = rp_allocate_zeroed(job->memory, job->floor->size, sizeof(uint32_t));
    size_t visits = 1;
    for (uint32_t agent = 0; agent < job->count && job->floor->heavy_count == 0; agent++)
        visits += job->least_costs[agent] + 1;
    return traffic->scopes && traffic->first_visits && rp_joint_plan_init(&traffic->plan, job) &&
           RP_ARRAY_RESERVE(job->memory, traffic->visits, visits + visits / 8) &&
           RP_ARRAY_PUSH(job->memory, traffic->visits, (rp_cbs_visit){});
}

void rp_cbs_traffic_destroy(rp_cbs_traffic *traffic) {
    const rp_fleet_job *const job = traffic->job;
    if (!job) return;
    rp_joint_plan_destroy(&traffic->plan, job->memory);
    rp_release(job->memory, traffic->scopes, job->count, sizeof *traffic->scopes);
    rp_release(job->memory, traffic->first_visits, job->floor->size, sizeof(uint32_t));
    RP_ARRAY_RELEASE(job->memory, traffic->visits);
    RP_ARRAY_RELEASE(job->memory, traffic->conflicts);
}

/* Changing a path */

static void remove_visits(rp_cbs_traffic *traffic, uint32_t agent, rp_site site) {
    for (uint32_t *link = &traffic->first_visits[site]; *link != 0;) {
        const uint32_t index = *link;
        rp_cbs_visit *const visit = &traffic->visits.items[index];
        if (visit->agent != agent) {
            link = &visit->next;
            continue;
        }
        *link = visit->next;
        visit->next = traffic->spare_visit;
        traffic->spare_visit = index;
    }
}

static void remove_path(rp_cbs_traffic *traffic, uint32_t agent) {
    const rp_sites *const path = &traffic->plan.paths[agent];
    for (size_t i = 0; i < path->count; i++) remove_visits(traffic, agent, path->items[i]);
    size_t kept = 0;
    for (size_t i = 0; i < traffic->conflicts.count; i++) {
        const rp_cbs_conflict conflict = traffic->conflicts.items[i];
        if (conflict.agents[0] != agent && conflict.agents[1] != agent)
            traffic->conflicts.items[kept++] = conflict;
    }
    traffic->conflicts.count = kept;
}

/* For two visits to one site, of which the first comes from `from`. */
static bool collide(const rp_cbs_visit *visit, rp_site from, const rp_cbs_visit *other,
                    rp_cbs_conflict *conflict) {
    const uint32_t time = RP_MAX(visit->first, other->first);
    *conflict = (rp_cbs_conflict){RP_CBS_EDGE, {other->agent, visit->agent}, time};
    if (time > RP_MIN(visit->last, other->last)) return rp_cbs_swaps(other, from, visit->first);
    if (visit->last == RP_CBS_FOREVER)
        *conflict = (rp_cbs_conflict){RP_CBS_TARGET, {visit->agent, other->agent}, time};
    else
        conflict->kind = other->last == RP_CBS_FOREVER ? RP_CBS_TARGET : RP_CBS_VERTEX;
    return true;
}

static bool add_visit(rp_cbs_traffic *traffic, rp_site from, rp_site site, rp_cbs_visit visit) {
    rp_memory *const memory = traffic->job->memory;
    visit.next = traffic->first_visits[site];
    for (uint32_t i = visit.next; i != 0; i = traffic->visits.items[i].next) {
        rp_cbs_conflict conflict;
        if (collide(&visit, from, &traffic->visits.items[i], &conflict) &&
            !RP_ARRAY_PUSH(memory, traffic->conflicts, conflict))
            return false;
    }
    const uint32_t spare = traffic->spare_visit;
    traffic->first_visits[site] = spare ? spare : (uint32_t)traffic->visits.count;
    if (!spare) return RP_ARRAY_PUSH(memory, traffic->visits, visit);
    traffic->spare_visit = traffic->visits.items[spare].next;
    traffic->visits.items[spare] = visit;
    return true;
}

rp_outcome rp_cbs_place(rp_cbs_traffic *traffic, uint32_t agent, const rp_site *sites,
                        size_t count) {
    rp_sites *const path = &traffic->plan.paths[agent];
    if (RP_ARRAY_EQUALS(*path, sites, count)) return RP_DONE;
    remove_path(traffic, agent);
    if (!RP_ARRAY_ASSIGN(traffic->job->memory, *path, sites, count)) return RP_NO_MEMORY;
    for (uint32_t first = 0, end = 1; end <= count; end++) {
        if (end < count && sites[end] == sites[first]) continue;
        const rp_cbs_visit visit = {.agent = agent,
                                    .first = first,
                                    .last = end < count ? end - 1 : RP_CBS_FOREVER,
                                    .to = end < count ? sites[end] : RP_NOWHERE};
        if (!add_visit(traffic, first > 0 ? sites[first - 1] : RP_NOWHERE, sites[first], visit))
            return RP_NO_MEMORY;
        first = end;
    }
    return RP_DONE;
}

uint32_t rp_cbs_total_penalty(const rp_cbs_traffic *traffic) {
    uint32_t penalty = 0;
    for (size_t i = 0; i < traffic->conflicts.count; i++)
        penalty += rp_cbs_penalty(rp_cbs_scope_of(traffic, &traffic->conflicts.items[i]));
    return penalty;
}

/* Cycles */

/* The one of the scope that leaves the site that this agent enters at that time, if there is one.
 */
static uint32_t leader_of(const rp_cbs_traffic *traffic, rp_cbs_scope scope, uint32_t agent,
                          uint32_t time) {
    const rp_cbs_visit *const visits = traffic->visits.items;
    const rp_site site = rp_cbs_site_of(traffic, agent, time);
    for (uint32_t i = traffic->first_visits[site]; i != 0; i = visits[i].next)
        if (visits[i].last + 1 == time && traffic->scopes[visits[i].agent] >= scope)
            return visits[i].agent;
    return RP_CBS_NONE;
}

/* Each cycle is found from its lowest agent. */
static bool begins_cycle(const rp_cbs_traffic *traffic, rp_cbs_scope scope, uint32_t agent,
                         uint32_t time) {
    uint32_t leader = agent;
    do leader = leader_of(traffic, scope, leader, time);
    while (leader != RP_CBS_NONE && leader > agent);
    return leader == agent;
}

rp_outcome rp_cbs_find_cycle(const rp_cbs_traffic *traffic, rp_cbs_scope scope,
                             rp_cbs_agents *cycle, uint32_t *time, uint64_t *work) {
    cycle->count = 0;
    if (traffic->job->allow_cycles || scope == RP_CBS_PAIR) return RP_DONE;
    for (uint32_t agent = 0; agent < traffic->plan.count; agent++) {
        if (traffic->scopes[agent] < scope) continue;
        *work += traffic->plan.paths[agent].count;
        for (*time = 1; *time <= rp_cbs_finish_of(traffic, agent); ++*time) {
            if (!begins_cycle(traffic, scope, agent, *time)) continue;
            uint32_t member = agent;
            do {
                if (!RP_ARRAY_PUSH(traffic->job->memory, *cycle, member)) return RP_NO_MEMORY;
                member = leader_of(traffic, scope, member, *time);
            } while (member != agent);
            return RP_DONE;
        }
    }
    return RP_DONE;
}
