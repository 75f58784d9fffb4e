#include "grid/lines.h"

/* A line as seen from its start, with `along` the longer side of its box and `across` the shorter.
 * It lasts 2 * along * across ticks, so that it meets every cell's edge on a whole tick. */
typedef struct line {
    const uint8_t *start;
    int32_t along, across;
    ptrdiff_t step_along, step_across;
} line;

/* The cost at weight 1. Since a^2 + b^2 = (a - b)^2 + 2ab, this is Pythagoras with the library's
 * own diagonal, and so agrees exactly with straight and diagonal steps. */
static uint64_t length_of(uint64_t along, uint64_t across) {
    const uint64_t straight = (along - across) * 2 * RP_STRAIGHT,
                   diagonal = UINT64_C(2) * RP_DIAGONAL;
    const uint64_t square = straight * straight + diagonal * diagonal * along * across;
    uint64_t root = straight + diagonal * across; /* Newton's method, from above */
    while (root * root > square) root = (root + square / root) / 2;
    return root;
}

static int64_t straight_cost(line way) {
    uint32_t sum = 0;
    for (int32_t i = 0; i <= way.along; i++) {
        const uint32_t weight = way.start[i * way.step_along];
        if (weight == RP_BLOCKED) return RP_INFINITE;
        sum += weight;
    }
    return RP_STRAIGHT * (2 * (int64_t)sum - way.start[0] - way.start[way.along * way.step_along]);
}

/* Sums weight times ticks, a column at a time; 0 if the line is not clear. A column lasts
 * 2 * across ticks and a row 2 * along, so the line changes row at most once in each column. */
static uint64_t weighted_ticks(line way, uint32_t sides_needed) {
    const int32_t column_ticks = 2 * way.across;
    const uint8_t *cell = way.start;
    if (*cell == RP_BLOCKED) return 0;
    uint64_t sum = (uint64_t)way.across * *cell;
    int32_t row_left = way.along - way.across; /* ticks until the line leaves its row */
    for (int32_t column = 0; column < way.along; column++) {
        if (row_left == 0) { /* exactly through a corner */
            const uint32_t sides = (uint32_t)(cell[way.step_along] != RP_BLOCKED) +
                                   (cell[way.step_across] != RP_BLOCKED);
            if (sides < sides_needed) return 0;
            cell += way.step_across;
            row_left = 2 * way.along;
        }
        cell += way.step_along;
        const bool turns = row_left < column_ticks && column + 1 < way.along;
        const uint32_t first = *cell, first_ticks = (uint32_t)RP_MIN(row_left, column_ticks);
        cell += turns ? way.step_across : 0;
        const uint32_t second = *cell;
        if (first * second == RP_BLOCKED) return 0;
        sum += first * first_ticks + second * ((uint32_t)column_ticks - first_ticks);
        row_left += (turns ? 2 * way.along : 0) - column_ticks;
    }
    return sum - (uint64_t)way.across * *cell; /* it ends half way through the last column */
}

int64_t rp_grid_line_cost(const rp_grid *grid, rp_cell from, rp_cell to) {
    if (!grid || !rp_rect_holds(grid->bounds, from) || !rp_rect_holds(grid->bounds, to))
        return RP_INFINITE;
    const int32_t dx = rp_gap(from.x, to.x), dy = rp_gap(from.y, to.y);
    const ptrdiff_t step_x = rp_sign(to.x - from.x), step_y = rp_sign(to.y - from.y) * grid->stride;
    const uint8_t *const start = rp_weight_at(grid, from);
    const line way =
        dx >= dy ? (line){start, dx, dy, step_x, step_y} : (line){start, dy, dx, step_y, step_x};
    const uint64_t ticks = 2 * (uint64_t)dx * (uint64_t)dy;
    if (ticks == 0) return straight_cost(way);

    const uint64_t sum = weighted_ticks(way, RP_MIN(rp_sides_needed(grid->moves), 2));
    if (sum == 0) return RP_INFINITE;
    const uint64_t length = length_of((uint64_t)way.along, (uint64_t)way.across);
    return (int64_t)(sum / ticks * length + sum % ticks * length / ticks);
}

int64_t rp_lines_cost(const rp_grid *grid, const rp_cell *corners, size_t count) {
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t cost = rp_grid_line_cost(grid, corners[i > 0 ? i - 1 : 0], corners[i]);
        if (cost == RP_INFINITE) return RP_INFINITE;
        sum += cost;
    }
    return sum;
}
