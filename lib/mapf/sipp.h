/* One agent's cheapest path round reservations: safe interval path planning (Phillips and
 * Likhachev, 2011). It is A* over sites and their safe intervals, entering each as early as it can.
 */
#ifndef RP_MAPF_SIPP_H
#define RP_MAPF_SIPP_H

#include "mapf/reservations.h"

typedef struct rp_sipp_query {
    const rp_distances *table;
    rp_site start;
    uint32_t least_cost; /* with nobody in the way */
    uint64_t most_cost;  /* a costlier path is of no use */
    uint32_t
        greed; /* in 64ths, added to the estimate's weight. Then the path may not be cheapest. */
} rp_sipp_query;

typedef struct rp_sipp {
    rp_reservations reserved;
    RP_ARRAY(struct rp_arrival) arrivals;
    uint32_t *latest; /* by site: its last arrival, if that names the site */
    rp_heap open;
    rp_sipp_query query;
    uint32_t goal_free; /* the step from which nobody else needs the goal */
    uint64_t rng;
    size_t search_memory;
    bool allow_cycles;
} rp_sipp;

/* With nothing reserved. It reads only the job's floor and rules. Destroy it even after a failure.
 */
bool rp_sipp_init(rp_sipp *search, const rp_fleet_job *job);
void rp_sipp_destroy(rp_sipp *search);

/* RP_DONE, RP_UNREACHABLE, RP_NO_MEMORY or RP_OVERFLOWED; or RP_PAUSED, which is not resumed. */
rp_outcome rp_sipp_run(rp_sipp *search, rp_sipp_query query, rp_meter *meter, rp_sites *path);

#endif
