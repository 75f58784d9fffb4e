/* The search's heuristic: the tile engine's field, for the widest disc within the body. It grows
 * only as far as it is asked about, and is repaired as the map changes. */
#ifndef RP_VEHICLE_COST_TO_GO_H
#define RP_VEHICLE_COST_TO_GO_H

#include "field/field.h"
#include "vehicle/price.h"

typedef struct rp_cost_to_go {
    rp_field field;
    bool paused;
} rp_cost_to_go;

/* Keeps what it knows, if the goal is the same. `focus` is where it will be asked about first. */
rp_outcome rp_aim_cost_to_go(rp_cost_to_go *to_go, rp_goal goal, rp_cell focus, rp_meter *meter);

/* The cost from an open cell, in metres of free space; infinite if it is cut off. */
rp_outcome rp_solve_cost_to_go(rp_cost_to_go *to_go, const rp_pricer *pricer, rp_cell cell,
                               double *cost);

/* Whether the field has a way down from a cell, be it up to date or not. */
bool rp_has_way_down(const rp_cost_to_go *to_go, rp_cell cell);

/* The cost as far as the field knows it already, or else infinity. */
double rp_peek_cost_to_go(const rp_cost_to_go *to_go, const rp_pricer *pricer, rp_cell cell);

/* From a cell to the one so many metres along its way down, or as far as that goes: in metres along
 * the world's axes. */
rp_vector rp_look_along_field(const rp_cost_to_go *to_go, const rp_pricer *pricer, rp_cell cell,
                              double distance);

#endif
