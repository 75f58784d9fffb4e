/* The contracts of distance tables, and their rare cases. */
#include "support/tables.h"
#include "support/grids.h"
#include "support/ledger.h"
#include "support/testing.h"

static const rp_budget no_limit = {};

static void a_grid_table_refuses_bad_arguments(void **) {
    rp_grid *const grid = new_grid(8, 8, 1);
    const rp_cell cells[] = {{1, 1}, {8, 0}};
    rp_grid_table *const table = new_grid_table(grid, cells, 1), *refused = table;
    rp_grid_table_def def = rp_grid_table_defaults();
    def.waypoints = cells;
    assert_status(rp_grid_table_create(grid, &def, &refused), RP_INVALID_ARGUMENT);
    assert_null(refused);
    def.waypoint_count = 2;
    assert_status(rp_grid_table_create(grid, &def, &refused), RP_GOAL_OUTSIDE);
    def.waypoint_count = RP_TABLE_MAX_WAYPOINTS + 1;
    assert_status(rp_grid_table_create(grid, &def, &refused), RP_TOO_LARGE);
    def.waypoint_count = 1;

    int64_t cost;
    rp_cell next;
    const rp_status invalid[] = {
        rp_grid_table_create(nullptr, &def, &refused),
        rp_grid_table_create(grid, nullptr, &refused),
        rp_grid_table_create(grid, &def, nullptr),
        rp_grid_table_create(grid, &(rp_grid_table_def){.waypoint_count = 1}, &refused),
        rp_grid_table_refresh(nullptr, no_limit),
        rp_grid_table_set_waypoint(nullptr, 0, cells[0]),
        rp_grid_table_set_waypoint(table, 1, cells[0]),
        rp_grid_table_cost(nullptr, cells[0], 0, &cost),
        rp_grid_table_cost(table, cells[0], 1, &cost),
        rp_grid_table_cost(table, cells[0], 0, nullptr),
        rp_grid_table_step(table, cells[0], SIZE_MAX, &next),
        rp_grid_table_step(table, cells[0], 0, nullptr)};
    for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++)
        assert_status(invalid[i], RP_INVALID_ARGUMENT);
    assert_status(rp_grid_table_step(table, (rp_cell){INT32_MIN, INT32_MAX}, 0, &next),
                  RP_START_OUTSIDE);
    assert_status(rp_grid_table_set_waypoint(table, 0, cells[1]), RP_GOAL_OUTSIDE);
    assert_ok(rp_grid_table_set_waypoint(table, 0, cells[0]));
    assert_true(grid_table_holds(table, grid, RP_MOVES_8, 0, cells[0]));
    rp_grid_table_destroy(nullptr);
    rp_grid_table_destroy(table);
    rp_grid_destroy(grid);
}

static void a_graph_table_refuses_bad_arguments(void **) {
    rp_graph *graph;
    assert_ok(rp_graph_create(&(rp_graph_def){.node_count = 2}, &graph));
    const rp_node_id nodes[] = {1, 2};
    rp_graph_table *const table = new_graph_table(graph, nodes, 1), *refused = table;
    rp_graph_table_def what = rp_graph_table_defaults();
    assert_status(rp_graph_table_create(graph, &what, &refused), RP_INVALID_ARGUMENT);
    assert_null(refused);
    what = (rp_graph_table_def){nodes, SIZE_MAX, {0}};
    assert_status(rp_graph_table_create(graph, &what, &refused), RP_TOO_LARGE);
    what.waypoint_count = 2;
    assert_status(rp_graph_table_create(graph, &what, &refused), RP_GOAL_OUTSIDE);
    what.waypoint_count = 1;

    assert_status(rp_graph_table_create(nullptr, &what, &refused), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_table_create(graph, nullptr, &refused), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_table_create(graph, &what, nullptr), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_table_refresh(nullptr, no_limit), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_table_set_waypoint(nullptr, 0, 0), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_table_set_waypoint(table, 1, 0), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_table_set_waypoint(table, 0, 2), RP_GOAL_OUTSIDE);
    assert_status(rp_graph_table_cost(nullptr, 0, 0, &(int64_t){}), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_table_cost(table, 0, 0, nullptr), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_table_step(table, 0, 1, &(rp_arc_id){}), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_table_step(table, 0, 0, nullptr), RP_INVALID_ARGUMENT);
    assert_true(graph_table_holds(table, graph, 0, nodes[0]));
    rp_graph_table_destroy(nullptr);
    rp_graph_table_destroy(table);
    rp_graph_destroy(graph);
}

