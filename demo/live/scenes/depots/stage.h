/* How the depots scene is shown and handled. */
#ifndef DEMO_LIVE_SCENES_DEPOTS_STAGE_H
#define DEMO_LIVE_SCENES_DEPOTS_STAGE_H

#include "live/ui/draw.h"
#include "live/scenes/depots/depots.h"

extern const control depots_help[];

void draw_depots(app *it, painter *brush);
void draw_depot_figures(app *it, painter *brush, box *room);
void edit_depots(app *it, gesture made);

#endif
