/* The input makes the choices of a shift of ticks and whole plans, among calls that must be
 * refused; or those of a job or a trip that is small enough for a plain search. The depot checks
 * them all. */
#include "fuzz/target.h"
#include "support/fleet_shift.h"
#include "support/fleet_trials.h"
#include "support/wild_calls.h"

enum { MOST_TURNS = 60, MOST_WORK = 250, OTHERS = 3, WALK = 5 };

static bool is_on_floor(const depot *d, rp_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < d->width && cell.y < d->height;
}

/* Makes those calls that the arguments are wrong for. */
static void try_refusals(depot *d) {
    const rp_rect bounds = {0, 0, d->width, d->height};
    uint32_t agent = wild_number(d->script, (uint32_t)d->count + 1, RP_FLEET_MAX_AGENTS);
    const bool exists = agent < DEPOT_AGENTS && d->agents[agent].present;
    const rp_cell cell = wild_cell(d->script, bounds);
    const rp_rect area = wild_rect(d->script, bounds);
    rp_fleet_move move;
    if (!exists) {
        assert_status(rp_fleet_remove(d->fleet, agent), RP_INVALID_ARGUMENT);
        assert_status(rp_fleet_set_broken(d->fleet, agent, true), RP_INVALID_ARGUMENT);
        assert_status(rp_fleet_next(d->fleet, agent, &move), RP_INVALID_ARGUMENT);
    }
    if (!exists || !is_on_floor(d, cell)) {
        assert_status(rp_fleet_set_goal(d->fleet, agent, &cell),
                      exists ? RP_GOAL_OUTSIDE : RP_INVALID_ARGUMENT);
        assert_status(rp_fleet_set_position(d->fleet, agent, cell),
                      exists ? RP_START_OUTSIDE : RP_INVALID_ARGUMENT);
    }
    if (!is_on_floor(d, cell))
        assert_status(rp_fleet_add(d->fleet, cell, &agent), RP_START_OUTSIDE);
    if (area.width < 0 || area.height < 0)
        assert_status(rp_fleet_set_directions(d->fleet, area, 0), RP_INVALID_ARGUMENT);
    else if (area.width > 0 && area.height > 0 &&
             (!is_on_floor(d, (rp_cell){area.x, area.y}) || area.width > d->width - area.x ||
              area.height > d->height - area.y))
        assert_status(rp_fleet_set_directions(d->fleet, area, 0), RP_OUTSIDE_MAP);
}

/* The others may jump, meet or leave the map. A path that is given must be a legal one. */
static void try_wild_trip(depot *d) {
    const rp_rect bounds = {0, 0, d->width, d->height};
    rp_cell cells[OTHERS][WALK];
    rp_timed_path others[OTHERS], path;
    rp_fleet_trip trip = {.start = wild_cell(d->script, bounds), .others = others};
    trip.goal = wild_cell(d->script, bounds);
    trip.count = (size_t)depot_roll(d, 0, OTHERS);
    for (size_t i = 0; i < trip.count; i++) {
        others[i] = (rp_timed_path){cells[i], (size_t)depot_roll(d, 0, WALK)};
        rp_cell at = {};
        for (size_t step = 0; step < others[i].count; step++) {
            const int side = depot_roll(d, 0, 7);
            if (step == 0 || side == 7 || !is_on_floor(d, at))
                at = wild_cell(d->script, bounds);
            else
                at = (rp_cell){at.x + (side == 0) - (side == 2), at.y + (side == 1) - (side == 3)};
            cells[i][step] = at;
        }
    }
    const rp_budget budget = {.work = wild_budget(d->script)};
    const rp_status status = rp_fleet_plan_trip(d->fleet, &trip, &budget, &path);
    assert_int_equal(path.count > 0, status == RP_OK);
    if (status != RP_OK) return;
    const int goal = depot_index(d, trip.goal);
    assert_int_equal(depot_index_at(d, path, 0), depot_index(d, trip.start));
    assert_int_equal(depot_index_at(d, path, SIZE_MAX), goal);
    assert_true(depot_path_cost(d, path) >= depot_flood(d, depot_index(d, trip.start))[goal]);
}

/* The model learns where each agent's clearance ends, since the plan begins there. */
static void solve(depot *d) {
    for (int agent = 0; agent < d->count; agent++)
        if (d->agents[agent].present) depot_ask(d, agent);
    const rp_fleet_solver solver = (rp_fleet_solver)depot_roll(d, 0, RP_FLEET_OPTIMAL);
    const rp_budget budget = {.work = (uint64_t)depot_roll(d, 1, MOST_WORK)};
    rp_fleet_plan plan;
    if (depot_chance(d, 8)) fail_soon(d->script, &d->accounts);
    const rp_status status = rp_fleet_solve(d->fleet, solver, &budget, &plan);
    d->accounts.fail_at = 0;
    assert_in_range(plan.work, 0, budget.work);
    if (status == RP_OK || plan.paths) depot_check_plan(d, &plan);
    if (status == RP_OK && solver == RP_FLEET_OPTIMAL)
        assert_int_equal(plan.sum_of_costs, plan.lower_bound);
    if (status == RP_OK && !d->def.allow_cycles && depot_chance(d, 2))
        assert_ok(rp_fleet_follow_plan(d->fleet));
}

/* Walls are added round the floor, which the model need not know of. */
static void grow_grid(depot *d) {
    rp_rect bounds = {.x = -depot_roll(d, 0, 70)};
    bounds.y = -depot_roll(d, 0, 3);
    bounds.width = d->width - bounds.x;
    bounds.height = d->height - bounds.y;
    assert_ok(rp_grid_set_bounds(d->grid, bounds, RP_BLOCKED));
}

static void play_shift(depot *d) {
    shift_tally seen = {};
    shift r = begin_shift(d, &seen);
    if (depot_chance(d, 8)) d->def.search_memory = (size_t)1 << depot_roll(d, 0, 20);
    const int width = depot_roll(d, 1, 12);
    depot_invent(d, width, depot_roll(d, 1, 8));
    r.most_agents = depot_roll(d, 1, 2 + d->size / 4);
    dice *const script = d->script;
    d->script = nullptr; /* since most tries at a place fail */
    depot_populate(d, r.most_agents, true);
    d->script = script;
    bool has_grown = false;
    for (int turn = 0; turn < MOST_TURNS && !script_is_over(script); turn++) {
        const int choice = depot_roll(d, 0, 31);
        if (choice < 12) {
            shift_tick(&r, 3);
            if (choice == 0) shift_stir(&r);
            shift_move(&r);
        } else if (choice < 22) {
            shift_stir(&r);
        } else if (choice < 27) {
            solve(d);
        } else if (choice == 27) {
            grow_grid(d);
            has_grown = true;
        } else if (choice < 30) {
            if (!has_grown) try_refusals(d);
        } else {
            try_wild_trip(d);
        }
    }
}

void try_input(const uint8_t *bytes, size_t size) {
    static depot d;
    dice script = {.script = bytes, .left = size};
    d.script = &script;
    d.def = rp_fleet_defaults();
    d.seed = d.def.seed = (uint64_t)roll_below(&script, 256);
    trial_tally tried = {};
    switch (roll_below(&script, 8)) {
    case 0: try_tiny_job(&d, &tried); break;
    case 1: try_trip(&d, &tried); break;
    default: play_shift(&d);
    }
    depot_close(&d);
    d.script = nullptr;
}
