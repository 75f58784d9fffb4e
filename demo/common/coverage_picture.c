#include "common/coverage_picture.h"

#include "common/map_files.h"

constexpr colour NO_INK = 0;

/* A free cell's look is its state. */
enum { WALL_LOOK = RP_OUT_OF_REACH + 1, EDGE_LOOK, LOOKS };

/* In widths of a lane. */
constexpr double ARROW_SPACING = 7;
constexpr double SHORTEST_LEG_WITH_ARROW = 1.6;

static bool is_free(const rp_costmap *map, rp_cell cell) {
    return rect_holds((rp_rect){0, 0, map->width, map->height}, cell) &&
           ((const uint8_t *)map->data)[cell_index(cell, map->width)] < LIKELY_OCCUPIED;
}

static int look_of(const rp_costmap *map, const uint8_t *states, rp_cell cell) {
    const size_t at = cell_index(cell, map->width);
    if (is_free(map, cell)) return states[at];
    if (((const uint8_t *)map->data)[at] == NEVER_SEEN) return WALL_LOOK;
    for (int32_t step = -1; step <= 1; step += 2)
        if (is_free(map, (rp_cell){cell.x + step, cell.y}) ||
            is_free(map, (rp_cell){cell.x, cell.y + step}))
            return EDGE_LOOK;
    return WALL_LOOK;
}

/* A box for each run of one colour. */
static void draw_cells(canvas *page, viewport view, const rp_costmap *map, const uint8_t *states,
                       const colour inks[static LOOKS]) {
    const rp_rect seen = cells_in_view(view, page->clip, (rp_rect){0, 0, map->width, map->height});
    for (int32_t y = seen.y; y < seen.y + seen.height; y++)
        for (int32_t x = seen.x, end = x; x < seen.x + seen.width; x = end) {
            const int look = look_of(map, states, (rp_cell){x, y});
            do end++;
            while (end < seen.x + seen.width && look_of(map, states, (rp_cell){end, y}) == look);
            if (inks[look] != NO_INK)
                draw_box(page, to_pixel_box(view, (box){x, y, end - x, 1}), inks[look]);
        }
}

void draw_floor(canvas *page, viewport view, const rp_costmap *map, const uint8_t *states,
                colour left, colour swept) {
    const colour inks[LOOKS] = {
        [RP_LEFT] = left, [RP_SWEPT] = swept, [RP_OUT_OF_REACH] = INK_OUT_OF_REACH};
    draw_cells(page, view, map, states, inks);
}

void draw_walls(canvas *page, viewport view, const rp_costmap *map, const uint8_t *states) {
    static const colour inks[LOOKS] = {[WALL_LOOK] = INK_WALL, [EDGE_LOOK] = INK_WALL_EDGE};
    draw_cells(page, view, map, states, inks);
}

static void sweep_line(const rp_costmap *map, point from, point to, double reach, uint8_t *states) {
    const point way = {to.x - from.x, to.y - from.y};
    const box span = {MIN(from.x, to.x), MIN(from.y, to.y), fabs(way.x), fabs(way.y)};
    const rp_rect near = rect_overlap(box_pixels(box_grown(span, reach + 1)),
                                      (rp_rect){0, 0, map->width, map->height});
    const double square = MAX(way.x * way.x + way.y * way.y, 1e-12);
    for (rp_cell cell = {.y = near.y}; cell.y < near.y + near.height; cell.y++)
        for (cell.x = near.x; cell.x < near.x + near.width; cell.x++) {
            const point at = centre_of(cell);
            const double along = ((at.x - from.x) * way.x + (at.y - from.y) * way.y) / square;
            uint8_t *const state = &states[cell_index(cell, map->width)];
            if (*state == RP_LEFT &&
                distance(at, between(from, to, clamp(along, 0, 1))) <= reach + 1e-6)
                *state = RP_SWEPT;
        }
}

void mark_swath(const rp_costmap *map, const rp_coverage_path *route, double tool_width,
                uint8_t *states) {
    const double width = tool_width / map->resolution;
    for (size_t i = 1; i < route->count; i++) {
        const point from = pose_on_map(map, route->poses[i - 1]);
        const point to = pose_on_map(map, route->poses[i]);
        /* In short pieces, since the box round a long diagonal holds too many cells. */
        const int pieces = 1 + (int)(distance(from, to) / (4 * width));
        for (int piece = 0; piece < pieces; piece++)
            sweep_line(map, between(from, to, (double)piece / pieces),
                       between(from, to, (piece + 1.0) / pieces), width / 2, states);
    }
}

colour order_colour(double share) {
    static const colour stops[] = {0x7aa8ff, 0x4fe3f0, 0x7df58a, 0xfff06a, 0xffb066, 0xff9ee6};
    return along_gradient(stops, COUNT_OF(stops), share);
}

/* `way` is one pixel long. */
static void draw_arrow(canvas *page, point middle, point way, double size, double thickness,
                       colour ink) {
    const point tip = {middle.x + 0.7 * size * way.x, middle.y + 0.7 * size * way.y};
    for (int side = -1; side <= 1; side += 2)
        draw_line(page, tip,
                  (point){tip.x - size * (1.4 * way.x + side * way.y),
                          tip.y - size * (1.4 * way.y - side * way.x)},
                  thickness, ink);
}

void draw_ordered_route(canvas *page, viewport view, const rp_costmap *map,
                        const rp_coverage_path *route, double lane) {
    const double thickness = clamp(lane / 9, 1, 3), arrow = MIN(0.22 * lane, 7);
    const double whole = route->length / map->resolution * view.scale;
    double gone = 0, next_arrow = 0;
    for (size_t i = 1; i < route->count; i++) {
        const point from = to_pixel(view, pose_on_map(map, route->poses[i - 1]));
        const point to = to_pixel(view, pose_on_map(map, route->poses[i]));
        const double leg = distance(from, to);
        const int pieces = (int)ceil(leg / (ARROW_SPACING * lane));
        for (int piece = 0; piece < pieces; piece++) {
            const point begin = between(from, to, (double)piece / pieces);
            const point end = between(from, to, (piece + 1.0) / pieces);
            const double middle = gone + (piece + 0.5) * leg / pieces;
            const colour ink = order_colour(middle / whole);
            draw_line(page, begin, end, thickness, ink);
            if (arrow < 2 || leg < SHORTEST_LEG_WITH_ARROW * lane || middle < next_arrow) continue;
            draw_arrow(page, between(begin, end, 0.5),
                       (point){(to.x - from.x) / leg, (to.y - from.y) / leg}, arrow, thickness,
                       ink);
            next_arrow = middle + ARROW_SPACING * lane / 2;
        }
        gone += leg;
    }
}
