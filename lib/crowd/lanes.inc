/* Arithmetic on vectors of 32-bit lanes, over the few primitives that each sense_*.c defines. A
 * mask has all or none of each lane's bits. */

typedef uint32_t unsigned_lanes [[gnu::vector_size(4 * LANES)]];

KERNEL_INLINE lanes all(int32_t value) { return (lanes){} + value; }
KERNEL_INLINE lanes between(lanes a, int32_t low, int32_t high) {
    return least(most(a, all(low)), all(high));
}
KERNEL_INLINE lanes fraction(lanes a) { return between(a, 0, RP_ONE); }
KERNEL_INLINE lanes times(lanes a, lanes b) { return a * b >> RP_ONE_BITS; }
KERNEL_INLINE lanes negated_where(lanes mask, lanes a) { return (a ^ mask) - mask; }
KERNEL_INLINE lanes low_half(lanes a) { return (lanes)((unsigned_lanes)a << 16) >> 16; }
KERNEL_INLINE lanes high_half(lanes a) { return a >> 16; }

KERNEL_INLINE lanes dot(lanes ax, lanes ay, lanes bx, lanes by) {
    return (ax * bx + ay * by) >> RP_ONE_BITS;
}

/* Within 1.3% of a vector's length. */
KERNEL_INLINE lanes length(lanes x, lanes y) {
    const lanes a = magnitude(x), b = magnitude(y), longer = most(a, b), shorter = least(a, b);
    return most(longer + (shorter * 5 >> 5), (longer * 108 + shorter * 71) >> 7);
}

KERNEL_INLINE lanes load(const int32_t *from) {
    lanes values;
    memcpy(&values, from, sizeof values);
    return values;
}

/* Turns the snapshots at some places into a vector for each word. */
KERNEL_INLINE void gather(const rp_snapshot *snapshots, const int32_t *places, lanes *words) {
    for (size_t word = 0; word < RP_SNAPSHOT_WORDS; word += 4) {
        for (size_t i = 0; i < 4; i++) words[word + i] = load_fours(snapshots, places + i, word);
        transpose_fours(words + word);
    }
}

KERNEL_INLINE lanes add(lanes a, lanes b) { return a + b; }

/* Combines the lanes of each of four vectors. */
#define FOLD(results, combine, a, b, c, d)                                                         \
    do {                                                                                           \
        lanes rows_[] = {a, b, c, d};                                                              \
        transpose_fours(rows_);                                                                    \
        const lanes fours_ = combine(combine(rows_[0], rows_[1]), combine(rows_[2], rows_[3]));    \
        const lanes whole_ = LANES == 4 ? fours_ : combine(fours_, last_four(fours_));             \
        memcpy(results, &whole_, 4 * sizeof(int32_t));                                             \
    } while (0)

KERNEL_INLINE lanes lane_numbers() {
    static const int32_t numbers[RP_MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return load(numbers);
}
