/* Upkeep of a grid whose weights are worked out from some other layer, as a robot's are from its
 * obstacles and a large unit's from the terrain.
 *
 * The owner says where that layer changed and how far a change is felt. A refresh then works out
 * the stale weights afresh, so the grid always equals one made from scratch, and edits that lie
 * close together share the work. */
#ifndef RP_GRID_DERIVED_H
#define RP_GRID_DERIVED_H

#include "grid/grid.h"

/* Larger patches share more of the margin that each must read, and redo more between two edits. */
enum { RP_PATCH_SIDE = 64 };

/* Writes the weights of `rect`, which is on the map and at most RP_PATCH_SIDE each way, to rows
 * that begin RP_PATCH_SIDE bytes apart. */
typedef void rp_derive(const void *context, rp_rect rect, uint8_t *weights);

/* The box round a patch's stale cells, counted from its corner; `right` is 0 if there are none. */
typedef struct rp_stale_box {
    uint8_t left, top, right, bottom;
} rp_stale_box;

typedef struct rp_derived {
    rp_grid *grid;
    rp_memory *memory;
    RP_ARRAY(rp_stale_box) boxes; /* for each patch, row by row from the first cell of the map */
    RP_ARRAY(uint32_t) stale;     /* the patches that have one */
} rp_derived;

/* Makes the grid, with every cell stale. Destroy it whether or not this succeeds. */
rp_status rp_derived_init(rp_derived *derived, rp_memory *memory, const rp_grid_def *def);
void rp_derived_destroy(rp_derived *derived);

/* For a new one, in place of its first refresh: takes the weights of a twin that is up to date. */
void rp_derived_copy(rp_derived *derived, const rp_derived *twin);

/* Marks the cells within `reach` of a rectangle, which may lie partly or wholly off the map. */
void rp_derived_touch(rp_derived *derived, rp_rect changed, int32_t reach);

/* Makes sure that the next move, to these bounds, cannot fail. */
rp_status rp_derived_reserve(rp_derived *derived, rp_rect bounds);

/* Moves the map, and marks the cells within `reach` of any that came or went. If any was stale
 * beforehand, it marks them all. */
rp_status rp_derived_set_bounds(rp_derived *derived, rp_rect bounds, int32_t reach);

/* Brings the grid up to date, in time in proportion to what is stale. Never allocates. */
void rp_derived_refresh(rp_derived *derived, rp_derive *derive, const void *context);

/* The same for the patches whose stale cells may be among these. */
void rp_derived_refresh_within(rp_derived *derived, rp_rect cells, rp_derive *derive,
                               const void *context);

#endif
