/* Finding the lowest and the highest set bit of a word, which must not be zero. */
#ifndef RP_BASE_BITS_H
#define RP_BASE_BITS_H

#include <stdint.h>

static inline int32_t rp_lowest_bit(uint64_t word) { return __builtin_ctzll(word); }
static inline int32_t rp_highest_bit(uint64_t word) { return 63 - __builtin_clzll(word); }

#endif
