#include "field/walk.h"

#include <string.h>

#include "base/bits.h"
#include "field/spot.h"

enum { STEPS_PER_PAYMENT = RP_TILE_SIDE }; /* for each tile that a walk enters */

static inline void ready_marks(const rp_field *field, rp_tile *tile) {
    if (tile->certified_in == field->epoch) return;
    memset(tile->steps, UNMARKED, sizeof tile->steps);
    tile->certified_in = field->epoch;
    tile->inflow = 0;
}

/* The first tight step, trying the gentlest turns first so that paths run straight; or
 * RP_DIRECTIONS. */
static inline unsigned tight_step(const rp_field *field, spot at, unsigned heading) {
    static const unsigned turns[RP_DIRECTIONS] = {0, 1, 7, 2, 6, 3, 5, 4};
    const uint8_t *const weight = rp_weight_at(field->grid, cell_at(at));
    const uint32_t g = at.tile->g[place_of(at)];
    for (unsigned i = 0; i < RP_DIRECTIONS; i++) {
        const unsigned direction = (heading + turns[i]) % RP_DIRECTIONS;
        const spot next = step_from(at, direction);
        if (!next.tile || !next.tile->opened || next.tile->g[place_of(next)] >= g) continue;
        const uint32_t cost = rp_step_cost(weight, field->grid->stride, RP_DX[direction],
                                           RP_DY[direction], field->sides_needed);
        if (next.tile->g[place_of(next)] + cost == g) return direction;
    }
    return RP_DIRECTIONS;
}

/* How many steps in one direction stay within the tile. */
static inline uint32_t room_ahead(spot at, unsigned direction) {
    const uint32_t across = RP_DX[direction] == 0  ? RP_TILE_LAST
                            : RP_DX[direction] > 0 ? RP_TILE_LAST - at.x
                                                   : at.x;
    const uint32_t down = RP_DY[direction] == 0  ? RP_TILE_LAST
                          : RP_DY[direction] > 0 ? RP_TILE_LAST - at.y
                                                 : at.y;
    return RP_MIN(across, down);
}

static inline spot run_from(spot at, unsigned direction, uint32_t steps) {
    return (spot){at.tile, at.x + steps * (uint32_t)RP_DX[direction],
                  at.y + steps * (uint32_t)RP_DY[direction]};
}

static inline uint32_t span(spot a, spot b) {
    return (uint32_t)rp_span((rp_cell){(int32_t)a.x, (int32_t)a.y},
                             (rp_cell){(int32_t)b.x, (int32_t)b.y});
}

