/* The messages that float above the map. */
#include "live/ui/draw.h"

#include <ctype.h>

constexpr double NOTICE_SECONDS = 8;

static void draw_banner(const app *it, painter *brush) {
    const rp_status status = it->world->driver.status;
    if (status == RP_OK || status == RP_PENDING) return;
    const char *const phrase = rp_status_text(status);
    const label text = labelled("%c%s", toupper((unsigned char)phrase[0]), phrase + 1);
    const box area = app_map_area(it);
    const double u = it->unit, width = text_width(brush, HEADING, text.text) + 44 * u;
    const point centre = {area.width / 2, area.y + 52 * u};
    const box pill = {centre.x - width / 2, centre.y - 21 * u, width, 42 * u};
    draw_rounded_box(&brush->page, box_grown(pill, 4 * u), 25 * u, INK_BACKDROP);
    draw_rounded_box(&brush->page, pill, 21 * u, INK_ALARM);
    draw_text(brush, HEADING, centre, CENTRE, INK_PATH, text.text);
}

void draw_card(painter *brush, box area) {
    draw_rounded_box(&brush->page, box_grown(area, brush->unit), 7 * brush->unit, INK_CHOSEN);
    draw_rounded_box(&brush->page, area, 6 * brush->unit, INK_WELL);
}

static void draw_notice(const app *it, painter *brush) {
    if (!it->notice[0] || seconds_since(it->noticed) > NOTICE_SECONDS) return;
    const box area = app_map_area(it);
    const double u = it->unit;
    box text = {.width = MIN(text_width(brush, BODY, it->notice) + 2 * u, area.width - 120 * u)};
    text.height = draw_paragraph(brush, text, INK_TEXT, it->notice, false);
    text.x = (area.width - text.width) / 2;
    text.y = area.y + area.height - 44 * u - text.height;
    draw_card(brush, box_grown(text, 12 * u));
    draw_paragraph(brush, text, INK_TEXT, it->notice, true);
}

void draw_messages(const app *it, painter *brush) {
    draw_banner(it, brush);
    draw_notice(it, brush);
}
