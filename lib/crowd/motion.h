/* A body's limits of acceleration and turning. */
#ifndef RP_CROWD_MOTION_H
#define RP_CROWD_MOTION_H

#include "crowd/crowd.h"

/* The most speed from which a body with a limit of acceleration can still stop within a distance.
 */
int32_t rp_braking_speed(const rp_body *body, int32_t distance);

/* Moves it, as nearly by the wanted step as its limits and its contacts allow. */
void rp_take_step(rp_walker *walker, const rp_contacts *contacts, rp_point wanted);

#endif
