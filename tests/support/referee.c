#include "support/referee.h"

#include <stdlib.h>
#include <string.h>

#include "support/oracle.h"
#include "support/testing.h"

/* One order, as the oracle sees it. */
typedef struct brief {
    const battle *fight;
    const battle_order *order;
    const rp_grid *grid;
    rp_goal goals[BATTLE_MOST_GOALS];
    int64_t *to_goals;
    int64_t *to_nearest; /* for the last region without a goal that came up, or null */
} brief;

static uint8_t *plot_weights(const battle *fight, const rp_unit_class *unit_class) {
    const size_t width = (size_t)fight->def.width, count = width * (size_t)fight->def.height;
    uint8_t *const weights = malloc(count);
    assert_non_null(weights);
    for (size_t i = 0; i < count; i++) weights[i] = unit_class->weights[fight->terrain[i]];
    for (const rp_rect *at = fight->buildings; at < fight->buildings + BATTLE_MOST_BUILDINGS; at++)
        for (int32_t y = at->y; y < at->y + at->height; y++)
            memset(&weights[(size_t)y * width + (size_t)at->x], RP_BLOCKED, (size_t)at->width);
    return weights;
}

static uint8_t weight_under(const battle *fight, const uint8_t *plots, rp_cell cell, int32_t size) {
    if (cell.x + size > fight->def.width || cell.y + size > fight->def.height) return RP_BLOCKED;
    uint8_t heaviest = 0;
    for (int32_t i = 0; i < size * size; i++) {
        const uint8_t weight = plots[(cell.y + i / size) * fight->def.width + cell.x + i % size];
        if (weight == RP_BLOCKED) return RP_BLOCKED;
        if (weight > heaviest) heaviest = weight;
    }
    return heaviest;
}

static void check_grid(const battle *fight, uint32_t unit_class) {
    const rp_grid *const grid = rp_game_grid(fight->game, unit_class);
    uint8_t *const plots = plot_weights(fight, &fight->classes[unit_class]);
    for (rp_cell cell = {0, 0}; cell.y < fight->def.height; cell.y++)
        for (cell.x = 0; cell.x < fight->def.width; cell.x++)
            if (rp_grid_weight(grid, cell) !=
                weight_under(fight, plots, cell, fight->classes[unit_class].size))
                fail_msg("class %u has the wrong weight at %d,%d", unit_class, cell.x, cell.y);
    free(plots);
}

static const int64_t *field_to_nearest(brief *on, rp_cell from) {
    if (on->to_nearest && oracle_at(on->grid, on->to_nearest, from) != ORACLE_NONE)
        return on->to_nearest;
    const battle_def *const def = &on->fight->def;
    int64_t *const reached =
        oracle_field(on->grid, def->moves, &(rp_goal){{from.x, from.y, 1, 1}, 0}, 1);
    rp_goal *const nearest = malloc((size_t)def->width * (size_t)def->height * sizeof *nearest);
    assert_non_null(nearest);
    size_t count = 0;
    int64_t least = ORACLE_NONE;
    for (int32_t i = 0; i < def->width * def->height; i++) {
        const rp_cell cell = {i % def->width, i / def->width};
        const int64_t gap =
            reached[i] == ORACLE_NONE ? -1 : oracle_squared_gap(on->goals, on->order->count, cell);
        if (gap < 0 || gap > least) continue;
        if (gap < least) count = 0;
        least = gap;
        nearest[count++] = (rp_goal){{cell.x, cell.y, 1, 1}, 0};
    }
    free(on->to_nearest);
    on->to_nearest = oracle_field(on->grid, def->moves, nearest, count);
    free(nearest);
    free(reached);
    return on->to_nearest;
}

static bool is_same(rp_cell a, rp_cell b) { return a.x == b.x && a.y == b.y; }

