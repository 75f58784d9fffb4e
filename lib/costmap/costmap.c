#include "costmap/costmap.h"

#include <string.h>

#include "costmap/frame.h"

enum {
    BAND_BYTES = 1 << 14, /* of rows compared at once, which is as fast as comparing them all */
    CHUNK = 16,           /* cells compared at once, to find where in a row it changed */
    UNKNOWN_WEIGHT = 253  /* as NavFn has it */
};

static size_t area_of(const rp_costmap *map) { return (size_t)map->width * (size_t)map->height; }

/* The caller's bytes, then their costs, and then a strip for inflation to read past the end. */
static size_t layers_size(size_t area) { return 2 * area + RP_STRIP; }

/* From cells of the costmap to those of the grid, with `sign` 1; or back, with -1. */
static rp_rect shifted(const rp_inflated_map *map, rp_rect rect, int32_t sign) {
    const rp_rect bounds = map->weights.grid->bounds;
    return (rp_rect){rect.x + sign * bounds.x, rect.y + sign * bounds.y, rect.width, rect.height};
}

rp_status rp_inflated_map_init(rp_inflated_map *map, const rp_cost_rules *rules,
                               rp_memory *memory) {
    map->rules = *rules;
    map->memory = memory;
    rp_grid_def grid = rp_grid_defaults();
    grid.width = grid.height = 1;
    grid.weights = &(const uint8_t){RP_BLOCKED};
    grid.allocator = memory->allocator;
    return rp_derived_init(&map->weights, memory, &grid);
}

void rp_inflated_map_destroy(rp_inflated_map *map) {
    rp_derived_destroy(&map->weights);
    rp_release(map->memory, map->given, layers_size(area_of(&map->costs)), 1);
}

/* Costs to weights. */

/* As NavFn: trunc(50 + 0.8 cost). */
static uint8_t weight_of(uint8_t cost, uint8_t unknown_weight) {
    const uint8_t graded = (uint8_t)(RP_FREE_WEIGHT + (uint16_t)(cost * 205) / 256);
    const uint8_t other = cost == RP_COST_UNKNOWN ? unknown_weight : (uint8_t)RP_BLOCKED;
    return cost < RP_COST_INSCRIBED ? graded : other;
}

static void derive_weights(const void *context, rp_rect rect, uint8_t *weights) {
    const rp_inflated_map *const map = context;
    rp_inflate(&map->inflation, &map->costs, shifted(map, rect, -1), weights);
    const uint8_t unknown = map->rules.unknown == RP_UNKNOWN_DEAR ? UNKNOWN_WEIGHT : RP_BLOCKED;
    for (int32_t y = 0; y < rect.height; y++, weights += RP_PATCH_SIDE)
        for (int32_t x = 0; x < rect.width; x++) weights[x] = weight_of(weights[x], unknown);
}

/* The caller's bytes to costs. */

/* The inverse of how Nav2 publishes a costmap. */
static uint8_t cost_of_occupancy(int byte) {
    if (byte == 0) return RP_COST_FREE;
    if (byte <= 98) return (uint8_t)(1 + ((byte - 1) * 251 + 96) / 97);
    if (byte == 99) return RP_COST_INSCRIBED;
    return byte == UINT8_MAX ? RP_COST_UNKNOWN : RP_COST_LETHAL;
}

static void translate(const rp_inflated_map *map, const uint8_t *given, uint8_t *costs,
                      size_t count) {
    if (!map->translated) return;
    for (size_t i = 0; i < count; i++) costs[i] = map->cost_of[given[i]];
}

static void set_format(rp_inflated_map *map, rp_costmap_format format) {
    map->format = format;
    for (int byte = 0; byte <= UINT8_MAX; byte++)
        map->cost_of[byte] = format == RP_OCCUPANCY ? cost_of_occupancy(byte) : (uint8_t)byte;
    if (map->rules.unknown == RP_UNKNOWN_FREE) map->cost_of[UINT8_MAX] = RP_COST_FREE;
    map->translated = format == RP_OCCUPANCY || map->rules.unknown == RP_UNKNOWN_FREE;
}

/* Finding what changed. */

static bool moves_an_obstacle(const rp_inflated_map *map, const uint8_t *before,
                              const uint8_t *after, size_t count) {
    for (size_t i = 0; i < count; i++)
        if ((map->cost_of[before[i]] == RP_COST_LETHAL) !=
            (map->cost_of[after[i]] == RP_COST_LETHAL))
            return true;
    return false;
}

