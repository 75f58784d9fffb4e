/* Pixels in memory, and smooth-edged shapes to draw on them. */
#ifndef DEMO_COMMON_CANVAS_H
#define DEMO_COMMON_CANVAS_H

#include "common/basics.h"
#include "common/problem.h"

/* 0xTTRRGGBB. TT is how transparent it is, so that a plain 0xRRGGBB is solid. */
typedef uint32_t colour;

typedef struct canvas {
    colour *pixels; /* their top bytes mean nothing */
    int32_t width, height;
    rp_rect clip; /* nothing is drawn outside it */
} canvas;

/* Replaces the pixels, which may be null to begin with. False where memory runs out. */
bool canvas_resize(canvas *page, int32_t width, int32_t height);
void canvas_destroy(canvas *page);
/* A failure leaves no part of a file, and an older picture as it was. */
bool canvas_save_png(const canvas *page, const char *path, problem *why);

/* From `a` at 0 to `b` at 256. */
static inline colour mix(colour a, colour b, uint32_t share) {
    const uint32_t red_blue = (a & 0xff00ff) * (256 - share) + (b & 0xff00ff) * share;
    const uint32_t green = (a & 0xff00) * (256 - share) + (b & 0xff00) * share;
    return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

/* From the first of `count` evenly spaced colours at 0, to the last at 1. */
static inline colour along_gradient(const colour *stops, size_t count, double share) {
    const double place = clamp(share, 0, 0.9999) * (double)(count - 1);
    const size_t stop = (size_t)place;
    return mix(stops[stop], stops[stop + 1], (uint32_t)(256 * (place - (double)stop)));
}

static inline colour faded(colour solid, double opacity) {
    return (solid & 0xffffff) | (uint32_t)(255 * clamp(1 - opacity, 0, 1)) << 24;
}

/* The whole pixels that are nearest to a box. */
rp_rect box_pixels(box area);

void draw_box(canvas *page, box area, colour ink);
/* The line lies inside the box. */
void draw_frame(canvas *page, box area, double thickness, colour ink);
void draw_rounded_box(canvas *page, box area, double radius, colour ink);
void draw_disc(canvas *page, point centre, double radius, colour ink);
void draw_ring(canvas *page, point centre, double radius, double thickness, colour ink);
void draw_line(canvas *page, point from, point to, double thickness, colour ink);
/* A rectangle at any angle: as draw_line(), but with square ends. */
void draw_plank(canvas *page, point from, point to, double thickness, colour ink);

#endif
