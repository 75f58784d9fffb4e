/* What a scene has to say in the panel. The panel lays it out, the same way for all. */
#ifndef DEMO_LIVE_UI_REPORT_H
#define DEMO_LIVE_UI_REPORT_H

#include "live/ui/app.h"
#include "live/ui/inks.h"

constexpr size_t MOST_SCENE_BUTTONS = 2;
constexpr size_t MOST_FIGURES = 8; /* or 6 beside buttons */
constexpr size_t MOST_SYMBOLS = 18;

/* A short text that is returned by value. */
typedef struct label {
    char text[64];
} label;

[[gnu::format(printf, 1, 2)]] label labelled(const char *format, ...);
/* Such as "12.5 µs". */
label duration_label(double seconds);
label count_label(uint64_t count);
/* Such as "1.5 m", or "none" if it is infinite. */
label amount_label(double amount, const char *unit);

/* Draws a sample of something, to fill a square of pixels. */
typedef void symbol_painter(canvas *page, box square, colour ink);

symbol_painter patch_symbol, wall_symbol, frame_symbol, dot_symbol, ring_symbol, line_symbol,
    unit_symbol, goal_symbol;

/* A button, on the panel or the bar. */
typedef struct button {
    label title;
    request request;
    bool chosen, disabled;
} button;

struct report {
    map_picture map;
    label verdict; /* optional: goes beside the mean time */
    button buttons[MOST_SCENE_BUTTONS];
    struct {
        const char *name;
        label value;
        colour ink;
    } figures[MOST_FIGURES];
    const char *ramp; /* what the colour ramp stands for; null where there is none */
    struct {
        const char *name;
        symbol_painter *draw;
        colour ink;
    } symbols[MOST_SYMBOLS];
    size_t button_count, figure_count, symbol_count;
};

/* It goes to the stage's `press`, as does that key. */
void add_button(report *out, char key, const char *title, bool chosen);
void add_figure(report *out, const char *name, label value);
void add_coloured_figure(report *out, const char *name, label value, colour ink);

/* These make the legend. */

void add_symbol(report *out, const char *name, symbol_painter *draw, colour ink);
/* In the colour that the map has for such a cell. */
void add_cell(report *out, const char *name, uint8_t weight, mark with);
/* Open ground, heavy ground of that weight, and wall. It follows any add_search(). */
void add_ground(report *out, uint8_t heavy);
/* The colour ramp, and the tiles that were last worked on. */
void add_search(report *out, const search_watch *search, bool repairs);

#endif
