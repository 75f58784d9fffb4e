/* A battle's map: random edits of it, and what the record says of a cell. */
#ifndef TESTS_SUPPORT_BATTLE_MAP_H
#define TESTS_SUPPORT_BATTLE_MAP_H

#include "support/battle.h"

enum { GRASS, FOREST, MARSH, WATER, ROCK, BATTLE_KINDS };

static inline int32_t battle_roll(battle *fight, int32_t low, int32_t high) {
    return low + roll_below(&fight->dice, high - low + 1);
}

/* The first takes the battle's own dice, and the second leaves them alone. */
rp_cell roll_battle_cell(battle *fight);
rp_cell random_battle_cell(const battle *fight, uint64_t *seed);
rp_cell random_cell_near(battle *fight, rp_cell cell, int32_t reach);

/* A block, or a wall that may cut the map in two. */
rp_rect random_battle_rect(battle *fight, rp_cell corner);

/* Makes the record's terrain, before there is a game. */
void lay_terrain(battle *fight);

/* Tells the game of a building or a gate. */
void erect(rp_game *game, rp_building building);

/* One tick's edits. */
void edit_battle_map(battle *fight);

/* These take a class with its player. */
const rp_unit_class *class_named(const battle *fight, uint32_t unit_class);
bool is_shut_to(rp_building building, uint32_t unit_class);
bool is_built_on(const battle *fight, uint32_t unit_class, rp_cell cell);

uint8_t kind_at(const battle *fight, rp_cell cell);

/* Holds the game's grid to the record. */
void check_battle_grid(const battle *fight, uint32_t unit_class);

#endif
