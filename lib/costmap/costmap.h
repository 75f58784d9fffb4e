/* A copy of the caller's costmap, and the grid of weights that follows from it. */
#ifndef RP_COSTMAP_COSTMAP_H
#define RP_COSTMAP_COSTMAP_H

#include "costmap/inflation.h"

/* NavFn's price for free space. */
enum { RP_FREE_WEIGHT = 50 };

typedef struct rp_inflated_map {
    rp_cost_rules rules;
    rp_memory *memory;
    rp_costmap costs;         /* Nav2's, before inflation; `data` is null until the first sync */
    uint8_t *given;           /* the caller's own bytes, to find changes by */
    rp_costmap_format format; /* of those */
    bool translated;          /* `costs` may differ from them, and so has a layer of its own */
    uint8_t cost_of[UINT8_MAX + 1];
    rp_derived weights; /* whose cells stay put in the world as the costmap moves */
    rp_inflation inflation;
} rp_inflated_map;

/* Destroy it whether or not this succeeds. */
rp_status rp_inflated_map_init(rp_inflated_map *map, const rp_cost_rules *rules, rp_memory *memory);
void rp_inflated_map_destroy(rp_inflated_map *map);

/* RP_OK, or else the status for a costmap that cannot be taken in, with a phrase that says why. */
rp_status rp_inflated_map_check(const rp_inflated_map *map, const rp_costmap *latest,
                                const char **why);

/* Takes in a costmap that has been checked. `*continuous` tells whether the grid's cells are still
 * the places that they were. */
rp_status rp_inflated_map_sync(rp_inflated_map *map, const rp_costmap *latest, bool *continuous);

/* The window must be on the costmap. */
void rp_inflated_map_sync_window(rp_inflated_map *map, rp_rect window, const uint8_t *data,
                                 size_t stride);

void rp_inflated_map_read_costs(const rp_inflated_map *map, uint8_t *costs);

/* The grid's cell that holds a point. False if it is not on the map. */
bool rp_inflated_map_cell(const rp_inflated_map *map, rp_pose point, rp_cell *cell);

#endif
