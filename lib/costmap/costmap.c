/* Takes in each costmap: finds what has changed, and follows its frame. */
#include "costmap/costmap.h"

#include <string.h>

#include "costmap/placement.h"

enum {
    BAND_BYTES = 1 << 14, /* of rows compared at once, which is as fast as comparing them all */
    BLOCK = 128,          /* cells compared at once, to find where in a row it changed */
    CHUNK = 16            /* and then within those */
};

static size_t area_of(const rp_costmap *map) { return (size_t)map->width * (size_t)map->height; }

/* The caller's bytes, then their costs, and then a strip for inflation to read past the end. */
static size_t layers_size(size_t area) { return 2 * area + RP_STRIP; }

rp_status rp_inflated_map_init(rp_inflated_map *map, const rp_cost_rules *rules,
                               rp_memory *memory) {
    map->rules = *rules;
    map->memory = memory;
    rp_grid_def grid = rp_grid_defaults();
    grid.width = grid.height = 1;
    grid.weights = &(const uint8_t){RP_BLOCKED};
    grid.allocator = memory->allocator;
    RP_TRY(rp_derived_init(&map->weights, memory, &grid));
    return rules->layers == RP_BOTH_LAYERS ? rp_derived_init(&map->obstacles, memory, &grid)
                                           : RP_OK;
}

void rp_inflated_map_destroy(rp_inflated_map *map) {
    rp_derived_destroy(&map->weights);
    if (map->obstacles.memory) rp_derived_destroy(&map->obstacles);
    rp_release(map->memory, map->given, layers_size(area_of(&map->costs)), 1);
}

/* The caller's bytes to costs. */

/* The inverse of how Nav2 publishes a costmap. */
static uint8_t cost_of_occupancy(const rp_cost_rules *rules, int byte) {
    if (byte == 0) return RP_COST_FREE;
    if (byte == UINT8_MAX) return RP_COST_UNKNOWN;
    if (byte >= (rules->already_inflated ? 100 : rules->lethal_occupancy)) return RP_COST_LETHAL;
    return (uint8_t)(byte == 99 ? RP_COST_INSCRIBED : 1 + ((byte - 1) * 251 + 96) / 97);
}

static void translate(const rp_inflated_map *map, const uint8_t *given, uint8_t *costs,
                      size_t count) {
    if (!map->translated) return;
    for (size_t i = 0; i < count; i++) costs[i] = map->cost_of[given[i]];
}

static void set_format(rp_inflated_map *map, rp_costmap_format format) {
    for (int byte = 0; byte <= UINT8_MAX; byte++)
        map->cost_of[byte] =
            format == RP_OCCUPANCY ? cost_of_occupancy(&map->rules, byte) : (uint8_t)byte;
    if (map->rules.unknown == RP_UNKNOWN_FREE) map->cost_of[UINT8_MAX] = RP_COST_FREE;
    if (map->rules.unknown == RP_UNKNOWN_BLOCKED) map->cost_of[UINT8_MAX] = RP_COST_LETHAL;
    map->may_be_inscribed = memchr(map->cost_of, RP_COST_INSCRIBED, sizeof map->cost_of);
    map->translated = format == RP_OCCUPANCY || !rp_unknown_is_costly(&map->rules);
}

/* Finding what changed. */

/* Notes a change to some cells of the grid, which their weights feel so far away. */
static void touch(rp_inflated_map *map, rp_rect changed, int32_t reach) {
    map->edits++;
    rp_derived_touch(&map->weights, changed, reach);
    if (map->obstacles.grid) rp_derived_touch(&map->obstacles, changed, 0);
}

/* How many cells away a change to some is felt. */
static int32_t reach_of_change(const rp_inflated_map *map, const uint8_t *before,
                               const uint8_t *after, size_t count) {
    int32_t reach = 0;
    for (size_t i = 0; i < count && reach < map->inflation.reach; i++) {
        const uint8_t was = map->cost_of[before[i]], is = map->cost_of[after[i]];
        if ((was == RP_COST_LETHAL) != (is == RP_COST_LETHAL)) return map->inflation.reach;
        if ((was == RP_COST_UNKNOWN) != (is == RP_COST_UNKNOWN))
            reach = map->inflation.unknown_reach;
    }
    return reach;
}

/* Waiving obstacles. */

void rp_inflated_map_waive(rp_inflated_map *map, rp_cell cell, bool waive) {
    const size_t area = area_of(&map->costs);
    uint8_t *const costs = map->given + area;
    if (!map->translated) {
        map->translated = true;
        map->costs.data = memcpy(costs, map->given, area);
    }
    const rp_rect own = rp_shifted(map, (rp_rect){cell.x, cell.y, 1, 1}, 1);
    if (waive) map->waived = rp_rect_union(map->waived, own);
    const ptrdiff_t index = (ptrdiff_t)cell.y * map->costs.width + cell.x;
    const uint8_t cost = waive ? RP_COST_FREE : map->cost_of[map->given[index]];
    if (costs[index] != cost) touch(map, own, map->inflation.reach);
    costs[index] = cost;
}

