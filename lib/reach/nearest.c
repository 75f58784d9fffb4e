#include "reach/nearest.h"

#include "base/meter.h"

enum { TICKS_PER_LOOK = 1, TICKS_PER_MASK = 16, TICKS_PER_SCAN = RP_TICKS_PER_TILE };

bool rp_region_holds_goal(const rp_regions *regions, uint32_t region, const rp_goals *goals,
                          rp_cell *witness, uint64_t *ticks) {
    if (rp_goals_single(goals, witness))
        return rp_rect_holds(regions->grid->bounds, *witness) &&
               rp_region_at(regions, *witness) == region;
    rp_goal_cursor cursor = {0, 0};
    for (rp_tile_mask mask; rp_goals_next_tile(goals, regions->grid, &cursor, &mask);) {
        *ticks += TICKS_PER_MASK;
        if (!rp_region_enters(regions, region, mask.corner)) continue;
        for (int32_t y = 0; y < RP_TILE_SIDE; y++)
            for (int32_t x = 0; mask.rows[y] >> x != 0; x++) {
                *witness = (rp_cell){mask.corner.x + x, mask.corner.y + y};
                if (mask.rows[y] >> x & 1 && rp_region_at(regions, *witness) == region) return true;
            }
    }
    return false;
}

/* A look for the cells of a region that lie nearest to one goal. */
typedef struct hunt {
    rp_destination *best;
    const rp_regions *regions;
    rp_goals goal;
    rp_memory *memory;
    uint64_t ticks;
} hunt;

static rp_status scan_tile(hunt *on, rp_cell corner) {
    rp_destination *const best = on->best;
    const rp_rect area = on->goal.items->area,
                  tile = {corner.x, corner.y, RP_TILE_SIDE, RP_TILE_SIDE};
    on->ticks += TICKS_PER_LOOK;
    if (!rp_region_enters(on->regions, best->region, corner)) return RP_OK;
    const rp_cell closest = rp_rect_nearest(tile, (rp_cell){area.x, area.y});
    if (rp_goals_squared_gap(&on->goal, closest) > best->squared_gap) return RP_OK;

    on->ticks += TICKS_PER_SCAN;
    for (uint32_t place = 0; place < RP_TILE_CELLS; place++) {
        const rp_cell cell = rp_cell_in_tile(corner, place);
        if (rp_region_at(on->regions, cell) != best->region) continue;
        const int64_t gap = rp_goals_squared_gap(&on->goal, cell);
        if (gap > best->squared_gap) continue;
        if (gap < best->squared_gap) best->stand_ins.count = 0;
        best->squared_gap = gap;
        const rp_goal stand_in = {{cell.x, cell.y, 1, 1}, 0};
        if (!RP_ARRAY_PUSH(on->memory, best->stand_ins, stand_in)) return RP_OUT_OF_MEMORY;
    }
    return RP_OK;
}

/* `rect` is made of whole tiles. */
static rp_status scan_rect(hunt *on, rp_rect rect) {
    rect = rp_rect_clip(rect, 0, on->regions->grid->frame);
    for (int32_t y = rect.y; y < rect.y + rect.height; y += RP_TILE_SIDE)
        for (int32_t x = rect.x; x < rect.x + rect.width; x += RP_TILE_SIDE)
            RP_TRY(scan_tile(on, (rp_cell){x, y}));
    return RP_OK;
}

/* The tiles of the map that an area covers, or lies nearest to. */
static rp_rect tiles_at(const rp_grid *grid, rp_rect area) {
    const rp_cell end = {(int32_t)RP_MIN((int64_t)area.x + area.width - 1, INT32_MAX),
                         (int32_t)RP_MIN((int64_t)area.y + area.height - 1, INT32_MAX)};
    const rp_cell first = rp_tile_corner(rp_rect_nearest(grid->frame, (rp_cell){area.x, area.y}));
    const rp_cell last = rp_tile_corner(rp_rect_nearest(grid->frame, end));
    return (rp_rect){first.x, first.y, last.x - first.x + RP_TILE_SIDE,
                     last.y - first.y + RP_TILE_SIDE};
}

