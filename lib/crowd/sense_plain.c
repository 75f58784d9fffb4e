/* Sensing in 128 bits, which the compiler makes NEON or SSE2 of, or else plain code. */
#include "crowd/sense.h"

#define KERNEL_NAME rp_crowd_kernel_plain
#define KERNEL_FUNCTION static
#define KERNEL_INLINE [[gnu::always_inline]] static inline

enum { LANES = 4 };
typedef int32_t lanes [[gnu::vector_size(4 * LANES)]];

KERNEL_INLINE lanes least(lanes a, lanes b) { return b ^ ((a ^ b) & (a < b)); }
KERNEL_INLINE lanes most(lanes a, lanes b) { return a ^ ((a ^ b) & (a < b)); }
KERNEL_INLINE lanes magnitude(lanes a) { return (a ^ (a < 0)) - (a < 0); }
KERNEL_INLINE uint32_t bits_of(lanes mask) {
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}

KERNEL_INLINE uint32_t keep_lanes(uint32_t bits, lanes values, int32_t *out) {
    uint32_t count = 0;
    for (int lane = 0; lane < LANES; lane++) {
        out[count] = values[lane];
        count += bits >> lane & 1;
    }
    return count;
}

KERNEL_INLINE lanes last_four(lanes a) { return a; }

KERNEL_INLINE void transpose_fours(lanes *rows) {
    const lanes a = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
    const lanes b = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    const lanes c = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
    const lanes d = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = __builtin_shufflevector(a, c, 0, 1, 4, 5);
    rows[1] = __builtin_shufflevector(a, c, 2, 3, 6, 7);
    rows[2] = __builtin_shufflevector(b, d, 0, 1, 4, 5);
    rows[3] = __builtin_shufflevector(b, d, 2, 3, 6, 7);
}

KERNEL_INLINE lanes load_fours(const rp_snapshot *snapshots, const int32_t *place, size_t word) {
    lanes values;
    memcpy(&values, snapshots[*place].words + word, sizeof values);
    return values;
}

#include "crowd/sense.inc"
