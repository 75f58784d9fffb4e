/* A fleet's bad arguments, its limits, and each of its allocations failing in turn. */
#include "support/fleet_depot.h"
#include "support/grids.h"

static const char HALL[] = "a.b#..BA\n"
                           ".c....#.\n"
                           "DE.#.edC\n";

#define assert_invalid(call) assert_status(call, RP_INVALID_ARGUMENT)

static void refuse_calls_on(rp_fleet *fleet, uint32_t agent) {
    rp_fleet_move move;
    assert_invalid(rp_fleet_remove(fleet, agent));
    assert_invalid(rp_fleet_set_goal(fleet, agent, nullptr));
    assert_invalid(rp_fleet_set_position(fleet, agent, (rp_cell){1, 0}));
    assert_invalid(rp_fleet_set_broken(fleet, agent, true));
    assert_invalid(rp_fleet_next(fleet, agent, &move));
    assert_string_equal(rp_fleet_error(fleet), rp_status_text(RP_INVALID_ARGUMENT));
}

static void refuse_everything(depot *d) {
    static const rp_cell outside[] = {{-1, 0}, {0, -1}, {8, 0}, {0, 3}, {INT32_MAX, INT32_MIN}};
    static const rp_rect beyond[] = {{-1, 0, 4, 3}, {0, 0, 9, 3}, {1, 1, INT32_MAX, INT32_MAX}};
    rp_fleet *const fleet = d->fleet;
    uint32_t agent;
    rp_fleet_plan plan;
    refuse_calls_on(nullptr, 0);
    for (uint32_t i = 0; i < 4; i++)
        refuse_calls_on(fleet, (uint32_t[]){2, 5, RP_NO_AGENT, 1 << 16}[i]);
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++) {
        assert_status(rp_fleet_add(fleet, outside[i], &agent), RP_START_OUTSIDE);
        assert_status(rp_fleet_set_position(fleet, 0, outside[i]), RP_START_OUTSIDE);
        assert_status(rp_fleet_set_goal(fleet, 0, &outside[i]), RP_GOAL_OUTSIDE);
    }
    for (size_t i = 0; i < sizeof beyond / sizeof *beyond; i++)
        assert_status(rp_fleet_set_directions(fleet, beyond[i], 0), RP_OUTSIDE_MAP);
    assert_ok(rp_fleet_set_directions(fleet, (rp_rect){1, 1, 0, 2}, 0));
    assert_invalid(rp_fleet_set_directions(fleet, (rp_rect){1, 1, -1, 1}, 0));
    assert_invalid(rp_fleet_set_directions(fleet, (rp_rect){0, 0, 8, 3}, RP_ANY_DIRECTION + 1));
    assert_invalid(rp_fleet_set_directions(nullptr, (rp_rect){0, 0, 1, 1}, 0));
    assert_status(rp_fleet_add(fleet, (rp_cell){3, 0}, &agent), RP_START_BLOCKED);
    assert_status(rp_fleet_add(fleet, depot_cell(d, d->agents[1].at), &agent), RP_OCCUPIED);
    assert_invalid(rp_fleet_add(fleet, (rp_cell){1, 0}, nullptr));
    assert_invalid(rp_fleet_add(nullptr, (rp_cell){1, 0}, &agent));
    assert_invalid(rp_fleet_tick(nullptr, nullptr, nullptr));
    assert_invalid(rp_fleet_next(fleet, 0, nullptr));
    assert_invalid(rp_fleet_solve(nullptr, RP_FLEET_ANYTIME, nullptr, &plan));
    assert_invalid(rp_fleet_solve(fleet, RP_FLEET_ANYTIME, nullptr, nullptr));
    assert_invalid(rp_fleet_solve(fleet, RP_FLEET_OPTIMAL + 1, nullptr, &plan));
    assert_invalid(rp_fleet_solve(fleet, (rp_fleet_solver)-1, nullptr, &plan));
    assert_null(plan.paths);
    assert_invalid(rp_fleet_follow_plan(nullptr));
}

