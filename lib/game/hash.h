/* Digests that are the same on every machine. */
#ifndef RP_GAME_HASH_H
#define RP_GAME_HASH_H

#include "grid/goals.h"

static inline uint64_t rp_hash(uint64_t hash, uint64_t value) {
    const uint64_t mixed = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return (mixed ^ mixed >> 31) * UINT64_C(0xbf58476d1ce4e5b9) ^ mixed >> 29;
}

static inline uint64_t rp_hash_pair(uint64_t hash, int32_t one, int32_t other) {
    return rp_hash(hash, rp_cell_key((rp_cell){one, other}));
}

static inline uint64_t rp_hash_rect(uint64_t hash, rp_rect rect) {
    return rp_hash_pair(rp_hash_pair(hash, rect.x, rect.y), rect.width, rect.height);
}

static inline uint64_t rp_hash_goals(rp_goals goals) {
    uint64_t hash = 0;
    for (size_t i = 0; i < goals.count; i++)
        hash = rp_hash(rp_hash_rect(hash, goals.items[i].area), (uint32_t)goals.items[i].range);
    return hash;
}

#endif
