#include "live/sim/terrain.h"

rp_rect lay_shape(world *it, shape where, material with) {
    const rp_rect bounds = shape_bounds(where, world_bounds(it));
    for (int32_t y = bounds.y; y < bounds.y + bounds.height; y++) {
        const rp_rect row = shape_row(where, y, bounds);
        for (int32_t x = row.x; x < row.x + row.width; x++)
            it->terrain[cell_index((rp_cell){x, y}, it->width)] = it->navigation->values[with];
    }
    return bounds;
}

rp_rect lay_stroke(world *it, point from, point to, double radius, material with) {
    const int dabs = 1 + (int)(2 * distance(from, to) / radius);
    for (int i = 0; i <= dabs; i++)
        lay_shape(it, disc(between(from, to, (double)i / dabs), radius), with);
    return shape_bounds((shape){box_between(from, to), radius}, world_bounds(it));
}

void lay_border(world *it, double thickness) {
    lay_box(it, (box){0, 0, it->width, thickness}, WALL);
    lay_box(it, (box){0, it->height - thickness, it->width, thickness}, WALL);
    lay_box(it, (box){0, 0, thickness, it->height}, WALL);
    lay_box(it, (box){it->width - thickness, 0, thickness, it->height}, WALL);
}

/* From 0 to 1. */
static double scramble(uint64_t bits) {
    bits = (bits ^ bits >> 31) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 29) * UINT64_C(0xd6e8feb86659fd93);
    return (double)((bits ^ bits >> 32) >> 11) / (double)(UINT64_C(1) << 53);
}

double world_random(world *it, double low, double high) {
    it->random += UINT64_C(0x9e3779b97f4a7c15);
    return low + (high - low) * scramble(it->random);
}

static double ease(double share) { return share * share * (3 - 2 * share); }

/* Random at whole coordinates, and smooth between them. */
static double noise(uint64_t salt, point at) {
    const rp_cell corner = cell_at(at);
    const double across = ease(at.x - corner.x), down = ease(at.y - corner.y);
    double sum = 0;
    for (uint64_t x = 0; x < 2; x++)
        for (uint64_t y = 0; y < 2; y++)
            sum += (x ? across : 1 - across) * (y ? down : 1 - down) *
                   scramble(salt + ((uint64_t)corner.x + x) * 65537 + (uint64_t)corner.y + y);
    return sum;
}

void lay_blobs(world *it, double size, double level, material with) {
    const uint64_t salt = (uint64_t)world_random(it, 0, 1e15);
    for (int32_t y = 0; y < it->height; y++)
        for (int32_t x = 0; x < it->width; x++) {
            /* Turned, so that the lattice does not show. */
            const point coarse = {(0.8 * x + 0.6 * y) / size, (0.8 * y - 0.6 * x) / size};
            const point fine = {2.3 * x / size, 2.3 * y / size};
            if (0.75 * noise(salt, coarse) + 0.25 * noise(~salt, fine) > level)
                it->terrain[cell_index((rp_cell){x, y}, it->width)] = it->navigation->values[with];
        }
}
