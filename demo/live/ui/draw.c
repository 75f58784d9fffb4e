#include "live/ui/draw.h"

/* They fade in as cells grow large enough to count. */
static void draw_cell_lines(const app *it, canvas *page) {
    const double cell = it->view.scale, opacity = MIN((cell / it->unit - 8) / 40, 0.3);
    if (opacity <= 0) return;
    const box map = to_pixel_box(it->view, (box){0, 0, it->world->width, it->world->height});
    for (int32_t x = 0; x < it->world->width; x++)
        draw_box(page, (box){map.x + x * cell, map.y, 1, map.height}, faded(INK_BACKDROP, opacity));
    for (int32_t y = 0; y < it->world->height; y++)
        draw_box(page, (box){map.x, map.y + y * cell, map.width, 1}, faded(INK_BACKDROP, opacity));
}

bool draw_app(app *it, painter *brush) {
    canvas *const page = &brush->page;
    const rp_rect whole = {0, 0, page->width, page->height};
    const map_picture map = app_picture(it);
    page->clip = rect_overlap(box_pixels(app_map_area(it)), whole);
    if (!draw_map(page, it->view, &map)) return false;
    draw_cell_lines(it, page);
    draw_worked_tiles(it, page);
    if (!draw_index(it, page)) return false;
    it->stage->draw(it, page);
    draw_cell_card(it, brush, &map);
    draw_messages(it, brush);

    page->clip = whole;
    it->button_count = 0;
    draw_bar(it, brush);
    draw_panel(it, brush);
    return true;
}
