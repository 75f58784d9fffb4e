/* Which cells a query makes for: its goals or, with a tolerance, the nearest that can be reached.
 *
 * A planner has no labelled components, since labelling visits the whole map. It takes every open
 * cell to be in reach until a search fails, and then floods the smaller side to rule more out. */
#include "planner/planner.h"

static rp_outcome take_goals(rp_grid_planner *planner, rp_goals goals) {
    if (RP_ARRAY_EQUALS(planner->goals, goals.items, goals.count)) return RP_DONE;
    if (!RP_ARRAY_ASSIGN(&planner->memory, planner->goals, goals.items, goals.count))
        return RP_NO_MEMORY;
    planner->open_goal.begun = planner->nearest.begun = false;
    planner->widest_range = 0;
    for (size_t i = 0; i < goals.count; i++)
        planner->widest_range = RP_MAX(planner->widest_range, goals.items[i].range);
    return RP_DONE;
}

static rp_outcome find_open_goal(rp_grid_planner *planner, rp_goals goals, rp_meter *meter) {
    if (rp_goals_are_one_cell(goals))
        return *rp_weight_at(planner->grid, rp_goal_corner(goals.items[0])) == RP_BLOCKED
                   ? RP_UNREACHABLE
                   : RP_DONE;
    const rp_nearest_request request = {.grid = planner->grid, .goals = goals};
    return rp_nearest_update(&planner->open_goal, &request, meter);
}

/* What the proof rules out holds whatever the goals, until a way opens or the start crosses over.
 */
static rp_outcome renew_proof(rp_grid_planner *planner, bool extend, rp_meter *meter) {
    rp_flood *const proof = &planner->proof;
    if (extend) planner->proof_has_goals = true;
    if (!planner->proof_has_goals) return RP_DONE;
    if (extend) rp_flood_expect_goals(proof);
    const rp_bytes *const failed = &planner->session.goals;
    const rp_goals goals = {(const void *)failed->items, failed->count / sizeof(rp_goal)};
    const rp_outcome outcome = rp_flood_run(proof, goals, planner->start, meter);
    if (outcome == RP_DONE) {
        rp_flood_clear(proof);
        planner->proof_has_goals = false;
    }
    return outcome == RP_UNREACHABLE ? RP_DONE : outcome;
}

static rp_outcome path_to_nearest(rp_grid_planner *planner, rp_goals goals, rp_query *query) {
    rp_nearest *const nearest = &planner->nearest;
    for (bool failed = false;; failed = true) {
        RP_DO(renew_proof(planner, failed, query->meter));
        const rp_nearest_request request = {planner->grid,
                                            goals,
                                            rp_flood_reach(&planner->proof),
                                            planner->widest_range + planner->tolerance,
                                            &planner->memory,
                                            planner->stand_ins,
                                            {}};
        RP_DO(rp_nearest_update(nearest, &request, query->meter));
        planner->targets = nearest->reaches_goal ? goals : rp_goals_in(&nearest->cells);
        const rp_outcome outcome = rp_find_path(planner, query);
        if (outcome != RP_UNREACHABLE) return outcome;
    }
}

rp_status rp_find_nearest_path(rp_grid_planner *planner, rp_goals goals, rp_query *query) {
    rp_outcome open = take_goals(planner, goals);
    if (open == RP_DONE) open = find_open_goal(planner, goals, query->meter);
    if (open != RP_DONE && open != RP_UNREACHABLE) return rp_status_of(open);
    if (planner->tolerance == 0) {
        planner->targets = goals;
        return open == RP_DONE ? rp_status_of(rp_find_path(planner, query)) : RP_GOAL_BLOCKED;
    }
    const rp_outcome outcome = path_to_nearest(planner, goals, query);
    if (outcome == RP_DONE && !planner->nearest.reaches_goal) return RP_NEAR_GOAL;
    return outcome == RP_UNREACHABLE && open != RP_DONE ? RP_GOAL_BLOCKED : rp_status_of(outcome);
}

void rp_set_filtered_tolerance(rp_grid_planner *planner, int32_t cells, rp_cell_filter stand_ins) {
    planner->tolerance = cells;
    planner->stand_ins = stand_ins;
    planner->nearest.begun = false;
}
