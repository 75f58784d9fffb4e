/* No ordinary disturbance starves a search under a budget. Each is tried at every call, with each
 * kind of goal and each algorithm, under a budget that is a small share of the search. */
#include <stdlib.h>

#include "support/grids.h"
#include "support/oracle.h"
#include "support/testing.h"

enum { SIDE = 256, WALL = SIDE / 2, SHARES = 16, MOST_SEARCHES = 8 };

typedef enum goal_kind {
    ONE_CELL,
    TWO_CELLS,
    IN_RANGE,
    BLOCKED_CELL,
    WALLED_IN,
    GOAL_KINDS
} goal_kind;

typedef struct scene {
    rp_grid *grid;
    goal_kind kind;
    rp_cell start;
    rp_goal goals[2];
    int32_t call;
} scene;

static rp_cell goal_cell(const scene *s) {
    return (rp_cell){s->goals[0].area.x, s->goals[0].area.y};
}

static void fill_round_goal(const scene *s, int32_t reach, uint8_t weight) {
    const rp_cell at = goal_cell(s);
    fill_rect(s->grid, at.x - reach, at.y - reach, 2 * reach + 1, 2 * reach + 1, weight);
}

/* Whatever blocks the goal goes with it. */
static void put_goal(scene *s, int32_t y) {
    if (s->kind >= BLOCKED_CELL) fill_round_goal(s, 1, 1);
    s->goals[0].area.y = y;
    if (s->kind >= BLOCKED_CELL) fill_round_goal(s, s->kind == WALLED_IN, RP_BLOCKED);
    if (s->kind == WALLED_IN) fill_round_goal(s, 0, 1);
}

static scene open_scene(goal_kind kind, bool flat) {
    scene s = {
        new_grid(SIDE, SIDE, 1),
        kind,
        {20, WALL},
        {{{SIDE - 24, WALL, 1, 1}, kind == IN_RANGE ? 6 : 0}, {{SIDE - 24, SIDE - 9, 1, 1}, 0}},
        0};
    fill_rect(s.grid, WALL, 12, 1, SIDE, RP_BLOCKED);
    if (!flat) set_cell(s.grid, 5, 5, 2);
    put_goal(&s, WALL);
    return s;
}

static void nothing(scene *) {}
static void goal_steps_to_and_fro(scene *s) { put_goal(s, WALL + s->call % 2); }
static void goal_runs(scene *s) { put_goal(s, 40 + abs(s->call % 320 - 160)); }
static void start_jitters(scene *s) { s->start.x = 20 + s->call % 2; }
static void start_runs(scene *s) { s->start.y = 40 + abs(s->call % 320 - 160); }
static void goal_flickers(scene *s) { fill_round_goal(s, 0, (uint8_t)(s->call % 2)); }

static void both_ends_jitter(scene *s) {
    goal_steps_to_and_fro(s);
    start_jitters(s);
}

static void goal_flickers_as_the_start_runs(scene *s) {
    goal_flickers(s);
    start_runs(s);
}

static void noise_flickers(scene *s) {
    set_cell(s->grid, 70, 90 + s->call / 2 % 50, (uint8_t)(s->call % 2));
}

static void door_flickers(scene *s) { set_cell(s->grid, WALL, 40, (uint8_t)(s->call % 2)); }

static void window_rolls(scene *s) {
    const rp_rect bounds = {abs(s->call % 24 - 12) - 6, 0, SIDE, SIDE};
    assert_ok(rp_grid_set_bounds(s->grid, bounds, 1));
}

static const struct {
    const char *name;
    void (*happen)(scene *);
    uint64_t tiles; /* that it changes */
} disturbances[] = {
#define DISTURBANCE(happen, tiles) {#happen, happen, tiles}
    DISTURBANCE(goal_steps_to_and_fro, 2),
    DISTURBANCE(goal_runs, 2),
    DISTURBANCE(start_jitters, 0),
    DISTURBANCE(start_runs, 0),
    DISTURBANCE(goal_flickers, 2),
    DISTURBANCE(both_ends_jitter, 2),
    DISTURBANCE(goal_flickers_as_the_start_runs, 2),
    DISTURBANCE(noise_flickers, 2),
    DISTURBANCE(door_flickers, 2),
    DISTURBANCE(window_rolls, SIDE / RP_TILE_SIDE)};

static size_t goal_count(const scene *s) { return s->kind == TWO_CELLS ? 2 : 1; }

