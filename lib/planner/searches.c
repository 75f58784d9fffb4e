/* Answers a query with the kept route if that will do, and else with a search and a flood. */
#include "planner/planner.h"

enum {
    SEARCH_TURN = 32 * RP_WORK_PER_UNIT,
    FLOOD_SHARE = 64, /* the flood gets one tick for so many of the search's */
    /* A route that is blocked within so many cells of an end may have met a fence round it, and the
     * flood gets enough to find that out. For the goal it goes first, before a raise wipes a field
     * that the fence's lifting would mend. */
    FENCE_REACH = 32,
    FENCE_CREDIT = 10 * RP_WORK_PER_UNIT
};

void rp_forget_searches(rp_grid_planner *planner) {
    planner->engine = RP_NO_ENGINE;
    rp_pages_clear(&planner->pages);
    rp_flood_clear(&planner->flood);
    planner->flood_credit = 0;
    rp_choice_new_goal(&planner->choice);
    planner->route.cheapest = false;
    planner->last_search.status = RP_OK;
}

static bool repairs(rp_algorithm algorithm) {
    return algorithm == RP_AUTO || algorithm == RP_DSTAR_LITE ||
           algorithm == RP_DSTAR_LITE_PER_NODE;
}

/* RP_OK unless the flood shows that there is no path, or the call must end. */
static rp_status run_flood(rp_grid_planner *planner, rp_query *query) {
    rp_meter *const meter = query->meter;
    if (planner->flood.met || planner->flood_credit < RP_WORK_PER_UNIT) return RP_OK;
    const uint64_t before = meter->spent;
    rp_meter_begin_turn(meter, planner->flood_credit);
    const rp_status status = rp_flood_run(&planner->flood, &planner->goals, query->start, meter);
    rp_meter_begin_turn(meter, UINT64_MAX);
    planner->flood_credit -= meter->spent - before;
    return status == RP_PENDING && !meter->exhausted ? RP_OK : status;
}

static rp_status search_and_flood_by_turns(rp_grid_planner *planner, rp_query *query,
                                           uint64_t late_credit) {
    rp_meter *const meter = query->meter;
    for (;;) {
        RP_TRY(run_flood(planner, query));
        const uint64_t before = meter->spent;
        rp_meter_begin_turn(meter, SEARCH_TURN);
        const rp_status status = rp_run_engine(planner, query);
        rp_meter_begin_turn(meter, UINT64_MAX);
        planner->search_work += meter->spent - before;
        planner->flood_credit += (meter->spent - before) / FLOOD_SHARE;
        planner->flood_credit += late_credit;
        late_credit = 0;
        if (status != RP_PENDING || meter->exhausted) return status;
    }
}

static rp_status take_path(rp_grid_planner *planner, const rp_query *query) {
    rp_route *const route = &planner->route;
    if (query->cost != query->upper_bound) {
        rp_route_clear(route);
        const rp_status status = rp_trace_engine(planner, query->start, &route->cells);
        if (status != RP_OK) {
            rp_route_clear(route);
            return status;
        }
    }
    rp_route_accept(route, planner->grid, query->cost);
    if (planner->engine == RP_CLASSIC_ENGINE)
        route->cheapest = rp_classic_quality(&planner->classic.classic) == RP_OPTIMAL;
    return RP_OK;
}

static rp_damage damage_of(const rp_grid_planner *planner, bool on_route) {
    const rp_route *const route = &planner->route;
    rp_damage damage = {.map_changed = planner->last_search.version != planner->grid->version};
    if (on_route && route->cost == RP_INFINITE)
        damage.share = (uint32_t)((uint64_t)(route->blocked_at - route->first) * RP_WHOLE_PATH /
                                  rp_route_length(route));
    return damage;
}

static void learn_from_search(rp_grid_planner *planner, rp_damage damage) {
    if (planner->engine == RP_JUMP_ENGINE)
        rp_choice_jumped(&planner->choice, &planner->jps, planner->search_work,
                         rp_route_length(&planner->route), damage);
    else
        rp_choice_repaired(&planner->choice, planner->search_work, planner->pages.count);
}

rp_status rp_find_route(rp_grid_planner *planner, rp_query *query) {
    rp_route *const route = &planner->route;
    const bool on_route =
        route->cells.count > 0 &&
        rp_goals_hold(&planner->goals, route->cells.items[route->cells.count - 1]) &&
        rp_route_resume(route, planner->grid, query->start);
    if (on_route && route->cheapest) return RP_OK;
    if (planner->last_search.status == RP_NO_PATH &&
        rp_same_cell(planner->last_search.start, query->start) &&
        planner->grid->lightened_at <= planner->last_search.version)
        return RP_NO_PATH;
    query->upper_bound = on_route ? route->cost : RP_INFINITE;

    if (planner->last_search.status == RP_OK || query->upper_bound != RP_INFINITE) {
        rp_flood_clear(&planner->flood);
        planner->flood.met = query->upper_bound != RP_INFINITE;
        planner->flood_credit = 0;
    }
    const bool newly_blocked =
        planner->last_search.status == RP_OK && on_route && route->cost == RP_INFINITE;
    const bool near_start = newly_blocked && route->blocked_at - route->first < FENCE_REACH;
    const bool near_goal = newly_blocked && route->cells.count - route->blocked_at < FENCE_REACH;
    if (planner->last_search.status == RP_NO_PATH || (near_goal && !near_start))
        planner->flood_credit = FENCE_CREDIT;
    const uint64_t late_credit = near_start ? FENCE_CREDIT : 0;

    const rp_damage damage = damage_of(planner, on_route);

    rp_status status = rp_choose_engine(planner, query);
    if (status == RP_OK)
        status = repairs(planner->algorithm)
                     ? search_and_flood_by_turns(planner, query, late_credit)
                     : rp_run_engine(planner, query);
    planner->last_search.status = status;
    planner->last_search.start = query->start;
    planner->last_search.version = planner->grid->version;
    if (status == RP_OK) status = take_path(planner, query);
    if (status == RP_OK) learn_from_search(planner, damage);
    if (status != RP_PENDING) planner->search_work = 0;
    return status;
}
