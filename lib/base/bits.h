/* Finding the lowest and the highest set bit of a word, which must not be zero. */
#ifndef RP_BASE_BITS_H
#define RP_BASE_BITS_H

#include <stdint.h>

#if defined(__GNUC__)
static inline int32_t rp_lowest_bit(uint64_t word) { return __builtin_ctzll(word); }
static inline int32_t rp_highest_bit(uint64_t word) { return 63 - __builtin_clzll(word); }
#elif defined(_M_X64) || defined(_M_ARM64)
#include <intrin.h>

static inline int32_t rp_lowest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanForward64(&bit, word);
    return (int32_t)bit;
}

static inline int32_t rp_highest_bit(uint64_t word) {
    unsigned long bit;
    _BitScanReverse64(&bit, word);
    return (int32_t)bit;
}
#else
static inline int32_t rp_highest_bit(uint64_t word) {
    int32_t bit = 0;
    for (int32_t half = 32; half > 0; half /= 2)
        if (word >> (bit + half) != 0) bit += half;
    return bit;
}

static inline int32_t rp_lowest_bit(uint64_t word) { return rp_highest_bit(word & (0 - word)); }
#endif

#endif
