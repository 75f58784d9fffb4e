/* Each call that is given a null pointer, or a value out of range, does as its header says. */
#include <math.h>
#include <string.h>

#include "support/games.h"
#include "support/grids.h"
#include "support/ledger.h"
#include "support/testing.h"

#define assert_invalid(call) assert_status(call, RP_INVALID_ARGUMENT)

static const rp_rect one_cell = {0, 0, 1, 1}, no_cells = {0, 0, 0, 0}, outside = {-1, 0, 1, 1};
static const rp_cell corner = {0, 0};
static const rp_budget small_budget = {.work = 1};

static rp_allocator half_an_allocator() {
    return (rp_allocator){.allocate = ledger_allocator(nullptr).allocate};
}

static void names_end_where_their_values_do(void **) {
    assert_string_equal(rp_quality_name(RP_WITHIN_FACTOR), "within_factor");
    assert_null(rp_quality_name((rp_quality)(RP_ANY_PATH + 1)));
    assert_non_null(rp_status_name((rp_status)99));
    assert_non_null(rp_status_text((rp_status)99));
}

static void grids_refuse(void **) {
    rp_grid *const grid = new_grid(4, 4, 1);
    uint8_t weight = 1;
    const int32_t far = RP_GRID_MAX_COORDINATE;
    const rp_rect too_far[] = {{-far - 1, 0, 4, 4}, {0, -far - 1, 4, 4}, {0, far - 3, 4, 4}};
    for (size_t i = 0; i < sizeof too_far / sizeof *too_far; i++)
        assert_status(rp_grid_set_bounds(grid, too_far[i], 1), RP_TOO_LARGE);
    assert_invalid(rp_grid_set_bounds(nullptr, one_cell, 1));
    assert_invalid(rp_grid_fill(nullptr, one_cell, 1));
    assert_invalid(rp_grid_fill(grid, (rp_rect){0, 0, 1, -1}, 1));
    assert_invalid(rp_grid_read(grid, one_cell, nullptr, 1));
    assert_status(rp_grid_read(grid, outside, &weight, 1), RP_OUTSIDE_MAP);
    assert_status(rp_grid_write(grid, outside, &weight, 1), RP_OUTSIDE_MAP);
    assert_ok(rp_grid_read(grid, no_cells, nullptr, 0));
    assert_ok(rp_grid_write(grid, no_cells, nullptr, 0));
    assert_ok(rp_grid_set_bounds(grid, rp_grid_bounds(grid), 9));
    assert_int_equal(rp_grid_weight(grid, corner), 1);
    assert_int_equal(rp_grid_bounds(nullptr).width, 0);
    assert_int_equal(rp_grid_weight(nullptr, corner), RP_BLOCKED);

    rp_cell cell = corner;
    size_t count;
    assert_int_equal(rp_grid_line_cost(nullptr, corner, corner), INT64_MAX);
    assert_int_equal(rp_grid_line_cost(grid, (rp_cell){-1, 0}, corner), INT64_MAX);
    assert_invalid(rp_grid_smooth(nullptr, &cell, 1, &cell, &count));
    assert_invalid(rp_grid_smooth(grid, nullptr, 1, &cell, &count));
    assert_invalid(rp_grid_smooth(grid, &cell, 1, nullptr, &count));
    assert_invalid(rp_grid_smooth(grid, &cell, 1, &cell, nullptr));
    assert_ok(rp_grid_smooth(grid, nullptr, 0, nullptr, &count));
    assert_int_equal(count, 0);
    rp_grid_destroy(grid);
}

static void grid_planners_refuse(void **) {
    rp_grid *const grid = new_grid(4, 4, 1);
    rp_grid_planner_def def = rp_grid_planner_defaults();
    rp_grid_planner *planner;
    assert_invalid(rp_grid_planner_create(nullptr, &def, &planner));
    assert_invalid(rp_grid_planner_create(grid, nullptr, &planner));
    assert_invalid(rp_grid_planner_create(grid, &def, nullptr));
    def.reserve = SIZE_MAX;
    assert_status(rp_grid_planner_create(grid, &def, &planner), RP_OUT_OF_MEMORY);
    def.algorithm = RP_BELLMAN_FORD;
    assert_status(rp_grid_planner_create(grid, &def, &planner), RP_UNSUPPORTED);
    assert_null(planner);

    rp_grid_path path;
    rp_cell_state cell;
    rp_tile_state tile;
    rp_grid_planner_reset(nullptr);
    rp_grid_planner_set_budget(nullptr, small_budget);
    assert_invalid(rp_grid_planner_set_tolerance(nullptr, 1));
    assert_invalid(rp_grid_planner_inspect(nullptr, corner, &cell));
    assert_false(rp_grid_planner_inspect_tile(nullptr, 0, &tile));
    assert_int_equal(rp_grid_planner_memory(nullptr), 0);

    planner = new_planner(grid, RP_DSTAR_LITE);
    rp_grid_planner_set_budget(planner, (rp_budget){.work = UINT64_MAX});
    plan_optimally(planner, corner, (rp_cell){3, 3});
    assert_invalid(rp_grid_plan_to_any(planner, corner, nullptr, 1, &path));
    assert_invalid(rp_grid_planner_inspect(planner, corner, nullptr));
    assert_false(rp_grid_planner_inspect_tile(planner, 0, nullptr));
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
}

