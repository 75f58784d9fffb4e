#include "cbs/heuristic.h"

enum {
    /* For one pair. More give a hard pair its full weight, at each node that constrains it anew. */
    MOST_EXPANSIONS = 8,
    MOST_WEIGHT = 1 << 30, /* stands for a pair with no plan */
    WORK_PER_CONFLICT = 4
};

bool rp_cbs_heuristic_init(rp_cbs_heuristic *heuristic, rp_cbs_tree *tree,
                           rp_cbs_hierarchy *hierarchy) {
    *heuristic = (rp_cbs_heuristic){.tree = tree, .hierarchy = hierarchy};
    rp_pages_init(&heuristic->weights, tree->space->job->memory, sizeof(uint32_t));
    return rp_cbs_tree_init(&heuristic->pair_tree, tree->space, RP_CBS_PAIR);
}

void rp_cbs_heuristic_destroy(rp_cbs_heuristic *heuristic) {
    if (!heuristic->tree) return;
    RP_ARRAY_RELEASE(heuristic->weights.memory, heuristic->dependencies);
    RP_ARRAY_RELEASE(heuristic->weights.memory, heuristic->edges);
    rp_pages_destroy(&heuristic->weights);
    rp_cbs_tree_destroy(&heuristic->pair_tree);
}

/* Pairs */

static uint64_t key_of(const rp_cbs_workspace *space, const uint32_t agents[2]) {
    return (uint64_t)space->sets[agents[0]] << 32 | space->sets[agents[1]];
}

static rp_outcome begin_pair(rp_cbs_heuristic *heuristic, const uint32_t agents[2]) {
    rp_cbs_tree *const pair = &heuristic->pair_tree;
    const uint32_t page = rp_pages_add(&heuristic->weights, key_of(pair->space, agents));
    if (page == RP_NO_PAGE) return RP_NO_MEMORY;
    heuristic->pending = rp_page_at(&heuristic->weights, page);
    const uint64_t cost = (uint64_t)rp_cbs_cost_of(&pair->space->traffic, agents[0]) +
                          rp_cbs_cost_of(&pair->space->traffic, agents[1]);
    return rp_cbs_begin_tree(pair, agents, 2, cost, cost + MOST_WEIGHT);
}

/* If the pair's weight turns out to be 0, their paths may be a bypass for the best node. */
static rp_outcome search_pair(rp_cbs_heuristic *heuristic) {
    rp_cbs_tree *const pair = &heuristic->pair_tree;
    const rp_outcome outcome = rp_cbs_expand(pair);
    if (outcome == RP_NO_MEMORY || (outcome == RP_DONE && pair->expansions < MOST_EXPANSIONS))
        return outcome;
    const uint32_t weight = (uint32_t)(rp_cbs_tree_bound(pair) - pair->nodes.items[0].cost);
    *heuristic->pending = weight;
    heuristic->pending = nullptr;
    rp_cbs_end_tree(pair);
    if (outcome != RP_FOUND || weight > 0) return rp_cbs_load_root(pair);
    const uint32_t agents[2] = {pair->members.items[0].agent, pair->members.items[1].agent};
    return rp_cbs_offer_bypass(heuristic->tree, agents, 2);
}

/* Two agents may have several conflicts. */
static rp_outcome add_dependency(rp_cbs_heuristic *heuristic, rp_cbs_edge edge) {
    rp_memory *const memory = heuristic->weights.memory;
    for (size_t i = 0; i < heuristic->dependencies.count; i++) {
        const uint32_t *const ends = heuristic->dependencies.items[i].edge.ends;
        if (ends[0] == edge.ends[0] && ends[1] == edge.ends[1]) return RP_DONE;
    }
    const rp_cbs_dependency dependency = {
        edge, rp_cbs_union_of(heuristic->hierarchy, edge.ends[0], edge.ends[1])};
    return RP_ARRAY_PUSH(memory, heuristic->dependencies, dependency) &&
                   RP_ARRAY_RESERVE(memory, heuristic->edges, heuristic->dependencies.count)
               ? RP_DONE
               : RP_NO_MEMORY;
}