static rp_grid *grid_on(ledger *accounts, int32_t width, int32_t height) {
    return new_grid_from(
        &(rp_grid_def){.width = width, .height = height, .allocator = ledger_allocator(accounts)});
}

/* One corridor of weight 255, along every other row. Past 10,320 steps its costs need 32 bits. */
static void wind_corridor(rp_grid *grid) {
    const rp_rect bounds = rp_grid_bounds(grid);
    fill_rect(grid, 0, 0, bounds.width, bounds.height, UINT8_MAX);
    for (int32_t y = 1; y < bounds.height; y += 2)
        fill_rect(grid, y / 2 % 2, y, bounds.width - 1, 1, RP_BLOCKED);
}

static void costs_may_pass_31_bits_and_come_back(void **) {
    rp_grid *const grid = new_grid(150, 150, 1);
    wind_corridor(grid);
    const rp_cell dock = {0, 0};
    rp_grid_table *const table = new_grid_table(grid, &dock, 1);
    int64_t cost;
    assert_ok(rp_grid_table_cost(table, (rp_cell){75, 148}, 0, &cost));
    assert_true(cost > INT32_MAX);
    for (int32_t turn = 0; turn < 12; turn++) {
        /* Short cuts open and shut; and a pause may fall in either engine. */
        fill_rect(grid, 75, 0, 1, 150, UINT8_MAX);
        if (turn % 3 != 0) wind_corridor(grid);
        rp_grid_table_refresh(table, (rp_budget){.work = 1 + 150 * (uint64_t)turn});
        set_cell(grid, 149, 148 - 2 * (turn % 2), turn % 4 == 0 ? 7 : RP_BLOCKED);
        if (turn == 7) assert_ok(rp_grid_set_bounds(grid, (rp_rect){0, 0, 150, 170}, 9));
        finish_grid_table(table, (uint64_t)turn % 2);
        assert_true(grid_table_holds(table, grid, RP_MOVES_8, 0, dock));
    }
    assert_ok(rp_grid_table_set_waypoint(table, 0, (rp_cell){3, 0}));
    assert_ok(rp_grid_table_refresh(table, no_limit));
    assert_true(grid_table_holds(table, grid, RP_MOVES_8, 0, (rp_cell){3, 0}));
    rp_grid_table_destroy(table);
    rp_grid_destroy(grid);
}

static void a_map_may_lie_at_the_edge_of_the_coordinates(void **) {
    rp_grid *const grid = new_grid(1, 1, 1);
    rp_grid_table *const table = new_grid_table(grid, &(rp_cell){0, 0}, 1);
    for (int32_t side = -1; side <= 1; side += 2) {
        const int32_t x = side * (RP_GRID_MAX_COORDINATE - 20) - 20;
        assert_ok(rp_grid_set_bounds(grid, (rp_rect){x, x, 40, 40}, 2));
        assert_ok(rp_grid_table_set_waypoint(table, 0, (rp_cell){x, x}));
        assert_ok(rp_grid_table_refresh(table, no_limit));
        assert_true(grid_table_holds(table, grid, RP_MOVES_8, 0, (rp_cell){x, x}));
    }
    rp_grid_table_destroy(table);
    rp_grid_destroy(grid);
}

/* Under a budget of one unit, the calls that a refresh takes are its work. */
static void a_grid_repair_follows_the_edit_and_allocates_nothing(void **) {
    ledger accounts = {};
    rp_grid *const grid = grid_on(&accounts, 400, 400);
    scatter_blocks(grid, 3, 15, 1);
    const rp_cell docks[] = {{5, 5}, {390, 8}};
    for (size_t i = 0; i < 2; i++) fill_rect(grid, docks[i].x - 4, docks[i].y - 4, 9, 9, 1);
    const size_t before = accounts.held;
    rp_grid_table *table;
    assert_ok(rp_grid_table_create(grid, &(rp_grid_table_def){docks, 2, {.work = 1}}, &table));
    const uint64_t build = finish_grid_table(table, 1);
    assert_true(build > 1250);
    assert_true(accounts.held - before < (size_t)2 * (11 * 400 * 400 + 8 * 27 * 27 + 4096));

    const size_t allocations = accounts.allocations;
    fill_rect(grid, 200, 380, 6, 6, RP_BLOCKED);
    assert_true(finish_grid_table(table, 1) < build / 20);
    set_cell(grid, 5, 5, RP_BLOCKED);
    assert_true(finish_grid_table(table, 1) < build / 20);
    set_cell(grid, 5, 5, 1);
    assert_true(finish_grid_table(table, 1) < build / 20);
    fill_rect(grid, 0, 20, 380, 1, RP_BLOCKED); /* nearly every cost rises */
    assert_true(finish_grid_table(table, 1) < build * 3 / 2);

    assert_ok(rp_grid_table_set_waypoint(table, 0, (rp_cell){6, 6}));
    assert_true(grid_table_holds(table, grid, RP_MOVES_8, 1, docks[1]));
    assert_false(grid_table_holds(table, grid, RP_MOVES_8, 0, (rp_cell){6, 6}));
    assert_true(finish_grid_table(table, 1) < build * 2 / 3);
    assert_int_equal(accounts.allocations, allocations);
    rp_grid_table_destroy(table);
    rp_grid_destroy(grid);
}

