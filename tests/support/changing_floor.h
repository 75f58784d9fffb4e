/* A floor that dice lay out and keep changing, and bodies and poses to put on it. */
#ifndef TESTS_SUPPORT_CHANGING_FLOOR_H
#define TESTS_SUPPORT_CHANGING_FLOOR_H

#include "support/dice.h"
#include "support/floor_plan.h"

/* One of 256 values, from the one to the other. */
double roll_between(dice *d, double low, double high);

/* In the world, and on the floor. */
rp_pose roll_pose(dice *d, const floor_plan *plan);

/* The same, where a few tries find one at which the body has this clearance. */
rp_pose roll_clear_pose(dice *d, const floor_plan *plan, rp_footprint body, double clearance);

/* By up to `most` in each part. */
rp_pose roll_nudge(dice *d, rp_pose pose, double most);

/* It may borrow `corners`, which has room for RP_MAX_VERTICES. */
rp_footprint roll_body(dice *d, rp_vertex *corners);

/* Replaces the floor with one of any format, resolution and origin, and up to `side` cells each
 * way, on which a few things stand. */
void roll_floor(dice *d, floor_plan *plan, int32_t side);

/* Draws or clears one shape. Over time most of the floor stays free. */
void roll_edit(dice *d, floor_plan *plan);

/* Rolls, grows or shrinks the floor by a few cells, or shifts it by part of one. What stands on it
 * keeps its place in the world. It keeps from half of `side` to all, unless it is smaller already.
 */
void roll_frame(dice *d, floor_plan *plan, int32_t side);

#endif
