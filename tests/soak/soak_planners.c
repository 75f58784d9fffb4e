/* Grid planners, a game and a graph planner, through 100 million edits and moves. */
#include "soak.h"
#include "support/games.h"
#include "support/grids.h"
#include "support/ledger.h"
#include "support/networks.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/testing.h"

enum {
    SIDE = 96,
    JUNCTIONS_A_SIDE = 20,
    OBSTACLES = 256,
    UNITS = 4, /* each moves, and has its answer, in every turn */
    EDITS_A_TURN = 16,
    EVENTS_A_TURN = EDITS_A_TURN + UNITS,
    TURNS_A_GOAL = 20000,
    TURNS_A_SAMPLE = 251
};

typedef struct soak {
    uint64_t seed, turn;
    size_t checked; /* in this turn */
    void (*take_turn)(struct soak *);
    ledger accounts;
    rp_rect obstacles[OBSTACLES];
    rp_cell cells[UNITS], goal;

    rp_grid *grid;
    rp_grid_planner *planners[2];
    rp_game *game;
    network roads;
    rp_graph *graph;
    rp_graph_planner *graph_planner;
    rp_node_id nodes[UNITS], goal_node;
} soak;

static bool is_sampled(const soak *s) { return s->turn % TURNS_A_SAMPLE == 0; }

static bool goal_is_due(const soak *s) { return s->turn % TURNS_A_GOAL == 0; }

static rp_cell any_cell(soak *s) {
    const int32_t x = random_below(&s->seed, SIDE - 2);
    return (rp_cell){x, random_below(&s->seed, SIDE - 2)};
}

static rp_rect *any_obstacle(soak *s) { return &s->obstacles[random_below(&s->seed, OBSTACLES)]; }

static rp_rect any_place(soak *s) {
    const rp_cell at = any_cell(s);
    return (rp_rect){at.x, at.y, 2, 2};
}

static size_t take_any_turn(void *context, uint64_t turn) {
    soak *const s = context;
    s->turn = turn;
    s->checked = 0;
    s->take_turn(s);
    return s->checked;
}

static void play(soak *s, uint64_t millions_of_events, void (*take_turn)(soak *)) {
    s->take_turn = take_turn;
    const uint64_t turns = millions_of_events * 1'000'000 / EVENTS_A_TURN;
    soak_play(&(soak_def){turns / 2500, turns, &s->accounts, s, take_any_turn});
}

static void move_on_grid(soak *s, size_t unit) {
    rp_cell *const at = &s->cells[unit];
    rp_grid_planner *const planner = s->planners[unit % 2];
    rp_grid_path path;
    if (is_sampled(s)) {
        path = plan_optimally(planner, *at, s->goal);
        s->checked++;
    } else {
        assert_in_range(rp_grid_plan(planner, *at, s->goal, &path), RP_OK, RP_GOAL_BLOCKED);
    }
    *at = path.count > 1 ? path.cells[1] : any_cell(s);
}

/* Spells with heavy ground alternate with spells of walls alone, where RP_AUTO may jump. */
static void take_turn_on_grid(soak *s) {
    const bool walls_only = s->turn / TURNS_A_GOAL % 2 == 0;
    if (goal_is_due(s)) s->goal = any_cell(s);
    for (int edits = 0; edits < EDITS_A_TURN; edits += 2) {
        rp_rect *const obstacle = any_obstacle(s);
        assert_ok(rp_grid_fill(s->grid, *obstacle, 1));
        *obstacle = any_place(s);
        const int32_t weight = walls_only ? RP_BLOCKED : random_below(&s->seed, 4);
        assert_ok(rp_grid_fill(s->grid, *obstacle, (uint8_t)weight));
    }
    for (size_t unit = 0; unit < UNITS; unit++) move_on_grid(s, unit);
}

static void grid_planners_endure(void **) {
    soak s = {.seed = 1};
    s.grid = new_grid_from(
        &(rp_grid_def){.width = SIDE, .height = SIDE, .allocator = ledger_allocator(&s.accounts)});
    s.planners[0] = new_planner(s.grid, RP_AUTO);
    s.planners[1] = new_planner(s.grid, RP_DSTAR_LITE);
    play(&s, 50, take_turn_on_grid);
    rp_grid_planner_destroy(s.planners[0]);
    rp_grid_planner_destroy(s.planners[1]);
    rp_grid_destroy(s.grid);
    assert_int_equal(s.accounts.held, 0);
}

