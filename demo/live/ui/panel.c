/* The panel on the right. Each part draws at the top of `room`, and takes its height from that. */
#include "live/ui/draw.h"

#include <inttypes.h>

constexpr int PADDING = 16;
constexpr int RAMP_STEPS = 48;

static const control keyboard_help[] = {
    {"Wheel, F", "zoom, fit"},
    {"Middle drag", "pan (or the arrow keys)"},
    {"Space S  − +", "pause, step, speed"},
    {"R, N", "reset, new map"},
    {"Tab, 0-9", "scene"},
    {"Drop a file", "open a .map or .yaml"},
    {nullptr, nullptr},
};

const char *algorithm_title(rp_algorithm algorithm) {
    switch (algorithm) {
    case RP_AUTO: return "Automatic";
    case RP_DSTAR_LITE: return "D* Lite";
    case RP_DSTAR_LITE_PER_NODE: return "D* Lite by node";
    case RP_ASTAR: return "A*";
    case RP_DIJKSTRA: return "Dijkstra";
    case RP_HIERARCHICAL: return "Hierarchical";
    default: return rp_algorithm_name(algorithm);
    }
}

box take(const painter *brush, box *room, double units) {
    const box taken = {room->x, room->y, room->width, round(units * brush->unit)};
    room->y += taken.height;
    return taken;
}

static point left_of(box line) { return (point){line.x, line.y + line.height / 2}; }

static point right_of(box line) { return (point){line.x + line.width, line.y + line.height / 2}; }

void draw_rule(painter *brush, box *room) {
    const box line = take(brush, room, 21);
    draw_box(&brush->page, (box){line.x, left_of(line).y, line.width, 1}, INK_RULE);
}

void draw_figure(painter *brush, box line, const char *name, colour ink, const char *value) {
    draw_text(brush, BODY, left_of(line), LEFT, INK_QUIET, name);
    draw_text(brush, STRONG, right_of(line), RIGHT, ink, value);
}

void draw_count(painter *brush, box *room, const char *name, uint64_t count) {
    label value;
    (void)snprintf(value.text, sizeof value.text, "%" PRIu64, count);
    draw_figure(brush, take(brush, room, FIGURE_LINE), name, INK_TEXT, value.text);
}

void draw_measure(painter *brush, box *room, const char *name, double value, const char *unit) {
    label text;
    (void)snprintf(text.text, sizeof text.text, "%.2f %s", value, unit);
    draw_figure(brush, take(brush, room, FIGURE_LINE), name, INK_TEXT, text.text);
}

void draw_tick_times(const app *it, painter *brush, box *room, double chart_height) {
    const box line = take(brush, room, 52);
    const point at = left_of(line);
    const label mean = duration_label(mean_seconds(recent_tally(&it->world->timings)));
    const double width = draw_text(brush, FIGURE, at, LEFT, INK_REPAIR, mean.text);
    draw_text(brush, BODY, (point){at.x + width + 10 * brush->unit, at.y}, LEFT, INK_TEXT,
              "a tick");
    draw_chart(brush, take(brush, room, chart_height), &it->world->timings);
    draw_rule(brush, room);
}

static void draw_headline(painter *brush, box *room, tally recent) {
    const double ratio = mean_astar_seconds(recent) / mean_seconds(recent);
    label figure = {"–"};
    if (isfinite(ratio))
        (void)snprintf(figure.text, sizeof figure.text, "%.*f×", ratio < 9.95, ratio);
    const box line = take(brush, room, 52);
    const point at = left_of(line);
    const double u = brush->unit;
    const double width =
        draw_text(brush, FIGURE, at, LEFT, ratio < 1 ? INK_ASTAR : INK_REPAIR, figure.text);
    const double x = at.x + MAX(width + 10 * u, 128 * u);
    draw_text(brush, BODY, (point){x, at.y - 8 * u}, LEFT, INK_TEXT, "the speed of");
    draw_text(brush, BODY, (point){x, at.y + 9 * u}, LEFT, INK_TEXT, "A* from scratch");
}

static void draw_race(app *it, painter *brush, box *room) {
    const timings *const all = &it->world->timings;
    const tally recent = recent_tally(all);
    draw_headline(brush, room, recent);
    draw_chart(brush, take(brush, room, 112), all);
    take(brush, room, 6);
    const label ours = duration_label(mean_seconds(recent));
    const label theirs = duration_label(mean_astar_seconds(recent));
    label name;
    (void)snprintf(name.text, sizeof name.text, "%s, mean",
                   algorithm_title(it->def.method.algorithm));
    draw_figure(brush, take(brush, room, FIGURE_LINE),
                10 * recent.astar_count < 9 * recent.count ? "A* from scratch, sampled"
                                                           : "A* from scratch, mean",
                INK_ASTAR, theirs.text);
    draw_figure(brush, take(brush, room, FIGURE_LINE), name.text, INK_REPAIR, ours.text);
    const label refresh =
        duration_label(it->world->driver.index ? mean_index_seconds(recent) : NAN);
    draw_figure(brush, take(brush, room, FIGURE_LINE), "Of that, the index's refresh", INK_TEXT,
                refresh.text);
}

static void draw_method(app *it, painter *brush, box *room) {
    const method how = it->def.method;
    const box line = take(brush, room, 31);
    box button = {line.x, line.y, round(line.width / 2 - 2 * it->unit), round(26 * it->unit)};
    draw_button(it, brush, button, algorithm_title(how.algorithm), true,
                (order){NEXT_ALGORITHM, 0});
    button.x += line.width - button.width;
    const char *const landmarks = uses_landmarks(how) ? "Landmarks on"
                                  : how.landmarks     ? "Landmarks idle"
                                                      : "Landmarks off";
    draw_button(it, brush, button, landmarks, uses_landmarks(how), (order){TOGGLE_LANDMARKS, 0});
}

