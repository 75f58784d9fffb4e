#include "grid/jumps.h"

#include "base/bits.h"

enum {
    STRIDE = RP_BITS_AT_ONCE - 1, /* cells scanned at once; the other bit is the cell behind them */
    /* A diagonal run ends in a jump point of convenience after so many steps, or words scanned
     * from it. The search then goes on with it only if it leads the right way. */
    MOST_DIAGONAL_WORDS = 64,
    LONGEST_DIAGONAL = 32,
    MOST_JUMPS = 4 * (2 * LONGEST_DIAGONAL + 2),
    TICKS_PER_FAN = 8,
    TICKS_PER_NEW_JUMP = 2,
    STAMPS_PER_TICK = 8
};

void rp_jump_map_init(rp_jump_map *map, const rp_grid *grid, rp_memory *memory) {
    *map = (rp_jump_map){.grid = grid};
    rp_pages_init(&map->points, memory, sizeof(rp_jump_point));
}

void rp_jump_map_destroy(rp_jump_map *map) {
    RP_ARRAY_RELEASE(map->points.memory, map->fans);
    RP_ARRAY_RELEASE(map->points.memory, map->jumps);
    rp_pages_destroy(&map->points);
}

void rp_jump_map_clear(rp_jump_map *map) {
    rp_pages_clear(&map->points);
    map->fans.count = map->jumps.count = 0;
}

rp_jump_point *rp_jump_point_at(rp_jump_map *map, rp_cell cell) {
    rp_jump_point *point = rp_pages_find(&map->points, rp_cell_key(cell));
    if (point) return point;
    const uint32_t index = rp_pages_add(&map->points, rp_cell_key(cell));
    if (index == RP_NO_PAGE) return NULL;
    point = rp_page_at(&map->points, index);
    *point = (rp_jump_point){.cell = cell, .index = index};
    return point;
}

/* The scans for one fan. Cells count from the grid's frame. */
typedef struct scanner {
    rp_bit_lines rows, columns;
    const uint8_t *weights;
    ptrdiff_t stride;
    rp_cell least, most;
    uint32_t words, count;
    struct {
        rp_cell cell;
        unsigned arrival;
    } found[MOST_JUMPS];
} scanner;

typedef struct run {
    int32_t end; /* the last open cell */
    bool jumps;  /* there; or else it is a dead end */
} run;

/* Runs along a line until a wall beside it ends, which forces a turn, or until it is blocked. */
static inline run run_forward(const rp_bit_lines *lines, int32_t line, int32_t from,
                              uint32_t *words) {
    for (int32_t at = from;; at += STRIDE) {
        const uint64_t before = rp_bits_from(lines, line - 1, at);
        const uint64_t after = rp_bits_from(lines, line + 1, at);
        const uint64_t walls = ~rp_bits_from(lines, line, at) >> 1;
        const uint64_t turns = (before >> 1 & ~before) | (after >> 1 & ~after);
        const uint64_t stops = (walls | turns) & ((UINT64_C(1) << STRIDE) - 1);
        ++*words;
        if (stops == 0) continue;
        const int32_t bit = rp_lowest_bit(stops);
        const bool jumps = (walls >> bit & 1) == 0;
        return (run){at + bit + jumps, jumps};
    }
}

static inline run run_backward(const rp_bit_lines *lines, int32_t line, int32_t from,
                               uint32_t *words) {
    for (int32_t at = from - STRIDE;; at -= STRIDE) {
        const uint64_t before = rp_bits_from(lines, line - 1, at);
        const uint64_t after = rp_bits_from(lines, line + 1, at);
        const uint64_t walls = ~rp_bits_from(lines, line, at);
        const uint64_t turns = (before & ~before >> 1) | (after & ~after >> 1);
        const uint64_t stops = (walls | turns) & ((UINT64_C(1) << STRIDE) - 1);
        ++*words;
        if (stops == 0) continue;
        const int32_t bit = rp_highest_bit(stops);
        const bool jumps = (walls >> bit & 1) == 0;
        return (run){at + bit + !jumps, jumps};
    }
}

/* Writes the entry in any case, and keeps it or not: a branch here would be a coin toss. */
static inline void note(scanner *scan, rp_cell cell, unsigned arrival, bool keep) {
    scan->found[scan->count].cell = cell;
    scan->found[scan->count].arrival = arrival;
    scan->count += keep;
}

static inline void scan_row(scanner *scan, rp_cell from, int32_t dx) {
    const run ran = dx > 0 ? run_forward(&scan->rows, from.y, from.x, &scan->words)
                           : run_backward(&scan->rows, from.y, from.x, &scan->words);
    if (dx > 0) scan->most.x = RP_MAX(scan->most.x, ran.end);
    if (dx < 0) scan->least.x = RP_MIN(scan->least.x, ran.end);
    note(scan, (rp_cell){ran.end, from.y}, dx > 0 ? RP_EAST : RP_WEST, ran.jumps);
}

