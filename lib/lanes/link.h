/* Short ways from one point of an inflated map to another, on which the body is clear. */
#ifndef RP_LANES_LINK_H
#define RP_LANES_LINK_H

#include "costmap/clearance.h"
#include "grid/cells.h"

typedef RP_ARRAY(rp_vector) rp_polyline;

typedef struct rp_linker {
    const rp_inflated_map *map;
    rp_grid_planner *planner; /* on that map's grid */
    rp_cells corners;         /* scratch */
    uint64_t work;            /* grows by the units that searches spend */
} rp_linker;

/* Destroy it whether or not this succeeds. One that is all zero may be destroyed too. */
rp_status rp_linker_init(rp_linker *linker, const rp_inflated_map *map);
void rp_linker_destroy(rp_linker *linker);

/* Leads a line on from its last point to another. RP_NO_PATH, with the line as it was, if either
 * has no foothold or nothing joins them. */
rp_status rp_link_to(rp_linker *linker, rp_polyline *line, rp_vector to);

/* Adds a point, in place of the last if the line runs straight on through that. */
bool rp_polyline_add(rp_polyline *line, rp_memory *memory, rp_vector point);

/* From one of its points to the end. */
double rp_polyline_length(const rp_polyline *line, size_t first);

static inline rp_vector rp_polyline_end(const rp_polyline *line) {
    return line->items[line->count - 1];
}

#endif
