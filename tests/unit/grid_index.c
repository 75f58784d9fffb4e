/* A grid's index: its contract, and that it saves the work that it is for. Answers while it lags
 * are left to tests/property/grid_sequences.c. */
#include "support/grids.h"
#include "support/ledger.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/testing.h"
#include "support/workers.h"

enum { SIDE = 400, QUERIES = 12 };
static const rp_budget no_limit = {}, one_unit = {.work = 1};

typedef struct scene {
    ledger accounts;
    rp_grid *grid;
    rp_grid_index *index;
} scene;

static void open_scene(scene *s, int32_t side, rp_moves moves, rp_budget budget) {
    *s = (scene){};
    s->grid = new_countryside(&(rp_grid_def){.width = side,
                                             .height = side,
                                             .moves = moves,
                                             .allocator = ledger_allocator(&s->accounts)},
                              1);
    rp_grid_index_def what = rp_grid_index_defaults();
    what.hierarchy = true;
    what.budget = budget;
    assert_ok(rp_grid_index_create(s->grid, &what, &s->index));
}

static void close_scene(scene *s) {
    rp_grid_index_destroy(s->index);
    rp_grid_destroy(s->grid);
    assert_int_equal(s->accounts.held, 0);
}

typedef struct totals {
    uint64_t work, cost;
} totals;

/* From near one corner to near the other, the same trips each time. */
static totals ask(const rp_grid *grid, rp_algorithm algorithm, const rp_grid_index *index) {
    rp_grid_planner *const planner = new_indexed_planner(grid, algorithm, index);
    totals sum = {0, 0};
    uint64_t seed = 1;
    for (int i = 0; i < QUERIES; i++) {
        const rp_cell start = open_cell_near(grid, (rp_cell){0, 0}, SIDE / 3, &seed);
        const rp_cell goal = open_cell_near(grid, (rp_cell){SIDE - 1, SIDE - 1}, SIDE / 3, &seed);
        rp_grid_path path;
        if (rp_grid_plan(planner, start, goal, &path) != RP_OK) continue;
        sum.work += path.stats.work;
        sum.cost += (uint64_t)path.exact_cost;
    }
    rp_grid_planner_destroy(planner);
    return sum;
}

/* How many times less work the landmarks make of them. */
static double gain(const rp_grid *grid, const rp_grid_index *index) {
    const totals plain = ask(grid, RP_DSTAR_LITE, nullptr),
                 guided = ask(grid, RP_DSTAR_LITE, index);
    assert_int_equal(plain.cost, guided.cost);
    return (double)plain.work / (double)guided.work;
}

static size_t calls_to_refresh(rp_grid_index *index, rp_budget budget) {
    size_t calls = 1;
    rp_status status;
    while ((status = rp_grid_index_refresh(index, budget)) == RP_PENDING) calls++;
    assert_ok(status);
    return calls;
}

static void bad_arguments_are_refused(void **) {
    rp_grid *const grid = new_grid(20, 20, 1);
    rp_grid_index_def what = rp_grid_index_defaults();
    rp_grid_index *index, *refused;
    assert_ok(rp_grid_index_create(grid, &what, &index));
    refused = index;
    assert_status(rp_grid_index_create(nullptr, &what, &refused), RP_INVALID_ARGUMENT);
    assert_null(refused);
    assert_status(rp_grid_index_create(grid, nullptr, &refused), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_index_create(grid, &what, nullptr), RP_INVALID_ARGUMENT);
    what.landmarks = RP_GRID_MAX_LANDMARKS + 1;
    assert_status(rp_grid_index_create(grid, &what, &refused), RP_TOO_LARGE);
    assert_status(rp_grid_index_refresh(nullptr, no_limit), RP_INVALID_ARGUMENT);
    assert_int_equal(rp_grid_index_inspect(nullptr, rp_grid_bounds(grid), nullptr, 0), 0);
    rp_grid_index_destroy(nullptr);

    rp_grid_planner_def how = {.algorithm = RP_HIERARCHICAL};
    rp_grid_planner *planner;
    assert_status(rp_grid_planner_create(grid, &how, &planner), RP_UNSUPPORTED);
    how.index = index;
    assert_status(rp_grid_planner_create(grid, &how, &planner), RP_UNSUPPORTED);
    rp_grid *const other =
        new_grid_from(&(rp_grid_def){.width = 20, .height = 20, .moves = RP_MOVES_4});
    how.algorithm = RP_AUTO;
    assert_status(rp_grid_planner_create(other, &how, &planner), RP_INVALID_ARGUMENT);
    rp_grid_index_destroy(index);
    rp_grid_destroy(other);
    rp_grid_destroy(grid);
}

