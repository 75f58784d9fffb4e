#include "reach/flood.h"

#include "reach/fill.h"

enum {
    WORK_PER_SPREAD = 3 * RP_WORK_PER_TILE / 8,
    WORK_PER_SEED = RP_WORK_PER_TILE / 8,
    WORK_PER_NOTICE = 2
};

constexpr uint32_t WINDOW_BITS = (UINT32_C(1) << RP_WINDOW_SIDE) - 1;

/* Cells of a tile's window. Row y + 1 has the cell (x, y) of the tile at bit x + 1. */
typedef struct window_bits {
    uint32_t rows[RP_WINDOW_SIDE];
} window_bits;

typedef struct flood_tile {
    rp_cell corner;
    window_bits reached[RP_FLOOD_SIDES];
    bool queued[RP_FLOOD_SIDES];
} flood_tile;

void rp_flood_init(rp_flood *flood, const rp_grid *grid, rp_memory *memory) {
    *flood = (rp_flood){.grid = grid};
    rp_pages_init(&flood->tiles, memory, sizeof(flood_tile));
}

void rp_flood_destroy(rp_flood *flood) {
    for (int side = 0; side < RP_FLOOD_SIDES; side++)
        RP_ARRAY_RELEASE(flood->tiles.memory, flood->queues[side]);
    rp_pages_destroy(&flood->tiles);
}

void rp_flood_clear(rp_flood *flood) {
    rp_pages_clear(&flood->tiles);
    flood->queues[RP_FROM_START].count = flood->queues[RP_FROM_GOAL].count = 0;
    flood->met = false;
    flood->clearings++;
    rp_flood_expect_goals(flood);
}

void rp_flood_expect_goals(rp_flood *flood) { flood->seeding = rp_goal_cursor_on(flood->grid); }

static rp_flood_side other(rp_flood_side side) {
    return side == RP_FROM_GOAL ? RP_FROM_START : RP_FROM_GOAL;
}

static rp_outcome enqueue(rp_flood *flood, rp_flood_side side, uint32_t index) {
    flood_tile *const tile = rp_page_at(&flood->tiles, index);
    if (tile->queued[side]) return RP_DONE;
    tile->queued[side] = true;
    const int64_t distance = rp_distance((rp_metric){2, 1}, tile->corner, flood->targets[side]);
    const rp_heap_entry entry = {distance, 0, index};
    return rp_heap_push(&flood->queues[side], flood->tiles.memory, entry) ? RP_DONE : RP_NO_MEMORY;
}

/* Adds cells to a side, in the rows `first` to `last` of a tile's window. They may meet the other
 * side at once, which must not go unseen if that one has nothing left to spread. */
static rp_outcome pour(rp_flood *flood, rp_flood_side side, rp_cell corner,
                       const window_bits *cells, int first, int last) {
    uint32_t index = rp_pages_index(&flood->tiles, rp_cell_key(corner));
    if (index == RP_NO_PAGE) {
        index = rp_pages_add(&flood->tiles, rp_cell_key(corner));
        if (index == RP_NO_PAGE) return RP_NO_MEMORY;
        *(flood_tile *)rp_page_at(&flood->tiles, index) = (flood_tile){.corner = corner};
    }
    flood_tile *const tile = rp_page_at(&flood->tiles, index);
    uint32_t added = 0, shared = 0;
    for (int y = first; y <= last; y++) {
        added |= cells->rows[y] & ~tile->reached[side].rows[y];
        shared |= cells->rows[y] & tile->reached[other(side)].rows[y];
        tile->reached[side].rows[y] |= cells->rows[y];
    }
    flood->met |= shared != 0;
    flood->pours[side] += added != 0;
    return added ? enqueue(flood, side, index) : RP_DONE;
}

static bool is_fenced(const rp_flood *flood) { return !rp_rect_is_empty(flood->fence); }

static void keep_within(rp_rect fence, rp_cell corner, uint32_t *open) {
    const rp_rect window = rp_rect_widen(rp_tile_rect(corner), 1);
    const rp_rect inside = rp_rect_clip(fence, 0, window);
    const uint32_t columns = ((UINT32_C(1) << inside.width) - 1) << (inside.x - window.x);
    for (int32_t y = 0; y < RP_WINDOW_SIDE; y++)
        open[y] &= rp_rect_holds(inside, (rp_cell){inside.x, window.y + y}) ? columns : 0;
}

static void fill_window(const rp_flood *flood, rp_cell corner, uint32_t *reached) {
    const rp_grid *const grid = flood->grid;
    const int32_t left = corner.x - grid->frame.x - 1, top = corner.y - grid->frame.y - 1;

    uint32_t open[RP_WINDOW_SIDE];
    for (int y = 0; y < RP_WINDOW_SIDE; y++)
        open[y] = (uint32_t)rp_bits_from(&grid->rows, top + y, left) & WINDOW_BITS;
    if (is_fenced(flood)) keep_within(flood->fence, corner, open);
    rp_fill_rows(reached, open, RP_WINDOW_SIDE, rp_needs_diagonals(grid));
}

