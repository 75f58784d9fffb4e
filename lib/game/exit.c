#include "game/exit.h"

enum { WORK_PER_FOOTING = 2 };

/* What the searches learn as they go. */
typedef struct findings {
    uint32_t component; /* the last one looked at */
    bool holds_goal;

} findings;

typedef struct escape {
    const rp_layer *layer;
    rp_goals goals;
    rp_meter *meter;
    bool built_over;
    bool choosy; /* only components that hold a goal will do */
    findings *found;
} escape;

static bool holds_goal(const escape *from, uint32_t component) {
    findings *const found = from->found;
    if (component != found->component) {

        found->component = component;
        found->holds_goal =
            rp_component_holds_goal(&from->layer->components, component, from->goals, from->meter);
    }
    return found->holds_goal;
}

static rp_footing footing(const void *context, rp_cell cell) {
    const escape *const from = context;
    rp_meter_charge(from->meter, WORK_PER_FOOTING);
    const uint32_t component = rp_component_at(&from->layer->components, cell);
    if (component != RP_NO_COMPONENT)
        return !from->choosy || holds_goal(from, component) ? RP_FOOTING_OPEN : RP_FOOTING_SOLID;
    return !from->built_over || rp_layer_suits(from->layer, cell) ? RP_FOOTING_PASSABLE
                                                                  : RP_FOOTING_SOLID;
}

static int64_t length_of(const rp_way_out *way) {
    int64_t length = 0;
    for (size_t i = 1; i < way->cells.count; i++)
        length +=
            rp_distance(rp_metric_of(RP_MOVES_8, 1), way->cells.items[i - 1], way->cells.items[i]);
    return length;
}

static rp_outcome search(escape *from, rp_way_out *way, rp_cell cell, rp_exit *found) {
    const rp_components *const components = &from->layer->components;
    const rp_ground ground = {footing, from};
    RP_DO(rp_way_out_find(way, components->grid, ground, cell, RP_GAME_MAX_WAY_OUT));
    found->next = way->cells.items[1];
    found->reaches_goal =
        holds_goal(from, rp_component_at(components, way->cells.items[way->cells.count - 1]));
    if (found->reaches_goal) return RP_DONE;

    const int64_t shortest = length_of(way);
    from->choosy = true;
    RP_DO(rp_way_out_find(way, components->grid, ground, cell,
                          (int32_t)(shortest / RP_GRID_COST_SCALE) + 1));
    found->reaches_goal = length_of(way) == shortest;
    if (found->reaches_goal) found->next = way->cells.items[1];
    return RP_DONE;
}

rp_outcome rp_find_exit(const rp_layer *layer, rp_way_out *way, rp_cell from, rp_goals goals,
                        rp_meter *meter, rp_exit *found) {
    findings learnt = {.component = RP_NO_COMPONENT};
    escape attempt = {layer, goals, meter, rp_layer_suits(layer, from), false, &learnt};
    *found = (rp_exit){.next = from};
    const rp_outcome outcome = search(&attempt, way, from, found);

    return outcome == RP_NO_MEMORY ? outcome : RP_DONE;
}
