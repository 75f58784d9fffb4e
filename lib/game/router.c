/* The stages by which a router answers its members. */
#include "game/router.h"

#include "game/arrival.h"

/* Ticks for which a search under a budget may put off goals that have drifted. It doubles each time
 * that is too short. More drops fewer searches, and leaves units on an old course for longer. */
enum { FIRST_PATIENCE = 8 };

enum { WORK_PER_NEW_GOALS = RP_WORK_PER_UNIT / 2 };

void rp_workspace_init(rp_workspace *workspace, rp_allocator allocator) {
    *workspace = (rp_workspace){.memory = {.allocator = allocator}};
    workspace->exits.way.memory = &workspace->memory;
    rp_pages_init(&workspace->group_index, &workspace->memory, sizeof(uint64_t));
}

void rp_workspace_destroy(rp_workspace *workspace) {
    rp_grid_planner_destroy(workspace->planner);
    rp_exit_search_destroy(&workspace->exits);
    rp_pages_destroy(&workspace->group_index);
    RP_ARRAY_RELEASE(&workspace->memory, workspace->cells);
    RP_ARRAY_RELEASE(&workspace->memory, workspace->goals);
}

rp_router *rp_router_create(rp_destination *destination, rp_memory *memory) {
    rp_router *const router = rp_allocate(memory, 1, sizeof *router);
    if (router)
        *router = (rp_router){.memory = {.allocator = memory->allocator},
                              .destination = destination,
                              .layer = destination->terms.layer,
                              .has_new_goals = true,
                              .patience = FIRST_PATIENCE};
    return router;
}

void rp_router_destroy(rp_router *router, rp_memory *memory) {
    rp_unaim_groups(router);
    rp_drop_groups(router);
    rp_drop_field(router);
    RP_ARRAY_RELEASE(&router->memory, router->goals);
    RP_ARRAY_RELEASE(&router->memory, router->arrivals);
    RP_ARRAY_RELEASE(&router->memory, router->groups);
    rp_release(memory, router, 1, sizeof *router);
}

/* Goals */

/* A target that moves in every tick could keep a search under a budget from ever finishing. */
static bool puts_off_goals(const rp_router *router, const rp_service *service) {
    return router->searching && rp_meter_is_limited(service->meter) &&
           router->waited < router->patience;
}

static bool widen_goals(const rp_router *router, rp_memory *memory, rp_goal_list *goals) {
    const rp_destination *const destination = router->destination;
    if (!RP_ARRAY_RESERVE_TIGHTLY(memory, *goals, destination->goal_count)) return false;
    goals->count = destination->goal_count;
    for (size_t i = 0; i < destination->goal_count; i++)
        goals->items[i] = rp_layer_widen(router->layer, destination->goals[i]);
    return true;
}

static rp_outcome take_goals(rp_router *router) {
    if (!widen_goals(router, &router->memory, &router->goals)) return RP_NO_MEMORY;
    router->goal_box = router->destination->box;
    router->digest = rp_hash_goals(rp_goals_in(&router->goals));
    router->arrivals.count = 0;
    router->arrivals_are_stale = rp_narrows_goals(rp_options_of(router));
    rp_unaim_groups(router);
    if (router->waited >= router->patience) router->patience *= 2;
    router->waited = 0;
    router->has_new_goals = false;
    router->outdated = true;
    router->stage = RP_TO_SURVEY;
    return RP_DONE;
}

/* Choosing between a field and routes */

static bool has_arrived(const rp_router *router, const rp_unit *unit) {
    return rp_goals_hold(rp_group_targets(router, &router->groups.items[unit->group]), unit->cell);
}

static bool needs_way(const rp_unit *unit) {
    return unit->answer.freshness < RP_FOR_OLD_GOALS && unit->group != RP_NOBODY;
}

