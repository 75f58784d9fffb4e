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

/* Four cells of a row. */
typedef uint32_t quad [[gnu::vector_size(4 * sizeof(uint32_t))]];
typedef uint8_t quad_of_weights [[gnu::vector_size(4)]];

/* A cell of a tile. The reads round it may stray from the tile's g, but not from the tile. */
typedef struct origin {
    const uint32_t *g;
    const uint8_t *weight;
    ptrdiff_t stride;
} origin;
static_assert(offsetof(rp_tile, g) >= RP_WINDOW_SIDE * sizeof(uint32_t) &&
              offsetof(rp_tile, g) + (RP_TILE_CELLS + RP_WINDOW_SIDE) * sizeof(uint32_t) <=
                  sizeof(rp_tile));

/* Each of `bits` whose cell's g is less by the cost of a step of its length. */
static inline quad tight_in_row(origin from, ptrdiff_t dx, ptrdiff_t dy, quad lengths, quad bits) {
    quad g;
    quad_of_weights weights;
    memcpy(&g, (const char *)from.g + (dy * RP_TILE_SIDE + dx) * (ptrdiff_t)sizeof *from.g,
           sizeof g);
    memcpy(&weights, from.weight + dy * from.stride + dx, sizeof weights);
    const quad costs = (__builtin_convertvector(weights, quad) + *from.weight) * lengths;
    return (quad)(g + costs == *from.g) & bits;
}

/* A bit for each direction in which g falls by a step's cost within the tile, be that step allowed
 * or not. The last row is read from further left, where the grid's weights cannot end. */
static inline unsigned tight_ways(origin from, rp_cell cell) {
    enum { E = 1, SE = 2, S = 4, SW = 8, W = 16, NW = 32, N = 64, NE = 128 };
    enum { SIDE = RP_STRAIGHT, SLANT = RP_DIAGONAL };
    static const uint8_t out_of_column[RP_TILE_SIDE] = {SW | W | NW, [RP_TILE_LAST] = NE | E | SE};
    static const uint8_t out_of_row[RP_TILE_SIDE] = {NW | N | NE, [RP_TILE_LAST] = SE | S | SW};
    const quad tight =
        tight_in_row(from, -1, -1, (quad){SLANT, SIDE, SLANT, 0}, (quad){NW, N, NE, 0}) |
        tight_in_row(from, -1, 0, (quad){SIDE, 0, SIDE, 0}, (quad){W, 0, E, 0}) |
        tight_in_row(from, -2, 1, (quad){0, SLANT, SIDE, SLANT}, (quad){0, SW, S, SE});
    const uint32_t place = rp_place_in_tile(cell);
    const unsigned out = out_of_column[place % RP_TILE_SIDE] | out_of_row[place / RP_TILE_SIDE];
    return (tight[0] | tight[1] | tight[2] | tight[3]) & ~out;
}

/* Finds most steps with no branch that depends on their direction, since none could be predicted.
 * RP_ARRIVED for the rest. */
static inline unsigned quick_step(const rp_grid *grid, const destination *to, rp_cell cell) {
    const origin from = {rp_directory_g(&to->directory, cell), rp_weight_at(grid, cell),
                         grid->stride};
    const unsigned tight = tight_ways(from, cell);
    if (tight == 0) return RP_ARRIVED;
    const unsigned way = (unsigned)rp_lowest_bit(tight);
    const uint32_t sides = (uint32_t)(from.weight[RP_DX[way]] != RP_BLOCKED) +
                           (from.weight[RP_DY[way] * from.stride] != RP_BLOCKED);
    const uint32_t sides_needed = rp_sides_needed(grid->moves) * rp_is_diagonal(way);
    return sides >= sides_needed ? way : RP_ARRIVED;
}

static unsigned any_step(const rp_grid *grid, const destination *to, rp_cell from, int64_t g) {
    for (unsigned way = 0; way < RP_DIRECTIONS; way++) {
        const uint32_t cost = rp_grid_step_cost(grid, from, way);
        if (cost != 0 && g_at(to, rp_neighbour(from, way)) == g - cost) return way;
    }
    return RP_ARRIVED;
}

rp_status rp_grid_table_step(const rp_grid_table *table, rp_cell from, size_t waypoint,
                             rp_cell *next) {
    if (!next) return RP_INVALID_ARGUMENT;
    *next = from;
    int64_t g;
    RP_TRY(look_up(table, from, waypoint, &g));
    const destination *const to = &table->waypoints[waypoint];
    unsigned way = to->is_deep ? RP_ARRIVED : quick_step(table->grid, to, from);
    if (way == RP_ARRIVED) way = any_step(table->grid, to, from, g);
    if (way != RP_ARRIVED) *next = rp_neighbour(from, way);
    return RP_OK;
}
