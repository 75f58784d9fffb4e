/* The high level: a best-first search of the constraint tree of some of the agents. */
#ifndef RP_CBS_TREE_H
#define RP_CBS_TREE_H

#include "cbs/split.h"

/* An agent's constraints and path. It overrides that agent's earlier entries. */
typedef struct rp_cbs_entry {
    uint32_t earlier;
    uint32_t agent, set;
    uint32_t first_site, site_count;
} rp_cbs_entry;

typedef struct rp_cbs_node {
    uint64_t cost;  /* of its paths */
    uint64_t bound; /* no plan below it costs less */
    uint32_t last_entry;
    uint32_t penalty;
    bool is_estimated; /* the heuristic is in its bound */
} rp_cbs_node;

typedef struct rp_cbs_member {
    uint32_t agent;
    uint32_t entry; /* the one that the workspace has, or RP_CBS_NONE */
    uint32_t wanted;
} rp_cbs_member;

typedef struct rp_cbs_tree {
    rp_cbs_workspace *space;
    rp_cbs_scope scope;
    RP_ARRAY(rp_cbs_member) members;
    uint32_t *places; /* by agent, among those */
    RP_ARRAY(rp_cbs_node) nodes;
    RP_ARRAY(rp_cbs_entry) entries; /* the first are the root's, one for each member */
    rp_sites sites;
    rp_heap open;
    rp_cbs_split split;
    uint64_t ceiling; /* plans that cost this much are of no use */
    uint64_t expansions;
} rp_cbs_tree;

/* Destroy it even after a failure. */
bool rp_cbs_tree_init(rp_cbs_tree *tree, rp_cbs_workspace *space, rp_cbs_scope scope);
void rp_cbs_tree_destroy(rp_cbs_tree *tree);

/* Takes these agents into its scope. The root has their present constraints and paths. */
rp_outcome rp_cbs_begin_tree(rp_cbs_tree *tree, const uint32_t *agents, size_t count,
                             uint64_t bound, uint64_t ceiling);
/* Gives them back to the scope outside, with whatever paths they have. */
void rp_cbs_end_tree(rp_cbs_tree *tree);

/* These put constraints and paths in the workspace: the best node's, or those from before the
 * search. */
rp_outcome rp_cbs_load_best(rp_cbs_tree *tree);
rp_outcome rp_cbs_load_root(rp_cbs_tree *tree);

/* Splits the best node or finds it a bypass. RP_FOUND, with its paths loaded, if it has no
 * conflict. RP_UNREACHABLE if no node is left. */
rp_outcome rp_cbs_expand(rp_cbs_tree *tree);

/* For when these agents have been given other paths, which cost the same and keep to the best
 * node's constraints. The node takes them if they have fewer conflicts, and is loaded again. */
rp_outcome rp_cbs_offer_bypass(rp_cbs_tree *tree, const uint32_t *agents, size_t count);

/* Takes a lower bound into the best node, which may then no longer be the best. */
void rp_cbs_raise_best(rp_cbs_tree *tree, uint64_t bound);

/* Null if none is left. */
static inline rp_cbs_node *rp_cbs_best_node(const rp_cbs_tree *tree) {
    return tree->open.count > 0 ? &tree->nodes.items[tree->open.items[0].item] : nullptr;
}

static inline uint64_t rp_cbs_tree_bound(const rp_cbs_tree *tree) {
    return tree->open.count > 0 ? rp_cbs_best_node(tree)->bound : tree->ceiling;
}

#endif
