/* The vacuum's floor: four furnished rooms and a box room. All in cells. */
#ifndef DEMO_LIVE_SCENES_VACUUM_FLAT_H
#define DEMO_LIVE_SCENES_VACUUM_FLAT_H

#include "live/sim/world.h"

constexpr int FLAT_WIDTH = 192;
constexpr int FLAT_HEIGHT = 144;
constexpr double FLAT_CELL = 0.05; /* metres */
constexpr size_t MOST_FURNITURE = 20;
constexpr size_t LEGS = 4;

typedef enum furniture_kind { SOFA, BED, CUPBOARD, PLANT, TABLE, CHAIR } furniture_kind;

typedef struct furniture {
    furniture_kind kind;
    rp_rect area;
    rp_cell back; /* a step towards its back */
    rp_cell home; /* of its corner: where it was laid out, or last dragged to */
} furniture;

typedef struct flat {
    furniture pieces[MOST_FURNITURE];
    size_t count;
    rp_rect dock;
    int32_t dock_side; /* 1 where the dock is on the right-hand wall, and -1 on the left */
} flat;

/* flat.c */

/* Replaces the terrain and all that stands on it. */
void lay_flat(world *it, flat *rooms);

/* furniture.c */

static inline bool has_legs(const furniture *piece) {
    return piece->kind == TABLE || piece->kind == CHAIR;
}

/* What it blocks: its legs, or all of it. Returns how many shapes that is. */
size_t feet_of(const furniture *piece, shape feet[static LEGS]);

/* As cover_shape(), but without its margin, since the vacuum sweeps right up to things. */
void cover_closely(world *it, shape where, int amount);
void cover_furniture(world *it, const furniture *piece, int amount);

/* Null for none. */
furniture *furniture_at(flat *rooms, point at);

/* Moves its corner by up to a cell along each axis. It keeps off the walls, the other pieces, the
 * dock and the world's unit. False if it gets no nearer. */
bool nudge_furniture(world *it, const flat *rooms, furniture *piece, rp_cell towards);

/* Puts its corner there if it fits, and otherwise slides it as near as it goes. */
void drag_furniture(world *it, const flat *rooms, furniture *piece, rp_cell to);

#endif
