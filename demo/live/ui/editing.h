/* The mouse on a map that can be painted: it drags what it lands on, and otherwise paints. */
#ifndef DEMO_LIVE_UI_EDITING_H
#define DEMO_LIVE_UI_EDITING_H

#include "live/ui/app.h"

void edit_world(app *it, gesture made);
/* Only the painting, with the tool in hand. */
void paint_stroke(app *it, gesture made);

/* The rest of a mouse_use, after a `handle` that works as edit_world() does. */
#define EDITING_TOOLS                                                                              \
    WALL_TOOL, {"move things", "draw walls, move things", "lay heavy ground", "erase"}, "erase"

extern const mouse_use editing_mouse;

static inline bool is_erasing(const app *it) {
    return it->tool == ERASE_TOOL || it->mouse == USING_SECONDARY;
}

/* What a press at the pointer would pick up, or else what is held; or null. */
const point *end_in_reach(const app *it);
const obstacle *obstacle_in_reach(const app *it);

/* In cells. 0 where the tool does not paint. */
double brush_radius(const app *it);

#endif
