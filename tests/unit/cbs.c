/* Conflict-based search, held to a search of all joint states. */
#include "cbs/cbs.h"
#include "support/grids.h"
#include "support/joint_search.h"
#include "support/ledger.h"
#include "support/random.h"
#include "support/seeds.h"
#include "support/testing.h"

enum { MOST_AGENTS = 32 };

/* A job, and all that it rests on. */
typedef struct rig {
    ledger accounts;
    rp_memory memory;
    rp_grid *grid;
    rp_floor floor;
    rp_site starts[MOST_AGENTS];
    rp_distances tables[MOST_AGENTS];
    uint32_t least_costs[MOST_AGENTS];
    rp_fleet_job job;
    rp_joint_plan plan;
} rig;

static rp_site site_of(const rig *r, int cell) {
    const int width = r->floor.bounds.width;
    return rp_site_at(&r->floor, (rp_cell){cell % width, cell / width});
}

static void lay_floor(rig *r, int width, int height, const uint8_t *weights) {
    rp_grid_def def = rp_grid_defaults();
    def.width = width;
    def.height = height;
    def.weights = weights;
    *r = (rig){.grid = new_grid_from(&def)};
    assert_ok(rp_memory_init(&r->memory, ledger_allocator(&r->accounts)));
    assert_true(rp_floor_init(&r->floor, r->grid, r->grid->bounds, &r->memory));
    r->job = (rp_fleet_job){.floor = &r->floor,
                            .memory = &r->memory,
                            .starts = r->starts,
                            .tables = r->tables,
                            .least_costs = r->least_costs,
                            .search_memory = SIZE_MAX};
}

/* False if some agent has no way to its goal. */
static bool add_agents(rig *r, const int *starts, const int *goals, int count) {
    rp_distance_workspace workspace = {};
    bool possible = true;
    for (int i = 0; i < count; i++) {
        r->starts[i] = site_of(r, starts[i]);
        assert_true(rp_distances_build(&r->tables[i], &workspace, &r->floor, site_of(r, goals[i]),
                                       r->starts[i], &r->least_costs[i]));
        possible &= r->least_costs[i] != RP_NO_WAY;
    }
    rp_distance_workspace_destroy(&workspace);
    r->job.count = (uint32_t)count;
    assert_true(rp_joint_plan_init(&r->plan, &r->job));
    return possible;
}

static bool set_up(rig *r, const joint_problem *p) {
    lay_floor(r, p->width, p->height, p->weights);
    for (int cell = 0; cell < p->width * p->height; cell++)
        rp_floor_set_directions(&r->floor, site_of(r, cell), RP_ANY_DIRECTION ^ p->forbidden[cell]);
    r->job.allow_cycles = p->allow_cycles;
    return add_agents(r, p->starts, p->goals, p->agents);
}

static void tear_down(rig *r) {
    for (uint32_t i = 0; i < r->job.count; i++) rp_distances_release(&r->tables[i], &r->floor);
    rp_joint_plan_destroy(&r->plan, &r->memory);
    rp_floor_destroy(&r->floor);
    rp_grid_destroy(r->grid);
    assert_int_equal(r->accounts.held, 0);
}

/* Checking plans */

/* The other agent that is at that step where this one is at the next, or else the agents' count. */
static uint32_t agent_ahead(const rp_joint_plan *plan, uint32_t agent, size_t step) {
    const rp_site to = rp_site_in_step(&plan->paths[agent], step + 1);
    for (uint32_t i = 0; i < plan->count; i++)
        if (i != agent && rp_site_in_step(&plan->paths[i], step) == to) return i;
    return plan->count;
}

