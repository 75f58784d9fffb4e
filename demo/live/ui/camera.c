/* Where the map lies in the window. */
#include "live/ui/app.h"

constexpr int MAP_MARGIN = 8;
constexpr int LARGEST_CELL = 64;

box app_map_area(const app *it) {
    const double top = round((BAR_HEIGHT + CAPTION_HEIGHT) * it->unit);
    return (box){0, top, it->size.x - round(PANEL_WIDTH * it->unit), it->size.y - top};
}

static viewport fitted_view(const app *it) {
    const world *const on = it->world;
    box area = box_grown(app_map_area(it), -MAP_MARGIN * it->unit);
    const double scale = viewport_fitting(area, on->width, on->height, false).scale;
    if (floor(scale) > 0.9 * scale) { /* whole pixels look sharper, and are worth a little room */
        const double width = on->width * floor(scale), height = on->height * floor(scale);
        area = (box){round(area.x + (area.width - width) / 2),
                     round(area.y + (area.height - height) / 2), width, height};
    }
    return viewport_fitting(area, on->width, on->height, on->navigation->y_up);
}

void app_fit_view(app *it) {
    it->view = fitted_view(it);
    it->view_moved = false;
}

void app_resize(app *it, point size) {
    it->size = size;
    it->unit = MAX(floor(20 * MIN(size.x / LAYOUT_WIDTH, size.y / LAYOUT_HEIGHT)) / 20, 0.25);
    if (it->world && !it->view_moved) app_fit_view(it);
}

void app_pan(app *it, point by) {
    it->view.origin = (point){it->view.origin.x + by.x, it->view.origin.y + by.y};
    it->view_moved = true;
}

void app_zoom(app *it, double factor) {
    const double fitted = fitted_view(it).scale;
    const point fixed = to_map(it->view, it->pointer);
    it->view.scale =
        clamp(it->view.scale * factor, fitted / 2, MAX(LARGEST_CELL * it->unit, fitted));
    const point strayed = to_pixel(it->view, fixed);
    app_pan(it, (point){it->pointer.x - strayed.x, it->pointer.y - strayed.y});
}
