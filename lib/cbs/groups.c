#include "cbs/groups.h"

enum {
    /* More of either keeps more groups apart, and wastes more on those that must merge. */
    MOST_REPAIRS = 3,
    MOST_REPAIR_EXPANSIONS = 8,
    /* The tree's expansions before the joint search gets a share of the work. Fewer solve
     * tight puzzles sooner, and slow down other small groups. */
    JOINT_DELAY = 64,
    /* With no more open cells than this, the joint search mostly wins, and gets so many shares. */
    TINY_FLOOR = 32,
    TINY_FLOOR_SHARES = 8,
    WORK_PER_AGENT = 2,
    WORK_PER_CONFLICT = 2
};

bool rp_cbs_groups_init(rp_cbs_groups *groups, const rp_fleet_job *job, uint64_t upper_bound) {
    *groups = (rp_cbs_groups){.upper_bound = upper_bound};
    for (uint32_t agent = 0; agent < job->count; agent++)
        groups->lower_bound += job->least_costs[agent];
    rp_pages_init(&groups->repairs, job->memory, sizeof(uint32_t));
    if (!rp_cbs_workspace_init(&groups->space, job)) return false;
    rp_cbs_joint_init(&groups->joint, &groups->space);
    return rp_cbs_tree_init(&groups->tree, &groups->space, RP_CBS_GROUP) &&
           rp_cbs_heuristic_init(&groups->heuristic, &groups->tree, &groups->hierarchy) &&
           RP_ARRAY_RESERVE(job->memory, groups->hierarchy, 2 * (size_t)job->count) &&
           RP_ARRAY_RESERVE(job->memory, groups->members, job->count);
}

void rp_cbs_groups_destroy(rp_cbs_groups *groups) {
    const rp_fleet_job *const job = groups->space.job;
    RP_ARRAY_RELEASE(job->memory, groups->hierarchy);
    RP_ARRAY_RELEASE(job->memory, groups->members);
    rp_pages_destroy(&groups->repairs);
    rp_cbs_joint_release(&groups->joint);
    rp_cbs_heuristic_destroy(&groups->heuristic);
    rp_cbs_tree_destroy(&groups->tree);
    rp_cbs_workspace_destroy(&groups->space);
}

static uint32_t group_of(const rp_cbs_groups *groups, uint32_t agent) {
    return rp_cbs_top_of(&groups->hierarchy, agent);
}

static uint32_t add_group(rp_cbs_groups *groups, size_t size) {
    rp_cbs_hierarchy *const hierarchy = &groups->hierarchy;
    hierarchy->items[hierarchy->count] =
        (rp_cbs_group){.parent = RP_CBS_NONE, .size = (uint32_t)size};
    return (uint32_t)hierarchy->count++;
}

/* Gives an agent no constraints, and one of its cheapest paths. */
static rp_outcome set_free(rp_cbs_workspace *space, uint32_t agent) {
    const uint32_t least = space->job->least_costs[agent];
    return rp_cbs_replan(space, agent, agent, least, least);
}

static rp_outcome route(rp_cbs_groups *groups) {
    if (groups->hierarchy.count < groups->space.job->count)
        return set_free(&groups->space, add_group(groups, 1));
    groups->phase = RP_CBS_CHOOSING;
    return RP_DONE;
}

static uint64_t cost_of_members(const rp_cbs_groups *groups) {
    uint64_t cost = 0;
    for (size_t i = 0; i < groups->members.count; i++)
        cost += rp_cbs_cost_of(&groups->space.traffic, groups->members.items[i]);
    return cost;
}

/* Takes in hand the groups of these agents. */
static void gather(rp_cbs_groups *groups, const uint32_t *agents, size_t count) {
    groups->members.count = 0;
    for (uint32_t agent = 0; agent < groups->space.job->count; agent++) {
        bool belongs = false;
        for (size_t i = 0; i < count; i++)
            belongs |= group_of(groups, agent) == group_of(groups, agents[i]);
        if (belongs) groups->members.items[groups->members.count++] = agent;
    }
    groups->others = groups->lower_bound - cost_of_members(groups);
    groups->space.work += (uint64_t)WORK_PER_AGENT * groups->space.job->count;
}

