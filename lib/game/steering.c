/* The ways ahead of a unit. None of this changes anything. */
#include <replan/steering.h>

#include "game/game.h"
#include "game/sweep.h"
#include "grid/lines.h"

/* Paths */

/* For a unit that has a way. None where its marks are in the midst of a repair. */
static size_t trace(const rp_game *game, const rp_unit *unit, int64_t cost, rp_cell *cells,
                    size_t room) {
    if (room == 0) return 0;
    cells[0] = unit->cell;
    if (cost == 0) return 1;
    const rp_route *const route = unit->route;
    if (route && route->proven && unit->answer.freshness == RP_CURRENT)
        return rp_route_trace(route, route->place, cells, room);
    const rp_router *const router = rp_destination_of(game, unit)->router;
    if (!router || !router->field || !rp_field_has_path(router->field, unit->cell, cost)) return 0;
    for (size_t count = 1;;) { /* by pieces, since the field writes past the end of each */
        rp_cell piece[RP_WAYPOINT_STEPS + RP_TILE_SIDE];
        const size_t traced =
            rp_field_trace(router->field, cells[count - 1], piece, RP_WAYPOINT_STEPS);
        const size_t added = RP_MIN(traced - 1, room - count);
        if (added == 0) return count;
        memcpy(cells + count, piece + 1, added * sizeof *cells);
        count += added;
    }
}

rp_answer rp_way_from(const rp_game *game, const rp_unit *unit, rp_cell cell, rp_cell *cells,
                      size_t room, size_t *count) {
    rp_unit there = *unit;
    rp_route route;
    if (!rp_same_cell(cell, unit->cell)) {
        there.cell = cell;
        if (unit->route) route = *unit->route;
        there.route = unit->route ? &route : nullptr;
        if (!there.route || !rp_follow_route(game, &there)) there.answer.freshness = RP_UNANSWERED;
    }
    const rp_answer answer = rp_answer_for(game, &there);
    *count = rp_has_way(answer) ? trace(game, &there, answer.cost, cells, room) : 0;
    return answer;
}

rp_status rp_game_path(const rp_game *game, uint32_t unit, rp_cell *cells, size_t room,
                       size_t *count) {
    if (count) *count = 0;
    if (!count || (!cells && room > 0)) return RP_INVALID_ARGUMENT;
    rp_step step;
    const rp_status status = rp_game_step(game, unit, &step);
    if (status != RP_OK && status != RP_NEAR_GOAL) return status;
    *count = trace(game, rp_unit_numbered(game, unit), step.exact_cost, cells, room);
    return *count == 0 && room > 0 ? RP_PENDING : status;
}

/* Waypoints */

/* What must pass along the line to a waypoint. */
typedef struct mover {
    const rp_grid *grid;
    rp_point position;
    int32_t radius; /* below 0 for a point at its cell's centre, which the line's cost covers */
} mover;

static bool has_room(const mover *body, rp_cell to) {
    return body->radius < 0 ||
           rp_sweep_is_clear(body->grid, body->position, rp_centre_of(to), body->radius, UINT8_MAX);
}

/* Tries ever nearer cells of the path. A step that the corner rule allows, and that has no room
 * even from the centre, must be taken as it is. */
static rp_cell furthest_in_line(const mover *body, const rp_cell *cells, size_t steps) {
    int64_t cost = rp_cost_of_steps(body->grid, cells, steps);
    while (steps > 1 && (rp_grid_line_cost(body->grid, cells[0], cells[steps]) > cost ||
                         !has_room(body, cells[steps]))) {
        const size_t fewer = steps * 2 / 3;
        cost -= rp_cost_of_steps(body->grid, cells + fewer, steps - fewer);
        steps = fewer;
    }
    const mover centred = {body->grid, rp_centre_of(cells[0]), body->radius};
    return steps > 1 || has_room(body, cells[1]) || !has_room(&centred, cells[1]) ? cells[steps]
                                                                                  : cells[0];
}

