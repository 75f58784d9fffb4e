/* A field that serves a squad, through its own interface. */
#include "field/field.h"
#include "support/grids.h"
#include "support/testing.h"

static int64_t solve(rp_field *field, rp_cell start) {
    rp_meter meter = rp_meter_with_limit(RP_NO_LIMIT, 0);
    rp_query query = rp_query_on(&meter);
    rp_field_aim(field, start);
    assert_int_equal(rp_field_solve(field, start, &query), RP_DONE);
    return query.cost;
}

/* The west has no need of the shortcut in the east, so solving it leaves that in the queue. */
static void a_new_aim_does_not_vouch_for_a_path_that_has_been_overtaken(void **) {
    const rp_cell west = {0, 32}, east = {200, 32}, goal = {128, 32};
    rp_grid *const grid = new_grid(256, 64, 1);
    fill_rect(grid, 170, 10, 1, 44, RP_BLOCKED);
    rp_memory memory;
    assert_ok(rp_memory_init(&memory, grid->memory.allocator));
    rp_field field;
    rp_field_init(&field, grid, &memory, true);
    rp_meter meter = rp_meter_with_limit(RP_NO_LIMIT, 0);
    const rp_goal only = rp_goal_at(goal);
    assert_int_equal(rp_field_set_goals(&field, (rp_goals){&only, 1}, east, &meter), RP_DONE);
    const int64_t round_the_wall = solve(&field, east);

    fill_rect(grid, 170, 10, 1, 44, 1);
    solve(&field, west);
    rp_field_aim(&field, east);
    assert_true(rp_field_has_path(&field, east, round_the_wall));
    assert_int_equal(rp_field_cost_at(&field, east), RP_INFINITE);
    assert_int_equal(solve(&field, east), (int64_t)(east.x - goal.x) * RP_GRID_COST_SCALE);
    rp_field_destroy(&field);
    rp_grid_destroy(grid);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_aim_does_not_vouch_for_a_path_that_has_been_overtaken),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
