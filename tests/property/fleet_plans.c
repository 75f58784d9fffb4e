/* Plans on random floors, held to plain searches and then followed. */
#include "support/fleet_trials.h"

static trial_tally tried;
static struct {
    int bettered, in_turn, followed;
} seen;

static void play_tiny(depot *d) { try_tiny_job(d, &tried); }

static void every_solver_agrees_with_a_search_of_all_joint_states(void **state) {
    if (depot_play(*state, 400, play_tiny)) assert_true(tried.solved > 30 && tried.refused > 30);
}

/* Two in five of the open cells are taken. No wall touches another, so all goals can be reached. */
static void crowd_a_hall(depot *d, uint64_t seed) {
    d->seed = seed;
    d->def.allow_cycles = depot_chance(d, 2);
    depot_open(d, 9, 7);
    const int heaviest = depot_roll(d, 1, 3);
    for (int cell = 0; cell < d->size; cell++) {
        const bool is_wall = cell % 9 % 2 && cell / 9 % 2 && depot_chance(d, 2);
        depot_set_weight(d, cell, is_wall ? 0 : depot_roll(d, 1, heaviest));
    }
    depot_populate(d, 22, false);
}

static void play_in_slices(depot *d) {
    enum { SLICES = 40 };
    rp_fleet_plan plan;
    crowd_a_hall(d, d->first_seed);
    assert_ok(rp_fleet_solve(d->fleet, RP_FLEET_FIRST_PLAN, nullptr, &plan));
    depot_check_plan(d, &plan);
    const uint64_t first_cost = plan.sum_of_costs, slice = plan.work / SLICES + 75;
    crowd_a_hall(d, d->first_seed);
    assert_ok(
        rp_fleet_solve(d->fleet, RP_FLEET_ANYTIME, &(rp_budget){.work = SLICES * slice}, &plan));
    const uint64_t digest = depot_plan_digest(d, &plan);

    crowd_a_hall(d, d->first_seed);
    uint64_t cost = first_cost;
    for (int call = 0; call < SLICES; call++) {
        const rp_status status =
            rp_fleet_solve(d->fleet, RP_FLEET_ANYTIME, &(rp_budget){.work = slice}, &plan);
        assert_status(status, plan.paths ? RP_OK : RP_PENDING);
        assert_in_range(plan.work, 0, slice);
        if (!plan.paths) continue;
        depot_check_plan(d, &plan);
        assert_in_range(plan.sum_of_costs, 0, cost);
        cost = plan.sum_of_costs;
    }
    assert_int_equal(depot_plan_digest(d, &plan), digest);
    assert_int_equal(plan.solver, cost < first_cost ? RP_FLEET_ANYTIME : RP_FLEET_FIRST_PLAN);
    seen.bettered += cost < first_cost * 9 / 10;
}

static void an_anytime_plan_improves_alike_however_its_budget_is_sliced(void **state) {
    if (depot_play(*state, 8, play_in_slices)) assert_true(seen.bettered >= 6);
}

/* Trips */

static void play_trip(depot *d) { try_trip(d, &tried); }

static void a_trip_costs_what_a_search_in_space_and_time_finds(void **state) {
    if (depot_play(*state, 400, play_trip)) assert_true(tried.trips > 60 && tried.no_trips > 40);
}

/* The order changes only where one is cornered by those before it, which is rare here. */
static void play_in_turn(depot *d) {
    depot_open(d, 6, 5);
    for (int cell = 0; cell < d->size; cell++) depot_set_weight(d, cell, depot_roll(d, 1, 4));
    depot_populate(d, 5, false);
    rp_fleet_plan plan;
    assert_ok(rp_fleet_solve(d->fleet, RP_FLEET_PRIORITISED, nullptr, &plan));
    depot_check_plan(d, &plan);
    bool is_in_turn = plan.solver == RP_FLEET_PRIORITISED;
    for (size_t agent = 0; agent < plan.count; agent++) {
        const porter *const it = &d->agents[agent];
        const rp_fleet_trip trip = {depot_cell(d, it->at), depot_cell(d, it->goal), plan.paths,
                                    agent};
        is_in_turn &= depot_path_cost(d, plan.paths[agent]) == least_trip_cost(d, &trip);
    }
    seen.in_turn += is_in_turn;
}

static void by_priority_each_takes_its_best_path_round_those_before_it(void **state) {
    if (depot_play(*state, 40, play_in_turn)) assert_true(seen.in_turn >= 36);
}

/* Following */

static void play_following(depot *d) {
    d->def.clearance = (uint32_t)depot_roll(d, 1, RP_FLEET_MAX_CLEARANCE);
    depot_invent(d, 9, 7);
    depot_populate(d, depot_roll(d, 2, 14), true);
    vary_agents(d);
    /* Some begin with cells still to drive through. */
    if (depot_chance(d, 2)) depot_tick(d, 0);
    for (int agent = 0; agent < d->count; agent++)
        if (d->agents[agent].present) depot_ask(d, agent);
    rp_fleet_plan plan;
    rp_fleet_solve(d->fleet, (rp_fleet_solver)depot_roll(d, 0, 3), &(rp_budget){.work = 500},
                   &plan);
    assert_status(rp_fleet_follow_plan(d->fleet), plan.paths ? RP_OK : RP_NO_PATH);
    if (!plan.paths) return;
    depot_check_plan(d, &plan);

    size_t steps[16] = {};
    int percent_late[16] = {}, lead[16] = {};
    for (int agent = 0; agent < d->count; agent++) {
        percent_late[agent] = depot_roll(d, 0, 95);
        lead[agent] = d->agents[agent].cleared;
    }
    for (bool can_move = true; can_move;) {
        can_move = false;
        if (depot_chance(d, 2)) depot_tick(d, 0);
        for (int agent = 0; agent < d->count; agent++) {
            const porter *const it = &d->agents[agent];
            if (!it->present || depot_ask(d, agent).cleared == 0) continue;
            can_move = true;
            if (depot_roll(d, 0, 99) < percent_late[agent]) continue;
            const rp_timed_path path = plan.paths[agent];
            if (lead[agent]-- <= 0) {
                while (steps[agent] < path.count && depot_index_at(d, path, steps[agent]) == it->at)
                    steps[agent]++;
                assert_int_equal(it->cells[0], depot_index_at(d, path, steps[agent]));
            }
            assert_ok(depot_report(d, agent, it->cells[0]));
        }
    }
    for (int agent = 0; agent < d->count; agent++)
        if (d->agents[agent].present)
            assert_int_equal(d->agents[agent].at, depot_index_at(d, plan.paths[agent], SIZE_MAX));
    seen.followed++;
}

static void agents_keep_to_a_plan_and_all_arrive_however_late_each_is(void **state) {
    if (depot_play(*state, 100, play_following)) assert_true(seen.followed > 30);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        FLEET_TEST(every_solver_agrees_with_a_search_of_all_joint_states),
        FLEET_TEST(an_anytime_plan_improves_alike_however_its_budget_is_sliced),
        FLEET_TEST(a_trip_costs_what_a_search_in_space_and_time_finds),
        FLEET_TEST(by_priority_each_takes_its_best_path_round_those_before_it),
        FLEET_TEST(agents_keep_to_a_plan_and_all_arrive_however_late_each_is),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
