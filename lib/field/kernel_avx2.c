/* The kernel for AVX2: a row is two registers. */
#include "field/kernel.h"

#if defined(RP_HAS_X86_KERNELS)
#define KERNEL_NAME rp_kernel_avx2
#define KERNEL_TARGET "avx2"
#include "field/kernel_x86.h"

typedef struct lanes {
    __m256i low, high;
} lanes;

#define BOTH_HALVES(operation, a, b)                                                               \
    (lanes) { operation((a).low, (b).low), operation((a).high, (b).high) }

KERNEL_INLINE __m256i load_half(const uint32_t *from) {
    return _mm256_loadu_si256((const void *)from);
}

KERNEL_INLINE lanes lanes_all(uint32_t value) {
    return (lanes){_mm256_set1_epi32((int)value), _mm256_set1_epi32((int)value)};
}

KERNEL_INLINE lanes lanes_load(const uint32_t *from) {
    return (lanes){load_half(from), load_half(from + 8)};
}

KERNEL_INLINE lanes lanes_widen(const uint8_t *from) {
    return (lanes){_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from)),
                   _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)(from + 8)))};
}

KERNEL_INLINE void lanes_store(uint32_t *to, lanes a) {
    _mm256_storeu_si256((void *)to, a.low);
    _mm256_storeu_si256((void *)(to + 8), a.high);
}

KERNEL_INLINE lanes lanes_add(lanes a, lanes b) { return BOTH_HALVES(_mm256_add_epi32, a, b); }
KERNEL_INLINE lanes lanes_sub(lanes a, lanes b) { return BOTH_HALVES(_mm256_sub_epi32, a, b); }
KERNEL_INLINE lanes lanes_min(lanes a, lanes b) { return BOTH_HALVES(_mm256_min_epu32, a, b); }
KERNEL_INLINE lanes lanes_max(lanes a, lanes b) { return BOTH_HALVES(_mm256_max_epu32, a, b); }
KERNEL_INLINE lanes lanes_or(lanes a, lanes b) { return BOTH_HALVES(_mm256_or_si256, a, b); }

KERNEL_INLINE lanes lanes_times(lanes a, uint32_t by) {
    return BOTH_HALVES(_mm256_mullo_epi32, a, lanes_all(by));
}

KERNEL_INLINE lanes lanes_cost(lanes a, uint32_t by, lanes open) {
    const lanes shut = BOTH_HALVES(_mm256_cmpeq_epi32, open, lanes_all(0));
    const lanes far = {_mm256_srli_epi32(shut.low, 1), _mm256_srli_epi32(shut.high, 1)};
    const lanes product = BOTH_HALVES(_mm256_madd_epi16, a, lanes_all(by));
    return BOTH_HALVES(_mm256_or_si256, product, far);
}

/* The ring turned by four lanes. AVX2 shifts only within 128 bits, so both shifts start from it. */
KERNEL_INLINE lanes quarter_turn(lanes a) {
    return (lanes){_mm256_permute2x128_si256(a.low, a.high, 0x21),
                   _mm256_permute2x128_si256(a.low, a.high, 0x03)};
}

KERNEL_INLINE lanes lanes_from_left(lanes a) {
    const lanes turned = quarter_turn(a);
    return (lanes){_mm256_alignr_epi8(a.low, turned.high, 12),
                   _mm256_alignr_epi8(a.high, turned.low, 12)};
}

KERNEL_INLINE lanes lanes_from_right(lanes a) {
    const lanes turned = quarter_turn(a);
    return (lanes){_mm256_alignr_epi8(turned.low, a.low, 4),
                   _mm256_alignr_epi8(turned.high, a.high, 4)};
}

KERNEL_INLINE lanes lanes_if_less(lanes a, lanes b, lanes then, lanes otherwise) {
    const lanes less = BOTH_HALVES(_mm256_cmpgt_epi32, b, a);
    return (lanes){_mm256_blendv_epi8(otherwise.low, then.low, less.low),
                   _mm256_blendv_epi8(otherwise.high, then.high, less.high)};
}

KERNEL_INLINE bool lanes_any_less(lanes a, lanes b) {
    const lanes less = BOTH_HALVES(_mm256_cmpgt_epi32, b, a);
    return _mm256_movemask_epi8(_mm256_or_si256(less.low, less.high)) != 0;
}

KERNEL_INLINE uint32_t lanes_least(lanes a) {
    const __m256i eight = _mm256_min_epu32(a.low, a.high);
    const __m128i four =
        _mm_min_epu32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    const __m128i two = _mm_min_epu32(four, _mm_shuffle_epi32(four, 0x4e));
    return (uint32_t)_mm_cvtsi128_si32(_mm_min_epu32(two, _mm_shuffle_epi32(two, 0xb1)));
}

/* Four columns of eight rows become four half rows. The loads do the crossing of 128 bits. */
KERNEL_INLINE void transpose_strip(uint32_t *to, const uint32_t *from) {
    const ptrdiff_t side = RP_TILE_SIDE;
    __m256i in[4];
    KERNEL_UNROLL
    for (ptrdiff_t y = 0; y < 4; y++)
        in[y] = _mm256_inserti128_si256(
            _mm256_castsi128_si256(_mm_loadu_si128((const void *)(from + y * side))),
            _mm_loadu_si128((const void *)(from + (y + 4) * side)), 1);
    const __m256i a = _mm256_unpacklo_epi32(in[0], in[1]), b = _mm256_unpacklo_epi32(in[2], in[3]);
    const __m256i c = _mm256_unpackhi_epi32(in[0], in[1]), d = _mm256_unpackhi_epi32(in[2], in[3]);
    _mm256_storeu_si256((void *)to, _mm256_unpacklo_epi64(a, b));
    _mm256_storeu_si256((void *)(to + side), _mm256_unpackhi_epi64(a, b));
    _mm256_storeu_si256((void *)(to + 2 * side), _mm256_unpacklo_epi64(c, d));
    _mm256_storeu_si256((void *)(to + 3 * side), _mm256_unpackhi_epi64(c, d));
}

KERNEL_FUNCTION void lanes_transpose(uint32_t *restrict to, const uint32_t *restrict from) {
    KERNEL_UNROLL
    for (ptrdiff_t x = 0; x < RP_TILE_SIDE; x += 4) {
        transpose_strip(to + x * RP_TILE_SIDE, from + x);
        transpose_strip(to + x * RP_TILE_SIDE + 8, from + x + RP_TILE_CELLS / 2);
    }
}

#include "field/kernel.inc"
#endif
