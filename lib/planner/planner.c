/* The grid planner's public calls. */
#include "planner/planner.h"

#include <math.h>
#include <string.h>

rp_grid_planner_def rp_grid_planner_defaults(void) {
    return (rp_grid_planner_def){.algorithm = RP_AUTO};
}

rp_status rp_grid_planner_create(const rp_grid *grid, const rp_grid_planner_def *def,
                                 rp_grid_planner **planner) {
    if (!planner) return RP_INVALID_ARGUMENT;
    *planner = NULL;
    if (!grid || !def) return RP_INVALID_ARGUMENT;
    RP_TRY(rp_guidance_check(def->guidance, def->algorithm, def->estimate != NULL));
    if (def->algorithm == RP_BELLMAN_FORD) return RP_UNSUPPORTED;

    rp_memory memory;
    RP_TRY(rp_memory_init(&memory, grid->memory.allocator));
    rp_grid_planner *const made = rp_allocate(&memory, 1, sizeof *made);
    if (!made) return RP_OUT_OF_MEMORY;
    *made = (rp_grid_planner){.memory = memory, .grid = grid, .algorithm = def->algorithm};
    rp_pages_init(&made->pages, &made->memory, RP_MAX(sizeof(rp_tile), sizeof(rp_label_page)));
    rp_field_init(&made->field, grid, &made->goals, &made->pages);
    rp_cell_search_init(&made->cells, grid, &made->pages);
    rp_cell_classic_init(&made->classic, grid, &made->memory, def);
    rp_jps_init(&made->jps, grid, &made->memory);
    rp_flood_init(&made->flood, grid, &made->memory);
    rp_flood_init(&made->nearest.proof, grid, &made->memory);
    rp_grid_planner_reset(made);
    if (rp_memory_reserve(&made->memory, def->reserve) != RP_OK) {
        rp_grid_planner_destroy(made);
        return RP_OUT_OF_MEMORY;
    }
    *planner = made;
    return RP_OK;
}

void rp_grid_planner_destroy(rp_grid_planner *planner) {
    if (!planner) return;
    RP_ARRAY_RELEASE(&planner->memory, planner->goal_list);
    RP_ARRAY_RELEASE(&planner->memory, planner->route.cells);
    rp_flood_destroy(&planner->nearest.proof);
    rp_flood_destroy(&planner->flood);
    rp_jps_destroy(&planner->jps);
    rp_cell_classic_destroy(&planner->classic);
    rp_cell_search_destroy(&planner->cells);
    rp_field_destroy(&planner->field);
    rp_pages_destroy(&planner->pages);
    rp_memory memory = planner->memory;
    rp_release(&memory, planner, 1, sizeof *planner);
    rp_memory_destroy(&memory);
}

void rp_grid_planner_reset(rp_grid_planner *planner) {
    if (!planner) return;
    rp_forget_searches(planner);
    rp_jps_reset(&planner->jps);
    planner->choice = (rp_choice){0};
    rp_route_clear(&planner->route);
    planner->goals.count = 0;
    planner->gave_path = false;
    planner->ran = planner->algorithm == RP_AUTO ? RP_DSTAR_LITE : planner->algorithm;
}

void rp_grid_planner_set_budget(rp_grid_planner *planner, rp_budget budget) {
    if (planner) planner->budget = budget;
}

rp_status rp_grid_planner_set_tolerance(rp_grid_planner *planner, int32_t cells) {
    if (!planner || cells < 0) return RP_INVALID_ARGUMENT;
    planner->nearest.tolerance = RP_MIN(cells, 2 * RP_GRID_MAX_SIDE);
    return RP_OK;
}

size_t rp_grid_planner_memory(const rp_grid_planner *planner) {
    return planner ? planner->memory.asked : 0;
}

