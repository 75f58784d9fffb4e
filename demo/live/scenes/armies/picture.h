/* How the armies look. */
#ifndef DEMO_LIVE_SCENES_ARMIES_PICTURE_H
#define DEMO_LIVE_SCENES_ARMIES_PICTURE_H

#include "live/scenes/armies/armies.h"
#include "live/scenes/battlefield/stage.h"

/* The field shows through both. */
static inline colour water_ink() { return faded(0x0d2a4a, 0.8); }
static inline colour ford_ink() { return faded(0x55788a, 0.6); }

void draw_armies(const app *it, canvas *page);

/* In tokens.c, for the map and the legend. Sizes are in pixels. */

typedef struct token {
    arm arm;
    rp_unit_state state;
    point at;
    point facing; /* of length 1 */
    double radius;
    colour ink;
} token;

void draw_army_token(canvas *page, token which);

#endif
