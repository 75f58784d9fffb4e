/* Times a robot's whole cycle, from buffer to smoothed path, against the same with A* from scratch.
 *
 *     bench_robot [-s SEED] [-t TRIPS] [-p PAIRS] MAP.yaml...
 *
 * The robot crosses each map at 1 m/s and replans at 10 Hz, among people and noise. It keeps to the
 * saved map's path whatever it plans, so that every build is asked the same queries. */
#include <replan/map_server.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "crowd.h"
#include "figures.h"
#include "grid/geometry.h"
#include "support/ledger.h"
#include "support/stopwatch.h"

enum {
    POSES_PER_CYCLE = 2, /* which are 0.05 m apart */
    WARM_AFTER = 2,      /* cycles */
    RIVAL_INTERVAL = 8,  /* A* plans on one cycle in so many, to keep the run short */
    RESERVE = 64 << 20
};

static const double RADIUS = 0.22, WINDOW_REACH = 6.5;

typedef enum input {
    INFLATED, /* a whole costmap that is inflated already, as Nav2's is */
    WINDOW,   /* only the part of that within reach of the sensors */
    RAW,      /* a whole occupancy grid, which the robot inflates */
    INPUTS
} input;

typedef struct options {
    uint64_t seed;
    long trips, pairs;
} options;

typedef struct trial {
    options options;
    const rp_costmap *saved;
    input input;
    uint64_t seed;
    int8_t *seen;
    uint8_t *costs;
    rp_costmap buffer;
    rp_rect window; /* empty where the whole buffer is to be synced */
    rp_robot *guide, *inflater, *robot, *rival;
    ledger accounts;
    series first, whole, sync, rival_first, rival_whole;
    size_t blocked, warm_allocations;
} trial;

static double distance(rp_pose a, rp_pose b) { return hypot(a.x - b.x, a.y - b.y); }

static rp_robot *make_robot(bool inflated, rp_algorithm algorithm, ledger *accounts) {
    rp_robot_def def = rp_robot_defaults();
    def.radius = RADIUS;
    def.already_inflated = inflated;
    def.planner.algorithm = algorithm;
    def.planner.reserve = RESERVE;
    if (accounts) def.allocator = ledger_allocator(accounts);
    rp_robot *robot = nullptr;
    require(rp_robot_create(&def, &robot) == RP_OK, "no robot");
    return robot;
}

/* The path on the saved map between the farthest apart of some random pairs of joined places. */
static rp_robot_path choose_tour(trial *t) {
    require(rp_robot_sync(t->guide, t->saved) == RP_OK, rp_robot_error(t->guide));
    rp_robot_path path;
    rp_pose start = {}, goal = {};
    for (long tries = 0, joined = 0; joined < t->options.pairs; tries++) {
        require(tries < 1000 * t->options.pairs, "the map has no trip");
        const rp_pose a = free_place(t->saved, &t->seed), b = free_place(t->saved, &t->seed);
        if (rp_robot_plan(t->guide, a, b, &path) != RP_OK) continue;
        joined++;
        if (distance(a, b) < distance(start, goal)) continue;
        start = a;
        goal = b;
    }
    rp_robot_plan(t->guide, start, goal, &path);
    return path;
}

static void fill_buffer(trial *t, crowd *scene, rp_pose pose) {
    crowd_step(scene, pose, t->seen);
    t->buffer = *t->saved;
    t->buffer.data = t->seen;
    if (t->input == RAW) return;
    rp_robot_sync(t->inflater, &t->buffer);
    rp_robot_read_costs(t->inflater, t->costs, area_of(t->saved));
    t->buffer.data = t->costs;
    t->buffer.format = RP_NAV2_COSTS;
}

static rp_rect window_round(const rp_costmap *map, rp_pose pose) {
    rp_cell cell;
    require(rp_costmap_cell(map, pose, &cell), "the robot has left the map");
    return rp_rect_clip((rp_rect){cell.x, cell.y, 1, 1}, (int32_t)(WINDOW_REACH / map->resolution),
                        (rp_rect){0, 0, map->width, map->height});
}

static double timed_sync(const trial *t, rp_robot *robot) {
    const size_t stride = (size_t)t->buffer.width;
    const uint8_t *const corner = t->costs + (size_t)t->window.y * stride + t->window.x;
    const double began = now_us();
    const rp_status status = rp_rect_is_empty(t->window)
                                 ? rp_robot_sync(robot, &t->buffer)
                                 : rp_robot_sync_window(robot, t->window, corner, stride);
    require(status == RP_OK, "a sync failed");
    return now_us() - began;
}

static double timed_plan(rp_robot *robot, rp_pose pose, rp_pose goal, rp_robot_path *path) {
    const double began = now_us();
    rp_robot_plan(robot, pose, goal, path);
    return now_us() - began;
}

