/* What the planner asks of each search on a grid, and what it gets back. */
#ifndef RP_GRID_QUERY_H
#define RP_GRID_QUERY_H

#include "base/meter.h"
#include "grid/cells.h"
#include "grid/goals.h"

typedef struct rp_query {
    rp_cell start; /* an open cell */
    /* The cost of a path that the asker holds, or RP_INFINITE. A search may stop as soon as it has
     * shown that none is cheaper. */
    int64_t upper_bound;
    rp_meter *meter;
    uint32_t call; /* numbers the planning calls, to show what each one touched */

    int64_t cost;      /* the answer */
    bool from_scratch; /* set by a search that starts over */
} rp_query;

#endif