/* How many tight steps lead straight ahead from unmarked cells, within the tile. */
static inline uint32_t tight_run(const rp_field *field, spot at, unsigned direction) {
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
static inline void mark_run(spot at, unsigned direction, uint32_t steps) {
    uint8_t *const first = &at.tile->steps[place_of(at)];
    const ptrdiff_t ahead = RP_DY[direction] * RP_TILE_SIDE + RP_DX[direction];
    for (uint32_t i = 0; i < steps; i++)
        first[(ptrdiff_t)i * ahead] = mark_for(direction, steps - 1 - i);
}

/* Walks until it leaves the tile: RP_PENDING; arrives: RP_OK; or sticks: RP_NO_PATH. */
static rp_status walk_tile(const rp_field *field, spot *position, unsigned *last_heading) {
    rp_tile *const tile = position->tile;
    spot at = *position;
    unsigned heading = *last_heading;
    rp_status status = RP_PENDING;
    for (spot bend = at; at.tile == tile;) {
        if (!tile->has_goal) at = run_from(at, heading, tight_run(field, at, heading));
        uint8_t *const mark = &tile->steps[place_of(at)];
        if (rp_tile_ends_at(tile, at.x, at.y)) *mark = mark_for(RP_ARRIVED, 0);
        const unsigned direction =
            *mark == UNMARKED ? tight_step(field, at, heading) : RP_DIRECTIONS;
        const spot next = direction == RP_DIRECTIONS ? at : step_from(at, direction);
        if (direction != heading) {
            mark_run(bend, heading, span(bend, at));
            bend = at;
        }
        if (direction == RP_DIRECTIONS) {
            status = *mark == UNMARKED ? RP_NO_PATH : RP_OK;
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
    return status;
}

rp_status rp_walk_on(rp_field *field, rp_cell from, rp_meter *meter) {
    rp_walk *const walk = &field->walk;
    if (!walk->under_way) *walk = (rp_walk){true, from, from, RP_EAST, 0, walk->paid_steps};
    spot at = held_spot(field, walk->at);
    ready_marks(field, at.tile);
    rp_status status = RP_PENDING;
    for (; status == RP_PENDING; walk->steps += STEPS_PER_PAYMENT) {
        if (walk->steps >= walk->paid_steps) {
            if (!rp_meter_pay(meter, (uint64_t)STEPS_PER_PAYMENT * RP_WORK_PER_STEP)) break;
            walk->paid_steps += STEPS_PER_PAYMENT;
        }
        status = walk_tile(field, &at, &walk->heading);
    }
    walk->at = cell_at(at);
    if (status != RP_PENDING) walk->paid_steps = 0;
    if (status == RP_OK) walk->under_way = false;
    if (status == RP_NO_PATH) rp_abandon_walk(field);
    return status;
}

void rp_abandon_walk(rp_field *field) {
    if (!field->walk.under_way) return;
    field->walk.under_way = false;
    for (spot at = held_spot(field, field->walk.from);
         !rp_same_cell(cell_at(at), field->walk.at);) {
        const unsigned direction = marked_step(at);
        at.tile->steps[place_of(at)] = UNMARKED;
        at = step_from(at, direction);
    }
}

void rp_withdraw_certificates(rp_field *field) {
    field->walk.under_way = false;
    field->loose.count = 0;
    for (; field->stale_tiles; field->stale_tiles = field->stale_tiles->next_stale)
        field->stale_tiles->marks_stale = false;
    if (++field->epoch != 0) return;
    for (uint32_t i = 0; i < field->tiles->count; i++)
        ((rp_tile *)rp_page_at(field->tiles, i))->certified_in = 0;
    field->epoch = 1;
}

void rp_withdraw_stale(rp_field *field, uint64_t most) {
    for (; field->stale_tiles && most > 0; most--) {
        rp_tile *const tile = field->stale_tiles;
        field->stale_tiles = tile->next_stale;
        tile->marks_stale = false;
        tile->certified_in = 0;
        for (unsigned directions = tile->inflow; directions != 0; directions &= directions - 1)
            rp_flag_marks(field, tile->neighbours[rp_lowest_bit(directions)]);
    }
    if (field->stale_tiles) rp_withdraw_certificates(field);
}

unsigned rp_field_step(const rp_field *field, rp_cell cell) {
    if (field->walk.under_way || field->stale_tiles || field->loose.count > 0 ||
        rp_has_changes(&field->changes, field->grid))
        return RP_UNCERTIFIED;
    const spot at = spot_of(field, cell);
    if (!at.tile || at.tile->certified_in != field->epoch) return RP_UNCERTIFIED;
    return RP_MIN(marked_step(at), RP_UNCERTIFIED);
}

rp_status rp_field_trace(const rp_field *field, rp_cell from, rp_cells *path) {
    for (spot at = held_spot(field, from);;) {
        if (!RP_ARRAY_RESERVE(field->tiles->memory, *path, path->count + RP_TILE_SIDE))
            return RP_OUT_OF_MEMORY;
        const unsigned direction = marked_step(at);
        const uint32_t steps = marked_repeats(at) + 1;
        if (direction == RP_ARRIVED) {
            path->items[path->count++] = from;
            return RP_OK;
        }
        rp_write_run(path->items + path->count, from, (rp_cell){RP_DX[direction], RP_DY[direction]},
                     RP_TILE_SIDE);
        path->count += steps;
        from.x += (int32_t)steps * RP_DX[direction];
        from.y += (int32_t)steps * RP_DY[direction];
        at = step_from(run_from(at, direction, steps - 1), direction);
    }
}
