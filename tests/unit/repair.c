/* Changes that have led other replanners, and sketches of this one, to a wrong answer. */
#include <math.h>

#include "planner/planner.h"
#include "support/grids.h"
#include "support/oracle.h"
#include "support/testing.h"

typedef struct scene {
    rp_algorithm algorithm;
    rp_grid *grid;
    rp_grid_planner *planner;
} scene;

static scene *open_scene(void **state, int32_t width, int32_t height, uint8_t weight) {
    scene *const s = *state;
    s->grid = new_grid(width, height, weight);
    s->planner = new_planner(s->grid, s->algorithm);
    return s;
}

static int close_scene(void **state) {
    scene *const s = *state;
    rp_grid_planner_destroy(s->planner);
    rp_grid_destroy(s->grid);
    return 0;
}

static rp_grid_path plan(const scene *s, int32_t x, int32_t y, int32_t goal_x, int32_t goal_y) {
    return plan_optimally(s->planner, (rp_cell){x, y}, (rp_cell){goal_x, goal_y});
}

static void a_block_among_tied_paths_raises_the_cost(void **state) {
    const scene *s = open_scene(state, 5, 4, 1);
    plan(s, 0, 0, 4, 3);
    set_cell(s->grid, 3, 2, RP_BLOCKED);
    assert_true(fabs(plan(s, 0, 0, 4, 3).cost - (3 + 2 * sqrt(2))) < 1e-5);
}

static void a_corridor_closes_and_reopens(void **state) {
    const scene *s = open_scene(state, 7, 1, 1);
    assert_true(plan(s, 0, 0, 6, 0).stats.path_changed);
    set_cell(s->grid, 5, 0, RP_BLOCKED);
    assert_true(plan(s, 0, 0, 6, 0).stats.path_changed);
    assert_false(plan(s, 0, 0, 6, 0).stats.path_changed);
    set_cell(s->grid, 5, 0, 1);
    const rp_grid_path path = plan(s, 0, 0, 6, 0);
    assert_true(path.stats.path_changed && path.cost == 6);
}

static void a_u_is_drawn_round_the_start(void **state) {
    const scene *s = open_scene(state, 40, 34, 1);
    for (int32_t i = 0; i < 36; i++) {
        const int32_t along = i % 12;
        const rp_cell sides[] = {{8 + along, 10}, {20, 10 + along}, {20 - along, 22}};
        set_cell(s->grid, sides[i / 12].x, sides[i / 12].y, RP_BLOCKED);
        plan(s, 15, 16, 38, 16);
    }
}

static void every_cell_is_toggled_in_turn(void **state) {
    const scene *s = open_scene(state, 9, 9, 1);
    for (int32_t i = 0; i < 2 * 81; i++) {
        set_cell(s->grid, i / 2 % 9, i / 2 / 9, (uint8_t)(i % 2));
        plan(s, 1, 2, 7, 8);
    }
}

static void the_start_jumps_to_ground_never_searched(void **state) {
    const scene *s = open_scene(state, 120, 90, 1);
    plan(s, 20, 5, 5, 5);
    fill_rect(s->grid, 60, 10, 2, 80, RP_BLOCKED);
    plan(s, 115, 85, 5, 5);
    fill_rect(s->grid, 10, 40, 50, 1, RP_BLOCKED);
    plan(s, 30, 88, 5, 5);
    fill_rect(s->grid, 60, 70, 2, 3, 1);
    plan(s, 115, 85, 5, 5);
}

static void the_same_query_twice_takes_no_work(void **state) {
    const scene *s = open_scene(state, 70, 70, 1);
    scatter_blocks(s->grid, 3, 20, 4);
    fill_rect(s->grid, 0, 0, 70, 1, 1);
    fill_rect(s->grid, 69, 0, 1, 70, 1);
    const rp_grid_path first = plan(s, 0, 0, 69, 69), second = plan(s, 0, 0, 69, 69);
    assert_true(first.stats.work > 0 && first.stats.from_scratch);
    assert_true(second.stats.work == 0 && !second.stats.path_changed);
    assert_true(second.cells == first.cells && second.count == first.count);

    fill_rect(s->grid, 0, 35, 70, 1, RP_BLOCKED);
    assert_true(plan(s, 0, 0, 69, 69).stats.work > 0);
    assert_int_equal(plan(s, 0, 0, 69, 69).stats.work, 0);
}

