/* Each shape covers a pixel by how far the pixel's centre lies inside its edge. */
#include "common/canvas.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_PNG
#include <png.h>

#include "common/save_file.h"
#endif

bool canvas_resize(canvas *page, int32_t width, int32_t height) {
    free(page->pixels);
    *page = (canvas){calloc((size_t)width * (size_t)height, sizeof(colour)), width, height,
                     .clip = {0, 0, width, height}};
    return page->pixels;
}

void canvas_destroy(canvas *page) { free(page->pixels); }

#ifdef HAVE_PNG
/* The whole file, which the caller frees; or null where memory runs out. */
static void *encode_png(const canvas *page, png_alloc_size_t *size) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)page->width,
                       .height = (png_uint_32)page->height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST}; /* half the time, for some larger files */
    const size_t count = (size_t)page->width * (size_t)page->height;
    *size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *const samples = malloc(3 * count), *const file = malloc(*size);
    for (size_t i = 0; samples && i < count; i++)
        for (size_t part = 0; part < 3; part++)
            samples[3 * i + part] = (uint8_t)(page->pixels[i] >> (16 - 8 * part));
    const bool encoded =
        samples && file && png_image_write_to_memory(&image, file, size, 0, samples, 0, nullptr);
    free(samples);
    if (encoded) return file;
    free(file);
    return nullptr;
}
#endif

bool canvas_save_png(const canvas *page, const char *path, problem *why) {
#ifdef HAVE_PNG
    png_alloc_size_t size = 0;
    void *const file = encode_png(page, &size);
    if (!file) return fail_with(why, RP_OUT_OF_MEMORY);
    const bool saved = save_file(path, file, size) ||
                       FAIL_USAGE(why, "%s cannot be written: %s", path, strerror(errno));
    free(file);
    return saved;
#else
    (void)page;
    return FAIL(why, RP_UNSUPPORTED, "%s cannot be written: this build lacks libpng or POSIX",
                path);
#endif
}

static int32_t nearest_pixel(double at) { return round_down(clamp(at, -1e8, 1e8) + 0.5); }

rp_rect box_pixels(box area) {
    const int32_t x = nearest_pixel(area.x), y = nearest_pixel(area.y);
    return (rp_rect){x, y, nearest_pixel(area.x + area.width) - x,
                     nearest_pixel(area.y + area.height) - y};
}

static rp_rect pixels_near(const canvas *page, box area) {
    return rect_overlap(box_pixels(box_grown(area, 1)), page->clip);
}

static uint32_t opacity_of(colour ink) { return 256 - (ink >> 24) - (ink >> 31); }

/* `depth` is how far inside the shape the pixel's centre lies. */
static void cover(canvas *page, int32_t x, int32_t y, double depth, colour ink) {
    if (depth <= -0.5) return;
    colour *const pixel = &page->pixels[cell_index((rp_cell){x, y}, page->width)];
    *pixel = mix(*pixel, ink, (uint32_t)(MIN(depth + 0.5, 1) * opacity_of(ink)));
}

static void fill_run(canvas *page, int32_t y, int32_t begin, int32_t end, colour ink) {
    colour *const row = &page->pixels[cell_index((rp_cell){0, y}, page->width)];
    const uint32_t opacity = opacity_of(ink);
    if (opacity == 256)
        for (int32_t x = begin; x < end; x++) row[x] = ink;
    else
        for (int32_t x = begin; x < end; x++) row[x] = mix(row[x], ink, opacity);
}

void draw_box(canvas *page, box area, colour ink) {
    const rp_rect rect = rect_overlap(box_pixels(area), page->clip);
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        fill_run(page, y, rect.x, rect.x + rect.width, ink);
}

void draw_frame(canvas *page, box area, double thickness, colour ink) {
    const box inner = box_grown(area, -thickness);
    draw_box(page, (box){area.x, area.y, area.width, thickness}, ink);
    draw_box(page, (box){area.x, inner.y + inner.height, area.width, thickness}, ink);
    draw_box(page, (box){area.x, inner.y, thickness, inner.height}, ink);
    draw_box(page, (box){inner.x + inner.width, inner.y, thickness, inner.height}, ink);
}

