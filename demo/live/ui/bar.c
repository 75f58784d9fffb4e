/* The top of the window: a tab for each scene, the buttons for time, and the scene's caption. */
#include "live/ui/draw.h"

#include <ctype.h>

constexpr int MARGIN = 16;
constexpr int BUTTON_HEIGHT = 26;
constexpr int BUTTON_GAP = 3;
constexpr int NAME_WIDTH = 104;

static void draw_button(app *it, painter *brush, box area, const button *which) {
    const bool hovered = it->mouse == HOVERING && box_holds(area, it->pointer);
    colour face = hovered ? mix(INK_BUTTON, INK_CHOSEN, 128) : INK_BUTTON;
    if (which->chosen) face = INK_CHOSEN;
    colour ink = which->chosen || hovered ? INK_PATH : mix(INK_QUIET, INK_TEXT, 100);
    if (which->disabled) {
        face = INK_PANEL;
        ink = mix(INK_PANEL, INK_QUIET, 100);
    }
    draw_rounded_box(&brush->page, area, 6 * it->unit, face);
    draw_text(brush, BODY, box_centre(area), CENTRE, ink, which->title.text);
    if (it->button_count == MOST_BUTTONS) return;
    it->buttons[it->button_count].area = area;
    it->buttons[it->button_count++].request = which->request;
}

void draw_buttons(app *it, painter *brush, box row, const button *list, size_t count) {
    const double gap = round(BUTTON_GAP * it->unit);
    double spare = row.width + gap, x = row.x;
    for (size_t i = 0; i < count; i++) spare -= text_width(brush, BODY, list[i].title.text) + gap;
    for (size_t i = 0; i < count; i++) {
        const double width = text_width(brush, BODY, list[i].title.text) + spare / (double)count;
        draw_button(it, brush, (box){round(x), row.y, round(x + width) - round(x), row.height},
                    &list[i]);
        x += width + gap;
    }
}

/* `x` is in pixels, and `width` in units of the layout. */
static box row_at(const app *it, double x, double width) {
    const double u = it->unit;
    return (box){round(x), round((BAR_HEIGHT - BUTTON_HEIGHT) * u / 2), round(width * u),
                 round(BUTTON_HEIGHT * u)};
}

static void draw_tabs(app *it, painter *brush) {
    button tabs[MOST_BUTTONS];
    const size_t count = tab_count(it);
    for (size_t i = 0; i < count; i++) {
        const char *const name = stages[i]->scene->name;
        tabs[i] = (button){labelled("%c%s", toupper((unsigned char)name[0]), name + 1),
                           {SHOW_SCENE, (int)i},
                           .chosen = it->stage == stages[i]};
    }
    const double width = LAYOUT_WIDTH - PANEL_WIDTH - NAME_WIDTH - MARGIN / 2.0;
    draw_buttons(it, brush, row_at(it, NAME_WIDTH * it->unit, width), tabs, count);
}

/* Each has a fixed place, so that none moves from under the pointer as a title changes. */
static void draw_transport(app *it, painter *brush, double left) {
    const struct {
        button button;
        double x, width;
    } list[] = {
        {{labelled("%s", it->paused ? "Play" : "Pause"), {TOGGLE_PAUSE, 0}, .chosen = it->paused},
         0,
         60},
        {{{"Step"}, .request = {STEP, 0}}, 63, 52},
        {{{"−"}, .request = {CHANGE_SPEED, -1}}, 118, 28},
        {{{"+"}, .request = {CHANGE_SPEED, 1}}, 183, 28},
        {{{"Reset"}, .request = {RESET, 0}}, 214, 58}};
    const double u = it->unit;
    for (size_t i = 0; i < COUNT_OF(list); i++)
        draw_button(it, brush, row_at(it, left + list[i].x * u, list[i].width), &list[i].button);
    const label speed = labelled(it->speed < 0 ? "1/%d" : "%d×", 1 << abs(it->speed));
    draw_text(brush, BODY, (point){left + 164.5 * u, BAR_HEIGHT * u / 2}, CENTRE, INK_TEXT,
              speed.text);
}

static void draw_caption(const app *it, painter *brush) {
    const double u = it->unit;
    point at = {MARGIN * u, (BAR_HEIGHT + CAPTION_HEIGHT / 2.0 - 2) * u};
    at.x += draw_text(brush, BODY, at, LEFT, INK_TEXT, it->stage->shows) + 12 * u;
    at.x += draw_text(brush, STRONG, at, LEFT, INK_START, "Try:") + 5 * u;
    draw_text(brush, BODY, at, LEFT, INK_START, it->stage->to_try);
}

void draw_bar(app *it, painter *brush) {
    const double u = it->unit;
    const box map = app_map_area(it);
    draw_box(&brush->page, (box){0, 0, it->size.x, map.y}, INK_PANEL);
    draw_box(&brush->page, (box){0, map.y - 1, map.width, 1}, INK_RULE);
    const point name = {MARGIN * u, (BAR_HEIGHT / 2.0 - 1) * u};
    const double prefix = draw_text(brush, HEADING, name, LEFT, INK_START, "re");
    draw_text(brush, HEADING, (point){name.x + prefix, name.y}, LEFT, INK_TEXT, "plan");
    draw_tabs(it, brush);
    draw_transport(it, brush, map.width + MARGIN * u);
    draw_caption(it, brush);
}
