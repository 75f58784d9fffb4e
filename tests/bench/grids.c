/* Grid planning on generated maps, from the smallest jobs to the largest, beside A* from scratch.
 * Each figure is the least of several rounds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/grids.h"
#include "support/random.h"
#include "support/stopwatch.h"

enum { ROUNDS = 3 };

typedef enum terrain { OPEN, CLUTTER, TOWN, MAZE } terrain;

typedef struct job {
    const char *name;
    int32_t side;
    terrain terrain;
    uint8_t heaviest; /* open cells weigh from 1 up to this */
    int32_t reach;    /* from a start to its goal, along each axis */
    int queries;
    rp_moves moves;
    uint64_t budget;
} job;

static const job JOBS[] = {
    {"5 cells, open", 512, OPEN, 1, 5, 2000, RP_MOVES_8, 0},
    {"5 cells, mixed weights", 512, OPEN, 9, 5, 2000, RP_MOVES_8, 0},
    {"32x32, clutter", 32, CLUTTER, 1, 32, 2000, RP_MOVES_8, 0},
    {"32x32, mixed weights", 32, CLUTTER, 9, 32, 1000, RP_MOVES_8, 0},
    {"255x255, one-cell maze", 255, MAZE, 1, 255, 40, RP_MOVES_8, 0},
    {"the same, mixed weights", 255, MAZE, 3, 255, 40, RP_MOVES_8, 0},
    {"1024x1024, town", 1024, TOWN, 1, 1024, 10, RP_MOVES_8, 0},
    {"the same, 4-connected", 1024, TOWN, 1, 1024, 10, RP_MOVES_4, 0},
    {"the same, mixed weights", 1024, TOWN, 9, 1024, 4, RP_MOVES_8, 0},
    {"that, one unit a call", 1024, TOWN, 9, 1024, 4, RP_MOVES_8, 1},
    {"8192x8192, town", 8192, TOWN, 1, 8192, 1, RP_MOVES_8, 0},
};

static rp_grid *make_grid(const job *j) {
    rp_grid *grid =
        new_grid_from(&(rp_grid_def){.width = j->side, .height = j->side, .moves = j->moves});
    if (j->terrain == CLUTTER) scatter_blocks(grid, 1, 20, 1);
    if (j->terrain == TOWN) scatter_blocks(grid, j->side / 64, 20, 1);
    if (j->terrain == MAZE) carve_maze(grid, 1, 1, 1, 1);
    uint64_t seed = 1;
    for (int32_t i = 0; j->heaviest > 1 && i < j->side * j->side; i++)
        if (rp_grid_weight(grid, (rp_cell){i % j->side, i / j->side}) != RP_BLOCKED)
            set_cell(grid, i % j->side, i / j->side,
                     (uint8_t)random_between(&seed, 1, j->heaviest));
    return grid;
}

static double least(double a, double b) { return a < b ? a : b; }

/* Each round has a new planner, so nothing is remembered from the one before. */
static double time_queries(const job *j, const rp_grid *grid, rp_algorithm algorithm) {
    double best = 1e18;
    for (int round = 0; round < ROUNDS; round++) {
        rp_grid_planner *const planner = new_planner(grid, algorithm);
        rp_grid_planner_set_budget(planner, (rp_budget){.work = j->budget});
        uint64_t seed = 2;
        double total = 0;
        for (int i = 0; i < j->queries; i++) {
            const rp_cell start = open_cell_near(grid, (rp_cell){0, 0}, j->side, &seed);
            const rp_cell goal = open_cell_near(grid, start, j->reach, &seed);
            rp_grid_path path;
            const double began = now_us();
            while (rp_grid_plan(planner, start, goal, &path) == RP_PENDING) continue;
            total += now_us() - began;
        }
        best = least(best, total / j->queries);
        rp_grid_planner_destroy(planner);
    }
    return best;
}

