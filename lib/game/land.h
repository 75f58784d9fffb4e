/* A game's map: terrain and buildings, and what each class of unit makes of them. */
#ifndef RP_GAME_LAND_H
#define RP_GAME_LAND_H

#include <replan/game.h>

#include "grid/derived.h"
#include "reach/components.h"

typedef struct rp_plot {
    uint8_t kind;
    uint8_t buildings;
} rp_plot;

typedef struct rp_land rp_land;

/* The map as one class sees it. */
typedef struct rp_layer {
    const rp_land *land;
    rp_unit_class unit_class;
    rp_derived derived;
    rp_components components;
} rp_layer;

struct rp_land {
    rp_memory *memory;
    rp_rect bounds;
    rp_plot *plots; /* row by row */
    rp_layer *layers;
    size_t layer_count;
    uint64_t edits;
    uint64_t hash; /* a sum over the plots, so that it depends on them and not on their history */
};

/* Destroy it whether or not this succeeds. It must not move. */
rp_status rp_land_init(rp_land *land, rp_memory *memory, const rp_game_def *def);
void rp_land_destroy(rp_land *land);

rp_status rp_land_write(rp_land *land, rp_rect rect, const uint8_t *kinds, size_t stride);

/* `change` is 1 to place a building and -1 to remove one. */
rp_status rp_land_build(rp_land *land, rp_rect rect, int change);

/* Whether the class could stand at a position if there were no buildings. */
bool rp_layer_suits(const rp_layer *layer, rp_cell cell);

/* The positions from which the class covers a cell of the goal. */
rp_goal rp_layer_widen(const rp_layer *layer, rp_goal goal);

#endif
