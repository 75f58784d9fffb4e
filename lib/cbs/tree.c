#include "cbs/tree.h"

enum { PENALTY_BITS = 20, WORK_PER_NODE = 96 };

bool rp_cbs_tree_init(rp_cbs_tree *tree, rp_cbs_workspace *space, rp_cbs_scope scope) {
    *tree = (rp_cbs_tree){.space = space, .scope = scope};
    tree->places = rp_allocate(space->job->memory, space->job->count, sizeof *tree->places);
    return tree->places;
}

void rp_cbs_tree_destroy(rp_cbs_tree *tree) {
    if (!tree->space) return;
    rp_memory *const memory = tree->space->job->memory;
    rp_release(memory, tree->places, tree->space->job->count, sizeof *tree->places);
    RP_ARRAY_RELEASE(memory, tree->members);
    RP_ARRAY_RELEASE(memory, tree->nodes);
    RP_ARRAY_RELEASE(memory, tree->entries);
    RP_ARRAY_RELEASE(memory, tree->sites);
    RP_ARRAY_RELEASE(memory, tree->open);
    rp_cbs_split_destroy(&tree->split, memory);
}

/* Between nodes and the workspace */

static rp_cbs_member *member_for(const rp_cbs_tree *tree, uint32_t agent) {
    return &tree->members.items[tree->places[agent]];
}

/* Adds to a node what the workspace has for an agent. */
static rp_outcome record(rp_cbs_tree *tree, rp_cbs_node *node, uint32_t agent) {
    const rp_cbs_workspace *const space = tree->space;
    const rp_sites *const path = &space->traffic.plan.paths[agent];
    const rp_cbs_entry entry = {node->last_entry, agent, space->sets[agent],
                                (uint32_t)tree->sites.count, (uint32_t)path->count};
    node->last_entry = member_for(tree, agent)->entry = (uint32_t)tree->entries.count;
    if (!RP_ARRAY_PUSH(space->job->memory, tree->entries, entry) ||
        !RP_ARRAY_RESERVE(space->job->memory, tree->sites, tree->sites.count + path->count))
        return RP_NO_MEMORY;
    memcpy(&tree->sites.items[entry.first_site], path->items, path->count * sizeof *path->items);
    tree->sites.count += path->count;
    return RP_DONE;
}

static rp_outcome load_entry(rp_cbs_tree *tree, rp_cbs_member *member, uint32_t index) {
    if (member->entry == index) return RP_DONE;
    const rp_cbs_entry *const entry = &tree->entries.items[index];
    member->entry = index;
    return rp_cbs_assign(tree->space, entry->agent, entry->set,
                         &tree->sites.items[entry->first_site], entry->site_count);
}

static rp_outcome load(rp_cbs_tree *tree, uint32_t last_entry) {
    rp_cbs_member *const members = tree->members.items;
    const rp_cbs_entry *const entries = tree->entries.items;
    const uint32_t count = (uint32_t)tree->members.count;
    for (uint32_t i = 0; i < count; i++) members[i].wanted = i;
    for (uint32_t i = last_entry; i >= count; i = entries[i].earlier) {
        rp_cbs_member *const member = member_for(tree, entries[i].agent);
        member->wanted = RP_MAX(member->wanted, i);
        tree->space->work++;
    }
    tree->space->work += count;
    for (uint32_t i = 0; i < count; i++) RP_DO(load_entry(tree, &members[i], members[i].wanted));
    return RP_DONE;
}

rp_outcome rp_cbs_load_best(rp_cbs_tree *tree) {
    return load(tree, rp_cbs_best_node(tree)->last_entry);
}

rp_outcome rp_cbs_load_root(rp_cbs_tree *tree) {
    return load(tree, (uint32_t)tree->members.count - 1);
}

/* The open list */

/* By bound, then by conflicts, and then the newest first. */
static rp_heap_entry rank(const rp_cbs_tree *tree, uint32_t index) {
    const rp_cbs_node *const node = &tree->nodes.items[index];
    const uint32_t penalty = RP_MIN(node->penalty, (UINT32_C(1) << PENALTY_BITS) - 1);
    return (rp_heap_entry){(int64_t)(node->bound << PENALTY_BITS | penalty), ~index, index};
}

static void rank_best_again(rp_cbs_tree *tree) {
    rp_heap_replace_top(&tree->open, rank(tree, tree->open.items[0].item));
}

void rp_cbs_raise_best(rp_cbs_tree *tree, uint64_t bound) {
    rp_cbs_node *const node = rp_cbs_best_node(tree);
    node->bound = RP_MAX(node->bound, bound);
    if (node->bound < tree->ceiling)
        rank_best_again(tree);
    else
        rp_heap_pop(&tree->open);
}

/* For a node whose paths the workspace has. */
static rp_outcome add_node(rp_cbs_tree *tree, rp_cbs_node node) {
    node.bound = RP_MAX(node.bound, node.cost);
    node.penalty = rp_cbs_total_penalty(&tree->space->traffic);
    node.is_estimated = false;
    tree->space->work += WORK_PER_NODE;
    return RP_ARRAY_PUSH(tree->space->job->memory, tree->nodes, node) ? RP_DONE : RP_NO_MEMORY;
}

