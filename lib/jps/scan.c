/* A cheapest path leaves a jump point into one or two quadrants. A quadrant is scanned along its
 * diagonal, and from each cell of that along the row and the column, a band of lines at a time. */
#include "jps/scan.h"

#include "base/bits.h"
#include "base/processor.h"

/* Whatever takes a vector is inlined, so it does not matter how one would be passed. */
#pragma GCC diagnostic ignored "-Wpsabi"
#if defined(__OPTIMIZE_SIZE__) && !defined(RP_HAS_X86_KERNELS)
#define INLINE static /* firmware keeps one copy for all headings */
#else
#define INLINE [[gnu::always_inline]] static inline
#endif

enum { BAND = RP_LINES_IN_BAND, LAST_BIT = RP_BITS_AT_ONCE - 1 };

static_assert(BAND - RP_SPARE_LINES <= 0);

/* A word from each line of a band. */
typedef uint64_t band [[gnu::vector_size(BAND * sizeof(uint64_t))]];

static inline bool is_open(const rp_bit_lines *lines, int32_t line, int32_t bit) {
    return *rp_word_with(lines, line, bit) >> rp_place_in_word(bit) & 1;
}

INLINE band band_at(const uint64_t *words) {
    band loaded;
    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

INLINE bool any_bit(band words) { return (words[0] | words[1] | words[2] | words[3]) != 0; }

/* All ones for each word that is zero. SSE2 cannot compare them. */
INLINE band where_zero(band words) { return -((~words & (words - 1)) >> LAST_BIT); }

/* The heading of some runs, and so of a quadrant. Each field is 1 or -1, and each function that
 * takes one is compiled for constant values. */
typedef struct heading {
    int32_t along, across; /* the lines */
} heading;

/* How far along the diagonal lies the cell from which a band's line is scanned. */
INLINE int32_t step_of(int32_t lane, heading way) {
    return way.across > 0 ? lane : BAND - 1 - lane;
}

/* These take bits in the order in which a run passes them. `on` moves them further along a word,
 * and `carried` gives those that this moves into the next word. */
INLINE uint32_t place_of(int32_t bit, heading way) {
    return way.along > 0 ? rp_place_in_word(bit) : LAST_BIT - rp_place_in_word(bit);
}

INLINE band on(band bits, uint32_t cells, heading way) {
    return way.along > 0 ? bits << cells : bits >> cells;
}

INLINE band carried(band bits, uint32_t cells, heading way) {
    return way.along > 0 ? bits >> 1 >> (LAST_BIT - cells) : bits << 1 << (LAST_BIT - cells);
}

INLINE int32_t first_bit(uint64_t bits, heading way) {
    return way.along > 0 ? rp_lowest_bit(bits) : rp_highest_bit(bits);
}

/* In each line of a band that begins a word, the bit of its cell on the diagonal. */
INLINE band diagonal_bits(heading way) {
    const band steps = way.across > 0 ? (band){1, 2, 4, 8} : (band){8, 4, 2, 1};
    const band mirrored = way.across > 0 ? (band){8, 4, 2, 1} : (band){1, 2, 4, 8};
    return way.along > 0 ? steps : mirrored << (RP_BITS_AT_ONCE - BAND);
}

/* Not zero in each line where one of the `turns` comes before any of the `walls`. */
INLINE band turns_first(band turns, band walls, heading way) {
    if (way.along > 0) return turns & (walls - 1);
    return (turns | (~(turns | walls) & (walls - turns))) >> LAST_BIT;
}

/* The furthest bit that is the first of a line, among the lines that have any. */
INLINE int32_t furthest_first_bit(band bits, heading way) {
    const band lowest = bits & -bits, less = bits - 1;
    return rp_highest_bit(way.along > 0
                              ? lowest[0] | lowest[1] | lowest[2] | lowest[3]
                              : RP_MIN(RP_MIN(less[0], less[1]), RP_MIN(less[2], less[3])) + 1);
}

/* Runs along each `wanted` row or column of a band until it is blocked, or a wall beside it ends.
 * That forces a turn, and is listed as a jump. Returns where along its line the longest run
 * stopped. */
INLINE int32_t scan_band(const rp_grid *grid, rp_cell at, bool rows, heading way, band wanted,
                         rp_scan *scan) {
    const rp_bit_lines *const lines = rows ? &grid->rows : &grid->columns;
    const int32_t top = (rows ? at.y : at.x) - step_of(0, way), from = rows ? at.x : at.y;
    const uint64_t *words = rp_word_with(lines, top, from);
    const uint32_t place = place_of(from, way);
    const band start = diagonal_bits(way);
    const band behind = way.along > 0 ? start | (start - 1) : -start;
    band ahead = on(~behind, place, way) & wanted, next_ahead = ~carried(behind, place, way);
    band running = wanted, last_left = {}, last_right = {};
    for (int32_t base = rp_round_down(from, RP_BITS_AT_ONCE);;
         base += way.along * RP_BITS_AT_ONCE) {
        const band left = band_at(words - 1), open = band_at(words), right = band_at(words + 1);
        const band wall_ends = (left & ~(on(left, 1, way) | carried(last_left, 1, way))) |
                               (right & ~(on(right, 1, way) | carried(last_right, 1, way)));
        const band walls = ~open & ahead, turns = wall_ends & open & ahead, stops = walls | turns;
        const band jumps = turns_first(turns, walls, way);
        if (any_bit(jumps))
            for (int32_t lane = 0; lane < BAND; lane++) {
                /* Each end is written, and kept or not: a branch would be a coin toss. */
                const int32_t end =
                    base +
                    first_bit(turns[lane] | (way.along > 0 ? UINT64_C(1) << LAST_BIT : 1), way);
                scan->ends[scan->count] =
                    rows ? (rp_cell){end, top + lane} : (rp_cell){top + lane, end};
                scan->count += jumps[lane] != 0;
            }
        scan->windows++;
        running &= where_zero(stops);
        if (!any_bit(running)) return any_bit(stops) ? base + furthest_first_bit(stops, way) : from;
        ahead = running & next_ahead;
        next_ahead = ~(band){};
        last_left = left;
        last_right = right;
        words += way.along * lines->stride;
    }
}

/* How many diagonal steps, up to BAND, can be taken. Each needs a square of four open cells. */
INLINE int32_t steps_in_band(const rp_bit_lines *rows, rp_cell from, heading way) {
    const uint64_t *const words = rp_word_with(rows, from.y - step_of(0, way), from.x);
    const uint32_t place = place_of(from.x, way);
    const band pairs = diagonal_bits(way) | on(diagonal_bits(way), 1, way);
    band shut = on(pairs, place, way) & ~(band_at(words) & band_at(words + way.across));
    if (place >= RP_BITS_AT_ONCE - BAND) {
        const uint64_t *const next = words + way.along * rows->stride;
        shut |= carried(pairs, place, way) & ~(band_at(next) & band_at(next + way.across));
    }
    if (!any_bit(shut)) return BAND;
    const band stops = ~where_zero(shut) & diagonal_bits((heading){1, way.across});
    return rp_lowest_bit(stops[0] | stops[1] | stops[2] | stops[3]);
}

/* The lines of a band that begin from `first` to `last` steps along the diagonal. */
INLINE band lines_between(int32_t first, int32_t last, heading way) {
    const band steps = {(uint64_t)step_of(0, way), (uint64_t)step_of(1, way),
                        (uint64_t)step_of(2, way), (uint64_t)step_of(3, way)};
    return (((steps - (uint64_t)first) | ((uint64_t)last - steps)) >> LAST_BIT) - 1;
}

static inline void widen_box(rp_scan *scan, rp_cell cell) {
    scan->least = (rp_cell){RP_MIN(scan->least.x, cell.x), RP_MIN(scan->least.y, cell.y)};
    scan->most = (rp_cell){RP_MAX(scan->most.x, cell.x), RP_MAX(scan->most.y, cell.y)};
}

static inline int32_t further(int32_t a, int32_t b, int32_t step) {
    return step > 0 ? RP_MAX(a, b) : RP_MIN(a, b);
}

typedef struct quadrant {
    rp_cell from;
    bool skips_row, skips_column; /* through `from`, which another quadrant has scanned */
    uint32_t most_windows;
} quadrant;

INLINE void scan_quadrant(const rp_grid *grid, quadrant part, int32_t dx, int32_t dy,
                          rp_scan *scan) {
    const heading by_rows = {dx, dy}, by_columns = {dy, dx};
    const uint32_t last_window = scan->windows + part.most_windows;
    rp_cell furthest = part.from;
    band rows = lines_between(part.skips_row, BAND, by_rows),
         columns = lines_between(part.skips_column, BAND, by_columns);
    for (rp_cell at = part.from;; rows = columns = ~(band){}) {
        const int32_t steps = steps_in_band(&grid->rows, at, by_rows);
        if (steps < BAND) {
            rows &= lines_between(0, steps, by_rows);
            columns &= lines_between(0, steps, by_columns);
        }
        const int32_t across = scan_band(grid, at, true, by_rows, rows, scan);
        const int32_t down = scan_band(grid, at, false, by_columns, columns, scan);
        furthest = (rp_cell){further(furthest.x, across, dx), further(furthest.y, down, dy)};
        if (steps < BAND) break;
        at = (rp_cell){at.x + dx * BAND, at.y + dy * BAND};
        if (scan->windows >= last_window || scan->count >= RP_JUMPS_AIMED_AT) {
            scan->ends[scan->count++] = at;
            furthest = (rp_cell){further(furthest.x, at.x, dx), further(furthest.y, at.y, dy)};
            break;
        }
    }
    widen_box(scan, furthest);
}

static unsigned turned(unsigned direction, int eighths) {
    return (unsigned)((int)direction + eighths + RP_DIRECTIONS) % RP_DIRECTIONS;
}

/* A bit for the diagonal of each quadrant into which a cheapest path may leave a jump point. */
static inline unsigned onward_quadrants(const rp_grid *grid, rp_cell cell, unsigned arrival) {
    if (arrival == RP_FROM_NOWHERE)
        return 1U << RP_SOUTH_EAST | 1U << RP_SOUTH_WEST | 1U << RP_NORTH_WEST |
               1U << RP_NORTH_EAST;
    if (rp_is_diagonal(arrival)) return 1U << arrival;
    unsigned quadrants = 0;
    for (int side = -1; side <= 1; side += 2) {
        const rp_cell behind = rp_neighbour(cell, turned(arrival, 3 * side));
        const rp_cell beside = rp_neighbour(cell, turned(arrival, 2 * side));
        const bool wall_ends =
            !is_open(&grid->rows, behind.y, behind.x) && is_open(&grid->rows, beside.y, beside.x);
        quadrants |= (unsigned)wall_ends << turned(arrival, side);
    }
    return quadrants;
}

INLINE void scan_jumps(const rp_grid *grid, rp_cell from, unsigned arrival, uint32_t most_windows,
                       rp_scan *restrict scan) {
    const rp_cell at = rp_from_frame(grid, from);
    scan->least = scan->most = at;
    scan->windows = scan->count = 0;
    const unsigned quadrants = onward_quadrants(grid, at, arrival);
    const bool south_east = quadrants >> RP_SOUTH_EAST & 1,
               south_west = quadrants >> RP_SOUTH_WEST & 1;
    const bool north_west = quadrants >> RP_NORTH_WEST & 1,
               north_east = quadrants >> RP_NORTH_EAST & 1;
    if (south_east) scan_quadrant(grid, (quadrant){at, false, false, most_windows}, 1, 1, scan);
    if (south_west)
        scan_quadrant(grid, (quadrant){at, false, south_east, most_windows}, -1, 1, scan);
    if (north_west)
        scan_quadrant(grid, (quadrant){at, south_west, false, most_windows}, -1, -1, scan);
    if (north_east)
        scan_quadrant(grid, (quadrant){at, south_east, north_west, most_windows}, 1, -1, scan);
}

INLINE bool diagonal_is_open(const rp_bit_lines *rows, rp_cell at, heading way, int32_t steps) {
    for (; steps > 0; steps -= BAND) {
        const int32_t open = steps_in_band(rows, at, way);
        if (open < BAND) return open >= steps;
        at = (rp_cell){at.x + way.along * BAND, at.y + way.across * BAND};
    }
    return true;
}

INLINE bool jump_is_clear(const rp_grid *grid, rp_cell from, rp_cell to) {
    const rp_cell first = rp_from_frame(grid, from), last = rp_from_frame(grid, to);
    const rp_cell step = {rp_sign(to.x - from.x), rp_sign(to.y - from.y)};
    const int32_t steps = RP_MIN(rp_gap(from.x, to.x), rp_gap(from.y, to.y));
    const rp_cell bend = {first.x + step.x * steps, first.y + step.y * steps};
    const bool across = bend.y == last.y;
    const int32_t one = across ? bend.x : bend.y, other = across ? last.x : last.y;
    if (!rp_run_is_open(across ? &grid->rows : &grid->columns, across ? last.y : last.x,
                        RP_MIN(one, other), RP_MAX(one, other)))
        return false;
    if (step.y > 0)
        return step.x > 0 ? diagonal_is_open(&grid->rows, first, (heading){1, 1}, steps)
                          : diagonal_is_open(&grid->rows, first, (heading){-1, 1}, steps);
    return step.x > 0 ? diagonal_is_open(&grid->rows, first, (heading){1, -1}, steps)
                      : diagonal_is_open(&grid->rows, first, (heading){-1, -1}, steps);
}

RP_WITH_AVX2 static void scan_jumps_with_avx2(const rp_grid *grid, rp_cell from, unsigned arrival,
                                              uint32_t most_windows, rp_scan *scan) {
    scan_jumps(grid, from, arrival, most_windows, scan);
}

RP_WITH_AVX2 static bool jump_is_clear_with_avx2(const rp_grid *grid, rp_cell from, rp_cell to) {
    return jump_is_clear(grid, from, to);
}

void rp_scan_jumps(const rp_grid *grid, rp_cell from, unsigned arrival, uint32_t most_windows,
                   rp_scan *scan) {
    if (rp_has_avx2(grid->kernel))
        scan_jumps_with_avx2(grid, from, arrival, most_windows, scan);
    else
        scan_jumps(grid, from, arrival, most_windows, scan);
}

bool rp_jump_is_clear(const rp_grid *grid, rp_cell from, rp_cell to) {
    return rp_has_avx2(grid->kernel) ? jump_is_clear_with_avx2(grid, from, to)
                                     : jump_is_clear(grid, from, to);
}
