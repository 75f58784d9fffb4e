#include "planner/cell_search.h"

#include <string.h>

/* A label packs into a word: rhs, which is below 2^47 on any grid; the direction; and `queued`.
 * Both fields are stored plus one, so that the word for an unreached node is zero. */
enum { VIA_SHIFT = 1, VIA_MASK = 15, RHS_SHIFT = 5 };

typedef rp_cell_search view;

typedef struct view_arcs {
    rp_arc arcs[RP_DIRECTIONS];
    unsigned count;
} view_arcs;

static inline rp_label_page *page_of(const view *cells, rp_node node) {
    return rp_page_at(cells->pages, node / RP_TILE_CELLS);
}

static inline rp_cell cell_of(const view *cells, rp_node node) {
    return rp_cell_in_tile(page_of(cells, node)->corner, node % RP_TILE_CELLS);
}

static rp_outcome node_of(view *cells, rp_cell cell, rp_node *node) {
    uint32_t index = rp_pages_index(cells->pages, rp_tile_key(cell));
    if (index == RP_NO_PAGE) {
        index = rp_pages_add(cells->pages, rp_tile_key(cell));
        if (index == RP_NO_PAGE) return RP_NO_MEMORY;
        rp_label_page *page = rp_page_at(cells->pages, index);
        *page = (rp_label_page){.corner = rp_tile_corner(cell)};
        memset(page->neighbours, UINT8_MAX, sizeof page->neighbours);
    }
    *node = index * RP_TILE_CELLS + rp_place_in_tile(cell);
    return RP_DONE;
}

static inline rp_outcome neighbour_of(view *cells, rp_node node, rp_cell cell, unsigned direction,
                                      rp_node *neighbour) {
    const uint32_t x = node % RP_TILE_SIDE + (uint32_t)(RP_TILE_SIDE + RP_DX[direction]);
    const uint32_t y =
        node / RP_TILE_SIDE % RP_TILE_SIDE + (uint32_t)(RP_TILE_SIDE + RP_DY[direction]);
    uint32_t *const index = &page_of(cells, node)->neighbours[y / RP_TILE_SIDE][x / RP_TILE_SIDE];
    if (*index == RP_NO_PAGE) {
        RP_DO(node_of(cells, rp_neighbour(cell, direction), neighbour));
        *index = *neighbour / RP_TILE_CELLS;
    }
    *neighbour = *index * RP_TILE_CELLS + y % RP_TILE_SIDE * RP_TILE_SIDE + x % RP_TILE_SIDE;
    return RP_DONE;
}

static inline rp_label view_label(const view *cells, rp_node node) {
    const uint64_t word = page_of(cells, node)->labels[node % RP_TILE_CELLS];
    return (rp_label){word == 0 ? RP_INFINITE : (int64_t)(word >> RHS_SHIFT) - 1,
                      (uint32_t)(word >> VIA_SHIFT & VIA_MASK) - 1, word & 1};
}

static inline void view_set_label(view *cells, rp_node node, rp_label label) {
    rp_label_page *const page = page_of(cells, node);
    page->touched_in = cells->call;
    page->labels[node % RP_TILE_CELLS] =
        label.rhs == RP_INFINITE
            ? 0
            : (uint64_t)(label.rhs + 1) << RHS_SHIFT | (label.via + 1) << VIA_SHIFT | label.queued;
}

static inline int64_t view_estimate(const view *cells, rp_node from, rp_node to) {
    return rp_distance(cells->heuristic, cell_of(cells, from), cell_of(cells, to));
}

/* Steps cost the same both ways, so arcs in and arcs out differ only in what they are called. */
static inline rp_outcome list_steps(view *cells, rp_node node, bool inward, view_arcs *list) {
    const rp_grid *const grid = cells->grid;
    const rp_cell cell = cell_of(cells, node);
    list->count = 0;
    if (!rp_rect_holds(grid->bounds, cell)) return RP_DONE;
    const uint8_t *const weight = rp_weight_at(grid, cell);
    const uint32_t sides_needed = rp_sides_needed(grid->moves);
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
        const uint32_t cost =
            rp_step_cost(weight, grid->stride, RP_DX[direction], RP_DY[direction], sides_needed);
        if (cost == 0) continue;
        rp_arc *const arc = &list->arcs[list->count++];
        arc->via = inward ? rp_opposite(direction) : direction;
        arc->cost = cost;
        RP_DO(neighbour_of(cells, node, cell, direction, &arc->node));
    }
    return RP_DONE;
}

static inline rp_outcome view_arcs_in(view *cells, rp_node node, view_arcs *list) {
    return list_steps(cells, node, true, list);
}

static inline rp_outcome view_arcs_out(view *cells, rp_node node, view_arcs *list) {
    return list_steps(cells, node, false, list);
}

static inline bool view_next_arc(const view *, view_arcs *list, rp_arc *arc) {
    if (list->count == 0) return false;
    *arc = list->arcs[--list->count];
    return true;
}

