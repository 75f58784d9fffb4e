/* The kernel in standard C, as loops that a compiler can vectorise for whatever it targets. */
#include "field/kernel.h"

#define KERNEL_NAME rp_kernel_plain
#define KERNEL_FUNCTION static
#define KERNEL_INLINE static inline
#define KERNEL_UNROLL

typedef struct lanes {
    uint32_t at[RP_TILE_SIDE];
} lanes;

#define RETURN_FOR_EACH_LANE(value)                                                                \
    lanes result;                                                                                  \
    for (int i = 0; i < RP_TILE_SIDE; i++) result.at[i] = (value);                                 \
    return result

KERNEL_INLINE lanes lanes_all(uint32_t value) { RETURN_FOR_EACH_LANE(value); }
KERNEL_INLINE lanes lanes_load(const uint32_t *from) { RETURN_FOR_EACH_LANE(from[i]); }
KERNEL_INLINE lanes lanes_widen(const uint8_t *from) { RETURN_FOR_EACH_LANE(from[i]); }
KERNEL_INLINE lanes lanes_add(lanes a, lanes b) { RETURN_FOR_EACH_LANE(a.at[i] + b.at[i]); }
KERNEL_INLINE lanes lanes_sub(lanes a, lanes b) { RETURN_FOR_EACH_LANE(a.at[i] - b.at[i]); }
KERNEL_INLINE lanes lanes_min(lanes a, lanes b) { RETURN_FOR_EACH_LANE(RP_MIN(a.at[i], b.at[i])); }
KERNEL_INLINE lanes lanes_max(lanes a, lanes b) { RETURN_FOR_EACH_LANE(RP_MAX(a.at[i], b.at[i])); }
KERNEL_INLINE lanes lanes_or(lanes a, lanes b) { RETURN_FOR_EACH_LANE(a.at[i] | b.at[i]); }
KERNEL_INLINE lanes lanes_times(lanes a, uint32_t by) { RETURN_FOR_EACH_LANE(a.at[i] * by); }

KERNEL_INLINE lanes lanes_from_left(lanes a) {
    RETURN_FOR_EACH_LANE(a.at[(i + RP_TILE_LAST) % RP_TILE_SIDE]);
}

KERNEL_INLINE lanes lanes_from_right(lanes a) {
    RETURN_FOR_EACH_LANE(a.at[(i + 1) % RP_TILE_SIDE]);
}

KERNEL_INLINE lanes lanes_if_less(lanes a, lanes b, lanes then, lanes otherwise) {
    RETURN_FOR_EACH_LANE(a.at[i] < b.at[i] ? then.at[i] : otherwise.at[i]);
}

KERNEL_INLINE lanes lanes_cost(lanes a, uint32_t by, lanes open) {
    RETURN_FOR_EACH_LANE(a.at[i] * by | (open.at[i] == 0 ? RP_FAR : 0));
}

KERNEL_INLINE void lanes_store(uint32_t *to, lanes a) {
    for (int i = 0; i < RP_TILE_SIDE; i++) to[i] = a.at[i];
}

KERNEL_INLINE bool lanes_any_less(lanes a, lanes b) {
    uint32_t borrows = 0;
    for (int i = 0; i < RP_TILE_SIDE; i++) borrows |= a.at[i] - b.at[i];
    return borrows > RP_FAR;
}

KERNEL_INLINE uint32_t lanes_least(lanes a) {
    uint32_t least = UINT32_MAX;
    for (int i = 0; i < RP_TILE_SIDE; i++) least = RP_MIN(least, a.at[i]);
    return least;
}

KERNEL_FUNCTION void lanes_transpose(uint32_t *restrict to, const uint32_t *restrict from) {
    for (int y = 0; y < RP_TILE_SIDE; y++)
        for (int x = 0; x < RP_TILE_SIDE; x++)
            to[y * RP_TILE_SIDE + x] = from[x * RP_TILE_SIDE + y];
}

#include "field/kernel.inc"
