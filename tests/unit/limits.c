/* What is past a limit of docs/limits.md is refused before any memory is taken for it. */
#include <string.h>

#include "support/grids.h"
#include "support/ledger.h"
#include "support/testing.h"

/* Both are within every limit, so a check that came after an allocation would show. */
enum { SIDE = 32, VAST_SIDE = 16384 };

static ledger accounts;

#define assert_refused_at_once(call, status)                                                       \
    do {                                                                                           \
        const size_t before = accounts.allocations;                                                \
        assert_status(call, status);                                                               \
        assert_int_equal(accounts.allocations, before);                                            \
    } while (0)

#define assert_too_large(call) assert_refused_at_once(call, RP_TOO_LARGE)

static rp_grid *new_counted_grid(int32_t width, int32_t height) {
    rp_grid_def def = rp_grid_defaults();
    def.width = width;
    def.height = height;
    def.allocator = ledger_allocator(&accounts);
    return new_grid_from(&def);
}

static void indexes_and_tables(void **) {
    rp_grid *const grid = new_counted_grid(SIDE, SIDE);
    rp_grid_index *grid_index;
    rp_grid_table *grid_table;
    static const rp_cell cells[RP_TABLE_MAX_WAYPOINTS + 1] = {};
    assert_too_large(rp_grid_index_create(
        grid, &(rp_grid_index_def){.landmarks = RP_GRID_MAX_LANDMARKS + 1}, &grid_index));
    assert_too_large(rp_grid_table_create(
        grid, &(rp_grid_table_def){cells, RP_TABLE_MAX_WAYPOINTS + 1, {}}, &grid_table));
    rp_grid_destroy(grid);

    rp_graph_def def = rp_graph_defaults();
    def.node_count = 2;
    def.allocator = ledger_allocator(&accounts);
    rp_graph *graph;
    rp_graph_index *graph_index;
    rp_graph_table *graph_table;
    static const rp_node_id nodes[RP_TABLE_MAX_WAYPOINTS + 1] = {};
    assert_ok(rp_graph_create(&def, &graph));
    assert_too_large(rp_graph_index_create(
        graph, &(rp_graph_index_def){.landmarks = RP_GRAPH_MAX_LANDMARKS + 1}, &graph_index));
    assert_too_large(rp_graph_table_create(
        graph, &(rp_graph_table_def){nodes, RP_TABLE_MAX_WAYPOINTS + 1, {}}, &graph_table));
    rp_graph_destroy(graph);
}

static rp_game_def counted_game(int32_t side, const rp_unit_class *kind) {
    rp_game_def def = rp_game_defaults();
    def.width = def.height = side;
    def.classes = kind;
    def.class_count = 1;
    def.allocator = ledger_allocator(&accounts);
    return def;
}