static inline rp_outcome view_follow(view *cells, rp_node node, uint32_t via, rp_arc *arc) {
    const rp_cell cell = cell_of(cells, node);
    const uint32_t cost = rp_grid_step_cost(cells->grid, cell, via);
    *arc = (rp_arc){node, via, cost == 0 ? RP_INFINITE : cost};
    return cost == 0 ? RP_DONE : neighbour_of(cells, node, cell, via, &arc->node);
}

#include "search/best_first.inc"
#include "search/dstar_lite.inc"

void rp_cell_search_init(rp_cell_search *cells, const rp_grid *grid, rp_pages *pages) {
    *cells = (rp_cell_search){.grid = grid, .pages = pages, .search.memory = pages->memory};
}

void rp_cell_search_destroy(rp_cell_search *cells) { rp_search_destroy(&cells->search); }

void rp_cell_search_begin(rp_cell_search *cells, rp_goals goals, bool informed) {
    rp_pages_clear(cells->pages);
    cells->goals = goals;
    cells->informed = informed;
    cells->search.live = false;
}

static rp_outcome view_prepare(view *graph, bool clear, rp_meter *) {
    const rp_grid *const grid = graph->grid;
    if (!clear) return rp_map_has_left(grid, graph->pages->count) ? RP_START_OVER : RP_DONE;
    rp_pages_clear(graph->pages);
    graph->seeding = rp_goal_cursor_on(grid);
    graph->heuristic = rp_metric_of(grid->moves, graph->informed ? grid->lightest : 0);
    graph->changes = rp_changes_from_now(grid);
    graph->noticing = graph->noticing_end = 0;
    return RP_DONE;
}

static rp_outcome view_node(view *graph, uint64_t place, rp_node *node) {
    return node_of(graph, rp_cell_of_key(place), node);
}

static uint64_t view_version(const view *graph) { return graph->grid->version; }

static int64_t view_rounding(const view *) { return 0; }

static rp_outcome seed_tile(void *context, const rp_goal *, rp_tile_mask *mask, rp_meter *meter) {
    view *const cells = context;
    rp_node first;
    RP_DO(node_of(cells, mask->corner, &first));
    for (rp_cell cell; rp_mask_take(mask, &cell); rp_meter_charge(meter, WORK_PER_GOAL))
        RP_DO(add_goal(&cells->search, cells, first + rp_place_in_tile(cell)));
    return RP_DONE;
}

/* The grid says only which tiles changed, so any arc into their cells may have grown cheaper. */
static rp_outcome catch_up(rp_cell_search *cells, rp_meter *meter) {
    const rp_grid *const grid = cells->grid;
    const rp_metric lightest = rp_metric_of(grid->moves, grid->lightest);
    if (lightest.along < cells->heuristic.along) {
        cells->heuristic = lightest;
        RP_DO(rebuild_queue(&cells->search, cells, meter));
    }
    rp_skip_heavier_changes(&cells->changes, grid);
    for (;;) {
        for (; cells->noticing < cells->noticing_end; cells->noticing++) {
            if (view_label(cells, cells->noticing).rhs == RP_INFINITE) continue;
            if (!rp_meter_pay(meter, RP_WORK_PER_NODE / 2)) return RP_PAUSED;
            RP_DO(notice_cheaper_arcs_into(&cells->search, cells, cells->noticing));
        }
        uint32_t page;
        RP_DO(rp_next_changed_page(&cells->changes, grid, cells->pages, meter, RP_WORK_PER_NODE,
                                   &page));
        if (page == RP_NO_PAGE) return RP_DONE;
        cells->noticing = page * RP_TILE_CELLS;
        cells->noticing_end = cells->noticing + RP_TILE_CELLS;
    }
}

static rp_outcome view_find_path(view *graph, rp_query *query) {
    rp_goal_cursor_follow(&graph->seeding, graph->grid);
    RP_DO(rp_goals_visit(graph->goals, &graph->seeding, query->meter, RP_WORK_PER_NODE, seed_tile,
                         graph));
    RP_DO(catch_up(graph, query->meter));
    return find_path(&graph->search, graph, query);
}

rp_outcome rp_cell_search_answer(rp_cell_search *cells, rp_cell start, rp_query *query) {
    return answer_query(&cells->search, cells, rp_cell_key(start), query);
}

rp_outcome rp_cell_search_trace(const rp_cell_search *cells, rp_cells *path) {
    const rp_nodes *const trail = &cells->search.trail;
    if (!RP_ARRAY_RESERVE(cells->search.memory, *path, trail->count)) return RP_NO_MEMORY;
    for (path->count = 0; path->count < trail->count; path->count++)
        path->items[path->count] = cell_of(cells, trail->items[path->count]);
    return RP_DONE;
}

int64_t rp_cell_search_g(const rp_cell_search *cells, rp_cell cell) {
    const uint32_t index = rp_pages_index(cells->pages, rp_tile_key(cell));
    if (index == RP_NO_PAGE) return RP_INFINITE;
    return rp_label_g(view_label(cells, index * RP_TILE_CELLS + rp_place_in_tile(cell)));
}
