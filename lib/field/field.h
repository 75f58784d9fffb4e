/* The tile engine: one distance field to a set of goals, by D* Lite, for any number of starts.
 *
 * Its queue holds tiles where the paper's holds nodes, and it ignores a heavier cell until a path
 * runs into it. So g is a lower bound, and only a walk to a goal shows it to be the cost. Walks
 * mark their steps, and those marks are what is read. docs/engine.md explains it all. */
#ifndef RP_FIELD_FIELD_H
#define RP_FIELD_FIELD_H

#include <replan/grid_planner.h>

#include "base/heap.h"
#include "field/guide.h"
#include "field/kernel.h"
#include "grid/cells.h"
#include "grid/changes.h"
#include "grid/goals.h"
#include "search/guard.h"
#include "search/query.h"

/* A cell, as its tile and its column and row there. */
typedef struct rp_spot {
    rp_tile *tile;
    uint32_t x, y;
} rp_spot;

typedef struct rp_field {
    const rp_grid *grid;
    rp_pages tiles;
    const rp_tile_kernel *kernel;
    uint32_t sides_needed;
    uint32_t call; /* the owner's number for its call, to show what each one touched */
    /* It serves a group: the owner aims the heuristic, and the goals may move. Otherwise the
     * heuristic follows the starts. */
    bool shared;

    rp_goal_list goals;
    rp_goal_cursor seeding;
    rp_tile *goal_tiles; /* a list */
    bool unseeding;      /* those are of earlier goals */
    uint32_t goal_g;
    struct rp_field *probe; /* a small search, which measures how far the goals have moved */

    rp_heap queue;
    rp_cell focus;  /* the cell that the heuristic aims at */
    int64_t credit; /* work that may go on a wider search, before the focus moves again */
    int64_t km;
    rp_metric heuristic;
    int32_t reach;   /* the heuristic sees no further along either axis */
    rp_guide *guide; /* or null. With one, a query moves the focus to its start, or near it */
    int64_t slack;   /* with one, at least the estimate for the last start */
    bool confined;   /* to the tiles that its owner has admitted */

    rp_change_cursor changes;
    rp_tile *wave_first, *wave_last; /* the tiles that the raise under way has yet to visit */
    int64_t wave_limit;              /* it spares cells whose keys are above this */
    rp_spot stuck;                   /* where the walk stuck that began it, if its tile is set */
    uint32_t stuck_g;                /* where the last walk stuck */

    uint64_t epoch;       /* from 1; advancing it withdraws every mark */
    uint64_t withdrawals; /* grows whenever any mark is withdrawn, or the goals change */
    rp_tile *stale_tiles; /* the list of those whose marks may no longer hold */

    int64_t proven; /* marks whose g + h is at most this are on cheapest paths */

    rp_guard guard;
    uint64_t next_look; /* at the guard's allowance */
    int64_t horizon;    /* the greatest key that the query is known to need */
    bool started_over;  /* and has not caught up with a change since */
    bool deep;          /* some cost came near the end of 31 bits */
    bool failed;        /* memory ran out in the middle of a step */
} rp_field;

/* Allocates nothing yet. */
void rp_field_init(rp_field *field, const rp_grid *grid, rp_memory *memory, bool shared);
void rp_field_destroy(rp_field *field);

/* Forgets the goals and the search, and keeps the memory. It is the only way on after
 * RP_NO_MEMORY. */
void rp_field_reset(rp_field *field, const rp_grid *grid);

/* Frees most spare tiles. Returns about how many bytes are left, counted alike on every machine. */
uint64_t rp_field_trim(rp_field *field);

/* Copies the goals, and keeps what it can of the search. If they have moved, it keeps the costs
 * along the path from `rear`, which should be the start with the furthest to go. Never pauses. */
rp_outcome rp_field_set_goals(rp_field *field, rp_goals goals, rp_cell rear, rp_meter *meter);

/* Says where the starts of a shared field are. */
void rp_field_aim(rp_field *field, rp_cell middle);

/* Lends a field that is not shared a guide, or with null takes it away. */
void rp_field_set_guide(rp_field *field, rp_guide *guide);

/* Catches up with the goals and the grid as far as an open cell needs, and finds its cost. Unless
 * the query wants less, a cheapest path from there is then marked. May give RP_TOO_DEEP and
 * RP_STUCK. */
rp_outcome rp_field_solve(rp_field *field, rp_cell start, rp_query *query);

/* Expands the tiles of a field that has just been solved until no key is below this one. May give
 * RP_START_OVER, and leaves that to the next solve. */
rp_outcome rp_field_widen(rp_field *field, int64_t key, rp_meter *meter);

enum { RP_ARRIVED = RP_DIRECTIONS, RP_NO_STEP };

typedef struct rp_field_step {
    unsigned direction; /* or one of the two above; it may be out of date */
    int64_t cost;       /* RP_INFINITE unless the step is sure to begin a cheapest path */
} rp_field_step;

/* These two take constant time, and are for a field with no guide. */
rp_field_step rp_field_next_step(const rp_field *field, rp_cell cell);

static inline int64_t rp_field_cost_at(const rp_field *field, rp_cell cell) {
    return rp_field_next_step(field, cell).cost;
}

/* Whether marks lead from a cell to a goal at this cost, be it the least or not. */
bool rp_field_has_path(const rp_field *field, rp_cell cell, int64_t cost);

/* Lists the path from a cell whose cost is known, and returns how many cells it has: all of them,
 * or else at least `most`. The list needs room for RP_TILE_SIDE more than that. */
size_t rp_field_trace(const rp_field *field, rp_cell from, rp_cell *cells, size_t most);

/* Adds all of that path to a list, in place of its last cell if it has any. */
rp_outcome rp_field_append_path(const rp_field *field, rp_cell from, rp_cells *path,
                                rp_memory *memory);

/* Lists another cheapest path from a cell that has just been solved, as far as a marked cell `via`.
 * It tries only one, which heads for that. RP_STUCK if it does not get there. */
rp_outcome rp_field_path_via(const rp_field *field, rp_cell from, rp_cell via, rp_cells *path,
                             rp_memory *memory);

/* For drawing. The tile counts as touched if `call` was the last to work on it. */
void rp_field_read_tile(const rp_field *field, const rp_tile *tile, uint32_t call,
                        rp_tile_state *state);

static inline rp_tile *rp_field_tile(const rp_field *field, rp_cell cell) {
    return rp_pages_find(&field->tiles, rp_tile_key(cell));
}

static inline int64_t rp_tile_g(const rp_tile *tile, uint32_t place) {
    return tile && tile->opened && tile->g[place] != RP_FAR ? tile->g[place] : RP_INFINITE;
}

static inline int64_t rp_field_g(const rp_field *field, rp_cell cell) {
    return rp_tile_g(rp_field_tile(field, cell), rp_place_in_tile(cell));
}

#endif
