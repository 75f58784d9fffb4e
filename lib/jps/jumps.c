#include "jps/jumps.h"

#include "base/bits.h"

enum {
    STRIDE = 56, /* bits from one word of a scan to the next, so that a cell behind them is in it */
    MOST_JUMPS = 128, /* in a fan; more cuts fewer diagonals short, and takes more stack */
    WORK_PER_FAN = 8,
    WORK_PER_NEW_JUMP = 2,
    STAMPS_PER_WORK = 8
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
    if (index == RP_NO_PAGE) return nullptr;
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
    uint32_t words, words_per_diagonal, count;
    struct {
        rp_cell cell;
        unsigned arrival;
    } found[MOST_JUMPS + 2 * RP_DIRECTIONS];
} scanner;

typedef struct run {
    int32_t stop;
    bool jumps; /* there; or else that cell is blocked */
} run;

/* Runs along a line until a wall beside it ends, which forces a turn, or until it is blocked. */
static inline run run_forward(const uint8_t *line, ptrdiff_t stride, int32_t from,
                              uint32_t *words) {
    const uint8_t *at = line + (uint32_t)from / 8;
    for (uint64_t ahead = ~UINT64_C(1) << (uint32_t)from % 8;; at += STRIDE / 8) {
        const uint64_t before = rp_load_word(at - stride), after = rp_load_word(at + stride);
        const uint64_t open = rp_load_word(at);
        const uint64_t stops =
            (~open | (before & ~(before << 1)) | (after & ~(after << 1))) & ahead;
        if (stops != 0) {
            const int32_t bit = rp_lowest_bit(stops);
            const bool jumps = open >> bit & 1;
            return (run){(int32_t)(at - line) * 8 + bit, jumps};
        }
        ahead = UINT64_MAX << (64 - STRIDE);
        ++*words;
    }
}

static inline run run_backward(const uint8_t *line, ptrdiff_t stride, int32_t from,
                               uint32_t *words) {
    const uint8_t *at = line + (uint32_t)from / 8 - STRIDE / 8;
    for (uint64_t ahead = ~(UINT64_MAX << STRIDE << (uint32_t)from % 8);; at -= STRIDE / 8) {
        const uint64_t before = rp_load_word(at - stride), after = rp_load_word(at + stride);
        const uint64_t open = rp_load_word(at);
        const uint64_t stops =
            (~open | (before & ~(before >> 1)) | (after & ~(after >> 1))) & ahead;
        if (stops != 0) {
            const int32_t bit = rp_highest_bit(stops);
            const bool jumps = open >> bit & 1;
            return (run){(int32_t)(at - line) * 8 + bit, jumps};
        }
        ahead = ~(UINT64_MAX << STRIDE);
        ++*words;
    }
}

static inline run run_along(rp_bit_lines lines, int32_t line, int32_t from, int32_t step,
                            uint32_t *words) {
    const uint8_t *const first = lines.first + line * lines.stride;
    return step > 0 ? run_forward(first, lines.stride, from, words)
                    : run_backward(first, lines.stride, from, words);
}

/* Writes the entry in any case, and keeps it or not: a branch here would be a coin toss. */
static inline void note(scanner *scan, rp_cell cell, unsigned arrival, bool keep) {
    scan->found[scan->count].cell = cell;
    scan->found[scan->count].arrival = arrival;
    scan->count += keep;
}

/* These two return where on their line they stopped. */
static inline int32_t scan_row(scanner *scan, rp_cell from, int32_t dx) {
    const run ran = run_along(scan->rows, from.y, from.x, dx, &scan->words);
    note(scan, (rp_cell){ran.stop, from.y}, dx > 0 ? RP_EAST : RP_WEST, ran.jumps);
    return ran.stop;
}

static inline int32_t scan_column(scanner *scan, rp_cell from, int32_t dy) {
    const run ran = run_along(scan->columns, from.x, from.y, dy, &scan->words);
    note(scan, (rp_cell){from.x, ran.stop}, dy > 0 ? RP_SOUTH : RP_NORTH, ran.jumps);
    return ran.stop;
}

static inline void widen_box(scanner *scan, rp_cell cell) {
    scan->least = (rp_cell){RP_MIN(scan->least.x, cell.x), RP_MIN(scan->least.y, cell.y)};
    scan->most = (rp_cell){RP_MAX(scan->most.x, cell.x), RP_MAX(scan->most.y, cell.y)};
}

static void scan_straight(scanner *scan, rp_cell from, unsigned direction) {
    if (RP_DX[direction] != 0)
        from.x = scan_row(scan, from, RP_DX[direction]);
    else
        from.y = scan_column(scan, from, RP_DY[direction]);
    widen_box(scan, from);
    scan->words++;
}

/* A diagonal step from an open cell, which may cut no corner. */
static inline bool can_step(const uint8_t *weight, ptrdiff_t right, ptrdiff_t down) {
    return weight[right] != RP_BLOCKED && weight[down] != RP_BLOCKED &&
           weight[down + right] != RP_BLOCKED;
}

static inline int32_t further(int32_t a, int32_t b, int32_t step) {
    return step > 0 ? RP_MAX(a, b) : RP_MIN(a, b);
}

