#include "live/ui/report.h"

#include "live/ui/draw.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>

/* Labels */

label labelled(const char *format, ...) {
    label it;
    va_list values;
    va_start(values, format);
    /* NOLINTNEXTLINE(clang-analyzer-security.VAList): it does not know C23's va_start */
    (void)vsnprintf(it.text, sizeof it.text, format, values);
    va_end(values);
    return it;
}

label duration_label(double seconds) {
    if (!isfinite(seconds)) return (label){"–"};
    const bool brief = seconds < 0.9995e-3;
    const double value = seconds * (brief ? 1e6 : 1e3);
    return labelled("%.*f %s", value < 9.95, value, brief ? "µs" : "ms");
}

label count_label(uint64_t count) { return labelled("%" PRIu64, count); }

label amount_label(double amount, const char *unit) {
    return isfinite(amount) ? labelled("%.1f %s", amount, unit) : (label){"none"};
}

/* Symbols */

void patch_symbol(canvas *page, box square, colour ink) {
    draw_box(page, box_grown(square, 1), INK_CHOSEN);
    draw_box(page, square, ink);
}

void wall_symbol(canvas *page, box square, colour ink) {
    draw_box(page, square, ink);
    draw_frame(page, square, 1, INK_WALL_EDGE);
}

void frame_symbol(canvas *page, box square, colour ink) { draw_frame(page, square, 1, ink); }

void dot_symbol(canvas *page, box square, colour ink) {
    draw_disc(page, box_centre(square), 0.4 * square.width, ink);
}

void ring_symbol(canvas *page, box square, colour ink) {
    draw_ring(page, box_centre(square), 0.42 * square.width, square.width / 8, ink);
}

void line_symbol(canvas *page, box square, colour ink) {
    const double y = box_centre(square).y;
    draw_line(page, (point){square.x, y}, (point){square.x + square.width, y}, square.width / 5,
              ink);
}

void unit_symbol(canvas *page, box square, colour) {
    draw_start(page, box_centre(square), 0.42 * square.width);
}

void goal_symbol(canvas *page, box square, colour) {
    draw_goal(page, box_centre(square), 0.42 * square.width);
}

static void tile_symbol(canvas *page, box square, colour ink) {
    if (ink == INK_REPAIR) draw_box(page, square, faded(ink, WORK_TINT));
    draw_frame(page, square, round(square.width / 6), ink);
}

/* The report */

void add_button(report *out, char key, const char *title, bool chosen) {
    assert(out->button_count < MOST_SCENE_BUTTONS);
    out->buttons[out->button_count++] =
        (button){labelled("%s (%c)", title, key), {SCENE_KEY, key}, .chosen = chosen};
}

void add_coloured_figure(report *out, const char *name, label value, colour ink) {
    assert(out->figure_count < MOST_FIGURES);
    out->figures[out->figure_count++] = (typeof(*out->figures)){name, value, ink};
}

void add_figure(report *out, const char *name, label value) {
    add_coloured_figure(out, name, value, INK_TEXT);
}

void add_symbol(report *out, const char *name, symbol_painter *draw, colour ink) {
    assert(out->symbol_count < MOST_SYMBOLS);
    out->symbols[out->symbol_count++] = (typeof(*out->symbols)){name, draw, ink};
}

void add_cell(report *out, const char *name, uint8_t weight, mark with) {
    const bool is_wall = weight == RP_BLOCKED && with == MARK_NONE;
    add_symbol(out, name, is_wall ? wall_symbol : patch_symbol,
               cell_colour(&out->map, weight, with));
}

void add_ground(report *out, uint8_t heavy) {
    add_cell(out, out->ramp ? "not searched" : "open ground", out->map.lightest, MARK_NONE);
    add_cell(out, "heavy ground", heavy, MARK_NONE);
    add_cell(out, "wall", RP_BLOCKED, MARK_NONE);
}

void add_search(report *out, const search_watch *search, bool repairs) {
    if (search->has_costs)
        out->ramp = search->from_unit ? "Cost from the unit" : "Cost to the goal";
    if (repairs) add_symbol(out, "last repair", tile_symbol, INK_REPAIR);
    if (repairs || search->has_costs) add_symbol(out, "new search", tile_symbol, INK_FROM_SCRATCH);
}
