/* Digests that are the same on every machine. */
#ifndef RP_GAME_HASH_H
#define RP_GAME_HASH_H

#include <replan/grid.h>

static inline uint64_t rp_hash(uint64_t hash, uint64_t value) {
    const uint64_t mixed = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return (mixed ^ mixed >> 31) * UINT64_C(0xbf58476d1ce4e5b9) ^ mixed >> 29;
}

#endif
