/* How the armies scene is shown and handled. */
#ifndef DEMO_LIVE_SCENES_ARMIES_STAGE_H
#define DEMO_LIVE_SCENES_ARMIES_STAGE_H

#include "live/scenes/battlefield/stage.h"
#include "live/scenes/armies/armies.h"

void command_armies(app *it, gesture made);
void show_army_search(app *it, map_picture *map);
void draw_armies(app *it, painter *brush);

/* In armies_panel.c. */

extern const control armies_help[];

void draw_army_figures(app *it, painter *brush, box *room);

#endif
