/* Ends a repair that has cost as much as a new search would.
 *
 * Lazy increases make most repairs nearly free, but where many costs rise at once each may need a
 * raise of its own, which is quadratic. Every engine that repairs counts against one of these. */
#ifndef RP_SEARCH_GUARD_H
#define RP_SEARCH_GUARD_H

#include "base/basics.h"

/* It is zeroed for each new query. */
typedef struct rp_guard {
    uint64_t spent;    /* on what a new search would not have had to do */
    unsigned restarts; /* each doubles the allowance, so that a search under a budget still ends */
} rp_guard;

/* `search_work` is a guess at what a new search would take. */
static inline uint64_t rp_guard_allowance(rp_guard guard, uint64_t search_work) {
    return search_work << guard.restarts;
}

static inline rp_guard rp_guard_restarted(rp_guard guard) {
    enum { MOST_RESTARTS = 16 }; /* keeps the shift within 64 bits */
    return (rp_guard){0, RP_MIN(guard.restarts + 1, MOST_RESTARTS)};
}

#endif
