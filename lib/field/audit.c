#include "field/audit.h"

#include "base/bits.h"
#include "field/spot.h"

enum { WORK_PER_AUDIT = RP_WORK_PER_TILE / 2, WORK_PER_LOOSE_END = 2, MARKS_AT_ONCE = 8 };

static bool is_on_border(rp_spot at) {
    return at.x - 1 >= RP_TILE_LAST - 1 || at.y - 1 >= RP_TILE_LAST - 1;
}

static bool mark_holds(const rp_field *field, rp_spot at) {
    if (!rp_rect_holds(field->grid->frame, at.tile->corner)) return false;
    const unsigned direction = marked_step(at);
    if (direction == RP_ARRIVED) return rp_tile_ends_at(at.tile, at.x, at.y);
    const rp_spot next = step_from(at, direction);
    const uint32_t cost = rp_grid_step_cost(field->grid, cell_at(at), direction);
    return cost != 0 && next.tile->g[place_of(next)] + cost == at.tile->g[place_of(at)];
}

static void unmark(rp_field *field, rp_spot at) {
    at.tile->steps[place_of(at)] = UNMARKED;
    if (!RP_ARRAY_PUSH(field->tiles.memory, field->loose, at)) field->failed = true;
}

/* A bit for each direction in which a neighbour's mark leads to this cell. */
static inline unsigned followers(rp_spot at) {
    unsigned directions = 0;
    if (is_on_border(at)) {
        for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
            const rp_spot from = step_from(at, direction);
            if (is_marked(from) && marked_step(from) == rp_opposite(direction))
                directions |= 1U << direction;
        }
        return directions;
    }
    const uint8_t *const mark = &at.tile->steps[place_of(at)];
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++)
        directions |= (unsigned)(direction_of_mark(
                                     mark[RP_DY[direction] * RP_TILE_SIDE + RP_DX[direction]]) ==
                                 rp_opposite(direction))
                      << direction;
    return directions;
}

/* Steps in from other tiles depend on this one's g too. */
static void audit_mark(rp_field *field, rp_spot at) {
    if (!mark_holds(field, at)) {
        unmark(field, at);
    } else if (is_on_border(at)) {
        for (unsigned directions = followers(at); directions != 0; directions &= directions - 1) {
            const rp_spot from = step_from(at, (unsigned)rp_lowest_bit(directions));
            if (from.tile != at.tile && !mark_holds(field, from)) unmark(field, from);
        }
    }
}

static void audit_tile(rp_field *field, rp_tile *tile) {
    for (uint32_t first = 0; first < RP_TILE_CELLS; first += MARKS_AT_ONCE) {
        if (rp_load_word(&tile->steps[first]) == UNMARKED) continue;
        for (uint32_t place = first; place < first + MARKS_AT_ONCE; place++)
            if (tile->steps[place] != UNMARKED)
                audit_mark(field, (rp_spot){tile, place % RP_TILE_SIDE, place / RP_TILE_SIDE});
    }
}

/* Loose ends go first, since rubbing a mark out is cheaper than checking it. */
rp_outcome rp_audit(rp_field *field, rp_meter *meter) {
    while (!field->failed) {
        if (field->loose.count > 0) {
            if (!rp_meter_pay(meter, WORK_PER_LOOSE_END)) return RP_PAUSED;
            const rp_spot at = field->loose.items[--field->loose.count];
            for (unsigned directions = followers(at); directions != 0; directions &= directions - 1)
                unmark(field, step_from(at, (unsigned)rp_lowest_bit(directions)));
        } else if (field->stale_tiles) {
            if (!rp_meter_pay(meter, WORK_PER_AUDIT)) return RP_PAUSED;
            rp_tile *const tile = field->stale_tiles;
            field->stale_tiles = tile->next_stale;
            tile->marks_stale = false;
            audit_tile(field, tile);
        } else {
            return RP_DONE;
        }
    }
    return RP_NO_MEMORY;
}
