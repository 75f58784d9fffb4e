#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE
#include <simde/x86/avx512.h>

#include <stdint.h>

/* SIMDe 0.7 lacks these three. */
typedef union emulated_lanes {
    __m512i vector;
    __m128i first_quarter;
    uint32_t at[16];
    uint8_t bytes[64];
} emulated_lanes;

static __m512i align_right(__m512i high, __m512i low, int count) {
    const emulated_lanes both[2] = {{low}, {high}};
    emulated_lanes result;
    for (int i = 0; i < 16; i++) result.at[i] = both[(i + count) / 16].at[(i + count) % 16];
    return result.vector;
}

static __m512i widen_bytes(__m128i bytes) {
    const emulated_lanes from = {.first_quarter = bytes};
    emulated_lanes result;
    for (int i = 0; i < 16; i++) result.at[i] = from.bytes[i];
    return result.vector;
}

static uint32_t least_lane(__m512i vector) {
    const emulated_lanes from = {vector};
    uint32_t least = UINT32_MAX;
    for (int i = 0; i < 16; i++) least = from.at[i] < least ? from.at[i] : least;
    return least;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#undef _mm512_alignr_epi32
#undef _mm512_cvtepu8_epi32
#undef _mm512_reduce_min_epu32
#define _mm512_alignr_epi32 align_right
#define _mm512_cvtepu8_epi32 widen_bytes
#define _mm512_reduce_min_epu32 least_lane
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#define KERNEL_NAME emulated_avx512
#define KERNEL_FUNCTION static
#define KERNEL_INLINE static
#define KERNEL_UNROLL

#include "field/kernel_avx512.c"
