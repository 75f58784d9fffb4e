/* The abstract graph of HPA*, on two levels. A tile's cluster depends on its window alone, and a
 * block's on its tiles', so an edit rebuilds only the tiles that the grid logs, and their blocks.
 */
#ifndef RP_INDEX_HIERARCHY_H
#define RP_INDEX_HIERARCHY_H

#include "index/cluster.h"

/* The fewest cells between two ends for which blocks are faster than tiles. Each end costs a search
 * of its whole block, and a smaller map has none. */
enum { RP_LONG_TRIP = 192 };

/* Room for the searches within a block. */
typedef RP_ARRAY(rp_route_label) rp_route_labels;

typedef struct rp_hierarchy {
    const rp_grid *grid;
    rp_memory *memory;
    rp_tiling tiling;
    rp_level tiles, blocks;
    bool built; /* each cluster has been, though it may lag */
    rp_change_cursor changes;
    rp_tile_list outdated; /* blocks; it has room for all */
    rp_route_labels labels;
} rp_hierarchy;

/* Allocates nothing yet. */
rp_hierarchy rp_hierarchy_make(const rp_grid *grid, rp_memory *memory);
void rp_hierarchy_destroy(rp_hierarchy *hierarchy);

rp_outcome rp_hierarchy_refresh(rp_hierarchy *hierarchy, rp_meter *meter);

static inline bool rp_hierarchy_covers(const rp_hierarchy *hierarchy, const rp_grid *grid) {
    return hierarchy->built && rp_same_rect(hierarchy->tiling.frame, grid->frame);
}

/* block.c */

rp_outcome rp_build_block(rp_hierarchy *hierarchy, uint32_t number, rp_meter *meter);

/* Turns the costs from somewhere in a tile to its own portals into those to its block's, and
 * gives the routes there. RP_UNREACHABLE if the block is of no use. */
rp_outcome rp_reach_block_portals(const rp_hierarchy *hierarchy, rp_cell tile, uint32_t *costs,
                                  uint16_t *routes, rp_route_labels *labels, rp_memory *memory,
                                  rp_meter *meter);

#endif
