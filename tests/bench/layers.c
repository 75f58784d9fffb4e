/* What the robot and game layers add to a grid: inflation, unit classes and smoothing. Each time is
 * the least of several rounds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/grids.h"
#include "support/random.h"
#include "support/stopwatch.h"
#include "support/testing.h"

constexpr int ROUNDS = 5;
constexpr int LARGEST = 2048;
constexpr int EDITS = 200;
constexpr int BUILDING = 6;

typedef struct town {
    int32_t side;
    rp_grid *grid;
    uint8_t weights[LARGEST * LARGEST], costs[LARGEST * LARGEST];
} town;

/* Microseconds for the whole map, and then for a small edit of it. */
typedef struct times {
    double whole, edit;
} times;

typedef times timing(const town *map, int32_t size);

static rp_rect building_site(const town *map, uint64_t *seed) {
    const int32_t x = random_below(seed, map->side - BUILDING);
    return (rp_rect){x, random_below(seed, map->side - BUILDING), BUILDING, BUILDING};
}

/* The floor for the other two, which must each keep a grid. */
static times time_grid(const town *map, int32_t) {
    const double began = now_us();
    rp_grid *const grid = new_grid_from(
        &(rp_grid_def){.width = map->side, .height = map->side, .weights = map->weights});
    const double made = now_us();
    uint64_t seed = 1;
    for (int i = 0; i < EDITS; i++) rp_grid_fill(grid, building_site(map, &seed), RP_BLOCKED);
    const times took = {made - began, (now_us() - made) / EDITS};
    rp_grid_destroy(grid);
    return took;
}

static times time_inflation(const town *map, int32_t reach) {
    rp_robot_def def = rp_robot_defaults();
    def.radius = reach / 3.0;
    def.inflation_radius = reach;
    def.cost_scaling = 2.0 / (reach + 1);
    const rp_costmap costmap = {
        .data = map->costs, .width = map->side, .height = map->side, .resolution = 1};
    const double began = now_us();
    rp_robot *robot;
    assert_ok(rp_robot_create(&def, &robot));
    assert_ok(rp_robot_sync(robot, &costmap));
    const double made = now_us();
    uint8_t block[BUILDING * BUILDING];
    for (size_t i = 0; i < sizeof block; i++) block[i] = RP_COST_LETHAL;
    uint64_t seed = 1;
    for (int i = 0; i < EDITS; i++)
        assert_ok(rp_robot_sync_window(robot, building_site(map, &seed), block, BUILDING));
    const times took = {made - began, (now_us() - made) / EDITS};
    rp_robot_destroy(robot);
    return took;
}

static times time_class(const town *map, int32_t size) {
    const rp_unit_class unit_class = {size, {RP_BLOCKED, 1}};
    const rp_game_def def = {map->side, map->side, map->weights, &unit_class, .class_count = 1};
    const double began = now_us();
    rp_game *game;
    assert_ok(rp_game_create(&def, &game));
    const double made = now_us();
    uint64_t seed = 1;
    for (int i = 0; i < EDITS; i++)
        assert_ok(rp_game_place_building(game, building_site(map, &seed)));
    const times took = {made - began, (now_us() - made) / EDITS};
    rp_game_destroy(game);
    return took;
}

static void report(const char *name, timing *time, const town *map, int32_t size) {
    times least = {INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        const times took = time(map, size);
        least = (times){fmin(least.whole, took.whole), fmin(least.edit, took.edit)};
    }
    printf("  %-26s %10.0f us to make, %7.2f us for a building\n", name, least.whole, least.edit);
}

static void report_smoothing(const town *map) {
    rp_grid_planner *const planner = new_planner(map->grid, RP_AUTO);
    rp_grid_path path;
    for (int32_t i = 0; rp_grid_plan(planner, (rp_cell){i, 0},
                                     (rp_cell){map->side - 1, map->side - 1 - i}, &path) != RP_OK;
         i++)
        assert_true(i < map->side);
    rp_cell *const corners = malloc(path.count * sizeof *corners);
    size_t count = 0;
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const double began = now_us();
        assert_ok(rp_grid_smooth(map->grid, path.cells, path.count, corners, &count));
        least = fmin(least, now_us() - began);
    }
    printf("  smoothing %zu cells to %zu corners: %.1f us\n", path.count, count, least);
    free(corners);
    rp_grid_planner_destroy(planner);
}

int main() {
    static town map;
    for (map.side = LARGEST / 16; map.side <= LARGEST; map.side *= 16) {
        map.grid = new_grid(map.side, map.side, 1);
        scatter_blocks(map.grid, 16, 10, 1);
        rp_grid_read(map.grid, rp_grid_bounds(map.grid), map.weights, (size_t)map.side);
        for (int32_t i = 0; i < map.side * map.side; i++)
            map.costs[i] = map.weights[i] == RP_BLOCKED ? RP_COST_LETHAL : RP_COST_FREE;
        printf("%d x %d\n", map.side, map.side);
        report("a plain grid", time_grid, &map, 0);
        report("a robot, inflated already", time_inflation, &map, 0);
        report("a robot, 14 cells inflated", time_inflation, &map, 14);
        report("a robot, 60 cells inflated", time_inflation, &map, 60);
        report("a game, units of size 1", time_class, &map, 1);
        report("a game, units of size 8", time_class, &map, 8);
        report_smoothing(&map);
        rp_grid_destroy(map.grid);
    }
    return 0;
}
