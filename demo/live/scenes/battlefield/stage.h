/* How a battlefield's buildings and paths are shown and handled, and its game's figures. */
#ifndef DEMO_LIVE_SCENES_BATTLEFIELD_STAGE_H
#define DEMO_LIVE_SCENES_BATTLEFIELD_STAGE_H

#include "live/scenes/battlefield/battlefield.h"
#include "live/ui/report.h"

/* The Wall tool or the Erase tool, whichever is in hand. */
void build_or_raze(app *it, gesture made);

/* The words for a mouse_use that calls that. */
#define BUILDING_TOOLS [WALL_TOOL] = "build walls", [ERASE_TOOL] = "remove buildings"

void draw_buildings(const app *it, canvas *page);
/* Under the pointer, if the Wall tool is in hand. */
void draw_building_site(const app *it, canvas *page);
/* `size` is the side of the unit's class, in cells. */
void draw_unit_path(const app *it, canvas *page, uint32_t unit, int32_t size);

/* Orders, work and memory. */
void add_game_figures(const app *it, report *out);
/* The path and its goal, buildings, and the ground. */
void add_battlefield_symbols(report *out);

#endif
