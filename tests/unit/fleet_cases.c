/* The cases that fleets are known to get wrong, and what ends a plan or a clearance. */
#include "support/fleet_depot.h"

static void assert_no_plan(depot *d, uint64_t work, rp_status expected, const char *phrase) {
    for (rp_fleet_solver solver = 0; rp_fleet_solver_name(solver); solver++) {
        rp_fleet_plan plan;
        assert_status(rp_fleet_solve(d->fleet, solver, &(rp_budget){.work = work}, &plan),
                      expected);
        depot_assert_error(d, phrase);
        assert_null(plan.paths);
    }
    assert_status(rp_fleet_follow_plan(d->fleet), RP_NO_PATH);
}

static void two_that_must_swap_in_a_corridor_are_refused_until_it_has_a_siding(void **state) {
    depot *const d = *state;
    depot_draw(d, "Ba...bA\n"
                  "#######\n");
    assert_no_plan(d, 10, RP_NO_PATH, "agent 0 and 1 more would have to pass in a corridor");
    assert_int_equal(depot_drive_home(d, 0, 100), FAR);
    assert_false(depot_ask(d, 0).overdue);
    assert_int_equal(depot_drive_home(d, 0, 30), FAR);
    assert_true(depot_ask(d, 0).overdue && depot_ask(d, 1).overdue);
    depot_set_weight(d, 10, 1);
    assert_in_range(depot_drive_home(d, 0, 100), 1, 99);
}

