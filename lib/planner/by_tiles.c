/* The tile engine as a planner runs it: with the landmarks, and with detours, where those pay. */
#include "planner/planner.h"

/* A planner serves a squad once its start has leapt so often, by so many cells, with no edit
 * between. A squad needs the whole field, wide and raised. More of either leaves a fast robot its
 * landmarks for longer, and a squad too. */
enum { SQUAD_LEAPS = 2, LEAST_LEAP = 3 };

/* A pursuit of several cells aims the landmarks at one, and lets that stand for all within so many
 * cells. More re-keys less often, and widens the search. That pays only in a field of so many
 * tiles.
 */
enum { FOCUS_REACH = 4, GUIDED_TILES = 48 };

/* Cells that lie apart would take the landmarks from each other for ever. So after so many aims in
 * one query, a pursuit goes without them. */
enum { MOST_AIMS = 4 };

static bool serves_squad(const rp_grid_planner *planner) {
    return planner->tiles.leaps >= SQUAD_LEAPS;
}

static int64_t raise_within(rp_grid_planner *planner) {
    if (planner->algorithm != RP_AUTO || serves_squad(planner)) return RP_INFINITE;
    const int32_t cells = rp_choose_raise_reach(&planner->tiles.choice, planner->damage.closed);
    return cells == INT32_MAX ? RP_INFINITE
                              : (int64_t)cells * RP_GRID_COST_SCALE * planner->grid->lightest;
}

/* A detour cannot outlast a disturbance, and a raise can. */
void rp_prepare_tiles(rp_grid_planner *planner, rp_cell far_end, rp_continuity search) {
    rp_tile_tactics *const tiles = &planner->tiles;
    const bool paused = planner->session.last_search.outcome == RP_PAUSED;
    if (paused && search.unchanged) return;
    if (search.new_root)
        tiles->leaps = 0;
    else if (!serves_squad(planner) && !planner->damage.map_changed)
        tiles->leaps += rp_span(far_end, tiles->far_end) >= LEAST_LEAP;
    tiles->far_end = far_end;
    tiles->detouring = false;
    if (search.new_root) tiles->choice.streak = 0;
    if (search.new_root || (!paused && tiles->aims < MOST_AIMS)) tiles->aims = 0;
    tiles->raise_within = paused || search.new_root ? RP_INFINITE : raise_within(planner);
}

static rp_outcome begin_field(rp_grid_planner *planner, rp_cell far_end, rp_query *query) {
    return rp_field_set_goals(&planner->field, rp_roots(planner), far_end, query->meter);
}

static bool has_one_far_end(const rp_session *session) {
    return !session->rooting.at_start || session->targets.count == 1;
}

static rp_outcome solve(rp_grid_planner *planner, rp_cell far_end, rp_query *query) {
    const bool alone = !serves_squad(planner) && has_one_far_end(&planner->session);
    const bool has_grown = planner->field.tiles.count >= GUIDED_TILES;
    const bool long_pursuit =
        has_grown && !has_one_far_end(&planner->session) && planner->tiles.aims < MOST_AIMS;
    const bool guided = alone ? has_grown || !planner->seems_short : long_pursuit;
    rp_landmark_guide *const guide = guided ? rp_current_guide(planner) : nullptr;
    const bool aimed = long_pursuit && planner->field.guide && rp_guide_is_true(&planner->guide);
    query->focus_reach = aimed ? FOCUS_REACH : 0;
    rp_field_set_guide(&planner->field, guide ? &guide->base : nullptr);
    query->raise_within = alone ? planner->tiles.raise_within : RP_INFINITE;
    const rp_cell focus = planner->field.focus;
    const rp_outcome outcome = rp_field_solve(&planner->field, far_end, query);
    planner->tiles.aims += long_pursuit && !rp_same_cell(focus, planner->field.focus);
    return outcome;
}

static rp_outcome solve_or_detour(rp_grid_planner *planner, rp_cell far_end, rp_query *query) {
    rp_tile_tactics *const tiles = &planner->tiles;
    if (!tiles->detouring) {
        const rp_outcome outcome = solve(planner, far_end, query);
        if (outcome != RP_STUCK) return outcome;
        RP_DO(rp_detour_begin(&planner->detour, far_end, query->meter));
        tiles->detouring = true;
    }
    const bool guide_lapsed = planner->field.guide && !rp_guide_is_true(&planner->guide);
    const rp_outcome outcome = guide_lapsed ? RP_STUCK : rp_detour_run(&planner->detour, query);
    if (outcome == RP_DONE) rp_choice_detoured(&tiles->choice);
    if (outcome != RP_STUCK) return outcome;
    tiles->detouring = false;
    tiles->raise_within = RP_INFINITE;
    query->resumed = true;
    return solve(planner, far_end, query);
}

static rp_outcome run_field(rp_grid_planner *planner, rp_cell far_end, rp_query *query) {
    const rp_outcome outcome = solve_or_detour(planner, far_end, query);
    if (outcome != RP_TOO_DEEP) return outcome;
    return rp_hand_over(planner, &rp_cell_engine, RP_DSTAR_LITE_PER_NODE, far_end, query);
}

rp_outcome rp_trace_field(rp_grid_planner *planner, rp_cell far_end, rp_cells *path) {
    rp_memory *const memory = &planner->memory;
    path->count = 0;
    if (!planner->tiles.detouring)
        return rp_field_append_path(&planner->field, far_end, path, memory);
    const rp_cell meeting = planner->detour.meeting;
    RP_DO(rp_field_append_path(&planner->detour.search, meeting, path, memory));
    RP_ARRAY_REVERSE(*path);
    return rp_field_append_path(&planner->field, meeting, path, memory);
}

static int64_t field_g(const rp_grid_planner *planner, rp_cell cell) {
    return rp_field_g(&planner->field, cell);
}

void rp_read_field_tile(const rp_grid_planner *planner, const void *page, rp_tile_state *state) {
    rp_field_read_tile(&planner->field, page, planner->field.call, state);
}

const rp_engine rp_field_engine = {begin_field, run_field, rp_trace_field,
                                   nullptr,     field_g,   rp_read_field_tile};
