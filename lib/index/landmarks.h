/* Landmarks (Goldberg and Harrelson, 2005): fields from a few far-apart cells. Two cells are at
 * least as far from each other as their costs from a landmark differ.
 *
 * The fields are never raised. They are priced by the lightest weight that each cell has had since
 * they were built, so an obstacle costs them nothing, coming or going. Only the border of each tile
 * is kept: that is all that keys read, and the kernel can work out the rest. */
#ifndef RP_INDEX_LANDMARKS_H
#define RP_INDEX_LANDMARKS_H

#include "base/heap.h"
#include "index/tiling.h"

enum { RP_WORK_PER_COMPARISON = RP_WORK_PER_TILE / 16 }; /* of a tile with what is believed */

/* A tile of the field that is being worked on. */
typedef struct rp_border {
    alignas(uint64_t) uint32_t g[RP_SIDES][RP_TILE_SIDE];
    uint32_t key;    /* the least g that has fallen since it was lowered, or RP_NO_KEY */
    uint32_t region; /* from 1: the first that reached it, or 0 */
    uint8_t slot;    /* a cell of that region */
    bool in_hand;    /* `g` holds, and has yet to be stored */
    bool lightened;  /* since the fields were last right */
} rp_border;

/* A part of the map that is cut off from the rest. Each field has a landmark in every region. */
typedef struct rp_region {
    uint32_t remotest; /* the tile that suits the next landmark best */
    uint64_t remoteness;
} rp_region;

typedef enum rp_landmark_stage {
    RP_TO_LAY_OUT,
    RP_TO_SURVEY_WEIGHTS,
    RP_TO_FIND_REGIONS,
    RP_TO_SEED_FIELD,
    RP_TO_LOWER_FIELD,
    RP_TO_STORE_FIELD,
    RP_TO_WATCH
} rp_landmark_stage;

typedef struct rp_landmarks {
    const rp_grid *grid;
    rp_memory *memory;
    uint32_t count;
    rp_tiling tiling;
    uint32_t *costs;   /* by tile, then slot, then landmark */
    uint8_t *believed; /* laid out as the grid's weights, rim and all */
    /* What is believed, in brief, to pass over most edits at a glance. */
    uint64_t *blocked;    /* laid out as the grid's rows of bits */
    uint8_t *heaviest_in; /* each tile */
    uint8_t heaviest;     /* or more */
    uint64_t builds;      /* begun so far; within one, what is believed only grows lighter */
    uint64_t edition;     /* grows whenever a cost may have changed */
    bool built;           /* each cost has been set */
    bool featureless;     /* all that they know is a rectangle of one weight */
    rp_change_cursor changes;
    uint32_t heavier;        /* tiles, among the changes being taken in */
    bool may_rebuild;        /* the changes before these were few */
    RP_ARRAY(rp_cell) cells; /* the landmarks, of all regions */

    rp_landmark_stage stage;
    uint32_t field;     /* the one being worked on */
    size_t next;        /* in whatever the stage goes through */
    rp_border *borders; /* first in the block that has all the arrays by tile */
    size_t block_size;
    rp_heap queue;
    rp_tile_list in_hand, lightened; /* each has room for every tile */
    RP_ARRAY(rp_region) regions;
} rp_landmarks;

/* Allocates nothing yet. */
rp_landmarks rp_landmarks_make(const rp_grid *grid, rp_memory *memory, uint32_t count);
void rp_landmarks_destroy(rp_landmarks *landmarks);

rp_outcome rp_landmarks_refresh(rp_landmarks *landmarks, rp_meter *meter);

/* Whether there are costs for a grid's frame, right or not. */
static inline bool rp_landmarks_cover(const rp_landmarks *landmarks, const rp_grid *grid) {
    return landmarks->built && rp_same_rect(landmarks->tiling.frame, grid->frame);
}

/* Whether the costs are right for the weights that are believed. */
static inline bool rp_landmarks_are_settled(const rp_landmarks *landmarks) {
    return landmarks->stage == RP_TO_WATCH && landmarks->lightened.count == 0;
}

static inline uint32_t *rp_landmark_costs(const rp_landmarks *landmarks, uint32_t tile,
                                          uint32_t slot) {
    return landmarks->costs + ((size_t)tile * RP_BORDER_SLOTS + slot) * landmarks->count;
}

static inline ptrdiff_t rp_believed_stride(const rp_landmarks *landmarks) {
    return landmarks->tiling.frame.width + 2;
}

static inline uint8_t *rp_believed_weight(const rp_landmarks *landmarks, rp_cell cell) {
    const rp_rect frame = landmarks->tiling.frame;
    return landmarks->believed + (cell.y - frame.y + 1) * rp_believed_stride(landmarks) +
           (cell.x - frame.x + 1);
}

typedef struct rp_difference {
    bool lighter, heavier; /* in some cell */
} rp_difference;

/* How a tile of a grid with the same frame differs from what is believed. */
rp_difference rp_compare_with_believed(const rp_landmarks *landmarks, const rp_grid *grid,
                                       rp_cell corner);

/* landmark_field.c: the stages that work on one field. Each leaves `next` at 0 once it is done. */

/* Floods each region in turn, which also shows where its first landmark should be. */
rp_outcome rp_find_regions(rp_landmarks *landmarks, rp_meter *meter);
/* Queues the field's landmarks; or, once it is built, the tiles that have grown lighter. */
rp_outcome rp_seed_landmark_field(rp_landmarks *landmarks, rp_meter *meter);
rp_outcome rp_lower_landmark_field(rp_landmarks *landmarks, rp_meter *meter);
rp_outcome rp_store_landmark_field(rp_landmarks *landmarks, rp_meter *meter);

#endif
