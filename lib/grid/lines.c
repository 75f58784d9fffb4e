#include "grid/lines.h"

#include <math.h>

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
    uint64_t root =
        (uint64_t)(int64_t)sqrt((double)(int64_t)square) + 1; /* exact after this loop */
    while (root * root > square) root--;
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

/* The square is in a row from where the line leaves the row before until it meets the row after. */
bool rp_line_has_room(const rp_grid *grid, rp_line_width width, rp_cell from, rp_cell to) {
    if (width == RP_THIN_LINE) return true;
    const bool steep = rp_gap(from.y, to.y) > rp_gap(from.x, to.x);
    const rp_bit_lines *const lines = steep ? &grid->columns : &grid->rows;
    rp_cell a = {from.x - grid->frame.x, from.y - grid->frame.y};
    rp_cell b = {to.x - grid->frame.x, to.y - grid->frame.y};
    if (steep) {
        a = (rp_cell){a.y, a.x};
        b = (rp_cell){b.y, b.x};
    }
    const rp_cell left = a.x < b.x ? a : b, right = a.x < b.x ? b : a;
    const int32_t along = right.x - left.x, across = rp_gap(left.y, right.y);
    const int32_t step = rp_sign(right.y - left.y);
    const int32_t whole = along / RP_MAX(across, 1), part = along % RP_MAX(across, 1);
    int32_t before = left.x, here = left.x, remainder = 0;
    for (int32_t row = left.y; row != right.y; row += step) {
        remainder += part;
        const bool carries = remainder >= across;
        remainder -= carries ? across : 0;
        const int32_t after = here + whole + carries;
        if (!rp_run_is_open(lines, row, before, after + (remainder > 0))) return false;
        before = here;
        here = after;
    }
    return rp_run_is_open(lines, right.y, before, right.x);
}

int64_t rp_cost_of_approach(const rp_grid *grid, rp_cell from, rp_cell to) {
    int64_t cost = 0;
    while (!rp_same_cell(from, to)) {
        const int32_t dx = rp_sign(to.x - from.x), dy = rp_sign(to.y - from.y);
        unsigned direction = rp_direction_of(dx, dy);
        if (dx != 0 && rp_grid_step_cost(grid, from, direction) == 0)
            direction = rp_direction_of(dx, 0);
        const uint32_t step = rp_grid_step_cost(grid, from, direction);
        if (step == 0) return RP_INFINITE;
        cost += step;
        from = rp_neighbour(from, direction);
    }
    return cost;
}
