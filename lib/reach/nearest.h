/* Where the units of one component should go: to the goals if it holds one, and else to those of
 * its cells that lie nearest to them. */
#ifndef RP_REACH_NEAREST_H
#define RP_REACH_NEAREST_H

#include "grid/goals.h"
#include "reach/components.h"

typedef RP_ARRAY(rp_goal) rp_goal_list;

/* Set `component`, and zero the rest. */
typedef struct rp_destination {
    uint32_t component;
    bool known;
    rp_cell witness;         /* a goal cell in the component, if there are no stand-ins */
    rp_goal_list stand_ins;  /* single cells */
    int64_t squared_gap;     /* from those to the goals' areas */
    uint64_t version, joins; /* of the components, when it was last known to hold */
} rp_destination;

/* Whether a component holds a goal cell, and if so, one of them. Adds its work to `work`. */
bool rp_component_holds_goal(const rp_components *components, uint32_t component,
                             const rp_goals *goals, rp_cell *witness, uint64_t *work);

/* Works it out, unless it is known and no edit since can have changed it. Clear `known` when the
 * goals change, and drop it when the components are numbered afresh. Adds its work to `work`. */
rp_status rp_destination_update(rp_destination *destination, const rp_components *components,
                                const rp_goals *goals, rp_memory *memory, uint64_t *work);

#endif