static void assert_step_is_valid(const rig *r, uint32_t agent, size_t step) {
    const rp_joint_plan *const plan = &r->plan;
    const rp_site from = rp_site_in_step(&plan->paths[agent], step);
    const rp_site to = rp_site_in_step(&plan->paths[agent], step + 1);
    assert_true(from == to || rp_can_leave(&r->floor, from, rp_direction_to(&r->floor, from, to)));
    for (uint32_t i = 0; i < agent; i++)
        assert_int_not_equal(rp_site_in_step(&plan->paths[i], step + 1), to);
    uint32_t ahead = agent;
    for (uint32_t length = 1; length <= (r->job.allow_cycles ? 2 : plan->count); length++) {
        ahead = agent_ahead(plan, ahead, step);
        if (ahead == plan->count) return;
        assert_int_not_equal(ahead, agent);
    }
}

static void assert_plan_is_valid(const rig *r) {
    size_t steps = 0;
    for (uint32_t i = 0; i < r->job.count; i++) {
        const rp_sites *const path = &r->plan.paths[i];
        assert_int_equal(path->items[0], r->starts[i]);
        assert_int_equal(path->items[path->count - 1], r->tables[i].goal);
        assert_true(path->count == 1 || path->items[path->count - 2] != r->tables[i].goal);
        steps = RP_MAX(steps, path->count);
    }
    for (size_t step = 0; step < steps; step++)
        for (uint32_t i = 0; i < r->job.count; i++) assert_step_is_valid(r, i, step);
}

static rp_outcome run(rig *r, uint64_t upper_bound, uint64_t *lower_bound) {
    rp_cbs *const search = rp_cbs_create(&r->job, upper_bound);
    if (!search) return RP_NO_MEMORY;
    rp_meter meter = rp_meter_with_limit(RP_NO_LIMIT, 0);
    const rp_outcome outcome = rp_cbs_run(search, &meter, &r->plan);
    *lower_bound = rp_cbs_lower_bound(search);
    rp_cbs_destroy(search);
    return outcome;
}

/* Returns the cost of a valid plan, which is also the search's lower bound. */
static uint64_t solve(rig *r, uint64_t upper_bound) {
    uint64_t bound = 0;
    assert_int_equal(run(r, upper_bound, &bound), RP_DONE);
    assert_plan_is_valid(r);
    assert_int_equal(rp_sum_of_costs(&r->floor, &r->plan), bound);
    return bound;
}

static void forget_plan(rig *r) {
    rp_joint_plan_destroy(&r->plan, &r->memory);
    assert_true(rp_joint_plan_init(&r->plan, &r->job));
}

/* Random jobs */

/* There must be enough open cells. */
static void draw_cells(const uint8_t *weights, int cells, int *drawn, int count, uint64_t *seed) {
    for (int i = 0; i < count;) {
        drawn[i] = random_below(seed, cells);
        bool is_free = weights[drawn[i]] > 0;
        for (int j = 0; j < i; j++) is_free &= drawn[j] != drawn[i];
        i += is_free;
    }
}

/* With as many agents, up to 5, as keep the joint states within a limit. */
static joint_problem random_problem(uint64_t seed, int longest_side, int most_states) {
    joint_problem p = {.width = random_between(&seed, 2, longest_side)};
    p.height = random_between(&seed, 2, longest_side);
    p.allow_cycles = one_in(&seed, 2);
    const bool weighted = one_in(&seed, 3), one_way = one_in(&seed, 3);
    const int cells = p.width * p.height, wall_odds = random_between(&seed, 3, 12);
    int open = 0;
    for (int cell = 0; cell < cells; cell++) {
        if (cell > 1 && one_in(&seed, wall_odds)) continue;
        const int heaviest = one_in(&seed, 10) ? 255 : 4;
        p.weights[cell] = (uint8_t)(weighted ? random_between(&seed, 1, heaviest) : 1);
        if (one_way && one_in(&seed, 4)) p.forbidden[cell] = (uint8_t)(1 << random_below(&seed, 4));
        open++;
    }
    const int wanted = random_between(&seed, 2, 7);
    for (int states = open + 1; p.agents < RP_MIN(open, RP_MIN(wanted, 5)) && states <= most_states;
         states *= open + 1)
        p.agents++;
    draw_cells(p.weights, cells, p.starts, p.agents, &seed);
    draw_cells(p.weights, cells, p.goals, p.agents, &seed);
    return p;
}