static rp_graph *roads_on(ledger *accounts, uint32_t side, bool shifted) {
    network net = network_of_roads(side, 1);
    if (shifted) network_shift(&net, 10000, 2);
    const rp_graph_def def = {net.node_count, nullptr, net.arcs, net.arc_count,
                              ledger_allocator(accounts)};
    rp_graph *graph;
    assert_ok(rp_graph_create(&def, &graph));
    network_free(&net);
    return graph;
}

static void delay(rp_graph *graph, rp_arc_id id, int64_t by) {
    rp_graph_arc arc;
    assert_ok(rp_graph_read_arc(graph, id, &arc));
    assert_ok(rp_graph_update(graph, &(rp_arc_change){id, arc.cost + by}, 1));
}

static void a_graph_repair_follows_the_edit_and_allocates_nothing_when_warm(void **) {
    ledger accounts = {};
    rp_graph *const graph = roads_on(&accounts, 80, false);
    const rp_node_id depot = 0;
    rp_graph_table *table;
    assert_ok(rp_graph_table_create(graph, &(rp_graph_table_def){&depot, 1, {.work = 1}}, &table));
    const uint64_t build = finish_graph_table(table, 1);
    assert_true(build > 6400 / 16);
    rp_arc_id far_arc;
    assert_ok(rp_graph_table_step(table, 72 * 80 + 72, 0, &far_arc));
    for (int round = 0; round < 2; round++) {
        const size_t allocations = accounts.allocations;
        for (int64_t by = 5000; by >= -5000; by -= 10000) {
            delay(graph, far_arc, by);
            assert_true(finish_graph_table(table, 1) < build / 10);
            for (rp_arc_id id = 0; id < 200; id++) delay(graph, id, by);
            assert_true(finish_graph_table(table, 1) < build * 3 / 2);
        }
        assert_true(round == 0 || accounts.allocations == allocations);
    }
    rp_graph_table_destroy(table);
    rp_graph_destroy(graph);
}

static void an_increase_that_the_journal_has_lost_still_counts(void **) {
    const rp_graph_arc arcs[] = {{0, 1, 1}, {1, 0, 1}};
    rp_graph *graph;
    assert_ok(rp_graph_create(&(rp_graph_def){2, .arcs = arcs, .arc_count = 2}, &graph));
    rp_graph_table *const table = new_graph_table(graph, &(rp_node_id){1}, 1);
    for (int i = 0; i < 300; i++) delay(graph, i > 0, 1);
    assert_ok(rp_graph_table_refresh(table, no_limit));
    assert_true(graph_table_holds(table, graph, 0, 1));
    rp_graph_table_destroy(table);
    rp_graph_destroy(graph);
}

static void a_negative_cycle_is_reported_until_it_goes(void **) {
    const rp_graph_arc arcs[] = {{0, 1, 4}, {1, 2, -3}, {2, 1, 2}};
    rp_graph *graph;
    assert_ok(rp_graph_create(&(rp_graph_def){3, .arcs = arcs, .arc_count = 3}, &graph));
    rp_graph_table *const table = new_graph_table(graph, &(rp_node_id){2}, 1);
    int64_t cost;
    assert_status(rp_graph_table_cost(table, 0, 0, &cost), RP_NEGATIVE_CYCLE);
    assert_status(rp_graph_table_refresh(table, no_limit), RP_NEGATIVE_CYCLE);
    delay(graph, 2, 1);
    assert_status(rp_graph_table_cost(table, 0, 0, &cost), RP_PENDING);
    assert_ok(rp_graph_table_refresh(table, no_limit));
    assert_ok(rp_graph_table_cost(table, 0, 0, &cost));
    assert_int_equal(cost, 1);
    rp_graph_table_destroy(table);
    rp_graph_destroy(graph);
}

/* Each job fails the allocation that is `failing` after those of its map, and returns whether it
 * came to that one. */

