/* A map is drawn a row of pixels at a time, each pixel looking its colour up by the cell's kind and
 * by the shade of its g. So the cost goes by the canvas and the search, however large the map. */
#include "common/map_picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr int SHADES = 256; /* shade 0 is for cells with no g */
constexpr int SHADES_PER_BAND = 8;
constexpr int WEIGHT_LEVELS = 24;
constexpr int WALL_FLAG = 1 << 24;

/* A cell's kind is its mark, if it has one, or else one of these. */
constexpr int KIND_WALL = MARK_COUNT;
constexpr int KIND_GROUND = KIND_WALL + 1;
constexpr int KIND_COUNT = KIND_GROUND + WEIGHT_LEVELS;

typedef struct map_painter {
    const map_picture *map;
    rp_rect bounds; /* of the grid */
    rp_rect window; /* the cells in view, counted from the grid's first */
    rp_rect pixels; /* where they lie */
    int32_t skip;   /* shades are kept for one column and row in 2 to this power */
    size_t shades_across;
    uint8_t *shades;
    int32_t *column_of; /* for each pixel across: its column in the window */
    colour *spare_row;
    uint8_t *kinds; /* of a row of the window */
    uint8_t kind_of_weight[UINT8_MAX + 1];
    colour colours[KIND_COUNT][SHADES];
} map_painter;

viewport viewport_fitting(box area, double width, double height, bool y_up) {
    const double scale = MIN(area.width / width, area.height / height);
    const double rise = (y_up ? -height : height) * scale;
    return (viewport){
        {area.x + (area.width - width * scale) / 2, area.y + (area.height - rise) / 2},
        scale,
        y_up};
}

box to_pixel_box(viewport view, box on_map) {
    const point corner = to_pixel(view, (point){on_map.x, on_map.y + view.y_up * on_map.height});
    return (box){corner.x, corner.y, on_map.width * view.scale, on_map.height * view.scale};
}

/* It has no green, which is left for repairs. */
colour ramp_colour(double share) {
    static const colour stops[] = {0x22a3c4, 0x2278c0, 0x3352b4, 0x4d3ba0, 0x5f2f86};
    return along_gradient(stops, COUNT_OF(stops), share);
}

colour cost_colour(const map_picture *map, double share) {
    return mix(mix(ramp_colour(share), INK_GROUND, 40), INK_GROUND, map->dimming);
}

static colour colour_of(int kind, colour ground) {
    switch (kind) {
    case MARK_UNSEEN: return mix(ground, INK_UNKNOWN, 140);
    case MARK_UNSEEN_WALL: return mix(ground, INK_WALL, 216);
    case MARK_UNKNOWN: return INK_UNKNOWN;
    case MARK_NO_OBSTACLE: return INK_OUT_OF_REACH;
    case MARK_COVERED: return ground;
    case KIND_WALL: return INK_WALL | WALL_FLAG;
    default: return mix(ground, INK_HEAVY, (uint32_t)MAX(kind - KIND_GROUND, 0) * 6);
    }
}

static uint8_t kind_of_weight(const map_picture *map, int weight) {
    if (weight == RP_BLOCKED) return KIND_WALL;
    const double share = (double)(weight - map->lightest) / (map->heaviest - map->lightest);
    return (uint8_t)(KIND_GROUND + (WEIGHT_LEVELS - 1) * sqrt(clamp(share, 0, 1)));
}

static void mix_colours(map_painter *brush) {
    for (int shade = 0; shade < SHADES; shade++) {
        const colour ink = cost_colour(brush->map, (double)shade / SHADES);
        const colour banded = mix(ink, INK_GROUND, shade / SHADES_PER_BAND % 2 ? 26 : 0);
        for (int kind = 0; kind < KIND_COUNT; kind++)
            brush->colours[kind][shade] = colour_of(kind, shade ? banded : INK_GROUND);
    }
    for (int weight = 0; weight <= UINT8_MAX; weight++)
        brush->kind_of_weight[weight] = kind_of_weight(brush->map, weight);
}

bool read_search_tile(const map_picture *map, size_t index, rp_tile_state *tile) {
    return map->game ? rp_game_inspect_tile(map->game, map->order, index, tile)
                     : rp_grid_planner_inspect_tile(map->planner, index, tile);
}

