/* What the scenes that are planned by an rp_game have in common: the game, and its buildings. */
#ifndef DEMO_LIVE_SCENES_BATTLEFIELD_BATTLEFIELD_H
#define DEMO_LIVE_SCENES_BATTLEFIELD_BATTLEFIELD_H

#include "live/sim/world.h"

typedef enum terrain_kind { FIELD, ROCK, FOREST, WATER, FORD } terrain_kind;

constexpr int FOREST_WEIGHT = 3; /* as it is drawn */
constexpr int MOST_SIDES = 4;
constexpr int USERS_SIDE = MOST_SIDES; /* of the buildings that the user places */
constexpr int MOST_BUILDINGS = 400;

typedef struct building {
    rp_rect area;
    int side;
    bool is_gate; /* which only its side may pass */
    uint64_t built;
} building;

/* The first member of such a scene's state. */
typedef struct battlefield {
    rp_game *game;
    rp_crowd *crowd;   /* optional */
    uint64_t moved_in; /* the world's tick on which that last moved */
    uint64_t budget;   /* work for each tick, or 0 for no limit */
    rp_tick_stats last_tick;
    building buildings[MOST_BUILDINGS];
    size_t building_count;
    void (*mourn)(world *it, rp_rect razed); /* optional */
    point anchor;                            /* where the mouse went down, or last built */
} battlefield;

static inline battlefield *battlefield_of(const world *it) { return it->state; }

extern const navigation game_navigation;

/* Makes the game, once the terrain is laid. `players` is 0 where there are no gates. */
bool open_battlefield(world *it, const rp_unit_class *classes, size_t class_count, uint32_t players,
                      problem *why);
void free_battlefield(world *it);

void place_building(world *it, rp_rect area, int side);
void place_gate(world *it, rp_rect area, int side);
void raze_building(world *it, size_t index);
void raze_buildings_at(world *it, point at);

static inline rp_goal goal_round(point at, int32_t range) {
    return (rp_goal){rect_round(cell_at(at), 0), range};
}

#endif
