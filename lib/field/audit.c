#include "field/audit.h"

#include "base/bits.h"
#include "field/expand.h"
#include "field/spot.h"

enum { WORK_PER_CHECK = RP_WORK_PER_TILE / 4, WORK_PER_WIPE = 2, MARKS_AT_ONCE = 8 };

static bool mark_holds(const rp_field *field, rp_spot at) {
    const unsigned direction = marked_step(at);
    if (direction == RP_ARRIVED) return rp_tile_ends_at(at.tile, at.x, at.y);
    const rp_spot next = step_from(at, direction);
    const uint32_t cost = rp_grid_step_cost(field->grid, cell_at(at), direction);
    return cost != 0 && next.tile->g[place_of(next)] + cost == at.tile->g[place_of(at)];
}

static bool marks_hold(const rp_field *field, rp_tile *tile) {
    if (!rp_rect_holds(field->grid->frame, tile->corner)) return false;
    for (uint32_t first = 0; first < RP_TILE_CELLS; first += MARKS_AT_ONCE) {
        if (rp_load_word(&tile->steps[first]) == UNMARKED) continue;
        for (uint32_t place = first; place < first + MARKS_AT_ONCE; place++)
            if (tile->steps[place] != UNMARKED &&
                !mark_holds(field, (rp_spot){tile, place % RP_TILE_SIDE, place / RP_TILE_SIDE}))
                return false;
    }
    return true;
}

rp_outcome rp_audit(rp_field *field, uint64_t most, rp_meter *meter) {
    for (uint64_t audited = 0; field->stale_tiles; audited++) {
        field->epoch += audited == most;
        rp_tile *const tile = field->stale_tiles;
        const bool may_hold = tile->marked_in == field->epoch && !tile->marks_broken;
        if (!rp_meter_pay(meter, may_hold ? WORK_PER_CHECK : WORK_PER_WIPE)) return RP_PAUSED;
        field->stale_tiles = tile->next_stale;
        tile->marks_stale = tile->marks_broken = false;
        if (may_hold && marks_hold(field, tile)) continue;
        tile->marked_in = 0;
        field->withdrawals++;
        for (unsigned from = tile->inflow; from != 0; from &= from - 1)
            rp_break_marks(field, tile->neighbours[rp_lowest_bit(from)]);
    }
    return RP_DONE;
}