void rp_inflated_map_waive_none(rp_inflated_map *map) {
    if (rp_rect_is_empty(map->waived)) return;
    const rp_rect rect = rp_shifted(map, map->waived, -1);
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++)
            rp_inflated_map_waive(map, (rp_cell){x, y}, false);
    map->waived = (rp_rect){};
    rp_inflated_map_refresh_after_sync(map);
}

/* Taking in changes. */

/* Takes in part of a row, of which at least one cell has changed. */
static void take_run(rp_inflated_map *map, rp_rect run, const uint8_t *latest) {
    uint8_t *given = map->given + (ptrdiff_t)run.y * map->costs.width + run.x;
    if (map->inflation.reach > 0) { /* each cell trimmed spares a column of inflation */
        for (; *given == *latest; given++, latest++, run.x++) run.width--;
        /* NOLINTNEXTLINE(*ArrayBound): it stops at the cell that has changed */
        while (given[run.width - 1] == latest[run.width - 1]) run.width--;
    }
    const size_t count = (size_t)run.width;
    const rp_rect cells = rp_shifted(map, run, 1);
    touch(map, cells, reach_of_change(map, given, latest, count));
    if (!rp_rect_is_empty(map->waived) && !rp_rect_is_empty(rp_rect_clip(cells, 0, map->waived))) {
        for (int32_t i = 0; i < run.width; i++) {
            if (given[i] == latest[i]) continue;
            given[i] = latest[i];
            rp_inflated_map_waive(map, (rp_cell){run.x + i, run.y}, false);
        }
        return;
    }
    memcpy(given, latest, count);
    translate(map, latest, given + area_of(&map->costs), count);
}

static bool chunks_differ(const uint8_t *a, const uint8_t *b, int32_t left) {
    return left >= CHUNK ? memcmp(a, b, CHUNK) != 0 : memcmp(a, b, (size_t)left) != 0;
}

/* Written so that compilers compare a vector at a time. */
static bool blocks_differ(const uint8_t *a, const uint8_t *b) {
    uint8_t difference = 0;
    for (ptrdiff_t i = 0; i < BLOCK; i++) difference |= a[i] ^ b[i];
    return difference != 0;
}

static void take_row(rp_inflated_map *map, rp_rect row, const uint8_t *latest) {
    const uint8_t *const given = map->given + (ptrdiff_t)row.y * map->costs.width + row.x;
    /* One call passes over all that is left, which is most often the same. */
    for (int32_t x = 0; memcmp(given + x, latest + x, (size_t)(row.width - x)) != 0;) {
        while (row.width - x > BLOCK && !blocks_differ(given + x, latest + x)) x += BLOCK;
        while (!chunks_differ(given + x, latest + x, row.width - x)) x += CHUNK;
        const int32_t first = x;
        do x = RP_MIN(x + CHUNK, row.width);
        while (chunks_differ(given + x, latest + x, row.width - x));
        take_run(map, (rp_rect){row.x + first, row.y, x - first, 1}, latest + first);
    }
}

void rp_inflated_map_sync_window(rp_inflated_map *map, rp_rect window, const uint8_t *data,
                                 size_t stride) {
    window.x += map->shown_cells.x - map->weights.grid->bounds.x;
    window.y += map->shown_cells.y - map->weights.grid->bounds.y;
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
    rp_inflated_map_refresh_after_sync(map);
}

/* Following the costmap's frame. */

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

/* Both or neither. */
static rp_status move_grids(rp_inflated_map *map, rp_rect after) {
    RP_TRY(rp_derived_reserve(&map->weights, after));
    rp_inflated_map_refresh(map); /* or else the move would make all of it stale */
    map->edits++;
    if (map->obstacles.grid) RP_TRY(rp_derived_set_bounds(&map->obstacles, after, 0));
    return rp_derived_set_bounds(&map->weights, after, map->inflation.reach);
}