static rp_graph *new_graph_of_one_arc() {
    const rp_graph_def def = {.node_count = 2, .arcs = &(rp_graph_arc){0, 1, 5}, .arc_count = 1};
    rp_graph *graph;
    assert_ok(rp_graph_create(&def, &graph));
    return graph;
}

static void graphs_refuse(void **) {
    rp_graph *graph;
    assert_invalid(rp_graph_create(nullptr, &graph));
    assert_invalid(rp_graph_create(&(rp_graph_def){}, nullptr));
    assert_invalid(rp_graph_create(&(rp_graph_def){.allocator = half_an_allocator()}, &graph));
    assert_invalid(rp_graph_create(
        &(rp_graph_def){.node_count = 1, .positions = &(rp_position){0, NAN}}, &graph));

    graph = new_graph_of_one_arc();
    rp_graph_arc arc = {0, 1, 5};
    rp_arc_id id;
    assert_invalid(rp_graph_add_nodes(nullptr, nullptr, 1));
    assert_invalid(rp_graph_add_arcs(nullptr, &arc, 1));
    assert_invalid(rp_graph_add_arcs(graph, nullptr, 1));
    assert_status(rp_graph_add_arcs(graph, &arc, RP_GRAPH_MAX_ARCS), RP_TOO_LARGE);
    assert_invalid(rp_graph_update(nullptr, nullptr, 0));
    assert_ok(rp_graph_update(graph, nullptr, 0));
    assert_invalid(rp_graph_read_arc(nullptr, 0, &arc));
    assert_invalid(rp_graph_read_arc(graph, 0, nullptr));
    assert_status(rp_graph_read_arc(graph, 1, &arc), RP_OUTSIDE_MAP);
    assert_invalid(rp_graph_find_arc(nullptr, 0, 1, &id));
    assert_invalid(rp_graph_find_arc(graph, 0, 1, nullptr));
    assert_status(rp_graph_find_arc(graph, 0, 2, &id), RP_OUTSIDE_MAP);
    assert_status(rp_graph_find_arc(graph, 1, 0, &id), RP_NO_PATH);
    assert_int_equal(rp_graph_arc_count(graph), 1);
    assert_int_equal(rp_graph_node_count(nullptr), 0);
    assert_int_equal(rp_graph_arc_count(nullptr), 0);
    assert_int_equal(rp_graph_negative_arc_count(nullptr), 0);
    assert_null(rp_graph_positions(nullptr));
    rp_graph_destroy(graph);
}

static void graph_planners_refuse(void **) {
    rp_graph *const graph = new_graph_of_one_arc();
    rp_graph_planner_def def = rp_graph_planner_defaults();
    rp_graph_planner *planner;
    assert_invalid(rp_graph_planner_create(nullptr, &def, &planner));
    assert_invalid(rp_graph_planner_create(graph, nullptr, &planner));
    assert_invalid(rp_graph_planner_create(graph, &def, nullptr));
    assert_ok(rp_graph_planner_create(graph, &def, &planner));

    rp_graph_path path;
    int64_t costs[2];
    assert_invalid(rp_graph_plan(nullptr, 0, 1, &path));
    assert_invalid(rp_graph_plan(planner, 0, 1, nullptr));
    const rp_node_id goals[] = {1, 99};
    assert_invalid(rp_graph_plan_to_any(planner, 0, nullptr, 1, &path));
    assert_invalid(rp_graph_plan_to_any(planner, 0, goals, 0, &path));
    assert_status(rp_graph_plan_to_any(planner, 0, goals, 2, &path), RP_GOAL_OUTSIDE);
    assert_int_equal(rp_graph_planner_memory(nullptr), 0);
    assert_invalid(rp_graph_distances(nullptr, 0, costs, nullptr, &path));
    assert_invalid(rp_graph_distances(planner, 0, nullptr, nullptr, &path));
    assert_invalid(rp_graph_distances(planner, 0, costs, nullptr, nullptr));
    assert_status(rp_graph_distances(planner, 2, costs, nullptr, &path), RP_START_OUTSIDE);
    assert_invalid(rp_graph_find_negative_cycle(nullptr, &path));
    assert_invalid(rp_graph_find_negative_cycle(planner, nullptr));
    assert_ok(rp_graph_distances(planner, 0, costs, nullptr, &path));
    assert_int_equal(costs[1], 5);
    rp_graph_planner_set_budget(nullptr, small_budget);
    rp_graph_planner_reset(nullptr);
    rp_graph_planner_destroy(planner);

    def = (rp_graph_planner_def){.algorithm = RP_WEIGHTED_ASTAR, .guidance = {.weight = 1001}};
    assert_invalid(rp_graph_planner_create(graph, &def, &planner));
    def.guidance = (rp_guidance){.heuristic = (rp_heuristic)99};
    assert_invalid(rp_graph_planner_create(graph, &def, &planner));
    rp_graph_planner_destroy(planner);
    rp_graph_destroy(graph);
}

