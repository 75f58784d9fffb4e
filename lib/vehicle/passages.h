/* Closing the passages that the widest disc gets through and the body does not.
 *
 * The field would lead a search into each of them, to stay until it had tried everything. So each
 * cell on the field's way is tried with the body. One on which it fits at no heading is blocked on
 * the grid, the field is repaired, and so on until a way stands. */
#ifndef RP_VEHICLE_PASSAGES_H
#define RP_VEHICLE_PASSAGES_H

#include "vehicle/cost_to_go.h"

typedef struct rp_passages {
    rp_inflated_map *map;
    rp_pages tried;  /* by cell */
    uint32_t closed; /* how many of those */
} rp_passages;

void rp_passages_init(rp_passages *passages, rp_inflated_map *map);

/* On the field's way between two ends. RP_UNREACHABLE if that leaves none. */
rp_outcome rp_close_passages(rp_passages *passages, rp_cost_to_go *to_goal, rp_pricer *pricer,
                             const rp_join *ends);

/* Gives the grid back its own weights, since a change nearby might let the body through. */
void rp_reopen_passages(rp_passages *passages);

#endif
