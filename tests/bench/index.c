/* A grid's index on generated countryside: what it takes to build and keep, and what it saves. */
#include <stdio.h>
#include <stdlib.h>

#include "base/basics.h"
#include "support/grids.h"
#include "support/ledger.h"
#include "support/random.h"
#include "support/stopwatch.h"

constexpr int ROUNDS = 3;
constexpr int EDITS = 200;
constexpr int EDIT_SIDE = 8;
constexpr int MOST_TRIPS = 300;
constexpr int LEAST_TRIP = 100;

typedef struct trip {
    rp_cell start, goal;
    int64_t cost; /* the least */
} trip;

static rp_grid_index *new_index(const rp_grid *grid, uint32_t landmarks, bool hierarchy) {
    rp_grid_index *index;
    const rp_grid_index_def what = {.landmarks = landmarks, .hierarchy = hierarchy};
    if (rp_grid_index_create(grid, &what, &index) != RP_OK) abort();
    return index;
}

static double time_edit(rp_grid *grid, rp_grid_index *index, rp_rect rect, const uint8_t *weights) {
    const double began = now_us();
    rp_grid_write(grid, rect, weights, EDIT_SIDE);
    rp_grid_index_refresh(index, (rp_budget){});
    return now_us() - began;
}

/* Each edit is undone at once. Returns the mean time of the edit alone. */
static double time_edits(rp_grid *grid, rp_grid_index *index, uint8_t weight) {
    const int32_t room = rp_grid_bounds(grid).width - EDIT_SIDE;
    uint8_t before[EDIT_SIDE * EDIT_SIDE], after[EDIT_SIDE * EDIT_SIDE];
    for (size_t i = 0; i < sizeof after; i++) after[i] = weight;
    uint64_t seed = 5;
    double total = 0;
    for (int i = 0; i < EDITS; i++) {
        const int32_t x = random_below(&seed, room);
        const rp_rect rect = {x, random_below(&seed, room), EDIT_SIDE, EDIT_SIDE};
        rp_grid_read(grid, rect, before, EDIT_SIDE);
        total += time_edit(grid, index, rect, after);
        time_edit(grid, index, rect, before);
    }
    return total / EDITS;
}

static void time_upkeep(rp_grid *grid, const ledger *accounts, uint32_t landmarks, bool hierarchy) {
    const rp_rect bounds = rp_grid_bounds(grid);
    const size_t before = accounts->held;
    double build = 1e18;
    rp_grid_index *index = nullptr;
    for (int round = 0; round < ROUNDS; round++) {
        rp_grid_index_destroy(index);
        const double began = now_us();
        index = new_index(grid, landmarks, hierarchy);
        const double took = now_us() - began;
        build = RP_MIN(build, took);
    }
    printf("  %-10s built in %.1f ms, %.1f bytes a cell;", hierarchy ? "hierarchy" : "landmarks",
           build / 1000, (double)(accounts->held - before) / bounds.width / bounds.height);
    printf(" 8x8 blocked in %.1f us,", time_edits(grid, index, RP_BLOCKED));
    printf(" paved in %.1f us\n", time_edits(grid, index, 1));
    rp_grid_index_destroy(index);
}

static void choose_trips(const rp_grid *grid, trip *trips, size_t count) {
    const int32_t side = rp_grid_bounds(grid).width;
    rp_grid_planner *const planner = new_planner(grid, RP_AUTO);
    uint64_t seed = 6;
    for (size_t made = 0; made < count;) {
        const rp_cell start = open_cell_near(grid, (rp_cell){0, 0}, side, &seed);
        const rp_cell goal = open_cell_near(grid, (rp_cell){0, 0}, side, &seed);
        rp_grid_path path;
        if (rp_grid_plan(planner, start, goal, &path) == RP_OK && path.count >= LEAST_TRIP)
            trips[made++] = (trip){start, goal, path.exact_cost};
    }
    rp_grid_planner_destroy(planner);
}

static void time_trips(const char *name, rp_grid_planner *planner, const trip *trips,
                       size_t count) {
    double best = 1e18, sum = 0, worst = 0;
    for (int round = 0; round < ROUNDS; round++) {
        const double began = now_us();
        for (const trip *t = trips; t < trips + count; t++) {
            rp_grid_path path;
            if (rp_grid_plan(planner, t->start, t->goal, &path) != RP_OK) abort();
            const double excess = 100 * ((double)path.exact_cost / (double)t->cost - 1);
            sum += excess / ROUNDS / (double)count;
            worst = RP_MAX(worst, excess);
        }
        const double took = now_us() - began;
        best = RP_MIN(best, took / (double)count);
    }
    printf("  %-25s %9.1f us a trip; excess %.2f%% mean, %.2f%% worst\n", name, best, sum, worst);
    rp_grid_planner_destroy(planner);
}

static void time_side(int32_t side, size_t trip_count) {
    ledger accounts = {};
    const rp_grid_def def = {
        .width = side, .height = side, .allocator = ledger_allocator(&accounts)};
    rp_grid *const grid = new_countryside(&def, (uint64_t)side);
    const uint32_t usual = rp_grid_index_defaults().landmarks;
    printf("%dx%d\n", side, side);
    trip trips[MOST_TRIPS];
    choose_trips(grid, trips, trip_count);
    rp_grid_index *const both = new_index(grid, usual, true), *const bare =
                                                                  new_index(grid, 0, true);
    time_trips("no index", new_planner(grid, RP_AUTO), trips, trip_count);
    time_trips("landmarks", new_indexed_planner(grid, RP_AUTO, both), trips, trip_count);
    time_trips("hierarchy", new_indexed_planner(grid, RP_HIERARCHICAL, bare), trips, trip_count);
    time_trips("hierarchy with landmarks", new_indexed_planner(grid, RP_HIERARCHICAL, both), trips,
               trip_count);
    rp_grid_index_destroy(both);
    rp_grid_index_destroy(bare);
    time_upkeep(grid, &accounts, usual, false);
    time_upkeep(grid, &accounts, 0, true);
    rp_grid_destroy(grid);
}

int main() {
    time_side(256, MOST_TRIPS);
    time_side(1024, MOST_TRIPS);
    time_side(4096, 40);
    return 0;
}
