/* The inside of a grid's index. Planners only ever read it. */
#ifndef RP_INDEX_INDEX_H
#define RP_INDEX_INDEX_H

#include <replan/grid_index.h>

#include "index/hierarchy.h"
#include "index/landmarks.h"

struct rp_grid_index {
    rp_memory memory;
    const rp_grid *grid;
    bool has_hierarchy;
    rp_hierarchy hierarchy;
    rp_landmarks landmarks;
    uint64_t debt; /* of the meter */
};

#endif