static label quality_label(const navigator *driver) {
    if (driver->status != RP_OK) return (label){"–"};
    if (driver->stats.quality == RP_OPTIMAL) return (label){"optimal"};
    label it = {"any path"};
    if (driver->stats.quality == RP_WITHIN_FACTOR)
        (void)snprintf(it.text, sizeof it.text, "within %.3f×",
                       rounded_bound(driver->stats.factor));
    return it;
}

static void draw_answer(const navigator *driver, painter *brush, box *room) {
    label cost = {"none"}, work;
    if (driver->status == RP_PENDING)
        cost = is_indexing(driver) ? (label){"indexing"} : (label){"searching"};
    if (driver->status == RP_OK) (void)snprintf(cost.text, sizeof cost.text, "%.1f", driver->cost);
    (void)snprintf(work.text, sizeof work.text, "%" PRIu64, driver->stats.work);
    draw_figure(brush, take(brush, room, FIGURE_LINE), "Cost of the path", INK_TEXT, cost.text);
    const label quality = quality_label(driver);
    draw_figure(brush, take(brush, room, FIGURE_LINE), "Quality", INK_TEXT, quality.text);
    draw_figure(brush, take(brush, room, FIGURE_LINE),
                driver->stats.from_scratch ? "Work, from scratch" : "Work, repairing", INK_TEXT,
                work.text);
}

void draw_ramp(painter *brush, box *room, const char *name) {
    const box names = take(brush, room, FIGURE_LINE), ramp = take(brush, room, 9);
    draw_text(brush, BODY, left_of(names), LEFT, INK_QUIET, name);
    draw_text(brush, SMALL, right_of(names), RIGHT, INK_QUIET, "near → far");
    const double step = ramp.width / RAMP_STEPS;
    for (int i = 0; i < RAMP_STEPS; i++)
        draw_box(&brush->page, (box){ramp.x + i * step, ramp.y, step, ramp.height},
                 ramp_colour((double)i / RAMP_STEPS));
    take(brush, room, 7);
}

void draw_swatches(painter *brush, box *room, const swatch *entries, size_t count) {
    const double u = brush->unit;
    box line = {};
    for (size_t i = 0; i < count; i++) {
        if (i % 2 == 0) line = take(brush, room, FIGURE_LINE);
        const point at = {line.x + (i % 2 ? line.width / 2 : 0), left_of(line).y};
        const box square = {at.x, at.y - 6 * u, 12 * u, 12 * u};
        draw_box(&brush->page, square, entries[i].ink);
        draw_frame(&brush->page, square, 1, entries[i].edge);
        draw_text(brush, BODY, (point){at.x + 20 * u, at.y}, LEFT, INK_QUIET, entries[i].name);
    }
}

static void draw_legend(painter *brush, box *room) {
    static const swatch entries[] = {{0x2c3a2c, INK_REPAIR, "last repair"},
                                     {INK_GROUND, INK_CHOSEN, "not searched"},
                                     {INK_WALL, INK_WALL_EDGE, "wall"},
                                     {0x553e28, 0x553e28, "heavy ground"}};
    draw_ramp(brush, room, "g, the cost to the root");
    draw_swatches(brush, room, entries, COUNT_OF(entries));
}

static void draw_index_legend(painter *brush, box *room) {
    const point at = left_of(take(brush, room, FIGURE_LINE));
    const double u = brush->unit, portal = at.x + 102 * u, corridor = at.x + 184 * u;
    draw_landmark(&brush->page, (point){at.x + 6 * u, at.y}, u);
    draw_text(brush, BODY, (point){at.x + 20 * u, at.y}, LEFT, INK_QUIET, "landmark");
    draw_box(&brush->page, box_round((point){portal + 6 * u, at.y}, 1.5 * u), INK_PORTAL);
    draw_text(brush, BODY, (point){portal + 16 * u, at.y}, LEFT, INK_QUIET, "portal");
    draw_frame(&brush->page, box_round((point){corridor + 6 * u, at.y}, 6 * u), 1, INK_CORRIDOR);
    draw_text(brush, BODY, (point){corridor + 20 * u, at.y}, LEFT, INK_QUIET, "corridor");
}

static void draw_controls(painter *brush, box *room, const control *list) {
    for (; list->input; list++) {
        const point at = left_of(take(brush, room, FIGURE_LINE));
        draw_text(brush, BODY, at, LEFT, INK_TEXT, list->input);
        draw_text(brush, BODY, (point){at.x + 98 * brush->unit, at.y}, LEFT, INK_QUIET,
                  list->effect);
    }
}

static void draw_journey_figures(app *it, painter *brush, box *room) {
    draw_race(it, brush, room);
    draw_rule(brush, room);
    draw_method(it, brush, room);
    draw_answer(&it->world->driver, brush, room);
    draw_rule(brush, room);
    draw_legend(brush, room);
    if (it->world->driver.index) draw_index_legend(brush, room);
}

void draw_panel(app *it, painter *brush) {
    const box map = app_map_area(it),
              panel = {map.width, map.y, it->size.x - map.width, map.height};
    draw_box(&brush->page, panel, INK_PANEL);
    draw_box(&brush->page, (box){panel.x, panel.y, 1, panel.height}, INK_RULE);
    box room = box_grown(panel, -PADDING * it->unit);
    draw_paragraph(brush, take(brush, &room, 52), INK_TEXT, it->def.scene->story, true);
    (it->stage->draw_figures ? it->stage->draw_figures : draw_journey_figures)(it, brush, &room);
    draw_rule(brush, &room);
    draw_controls(brush, &room, it->stage->mouse_help);
    draw_controls(brush, &room, keyboard_help);
}
