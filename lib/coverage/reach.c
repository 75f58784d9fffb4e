/* Keeps a chart's room and floor current, a tile at a time. */
#include "coverage/chart.h"

static_assert(RP_TILE_SIDE - RP_RASTER_STRIP == 0, "a row of a tile is one vector");

static rp_cell corner_of(const rp_components *components, uint32_t tile) {
    return (rp_cell){components->frame.x + (int32_t)(tile % components->columns) * RP_TILE_SIDE,
                     components->frame.y + (int32_t)(tile / components->columns) * RP_TILE_SIDE};
}

/* The raster's rim holds the part of a tile that is off the map. */
static uint8_t *cells_from(const rp_chart *chart, rp_cell corner) {
    return rp_raster_at(&chart->cells, rp_shown_cell(chart->map, corner));
}

static bool is_in_room(const rp_chart *chart, uint32_t tile, uint32_t label) {
    return chart->components.numbers[rp_piece_index(&chart->components, tile, label)] ==
           chart->room;
}

static uint64_t pieces_in_room(const rp_chart *chart, uint32_t tile) {
    uint64_t hash = 0;
    for (uint32_t label = chart->components.piece_counts[tile]; label > 0; label--)
        hash = 3 * hash + is_in_room(chart, tile, label);
    return hash;
}

/* Returns whether any cell changed. */
static bool mark_room(const rp_chart *chart, uint32_t tile, rp_cell corner) {
    const rp_components *const components = &chart->components;
    rp_strip room[RP_TILE_SIDE] = {}, changes = {};
    for (uint32_t label = components->piece_counts[tile]; label > 0; label--) {
        if (!is_in_room(chart, tile, label)) continue;
        const uint8_t *labels = rp_label_at(components, corner);
        for (int y = 0; y < RP_TILE_SIDE; y++, labels += components->stride)
            room[y] |= rp_strip_where(rp_load_strip(labels), UINT8_MAX, (uint8_t)label);
    }
    uint8_t *cells = cells_from(chart, corner);
    for (int y = 0; y < RP_TILE_SIDE; y++, cells += chart->cells.stride) {
        const rp_strip was = rp_load_strip(cells), change = (was ^ room[y]) & (uint8_t)RP_CELL_ROOM;
        changes |= change;
        rp_store_strip(cells, was ^ change);
    }
    return rp_strip_sum(changes) > 0;
}

static void mark_stale(const rp_chart *chart, rp_cell corner) {
    const rp_components *const components = &chart->components;
    const rp_rect near = rp_whole_tiles(
        rp_rect_clip(rp_tile_rect(corner), (int32_t)chart->reach, components->frame));
    for (int32_t y = near.y; y < near.y + near.height; y += RP_TILE_SIDE)
        for (int32_t x = near.x; x < near.x + near.width; x += RP_TILE_SIDE)
            chart->tiles.items[rp_components_tile(components, (rp_cell){x, y})].stale = true;
}

/* How many columns the tool reaches to each side, so many rows from its centre. */
typedef struct disc {
    int32_t rows, half_widths[RP_ROBOT_MAX_INFLATION + 1];
} disc;

static disc disc_of(double reach) {
    disc made = {.rows = (int32_t)reach};
    for (int32_t dy = 0; dy <= made.rows; dy++)
        made.half_widths[dy] = (int32_t)sqrt(reach * reach - dy * dy);
    return made;
}

static bool is_all_room(const rp_chart *chart, const uint8_t *cells) {
    rp_strip lacking = {};
    for (int y = 0; y < RP_TILE_SIDE; y++, cells += chart->cells.stride)
        lacking |= ~rp_load_strip(cells);
    return rp_strip_sum(lacking & (uint8_t)RP_CELL_ROOM) == 0;
}

/* Spreads each row near a tile ever wider, and adds it to the rows that it reaches at that width.
 */
