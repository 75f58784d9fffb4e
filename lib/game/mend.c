/* A near-cheapest route that is built across need not be searched for again. A way round the
 * building will do, as long as all such ways together add little. */
#include "game/index.h"
#include "game/router.h"
#include "grid/lines.h"
#include "planner/loan.h"

enum {
    /* Cells before and after the closed steps that a way round may replace. More makes it smoother,
     * and its search longer. */
    MARGIN = 24,
    MOST_UNITS = 48 /* past this, a new search by the hierarchy is as fast */
};

/* The cells of a path between which some steps are closed. */
typedef struct breach {
    size_t first, last;
} breach;

static breach find_breach(const rp_grid *grid, const rp_cells *path) {
    breach found = {path->count, 0};
    for (size_t i = 0; i + 1 < path->count; i++) {
        const rp_cell from = path->items[i], to = path->items[i + 1];
        if (rp_grid_step_cost(grid, from, rp_direction_of(to.x - from.x, to.y - from.y)) != 0)
            continue;
        found = (breach){RP_MIN(found.first, i - RP_MIN(i, MARGIN)),
                         RP_MIN(i + MARGIN, path->count - 1)};
    }
    return found;
}

static rp_outcome find_way_round(const rp_router *router, const rp_service *service, rp_cell from,
                                 rp_cell to, rp_grid_path *way) {
    const rp_layer *const layer = router->layer;
    if (rp_component_at(layer->components, from) != rp_component_at(layer->components, to))
        return RP_STUCK;
    rp_grid_planner **const planner = &service->workspace->planner;
    const rp_loan_terms terms = {layer->derived.grid, &layer->family->landmarks,
                                 .seems_short = true};
    if (!rp_planner_lend(planner, terms)) return RP_NO_MEMORY;
    const rp_goal goal = rp_goal_at(to);
    rp_meter allowance = rp_meter_start((rp_budget){.work = MOST_UNITS}, 0);
    const rp_outcome outcome =
        rp_plan_on_loan(*planner, from, (rp_goals){&goal, 1}, &allowance, way);
    rp_meter_charge(service->meter, allowance.spent);
    return outcome == RP_PAUSED ? RP_STUCK : outcome;
}

static bool splice(rp_cells *path, rp_memory *memory, breach gap, const rp_grid_path *way) {
    const size_t rest = path->count - gap.last - 1, count = gap.first + way->count + rest;
    if (!RP_ARRAY_RESERVE(memory, *path, count)) return false;
    memmove(path->items + count - rest, path->items + gap.last + 1, rest * sizeof *path->items);
    memcpy(path->items + gap.first, way->cells, way->count * sizeof *path->items);
    path->count = count;
    return true;
}

rp_outcome rp_mend_route(rp_router *router, const rp_service *service, rp_unit *unit) {
    rp_route *const route = unit->route;
    if (!route->has_path || !route->approximate || route->place.cost < route->review_cost ||
        route->targets != router->groups.items[unit->group].digest ||
        !rp_same_cell(route->place.cell, unit->cell))
        return RP_STUCK;
    rp_memory *const memory = &service->workspace->memory;
    rp_cells *const cells = &service->workspace->cells;
    if (!rp_route_list(route, memory, cells, 0)) return RP_NO_MEMORY;
    rp_meter_charge(service->meter, cells->count * RP_WORK_PER_STEP);
    const breach gap = find_breach(route->grid, cells);
    if (gap.first >= gap.last) return RP_STUCK;

    rp_grid_path way;
    RP_DO(find_way_round(router, service, cells->items[gap.first], cells->items[gap.last], &way));
    if (!splice(cells, memory, gap, &way)) return RP_NO_MEMORY;
    const rp_grid_path path = {.cells = cells->items,
                               .count = cells->count,
                               .exact_cost =
                                   rp_cost_of_steps(route->grid, cells->items, cells->count - 1)};
    if (path.exact_cost > (int64_t)route->place.cost + route->allowance) return RP_STUCK;
    return rp_route_amend(route, &router->memory, &path) ? RP_DONE : RP_NO_MEMORY;
}
