/* A unit that searches by itself. It borrows a planner, and keeps only the path, and the costs
 * round a target that moves. But on a long trip, one whose target keeps moving or whose map keeps
 * changing keeps the planner. */
#include "game/index.h"
#include "game/router.h"
#include "planner/loan.h"

/* Of a search that takes so much, landmarks would have saved a good part. */
enum { LONG_SEARCH = 32 * RP_WORK_PER_UNIT };

enum { WORK_PER_CALL = 3 * RP_WORK_PER_UNIT / 4 }; /* of a planner, beyond its search */

/* Searches in quick succession, for targets that stay put, after which a unit keeps its planner.
 * Fewer gives one to each unit that meets a couple of new buildings. */
enum { MOST_REPEATS = 3 };

/* Cells, up to which a new search in a workspace that the cache holds is faster than reading a kept
 * search, or the landmarks, that it does not. */
enum { SHORT_TRIP = 32 };

/* Cells, up to which a new search every few moves of a target is faster than keeping one. */
enum { SHORT_CHASE = 64 };

enum { WORK_PER_TURN = RP_WORK_PER_UNIT / 2 }; /* of a chase, beyond listing its path */

/* As much as a field can hold, so that the answer does not depend on which of the two gives it. */
constexpr int64_t MOST_COST = RP_FAR - (1 << 26);

rp_route *rp_route_for(rp_router *router, rp_unit *unit) {
    if (!unit->route) unit->route = rp_allocate_zeroed(&router->memory, 1, sizeof *unit->route);
    return unit->route;
}

void rp_drop_planner(rp_route *route) {
    rp_grid_planner_destroy(route->planner);
    route->planner = nullptr;
    route->planner_bytes = 0;
}

/* One that was chasing is likely to chase its next target too. */
void rp_retarget_route(rp_route *route, bool leapt) {
    route->chases |= !leapt;
    if (!leapt) return;
    route->must_begin = true;
    route->has_path = route->proven = route->is_long = false;
    if (!route->chases) route->searched_in = 0;
}

bool rp_answer_by_route(const rp_router *router, rp_unit *unit) {
    const rp_route *const route = unit->route;
    const rp_component_group *const group = &router->groups.items[unit->group];
    if (!route || !route->proven || route->targets != group->digest) return false;
    unit->answer =
        rp_way_for(router, group, rp_route_direction(route, route->place), route->place.cost);
    return true;
}

static bool is_recent(const rp_route *route, const rp_service *service) {
    return route->searched_in > 0 && service->tick - route->searched_in <= RP_RECENT_TICKS;
}

static bool suits_chase(const rp_route *route, const rp_grid *grid, rp_goals targets) {
    return route->chases && !rp_jps_can_serve(grid, targets) &&
           rp_chase_pays(rp_goals_box(targets, grid->bounds),
                         route->has_path ? route->target_box : (rp_rect){});
}

static rp_goals targets_of(const rp_router *router, const rp_unit *unit) {
    return rp_group_targets(router, &router->groups.items[unit->group]);
}

/* Only exact searches can be repaired, and jumping is faster than the hierarchy. */
static rp_outcome begin_search(const rp_router *router, const rp_service *service,
                               const rp_unit *unit) {
    rp_route *const route = unit->route;
    const bool is_long =
        route->is_long ||
        rp_span(unit->cell, rp_rect_nearest(router->goal_box, unit->cell)) > SHORT_TRIP;
    const rp_layer *const layer = router->layer;
    const rp_grid *const grid = layer->derived.grid;
    const bool recent = is_recent(route, service);
    route->repeats = recent ? (uint8_t)RP_MIN(route->repeats + 1, MOST_REPEATS) : 0;
    route->chases &= recent;
    route->keeps_planner =
        is_long && !router->evicted && (route->chases || route->repeats == MOST_REPEATS);
    route->must_begin = false;
    rp_drop_planner(route);

    const rp_goals targets = targets_of(router, unit);
    const bool pursues =
        (route->keeps_planner && route->chases) || suits_chase(route, grid, targets);
    const bool exact = route->keeps_planner || pursues || rp_jps_can_serve(grid, targets);
    const rp_loan_terms terms = {grid, &layer->family->landmarks,
                                 exact ? nullptr : layer->hierarchy, pursues, !is_long};
    return rp_planner_lend(&service->workspace->planner, terms) ? RP_DONE : RP_NO_MEMORY;
}

