/* Turns SDL's events into what the user meant. */
#ifndef DEMO_LIVE_UI_EVENTS_H
#define DEMO_LIVE_UI_EVENTS_H

#include "live/ui/app.h"

#include <SDL.h>

/* `density` is how many pixels make one of the window's own units. */
void handle_event(app *it, const SDL_Event *event, double density);

#endif
