/* Fleets on random floors, among random events. The model checks every clearance and step. */
#include "support/fleet_shift.h"

static shift_tally seen;

/* Whether there is a plan, which the model has checked, that takes an agent to its goal and leaves
 * the rest where they are. One that is on that goal changes places with it. */
static bool can_be_done(const shift *r, int agent) {
    depot *const d = r->depot;
    for (int i = 0; i < d->count; i++)
        if (d->agents[i].present && i != agent) depot_set_goal(d, i, NO_CELL);
    const porter *const it = &d->agents[agent];
    for (int i = 0; i < d->count; i++)
        while (d->agents[i].present && depot_ask(d, i).cleared)
            assert_ok(depot_report(d, i, d->agents[i].cells[0]));
    const int occupant = d->holders[it->goal];
    if (occupant != NOBODY && occupant != agent) depot_set_goal(d, occupant, it->at);
    rp_fleet_plan plan;
    if (rp_fleet_solve(d->fleet, RP_FLEET_FIRST_PLAN, &(rp_budget){.work = 2000}, &plan) != RP_OK)
        return false;
    depot_check_plan(d, &plan);
    return true;
}

/* The first agent that has yet to reach a goal that it has a way to. */
static int straggler(depot *d) {
    for (int agent = 0; agent < d->count; agent++) {
        const porter *const it = &d->agents[agent];
        if (it->present && !it->arrived && expected_status(d, it) == RP_OK) return agent;
    }
    return NOBODY;
}

/* Agents stay at their goals, or leave them to others, or are idle from then on. */
static void settle(const shift *r, int patience) {
    depot *const d = r->depot;
    const bool goals_end = depot_chance(d, 2);
    for (int step = 0; step % 20 != 0 || straggler(d) != NOBODY; step++) {
        if (step == patience) {
            const int agent = straggler(d);
            const porter it = d->agents[agent];
            if (can_be_done(r, agent))
                fail_msg("agent %d is stuck at (%d,%d), bound for (%d,%d): clearance %u, %d%% "
                         "late, work %d, cycles %d, goals end %d",
                         agent, it.at % d->width, it.at / d->width, it.goal % d->width,
                         it.goal / d->width, d->def.clearance, r->percent_late, (int)r->work,
                         d->def.allow_cycles, goals_end);
            return;
        }
        shift_tick(r, step % 20 == 0);
        shift_move(r);
        for (int agent = 0; goals_end && agent < d->count; agent++)
            if (d->agents[agent].arrived) depot_set_goal(d, agent, NO_CELL);
    }
    seen.goals += (size_t)d->count;
}

static shift play_events(depot *d, int steps, int sparseness) {
    shift r = begin_shift(d, &seen);
    const int width = depot_roll(d, 4, 16);
    depot_invent(d, width, depot_roll(d, 3, 12));
    r.most_agents = depot_roll(d, 2, 2 + d->size / sparseness);
    r.is_lax = depot_chance(d, 4);
    depot_populate(d, r.most_agents, true);
    for (int step = 0; step < steps; step++) {
        while (depot_chance(d, 2)) shift_stir(&r);
        shift_tick(&r, 3);
        while (depot_chance(d, 5)) shift_stir(&r);
        shift_move(&r);
    }
    return r;
}

static void play_crowded(depot *d) { play_events(d, 80, 3); }

static void clearances_are_safe_and_statuses_are_right_whatever_happens(void **state) {
    if (!depot_play(*state, 60, play_crowded)) return;
    assert_true(seen.plans > 10 && seen.carried > 100 && ((depot *)*state)->cycles > 0);
    assert_true(seen.statuses[RP_NO_PATH] > 100 && seen.statuses[RP_GOAL_BLOCKED] > 100);
    assert_true(seen.statuses[RP_START_BLOCKED] > 100 && seen.statuses[RP_PENDING] > 100);
}

static void play_and_settle(depot *d) {
    const shift r = play_events(d, depot_roll(d, 0, 1) * 30, 10);
    settle(&r, 2000);
}

static void once_the_changes_stop_every_goal_in_reach_is_reached(void **state) {
    if (depot_play(*state, 100, play_and_settle)) assert_true(seen.goals > 300);
}

/* Its agents times its cells are too many for each goal to have a whole table. */
static void play_large(depot *d) {
    shift r = begin_shift(d, &seen);
    r.most_agents = 500;
    r.work = depot_chance(d, 2) ? 0 : 1000;
    depot_open(d, 96, 96);
    for (int i = 0; i < d->size / 8; i++) depot_set_weight(d, depot_roll(d, 0, d->size - 1), 0);
    depot_populate(d, r.most_agents, false);
    for (int step = 0; step < 18; step++) {
        /* A wall parts the floor, and then has a one-way door. */
        for (int y = 0; step == 6 && y < d->height; y++) depot_set_weight(d, y * d->width + 12, 0);
        for (int x = 9; step == 12 && x < 16; x++) depot_set_weight(d, 40 * d->width + x, 1);
        if (step == 12) depot_set_directions(d, (rp_rect){12, 40, 1, 1}, RP_PLUS_X);
        for (int i = 0; i < 8; i++) shift_stir(&r);
        shift_tick(&r, 16);
        shift_move(&r);
        if (step == 5) assert_true(d->accounts.held < (size_t)(3 * r.most_agents * d->size));
    }
    for (int y = 0; y < d->height; y++) depot_set_weight(d, y * d->width + 12, 1);
    settle(&r, 2000);
    assert_int_equal(straggler(d), NOBODY);
}

static void a_fleet_that_shares_tables_keeps_up_with_changes(void **state) {
    depot_play(*state, 1, play_large);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        FLEET_TEST(clearances_are_safe_and_statuses_are_right_whatever_happens),
        FLEET_TEST(once_the_changes_stop_every_goal_in_reach_is_reached),
        FLEET_TEST(a_fleet_that_shares_tables_keeps_up_with_changes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