/* The pixels of a row that are within `radius` of a box that is `dy` away, cut to the clip. */
static void find_run(const canvas *page, box core, double radius, double dy, int32_t *begin,
                     int32_t *end) {
    const double reach = radius > dy ? sqrt(radius * radius - dy * dy) : -core.width / 2;
    const double left = page->clip.x, right = left + page->clip.width;
    *begin = (int32_t)clamp(core.x - reach + 0.5, left, right);
    *end = (int32_t)clamp(core.x + core.width + reach + 0.5, left, right);
}

void draw_rounded_box(canvas *page, box area, double radius, colour ink) {
    const rp_rect rect = pixels_near(page, area);
    const box core = box_grown(area, -radius);
    for (int32_t y = rect.y; rect.width > 0 && y < rect.y + rect.height; y++) {
        const double dy = fabs(y + 0.5 - clamp(y + 0.5, core.y, core.y + core.height));
        int32_t begin = 0, end = 0, solid_begin = 0, solid_end = 0;
        find_run(page, core, radius + 0.5, dy, &begin, &end);
        find_run(page, core, radius - 0.5, dy, &solid_begin, &solid_end);
        fill_run(page, y, solid_begin, solid_end, ink);
        for (int32_t x = begin; x < end; x++) {
            if (x >= solid_begin && x < solid_end) x = solid_end;
            const double dx = x + 0.5 - clamp(x + 0.5, core.x, core.x + core.width);
            if (x < end) cover(page, x, y, radius - length(dx, dy), ink);
        }
    }
}

void draw_disc(canvas *page, point centre, double radius, colour ink) {
    draw_rounded_box(page, box_round(centre, radius), radius, ink);
}

void draw_ring(canvas *page, point centre, double radius, double thickness, colour ink) {
    const rp_rect rect = pixels_near(page, box_round(centre, radius + thickness / 2));
    const double hole = MAX(radius - thickness / 2 - 1, 0);
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++) {
            const double dx = x + 0.5 - centre.x, dy = y + 0.5 - centre.y;
            if (dx * dx + dy * dy >= hole * hole)
                cover(page, x, y, thickness / 2 - fabs(length(dx, dy) - radius), ink);
        }
}

void draw_line(canvas *page, point from, point to, double thickness, colour ink) {
    const double dx = to.x - from.x, dy = to.y - from.y, reach = thickness / 2 + 1;
    const double per_square = 1 / MAX(dx * dx + dy * dy, 1e-9);
    const box bounds = {MIN(from.x, to.x), MIN(from.y, to.y), fabs(dx), fabs(dy)};
    const rp_rect rect = pixels_near(page, box_grown(bounds, thickness / 2));
    /* Each row meets the line within this distance of where it crosses the line's middle. */
    const double half_run = fabs(dy) < 1 ? 1e8 : reach * length(dx, dy) / fabs(dy);
    for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
        const double down = y + 0.5 - from.y;
        const double middle = from.x + (fabs(dy) < 1 ? 0 : down * dx / dy);
        const int32_t end = MIN(nearest_pixel(middle + half_run), rect.x + rect.width);
        for (int32_t x = MAX(nearest_pixel(middle - half_run), rect.x); x < end; x++) {
            const double across = x + 0.5 - from.x;
            const double along = clamp((across * dx + down * dy) * per_square, 0, 1);
            cover(page, x, y, thickness / 2 - length(across - along * dx, down - along * dy), ink);
        }
    }
}

void draw_plank(canvas *page, point from, point to, double thickness, colour ink) {
    const double span = MAX(distance(from, to), 1e-9);
    const point middle = between(from, to, 0.5);
    const point way = {(to.x - from.x) / span, (to.y - from.y) / span};
    const rp_rect rect = pixels_near(page, box_round(middle, length(span, thickness) / 2));
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++) {
            const double dx = x + 0.5 - middle.x, dy = y + 0.5 - middle.y;
            const double from_end = span / 2 - fabs(dx * way.x + dy * way.y);
            const double from_side = thickness / 2 - fabs(dy * way.x - dx * way.y);
            cover(page, x, y, MIN(from_end, from_side), ink);
        }
}
