/* A copy of the caller's costmap, and the grid of weights that follows from it. */
#ifndef RP_COSTMAP_COSTMAP_H
#define RP_COSTMAP_COSTMAP_H

#include "costmap/frame.h"
#include "costmap/inflation.h"

/* NavFn's prices. */
enum { RP_FREE_WEIGHT = 50, RP_UNKNOWN_WEIGHT = 253 };

typedef struct rp_inflated_map {
    rp_cost_rules rules;
    rp_memory *memory;
    /* Nav2's, before inflation, for each cell of the grid; `data` is null until the first sync. */
    rp_costmap costs;
    uint8_t *given;  /* the caller's own bytes for the same cells, to find changes by */
    bool translated; /* `costs` may differ from them, and so has a layer of its own */
    uint8_t cost_of[UINT8_MAX + 1];
    bool may_be_inscribed; /* any of those is */
    rp_rect
        waived; /* cells of the grid, round all that are obstacles in `given` and not in `costs` */

    /* A map that grows is padded with unknown cells. Any other is all of the grid. */
    rp_costmap shown;    /* the caller's, without its data */
    rp_rect shown_cells; /* where that lies on the grid */
    rp_rect annex;       /* cells beyond it that must be on the grid too; may be empty */

    rp_derived weights;   /* whose cells stay put in the world as the costmap moves */
    rp_derived obstacles; /* with RP_BOTH_LAYERS: the same cells, of which the lethal are blocked */
    rp_inflation inflation;
    uint64_t edits; /* grows with each change */
} rp_inflated_map;

/* Destroy it whether or not this succeeds. */
rp_status rp_inflated_map_init(rp_inflated_map *map, const rp_cost_rules *rules, rp_memory *memory);
void rp_inflated_map_destroy(rp_inflated_map *map);

/* Takes in a costmap that has been checked. `*continuous` tells whether the grid's cells are still
 * the places that they were. */
rp_status rp_inflated_map_sync(rp_inflated_map *map, const rp_costmap *latest, bool *continuous);

/* Inflates all of it anew for another disc, whose reach must be within the limit. */
rp_status rp_inflated_map_set_disc(rp_inflated_map *map, double radius, double inflation_radius);

/* For a map that grows: pads it to hold these cells of the grid, in place of any before. */
rp_status rp_inflated_map_annex(rp_inflated_map *map, rp_rect cells);

/* The window is in the caller's cells, and must be on the caller's costmap. */
void rp_inflated_map_sync_window(rp_inflated_map *map, rp_rect window, const uint8_t *data,
                                 size_t stride);

/* Makes free a cell of `costs` that the caller's map makes an obstacle, or gives it back. That
 * lasts until the caller's byte changes. Follow it with rp_inflated_map_refresh_after_sync(). */
void rp_inflated_map_waive(rp_inflated_map *map, rp_cell cell, bool waive);

/* Gives them all back. */
void rp_inflated_map_waive_none(rp_inflated_map *map);

/* weights.c */

/* With RP_BOTH_LAYERS, a change leaves the weights stale, since a path that is kept reads few of
 * them. These derive them anew: all, or at least those of some cells. */
void rp_inflated_map_refresh(rp_inflated_map *map);
void rp_inflated_map_refresh_within(rp_inflated_map *map, rp_rect cells);

/* Derives all that a change may not leave stale. */
void rp_inflated_map_refresh_after_sync(rp_inflated_map *map);

uint8_t rp_weight_of_cost(const rp_inflated_map *map, uint8_t cost);

static inline uint8_t rp_free_weight(const rp_inflated_map *map) {
    return rp_weight_of_cost(map, RP_COST_FREE);
}

static inline uint8_t rp_unknown_weight(const rp_inflated_map *map) {
    return rp_weight_of_cost(map, map->cost_of[RP_COST_UNKNOWN]);
}

/* For a map whose layers include that one. */
static inline const rp_grid *rp_obstacle_grid(const rp_inflated_map *map) {
    return map->rules.layers == RP_BOTH_LAYERS ? map->obstacles.grid : map->weights.grid;
}

void rp_inflated_map_read_costs(const rp_inflated_map *map, uint8_t *costs);

/* Between the grid's cells and points of `costs`. */

/* From cells of the costmap to those of the grid, with `sign` 1; or back, with -1. */
static inline rp_rect rp_shifted(const rp_inflated_map *map, rp_rect rect, int32_t sign) {
    const rp_rect bounds = map->weights.grid->bounds;
    return (rp_rect){rect.x + sign * bounds.x, rect.y + sign * bounds.y, rect.width, rect.height};
}

static inline rp_vector rp_centre_of(const rp_inflated_map *map, rp_cell cell) {
    const rp_rect bounds = map->weights.grid->bounds;
    return (rp_vector){cell.x - bounds.x + 0.5, cell.y - bounds.y + 0.5};
}

/* A cell of `costs`, as the grid counts. */
static inline rp_cell rp_grid_cell(const rp_inflated_map *map, rp_cell cell) {
    const rp_rect bounds = map->weights.grid->bounds;
    return (rp_cell){bounds.x + cell.x, bounds.y + cell.y};
}

static inline rp_cell rp_cell_at(const rp_inflated_map *map, rp_vector point) {
    return rp_grid_cell(map, (rp_cell){(int32_t)floor(point.x), (int32_t)floor(point.y)});
}

enum { RP_CELLS_BESIDE = 4 };

/* One of the cells whose centres surround a point, beginning with its own. */
static inline rp_cell rp_cell_beside(const rp_inflated_map *map, rp_vector point, int32_t which) {
    const rp_cell own = rp_cell_at(map, point);
    const rp_vector off = rp_offset(rp_centre_of(map, own), point);
    return (rp_cell){own.x + (which & 1) * (off.x < 0 ? -1 : 1),
                     own.y + (which >> 1) * (off.y < 0 ? -1 : 1)};
}

/* A cell of the grid, as the caller's costmap counts. */
static inline rp_cell rp_shown_cell(const rp_inflated_map *map, rp_cell cell) {
    return (rp_cell){cell.x - map->shown_cells.x, cell.y - map->shown_cells.y};
}

#endif
