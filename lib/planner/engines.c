/* Chooses the search for a query, and runs whichever was chosen. */
#include "planner/planner.h"

static void begin(rp_grid_planner *planner, rp_query *query, rp_engine engine,
                  rp_algorithm algorithm) {
    planner->engine = engine;
    planner->ran = algorithm;
    planner->search_work = 0;
    query->from_scratch = true;
}

static rp_status begin_cells(rp_grid_planner *planner, rp_query *query, rp_algorithm algorithm) {
    begin(planner, query, RP_CELL_ENGINE, algorithm);
    planner->cells.call = query->call;
    return rp_cell_search_begin(&planner->cells, &planner->goals, query->start,
                                algorithm != RP_DIJKSTRA);
}

static rp_status begin_field(rp_grid_planner *planner, rp_query *query) {
    begin(planner, query, RP_FIELD_ENGINE, RP_DSTAR_LITE);
    return rp_field_begin(&planner->field, query->start);
}

static rp_status begin_jumps(rp_grid_planner *planner, rp_query *query) {
    begin(planner, query, RP_JUMP_ENGINE, RP_JPS);
    rp_pages_clear(&planner->pages);
    const rp_rect goal = planner->goals.items[0].area;
    return rp_jps_begin(&planner->jps, query->start, (rp_cell){goal.x, goal.y});
}

static rp_status choose_classic(rp_grid_planner *planner, rp_query *query) {
    if (planner->engine != RP_NO_ENGINE &&
        rp_cell_classic_is_current(&planner->classic, query->start))
        return RP_OK;
    begin(planner, query, RP_CLASSIC_ENGINE, planner->algorithm);
    return rp_cell_classic_begin(&planner->classic, &planner->goals, query->start);
}

rp_status rp_choose_engine(rp_grid_planner *planner, rp_query *query) {
    if (rp_is_cell_classic(&planner->classic.def)) return choose_classic(planner, query);
    const rp_engine engine = planner->engine;
    const bool paused = planner->last_search.status == RP_PENDING;
    const bool map_changed = planner->last_search.version != planner->grid->version;
    const bool asked_again = !map_changed && rp_same_cell(planner->last_search.start, query->start);
    /* A* or Dijkstra's search that was disturbed in a pause is mended by D* Lite's steps, so that
     * it still finishes. Jump Point Search cannot be, and hands over to one that can. */
    if (engine != RP_NO_ENGINE && (asked_again || (paused && engine != RP_JUMP_ENGINE)))
        return RP_OK;
    const bool can_jump = !paused && rp_jps_can_serve(planner->grid, &planner->goals);
    const bool can_repair = engine == RP_FIELD_ENGINE || engine == RP_CELL_ENGINE;

    switch (planner->algorithm) {
    case RP_AUTO:
        if (can_jump && rp_choose_jumps(&planner->choice, can_repair, map_changed))
            return begin_jumps(planner, query);
        return can_repair ? RP_OK : begin_field(planner, query);
    case RP_DSTAR_LITE: return can_repair ? RP_OK : begin_field(planner, query);
    case RP_DSTAR_LITE_PER_NODE:
        return can_repair ? RP_OK : begin_cells(planner, query, RP_DSTAR_LITE_PER_NODE);
    case RP_JPS:
        return can_jump ? begin_jumps(planner, query) : begin_cells(planner, query, RP_ASTAR);
    default: return begin_cells(planner, query, planner->algorithm);
    }
}

static rp_status run_field(rp_grid_planner *planner, rp_query *query) {
    const rp_status status = rp_field_answer(&planner->field, query);
    if (status != RP_TOO_LARGE) return status;
    RP_TRY(begin_cells(planner, query, RP_DSTAR_LITE_PER_NODE));
    return rp_cell_search_answer(&planner->cells, query);
}

static rp_status run_jumps(rp_grid_planner *planner, rp_query *query) {
    if (planner->algorithm != RP_AUTO || !rp_choice_gives_up_jumps(&planner->choice, &planner->jps))
        return rp_jps_answer(&planner->jps, query);
    RP_TRY(begin_field(planner, query));
    return run_field(planner, query);
}

rp_status rp_run_engine(rp_grid_planner *planner, rp_query *query) {
    switch (planner->engine) {
    case RP_FIELD_ENGINE: return run_field(planner, query);
    case RP_JUMP_ENGINE: return run_jumps(planner, query);
    case RP_CLASSIC_ENGINE:
        return rp_cell_classic_answer(&planner->classic, query, rp_route_length(&planner->route));
    default: return rp_cell_search_answer(&planner->cells, query);
    }
}

rp_status rp_trace_engine(rp_grid_planner *planner, rp_cell start, rp_cells *path) {
    switch (planner->engine) {
    case RP_FIELD_ENGINE: return rp_field_trace(&planner->field, start, path);
    case RP_JUMP_ENGINE: return rp_jps_trace(&planner->jps, path);
    case RP_CLASSIC_ENGINE: return rp_cell_classic_trace(&planner->classic, path);
    default: return rp_cell_search_trace(&planner->cells, path);
    }
}
