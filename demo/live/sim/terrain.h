/* For drawing a scene's terrain, before its world is opened. */
#ifndef DEMO_LIVE_SIM_TERRAIN_H
#define DEMO_LIVE_SIM_TERRAIN_H

#include "live/sim/world.h"

/* Returns the cells that it may have changed. */
rp_rect lay_shape(world *it, shape where, material with);

/* The same for a line with round ends. */
rp_rect lay_stroke(world *it, point from, point to, double radius, material with);

static inline void lay_box(world *it, box area, material with) {
    lay_shape(it, (shape){area, 0}, with);
}

void lay_border(world *it, double thickness);

/* Blobs about `size` cells across, wherever a smooth noise from 0 to 1 is above `level`. */
void lay_blobs(world *it, double size, double level, material with);

#endif
