/* A table on a grid: a whole field for each waypoint. Steps are not stored, but read off g. */
#include "base/bits.h"
#include "table/deep_field.h"
#include "table/directory.h"
#include "table/turns.h"

typedef struct destination {
    uint64_t version; /* of the grid, when the costs were last right; or RP_NEVER */
    rp_cell cell;
    bool is_deep; /* so that they are in `deep`, and not in the directory */
    rp_directory directory;
    rp_whole_field whole;
    rp_deep_field deep;
} destination;

struct rp_grid_table {
    const rp_grid *grid;
    rp_memory memory;
    rp_turns turns;
    destination waypoints[];
};

static size_t size_for(size_t count) { return sizeof(rp_grid_table) + count * sizeof(destination); }

rp_grid_table_def rp_grid_table_defaults() { return (rp_grid_table_def){}; }

rp_status rp_grid_table_create(const rp_grid *grid, const rp_grid_table_def *def,
                               rp_grid_table **table) {
    if (table) *table = nullptr;
    if (!grid || !def || !table) return RP_INVALID_ARGUMENT;
    const size_t count = def->waypoint_count;
    RP_TRY(rp_check_waypoint_list(def->waypoints, count));
    for (size_t i = 0; i < count; i++)
        if (!rp_rect_holds(grid->bounds, def->waypoints[i])) return RP_GOAL_OUTSIDE;

    rp_memory memory;
    rp_grid_table *const made =
        rp_allocate_owner(&memory, grid->memory.allocator, size_for(count), 0);
    if (!made) return RP_OUT_OF_MEMORY;
    *made = (rp_grid_table){.grid = grid, .memory = memory, .turns = {.count = count}};
    for (size_t i = 0; i < count; i++) {
        made->waypoints[i] = (destination){.version = RP_NEVER,
                                           .cell = def->waypoints[i],
                                           .deep = rp_deep_field_make(grid, &made->memory)};
        rp_whole_field_init(&made->waypoints[i].whole, grid, &made->memory);
    }
    if (rp_grid_table_refresh(made, def->budget) == RP_OUT_OF_MEMORY) {
        rp_grid_table_destroy(made);
        return RP_OUT_OF_MEMORY;
    }
    *table = made;
    return RP_OK;
}

void rp_grid_table_destroy(rp_grid_table *table) {
    if (!table) return;
    for (destination *to = table->waypoints; to < table->waypoints + table->turns.count; to++) {
        RP_ARRAY_RELEASE(&table->memory, to->directory.tiles);
        rp_field_destroy(&to->whole.field);
        rp_deep_field_destroy(&to->deep);
    }
    rp_release_owner(table->memory, table, size_for(table->turns.count));
}

/* A blocked waypoint has no costs to give. Its field waits, since whatever stands on it may soon
 * move off and leave little to repair. */
static rp_outcome refresh_waypoint(void *context, size_t waypoint, rp_meter *meter) {
    rp_grid_table *const table = context;
    destination *const to = &table->waypoints[waypoint];
    if (to->version == table->grid->version || rp_grid_weight(table->grid, to->cell) == RP_BLOCKED)
        return RP_DONE;
    const rp_outcome outcome = rp_settle_field(&to->whole, to->cell, meter);
    to->is_deep = outcome == RP_TOO_DEEP;
    if (outcome != RP_DONE && !to->is_deep) return outcome;
    RP_DO(to->is_deep ? rp_deep_field_fill(&to->deep, to->cell, to->whole.builds, meter)
                      : rp_directory_update(&to->directory, &to->whole, meter));
    to->version = table->grid->version;
    return RP_DONE;
}

rp_status rp_grid_table_refresh(rp_grid_table *table, rp_budget budget) {
    if (!table) return RP_INVALID_ARGUMENT;
    return rp_take_turns(&table->turns, budget, refresh_waypoint, table);
}

rp_status rp_grid_table_set_waypoint(rp_grid_table *table, size_t waypoint, rp_cell cell) {
    if (!table || waypoint >= table->turns.count) return RP_INVALID_ARGUMENT;
    if (!rp_rect_holds(table->grid->bounds, cell)) return RP_GOAL_OUTSIDE;
    destination *const to = &table->waypoints[waypoint];
    if (rp_same_cell(to->cell, cell)) return RP_OK;
    rp_give_up_turn(&table->turns, waypoint);
    to->version = RP_NEVER;
    to->cell = cell;
    return RP_OK;
}

