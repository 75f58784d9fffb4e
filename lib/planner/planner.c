/* The grid planner's public calls. */
#include "planner/planner.h"

#include <math.h>

static_assert(sizeof(rp_label_page) <= sizeof(rp_tile), "the per-node search borrows the tiles");

static const rp_planner_ops ops = {
    {rp_grid_path_find_start, rp_grid_path_ends_at_goal, rp_grid_path_price},
    rp_prepare_search,
    rp_search_and_flood,
    rp_trace_search,
    rp_list_rim,
    rp_cost_to_start};

rp_grid_planner_def rp_grid_planner_defaults() {
    return (rp_grid_planner_def){.algorithm = RP_AUTO};
}

rp_status rp_grid_planner_create(const rp_grid *grid, const rp_grid_planner_def *def,
                                 rp_grid_planner **planner) {
    if (!planner) return RP_INVALID_ARGUMENT;
    *planner = nullptr;
    if (!grid || !def) return RP_INVALID_ARGUMENT;
    RP_TRY(rp_guidance_check(def->guidance, def->algorithm, def->estimate != nullptr));
    const rp_grid_index *const index = def->index;
    if (index && index->grid->moves != grid->moves) return RP_INVALID_ARGUMENT;
    const bool hierarchical = def->algorithm == RP_HIERARCHICAL;
    if (def->algorithm == RP_BELLMAN_FORD || (hierarchical && !(index && index->has_hierarchy)))
        return RP_UNSUPPORTED;

    rp_memory memory;
    rp_grid_planner *const made =
        rp_allocate_owner(&memory, grid->memory.allocator, sizeof *made, def->reserve);
    if (!made) return RP_OUT_OF_MEMORY;
    *made = (rp_grid_planner){.memory = memory,
                              .grid = grid,
                              .hierarchy = index ? &index->hierarchy : nullptr,
                              .algorithm = def->algorithm};
    made->session = rp_session_make(&ops, made, &made->memory);
    rp_field_init(&made->field, grid, &made->memory, false);
    rp_detour_init(&made->detour, &made->field);
    if (index) made->guide = rp_landmark_guide_make(&index->landmarks, grid);

    rp_cell_search_init(&made->cells, grid, &made->field.tiles);
    rp_jps_init(&made->jps, grid, &made->memory);
    rp_flood_init(&made->flood, grid, &made->memory);
    rp_flood_init(&made->proof, grid, &made->memory);
    rp_grid_planner_reset(made);
    const bool classic = rp_is_classic(def->algorithm, def->guidance);
    if (classic) made->classic = rp_cell_classic_create(grid, &made->memory, def);
    if (hierarchical)
        made->portals = rp_portal_search_create(&index->hierarchy, grid, &made->memory);
    if ((classic && !made->classic) || (hierarchical && !made->portals)) {
        rp_grid_planner_destroy(made);
        return RP_OUT_OF_MEMORY;
    }

    *planner = made;
    return RP_OK;
}

void rp_grid_planner_destroy(rp_grid_planner *planner) {
    if (!planner) return;
    RP_ARRAY_RELEASE(&planner->memory, planner->goals);
    RP_ARRAY_RELEASE(&planner->memory, planner->nearest.cells);
    RP_ARRAY_RELEASE(&planner->memory, planner->paths[0]);
    RP_ARRAY_RELEASE(&planner->memory, planner->paths[1]);
    rp_session_destroy(&planner->session);
    rp_flood_destroy(&planner->proof);
    rp_flood_destroy(&planner->flood);
    rp_jps_destroy(&planner->jps);
    rp_cell_classic_destroy(planner->classic);
    rp_cell_search_destroy(&planner->cells);
    rp_portal_search_destroy(planner->portals);
    rp_detour_destroy(&planner->detour);
    rp_field_destroy(&planner->field);
    rp_release_owner(planner->memory, planner, sizeof *planner);
}

/* What a lack of memory may have left half done. */
static void forget_searches(rp_grid_planner *planner) {
    planner->goals.count = 0;
    planner->engine = nullptr;
    planner->session.rooting.live = false;
    rp_field_reset(&planner->field, planner->grid);
    rp_jps_reset(&planner->jps);
    rp_flood_clear(&planner->flood);
    rp_flood_clear(&planner->proof);
    planner->proof_has_goals = false;
}

