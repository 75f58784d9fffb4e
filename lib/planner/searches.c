/* Answers a question with the kept route if that will do, and else with a search and a flood. */
#include "planner/planner.h"

enum {
    SEARCH_TURN = 32 * RP_TICKS_PER_UNIT,
    FLOOD_SHARE = 16, /* the flood gets one tick for so many of the search's */
    /* A route that is blocked within so many cells of its end may have met a fence round the goal.
     * The flood then goes first, before a raise wipes a field that the fence's lifting would mend.
     */
    FENCE_REACH = 48,
    FENCE_CREDIT = 8 * RP_TICKS_PER_UNIT
};

void rp_forget_searches(rp_grid_planner *planner) {
    planner->engine = RP_NO_ENGINE;
    rp_pages_clear(&planner->pages);
    rp_flood_clear(&planner->flood);
    planner->flood_credit = 0;
    planner->route.cheapest = false;
    planner->last_search.status = RP_OK;
}

static bool repairs(rp_algorithm algorithm) {
    return algorithm == RP_AUTO || algorithm == RP_DSTAR_LITE ||
           algorithm == RP_DSTAR_LITE_PER_NODE;
}

static rp_status begin_cell_search(rp_grid_planner *planner, rp_question *question,
                                   rp_algorithm algorithm) {
    planner->engine = RP_CELL_ENGINE;
    planner->ran = algorithm;
    planner->cells.call = question->call;
    question->from_scratch = true;
    return rp_cell_search_begin(&planner->cells, &planner->goals, question->start,
                                algorithm != RP_DIJKSTRA);
}

static rp_status begin_field(rp_grid_planner *planner, rp_question *question) {
    planner->engine = RP_FIELD_ENGINE;
    planner->ran = RP_DSTAR_LITE;
    question->from_scratch = true;
    return rp_field_begin(&planner->field, question->start);
}

static rp_status choose_classic(rp_grid_planner *planner, rp_question *question) {
    if (planner->engine != RP_NO_ENGINE &&
        rp_cell_classic_is_current(&planner->classic, question->start))
        return RP_OK;
    planner->engine = RP_CLASSIC_ENGINE;
    question->from_scratch = true;
    return rp_cell_classic_begin(&planner->classic, &planner->goals, question->start);
}

/* A search from scratch goes on only where it paused, or where the very same question comes again.
 * If the map has changed during a pause, D* Lite's steps mend it, so that it still finishes. */
static rp_status choose_search(rp_grid_planner *planner, rp_question *question) {
    if (rp_is_cell_classic(&planner->classic.def)) return choose_classic(planner, question);
    const bool resumes = planner->last_search.status == RP_PENDING ||
                         (planner->last_search.clock == planner->grid->clock &&
                          rp_same_cell(planner->last_search.start, question->start));
    if (planner->engine != RP_NO_ENGINE && (resumes || repairs(planner->algorithm))) return RP_OK;
    if (planner->algorithm == RP_AUTO || planner->algorithm == RP_DSTAR_LITE)
        return begin_field(planner, question);
    return begin_cell_search(planner, question, planner->algorithm);
}

static rp_status run_search(rp_grid_planner *planner, rp_question *question) {
    if (planner->engine == RP_CLASSIC_ENGINE)
        return rp_cell_classic_answer(&planner->classic, question,
                                      rp_route_length(&planner->route));
    if (planner->engine == RP_FIELD_ENGINE) {
        const rp_status status = rp_field_answer(&planner->field, question);
        if (status != RP_TOO_LARGE) return status;
        RP_TRY(begin_cell_search(planner, question, RP_DSTAR_LITE_PER_NODE));
    }
    return rp_cell_search_answer(&planner->cells, question);
}

/* RP_OK unless the flood shows that there is no path, or the call must end. */
static rp_status run_flood(rp_grid_planner *planner, rp_question *question) {
    rp_meter *const meter = question->meter;
    if (planner->flood.met || planner->flood_credit < RP_TICKS_PER_UNIT) return RP_OK;
    const uint64_t before = meter->spent;
    rp_meter_begin_turn(meter, planner->flood_credit);
    const rp_status status = rp_flood_run(&planner->flood, &planner->goals, question->start, meter);
    rp_meter_begin_turn(meter, UINT64_MAX);
    planner->flood_credit -= meter->spent - before;
    return status == RP_PENDING && !meter->exhausted ? RP_OK : status;
}

static rp_status search_and_flood_by_turns(rp_grid_planner *planner, rp_question *question) {
    rp_meter *const meter = question->meter;
    for (;;) {
        RP_TRY(run_flood(planner, question));
        const uint64_t before = meter->spent;
        rp_meter_begin_turn(meter, planner->flood.met ? UINT64_MAX : SEARCH_TURN);
        const rp_status status = run_search(planner, question);
        rp_meter_begin_turn(meter, UINT64_MAX);
        planner->flood_credit += (meter->spent - before) / FLOOD_SHARE;
        if (status != RP_PENDING || meter->exhausted) return status;
    }
}

static bool may_be_fenced_in(const rp_grid_planner *planner, bool on_route) {
    const rp_route *const route = &planner->route;
    if (planner->last_search.status != RP_OK) return planner->last_search.status == RP_NO_PATH;
    return on_route && route->cost == RP_INFINITE && rp_route_length(route) > FENCE_REACH &&
           route->cells.count - route->blocked_at < FENCE_REACH;
}

static rp_status take_path(rp_grid_planner *planner, const rp_question *question) {
    rp_route *const route = &planner->route;
    if (question->cost != question->cost_in_hand) {
        rp_route_clear(route);
        const rp_status status =
            planner->engine == RP_FIELD_ENGINE
                ? rp_field_trace(&planner->field, question->start, &route->cells)
            : planner->engine == RP_CLASSIC_ENGINE
                ? rp_cell_classic_trace(&planner->classic, &route->cells)
                : rp_cell_search_trace(&planner->cells, &route->cells);
        if (status != RP_OK) {
            rp_route_clear(route);
            return status;
        }
    }
    rp_route_accept(route, planner->grid, question->cost);
    if (planner->engine == RP_CLASSIC_ENGINE)
        route->cheapest = rp_classic_quality(&planner->classic.classic) == RP_OPTIMAL;
    return RP_OK;
}

rp_status rp_find_route(rp_grid_planner *planner, rp_question *question) {
    rp_route *const route = &planner->route;
    const bool on_route =
        route->cells.count > 0 &&
        rp_goals_hold(&planner->goals, route->cells.items[route->cells.count - 1]) &&
        rp_route_resume(route, planner->grid, question->start);
    if (on_route && route->cheapest) return RP_OK;
    question->cost_in_hand = on_route ? route->cost : RP_INFINITE;

    if (planner->last_search.status == RP_OK || question->cost_in_hand != RP_INFINITE) {
        rp_flood_clear(&planner->flood);
        planner->flood.met = question->cost_in_hand != RP_INFINITE;
        planner->flood_credit = 0;
    }
    if (may_be_fenced_in(planner, on_route)) planner->flood_credit = FENCE_CREDIT;

    rp_status status = choose_search(planner, question);
    if (status == RP_OK)
        status = repairs(planner->algorithm) ? search_and_flood_by_turns(planner, question)
                                             : run_search(planner, question);
    planner->last_search.status = status;
    planner->last_search.start = question->start;
    planner->last_search.clock = planner->grid->clock;
    return status == RP_OK ? take_path(planner, question) : status;
}
