/* Seeded random numbers (SplitMix64), the same on every machine. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

static inline uint64_t random_bits(uint64_t *seed) {
    uint64_t z = *seed += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

static inline int32_t random_below(uint64_t *seed, int32_t bound) {
    return (int32_t)(random_bits(seed) % (uint64_t)bound);
}

/* Both ends are included. */
static inline int32_t random_between(uint64_t *seed, int32_t low, int32_t high) {
    return low + random_below(seed, high - low + 1);
}

static inline bool one_in(uint64_t *seed, int32_t odds) { return random_below(seed, odds) == 0; }

#endif
