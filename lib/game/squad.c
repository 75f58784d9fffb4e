/* Many units on one field. Components do not touch, so it leads each group to its own targets. */
#include "game/router.h"

void rp_drop_field(rp_router *router) {
    if (router->field) rp_field_destroy(router->field);
    rp_release(&router->memory, router->field, 1, sizeof *router->field);
    RP_ARRAY_RELEASE(&router->memory, router->aims);
    router->field = nullptr;
    router->aims = (rp_goal_list){};
    router->repairing = false;
}

static rp_outcome add_aims(rp_router *router, rp_goals more) {
    if (!RP_ARRAY_RESERVE(&router->memory, router->aims, router->aims.count + more.count))
        return RP_NO_MEMORY;
    memcpy(router->aims.items + router->aims.count, more.items, more.count * sizeof(rp_goal));
    router->aims.count += more.count;
    return RP_DONE;
}

static rp_outcome list_aims(rp_router *router) {
    bool reached = false;
    router->aims.count = 0;
    for (size_t i = 0; i < router->groups.count; i++) {
        const rp_nearest *const nearest = &router->groups.items[i].nearest;
        if (!nearest->reaches_goal) RP_DO(add_aims(router, rp_goals_in(&nearest->cells)));
        reached |= nearest->reaches_goal;
    }
    return reached ? add_aims(router, rp_targets(router)) : RP_DONE;
}

rp_outcome rp_ready_field(rp_router *router, const rp_service *service) {
    if (!router->field) {
        router->field = rp_allocate(&router->memory, 1, sizeof *router->field);
        if (!router->field) return RP_NO_MEMORY;
        rp_field_init(router->field, router->layer->derived.grid, &router->memory, true);
        router->evicted = false;
        router->moved_in = service->tick;
    }
    router->field->call = (uint32_t)service->tick;
    RP_DO(list_aims(router));
    RP_DO(rp_field_set_goals(router->field, rp_goals_in(&router->aims), router->rear,
                             service->meter));
    const rp_rect extent = router->extent;
    rp_field_aim(router->field,
                 (rp_cell){extent.x + (extent.width - 1) / 2, extent.y + (extent.height - 1) / 2});
    return RP_DONE;
}

/* All that is asked until the router settles shares one allowance for repairs. */
static rp_outcome solve(rp_router *router, const rp_service *service, rp_cell cell) {
    router->field->call = (uint32_t)service->tick;
    rp_query query = rp_query_on(service->meter);
    query.resumed = router->repairing;
    router->repairing = true;
    return rp_field_solve(router->field, cell, &query);
}

rp_outcome rp_answer_by_field(rp_router *router, const rp_service *service, rp_unit *unit) {
    rp_field_step step = rp_field_next_step(router->field, unit->cell);
    if (step.cost == RP_INFINITE) {
        const rp_outcome outcome = solve(router, service, unit->cell);
        if (outcome != RP_TOO_DEEP) RP_DO(outcome);
        step = rp_field_next_step(router->field, unit->cell);
        RP_ASSERT(outcome == RP_TOO_DEEP || step.cost != RP_INFINITE);
    }
    unit->answer = step.cost == RP_INFINITE ? rp_no_step(RP_TOO_LARGE)
                                            : rp_way_for(router, &router->groups.items[unit->group],
                                                         step.direction, (uint32_t)step.cost);
    if (unit->route) rp_drop_route(unit, &router->memory);
    return RP_DONE;
}

static bool follows_marks(const rp_unit *unit) { return rp_has_way(unit->answer) && !unit->route; }

static rp_outcome surround(rp_router *router, const rp_service *service, rp_unit *unit,
                           int32_t range) {
    const rp_components *const components = router->layer->components;
    const uint32_t component = router->groups.items[unit->group].component;
    const rp_rect near = rp_rect_clip(rp_goal_at(unit->cell).area, range, components->grid->bounds);
    for (rp_cell cell = {near.x, near.y}; cell.y < near.y + near.height; cell.y++)
        for (cell.x = near.x; cell.x < near.x + near.width; cell.x++) {
            if (rp_field_cost_at(router->field, cell) != RP_INFINITE ||
                rp_component_at(components, cell) != component)
                continue;
            const rp_outcome outcome = solve(router, service, cell);
            if (outcome != RP_TOO_DEEP) RP_DO(outcome);
        }
    const rp_field_step step = rp_field_next_step(router->field, unit->cell);
    if (step.cost != RP_INFINITE) unit->answer.direction = (uint8_t)step.direction; /* of a tie */
    return RP_DONE;
}

/* A repair for one cell may withdraw another's marks, so this goes round until none has. */
rp_outcome rp_surround_members(rp_router *router, const rp_service *service) {
    const int32_t range = rp_options_of(router)->steering_range;
    for (bool again = range > 0 || router->withdrawals != router->field->withdrawals; again;) {
        const uint64_t before = router->field->withdrawals;
        RP_FOR_MEMBERS(at, service->roster, router->destination)
        if (follows_marks(at.unit)) RP_DO(surround(router, service, at.unit, range));
        again = router->field->withdrawals != before;
    }
    router->withdrawals = router->field->withdrawals;
    return RP_DONE;
}

rp_outcome rp_copy_marks(rp_router *router, const rp_service *service, rp_unit *unit) {
    if (!follows_marks(unit) || unit->answer.cost == 0) return RP_DONE;
    RP_ASSERT(rp_field_has_path(router->field, unit->cell, unit->answer.cost));
    rp_cells *const cells = &service->workspace->cells;
    cells->count = 0;
    RP_DO(rp_field_append_path(router->field, unit->cell, cells, &service->workspace->memory));
    const rp_component_group *const group = &router->groups.items[unit->group];
    const rp_grid_path path = {
        .cells = cells->items, .count = cells->count, .exact_cost = unit->answer.cost};
    const rp_proof proof = {service->land, router->layer,         rp_group_targets(router, group),
                            group->digest, &router->field->tiles, false};
    rp_route *const route = rp_route_for(router, unit);
    return route && rp_route_set(route, &router->memory, &path, &proof) ? RP_DONE : RP_NO_MEMORY;
}
