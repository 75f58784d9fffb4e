/* Which components a router's members are in, and where those of each can go. */
#include "game/arrival.h"
#include "game/router.h"

/* Drops the groups that the survey did not meet, readies the rest for the next, and returns whether
 * all were kept. */
static bool keep_present_groups(rp_router *router) {
    const size_t before = router->groups.count;
    router->groups.count = 0;
    for (size_t i = 0; i < before; i++) {
        rp_component_group *const group = &router->groups.items[i];
        if (!group->present) {
            RP_ARRAY_RELEASE(&router->memory, group->nearest.cells);
            continue;
        }
        group->present = false;
        if (router->groups.count++ != i) router->groups.items[router->groups.count - 1] = *group;
    }
    return router->groups.count == before;
}

void rp_drop_groups(rp_router *router) {
    for (size_t i = 0; i < router->groups.count; i++) router->groups.items[i].present = false;
    keep_present_groups(router);
}

/* Surveying */

/* Lists the groups by component on first use. RP_NOBODY where memory runs out. */
static uint32_t find_group(rp_router *router, rp_pages *index, uint32_t component) {
    if (router->groups.count > 0 && router->groups.items[0].component == component) return 0;
    while (index->count < router->groups.count)
        if (rp_pages_add(index, router->groups.items[index->count].component) == RP_NO_PAGE)
            return RP_NOBODY;
    const uint32_t found = rp_pages_index(index, component);
    if (found != RP_NO_PAGE) return found;
    if (!RP_ARRAY_RESERVE_TIGHTLY(&router->memory, router->groups, router->groups.count + 1))
        return RP_NOBODY;
    router->groups.items[router->groups.count] = (rp_component_group){.component = component};
    return (uint32_t)router->groups.count++;
}

static void check_answer(rp_router *router, const rp_service *service, rp_unit *unit) {
    if (unit->route) rp_route_update(unit->route, service->land, router->layer, unit->cell);
    if (unit->answer.freshness == RP_UNANSWERED) {
        router->stirred_in = service->tick;
    } else if (router->outdated &&
               !(rp_is_stranded(unit) &&
                 !rp_news_touches(&service->land->news, rp_exit_bounds(router->layer, unit)))) {
        unit->answer.freshness = RP_OUTDATED;
    }
}

static rp_outcome meet_members(rp_router *router, const rp_service *service) {
    const rp_components *const components = router->layer->components;
    rp_pages *const index = &service->workspace->group_index;
    rp_cell least = {INT32_MAX, INT32_MAX}, most = {0, 0};
    uint32_t costliest = 0, members = 0;
    rp_pages_clear(index);
    RP_FOR_MEMBERS(at, service->roster, router->destination) {
        rp_unit *const unit = at.unit;
        const rp_cell cell = unit->cell;
        const uint32_t component = rp_component_at(components, cell);
        members++;
        check_answer(router, service, unit);
        unit->group = RP_NOBODY;
        if (component == RP_NO_COMPONENT) continue;
        unit->group = find_group(router, index, component);
        if (unit->group == RP_NOBODY) return RP_NO_MEMORY;
        rp_component_group *const group = &router->groups.items[unit->group];

        group->present = true;
        group->cell = cell;
        const rp_tile *const tile = router->field ? rp_field_tile(router->field, cell) : nullptr;
        if (tile) { /* its marks are read next */
            RP_PREFETCH(tile);
            RP_PREFETCH(&tile->g[rp_place_in_tile(cell)]);
            RP_PREFETCH(&tile->steps[rp_place_in_tile(cell)]);
        }
        least = (rp_cell){RP_MIN(least.x, cell.x), RP_MIN(least.y, cell.y)};
        most = (rp_cell){RP_MAX(most.x, cell.x), RP_MAX(most.y, cell.y)};
        if (unit->answer.cost < costliest) continue;
        costliest = unit->answer.cost;
        router->rear = cell;
    }
    router->members = members;
    router->extent = least.x == INT32_MAX ? (rp_rect){} : rp_rect_between(least, most);
    return RP_DONE;
}

rp_outcome rp_survey(rp_router *router, const rp_service *service) {
    const rp_land *const land = service->land;
    if (router->edits != land->edits) {
        const rp_rect seen = rp_rect_widen(router->goal_box, router->layer->unit_class.size);
        router->arrivals_are_stale |=
            rp_options_of(router)->needs_sight && rp_news_touches(&land->news, seen);
        router->edits = land->edits;
        router->outdated = true;
    }
    if (router->numberings != router->layer->components->numberings) rp_drop_groups(router);
    router->numberings = router->layer->components->numberings;
    do RP_DO(meet_members(router, service));
    while (!keep_present_groups(router));
    router->outdated = false;
    return RP_DONE;
}

/* Aiming */

/* More of the first, or less of the second, looks at more tiles to save a scan of fewer. */
enum { SMALL_COMPONENT = 2 * RP_TILE_CELLS, FAR_CELLS = 4 * RP_TILE_SIDE };

static void restart_groups(rp_router *router) {
    for (size_t i = 0; i < router->groups.count; i++) router->groups.items[i].nearest.begun = false;
}

