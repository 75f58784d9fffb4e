#include "coverage/zones.h"

constexpr double FARTHEST_CORNER = 1e9; /* in metres, so that none overflows in cells */

const char *rp_zones_error(const rp_coverage_zone *zones, size_t count) {
    if (count > 0 && !zones) return "the zones are null";
    size_t room = RP_MAX_ZONE_CORNERS;
    for (size_t i = 0; i < count; i++) {
        if (!zones[i].corners || zones[i].count < 3) return "a zone has fewer than 3 corners";
        if (zones[i].count > room) return "the zones have over 4096 corners";
        room -= zones[i].count;
        for (const rp_pose *at = zones[i].corners; at < zones[i].corners + zones[i].count; at++)
            if (!(fabs(at->x) <= FARTHEST_CORNER && fabs(at->y) <= FARTHEST_CORNER))
                return "a zone's corner is NaN, or over 1e9 metres from the origin";
    }
    return nullptr;
}

rp_status rp_polygons_init(rp_polygons *all, rp_memory *memory, const rp_coverage_zone *zones,
                           size_t count) {
    *all = (rp_polygons){.memory = memory};
    if (count == 0) return RP_OK;
    size_t corners = 0;
    for (size_t i = 0; i < count; i++) corners += zones[i].count;
    if (!RP_ARRAY_ASSIGN(memory, all->zones, zones, count) ||
        !RP_ARRAY_RESERVE(memory, all->corners, corners) ||
        !RP_ARRAY_RESERVE(memory, all->points, corners) ||
        !RP_ARRAY_RESERVE(memory, all->crossings, corners))
        return RP_OUT_OF_MEMORY;
    for (size_t i = 0; i < count; i++) {
        all->zones.items[i].corners = all->corners.items + all->corners.count;
        for (size_t corner = 0; corner < zones[i].count; corner++)
            all->corners.items[all->corners.count++] = zones[i].corners[corner];
        all->keep_out_count += zones[i].keep_out;
    }
    return RP_OK;
}

void rp_polygons_destroy(rp_polygons *all) {
    if (!all->memory) return;
    RP_ARRAY_RELEASE(all->memory, all->zones);
    RP_ARRAY_RELEASE(all->memory, all->corners);
    RP_ARRAY_RELEASE(all->memory, all->points);
    RP_ARRAY_RELEASE(all->memory, all->crossings);
    rp_raster_destroy(&all->mask, all->memory);
    rp_raster_destroy(&all->fenced, all->memory);
}

/* Sets the cells of a row that hold any x from one to the other. */
static void fill_run(const rp_raster *cells, int32_t y, double from, double to, uint8_t value) {
    const int32_t first = (int32_t)rp_clamped(floor(from), 0, cells->width);
    const int32_t end = (int32_t)rp_clamped(floor(to) + 1, 0, cells->width);
    if (first < end) memset(rp_raster_at(cells, (rp_cell){first, y}), value, (size_t)(end - first));
}

static double x_at(rp_vector a, rp_vector b, double y) {
    return a.x + (b.x - a.x) * rp_clamped((y - a.y) / (b.y - a.y), 0, 1);
}

static void add_crossing(rp_polygons *all, const rp_raster *cells, double x) {
    const rp_heap_entry entry = {.key = (int64_t)rp_clamped(floor(x + 0.5), 0, cells->width)};
    rp_heap_sift_up(&all->crossings, all->crossings.count++, entry);
}

static double take_crossing(rp_polygons *all) {
    const int64_t column = all->crossings.items[0].key;
    rp_heap_pop(&all->crossings);
    return (double)column;
}

static void paint_row(rp_polygons *all, const rp_coverage_zone *zone, const rp_raster *cells,
                      int32_t y, uint8_t value) {
    for (size_t i = 0; i < zone->count; i++) {
        const rp_vector a = all->points.items[i], b = all->points.items[(i + 1) % zone->count];
        if (rp_greater(a.y, b.y) < y || rp_lesser(a.y, b.y) >= y + 1) continue;
        if ((a.y <= y + 0.5) != (b.y <= y + 0.5)) add_crossing(all, cells, x_at(a, b, y + 0.5));
        if (!zone->keep_out) continue;
        const double low = a.y == b.y ? a.x : x_at(a, b, y);
        const double high = a.y == b.y ? b.x : x_at(a, b, y + 1);
        fill_run(cells, y, rp_lesser(low, high), rp_greater(low, high), value);
    }
    while (all->crossings.count > 0) {
        const double first = take_crossing(all);
        fill_run(cells, y, first, take_crossing(all) - 1, value);
    }
}

static void paint_zones(rp_polygons *all, bool keep_out, const rp_costmap *frame,
                        const rp_raster *cells, uint8_t value) {
    for (size_t i = 0; i < all->zones.count; i++) {
        const rp_coverage_zone *const zone = &all->zones.items[i];
        if (zone->keep_out != keep_out) continue;
        double low = cells->height, high = -1;
        for (size_t corner = 0; corner < zone->count; corner++) {
            const rp_vector point = rp_point_of(frame, zone->corners[corner]);
            all->points.items[corner] = point;
            low = rp_lesser(point.y, low);
            high = rp_greater(point.y, high);
        }
        for (int32_t y = (int32_t)rp_greater(low, 0); y < cells->height && y <= high; y++)
            paint_row(all, zone, cells, y, value);
    }
}

static rp_status make_mask(rp_polygons *all, const rp_costmap *map) {
    rp_raster_destroy(&all->mask, all->memory);
    rp_raster_destroy(&all->fenced, all->memory);
    all->frame = (rp_costmap){};
    if (!rp_raster_init(&all->mask, all->memory, map->width, map->height, 0) ||
        !rp_raster_init(&all->fenced, all->memory, map->width, map->height, 0))
        return RP_OUT_OF_MEMORY;
    all->frame = *map;
    memset(all->mask.block, 0, rp_raster_size(&all->mask));
    paint_zones(all, true, map, &all->mask, RP_COST_UNKNOWN); /* the same byte in both formats */
    return RP_OK;
}

rp_status rp_fence_off(rp_polygons *all, rp_costmap *map) {
    if (all->keep_out_count == 0) return RP_OK;
    if (!rp_same_frame(&all->frame, map)) RP_TRY(make_mask(all, map));
    uint8_t *restrict const fenced = all->fenced.block;
    const uint8_t *restrict const mask = all->mask.block, *restrict const given = map->data;
    const size_t size = rp_raster_size(&all->mask);
    for (size_t i = 0; i < size; i++) fenced[i] = given[i] | mask[i];
    map->data = fenced;
    return RP_OK;
}

void rp_paint_wanted(rp_polygons *all, const rp_costmap *frame, const rp_raster *cells,
                     uint8_t value) {
    paint_zones(all, false, frame, cells, value);
    for (int32_t y = 0; all->zones.count == all->keep_out_count && y < cells->height; y++)
        fill_run(cells, y, 0, cells->width, value);
}