/* Groups */

/* Gives 0 for a group with no dependency beyond those of its parts, which have covered them. */
static uint64_t cover_within(rp_cbs_heuristic *heuristic, uint32_t group) {
    const rp_cbs_dependency *const dependencies = heuristic->dependencies.items;
    const size_t count = heuristic->dependencies.count;
    bool has_own = false;
    for (size_t i = 0; i < count; i++) has_own |= dependencies[i].group == group;
    if (!has_own) return 0;
    size_t within = 0;
    for (size_t i = 0; i < count; i++)
        if (rp_cbs_union_of(heuristic->hierarchy, dependencies[i].group, group) == group)
            heuristic->edges.items[within++] = dependencies[i].edge;
    return rp_cbs_least_cover(heuristic->edges.items, within, &heuristic->tree->space->work);
}

static void add_to_parent(rp_cbs_group *groups, uint32_t group, uint64_t cost, uint64_t bound) {
    if (groups[group].parent == RP_CBS_NONE) return;
    groups[groups[group].parent].cost += cost;
    groups[groups[group].parent].bound += bound;
}

/* Bounds each group within the newest from its parts, and at last that one itself. */
static uint64_t bound_from_parts(rp_cbs_heuristic *heuristic) {
    const rp_cbs_tree *const tree = heuristic->tree;
    rp_cbs_group *const groups = heuristic->hierarchy->items;
    for (size_t i = 0; i < tree->members.count; i++) {
        const uint32_t agent = tree->members.items[i].agent;
        const uint32_t cost = rp_cbs_cost_of(&tree->space->traffic, agent);
        add_to_parent(groups, agent, cost, cost);
    }
    uint64_t bound = 0;
    for (uint32_t i = tree->space->job->count; i < heuristic->hierarchy->count; i++) {
        rp_cbs_group *const group = &groups[i];
        if (group->cost == 0) continue; /* it lies elsewhere: in any merger, someone moves */
        const uint64_t covered = group->cost + cover_within(heuristic, i);
        bound = RP_MAX(covered, RP_MAX(group->bound, group->optimum));
        add_to_parent(groups, i, group->cost, bound);
        group->cost = group->bound = 0;
    }
    tree->space->work += tree->members.count * (2 + heuristic->dependencies.count);
    return bound;
}

rp_outcome rp_cbs_estimate(rp_cbs_heuristic *heuristic) {
    if (heuristic->pending) return search_pair(heuristic);
    rp_cbs_tree *const tree = heuristic->tree;
    rp_cbs_workspace *const space = tree->space;
    const rp_cbs_traffic *const traffic = &space->traffic;
    RP_DO(rp_cbs_load_best(tree));
    heuristic->dependencies.count = 0;
    space->work += WORK_PER_CONFLICT * traffic->conflicts.count;
    for (size_t i = 0; i < traffic->conflicts.count; i++) {
        const rp_cbs_conflict *const conflict = &traffic->conflicts.items[i];
        if (rp_cbs_scope_of(traffic, conflict) < tree->scope) continue;
        const uint32_t a = conflict->agents[0], b = conflict->agents[1];
        const uint32_t pair[2] = {RP_MIN(a, b), RP_MAX(a, b)};
        const uint32_t *const weight = rp_pages_find(&heuristic->weights, key_of(space, pair));
        if (!weight) return begin_pair(heuristic, pair);
        if (*weight == MOST_WEIGHT) {
            rp_cbs_raise_best(tree, tree->ceiling);
            return RP_DONE;
        }
        if (*weight > 0)
            RP_DO(add_dependency(heuristic, (rp_cbs_edge){{pair[0], pair[1]}, *weight}));
    }
    rp_cbs_best_node(tree)->is_estimated = true;
    rp_cbs_raise_best(tree, bound_from_parts(heuristic));
    return RP_DONE;
}
