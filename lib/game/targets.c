/* Where each of a router's groups is going: to the goals, or as near to them as it can get. */
#include "game/arrival.h"
#include "game/router.h"

/* More of the first, or less of the second, looks at more tiles to save a scan of fewer. */
enum { SMALL_COMPONENT = 2 * RP_TILE_CELLS, FAR_CELLS = 4 * RP_TILE_SIDE };

static void restart_groups(rp_router *router) {
    for (size_t i = 0; i < router->groups.count; i++) router->groups.items[i].nearest.begun = false;
}

void rp_unaim_groups(rp_router *router) {
    restart_groups(router);
    if (router->detour_limit) rp_flood_destroy(&router->detour_limit->flood);
    rp_release(&router->memory, router->detour_limit, 1, sizeof *router->detour_limit);
    router->detour_limit = nullptr;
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
    if (router->detour_limit && !router->detour_limit->flood.met)
        rp_flood_clear(&router->detour_limit->flood);
    return RP_DONE;
}

static bool is_held_back(const rp_router *router) {
    return router->detour_limit && !router->detour_limit->flood.met;
}

/* Once any unit is found to have a way within the fence, all are let go for good. */
static rp_outcome apply_detour_limit(rp_router *router, const rp_service *service) {
    if (!router->detour_limit) {
        router->detour_limit = rp_allocate(&router->memory, 1, sizeof *router->detour_limit);
        if (!router->detour_limit) return RP_NO_MEMORY;
        router->detour_limit->origin = rp_rect_union(router->extent, router->goal_box);
        rp_flood_init(&router->detour_limit->flood, router->layer->derived.grid, &router->memory);
    }
    rp_flood *const flood = &router->detour_limit->flood;
    if (flood->met) return RP_DONE;
    if (!rp_same_rect(rp_rect_union(flood->fence, router->extent), flood->fence)) {
        rp_flood_clear(flood);
        flood->fence = rp_rect_clip(rp_rect_union(router->detour_limit->origin, router->extent),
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
        both[1] = rp_flood_reach(&router->detour_limit->flood);
        request.reach = (rp_reach){keep_both, both, .version = both[1].version,
                                   .joins = both[0].joins + both[1].joins};
    }
    RP_DO(rp_nearest_update(&group->nearest, &request, meter));
    const uint64_t digest = group->nearest.reaches_goal
                                ? router->digest
                                : rp_hash_goals(rp_goals_in(&group->nearest.cells));
    router->outdated |= router->detour_limit && digest != group->digest;
    group->digest = digest;
    return RP_DONE;
}

rp_outcome rp_aim_groups(rp_router *router, const rp_service *service) {
    if (router->arrivals_are_stale) RP_DO(list_arrivals(router, service));
    if (router->groups.count > 0 && rp_options_of(router)->most_detour > 0)
        RP_DO(apply_detour_limit(router, service));
    for (size_t i = 0; i < router->groups.count; i++)
        RP_DO(aim_group(router, &router->groups.items[i], service->meter));
    /* One unit's move can change where the detour limit lets all of them go. */
    return router->outdated ? rp_survey(router, service) : RP_DONE;
}

rp_answer rp_way_for(const rp_router *router, const rp_component_group *group, unsigned direction,
                     uint32_t cost) {
    const bool arrives = group->nearest.reaches_goal &&
                         (router->arrivals.count > 0 || !rp_narrows_goals(rp_options_of(router)));
    return (rp_answer){cost, arrives ? RP_OK : RP_NEAR_GOAL, (uint8_t)direction,
                       router->has_new_goals ? RP_FOR_OLD_GOALS : RP_CURRENT};
}
