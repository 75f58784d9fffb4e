/* A whole field: one in which g is the true cost of every cell, with no increase left for later.
 *
 * It has no start, so no heuristic, and it needs no walks. It is repaired in rounds: first every
 * heavier cell is raised, and only then is every lighter one lowered. The order matters. A raise
 * finds all that rested on a cell only if it began where no g could fall. */
#ifndef RP_FIELD_SETTLE_H
#define RP_FIELD_SETTLE_H

#include "field/field.h"

typedef enum rp_settling { RP_UNBUILT, RP_RAISING, RP_LOWERING, RP_SETTLED } rp_settling;

typedef struct rp_whole_field {
    rp_field field;           /* its cursor is for the heavier cells */
    rp_change_cursor lighter; /* and this one follows it */
    rp_settling phase;
    uint32_t changed; /* tiles, in this round */
    uint64_t builds;  /* counts them. Until the next, each tile keeps its page. */
} rp_whole_field;

/* Allocates nothing yet. Destroy it by its `field`. */
void rp_whole_field_init(rp_whole_field *whole, const rp_grid *grid, rp_memory *memory);

/* Brings every g up to date with the grid, for a goal that is on the map. Every tile is then
 * opened. After RP_TOO_DEEP, a cell without a g may yet have a path. */
rp_outcome rp_settle_field(rp_whole_field *whole, rp_cell goal, rp_meter *meter);

/* The two loops of repair.c. The second has no start to stop at, and gives RP_TOO_DEEP likewise. */
rp_outcome rp_finish_raise(rp_field *field, rp_meter *meter);
rp_outcome rp_lower_all(rp_field *field, rp_meter *meter);

#endif
