/* How the armies scene is shown and handled. */
#ifndef DEMO_LIVE_ARMIES_STAGE_H
#define DEMO_LIVE_ARMIES_STAGE_H

#include "live/battlefield_stage.h"
#include "live/sim/armies.h"

extern const control armies_help[];

void draw_armies(app *it, painter *brush);
void draw_army_figures(app *it, painter *brush, box *room);
void command_armies(app *it, gesture made);

#endif