/* Solving a merger */

static rp_outcome merge(rp_cbs_groups *groups) {
    const uint32_t merger = add_group(groups, groups->members.count);
    for (size_t i = 0; i < groups->members.count; i++) {
        const uint32_t part = group_of(groups, groups->members.items[i]);
        if (part != merger) groups->hierarchy.items[part].parent = merger;
    }
    groups->reset_count = 0;
    groups->phase = RP_CBS_RESETTING;
    return RP_DONE;
}

static rp_outcome reset(rp_cbs_groups *groups) {
    rp_cbs_workspace *const space = &groups->space;
    while (groups->reset_count < groups->members.count) {
        const uint32_t agent = groups->members.items[groups->reset_count++];
        space->sets[agent] = agent;
        if (rp_cbs_cost_of(&space->traffic, agent) > space->job->least_costs[agent])
            return set_free(space, agent);
    }
    groups->phase = RP_CBS_SOLVING;
    groups->joint_due = 0;
    return rp_cbs_begin_tree(&groups->tree, groups->members.items, groups->members.count,
                             groups->lower_bound - groups->others,
                             groups->upper_bound - groups->others);
}

/* Each piece of it puts off the next until the tree has had its share. */
static rp_outcome search_joint_states(rp_cbs_groups *groups) {
    rp_cbs_joint *const joint = &groups->joint;
    const uint64_t before = groups->space.work;
    const rp_outcome outcome =
        joint->count == 0 ? rp_cbs_joint_begin(joint, &groups->members, groups->tree.ceiling)
                          : rp_cbs_joint_expand(joint);
    const uint64_t work = groups->space.work - before;
    const bool is_tiny = groups->space.job->floor->open_count <= TINY_FLOOR;
    groups->joint_due += work + (is_tiny ? work / TINY_FLOOR_SHARES : work);
    if (outcome != RP_OVERFLOWED) return outcome;
    rp_cbs_joint_release(joint);
    groups->joint_due = UINT64_MAX;
    return RP_DONE;
}

/* For two agents, the heuristic would only repeat the search. */
static rp_outcome search_tree(rp_cbs_groups *groups) {
    rp_cbs_tree *const tree = &groups->tree;
    const rp_cbs_node *const best = rp_cbs_best_node(tree);
    groups->lower_bound = groups->others + rp_cbs_tree_bound(tree);
    return best && !best->is_estimated && groups->members.count > 2
               ? rp_cbs_estimate(&groups->heuristic)
               : rp_cbs_expand(tree);
}

static bool is_joint_turn(rp_cbs_groups *groups) {
    if (groups->tree.expansions < JOINT_DELAY || groups->heuristic.pending) return false;
    if (groups->joint_due == 0) groups->joint_due = groups->space.work;
    return groups->space.work >= groups->joint_due;
}

static rp_outcome solve(rp_cbs_groups *groups) {
    const rp_outcome outcome =
        is_joint_turn(groups) ? search_joint_states(groups) : search_tree(groups);
    if (outcome != RP_FOUND) return outcome;
    const uint64_t optimum = cost_of_members(groups);
    groups->hierarchy.items[groups->hierarchy.count - 1].optimum = optimum;
    groups->lower_bound = groups->others + optimum;
    rp_cbs_end_tree(&groups->tree);
    rp_cbs_joint_release(&groups->joint);
    groups->phase = RP_CBS_CHOOSING;
    return RP_DONE;
}

/* Keeping groups apart */

/* Holds each agent to its present length. With weights, its path may then not be its cheapest; but
 * a repair proves nothing, and any plan below the ceiling will do. */
static rp_outcome begin_repair(rp_cbs_groups *groups) {
    rp_cbs_workspace *const space = &groups->space;
    for (size_t i = 0; i < groups->members.count; i++) {
        const uint32_t agent = groups->members.items[i];
        const uint32_t finish = rp_cbs_finish_of(&space->traffic, agent);
        uint32_t *const set = &space->sets[agent];
        *set = agent;
        if (rp_cbs_cost_of(&space->traffic, agent) > space->job->least_costs[agent])
            RP_DO(rp_cbs_constrain(&space->constraints, set,
                                   rp_cbs_finish(RP_CBS_FINISH_AFTER, finish - 1)));
        RP_DO(rp_cbs_constrain(&space->constraints, set, rp_cbs_finish(RP_CBS_FINISH_BY, finish)));
    }
    const uint64_t cost = groups->lower_bound - groups->others;
    groups->phase = RP_CBS_REPAIRING;
    return rp_cbs_begin_tree(&groups->tree, groups->members.items, groups->members.count, cost,
                             cost + 1);
}