/* Takes in part of a row, of which at least one cell has changed. */
static void take_run(rp_inflated_map *map, rp_rect run, const uint8_t *latest) {
    uint8_t *given = map->given + (ptrdiff_t)run.y * map->costs.width + run.x;
    if (map->inflation.reach > 0) { /* each cell trimmed spares a column of inflation */
        for (; *given == *latest; given++, latest++, run.x++) run.width--;
        while (given[run.width - 1] == latest[run.width - 1]) run.width--;
    }
    const size_t count = (size_t)run.width;
    const bool far_reaching =
        map->inflation.reach > 0 && moves_an_obstacle(map, given, latest, count);
    rp_derived_touch(&map->weights, shifted(map, run, 1), far_reaching ? map->inflation.reach : 0);
    memcpy(given, latest, count);
    translate(map, latest, given + area_of(&map->costs), count);
}

static bool chunks_differ(const uint8_t *a, const uint8_t *b, int32_t left) {
    return left >= CHUNK ? memcmp(a, b, CHUNK) != 0 : memcmp(a, b, (size_t)left) != 0;
}

static void take_row(rp_inflated_map *map, rp_rect row, const uint8_t *latest) {
    const uint8_t *const given = map->given + (ptrdiff_t)row.y * map->costs.width + row.x;
    /* One call passes over all that is left, which is most often the same. */
    for (int32_t x = 0; memcmp(given + x, latest + x, (size_t)(row.width - x)) != 0;) {
        while (!chunks_differ(given + x, latest + x, row.width - x)) x += CHUNK;
        const int32_t first = x;
        do x = RP_MIN(x + CHUNK, row.width);
        while (chunks_differ(given + x, latest + x, row.width - x));
        take_run(map, (rp_rect){row.x + first, row.y, x - first, 1}, latest + first);
    }
}

void rp_inflated_map_sync_window(rp_inflated_map *map, rp_rect window, const uint8_t *data,
                                 size_t stride) {
    const bool whole_rows = window.width == map->costs.width && stride == (size_t)window.width;
    const int32_t band = whole_rows ? BAND_BYTES / window.width + 1 : window.height;
    for (int32_t top = 0; top < window.height; top += band) {
        const int32_t end = RP_MIN(top + band, window.height);
        if (whole_rows && memcmp(map->given + (size_t)(window.y + top) * stride,
                                 data + (size_t)top * stride, (size_t)(end - top) * stride) == 0)
            continue;
        for (int32_t y = top; y < end; y++)
            take_row(map, (rp_rect){window.x, window.y + y, window.width, 1},
                     data + (size_t)y * stride);
    }
    rp_derived_refresh(&map->weights, derive_weights, map);
}

/* Following the costmap's frame. */

static const char *costmap_error(const rp_costmap *map) {
    if (!map || !map->data) return "the costmap or its data is null";
    if ((unsigned)map->format > RP_OCCUPANCY) return "the costmap's format is not a known one";
    if (map->width <= 0 || map->height <= 0) return "the costmap's width or height is not positive";
    if (!isnormal(map->resolution) || map->resolution < 0)
        return "the resolution is not a positive number";
    if (!rp_pose_is_finite(map->origin)) return "the costmap's origin is NaN or infinite";
    /* Past this, a double cannot place a point to within a millionth of a cell. */
    if (fmax(fabs(map->origin.x), fabs(map->origin.y)) / map->resolution > 4e9 ||
        !isfinite(map->resolution * 1e10))
        return "the costmap's origin is too far off for its resolution";
    return NULL;
}

rp_status rp_inflated_map_check(const rp_inflated_map *map, const rp_costmap *latest,
                                const char **why) {
    *why = costmap_error(latest);
    if (*why) return RP_INVALID_ARGUMENT;
    if (RP_MAX(latest->width, latest->height) > RP_GRID_MAX_SIDE ||
        (int64_t)latest->width * latest->height > RP_GRID_MAX_CELLS)
        *why = "the costmap has more cells than a grid may";
    else if (rp_inflation_reach(&map->rules, latest->resolution) > RP_ROBOT_MAX_INFLATION)
        *why = "the radius or inflation_radius is over 127 cells";
    return *why ? RP_TOO_LARGE : RP_OK;
}

/* Where the latest costmap lies among the grid's cells; false if it is on another scale, or turned,
 * or too far off. A move by part of a cell is rounded, which is sound since whatever then differs
 * is taken as a change. */