/* Answers those that need no search, and counts the rest. */
static uint32_t count_searchers(const rp_router *router, const rp_service *service) {
    uint32_t count = 0;
    RP_FOR_MEMBERS(at, service->roster, router->destination) {
        rp_unit *const unit = at.unit;
        if (!needs_way(unit) || rp_answer_by_route(router, unit)) continue;
        if (has_arrived(router, unit)) {
            unit->answer = rp_way_for(router, &router->groups.items[unit->group], RP_ARRIVED, 0);
            if (unit->route) unit->route->has_path = unit->route->proven = false;
        } else {
            count++;
        }
    }
    return count;
}

static rp_outcome choose(rp_router *router, const rp_service *service) {
    if (router->groups.count == 0) return RP_DONE;
    if (!router->field && rp_options_of(router)->steering_range == 0) {
        const uint32_t searchers = count_searchers(router, service);
        if (searchers == 0 || (router->evicted ? searchers : router->members) <= RP_FEW_UNITS)
            return RP_DONE;
    }
    return !router->field && service->glance ? RP_PAUSED : rp_ready_field(router, service);
}

/* Answering */

static rp_outcome step_out(const rp_router *router, const rp_service *service, rp_unit *unit) {
    if (service->glance || !rp_meter_pay(service->meter, RP_WORK_PER_STEP)) return RP_PAUSED;
    rp_exit_request request = {service->land, router->layer, unit->cell, rp_targets(router)};
    rp_workspace *const workspace = service->workspace;
    if (router->has_new_goals) { /* the old ones may lie in what is now a pocket */
        if (!widen_goals(router, &workspace->memory, &workspace->goals)) return RP_NO_MEMORY;
        request.goals = rp_goals_in(&workspace->goals);
    }
    rp_exit found;
    RP_DO(rp_find_exit(&workspace->exits, &request, service->meter, &found));
    unit->answer = rp_no_step(RP_START_BLOCKED);
    unit->answer.direction =
        (uint8_t)rp_direction_of(found.next.x - unit->cell.x, found.next.y - unit->cell.y);
    return RP_DONE;
}

static rp_outcome answer_member(rp_router *router, const rp_service *service, rp_unit *unit) {
    if (unit->group == RP_NOBODY) return step_out(router, service, unit);
    if (!router->field) return rp_search_alone(router, service, unit);
    if (unit->route) rp_drop_planner(unit->route);
    const bool by_route =
        rp_options_of(router)->steering_range == 0 && rp_answer_by_route(router, unit);
    return by_route ? RP_DONE : rp_answer_by_field(router, service, unit);
}

/* The rings are turned to the member at which it pauses, so that none is starved. */
static rp_outcome answer_members(rp_router *router, const rp_service *service) {
    const rp_roster *const roster = service->roster;
    RP_FOR_MEMBERS(at, roster, router->destination) {
        if (at.unit->answer.freshness >= RP_FOR_OLD_GOALS) continue;
        const rp_outcome outcome = answer_member(router, service, at.unit);
        if (outcome == RP_DONE) continue;
        router->destination->active_orders.first = at.unit->order;
        roster->orders.items[at.unit->order].units.first =
            (uint32_t)(at.unit - roster->units.items);
        return outcome;
    }
    return RP_DONE;
}

/* Taking stock */

static rp_rect bounds_for(const rp_router *router, const rp_unit *unit, rp_rect map) {
    if (rp_is_stranded(unit)) return rp_exit_bounds(router->layer, unit);
    if (!rp_has_way(unit->answer)) return map;
    if (unit->answer.cost == 0) return rp_goal_at(unit->cell).area;
    return unit->route && unit->route->proven ? rp_route_bounds(unit->route) : map;
}

/* A component gains cells by whole tiles, which is how far the last margin reaches. */
static rp_watch watch_for(const rp_router *router, rp_rect bounds) {
    rp_watch watch = {bounds, false};
    if (rp_options_of(router)->needs_sight) watch.bounds = rp_rect_union(bounds, router->goal_box);
    if (router->detour_limit)
        watch.bounds = rp_rect_union(watch.bounds, router->detour_limit->flood.fence);
    for (size_t i = 0; i < router->groups.count; i++) {
        const rp_nearest *const nearest = &router->groups.items[i].nearest;
        if (nearest->reaches_goal) continue;
        const rp_rect disc = rp_rect_widen(router->goal_box, nearest->scan.least_range);
        watch = (rp_watch){rp_rect_union(watch.bounds, disc), true};
    }
    watch.bounds = rp_rect_widen(watch.bounds, watch.joins ? RP_WINDOW_SIDE : 1);
    return watch;
}

