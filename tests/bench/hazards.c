/* The cases in which a tile engine without guards is slow. Each line sets the guarded engine's time
 * beside that of the same engine from empty, and of A*, on the same query. */
#include <stdio.h>
#include <stdlib.h>

#include "support/grids.h"
#include "support/random.h"
#include "support/stopwatch.h"

enum { ROUNDS = 7, SIDE = 1024 };

typedef struct trial {
    rp_grid *grid;
    rp_grid_planner *planner; /* RP_DSTAR_LITE, with whatever history the hazard needs */
    rp_cell start, goal;
} trial;

static double time_plan(rp_grid_planner *planner, rp_cell start, rp_cell goal) {
    rp_grid_path path;
    const double began = now_us();
    const rp_status status = rp_grid_plan(planner, start, goal, &path);
    if (status != RP_OK && status != RP_NO_PATH) abort();
    return now_us() - began;
}

static void open_trial(trial *t, int32_t width, int32_t height, uint8_t weight) {
    t->grid = new_grid(width, height, weight);
    t->planner = new_planner(t->grid, RP_DSTAR_LITE);
    t->start = (rp_cell){0, 0};
    t->goal = (rp_cell){width - 1, height - 1};
}

static void open_maze(trial *t, int32_t side, int32_t corridor) {
    open_trial(t, side - 1, side - 1, 1);
    carve_maze(t->grid, corridor, 1, 1, 1);
}

static void open_town(trial *t) {
    open_trial(t, SIDE, SIDE, 1);
    scatter_blocks(t->grid, 12, 20, 1);
    fill_rect(t->grid, 0, 0, 30, 30, 1);
    fill_rect(t->grid, SIDE - 30, SIDE - 30, 30, 30, 1);
}

static void plan(const trial *t) { time_plan(t->planner, t->start, t->goal); }

static void sprinkle(const trial *t, int32_t count, uint8_t weight) {
    const rp_rect bounds = rp_grid_bounds(t->grid);
    uint64_t seed = 2;
    for (int32_t i = 0; i < count; i++) {
        const rp_cell cell = {random_below(&seed, bounds.width),
                              random_below(&seed, bounds.height)};
        if (rp_grid_weight(t->grid, cell) != RP_BLOCKED) set_cell(t->grid, cell.x, cell.y, weight);
    }
}

static void many_increases_in_a_maze(trial *t) {
    open_maze(t, 512, 3);
    plan(t);
    sprinkle(t, 30000, 2);
}

static void many_increases_in_a_town(trial *t) {
    open_town(t);
    plan(t);
    sprinkle(t, 100000, 3);
}

static void a_wall_beside_the_goal(trial *t) {
    open_town(t);
    plan(t);
    fill_rect(t->grid, SIDE - 12, SIDE - 12, 11, 1, RP_BLOCKED);
    fill_rect(t->grid, SIDE - 12, SIDE - 12, 1, 12, RP_BLOCKED);
}

static void cover_the_map(trial *t) {
    for (int32_t i = 0; i < SIDE; i += 50) {
        rp_grid_path path;
        rp_grid_plan(t->planner, (rp_cell){0, i}, t->goal, &path);
        rp_grid_plan(t->planner, (rp_cell){i, 0}, t->goal, &path);
    }
}

static void a_short_query_on_a_large_field(trial *t) {
    open_town(t);
    cover_the_map(t);
    t->start = (rp_cell){SIDE - 25, SIDE - 1};
    fill_rect(t->grid, SIDE - 10, SIDE - 10, 1, 10, RP_BLOCKED);
}

static void a_short_query_after_the_whole_map_changed(trial *t) {
    a_short_query_on_a_large_field(t);
    sprinkle(t, 100000, 3);
}

static void a_narrow_query_on_a_large_field(trial *t) {
    open_town(t);
    fill_rect(t->grid, 0, SIDE - 8, SIDE, 8, 1);
    cover_the_map(t);
    t->start = (rp_cell){0, SIDE - 1};
    for (int32_t x = 10; x < SIDE; x += 20) set_cell(t->grid, x, SIDE - 1, 2);
}

static void every_obstacle_is_lifted(trial *t) {
    open_town(t);
    cover_the_map(t);
    fill_rect(t->grid, 0, 0, SIDE, SIDE, 1);
}

static void an_enclosed_start(trial *t) {
    open_town(t);
    plan(t);
    fill_rect(t->grid, 0, 8, 9, 1, RP_BLOCKED);
    fill_rect(t->grid, 8, 0, 1, 9, RP_BLOCKED);
}