/* A trip of 400 cells through the same streets, with a block dropped just ahead at each step. */
static double time_local_repair(int32_t width) {
    constexpr int SIDE = 512;
    constexpr int STEPS = 200;
    static uint8_t streets[SIDE * SIDE];
    rp_grid *grid = make_grid(&(job){.side = SIDE, .terrain = TOWN, .heaviest = 3});
    rp_grid_read(grid, rp_grid_bounds(grid), streets, SIDE);
    rp_grid_destroy(grid);
    grid = new_grid(width, SIDE, 1);
    for (int32_t x = 0; x < width; x += SIDE)
        rp_grid_write(grid, (rp_rect){x, 0, SIDE, SIDE}, streets, SIDE);
    rp_grid_planner *const planner = new_planner(grid, RP_AUTO);
    uint64_t seed = 3;
    const rp_cell goal = open_cell_near(grid, (rp_cell){450, 250}, 5, &seed);
    rp_grid_path path;
    rp_grid_plan(planner, open_cell_near(grid, (rp_cell){50, 250}, 5, &seed), goal, &path);
    const double began = now_us();
    for (int step = 0; step < STEPS; step++) {
        rp_grid_fill(grid, (rp_rect){path.cells[8].x, path.cells[8].y, 1, 1}, 200);
        if (rp_grid_plan(planner, path.cells[1], goal, &path) != RP_OK) abort();
    }
    const double time = (now_us() - began) / STEPS;
    rp_grid_planner_destroy(planner);
    rp_grid_destroy(grid);
    return time;
}

static void time_upkeep() {
    constexpr int SIDE = 2048;
    constexpr int CELLS = SIDE * SIDE;
    constexpr int PLANNERS = 1000;
    static uint8_t town[CELLS], noise[CELLS], copy[CELLS];
    rp_grid *grid = make_grid(&(job){.side = SIDE, .terrain = TOWN});
    const rp_rect all = rp_grid_bounds(grid);
    rp_grid_read(grid, all, town, SIDE);
    uint64_t seed = 4;
    for (int i = 0; i < CELLS; i++) noise[i] = (uint8_t)random_bits(&seed);
    double times[5] = {1e18, 1e18, 1e18, 1e18, 1e18};
    for (int round = 0; round < ROUNDS; round++) {
        rp_grid_destroy(grid);
        double marks[6] = {now_us()};
        memcpy(copy, town, CELLS);
        marks[1] = now_us();
        grid = new_grid_from(&(rp_grid_def){.width = SIDE, .height = SIDE, .weights = copy});
        marks[2] = now_us();
        rp_grid_write(grid, all, town, SIDE);
        marks[3] = now_us();
        rp_grid_write(grid, all, noise, SIDE);
        marks[4] = now_us();
        for (int i = 0; i < PLANNERS; i++) rp_grid_planner_destroy(new_planner(grid, RP_AUTO));
        marks[5] = now_us();
        for (int i = 0; i < 5; i++) times[i] = least(times[i], marks[i + 1] - marks[i]);
    }
    printf("2048x2048: memcpy %.0f us, create %.0f, write unchanged %.0f, write all changed %.0f\n",
           times[0], times[1], times[2], times[3]);
    printf("create and destroy a planner: %.2f us\n", times[4] / PLANNERS);
    rp_grid_destroy(grid);
}

int main() {
    printf("%-26s %12s %12s %12s\n", "microseconds a query", "auto", "dstar-lite", "astar");
    for (const job *j = JOBS; j < JOBS + sizeof JOBS / sizeof *JOBS; j++) {
        rp_grid *const grid = make_grid(j);
        printf("%-26s %12.1f", j->name, time_queries(j, grid, RP_AUTO));
        printf(" %12.1f", time_queries(j, grid, RP_DSTAR_LITE));
        printf(" %12.1f\n", time_queries(j, grid, RP_ASTAR));
        rp_grid_destroy(grid);
    }
    double narrow = 1e18, wide = 1e18;
    for (int round = 0; round < ROUNDS; round++) {
        narrow = least(narrow, time_local_repair(512));
        wide = least(wide, time_local_repair(5120));
    }
    printf("a local repair: %.1f us on a map 512 wide, %.1f us on one 5120 wide\n", narrow, wide);
    time_upkeep();
    return 0;
}
