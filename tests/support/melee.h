/* A random crowd on a random map, both of which keep changing. A seed plays alike everywhere. */
#ifndef TESTS_SUPPORT_MELEE_H
#define TESTS_SUPPORT_MELEE_H

#include "support/crowds.h"
#include "support/dice.h"

typedef struct melee_def {
    uint64_t seed;
    int32_t width, height;
    uint32_t orders, units;
    rp_kernel kernel;
    bool plain; /* bodies have no limits of acceleration or turning, and no odd sizes or speeds */
    rp_allocator allocator;
} melee_def;

enum { MELEE_BUILDINGS = 12 };

typedef struct melee {
    melee_def def;
    arena field;
    dice dice;
    rp_rect buildings[MELEE_BUILDINGS]; /* empty where there is none */
    rp_rect gate;
} melee;

melee begin_melee(melee_def def);

/* Does to the map, the orders and the units what a game might between two ticks. */
void stir_melee(melee *fight);

#endif