static inline void run_diagonally(scanner *scan, rp_cell at, int32_t dx, int32_t dy) {
    const ptrdiff_t down = dy * scan->stride;
    const uint8_t *weight = scan->weights + at.y * scan->stride + at.x;
    const uint32_t most_words = scan->words + scan->words_per_diagonal;
    rp_cell stop = at; /* the furthest in each direction */
    for (; can_step(weight, dx, down); weight += down + dx) {
        at = (rp_cell){at.x + dx, at.y + dy};
        if (scan->words >= most_words || scan->count >= MOST_JUMPS) {
            note(scan, at, rp_direction_of(dx, dy), true);
            widen_box(scan, at);
            break;
        }
        stop.x = further(stop.x, scan_row(scan, at, dx), dx);
        stop.y = further(stop.y, scan_column(scan, at, dy), dy);
        scan->words += 2;
    }
    widen_box(scan, stop);
}

/* Each direction gets a loop that is compiled for it. */
static void scan_diagonal(scanner *scan, rp_cell from, unsigned direction) {
    switch (direction) {
    case RP_SOUTH_EAST: run_diagonally(scan, from, 1, 1); break;
    case RP_SOUTH_WEST: run_diagonally(scan, from, -1, 1); break;
    case RP_NORTH_WEST: run_diagonally(scan, from, -1, -1); break;
    default: run_diagonally(scan, from, 1, -1); break;
    }
}

static unsigned turned(unsigned direction, int eighths) {
    return (unsigned)((int)direction + eighths + RP_DIRECTIONS) % RP_DIRECTIONS;
}

/* A bit for each direction in which a cheapest path may leave a cell. */
static unsigned onward_directions(const uint8_t *weight, ptrdiff_t stride, unsigned arrival) {
    if (arrival == RP_FROM_NOWHERE) return (1U << RP_DIRECTIONS) - 1;
    unsigned directions = 1U << arrival;
    for (int side = -1; side <= 1; side += 2) {
        const unsigned behind = turned(arrival, 3 * side);
        if (rp_is_diagonal(arrival))
            directions |= 1U << turned(arrival, side);
        else if (weight[RP_DY[behind] * stride + RP_DX[behind]] == RP_BLOCKED)
            directions |= 1U << turned(arrival, side) | 1U << turned(arrival, 2 * side);
    }
    return directions;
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

static bool scan_fan(rp_jump_map *map, rp_fan *fan, rp_cell cell, uint32_t words, rp_meter *meter) {
    const rp_grid *const grid = map->grid;
    const rp_cell from = {cell.x - grid->frame.x, cell.y - grid->frame.y};
    scanner scan;
    scan.rows = grid->rows;
    scan.columns = grid->columns;
    scan.weights = grid->weights;
    scan.stride = grid->stride;
    scan.least = scan.most = from;
    scan.words = scan.count = 0;
    scan.words_per_diagonal = words;
    unsigned directions = onward_directions(rp_weight_at(grid, cell), grid->stride, fan->arrival);
    for (; directions != 0; directions &= directions - 1) {
        const unsigned direction = (unsigned)rp_lowest_bit(directions);
        (rp_is_diagonal(direction) ? scan_diagonal : scan_straight)(&scan, from, direction);
    }
    rp_meter_charge(meter, WORK_PER_FAN + 2 * scan.words / 3 + WORK_PER_NEW_JUMP * scan.count);
    return store_jumps(map, fan, cell, &scan);
}

static bool is_current(const rp_grid *grid, const rp_fan *fan, rp_meter *meter) {
    if (fan->checked_at == grid->version) return true;
    if (fan->checked_at < grid->reframed_at) return false;
    const int32_t left = fan->least.x - grid->frame.x, right = fan->most.x - grid->frame.x;
    const uint32_t first = rp_stamp_index(grid, left, fan->least.y - grid->frame.y);
    const uint32_t last = rp_stamp_index(grid, right, fan->most.y - grid->frame.y);
    const uint32_t width = rp_stamp_index(grid, right, 0) - rp_stamp_index(grid, left, 0) + 1;
    for (uint32_t row = first; row <= last; row += grid->stamp_stride) {
        uint64_t latest = 0;
        for (uint32_t i = row; i < row + width; i++) latest = RP_MAX(latest, grid->stamps[i]);
        rp_meter_charge(meter, 1 + width / STAMPS_PER_WORK);
        if (latest > fan->checked_at) return false;
    }
    return true;
}

static inline rp_fan *find_fan(const rp_jump_map *map, const rp_jump_point *point) {
    for (uint32_t link = point->first_fan; link != 0; link = map->fans.items[link - 1].next)
        if (map->fans.items[link - 1].arrival == point->arrival) return &map->fans.items[link - 1];
    return nullptr;
}

const rp_fan *rp_known_fan(rp_jump_map *map, const rp_jump_point *point, rp_meter *meter) {
    rp_fan *const fan = find_fan(map, point);
    if (!fan || !is_current(map->grid, fan, meter)) return nullptr;
    fan->checked_at = map->grid->version;
    return fan;
}

const rp_fan *rp_scan_fan(rp_jump_map *map, rp_jump_point *point, uint32_t words, rp_meter *meter) {
    rp_fan *fan = find_fan(map, point);
    if (!fan) {
        const rp_fan blank = {.next = point->first_fan, .arrival = point->arrival};
        if (!RP_ARRAY_PUSH(map->points.memory, map->fans, blank)) return nullptr;
        point->first_fan = (uint32_t)map->fans.count;
        fan = &map->fans.items[point->first_fan - 1];
    }
    fan->checked_at = map->grid->version;
    return scan_fan(map, fan, point->cell, words, meter) ? fan : nullptr;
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
        if (!can_step(weight, dx, dy * grid->stride)) return false;
    return true;
}
