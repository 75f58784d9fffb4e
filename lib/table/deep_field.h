/* A waypoint's costs where they pass the tile engine's 31 bits: Dijkstra's search, cell by cell,
 * begun anew after every edit. Such maps are too rare to be worth a repair. */
#ifndef RP_TABLE_DEEP_FIELD_H
#define RP_TABLE_DEEP_FIELD_H

#include "grid/grid.h"
#include "search/search.h"

/* A cell's node is its place among the grid's weights, rim included. */
typedef struct rp_deep_field {
    const rp_grid *grid;
    rp_search search;
    RP_ARRAY(int64_t) labels; /* rhs; or its complement, which is negative, while queued */
    uint64_t build;           /* of the whole field that it stands in for */
} rp_deep_field;

rp_deep_field rp_deep_field_make(const rp_grid *grid, rp_memory *memory);
void rp_deep_field_destroy(rp_deep_field *deep);

/* Goes on with the search. `build`, from 1, must differ whenever the grid or the goal does. */
rp_outcome rp_deep_field_fill(rp_deep_field *deep, rp_cell goal, uint64_t build, rp_meter *meter);

static inline const uint8_t *rp_first_weight(const rp_grid *grid) {
    return grid->weights - grid->stride - 1;
}

static inline rp_node rp_deep_node(const rp_grid *grid, rp_cell cell) {
    return (rp_node)(rp_weight_at(grid, cell) - rp_first_weight(grid));
}

/* For a cell of the frame or its rim, once the search is done; RP_INFINITE without a path. */
static inline int64_t rp_deep_field_g(const rp_deep_field *deep, rp_cell cell) {
    return deep->labels.items[rp_deep_node(deep->grid, cell)];
}

#endif