static rp_status try_plan(const scene *s, rp_cell start, rp_cell goal, uint64_t *work) {
    rp_grid_path path;
    const rp_status status = rp_grid_plan(s->planner, start, goal, &path);
    *work = path.stats.work;
    if (status == RP_OK)
        assert_int_equal(path.exact_cost, oracle_cost(s->grid, RP_MOVES_8, start, goal));
    return status;
}

static void a_paused_search_resumes_after_edits_and_a_move(void **state) {
    const scene *s = open_scene(state, 90, 90, 1);
    const rp_cell goal = {87, 87};
    carve_maze(s->grid, 4, 1, 1, 2);
    rp_grid_planner_set_budget(s->planner, (rp_budget){.work = 1});
    uint64_t work;
    for (int call = 0; call < 3; call++) {
        assert_status(try_plan(s, (rp_cell){0, 0}, goal, &work), RP_PENDING);
        assert_int_equal(work, 1);
    }
    fill_rect(s->grid, 70, 84, 20, 1, 1);
    set_cell(s->grid, 86, 86, RP_BLOCKED);
    rp_status status = RP_PENDING;
    while (status == RP_PENDING) status = try_plan(s, (rp_cell){2, 1}, goal, &work);
    assert_ok(status);
}

static void a_small_budget_finishes_though_the_map_and_start_keep_changing(void **state) {
    const scene *s = open_scene(state, 200, 200, 1);
    carve_maze(s->grid, 5, 1, 1, 3);
    const bool by_tiles = s->algorithm == RP_AUTO || s->algorithm == RP_DSTAR_LITE;
    rp_grid_planner_set_budget(s->planner, (rp_budget){.work = by_tiles ? 5 : 40});
    rp_status status = RP_PENDING;
    int32_t calls = 0;
    for (uint64_t work; status == RP_PENDING && calls < 20000; calls++) {
        set_cell(s->grid, 99, 99, (uint8_t)(calls % 2));
        status = try_plan(s, (rp_cell){calls % 3, 0}, (rp_cell){195, 195}, &work);
    }
    assert_ok(status);
    assert_true(calls > 1);
}

static bool always(void *polls) {
    ++*(int *)polls;
    return true;
}

static void a_cancelled_search_still_gets_somewhere(void **state) {
    const scene *s = open_scene(state, 200, 200, 1);
    carve_maze(s->grid, 3, 1, 1, 5);
    int polls = 0, pauses = 0;
    rp_grid_planner_set_budget(s->planner, (rp_budget){.cancel = always, .context = &polls});
    uint64_t work;
    for (; try_plan(s, (rp_cell){0, 0}, (rp_cell){197, 197}, &work) == RP_PENDING; pauses++)
        assert_in_range(work, 31, 32);
    assert_true(pauses > 0 && polls == pauses);
    assert_false(plan(s, 0, 0, 197, 197).stats.path_changed);
}

static void shutting_the_used_door_costs_little_more_than_starting_over(void **state) {
    const scene *s = open_scene(state, 200, 200, 1);
    fill_rect(s->grid, 150, 80, 30, 30, RP_BLOCKED);
    fill_rect(s->grid, 151, 81, 28, 28, 1);
    set_cell(s->grid, 150, 90, 1);
    set_cell(s->grid, 179, 90, 1);
    plan(s, 3, 20, 165, 95);
    set_cell(s->grid, 150, 90, RP_BLOCKED);
    const uint64_t repair = plan(s, 3, 20, 165, 95).stats.work;
    rp_grid_planner_reset(s->planner);
    assert_true(repair <= 3 * plan(s, 3, 20, 165, 95).stats.work + 20);
}

static void a_road_is_laid_lighter_than_any_cell_before(void **state) {
    const scene *s = open_scene(state, 100, 100, 200);
    plan(s, 5, 20, 95, 20);
    fill_rect(s->grid, 0, 48, 100, 1, 1);
    assert_true(plan(s, 5, 20, 95, 20).cost < 90 * 200);
}

static void a_serpentine_gives_a_whole_path(void **state) {
    const scene *s = open_scene(state, 41, 41, 1);
    for (int32_t y = 1; y < 41; y += 2)
        fill_rect(s->grid, y % 4 == 1 ? 0 : 1, y, 40, 1, RP_BLOCKED);
    assert_int_equal(plan(s, 0, 0, 40, 40).count, 21 * 41 + 20);
}

