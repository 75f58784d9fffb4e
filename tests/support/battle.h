/* A seeded battle, in which units march while the map, the orders and the goals keep changing. It
 * keeps its own record of all that, for the referee and for making the same game anew. */
#ifndef TESTS_SUPPORT_BATTLE_H
#define TESTS_SUPPORT_BATTLE_H

#include <replan/replan.h>

#include "support/dice.h"

enum {
    BATTLE_CLASSES = 4,
    BATTLE_MOST_BUILDINGS = 256,
    BATTLE_MOST_ORDERS = 48,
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
    rp_algorithm algorithm;
    uint32_t players;
    uint64_t memory_limit;
    bool calm;      /* little but the map changes, so that orders fall asleep */
    bool scouts;    /* every order has a few units and no options, so that all search alone */
    bool open_land; /* most of the map is grass */
    rp_allocator allocator;
} battle_def;

/* What the game is told of an order. */
typedef struct battle_terms {
    uint32_t unit_class; /* with its player */
    rp_goal goals[BATTLE_MOST_GOALS];
    size_t count; /* 0 while it is closed */
    rp_order_options options;
} battle_terms;

typedef struct battle_order {
    battle_terms terms;
    uint32_t leader; /* whose terms it keeps taking; or OFF_DUTY */
    bool roams;      /* its first goal keeps moving */
    bool halts;      /* its units stand still */
    bool is_new;     /* it was given anew since the last march */
} battle_order;

typedef struct battle_unit {
    uint32_t order;
    rp_cell cell;
} battle_unit;

typedef struct battle {
    battle_def def;
    dice dice;
    rp_game *game;
    rp_unit_class classes[BATTLE_CLASSES];
    bool see_over[RP_TERRAIN_KINDS];
    uint8_t *terrain;
    rp_building buildings[BATTLE_MOST_BUILDINGS]; /* and gates */
    size_t building_count;
    battle_order orders[BATTLE_MOST_ORDERS];
    battle_unit units[BATTLE_MOST_UNITS];
} battle;

/* These fail the test where the library does. */
battle begin_battle(battle_def def);
void end_battle(battle *fight);

/* Replaces the game by a new one that is given the same things in another sequence. */
void remake_battle(battle *fight);

/* Replaces the game by one that is loaded from a save of `from`. */
void load_battle(battle *fight, const rp_game *from);

/* What happens before a tick: building, digging, new orders, and units that come and go. */
void stir_battle(battle *fight);

/* With no budget if `work` is 0. Returns whether work is left. */
bool tick_battle(battle *fight, uint64_t work);

/* What happens after one: units take their steps. Returns a digest of those. */
uint64_t march(battle *fight);

#endif
