#include "planner/route.h"

void rp_route_accept(rp_route *route, const rp_grid *grid, int64_t cost) {
    route->cost = cost;
    route->priced_at = grid->version;
    route->cheapest = true;
}

/* Today's cost from cell `from` to cell `to`, or RP_INFINITE with `blocked_at` set. */
static int64_t price(rp_route *route, const rp_grid *grid, size_t from, size_t to) {
    const rp_cell *const cells = route->cells.items;
    const uint32_t sides_needed = rp_sides_needed(grid->moves);
    route->blocked_at = from;
    if (!rp_rect_holds(grid->bounds, cells[from])) return RP_INFINITE;
    const uint8_t *weight = rp_weight_at(grid, cells[from]);
    int64_t cost = 0;
    for (size_t i = from; i < to; i++) {
        const int32_t dx = cells[i + 1].x - cells[i].x, dy = cells[i + 1].y - cells[i].y;
        const uint32_t step = rp_step_cost(weight, grid->stride, dx, dy, sides_needed);
        if (step == 0) {
            route->blocked_at = i;
            return RP_INFINITE;
        }
        cost += step;
        weight += dy * grid->stride + dx;
    }
    return cost;
}

/* A cell that is n steps away cannot come up sooner than n cells on. */
static size_t find_cell(const rp_cells *cells, size_t from, rp_cell cell) {
    for (int32_t span = 1; span > 0 && from < cells->count; from += (size_t)span)
        span = rp_span(cells->items[from], cell);
    return from;
}

bool rp_route_resume(rp_route *route, const rp_grid *grid, rp_cell start) {
    const size_t at = find_cell(&route->cells, RP_MIN(route->first, route->given_from), start);
    if (at >= route->cells.count) return false;

    const int64_t behind = at < route->first ? RP_INFINITE : price(route, grid, route->first, at);
    const bool comparable = behind != RP_INFINITE && route->cost != RP_INFINITE;
    if (comparable && route->priced_at == grid->version) {
        route->cost -= behind;
    } else {
        const int64_t ahead = price(route, grid, at, route->cells.count - 1);
        /* If nothing has grown lighter and the route no costlier, nothing has overtaken it. */
        route->cheapest &=
            comparable && grid->lightened_at <= route->priced_at && ahead == route->cost - behind;
        route->cost = ahead;
        route->priced_at = grid->version;
    }
    route->first = at;
    return true;
}
