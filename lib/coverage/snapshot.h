/* A copy of an inflated map as it was, for a draft to be finished on once that has moved or changed
 * its size. A draft that began again each time might never end on a map that SLAM is growing. */
#ifndef RP_COVERAGE_SNAPSHOT_H
#define RP_COVERAGE_SNAPSHOT_H

#include "lanes/link.h"

typedef struct rp_map_snapshot {
    rp_inflated_map map;
    rp_linker linker; /* on that */
} rp_map_snapshot;

/* For a map that has been synced, and is not padded. Null if memory runs out. */
rp_map_snapshot *rp_take_map_snapshot(const rp_inflated_map *map);

/* Null is ignored. */
void rp_map_snapshot_destroy(rp_map_snapshot *snapshot);

#endif
