#include "field/walk.h"

#include <string.h>

#include "base/bits.h"
#include "field/spot.h"

typedef enum walk_state { WALKING, ARRIVED, STUCK } walk_state;

static inline void ready_marks(const rp_field *field, rp_tile *tile) {
    if (tile->marked_in == field->epoch) return;
    memset(tile->steps, UNMARKED, sizeof tile->steps);
    tile->marked_in = field->epoch;
    tile->inflow = 0;
}

/* The first tight step, trying the gentlest turns first so that paths run straight; or
 * RP_DIRECTIONS. */
static inline unsigned tight_step(const rp_field *field, rp_spot at, unsigned heading) {
    static const unsigned turns[RP_DIRECTIONS] = {0, 1, 7, 2, 6, 3, 5, 4};
    const uint8_t *const weight = rp_weight_at(field->grid, cell_at(at));
    const uint32_t g = at.tile->g[place_of(at)];
    for (unsigned i = 0; i < RP_DIRECTIONS; i++) {
        const unsigned direction = (heading + turns[i]) % RP_DIRECTIONS;
        const rp_spot next = step_from(at, direction);
        if (!next.tile || !next.tile->opened || next.tile->g[place_of(next)] >= g) continue;
        const uint32_t cost = rp_step_cost(weight, field->grid->stride, RP_DX[direction],
                                           RP_DY[direction], field->sides_needed);
        if (next.tile->g[place_of(next)] + cost == g) return direction;
    }
    return RP_DIRECTIONS;
}

/* How many steps in one direction stay within the tile. */
static inline uint32_t room_ahead(rp_spot at, unsigned direction) {
    const uint32_t across = RP_DX[direction] == 0  ? RP_TILE_LAST
                            : RP_DX[direction] > 0 ? RP_TILE_LAST - at.x
                                                   : at.x;
    const uint32_t down = RP_DY[direction] == 0  ? RP_TILE_LAST
                          : RP_DY[direction] > 0 ? RP_TILE_LAST - at.y
                                                 : at.y;
    return RP_MIN(across, down);
}

static inline uint32_t span(rp_spot a, rp_spot b) {
    return (uint32_t)rp_span((rp_cell){(int32_t)a.x, (int32_t)a.y},
                             (rp_cell){(int32_t)b.x, (int32_t)b.y});
}

/* How many tight steps lead straight ahead from unmarked cells, within the tile. */
static inline uint32_t tight_run(const rp_field *field, rp_spot at, unsigned direction) {
    const int32_t dx = RP_DX[direction], dy = RP_DY[direction];
    const ptrdiff_t stride = field->grid->stride, ahead = dy * RP_TILE_SIDE + dx;
    const uint32_t sides_needed = field->sides_needed, room = room_ahead(at, direction);
    const uint8_t *weight = rp_weight_at(field->grid, cell_at(at));
    const uint32_t *g = &at.tile->g[place_of(at)];
    const uint8_t *mark = &at.tile->steps[place_of(at)];
    uint32_t steps = 0;
    for (; steps < room && *mark == UNMARKED; steps++) {
        const uint32_t cost = rp_step_cost(weight, stride, dx, dy, sides_needed);
        if (cost == 0 || g[ahead] + cost != g[0]) break;
        mark += ahead;
        g += ahead;
        weight += dy * stride + dx;
    }
    return steps;
}

/* Marks so many steps straight ahead, of which only the last may leave the tile. */
static inline void mark_run(rp_spot at, unsigned direction, uint32_t steps) {
    uint8_t *const first = &at.tile->steps[place_of(at)];
    const ptrdiff_t ahead = RP_DY[direction] * RP_TILE_SIDE + RP_DX[direction];
    for (uint32_t i = 0; i < steps; i++)
        first[(ptrdiff_t)i * ahead] = mark_for(direction, steps - 1 - i);
}

/* Walks until it leaves the tile, arrives or sticks. */
static walk_state walk_tile(const rp_field *field, rp_spot *position, unsigned *last_heading) {
    rp_tile *const tile = position->tile;
    rp_spot at = *position;
    unsigned heading = *last_heading;
    walk_state state = WALKING;
    for (rp_spot bend = at; at.tile == tile;) {
        if (!tile->has_goal) at = run_from(at, heading, tight_run(field, at, heading));
        uint8_t *const mark = &tile->steps[place_of(at)];
        if (rp_tile_ends_at(tile, at.x, at.y)) *mark = mark_for(RP_ARRIVED, 0);
        const unsigned direction =
            *mark == UNMARKED ? tight_step(field, at, heading) : RP_DIRECTIONS;
        const rp_spot next = direction == RP_DIRECTIONS ? at : step_from(at, direction);
        if (direction != heading) {
            mark_run(bend, heading, span(bend, at));
            bend = at;
        }
        if (direction == RP_DIRECTIONS) {
            state = *mark == UNMARKED ? STUCK : ARRIVED;
            break;
        }
        heading = direction;
        if (next.tile != tile) mark_run(bend, heading, span(bend, at) + 1);
        at = next;
    }
    if (at.tile != tile) {
        ready_marks(field, at.tile);
        at.tile->inflow |=
            (uint8_t)(1U << rp_direction_of(rp_sign(tile->corner.x - at.tile->corner.x),
                                            rp_sign(tile->corner.y - at.tile->corner.y)));
    }
    *position = at;
    *last_heading = heading;
    return state;
}

bool rp_walk(const rp_field *field, rp_spot *at, rp_meter *meter) {
    RP_ASSERT(!field->stale_tiles);
    rp_spot from = *at;
    ready_marks(field, from.tile);
    unsigned heading = RP_EAST;
    walk_state state = WALKING;
    for (; state == WALKING; rp_meter_charge(meter, (uint64_t)RP_TILE_SIDE * RP_WORK_PER_STEP))
        state = walk_tile(field, at, &heading);
    while (state == STUCK &&
           is_marked(field, from)) { /* other starts would take its marks for a path */
        const unsigned direction = marked_step(from);
        from.tile->steps[place_of(from)] = UNMARKED;
        from = step_from(from, direction);
    }
    return state == ARRIVED;
}

/* The direction that points most nearly from one cell to another. */
static unsigned heading_to(rp_cell from, rp_cell to) {
    const int32_t dx = rp_gap(from.x, to.x), dy = rp_gap(from.y, to.y);
    return rp_direction_of(2 * dx > dy ? rp_sign(to.x - from.x) : 0,
                           2 * dy > dx ? rp_sign(to.y - from.y) : 0);
}

rp_outcome rp_field_path_via(const rp_field *field, rp_cell from, rp_cell via, rp_cells *path,
                             rp_memory *memory) {
    const rp_spot end = spot_of(field, via);
    if (!is_marked(field, end) || field->stale_tiles) return RP_STUCK;
    const int64_t end_g = end.tile->g[place_of(end)];
    path->count = 0;
    for (rp_spot at = spot_of(field, from);;) {
        const rp_cell cell = cell_at(at);
        if (at.tile->g[place_of(at)] - end_g < rp_distance(field->heuristic, cell, via))
            return RP_STUCK;
        if (!RP_ARRAY_PUSH(memory, *path, cell)) return RP_NO_MEMORY;
        if (rp_same_cell(cell, via)) return RP_DONE;
        const unsigned direction = tight_step(field, at, heading_to(cell, via));
        if (direction == RP_DIRECTIONS) return RP_STUCK;
        at = step_from(at, direction);
    }
}
