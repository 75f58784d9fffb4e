#include "planner/loan.h"

enum {
    PLANNER_BYTES = 10240,
    JUMP_POINT_BYTES = 384 /* with its ranges, its jumps and its share of tables */
};

bool rp_planner_lend(rp_grid_planner **lent, rp_loan_terms terms) {
    const rp_grid_planner_def def = rp_grid_planner_defaults();
    if (!*lent && rp_grid_planner_create(terms.grid, &def, lent) != RP_OK) return false;
    rp_grid_planner *const planner = *lent;
    if (terms.hierarchy && !planner->portals)
        planner->portals = rp_portal_search_create(terms.hierarchy, terms.grid, &planner->memory);
    if (terms.hierarchy && !planner->portals) return false;
    if (planner->portals) {
        planner->portals->hierarchy = terms.hierarchy;
        planner->portals->grid = terms.grid;
    }
    planner->grid = planner->cells.grid = planner->jps.map.grid = terms.grid;
    planner->flood.grid = planner->proof.grid = terms.grid;
    planner->hierarchy = terms.hierarchy;
    planner->algorithm = terms.hierarchy ? RP_HIERARCHICAL : RP_AUTO;
    planner->guide = rp_landmark_guide_make(terms.landmarks, terms.grid);
    planner->goals_will_move = terms.goals_will_move;
    planner->seems_short = terms.seems_short;
    planner->late_credit = 0;
    rp_field_reset(&planner->detour.search, terms.grid);
    rp_grid_planner_reset(planner);
    planner->guide.vetting.exempt = true;
    return true;
}

rp_outcome rp_plan_on_loan(rp_grid_planner *planner, rp_cell start, rp_goals goals, rp_meter *meter,
                           rp_grid_path *path) {
    rp_session *const session = &planner->session;
    rp_query query = rp_query_on(meter);
    session->rooting.call++;
    planner->start = start;
    planner->targets = goals;
    const rp_outcome outcome = rp_find_path(planner, &query);
    rp_rooting_end_call(&session->rooting, meter, outcome == RP_PAUSED);
    RP_DO(outcome);
    path->cells = planner->paths[session->path.buffer].items + session->path.first;
    path->count = rp_kept_path_length(&session->path);
    path->exact_cost = session->path.cost;
    return RP_DONE;
}

const rp_pages *rp_planner_witness(const rp_grid_planner *planner) {
    const bool stands_alone = planner->searched && planner->engine == &rp_field_engine &&
                              !planner->tiles.detouring && !planner->session.rooting.at_start;
    return stands_alone ? &planner->field.tiles : nullptr;
}

void rp_planner_shrink(rp_grid_planner *planner, size_t tiles) {
    rp_pages_clear(&planner->field.tiles);
    rp_pages_trim(&planner->field.tiles, tiles);
}

uint64_t rp_planner_trim(rp_grid_planner *planner) {
    return PLANNER_BYTES + rp_field_trim(&planner->field) + rp_field_trim(&planner->detour.search) +
           (uint64_t)planner->jps.map.points.count * JUMP_POINT_BYTES;
}