/* Whether the waived cells stay on the map, and the move leaves no copy of them where they were. */
static bool keeps_waived(rp_rect waived, rp_rect before, rp_rect after) {
    rp_rect copy = waived;
    copy.x += after.x - before.x;
    copy.y += after.y - before.y;
    return rp_same_rect(rp_rect_clip(waived, 0, after), waived) &&
           rp_same_rect(rp_rect_clip(copy, 0, before), copy);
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

    if (!keeps_waived(map->waived, before, after)) rp_inflated_map_waive_none(map);
    const rp_status status = move_grids(map, after);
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

/* Makes unknown all that lies outside the caller's costmap. */
static void take_padding(rp_inflated_map *map) {
    uint8_t unknown[RP_PATCH_SIDE * RP_PATCH_SIDE];
    memset(unknown, RP_COST_UNKNOWN, sizeof unknown); /* which is the same byte in both formats */
    const rp_strips strips = rp_rect_difference(map->weights.grid->bounds, map->shown_cells);
    for (size_t i = 0; i < RP_COUNT_OF(strips.items); i++) {
        const rp_rect strip = rp_shifted(map, strips.items[i], -1);
        for (int32_t y = strip.y; y < strip.y + strip.height; y++)
            for (int32_t x = 0; x < strip.width; x += (int32_t)sizeof unknown)
                take_row(
                    map,
                    (rp_rect){strip.x + x, y, RP_MIN(strip.width - x, (int32_t)sizeof unknown), 1},
                    unknown);
    }
}

/* Describes the layers, once they and `shown` are in place. */
static void describe_layers(rp_inflated_map *map) {
    const rp_rect bounds = map->weights.grid->bounds, shown = map->shown_cells;
    map->costs = (rp_costmap){map->given,    RP_NAV2_COSTS,         bounds.width,
                              bounds.height, map->shown.resolution, map->shown.origin};
    if (map->translated) map->costs.data = map->given + area_of(&map->costs);
    if (rp_grows(&map->rules))
        map->costs.origin =
            rp_pose_of(&map->shown, (rp_vector){bounds.x - shown.x, bounds.y - shown.y});
}

static void take_afresh(rp_inflated_map *map, const uint8_t *data) {
    const size_t area = area_of(&map->costs), width = (size_t)map->shown.width;
    const rp_rect shown = rp_shifted(map, map->shown_cells, -1);
    rp_inflation_init(&map->inflation, &map->rules, map->shown.resolution);
    if (rp_grows(&map->rules)) memset(map->given, RP_COST_UNKNOWN, area);
    for (ptrdiff_t y = 0; y < shown.height; y++)
        memcpy(map->given + (shown.y + y) * map->costs.width + shown.x, data + (size_t)y * width,
               width);
    translate(map, map->given, map->given + area, area);
    map->waived = (rp_rect){};
    touch(map, map->weights.grid->bounds, 0);
    rp_inflated_map_refresh(map);
}

rp_status rp_inflated_map_sync(rp_inflated_map *map, const rp_costmap *latest, bool *continuous) {
    const rp_placement place = rp_place_costmap(map, latest);
    const bool moved = !rp_same_rect(place.shown, map->shown_cells);
    const bool comparable = place.continuous && latest->format == map->shown.format;
    RP_TRY(set_bounds(map, place.bounds));
    *continuous = place.continuous;
    if (!comparable) set_format(map, latest->format);
    map->shown = *latest;
    map->shown.data = nullptr;
    map->shown_cells = place.shown;
    map->annex = place.annex;
    describe_layers(map);

    if (!comparable) {
        take_afresh(map, latest->data);
        return RP_OK;
    }
    if (moved && rp_grows(&map->rules)) take_padding(map);
    rp_inflated_map_sync_window(map, (rp_rect){0, 0, latest->width, latest->height}, latest->data,
                                (size_t)latest->width);
    return RP_OK;
}

static rp_status pad(rp_inflated_map *map, const rp_cost_rules *rules, rp_rect annex) {
    const rp_rect bounds =
        rp_padded_bounds(rules, map->shown.resolution, rp_rect_union(map->shown_cells, annex));
    if (!rp_fits_a_grid(bounds)) return RP_TOO_LARGE;
    RP_TRY(set_bounds(map, bounds));
    map->annex = annex;
    describe_layers(map);
    take_padding(map);
    return RP_OK;
}

rp_status rp_inflated_map_annex(rp_inflated_map *map, rp_rect cells) {
    const rp_rect annex = rp_round_annex(cells);
    if (rp_same_rect(annex, map->annex)) return RP_OK;
    RP_TRY(pad(map, &map->rules, annex));
    rp_inflated_map_refresh(map);
    return RP_OK;
}

rp_status rp_inflated_map_set_disc(rp_inflated_map *map, double radius, double inflation_radius) {
    rp_cost_rules rules = map->rules;
    rules.radius = radius;
    rules.inflation_radius = inflation_radius;
    if (map->given && rp_grows(&rules)) RP_TRY(pad(map, &rules, map->annex));
    map->rules = rules;
    if (!map->given) return RP_OK;
    rp_inflation_init(&map->inflation, &rules, map->shown.resolution);
    rp_derived_touch(&map->weights, map->weights.grid->bounds, 0);
    rp_inflated_map_refresh(map);
    return RP_OK;
}
