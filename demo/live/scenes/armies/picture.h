/* How soldiers and their targets look, on the map and in the legend. Sizes are in pixels. */
#ifndef DEMO_LIVE_SCENES_ARMIES_PICTURE_H
#define DEMO_LIVE_SCENES_ARMIES_PICTURE_H

#include "live/ui/draw.h"
#include "live/scenes/armies/armies.h"

typedef struct token {
    arm arm;
    rp_unit_state state;
    point at;
    point facing; /* of length 1 */
    double radius;
    colour ink;
} token;

void draw_army_token(canvas *page, token which);
/* What a side's squad is storming or hunting. */
void draw_target(canvas *page, point at, double unit, int side);

#endif