static inline void scan_column(scanner *scan, rp_cell from, int32_t dy) {
    const run ran = dy > 0 ? run_forward(&scan->columns, from.x, from.y, &scan->words)
                           : run_backward(&scan->columns, from.x, from.y, &scan->words);
    if (dy > 0) scan->most.y = RP_MAX(scan->most.y, ran.end);
    if (dy < 0) scan->least.y = RP_MIN(scan->least.y, ran.end);
    note(scan, (rp_cell){from.x, ran.end}, dy > 0 ? RP_SOUTH : RP_NORTH, ran.jumps);
}

static void scan_straight(scanner *scan, rp_cell from, unsigned way) {
    if (RP_DX[way] != 0)
        scan_row(scan, from, RP_DX[way]);
    else
        scan_column(scan, from, RP_DY[way]);
}

static inline bool can_step(const uint8_t *weight, ptrdiff_t stride, int32_t dx, int32_t dy) {
    return rp_step_cost(weight, stride, dx, dy, rp_sides_needed(RP_MOVES_8)) != 0;
}

static inline void run_diagonally(scanner *scan, rp_cell at, int32_t dx, int32_t dy) {
    const uint8_t *weight = scan->weights + at.y * scan->stride + at.x;
    const uint32_t most_words = scan->words + MOST_DIAGONAL_WORDS;
    for (int32_t steps = 1; can_step(weight, scan->stride, dx, dy); steps++) {
        at = (rp_cell){at.x + dx, at.y + dy};
        weight += dy * scan->stride + dx;
        if (steps == LONGEST_DIAGONAL || scan->words >= most_words) {
            note(scan, at, rp_direction_of(dx, dy), true);
            break;
        }
        scan_row(scan, at, dx);
        scan_column(scan, at, dy);
    }
    scan->least = (rp_cell){RP_MIN(scan->least.x, at.x), RP_MIN(scan->least.y, at.y)};
    scan->most = (rp_cell){RP_MAX(scan->most.x, at.x), RP_MAX(scan->most.y, at.y)};
}

/* Each direction gets a loop that is compiled for it. */
static void scan_diagonal(scanner *scan, rp_cell from, unsigned way) {
    switch (way) {
    case RP_SOUTH_EAST: run_diagonally(scan, from, 1, 1); break;
    case RP_SOUTH_WEST: run_diagonally(scan, from, -1, 1); break;
    case RP_NORTH_WEST: run_diagonally(scan, from, -1, -1); break;
    default: run_diagonally(scan, from, 1, -1); break;
    }
}

static unsigned turned(unsigned way, int eighths) {
    return (unsigned)((int)way + eighths + RP_DIRECTIONS) % RP_DIRECTIONS;
}

/* A bit for each direction in which a cheapest path may leave a cell. */
static unsigned ways_on(const uint8_t *weight, ptrdiff_t stride, unsigned arrival) {
    if (arrival == RP_FROM_NOWHERE) return (1U << RP_DIRECTIONS) - 1;
    unsigned ways = 1U << arrival;
    for (int side = -1; side <= 1; side += 2) {
        const unsigned behind = turned(arrival, 3 * side);
        if (rp_is_diagonal(arrival))
            ways |= 1U << turned(arrival, side);
        else if (weight[RP_DY[behind] * stride + RP_DX[behind]] == RP_BLOCKED)
            ways |= 1U << turned(arrival, side) | 1U << turned(arrival, 2 * side);
    }
    return ways;
}

static bool store_jumps(rp_jump_map *map, rp_fan *fan, rp_cell from, const scanner *scan) {
    if (scan->count > fan->room) {
        if (!RP_ARRAY_RESERVE(map->points.memory, map->jumps, map->jumps.count + scan->count))
            return false;
        fan->first = (uint32_t)map->jumps.count;
        fan->room = scan->count;
        map->jumps.count += scan->count;
    }
    const rp_rect frame = map->grid->frame;
    fan->count = scan->count;
    fan->least = (rp_cell){frame.x + scan->least.x, frame.y + scan->least.y};
    fan->most = (rp_cell){frame.x + scan->most.x, frame.y + scan->most.y};
    for (uint32_t i = 0; i < scan->count; i++) {
        const rp_cell cell = {frame.x + scan->found[i].cell.x, frame.y + scan->found[i].cell.y};
        rp_jump_point *const to = rp_jump_point_at(map, cell);
        if (!to) return false;
        const int64_t cost = rp_distance(rp_metric_of(RP_MOVES_8, 1), from, cell);
        map->jumps.items[fan->first + i] =
            (rp_jump){to, (uint32_t)cost, (uint8_t)scan->found[i].arrival};
    }
    return true;
}

