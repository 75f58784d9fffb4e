/* The kernel for AVX-512: a row is one register. */
#include "field/kernel.h"

/* The tests define these for themselves, to run this file on emulated instructions. */
#if defined(RP_HAS_X86_KERNELS) && !defined(KERNEL_NAME)
#define KERNEL_NAME rp_kernel_avx512
#define KERNEL_TARGET "avx512f"
#include "field/kernel_x86.h"
#endif

#if defined(KERNEL_NAME)
typedef __m512i lanes;

KERNEL_INLINE lanes lanes_all(uint32_t value) { return _mm512_set1_epi32((int)value); }
KERNEL_INLINE lanes lanes_load(const uint32_t *from) { return _mm512_loadu_si512(from); }
KERNEL_INLINE void lanes_store(uint32_t *to, lanes a) { _mm512_storeu_si512(to, a); }
KERNEL_INLINE lanes lanes_add(lanes a, lanes b) { return _mm512_add_epi32(a, b); }
KERNEL_INLINE lanes lanes_sub(lanes a, lanes b) { return _mm512_sub_epi32(a, b); }
KERNEL_INLINE lanes lanes_min(lanes a, lanes b) { return _mm512_min_epu32(a, b); }
KERNEL_INLINE lanes lanes_max(lanes a, lanes b) { return _mm512_max_epu32(a, b); }
KERNEL_INLINE lanes lanes_or(lanes a, lanes b) { return _mm512_or_si512(a, b); }
KERNEL_INLINE lanes lanes_from_left(lanes a) { return _mm512_alignr_epi32(a, a, 15); }
KERNEL_INLINE lanes lanes_from_right(lanes a) { return _mm512_alignr_epi32(a, a, 1); }
KERNEL_INLINE bool lanes_any_less(lanes a, lanes b) { return _mm512_cmpgt_epi32_mask(b, a) != 0; }
KERNEL_INLINE uint32_t lanes_least(lanes a) { return _mm512_reduce_min_epu32(a); }

KERNEL_INLINE lanes lanes_widen(const uint8_t *from) {
    return _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)from));
}

KERNEL_INLINE lanes lanes_times(lanes a, uint32_t by) {
    return _mm512_mullo_epi32(a, lanes_all(by));
}

KERNEL_INLINE lanes lanes_cost(lanes a, uint32_t by, lanes open) {
    return _mm512_mask_mullo_epi32(lanes_all(RP_FAR), _mm512_test_epi32_mask(open, open), a,
                                   lanes_all(by));
}

KERNEL_INLINE lanes lanes_if_less(lanes a, lanes b, lanes then, lanes otherwise) {
    return _mm512_mask_blend_epi32(_mm512_cmpgt_epi32_mask(b, a), otherwise, then);
}

/* Interleaves each row with the one eight below. Four such perfect shuffles are a transpose. */
KERNEL_INLINE void shuffle_rows(lanes *to, const lanes *from) {
    const lanes low = _mm512_set_epi32(23, 7, 22, 6, 21, 5, 20, 4, 19, 3, 18, 2, 17, 1, 16, 0);
    const lanes high = lanes_add(low, lanes_all(8));
    KERNEL_UNROLL
    for (ptrdiff_t y = 0; y < 8; y++) {
        to[2 * y] = _mm512_permutex2var_epi32(from[y], low, from[y + 8]);
        to[2 * y + 1] = _mm512_permutex2var_epi32(from[y], high, from[y + 8]);
    }
}

KERNEL_FUNCTION void lanes_transpose(uint32_t *restrict to, const uint32_t *restrict from) {
    lanes rows[RP_TILE_SIDE], mixed[RP_TILE_SIDE];
    KERNEL_UNROLL
    for (ptrdiff_t y = 0; y < RP_TILE_SIDE; y++) rows[y] = lanes_load(from + y * RP_TILE_SIDE);
    shuffle_rows(mixed, rows);
    shuffle_rows(rows, mixed);
    shuffle_rows(mixed, rows);
    shuffle_rows(rows, mixed);
    KERNEL_UNROLL
    for (ptrdiff_t y = 0; y < RP_TILE_SIDE; y++) lanes_store(to + y * RP_TILE_SIDE, rows[y]);
}

#include "field/kernel.inc"
#endif