static void shade_tile(map_painter *brush, const rp_tile_state *tile) {
    const rp_cell corner = {tile->corner.x - brush->bounds.x, tile->corner.y - brush->bounds.y};
    const int32_t left = corner.x + brush->map->shift - brush->window.x;
    const int32_t top = corner.y + brush->map->shift - brush->window.y;
    const rp_rect part = rect_overlap((rp_rect){left, top, RP_TILE_SIDE, RP_TILE_SIDE},
                                      (rp_rect){0, 0, brush->window.width, brush->window.height});
    const float per_cost = (float)((SHADES - 1) / MAX(brush->map->farthest, 1));
    const int32_t skip = brush->skip, stride = 1 << skip;
    for (int32_t y = part.y; y < part.y + part.height; y += stride) {
        uint8_t shades[RP_TILE_SIDE];
        for (int x = 0; x < RP_TILE_SIDE; x++) {
            const float g = tile->g[y - top][x], shade = 1 + g * per_cost;
            shades[x] = (uint8_t)((int32_t)MIN(shade, SHADES - 1) * (g < INFINITY));
        }
        uint8_t *const row = &brush->shades[(size_t)(y >> skip) * brush->shades_across];
        for (int32_t x = part.x; x < part.x + part.width; x += stride)
            row[x >> skip] = shades[x - left];
    }
}

/* Written without branches, so that compilers do many cells at once. */
static uint8_t marked(uint8_t kind, uint8_t with) {
    const bool ignored = (with == MARK_NONE) | (with == MARK_SEEN) |
                         ((with == MARK_NO_OBSTACLE) & (kind != KIND_WALL));
    return ignored ? kind : with;
}

colour cell_colour(const map_picture *map, uint8_t weight, mark with) {
    return colour_of(marked(kind_of_weight(map, weight), (uint8_t)with), INK_GROUND) & 0xffffff;
}

/* `y` counts from the top of the window. */
static void read_kinds(map_painter *brush, int32_t y) {
    const rp_rect window = brush->window, bounds = brush->bounds;
    uint8_t *const kinds = brush->kinds;
    rp_grid_read(brush->map->grid,
                 (rp_rect){bounds.x + window.x, bounds.y + window.y + y, window.width, 1}, kinds,
                 (size_t)window.width);
    for (int32_t x = 0; x < window.width; x++) kinds[x] = brush->kind_of_weight[kinds[x]];
    if (!brush->map->marks) return;
    const uint8_t *const marks =
        &brush->map->marks[cell_index((rp_cell){window.x, window.y + y}, bounds.width)];
    for (int32_t x = 0; x < window.width; x++) kinds[x] = marked(kinds[x], marks[x]);
}

static void paint_row(const map_painter *brush, int32_t y, colour *row) {
    const int32_t skip = brush->skip, width = brush->pixels.width;
    const uint8_t *const shades = &brush->shades[(size_t)(y >> skip) * brush->shades_across];
    for (int32_t i = 0; i < width; i++) {
        const int32_t x = brush->column_of[i];
        row[i] = brush->colours[brush->kinds[x]][shades[x >> skip]];
    }
}

/* Outlines walls, which are the pixels with a flag, so that they stand out on any colour. */
static void outline_row(colour *restrict row, const colour *restrict above,
                        const colour *restrict below, colour *restrict copy, int32_t width) {
    memcpy(copy + 1, row, (size_t)width * sizeof *row);
    copy[0] = row[0];
    copy[width + 1] = row[width - 1];
    for (int32_t x = 0; x < width; x++) {
        const colour inner = above[x] & below[x] & copy[x] & copy[x + 2];
        row[x] = copy[x + 1] & ~inner & WALL_FLAG ? INK_WALL_EDGE | WALL_FLAG : copy[x + 1];
    }
}

/* The column or row, counted from `first`, that holds a coordinate. */
static int32_t index_within(double at, int32_t first, int32_t count) {
    return (int32_t)clamp(at - first, 0, count - 1);
}

static void paint_rows(map_painter *brush, canvas *page, viewport view) {
    const rp_rect pixels = brush->pixels, window = brush->window;
    for (int32_t i = 0; i < pixels.width; i++)
        brush->column_of[i] =
            index_within(to_map(view, (point){pixels.x + i + 0.5, 0}).x, window.x, window.width);

    const ptrdiff_t pitch = page->width;
    colour *const top = &page->pixels[cell_index((rp_cell){pixels.x, pixels.y}, page->width)];
    for (int32_t i = 0, last_y = -1; i < pixels.height; i++) {
        colour *const row = top + i * pitch;
        const int32_t y =
            index_within(to_map(view, (point){0, pixels.y + i + 0.5}).y, window.y, window.height);
        if (y == last_y) {
            memcpy(row, row - pitch, (size_t)pixels.width * sizeof *row);
        } else {
            read_kinds(brush, y);
            paint_row(brush, y, row);
        }
        last_y = y;
        if (i >= 2) outline_row(row - pitch, row - 2 * pitch, row, brush->spare_row, pixels.width);
    }
}

