#include "common/coverage_picture.h"

#include "common/map_files.h"

static colour ink_of(uint8_t occupancy, uint8_t state, colour left) {
    if (occupancy == NEVER_SEEN) return INK_WALL;
    if (occupancy >= LIKELY_OCCUPIED) return INK_WALL_EDGE;
    const colour inks[] = {[RP_NOT_FLOOR] = INK_BACKDROP,
                           [RP_LEFT] = left,
                           [RP_SWEPT] = INK_SWEPT,
                           [RP_OUT_OF_REACH] = INK_OUT_OF_REACH};
    return inks[state];
}

void draw_floor(canvas *page, viewport view, const rp_costmap *map, const uint8_t *states,
                colour left) {
    const uint8_t *const occupancy = map->data;
    const rp_rect whole = {0, 0, map->width, map->height};
    for (int32_t y = page->clip.y; y < page->clip.y + page->clip.height; y++) {
        for (int32_t x = page->clip.x; x < page->clip.x + page->clip.width; x++) {
            const rp_cell pixel = {x, y}, cell = cell_at(to_map(view, centre_of(pixel)));
            const size_t at = cell_index(cell, map->width);
            page->pixels[cell_index(pixel, page->width)] =
                rect_holds(whole, cell) ? ink_of(occupancy[at], states[at], left) : INK_BACKDROP;
        }
    }
}

void draw_route(canvas *page, viewport view, const rp_costmap *map, const rp_coverage_path *route,
                double thickness) {
    double gone = 0;
    for (size_t i = 1; i < route->count; i++) {
        const rp_pose from = route->poses[i - 1], to = route->poses[i];
        draw_line(page, to_pixel(view, pose_on_map(map, from)),
                  to_pixel(view, pose_on_map(map, to)), thickness,
                  ramp_colour(0.75 * gone / route->length));
        gone += length(to.x - from.x, to.y - from.y);
    }
}