/* `planner` is null for a path that took no search. */
static rp_outcome take_path(rp_router *router, const rp_service *service, rp_unit *unit,
                            const rp_grid_planner *planner, const rp_grid_path *path) {
    rp_route *const route = unit->route;
    route->is_long = path->count > SHORT_TRIP;
    route->keeps_planner &= route->is_long;
    if (path->exact_cost >= MOST_COST) {
        route->has_path = route->proven = false;
        unit->answer = rp_no_step(RP_TOO_LARGE);
        return RP_DONE;
    }
    const rp_proof proof = {service->land,
                            router->layer,
                            targets_of(router, unit),
                            router->groups.items[unit->group].digest,
                            planner ? rp_planner_witness(planner) : nullptr,
                            planner && planner->engine == &rp_hierarchy_engine};
    if (!rp_route_set(route, &router->memory, path, &proof)) return RP_NO_MEMORY;
    rp_answer_by_route(router, unit);
    return RP_DONE;
}

/* RP_STUCK if the unit needs a search. */
static rp_outcome turn_chase(rp_router *router, const rp_service *service, rp_unit *unit) {
    rp_route *const route = unit->route;
    if (!route->proven || !rp_chase_holds(&route->chase, service->land, route->grid))
        return RP_STUCK;
    rp_cells *const cells = &service->workspace->cells;
    if (!rp_route_list(route, &service->workspace->memory, cells, RP_MOST_NEW_CELLS))
        return RP_NO_MEMORY;
    rp_meter_charge(service->meter, WORK_PER_TURN + cells->count * RP_WORK_PER_STEP / 2);
    int64_t cost = route->place.cost;
    if (!rp_chase_turn(&route->chase, route->grid, targets_of(router, unit), cells, &cost))
        return RP_STUCK;
    route->searched_in = router->searched_in = service->tick;
    const rp_grid_path path = {.cells = cells->items, .count = cells->count, .exact_cost = cost};
    return take_path(router, service, unit, nullptr, &path);
}

static bool has_pursued(const rp_grid_planner *planner) {
    return planner->searched && planner->engine == &rp_field_engine && !planner->tiles.detouring &&
           planner->session.rooting.at_start;
}

/* Keeps the costs round the targets. RP_STUCK if the search has not found those. */
static rp_outcome begin_chase(rp_router *router, const rp_service *service, const rp_unit *unit,
                              rp_grid_planner *planner, const rp_grid_path *path) {
    rp_route *const route = unit->route;
    if (!route->proven || !has_pursued(planner)) return RP_STUCK;
    route->keeps_planner &= path->count > SHORT_CHASE;
    return rp_chase_begin(&route->chase, &router->memory, service->land, &planner->field, path,
                          targets_of(router, unit), service->meter);
}

static rp_outcome search(rp_router *router, const rp_service *service, rp_unit *unit,
                         rp_grid_planner *planner) {
    const rp_goals targets = targets_of(router, unit);
    const bool chases = suits_chase(unit->route, router->layer->derived.grid, targets);
    rp_grid_path path;
    rp_outcome outcome = rp_plan_on_loan(planner, unit->cell, targets, service->meter, &path);
    if (outcome == RP_DONE) outcome = take_path(router, service, unit, planner, &path);
    if (outcome == RP_DONE)
        outcome = chases ? begin_chase(router, service, unit, planner, &path) : RP_STUCK;
    if (outcome != RP_DONE) rp_chase_end(&unit->route->chase, &router->memory);
    return outcome == RP_STUCK ? RP_DONE : outcome;
}

rp_outcome rp_search_alone(rp_router *router, const rp_service *service, rp_unit *unit) {
    rp_meter *const meter = service->meter;
    if (service->glance || !rp_meter_pay(meter, RP_WORK_PER_STEP)) return RP_PAUSED;
    rp_route *const route = rp_route_for(router, unit);
    if (!route) return RP_NO_MEMORY;
    const rp_outcome mending = route->planner ? RP_STUCK : rp_mend_route(router, service, unit);
    if (mending == RP_DONE) rp_answer_by_route(router, unit);
    if (mending != RP_STUCK) return mending;
    const rp_outcome turning = turn_chase(router, service, unit);
    if (turning != RP_STUCK) return turning;

    if (!route->planner || route->must_begin) RP_DO(begin_search(router, service, unit));
    rp_grid_planner *const planner = route->planner ? route->planner : service->workspace->planner;
    const uint64_t before = meter->spent;
    const rp_outcome outcome = search(router, service, unit, planner);
    if (outcome == RP_DONE) rp_meter_charge(meter, WORK_PER_CALL);
    if (meter->spent - before >= LONG_SEARCH) router->long_work += meter->spent - before;
    route->searched_in = router->searched_in = service->tick;

    const bool keeps = outcome == RP_PAUSED || (outcome == RP_DONE && route->keeps_planner);
    if (!keeps) {
        rp_drop_planner(route);
        return outcome;
    }
    if (!route->planner) service->workspace->planner = nullptr; /* it can make another */
    route->planner = planner;
    route->planner_bytes = rp_planner_trim(planner);
    return outcome;
}
