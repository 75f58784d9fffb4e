#include "field/audit.h"

#include "base/bits.h"

enum { TICKS_PER_AUDIT = RP_TICKS_PER_TILE / 2, TICKS_PER_LOOSE_END = 2, MARKS_AT_ONCE = 8 };

static bool is_on_border(spot at) {
    return at.x - 1 >= RP_TILE_LAST - 1 || at.y - 1 >= RP_TILE_LAST - 1;
}

static bool mark_holds(const rp_field *field, spot at) {
    const unsigned way = marked_step(at);
    if (way == RP_ARRIVED) return rp_tile_ends_at(at.tile, at.x, at.y);
    const spot next = step_from(at, way);
    const uint32_t cost = rp_grid_step_cost(field->grid, cell_at(at), way);
    return cost != 0 && next.tile->g[place_of(next)] + cost == at.tile->g[place_of(at)];
}

static void unmark(rp_field *field, spot at) {
    at.tile->steps[place_of(at)] = UNMARKED;
    if (!RP_ARRAY_PUSH(field->tiles->memory, field->loose, at)) field->failed = true;
}

/* A bit for each direction in which a neighbour's mark leads to this cell. */
static inline unsigned followers(const rp_field *field, spot at) {
    unsigned ways = 0;
    if (is_on_border(at)) {
        for (unsigned way = 0; way < RP_DIRECTIONS; way++) {
            const spot from = step_from(at, way);
            if (rp_is_marked(field, from) && marked_step(from) == rp_opposite(way))
                ways |= 1U << way;
        }
        return ways;
    }
    const uint8_t *const mark = &at.tile->steps[place_of(at)];
    for (unsigned way = 0; way < RP_DIRECTIONS; way++)
        ways |= (unsigned)(way_of(mark[RP_DY[way] * RP_TILE_SIDE + RP_DX[way]]) == rp_opposite(way))
                << way;
    return ways;
}

/* Steps in from other tiles depend on this one's g too. */
static void audit_mark(rp_field *field, spot at) {
    if (!mark_holds(field, at)) {
        unmark(field, at);
    } else if (is_on_border(at)) {
        for (unsigned ways = followers(field, at); ways != 0; ways &= ways - 1) {
            const spot from = step_from(at, (unsigned)rp_lowest_bit(ways));
            if (from.tile != at.tile && !mark_holds(field, from)) unmark(field, from);
        }
    }
}

static void audit_tile(rp_field *field, rp_tile *tile) {
    for (uint32_t first = 0; first < RP_TILE_CELLS; first += MARKS_AT_ONCE) {
        if (rp_load_word(&tile->steps[first]) == UNMARKED) continue;
        for (uint32_t place = first; place < first + MARKS_AT_ONCE; place++)
            if (tile->steps[place] != UNMARKED)
                audit_mark(field, (spot){tile, place % RP_TILE_SIDE, place / RP_TILE_SIDE});
    }
}

/* Loose ends go first, since rubbing a mark out is cheaper than checking it. */
rp_status rp_audit(rp_field *field, rp_meter *meter) {
    while (!field->failed) {
        if (field->loose.count > 0) {
            if (!rp_meter_pay(meter, TICKS_PER_LOOSE_END)) return RP_PENDING;
            const spot at = field->loose.items[--field->loose.count];
            for (unsigned ways = followers(field, at); ways != 0; ways &= ways - 1)
                unmark(field, step_from(at, (unsigned)rp_lowest_bit(ways)));
        } else if (field->doubted) {
            if (!rp_meter_pay(meter, TICKS_PER_AUDIT)) return RP_PENDING;
            rp_tile *const tile = field->doubted;
            field->doubted = tile->next_in_doubt;
            tile->in_doubt = false;
            audit_tile(field, tile);
        } else {
            return RP_OK;
        }
    }
    return RP_OUT_OF_MEMORY;
}
