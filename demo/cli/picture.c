#include "cli/picture.h"

#include "common/robot_picture.h"

#include <math.h>
#include <stdlib.h>

constexpr int USUAL_SIDE = 1200;
constexpr int LONGEST_SIDE = 4096;
constexpr int MARGIN = 16;

bool frame_picture(double width, double height, bool y_up, canvas *page, viewport *view,
                   problem *why) {
    const double side = MAX(width, height);
    const double scale =
        side > LONGEST_SIDE ? LONGEST_SIDE / side : MAX(floor(USUAL_SIDE / side), 1);
    const box area = {MARGIN, MARGIN, ceil(width * scale), ceil(height * scale)};
    *view = viewport_fitting(area, width, height, y_up);
    return canvas_resize(page, (int32_t)area.width + 2 * MARGIN,
                         (int32_t)area.height + 2 * MARGIN) ||
           fail_with(why, RP_OUT_OF_MEMORY);
}

bool draw_robot_map(const input *file, map_picture map, canvas *page, viewport *view,
                    problem *why) {
    if (!frame_picture(file->width, file->height, true, page, view, why)) return false;
    const size_t count = (size_t)file->width * (size_t)file->height;
    uint8_t *const marks = malloc(count);
    if (!marks) return fail_with(why, RP_OUT_OF_MEMORY);
    rp_grid_read(map.grid, rp_grid_bounds(map.grid), marks, (size_t)file->width);
    for (size_t i = 0; i < count; i++) {
        const bool is_blocked = marks[i] == RP_BLOCKED;
        const bool by_sensor = map.marks && (map.marks[i] != MARK_SEEN || !is_blocked);
        marks[i] = by_sensor ? map.marks[i] : mark_of_occupancy(file->cells[i]);
    }
    map.marks = marks;
    const bool drawn = draw_map(page, *view, &map);
    free(marks);
    return drawn || fail_with(why, RP_OUT_OF_MEMORY);
}

static bool draw_trip(const scenery *shown, canvas *page, viewport view, problem *why) {
    const input *const file = shown->search->on;
    const int32_t side = MAX(page->width, page->height);
    const double size = MAX((double)side / USUAL_SIDE, 1);
    const size_t count = shown->path ? shown->path->count : 0;
    point *const on_map = calloc(count + 1, sizeof *on_map);
    if (!on_map) return fail_with(why, RP_OUT_OF_MEMORY);
    for (size_t i = 0; i < count; i++)
        on_map[i] = file->format->locate(file, shown->path->items[i]);
    draw_path(page, view, on_map, count, 2.5 * size, INK_PATH);
    free(on_map);
    if (shown->to)
        draw_goal(page, to_pixel(view, file->format->locate(file, *shown->to)), 8 * size);
    if (shown->from)
        draw_start(page, to_pixel(view, file->format->locate(file, *shown->from)), 7 * size);
    return true;
}

bool save_picture(const scenery *shown, problem *why) {
    const input *const file = shown->search->on;
    if (!file->asked->picture) return true;
    canvas page = {};
    viewport view;
    const bool saved = file->format->draw(shown, &page, &view, why) &&
                       draw_trip(shown, &page, view, why) &&
                       canvas_save_png(&page, file->asked->picture, why);
    canvas_destroy(&page);
    return saved;
}