static void list_no_arcs(void *, rp_state, rp_arc_list *) {}

static void callback_graphs_and_their_planners_refuse(void **) {
    rp_callback_graph_def def = {.predecessors = list_no_arcs};
    rp_callback_graph *graph;
    assert_invalid(rp_callback_graph_create(&def, &graph));
    def.successors = list_no_arcs;
    assert_invalid(rp_callback_graph_create(nullptr, &graph));
    assert_invalid(rp_callback_graph_create(&def, nullptr));
    def.allocator = half_an_allocator();
    assert_invalid(rp_callback_graph_create(&def, &graph));
    rp_callback_graph_destroy(graph);
    def.allocator = (rp_allocator){};
    assert_ok(rp_callback_graph_create(&def, &graph));
    assert_invalid(rp_callback_graph_update(nullptr, nullptr, 0));
    assert_invalid(rp_callback_graph_update(graph, nullptr, 1));
    assert_ok(rp_callback_graph_update(graph, nullptr, 0));
    rp_arc_list_add(nullptr, 0, 1);

    const rp_callback_planner_def how = rp_callback_planner_defaults();
    rp_callback_planner *planner;
    rp_state_path path;
    assert_invalid(rp_callback_planner_create(nullptr, &how, &planner));
    assert_invalid(rp_callback_planner_create(graph, nullptr, &planner));
    assert_invalid(rp_callback_planner_create(graph, &how, nullptr));
    assert_invalid(rp_callback_planner_create(
        graph, &(rp_callback_planner_def){.algorithm = (rp_algorithm)99}, &planner));
    assert_ok(rp_callback_planner_create(graph, &how, &planner));
    assert_invalid(rp_callback_plan(nullptr, 0, 1, &path));
    assert_invalid(rp_callback_plan(planner, 0, 1, nullptr));
    assert_invalid(rp_callback_plan_to_any(planner, 0, nullptr, 1, &path));
    assert_invalid(rp_callback_plan_to_any(planner, 0, &(rp_state){1}, 0, &path));
    assert_int_equal(rp_callback_planner_memory(nullptr), 0);
    assert_status(rp_callback_plan(planner, 0, 1, &path), RP_NO_PATH);
    rp_callback_planner_reset(nullptr);
    rp_callback_planner_destroy(planner);
    rp_callback_graph_destroy(graph);
}

static void games_refuse(void **) {
    rp_game *game;
    rp_game_def def = game_def(4, 4);
    assert_invalid(rp_game_create(&def, nullptr));
    def.class_count = RP_GAME_MAX_CLASSES + 1;
    assert_status(rp_game_create(&def, &game), RP_TOO_LARGE);
    def.classes = nullptr;
    assert_invalid(rp_game_create(&def, &game));
    def = game_def(4, 4);
    def.allocator = half_an_allocator();
    assert_invalid(rp_game_create(&def, &game));
    rp_game_destroy(game);

    const uint8_t kind = LAKE;
    rp_step step;
    assert_invalid(rp_game_write_terrain(nullptr, one_cell, &kind, 1));
    assert_invalid(rp_game_place_building(nullptr, one_cell));
    assert_invalid(rp_game_remove_building(nullptr, one_cell));
    assert_invalid(rp_game_close_order(nullptr, 0));
    assert_invalid(rp_game_step(nullptr, 0, &step));
    assert_null(rp_game_grid(nullptr, 0));
    assert_int_equal(rp_game_hash(nullptr), 0);
    rp_game_reset(nullptr);

    game = new_game(4, 4);
    const uint64_t hash = rp_game_hash(game);
    assert_invalid(rp_game_write_terrain(game, one_cell, &kind, 0));
    assert_status(rp_game_write_terrain(game, outside, &kind, 1), RP_OUTSIDE_MAP);
    assert_ok(rp_game_write_terrain(game, no_cells, nullptr, 0));
    assert_ok(rp_game_place_building(game, no_cells));
    assert_int_equal(rp_game_hash(game), hash);
    rp_game_destroy(game);
}

