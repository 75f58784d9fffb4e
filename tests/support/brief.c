#include "support/brief.h"

#include <stdlib.h>

#include "support/battle_map.h"
#include "support/oracle.h"

static int32_t clamp(int32_t value, int32_t first, int32_t length) {
    return value < first ? first : value >= first + length ? first + length - 1 : value;
}

static rp_rect map_of(const brief *on) { return rp_grid_bounds(on->grid); }

static rp_goal *room_for_every_cell(const brief *on) {
    rp_goal *const goals = malloc(
        ((size_t)map_of(on).width * (size_t)map_of(on).height + BATTLE_MOST_GOALS) * sizeof *goals);
    if (!goals) abort();
    return goals;
}

/* Sight */

static bool hides(const brief *on, rp_rect area, rp_cell cell) {
    if (oracle_holds(area, cell) || !oracle_holds(map_of(on), cell)) return false;
    const uint8_t kind = kind_at(on->fight, cell);
    return is_built_on(on->fight, on->terms->unit_class, cell) ||
           (class_named(on->fight, on->terms->unit_class)->weights[kind] == RP_BLOCKED &&
            !on->fight->see_over[kind]);
}

/* The line joins the centres of the nearest cells. It is stopped by a cell whose inside it crosses,
 * or by two that meet at a corner on it. A cross product tells which cells those are. */
static bool sees(const brief *on, rp_cell position, rp_rect area) {
    const int32_t size = class_named(on->fight, on->terms->unit_class)->size;
    const rp_cell to = {clamp(position.x, area.x, area.width),
                        clamp(position.y, area.y, area.height)};
    const rp_cell from = {clamp(to.x, position.x, size), clamp(to.y, position.y, size)};
    const int32_t dx = abs(to.x - from.x), dy = abs(to.y - from.y);
    const int32_t sx = to.x < from.x ? -1 : 1, sy = to.y < from.y ? -1 : 1;
    for (int32_t j = 0; j <= dy; j++)
        for (int32_t i = 0; i <= dx; i++) {
            const int32_t side = 2 * (i * dy - j * dx);
            const rp_cell cell = {from.x + i * sx, from.y + j * sy};
            if (abs(side) > dx + dy || !hides(on, area, cell)) continue;
            if (abs(side) < dx + dy) return false;
            if (side > 0 && hides(on, area, (rp_cell){cell.x - sx, cell.y + sy})) return false;
        }
    return true;
}

/* Targets */

bool is_narrowed(const brief *on) {
    return on->terms->options.needs_sight || on->terms->options.least_range > 0;
}

static bool has_arrived(const brief *on, rp_cell position) {
    const rp_order_options options = on->terms->options;
    for (size_t i = 0; i < on->terms->count; i++)
        if (oracle_in_goal(&on->widened[i], 1, position) &&
            oracle_squared_gap(&on->widened[i], 1, position) >=
                (int64_t)options.least_range * options.least_range &&
            (!options.needs_sight || (rp_grid_weight(on->grid, position) != RP_BLOCKED &&
                                      sees(on, position, on->terms->goals[i].area))))
            return true;
    return false;
}

/* Cells that follow each other in a row make one goal, which keeps the oracle quick. */
static void add_cell(rp_goal *goals, size_t *count, rp_cell cell) {
    rp_rect *const last = *count > 0 ? &goals[*count - 1].area : nullptr;
    if (last && last->y == cell.y && last->x + last->width == cell.x)
        last->width++;
    else
        goals[(*count)++] = (rp_goal){{cell.x, cell.y, 1, 1}, 0};
}

brief open_brief(const battle *fight, uint32_t order) {
    const battle_terms *const terms = &fight->orders[order].terms;
    brief on = {
        .fight = fight, .terms = terms, .grid = rp_game_grid(fight->game, terms->unit_class)};
    const int32_t margin = class_named(fight, terms->unit_class)->size - 1;
    for (size_t i = 0; i < terms->count; i++) {
        const rp_rect area = terms->goals[i].area;
        on.widened[i] =
            (rp_goal){{area.x - margin, area.y - margin, area.width + margin, area.height + margin},
                      terms->goals[i].range};
    }
    on.targets = room_for_every_cell(&on);
    for (rp_cell cell = {}; is_narrowed(&on) && cell.y < fight->def.height; cell.y++)
        for (cell.x = 0; cell.x < fight->def.width; cell.x++)
            if (has_arrived(&on, cell)) add_cell(on.targets, &on.target_count, cell);
    on.can_arrive = on.target_count > 0 || !is_narrowed(&on);
    if (on.target_count == 0)
        for (size_t i = 0; i < terms->count; i++) on.targets[on.target_count++] = on.widened[i];
    on.to_targets = oracle_field(on.grid, fight->def.moves, on.targets, on.target_count);
    return on;
}

void close_brief(brief *on) {
    free(on->targets);
    free(on->to_targets);
    free(on->to_nearest);
}

bool reaches_target(const brief *on, rp_cell cell) {
    return oracle_at(on->grid, on->to_targets, cell) != ORACLE_NONE;
}

const int64_t *field_for(brief *on, rp_cell cell) {
    if (reaches_target(on, cell)) return on->to_targets;
    if (on->to_nearest && oracle_at(on->grid, on->to_nearest, cell) != ORACLE_NONE)
        return on->to_nearest;
    const battle_def *const def = &on->fight->def;
    int64_t *const reached =
        oracle_field(on->grid, def->moves, &(rp_goal){{cell.x, cell.y, 1, 1}, 0}, 1);
    rp_goal *const nearest = room_for_every_cell(on);
    size_t count = 0;
    int64_t least = ORACLE_NONE;
    for (int32_t i = 0; i < def->width * def->height; i++) {
        if (reached[i] == ORACLE_NONE) continue;
        const rp_cell other = {i % def->width, i / def->width};
        const int64_t gap = oracle_squared_gap(on->targets, on->target_count, other);
        if (gap > least) continue;
        if (gap < least) count = 0;
        least = gap;
        add_cell(nearest, &count, other);
    }
    free(on->to_nearest);
    on->to_nearest = oracle_field(on->grid, def->moves, nearest, count);
    free(nearest);
    free(reached);
    return on->to_nearest;
}
