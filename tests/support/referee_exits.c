/* The referee's checks of the ways out of blocked ground. */
#include <stdlib.h>

#include "support/battle_map.h"
#include "support/games.h"
#include "support/oracle.h"
#include "support/referee.h"
#include "support/testing.h"

static bool overlap(rp_rect a, rp_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* A bit for each kind of terrain in a square that blocks the class. */
static unsigned blocking_kinds(const battle *fight, const rp_unit_class *walker, rp_rect square) {
    unsigned kinds = 0;
    for (rp_cell at = {square.x, square.y}; at.y < square.y + square.height; at.y++)
        for (at.x = square.x; at.x < square.x + square.width; at.x++)
            if (at.x < fight->def.width && at.y < fight->def.height &&
                walker->weights[kind_at(fight, at)] == RP_BLOCKED)
                kinds |= 1U << kind_at(fight, at);
    return kinds;
}

static bool enters_nothing_new(const battle *fight, uint32_t unit_class, rp_cell from, rp_cell to) {
    const rp_unit_class *const walker = class_named(fight, unit_class);
    const rp_rect before = {from.x, from.y, walker->size, walker->size};
    const rp_rect after = {to.x, to.y, walker->size, walker->size};
    for (size_t i = 0; i < fight->building_count; i++) {
        const rp_building building = fight->buildings[i];
        if (is_shut_to(building, unit_class) && overlap(building.rect, after) &&
            !overlap(building.rect, before))
            return false;
    }
    return !(blocking_kinds(fight, walker, after) & ~blocking_kinds(fight, walker, before));
}

void check_step_out(const battle *fight, uint32_t unit_class, rp_cell from, rp_cell to) {
    const int32_t dx = abs(to.x - from.x), dy = abs(to.y - from.y);
    assert_true(dx <= 1 && dy <= 1);
    assert_true(oracle_holds((rp_rect){0, 0, fight->def.width, fight->def.height}, to));
    assert_true(enters_nothing_new(fight, unit_class, from, to));
    if (dx + dy < 2 || fight->def.moves == RP_MOVES_8_SQUEEZE) return;
    assert_int_not_equal(fight->def.moves, RP_MOVES_4);
    assert_true(enters_nothing_new(fight, unit_class, from, (rp_cell){from.x, to.y}) ||
                enters_nothing_new(fight, unit_class, from, (rp_cell){to.x, from.y}));
}

static void walk_out(const battle *fight, rp_game *copy, uint32_t unit, tally *seen) {
    const battle_unit start = fight->units[unit];
    const uint32_t unit_class = fight->orders[start.order].terms.unit_class;
    const rp_grid *const grid = rp_game_grid(fight->game, unit_class);
    if (rp_grid_weight(grid, start.cell) != RP_BLOCKED) return;

    rp_cell at = expect_step(fight->game, unit, RP_START_BLOCKED).next;
    const bool waits = is_same_cell(at, start.cell);
    for (int steps = 1; rp_grid_weight(grid, at) == RP_BLOCKED; steps++) {
        assert_in_range(steps, 1, 2 * RP_GAME_MAX_WAY_OUT);
        assert_ok(rp_game_set_unit(copy, unit, start.order, at));
        tick_fully(copy);
        const rp_cell next = expect_step(copy, unit, RP_START_BLOCKED).next;
        assert_int_equal(is_same_cell(next, at), waits);
        if (waits) break;
        check_step_out(fight, unit_class, at, next);
        at = next;
    }
    rp_game_remove_unit(copy, unit);
    seen->ways_out += !waits;
}

void referee_ways_out(const battle *fight, tally *seen) {
    rp_game *const copy = copy_game(fight->game, nullptr);
    for (uint32_t unit = 0; unit < fight->def.units; unit++) rp_game_remove_unit(copy, unit);
    for (uint32_t unit = 0; unit < fight->def.units; unit++)
        if (fight->units[unit].order != OFF_DUTY) walk_out(fight, copy, unit, seen);
    rp_game_destroy(copy);
}