static void a_long_heavy_corridor_passes_32_bits(void **state) {
    const scene *s = open_scene(state, 100000, 1, 255);
    set_cell(s->grid, 50000, 0, 254);
    const rp_grid_path path = plan(s, 0, 0, 99999, 0);
    assert_true(path.count == 100000 && path.cost == 99999.0 * 255 - 1);
    if (s->algorithm == RP_DSTAR_LITE)
        assert_int_equal(path.stats.algorithm, RP_DSTAR_LITE_PER_NODE);
}

static void costs_on_either_side_of_the_tile_engines_limit_are_exact(void **state) {
    const scene *s = open_scene(state, 10400, 1, 255);
    const int32_t last_to_fit = (int32_t)(RP_FAR / (255 * RP_GRID_COST_SCALE));
    for (int32_t x = last_to_fit - 1; x < last_to_fit + 3; x++) plan(s, x, 0, 0, 0);
}

/* The way passes that limit where only the corners of tiles touch. */
static void a_long_heavy_diagonal_passes_32_bits(void **state) {
    enum { STRAIGHT = 619 * RP_TILE_SIDE, DIAGONAL = 320 };
    scene *const s = *state;
    s->grid = new_grid_from(&(rp_grid_def){
        .width = STRAIGHT + DIAGONAL + 1, .height = DIAGONAL + 1, .moves = RP_MOVES_8_SQUEEZE});
    s->planner = new_planner(s->grid, s->algorithm);
    assert_ok(rp_grid_fill(s->grid, rp_grid_bounds(s->grid), RP_BLOCKED));
    fill_rect(s->grid, 0, 0, STRAIGHT, 1, 255);
    set_cell(s->grid, 0, 2, 1); /* so that keys stay close to costs */
    for (int32_t i = 0; i <= DIAGONAL; i++) set_cell(s->grid, STRAIGHT + i, i, 255);
    rp_grid_path path;
    assert_ok(
        rp_grid_plan(s->planner, (rp_cell){STRAIGHT + DIAGONAL, DIAGONAL}, (rp_cell){0, 0}, &path));
    assert_int_equal(path.exact_cost, INT64_C(255) * (STRAIGHT * 816 + DIAGONAL * 1154));
}

static void a_million_moves_of_the_start_overflow_nothing(void **state) {
    const scene *s = open_scene(state, 40, 3, 255);
    fill_rect(s->grid, 0, 1, 39, 1, RP_BLOCKED);
    for (int32_t move = 0; move < 1000000; move++) {
        rp_grid_path path;
        const int32_t x = move % 2 == 0 ? 18 : 38;
        rp_grid_plan(s->planner, (rp_cell){x, move % 2 * 2}, (rp_cell){39, 1}, &path);
        if (path.cost != (40 - x) * 255) fail_msg("move %d cost %f", move, path.cost);
    }
    plan(s, 0, 2, 39, 1);
    assert_true(s->planner->field.km <= INT64_C(1) << 40);
}

static void km_is_rebased_with_the_queue_intact(void **state) {
    const scene *s = open_scene(state, 150, 150, 3);
    plan(s, 100, 70, 75, 75);
    const int64_t age = INT64_C(1) << 41;
    rp_field *const field = &s->planner->field;
    field->km += age;
    for (size_t i = 0; i < field->queue.count; i++) field->queue.items[i].key += age;
    for (uint32_t i = 0; i < field->tiles.count; i++) {
        rp_tile *const tile = rp_page_at(&field->tiles, i);
        if (tile->key != RP_INFINITE) tile->key += age;
    }
    assert_int_equal(plan(s, 3, 140, 75, 75).stats.algorithm, RP_DSTAR_LITE);
    assert_true(s->planner->field.km < INT64_C(1) << 30);
}

/* A tile that is dropped from the queue because of a closed door must notice the door reopen. */
static void obstacles_that_keep_moving_leave_nothing_stale_behind(void **state) {
    const scene *s = open_scene(state, 100, 100, 1);
    for (uint64_t round = 0; round < 40; round++) {
        fill_rect(s->grid, 0, 0, 100, 100, 1);
        scatter_blocks(s->grid, 1, 20, round);
        const int32_t y = (int32_t)(round * 37 % 100);
        plan(s, 0, y, 99, 99 - y);
    }
}