static rp_status find_waypoint(const rp_game *game, uint32_t number, mover body, rp_step *step) {
    const rp_status status = rp_game_step(game, number, step);
    const rp_unit *const unit = rp_unit_numbered(game, number);
    if (status == RP_INVALID_ARGUMENT || status == RP_START_BLOCKED ||
        rp_same_cell(step->next, unit->cell))
        return status;
    rp_cell cells[RP_WAYPOINT_STEPS + 1] = {unit->cell, step->next};
    const size_t count =
        status == RP_PENDING ? 0 : trace(game, unit, step->exact_cost, cells, RP_COUNT_OF(cells));
    body.grid = rp_destination_of(game, unit)->terms.layer->derived.grid;
    step->next = furthest_in_line(&body, cells, RP_MAX(count, 2) - 1);
    return status;
}

rp_status rp_game_waypoint(const rp_game *game, uint32_t unit, rp_step *step) {
    return find_waypoint(game, unit, (mover){.radius = -1}, step);
}

rp_status rp_game_waypoint_from(const rp_game *game, uint32_t unit, rp_point position,
                                int32_t radius, rp_step *step) {
    const rp_unit *const asker = rp_unit_numbered(game, unit);
    if (!asker || radius < 0 || radius > RP_CELL_PARTS / 2 ||
        rp_span(asker->cell, rp_cell_of(position)) > 1)
        return RP_INVALID_ARGUMENT;
    return find_waypoint(game, unit, (mover){.position = position, .radius = radius}, step);
}

/* Costs */

rp_status rp_game_cost_at(const rp_game *game, uint32_t unit, rp_cell cell, int64_t *exact_cost) {
    if (exact_cost) *exact_cost = RP_INFINITE;
    const rp_unit *const asker = rp_unit_numbered(game, unit);
    if (!asker || !exact_cost) return RP_INVALID_ARGUMENT;
    const rp_destination *const destination = rp_destination_of(game, asker);
    const int32_t range = destination->terms.options.steering_range;
    if (!rp_rect_holds(rp_rect_widen(rp_goal_at(asker->cell).area, range), cell))
        return RP_TOO_LARGE;
    const rp_answer answer = rp_answer_for(game, asker);
    if (!rp_has_way(answer)) return answer.status;
    const rp_components *const components = destination->terms.layer->components;
    if (!rp_rect_holds(game->land.bounds, cell) ||
        rp_component_at(components, cell) != rp_component_at(components, asker->cell))
        return RP_NO_PATH;
    const rp_router *const router = destination->router;
    if (rp_same_cell(cell, asker->cell))
        *exact_cost = answer.cost;
    else if (router && router->field && !router->has_new_goals && router->stage >= RP_TO_ANSWER)
        *exact_cost = rp_field_cost_at(router->field, cell);
    return *exact_cost == RP_INFINITE ? RP_PENDING : answer.status;
}

rp_status rp_game_rank_steps(const rp_game *game, uint32_t unit, rp_step *steps, size_t *count) {
    if (count) *count = 0;
    const rp_unit *const asker = rp_unit_numbered(game, unit);
    if (!asker || !steps || !count) return RP_INVALID_ARGUMENT;
    const rp_terms *const terms = &rp_destination_of(game, asker)->terms;
    if (terms->options.steering_range == 0) return RP_UNSUPPORTED;
    const rp_answer answer = rp_answer_for(game, asker);
    if (!rp_has_way(answer)) return answer.status;
    size_t listed = 0;
    for (unsigned turn = 0; turn < RP_DIRECTIONS; turn++) { /* its own step wins a tie */
        const unsigned direction = (answer.direction + turn) % RP_DIRECTIONS;
        const uint32_t cost = rp_grid_step_cost(terms->layer->derived.grid, asker->cell, direction);
        if (cost == 0) continue;
        rp_step step = {.next = rp_neighbour(asker->cell, direction)};
        if (rp_game_cost_at(game, unit, step.next, &step.exact_cost) == RP_PENDING)
            return RP_PENDING;
        step.exact_cost += cost;
        size_t place = listed++;
        for (; place > 0 && steps[place - 1].exact_cost > step.exact_cost; place--)
            steps[place] = steps[place - 1];
        steps[place] = step;
    }
    *count = listed;
    return answer.status;
}
