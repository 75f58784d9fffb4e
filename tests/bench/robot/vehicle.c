/* Times three vehicles: first plans, cycles among people, and the controller in closed loop.
 *
 *     bench_vehicle [-s SEED] [-t TRIPS] [-p PAIRS] [MAP.yaml...]
 *
 * It ends with generated halls, whose only link has a bend that a car fits but cannot steer round.
 */
#include <replan/map_server.h>

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "costmap/motion.h"
#include "crowd.h"
#include "figures.h"
#include "support/stopwatch.h"

enum { POSES_PER_CYCLE = 2, MOST_CYCLES = 1 << 12, OCCUPIED = 100 };

static const rp_vertex CART[] = {{0.5, 0.3}, {-0.5, 0.3}, {-0.5, -0.3}, {0.5, -0.3}};
static const rp_vertex FORKLIFT[] = {{1, 0.35}, {-0.2, 0.35}, {-0.2, -0.35}, {1, -0.35}};

typedef struct kind {
    const char *name;
    const rp_vertex *corners;
    double turning_radius;
    bool reverses;
} kind;

static const kind KINDS[] = {
    {"cart", CART, 0, false}, {"car", CART, 0.5, false}, {"forklift", FORKLIFT, 0.5, true}};

typedef struct options {
    uint64_t seed;
    long trips, pairs;
} options;

typedef struct trial {
    const rp_costmap *saved;
    uint64_t seed;
    rp_vehicle *vehicle;
    rp_controller *controller;
    int8_t *seen;
    series firsts, syncs, plans, cycles, commands;
    double first_sync, slowest_refusal, metres, seconds;
    long refusals, arrivals;
} trial;

static rp_vehicle *make_vehicle(const kind *body) {
    rp_vehicle_def def = rp_vehicle_defaults();
    def.footprint = (rp_footprint){body->corners, 4, 0};
    def.turning_radius = body->turning_radius;
    def.reverses = body->reverses;
    def.unknown = RP_UNKNOWN_BLOCKED;
    rp_vehicle *vehicle = nullptr;
    require(rp_vehicle_create(&def, &vehicle) == RP_OK, "no vehicle");
    return vehicle;
}

static rp_controller *make_controller(const kind *body) {
    rp_controller_def def = rp_controller_defaults();
    def.footprint = (rp_footprint){body->corners, 4, 0};
    def.turning_radius = body->turning_radius;
    def.max_speed = def.acceleration = 1;
    def.max_turn_rate = 1.5;
    def.turn_acceleration = 3;
    def.period = 0.1;
    rp_controller *controller = nullptr;
    require(rp_controller_create(&def, &controller) == RP_OK, "no controller");
    return controller;
}

static rp_pose random_pose(trial *t) {
    rp_pose pose = free_place(t->saved, &t->seed);
    pose.yaw = RP_PI * random_between(&t->seed, -1000, 1000) / 1000;
    return pose;
}

/* Plans between two random poses at which the body fits. False if there is no path. */
static bool plan_afresh(trial *t, rp_pose *start, rp_pose *goal) {
    for (int tries = 0; tries < 100000; tries++) {
        *start = random_pose(t);
        *goal = random_pose(t);
        rp_vehicle_reset(t->vehicle);
        rp_vehicle_path path;
        const double began = now_us();
        const rp_status status = rp_vehicle_plan(t->vehicle, *start, *goal, &path);
        const double us = now_us() - began;
        if (status == RP_START_BLOCKED || status == RP_GOAL_BLOCKED || path.escaping > 0) continue;
        if (status == RP_OK) record(&t->firsts, us);
        if (status != RP_OK) t->slowest_refusal = fmax(t->slowest_refusal, us);
        t->refusals += status != RP_OK;
        return status == RP_OK;
    }
    require(false, "the vehicle fits nowhere");
    return false;
}

/* It goes along its own path at about 1 m/s, and stands while it has none. */
static void go_among_people(trial *t, rp_pose pose, rp_pose goal) {
    crowd scene = {
        .saved = t->saved, .seed = random_bits(&t->seed), .personal_space = 1.4, .is_quiet = true};
    rp_costmap map = *t->saved;
    map.data = t->seen;
    rp_vehicle_path path = {};
    for (int cycle = 0; cycle < MOST_CYCLES && !path.arrived; cycle++) {
        crowd_step(&scene, pose, t->seen);
        const double began = now_us();
        require(rp_vehicle_sync(t->vehicle, &map) == RP_OK, "a sync failed");
        const double synced = now_us();
        rp_vehicle_plan(t->vehicle, pose, goal, &path);
        const double planned = now_us();
        record(&t->syncs, synced - began);
        record(&t->plans, planned - synced);
        record(&t->cycles, planned - began);
        if (path.safe) pose = path.poses[RP_MIN(POSES_PER_CYCLE, path.count - 1)];
    }
    rp_vehicle_sync(t->vehicle, t->saved);
}

