#include "planner/cell_classic.h"

#include <replan/graph.h>

#include "search/distance.h"

static rp_node node_of(const rp_grid *grid, rp_cell cell) {
    return (rp_node)((cell.y - grid->bounds.y) * grid->bounds.width + (cell.x - grid->bounds.x));
}

static rp_cell cell_of(const rp_grid *grid, rp_node node) {
    return (rp_cell){grid->bounds.x + (int32_t)node % grid->bounds.width,
                     grid->bounds.y + (int32_t)node / grid->bounds.width};
}

/* Steps cost the same both ways. */
static rp_outcome lend_steps(void *context, rp_node node, bool, rp_arc_span *arcs) {
    rp_cell_classic *const cells = context;
    const rp_grid *const grid = cells->grid;
    const uint8_t *const weight = rp_weight_at(grid, cell_of(grid, node));
    const ptrdiff_t stride = grid->stride;
    const int32_t width = grid->bounds.width;
    const uint32_t sides_needed = rp_sides_needed(grid->moves);
    rp_arc *end = cells->arcs;
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
        const uint32_t cost =
            rp_step_cost(weight, stride, RP_DX[direction], RP_DY[direction], sides_needed);
        if (cost != 0)
            *end++ = (rp_arc){node + (rp_node)(RP_DY[direction] * width + RP_DX[direction]),
                              direction, cost};
    }
    *arcs = (rp_arc_span){cells->arcs, end};
    return RP_DONE;
}

static int64_t custom_estimate(const rp_grid_planner_def *def, rp_cell from, rp_cell to) {
    const double exact = (double)RP_GRID_COST_SCALE * def->estimate(def->context, from, to);
    return exact > 0 ? (int64_t)RP_MIN(exact, (double)RP_MAX_TOTAL_COST) : 0; /* NaN gives 0 */
}

static int64_t estimate(void *context, rp_node from, rp_node to) {
    const rp_cell_classic *const cells = context;
    const rp_grid *const grid = cells->grid;
    const rp_cell a = cell_of(grid, from), b = cell_of(grid, to);
    const int64_t step = (int64_t)RP_GRID_COST_SCALE * grid->lightest;
    switch (cells->def.guidance.heuristic) {
    case RP_HEURISTIC_ZERO: return 0;
    case RP_HEURISTIC_MANHATTAN: return rp_distance(rp_metric_of(RP_MOVES_4, grid->lightest), a, b);
    case RP_HEURISTIC_OCTILE: return rp_distance(rp_metric_of(RP_MOVES_8, grid->lightest), a, b);
    case RP_HEURISTIC_CHEBYSHEV: return step * rp_span(a, b);
    case RP_HEURISTIC_EUCLIDEAN:
        return rp_price_length(rp_length(RP_HEURISTIC_EUCLIDEAN, a.x - b.x, a.y - b.y),
                               (double)step);
    case RP_HEURISTIC_CUSTOM: return custom_estimate(&cells->def, a, b);
    default: return rp_distance(rp_metric_of(grid->moves, grid->lightest), a, b);
    }
}

rp_cell_classic *rp_cell_classic_create(const rp_grid *grid, rp_memory *memory,
                                        const rp_grid_planner_def *def) {
    rp_cell_classic *const cells = rp_allocate(memory, 1, sizeof *cells);
    if (!cells) return nullptr;
    rp_guidance guidance = def->guidance;
    if (guidance.heuristic != RP_HEURISTIC_CUSTOM)
        guidance.consistent =
            guidance.heuristic != RP_HEURISTIC_MANHATTAN || grid->moves == RP_MOVES_4;
    const rp_any_graph view = {cells, lend_steps, estimate};
    *cells = (rp_cell_classic){.grid = grid,
                               .def = *def,
                               .classic = rp_classic_make(view, memory, def->algorithm, guidance)};
    return cells;
}

void rp_cell_classic_destroy(rp_cell_classic *cells) {
    if (!cells) return;
    rp_classic_destroy(&cells->classic);
    rp_release(cells->classic.memory, cells, 1, sizeof *cells);
}

void rp_cell_classic_begin(rp_cell_classic *cells, rp_cell start) {
    cells->seeding = rp_goal_cursor_on(cells->grid);
    rp_classic_begin(&cells->classic, node_of(cells->grid, start));
}

static rp_outcome add_goals(void *context, const rp_goal *, rp_tile_mask *mask, rp_meter *meter) {
    rp_cell_classic *const cells = context;
    rp_mask_keep_open(mask, cells->grid);
    for (rp_cell cell; rp_mask_take(mask, &cell); rp_meter_charge(meter, RP_WORK_PER_STEP))
        RP_DO(rp_classic_add_goal(&cells->classic, node_of(cells->grid, cell)));
    return RP_DONE;
}

rp_outcome rp_cell_classic_answer(rp_cell_classic *cells, rp_goals goals, rp_query *query) {
    RP_DO(rp_goals_visit(goals, &cells->seeding, query->meter, RP_WORK_PER_NODE, add_goals, cells));
    return rp_classic_answer(&cells->classic, query);
}

rp_outcome rp_cell_classic_trace(const rp_cell_classic *cells, rp_cells *path) {
    const rp_classic *const classic = &cells->classic;
    if (!RP_ARRAY_RESERVE(classic->memory, *path, classic->steps.count + 1)) return RP_NO_MEMORY;
    path->count = 0;
    path->items[path->count++] = cell_of(cells->grid, classic->start);
    for (size_t i = 0; i < classic->steps.count; i++)
        path->items[path->count++] = cell_of(cells->grid, classic->steps.items[i].node);
    return RP_DONE;
}