static void the_settings_of_games(void **) {
    static rp_unit_class kinds[RP_GAME_MAX_CLASSES + 1];
    for (size_t i = 0; i <= RP_GAME_MAX_CLASSES; i++) kinds[i] = (rp_unit_class){1, {1}};
    const rp_unit_class giant = {RP_GAME_MAX_UNIT_SIZE + 1, {1}};
    rp_game_def defs[] = {counted_game(VAST_SIDE + 1, kinds), counted_game(VAST_SIDE, &giant),
                          counted_game(VAST_SIDE, kinds), counted_game(VAST_SIDE, kinds)};
    defs[2].class_count = RP_GAME_MAX_CLASSES + 1;
    defs[3].players = RP_GAME_MAX_PLAYERS + 1;
    for (size_t i = 0; i < sizeof defs / sizeof *defs; i++) {
        rp_game *game;
        const size_t held = accounts.peak = accounts.held;
        assert_status(rp_game_create(&defs[i], &game), RP_TOO_LARGE);
        assert_true(accounts.peak - held < 64'000); /* the game's own struct */
    }
}

static void orders_and_crowds(void **) {
    const rp_game_def def = counted_game(SIDE, &(rp_unit_class){1, {1}});
    rp_game *game;
    assert_ok(rp_game_create(&def, &game));
    const rp_goal goal = {{1, 1, 1, 1}, RP_GAME_MAX_SIGHT + 1};
    assert_ok(rp_game_set_order(game, 0, 0, &goal, 1));
    assert_too_large(rp_game_set_order(game, RP_GAME_MAX_ORDERS, 0, &goal, 1));
    assert_too_large(rp_game_set_unit(game, RP_GAME_MAX_UNITS, 0, (rp_cell){}));
    const rp_order_options options[] = {{.needs_sight = true},
                                        {.most_detour = RP_GRID_MAX_SIDE + 1},
                                        {.steering_range = RP_GAME_MAX_STEERING + 1}};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        assert_too_large(rp_game_set_options(game, 0, &options[i]));

    rp_crowd *crowd;
    assert_too_large(
        rp_crowd_create(game, &(rp_crowd_def){.patience = RP_CROWD_MAX_PATIENCE + 1}, &crowd));
    assert_ok(rp_crowd_create(game, &(rp_crowd_def){.patience = 1}, &crowd));
    const rp_body bodies[] = {
        {.radius = RP_CROWD_MAX_RADIUS + 1},
        {.radius = RP_CROWD_MIN_RADIUS, .speed = RP_CROWD_MAX_SPEED + 1},
        {.radius = RP_CROWD_MIN_RADIUS, .acceleration = 4 * RP_CROWD_CELL + 1}};
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
        assert_too_large(rp_crowd_add(crowd, RP_GAME_MAX_UNITS - 1, &bodies[i]));
    assert_too_large(
        rp_crowd_add(crowd, RP_GAME_MAX_UNITS, &(rp_body){.radius = RP_CROWD_MIN_RADIUS}));
    rp_crowd_destroy(crowd);
    rp_game_destroy(game);
}

static void fleets(void **) {
    rp_grid *const wide = new_counted_grid(RP_FLEET_MAX_SIDE + 1, 1);
    rp_grid *const large = new_counted_grid(2048, RP_FLEET_MAX_CELLS / 2048 + 1);
    rp_grid *const small = new_counted_grid(SIDE, SIDE);
    rp_fleet *fleet;
    assert_too_large(rp_fleet_create(wide, nullptr, &fleet));
    assert_too_large(rp_fleet_create(large, nullptr, &fleet));
    rp_fleet_def def = rp_fleet_defaults();
    def.clearance = RP_FLEET_MAX_CLEARANCE + 1;
    assert_refused_at_once(rp_fleet_create(small, &def, &fleet), RP_INVALID_ARGUMENT);

    assert_ok(rp_fleet_create(small, nullptr, &fleet));
    const rp_timed_path endless = {&(rp_cell){}, RP_FLEET_MAX_STEPS + 1};
    rp_fleet_trip trip = {{1, 1}, {2, 2}, &endless, RP_FLEET_MAX_AGENTS + 1};
    rp_timed_path path;
    assert_too_large(rp_fleet_plan_trip(fleet, &trip, nullptr, &path));
    trip.count = 1;
    const size_t held = accounts.peak = accounts.held;
    assert_status(rp_fleet_plan_trip(fleet, &trip, nullptr, &path), RP_TOO_LARGE);
    assert_true(accounts.peak - held < RP_FLEET_MAX_STEPS / 16); /* tables for the floor alone */
    rp_fleet_destroy(fleet);
    rp_grid_destroy(wide);
    rp_grid_destroy(large);
    rp_grid_destroy(small);
}

/* Their data is one byte, so neither may be read. On the second, a radius of 0.2 m is 200 cells. */
static const rp_costmap too_wide = {"", RP_NAV2_COSTS, VAST_SIDE + 1, VAST_SIDE, 0.05, {}};
static const rp_costmap too_fine = {"", RP_NAV2_COSTS, VAST_SIDE, VAST_SIDE, 0.001, {}};

static const rp_vertex corners[RP_MAX_VERTICES + 1] = {};
static const rp_footprint bad_bodies[] = {{corners, RP_MAX_VERTICES + 1, 0},
                                          {.radius = RP_MAX_FOOTPRINT_REACH + 1}};

static rp_vehicle *new_counted_vehicle() {
    rp_vehicle_def def = rp_vehicle_defaults();
    def.footprint.radius = 0.2;
    def.allocator = ledger_allocator(&accounts);
    rp_vehicle *vehicle;
    assert_ok(rp_vehicle_create(&def, &vehicle));
    return vehicle;
}

static void vehicles(void **) {
    rp_vehicle *const vehicle = new_counted_vehicle();
    assert_too_large(rp_vehicle_sync(vehicle, &too_wide));
    assert_too_large(rp_vehicle_sync(vehicle, &too_fine));
    for (size_t i = 0; i < sizeof bad_bodies / sizeof *bad_bodies; i++)
        assert_refused_at_once(rp_vehicle_set_footprint(vehicle, bad_bodies[i]),
                               RP_INVALID_ARGUMENT);
    rp_vehicle_destroy(vehicle);
}

/* Only a search shows that this limit is passed, so it takes what a path within the limit does. */
static void the_length_of_a_vehicles_path(void **) {
    constexpr int32_t width = 11'000;
    constexpr int32_t height = 7;
    static uint8_t cells[height][width];
    memset(cells, RP_COST_UNKNOWN, sizeof cells);
    rp_vehicle *const vehicle = new_counted_vehicle();
    assert_ok(rp_vehicle_sync(vehicle, &(rp_costmap){cells, RP_NAV2_COSTS, width, height, 1, {}}));
    const rp_pose start = {3.5, 3.5, 0};
    rp_vehicle_path path;
    const size_t held = accounts.peak = accounts.held;
    assert_status(rp_vehicle_plan(vehicle, start, (rp_pose){width - 3.5, 3.5, 0}, &path),
                  RP_TOO_LARGE);
    assert_true(accounts.peak - held < 8'000'000);
    assert_ok(rp_vehicle_plan(vehicle, start, (rp_pose){9'000.5, 3.5, 0}, &path));
    rp_vehicle_destroy(vehicle);
}

static void controllers(void **) {
    rp_controller_def def = rp_controller_defaults();
    def.max_speed = def.max_turn_rate = def.acceleration = def.turn_acceleration = 1;
    def.allocator = ledger_allocator(&accounts);
    rp_controller *controller;
    for (size_t i = 0; i < sizeof bad_bodies / sizeof *bad_bodies; i++) {
        def.footprint = bad_bodies[i];
        assert_refused_at_once(rp_controller_create(&def, &controller), RP_INVALID_ARGUMENT);
    }
    def.footprint = (rp_footprint){.radius = 0.2};
    assert_ok(rp_controller_create(&def, &controller));
    assert_too_large(rp_controller_sync(controller, &too_wide));
    assert_refused_at_once(rp_controller_set_path(controller, (rp_pose[]){{}, {2e12, 0, 0}}, 2),
                           RP_INVALID_ARGUMENT);
    rp_controller_destroy(controller);
}

static void coverages(void **) {
    static const rp_pose zone[RP_MAX_ZONE_CORNERS + 1] = {};
    rp_coverage_def def = rp_coverage_defaults();
    def.radius = 0.2;
    def.allocator = ledger_allocator(&accounts);
    def.zones = &(rp_coverage_zone){zone, RP_MAX_ZONE_CORNERS + 1, false};
    def.zone_count = 1;
    rp_coverage *coverage;
    assert_refused_at_once(rp_coverage_create(&def, &coverage), RP_INVALID_ARGUMENT);
    def.zone_count = 0;
    assert_ok(rp_coverage_create(&def, &coverage));
    assert_too_large(rp_coverage_sync(coverage, &too_wide));
    assert_too_large(rp_coverage_sync(coverage, &too_fine));
    rp_coverage_destroy(coverage);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indexes_and_tables), cmocka_unit_test(the_settings_of_games),
        cmocka_unit_test(orders_and_crowds),  cmocka_unit_test(fleets),
        cmocka_unit_test(vehicles),           cmocka_unit_test(the_length_of_a_vehicles_path),
        cmocka_unit_test(controllers),        cmocka_unit_test(coverages),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