/* Looking up */

static inline int64_t g_at(const destination *to, rp_cell cell) {
    if (to->is_deep) return rp_deep_field_g(&to->deep, cell);
    const uint32_t g = *rp_directory_g(&to->directory, cell);
    return g == RP_FAR ? RP_INFINITE : g;
}

static rp_status why_no_cost(const rp_grid *grid, rp_cell from, const destination *to) {
    if (!rp_rect_holds(grid->bounds, from)) return RP_START_OUTSIDE;
    if (!rp_rect_holds(grid->bounds, to->cell)) return RP_GOAL_OUTSIDE;
    if (*rp_weight_at(grid, from) == RP_BLOCKED) return RP_START_BLOCKED;
    if (*rp_weight_at(grid, to->cell) == RP_BLOCKED) return RP_GOAL_BLOCKED;
    return to->version == grid->version ? RP_NO_PATH : RP_PENDING;
}

static inline rp_status look_up(const rp_grid_table *table, rp_cell from, size_t waypoint,
                                int64_t *g) {
    *g = RP_INFINITE;
    if (!table || waypoint >= table->turns.count) return RP_INVALID_ARGUMENT;
    const destination *const to = &table->waypoints[waypoint];
    if (to->version == table->grid->version && rp_rect_holds(table->grid->bounds, from))
        *g = g_at(to, from);
    return *g != RP_INFINITE ? RP_OK : why_no_cost(table->grid, from, to);
}

rp_status rp_grid_table_cost(const rp_grid_table *table, rp_cell from, size_t waypoint,
                             int64_t *exact_cost) {
    return exact_cost ? look_up(table, from, waypoint, exact_cost) : RP_INVALID_ARGUMENT;
}

/* The fall in g from a cell to each of its neighbours. Where that has no g, it is no step's cost.
 */
static inline void find_falls(const destination *to, rp_cell from, int64_t g, int64_t *falls) {
    const bool inland = ((uint32_t)from.x + 1) % RP_TILE_SIDE > 1 &&
                        ((uint32_t)from.y + 1) % RP_TILE_SIDE > 1 && !to->is_deep;
    if (inland) {
        const uint32_t *const here = rp_directory_g(&to->directory, from);
        for (unsigned way = 0; way < RP_DIRECTIONS; way++)
            falls[way] = g - here[RP_DY[way] * RP_TILE_SIDE + RP_DX[way]];
    } else {
        for (unsigned way = 0; way < RP_DIRECTIONS; way++)
            falls[way] = g - g_at(to, rp_neighbour(from, way));
    }
}

rp_status rp_grid_table_step(const rp_grid_table *table, rp_cell from, size_t waypoint,
                             rp_cell *next) {
    if (!next) return RP_INVALID_ARGUMENT;
    *next = from;
    int64_t g, falls[RP_DIRECTIONS];
    RP_TRY(look_up(table, from, waypoint, &g));
    find_falls(&table->waypoints[waypoint], from, g, falls);

    /* This restates rp_step_cost() with no branch, since none could be predicted. */
    const uint8_t *const weight = rp_weight_at(table->grid, from);
    const uint32_t sides_needed = rp_sides_needed(table->grid->moves);
    unsigned tight = 0;
    for (unsigned way = 0; way < RP_DIRECTIONS; way++) {
        const ptrdiff_t across = RP_DX[way], down = RP_DY[way] * table->grid->stride;
        const int32_t length = rp_is_diagonal(way) ? RP_DIAGONAL : RP_STRAIGHT;
        const int32_t cost = length * (*weight + weight[down + across]);
        const uint32_t sides =
            (uint32_t)(weight[across] != RP_BLOCKED) + (weight[down] != RP_BLOCKED);
        const unsigned allowed = !rp_is_diagonal(way) || sides >= sides_needed;
        tight |= (allowed & (falls[way] == cost)) << way;
    }
    if (tight != 0) *next = rp_neighbour(from, (unsigned)rp_lowest_bit(tight));
    return RP_OK;
}
