/* A game's map: its terrain, buildings and gates, a layer for each way of seeing those, and news of
 * what has changed since the last tick. */
#ifndef RP_GAME_LAND_H
#define RP_GAME_LAND_H

#include "game/buildings.h"
#include "game/hash.h"
#include "game/layer.h"

constexpr uint64_t RP_NO_LIGHTER = UINT64_MAX;

typedef struct rp_edit {
    rp_rect rect;
    /* Cells are lighter than at some count of edits from this one on; or RP_NO_LIGHTER. So a
     * building that goes means nothing to a path that was found before it came. */
    uint64_t lighter_than;
    bool of_terrain;
} rp_edit;

/* More tell distant edits apart in a busier tick, and are each held against every path near. */
enum { RP_MOST_EDITS = 64 };

typedef struct rp_news {
    rp_edit edits[RP_MOST_EDITS]; /* the last stands for any number */
    size_t count;
    bool joined;    /* some component may have gained cells far from any edit */
    bool lightened; /* some layer's lightest weight has fallen */
} rp_news;

/* It must not move. */
typedef struct rp_land {
    rp_memory *memory;
    rp_game_def def; /* with its own terrain and classes */
    rp_rect bounds;
    uint8_t *planes; /* the kinds, the buildings, and then each player's shut gates */
    rp_unit_class *classes;
    rp_buildings buildings;

    RP_ARRAY(rp_layer) layers; /* it never grows */
    uint16_t *layer_numbers;   /* by player, then class */

    uint64_t edits, terrain_edits; /* counts */
    uint64_t hash;                 /* of the settings and the terrain, and not of their history */
    rp_news news;
} rp_land;

/* Destroy it whether or not this succeeds. */
rp_status rp_land_init(rp_land *land, rp_memory *memory, const rp_game_def *def);
void rp_land_destroy(rp_land *land);

/* Adds a layer that has no gates and no components. There is room for two for each class. */
rp_status rp_land_add_layer(rp_land *land, const rp_unit_class *unit_class, bool has_buildings,
                            rp_layer **layer);

/* For a class as the public calls name it; null if there is none. */
rp_layer *rp_layer_named(const rp_land *land, uint32_t unit_class);

/* The public edits. */
rp_status rp_land_write(rp_land *land, rp_rect rect, const uint8_t *kinds, size_t stride);
rp_status rp_land_build(rp_land *land, rp_rect rect);
rp_status rp_land_raze(rp_land *land, rp_rect rect);
rp_status rp_land_set_gate(rp_land *land, rp_rect rect, uint32_t open_to);
rp_status rp_land_remove_gate(rp_land *land, rp_rect rect);

bool rp_news_touches(const rp_news *news, rp_rect rect);

static inline size_t rp_land_cells(const rp_land *land) {
    return (size_t)land->bounds.width * (size_t)land->bounds.height;
}

enum { RP_KIND_PLANE, RP_BUILDING_PLANE, RP_FIRST_GATE_PLANE };

static inline uint8_t *rp_land_plane(const rp_land *land, uint32_t plane) {
    return land->planes + plane * rp_land_cells(land);
}

static inline uint64_t rp_hash_kind(size_t index, uint8_t kind) {
    return rp_hash(0, (uint64_t)index << 8 | kind);
}

#endif