/* Rooms with a door in each wall, which make conflicts of every kind. */
static void set_up_rooms(rig *r, int agents, uint64_t seed) {
    enum { SIDE = 14, ROOM = 5, CELLS = SIDE * SIDE };
    uint8_t weights[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        const int x = cell % SIDE % ROOM, y = cell / SIDE % ROOM;
        weights[cell] = (x < ROOM - 1 || y == 1) && (y < ROOM - 1 || x == 2);
    }
    int starts[MOST_AGENTS], goals[MOST_AGENTS];
    draw_cells(weights, CELLS, starts, agents, &seed);
    draw_cells(weights, CELLS, goals, agents, &seed);
    lay_floor(r, SIDE, SIDE, weights);
    assert_true(add_agents(r, starts, goals, agents));
}

/* Three agents in a dead end, which must all come out to turn their order round. */
static const joint_problem puzzle = {.width = 5,
                                     .height = 3,
                                     .weights = {1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0},
                                     .agents = 3,
                                     .starts = {0, 1, 2},
                                     .goals = {2, 1, 0}};

/* Tests */

static void compare(const joint_problem *p) {
    rig r;
    const int64_t least = set_up(&r, p) ? joint_least_cost(p) : JOINT_NO_PLAN;
    if (least != JOINT_NO_PLAN) {
        assert_int_equal(solve(&r, UINT64_MAX), least);
        forget_plan(&r);
        assert_int_equal(solve(&r, (uint64_t)least + 1), least);
    }
    tear_down(&r);
}

static void dense_jobs_cost_what_a_joint_search_finds(void **) {
    const seeds range = seeds_or(1, 200);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++) {
        const joint_problem p = random_problem(seed, 4, 20'000);
        compare(&p);
    }
}

static void roomy_jobs_cost_what_a_joint_search_finds(void **) {
    const seeds range = seeds_or(1, 80);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++) {
        const joint_problem p = random_problem(seed, 8, 20'000);
        compare(&p);
    }
}

static void a_cycle_is_taken_only_where_allowed(void **) {
    joint_problem p = {.width = 3,
                       .height = 2,
                       .weights = {1, 1, 1, 1, 1, 1},
                       .agents = 4,
                       .starts = {0, 1, 4, 3},
                       .goals = {1, 4, 3, 0}};
    assert_true(joint_least_cost(&p) > 4);
    compare(&p);
    p.allow_cycles = true;
    assert_int_equal(joint_least_cost(&p), 4);
    compare(&p);
}

static void the_order_of_the_agents_does_not_change_the_cost(void **) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        rig r;
        set_up_rooms(&r, 12, seed);
        const uint64_t cost = solve(&r, UINT64_MAX);
        const struct {
            rp_site *items;
            size_t count;
        } starts = {r.starts, r.job.count}, least_costs = {r.least_costs, r.job.count};
        const struct {
            rp_distances *items;
            size_t count;
        } tables = {r.tables, r.job.count};
        RP_ARRAY_REVERSE(starts);
        RP_ARRAY_REVERSE(least_costs);
        RP_ARRAY_REVERSE(tables);
        assert_int_equal(solve(&r, UINT64_MAX), cost);
        tear_down(&r);
    }
}

static void a_known_plan_that_is_optimal_is_left_alone(void **) {
    rig r;
    set_up_rooms(&r, 12, 1);
    const uint64_t cost = solve(&r, UINT64_MAX);
    forget_plan(&r);
    uint64_t bound = 0;
    assert_int_equal(run(&r, cost, &bound), RP_DONE);
    assert_int_equal(bound, cost);
    assert_int_equal(r.plan.paths[0].count, 0);
    tear_down(&r);
}

