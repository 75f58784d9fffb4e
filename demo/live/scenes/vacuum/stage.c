/* The vacuum scene's part of the panel. */
#include "live/scenes/vacuum/picture.h"

/* Returns the bar's place, with some room above and below it. */
static box take_bar(painter *brush, box *room) {
    const box line = take(brush, room, 20);
    const box bar = {line.x, line.y + round(3 * brush->unit), line.width, round(10 * brush->unit)};
    draw_frame(&brush->page, box_grown(bar, 1), 1, INK_CHOSEN);
    draw_box(&brush->page, bar, INK_UNSWEPT);
    return bar;
}

static void fill_bar(painter *brush, box bar, double from, double to, colour ink) {
    const double begin = clamp(from, 0, 1), end = clamp(to, 0, 1);
    draw_box(&brush->page,
             (box){bar.x + begin * bar.width, bar.y, (end - begin) * bar.width, bar.height}, ink);
}

static void draw_amount(painter *brush, box *room, const char *name, double value, const char *unit,
                        colour ink) {
    label text = {"none"};
    if (isfinite(value)) (void)snprintf(text.text, sizeof text.text, "%.1f %s", value, unit);
    draw_figure(brush, take(brush, room, FIGURE_LINE), name, ink, text.text);
}

static void draw_areas(painter *brush, box *room, rp_coverage_areas areas) {
    draw_amount(brush, room, "Swept", areas.covered, "m²", INK_TEXT);
    draw_amount(brush, room, "Left", areas.left, "m²", INK_TEXT);
    draw_amount(brush, room, "Out of reach", areas.unreachable, "m²", INK_TEXT);
    const box bar = take_bar(brush, room);
    const double whole = areas.covered + areas.left + areas.unreachable;
    fill_bar(brush, bar, 0, areas.covered / whole, INK_SWEPT);
    fill_bar(brush, bar, 1 - areas.unreachable / whole, 1, INK_OUT_OF_REACH);
}

/* The way home is the part of the charge that is spoken for. */
static void draw_battery(painter *brush, box *room, const cleaning *job) {
    draw_amount(brush, room, "Battery, good for", job->range, "m", INK_DOCK);
    draw_amount(brush, room, "Way home", job->way_home, "m", INK_HOMEWARD);
    const box bar = take_bar(brush, room);
    fill_bar(brush, bar, 0, job->range / FULL_RANGE, INK_DOCK);
    if (isfinite(job->way_home)) fill_bar(brush, bar, 0, job->way_home / FULL_RANGE, INK_HOMEWARD);
}

void draw_vacuum_figures(app *it, painter *brush, box *room) {
    static const swatch key[] = {{INK_SWEPT, INK_SWEPT, "swept"},
                                 {INK_STRETCH, INK_STRETCH, "next stretch"},
                                 {INK_UNSWEPT, INK_CHOSEN, "left"},
                                 {INK_ROUTE, INK_CHOSEN, "rest of the route"},
                                 {INK_OUT_OF_REACH, INK_OUT_OF_REACH, "out of reach"},
                                 {INK_HOMEWARD, INK_HOMEWARD, "way home"},
                                 {INK_DOCK, INK_DOCK, "dock"}};
    const cleaning *const job = it->world->state;
    draw_tick_times(it, brush, room, 84);
    draw_figure(brush, take(brush, room, FIGURE_LINE), "The vacuum is",
                job->phase == RP_CLEANING ? INK_TEXT : battery_ink(job),
                is_stranded(job) ? "out of charge" : rp_coverage_phase_name(job->phase));
    draw_areas(brush, room, job->areas);
    draw_battery(brush, room, job);
    draw_count(brush, room, "Charges", job->charges);
    draw_count(brush, room, "Replans", job->plans - (job->plans > 0));
    draw_rule(brush, room);
    draw_swatches(brush, room, key, COUNT_OF(key));
}