static rp_outcome open_nodes_from(rp_cbs_tree *tree, size_t first) {
    for (size_t i = first; i < tree->nodes.count; i++)
        if (tree->nodes.items[i].bound < tree->ceiling &&
            !rp_heap_push(&tree->open, tree->space->job->memory, rank(tree, (uint32_t)i)))
            return RP_NO_MEMORY;
    return RP_DONE;
}

/* Searching */

rp_outcome rp_cbs_begin_tree(rp_cbs_tree *tree, const uint32_t *agents, size_t count,
                             uint64_t bound, uint64_t ceiling) {
    rp_cbs_workspace *const space = tree->space;
    tree->members.count = tree->nodes.count = tree->entries.count = tree->sites.count = 0;
    tree->open.count = tree->expansions = 0;
    tree->ceiling = ceiling;
    rp_cbs_node root = {.bound = bound, .last_entry = RP_CBS_NONE};
    for (uint32_t i = 0; i < count; i++) {
        if (!RP_ARRAY_PUSH(space->job->memory, tree->members, (rp_cbs_member){.agent = agents[i]}))
            return RP_NO_MEMORY;
        tree->places[agents[i]] = i;
        space->traffic.scopes[agents[i]] = tree->scope;
        root.cost += rp_cbs_cost_of(&space->traffic, agents[i]);
        RP_DO(record(tree, &root, agents[i]));
    }
    RP_DO(add_node(tree, root));
    return open_nodes_from(tree, 0);
}

void rp_cbs_end_tree(rp_cbs_tree *tree) {
    for (size_t i = 0; i < tree->members.count; i++)
        tree->space->traffic.scopes[tree->members.items[i].agent] =
            tree->scope == RP_CBS_PAIR ? RP_CBS_GROUP : RP_CBS_FLEET;
}

/* Has the best node take these agents' present paths, if they have fewer conflicts: RP_FOUND. */
static rp_outcome try_bypass(rp_cbs_tree *tree, const uint32_t *agents, size_t count) {
    rp_cbs_node *const node = rp_cbs_best_node(tree);
    const uint32_t penalty = rp_cbs_total_penalty(&tree->space->traffic);
    if (penalty >= node->penalty) return RP_DONE;
    for (size_t i = 0; i < count; i++) {
        tree->space->sets[agents[i]] = tree->entries.items[member_for(tree, agents[i])->wanted].set;
        RP_DO(record(tree, node, agents[i]));
    }
    node->penalty = penalty;
    rank_best_again(tree);
    return RP_FOUND;
}

rp_outcome rp_cbs_offer_bypass(rp_cbs_tree *tree, const uint32_t *agents, size_t count) {
    for (size_t i = 0; i < count; i++) member_for(tree, agents[i])->entry = RP_CBS_NONE;
    return try_bypass(tree, agents, count) == RP_NO_MEMORY ? RP_NO_MEMORY : rp_cbs_load_best(tree);
}

/* Adds a child of the best node, but does not open it. RP_FOUND if it was a bypass instead. */
static rp_outcome add_child(rp_cbs_tree *tree, const rp_cbs_branch *branch) {
    rp_cbs_workspace *const space = tree->space;
    RP_DO(rp_cbs_load_best(tree));
    rp_cbs_node child = *rp_cbs_best_node(tree);
    const uint32_t old_cost = rp_cbs_cost_of(&space->traffic, branch->agent);
    const uint64_t others = child.cost - old_cost;
    const rp_outcome outcome =
        rp_cbs_replan(space, branch->agent, branch->set, old_cost + branch->costs_more,
                      tree->ceiling - 1 - others);
    if (outcome != RP_DONE) return outcome == RP_UNREACHABLE ? RP_DONE : outcome;
    const uint32_t new_cost = rp_cbs_cost_of(&space->traffic, branch->agent);
    if (new_cost == old_cost) RP_DO(try_bypass(tree, &branch->agent, 1));
    child.cost = others + new_cost;
    RP_DO(record(tree, &child, branch->agent));
    if (branch->partner != RP_CBS_NONE) {
        space->sets[branch->partner] = branch->partner_set;
        RP_DO(record(tree, &child, branch->partner));
    }
    return add_node(tree, child);
}

rp_outcome rp_cbs_expand(rp_cbs_tree *tree) {
    if (tree->open.count == 0) return RP_UNREACHABLE;
    RP_DO(rp_cbs_load_best(tree));
    RP_DO(rp_cbs_choose_split(tree->space, tree->scope, &tree->split));
    if (tree->split.branches.count == 0) return RP_FOUND;
    tree->expansions++;
    const size_t first_child = tree->nodes.count;
    for (size_t i = 0; i < tree->split.branches.count; i++) {
        const rp_outcome outcome = add_child(tree, &tree->split.branches.items[i]);
        if (outcome == RP_DONE) continue;
        tree->nodes.count = first_child;
        return outcome == RP_FOUND ? RP_DONE : outcome;
    }
    rp_heap_pop(&tree->open);
    return open_nodes_from(tree, first_child);
}
