/* Each tick's planning time, on a logarithmic scale from a microsecond to a tenth of a second. */
#include "live/ui/draw.h"

constexpr int LOWEST_POWER = -6;
constexpr int DECADES = 5;

static double height_of(box plot, double seconds) {
    const double share = (log10(MAX(seconds, 1e-9)) - LOWEST_POWER) / DECADES;
    return plot.y + plot.height * (1 - clamp(share, 0, 1));
}

static void draw_scale(painter *brush, box plot) {
    static const char *const marks[] = {"10 µs", "100 µs", "1 ms", "10 ms"};
    for (int i = 0; i < (int)COUNT_OF(marks); i++) {
        const double y = height_of(plot, pow(10, LOWEST_POWER + 1 + i));
        draw_text(brush, SMALL, (point){plot.x - 5 * brush->unit, y}, RIGHT, INK_QUIET, marks[i]);
        draw_box(&brush->page, (box){plot.x, y, plot.width, 1}, INK_RULE);
    }
}

void draw_chart(painter *brush, box area, const timings *all) {
    const double u = brush->unit;
    const box plot = {area.x + 48 * u, area.y + 4 * u, area.width - 54 * u, area.height - 10 * u};
    draw_rounded_box(&brush->page, area, 6 * u, INK_WELL);
    draw_scale(brush, plot);

    const double step = plot.width / SAMPLES_KEPT, bottom = plot.y + plot.height;
    point last_astar = {};
    for (uint64_t age = MIN(all->total.count, SAMPLES_KEPT); age > 0; age--) {
        const sample it = all->samples[(all->total.count - age) % SAMPLES_KEPT];
        const double x = plot.x + plot.width - (double)age * step,
                     top = height_of(plot, it.seconds);
        draw_box(&brush->page, (box){x, top, step, bottom - top}, faded(INK_START, 0.3));
        draw_box(&brush->page, (box){x, top - u, MAX(step, 1), 2 * u}, INK_START);
        if (isnan(it.astar_seconds)) continue;
        const point astar = {x, height_of(plot, it.astar_seconds)};
        draw_line(&brush->page, last_astar.x > 0 ? last_astar : astar, astar, 1.6 * u,
                  INK_FROM_SCRATCH);
        last_astar = astar;
    }
}
