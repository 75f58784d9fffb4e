/* The picture of `replan cover`. */
#include "cli/cover.h"
#include "cli/picture.h"
#include "common/coverage_picture.h"

/* Whole pixels to a cell: enough to tell lanes apart that are `lane` cells wide, if they fit. */
static double picture_zoom(const rp_costmap *map, double lane) {
    constexpr double least_side = 1200;
    constexpr double most_side = 4096;
    constexpr double least_lane = 14;
    const double side = MAX(map->width, map->height);
    const double wanted = ceil(MAX(least_side / side, least_lane / lane));
    return MAX(MIN(wanted, floor(most_side / side)), 1);
}

/* The route's colours in order, in the margin under the map. */
static void draw_order_key(canvas *page) {
    const int32_t width = page->width / 3;
    for (int32_t x = 0; x < width; x++)
        draw_box(page, (box){width + x, page->height - 11, 1, 6}, order_colour((double)x / width));
    draw_start(page, (point){width, page->height - 8}, 5);
}

bool save_cover_picture(const input *file, cover_job *it, problem *why) {
    if (!file->asked->picture) return true;
    enum { INK_SWATH = 0x12262e, INK_MISSED = 0xe5383b };
    const rp_costmap *const map = &file->costmap;
    const double tool = isnan(it->def.tool_width) ? 2 * it->def.radius : it->def.tool_width;
    const double lane = (tool - it->def.overlap) / map->resolution, zoom = picture_zoom(map, lane);
    canvas page = {};
    viewport view;
    if (!frame_picture(zoom * file->width, zoom * file->height, true, &page, &view, why))
        return false;
    view.scale *= zoom;
    draw_box(&page, (box){0, 0, page.width, page.height}, INK_BACKDROP);
    mark_swath(map, &it->route, tool, it->states);
    draw_floor(&page, view, map, it->states, INK_MISSED, INK_SWATH);
    draw_walls(&page, view, map, it->states);
    draw_ordered_route(&page, view, map, &it->route, lane * view.scale);
    draw_start(&page, to_pixel(view, pose_on_map(map, it->dock)), 7);
    draw_order_key(&page);
    const bool saved = canvas_save_png(&page, file->asked->picture, why);
    canvas_destroy(&page);
    return saved;
}
