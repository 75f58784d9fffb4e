/* The tile engine: D* Lite from a set of goal cells, for any number of starts.
 *
 * Its queue holds tiles where the paper's holds nodes, and it ignores a heavier cell until a path
 * runs into it. So g is a lower bound, and only a walk to the goal shows it to be the cost.
 * docs/engine.md tells the whole story. */
#ifndef RP_FIELD_FIELD_H
#define RP_FIELD_FIELD_H

#include "base/heap.h"
#include "field/kernel.h"
#include "grid/changes.h"
#include "grid/query.h"

/* A walk that has yet to reach the goal. Its steps are marked, but not certified. */
typedef struct rp_walk {
    bool under_way;
    rp_cell from, at;
    unsigned heading;
    uint64_t steps;
    uint64_t paid_steps; /* before a pause; they are free if a change makes the walk begin again */
} rp_walk;

/* Decides when starting over is cheaper than going on with a repair. */
typedef struct rp_repair_guard {
    uint64_t spent; /* work, on what a new search would not have had to do */
    uint64_t next_look;
    int64_t horizon;   /* the start's cost is at least about this */
    unsigned restarts; /* each doubles the allowance, so that a search under a budget still ends */
} rp_repair_guard;

typedef struct rp_field {
    const rp_grid *grid;
    const rp_goals *goals;
    rp_pages *tiles; /* lent, each at least an rp_tile */
    const rp_tile_kernel *kernel;
    uint32_t sides_needed;
    uint32_t call;
    uint32_t goal_g; /* 0, except in a flow's field */

    rp_heap queue;
    rp_cell start;       /* the cell that the heuristic aims at */
    bool aimed_by_owner; /* or else it follows the starts that are asked about */
    int64_t credit;      /* work that may go on a wider search, before it follows again */
    int64_t km;
    rp_metric heuristic;
    int32_t reach; /* the heuristic sees no further along either axis */

    rp_change_cursor changes;
    rp_tile *wave_first, *wave_last; /* the tiles that the raise under way has yet to visit */
    int64_t wave_limit;              /* a tile that loses a key above this is raised only later */
    rp_tile *stuck_in;               /* where the walk stuck that began it, or null */

    uint32_t epoch; /* advancing it withdraws every certificate; walk.h and audit.h are finer */
    rp_tile *stale_tiles; /* the list of tiles whose certificates may no longer hold */
    RP_ARRAY(struct spot)
    loose; /* cells that have lost their marks, to which marks may still lead */
    rp_walk walk;
    rp_repair_guard guard;
    bool started_over; /* and has not caught up with a change since */
    bool deep;         /* some cost came near the end of 32 bits */
    bool failed;       /* memory ran out in the middle of a step */
} rp_field;

/* The grid, the goals and the pages must outlive the field. */
void rp_field_init(rp_field *field, const rp_grid *grid, const rp_goals *goals, rp_pages *tiles);
void rp_field_destroy(rp_field *field);

/* Clears the pages and begins a search from the goals as they are now. */
rp_status rp_field_begin(rp_field *field, rp_cell start);

/* Finds the cost from a start, repairing the field for whatever has changed, and certifies a path
 * unless the cost is the one in hand. RP_TOO_LARGE means that 32 bits cannot tell. After
 * RP_OUT_OF_MEMORY the field must begin anew. */
rp_status rp_field_answer(rp_field *field, rp_query *query);

/* The first step of a certified path: its direction, or RP_ARRIVED at a goal. RP_UNCERTIFIED where
 * there is none, or the field has yet to catch up with the grid. */
enum { RP_ARRIVED = RP_DIRECTIONS, RP_UNCERTIFIED };
unsigned rp_field_step(const rp_field *field, rp_cell cell);

/* Appends the certified path from a cell. */
rp_status rp_field_trace(const rp_field *field, rp_cell from, rp_cells *path);

static inline rp_tile *rp_field_tile(const rp_field *field, rp_cell cell) {
    return rp_pages_find(field->tiles, rp_tile_key(cell));
}

/* Notes that a tile's g, goals or weights may have changed. */
static inline void rp_flag_marks(rp_field *field, rp_tile *tile) {
    if (tile->marks_stale || tile->certified_in != field->epoch) return;
    tile->marks_stale = true;
    tile->next_stale = field->stale_tiles;
    field->stale_tiles = tile;
}

static inline int64_t rp_tile_g(const rp_tile *tile, uint32_t place) {
    return tile && tile->opened && tile->g[place] != RP_FAR ? tile->g[place] : RP_INFINITE;
}

static inline int64_t rp_field_g(const rp_field *field, rp_cell cell) {
    return rp_tile_g(rp_field_tile(field, cell), rp_place_in_tile(cell));
}

#endif