/* Goes outward a ring of tiles at a time, until the rest lie further off than the best so far. */
static rp_status scan_rings(hunt *on) {
    enum { SIDE = RP_TILE_SIDE };
    const rp_rect frame = on->regions->grid->frame;
    rp_rect done = tiles_at(on->regions->grid, on->goal.items->area);
    RP_TRY(scan_rect(on, done));
    for (int64_t gap = 1; gap * gap <= on->best->squared_gap; gap += SIDE) {
        if (rp_same_rect(done, frame)) break;
        const rp_rect ring[] = {{done.x - SIDE, done.y - SIDE, done.width + 2 * SIDE, SIDE},
                                {done.x - SIDE, done.y + done.height, done.width + 2 * SIDE, SIDE},
                                {done.x - SIDE, done.y, SIDE, done.height},
                                {done.x + done.width, done.y, SIDE, done.height}};
        for (size_t i = 0; i < RP_COUNT_OF(ring); i++) RP_TRY(scan_rect(on, ring[i]));
        done = rp_rect_clip(done, SIDE, frame);
    }
    return RP_OK;
}

/* Whether the region has a tile that changed, near enough to a goal to hold a better cell. */
static bool has_changed_near(const rp_destination *destination, const rp_regions *regions,
                             const rp_goal *goal) {
    const rp_grid *const grid = regions->grid;
    int32_t margin = RP_TILE_SIDE;
    while (margin < RP_GRID_MAX_SIDE && (int64_t)margin * margin < destination->squared_gap)
        margin *= 2;
    const int32_t range = RP_MAX(margin, rp_round_down(goal->range + RP_TILE_LAST, RP_TILE_SIDE));
    const rp_rect near = rp_rect_clip(tiles_at(grid, goal->area), range, grid->frame);
    for (rp_cell at = {near.x, near.y}; at.y < near.y + near.height; at.y += RP_TILE_SIDE)
        for (at.x = near.x; at.x < near.x + near.width; at.x += RP_TILE_SIDE)
            if (rp_grid_stamp(grid, at) > destination->clock &&
                rp_region_enters(regions, destination->region, at))
                return true;
    return false;
}

static bool still_holds(const rp_destination *destination, const rp_regions *regions,
                        const rp_goals *goals) {
    if (destination->clock == regions->clock) return true;
    const rp_goal_list *const stand_ins = &destination->stand_ins;
    if (stand_ins->count == 0)
        return rp_region_at(regions, destination->witness) == destination->region;
    if (destination->joins != regions->joins) return false;
    for (size_t i = 0; i < stand_ins->count; i++) {
        const rp_rect cell = stand_ins->items[i].area;
        if (rp_region_at(regions, (rp_cell){cell.x, cell.y}) != destination->region) return false;
    }
    for (size_t i = 0; i < goals->count; i++)
        if (has_changed_near(destination, regions, &goals->items[i])) return false;
    return true;
}

static rp_status work_out(rp_destination *destination, const rp_regions *regions,
                          const rp_goals *goals, rp_memory *memory, uint64_t *ticks) {
    destination->stand_ins.count = 0;
    if (rp_region_holds_goal(regions, destination->region, goals, &destination->witness, ticks))
        return RP_OK;
    destination->squared_gap = RP_INFINITE;
    for (size_t i = 0; i < goals->count; i++) {
        hunt on = {destination, regions, {&goals->items[i], 1, 0}, memory, 0};
        RP_TRY(scan_rings(&on));
        *ticks += on.ticks;
    }
    return RP_OK;
}

rp_status rp_destination_update(rp_destination *destination, const rp_regions *regions,
                                const rp_goals *goals, rp_memory *memory, uint64_t *ticks) {
    if (!destination->known || !still_holds(destination, regions, goals)) {
        destination->known = false;
        RP_TRY(work_out(destination, regions, goals, memory, ticks));
        destination->known = true;
    }
    destination->clock = regions->clock;
    destination->joins = regions->joins;
    return RP_OK;
}
