#include "support/referee.h"

#include <stdlib.h>

#include "support/battle_map.h"
#include "support/games.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/testing.h"

enum { LONGEST_PATH = 4096 };

/* What the limit on an order's detour comes to. */
typedef enum leash { LET_GO, HELD_BACK, EITHER } leash;

/* Limits on the detour */

static int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }

static int32_t most(int32_t a, int32_t b) { return a > b ? a : b; }

/* Extends a box, which may be empty, to hold as much of the map as lies within reach of an area. */
static rp_rect extended(const battle *fight, rp_rect box, rp_rect area, int32_t reach) {
    int32_t left = most(area.x - reach, 0), top = most(area.y - reach, 0);
    int32_t right = least(area.x + area.width + reach, fight->def.width);
    int32_t bottom = least(area.y + area.height + reach, fight->def.height);
    if (box.width > 0) {
        left = least(left, box.x);
        top = least(top, box.y);
        right = most(right, box.x + box.width);
        bottom = most(bottom, box.y + box.height);
    }
    return (rp_rect){left, top, right - left, bottom - top};
}

static bool stands_open(const brief *on, uint32_t unit, uint32_t order) {
    const battle_unit member = on->fight->units[unit];
    return member.order == order && rp_grid_weight(on->grid, member.cell) != RP_BLOCKED;
}

/* The record knows where the units stood when the goals were given only while an order is new. */
static leash leash_of(const brief *on, uint32_t order) {
    const battle *const fight = on->fight;
    const int32_t detour = on->terms->options.most_detour;
    if (detour == 0) return LET_GO;
    if (!fight->orders[order].is_new) return EITHER;
    rp_rect fence = {};
    for (size_t i = 0; i < on->terms->count; i++)
        fence = extended(fight, fence, on->widened[i].area, on->widened[i].range + detour);
    for (uint32_t unit = 0; unit < fight->def.units; unit++) {
        const rp_cell cell = fight->units[unit].cell;
        if (stands_open(on, unit, order))
            fence = extended(fight, fence, cell_goal(cell.x, cell.y).area, detour);
    }
    int64_t *const field =
        oracle_fenced_field(on->grid, fight->def.moves, on->targets, on->target_count, fence);
    size_t with_way = 0, without = 0;
    for (uint32_t unit = 0; unit < fight->def.units; unit++) {
        if (!stands_open(on, unit, order)) continue;
        const bool has_way = oracle_at(on->grid, field, fight->units[unit].cell) != ORACLE_NONE;
        with_way += has_way;
        without += !has_way;
    }
    free(field);
    return with_way == 0 ? HELD_BACK : without == 0 ? LET_GO : EITHER;
}

/* Ways */

/* The cells must cost what was said. Returns how many there are: none if they are pending. */
static size_t check_path(const brief *on, uint32_t unit, rp_cell *cells, bool may_be_pending) {
    rp_step step;
    const rp_status status = rp_game_step(on->fight->game, unit, &step);
    size_t count;
    const rp_status listed = rp_game_path(on->fight->game, unit, cells, LONGEST_PATH, &count);
    if (listed == RP_PENDING && may_be_pending) return 0;
    assert_status(listed, status);
    assert_in_range(count, 1, LONGEST_PATH - 1);
    assert_true(is_same_cell(cells[0], on->fight->units[unit].cell));
    assert_true(may_be_pending || is_same_cell(cells[count > 1], step.next));
    assert_int_equal(oracle_walk(on->grid, on->fight->def.moves, cells, count), step.exact_cost);
    return count;
}

static void check_cost(const brief *on, uint32_t unit, const int64_t *field, rp_step step,
                       tally *seen) {
    const rp_cell cell = on->fight->units[unit].cell;
    const int64_t cost = oracle_at(on->grid, field, cell);
    if (on->fight->def.algorithm == RP_HIERARCHICAL) {
        assert_true(step.exact_cost >= cost);
        assert_int_equal(step.exact_cost == 0, cost == 0);
        seen->least_costs += cost;
        seen->excess += step.exact_cost - cost;
        return;
    }
    if (step.exact_cost != cost)
        fail_msg("unit %u of order %u at %d,%d is told %lld for %lld", unit,
                 on->fight->units[unit].order, cell.x, cell.y, (long long)step.exact_cost,
                 (long long)cost);
    assert_int_equal(is_same_cell(step.next, cell), cost == 0);
    if (cost > 0)
        assert_int_equal(oracle_step(on->grid, on->fight->def.moves, cell, step.next),
                         cost - oracle_at(on->grid, field, step.next));
}

