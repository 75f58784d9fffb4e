/* What every engine is asked, on any kind of map, and what it answers. */
#ifndef RP_SEARCH_QUERY_H
#define RP_SEARCH_QUERY_H

#include "base/meter.h"

typedef struct rp_query {
    rp_meter *meter;
    /* The cost of a path that the asker holds, or RP_INFINITE. An engine may answer with it, and
     * leave no path to trace, as soon as it has shown that none is cheaper. */
    int64_t upper_bound;
    size_t held_steps;    /* of that path */
    bool bound_only;      /* a lower bound on the cost will do, with no path */
    int64_t raise_within; /* the cost from the start beyond which the tile engine raises nothing */
    int32_t focus_reach;  /* cells from the start at which its guide may stay aimed */
    bool resumed;         /* the engine's last run was for the same query, and did not settle it */

    int64_t cost;
    bool inexact;      /* there may be a cheaper path */
    bool cut_off;      /* the caller's start reaches none of the caller's goals */
    bool from_scratch; /* a search began, or began again */
} rp_query;

static inline rp_query rp_query_on(rp_meter *meter) {
    return (rp_query){.meter = meter, .upper_bound = RP_INFINITE, .raise_within = RP_INFINITE};
}

#endif
