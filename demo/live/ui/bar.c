/* The bar along the top: scenes on the left, tools on the right. */
#include "live/ui/draw.h"

#include <ctype.h>

constexpr int BUTTON_HEIGHT = 30;
constexpr int BUTTON_PADDING = 5;
constexpr int BUTTON_GAP = 3;
constexpr int GROUP_GAP = 12;
constexpr int TOOLS_WIDTH = 186;
constexpr int TRANSPORT_WIDTH = 229;

void draw_button(app *it, painter *brush, box area, const char *text, bool chosen, order effect) {
    const bool hovered = it->mouse == HOVERING && box_holds(area, it->pointer);
    const colour ink = chosen    ? INK_CHOSEN
                       : hovered ? mix(INK_BUTTON, INK_CHOSEN, 128)
                                 : INK_BUTTON;
    draw_rounded_box(&brush->page, area, 6 * it->unit, ink);
    draw_text(brush, BODY, (point){area.x + area.width / 2, area.y + area.height / 2}, CENTRE,
              chosen || hovered ? INK_PATH : mix(INK_QUIET, INK_TEXT, 100), text);
    if (it->button_count == MOST_BUTTONS) return;
    it->buttons[it->button_count].area = area;
    it->buttons[it->button_count++].order = effect;
}

/* All in pixels. */
static box button_at(const painter *brush, double x, double width) {
    const double u = brush->unit;
    return (box){round(x), round((BAR_HEIGHT - BUTTON_HEIGHT) * u / 2), round(x + width) - round(x),
                 round(BUTTON_HEIGHT * u)};
}

static label tab_title(size_t place) {
    const char *const name = stages[place].scene->name;
    label title;
    (void)snprintf(title.text, sizeof title.text, "%c%s", toupper((unsigned char)name[0]),
                   name + 1);
    return title;
}

/* The tabs share whatever room their titles leave, up to the usual padding. */
static void draw_tabs(app *it, painter *brush, double x, double right) {
    const size_t count = stage_count - (it->file[0] == '\0');
    const double gap = round(BUTTON_GAP * it->unit);
    double spare = right - x;
    for (size_t i = 0; i < count; i++) {
        const label title = tab_title(i);
        spare -= text_width(brush, BODY, title.text) + gap;
    }
    const double padding = clamp(spare / (double)count, 0, 2 * BUTTON_PADDING * it->unit);
    for (size_t i = 0; i < count; i++) {
        const label title = tab_title(i);
        const double width = text_width(brush, BODY, title.text) + padding;
        draw_button(it, brush, button_at(brush, x, width), title.text, it->stage == &stages[i],
                    (order){SHOW_SCENE, (int)i});
        x += width + gap;
    }
}

/* They fill the same room in every scene, so that the tabs stay where they are. */
static void draw_tools(app *it, painter *brush, double x) {
    static const char *const usual[TOOL_COUNT] = {"Wall", "Heavy", "Erase", "Pan"};
    const char *const *const names = it->stage->tool_names[0] ? it->stage->tool_names : usual;
    const double gap = round(BUTTON_GAP * it->unit);
    double spare = TOOLS_WIDTH * it->unit + gap;
    for (int i = 0; i < TOOL_COUNT; i++) spare -= text_width(brush, BODY, names[i]) + gap;
    for (int i = 0; i < TOOL_COUNT; i++) {
        const double width = text_width(brush, BODY, names[i]) + spare / (double)TOOL_COUNT;
        draw_button(it, brush, button_at(brush, x, width), names[i], (int)it->tool == i,
                    (order){PICK_TOOL, i});
        x += width + gap;
    }
}

static void draw_transport(app *it, painter *brush, double left) {
    label speed;
    (void)snprintf(speed.text, sizeof speed.text, it->speed < 0 ? "1/%d" : "%d×",
                   1 << abs(it->speed));
    const struct {
        const char *text;
        double x, width;
        order effect;
    } buttons[] = {{it->paused ? "Play" : "Pause", 0, 52, {TOGGLE_PAUSE, 0}},
                   {"Step", 55, 43, {STEP, 0}},
                   {"−", 101, 22, {CHANGE_SPEED, -1}},
                   {"+", 154, 22, {CHANGE_SPEED, 1}},
                   {"Reset", 179, 50, {RESET, 0}}};
    const double u = it->unit;
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        const box area = button_at(brush, left + buttons[i].x * u, buttons[i].width * u);
        draw_button(it, brush, area, buttons[i].text, i == 0 && it->paused, buttons[i].effect);
    }
    draw_text(brush, BODY, (point){left + 138.5 * u, BAR_HEIGHT * u / 2}, CENTRE, INK_TEXT,
              speed.text);
}

void draw_bar(app *it, painter *brush) {
    const double u = it->unit;
    const box map = app_map_area(it);
    draw_box(&brush->page, (box){0, 0, it->size.x, map.y}, INK_PANEL);
    draw_box(&brush->page, (box){0, map.y - 1, it->size.x, 1}, INK_RULE);
    const point name = {16 * u, (BAR_HEIGHT / 2.0 - 1) * u};
    const double prefix = draw_text(brush, HEADING, name, LEFT, INK_REPAIR, "re");
    draw_text(brush, HEADING, (point){name.x + prefix, name.y}, LEFT, INK_TEXT, "plan");
    const double transport = it->size.x - (TRANSPORT_WIDTH + 16) * u;
    const double tools = transport - (TOOLS_WIDTH + GROUP_GAP) * u;
    draw_tabs(it, brush, 100 * u, tools - (GROUP_GAP - BUTTON_GAP) * u);
    draw_tools(it, brush, tools);
    draw_transport(it, brush, transport);
}
