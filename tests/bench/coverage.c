/* Coverage of generated flats: one plan for all of each, and then cycles among moving chairs.
 * With arguments, it plans just one flat: WIDTH DEPTH TURN RADIUS, in metres and degrees. */
#include <replan/coverage.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/flat.h"
#include "support/inspector.h"
#include "support/ledger.h"
#include "support/stopwatch.h"
#include "support/testing.h"

constexpr double RESOLUTION = 0.05;
constexpr int ROUNDS = 5;
constexpr int CYCLES = 4000;

static rp_coverage *new_coverage(const flat *home, const rp_coverage_def *def) {
    rp_coverage *coverage;
    assert_ok(rp_coverage_create(def, &coverage));
    assert_ok(rp_coverage_sync(coverage, &home->map));
    return coverage;
}

static void judge(const flat *home, const rp_coverage_def *def, const rp_coverage_path *route) {
    inspector checker = new_inspector(&home->map, def);
    assert_int_equal(first_collision(&checker, route->poses, route->count), route->count);
    assert_true(survey_floor(&checker, home->dock));
    sweep_path(&checker, route->poses, route->count);
    const inspection found = inspect(&checker);
    printf(" %8.0f %7.2f%% %8.2f", found.floor, 100 * found.share, found.overhead);
    free_inspector(&checker);
}

static void time_plan(flat_def shape, double radius) {
    flat home = new_flat(shape);
    ledger accounts = {};
    rp_coverage_def def = rp_coverage_defaults();
    def.radius = radius;
    def.allocator = ledger_allocator(&accounts);
    printf("%4.0fx%-4.0f %4.0f %6.2f", shape.width, shape.depth, shape.turn, radius);
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        rp_coverage *const coverage = new_coverage(&home, &def);
        rp_coverage_path route;
        const double began = now_us();
        assert_ok(rp_coverage_plan(coverage, home.dock, home.dock, INFINITY, &route));
        assert_ok(rp_coverage_route(coverage, &route));
        least = fmin(least, now_us() - began);
        if (round == 0) judge(&home, &def, &route);
        rp_coverage_destroy(coverage);
    }
    printf(" %8.1f %8.1f\n", least / 1e3, (double)accounts.peak / 1e6);
    free_flat(&home);
}

static int by_time(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The robot goes one pose further each cycle, and in each a chair is pushed. */
static void time_cycles(flat_def shape, uint64_t budget) {
    flat home = new_flat(shape);
    rp_coverage_def def = rp_coverage_defaults();
    def.radius = 0.2;
    rp_coverage *const coverage = new_coverage(&home, &def);
    rp_coverage_set_budget(coverage, (rp_budget){.work = budget});
    rp_pose pose = home.dock;
    rp_coverage_path path;
    assert_int_not_equal(rp_coverage_plan(coverage, pose, home.dock, INFINITY, &path),
                         RP_OUT_OF_MEMORY);
    double times[CYCLES];
    uint64_t seed = 1;
    int plans = 0;
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        if (path.count > 1) pose = path.poses[1];
        while (!push_a_chair(&home, &seed, pose, def.radius + 0.1)) continue;
        const double began = now_us();
        assert_ok(rp_coverage_sync(coverage, &home.map));
        rp_coverage_plan(coverage, pose, home.dock, INFINITY, &path);
        times[cycle] = (now_us() - began) / 1e3;
        plans += path.replanned;
    }
    qsort(times, CYCLES, sizeof *times, by_time);
    printf("%4.0fx%-4.0f %6d %8.3f %8.3f %8.2f %6d\n", shape.width, shape.depth, (int)budget,
           times[CYCLES / 2], times[CYCLES * 99 / 100], times[CYCLES - 1], plans);
    rp_coverage_destroy(coverage);
    free_flat(&home);
}

int main(int argc, char **argv) {
    printf("Flat, m   Turn Radius Floor m2  Covered Overhead       ms  Peak MB\n");
    if (argc == 5) {
        time_plan((flat_def){1, strtod(argv[1], nullptr), strtod(argv[2], nullptr), RESOLUTION,
                             strtod(argv[3], nullptr)},
                  strtod(argv[4], nullptr));
        return 0;
    }
    const flat_def flats[] = {{1, 13, 9, RESOLUTION, 0},
                              {2, 40, 28, RESOLUTION, 0},
                              {2, 40, 28, RESOLUTION, 30},
                              {3, 126, 89, RESOLUTION, 0}};
    for (size_t i = 0; i < sizeof flats / sizeof *flats; i++) {
        time_plan(flats[i], 0.15);
        time_plan(flats[i], 0.25);
    }
    printf("\nFlat, m   Budget   Median      p99 Worst ms  Plans\n");
    time_cycles(flats[0], 0);
    time_cycles(flats[1], 0);
    time_cycles(flats[1], 1000);
    time_cycles(flats[3], 0);
    return 0;
}