static bool grid_job(size_t failing) {
    ledger accounts = {};
    rp_grid *const grid = grid_on(&accounts, 150, 142);
    fill_rect(grid, 0, 20, 150, 1, RP_BLOCKED);
    accounts.fail_at = accounts.allocations + failing;
    const rp_cell dock = {0, 0};
    rp_grid_table *table;
    assert_ok_at_second_try(
        rp_grid_table_create(grid, &(rp_grid_table_def){&dock, 1, {0}}, &table));
    set_cell(grid, 9, 20, 1);
    assert_ok_at_second_try(rp_grid_table_refresh(table, no_limit));
    assert_true(grid_table_holds(table, grid, RP_MOVES_8, 0, dock));
    wind_corridor(grid);
    if (rp_grid_table_refresh(table, no_limit) == RP_OUT_OF_MEMORY)
        assert_false(grid_table_holds(table, grid, RP_MOVES_8, 0, dock));
    assert_ok(rp_grid_table_refresh(table, no_limit));
    assert_true(grid_table_holds(table, grid, RP_MOVES_8, 0, dock));
    rp_grid_table_destroy(table);
    rp_grid_destroy(grid);
    assert_int_equal(accounts.held, 0);
    return accounts.allocations >= accounts.fail_at;
}

static bool graph_job(size_t failing) {
    ledger accounts = {};
    rp_graph *const graph = roads_on(&accounts, 12, true);
    accounts.fail_at = accounts.allocations + failing;
    const rp_node_id depots[] = {0, 100};
    rp_graph_table *table;
    assert_ok_at_second_try(
        rp_graph_table_create(graph, &(rp_graph_table_def){depots, 2, {0}}, &table));
    for (rp_arc_id id = 0; id < 300; id += 40) {
        delay(graph, id, 9000);
        assert_ok_at_second_try(rp_graph_add_nodes(graph, nullptr, 10));
        assert_ok_at_second_try(rp_graph_table_refresh(table, no_limit));
        for (size_t i = 0; i < 2; i++) assert_true(graph_table_holds(table, graph, i, depots[i]));
    }
    rp_graph_table_destroy(table);
    rp_graph_destroy(graph);
    assert_int_equal(accounts.held, 0);
    return accounts.allocations >= accounts.fail_at;
}

static void each_allocation_may_fail(void **) {
    size_t on_grid = 1, on_graph = 1;
    while (grid_job(on_grid)) on_grid++;
    while (graph_job(on_graph)) on_graph++;
    assert_true(on_grid > 20 && on_graph > 20);
}

static void a_waypoint_that_keeps_moving_does_not_starve_another(void **) {
    const rp_budget budget = {.work = 2};
    rp_grid *const grid = new_grid(64, 64, 1);
    network roads = network_of_roads(12, 1);
    rp_graph *const graph = network_graph(&roads);
    rp_grid_table *on_grid;
    rp_graph_table *on_graph;
    assert_ok(rp_grid_table_create(
        grid, &(rp_grid_table_def){(rp_cell[]){{0, 0}, {9, 9}}, 2, budget}, &on_grid));
    assert_ok(rp_graph_table_create(graph, &(rp_graph_table_def){(rp_node_id[]){70, 70}, 2, budget},
                                    &on_graph));
    for (int32_t call = 1; call < 200; call++) {
        assert_ok(rp_grid_table_set_waypoint(on_grid, 0, (rp_cell){call % 64, 0}));
        assert_ok(rp_graph_table_set_waypoint(on_graph, 0, 70 + (rp_node_id)call % 2));
        rp_grid_table_refresh(on_grid, budget);
        rp_graph_table_refresh(on_graph, budget);
    }
    assert_true(grid_table_holds(on_grid, grid, RP_MOVES_8, 1, (rp_cell){9, 9}));
    assert_true(graph_table_holds(on_graph, graph, 1, 70));
    rp_grid_table_destroy(on_grid);
    rp_graph_table_destroy(on_graph);
    rp_graph_destroy(graph);
    network_free(&roads);
    rp_grid_destroy(grid);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_waypoint_that_keeps_moving_does_not_starve_another),
        cmocka_unit_test(a_grid_table_refuses_bad_arguments),
        cmocka_unit_test(a_graph_table_refuses_bad_arguments),
        cmocka_unit_test(costs_may_pass_31_bits_and_come_back),
        cmocka_unit_test(a_map_may_lie_at_the_edge_of_the_coordinates),
        cmocka_unit_test(a_grid_repair_follows_the_edit_and_allocates_nothing),
        cmocka_unit_test(a_graph_repair_follows_the_edit_and_allocates_nothing_when_warm),
        cmocka_unit_test(an_increase_that_the_journal_has_lost_still_counts),
        cmocka_unit_test(a_negative_cycle_is_reported_until_it_goes),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