static void drive(trial *t, rp_pose pose, rp_pose goal) {
    rp_vehicle_reset(t->vehicle);
    rp_command command = {};
    for (int cycle = 0; cycle < MOST_CYCLES && !command.arrived; cycle++) {
        rp_vehicle_path path;
        rp_vehicle_plan(t->vehicle, pose, goal, &path);
        const double began = now_us();
        if (path.changed) rp_controller_set_path(t->controller, path.poses, path.count);
        rp_controller_command(t->controller, pose, command.velocity, nullptr, 0, &command);
        record(&t->commands, now_us() - began);
        const rp_motion motion = {0.1 * command.velocity.speed, 0.1 * command.velocity.turn_rate};
        pose = rp_pose_at(rp_after(rp_axle_at(pose), motion));
        t->metres += fabs(motion.length);
        t->seconds += 0.1;
    }
    t->arrivals += command.arrived;
}

static void run_trial(const rp_costmap *saved, const kind *body, options chosen) {
    static trial t;
    t = (trial){.saved = saved,
                .seed = chosen.seed,
                .vehicle = make_vehicle(body),
                .controller = make_controller(body),
                .seen = malloc(area_of(saved))};
    const double began = now_us();
    require(t.seen && rp_vehicle_sync(t.vehicle, saved) == RP_OK, "no map");
    t.first_sync = now_us() - began;
    require(rp_controller_sync(t.controller, saved) == RP_OK, "no map");
    long trips = 0;
    for (long i = 0; i < chosen.pairs; i++) {
        rp_pose start, goal;
        if (!plan_afresh(&t, &start, &goal) || trips == chosen.trips) continue;
        trips++;
        go_among_people(&t, start, goal);
        drive(&t, start, goal);
    }
    printf("  %-8s %6.0f %6.0f %6.0f %7ld %7.0f | %5.0f %5.0f %5.0f %6.0f | %5.1f %5.0f %4ld/%-4ld "
           "%5.2f\n",
           body->name, t.first_sync, quantile(&t.firsts, 0.5), quantile(&t.firsts, 0.95),
           t.refusals, t.slowest_refusal, quantile(&t.syncs, 0.5), quantile(&t.plans, 0.5),
           quantile(&t.cycles, 0.5), quantile(&t.cycles, 0.99), quantile(&t.commands, 0.5),
           quantile(&t.commands, 0.99), t.arrivals, trips, t.metres / t.seconds);
    rp_vehicle_destroy(t.vehicle);
    rp_controller_destroy(t.controller);
    free(t.seen);
}

/* Both ends are in the open, so only covering a whole hall shows that there is no path. */
static void refuse_between_halls(int32_t side) {
    const int32_t middle = side / 2, wall = 60, aisle = 20;
    int8_t *const cells = calloc((size_t)side, (size_t)side);
    require(cells != nullptr, "out of memory");
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++) {
            const int32_t across = x - middle, along = y - middle;
            const bool in_link = (across < aisle && along >= 0 && along < aisle) ||
                                 (across >= 0 && across < aisle && along >= 0 && along < wall) ||
                                 (across >= 0 && along >= wall - aisle && along < wall);
            const bool is_pillar = x % 160 >= 140 && y % 160 >= 140 && abs(across) > 3 * wall;
            cells[y * side + x] = (abs(across) < wall && !in_link) || is_pillar ? OCCUPIED : 0;
        }
    const rp_costmap map = {cells, RP_OCCUPANCY, side, side, 0.05, {}};
    rp_vehicle *const car = make_vehicle(&(kind){"wide car", CART, 2, false});
    require(rp_vehicle_sync(car, &map) == RP_OK, "no map");
    rp_vehicle_path path;
    const double began = now_us(), metres = side * map.resolution;
    const rp_status status =
        rp_vehicle_plan(car, (rp_pose){3, 6, 0}, (rp_pose){metres - 3, 6, 0}, &path);
    printf("Halls of %3.0f x %3.0f m in all: %s after %.0f us\n", metres, metres,
           rp_status_name(status), now_us() - began);
    rp_vehicle_destroy(car);
    free(cells);
}

int main(int argc, char **argv) {
    static const char usage[] =
        "usage: bench_vehicle [-s SEED] [-t TRIPS] [-p PAIRS] [MAP.yaml...]";
    options chosen = {.seed = 1, .trips = 10, .pairs = 100};
    for (int option; (option = getopt(argc, argv, "s:t:p:")) != -1;) {
        require(option != '?', usage);
        if (option == 's') chosen.seed = strtoull(optarg, nullptr, 10);
        if (option == 't') chosen.trips = strtol(optarg, nullptr, 10);
        if (option == 'p') chosen.pairs = strtol(optarg, nullptr, 10);
    }
    require(chosen.trips > 0 && chosen.pairs > 0, usage);
    puts("Times are in microseconds, and are medians unless they are marked.\n"
         "           First sync and plan                  | Among people             | Commands\n"
         "             sync   plan    95% refused slowest |  sync  plan  both    99% |  each   99% "
         " arrived    m/s");
    for (int i = optind; i < argc; i++) {
        rp_costmap *saved = nullptr;
        rp_file_error error;
        require(rp_map_server_load(argv[i], nullptr, &saved, &error) == RP_OK, error.message);
        printf("%s, %d x %d\n", argv[i], saved->width, saved->height);
        for (size_t body = 0; body < RP_COUNT_OF(KINDS); body++)
            run_trial(saved, &KINDS[body], chosen);
        rp_map_server_destroy(saved);
    }
    for (int32_t side = 500; side <= 2000; side *= 2) refuse_between_halls(side);
    return 0;
}
