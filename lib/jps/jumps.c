#include "jps/jumps.h"

enum { WORK_PER_FAN = 8, WORK_PER_NEW_JUMP = 2, STAMPS_PER_WORK = 8 };

static_assert(sizeof(rp_jump) == sizeof(uint64_t) && sizeof(rp_fan) % sizeof(uint64_t) == 0);
static_assert(RP_MOST_JUMPS < UINT8_MAX);

void rp_jump_map_init(rp_jump_map *map, const rp_grid *grid, rp_memory *memory) {
    *map = (rp_jump_map){.grid = grid};
    rp_pages_init(&map->points, memory, sizeof(rp_jump_point));
}

void rp_jump_map_destroy(rp_jump_map *map) {
    RP_ARRAY_RELEASE(map->points.memory, map->fans);
    rp_pages_destroy(&map->points);
}

void rp_jump_map_clear(rp_jump_map *map) {
    rp_pages_clear(&map->points);
    map->fans.count = 0;
}

void rp_jump_map_add_ranges(rp_jump_map *map) {
    constexpr size_t SIZE = sizeof(rp_jump_point) + sizeof(rp_cost_ranges);
    if (map->points.page_size == SIZE) return;
    rp_pages_destroy(&map->points);
    rp_pages_init(&map->points, map->points.memory, SIZE);
}

static inline uint32_t index_of_point(rp_jump_map *map, rp_cell cell) {
    uint32_t index = rp_pages_index(&map->points, rp_cell_key(cell));
    if (index != RP_NO_PAGE) return index;
    index = rp_pages_add(&map->points, rp_cell_key(cell));
    if (index != RP_NO_PAGE)
        *(rp_jump_point *)rp_page_at(&map->points, index) = (rp_jump_point){.cell = cell};
    return index;
}

rp_jump_point *rp_jump_point_at(rp_jump_map *map, rp_cell cell) {
    const uint32_t index = index_of_point(map, cell);
    return index == RP_NO_PAGE ? nullptr : rp_page_at(&map->points, index);
}

static bool is_current(const rp_grid *grid, const rp_fan *fan, rp_meter *meter) {
    if (fan->checked_at == grid->version) return true;
    if (fan->checked_at < grid->reframed_at) return false;
    const int32_t left = fan->least.x - grid->frame.x, right = fan->most.x - grid->frame.x;
    const uint32_t first = rp_stamp_index(grid, left, fan->least.y - grid->frame.y);
    const uint32_t last = rp_stamp_index(grid, right, fan->most.y - grid->frame.y);
    const uint32_t width = rp_stamp_index(grid, right, 0) - rp_stamp_index(grid, left, 0) + 1;
    for (uint32_t row = first; row <= last; row += grid->stamp_stride) {
        uint64_t latest = 0;
        for (uint32_t i = row; i < row + width; i++) latest = RP_MAX(latest, grid->stamps[i]);
        rp_meter_charge(meter, 1 + width / STAMPS_PER_WORK);
        if (latest > fan->checked_at) return false;
    }
    return true;
}

/* Finds the latest, since a fan that outgrows its room is left behind in the list. */
static inline rp_fan *find_fan(const rp_jump_map *map, const rp_jump_point *point,
                               unsigned arrival) {
    for (uint32_t link = point->first_fan; link != 0; link = rp_fan_at(map, link)->next)
        if (rp_fan_at(map, link)->arrival == arrival) return rp_fan_at(map, link);
    return nullptr;
}

const rp_fan *rp_known_fan(rp_jump_map *map, const rp_jump_point *point, unsigned arrival,
                           rp_meter *meter) {
    rp_fan *const fan = find_fan(map, point, arrival);
    if (!fan || !is_current(map->grid, fan, meter)) return nullptr;
    fan->checked_at = map->grid->version;
    return fan;
}

static rp_fan *add_fan(rp_jump_map *map, rp_jump_point *point, unsigned arrival, uint32_t room) {
    const size_t end = map->fans.count + sizeof(rp_fan) / sizeof(uint64_t) + room;
    if (end >= UINT32_MAX || !RP_ARRAY_RESERVE(map->points.memory, map->fans, end)) return nullptr;
    const uint32_t link = (uint32_t)map->fans.count + 1;
    rp_fan *const fan = rp_fan_at(map, link);
    *fan = (rp_fan){.next = point->first_fan, .arrival = (uint8_t)arrival, .room = (uint8_t)room};
    point->first_fan = link;
    map->fans.count = end;
    return fan;
}

const rp_fan *rp_scan_fan(rp_jump_map *map, rp_jump_point *point, unsigned arrival,
                          uint32_t most_windows, rp_meter *meter) {
    rp_scan scan;
    rp_scan_jumps(map->grid, point->cell, arrival, most_windows, &scan);
    rp_meter_charge(meter, WORK_PER_FAN + scan.windows + WORK_PER_NEW_JUMP * scan.count);

    rp_fan *fan = find_fan(map, point, arrival);
    if (!fan || fan->room < scan.count) fan = add_fan(map, point, arrival, scan.count);
    if (!fan) return nullptr;
    const rp_rect frame = map->grid->frame;
    fan->checked_at = map->grid->version;
    fan->least = (rp_cell){frame.x + scan.least.x, frame.y + scan.least.y};
    fan->most = (rp_cell){frame.x + scan.most.x, frame.y + scan.most.y};
    fan->count = (uint8_t)scan.count;
    for (rp_cell *end = scan.ends; end < scan.ends + scan.count; end++) {
        *end = (rp_cell){frame.x + end->x, frame.y + end->y};
        rp_pages_prefetch(&map->points, rp_cell_key(*end));
    }
    for (uint32_t i = 0; i < scan.count; i++) {
        const rp_cell end = scan.ends[i];
        const int64_t cost = rp_distance(rp_metric_of(RP_MOVES_8, 1), point->cell, end);
        fan->jumps[i] = (rp_jump){index_of_point(map, end), (uint32_t)cost};
        if (fan->jumps[i].to == RP_NO_PAGE) return nullptr;
    }
    return fan;
}
