/* How the fleet and its warehouse look. */
#ifndef DEMO_LIVE_SCENES_FLEET_PICTURE_H
#define DEMO_LIVE_SCENES_FLEET_PICTURE_H

#include "live/scenes/fleet/fleet.h"
#include "live/ui/draw.h"

enum { INK_EMPTY_CART = 0x3fb8d6, INK_STATION = INK_GOAL };

constexpr double CLEARANCE_TINT = 0.14;

void draw_fleet(const app *it, canvas *page);
symbol_painter shut_aisle_symbol;

#endif
