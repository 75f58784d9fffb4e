#include "floor/floor.h"

/* All arrays are one block: the two of bits, `changed`, the prices and five of bytes. */
static size_t block_size(const rp_floor *floor) {
    return floor->size / 4 + floor->size * (sizeof(rp_site) + RP_SIDES * sizeof(uint16_t) + 5);
}

static void lay_out(rp_floor *floor) {
    const size_t size = floor->size;
    floor->noted = floor->open + size / 64;
    floor->changed = (rp_site *)(floor->noted + size / 64);
    uint16_t *const prices = (uint16_t *)(floor->changed + size);
    for (size_t side = 0; side < RP_SIDES; side++) floor->prices.to[side] = prices + side * size;
    memset(prices, 0xff, RP_SIDES * size * sizeof *prices);
    floor->weights = (uint8_t *)(prices + RP_SIDES * size);
    floor->exits = floor->weights + size;
    floor->directions = floor->exits + size;
    floor->barred = floor->directions + size;
    floor->colours = floor->barred + size;
}

static void price_exits(rp_floor *floor, rp_site site) {
    uint32_t exits = 0;
    for (uint32_t side = 0; side < RP_SIDES; side++) {
        const rp_site to = rp_beside(floor, site, side);
        const uint32_t allowed = (floor->directions[site] & floor->directions[to]) >> side & 1;
        const uint32_t price = allowed * floor->weights[to] * RP_STEP_PRICE;
        floor->prices.to[side][site] = price && floor->weights[site] ? (uint16_t)price : RP_SHUT;
        exits |= (uint32_t)(price != 0) << side;
    }
    floor->exits[site] = (uint8_t)exits;
}

static void note_change(rp_floor *floor, rp_site site) {
    floor->version++;
    for (uint32_t action = 0; action < RP_ACTIONS; action++) {
        const rp_site near = rp_beside(floor, site, action);
        price_exits(floor, near);
        if (rp_site_bit(floor->noted, near)) continue;
        rp_set_site_bit(floor->noted, near);
        floor->changed[floor->changed_count++] = near;
    }
}

static void set_weight(rp_floor *floor, rp_site site, uint8_t weight) {
    const uint8_t old = floor->weights[site];
    floor->weights[site] = weight;
    floor->open[site / 64] ^= (uint64_t)(!old != !weight) << site % 64;
    floor->open_count += (uint32_t)((weight > 0) - (old > 0));
    floor->heavy_count += (uint32_t)((weight > 1) - (old > 1));
}

static void read_cell(rp_floor *floor, rp_cell cell) {
    const rp_site site = rp_site_at(floor, cell);
    const uint8_t weight = floor->barred[site] ? RP_BLOCKED : rp_grid_weight(floor->grid, cell);
    if (weight == floor->weights[site]) return;
    set_weight(floor, site, weight);
    note_change(floor, site);
}

static void read_area(rp_floor *floor, rp_rect area) {
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++) read_cell(floor, (rp_cell){x, y});
}

bool rp_floor_init(rp_floor *floor, const rp_grid *grid, rp_rect bounds, rp_memory *memory) {
    const uint32_t width = (uint32_t)bounds.width, stride = (width / 64 + 1) * 64;
    *floor = (rp_floor){.grid = grid,
                        .memory = memory,
                        .bounds = bounds,
                        .stride = stride,
                        .size = stride * (uint32_t)(bounds.height + 2 * RP_FLOOR_RIM),
                        .offsets = {1, stride, UINT32_MAX, 0 - stride, 0},
                        .cursor = rp_changes_from_now(grid)};
    floor->open = rp_allocate_zeroed(memory, block_size(floor), 1);
    if (!floor->open) return false;
    lay_out(floor);
    for (int32_t row = 0; row < bounds.height; row++) {
        const rp_site site = rp_site_at(floor, (rp_cell){bounds.x, bounds.y + row});
        memset(floor->directions + site, RP_ANY_DIRECTION, width);
        for (uint32_t x = 0; x < width; x++) floor->colours[site + x] = (x + (uint32_t)row) % 2;
    }
    for (int32_t row = 0; row < grid->bounds.height; row++) {
        const rp_cell first = {grid->bounds.x, grid->bounds.y + row};
        const rp_site site = rp_site_at(floor, first);
        const uint8_t *const weights = rp_weight_at(grid, first);
        for (uint32_t x = 0; x < (uint32_t)grid->bounds.width; x++)
            set_weight(floor, site + x, weights[x]);
    }
    for (rp_site site = stride; site < floor->size - stride; site++)
        if (floor->directions[site]) price_exits(floor, site);
    return true;
}

void rp_floor_destroy(rp_floor *floor) {
    rp_release(floor->memory, floor->open, block_size(floor), 1);
}

void rp_floor_sync(rp_floor *floor) {
    if (!rp_log_holds(floor->grid, floor->cursor.read)) {
        read_area(floor, floor->bounds);
        floor->cursor = rp_changes_from_now(floor->grid);
    }
    while (rp_has_changes(&floor->cursor, floor->grid)) {
        rp_cell corner;
        if (rp_next_changed_tile(&floor->cursor, floor->grid, &corner))
            read_area(floor, rp_rect_clip(rp_tile_rect(corner), 0, floor->bounds));
    }
}

void rp_floor_set_directions(rp_floor *floor, rp_site site, uint8_t directions) {
    const uint8_t old = floor->directions[site];
    if (directions == old) return;
    floor->directions[site] = directions;
    floor->one_way_count +=
        (uint32_t)((old == RP_ANY_DIRECTION) - (directions == RP_ANY_DIRECTION));
    note_change(floor, site);
}

void rp_floor_set_barred(rp_floor *floor, rp_site site, bool barred) {
    floor->barred[site] = barred;
    read_cell(floor, rp_cell_of_site(floor, site));
}

void rp_floor_forget_changes(rp_floor *floor) {
    while (floor->changed_count > 0) floor->noted[floor->changed[--floor->changed_count] / 64] = 0;
}