static void a_door_reopens_beside_a_dropped_tile(void **state) {
    const scene *s = open_scene(state, 64, 64, RP_BLOCKED);
    const rp_rect runs[] = {{10, 20, 21, 1}, {10, 20, 1, 24}, {10, 22, 7, 1},
                            {16, 20, 1, 3},  {24, 20, 1, 24}, {10, 43, 15, 1}};
    for (size_t i = 0; i < RP_COUNT_OF(runs); i++) assert_ok(rp_grid_fill(s->grid, runs[i], 1));
    set_cell(s->grid, 12, 20, 5);
    plan(s, 24, 40, 10, 20);
    set_cell(s->grid, 24, 20, 255);
    plan(s, 24, 40, 10, 20);
    assert_ok(
        rp_grid_update(s->grid, (rp_cell_change[]){{24, 20, 0}, {24, 32, 0}, {13, 20, 0}}, 3));
    plan(s, 15, 20, 10, 20);
    set_cell(s->grid, 24, 20, 255);
    assert_int_equal(plan(s, 30, 20, 10, 20).count, 25);
}

/* Two lanes tie. A raise wipes the one in use from the block up to the fork, but keeps the fork,
 * whose other support was never lowered and waits with a key equal to the start's g. */
static void a_walk_does_not_stick_for_ever_on_a_tie(void **state) {
    const scene *s = open_scene(state, 50, 36, 1);
    for (size_t i = 1; i < 47; i++) {
        rp_grid_planner_reset(s->planner);
        const rp_cell cell = plan(s, 1, 2, 48, 33).cells[i];
        fill_rect(s->grid, cell.x, cell.y - 1, 1, 2, RP_BLOCKED);
        const bool started_over = plan(s, 1, 2, 48, 33).stats.from_scratch;
        if (s->algorithm == RP_DSTAR_LITE && i < 24) assert_false(started_over);
        fill_rect(s->grid, cell.x, cell.y - 1, 1, 2, 1);
    }
}

/* The same among scattered blocks, where only starting over would end the sticking. */
static void a_tie_among_blocks_is_repaired(void **state) {
    const scene *s = open_scene(state, 48, 48, 1);
    const struct {
        uint64_t seed;
        int32_t start_y, goal_y;
        rp_cell blocked;
    } ties[] = {{1173, 36, 0, {10, 33}}, {1392, 43, 24, {8, 41}}, {1537, 30, 7, {2, 28}}};
    for (size_t i = 0; i < sizeof ties / sizeof *ties; i++) {
        fill_rect(s->grid, 0, 0, 48, 48, 1);
        scatter_blocks(s->grid, 2, 12, ties[i].seed);
        plan(s, 0, ties[i].start_y, 47, ties[i].goal_y);
        set_cell(s->grid, ties[i].blocked.x, ties[i].blocked.y, RP_BLOCKED);
        assert_false(plan(s, 0, ties[i].start_y, 47, ties[i].goal_y).stats.from_scratch);
    }
}

/* The raise stops short of the far end, and what it wiped is lowered again under the same marks. */
static void marks_beyond_a_raise_do_not_keep_their_old_cost(void **state) {
    const scene *s = open_scene(state, 200, 1, 1);
    for (int32_t middle = 31; middle < 100; middle += RP_TILE_SIDE) {
        rp_grid_planner_reset(s->planner);
        fill_rect(s->grid, 0, 0, 200, 1, 10);
        plan(s, 199, 0, 0, 0);
        set_cell(s->grid, 5, 0, 12);
        plan(s, 150, 0, 0, 0);
        plan(s, 199, 0, 0, 0);
        assert_ok(rp_grid_update(s->grid, (rp_cell_change[]){{5, 0, 10}, {6, 0, 13}}, 2));
        s->planner->field.credit = 0; /* so that the focus moves, and the raise is a short one */
        plan(s, 20, 0, 0, 0);
        plan(s, middle, 0, 0, 0);
        plan(s, 199, 0, 0, 0);
    }
}

