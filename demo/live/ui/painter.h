/* A canvas, with text in the system's font. */
#ifndef DEMO_LIVE_UI_PAINTER_H
#define DEMO_LIVE_UI_PAINTER_H

#include "common/canvas.h"

#include <SDL_ttf.h>

typedef enum typeface { SMALL, BODY, STRONG, HEADING, FIGURE, TYPEFACE_COUNT } typeface;
typedef enum alignment { LEFT, CENTRE, RIGHT } alignment;

typedef struct painter {
    canvas page;
    double unit; /* pixels to a unit of the layout */
    TTF_Font *fonts[TYPEFACE_COUNT];
    /* Optional. Hears of each line of text, so that tests can read the window. */
    void (*wrote)(const char *text, box area);
} painter;

/* `it` is all zero at first. Does nothing where neither the size nor the unit has changed. */
bool painter_prepare(painter *it, point size, double unit, problem *why);
void painter_destroy(painter *it);

/* All in pixels. Text is UTF-8, and `at.y` is the middle of its line. */

double text_width(const painter *it, typeface face, const char *text);
/* Returns the width. */
double draw_text(painter *it, typeface face, point at, alignment align, colour ink,
                 const char *text);
/* Breaks lines at `area.width`. Returns the height, and draws only if `visible`. */
double draw_paragraph(painter *it, box area, colour ink, const char *text, bool visible);

#endif
