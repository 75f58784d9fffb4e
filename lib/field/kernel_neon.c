/* The kernel for 64-bit ARM: a row is four registers. */
#include "field/kernel.h"

/* The tests define these for themselves, to run this file on emulated instructions. */
#if defined(RP_HAS_NEON_KERNEL) && !defined(KERNEL_NAME)
#include <arm_neon.h>

#define KERNEL_NAME rp_kernel_neon
#define KERNEL_FUNCTION [[gnu::noinline]] static
#define KERNEL_INLINE [[gnu::always_inline]] static inline
#define KERNEL_UNROLL _Pragma("GCC unroll 18")
#endif

#if defined(KERNEL_NAME)
typedef struct lanes {
    uint32x4_t a, b, c, d;
} lanes;

#define EACH_QUARTER(operation, x, y)                                                              \
    (lanes) {                                                                                      \
        operation((x).a, (y).a), operation((x).b, (y).b), operation((x).c, (y).c),                 \
            operation((x).d, (y).d)                                                                \
    }

KERNEL_INLINE lanes lanes_all(uint32_t value) {
    const uint32x4_t four = vdupq_n_u32(value);
    return (lanes){four, four, four, four};
}

KERNEL_INLINE lanes lanes_load(const uint32_t *from) {
    return (lanes){vld1q_u32(from), vld1q_u32(from + 4), vld1q_u32(from + 8), vld1q_u32(from + 12)};
}

KERNEL_INLINE lanes lanes_widen(const uint8_t *from) {
    const uint16x8_t low = vmovl_u8(vld1_u8(from)), high = vmovl_u8(vld1_u8(from + 8));
    return (lanes){vmovl_u16(vget_low_u16(low)), vmovl_u16(vget_high_u16(low)),
                   vmovl_u16(vget_low_u16(high)), vmovl_u16(vget_high_u16(high))};
}

KERNEL_INLINE void lanes_store(uint32_t *to, lanes x) {
    vst1q_u32(to, x.a);
    vst1q_u32(to + 4, x.b);
    vst1q_u32(to + 8, x.c);
    vst1q_u32(to + 12, x.d);
}

KERNEL_INLINE lanes lanes_add(lanes x, lanes y) { return EACH_QUARTER(vaddq_u32, x, y); }
KERNEL_INLINE lanes lanes_sub(lanes x, lanes y) { return EACH_QUARTER(vsubq_u32, x, y); }
KERNEL_INLINE lanes lanes_min(lanes x, lanes y) { return EACH_QUARTER(vminq_u32, x, y); }
KERNEL_INLINE lanes lanes_max(lanes x, lanes y) { return EACH_QUARTER(vmaxq_u32, x, y); }
KERNEL_INLINE lanes lanes_or(lanes x, lanes y) { return EACH_QUARTER(vorrq_u32, x, y); }

KERNEL_INLINE lanes lanes_times(lanes x, uint32_t by) {
    return EACH_QUARTER(vmulq_u32, x, lanes_all(by));
}

KERNEL_INLINE lanes lanes_from_left(lanes x) {
    return (lanes){vextq_u32(x.d, x.a, 3), vextq_u32(x.a, x.b, 3), vextq_u32(x.b, x.c, 3),
                   vextq_u32(x.c, x.d, 3)};
}

KERNEL_INLINE lanes lanes_from_right(lanes x) {
    return (lanes){vextq_u32(x.a, x.b, 1), vextq_u32(x.b, x.c, 1), vextq_u32(x.c, x.d, 1),
                   vextq_u32(x.d, x.a, 1)};
}

KERNEL_INLINE lanes lanes_if_less(lanes x, lanes y, lanes then, lanes otherwise) {
    const lanes less = EACH_QUARTER(vcltq_u32, x, y);
    return (lanes){vbslq_u32(less.a, then.a, otherwise.a), vbslq_u32(less.b, then.b, otherwise.b),
                   vbslq_u32(less.c, then.c, otherwise.c), vbslq_u32(less.d, then.d, otherwise.d)};
}

KERNEL_INLINE lanes lanes_cost(lanes x, uint32_t by, lanes open) {
    return lanes_if_less(lanes_all(0), open, lanes_times(x, by), lanes_all(RP_FAR));
}

KERNEL_INLINE bool lanes_any_less(lanes x, lanes y) {
    const lanes less = EACH_QUARTER(vcltq_u32, x, y);
    return vmaxvq_u32(vorrq_u32(vorrq_u32(less.a, less.b), vorrq_u32(less.c, less.d))) != 0;
}

KERNEL_INLINE uint32_t lanes_least(lanes x) {
    return vminvq_u32(vminq_u32(vminq_u32(x.a, x.b), vminq_u32(x.c, x.d)));
}

/* Four by four cells, as two perfect shuffles. */
KERNEL_INLINE void transpose_square(uint32_t *to, const uint32_t *from) {
    const ptrdiff_t side = RP_TILE_SIDE;
    const lanes in = {vld1q_u32(from), vld1q_u32(from + side), vld1q_u32(from + 2 * side),
                      vld1q_u32(from + 3 * side)};
    const lanes mixed = {vzip1q_u32(in.a, in.c), vzip2q_u32(in.a, in.c), vzip1q_u32(in.b, in.d),
                         vzip2q_u32(in.b, in.d)};
    vst1q_u32(to, vzip1q_u32(mixed.a, mixed.c));
    vst1q_u32(to + side, vzip2q_u32(mixed.a, mixed.c));
    vst1q_u32(to + 2 * side, vzip1q_u32(mixed.b, mixed.d));
    vst1q_u32(to + 3 * side, vzip2q_u32(mixed.b, mixed.d));
}

KERNEL_FUNCTION void lanes_transpose(uint32_t *restrict to, const uint32_t *restrict from) {
    for (ptrdiff_t y = 0; y < RP_TILE_SIDE; y += 4) {
        KERNEL_UNROLL
        for (ptrdiff_t x = 0; x < RP_TILE_SIDE; x += 4)
            transpose_square(to + y * RP_TILE_SIDE + x, from + x * RP_TILE_SIDE + y);
    }
}

#include "field/kernel.inc"
#endif