static void assert_slices_change_nothing(rig *r) {
    const uint64_t cost = solve(r, UINT64_MAX);
    rp_joint_plan sliced;
    assert_true(rp_joint_plan_init(&sliced, &r->job));
    rp_cbs *const search = rp_cbs_create(&r->job, UINT64_MAX);
    uint64_t debt = 0, bound = 0, calls = 0;
    for (rp_outcome outcome = RP_PAUSED; outcome != RP_DONE; calls++) {
        assert_int_equal(outcome, RP_PAUSED);
        assert_int_equal(sliced.paths[0].count, 0);
        rp_meter meter = rp_meter_start((rp_budget){.work = 1}, debt);
        outcome = rp_cbs_run(search, &meter, &sliced);
        debt = rp_meter_debt(&meter);
        assert_in_range(rp_cbs_lower_bound(search), bound, cost);
        bound = rp_cbs_lower_bound(search);
    }
    assert_true(calls > 100);
    for (uint32_t i = 0; i < sliced.count; i++)
        assert_true(
            RP_ARRAY_EQUALS(sliced.paths[i], r->plan.paths[i].items, r->plan.paths[i].count));
    rp_cbs_destroy(search);
    rp_joint_plan_destroy(&sliced, &r->memory);
}

static void assert_memory_is_limited(rig *r) {
    const uint64_t cost = solve(r, UINT64_MAX);
    forget_plan(r);
    const size_t before = r->accounts.held;
    for (r->job.search_memory = 4096;; r->job.search_memory += r->job.search_memory / 8) {
        uint64_t bound = 0;
        r->accounts.peak = before;
        const rp_outcome outcome = run(r, cost + 1, &bound);
        assert_in_range(bound, 1, cost);
        if (outcome == RP_DONE) break;
        assert_int_equal(outcome, RP_OVERFLOWED);
        assert_true(r->accounts.peak <= before + r->job.search_memory);
        assert_int_equal(r->plan.paths[0].count, 0);
    }
    assert_int_equal(rp_sum_of_costs(&r->floor, &r->plan), cost);
}

static void assert_any_allocation_may_fail(rig *r) {
    const uint64_t cost = solve(r, UINT64_MAX);
    for (size_t nth = 1;; nth++) {
        forget_plan(r);
        uint64_t bound = 0;
        r->accounts.fail_at = r->accounts.allocations + nth;
        const rp_outcome outcome = run(r, UINT64_MAX, &bound);
        assert_true(bound <= cost);
        if (r->accounts.allocations < r->accounts.fail_at) break;
        assert_int_equal(outcome, RP_NO_MEMORY);
        assert_int_equal(r->plan.paths[0].count, 0);
    }
    assert_int_equal(rp_sum_of_costs(&r->floor, &r->plan), cost);
}

/* The rooms are for the constraint tree, and the puzzle for the joint search. */
static void on_rooms_and_puzzle(void (*check)(rig *)) {
    rig r;
    set_up_rooms(&r, 10, 2);
    check(&r);
    tear_down(&r);
    assert_true(set_up(&r, &puzzle));
    check(&r);
    tear_down(&r);
}

static void the_least_budget_gives_the_same_plan(void **) {
    on_rooms_and_puzzle(assert_slices_change_nothing);
}

static void the_search_keeps_within_its_memory(void **) {
    on_rooms_and_puzzle(assert_memory_is_limited);
}

static void any_allocation_may_fail(void **) {
    on_rooms_and_puzzle(assert_any_allocation_may_fail);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_jobs_cost_what_a_joint_search_finds),
        cmocka_unit_test(roomy_jobs_cost_what_a_joint_search_finds),
        cmocka_unit_test(a_cycle_is_taken_only_where_allowed),
        cmocka_unit_test(the_order_of_the_agents_does_not_change_the_cost),
        cmocka_unit_test(a_known_plan_that_is_optimal_is_left_alone),
        cmocka_unit_test(the_least_budget_gives_the_same_plan),
        cmocka_unit_test(the_search_keeps_within_its_memory),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