static void dilate(const rp_chart *chart, const disc *tool, const uint8_t *cells,
                   rp_strip *reached) {
    for (int32_t y = -tool->rows; y < RP_TILE_SIDE + tool->rows; y++) {
        const uint8_t *const row = cells + y * chart->cells.stride;
        const int32_t nearest = RP_MAX(RP_MAX(-y, y - RP_TILE_LAST), 0);
        rp_strip spread = {};
        int32_t half = 0;
        for (int32_t dy = tool->rows; dy >= nearest; dy--) {
            for (; half <= tool->half_widths[dy]; half++)
                spread |= rp_load_strip(row - half) | rp_load_strip(row + half);
            if ((uint32_t)(y - dy) < RP_TILE_SIDE) reached[y - dy] |= spread;
            if ((uint32_t)(y + dy) < RP_TILE_SIDE) reached[y + dy] |= spread;
        }
    }
}

static void count_tile(rp_chart *chart, const uint8_t *cells, int64_t sign) {
    rp_strip floor = {}, left = {}, changed = {};
    for (int y = 0; y < RP_TILE_SIDE; y++, cells += chart->cells.stride) {
        const rp_strip row = rp_load_strip(cells), unswept = rp_strip_where(row, RP_CELL_SWEPT, 0);
        const rp_strip is_floor = rp_strip_where(row, RP_CELL_FLOOR, RP_CELL_FLOOR);
        floor -= is_floor;
        left -= is_floor & unswept;
        changed -=
            (is_floor ^ rp_strip_where(row, RP_CELL_PLANNED_FOR, RP_CELL_PLANNED_FOR)) & unswept;
    }
    chart->counts.floor += sign * rp_strip_sum(floor);
    chart->counts.left += sign * rp_strip_sum(left);
    chart->counts.changed += sign * rp_strip_sum(changed);
}

static void mark_floor(rp_chart *chart, const disc *tool, rp_cell corner) {
    uint8_t *const first = cells_from(chart, corner), *cells = first;
    const bool all_room = is_all_room(chart, first);
    rp_strip reached[RP_TILE_SIDE];
    memset(reached, all_room ? RP_CELL_ROOM : 0, sizeof reached);
    if (!all_room) dilate(chart, tool, first, reached);
    count_tile(chart, first, -1);
    for (int y = 0; y < RP_TILE_SIDE; y++, cells += chart->cells.stride) {
        const rp_strip row = rp_load_strip(cells);
        const rp_strip is_floor = rp_strip_where(reached[y], RP_CELL_ROOM, RP_CELL_ROOM) &
                                  rp_strip_where(row, RP_CELL_WANTED, RP_CELL_WANTED);
        rp_store_strip(cells, row ^ ((row ^ is_floor) & (uint8_t)RP_CELL_FLOOR));
    }
    count_tile(chart, first, 1);
}

void rp_chart_update(rp_chart *chart, rp_cell anchor) {
    rp_components *const components = &chart->components;
    const rp_grid *const grid = components->grid;
    rp_components_update(components);
    const uint32_t room = rp_component_at(components, anchor);
    RP_ASSERT(room != RP_NO_COMPONENT);
    if (chart->version == grid->version && chart->room == room) return;
    chart->room = room;

    rp_chart_tile *const tiles = chart->tiles.items;
    for (uint32_t tile = 0; tile < components->tiles; tile++) {
        const rp_cell corner = corner_of(components, tile);
        const uint64_t pieces = pieces_in_room(chart, tile);
        if (pieces == tiles[tile].pieces && rp_grid_stamp(grid, corner) <= chart->version) continue;
        tiles[tile].pieces = pieces;
        if (mark_room(chart, tile, corner)) mark_stale(chart, corner);
    }
    chart->version = grid->version;

    const disc tool = disc_of(chart->reach);
    for (uint32_t tile = 0; tile < components->tiles; tile++) {
        if (!tiles[tile].stale) continue;
        tiles[tile].stale = false;
        mark_floor(chart, &tool, corner_of(components, tile));
    }
}
