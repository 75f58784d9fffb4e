/* A unit's next step, between ticks. None of this changes anything. */
#include "game/game.h"

/* How many goals a step that has no search to go by looks at. */
enum { MOST_GOALS_TO_WEIGH = 16 };

/* A unit that has moved on may still stand on marks. */
static bool read_marks(const rp_game *game, const rp_router *router, const rp_unit *unit,
                       rp_field_step step, rp_answer *answer) {
    if (step.cost == RP_INFINITE || router->stage < RP_TO_ANSWER || router->has_new_goals ||
        router->edits != game->land.edits || router->groups.count == 0)
        return false;
    const rp_component_group *const group =
        &router->groups.items[unit->group < router->groups.count ? unit->group : 0];
    if (group->component != rp_component_at(router->layer->components, unit->cell)) return false;
    *answer = rp_way_for(router, group, step.direction, (uint32_t)step.cost);
    return true;
}

/* Less the range, so that it is at most 0 within that. */
static int64_t squared_gap_to(const rp_destination *destination, rp_cell cell) {
    int64_t least = RP_INFINITE;
    for (size_t i = 0; i < RP_MIN(destination->goal_count, MOST_GOALS_TO_WEIGH); i++) {
        const rp_goal goal = rp_layer_widen(destination->terms.layer, destination->goals[i]);
        const int64_t gap =
            rp_squared_gap(goal.area, rp_goal_at(cell).area) - (int64_t)goal.range * goal.range;
        least = RP_MIN(least, gap);
    }
    return least;
}

static unsigned step_toward_goals(const rp_destination *destination, rp_cell cell) {
    int64_t least = squared_gap_to(destination, cell);
    unsigned best = RP_ARRIVED;
    for (unsigned direction = 0; direction < RP_DIRECTIONS && least > 0; direction++) {
        if (rp_grid_step_cost(destination->terms.layer->derived.grid, cell, direction) == 0)
            continue;
        const int64_t gap = squared_gap_to(destination, rp_neighbour(cell, direction));
        if (gap >= least) continue;
        least = gap;
        best = direction;
    }
    return best;
}

static bool is_open(const rp_grid *grid, rp_cell cell, unsigned direction) {
    return direction < RP_DIRECTIONS && rp_grid_step_cost(grid, cell, direction) != 0;
}

static unsigned provisional_step(const rp_destination *destination, const rp_unit *unit,
                                 unsigned marked) {
    const rp_grid *const grid = destination->terms.layer->derived.grid;
    const rp_cell cell = unit->cell;
    const unsigned last = unit->answer.direction;
    if (unit->answer.freshness != RP_UNANSWERED && rp_has_way(unit->answer) &&
        (last == RP_ARRIVED || is_open(grid, cell, last)))
        return last;
    rp_route_place place;
    if (unit->route && rp_route_find(unit->route, cell, &place) &&
        is_open(grid, cell, rp_route_direction(unit->route, place)))
        return rp_route_direction(unit->route, place);
    if (is_open(grid, cell, marked) &&
        !rp_goals_have_leapt(destination->router->goal_box, destination->box, cell))
        return marked;
    return step_toward_goals(destination, cell);
}

static rp_answer look_up(const rp_game *game, const rp_unit *unit) {
    const rp_destination *const destination = rp_destination_of(game, unit);
    const rp_router *const router = destination->router;
    rp_field_step step = {RP_NO_STEP, RP_INFINITE};
    rp_answer answer;
    if (router && router->field) {
        step = rp_field_next_step(router->field, unit->cell);
        if (read_marks(game, router, unit, step, &answer)) return answer;
    }
    answer = rp_no_step(RP_PENDING);
    answer.direction = (uint8_t)provisional_step(destination, unit, step.direction);
    return answer;
}

rp_answer rp_answer_for(const rp_game *game, const rp_unit *unit) {
    const bool holds = unit->answer.freshness == RP_CURRENT && game->land.news.count == 0;
    return holds ? unit->answer : look_up(game, unit);
}

rp_status rp_game_step(const rp_game *game, uint32_t unit, rp_step *step) {
    const rp_unit *const asker = rp_unit_numbered(game, unit);
    if (!asker || !step) return RP_INVALID_ARGUMENT;
    const rp_answer answer = rp_answer_for(game, asker);
    *step = (rp_step){answer.direction == RP_ARRIVED ? asker->cell
                                                     : rp_neighbour(asker->cell, answer.direction),
                      rp_has_way(answer) ? answer.cost : RP_INFINITE};
    return answer.status;
}

static rp_status check_reach_by_exit(const rp_exit_request *request, rp_meter *meter) {
    rp_memory memory = {.allocator = request->land->memory->allocator};
    rp_exit_search search = {.way.memory = &memory};
    rp_exit found;
    const rp_outcome outcome = rp_find_exit(&search, request, meter, &found);
    rp_exit_search_destroy(&search);
    return outcome == RP_DONE && !found.reaches_goal ? RP_NO_PATH : rp_status_of(outcome);
}

rp_status rp_game_check_reach(const rp_game *game, uint32_t unit_class, rp_cell from,
                              rp_goal goal) {
    RP_TRY(rp_game_check_goals(game, unit_class, (rp_goals){&goal, 1}));
    if (!rp_rect_holds(game->land.bounds, from)) return RP_START_OUTSIDE;
    const rp_layer *const layer = rp_layer_named(&game->land, unit_class);
    const rp_goal widened = rp_layer_widen(layer, goal);
    const rp_goals goals = {&widened, 1};
    rp_meter meter = rp_meter_with_limit(RP_NO_LIMIT, 0);
    const uint32_t component = rp_component_at(layer->components, from);
    if (component == RP_NO_COMPONENT)
        return check_reach_by_exit(&(rp_exit_request){&game->land, layer, from, goals}, &meter);
    return rp_component_holds_goal(layer->components, component, goals, &meter) ? RP_OK
                                                                                : RP_NO_PATH;
}
