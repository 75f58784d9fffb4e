/* A seeded battle, in which units march while the map, the orders and the goals keep changing. It
 * keeps its own record of all that, for the referee and for making the same game anew. */
#ifndef TESTS_SUPPORT_BATTLE_H
#define TESTS_SUPPORT_BATTLE_H

#include <replan/replan.h>

enum {
    BATTLE_CLASSES = 3,
    BATTLE_MOST_BUILDINGS = 24,
    BATTLE_MOST_ORDERS = 12,
    BATTLE_MOST_GOALS = 3,
    BATTLE_MOST_UNITS = 400,
    OFF_DUTY = BATTLE_MOST_ORDERS /* the order of a unit that has none */
};

typedef struct battle_def {
    uint64_t seed;
    int32_t width, height;
    uint32_t orders, units;
    rp_moves moves;
    rp_kernel kernel;
    rp_allocator allocator;
} battle_def;

typedef struct battle_order {
    uint32_t unit_class;
    rp_goal goals[BATTLE_MOST_GOALS];
    size_t count; /* 0 while it is closed */
    bool roams;
} battle_order;

typedef struct battle_unit {
    uint32_t order;
    rp_cell cell;
} battle_unit;

typedef struct battle {
    battle_def def;
    uint64_t seed;
    rp_game *game;
    rp_unit_class classes[BATTLE_CLASSES];
    uint8_t *terrain;
    rp_rect buildings[BATTLE_MOST_BUILDINGS]; /* empty where there is none */
    battle_order orders[BATTLE_MOST_ORDERS];
    battle_unit units[BATTLE_MOST_UNITS];
} battle;

/* These fail the test where the library does. */
battle begin_battle(battle_def def);
void end_battle(battle *fight);

/* Replaces the game by a new one that is given the same things in another sequence. */
void reload_battle(battle *fight);

/* What happens before a tick: building, digging, new orders, and units that come and go. */
void stir_battle(battle *fight);

/* What happens after one: units take their steps. Returns a digest of those. */
uint64_t march(battle *fight);

rp_cell random_battle_cell(const battle *fight, uint64_t *seed);

#endif
