#include "support/oracle.h"

#include <stdlib.h>

typedef struct {
    int64_t cost;
    rp_cell cell;
} reached;

typedef struct {
    reached *items;
    size_t count, capacity;
} queue;

static void *must(void *block) {
    if (!block) abort();
    return block;
}

static void push(queue *open, reached item) {
    if (open->count == open->capacity) {
        open->capacity = 2 * open->capacity + 64;
        open->items = must(realloc(open->items, open->capacity * sizeof item));
    }
    size_t at = open->count++;
    for (; at > 0 && item.cost < open->items[(at - 1) / 2].cost; at = (at - 1) / 2)
        open->items[at] = open->items[(at - 1) / 2];
    open->items[at] = item;
}

static reached pop(queue *open) {
    const reached least = open->items[0];
    const reached moved = open->items[--open->count];
    size_t at = 0;
    for (size_t child = 1; child < open->count; at = child, child = 2 * at + 1) {
        if (child + 1 < open->count && open->items[child + 1].cost < open->items[child].cost)
            child++;
        if (moved.cost <= open->items[child].cost) break;
        open->items[at] = open->items[child];
    }
    open->items[at] = moved;
    return least;
}

int64_t oracle_step(const rp_grid *grid, rp_moves moves, rp_cell from, rp_cell to) {
    const int dx = abs(to.x - from.x), dy = abs(to.y - from.y);
    const int64_t a = rp_grid_weight(grid, from), b = rp_grid_weight(grid, to);
    if (a == 0 || b == 0 || dx > 1 || dy > 1 || dx + dy == 0) return ORACLE_NONE;
    if (dx + dy == 1) return 408 * (a + b);
    const bool left = rp_grid_weight(grid, (rp_cell){from.x, to.y}) != 0;
    const bool right = rp_grid_weight(grid, (rp_cell){to.x, from.y}) != 0;
    const bool allowed = (moves == RP_MOVES_8 && left && right) ||
                         (moves == RP_MOVES_8_CUT_CORNERS && (left || right)) ||
                         moves == RP_MOVES_8_SQUEEZE;
    return allowed ? 577 * (a + b) : ORACLE_NONE;
}

int64_t oracle_walk(const rp_grid *grid, rp_moves moves, const rp_cell *cells, size_t count) {
    int64_t cost = 0;
    for (size_t i = 1; i < count; i++) {
        const int64_t step = oracle_step(grid, moves, cells[i - 1], cells[i]);
        if (step == ORACLE_NONE) return ORACLE_NONE;
        cost += step;
    }
    return cost;
}

static int64_t gap(int64_t at, int64_t first, int64_t length) {
    if (at < first) return first - at;
    return at >= first + length ? at - (first + length - 1) : 0;
}

bool oracle_in_goal(const rp_goal *goals, size_t count, rp_cell cell) {
    for (size_t i = 0; i < count; i++) {
        const int64_t dx = gap(cell.x, goals[i].area.x, goals[i].area.width);
        const int64_t dy = gap(cell.y, goals[i].area.y, goals[i].area.height);
        if (dx * dx + dy * dy <= (int64_t)goals[i].range * goals[i].range) return true;
    }
    return false;
}

int64_t oracle_squared_gap(const rp_goal *goals, size_t count, rp_cell cell) {
    int64_t least = ORACLE_NONE;
    for (size_t i = 0; i < count; i++) {
        const int64_t dx = gap(cell.x, goals[i].area.x, goals[i].area.width);
        const int64_t dy = gap(cell.y, goals[i].area.y, goals[i].area.height);
        if (dx * dx + dy * dy < least) least = dx * dx + dy * dy;
    }
    return least;
}

static size_t index_of(rp_rect bounds, rp_cell cell) {
    return (size_t)(cell.y - bounds.y) * (size_t)bounds.width + (size_t)(cell.x - bounds.x);
}

int64_t *oracle_field(const rp_grid *grid, rp_moves moves, const rp_goal *goals, size_t count) {
    const rp_rect bounds = rp_grid_bounds(grid);
    int64_t *best = must(calloc((size_t)bounds.width * (size_t)bounds.height, sizeof *best));
    queue open = {};
    for (int32_t y = bounds.y; y < bounds.y + bounds.height; y++)
        for (int32_t x = bounds.x; x < bounds.x + bounds.width; x++) {
            const rp_cell cell = {x, y};
            const bool is_goal = oracle_in_goal(goals, count, cell) && rp_grid_weight(grid, cell);
            best[index_of(bounds, cell)] = is_goal ? 0 : ORACLE_NONE;
            if (is_goal) push(&open, (reached){0, cell});
        }
    while (open.count > 0) {
        const reached at = pop(&open);
        if (at.cost > best[index_of(bounds, at.cell)]) continue;
        for (int32_t i = 0; i < 9; i++) {
            const rp_cell next = {at.cell.x + i % 3 - 1, at.cell.y + i / 3 - 1};
            const int64_t step = oracle_step(grid, moves, at.cell, next);
            if (step == ORACLE_NONE || at.cost + step >= best[index_of(bounds, next)]) continue;
            best[index_of(bounds, next)] = at.cost + step;
            push(&open, (reached){at.cost + step, next});
        }
    }
    free(open.items);
    return best;
}

int64_t oracle_at(const rp_grid *grid, const int64_t *field, rp_cell cell) {
    return field[index_of(rp_grid_bounds(grid), cell)];
}

int64_t oracle_cost(const rp_grid *grid, rp_moves moves, rp_cell start, rp_cell goal) {
    int64_t *field = oracle_field(grid, moves, &(rp_goal){{goal.x, goal.y, 1, 1}, 0}, 1);
    const int64_t cost = oracle_at(grid, field, start);
    free(field);
    return cost;
}
