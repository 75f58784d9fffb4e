/* The caller's zones, and the cells that they take up. */
#ifndef RP_COVERAGE_ZONES_H
#define RP_COVERAGE_ZONES_H

#include <replan/coverage.h>

#include "base/heap.h"
#include "lanes/raster.h"

typedef struct rp_polygons {
    rp_memory *memory;
    RP_ARRAY(rp_coverage_zone) zones;
    RP_ARRAY(rp_pose) corners;
    RP_ARRAY(rp_vector) points; /* scratch: one zone's corners on a map, */
    rp_heap crossings;          /* and the first column past each side that crosses a row */
    size_t keep_out_count;
    rp_costmap frame;       /* of these two */
    rp_raster mask, fenced; /* all ones where to keep out; and the caller's costmap with that */
} rp_polygons;

/* Why they would be refused; or null. */
const char *rp_zones_error(const rp_coverage_zone *zones, size_t count);

/* Destroy them whether or not this succeeds. */
rp_status rp_polygons_init(rp_polygons *all, rp_memory *memory, const rp_coverage_zone *zones,
                           size_t count);
void rp_polygons_destroy(rp_polygons *all);

/* Changes a costmap that has been checked to one on which each cell that a keep-out zone touches
 * is unknown. Its data is lent until the next call. */
rp_status rp_fence_off(rp_polygons *all, rp_costmap *map);

/* Sets to `value` the cells whose centres are in a zone to clean; or all, if there is none. */
void rp_paint_wanted(rp_polygons *all, const rp_costmap *frame, const rp_raster *cells,
                     uint8_t value);

/* Whether two costmaps have the same cells in the same places. */
static inline bool rp_same_frame(const rp_costmap *a, const rp_costmap *b) {
    return a->width == b->width && a->height == b->height && a->resolution == b->resolution &&
           a->origin.x == b->origin.x && a->origin.y == b->origin.y &&
           a->origin.yaw == b->origin.yaw;
}

#endif
