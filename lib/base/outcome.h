/* How a piece of a search ended. Only the public calls speak in rp_status. */
#ifndef RP_BASE_OUTCOME_H
#define RP_BASE_OUTCOME_H

#include "base/basics.h"

typedef enum rp_outcome {
    RP_DONE,
    RP_PAUSED, /* the meter refused; the same call goes on from there */
    RP_UNREACHABLE,
    RP_NO_MEMORY,
    RP_CYCLE_FOUND, /* a negative one */
    RP_NEGATIVE_ARC,
    RP_OVERFLOWED,    /* a cost passed RP_MAX_TOTAL_COST */
    RP_CONTRADICTION, /* a callback graph's arcs in are not its arcs out */

    /* These are dealt with inside the library. */
    RP_START_OVER, /* a new search would be faster than going on */
    RP_TOO_DEEP,   /* the cost does not fit the tile engine's 31 bits */
    RP_STUCK,      /* a walk met a heavier cell, further off than the query lets it raise */
    RP_FOUND       /* ends a visit early */
} rp_outcome;

/* Does a piece of work, and passes on any outcome but RP_DONE. */
#define RP_DO(call)                                                                                \
    do {                                                                                           \
        const rp_outcome done_ = (call);                                                           \
        if (done_ != RP_DONE) return done_;                                                        \
    } while (0)

static inline rp_status rp_status_of(rp_outcome outcome) {
    switch (outcome) {
    case RP_DONE: return RP_OK;
    case RP_PAUSED: return RP_PENDING;
    case RP_UNREACHABLE: return RP_NO_PATH;
    case RP_NO_MEMORY: return RP_OUT_OF_MEMORY;
    case RP_CYCLE_FOUND: return RP_NEGATIVE_CYCLE;
    case RP_NEGATIVE_ARC: return RP_NEGATIVE_COST;
    case RP_OVERFLOWED: return RP_COST_OVERFLOW;
    default: RP_ASSERT(outcome == RP_CONTRADICTION); return RP_INVALID_ARGUMENT;
    }
}

#endif
