/* The mouse in a scene with one unit: it drags what it lands on, and otherwise paints. */
#ifndef DEMO_LIVE_UI_EDITING_H
#define DEMO_LIVE_UI_EDITING_H

#include "live/ui/app.h"

void edit_world(app *it, gesture made);

extern const control editing_help[];

/* The unit or the goal, where a press would pick it up; or null. */
point *end_at(const app *it, point on_map);
obstacle *obstacle_to_grab(const app *it, point on_map);

/* In cells. */
double brush_radius(const app *it, bool erasing);

#endif