static void a_very_long_corridor_beside_a_large_fleet_is_refused_in_bounded_work(void **state) {
    depot *const d = *state;
    depot_open(d, 2000, 8);
    for (int x = 0; x < d->width; x++) depot_set_weight(d, d->width + x, 0);
    for (int i = 0; i < 200; i++) depot_add(d, 2 * d->width + 31 * i, d->size - 1 - 37 * i);
    depot_add(d, 5, 1990);
    depot_add(d, 1500, 20);
    assert_no_plan(d, 100'000, RP_NO_PATH, "agent 200 and 1 more would have to pass in a corridor");
}

static void a_shared_goal_or_start_and_a_closed_end_are_refused_by_name(void **state) {
    depot *const d = *state;
    depot_draw(d, "a.b.c#.\n"
                  "A.B..#.\n");
    depot_set_goal(d, 2, d->agents[0].goal);
    assert_no_plan(d, 1, RP_OCCUPIED, "agents 0 and 2 share a goal");
    assert_in_range(depot_drive_home(d, 30, 100), 1, 40);

    depot_draw(d, "a.b.c#.\n"
                  "A.B..#.\n");
    assert_int_equal(depot_add(d, 2, NO_CELL), NOBODY);
    depot_assert_error(d, "agent 1 is in that cell");
    depot_set_goal(d, 1, 4);
    assert_no_plan(d, 1, RP_OCCUPIED, "agents 1 and 2 share a goal, since one has none");
    depot_set_broken(d, 2, true);
    assert_no_plan(d, 1, RP_GOAL_BLOCKED, "agent 1");
    depot_set_goal(d, 1, 6);
    assert_no_plan(d, 10, RP_NO_PATH, "agent 1 has no way");
    depot_set_weight(d, 0, 0);
    assert_no_plan(d, 1, RP_START_BLOCKED, "agent 0");
}

static void two_that_are_said_to_be_in_one_cell_stop_ticks_and_plans(void **state) {
    depot *const d = *state;
    depot_draw(d, "ab..AB\n");
    depot_tick(d, 0);
    assert_int_equal(depot_ask(d, 0).waits_for, 1);
    assert_ok(rp_fleet_set_position(d->fleet, 0, (rp_cell){1, 0}));
    assert_status(rp_fleet_tick(d->fleet, nullptr, nullptr), RP_OCCUPIED);
    assert_no_plan(d, 1, RP_OCCUPIED, "are said to be in one cell");
    assert_ok(rp_fleet_set_position(d->fleet, 1, (rp_cell){2, 0}));
    depot_tick(d, 0);
}

/* Every goal is in a dead end, up to three cells deep. Odd seeds are late, and even in lockstep. */
static void play_dead_ends(depot *d) {
    enum { AGENTS = 10, STEPS = 5000, PERIOD = 1000 };
    const bool is_late = d->first_seed % 2;
    d->def.clearance = 1 + (uint32_t)(d->first_seed * 2 % 5);
    depot_open(d, 15, 8);
    for (int cell = 0; cell < d->size; cell++)
        if (cell % 15 % 2 && cell / 15 != 3 && cell / 15 != 4) depot_set_weight(d, cell, 0);
    for (int i = 0; i < AGENTS; i++) depot_add(d, 45 + 3 * i, NO_CELL);
    int goals[STEPS / PERIOD] = {}, since[AGENTS] = {};
    for (int step = 0; step < STEPS; step++) {
        for (int agent = 0; agent < AGENTS; agent++) {
            assert_in_range(step - since[agent], 0, 300);
            if (!d->agents[agent].arrived) continue;
            const int place = depot_roll(d, 0, 47), row = place / 8 + 2 * (place >= 24);
            depot_set_goal(d, agent, row * 15 + place % 8 * 2);
            goals[step / PERIOD]++;
            since[agent] = step;
        }
        depot_tick(d, 0);
        is_late ? depot_step_as_cleared(d, 20) : depot_step_in_lockstep(d);
    }
    for (int i = 0; i < STEPS / PERIOD; i++) assert_in_range(goals[i], is_late ? 550 : 750, FAR);
}

static void goals_in_dead_ends_keep_being_reached_and_none_starves(void **state) {
    depot_play(*state, 2, play_dead_ends);
}

/* Each has a plan, but the nearest junction has too little room for those that must pass. */
static void agents_get_past_each_other_in_tight_places(void **state) {
    static const char *const floors[] = {
        "b....c\na###.#\nB###.#\n",
        "cd.C\n.###\n.###\n....\nab##\n",
        "..##b#\n..a.cA\n..####\n",
        "..dbac.....\n.#.#.#.#.#.\n.#C#.#B#.#.\n.#A#.#.#.#.\n.#.#.#.#.#D\n",
    };
    depot *const d = *state;
    for (size_t i = 0; i < 8 * sizeof floors / sizeof *floors; i++) {
        d->seed = d->def.seed = i;
        depot_draw(d, floors[i / 8]);
        rp_fleet_plan plan;
        assert_ok(rp_fleet_solve(d->fleet, RP_FLEET_FIRST_PLAN, nullptr, &plan));
        if (depot_drive_home(d, i % 2 ? 20 : 0, 1000) == FAR)
            fail_msg("they are stuck with seed %zu on\n%s", i, floors[i / 8]);
    }
}

static void one_that_leaves_a_closed_cell_by_the_wrong_side_has_no_path(void **state) {
    depot *const d = *state;
    for (int ticks = 1; ticks <= 10; ticks++) {
        depot_draw(d, "A.a..\n");
        depot_tick(d, 0);
        depot_set_goal(d, 0, 4);
        depot_set_weight(d, 2, 0);
        for (int i = 0; i < ticks; i++) depot_tick(d, 0);
        assert_ok(depot_ask(d, 0).status);
        assert_ok(depot_report(d, 0, 1));
        depot_tick(d, 0);
        assert_status(depot_ask(d, 0).status, RP_NO_PATH);
    }
}

static void play_closing_lane(depot *d) {
    d->def.clearance = 1 + (uint32_t)(d->first_seed % RP_FLEET_MAX_CLEARANCE);
    depot_draw(d, "F.##########.A\n"
                  "..a.b.c......B\n"
                  "..##########.C\n"
                  ".e.d.........D\n"
                  "..##########.E\n"
                  ".............f\n"
                  "..............\n");
    depot_tick(d, 0);
    depot_step_in_lockstep(d);
    for (int cell = d->agents[2].at; cell < d->width + 12; cell++) depot_set_weight(d, cell, 0);
    for (int agent = 0; agent < 3; agent++) depot_ask(d, agent);
    depot_set_broken(d, 3, true);
    assert_in_range(depot_drive_home(d, 30, 200), 20, 120);
}

static void the_rest_go_round_a_lane_that_closes_and_one_that_breaks_down(void **state) {
    depot_play(*state, 12, play_closing_lane);
}

static void fill_a_block(depot *d, const char *rows) {
    depot_draw(d, rows);
    for (int agent = 0; agent < 4; agent++) depot_set_goal(d, agent, d->agents[(agent + 1) % 4].at);
}

static void four_on_a_block_move_as_a_cycle_only_where_that_is_allowed(void **state) {
    depot *const d = *state;
    fill_a_block(d, "ab\ndc\n");
    assert_no_plan(d, 1000, RP_NO_PATH, "agent 0 and 3 more");
    for (int i = 0; i < 2 * 4; i++) {
        d->def.allow_cycles = i >= 4;
        fill_a_block(d, "ab.\ndc.\n");
        rp_fleet_plan plan;
        assert_ok(rp_fleet_solve(d->fleet, (rp_fleet_solver)(i % 4), nullptr, &plan));
        depot_check_plan(d, &plan);
        assert_int_equal(plan.sum_of_costs == 4, d->def.allow_cycles);
        for (int step = 0; step < (d->def.allow_cycles ? 1 : 20); step++) {
            depot_tick(d, 0);
            depot_step_in_lockstep(d);
        }
        for (int agent = 0; agent < 4; agent++) assert_true(d->agents[agent].arrived);
    }
    assert_status(rp_fleet_follow_plan(d->fleet), RP_UNSUPPORTED);
}

/* Only a plan clears an agent for more between ticks. */
static void a_plan_is_dropped_by_what_spoils_it_and_by_nothing_else(void **state) {
    enum { CLOSED, TURNED, JOINED, LEFT, BROKEN, CARRIED, SENT, CLOSED_UNDER, HARMLESS };
    depot *const d = *state;
    for (int event = 0; event <= HARMLESS; event++) {
        depot_draw(d, "a....A\n"
                      "b....B\n"
                      "c.....\n");
        rp_fleet_plan plan;
        assert_ok(rp_fleet_solve(d->fleet, RP_FLEET_OPTIMAL, nullptr, &plan));
        assert_ok(rp_fleet_follow_plan(d->fleet));
        switch (event) {
        case CLOSED: depot_set_weight(d, 9, 0); break;
        case TURNED: depot_set_directions(d, (rp_rect){3, 1, 1, 1}, RP_MINUS_X); break;
        case JOINED: depot_add(d, 17, NO_CELL); break;
        case LEFT: depot_remove(d, 2); break;
        case BROKEN: depot_set_broken(d, 2, true); break;
        case CARRIED: assert_ok(depot_report(d, 2, 16)); break;
        case SENT: depot_set_goal(d, 2, 16); break;
        case CLOSED_UNDER: depot_set_weight(d, 12, 0); break;
        default:
            depot_set_weight(d, 15, 0);
            depot_set_weight(d, 9, 3);
            depot_set_goal(d, 1, d->agents[1].goal);
            depot_set_broken(d, 2, false);
        }
        if (depot_ask(d, 0).cleared != (event == HARMLESS)) fail_msg("after event %d", event);
        assert_status(rp_fleet_follow_plan(d->fleet), RP_NO_PATH);
        assert_in_range(depot_drive_home(d, 20, 100), 5, 30);
    }
}

static void a_vehicle_keeps_a_cell_that_closes_until_it_has_been_told(void **state) {
    depot *const d = *state;
    d->def.clearance = 3;
    depot_draw(d, "a....A\n"
                  "......\n");
    depot_tick(d, 0);
    assert_int_equal(depot_ask(d, 0).cleared, 3);
    depot_set_weight(d, 2, 0);
    assert_int_equal(depot_ask(d, 0).cleared, 1);
    depot_set_weight(d, 1, 0);
    depot_tick(d, 0);
    assert_int_equal(depot_ask(d, 0).cleared, 0);
    assert_in_range(depot_drive_home(d, 0, 100), 7, 8);
}

static void a_trip_that_must_wait_anyway_goes_round_heavy_ground(void **state) {
    enum { OPENS = 20 };
    depot *const d = *state;
    depot_draw(d, ".....\n"
                  ".#..#\n"
                  "...##\n");
    depot_set_weight(d, 1, 3);
    rp_cell gate[OPENS + 1];
    for (int step = 0; step < OPENS; step++) gate[step] = (rp_cell){3, 0};
    gate[OPENS] = (rp_cell){3, 1};
    const rp_fleet_trip trip = {{0, 0}, {4, 0}, &(rp_timed_path){gate, OPENS + 1}, 1};
    rp_timed_path path;
    assert_ok(rp_fleet_plan_trip(d->fleet, &trip, nullptr, &path));
    assert_int_equal(path.count, OPENS + 2);
    for (size_t step = 0; step < path.count; step++)
        assert_false(path.cells[step].x == 1 && path.cells[step].y == 0);
}

/* Agent 0 rests at its goal, in the cell before a one-way door to the right. */
static void rest_before_a_door(depot *d, const char *rows) {
    d->def.clearance = 1 + (uint32_t)(d->first_seed % 3);
    depot_draw(d, rows);
    const rp_cell mouth = depot_cell(d, d->agents[0].at);
    depot_set_goal(d, 0, d->agents[0].at);
    depot_set_directions(d, (rp_rect){mouth.x + 1, mouth.y, 1, 1}, RP_PLUS_X);
    if (depot_drive_home(d, d->first_seed % 2 ? 20 : 0, 400) == FAR)
        fail_msg("they are stuck on\n%s", rows);
}

static void play_doors(depot *d) {
    static const char *const without_room[] = {"b..a..B\n#####..\n", "bc.a...B\n#####...\n",
                                               "cb.a..BC\n#####...\n"};
    for (size_t i = 0; i < sizeof without_room / sizeof *without_room; i++) {
        rest_before_a_door(d, without_room[i]);
        assert_status(depot_ask(d, 0).status, RP_NO_PATH);
    }
    rest_before_a_door(d, "b....a..B\n"
                          "..#######\n");
    assert_ok(depot_ask(d, 0).status);
}

static void one_that_rests_before_a_one_way_door_goes_through_only_if_it_must(void **state) {
    depot_play(*state, 6, play_doors);
}

/* The way round the one that has broken down is over the row that the grid gains, and must not go
 * against the one-way cell at its end. */
static void plans_and_ticks_use_the_cells_that_a_grid_gains(void **state) {
    depot *const d = *state;
    depot_draw(d, "a.b.A.\n");
    depot_set_broken(d, 1, true);
    depot_set_directions(d, (rp_rect){3, 0, 2, 1}, RP_MINUS_X);
    depot_tick(d, 0);
    assert_status(depot_ask(d, 0).status, RP_NO_PATH);
    assert_ok(rp_grid_set_bounds(d->grid, (rp_rect){-3, -1, 9, 2}, 1));
    rp_fleet_plan plan;
    assert_ok(rp_fleet_solve(d->fleet, RP_FLEET_OPTIMAL, nullptr, &plan));
    assert_int_equal(plan.sum_of_costs, 8);
    rp_timed_path path;
    assert_status(rp_fleet_plan_trip(d->fleet, &(rp_fleet_trip){.goal = {2, 0}}, nullptr, &path),
                  RP_GOAL_BLOCKED);
    rp_fleet_move move;
    for (int step = 0; step < 8; step++) {
        depot_tick(d, 0);
        assert_ok(rp_fleet_next(d->fleet, 0, &move));
        assert_ok(rp_fleet_set_position(d->fleet, 0, move.next));
    }
    assert_true(move.next.x == 4 && move.next.y == 0);
    uint32_t agent;
    assert_ok(rp_grid_set_bounds(d->grid, (rp_rect){0, 0, 80, 1}, 1));
    assert_ok(rp_fleet_add(d->fleet, (rp_cell){79, 0}, &agent));
    assert_status(rp_fleet_add(d->fleet, move.next, &agent), RP_OCCUPIED);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        FLEET_TEST(two_that_must_swap_in_a_corridor_are_refused_until_it_has_a_siding),
        FLEET_TEST(a_very_long_corridor_beside_a_large_fleet_is_refused_in_bounded_work),
        FLEET_TEST(a_shared_goal_or_start_and_a_closed_end_are_refused_by_name),
        FLEET_TEST(two_that_are_said_to_be_in_one_cell_stop_ticks_and_plans),
        FLEET_TEST(goals_in_dead_ends_keep_being_reached_and_none_starves),
        FLEET_TEST(agents_get_past_each_other_in_tight_places),
        FLEET_TEST(one_that_leaves_a_closed_cell_by_the_wrong_side_has_no_path),
        FLEET_TEST(the_rest_go_round_a_lane_that_closes_and_one_that_breaks_down),
        FLEET_TEST(four_on_a_block_move_as_a_cycle_only_where_that_is_allowed),
        FLEET_TEST(a_trip_that_must_wait_anyway_goes_round_heavy_ground),
        FLEET_TEST(a_plan_is_dropped_by_what_spoils_it_and_by_nothing_else),
        FLEET_TEST(plans_and_ticks_use_the_cells_that_a_grid_gains),
        FLEET_TEST(one_that_rests_before_a_one_way_door_goes_through_only_if_it_must),
        FLEET_TEST(a_vehicle_keeps_a_cell_that_closes_until_it_has_been_told),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