static uint64_t digest_of_shift(depot *d, bool follows_plan, bool is_pestered) {
    uint64_t digest = d->seed = 0;
    rp_fleet_plan plan;
    depot_draw(d, HALL);
    depot_remove(d, 2);
    assert_ok(rp_fleet_solve(d->fleet, RP_FLEET_ANYTIME, nullptr, &plan));
    if (follows_plan) assert_ok(rp_fleet_follow_plan(d->fleet));
    for (int step = 0; step < 15; step++) {
        depot_tick(d, 0);
        if (is_pestered) refuse_everything(d);
        depot_step_in_lockstep(d);
        for (int i = 0; i < d->count; i++) digest = digest * 31 + (uint64_t)d->agents[i].at;
    }
    return digest + depot_plan_digest(d, &plan);
}

static void a_call_that_is_refused_changes_nothing(void **state) {
    for (int follows = 0; follows < 2; follows++)
        assert_int_equal(digest_of_shift(*state, follows, true),
                         digest_of_shift(*state, follows, false));
}

static void assert_trip(depot *d, rp_fleet_trip trip, uint64_t work, rp_status expected) {
    rp_timed_path path = {&trip.start, 1};
    assert_status(rp_fleet_plan_trip(d->fleet, &trip, &(rp_budget){.work = work}, &path), expected);
    assert_int_equal(path.count > 0, expected == RP_OK);
}

static void a_bad_trip_is_refused_for_its_own_reason(void **state) {
    depot *const d = *state;
    depot_draw(d, HALL);
    const rp_cell from = {0, 0}, to = {7, 0}, wall = {3, 0}, outside = {8, 0};
    assert_trip(d, (rp_fleet_trip){outside, .goal = to}, 0, RP_START_OUTSIDE);
    assert_trip(d, (rp_fleet_trip){from, .goal = outside}, 0, RP_GOAL_OUTSIDE);
    assert_trip(d, (rp_fleet_trip){wall, .goal = to}, 0, RP_START_BLOCKED);
    assert_trip(d, (rp_fleet_trip){from, .goal = wall}, 0, RP_GOAL_BLOCKED);
    assert_trip(d, (rp_fleet_trip){from, to, nullptr, 1}, 0, RP_INVALID_ARGUMENT);
    const struct {
        rp_timed_path path;
        rp_status status;
    } cases[] = {
        {{}, RP_OK},
        {{nullptr, 1}, RP_INVALID_ARGUMENT},
        {{(rp_cell[]){{4, 0}, {5, 1}}, 2}, RP_INVALID_ARGUMENT},
        {{(rp_cell[]){{7, 1}, {8, 1}}, 2}, RP_OUTSIDE_MAP},
        {{&from, RP_FLEET_MAX_STEPS + 1}, RP_TOO_LARGE},
        {{&from, 1}, RP_OCCUPIED},
        {{(rp_cell[]){{0, 1}, {0, 1}, {0, 2}, {1, 2}}, 4}, RP_OCCUPIED},
        {{(rp_cell[]){{1, 2}, {0, 2}}, 2}, RP_OCCUPIED},
        {{&to, 1}, RP_NO_PATH},
    };
    rp_timed_path others[2] = {{(rp_cell[]){{0, 2}, {1, 2}}, 2}}, path;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        others[1] = cases[i].path;
        assert_trip(d, (rp_fleet_trip){from, to, others, 2}, 0, cases[i].status);
    }
    assert_trip(d, (rp_fleet_trip){from, to, others, RP_FLEET_MAX_AGENTS + 1}, 0, RP_TOO_LARGE);
    depot_assert_error(d, "at most 65535 others");
    assert_invalid(rp_fleet_plan_trip(nullptr, &(rp_fleet_trip){}, nullptr, &path));
    assert_invalid(rp_fleet_plan_trip(d->fleet, nullptr, nullptr, &path));
    assert_invalid(rp_fleet_plan_trip(d->fleet, &(rp_fleet_trip){}, nullptr, nullptr));
    depot_open(d, 500, 2);
    assert_trip(d, (rp_fleet_trip){from, .goal = {499, 1}}, 1, RP_PENDING);
}

