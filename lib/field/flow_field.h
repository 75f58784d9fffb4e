/* A field that many starts share, and whose goals may change.
 *
 * Its heuristic aims at one cell amid the starts, so going from start to start leaves the keys
 * alone. Its certificates are withdrawn one by one (audit.h), so an edit costs only those whose
 * paths it touches. A mark therefore shows just that a path exists; it is a cheapest one if no key
 * in the queue is below the cell's g + h. */
#ifndef RP_FIELD_FLOW_FIELD_H
#define RP_FIELD_FLOW_FIELD_H

#include "field/audit.h"

/* It points into itself, so it must not move. */
typedef struct rp_flow_field {
    rp_field field;
    rp_pages tiles;
    RP_ARRAY(rp_goal) goal_list; /* empty until the search has begun */
    rp_goals goals;
    int64_t proven; /* marks whose g + h is at most this are on cheapest paths */

    rp_field probe; /* a small search, which measures how far the goals have moved */
    rp_pages probe_tiles;
} rp_flow_field;

void rp_flow_field_init(rp_flow_field *flow, const rp_grid *grid, rp_memory *memory);
void rp_flow_field_destroy(rp_flow_field *flow);

/* Forgets the search and keeps the memory. It is the only way on after RP_OUT_OF_MEMORY. */
void rp_flow_field_forget(rp_flow_field *flow, const rp_grid *grid);

/* Where the starts are. */
typedef struct rp_flow_field_extent {
    rp_cell middle;
    rp_cell rear; /* the one with the furthest to go, as far as is known */
} rp_flow_field_extent;

/* Sets the goals, which are copied, and keeps what it can of the search. Adds its work, which is in
 * proportion to the goals' tiles, to `work`. */
rp_status rp_flow_field_aim(rp_flow_field *flow, const rp_goals *goals, rp_flow_field_extent extent,
                            uint64_t *work);

/* Sees that a cheapest path from an open cell is marked. Fails as rp_field_answer does. */
rp_status rp_flow_field_certify(rp_flow_field *flow, rp_cell start, rp_meter *meter);

/* Says that every start has its answer, so that the next repair gets a full allowance. */
void rp_flow_field_rest(rp_flow_field *flow);

typedef struct rp_flow_step {
    unsigned step; /* as from rp_field_step, but it may be out of date */
    int64_t cost;  /* RP_INFINITE unless the step is sure to begin a cheapest path */
} rp_flow_step;

rp_flow_step rp_flow_step_from(const rp_flow_field *flow, rp_cell start);

/* For a cell that lies on a path that is sure. */
static inline int64_t rp_flow_field_marked_cost(const rp_flow_field *flow, rp_cell cell) {
    return rp_field_g(&flow->field, cell) - flow->field.goal_g;
}

/* Lists a cell and those that its marks lead to, up to `room` in all, and returns how many. */
size_t rp_flow_field_trace(const rp_flow_field *flow, rp_cell start, rp_cell *cells, size_t room);

#endif