void rp_unaim_groups(rp_router *router) {
    restart_groups(router);
    if (router->leash) rp_flood_destroy(&router->leash->flood);
    rp_release(&router->memory, router->leash, 1, sizeof *router->leash);
    router->leash = nullptr;
}

static rp_outcome list_arrivals(rp_router *router, const rp_service *service) {
    if (service->glance || !rp_meter_pay(service->meter, RP_WORK_PER_STEP)) return RP_PAUSED;
    const rp_arrival_request request = {service->land, router->layer, rp_options_of(router),
                                        rp_goals_in(&router->goals), &router->memory};
    RP_DO(rp_list_arrivals(&request, service->meter, &router->arrivals));
    router->arrivals_are_stale = false;
    const uint64_t digest = rp_hash_goals(rp_targets(router));
    if (digest == router->digest) return RP_DONE;
    router->digest = digest;
    restart_groups(router);
    if (router->leash && !router->leash->flood.met) rp_flood_clear(&router->leash->flood);
    return RP_DONE;
}

static bool is_held_back(const rp_router *router) {
    return router->leash && !router->leash->flood.met;
}

/* Once any unit is found to have a way within the fence, all are let go for good. */
static rp_outcome run_leash(rp_router *router, const rp_service *service) {
    if (!router->leash) {
        router->leash = rp_allocate(&router->memory, 1, sizeof *router->leash);
        if (!router->leash) return RP_NO_MEMORY;
        router->leash->origin = rp_rect_union(router->extent, router->goal_box);
        rp_flood_init(&router->leash->flood, router->layer->derived.grid, &router->memory);
    }
    rp_flood *const flood = &router->leash->flood;
    if (flood->met) return RP_DONE;
    if (!rp_same_rect(rp_rect_union(flood->fence, router->extent), flood->fence)) {
        rp_flood_clear(flood);
        flood->fence = rp_rect_clip(rp_rect_union(router->leash->origin, router->extent),
                                    rp_options_of(router)->most_detour, service->land->bounds);
    }
    RP_FOR_MEMBERS(at, service->roster, router->destination) {
        if (at.unit->group == RP_NOBODY) continue;
        const rp_outcome outcome =
            rp_flood_run(flood, rp_targets(router), at.unit->cell, service->meter);
        if (outcome != RP_UNREACHABLE) RP_DO(outcome);
    }
    if (flood->met) restart_groups(router);
    return RP_DONE;
}

/* The context is two reaches. */
static void keep_both(const void *context, uint32_t, rp_tile_mask *mask) {
    const rp_reach *const both = context;
    for (int i = 0; i < 2; i++) both[i].keep(both[i].context, both[i].component, mask);
}

/* Then the search for its nearest cells, which spreads from the goals, should keep to its tiles. */
static bool is_far_from_goals(const rp_router *router, const rp_component_group *group) {
    return !group->nearest.reaches_goal &&
           !rp_rect_holds(rp_rect_widen(router->goal_box, FAR_CELLS), group->cell);
}

static rp_outcome aim_group(rp_router *router, rp_component_group *group, rp_meter *meter) {
    rp_reach both[2] = {rp_component_reach(router->layer->components, group->component)};
    rp_nearest_request request = {.grid = router->layer->derived.grid,
                                  .goals = rp_targets(router),
                                  .reach = both[0],
                                  .farthest = RP_ANY_DISTANCE,
                                  .memory = &router->memory};
    if (is_far_from_goals(router, group))
        request.within =
            rp_small_component(router->layer->components, group->cell, SMALL_COMPONENT);
    if (is_held_back(router)) {
        both[1] = rp_flood_reach(&router->leash->flood);
        request.reach = (rp_reach){keep_both, both, .version = both[1].version,
                                   .joins = both[0].joins + both[1].joins};
    }
    RP_DO(rp_nearest_update(&group->nearest, &request, meter));
    const uint64_t digest = group->nearest.reaches_goal
                                ? router->digest
                                : rp_hash_goals(rp_goals_in(&group->nearest.cells));
    router->outdated |= router->leash && digest != group->digest;
    group->digest = digest;
    return RP_DONE;
}

rp_outcome rp_aim_groups(rp_router *router, const rp_service *service) {
    if (router->arrivals_are_stale) RP_DO(list_arrivals(router, service));
    if (router->groups.count > 0 && rp_options_of(router)->most_detour > 0)
        RP_DO(run_leash(router, service));
    for (size_t i = 0; i < router->groups.count; i++)
        RP_DO(aim_group(router, &router->groups.items[i], service->meter));
    /* One unit's move can change where the leash lets all of them go. */
    return router->outdated ? rp_survey(router, service) : RP_DONE;
}

rp_answer rp_way_for(const rp_router *router, const rp_component_group *group, unsigned direction,
                     uint32_t cost) {
    const bool arrives = group->nearest.reaches_goal &&
                         (router->arrivals.count > 0 || !rp_narrows_goals(rp_options_of(router)));
    return (rp_answer){cost, arrives ? RP_OK : RP_NEAR_GOAL, (uint8_t)direction,
                       router->has_new_goals ? RP_FOR_OLD_GOALS : RP_CURRENT};
}