static void assert_creation(rp_grid *grid, rp_fleet_def def, rp_status expected) {
    rp_fleet *fleet = (rp_fleet *)&def;
    assert_status(rp_fleet_create(grid, &def, &fleet), expected);
    assert_int_equal(fleet != nullptr, expected == RP_OK);
    rp_fleet_destroy(fleet);
    rp_grid_destroy(grid);
}

static void settings_and_sizes_are_taken_up_to_their_limits(void **) {
    const rp_fleet_def usual = rp_fleet_defaults();
    assert_true(usual.clearance == 1 && usual.search_memory == 1 << 30 && !usual.allow_cycles);
    assert_creation(nullptr, usual, RP_INVALID_ARGUMENT);
    assert_creation(new_grid(1, 1, 1), (rp_fleet_def){.clearance = 1}, RP_INVALID_ARGUMENT);
    for (uint32_t cells = 0; cells < 8; cells++)
        assert_creation(new_grid(1, 1, 1), (rp_fleet_def){0, 1, .clearance = cells},
                        cells % 7 ? RP_OK : RP_INVALID_ARGUMENT);
    assert_creation(new_grid(RP_FLEET_MAX_SIDE, 128, 1), usual, RP_OK);
    assert_creation(new_grid(RP_FLEET_MAX_SIDE, 129, 1), usual, RP_TOO_LARGE);
    assert_creation(new_grid(1, RP_FLEET_MAX_SIDE + 1, 1), usual, RP_TOO_LARGE);

    rp_grid *const grid = new_grid(256, 256, 1);
    rp_fleet *fleet;
    uint32_t agent = 0;
    assert_invalid(rp_fleet_create(grid, nullptr, nullptr));
    assert_ok(rp_fleet_create(grid, nullptr, &fleet));
    for (int32_t i = 0; i <= RP_FLEET_MAX_AGENTS; i++)
        assert_int_equal(rp_fleet_add(fleet, (rp_cell){i % 256, i / 256}, &agent),
                         i < RP_FLEET_MAX_AGENTS ? RP_OK : RP_TOO_LARGE);
    assert_ok(rp_fleet_set_goal(fleet, agent, &(rp_cell){255, 255}));
    assert_ok(rp_fleet_tick(fleet, nullptr, nullptr));
    rp_fleet_move move;
    assert_ok(rp_fleet_next(fleet, agent, &move));
    assert_true(move.cleared == 1 && move.next.x == 255 && move.next.y == 255);
    rp_fleet_destroy(fleet);
    rp_grid_destroy(grid);
}

static bool always(void *) { return true; }

static void a_search_stops_at_its_memory_or_when_it_is_cancelled(void **state) {
    depot *const d = *state;
    rp_fleet_plan plan;
    d->def.search_memory = 1;
    depot_draw(d, HALL);
    assert_status(rp_fleet_solve(d->fleet, RP_FLEET_ANYTIME, nullptr, &plan), RP_TOO_LARGE);
    depot_assert_error(d, "search_memory");
    assert_trip(d, (rp_fleet_trip){.goal = {7, 0}}, 0, RP_TOO_LARGE);

    /* Too many for the optimal solver, which leaves the first plan. */
    d->def.search_memory = 200'000;
    depot_open(d, 8, 8);
    depot_populate(d, 30, false);
    assert_status(rp_fleet_solve(d->fleet, RP_FLEET_OPTIMAL, &(rp_budget){.cancel = always}, &plan),
                  RP_PENDING);
    assert_false(plan.finished);
    assert_status(rp_fleet_solve(d->fleet, RP_FLEET_OPTIMAL, nullptr, &plan), RP_TOO_LARGE);
    assert_int_equal(plan.solver, RP_FLEET_FIRST_PLAN);
    depot_check_plan(d, &plan);
}