static void an_enclosed_goal(trial *t) {
    open_town(t);
    plan(t);
    fill_rect(t->grid, SIDE - 9, SIDE - 9, 9, 1, RP_BLOCKED);
    fill_rect(t->grid, SIDE - 9, SIDE - 9, 1, 9, RP_BLOCKED);
}

static void after_100000_queries_from_a_squad(trial *t) {
    open_trial(t, 128, 128, 255);
    for (int32_t i = 0; i < 100000; i++)
        time_plan(t->planner, (rp_cell){i % 2 * 100, 100 - i % 2 * 100}, t->goal);
    fill_rect(t->grid, 10, 0, 1, 20, RP_BLOCKED);
}

static void costs_past_32_bits(trial *t) {
    open_trial(t, 20000, 3, 255);
    plan(t);
    set_cell(t->grid, 100, 1, RP_BLOCKED);
    set_cell(t->grid, 100, 0, RP_BLOCKED);
}

static void a_maze_of_one_cell_corridors(trial *t) { open_maze(t, 128, 1); }

static void a_tiny_map(trial *t) {
    open_trial(t, 8, 8, 1);
    plan(t);
    fill_rect(t->grid, 0, 4, 7, 1, RP_BLOCKED);
}

/* With the memory already there, as it is for a repair. */
static double time_from_empty(const trial *t, rp_algorithm algorithm) {
    rp_grid_planner *const planner = new_planner(t->grid, algorithm);
    time_plan(planner, t->start, t->goal);
    rp_grid_planner_reset(planner);
    const double time = time_plan(planner, t->start, t->goal);
    rp_grid_planner_destroy(planner);
    return time;
}

static void keep_least(double *least, double time) { *least = time < *least ? time : *least; }

/* Returns whether the repair kept within three times the engine from empty, plus 50 us. */
static bool run(const char *name, void (*prepare)(trial *)) {
    double repair = 1e18, empty = 1e18, astar = 1e18;
    for (int round = 0; round < ROUNDS; round++) {
        trial t;
        prepare(&t);
        keep_least(&repair, time_plan(t.planner, t.start, t.goal));
        keep_least(&empty, time_from_empty(&t, RP_DSTAR_LITE));
        if (round < 2) keep_least(&astar, time_from_empty(&t, RP_ASTAR));
        rp_grid_planner_destroy(t.planner);
        rp_grid_destroy(t.grid);
    }
    const bool within = repair <= 3 * empty + 50;
    printf("%-46s %10.1f %10.1f %10.1f%s\n", name, repair, empty, astar,
           within ? "" : "  too slow");
    return within;
}

static double time_update(int planner_count) {
    constexpr int MOST_PLANNERS = 1000;
    constexpr int UPDATES = 10000;
    static rp_grid_planner *planners[MOST_PLANNERS];
    rp_grid *const grid = new_grid(64, 64, 1);
    for (int i = 0; i < planner_count; i++) {
        planners[i] = new_planner(grid, RP_DSTAR_LITE);
        time_plan(planners[i], (rp_cell){0, 0}, (rp_cell){63, 63});
    }
    const double began = now_us();
    for (int i = 0; i < UPDATES; i++) rp_grid_fill(grid, (rp_rect){30, 30, 3, 3}, (uint8_t)(i % 2));
    const double time = (now_us() - began) / UPDATES;
    for (int i = 0; i < planner_count; i++) rp_grid_planner_destroy(planners[i]);
    rp_grid_destroy(grid);
    return time;
}

int main() {
    printf("%-46s %10s %10s %10s\n", "microseconds", "repair", "from empty", "A*");
    bool within = true;
#define RUN(hazard) within &= run(#hazard, hazard)
    RUN(many_increases_in_a_maze);
    RUN(many_increases_in_a_town);
    RUN(a_wall_beside_the_goal);
    RUN(a_short_query_on_a_large_field);
    RUN(a_short_query_after_the_whole_map_changed);
    RUN(a_narrow_query_on_a_large_field);
    RUN(every_obstacle_is_lifted);
    RUN(an_enclosed_start);
    RUN(an_enclosed_goal);
    RUN(after_100000_queries_from_a_squad);
    RUN(costs_past_32_bits);
    RUN(a_maze_of_one_cell_corridors);
    RUN(a_tiny_map);
    printf("a 3x3 update: %.3f us with 1 planner, %.3f us with 1000\n", time_update(1),
           time_update(1000));
    return !within;
}
