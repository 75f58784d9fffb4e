/* The panel on the right. Each part has the same place in every scene. */
#include "live/ui/draw.h"

/* In units of the layout. */
constexpr int PADDING = 16;
constexpr int LINE = 18;
constexpr int BUTTON_HEIGHT = 26;
constexpr int RULE_HEIGHT = 13;
constexpr int HEADLINE_HEIGHT = 48;
constexpr int CHART_HEIGHT = 88;
constexpr int RAMP_HEIGHT = 32;
constexpr int FIGURES_HEIGHT = MOST_FIGURES * LINE;
constexpr int LEGEND_HEIGHT = RAMP_HEIGHT + MOST_SYMBOLS / 2 * LINE;

constexpr int RAMP_STEPS = 48;

/* Takes so many units of the layout from the top of `room`. */
static box take(const painter *brush, box *room, double units) {
    const box taken = {room->x, round(room->y), room->width, round(units * brush->unit)};
    room->y += units * brush->unit;
    return taken;
}

static point left_of(box line) { return (point){line.x, line.y + line.height / 2}; }

static point right_of(box line) { return (point){line.x + line.width, line.y + line.height / 2}; }

static void draw_rule(painter *brush, box *room) {
    const box line = take(brush, room, RULE_HEIGHT);
    draw_box(&brush->page, (box){line.x, left_of(line).y, line.width, 1}, INK_RULE);
}

static void draw_tools(app *it, painter *brush, box row) {
    static const label titles[TOOL_COUNT] = {{"Select"}, {"Wall"}, {"Heavy"}, {"Erase"}, {"Pan"}};
    button list[TOOL_COUNT];
    for (tool each = SELECT_TOOL; each < TOOL_COUNT; each++)
        list[each] = (button){
            titles[each], {PICK_TOOL, (int)each}, it->tool == each, !has_tool(it->stage, each)};
    draw_buttons(it, brush, row, list, TOOL_COUNT);
}

static void draw_headline(const app *it, painter *brush, box line, const report *told) {
    const double u = brush->unit, nudge = told->verdict.text[0] ? 8 * u : 0;
    const label mean = duration_label(mean_seconds(recent_tally(&it->world->timings)));
    const point right = right_of(line);
    draw_text(brush, FIGURE, left_of(line), LEFT, INK_START, mean.text);
    draw_text(brush, BODY, (point){right.x, right.y - nudge}, RIGHT, INK_QUIET,
              "mean time to plan");
    draw_text(brush, BODY, (point){right.x, right.y + nudge}, RIGHT, INK_TEXT, told->verdict.text);
}

static void draw_figures(app *it, painter *brush, box room, const report *told) {
    if (told->button_count > 0) {
        take(brush, &room, 4);
        draw_buttons(it, brush, take(brush, &room, BUTTON_HEIGHT), told->buttons,
                     told->button_count);
        take(brush, &room, 2 * LINE - BUTTON_HEIGHT - 4);
    }
    for (size_t i = 0; i < told->figure_count; i++) {
        const box line = take(brush, &room, LINE);
        draw_text(brush, BODY, left_of(line), LEFT, INK_QUIET, told->figures[i].name);
        draw_text(brush, STRONG, right_of(line), RIGHT, told->figures[i].ink,
                  told->figures[i].value.text);
    }
}

static void draw_ramp(painter *brush, box room, const report *told) {
    const box names = take(brush, &room, LINE + 1), ramp = take(brush, &room, 8);
    draw_text(brush, BODY, left_of(names), LEFT, INK_QUIET, told->ramp);
    draw_text(brush, BODY, right_of(names), RIGHT, INK_QUIET, "low → high");
    const double step = ramp.width / RAMP_STEPS;
    for (int i = 0; i < RAMP_STEPS; i++)
        draw_box(&brush->page, (box){ramp.x + i * step, ramp.y, step, ramp.height},
                 cost_colour(&told->map, (double)i / RAMP_STEPS));
}

static void draw_legend(painter *brush, box room, const report *told) {
    const double u = brush->unit;
    if (told->ramp) draw_ramp(brush, take(brush, &room, RAMP_HEIGHT), told);
    box line = {};
    for (size_t i = 0; i < told->symbol_count; i++) {
        if (i % 2 == 0) line = take(brush, &room, LINE);
        const point at = {round(line.x + (i % 2 ? line.width / 2 : 0)), left_of(line).y};
        const box square = {at.x, round(at.y - 6 * u), round(12 * u), round(12 * u)};
        told->symbols[i].draw(&brush->page, square, told->symbols[i].ink);
        draw_text(brush, BODY, (point){at.x + 19 * u, at.y}, LEFT, INK_QUIET,
                  told->symbols[i].name);
    }
}

static void draw_controls(const app *it, painter *brush, box room) {
    const mouse_use *const mouse = it->stage->mouse;
    const struct {
        const char *input, *effect;
    } list[] = {{"Left button", it->tool == PAN_TOOL ? "pan" : mouse->tools[it->tool]},
                {"Right button", mouse->right_button},
                {"V W H E P", "pick a tool"},
                {"[  ]", "brush size"},
                {"Wheel, F", "zoom, fit"},
                {"Arrow keys", "pan"},
                {"Space, S, − +", "pause, step, speed"},
                {"R, N", "reset, new map"},
                {"Tab, 0-9", "switch scene"},
                {"Drop a file", "open a .map or .yaml"}};
    for (size_t i = 0; i < COUNT_OF(list); i++) {
        const point at = left_of(take(brush, &room, LINE));
        draw_text(brush, BODY, at, LEFT, INK_TEXT, list[i].input);
        draw_text(brush, BODY, (point){at.x + 102 * brush->unit, at.y}, LEFT, INK_QUIET,
                  list[i].effect);
    }
}

void draw_panel(app *it, painter *brush) {
    report told = {.map = app_picture(it)};
    it->stage->describe(it, &told);

    const box map = app_map_area(it),
              panel = {map.width, map.y, it->size.x - map.width, map.height};
    draw_box(&brush->page, panel, INK_PANEL);
    draw_box(&brush->page, (box){panel.x, 0, 1, it->size.y}, INK_RULE);
    box room = box_grown(panel, -PADDING * it->unit);
    room.y = BAR_HEIGHT * it->unit;
    draw_tools(it, brush, take(brush, &room, BUTTON_HEIGHT));
    draw_rule(brush, &room);
    draw_headline(it, brush, take(brush, &room, HEADLINE_HEIGHT), &told);
    draw_chart(brush, take(brush, &room, CHART_HEIGHT), &it->world->timings);
    draw_rule(brush, &room);
    draw_figures(it, brush, take(brush, &room, FIGURES_HEIGHT), &told);
    draw_rule(brush, &room);
    draw_legend(brush, take(brush, &room, LEGEND_HEIGHT), &told);
    draw_rule(brush, &room);
    draw_controls(it, brush, room);
}
