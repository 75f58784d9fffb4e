/* Ends a repair that has cost as much as a new search would.
 *
 * Lazy increases make most repairs nearly free, but where many costs rise at once each may need a
 * raise of its own, which is quadratic. Every engine that repairs counts against one of these. */
#ifndef RP_SEARCH_GUARD_H
#define RP_SEARCH_GUARD_H

#include "base/meter.h"

/* It is zeroed for each new query. */
typedef struct rp_guard {
    uint64_t spent;    /* on what a new search would not have had to do */
    unsigned restarts; /* each doubles the allowance, so that a search under a budget still ends */
    bool has_raised, has_waited;
    uint64_t raised_at; /* the map's version */
} rp_guard;

/* `search_work` is a guess at what a new search would take. */
static inline uint64_t rp_guard_allowance(rp_guard guard, uint64_t search_work) {
    return search_work << guard.restarts;
}

static inline rp_guard rp_guard_restarted(rp_guard guard) {
    enum { MOST_RESTARTS = 16 }; /* keeps the shift within 64 bits */
    guard.spent = 0;
    guard.restarts = RP_MIN(guard.restarts + 1, MOST_RESTARTS);
    return guard;
}

/* A door that flickers can undo each raise before the budget has paid for it, and be shut again
 * whenever the walk comes to it. So a walk that sticks once more, on a map that has changed since
 * the last raise, first ends the call and tries again in the next. */
static inline bool rp_guard_waits(rp_guard *guard, uint64_t version, uint64_t search_work,
                                  rp_meter *meter) {
    guard->has_waited = !guard->has_waited && guard->has_raised && guard->raised_at != version &&
                        search_work > meter->limit;
    if (guard->has_waited) {
        rp_meter_stop(meter);
    } else {
        guard->has_raised = true;
        guard->raised_at = version;
    }
    return guard->has_waited;
}

#endif
