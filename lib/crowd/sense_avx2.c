/* Sensing with AVX2. */
#include "crowd/sense.h"

#if defined(RP_HAS_X86_KERNELS)
#define KERNEL_NAME rp_crowd_kernel_avx2
#define KERNEL_TARGET "avx2,popcnt"
#include "field/kernel_x86.h"

enum { LANES = 8 };
typedef int32_t lanes [[gnu::vector_size(4 * LANES)]];

KERNEL_INLINE lanes least(lanes a, lanes b) {
    return (lanes)_mm256_min_epi32((__m256i)a, (__m256i)b);
}
KERNEL_INLINE lanes most(lanes a, lanes b) {
    return (lanes)_mm256_max_epi32((__m256i)a, (__m256i)b);
}
KERNEL_INLINE lanes magnitude(lanes a) { return (lanes)_mm256_abs_epi32((__m256i)a); }
KERNEL_INLINE uint32_t bits_of(lanes mask) { return (uint32_t)_mm256_movemask_ps((__m256)mask); }

/* For each mask, the numbers of its set bits, a nibble each from the lowest. Each macro lists the
 * masks of one bit more, given the nibbles of the higher bits. */
#define BITS_1(higher) (higher), (higher) << 4
#define BITS_2(higher) BITS_1(higher), BITS_1((higher) << 4 | 1)
#define BITS_3(higher) BITS_2(higher), BITS_2((higher) << 4 | 2)
#define BITS_4(higher) BITS_3(higher), BITS_3((higher) << 4 | 3)
#define BITS_5(higher) BITS_4(higher), BITS_4((higher) << 4 | 4)
#define BITS_6(higher) BITS_5(higher), BITS_5((higher) << 4 | 5)
#define BITS_7(higher) BITS_6(higher), BITS_6((higher) << 4 | 6)
static const uint32_t set_bits[1 << LANES] = {BITS_7(0U), BITS_7(7U)};

/* Writes a whole vector, with the chosen lanes first, and returns how many those are. */
KERNEL_INLINE uint32_t keep_lanes(uint32_t bits, lanes values, int32_t *out) {
    const __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32((int)set_bits[bits]),
                                            _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    _mm256_storeu_si256((void *)out, _mm256_permutevar8x32_epi32((__m256i)values, order));
    return (uint32_t)__builtin_popcount(bits);
}

KERNEL_INLINE lanes last_four(lanes a) {
    return __builtin_shufflevector(a, a, 4, 5, 6, 7, 4, 5, 6, 7);
}

/* Transposes each half of four vectors. */
KERNEL_INLINE void transpose_fours(lanes *rows) {
    const lanes a = __builtin_shufflevector(rows[0], rows[1], 0, 8, 1, 9, 4, 12, 5, 13);
    const lanes b = __builtin_shufflevector(rows[0], rows[1], 2, 10, 3, 11, 6, 14, 7, 15);
    const lanes c = __builtin_shufflevector(rows[2], rows[3], 0, 8, 1, 9, 4, 12, 5, 13);
    const lanes d = __builtin_shufflevector(rows[2], rows[3], 2, 10, 3, 11, 6, 14, 7, 15);
    rows[0] = __builtin_shufflevector(a, c, 0, 1, 8, 9, 4, 5, 12, 13);
    rows[1] = __builtin_shufflevector(a, c, 2, 3, 10, 11, 6, 7, 14, 15);
    rows[2] = __builtin_shufflevector(b, d, 0, 1, 8, 9, 4, 5, 12, 13);
    rows[3] = __builtin_shufflevector(b, d, 2, 3, 10, 11, 6, 7, 14, 15);
}

/* Four words of the snapshot at a place, and then of that four places on. */
KERNEL_INLINE lanes load_fours(const rp_snapshot *snapshots, const int32_t *place, size_t word) {
    return (lanes)_mm256_loadu2_m128i((const void *)(snapshots[place[4]].words + word),
                                      (const void *)(snapshots[place[0]].words + word));
}

#include "crowd/sense.inc"
#endif