static void check_way(const brief *on, uint32_t unit, const int64_t *field, rp_step step) {
    const rp_cell cell = on->fight->units[unit].cell;
    const int64_t cost = oracle_at(on->grid, field, cell);
    assert_int_equal(step.exact_cost, cost);
    assert_int_equal(is_same(step.next, cell), cost == 0);
    if (cost == 0) return;
    assert_int_equal(oracle_step(on->grid, on->fight->def.moves, cell, step.next),
                     cost - oracle_at(on->grid, field, step.next));
    rp_step waypoint;
    rp_game_waypoint(on->fight->game, unit, &waypoint);
    assert_int_equal(waypoint.exact_cost, cost);
    assert_in_range(rp_grid_line_cost(on->grid, cell, waypoint.next), 1,
                    cost - oracle_at(on->grid, field, waypoint.next));
}

static rp_status reach_of(const brief *on, rp_cell cell) {
    rp_status status = RP_NO_PATH;
    for (size_t i = 0; i < on->order->count && status == RP_NO_PATH; i++)
        status =
            rp_game_check_reach(on->fight->game, on->order->unit_class, cell, on->order->goals[i]);
    return status;
}

/* Where a step out leads, the goal must be as reachable as it was said to be. */
static void check_step_out(const brief *on, rp_cell cell, rp_cell next) {
    assert_true(abs(next.x - cell.x) <= 1 && abs(next.y - cell.y) <= 1);
    if (rp_grid_weight(on->grid, next) == RP_BLOCKED) return;
    assert_status(reach_of(on, cell),
                  oracle_at(on->grid, on->to_goals, next) == ORACLE_NONE ? RP_NO_PATH : RP_OK);
}

static void check_unit(brief *on, uint32_t unit, bool may_be_pending, tally *seen) {
    const rp_cell cell = on->fight->units[unit].cell;
    const bool blocked = rp_grid_weight(on->grid, cell) == RP_BLOCKED;
    const bool reaches = oracle_at(on->grid, on->to_goals, cell) != ORACLE_NONE;
    if (!blocked) {
        assert_status(reach_of(on, cell), reaches ? RP_OK : RP_NO_PATH);
        seen->reaches[reaches ? RP_OK : RP_NO_PATH]++;
    }
    rp_step step;
    const rp_status status = rp_game_step(on->fight->game, unit, &step);
    if (status == RP_PENDING && may_be_pending) {
        assert_true(is_same(step.next, cell) ||
                    oracle_step(on->grid, on->fight->def.moves, cell, step.next) != ORACLE_NONE);
    } else if (blocked) {
        assert_status(status, RP_START_BLOCKED);
        check_step_out(on, cell, step.next);
    } else {
        assert_status(status, reaches ? RP_OK : RP_NEAR_GOAL);
        check_way(on, unit, reaches ? on->to_goals : field_to_nearest(on, cell), step);
    }
    seen->steps[status]++;
}

static void check_order(const battle *fight, uint32_t number, bool may_be_pending, tally *seen) {
    const battle_order *const order = &fight->orders[number];
    brief on = {
        .fight = fight, .order = order, .grid = rp_game_grid(fight->game, order->unit_class)};
    const int32_t margin = fight->classes[order->unit_class].size - 1;
    for (size_t i = 0; i < order->count; i++) {
        const rp_rect area = order->goals[i].area;
        on.goals[i] =
            (rp_goal){{area.x - margin, area.y - margin, area.width + margin, area.height + margin},
                      order->goals[i].range};
    }
    on.to_goals = oracle_field(on.grid, fight->def.moves, on.goals, order->count);
    for (uint32_t unit = 0; unit < fight->def.units; unit++)
        if (fight->units[unit].order == number) check_unit(&on, unit, may_be_pending, seen);
    free(on.to_goals);
    free(on.to_nearest);
}

void referee_battle(const battle *fight, bool may_be_pending, tally *seen) {
    for (uint32_t unit_class = 0; unit_class < BATTLE_CLASSES; unit_class++)
        check_grid(fight, unit_class);
    for (uint32_t order = 0; order < fight->def.orders; order++)
        if (fight->orders[order].count > 0) check_order(fight, order, may_be_pending, seen);
}
