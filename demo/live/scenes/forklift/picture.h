/* How the forklift and its warehouse look. */
#ifndef DEMO_LIVE_SCENES_FORKLIFT_PICTURE_H
#define DEMO_LIVE_SCENES_FORKLIFT_PICTURE_H

#include "common/vehicle_picture.h"
#include "live/scenes/forklift/forklift.h"
#include "live/ui/draw.h"

/* Of the controller's rollouts. */
enum { INK_CLEAR = 0x8f9ab3, INK_BLOCKED = INK_ALARM, INK_TAKEN = INK_START };

void draw_warehouse(const app *it, canvas *page);

#endif
