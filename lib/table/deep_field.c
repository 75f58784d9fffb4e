#include "table/deep_field.h"

enum { FILLS_PER_UNIT = 1024, RIM_CORNER = 0 /* a node that no step reaches */ };

typedef rp_deep_field view;

typedef struct view_arcs {
    rp_node node;
    unsigned direction;
} view_arcs;

static inline rp_label view_label(const view *deep, rp_node node) {
    const int64_t word = deep->labels.items[node];
    return (rp_label){word < 0 ? ~word : word, RP_VIA_NONE, word < 0};
}

static inline void view_set_label(view *deep, rp_node node, rp_label label) {
    deep->labels.items[node] = label.queued ? ~label.rhs : label.rhs;
}

static inline int64_t view_estimate(const view *, rp_node, rp_node) { return 0; }

static inline rp_outcome view_arcs_in(const view *, rp_node node, view_arcs *arcs) {
    *arcs = (view_arcs){node, 0};
    return RP_DONE;
}

static inline bool view_next_arc(const view *deep, view_arcs *arcs, rp_arc *arc) {
    const rp_grid *const grid = deep->grid;
    while (arcs->direction < RP_DIRECTIONS) {
        const int32_t dx = RP_DX[arcs->direction], dy = RP_DY[arcs->direction];
        arcs->direction++;
        *arc = (rp_arc){arcs->node + (rp_node)(dy * grid->stride + dx), RP_VIA_NONE,
                        rp_step_cost(rp_first_weight(grid) + arcs->node, grid->stride, dx, dy,
                                     rp_sides_needed(grid->moves))};
        if (arc->cost != 0) return true;
    }
    return false;
}

#include "search/best_first.inc"

rp_deep_field rp_deep_field_make(const rp_grid *grid, rp_memory *memory) {
    return (rp_deep_field){.grid = grid, .search = {.memory = memory}};
}

void rp_deep_field_destroy(rp_deep_field *deep) {
    RP_ARRAY_RELEASE(deep->search.memory, deep->labels);
    rp_search_destroy(&deep->search);
}

static rp_outcome carry_on(rp_deep_field *deep, rp_cell goal, rp_meter *meter) {
    const size_t count = (size_t)deep->grid->stride * (size_t)(deep->grid->frame.height + 2);
    if (!RP_ARRAY_RESERVE(deep->search.memory, deep->labels, count)) return RP_NO_MEMORY;
    while (deep->labels.count < count) {
        if (!rp_meter_pay(meter, RP_WORK_PER_UNIT)) return RP_PAUSED;
        const size_t end = RP_MIN(deep->labels.count + FILLS_PER_UNIT, count);
        for (size_t i = deep->labels.count; i < end; i++) deep->labels.items[i] = RP_INFINITE;
        deep->labels.count = end;
    }
    RP_DO(add_goal(&deep->search, deep, rp_deep_node(deep->grid, goal)));
    return compute_shortest_path(&deep->search, deep, meter);
}

rp_outcome rp_deep_field_fill(rp_deep_field *deep, rp_cell goal, uint64_t build, rp_meter *meter) {
    if (deep->build != build) {
        deep->labels.count = 0;
        rp_search_begin(&deep->search, RIM_CORNER);
    }
    const rp_outcome outcome = carry_on(deep, goal, meter);
    deep->build = outcome == RP_NO_MEMORY ? 0 : build;
    return outcome;
}
