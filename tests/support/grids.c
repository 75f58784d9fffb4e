#include "support/grids.h"

#include <stdlib.h>

#include "planner/planner.h"
#include "support/invariants.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/testing.h"

rp_grid *new_grid_from(const rp_grid_def *def) {
    rp_grid *grid = nullptr;
    assert_ok(rp_grid_create(def, &grid));
    return grid;
}

rp_grid *new_grid(int32_t width, int32_t height, uint8_t weight) {
    rp_grid_def def = rp_grid_defaults();
    def.width = width;
    def.height = height;
    rp_grid *grid = new_grid_from(&def);
    fill_rect(grid, 0, 0, width, height, weight);
    return grid;
}

rp_grid_planner *new_planner(const rp_grid *grid, rp_algorithm algorithm) {
    return new_indexed_planner(grid, algorithm, nullptr);
}

rp_grid_planner *new_indexed_planner(const rp_grid *grid, rp_algorithm algorithm,
                                     const rp_grid_index *index) {
    rp_grid_planner_def def = rp_grid_planner_defaults();
    def.algorithm = algorithm;
    def.index = index;
    rp_grid_planner *planner = nullptr;
    assert_ok(rp_grid_planner_create(grid, &def, &planner));
    return planner;
}

void set_cell(rp_grid *grid, int32_t x, int32_t y, uint8_t weight) {
    assert_ok(rp_grid_update(grid, &(rp_cell_change){x, y, weight}, 1));
}

void fill_rect(rp_grid *grid, int32_t x, int32_t y, int32_t width, int32_t height, uint8_t weight) {
    const rp_rect rect = rp_rect_clip((rp_rect){x, y, width, height}, 0, rp_grid_bounds(grid));
    assert_ok(rp_grid_fill(grid, rect, weight));
}

void carve_maze(rp_grid *grid, int32_t corridor, int32_t wall, uint8_t weight, uint64_t seed) {
    const rp_rect bounds = rp_grid_bounds(grid);
    const int32_t pitch = corridor + wall;
    assert_ok(rp_grid_fill(grid, bounds, RP_BLOCKED));
    rp_cell *trail = malloc(sizeof *trail * (size_t)(bounds.width / pitch + 1) *
                            (size_t)(bounds.height / pitch + 1));
    assert_non_null(trail);
    trail[0] = (rp_cell){bounds.x, bounds.y};
    fill_rect(grid, bounds.x, bounds.y, corridor, corridor, weight);
    for (size_t depth = 1; depth > 0;) {
        const rp_cell room = trail[depth - 1];
        rp_cell unvisited[4];
        int32_t count = 0;
        for (unsigned way = 0; way < RP_DIRECTIONS; way += 2) {
            const rp_cell next = {room.x + RP_DX[way] * pitch, room.y + RP_DY[way] * pitch};
            if (rp_rect_holds(bounds, next) && rp_grid_weight(grid, next) == RP_BLOCKED)
                unvisited[count++] = next;
        }
        if (count == 0) {
            depth--;
            continue;
        }
        const rp_cell next = trail[depth++] = unvisited[random_below(&seed, count)];
        fill_rect(grid, RP_MIN(room.x, next.x), RP_MIN(room.y, next.y),
                  rp_gap(room.x, next.x) + corridor, rp_gap(room.y, next.y) + corridor, weight);
    }
    free(trail);
}

void scatter_blocks(rp_grid *grid, int32_t side, int32_t percent, uint64_t seed) {
    const rp_rect bounds = rp_grid_bounds(grid);
    const int64_t count = (int64_t)bounds.width * bounds.height * percent / 100 / side / side;
    for (int64_t i = 0; i < count; i++) {
        const int32_t x = bounds.x + random_below(&seed, bounds.width);
        fill_rect(grid, x, bounds.y + random_below(&seed, bounds.height), side, side, RP_BLOCKED);
    }
}

void assert_path_is(const rp_grid *grid, const rp_grid_path *path, rp_cell start,
                    const rp_goal *goals, size_t count, int64_t cost) {
    assert_int_equal(path->exact_cost, cost);
    assert_true(path->count > 0 && rp_same_cell(path->cells[0], start));
    assert_true(oracle_in_goal(goals, count, path->cells[path->count - 1]));
    assert_int_equal(oracle_walk(grid, grid->moves, path->cells, path->count), cost);
    assert_true(path->cost == (double)cost / (double)RP_GRID_COST_SCALE);
}

rp_grid_path plan_optimally(rp_grid_planner *planner, rp_cell start, rp_cell goal) {
    const rp_grid *const grid = planner->grid;
    rp_grid_path path;
    const rp_status status = rp_grid_plan(planner, start, goal, &path);
    assert_planner_is_sound(planner);
    const int64_t cost = oracle_cost(grid, grid->moves, start, goal);
    assert_status(status, rp_grid_weight(grid, start) == RP_BLOCKED  ? RP_START_BLOCKED
                          : rp_grid_weight(grid, goal) == RP_BLOCKED ? RP_GOAL_BLOCKED
                          : cost == ORACLE_NONE                      ? RP_NO_PATH
                                                                     : RP_OK);
    if (status == RP_OK)
        assert_path_is(grid, &path, start, &(rp_goal){{goal.x, goal.y, 1, 1}, 0}, 1, cost);
    else
        assert_int_equal(path.count, 0);
    return path;
}

rp_grid *new_countryside(const rp_grid_def *def, uint64_t seed) {
    enum { CELLS_PER_PATCH = 900, CELLS_PER_ROAD = 12000 };
    static const uint8_t patches[] = {4, 4, 8, RP_BLOCKED};
    rp_grid *const grid = new_grid_from(def);
    const int32_t cells = def->width * def->height, count = cells / CELLS_PER_PATCH;
    fill_rect(grid, 0, 0, def->width, def->height, 2);
    for (int32_t i = 0; i < count + cells / CELLS_PER_ROAD; i++) {
        const int32_t x = random_below(&seed, def->width), y = random_below(&seed, def->height);
        const int32_t width = random_between(&seed, 4, 40), height = random_between(&seed, 4, 40);
        if (i < count)
            fill_rect(grid, x, y, width, height, patches[i % 4]);
        else
            fill_rect(grid, x, y, i % 2 ? 2 : 6 * width, i % 2 ? 6 * height : 2, 1);
    }
    return grid;
}

rp_cell open_cell_near(const rp_grid *grid, rp_cell centre, int32_t reach, uint64_t *seed) {
    for (;;) {
        const int32_t x = centre.x + random_between(seed, -reach, reach);
        const rp_cell cell = {x, centre.y + random_between(seed, -reach, reach)};
        if (rp_grid_weight(grid, cell) != RP_BLOCKED) return cell;
    }
}