static void a_path_over_ground_that_leaves_the_map_is_repaired(void **state) {
    const scene *s = open_scene(state, 112, 200, 1);
    fill_rect(s->grid, 0, 100, 100, 1, RP_BLOCKED);
    set_cell(s->grid, 70, 100, 1);
    for (int32_t y = 0; y < 200; y += 15) plan(s, 0, y, 95, 105); /* so that it reads the log */
    plan(s, 95, 95, 95, 105);
    assert_ok(rp_grid_set_bounds(s->grid, (rp_rect){0, 0, 96, 200}, 1));
    assert_false(plan(s, 95, 95, 95, 105).stats.from_scratch);
}

static void a_goal_gains_the_cells_that_come_onto_the_map(void **state) {
    const scene *s = open_scene(state, 64, 64, 1);
    const rp_goal line = {{-40, 60, 41, 1}, 0};
    rp_grid_path path;
    fill_rect(s->grid, 0, 50, 64, 1, RP_BLOCKED);
    fill_rect(s->grid, 0, 59, 1, 3, RP_BLOCKED);
    set_cell(s->grid, 0, 60, 200);
    assert_status(rp_grid_plan_to_any(s->planner, (rp_cell){5, 5}, &line, 1, &path), RP_NO_PATH);
    assert_ok(rp_grid_set_bounds(s->grid, (rp_rect){-30, 0, 94, 64}, 1));
    assert_ok(rp_grid_plan_to_any(s->planner, (rp_cell){5, 5}, &line, 1, &path));
    assert_true(path.cells[path.count - 1].x == -1 && path.cells[path.count - 1].y == 60);
}

static void a_path_that_is_still_cheapest_is_kept(void **state) {
    const scene *s = open_scene(state, 60, 41, 1);
    fill_rect(s->grid, 30, 0, 1, 31, RP_BLOCKED);
    plan(s, 0, 20, 59, 20);
    fill_rect(s->grid, 30, 0, 1, 10, 1); /* a way as cheap, on the other side */
    assert_false(plan(s, 0, 20, 59, 20).stats.path_changed);
}

int main() {
    int failed = 0;
    for (rp_algorithm algorithm = RP_AUTO; algorithm <= RP_JPS; algorithm++) {
        scene s = {.algorithm = algorithm};
#define CASE(test) cmocka_unit_test_prestate_setup_teardown(test, nullptr, close_scene, &s)
        const struct CMUnitTest tests[] = {
            CASE(a_block_among_tied_paths_raises_the_cost),
            CASE(a_corridor_closes_and_reopens),
            CASE(a_u_is_drawn_round_the_start),
            CASE(every_cell_is_toggled_in_turn),
            CASE(the_start_jumps_to_ground_never_searched),
            CASE(the_same_query_twice_takes_no_work),
            CASE(a_paused_search_resumes_after_edits_and_a_move),
            CASE(a_small_budget_finishes_though_the_map_and_start_keep_changing),
            CASE(a_cancelled_search_still_gets_somewhere),
            CASE(shutting_the_used_door_costs_little_more_than_starting_over),
            CASE(a_road_is_laid_lighter_than_any_cell_before),
            CASE(a_serpentine_gives_a_whole_path),
            CASE(a_long_heavy_corridor_passes_32_bits),
            CASE(costs_on_either_side_of_the_tile_engines_limit_are_exact),
            CASE(obstacles_that_keep_moving_leave_nothing_stale_behind),
            CASE(a_door_reopens_beside_a_dropped_tile),
            CASE(a_walk_does_not_stick_for_ever_on_a_tie),
            CASE(marks_beyond_a_raise_do_not_keep_their_old_cost),
            CASE(a_goal_gains_the_cells_that_come_onto_the_map),
            CASE(a_path_that_is_still_cheapest_is_kept),
        };
        const struct CMUnitTest tile_tests[] = {
            CASE(a_million_moves_of_the_start_overflow_nothing),
            CASE(km_is_rebased_with_the_queue_intact), CASE(a_long_heavy_diagonal_passes_32_bits),
            CASE(a_path_over_ground_that_leaves_the_map_is_repaired),
            CASE(a_tie_among_blocks_is_repaired)};
        print_message("%s\n", rp_algorithm_name(algorithm));
        failed += cmocka_run_group_tests(tests, nullptr, nullptr);
        if (algorithm == RP_DSTAR_LITE)
            failed += cmocka_run_group_tests(tile_tests, nullptr, nullptr);
    }
    return failed != 0;
}
