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

/* Between two open cells, from the sum of their weights and how many of the two cells beside a
 * diagonal are open. */
static int64_t cost_of_step(rp_moves moves, bool is_diagonal, int64_t weights, int open_sides) {
    if (!is_diagonal) return 408 * weights;
    const bool allowed = (moves == RP_MOVES_8 && open_sides == 2) ||
                         (moves == RP_MOVES_8_CUT_CORNERS && open_sides > 0) ||
                         moves == RP_MOVES_8_SQUEEZE;
    return allowed ? 577 * weights : ORACLE_NONE;
}

int64_t oracle_step(const rp_grid *grid, rp_moves moves, rp_cell from, rp_cell to) {
    const int dx = abs(to.x - from.x), dy = abs(to.y - from.y);
    const int64_t a = rp_grid_weight(grid, from), b = rp_grid_weight(grid, to);
    if (a == 0 || b == 0 || dx > 1 || dy > 1 || dx + dy == 0) return ORACLE_NONE;
    const bool left = rp_grid_weight(grid, (rp_cell){from.x, to.y}) != 0;
    const bool right = rp_grid_weight(grid, (rp_cell){to.x, from.y}) != 0;
    return cost_of_step(moves, dx + dy == 2, a + b, left + right);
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
    return oracle_fenced_field(grid, moves, goals, count, rp_grid_bounds(grid));
}

bool oracle_holds(rp_rect rect, rp_cell cell) {
    return gap(cell.x, rect.x, rect.width) == 0 && gap(cell.y, rect.y, rect.height) == 0;
}

int64_t *oracle_fenced_field(const rp_grid *grid, rp_moves moves, const rp_goal *goals,
                             size_t count, rp_rect fence) {
    const rp_rect bounds = rp_grid_bounds(grid);
    const size_t cells = (size_t)bounds.width * (size_t)bounds.height;
    int64_t *best = must(calloc(cells, sizeof *best));
    uint8_t *weights = must(calloc(cells, 1));
    queue open = {};
    for (int32_t y = bounds.y; y < bounds.y + bounds.height; y++)
        for (int32_t x = bounds.x; x < bounds.x + bounds.width; x++) {
            const rp_cell cell = {x, y};
            const size_t here = index_of(bounds, cell);
            weights[here] = rp_grid_weight(grid, cell);
            best[here] = weights[here] && oracle_in_goal(goals, count, cell) ? 0 : ORACLE_NONE;
            if (best[here] == 0) push(&open, (reached){0, cell});
        }
    while (open.count > 0) {
        const reached at = pop(&open);
        const int32_t x = at.cell.x, y = at.cell.y;
        const size_t here = index_of(bounds, at.cell);
        if (at.cost > best[here]) continue;
        for (int32_t to_y = y - (y > fence.y); to_y <= y + 1 && to_y < fence.y + fence.height;
             to_y++)
            for (int32_t to_x = x - (x > fence.x); to_x <= x + 1 && to_x < fence.x + fence.width;
                 to_x++) {
                const size_t there = index_of(bounds, (rp_cell){to_x, to_y});
                if (best[there] <= at.cost || weights[there] == 0) continue;
                const int open_sides = (weights[index_of(bounds, (rp_cell){x, to_y})] != 0) +
                                       (weights[index_of(bounds, (rp_cell){to_x, y})] != 0);
                const int64_t step = cost_of_step(moves, to_x != x && to_y != y,
                                                  weights[here] + weights[there], open_sides);
                if (step == ORACLE_NONE || at.cost + step >= best[there]) continue;
                best[there] = at.cost + step;
                push(&open, (reached){at.cost + step, {to_x, to_y}});
            }
    }
    free(open.items);
    free(weights);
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
