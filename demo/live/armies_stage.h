/* How the armies scene is shown and handled. */
#ifndef DEMO_LIVE_ARMIES_STAGE_H
#define DEMO_LIVE_ARMIES_STAGE_H

#include "live/draw.h"
#include "live/sim/armies.h"

/* What the first tools are for here. */
#define SELECT_TOOL WALL_TOOL
#define BUILD_TOOL HEAVY_TOOL

extern const control armies_help[];

void draw_armies(app *it, painter *brush);
void draw_army_figures(app *it, painter *brush, box *room);
void command_armies(app *it, gesture made);

#endif