static void a_floor_grows_with_its_grid_up_to_the_limits(void **state) {
    depot *const d = *state;
    depot_draw(d, "..a.A\n");
    depot_tick(d, 0);
    assert_ok(rp_grid_set_bounds(d->grid, (rp_rect){-70, -3, 74, 9}, 1));
    depot_tick(d, 0);
    assert_status(depot_ask(d, 0).status, RP_GOAL_BLOCKED);
    assert_status(rp_fleet_set_goal(d->fleet, 0, &(rp_cell){-71, 0}), RP_GOAL_OUTSIDE);
    assert_ok(rp_grid_set_bounds(d->grid, (rp_rect){0, 0, RP_FLEET_MAX_SIDE, 1}, 1));
    assert_status(rp_fleet_tick(d->fleet, nullptr, nullptr), RP_TOO_LARGE);
    depot_assert_error(d, "grown too large");
    assert_ok(rp_grid_set_bounds(d->grid, (rp_rect){0, 0, 5, 1}, 1));
    assert_int_equal(depot_drive_home(d, 0, 10), 2);
}

static void fail_each_allocation(depot *d, void (*job)(depot *, int), int variant) {
    for (size_t fail_at = 1;; fail_at++) {
        depot_close(d);
        d->accounts = (ledger){.fail_at = fail_at};
        d->seed = 0;
        depot_draw(d, HALL);
        job(d, variant);
        if (d->accounts.allocations >= fail_at) continue;
        assert_true(fail_at > 15);
        return;
    }
}

static void plan_and_follow(depot *d, int solver) {
    rp_fleet_plan plan;
    rp_timed_path path;
    if (solver == RP_FLEET_OPTIMAL) depot_remove(d, 4);
    if (solver == RP_FLEET_PRIORITISED) depot_set_weight(d, 3, 2);
    assert_ok_at_second_try(
        rp_fleet_solve(d->fleet, (rp_fleet_solver)solver,
                       &(rp_budget){.work = solver == RP_FLEET_ANYTIME ? 300 : 0}, &plan));
    depot_check_plan(d, &plan);
    assert_true(solver != RP_FLEET_OPTIMAL || plan.sum_of_costs == plan.lower_bound);
    const rp_fleet_trip trip = {{4, 2}, {4, 2}, plan.paths, 1};
    assert_ok_at_second_try(rp_fleet_plan_trip(d->fleet, &trip, nullptr, &path));
    assert_ok_at_second_try(rp_fleet_follow_plan(d->fleet));
    assert_true(depot_drive_home(d, 0, 100) < FAR);
}

static void every_solver_survives_each_allocation_failing(void **state) {
    for (int solver = 0; solver <= RP_FLEET_OPTIMAL; solver++)
        fail_each_allocation(*state, plan_and_follow, solver);
}

static void tick_among_changes(depot *d, int) {
    for (int step = 0; step < 3; step++) {
        depot_tick(d, 0);
        depot_step_as_cleared(d, 20);
    }
    depot_set_weight(d, 3, 2);
    depot_set_weight(d, 19, 1);
    depot_set_weight(d, 14, 1);
    const rp_rect wider = {-9, 0, d->width + 9, d->height};
    assert_ok_at_second_try(rp_grid_set_bounds(d->grid, wider, RP_BLOCKED));
    depot_tick(d, 0);
    /* A high number makes the fleet's arrays grow. */
    for (int cell = 0; cell < d->size && d->count < 17; cell++) depot_add(d, cell, NO_CELL);
    for (int agent = 5; agent < 16; agent++) depot_remove(d, agent);
    assert_true(depot_drive_home(d, 20, 200) < FAR);
}

static void ticks_survive_each_allocation_failing(void **state) {
    fail_each_allocation(*state, tick_among_changes, 0);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        FLEET_TEST(a_call_that_is_refused_changes_nothing),
        FLEET_TEST(a_bad_trip_is_refused_for_its_own_reason),
        cmocka_unit_test(settings_and_sizes_are_taken_up_to_their_limits),
        FLEET_TEST(a_search_stops_at_its_memory_or_when_it_is_cancelled),
        FLEET_TEST(a_floor_grows_with_its_grid_up_to_the_limits),
        FLEET_TEST(every_solver_survives_each_allocation_failing),
        FLEET_TEST(ticks_survive_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
