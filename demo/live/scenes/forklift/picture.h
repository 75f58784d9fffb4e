/* How the forklift scene is shown. */
#ifndef DEMO_LIVE_SCENES_FORKLIFT_PICTURE_H
#define DEMO_LIVE_SCENES_FORKLIFT_PICTURE_H

#include "common/vehicle_picture.h"
#include "live/ui/draw.h"
#include "live/scenes/forklift/forklift.h"

enum {
    INK_CLEAR = 0x4fae7c,
    INK_BLOCKED = 0xe0485a,
    INK_TAKEN = INK_REPAIR,
    INK_PERSON = 0xd9a6ff
};

extern const control forklift_help[];

void draw_warehouse(app *it, painter *brush);
void draw_forklift_figures(app *it, painter *brush, box *room);

#endif