static bool scan_fan(rp_jump_map *map, rp_fan *fan, rp_cell cell, uint64_t *ticks) {
    const rp_grid *const grid = map->grid;
    const rp_cell from = {cell.x - grid->frame.x, cell.y - grid->frame.y};
    scanner scan;
    scan.rows = grid->rows;
    scan.columns = grid->columns;
    scan.weights = grid->weights;
    scan.stride = grid->stride;
    scan.least = scan.most = from;
    scan.words = scan.count = 0;
    unsigned ways = ways_on(rp_weight_at(grid, cell), grid->stride, fan->arrival);
    for (; ways != 0; ways &= ways - 1) {
        const unsigned way = (unsigned)rp_lowest_bit(ways);
        (rp_is_diagonal(way) ? scan_diagonal : scan_straight)(&scan, from, way);
    }
    *ticks += TICKS_PER_FAN + 2 * scan.words / 3 + TICKS_PER_NEW_JUMP * scan.count;
    return store_jumps(map, fan, cell, &scan);
}

static bool is_current(const rp_grid *grid, const rp_fan *fan, uint64_t *ticks) {
    if (fan->checked_at == grid->clock) return true;
    if (fan->checked_at < grid->reframed_at) return false;
    const int32_t left = fan->least.x - grid->frame.x, right = fan->most.x - grid->frame.x;
    const uint32_t first = rp_stamp_index(grid, left, fan->least.y - grid->frame.y);
    const uint32_t last = rp_stamp_index(grid, right, fan->most.y - grid->frame.y);
    const uint32_t width = (uint32_t)(right / RP_TILE_SIDE - left / RP_TILE_SIDE) + 1;
    for (uint32_t row = first; row <= last; row += grid->stamp_stride) {
        uint64_t latest = 0;
        for (uint32_t i = row; i < row + width; i++) latest = RP_MAX(latest, grid->stamps[i]);
        *ticks += 1 + width / STAMPS_PER_TICK;
        if (latest > fan->checked_at) return false;
    }
    return true;
}

static inline rp_fan *find_fan(const rp_jump_map *map, const rp_jump_point *point) {
    for (uint32_t link = point->first_fan; link != 0; link = map->fans.items[link - 1].next)
        if (map->fans.items[link - 1].arrival == point->arrival) return &map->fans.items[link - 1];
    return NULL;
}

const rp_fan *rp_known_fan(rp_jump_map *map, const rp_jump_point *point, uint64_t *ticks) {
    rp_fan *const fan = find_fan(map, point);
    if (!fan || !is_current(map->grid, fan, ticks)) return NULL;
    fan->checked_at = map->grid->clock;
    return fan;
}

const rp_fan *rp_scan_fan(rp_jump_map *map, rp_jump_point *point, uint64_t *ticks) {
    rp_fan *fan = find_fan(map, point);
    if (!fan) {
        const rp_fan blank = {.next = point->first_fan, .arrival = point->arrival};
        if (!RP_ARRAY_PUSH(map->points.memory, map->fans, blank)) return NULL;
        point->first_fan = (uint32_t)map->fans.count;
        fan = &map->fans.items[point->first_fan - 1];
    }
    fan->checked_at = map->grid->clock;
    return scan_fan(map, fan, point->cell, ticks) ? fan : NULL;
}

static bool line_is_open(const rp_bit_lines *lines, int32_t line, int32_t a, int32_t b) {
    const int32_t last = RP_MAX(a, b);
    for (int32_t at = RP_MIN(a, b); at <= last; at += RP_BITS_AT_ONCE) {
        const int32_t count = RP_MIN(last - at + 1, RP_BITS_AT_ONCE);
        if (~rp_bits_from(lines, line, at) & ((UINT64_C(1) << count) - 1)) return false;
    }
    return true;
}

bool rp_jump_is_clear(const rp_grid *grid, rp_cell from, rp_cell to) {
    const int32_t dx = rp_sign(to.x - from.x), dy = rp_sign(to.y - from.y);
    const int32_t steps = RP_MIN(rp_gap(from.x, to.x), rp_gap(from.y, to.y));
    const rp_cell bend = {from.x + dx * steps - grid->frame.x, from.y + dy * steps - grid->frame.y};
    const rp_cell end = {to.x - grid->frame.x, to.y - grid->frame.y};
    if (bend.y == end.y ? !line_is_open(&grid->rows, bend.y, bend.x, end.x)
                        : !line_is_open(&grid->columns, bend.x, bend.y, end.y))
        return false;
    const uint8_t *weight = rp_weight_at(grid, from);
    for (int32_t i = 0; i < steps; i++, weight += dy * grid->stride + dx)
        if (!can_step(weight, grid->stride, dx, dy)) return false;
    return true;
}
