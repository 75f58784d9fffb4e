/* Draws the demo. This changes nothing in the app but its list of buttons. */
#ifndef DEMO_LIVE_UI_DRAW_H
#define DEMO_LIVE_UI_DRAW_H

#include "live/ui/painter.h"
#include "live/ui/report.h"

/* The whole window. False where memory runs out. */
bool draw_app(app *it, painter *brush);

/* For stages, in edit_marks.c. */

void draw_obstacles(const app *it, canvas *page);
/* A ring round the pointer, if the tool paints. */
void draw_brush(const app *it, canvas *page);
/* For edit_world(): a ring round the end that it would pick up, or else the brush. */
void draw_edit_aim(const app *it, canvas *page);

/* The parts of draw_app(). */

constexpr double WORK_TINT = 0.25; /* of a tile that was worked on: its g must show through */

void draw_worked_tiles(const app *it, canvas *page);
/* Nothing where there is no index. False where memory runs out. */
bool draw_index(const app *it, canvas *page);
symbol_painter landmark_symbol, portal_symbol;

/* The banner for a failed plan, and any notice. */
void draw_messages(const app *it, painter *brush);
void draw_card(painter *brush, box area);
/* What the search knows of the cell under the pointer. */
void draw_cell_card(const app *it, painter *brush, const map_picture *map);

/* The tabs, the buttons for time, and the scene's caption. */
void draw_bar(app *it, painter *brush);
void draw_panel(app *it, painter *brush);
void draw_chart(painter *brush, box area, const timings *all);
/* Fills `row`. Each takes the width of its title, and an equal share of the rest. */
void draw_buttons(app *it, painter *brush, box row, const button *list, size_t count);

#endif
