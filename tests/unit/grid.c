/* Making and changing grids, and what they refuse. */
#include "support/grids.h"
#include "support/ledger.h"
#include "support/testing.h"

static rp_status try_size(int32_t width, int32_t height) {
    ledger accounts = {.fail_at = 2}; /* so that a size within the limits costs nothing either */
    const rp_grid_def def = {
        .width = width, .height = height, .allocator = ledger_allocator(&accounts)};
    rp_grid *grid;
    const rp_status status = rp_grid_create(&def, &grid);
    assert_true(grid == nullptr && accounts.held == 0);
    return status;
}

static void sizes_are_held_to_the_limits(void **) {
    assert_status(try_size(0, 5), RP_INVALID_ARGUMENT);
    assert_status(try_size(5, -1), RP_INVALID_ARGUMENT);
    assert_status(try_size(16384, 16384), RP_OUT_OF_MEMORY);
    assert_status(try_size(16385, 16384), RP_TOO_LARGE);
    assert_status(try_size(RP_GRID_MAX_SIDE, 1), RP_OUT_OF_MEMORY);
    assert_status(try_size(1, RP_GRID_MAX_SIDE + 1), RP_TOO_LARGE);
    assert_status(try_size(INT32_MAX, INT32_MAX), RP_TOO_LARGE);
}

static void bad_settings_are_refused(void **) {
    const rp_grid_def good = {.width = 3, .height = 3};
    rp_grid *grid;
    assert_status(rp_grid_create(nullptr, &grid), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_create(&good, nullptr), RP_INVALID_ARGUMENT);
    rp_grid_def defs[] = {good, good, good};
    defs[0].moves = (rp_moves)9;
    defs[1].kernel = (rp_kernel)9;
    defs[2].allocator.allocate = ledger_allocator(nullptr).allocate;
    for (int i = 0; i < 3; i++) assert_status(rp_grid_create(&defs[i], &grid), RP_INVALID_ARGUMENT);
}

static void a_kernel_is_the_one_asked_for_or_refused(void **) {
    int refused = 0;
    for (rp_kernel kernel = RP_KERNEL_PLAIN; rp_kernel_name(kernel); kernel++) {
        rp_grid *grid;
        const rp_status status =
            rp_grid_create(&(rp_grid_def){.width = 1, .height = 1, .kernel = kernel}, &grid);
        refused += status == RP_UNSUPPORTED;
        assert_int_equal(rp_grid_kernel(grid), status == RP_OK ? kernel : RP_KERNEL_AUTO);
        rp_grid_destroy(grid);
    }
    assert_in_range(refused, 1, 3); /* no processor has both NEON and AVX2; all have plain C */
}

static void weights_come_back_as_they_were_written(void **) {
    enum { WIDTH = 70, HEIGHT = 5, READ_STRIDE = 80 };
    uint8_t weights[HEIGHT * WIDTH], read[HEIGHT * READ_STRIDE];
    for (int i = 0; i < HEIGHT * WIDTH; i++) weights[i] = (uint8_t)(i * 7);
    rp_grid *grid =
        new_grid_from(&(rp_grid_def){.width = WIDTH, .height = HEIGHT, .weights = weights});
    weights[3 * WIDTH + 66] = 9;
    weights[WIDTH + 2] = RP_BLOCKED;
    assert_ok(
        rp_grid_write(grid, (rp_rect){1, 1, WIDTH - 1, HEIGHT - 1}, &weights[WIDTH + 1], WIDTH));
    assert_ok(rp_grid_read(grid, rp_grid_bounds(grid), read, READ_STRIDE));
    for (size_t y = 0; y < HEIGHT; y++)
        assert_memory_equal(&read[y * READ_STRIDE], &weights[y * WIDTH], WIDTH);
    assert_ok(rp_grid_update(grid, (rp_cell_change[]){{4, 4, 1}, {4, 4, 2}}, 2));
    assert_int_equal(rp_grid_weight(grid, (rp_cell){4, 4}), 2);
    assert_int_equal(rp_grid_weight(grid, (rp_cell){WIDTH, 0}), RP_BLOCKED);
    rp_grid_destroy(grid);
}