rp_rect cells_in_view(viewport view, rp_rect pixels, rp_rect bounds) {
    const point a = to_map(view, (point){pixels.x, pixels.y});
    const point b = to_map(view, (point){pixels.x + pixels.width, pixels.y + pixels.height});
    const box seen = {a.x, MIN(a.y, b.y), b.x - a.x, fabs(b.y - a.y)};
    return rect_overlap(box_pixels(box_grown(seen, 1)),
                        (rp_rect){0, 0, bounds.width, bounds.height});
}

static void fill_round(canvas *page, rp_rect hole) {
    const double width = page->width, right = hole.x + hole.width, bottom = hole.y + hole.height;
    draw_box(page, (box){0, 0, width, hole.y}, INK_BACKDROP);
    draw_box(page, (box){0, bottom, width, page->height}, INK_BACKDROP);
    draw_box(page, (box){0, hole.y, hole.x, hole.height}, INK_BACKDROP);
    draw_box(page, (box){right, hole.y, width, hole.height}, INK_BACKDROP);
}

bool draw_map(canvas *page, viewport view, const map_picture *map) {
    map_painter brush = {.map = map, .bounds = rp_grid_bounds(map->grid)};
    const box whole = {0, 0, brush.bounds.width, brush.bounds.height};
    brush.pixels = rect_overlap(box_pixels(to_pixel_box(view, whole)), page->clip);
    brush.window = cells_in_view(view, brush.pixels, brush.bounds);
    fill_round(page, brush.pixels);
    if (rect_is_empty(brush.pixels) || rect_is_empty(brush.window)) return true;

    while ((2 << brush.skip) * view.scale < 1.5) brush.skip++;
    const size_t across = (size_t)brush.window.width;
    brush.shades_across = (across >> brush.skip) + 1;
    brush.shades = calloc(brush.shades_across, ((size_t)brush.window.height >> brush.skip) + 1);
    brush.column_of = calloc((size_t)brush.pixels.width, sizeof *brush.column_of);
    brush.kinds = calloc(across, 1);
    brush.spare_row = calloc((size_t)brush.pixels.width + 2, sizeof(colour));
    const bool ready = brush.shades && brush.column_of && brush.kinds && brush.spare_row;
    if (ready) {
        mix_colours(&brush);
        rp_tile_state tile;
        for (size_t i = 0; read_search_tile(map, i, &tile); i++) shade_tile(&brush, &tile);
        paint_rows(&brush, page, view);
    }
    free(brush.shades);
    free(brush.column_of);
    free(brush.kinds);
    free(brush.spare_row);
    return ready;
}

static bool runs_straight_on(point a, point b, point c) {
    const point first = {b.x - a.x, b.y - a.y}, second = {c.x - b.x, c.y - b.y};
    return fabs(first.x * second.y - first.y * second.x) < 1e-6 &&
           first.x * second.x + first.y * second.y > 0;
}

static void draw_legs(canvas *page, viewport view, const point *path, size_t count,
                      double thickness, colour ink) {
    for (size_t from = 0, to = 1; to < count; to++) {
        if (to + 1 < count && runs_straight_on(path[from], path[to], path[to + 1])) continue;
        draw_line(page, to_pixel(view, path[from]), to_pixel(view, path[to]), thickness, ink);
        from = to;
    }
}

void draw_path(canvas *page, viewport view, const point *path, size_t count, double thickness,
               colour ink) {
    draw_legs(page, view, path, count, 2 * thickness, faded(INK_BACKDROP, 0.45));
    draw_legs(page, view, path, count, thickness, ink);
}

void draw_start(canvas *page, point pixel, double radius) {
    draw_disc(page, pixel, 1.9 * radius, faded(INK_START, 0.2));
    draw_disc(page, pixel, 1.2 * radius, INK_BACKDROP);
    draw_disc(page, pixel, radius, INK_PATH);
    draw_disc(page, pixel, 0.72 * radius, INK_START);
}

void draw_goal(canvas *page, point pixel, double radius) {
    draw_disc(page, pixel, 1.45 * radius, faded(INK_BACKDROP, 0.7));
    draw_ring(page, pixel, 1.05 * radius, 0.35 * radius, INK_GOAL);
    draw_disc(page, pixel, 0.45 * radius, INK_GOAL);
}
