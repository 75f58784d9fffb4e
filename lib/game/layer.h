/* A game's map as one class of one player sees it. */
#ifndef RP_GAME_LAYER_H
#define RP_GAME_LAYER_H

#include <replan/game.h>

#include "grid/derived.h"
#include "reach/components.h"

/* A byte for each cell of the map, row by row. */
typedef struct rp_planes {
    rp_rect bounds;
    const uint8_t *kinds;
    const uint8_t *buildings, *gates; /* how many block it; either may be null */
} rp_planes;

/* It must not move. */
typedef struct rp_layer {
    rp_planes planes;
    rp_unit_class unit_class;
    uint32_t player;
    rp_derived derived;
    /* Its own, or those of a layer that is blocked in the same places; or null. */
    rp_components *components;
    rp_components own_components;
    struct rp_family *family;             /* see index.h */
    const struct rp_hierarchy *hierarchy; /* or null */
} rp_layer;

static inline size_t rp_plane_index(const rp_planes *planes, rp_cell cell) {
    return (size_t)cell.y * (size_t)planes->bounds.width + (size_t)cell.x;
}

/* How many buildings and shut gates stand on a cell. */
static inline uint32_t rp_cover_at(const rp_planes *planes, size_t index) {
    return (planes->buildings ? planes->buildings[index] : 0U) +
           (planes->gates ? planes->gates[index] : 0U);
}

static inline rp_rect rp_unit_square(const rp_layer *layer, rp_cell position) {
    return (rp_rect){position.x, position.y, layer->unit_class.size, layer->unit_class.size};
}

/* The positions from which the class covers a cell of the goal. */
rp_goal rp_layer_widen(const rp_layer *layer, rp_goal goal);

/* Brings the grid, and its own components, up to date with a change to the planes. */
void rp_layer_refresh(rp_layer *layer, rp_rect changed);

#endif
