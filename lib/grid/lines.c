#include "grid/lines.h"

/* A line as seen from its start, with `along` the longer side of its box and `across` the shorter.
 * It lasts 2 * along * across parts, so that it meets every cell's edge on a whole part. */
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

static int64_t straight_cost(line ray) {
    uint32_t sum = 0;
    for (int32_t i = 0; i <= ray.along; i++) {
        const uint32_t weight = ray.start[i * ray.step_along];
        if (weight == RP_BLOCKED) return RP_INFINITE;
        sum += weight;
    }
    return RP_STRAIGHT * (2 * (int64_t)sum - ray.start[0] - ray.start[ray.along * ray.step_along]);
}

/* Sums weight times parts, a column at a time; 0 if the line is not clear. A column lasts
 * 2 * across parts and a row 2 * along, so the line changes row at most once in each column. */
static uint64_t weighted_parts(line ray, uint32_t sides_needed) {
    const int32_t column_parts = 2 * ray.across;
    const uint8_t *cell = ray.start;
    if (*cell == RP_BLOCKED) return 0;
    uint64_t sum = (uint64_t)ray.across * *cell;
    int32_t row_left = ray.along - ray.across; /* parts until the line leaves its row */
    for (int32_t column = 0; column < ray.along; column++) {
        if (row_left == 0) { /* exactly through a corner */
            const uint32_t sides = (uint32_t)(cell[ray.step_along] != RP_BLOCKED) +
                                   (cell[ray.step_across] != RP_BLOCKED);
            if (sides < sides_needed) return 0;
            cell += ray.step_across;
            row_left = 2 * ray.along;
        }
        cell += ray.step_along;
        const bool turns = row_left < column_parts && column + 1 < ray.along;
        const uint32_t first = *cell, first_parts = (uint32_t)RP_MIN(row_left, column_parts);
        cell += turns ? ray.step_across : 0;
        const uint32_t second = *cell;
        if (first * second == RP_BLOCKED) return 0;
        sum += first * first_parts + second * ((uint32_t)column_parts - first_parts);
        row_left += (turns ? 2 * ray.along : 0) - column_parts;
    }
    return sum - (uint64_t)ray.across * *cell; /* it ends half way through the last column */
}

int64_t rp_grid_line_cost(const rp_grid *grid, rp_cell from, rp_cell to) {
    if (!grid || !rp_rect_holds(grid->bounds, from) || !rp_rect_holds(grid->bounds, to))
        return RP_INFINITE;
    const int32_t dx = rp_gap(from.x, to.x), dy = rp_gap(from.y, to.y);
    const ptrdiff_t step_x = rp_sign(to.x - from.x), step_y = rp_sign(to.y - from.y) * grid->stride;
    const uint8_t *const start = rp_weight_at(grid, from);
    const line ray =
        dx >= dy ? (line){start, dx, dy, step_x, step_y} : (line){start, dy, dx, step_y, step_x};
    const uint64_t parts = 2 * (uint64_t)dx * (uint64_t)dy;
    if (parts == 0) return straight_cost(ray);

    const uint64_t sum = weighted_parts(ray, RP_MIN(rp_sides_needed(grid->moves), 2));
    if (sum == 0) return RP_INFINITE;
    const uint64_t length = length_of((uint64_t)ray.along, (uint64_t)ray.across);
    return (int64_t)(sum / parts * length + sum % parts * length / parts);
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
