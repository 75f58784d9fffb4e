/* What a game may ask between ticks. None of it changes anything. */
#include <replan/smoothing.h>

#include "game/game.h"

enum { WAYPOINT_STEPS = 64 }; /* more gives straighter lines, and makes each call slower */

rp_status rp_game_step(const rp_game *game, uint32_t unit, rp_step *step) {
    rp_order *order;
    const rp_member *const member = rp_game_member(game, unit, &order);
    if (!member || !step) return RP_INVALID_ARGUMENT;
    const rp_answer answer = rp_order_answer(order, member);
    const bool has_way = answer.status == RP_OK || answer.status == RP_NEAR_GOAL;
    *step = (rp_step){answer.next, has_way ? answer.cost : RP_INFINITE};
    return answer.status;
}

/* Tries ever nearer cells of a cheapest path. Its steps are priced already, by the fall in cost.
 */
static rp_cell furthest_in_line(const rp_order *order, rp_cell from, int64_t cost) {
    rp_cell cells[WAYPOINT_STEPS + 1 + RP_TILE_SIDE];
    const size_t count = rp_field_trace(&order->field, from, cells, WAYPOINT_STEPS + 1);
    size_t steps = RP_MIN(count - 1, WAYPOINT_STEPS);
    while (steps > 1 && rp_grid_line_cost(order->layer->derived.grid, from, cells[steps]) >
                            cost - rp_field_cost_at(&order->field, cells[steps]))
        steps = steps * 2 / 3;
    return cells[steps];
}

rp_status rp_game_waypoint(const rp_game *game, uint32_t unit, rp_step *step) {
    const rp_status status = rp_game_step(game, unit, step);
    rp_order *order;
    const rp_member *const member = rp_game_member(game, unit, &order);
    if (!member || (status != RP_OK && status != RP_NEAR_GOAL)) return status;
    /* In the midst of a repair the marks may be gone or in doubt, and then the step must do. */
    if (rp_field_cost_at(&order->field, member->cell) != step->exact_cost) return status;
    step->next = furthest_in_line(order, member->cell, step->exact_cost);
    return status;
}

static rp_status check_reach_by_exit(const rp_layer *layer, rp_cell from, rp_goals goals,
                                     rp_meter *meter) {
    rp_memory memory = {.allocator = layer->land->memory->allocator};
    rp_way_out way = {.memory = &memory};
    rp_exit found;
    const rp_outcome outcome = rp_find_exit(layer, &way, from, goals, meter, &found);
    rp_way_out_destroy(&way);
    return outcome == RP_DONE && !found.reaches_goal ? RP_NO_PATH : rp_status_of(outcome);
}

rp_status rp_game_check_reach(const rp_game *game, uint32_t unit_class, rp_cell from,
                              rp_goal goal) {
    RP_TRY(rp_game_check_goals(game, unit_class, (rp_goals){&goal, 1}));
    if (!rp_rect_holds(game->land.bounds, from)) return RP_START_OUTSIDE;
    const rp_layer *const layer = &game->land.layers[unit_class];
    const rp_goal widened = rp_layer_widen(layer, goal);
    const rp_goals goals = {&widened, 1};
    rp_meter meter = rp_meter_with_limit(RP_NO_LIMIT, 0);
    const uint32_t component = rp_component_at(&layer->components, from);
    if (component == RP_NO_COMPONENT) return check_reach_by_exit(layer, from, goals, &meter);
    return rp_component_holds_goal(&layer->components, component, goals, &meter) ? RP_OK
                                                                                 : RP_NO_PATH;
}
