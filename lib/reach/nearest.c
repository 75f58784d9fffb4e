#include "reach/nearest.h"

#include "base/meter.h"

enum { WORK_PER_LOOK = 1, WORK_PER_MASK = 16, WORK_PER_SCAN = RP_WORK_PER_TILE };

bool rp_component_holds_goal(const rp_components *components, uint32_t component,
                             const rp_goals *goals, rp_cell *witness, uint64_t *work) {
    if (rp_goals_single(goals, witness))
        return rp_rect_holds(components->grid->bounds, *witness) &&
               rp_component_at(components, *witness) == component;
    rp_goal_cursor cursor = {0, 0};
    for (rp_tile_mask mask; rp_goals_next_tile(goals, components->grid, &cursor, &mask);) {
        *work += WORK_PER_MASK;
        if (!rp_component_enters(components, component, mask.corner)) continue;
        for (int32_t y = 0; y < RP_TILE_SIDE; y++)
            for (int32_t x = 0; mask.rows[y] >> x != 0; x++) {
                *witness = (rp_cell){mask.corner.x + x, mask.corner.y + y};
                if (mask.rows[y] >> x & 1 && rp_component_at(components, *witness) == component)
                    return true;
            }
    }
    return false;
}

/* A look for the cells of a component that lie nearest to one goal. */
typedef struct hunt {
    rp_destination *best;
    const rp_components *components;
    rp_goals goal;
    rp_memory *memory;
    uint64_t work;
} hunt;

static rp_status scan_tile(hunt *on, rp_cell corner) {
    rp_destination *const best = on->best;
    const rp_rect area = on->goal.items->area,
                  tile = {corner.x, corner.y, RP_TILE_SIDE, RP_TILE_SIDE};
    on->work += WORK_PER_LOOK;
    if (!rp_component_enters(on->components, best->component, corner)) return RP_OK;
    const rp_cell closest = rp_rect_nearest(tile, (rp_cell){area.x, area.y});
    if (rp_goals_squared_gap(&on->goal, closest) > best->squared_gap) return RP_OK;

    on->work += WORK_PER_SCAN;
    for (uint32_t place = 0; place < RP_TILE_CELLS; place++) {
        const rp_cell cell = rp_cell_in_tile(corner, place);
        if (rp_component_at(on->components, cell) != best->component) continue;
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
    rect = rp_rect_clip(rect, 0, on->components->grid->frame);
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
    const rp_rect frame = on->components->grid->frame;
    rp_rect done = tiles_at(on->components->grid, on->goal.items->area);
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

/* Whether the component has a tile that changed, near enough to a goal to hold a better cell. */
static bool has_changed_near(const rp_destination *destination, const rp_components *components,
                             const rp_goal *goal) {
    const rp_grid *const grid = components->grid;
    int32_t margin = RP_TILE_SIDE;
    while (margin < RP_GRID_MAX_SIDE && (int64_t)margin * margin < destination->squared_gap)
        margin *= 2;
    const int32_t range = RP_MAX(margin, rp_round_down(goal->range + RP_TILE_LAST, RP_TILE_SIDE));
    const rp_rect near = rp_rect_clip(tiles_at(grid, goal->area), range, grid->frame);
    for (rp_cell at = {near.x, near.y}; at.y < near.y + near.height; at.y += RP_TILE_SIDE)
        for (at.x = near.x; at.x < near.x + near.width; at.x += RP_TILE_SIDE)
            if (rp_grid_stamp(grid, at) > destination->version &&
                rp_component_enters(components, destination->component, at))
                return true;
    return false;
}

static bool still_holds(const rp_destination *destination, const rp_components *components,
                        const rp_goals *goals) {
    if (destination->version == components->version) return true;
    const rp_goal_list *const stand_ins = &destination->stand_ins;
    if (stand_ins->count == 0)
        return rp_component_at(components, destination->witness) == destination->component;
    if (destination->joins != components->joins) return false;
    for (size_t i = 0; i < stand_ins->count; i++) {
        const rp_rect cell = stand_ins->items[i].area;
        if (rp_component_at(components, (rp_cell){cell.x, cell.y}) != destination->component)
            return false;
    }
    for (size_t i = 0; i < goals->count; i++)
        if (has_changed_near(destination, components, &goals->items[i])) return false;
    return true;
}

static rp_status work_out(rp_destination *destination, const rp_components *components,
                          const rp_goals *goals, rp_memory *memory, uint64_t *work) {
    destination->stand_ins.count = 0;
    if (rp_component_holds_goal(components, destination->component, goals, &destination->witness,
                                work))
        return RP_OK;
    destination->squared_gap = RP_INFINITE;
    for (size_t i = 0; i < goals->count; i++) {
        hunt on = {destination, components, {&goals->items[i], 1, 0}, memory, 0};
        RP_TRY(scan_rings(&on));
        *work += on.work;
    }
    return RP_OK;
}

rp_status rp_destination_update(rp_destination *destination, const rp_components *components,
                                const rp_goals *goals, rp_memory *memory, uint64_t *work) {
    if (!destination->known || !still_holds(destination, components, goals)) {
        destination->known = false;
        RP_TRY(work_out(destination, components, goals, memory, work));
        destination->known = true;
    }
    destination->version = components->version;
    destination->joins = components->joins;
    return RP_OK;
}