/* Hands the reached cells of the rim that lie in one direction to the tile that owns them. */
static rp_outcome spill(rp_flood *flood, rp_flood_side side, const flood_tile *tile,
                        unsigned direction) {
    const int32_t dx = RP_DX[direction], dy = RP_DY[direction];
    const int first = dy < 0 ? RP_TILE_SIDE : 1, last = dy > 0 ? 1 : RP_TILE_SIDE;
    window_bits cells;
    uint32_t any = 0;
    for (int y = first; y <= last; y++) {
        const uint32_t row = tile->reached[side].rows[y + dy * RP_TILE_SIDE];
        any |= cells.rows[y] = dx > 0   ? row >> RP_TILE_SIDE & 2
                               : dx < 0 ? (row & 1) << RP_TILE_SIDE
                                        : row & (WINDOW_BITS >> 2) << 1;
    }
    const rp_cell corner = {tile->corner.x + dx * RP_TILE_SIDE, tile->corner.y + dy * RP_TILE_SIDE};
    return any ? pour(flood, side, corner, &cells, first, last) : RP_DONE;
}

static rp_outcome spread(rp_flood *flood, rp_flood_side side) {
    flood_tile *const tile = rp_page_at(&flood->tiles, flood->queues[side].items[0].item);
    rp_heap_pop(&flood->queues[side]);
    tile->queued[side] = false;
    if (!rp_rect_holds(flood->grid->frame, tile->corner)) return RP_DONE;
    fill_window(flood, tile->corner, tile->reached[side].rows);
    for (int y = 0; y < RP_WINDOW_SIDE; y++)
        if (tile->reached[RP_FROM_START].rows[y] & tile->reached[RP_FROM_GOAL].rows[y])
            flood->met = true;
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++)
        RP_DO(spill(flood, side, tile, direction));
    return RP_DONE;
}

static rp_outcome pour_goal(void *context, const rp_goal *, rp_tile_mask *mask, rp_meter *) {
    rp_flood *const flood = context;
    window_bits cells;
    for (int y = 0; y < RP_TILE_SIDE; y++) cells.rows[y + 1] = (uint32_t)mask->rows[y] << 1;
    flood->targets[RP_FROM_START] = mask->corner;
    return pour(flood, RP_FROM_GOAL, mask->corner, &cells, 1, RP_TILE_SIDE);
}

static rp_outcome pour_start(rp_flood *flood, rp_cell start) {
    const rp_cell corner = rp_tile_corner(start);
    const int row = start.y - corner.y + 1;
    window_bits cells;
    cells.rows[row] = UINT32_C(2) << (start.x - corner.x);
    return pour(flood, RP_FROM_START, corner, &cells, row, row);
}

/* Spreads again from each tile in which a cell may have opened. */
static rp_outcome catch_up(rp_flood *flood, rp_meter *meter) {
    rp_skip_heavier_changes(&flood->changes, flood->grid);
    for (;;) {
        uint32_t index;
        RP_DO(rp_next_changed_page(&flood->changes, flood->grid, &flood->tiles, meter,
                                   WORK_PER_NOTICE, &index));
        if (index == RP_NO_PAGE) return RP_DONE;
        RP_DO(enqueue(flood, RP_FROM_START, index));
        RP_DO(enqueue(flood, RP_FROM_GOAL, index));
    }
}

rp_outcome rp_flood_run(rp_flood *flood, rp_goals goals, rp_cell start, rp_meter *meter) {
    if (flood->met || rp_map_has_left(flood->grid, flood->tiles.count)) {
        flood->met = true; /* so that its owner clears it */
        return RP_DONE;
    }
    flood->targets[RP_FROM_GOAL] = rp_tile_corner(start);
    if (flood->tiles.count == 0) {
        flood->changes = rp_changes_from_now(flood->grid);
        flood->turn = RP_FROM_GOAL;
    }
    rp_goal_cursor_follow(&flood->seeding, flood->grid);
    RP_DO(rp_goals_visit(goals, &flood->seeding, meter, WORK_PER_SEED, pour_goal, flood));
    RP_DO(pour_start(flood, start));
    RP_DO(catch_up(flood, meter));
    while (!flood->met) {
        if (flood->queues[RP_FROM_START].count == 0 || flood->queues[RP_FROM_GOAL].count == 0)
            return RP_UNREACHABLE;
        if (!rp_meter_pay(meter, WORK_PER_SPREAD)) return RP_PAUSED;
        RP_DO(spread(flood, is_fenced(flood) ? RP_FROM_START : flood->turn));
        flood->turn = other(flood->turn);
    }
    return RP_DONE;
}

static bool start_is_shut_in(const rp_flood *flood) {
    return flood->tiles.count > 0 && flood->queues[RP_FROM_START].count == 0;
}

static void keep_reachable(const void *context, uint32_t, rp_tile_mask *mask) {
    const rp_flood *const flood = context;
    const flood_tile *const tile = rp_pages_find(&flood->tiles, rp_cell_key(mask->corner));
    const bool shut_in = start_is_shut_in(flood);
    for (int32_t y = 0; y < RP_TILE_SIDE; y++) {
        const uint32_t closed =
            tile ? tile->reached[shut_in ? RP_FROM_START : RP_FROM_GOAL].rows[y + 1] >> 1 : 0;
        mask->rows[y] &= (uint16_t)(shut_in ? closed : ~closed);
    }
}

rp_reach rp_flood_reach(const rp_flood *flood) {
    const uint64_t *const pours = flood->pours;
    const bool shut_in = start_is_shut_in(flood);
    return (rp_reach){.keep = keep_reachable,
                      .context = flood,
                      .version = flood->clearings + pours[RP_FROM_START] + pours[RP_FROM_GOAL],
                      .joins =
                          2 * (flood->clearings + (shut_in ? pours[RP_FROM_START] : 0)) + shut_in};
}