static void assert_names(const char *message, const char *words) {
    if (!message || !strstr(message, words)) fail_msg("the message lacks \"%s\"", words);
}

static void assert_settings_refused(const rp_robot_def *def, const char *words) {
    rp_robot *robot;
    assert_invalid(rp_robot_create(def, &robot));
    assert_null(robot);
    assert_names(rp_robot_def_error(def), words);
}

static rp_robot_def small_robot() {
    rp_robot_def def = rp_robot_defaults();
    def.radius = 0.1;
    return def;
}

static void a_robot_names_the_setting_that_it_refuses(void **) {
    rp_robot_def def = small_robot();
    const struct {
        double *value;
        const char *name;
    } amounts[] = {{&def.radius, "the radius"},
                   {&def.inflation_radius, "inflation_radius"},
                   {&def.cost_scaling, "cost_scaling"},
                   {&def.switch_margin, "switch_margin"},
                   {&def.goal_tolerance, "goal_tolerance"},
                   {&def.escape_distance, "escape_distance"},
                   {&def.spacing, "spacing"},
                   {&def.beyond_edge, "beyond_edge"},
                   {&def.period, "period"},
                   {&def.settle_time, "settle_time"},
                   {&def.patience, "patience"},
                   {&def.hesitation, "hesitation"},
                   {&def.wait_distance, "wait_distance"},
                   {&def.arrival_distance, "arrival_distance"}};
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++) {
        *amounts[i].value = -1;
        assert_settings_refused(&def, amounts[i].name);
        *amounts[i].value = INFINITY;
        assert_settings_refused(&def, amounts[i].name);
        def = small_robot();
    }
    assert_invalid(rp_robot_create(&def, nullptr));
    assert_settings_refused(nullptr, "null");
    def.allocator = half_an_allocator();
    assert_settings_refused(&def, "allocator");
    def.planner.algorithm = (rp_algorithm)99;
    assert_settings_refused(&def, "algorithm");
    def.unknown = (rp_unknown_space)99;
    assert_settings_refused(&def, "unknown");
    for (def.lethal_occupancy = 0; def.lethal_occupancy < 102; def.lethal_occupancy += 101)
        assert_settings_refused(&def, "lethal_occupancy");
}

static void a_robot_names_what_is_wrong_with_a_costmap(void **) {
    const uint8_t cell = 0;
    const struct {
        rp_costmap map;
        const char *cause;
    } maps[] = {{{nullptr, RP_NAV2_COSTS, 1, 1, 1, {0, 0, 0}}, "null"},
                {{&cell, (rp_costmap_format)99, 1, 1, 1, {0, 0, 0}}, "format"},
                {{&cell, RP_NAV2_COSTS, 0, 1, 1, {0, 0, 0}}, "width or height"},
                {{&cell, RP_NAV2_COSTS, 1, -1, 1, {0, 0, 0}}, "width or height"},
                {{&cell, RP_NAV2_COSTS, 1, 1, -1, {0, 0, 0}}, "resolution"},
                {{&cell, RP_NAV2_COSTS, 1, 1, 1, {0, 1e10, 0}}, "too far off"},
                {{&cell, RP_NAV2_COSTS, 1, 1, 1e300, {0, 0, 0}}, "resolution"}};
    const rp_robot_def def = small_robot();
    rp_robot *robot;
    assert_ok(rp_robot_create(&def, &robot));
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        assert_invalid(rp_robot_sync(robot, &maps[i].map));
        assert_names(rp_robot_error(robot), maps[i].cause);
    }
    const rp_costmap strip = {&cell, RP_NAV2_COSTS, RP_GRID_MAX_SIDE + 1, 1, 1, {0, 0, 0}};
    assert_status(rp_robot_sync(robot, &strip), RP_TOO_LARGE);
    assert_invalid(rp_robot_sync(robot, nullptr));
    assert_invalid(rp_robot_sync_window(robot, one_cell, &cell, 1));
    assert_names(rp_robot_error(robot), "no costmap");
    rp_robot_destroy(robot);
}

