/* Lines, smoothing, and the way out of blocked cells. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "grid/lines.h"
#include "reach/way_out.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/testing.h"

enum { SIDE = 48 };

static rp_grid *open_floor(int32_t width, int32_t height, rp_moves moves) {
    rp_grid_def def = rp_grid_defaults();
    def.width = width;
    def.height = height;
    def.moves = moves;
    rp_grid *grid = nullptr;
    assert_ok(rp_grid_create(&def, &grid));
    return grid;
}

static rp_cell random_cell(uint64_t *seed) {
    const int32_t x = random_below(seed, SIDE);
    return (rp_cell){x, random_below(seed, SIDE)};
}

static rp_grid *random_grid(uint64_t *seed, rp_moves moves) {
    rp_grid *grid = open_floor(SIDE, SIDE, moves);
    for (int i = 0; i < 50; i++) {
        const rp_cell at = random_cell(seed);
        const int32_t side = random_between(seed, 1, i % 2 ? 2 : 9);
        const uint8_t weight = (uint8_t)(i % 2 ? RP_BLOCKED : random_between(seed, 1, 255));
        const rp_rect rect = rp_rect_clip((rp_rect){at.x, at.y, side, side}, 0, grid->bounds);
        assert_ok(rp_grid_fill(grid, rect, weight));
    }
    return grid;
}

/* Narrows [*enter, *leave] to where a line lies within half a cell of `centre` on one axis. */
static void clip(int32_t from, int32_t to, int32_t centre, double *enter, double *leave) {
    if (from == to) return;
    const double a = (centre - 0.5 - from) / (to - from), b = (centre + 0.5 - from) / (to - from);
    *enter = fmax(*enter, fmin(a, b));
    *leave = fmin(*leave, fmax(a, b));
}

/* Clips the line to every cell of its box. With RP_MOVES_8, to touch a corner is to be blocked. */
static double slow_line_cost(const rp_grid *grid, rp_moves moves, rp_cell a, rp_cell b) {
    double mean = 0;
    for (int32_t y = RP_MIN(a.y, b.y); y <= RP_MAX(a.y, b.y); y++) {
        for (int32_t x = RP_MIN(a.x, b.x); x <= RP_MAX(a.x, b.x); x++) {
            double enter = 0, leave = 1;
            clip(a.x, b.x, x, &enter, &leave);
            clip(a.y, b.y, y, &enter, &leave);
            const uint8_t weight = rp_grid_weight(grid, (rp_cell){x, y});
            if (weight == RP_BLOCKED && leave - enter > (moves == RP_MOVES_8 ? -1e-9 : 1e-9))
                return INFINITY;
            mean += weight * fmax(leave - enter, 0);
        }
    }
    return mean * hypot(a.x - b.x, a.y - b.y) * (double)RP_GRID_COST_SCALE;
}

static void a_line_costs_its_length_in_each_cell_times_the_weight(void **) {
    for (uint64_t run = 0; run < 20; run++) {
        uint64_t seed = run;
        const rp_moves moves = run % 2 ? RP_MOVES_8 : RP_MOVES_8_SQUEEZE;
        rp_grid *grid = random_grid(&seed, moves);
        for (int i = 0; i < 500; i++) {
            const rp_cell a = random_cell(&seed), b = random_cell(&seed);
            const double right = slow_line_cost(grid, moves, a, b);
            const int64_t cost = rp_grid_line_cost(grid, a, b);
            assert_true(isinf(right) ? cost == INT64_MAX
                                     : fabs((double)cost - right) <= right / 1000);
            assert_int_equal(rp_grid_line_cost(grid, b, a), cost);
        }
        assert_int_equal(rp_grid_line_cost(grid, (rp_cell){0, 0}, (rp_cell){INT32_MIN, 0}),
                         INT64_MAX);
        rp_grid_destroy(grid);
    }
}

static void a_line_of_one_step_obeys_the_corner_rule_and_costs_the_same(void **) {
    for (rp_moves moves = RP_MOVES_8; moves <= RP_MOVES_8_SQUEEZE; moves++) {
        rp_grid *grid = open_floor(2, 2, moves);
        for (unsigned open = 0; open < 16; open++) {
            uint8_t weights[4];
            for (unsigned i = 0; i < 4; i++) weights[i] = (uint8_t)((open >> i & 1) * (7 + 50 * i));
            assert_ok(rp_grid_write(grid, (rp_rect){0, 0, 2, 2}, weights, 2));
            for (int32_t i = 1; i < 4; i++) {
                const rp_cell from = {0, 0}, to = {i % 2, i / 2};
                assert_int_equal(rp_grid_line_cost(grid, from, to),
                                 oracle_step(grid, moves, from, to));
            }
        }
        rp_grid_destroy(grid);
    }
}

/* Plans, smooths in place, and returns how many corners there are. */
static size_t assert_smoothing_costs_no_more(const rp_grid *grid, rp_cell start, rp_cell goal) {
    const rp_grid_planner_def def = rp_grid_planner_defaults();
    rp_grid_planner *planner = nullptr;
    assert_ok(rp_grid_planner_create(grid, &def, &planner));
    rp_grid_path path;
    size_t count = 0;
    if (rp_grid_plan(planner, start, goal, &path) == RP_OK) {
        static rp_cell corners[SIDE * SIDE];
        memcpy(corners, path.cells, path.count * sizeof *corners);
        assert_ok(rp_grid_smooth(grid, corners, path.count, corners, &count));
        assert_true(rp_same_cell(corners[0], start) && rp_same_cell(corners[count - 1], goal));
        int64_t left = path.exact_cost;
        for (size_t i = 1; i < count; i++) {
            left -= rp_grid_line_cost(grid, corners[i - 1], corners[i]);
            assert_true(left >= 0);
        }
    }
    rp_grid_planner_destroy(planner);
    return count;
}