static void landmarks_narrow_the_search_within_16_bytes_a_cell(void **) {
    for (rp_moves moves = RP_MOVES_8; moves <= RP_MOVES_4; moves++) {
        ledger accounts = {};
        rp_grid *const grid =
            new_countryside(&(rp_grid_def){.width = SIDE,
                                           .height = SIDE,
                                           .moves = moves,
                                           .allocator = ledger_allocator(&accounts)},
                            2);
        const size_t before = accounts.held;
        const rp_grid_index_def what = rp_grid_index_defaults();
        rp_grid_index *index;
        assert_ok(rp_grid_index_create(grid, &what, &index));
        assert_in_range(accounts.peak - before, 1, 16 * SIDE * SIDE);
        assert_true(gain(grid, index) > 3);
        rp_grid_index_destroy(index);
        rp_grid_destroy(grid);
    }
}

static void the_hierarchy_gives_up_little_for_much_less_work(void **) {
    for (rp_moves moves = RP_MOVES_8; moves <= RP_MOVES_4; moves++) {
        scene s;
        open_scene(&s, SIDE, moves, no_limit);
        const totals exact = ask(s.grid, RP_DSTAR_LITE, nullptr);
        const totals quick = ask(s.grid, RP_HIERARCHICAL, s.index);
        assert_in_range(quick.cost, exact.cost, exact.cost + exact.cost / 100);
        assert_in_range(quick.work, 1, exact.work / 4);
        close_scene(&s);
    }
}

static bool always(void *) { return true; }

static void building_under_a_budget_gives_the_same_index(void **) {
    scene whole, sliced;
    open_scene(&whole, SIDE, RP_MOVES_8, no_limit);
    open_scene(&sliced, SIDE, RP_MOVES_8, one_unit);
    assert_true(gain(sliced.grid, sliced.index) == 1);
    assert_status(rp_grid_index_refresh(sliced.index, (rp_budget){.cancel = always}), RP_PENDING);
    const size_t tiles = (size_t)SIDE * SIDE / 256;
    assert_in_range(calls_to_refresh(sliced.index, one_unit), 12 * tiles, 60 * tiles);
    assert_true(gain(sliced.grid, sliced.index) == gain(whole.grid, whole.index));
    assert_int_equal(ask(sliced.grid, RP_HIERARCHICAL, sliced.index).cost,
                     ask(whole.grid, RP_HIERARCHICAL, whole.index).cost);
    close_scene(&whole);
    close_scene(&sliced);
}

static void only_a_cell_that_is_lighter_than_ever_stops_the_landmarks(void **) {
    scene s;
    open_scene(&s, SIDE, RP_MOVES_8, no_limit);
    const rp_rect middle = {SIDE / 2, SIDE / 2, 8, 8};
    uint8_t before[8 * 8];
    assert_ok(rp_grid_read(s.grid, middle, before, 8));
    assert_ok(rp_grid_fill(s.grid, middle, RP_BLOCKED));
    assert_true(gain(s.grid, s.index) > 3);
    assert_in_range(calls_to_refresh(s.index, one_unit), 1, 150);
    assert_ok(rp_grid_write(s.grid, middle, before, 8));
    assert_in_range(calls_to_refresh(s.index, one_unit), 1, 150);
    assert_true(gain(s.grid, s.index) > 3);

    fill_rect(s.grid, 0, SIDE / 2, SIDE, 1, 1);
    assert_true(gain(s.grid, s.index) == 1);
    assert_ok(rp_grid_index_refresh(s.index, no_limit));
    assert_true(gain(s.grid, s.index) > 3);
    close_scene(&s);
}

/* No blocked cell opens, and the grid's lightest weight stays as it was. */
static void a_refresh_takes_in_a_new_road(void **) {
    rp_grid *const grid = new_grid(128, 128, 9);
    set_cell(grid, 127, 127, 1);
    const rp_grid_index_def what = rp_grid_index_defaults();
    rp_grid_index *index;
    assert_ok(rp_grid_index_create(grid, &what, &index));
    fill_rect(grid, 0, 20, 128, 1, 1);
    assert_ok(rp_grid_index_refresh(index, no_limit));
    rp_grid_planner *const planner = new_indexed_planner(grid, RP_AUTO, index);
    plan_optimally(planner, (rp_cell){0, 70}, (rp_cell){127, 70});
    rp_grid_planner_destroy(planner);
    rp_grid_index_destroy(index);
    rp_grid_destroy(grid);
}

static void landmarks_serve_another_grid_while_it_is_no_lighter(void **) {
    scene s;
    open_scene(&s, SIDE, RP_MOVES_8, no_limit);
    rp_grid *const other = new_countryside(&(rp_grid_def){.width = SIDE, .height = SIDE}, 1);
    fill_rect(other, SIDE / 2, SIDE / 2, 8, 8, RP_BLOCKED);
    assert_true(gain(other, s.index) > 3);
    fill_rect(other, 0, SIDE / 2, SIDE, 1, 1);
    assert_true(gain(other, s.index) < 1);
    fill_rect(s.grid, 0, SIDE / 2, SIDE, 1, 1);
    assert_ok(rp_grid_index_refresh(s.index, no_limit));
    assert_true(gain(other, s.index) > 3);
    rp_grid_destroy(other);

    rp_grid *const unedited = new_grid_from(&(rp_grid_def){.width = SIDE, .height = SIDE});
    assert_true(gain(unedited, s.index) <= 1);
    rp_grid_destroy(unedited);
    close_scene(&s);
}