static void assert_path_is_cheapest(const scene *s, const rp_grid_path *path, rp_status status) {
    const rp_cell end = path->cells[path->count - 1];
    const rp_goal last = {{end.x, end.y, 1, 1}, 0};
    const rp_goal *const goals = status == RP_OK ? s->goals : &last;
    const size_t count = status == RP_OK ? goal_count(s) : 1;
    int64_t *const costs = oracle_field(s->grid, RP_MOVES_8, goals, count);
    assert_path_is(s->grid, path, s->start, goals, count, oracle_at(s->grid, costs, s->start));
    free(costs);
}

/* Returns the work until the first path, or gives up after `most`. */
static uint64_t work_to_a_path(scene s, rp_algorithm algorithm, void (*happen)(scene *),
                               uint64_t budget, uint64_t most) {
    rp_grid_planner *const planner = new_planner(s.grid, algorithm);
    rp_grid_planner_set_budget(planner, (rp_budget){.work = budget});
    assert_ok(rp_grid_planner_set_tolerance(planner, 5));
    rp_grid_path path = {.count = 0};
    rp_status status = RP_PENDING;
    uint64_t work = 0;
    for (; path.count == 0 && work <= most; s.call++) {
        happen(&s);
        status = rp_grid_plan_to_any(planner, s.start, s.goals, goal_count(&s), &path);
        work += budget > 0 ? budget : path.stats.work;
    }
    if (path.count > 0 && budget > 0 && path.stats.quality == RP_OPTIMAL)
        assert_path_is_cheapest(&s, &path, status);
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(s.grid);
    return work;
}

static void assert_nothing_starves(rp_algorithm algorithm, bool flat, uint64_t work_per_tile) {
    for (goal_kind kind = ONE_CELL; kind < GOAL_KINDS; kind++) {
        const rp_algorithm resumes = work_per_tile > 2 ? RP_DSTAR_LITE_PER_NODE : RP_DSTAR_LITE;
        const uint64_t search =
            work_to_a_path(open_scene(kind, flat), resumes, nothing, 0, UINT64_MAX);
        for (size_t i = 0; i < sizeof disturbances / sizeof *disturbances; i++) {
            const uint64_t budget = search / SHARES + work_per_tile * disturbances[i].tiles;
            const uint64_t most = (uint64_t)MOST_SEARCHES * SHARES * budget;
            const uint64_t work = work_to_a_path(open_scene(kind, flat), algorithm,
                                                 disturbances[i].happen, budget, most);

            if (work > most) fail_msg("kind %d starves when %s", kind, disturbances[i].name);
        }
    }
}

static void auto_finishes_whatever_moves(void **) {
    assert_nothing_starves(RP_AUTO, false, 2);
    assert_nothing_starves(RP_AUTO, true, 2);
}

static void the_per_node_searches_finish_whatever_moves(void **) {
    assert_nothing_starves(RP_DSTAR_LITE_PER_NODE, false, 32);
    assert_nothing_starves(RP_ASTAR, false, 32);
}

static void a_classic_search_hands_over_to_one_that_finishes(void **) {
    assert_nothing_starves(RP_BIDIRECTIONAL_ASTAR, false, 2);
}

/* The search learns of the wall only when it walks to the goal that looks the cheaper. */
static void a_pursuit_turns_to_another_goal_when_the_first_proves_costlier(void **) {
    for (rp_algorithm algorithm = RP_DSTAR_LITE; algorithm <= RP_DSTAR_LITE_PER_NODE; algorithm++) {
        scene s = open_scene(TWO_CELLS, false);
        s.goals[1].area.y = WALL + 12;
        rp_grid_planner *const planner = new_planner(s.grid, algorithm);
        rp_grid_planner_set_budget(planner, (rp_budget){.work = 50});
        for (int answers = 0; answers < 2; s.call++) {
            goal_steps_to_and_fro(&s);
            rp_grid_path path;
            if (rp_grid_plan_to_any(planner, s.start, s.goals, 2, &path) == RP_PENDING) continue;
            assert_path_is_cheapest(&s, &path, RP_OK);
            fill_round_goal(&s, 4, 30);
            rp_grid_planner_set_budget(planner, (rp_budget){.work = 1000000});
            answers++;
        }
        rp_grid_planner_destroy(planner);
        rp_grid_destroy(s.grid);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_finishes_whatever_moves),
        cmocka_unit_test(the_per_node_searches_finish_whatever_moves),
        cmocka_unit_test(a_pursuit_turns_to_another_goal_when_the_first_proves_costlier),
        cmocka_unit_test(a_classic_search_hands_over_to_one_that_finishes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