static void move_in_game(soak *s, uint32_t unit) {
    rp_cell *const at = &s->cells[unit];
    rp_step step;
    const rp_status status = rp_game_step(s->game, unit, &step);
    if (is_sampled(s)) {
        assert_int_equal(status == RP_OK ? step.exact_cost : ORACLE_NONE,
                         oracle_cost(rp_game_grid(s->game, SMALL), RP_MOVES_8, *at, s->goal));
        s->checked++;
    }
    *at = step.next.x == at->x && step.next.y == at->y ? any_cell(s) : step.next;
    assert_ok(rp_game_set_unit(s->game, unit, 0, *at));
}

static void take_turn_in_game(soak *s) {
    if (goal_is_due(s)) {
        s->goal = any_cell(s);
        const rp_goal goal = cell_goal(s->goal.x, s->goal.y);
        assert_ok(rp_game_set_order(s->game, 0, SMALL, &goal, 1));
        for (uint32_t unit = 0; unit < UNITS; unit++)
            assert_ok(rp_game_set_unit(s->game, unit, 0, s->cells[unit]));
    }
    for (int edits = 0; edits < EDITS_A_TURN; edits += 2) {
        rp_rect *const building = any_obstacle(s);
        assert_ok(rp_game_remove_building(s->game, *building));
        *building = any_place(s);
        assert_ok(rp_game_place_building(s->game, *building));
    }
    tick_fully(s->game);
    for (uint32_t unit = 0; unit < UNITS; unit++) move_in_game(s, unit);
}

static void a_game_endures(void **) {
    soak s = {.seed = 2};
    rp_game_def def = game_def(SIDE, SIDE);
    def.class_count = SMALL + 1;
    def.allocator = ledger_allocator(&s.accounts);
    assert_ok(rp_game_create(&def, &s.game));
    play(&s, 25, take_turn_in_game);
    rp_game_destroy(s.game);
    assert_int_equal(s.accounts.held, 0);
}

static uint32_t any_below(soak *s, size_t count) {
    return (uint32_t)random_below(&s->seed, (int32_t)count);
}

static void move_on_graph(soak *s, size_t unit) {
    rp_node_id *const at = &s->nodes[unit];
    rp_graph_path path;
    assert_in_range(rp_graph_plan(s->graph_planner, *at, s->goal_node, &path), RP_OK, RP_NO_PATH);
    if (is_sampled(s)) {
        assert_int_equal(path.cost, network_cost(&s->roads, *at, s->goal_node));
        assert_true(path.count == 0 || network_holds(&s->roads, &path));
        s->checked++;
    }
    *at = path.count > 1 ? path.nodes[1] : any_below(s, s->roads.node_count);
}

static void take_turn_on_graph(soak *s) {
    if (goal_is_due(s)) s->goal_node = any_below(s, s->roads.node_count);
    rp_arc_change changes[EDITS_A_TURN];
    for (rp_arc_change *change = changes; change < changes + EDITS_A_TURN; change++) {
        change->arc = any_below(s, s->roads.arc_count);
        change->cost = one_in(&s->seed, 10) ? RP_CLOSED : random_between(&s->seed, 500, 3000);
        s->roads.arcs[change->arc].cost = change->cost;
    }
    assert_ok(rp_graph_update(s->graph, changes, EDITS_A_TURN));
    for (size_t unit = 0; unit < UNITS; unit++) move_on_graph(s, unit);
}

static void a_graph_planner_endures(void **) {
    soak s = {.seed = 3, .roads = network_of_roads(JUNCTIONS_A_SIDE, 3)};
    const rp_graph_def def = {s.roads.node_count, s.roads.positions, s.roads.arcs,
                              s.roads.arc_count, ledger_allocator(&s.accounts)};
    const rp_graph_planner_def how = rp_graph_planner_defaults();
    assert_ok(rp_graph_create(&def, &s.graph));
    assert_ok(rp_graph_planner_create(s.graph, &how, &s.graph_planner));
    play(&s, 25, take_turn_on_graph);
    rp_graph_planner_destroy(s.graph_planner);
    rp_graph_destroy(s.graph);
    network_free(&s.roads);
    assert_int_equal(s.accounts.held, 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grid_planners_endure),
        cmocka_unit_test(a_game_endures),
        cmocka_unit_test(a_graph_planner_endures),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