static void portals_join_open_cells_of_neighbouring_tiles(void **) {
    scene s;
    open_scene(&s, 64, RP_MOVES_8, no_limit);
    rp_index_point points[512];
    const size_t count = rp_grid_index_inspect(s.index, rp_grid_bounds(s.grid), points, 512);
    assert_in_range(count, 48, 512);
    assert_int_equal(rp_grid_index_inspect(s.index, rp_grid_bounds(s.grid), nullptr, 0), count);
    assert_int_equal(rp_grid_index_inspect(s.index, (rp_rect){1, 1, 14, 14}, points, 0), 0);
    size_t landmarks = 0;
    for (const rp_index_point *point = points; point < points + count; point++) {
        const rp_cell from = point->cell, to = point->across;
        assert_int_not_equal(rp_grid_weight(s.grid, from), RP_BLOCKED);
        if (from.x == to.x && from.y == to.y) {
            landmarks++;
            continue;
        }
        assert_true(from.x / 16 != to.x / 16 || from.y / 16 != to.y / 16);
        assert_true(oracle_step(s.grid, RP_MOVES_8, from, to) != ORACLE_NONE);
    }
    assert_true(landmarks >= rp_grid_index_defaults().landmarks);
    close_scene(&s);
}

static void any_one_allocation_may_fail(void **) {
    size_t failing = 1;
    for (bool failed = true; failed; failing++) {
        ledger accounts = {};
        rp_grid *const grid = new_grid_from(
            &(rp_grid_def){.width = 224, .height = 20, .allocator = ledger_allocator(&accounts)});
        fill_rect(grid, 100, 0, 1, 19, 9);
        accounts.fail_at = accounts.allocations + failing;
        rp_grid_index *index;
        assert_ok_at_second_try(rp_grid_index_create(
            grid, &(rp_grid_index_def){.landmarks = 2, .hierarchy = true}, &index));
        const rp_grid_planner_def how = {.algorithm = RP_HIERARCHICAL, .index = index};
        rp_grid_planner *planner;
        assert_ok_at_second_try(rp_grid_planner_create(grid, &how, &planner));
        fill_rect(grid, 100, 0, 1, 1, 1);
        assert_ok_at_second_try(rp_grid_index_refresh(index, no_limit));
        rp_grid_path path;
        assert_ok_at_second_try(rp_grid_plan(planner, (rp_cell){0, 0}, (rp_cell){223, 0}, &path));
        assert_true(path.cost == 223);
        failed = accounts.allocations >= accounts.fail_at;
        rp_grid_planner_destroy(planner);
        rp_grid_index_destroy(index);
        rp_grid_destroy(grid);
        assert_int_equal(accounts.held, 0);
    }
    assert_true(failing > 30);
}

typedef struct errand {
    const scene *s;
    totals sum;
} errand;

static void run_errand(void *errands, size_t index) {
    errand *const mine = (errand *)errands + index;
    mine->sum = ask(mine->s->grid, index % 2 ? RP_AUTO : RP_HIERARCHICAL, mine->s->index);
}

static void threads_share_an_index(void **) {
    enum { THREADS = 4 };
    /* A ledger is for one thread. */
    scene s = {.grid = new_countryside(&(rp_grid_def){.width = SIDE, .height = SIDE}, 3)};
    assert_ok(rp_grid_index_create(s.grid, &(rp_grid_index_def){.landmarks = 4, .hierarchy = true},
                                   &s.index));
    errand errands[THREADS];
    for (size_t i = 0; i < THREADS; i++) errands[i] = (errand){.s = &s};
    workers *const pool = start_workers(THREADS);
    run_on_workers(pool, run_errand, errands, THREADS);
    stop_workers(pool);
    for (size_t i = 0; i < THREADS; i++) {
        const totals beside_others = errands[i].sum;
        run_errand(errands, i);
        assert_memory_equal(&beside_others, &errands[i].sum, sizeof(totals));
    }
    close_scene(&s);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(landmarks_narrow_the_search_within_16_bytes_a_cell),
        cmocka_unit_test(the_hierarchy_gives_up_little_for_much_less_work),
        cmocka_unit_test(building_under_a_budget_gives_the_same_index),
        cmocka_unit_test(only_a_cell_that_is_lighter_than_ever_stops_the_landmarks),
        cmocka_unit_test(a_refresh_takes_in_a_new_road),
        cmocka_unit_test(landmarks_serve_another_grid_while_it_is_no_lighter),
        cmocka_unit_test(portals_join_open_cells_of_neighbouring_tiles),
        cmocka_unit_test(any_one_allocation_may_fail),
        cmocka_unit_test(threads_share_an_index),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