static rp_status check_query(const rp_grid *grid, rp_cell start, const rp_goals *goals) {
    RP_TRY(rp_goals_validate(goals));
    if (!rp_rect_holds(grid->bounds, start)) return RP_START_OUTSIDE;
    const rp_status status = rp_goals_check(goals, grid);
    if (status == RP_GOAL_OUTSIDE) return status;
    return *rp_weight_at(grid, start) == RP_BLOCKED ? RP_START_BLOCKED : status;
}

static rp_status take_goals(rp_grid_planner *planner, const rp_goals *goals) {
    const size_t size = goals->count * sizeof *goals->items;
    rp_cell only;
    /* Of a wider goal, the searches know only the cells that were on the map. */
    const bool same_cells = planner->grid->reframed_at == planner->goals_framed_at ||
                            (planner->goals.count > 0 && rp_goals_single(&planner->goals, &only));
    if (goals->count == planner->goals.count && same_cells &&
        memcmp(goals->items, planner->goals.items, size) == 0)
        return RP_OK;

    if (!RP_ARRAY_RESERVE(&planner->memory, planner->goal_list, goals->count))
        return RP_OUT_OF_MEMORY;
    planner->goals =
        (rp_goals){memcpy(planner->goal_list.items, goals->items, size), goals->count, 0};
    planner->goals_framed_at = planner->grid->reframed_at;
    planner->nearest.ruled_out = -1;
    rp_forget_searches(planner);
    return RP_OK;
}

static rp_status answer(rp_grid_planner *planner, const rp_goals *goals, rp_query *query) {
    const rp_status checked = check_query(planner->grid, query->start, goals);
    const bool tolerant = planner->nearest.tolerance > 0;
    if (checked != RP_OK && !(checked == RP_GOAL_BLOCKED && tolerant)) return checked;
    RP_TRY(take_goals(planner, goals));
    const rp_status status = rp_find_nearest_route(planner, query, checked == RP_OK);
    if (status == RP_OUT_OF_MEMORY) {
        planner->nearest.ruled_out = -1;
        rp_forget_searches(planner);
        rp_jps_reset(&planner->jps);
    }
    return status == RP_NO_PATH && checked != RP_OK ? checked : status;
}

rp_status rp_grid_plan_to_any(rp_grid_planner *planner, rp_cell start, const rp_goal *goals,
                              size_t count, rp_grid_path *path) {
    if (!path) return RP_INVALID_ARGUMENT;
    *path = (rp_grid_path){.cost = INFINITY, .exact_cost = RP_INFINITE};
    if (!planner) return RP_INVALID_ARGUMENT;

    rp_meter meter = rp_meter_start(planner->budget);
    rp_query query = {.start = start, .meter = &meter, .call = ++planner->call};
    const rp_status status = answer(planner, &(rp_goals){goals, count, 0}, &query);
    path->stats.algorithm = planner->ran;
    if (planner->engine == RP_CLASSIC_ENGINE)
        rp_classic_describe(&planner->classic.classic, &path->stats);
    path->stats.work = rp_meter_units(&meter);
    path->stats.from_scratch = query.from_scratch;
    if (status == RP_PENDING || status == RP_INVALID_ARGUMENT || status == RP_TOO_LARGE)
        return status;

    const bool has_path = status == RP_OK || status == RP_NEAR_GOAL;
    rp_route *const route = &planner->route;
    path->stats.path_changed =
        has_path != planner->gave_path || (has_path && route->given_from == SIZE_MAX);
    planner->gave_path = has_path;
    if (!has_path) return status;
    route->given_from = route->first;
    path->cells = route->cells.items + route->first;
    path->count = rp_route_length(route);
    path->exact_cost = route->cost;
    path->cost = (double)route->cost / RP_GRID_COST_SCALE;
    return status;
}

rp_status rp_grid_plan(rp_grid_planner *planner, rp_cell start, rp_cell goal, rp_grid_path *path) {
    return rp_grid_plan_to_any(planner, start, &(rp_goal){{goal.x, goal.y, 1, 1}, 0}, 1, path);
}