void rp_grid_planner_reset(rp_grid_planner *planner) {
    if (!planner) return;
    forget_searches(planner);
    rp_session_reset(&planner->session);
    planner->choice = (rp_choice){};
    planner->tiles = (rp_tile_tactics){};
    planner->guide.edition = 0;
    planner->guide.vetting = (rp_vetting){};
    planner->search_work = planner->flood_credit = 0;
    planner->ran = rp_first_algorithm(planner->algorithm);
}

void rp_grid_planner_set_budget(rp_grid_planner *planner, rp_budget budget) {
    if (planner) planner->session.budget = budget;
}

rp_status rp_grid_planner_set_tolerance(rp_grid_planner *planner, int32_t cells) {
    if (!planner || cells < 0) return RP_INVALID_ARGUMENT;
    planner->tolerance = RP_MIN(cells, 2 * RP_GRID_MAX_SIDE);
    return RP_OK;
}

size_t rp_grid_planner_memory(const rp_grid_planner *planner) {
    return planner ? planner->memory.asked : 0;
}

static rp_status check_query(const rp_grid *grid, rp_cell start, rp_goals goals) {
    const rp_status status = rp_goals_check(goals, grid->bounds);
    if (status != RP_OK && status != RP_GOAL_OUTSIDE) return status;
    if (!rp_rect_holds(grid->bounds, start)) return RP_START_OUTSIDE;
    return status == RP_OK && *rp_weight_at(grid, start) == RP_BLOCKED ? RP_START_BLOCKED : status;
}

static rp_status answer(rp_grid_planner *planner, rp_cell start, rp_goals goals, rp_stats *stats) {
    RP_TRY(check_query(planner->grid, start, goals));
    rp_session *const session = &planner->session;
    rp_meter meter = rp_session_begin_call(session);
    rp_query query = rp_query_on(&meter);
    planner->start = start;
    const rp_status status = rp_find_nearest_path(planner, goals, &query);
    if (status == RP_OUT_OF_MEMORY) forget_searches(planner);
    /* A goal that is blocked for a moment does not end a pause. */
    const bool paused =
        status == RP_PENDING || (status == RP_GOAL_BLOCKED && session->rooting.paused);
    stats->work = rp_session_end_call(session, &meter, paused);
    stats->from_scratch = query.from_scratch;
    return status;
}

rp_status rp_grid_plan_to_any(rp_grid_planner *planner, rp_cell start, const rp_goal *goals,
                              size_t count, rp_grid_path *path) {
    if (!path) return RP_INVALID_ARGUMENT;
    *path = (rp_grid_path){.cost = INFINITY, .exact_cost = RP_INFINITE};
    if (!planner) return RP_INVALID_ARGUMENT;

    planner->cells.call = ++planner->field.call;
    const rp_status status = answer(planner, start, (rp_goals){goals, count}, &path->stats);
    path->stats.algorithm = planner->ran;
    if (planner->engine && planner->engine->describe)
        planner->engine->describe(planner, &path->stats);
    if (status == RP_PENDING || status == RP_INVALID_ARGUMENT || status == RP_TOO_LARGE)
        return status;

    const bool has_path = status == RP_OK || status == RP_NEAR_GOAL;
    rp_kept_path *const kept = &planner->session.path;
    path->stats.path_changed = rp_kept_path_hand_over(kept, has_path);
    if (!has_path) return status;
    if (planner->excess > 0) rp_describe_excess(planner, &path->stats);
    path->cells = planner->paths[kept->buffer].items + kept->first;
    path->count = rp_kept_path_length(kept);
    path->exact_cost = kept->cost;
    path->cost = (double)kept->cost / (double)RP_GRID_COST_SCALE;
    return status;
}

rp_status rp_grid_plan(rp_grid_planner *planner, rp_cell start, rp_cell goal, rp_grid_path *path) {
    return rp_grid_plan_to_any(planner, start, &(rp_goal){{goal.x, goal.y, 1, 1}, 0}, 1, path);
}
