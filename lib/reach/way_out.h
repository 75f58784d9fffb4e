/* The shortest way out from a blocked cell to an open one, for a unit that was built over. It is
 * found in integers, with ties broken by place, so all machines agree. */
#ifndef RP_REACH_WAY_OUT_H
#define RP_REACH_WAY_OUT_H

#include "base/heap.h"
#include "base/outcome.h"
#include "grid/grid.h"

typedef enum rp_footing {
    RP_FOOTING_SOLID,    /* never entered, and its corners count under the grid's corner rule */
    RP_FOOTING_SHUNNED,  /* never entered, but its corners may be passed */
    RP_FOOTING_PASSABLE, /* may be crossed on the way out */
    RP_FOOTING_OPEN      /* ends the way out */
} rp_footing;

/* The caller's view of a cell of the map, from one beside it or from itself. */
typedef struct rp_ground {
    rp_footing (*footing)(const void *context, rp_cell from, rp_cell cell);
    const void *context;
} rp_ground;

/* Set `memory`, and zero the rest. The memory is kept for the next search. */
typedef struct rp_way_out {
    rp_memory *memory;
    RP_ARRAY(rp_cell) cells;  /* the answer, with both of its ends */
    RP_ARRAY(uint32_t) marks; /* for each cell within reach, its distance and the last step to it */
    rp_heap queue;
} rp_way_out;

enum { RP_WAY_OUT_MAX_REACH = 1024 };

void rp_way_out_destroy(rp_way_out *way);

/* Finds a path of at most `reach` cells' length from a cell of the map, which may itself be solid.
 * Takes time in proportion to the square of `reach`. RP_UNREACHABLE where there is none. */
rp_outcome rp_way_out_find(rp_way_out *way, const rp_grid *grid, rp_ground ground, rp_cell from,
                           int32_t reach);

#endif
