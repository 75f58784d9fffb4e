/* Sets of constraints, each on one agent.
 *
 * A set is a node of a trie, so every branch of every search that imposes the same constraints
 * finds the same number for them, and what is known about a set is worked out once. The empty set
 * of an agent has that agent's number. */
#ifndef RP_CBS_CONSTRAINTS_H
#define RP_CBS_CONSTRAINTS_H

#include "floor/job.h"

constexpr uint32_t RP_CBS_NONE = UINT32_MAX;        /* in place of an index */
constexpr uint32_t RP_CBS_FOREVER = UINT32_MAX - 1; /* a time, to which 1 can still be added */

typedef enum rp_cbs_constraint_kind {
    RP_CBS_KEEP_OFF,     /* `site`, from `first` to `last`; or only the move there from `from` */
    RP_CBS_FINISH_AFTER, /* the last arrival is later than `last` */
    RP_CBS_FINISH_BY     /* it is not */
} rp_cbs_constraint_kind;

typedef struct rp_cbs_constraint {
    rp_cbs_constraint_kind kind;
    rp_site site, from;
    uint32_t first, last;
} rp_cbs_constraint;

typedef struct rp_cbs_set {
    rp_cbs_constraint newest; /* the others are the parent's */
    uint32_t parent, child, sibling;
    uint32_t mdd; /* once it has been built */
} rp_cbs_set;

/* One set, laid out for a search. */
typedef struct rp_cbs_rules {
    RP_ARRAY(rp_cbs_constraint) bans; /* those that keep the agent off a site */
    uint64_t *banned;                 /* a bit for each of their sites */
    uint32_t earliest, latest;        /* last arrival */
} rp_cbs_rules;

typedef struct rp_cbs_constraints {
    const rp_fleet_job *job;
    RP_ARRAY(rp_cbs_set) sets;
    rp_cbs_rules rules;
} rp_cbs_constraints;

/* Destroy them even after a failure. */
bool rp_cbs_constraints_init(rp_cbs_constraints *constraints, const rp_fleet_job *job);
void rp_cbs_constraints_destroy(rp_cbs_constraints *constraints);

/* Replaces `*set` by the set that also has this constraint. */
rp_outcome rp_cbs_constrain(rp_cbs_constraints *constraints, uint32_t *set,
                            rp_cbs_constraint constraint);

/* Fills `constraints->rules`. */
rp_outcome rp_cbs_load_rules(rp_cbs_constraints *constraints, uint32_t agent, uint32_t set);

static inline rp_cbs_constraint rp_cbs_vertex_ban(rp_site site, uint32_t first, uint32_t last) {
    return (rp_cbs_constraint){RP_CBS_KEEP_OFF, site, RP_NOWHERE, first, last};
}

static inline rp_cbs_constraint rp_cbs_edge_ban(rp_site from, rp_site to, uint32_t first,
                                                uint32_t last) {
    return (rp_cbs_constraint){RP_CBS_KEEP_OFF, to, from, first, last};
}

static inline rp_cbs_constraint rp_cbs_finish(rp_cbs_constraint_kind kind, uint32_t time) {
    return (rp_cbs_constraint){.kind = kind, .last = time};
}

/* Whether it bears on a move, or on a wait if the two sites are one. */
static inline bool rp_cbs_concerns(const rp_cbs_constraint *ban, rp_site from, rp_site to) {
    return ban->site == to && (ban->from == RP_NOWHERE || ban->from == from);
}

/* Whether that move or wait may not end at some time from `first` to `last`. */
static inline bool rp_cbs_forbids(const rp_cbs_rules *rules, rp_site from, rp_site to,
                                  uint32_t first, uint32_t last) {
    if (!rp_site_bit(rules->banned, to)) return false;
    for (size_t i = 0; i < rules->bans.count; i++) {
        const rp_cbs_constraint *const ban = &rules->bans.items[i];
        if (rp_cbs_concerns(ban, from, to) && ban->first <= last && first <= ban->last) return true;
    }
    return false;
}

#endif
