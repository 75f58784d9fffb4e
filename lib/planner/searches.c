/* Runs a search by turns with a flood, which finds out quickly that there is no path. */
#include "planner/planner.h"

enum {
    SEARCH_TURN = 32 * RP_WORK_PER_UNIT, /* a shorter one finds a fence sooner, and switches more */
    FLOOD_SHARE = 64, /* of the search's work: what every path pays for a quick "no path" */
    /* A path that is blocked within so many cells of an end may have met a fence round it, and the
     * flood gets enough to find that out. For the goal it goes first, before a raise wipes a field
     * that the fence's lifting would mend. More of either finds wider fences, at the cost of every
     * obstacle near an end. */
    FENCE_REACH = 32,
    FENCE_CREDIT = 10 * RP_WORK_PER_UNIT,
    /* A pursuit looks at each cell of the goals' rim in every call. Up to the first length that is
     * cheaper than a new search. More of the second lets larger goals move under a budget, and
     * each call run further past that. */
    SHORT_RIM = 64,
    LONGEST_RIM = 1024
};

static void prepare_flood(rp_grid_planner *planner, bool closed) {
    const rp_session *const session = &planner->session;
    const rp_outcome last = session->last_search.outcome;
    const bool has_open_path = session->holds_path && !closed;
    if (last == RP_DONE || has_open_path || !session->last_search.same_goals) {
        rp_flood_clear(&planner->flood);
        planner->flood.met = has_open_path;
        if (last != RP_PAUSED) planner->flood_credit = 0;
    }
    const bool newly_closed = last == RP_DONE && closed;
    const bool near_start = newly_closed && planner->blocked_at - session->path.first < FENCE_REACH;
    const bool near_goal = newly_closed && session->path.count - planner->blocked_at < FENCE_REACH;
    const bool still_fenced =
        last == RP_UNREACHABLE && (session->last_search.same_goals || session->rooting.paused);
    if (still_fenced || (near_goal && !near_start)) planner->flood_credit = FENCE_CREDIT;
    planner->late_credit = near_start ? FENCE_CREDIT : 0;
}

/* The search can do without landmarks, so it keeps half of a call's budget, and all in a pause. */
static void vet_grid(rp_grid_planner *planner, rp_meter *meter) {
    rp_landmark_guide *const guide = &planner->guide;
    if (!guide->landmarks || planner->session.last_search.outcome == RP_PAUSED) return;
    rp_meter_begin_turn(meter, (meter->limit - rp_meter_paid(meter)) / 2);
    rp_vet_grid(&guide->vetting, guide->landmarks, planner->grid, meter);
    rp_meter_begin_turn(meter, RP_NO_LIMIT);
}

rp_outcome rp_prepare_search(void *context, rp_place far_end, rp_continuity search,
                             rp_query *query) {
    rp_grid_planner *const planner = context;
    const rp_session *const session = &planner->session;
    const rp_kept_path *const path = &session->path;
    const bool closed = session->holds_path && path->cost == RP_INFINITE;
    prepare_flood(planner, closed);
    vet_grid(planner, query->meter);
    planner->damage = (rp_damage){.map_changed = !planner->engine || session->last_search.version !=
                                                                         planner->grid->version,
                                  .closed = closed};
    if (closed)
        planner->damage.share = (uint32_t)((uint64_t)(planner->blocked_at - path->first) *
                                           RP_WHOLE_PATH / rp_kept_path_length(path));
    if (search.new_root || !session->last_search.same_goals) rp_choice_new_goal(&planner->choice);
    rp_prepare_tiles(planner, rp_cell_of_key(far_end), search);
    planner->anchor = rp_goal_at(rp_cell_of_key(session->root_start));
    planner->searched = true;
    return rp_choose_engine(planner, rp_cell_of_key(far_end), search, query);
}

/* RP_DONE unless the flood shows that there is no path, or the call must end. */
static rp_outcome run_flood(rp_grid_planner *planner, rp_query *query) {
    rp_meter *const meter = query->meter;
    if (planner->flood.met || planner->flood_credit < RP_WORK_PER_UNIT) return RP_DONE;
    const uint64_t before = meter->spent;
    rp_meter_begin_turn(meter, planner->flood_credit);
    const rp_outcome outcome =
        rp_flood_run(&planner->flood, planner->targets, planner->start, meter);
    rp_meter_begin_turn(meter, RP_NO_LIMIT);
    planner->flood_credit -= meter->spent - before;
    query->cut_off = outcome == RP_UNREACHABLE;
    return outcome == RP_PAUSED && !meter->exhausted ? RP_DONE : outcome;
}

