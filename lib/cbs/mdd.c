/* Builds MDDs: forwards within the agent's cost, and then backwards from the goal.
 *
 * A path that reaches the goal too early and waits there is let in. So with unit costs, whatever
 * keeps to the constraints as far as a node of the MDD has been in the MDD all along. */
#include "cbs/workspace.h"

enum {
    /* An agent with time to spare has a vast MDD with few singletons. Higher limits find more of
     * those, and take longer to give up. */
    MOST_NODES = 1 << 15,
    MOST_SPARE_TIME = 8,
    WORK_PER_NODE = 6
};

typedef struct builder {
    rp_cbs_workspace *space;
    const rp_floor *floor;
    const rp_distances *table;
    const rp_cbs_rules *rules;
    uint32_t cost;
} builder;

/* The node of a site among those from `first` up to `end`, or null. */
static rp_cbs_mdd_node *find_node(const rp_cbs_workspace *space, rp_site site, size_t first,
                                  size_t end) {
    const uint32_t slot = space->slots[site];
    return first <= slot && slot < end && space->nodes.items[slot].site == site
               ? &space->nodes.items[slot]
               : nullptr;
}

/* Adds its successors to the level of that time, which begins at `level`. There must be room. */
static void expand(const builder *b, rp_cbs_mdd_node from, size_t level, uint32_t time) {
    rp_cbs_workspace *const space = b->space;
    for (uint32_t actions = rp_cbs_actions(b->floor, from.site); actions != 0;) {
        const rp_site to = rp_beside(b->floor, from.site, rp_take_direction(&actions));
        const uint32_t cost = from.cost + rp_move_cost(b->floor, from.site, to);
        const uint32_t rest = to == from.site
                                  ? from.rest
                                  : rp_cost_after(b->floor, b->table, from.site, to, from.rest);
        if ((uint64_t)cost + rest > b->cost || rp_cbs_forbids(b->rules, from.site, to, time, time))
            continue;
        rp_cbs_mdd_node *const known = find_node(space, to, level, space->nodes.count);
        if (known) {
            known->cost = RP_MIN(known->cost, cost);
            continue;
        }
        space->slots[to] = (uint32_t)space->nodes.count;
        space->nodes.items[space->nodes.count++] = (rp_cbs_mdd_node){to, cost, rest, RP_NO_WAY};
    }
}

/* Appends to `levels` where each begins among the nodes. Leaves the depth 0 if they are too many.
 */
static rp_outcome spread(const builder *b, uint32_t agent, rp_cbs_mdd *mdd) {
    rp_cbs_workspace *const space = b->space;
    const rp_fleet_job *const job = space->job;
    const rp_cbs_mdd_node start = {job->starts[agent], 0, job->least_costs[agent], RP_NO_WAY};
    space->nodes.count = 0;
    if (!RP_ARRAY_PUSH(job->memory, space->nodes, start)) return RP_NO_MEMORY;
    for (uint32_t first = 0, time = 0; space->nodes.count <= MOST_NODES; time++) {
        const uint32_t end = (uint32_t)space->nodes.count;
        if (!RP_ARRAY_PUSH(job->memory, space->levels, first) ||
            !RP_ARRAY_RESERVE(job->memory, space->nodes, end + (size_t)RP_ACTIONS * (end - first)))
            return RP_NO_MEMORY;
        if (first == end) {
            mdd->depth = time;
            break;
        }
        for (; first < end; first++) expand(b, space->nodes.items[first], end, time + 1);
    }
    space->work += WORK_PER_NODE * space->nodes.count;
    return RP_DONE;
}

/* By way of the next level, which has the nodes from `first` up to `end`. */
static uint32_t cost_to_go(const builder *b, rp_site site, uint32_t time, size_t first,
                           size_t end) {
    if (site == b->table->goal && time >= b->rules->earliest) return 0;
    uint32_t least = RP_NO_WAY;
    for (uint32_t actions = rp_cbs_actions(b->floor, site); actions != 0;) {
        const rp_site to = rp_beside(b->floor, site, rp_take_direction(&actions));
        const rp_cbs_mdd_node *const next = find_node(b->space, to, first, end);
        if (next && next->to_go != RP_NO_WAY &&
            !rp_cbs_forbids(b->rules, site, to, time + 1, time + 1))
            least = RP_MIN(least, next->to_go + rp_move_cost(b->floor, site, to));
    }
    return least;
}

