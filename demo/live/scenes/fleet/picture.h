/* How the fleet scene is shown and handled. */
#ifndef DEMO_LIVE_SCENES_FLEET_PICTURE_H
#define DEMO_LIVE_SCENES_FLEET_PICTURE_H

#include "live/ui/draw.h"
#include "live/scenes/fleet/fleet.h"

enum { INK_FETCHING = 0x4fc3ff, INK_CARRYING = 0xffb547, INK_STATION = 0x62d98b };

extern const control fleet_help[];

void disrupt_fleet(app *it, gesture made);
void draw_fleet(app *it, painter *brush);
void draw_fleet_figures(app *it, painter *brush, box *room);

#endif