static void check_way(brief *on, uint32_t unit, leash limit, bool may_be_pending, tally *seen) {
    const rp_cell cell = on->fight->units[unit].cell;
    const bool reaches = on->can_arrive && reaches_target(on, cell);
    rp_step step;
    const rp_status status = rp_game_step(on->fight->game, unit, &step);
    if (limit == EITHER && status == RP_OK) limit = LET_GO;
    assert_status(status, reaches && limit == LET_GO ? RP_OK : RP_NEAR_GOAL);
    rp_cell cells[LONGEST_PATH];
    const size_t count = check_path(on, unit, cells, may_be_pending);
    if (count > 0) check_waypoints(on, unit, cells, count, seen);
    if (limit != LET_GO) { /* nothing says just where it stops */
        seen->held_back += reaches;
        return;
    }
    const int64_t *const field = field_for(on, cell);
    check_cost(on, unit, field, step, seen);
    if (count > 0) assert_int_equal(oracle_at(on->grid, field, cells[count - 1]), 0);
    if (on->terms->options.steering_range > 0) check_steering(on, unit, field, may_be_pending);
    seen->steered += on->terms->options.steering_range > 0;
    seen->narrowed += is_narrowed(on);
    seen->shared += order_info(on->fight->game, on->fight->units[unit].order).sharers > 1;
}

/* Units and orders */

/* From blocked ground, the goals must be as reachable as from where the step out leads. */
static void check_reach(const brief *on, rp_cell cell, rp_cell next, tally *seen) {
    if (is_narrowed(on) || rp_grid_weight(on->grid, next) == RP_BLOCKED) return;
    rp_status status = RP_NO_PATH;
    for (size_t i = 0; i < on->terms->count && status == RP_NO_PATH; i++)
        status =
            rp_game_check_reach(on->fight->game, on->terms->unit_class, cell, on->terms->goals[i]);
    assert_status(status, reaches_target(on, next) ? RP_OK : RP_NO_PATH);
    seen->reaches[status == RP_OK ? RP_OK : RP_NO_PATH]++;
}

static void check_unit(brief *on, uint32_t unit, leash limit, bool may_be_pending, tally *seen) {
    const rp_cell cell = on->fight->units[unit].cell;
    rp_step step;
    const rp_status status = rp_game_step(on->fight->game, unit, &step);
    if (status == RP_PENDING && may_be_pending) {
        assert_true(is_same_cell(step.next, cell) ||
                    oracle_step(on->grid, on->fight->def.moves, cell, step.next) != ORACLE_NONE);
    } else if (rp_grid_weight(on->grid, cell) == RP_BLOCKED) {
        assert_status(status, RP_START_BLOCKED);
        check_step_out(on->fight, on->terms->unit_class, cell, step.next);
    } else {
        check_way(on, unit, limit, may_be_pending, seen);
    }
    check_reach(on, cell, step.next, seen);
    seen->steps[status]++;
}

/* Returns how many units it has. */
static uint32_t check_record(const battle *fight, uint32_t number, bool may_be_pending) {
    const battle_terms *const terms = &fight->orders[number].terms;
    const rp_order_info info = order_info(fight->game, number);
    uint32_t units = 0;
    for (uint32_t unit = 0; unit < fight->def.units; unit++)
        units += fight->units[unit].order == number;
    assert_int_equal(info.units, units);
    assert_int_equal(info.unit_class, terms->unit_class);
    assert_int_equal(info.options.priority, terms->options.priority);
    assert_int_equal(info.goal_count, terms->count);
    assert_memory_equal(info.goals, terms->goals, terms->count * sizeof *terms->goals);
    assert_true(may_be_pending || !info.pending);
    return units;
}

static void check_order(const battle *fight, uint32_t number, bool may_be_pending, tally *seen) {
    if (check_record(fight, number, may_be_pending) == 0) return;
    brief on = open_brief(fight, number);
    const leash limit = leash_of(&on, number);
    for (uint32_t unit = 0; unit < fight->def.units; unit++)
        if (fight->units[unit].order == number) check_unit(&on, unit, limit, may_be_pending, seen);
    close_brief(&on);
}

void referee_battle(const battle *fight, bool may_be_pending, tally *seen) {
    const uint32_t player =
        (uint32_t)random_below(&seen->seed, most((int32_t)fight->def.players, 1));
    check_battle_grid(fight,
                      RP_PLAYER_CLASS((uint32_t)random_below(&seen->seed, BATTLE_CLASSES), player));
    for (uint32_t order = 0; order < fight->def.orders; order++)
        if (fight->orders[order].terms.count > 0) check_order(fight, order, may_be_pending, seen);
}