static bool locate(const rp_inflated_map *map, const rp_costmap *latest, rp_rect *bounds) {
    *bounds = (rp_rect){0, 0, latest->width, latest->height};
    if (!map->given || latest->resolution != map->costs.resolution ||
        latest->origin.yaw != map->costs.origin.yaw)
        return false;
    const rp_point move = rp_point_of(&map->costs, latest->origin);
    const rp_rect before = map->weights.grid->bounds;
    const double x = before.x + round(move.x), y = before.y + round(move.y);
    const double limit = RP_GRID_MAX_COORDINATE - RP_GRID_MAX_SIDE;
    if (!(fabs(x) < limit && fabs(y) < limit)) return false;
    bounds->x = (int32_t)x;
    bounds->y = (int32_t)y;
    return true;
}

/* Moves the cells that two layouts share. The layers may be the same memory. */
static void move_layer(const uint8_t *from, rp_rect before, uint8_t *to, rp_rect after) {
    const rp_rect both = rp_rect_clip(before, 0, after);
    for (int32_t i = 0; i < both.height; i++) {
        const int32_t y = both.y + (after.y >= before.y ? i : both.height - 1 - i);
        memmove(to + (ptrdiff_t)(y - after.y) * after.width + (both.x - after.x),
                from + (ptrdiff_t)(y - before.y) * before.width + (both.x - before.x),
                (size_t)both.width);
    }
}

/* Cells that are new to the map are left with any byte, and the cost that goes with it. */
static rp_status set_bounds(rp_inflated_map *map, rp_rect after) {
    const rp_rect before = map->weights.grid->bounds;
    const size_t old_area = area_of(&map->costs), area = (size_t)after.width * (size_t)after.height;
    const bool same_size = after.width == map->costs.width && after.height == map->costs.height;
    if (same_size && rp_same_rect(before, after)) return RP_OK;
    uint8_t *const given =
        same_size ? map->given : rp_allocate_zeroed(map->memory, layers_size(area), 1);
    if (!given) return RP_OUT_OF_MEMORY;

    const rp_status status = rp_derived_set_bounds(&map->weights, after, map->inflation.reach);
    if (status != RP_OK) {
        if (!same_size) rp_release(map->memory, given, layers_size(area), 1);
        return status;
    }
    if (map->given) {
        move_layer(map->given, before, given, after);
        if (map->translated) move_layer(map->given + old_area, before, given + area, after);
    }
    if (!same_size) rp_release(map->memory, map->given, layers_size(old_area), 1);
    map->given = given;
    return RP_OK;
}

rp_status rp_inflated_map_sync(rp_inflated_map *map, const rp_costmap *latest, bool *continuous) {
    rp_rect bounds;
    *continuous = locate(map, latest, &bounds);
    RP_TRY(set_bounds(map, bounds));
    const size_t area = area_of(latest);
    const bool comparable = *continuous && latest->format == map->format;
    if (!comparable) set_format(map, latest->format);
    map->costs = *latest;
    map->costs.data = map->translated ? map->given + area : map->given;
    map->costs.format = RP_NAV2_COSTS;

    if (comparable) {
        rp_inflated_map_sync_window(map, (rp_rect){0, 0, latest->width, latest->height},
                                    latest->data, (size_t)latest->width);
        return RP_OK;
    }
    rp_inflation_init(&map->inflation, &map->rules, latest->resolution);
    memcpy(map->given, latest->data, area);
    translate(map, map->given, map->given + area, area);
    rp_derived_touch(&map->weights, bounds, 0);
    rp_derived_refresh(&map->weights, derive_weights, map);
    return RP_OK;
}

/* Reading it. */

void rp_inflated_map_read_costs(const rp_inflated_map *map, uint8_t *costs) {
    const rp_rect whole = {0, 0, map->costs.width, map->costs.height};
    for (int32_t y = 0; y < whole.height; y += RP_PATCH_SIDE) {
        for (int32_t x = 0; x < whole.width; x += RP_PATCH_SIDE) {
            const rp_rect rect =
                rp_rect_clip((rp_rect){x, y, RP_PATCH_SIDE, RP_PATCH_SIDE}, 0, whole);
            uint8_t patch[RP_PATCH_SIDE * RP_PATCH_SIDE];
            rp_inflate(&map->inflation, &map->costs, rect, patch);
            for (ptrdiff_t row = 0; row < rect.height; row++)
                memcpy(costs + (y + row) * whole.width + x, patch + row * RP_PATCH_SIDE,
                       (size_t)rect.width);
        }
    }
}

bool rp_inflated_map_cell(const rp_inflated_map *map, rp_pose point, rp_cell *cell) {
    if (!rp_costmap_cell(&map->costs, point, cell)) return false;
    cell->x += map->weights.grid->bounds.x;
    cell->y += map->weights.grid->bounds.y;
    return true;
}
