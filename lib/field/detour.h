/* A way round a wall that leaves the field as it was.
 *
 * Raising wipes all that lies in the wall's shadow, and lowers it again. But the field is still a
 * lower bound, and wrong only by what the wall adds. So a search forward from the start, with the
 * field as its guide, keeps to a narrow band. */
#ifndef RP_FIELD_DETOUR_H
#define RP_FIELD_DETOUR_H

#include "field/field.h"

/* It must not move. */
typedef struct rp_detour {
    rp_guide guide;
    rp_field *field;
    rp_field search; /* rooted at the start */
    rp_cell start;
    /* No path that costs less passes a cell where the field's g is too high. */
    int64_t ceiling;
    int64_t least_cost; /* the field's, for the start */
    int64_t cost;       /* of the best path so far */
    rp_cell meeting;    /* from where that follows the field's marks */
    uint32_t stuck_g;   /* where the field's last walk stuck */
} rp_detour;

/* Allocates nothing yet. */
void rp_detour_init(rp_detour *detour, rp_field *field);
void rp_detour_destroy(rp_detour *detour);

/* For a field that has just given RP_STUCK for this start. */
rp_outcome rp_detour_begin(rp_detour *detour, rp_cell start, rp_meter *meter);

/* Carries it on; neither the grid nor the field may have changed. RP_STUCK if the field had better
 * be raised after all. */
rp_outcome rp_detour_run(rp_detour *detour, rp_query *query);

#endif