static void a_rejected_change_changes_nothing(void **) {
    rp_grid *grid = new_grid(8, 8, 3);
    uint8_t weights[64] = {};
    const rp_cell_change changes[] = {{1, 1, 9}, {8, 0, 9}, {INT32_MIN, INT32_MAX, 9}};
    assert_status(rp_grid_update(grid, changes, 2), RP_OUTSIDE_MAP);
    assert_status(rp_grid_update(grid, changes + 2, 1), RP_OUTSIDE_MAP);
    assert_status(rp_grid_update(grid, nullptr, 1), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_update(nullptr, changes, 1), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_fill(grid, (rp_rect){1, 1, 8, 1}, 9), RP_OUTSIDE_MAP);
    assert_status(rp_grid_fill(grid, (rp_rect){1, 1, INT32_MAX, INT32_MAX}, 9), RP_OUTSIDE_MAP);
    assert_status(rp_grid_fill(grid, (rp_rect){1, 1, -1, 1}, 9), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_write(grid, (rp_rect){0, 0, 8, 8}, weights, 7), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_write(grid, (rp_rect){0, 0, 8, 8}, nullptr, 8), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_read(grid, (rp_rect){0, 0, 8, 8}, weights, 7), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_set_bounds(grid, (rp_rect){0, 0, 0, 8}, 1), RP_INVALID_ARGUMENT);
    assert_status(rp_grid_set_bounds(grid, (rp_rect){INT32_MAX - 9, 0, 8, 8}, 1), RP_TOO_LARGE);
    assert_ok(rp_grid_update(grid, nullptr, 0));
    assert_ok(rp_grid_fill(grid, (rp_rect){99, 99, 0, 0}, 9));

    assert_ok(rp_grid_read(grid, (rp_rect){0, 0, 8, 8}, weights, 8));
    for (int i = 0; i < 64; i++) assert_int_equal(weights[i], 3);
    rp_grid_destroy(grid);
}

static void new_bounds_keep_the_cells_and_the_search(void **) {
    rp_grid *grid = new_grid(100, 100, 2);
    fill_rect(grid, 50, 0, 1, 90, RP_BLOCKED);
    rp_grid_planner *planner = new_planner(grid, RP_DSTAR_LITE);
    const double before = plan_optimally(planner, (rp_cell){5, 5}, (rp_cell){95, 5}).cost;
    assert_ok(rp_grid_set_bounds(grid, (rp_rect){-7, -3, 110, 100}, 3));
    assert_int_equal(rp_grid_weight(grid, (rp_cell){50, 0}), RP_BLOCKED);
    assert_int_equal(rp_grid_weight(grid, (rp_cell){-7, -3}), 3);
    assert_int_equal(rp_grid_weight(grid, (rp_cell){0, 97}), RP_BLOCKED);
    const rp_grid_path after = plan_optimally(planner, (rp_cell){5, 5}, (rp_cell){95, 5});
    assert_true(after.cost < before && !after.stats.from_scratch);
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
}

static void each_corner_rule_gives_its_own_path(void **) {
    const uint8_t corners[2][4] = {{1, 0, 1, 1}, {1, 0, 0, 1}};
    const size_t cells[][2] = {[RP_MOVES_8] = {3, 0},
                               [RP_MOVES_8_CUT_CORNERS] = {2, 0},
                               [RP_MOVES_8_SQUEEZE] = {2, 2},
                               [RP_MOVES_4] = {3, 0}};
    for (int i = 0; i < 8; i++) {
        rp_grid *grid = new_grid_from(&(rp_grid_def){
            .width = 2, .height = 2, .moves = (rp_moves)(i / 2), .weights = corners[i % 2]});
        rp_grid_planner *planner = new_planner(grid, RP_AUTO);
        assert_int_equal(plan_optimally(planner, (rp_cell){0, 0}, (rp_cell){1, 1}).count,
                         cells[i / 2][i % 2]);
        rp_grid_planner_destroy(planner);
        rp_grid_destroy(grid);
    }
}

static void every_status_has_its_own_name(void **) {
    for (rp_status status = RP_OK; status <= RP_MALFORMED_FILE; status++)
        for (rp_status other = status + 1; other <= RP_MALFORMED_FILE + 1; other++) {
            assert_string_not_equal(rp_status_name(status), rp_status_name(other));
            assert_string_not_equal(rp_status_text(status), rp_status_text(other));
        }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_held_to_the_limits),
        cmocka_unit_test(bad_settings_are_refused),
        cmocka_unit_test(a_kernel_is_the_one_asked_for_or_refused),
        cmocka_unit_test(weights_come_back_as_they_were_written),
        cmocka_unit_test(a_rejected_change_changes_nothing),
        cmocka_unit_test(new_bounds_keep_the_cells_and_the_search),
        cmocka_unit_test(each_corner_rule_gives_its_own_path),
        cmocka_unit_test(every_status_has_its_own_name),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
