/* Replaces stretches of a path by lines that cost no more than they do. */
#include "grid/lines.h"

enum {
    FIRST_STRIDE = 8, /* cells; a longer first try suits open ground, and is wasted in clutter */
    EASING_PARTS = 4, /* more tries more places for a corner, and takes longer */
    /* A corner is placed to within this fraction of its line, so that a line takes a fixed number
     * of trials however long it is. */
    PRECISION = 16
};

/* A line from the first cell of a stretch of path to one further on. */
typedef struct shortcut {
    size_t steps;      /* that it replaces */
    int64_t path_cost; /* of those steps */
    int64_t line_cost;
} shortcut;

int64_t rp_cost_of_steps(const rp_grid *grid, const rp_cell *cells, size_t steps) {
    int64_t sum = 0;
    uint32_t here = *rp_weight_at(grid, cells[0]);
    for (size_t i = 1; i <= steps; i++) {
        const uint32_t there = *rp_weight_at(grid, cells[i]);
        const bool diagonal = (cells[i].x != cells[i - 1].x) & (cells[i].y != cells[i - 1].y);
        sum += (int64_t)(diagonal ? RP_DIAGONAL : RP_STRAIGHT) * (here + there);
        here = there;
    }
    return sum;
}

/* Doubles the line's reach until it fails, and then halves the gap. */
static shortcut longest_shortcut(const rp_grid *grid, rp_line_width width, const rp_cell *cells,
                                 size_t steps) {
    const int64_t first_step = rp_cost_of_steps(grid, cells, 1);
    shortcut best = {1, first_step, first_step};
    size_t failed = SIZE_MAX;
    while (best.steps < steps && failed - best.steps > 1 + best.steps / PRECISION) {
        const size_t doubled = RP_MAX(2 * best.steps, FIRST_STRIDE);
        shortcut trial = {.steps = failed == SIZE_MAX ? RP_MIN(doubled, steps)
                                                      : (best.steps + failed) / 2};
        trial.line_cost = rp_grid_line_cost(grid, cells[0], cells[trial.steps]);
        if (trial.line_cost != RP_INFINITE)
            trial.path_cost = best.path_cost +
                              rp_cost_of_steps(grid, cells + best.steps, trial.steps - best.steps);
        if (trial.line_cost <= trial.path_cost &&
            rp_line_has_room(grid, width, cells[0], cells[trial.steps]))
            best = trial;
        else
            failed = trial.steps;
    }
    return best;
}

/* Two lines that meet, by the places of their ends in the path. */
typedef struct bend {
    size_t from, corner, to;
    int64_t cost_in, cost_out;
} bend;

/* The longest line is seldom the best. Draws the corner back along the path while that costs no
 * more, perhaps all the way to `from`. */
static bend ease(const rp_grid *grid, rp_line_width width, const rp_cell *cells, bend best) {
    const size_t steps = best.corner - best.from;
    if (best.to - best.corner < steps / PRECISION) return best; /* which keeps the whole linear */
    for (size_t part = EASING_PARTS; part-- > 0;) {
        bend trial = {best.from, best.from + steps * part / EASING_PARTS, best.to, 0, 0};
        if (trial.corner == best.corner) continue;
        trial.cost_out = rp_grid_line_cost(grid, cells[trial.corner], cells[trial.to]);
        if (trial.cost_out != RP_INFINITE)
            trial.cost_in = rp_grid_line_cost(grid, cells[trial.from], cells[trial.corner]);
        if (trial.cost_in <= best.cost_in + best.cost_out - trial.cost_out &&
            rp_line_has_room(grid, width, cells[trial.corner], cells[trial.to]) &&
            rp_line_has_room(grid, width, cells[trial.from], cells[trial.corner]))
            best = trial;
        else
            part = RP_MIN(part, 1); /* but still try doing without it */
    }
    return best;
}

rp_smoothed rp_smooth(const rp_grid *grid, rp_line_width width, const rp_cell *cells, size_t count,
                      rp_cell *corners) {
    rp_smoothed kept = {};
    if (count == 0) return kept;
    bend last = {};
    while (last.to + 1 < count) {
        const shortcut next = longest_shortcut(grid, width, cells + last.to, count - 1 - last.to);
        last =
            ease(grid, width, cells,
                 (bend){last.corner, last.to, last.to + next.steps, last.cost_out, next.line_cost});
        if (last.corner != last.from) corners[kept.count++] = cells[last.from];
        kept.cost += last.cost_in;
    }
    if (last.to != last.corner) corners[kept.count++] = cells[last.corner];
    corners[kept.count++] = cells[last.to];
    kept.cost += last.cost_out;
    return kept;
}

size_t rp_turning_points(const rp_cell *cells, size_t count, rp_cell *corners) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bool straight_on = i > 0 && i + 1 < count &&
                                 cells[i + 1].x - cells[i].x == cells[i].x - cells[i - 1].x &&
                                 cells[i + 1].y - cells[i].y == cells[i].y - cells[i - 1].y;
        if (!straight_on) corners[kept++] = cells[i];
    }
    return kept;
}

static bool is_path(const rp_grid *grid, const rp_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (rp_grid_weight(grid, cells[i]) == RP_BLOCKED) return false;
        if (i == 0) continue;
        const rp_cell from = cells[i - 1], to = cells[i];
        if (rp_span(from, to) != 1 ||
            rp_grid_step_cost(grid, from, rp_direction_of(to.x - from.x, to.y - from.y)) == 0)
            return false;
    }
    return true;
}

rp_status rp_grid_smooth(const rp_grid *grid, const rp_cell *cells, size_t count, rp_cell *corners,
                         size_t *corner_count) {
    if (!grid || !corner_count || (count > 0 && (!cells || !corners))) return RP_INVALID_ARGUMENT;
    if (!is_path(grid, cells, count)) return RP_INVALID_ARGUMENT;
    *corner_count = rp_smooth(grid, RP_THIN_LINE, cells, count, corners).count;
    return RP_OK;
}
