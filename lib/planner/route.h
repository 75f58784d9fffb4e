/* The last path that a planner gave, which it gives again for as long as none is cheaper. */
#ifndef RP_PLANNER_ROUTE_H
#define RP_PLANNER_ROUTE_H

#include "grid/query.h"

typedef struct rp_route {
    rp_cells cells;
    size_t first;       /* the cells before this one are behind the unit */
    size_t given_from;  /* `first` when the caller last had it; SIZE_MAX if they never have */
    int64_t cost;       /* from `first` on, or RP_INFINITE if the path is blocked */
    size_t blocked_at;  /* then, the cell from which it cannot go on */
    uint64_t priced_at; /* the grid's version when `cost` was right */
    bool cheapest;      /* it was a cheapest path then */
} rp_route;

static inline void rp_route_clear(rp_route *route) {
    route->cells.count = route->first = 0;
    route->given_from = SIZE_MAX;
    route->cheapest = false;
}

static inline size_t rp_route_length(const rp_route *route) {
    return route->cells.count - route->first;
}

/* Takes the cells as they now stand for a cheapest path of this cost. */
void rp_route_accept(rp_route *route, const rp_grid *grid, int64_t cost);

/* If the route passes `start`, makes it begin there, brings it up to date and returns true. */
bool rp_route_resume(rp_route *route, const rp_grid *grid, rp_cell start);

#endif