/* Whether a square that slides from one centre to another overlaps a cell. */
static bool square_touches(rp_cell from, rp_cell to, rp_cell cell) {
    const int32_t dx = to.x - from.x, dy = to.y - from.y, x = cell.x - from.x, y = cell.y - from.y;
    return x * (x - dx) <= 0 && y * (y - dy) <= 0 &&
           abs(dx * y - dy * x) < RP_MAX(abs(dx) + abs(dy), 1);
}

static void a_wide_line_needs_just_the_cells_that_a_square_touches(void **) {
    uint64_t seed = 1;
    rp_grid *const grid = open_floor(3 * SIDE, 3 * SIDE, RP_MOVES_8);
    for (int i = 0; i < 60; i++) {
        const rp_cell from = random_cell(&seed), near = random_cell(&seed);
        const rp_cell to = {near.x * (i % 3 ? 1 : 3), near.y * (i % 4 ? 1 : 3)};
        for (int32_t place = 0; place < 9 * SIDE * SIDE; place++) {
            const rp_cell cell = {place % (3 * SIDE), place / (3 * SIDE)};
            assert_ok(rp_grid_update(grid, &(rp_cell_change){cell.x, cell.y, RP_BLOCKED}, 1));
            assert_int_equal(rp_line_has_room(grid, RP_WIDE_LINE, from, to),
                             !square_touches(from, to, cell));
            assert_ok(rp_grid_update(grid, &(rp_cell_change){cell.x, cell.y, 1}, 1));
        }
    }
    rp_grid_destroy(grid);
}

static void open_floor_smooths_to_two_points_and_a_swamp_is_still_avoided(void **) {
    rp_grid *grid = open_floor(300, 100, RP_MOVES_8);
    const rp_cell start = {1, 2}, goal = {297, 91};
    assert_int_equal(assert_smoothing_costs_no_more(grid, start, goal), 2);
    assert_int_equal(assert_smoothing_costs_no_more(grid, start, start), 1);
    assert_ok(rp_grid_fill(grid, (rp_rect){130, 30, 40, 40}, 9));
    assert_in_range(assert_smoothing_costs_no_more(grid, start, goal), 3, 5);
    rp_grid_destroy(grid);
}

static void smoothing_never_costs_more_or_clips_a_cell(void **) {
    size_t corners = 0;
    for (uint64_t run = 0; run < 200; run++) {
        uint64_t seed = run;
        rp_grid *grid = random_grid(&seed, (rp_moves)(run % 4));
        const rp_cell start = random_cell(&seed);
        corners += assert_smoothing_costs_no_more(grid, start, random_cell(&seed));
        rp_grid_destroy(grid);
    }
    assert_true(corners > 400);
}

static void cells_that_are_no_path_are_refused(void **) {
    rp_grid *grid = open_floor(4, 4, RP_MOVES_8);
    assert_ok(rp_grid_fill(grid, (rp_rect){1, 0, 1, 1}, RP_BLOCKED));
    const rp_cell ends[] = {{1, 0}, {1, 1}, {0, 2}, {-1, 0}, {0, 0}};
    for (size_t i = 0; i < RP_COUNT_OF(ends); i++) {
        rp_cell cells[] = {{0, 0}, ends[i]};
        size_t count = 0;
        assert_status(rp_grid_smooth(grid, cells, 2, cells, &count), RP_INVALID_ARGUMENT);
    }
    rp_grid_destroy(grid);
}

static rp_footing footing_in_picture(const void *context, rp_cell, rp_cell cell) {
    const char c = ((const char *const *)context)[cell.y][cell.x];
    return c == '#' ? RP_FOOTING_SOLID : c == '+' ? RP_FOOTING_PASSABLE : RP_FOOTING_OPEN;
}

static void the_way_out_is_the_shortest_that_cuts_no_solid_corner(void **) {
    static const char *const picture[] = {".#++++", "#++++.", "++++++"};
    const rp_ground ground = {footing_in_picture, picture};
    rp_grid *grid = open_floor(6, 3, RP_MOVES_8);
    rp_memory memory;
    assert_ok(rp_memory_init(&memory, (rp_allocator){}));
    rp_way_out way = {.memory = &memory};

    assert_int_equal(rp_way_out_find(&way, grid, ground, (rp_cell){1, 1}, 3), RP_UNREACHABLE);
    assert_int_equal(rp_way_out_find(&way, grid, ground, (rp_cell){1, 1}, 4), RP_DONE);
    const rp_cell right[] = {{1, 1}, {2, 1}, {3, 1}, {4, 1}, {5, 1}};
    assert_int_equal(way.cells.count, RP_COUNT_OF(right));
    assert_memory_equal(way.cells.items, right, sizeof right);
    assert_int_equal(rp_way_out_find(&way, grid, ground, (rp_cell){1, 0}, 4), RP_DONE);
    assert_int_equal(way.cells.count, 2);
    rp_way_out_destroy(&way);
    rp_grid_destroy(grid);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_costs_its_length_in_each_cell_times_the_weight),
        cmocka_unit_test(a_line_of_one_step_obeys_the_corner_rule_and_costs_the_same),
        cmocka_unit_test(a_wide_line_needs_just_the_cells_that_a_square_touches),
        cmocka_unit_test(open_floor_smooths_to_two_points_and_a_swamp_is_still_avoided),
        cmocka_unit_test(smoothing_never_costs_more_or_clips_a_cell),
        cmocka_unit_test(cells_that_are_no_path_are_refused),
        cmocka_unit_test(the_way_out_is_the_shortest_that_cuts_no_solid_corner),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
