/* Draws the demo. This changes nothing in the app but the glow of tiles and the list of buttons. */
#ifndef DEMO_LIVE_UI_DRAW_H
#define DEMO_LIVE_UI_DRAW_H

#include "live/ui/app.h"
#include "live/ui/painter.h"

enum {
    INK_PANEL = 0x121722,
    INK_WELL = 0x0b0e15,
    INK_RULE = 0x232b3d,
    INK_BUTTON = 0x1c2333,
    INK_CHOSEN = 0x33405e,
    INK_TEXT = 0xe8ecf5,
    INK_QUIET = 0x8f9ab3,
    INK_ASTAR = 0xffa657,
    INK_ALARM = 0xd93a4a,
    INK_LANDMARK = 0xff9ad5,
    INK_PORTAL = 0xdfe6ff,
    INK_CORRIDOR = 0xc08bff,
    INK_CARTON = 0xcfa670
};

/* The whole window. False where memory runs out. */
bool draw_app(app *it, painter *brush);

/* For stages: the obstacles, the unit, its path and its goal. */
void draw_journey(app *it, painter *brush);
/* Two parts of that. The second is the ring round the pointer. */
void draw_obstacles(const app *it, canvas *page);
void draw_brush(const app *it, canvas *page);

box pixels_of(const app *it, rp_rect cells);
/* The pointer is on the map, with no button down. */
bool is_hovering(const app *it);
/* One of a few dull colours for goods on shelves. */
colour crate_ink(int32_t slot, int32_t row);

/* The parts of draw_app(). */

/* Nothing where there is no index. False where memory runs out. */
bool draw_index(const app *it, canvas *page);
void draw_landmark(canvas *page, point pixel, double unit);
void draw_bar(app *it, painter *brush);
void draw_panel(app *it, painter *brush);
void draw_chart(painter *brush, box area, const timings *all);
void draw_button(app *it, painter *brush, box area, const char *text, bool chosen, order effect);

constexpr int FIGURE_LINE = 19;

typedef struct swatch {
    colour ink, edge;
    const char *name;
} swatch;

/* For the panel. Each part takes its height, in units of the layout, from the top of `room`. */
box take(const painter *brush, box *room, double units);
void draw_rule(painter *brush, box *room);
void draw_figure(painter *brush, box line, const char *name, colour ink, const char *value);
void draw_count(painter *brush, box *room, const char *name, uint64_t count);
void draw_measure(painter *brush, box *room, const char *name, double value, const char *unit);
/* The mean time of a tick's planning in large figures, over its chart. */
void draw_tick_times(const app *it, painter *brush, box *room, double chart_height);
/* A key, in two columns. */
void draw_swatches(painter *brush, box *room, const swatch *entries, size_t count);
/* The key to the colours of g. */
void draw_ramp(painter *brush, box *room, const char *name);

/* A short text that is returned by value. */
typedef struct label {
    char text[96];
} label;

/* Such as "12.5 µs". */
label duration_label(double seconds);

/* Such as "D* Lite". */
const char *algorithm_title(rp_algorithm algorithm);

#endif