static rp_outcome repair(rp_cbs_groups *groups) {
    rp_cbs_tree *const tree = &groups->tree;
    const rp_outcome outcome =
        tree->expansions < MOST_REPAIR_EXPANSIONS ? rp_cbs_expand(tree) : RP_UNREACHABLE;
    if (outcome == RP_UNREACHABLE) {
        RP_DO(rp_cbs_load_root(tree));
        return merge(groups);
    }
    if (outcome != RP_FOUND) return outcome;
    rp_cbs_end_tree(tree);
    groups->phase = RP_CBS_CHOOSING;
    return RP_DONE;
}

/* Small groups go first, so that a large one is solved again as seldom as may be. */
static const rp_cbs_conflict *next_conflict(const rp_cbs_groups *groups) {
    const rp_cbs_traffic *const traffic = &groups->space.traffic;
    const rp_cbs_conflict *best = nullptr;
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < traffic->conflicts.count; i++) {
        const rp_cbs_conflict *const conflict = &traffic->conflicts.items[i];
        const uint32_t size = groups->hierarchy.items[group_of(groups, conflict->agents[0])].size +
                              groups->hierarchy.items[group_of(groups, conflict->agents[1])].size;
        if (size >= least) continue;
        least = size;
        best = conflict;
    }
    return best;
}

/* Takes in hand the groups of a conflict, or failing that of a cycle. RP_FOUND if there is none. */
static rp_outcome gather_conflict(rp_cbs_groups *groups) {
    rp_cbs_workspace *const space = &groups->space;
    const rp_cbs_conflict *const conflict = next_conflict(groups);
    space->work += WORK_PER_CONFLICT * space->traffic.conflicts.count;
    if (conflict) {
        gather(groups, conflict->agents, 2);
        return RP_DONE;
    }
    rp_cbs_agents *const cycle = &groups->tree.split.cycle;
    uint32_t time;
    RP_DO(rp_cbs_find_cycle(&space->traffic, RP_CBS_FLEET, cycle, &time, &space->work));
    if (cycle->count == 0) return RP_FOUND;
    gather(groups, cycle->items, cycle->count);
    return RP_DONE;
}

/* The oldest and the newest of the groups in hand. */
static uint64_t key_of_members(const rp_cbs_groups *groups) {
    uint64_t oldest = UINT32_MAX, newest = 0;
    for (size_t i = 0; i < groups->members.count; i++) {
        const uint32_t group = group_of(groups, groups->members.items[i]);
        oldest = RP_MIN(oldest, group);
        newest = RP_MAX(newest, group);
    }
    return oldest << 32 | newest;
}

/* A repair may only move a conflict elsewhere, so the same groups get just a few. */
static rp_outcome choose(rp_cbs_groups *groups) {
    RP_DO(gather_conflict(groups));
    const uint64_t key = key_of_members(groups);
    uint32_t *repairs = rp_pages_find(&groups->repairs, key);
    if (!repairs) {
        const uint32_t page = rp_pages_add(&groups->repairs, key);
        if (page == RP_NO_PAGE) return RP_NO_MEMORY;
        repairs = rp_page_at(&groups->repairs, page);
        *repairs = 0;
    }
    return ++*repairs > MOST_REPAIRS ? merge(groups) : begin_repair(groups);
}

rp_outcome rp_cbs_advance(rp_cbs_groups *groups) {
    if (groups->lower_bound >= groups->upper_bound) return RP_UNREACHABLE;
    switch (groups->phase) {
    case RP_CBS_ROUTING: return route(groups);
    case RP_CBS_CHOOSING: return choose(groups);
    case RP_CBS_REPAIRING: return repair(groups);
    case RP_CBS_RESETTING: return reset(groups);
    default: return solve(groups);
    }
}
