/* Finds a whole field's g by place on the map, in two loads where its hash table takes four. */
#ifndef RP_TABLE_DIRECTORY_H
#define RP_TABLE_DIRECTORY_H

#include "field/settle.h"

typedef struct rp_directory {
    RP_ARRAY(const uint32_t *) tiles; /* the g of each tile of the area, row by row */
    rp_rect area;                     /* the frame, with a rim of one tile */
    uint64_t build;                   /* of the field */
    uint32_t listed;                  /* how many of its pages */
} rp_directory;

/* Catches up with a field that is settled. */
rp_outcome rp_directory_update(rp_directory *directory, const rp_whole_field *whole,
                               rp_meter *meter);

/* These two are for a cell of the area. */
static inline size_t rp_directory_index(const rp_directory *directory, rp_cell cell) {
    const rp_rect area = directory->area;
    return (uint32_t)(cell.y - area.y) / RP_TILE_SIDE * ((uint32_t)area.width / RP_TILE_SIDE) +
           (uint32_t)(cell.x - area.x) / RP_TILE_SIDE;
}

static inline const uint32_t *rp_directory_g(const rp_directory *directory, rp_cell cell) {
    return directory->tiles.items[rp_directory_index(directory, cell)] + rp_place_in_tile(cell);
}

#endif