static void run_cycle(trial *t, size_t cycle, rp_pose pose, rp_pose goal) {
    const size_t allocations = t->accounts.allocations;
    rp_robot_path path, rivals;
    const double sync = timed_sync(t, t->robot);
    record(cycle == 0 ? &t->first : &t->whole, sync + timed_plan(t->robot, pose, goal, &path));
    record(&t->sync, sync);
    t->blocked += !path.safe;
    if (cycle >= WARM_AFTER) t->warm_allocations += t->accounts.allocations - allocations;

    const double rival_sync = timed_sync(t, t->rival);
    if (cycle % RIVAL_INTERVAL != 0) return;
    record(cycle == 0 ? &t->rival_first : &t->rival_whole,
           rival_sync + timed_plan(t->rival, pose, goal, &rivals));
    /* Each leaves the inscribed band in the direction of its own course. */
    require(rivals.search.exact_cost == path.search.exact_cost || path.escaping > 0,
            "A* found another cost");
}

static void run_trip(trial *t) {
    const rp_robot_path tour = choose_tour(t);
    crowd scene = {.saved = t->saved, .seed = random_bits(&t->seed), .personal_space = 0.7};
    rp_robot_destroy(t->robot);
    rp_robot_destroy(t->rival);
    t->robot = make_robot(t->input != RAW, RP_AUTO, &t->accounts);
    t->rival = make_robot(t->input != RAW, RP_ASTAR, nullptr);
    for (size_t cycle = 0; cycle * POSES_PER_CYCLE < tour.count; cycle++) {
        const rp_pose pose = tour.poses[cycle * POSES_PER_CYCLE];
        fill_buffer(t, &scene, pose);
        t->window = t->input == WINDOW && cycle > 0 ? window_round(t->saved, pose) : (rp_rect){};
        run_cycle(t, cycle, pose, tour.poses[tour.count - 1]);
    }
}

/* How many times as long as a memcmp it takes to sync a buffer that has not changed. */
static double idle_ratio(const trial *t) {
    static series syncs, compares;
    syncs.count = compares.count = 0;
    const size_t size = area_of(t->saved);
    void *const copy = malloc(size);
    require(copy != nullptr, "out of memory");
    memcpy(copy, t->buffer.data, size);
    for (int i = 0; i < 400; i++) {
        if (i / 20 % 2) {
            record(&syncs, timed_sync(t, t->robot));
            continue;
        }
        const double began = now_us();
        require(memcmp(copy, t->buffer.data, size) == 0, "the buffer changed");
        record(&compares, now_us() - began);
    }
    free(copy);
    return quantile(&syncs, 0.5) / quantile(&compares, 0.5);
}

static void report(trial *t) {
    static const char *const names[INPUTS] = {"inflated", "window", "raw"};
    const double median = quantile(&t->whole, 0.5), worst = quantile(&t->whole, 1);
    const double rival_median = quantile(&t->rival_whole, 0.5);
    const double rival_worst = quantile(&t->rival_whole, 1);
    printf(
        "  %-8s %6zu %7zu %5.0f %6.0f %6.0f %6.1f %6.0f %6.0f %6.0f %5.1f %6.0f %6.0f %5.2f %6zu\n",
        names[t->input], t->whole.count, t->blocked, quantile(&t->sync, 0.5), median, rival_median,
        rival_median / median, quantile(&t->whole, 0.99), worst, rival_worst, rival_worst / worst,
        quantile(&t->first, 0.5), quantile(&t->rival_first, 0.5), idle_ratio(t),
        t->warm_allocations);
}

static void run_trial(const rp_costmap *saved, input kind, options chosen) {
    static trial t;
    t = (trial){.saved = saved, .input = kind, .seed = chosen.seed, .options = chosen};
    t.seen = malloc(area_of(saved));
    t.costs = malloc(area_of(saved));
    require(t.seen && t.costs, "out of memory");
    t.guide = make_robot(false, RP_AUTO, nullptr);
    t.inflater = make_robot(false, RP_AUTO, nullptr);
    for (long i = 0; i < chosen.trips; i++) run_trip(&t);
    report(&t);
    rp_robot_destroy(t.guide);
    rp_robot_destroy(t.inflater);
    rp_robot_destroy(t.robot);
    rp_robot_destroy(t.rival);
    free(t.seen);
    free(t.costs);
}

int main(int argc, char **argv) {
    static const char usage[] = "usage: bench_robot [-s SEED] [-t TRIPS] [-p PAIRS] MAP.yaml...";
    options chosen = {.seed = 1, .trips = 1, .pairs = 16};
    for (int option; (option = getopt(argc, argv, "s:t:p:")) != -1;) {
        require(option != '?', usage);
        if (option == 's') chosen.seed = strtoull(optarg, nullptr, 10);
        if (option == 't') chosen.trips = strtol(optarg, nullptr, 10);
        if (option == 'p') chosen.pairs = strtol(optarg, nullptr, 10);
    }
    require(optind < argc && chosen.trips > 0 && chosen.pairs > 0, usage);
    puts("Times are in microseconds. `idle` is a sync of an unchanged buffer, in memcmps.\n"
         "  input    cycles blocked  sync median     A*  ratio    99%  worst     A* ratio  first"
         "     A*  idle allocs");
    for (int i = optind; i < argc; i++) {
        rp_costmap *saved = nullptr;
        rp_file_error error;
        require(rp_map_server_load(argv[i], nullptr, &saved, &error) == RP_OK, error.message);
        printf("%s, %d x %d\n", argv[i], saved->width, saved->height);
        for (input kind = INFLATED; kind < INPUTS; kind++) run_trial(saved, kind, chosen);
        rp_map_server_destroy(saved);
    }
    return 0;
}