static void trace_back(const builder *b, rp_cbs_mdd mdd) {
    rp_cbs_workspace *const space = b->space;
    const uint32_t *const levels = &space->levels.items[mdd.first_level];
    rp_cbs_mdd_node *const nodes = space->nodes.items;
    for (uint32_t time = mdd.depth; time-- > 0;) {
        const uint32_t end = levels[time + 1], next_end = levels[RP_MIN(time + 2, mdd.depth)];
        for (uint32_t i = levels[time]; i < end; i++)
            nodes[i].to_go = cost_to_go(b, nodes[i].site, time, end, next_end);
        for (uint32_t i = levels[time]; i < end; i++) space->slots[nodes[i].site] = i;
    }
}

/* Keeps the sites of the nodes that lie on a cheapest path, and points the levels at them. */
static rp_outcome store(const builder *b, rp_cbs_mdd mdd) {
    rp_cbs_workspace *const space = b->space;
    uint32_t *const levels = &space->levels.items[mdd.first_level];
    for (uint32_t time = 0, i = 0; time < mdd.depth; time++) {
        levels[time] = (uint32_t)space->mdd_sites.count;
        for (; i < levels[time + 1]; i++) {
            const rp_cbs_mdd_node *const node = &space->nodes.items[i];
            if (node->to_go <= b->cost - node->cost &&
                !RP_ARRAY_PUSH(space->job->memory, space->mdd_sites, node->site))
                return RP_NO_MEMORY;
        }
    }
    levels[mdd.depth] = (uint32_t)space->mdd_sites.count;
    return RP_DONE;
}

static rp_outcome build(rp_cbs_workspace *space, uint32_t agent, uint32_t set, rp_cbs_mdd *mdd) {
    const rp_fleet_job *const job = space->job;
    const builder b = {space, job->floor, &job->tables[agent], &space->constraints.rules,
                       rp_cbs_cost_of(&space->traffic, agent)};
    *mdd = (rp_cbs_mdd){.first_level = (uint32_t)space->levels.count};
    RP_DO(rp_cbs_load_rules(&space->constraints, agent, set));
    if (b.rules->earliest > job->least_costs[agent] + MOST_SPARE_TIME) return RP_DONE;
    RP_DO(spread(&b, agent, mdd));
    if (mdd->depth == 0) {
        space->levels.count = mdd->first_level;
        return RP_DONE;
    }
    trace_back(&b, *mdd);
    return store(&b, *mdd);
}

rp_outcome rp_cbs_mdd_of(rp_cbs_workspace *space, uint32_t agent, rp_cbs_mdd *mdd) {
    rp_cbs_set *const sets = space->constraints.sets.items;
    uint32_t set = space->sets[agent];
    /* A deadline is only ever set where the path already meets it. */
    while (sets[set].newest.kind == RP_CBS_FINISH_BY) set = sets[set].parent;
    if (sets[set].mdd == RP_CBS_NONE) {
        RP_DO(build(space, agent, set, mdd));
        sets[set].mdd = (uint32_t)space->mdds.count;
        if (!RP_ARRAY_PUSH(space->job->memory, space->mdds, *mdd)) return RP_NO_MEMORY;
    }
    *mdd = space->mdds.items[sets[set].mdd];
    return RP_DONE;
}

bool rp_cbs_mdd_has(const rp_cbs_workspace *space, rp_cbs_mdd mdd, rp_site site, uint32_t time) {
    const rp_cbs_level level = rp_cbs_level_of(space, mdd, time);
    for (uint32_t i = 0; i < level.count; i++)
        if (level.sites[i] == site) return true;
    return false;
}