rp_outcome rp_search_and_flood(void *context, rp_place far_end, rp_query *query) {
    rp_grid_planner *const planner = context;
    rp_meter *const meter = query->meter;
    const rp_cell cell = rp_cell_of_key(far_end);
    if (rp_grid_weight(planner->grid, cell) == RP_BLOCKED) return RP_UNREACHABLE;
    if (!rp_repairs(planner->algorithm) && planner->algorithm != RP_HIERARCHICAL)
        return planner->engine->run(planner, cell, query);
    for (;; query->resumed = true) {
        RP_DO(run_flood(planner, query));
        const uint64_t before = meter->spent;
        rp_meter_begin_turn(meter, SEARCH_TURN);
        const rp_outcome outcome = planner->engine->run(planner, cell, query);
        rp_meter_begin_turn(meter, RP_NO_LIMIT);
        planner->search_work += meter->spent - before;
        planner->flood_credit += (meter->spent - before) / FLOOD_SHARE + planner->late_credit;
        planner->late_credit = 0;
        if (outcome != RP_PAUSED || meter->exhausted) return outcome;
    }
}

/* Only where g is not promised does a planner pursue without need. */
static rp_pursuit pursuit_for(const rp_grid_planner *planner) {
    const rp_algorithm algorithm = planner->algorithm;
    const rp_goals targets = planner->targets;
    const rp_pursuit of_movers =
        planner->goals_will_move ? RP_PURSUIT_AT_ONCE : RP_PURSUIT_OF_MOVERS;
    if (!rp_goals_are_one_cell(targets)) {
        const int64_t rim = rp_rim_length(targets);
        if (algorithm == RP_AUTO && rim <= SHORT_RIM) return of_movers;
        return rim <= LONGEST_RIM ? rp_pursuit_by(algorithm) : RP_NO_PURSUIT;
    }
    if (algorithm != RP_AUTO && algorithm != RP_JPS) return rp_pursuit_by(algorithm);
    const bool jumps_well =
        algorithm == RP_JPS ? planner->engine != nullptr : planner->choice.jump_cost > 0;
    if (jumps_well && rp_jps_can_serve(planner->grid, targets)) return RP_PURSUIT_AT_ONCE;
    return algorithm == RP_AUTO ? of_movers : RP_PURSUIT_IN_A_PAUSE;
}

/* A pursuit is worth nothing once its root is blocked, or what its jumps have learnt is void. */
static bool pursuit_has_lapsed(const rp_grid_planner *planner) {
    const rp_grid *const grid = planner->grid;
    return rp_grid_weight(grid, rp_goal_corner(planner->anchor)) == RP_BLOCKED ||
           (planner->engine == &rp_jump_engine && planner->jps.series_version < grid->lightened_at);
}

static void note_answer(rp_grid_planner *planner) {
    planner->excess = planner->engine == &rp_hierarchy_engine ? rp_hierarchy_excess(planner) : 0;
    if (planner->engine == &rp_jump_engine)
        rp_choice_jumped(&planner->choice, &planner->jps, planner->search_work,
                         rp_kept_path_length(&planner->session.path), planner->damage);
    else
        rp_choice_repaired(&planner->choice, planner->search_work, planner->field.tiles.count);
}

rp_outcome rp_find_path(rp_grid_planner *planner, rp_query *query) {
    rp_session *const session = &planner->session;
    const rp_grid *const grid = planner->grid;
    if (session->rooting.at_start && pursuit_has_lapsed(planner)) session->rooting.live = false;
    const rp_request request = {rp_cell_key(planner->start),
                                planner->targets.items,
                                planner->targets.count * sizeof(rp_goal),
                                {grid->version, grid->lightened_at},
                                pursuit_for(planner)};
    planner->searched = false;
    const rp_outcome outcome = rp_session_answer(session, &request, query);
    if (outcome == RP_DONE && planner->searched) note_answer(planner);
    if (outcome != RP_PAUSED) planner->search_work = 0;
    return outcome;
}
