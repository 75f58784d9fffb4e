/* A window that shows a canvas, pixel for pixel. */
#ifndef DEMO_LIVE_WINDOW_H
#define DEMO_LIVE_WINDOW_H

#include "common/canvas.h"

#include <SDL.h>

enum { LEAST_WIDTH = 800, LEAST_HEIGHT = 500 };

typedef struct window {
    SDL_Window *frame; /* null where there is no display */
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    point texture_size;
} window;

/* Having no display is no failure. With `shrink_or_grow`, the size is made to suit the screen. */
bool window_open(window *it, point size, bool shrink_or_grow, bool paced, problem *why);
void window_close(window *it);

/* In pixels. */
point window_size(const window *it);
/* Pixels to each of the units that events come in. */
double window_density(const window *it);

bool window_show(window *it, const canvas *page, problem *why);

#endif
