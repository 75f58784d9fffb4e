/* A body's limits of acceleration and turning. */
#ifndef RP_CROWD_MOTION_H
#define RP_CROWD_MOTION_H

#include "crowd/crowd.h"

/* The most of a speed at which it can still turn to a point so far off, and perhaps stop there. */
int32_t rp_safe_speed(const rp_body *body, int32_t speed, rp_point way, bool stops);

static inline void rp_move_by(rp_walker *walker, rp_point step) {
    walker->velocity = step;
    walker->body.position = rp_sum(walker->body.position, step);
}

/* Moves it, as nearly by the wanted step as its limits and its contacts allow. */
void rp_take_step(rp_walker *walker, const rp_contacts *contacts, rp_point wanted);

#endif
