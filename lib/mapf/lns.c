#include "mapf/lns.h"

enum {
    WORK_PER_SITE = 4, /* of a path that is reserved, cancelled or looked along */
    /* A longer search is given up. More finds rare gains, and overruns small budgets. */
    MOST_SEARCH_WORK = 4000 * RP_WORK_PER_UNIT,
    TOURNAMENT = 8, /* more go for the worst agents, and sooner get stuck on them */
    SMALLEST_GROUP = 3,
    USUAL_GROUP = 5,
    ROUNDS_TO_GROW = 64,
    /* With more slack than this share of its trip, a search is greedy: it is several times as fast
     * on a large floor, for a path that may be a step or two longer. */
    GREEDY_SHARE = 16,
    GREED = 6
};

bool rp_lns_init(rp_lns *lns, const rp_fleet_job *job, rp_joint_plan *plan, rp_meter *meter) {
    *lns = (rp_lns){.job = job, .plan = plan, .rng = ~job->seed};
    if (!rp_sipp_init(&lns->search, job)) return false;
    for (uint32_t agent = 0; agent < job->count; agent++) {
        if (rp_reserve_path(&lns->search.reserved, &plan->paths[agent], agent) != RP_DONE)
            return false;
        rp_meter_charge(meter, WORK_PER_SITE * plan->paths[agent].count);
    }
    return true;
}

void rp_lns_destroy(rp_lns *lns) {
    if (!lns->job) return;
    for (size_t i = 0; i < RP_LARGEST_GROUP; i++)
        RP_ARRAY_RELEASE(lns->job->memory, lns->drafts[i]);
    rp_sipp_destroy(&lns->search);
    *lns = (rp_lns){};
}

static uint64_t delay_of(const rp_lns *lns, uint32_t agent) {
    return rp_path_cost(lns->job->floor, &lns->plan->paths[agent]) - lns->job->least_costs[agent];
}

/* The most delayed of a few that are delayed at all. */
static uint32_t pick_delayed(rp_lns *lns) {
    uint32_t best = 0;
    uint64_t most = 0;
    for (uint32_t tries = 0, found = 0; found < TOURNAMENT && tries < lns->job->count + 8;
         tries++) {
        const uint32_t agent = rp_random_below(&lns->rng, lns->job->count);
        const uint64_t delay = delay_of(lns, agent);
        found += delay > 0;
        if (delay > most) best = agent;
        most = RP_MAX(most, delay);
    }
    return best;
}

static void enlist(rp_lns *lns, const rp_stay *stay, uint32_t size) {
    if (!stay || lns->group_count == size) return;
    for (uint32_t i = 0; i < lns->group_count; i++)
        if (lns->group[i] == stay->agent) return;
    lns->group[lns->group_count++] = stay->agent;
}

/* Enlists those that an agent would meet if it went straight to its goal from some step of its
 * path, and those that keep it from staying there. */
static void enlist_blockers(rp_lns *lns, uint32_t agent, uint32_t size, rp_meter *meter) {
    const rp_floor *const floor = lns->job->floor;
    const rp_reservations *const reserved = &lns->search.reserved;
    const rp_distances *const table = &lns->job->tables[agent];
    const rp_sites *const path = &lns->plan->paths[agent];
    uint32_t step = rp_random_below(&lns->rng, path->count);
    for (rp_site site = path->items[step]; site != table->goal && lns->group_count < size;) {
        const rp_site from = site;
        for (uint32_t side = rp_random_word(&lns->rng) % RP_SIDES; site == from;
             side = (side + 1) % RP_SIDES)
            if (rp_can_leave(floor, from, side) &&
                rp_is_downhill(floor, table, from, rp_beside(floor, from, side)))
                site = rp_beside(floor, from, side);
        const rp_stay *const there = rp_stay_at(reserved, site, step++);
        if (there && there->next == from) enlist(lns, there, size);
        enlist(lns, rp_stay_at(reserved, site, step), size);
        rp_meter_charge(meter, WORK_PER_SITE);
    }
    const rp_timeline *const goal = &reserved->timelines[table->goal];
    for (uint32_t i = goal->count; i-- > 0 && goal->stays[i].last >= step;)
        enlist(lns, &goal->stays[i], size);
}

