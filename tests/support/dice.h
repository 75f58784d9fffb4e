/* The source of a sequence's choices: a fuzzer's bytes while they last, and otherwise a seed. */
#ifndef TESTS_SUPPORT_DICE_H
#define TESTS_SUPPORT_DICE_H

#include <stddef.h>

#include "support/random.h"

typedef struct dice {
    uint64_t seed;
    const uint8_t *script; /* or null */
    size_t left;           /* bytes of it */
} dice;

/* Takes no more bytes than the bound needs, so that changing one byte changes one choice. */
static inline int32_t roll_below(dice *d, int32_t bound) {
    if (!d->script || d->left == 0) return random_below(&d->seed, bound);
    uint32_t value = 0;
    for (int32_t most = bound - 1; most > 0 && d->left > 0; most >>= 8, d->left--)
        value = value << 8 | *d->script++;
    return (int32_t)(value % (uint32_t)bound);
}

static inline bool chance(dice *d, int32_t odds) { return roll_below(d, odds) == 0; }

static inline bool script_is_over(const dice *d) { return d->script && d->left == 0; }

#endif
