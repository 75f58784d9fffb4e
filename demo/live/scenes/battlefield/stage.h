/* How a battlefield's buildings are shown and handled, and its game's figures. */
#ifndef DEMO_LIVE_SCENES_BATTLEFIELD_STAGE_H
#define DEMO_LIVE_SCENES_BATTLEFIELD_STAGE_H

#include "live/ui/draw.h"
#include "live/scenes/battlefield/battlefield.h"

/* What the first tools are for here. */
#define SELECT_TOOL WALL_TOOL
#define BUILD_TOOL HEAVY_TOOL

extern const colour side_inks[MOST_SIDES + 1];

/* The Build tool or the Raze tool, whichever is in hand. */
void build_or_raze(app *it, gesture made);

void draw_buildings(const app *it, canvas *page);
/* Under the pointer, if the Build tool is in hand. */
void draw_building_site(const app *it, canvas *page);
/* Orders, work and memory. */
void draw_game_figures(const app *it, painter *brush, box *room);

#endif
