/* Dijkstra's search by length alone, within a square round the start. */
#include "reach/way_out.h"

#include <string.h>

typedef struct search {
    rp_way_out *way;
    rp_ground ground;
    rp_rect area;
    uint32_t sides_needed, longest;
} search;

static uint32_t place_of(const search *in, rp_cell cell) {
    return (uint32_t)((cell.y - in->area.y) * in->area.width + (cell.x - in->area.x));
}

static rp_cell cell_at(const search *in, uint32_t place) {
    return (rp_cell){in->area.x + (int32_t)place % in->area.width,
                     in->area.y + (int32_t)place / in->area.width};
}

static rp_footing footing_of(const search *in, rp_cell from, rp_cell cell) {
    return rp_rect_holds(in->area, cell) ? in->ground.footing(in->ground.context, from, cell)
                                         : RP_FOOTING_SOLID;
}

static bool offer(const search *in, rp_cell cell, uint32_t distance, unsigned direction) {
    const uint32_t place = place_of(in, cell);
    uint32_t *const mark = &in->way->marks.items[place];
    if (distance > in->longest || distance >= *mark / RP_DIRECTIONS) return true;
    *mark = distance * RP_DIRECTIONS + direction;
    return rp_heap_push(&in->way->queue, in->way->memory, (rp_heap_entry){distance, place, place});
}

static bool expand(const search *in, rp_cell cell, uint32_t distance) {
    uint8_t around[3][3] = {[1][1] = 1}; /* as weights, for the one definition of a step */
    rp_footing footings[RP_DIRECTIONS];
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
        footings[direction] = footing_of(in, cell, rp_neighbour(cell, direction));
        around[1 + RP_DY[direction]][1 + RP_DX[direction]] =
            footings[direction] != RP_FOOTING_SOLID;
    }
    const uint8_t *const centre = (const uint8_t *)around + sizeof around / 2;
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
        const uint32_t step =
            rp_step_cost(centre, 3, RP_DX[direction], RP_DY[direction], in->sides_needed);
        if (step > 0 && footings[direction] != RP_FOOTING_SHUNNED &&
            !offer(in, rp_neighbour(cell, direction), distance + step, direction))
            return false;
    }
    return true;
}

static rp_cell step_back(const search *in, rp_cell cell) {
    return rp_neighbour(cell,
                        rp_opposite(in->way->marks.items[place_of(in, cell)] % RP_DIRECTIONS));
}

static void trace(const search *in, rp_cell from, rp_cell end) {
    rp_way_out *const way = in->way;
    size_t count = 1;
    for (rp_cell cell = end; !rp_same_cell(cell, from); cell = step_back(in, cell)) count++;
    way->cells.count = count;
    for (rp_cell cell = end; count > 0; cell = step_back(in, cell))
        way->cells.items[--count] = cell;
}

static rp_outcome reserve(rp_way_out *way, int32_t reach) {
    const size_t side = 2 * (size_t)reach + 1;
    const size_t frontier = 8 * side; /* a guess; the queue may outgrow it */
    const bool reserved = RP_ARRAY_RESERVE(way->memory, way->cells, side) &&
                          RP_ARRAY_RESERVE(way->memory, way->marks, side * side) &&
                          RP_ARRAY_RESERVE(way->memory, way->queue, frontier);
    return reserved ? RP_DONE : RP_NO_MEMORY;
}

void rp_way_out_destroy(rp_way_out *way) {
    RP_ARRAY_RELEASE(way->memory, way->cells);
    RP_ARRAY_RELEASE(way->memory, way->marks);
    RP_ARRAY_RELEASE(way->memory, way->queue);
}

rp_outcome rp_way_out_find(rp_way_out *way, const rp_grid *grid, rp_ground ground, rp_cell from,
                           int32_t reach) {
    reach = RP_MIN(reach, RP_WAY_OUT_MAX_REACH);
    way->cells.count = way->queue.count = 0;
    RP_DO(reserve(way, reach));
    const search in = {way, ground,
                       rp_rect_clip((rp_rect){from.x, from.y, 1, 1}, reach, grid->bounds),
                       rp_sides_needed(grid->moves), (uint32_t)reach * RP_GRID_COST_SCALE};
    RP_ASSERT(rp_rect_holds(grid->bounds, from));
    if (rp_rect_is_empty(in.area)) return RP_UNREACHABLE;
    memset(way->marks.items, UINT8_MAX,
           (size_t)in.area.width * (size_t)in.area.height * sizeof *way->marks.items);

    if (!offer(&in, from, 0, RP_EAST)) return RP_NO_MEMORY;
    while (way->queue.count > 0) {
        const rp_heap_entry nearest = way->queue.items[0];
        rp_heap_pop(&way->queue);
        if (nearest.key != way->marks.items[nearest.item] / RP_DIRECTIONS) continue;
        const rp_cell cell = cell_at(&in, nearest.item);
        if (ground.footing(ground.context, cell, cell) == RP_FOOTING_OPEN) {
            trace(&in, from, cell);
            return RP_DONE;
        }
        if (!expand(&in, cell, (uint32_t)nearest.key)) return RP_NO_MEMORY;
    }
    return RP_UNREACHABLE;
}