static void update_watch(rp_router *router, const rp_service *service) {
    const rp_rect map = service->land->bounds;
    if (router->field) {
        router->watch = (rp_watch){map, false};
        router->bytes = rp_field_trim(router->field);
        return;
    }
    const bool settled = router->stage == RP_SETTLED;
    rp_rect bounds = {};
    router->bytes = 0;
    RP_FOR_MEMBERS(at, service->roster, router->destination) {
        if (at.unit->route) router->bytes += at.unit->route->planner_bytes;
        if (settled) bounds = rp_rect_union(bounds, bounds_for(router, at.unit, map));
    }
    if (settled) router->watch = watch_for(router, bounds);
}

/* Serving */

static rp_outcome run_stage(rp_router *router, const rp_service *service) {
    switch (router->stage) {
    case RP_TO_SURVEY: return rp_survey(router, service);
    case RP_TO_AIM: return rp_aim_groups(router, service);
    case RP_TO_CHOOSE: return choose(router, service);
    case RP_TO_ANSWER: return answer_members(router, service);
    default: return router->field ? rp_surround_members(router, service) : RP_DONE;
    }
}

/* Even a glance surveys, since routes must see each tick's news. */
static rp_outcome advance(rp_router *router, const rp_service *service) {
    if (router->served_in != service->tick) {
        router->served_in = service->tick;
        router->stage = RP_TO_SURVEY;
        router->waited += router->has_new_goals && router->searching;
    }
    if (router->has_new_goals && !puts_off_goals(router, service)) {
        if (service->glance) {
            RP_DO(rp_survey(router, service));
            return RP_PAUSED;
        }
        rp_meter_charge(service->meter, WORK_PER_NEW_GOALS);
        RP_DO(take_goals(router));
    }
    for (; router->stage != RP_SETTLED; router->stage++) RP_DO(run_stage(router, service));
    router->repairing = false;
    router->patience = FIRST_PATIENCE;
    router->settled_in = service->tick;
    return RP_DONE;
}

/* What a lack of memory may have left half done. */
static void forget(rp_router *router, const rp_service *service) {
    RP_FOR_MEMBERS(at, service->roster, router->destination)
    rp_forget_unit(at.unit, &router->memory);
    rp_drop_field(router);
    rp_drop_groups(router);
    router->has_new_goals = true;
    router->searching = false;
    router->stage = RP_TO_SURVEY;
}

rp_outcome rp_router_serve(rp_router *router, const rp_service *service) {
    router->long_work = 0;
    const rp_outcome outcome = advance(router, service);
    RP_ASSERT(outcome != RP_UNREACHABLE); /* each member's component has a destination */
    if (!service->glance || outcome == RP_DONE) router->searching = outcome == RP_PAUSED;
    if (outcome == RP_NO_MEMORY) forget(router, service);
    if (service->meter->spent >= RP_WORK_PER_UNIT) router->searched_in = service->tick;
    router->work += service->meter->spent;
    update_watch(router, service);
    return outcome == RP_DONE && router->has_new_goals ? RP_PAUSED : outcome;
}

rp_outcome rp_router_shed(rp_router *router, const rp_service *service) {
    rp_outcome outcome =
        router->stage == RP_SETTLED && !router->has_new_goals ? RP_DONE : RP_PAUSED;
    RP_FOR_MEMBERS(at, service->roster, router->destination) {
        if (at.unit->route) rp_drop_planner(at.unit->route);
        if (router->field && outcome == RP_DONE) outcome = rp_copy_marks(router, service, at.unit);
    }
    if (outcome == RP_NO_MEMORY) forget(router, service);
    rp_drop_field(router);
    if (outcome == RP_PAUSED) {
        router->stage = RP_TO_SURVEY;
        router->outdated = true;
        router->searching = false;
    }
    update_watch(router, service);
    return outcome;
}
