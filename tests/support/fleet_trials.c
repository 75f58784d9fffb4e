#include "support/fleet_trials.h"

#include "support/joint_search.h"

static int64_t least_joint_cost(const depot *d) {
    joint_problem problem = {d->width, d->height, .allow_cycles = d->def.allow_cycles};
    for (int cell = 0; cell < d->size; cell++) {
        problem.weights[cell] = depot_is_open(d, cell) ? d->weights[cell] : 0;
        problem.forbidden[cell] = d->directions[cell] ^ RP_ANY_DIRECTION;
    }
    for (const porter *it = d->agents; it < d->agents + d->count; it++) {
        if (!it->present || it->broken) continue;
        problem.starts[problem.agents] = it->at;
        problem.goals[problem.agents++] = it->goal == NO_CELL ? it->at : it->goal;
    }
    return joint_least_cost(&problem);
}

static int cost_alone(depot *d, const porter *it) {
    return !it->present || it->broken || it->goal == NO_CELL ? 0 : depot_flood(d, it->at)[it->goal];
}

void vary_agents(depot *d) {
    for (int agent = 0; agent < d->count; agent++) {
        bool is_wanted = false;
        for (const porter *it = d->agents; it < d->agents + d->count; it++)
            is_wanted |= it->present && it->goal == d->agents[agent].at;
        const int fate = depot_roll(d, 0, 11);
        if (fate == 0) depot_remove(d, agent);
        if (fate == 1 && !is_wanted) depot_set_broken(d, agent, true);
        if (fate >= 10 && !is_wanted) depot_set_goal(d, agent, NO_CELL);
    }
}

void try_tiny_job(depot *d, trial_tally *seen) {
    d->def.allow_cycles = depot_chance(d, 2);
    const int width = depot_roll(d, 2, 6);
    depot_invent(d, width, depot_roll(d, 1, width > 4 ? 3 : 4));
    const int agents = depot_roll(d, 2, d->size > 9 ? 3 : 4);
    depot_populate(d, agents, !depot_chance(d, 8));
    vary_agents(d);
    const int64_t least = least_joint_cost(d);
    int64_t alone = 0;
    for (int agent = 0; agent < d->count; agent++) alone += cost_alone(d, &d->agents[agent]);
    const int first = depot_roll(d, 0, 3);
    for (int i = first; i < first + 4; i++) {
        const rp_fleet_solver solver = (rp_fleet_solver)(i % 4);
        rp_fleet_plan plan;
        const rp_status status =
            rp_fleet_solve(d->fleet, solver, &(rp_budget){.work = 1'000'000}, &plan);
        assert_status(status, least == JOINT_NO_PLAN ? RP_NO_PATH : RP_OK);
        assert_true(plan.finished);
        if (least == JOINT_NO_PLAN) {
            assert_null(plan.paths);
            depot_assert_error(d, "agent ");
            continue;
        }
        depot_check_plan(d, &plan);
        assert_in_range(plan.lower_bound, alone, least);
        assert_in_range(least, 0, plan.sum_of_costs);
        if (solver == RP_FLEET_OPTIMAL || plan.solver == RP_FLEET_OPTIMAL)
            assert_int_equal(plan.lower_bound, plan.sum_of_costs);
    }
    seen->solved += least > alone;
    seen->refused += least == JOINT_NO_PLAN && alone < FAR;
}

/* Trips */

enum { WALK = 14, HORIZON = WALK + 36 };

static int who_is_at(const depot *d, const rp_fleet_trip *trip, int cell, size_t step) {
    for (size_t i = 0; i < trip->count; i++)
        if (depot_index_at(d, trip->others[i], step) == cell) return (int)i;
    return NOBODY;
}

/* Of the move that ends at `step`. */
static bool is_clear(const depot *d, const rp_fleet_trip *trip, int from, int to, size_t step) {
    if (who_is_at(d, trip, to, step) != NOBODY) return false;
    int length = 1;
    for (int other; (other = who_is_at(d, trip, to, step - 1)) != NOBODY; length++)
        to = depot_index_at(d, trip->others[other], step);
    return length == 1 || to != from || (length > 2 && d->def.allow_cycles);
}

int least_trip_cost(const depot *d, const rp_fleet_trip *trip) {
    const int start = depot_index(d, trip->start), goal = depot_index(d, trip->goal);
    int costs[2][JOINT_MOST_CELLS] = {}, least = start == goal ? 0 : FAR;
    for (int cell = 0; cell < d->size; cell++) costs[0][cell] = cell == start ? 0 : FAR;
    for (size_t step = 1; step < HORIZON; step++) {
        int *const now = costs[step % 2], *const before = costs[1 - step % 2];
        for (int cell = 0; cell < d->size; cell++) now[cell] = FAR;
        for (int i = 0; i < 5 * d->size; i++) {
            const int from = i / 5, to = depot_beside(d, from, i % 5);
            const int cost =
                to == NO_CELL || before[from] == FAR ? 0 : depot_step_cost(d, from, to);
            if (cost && before[from] + cost < now[to] && is_clear(d, trip, from, to, step))
                now[to] = before[from] + cost;
        }
        if (now[goal] < least || who_is_at(d, trip, goal, step) != NOBODY) least = now[goal];
    }
    return least;
}

/* Agent 0 makes the trip. The rest wander one after another, so they may follow but not collide. */
void try_trip(depot *d, trial_tally *seen) {
    d->def.allow_cycles = depot_chance(d, 2);
    const int width = depot_roll(d, 2, 6);
    depot_invent(d, width, depot_roll(d, 2, 5));
    depot_populate(d, depot_roll(d, 1, 7), true);
    if (d->count == 0) return;
    const porter traveller = d->agents[0];
    rp_cell cells[6][WALK];
    rp_timed_path others[6];
    rp_fleet_trip trip = {depot_cell(d, traveller.at), depot_cell(d, traveller.goal), others, 0};
    depot_remove(d, 0);
    if (d->count > 1 && depot_chance(d, 4)) depot_set_broken(d, d->count - 1, true);
    for (; (int)trip.count + 1 < d->count && !d->agents[trip.count + 1].broken; trip.count++)
        others[trip.count] = (rp_timed_path){cells[trip.count], WALK};
    for (size_t step = 0; step < WALK; step++)
        for (int i = 0; i < (int)trip.count; i++) {
            const int at = d->agents[i + 1].at, to = depot_beside(d, at, depot_roll(d, 0, 3));
            if (step && to != NO_CELL && depot_step_cost(d, at, to)) depot_report(d, i + 1, to);
            cells[i][step] = depot_cell(d, d->agents[i + 1].at);
        }

    const int least = least_trip_cost(d, &trip);
    rp_timed_path path;
    assert_status(rp_fleet_plan_trip(d->fleet, &trip, nullptr, &path),
                  !depot_is_open(d, traveller.goal) ? RP_GOAL_BLOCKED
                  : least < FAR                     ? RP_OK
                                                    : RP_NO_PATH);
    seen->no_trips += least == FAR;
    if (least == FAR) return;
    assert_int_equal(depot_index_at(d, path, 0), traveller.at);
    assert_int_equal(depot_index_at(d, path, HORIZON), traveller.goal);
    assert_int_equal(depot_path_cost(d, path), least);
    for (size_t step = 1; step < HORIZON; step++)
        assert_true(is_clear(d, &trip, depot_index_at(d, path, step - 1),
                             depot_index_at(d, path, step), step));
    seen->trips += least > cost_alone(d, &traveller);
}