static void pick_group(rp_lns *lns, uint32_t size, rp_meter *meter) {
    lns->group[0] = pick_delayed(lns);
    lns->group_count = 1;
    for (uint32_t tries = 0; tries < size && lns->group_count < size; tries++)
        enlist_blockers(lns, lns->group[rp_random_below(&lns->rng, lns->group_count)], size, meter);
    const uint32_t kept = rp_random_word(&lns->rng) % 2; /* the delayed one may stay first */
    for (uint32_t i = lns->group_count - 1; i > kept; i--) {
        const uint32_t j = kept + rp_random_below(&lns->rng, i + 1 - kept), agent = lns->group[j];
        lns->group[j] = lns->group[i];
        lns->group[i] = agent;
    }
}

/* Plans and reserves the group's drafts, for as long as their delays fit within `*slack`. */
static rp_outcome draft_paths(rp_lns *lns, rp_meter *meter, uint64_t *slack, uint32_t *drafted) {
    const rp_fleet_job *const job = lns->job;
    for (; *drafted < lns->group_count; ++*drafted) {
        const uint32_t agent = lns->group[*drafted], least = job->least_costs[agent];
        const rp_sipp_query query = {&job->tables[agent], job->starts[agent], least, least + *slack,
                                     *slack * GREEDY_SHARE > least ? GREED : 0};
        rp_sites *const draft = &lns->drafts[*drafted];
        rp_meter effort = rp_meter_with_limit(MOST_SEARCH_WORK, 0);
        const rp_outcome outcome = rp_sipp_run(&lns->search, query, &effort, draft);
        rp_meter_charge(meter, effort.spent);
        RP_DO(outcome);
        RP_DO(rp_reserve_path(&lns->search.reserved, draft, agent));
        *slack -= rp_path_cost(job->floor, draft) - least;
    }
    return RP_DONE;
}

/* Small groups gain most for their work, until they have taken all that they can. */
static uint32_t pick_size(rp_lns *lns) {
    const uint64_t largest =
        RP_MIN(USUAL_GROUP + lns->fruitless / ROUNDS_TO_GROW, RP_LARGEST_GROUP);
    return SMALLEST_GROUP + rp_random_below(&lns->rng, (size_t)largest + 1 - SMALLEST_GROUP);
}

bool rp_lns_round(rp_lns *lns, rp_meter *meter, uint64_t *cost) {
    rp_reservations *const reserved = &lns->search.reserved;
    rp_sites *const paths = lns->plan->paths;
    pick_group(lns, pick_size(lns), meter);
    uint64_t slack = 0;
    for (uint32_t i = 0; i < lns->group_count; i++) {
        slack += delay_of(lns, lns->group[i]);
        rp_cancel_path(reserved, &paths[lns->group[i]]);
        rp_meter_charge(meter, paths[lns->group[i]].count * 2 * WORK_PER_SITE);
    }
    uint32_t drafted = 0;
    const rp_outcome outcome = draft_paths(lns, meter, &slack, &drafted);
    if (outcome == RP_DONE) {
        for (uint32_t i = 0; i < drafted; i++) {
            const rp_sites old = paths[lns->group[i]];
            paths[lns->group[i]] = lns->drafts[i];
            lns->drafts[i] = old;
        }
        *cost -= slack;

    } else {
        for (uint32_t i = 0; i < drafted; i++) rp_cancel_path(reserved, &lns->drafts[i]);
        for (uint32_t i = 0; i < lns->group_count; i++)
            rp_reserve_path(reserved, &paths[lns->group[i]], lns->group[i]);
    }
    lns->fruitless = outcome == RP_DONE && slack > 0 ? 0 : lns->fruitless + 1;
    return outcome != RP_NO_MEMORY;
}