static void robots_refuse(void **) {
    uint8_t cost = 0;
    const rp_costmap map = {&cost, RP_NAV2_COSTS, 1, 1, 1, {0, 0, 0}};
    const rp_pose here = {0.5, 0.5, 0};
    rp_robot_path path;
    rp_cell cell;
    assert_false(rp_costmap_cell(nullptr, here, &cell));
    assert_false(rp_costmap_cell(&map, here, nullptr));
    assert_true(isnan(rp_costmap_centre(nullptr, corner).x));
    assert_invalid(rp_robot_sync(nullptr, &map));
    assert_invalid(rp_robot_plan(nullptr, here, here, &path));
    assert_invalid(rp_robot_read_costs(nullptr, &cost, 1));
    assert_names(rp_robot_error(nullptr), "null");
    assert_true(!rp_robot_grid(nullptr) && !rp_robot_planner(nullptr));
    rp_robot_set_budget(nullptr, small_budget);
    rp_robot_reset(nullptr);
    rp_pose_check check;
    assert_invalid(rp_robot_check(nullptr, &here, 1, &check));
    assert_true(isnan(rp_robot_clearance(nullptr, here)));
    assert_invalid(rp_robot_set_approach(nullptr, (rp_approach){}));

    const rp_robot_def def = small_robot();
    rp_robot *robot;
    assert_ok(rp_robot_create(&def, &robot));
    assert_non_null(rp_robot_planner(robot));
    assert_invalid(rp_robot_read_costs(robot, &cost, 1));
    assert_invalid(rp_robot_check(robot, &here, 1, &check));
    assert_ok(rp_robot_sync(robot, &map));
    assert_invalid(rp_robot_check(robot, nullptr, 1, &check));
    assert_invalid(rp_robot_check(robot, &here, 0, &check));
    assert_invalid(rp_robot_check(robot, &here, 1, nullptr));
    assert_invalid(rp_robot_check(robot, &(rp_pose){NAN, 0, 0}, 1, &check));
    assert_status(rp_robot_check(robot, &(rp_pose){2, 0, 0}, 1, &check), RP_OUTSIDE_MAP);
    assert_invalid(rp_robot_set_approach(robot, (rp_approach){INFINITY, 0}));
    assert_invalid(rp_robot_set_approach(robot, (rp_approach){1, -1}));
    assert_invalid(rp_robot_set_approach(robot, (rp_approach){1, 2}));
    assert_names(rp_robot_error(robot), "approach");
    assert_invalid(rp_robot_read_costs(robot, nullptr, 1));
    assert_invalid(rp_robot_sync_window(robot, one_cell, nullptr, 1));
    assert_invalid(rp_robot_sync_window(robot, one_cell, &cost, 0));
    assert_invalid(rp_robot_sync_window(robot, (rp_rect){0, 0, -1, 1}, &cost, 1));
    assert_invalid(rp_robot_sync_window(robot, (rp_rect){0, 0, 1, -1}, &cost, 1));
    assert_invalid(rp_robot_plan(robot, here, here, nullptr));
    assert_invalid(rp_robot_plan(robot, here, (rp_pose){0, 0, INFINITY}, &path));
    assert_invalid(rp_robot_plan_to_any(robot, here, nullptr, 1, &path));
    assert_invalid(rp_robot_plan_to_any(robot, here, &here, 0, &path));
    assert_ok(rp_robot_plan(robot, here, here, &path));
    rp_robot_destroy(robot);
}

static void readers_refuse(void **) {
    const rp_allocator half = half_an_allocator();
    rp_scenarios *list;
    assert_invalid(rp_grid_parse("", 0, nullptr, nullptr, nullptr));
    assert_invalid(rp_scenarios_parse("", 0, nullptr, nullptr, nullptr));
    assert_invalid(rp_scenarios_parse(nullptr, 1, nullptr, &list, nullptr));
    assert_invalid(rp_scenarios_parse("", 0, &half, &list, nullptr));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_end_where_their_values_do),
        cmocka_unit_test(grids_refuse),
        cmocka_unit_test(grid_planners_refuse),
        cmocka_unit_test(graphs_refuse),
        cmocka_unit_test(graph_planners_refuse),
        cmocka_unit_test(callback_graphs_and_their_planners_refuse),
        cmocka_unit_test(games_refuse),
        cmocka_unit_test(a_robot_names_the_setting_that_it_refuses),
        cmocka_unit_test(a_robot_names_what_is_wrong_with_a_costmap),
        cmocka_unit_test(robots_refuse),
        cmocka_unit_test(readers_refuse),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
