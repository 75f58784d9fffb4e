/* Random floors, bodies, limits, lags and walkers, with a vehicle's planner and a controller in the
 * loop. Every command is checked, and once the walkers are gone the robot must arrive. */
#include <inttypes.h>
#include <math.h>

#include "support/random.h"
#include "support/seeds.h"
#include "support/test_drive.h"

constexpr double WIDTH = 9;
constexpr double HEIGHT = 7;

/* In seconds. So long without headway is a stall. */
constexpr double PATIENCE = 30;

typedef enum ending { ARRIVED, NO_TRIP, STRANDED, STALLED, ENDING_COUNT } ending;

static double between(uint64_t *seed, double low, double high) {
    return low + (high - low) * random_below(seed, 10'001) / 10'000;
}

static void draw_floor(test_drive *d, uint64_t *seed) {
    rp_pose origin = {};
    origin.x = between(seed, -50, 50);
    origin.y = between(seed, -50, 50);
    origin.yaw = one_in(seed, 2) ? 0 : between(seed, -3, 3);
    free_floor(&d->floor);
    d->floor = new_floor(WIDTH, HEIGHT, one_in(seed, 2) ? 0.05 : 0.1, origin);
    for (int32_t count = random_between(seed, 2, 9); count > 0; count--) {
        const double x = between(seed, 0, WIDTH), y = between(seed, 0, HEIGHT);
        const double dx = between(seed, -2, 2), dy = between(seed, -2, 2);
        if (one_in(seed, 2))
            paint_box(&d->floor, x, y, x + dx / 2, y + dy / 2, RP_COST_LETHAL);
        else
            draw_wall(&d->floor, x, y, x + dx, y + dy, between(seed, 0.1, 0.4), RP_COST_LETHAL);
    }
}

static void choose_robot(test_drive *d, uint64_t *seed) {
    static const rp_vertex wedge[] = {{0.6, 0}, {-0.2, -0.3}, {-0.2, 0.25}};
    const rp_footprint bodies[] = {
        {.radius = between(seed, 0.15, 0.4)}, CART, FORKLIFT, FORKED, {wedge, 3, 0.05}};
    const double periods[] = {0.05, 0.1, 0.1, 0.2};
    rp_controller_def *const def = &d->def;
    def->footprint = bodies[random_below(seed, 5)];
    def->turning_radius = one_in(seed, 2) ? 0 : between(seed, 0.3, 1.2);
    def->max_speed = between(seed, 0.4, 2);
    def->max_turn_rate = between(seed, 0.6, 3);
    def->acceleration = between(seed, 0.4, 3);
    def->turn_acceleration = between(seed, 1, 6);
    def->period = periods[random_below(seed, 4)];
    def->horizon = between(seed, 1.5, 3);
    d->path_every_cycle = one_in(seed, 2);
}

static rp_pose clear_pose(const test_drive *d, uint64_t *seed) {
    for (;;) {
        const double x = between(seed, 0, WIDTH), y = between(seed, 0, HEIGHT);
        const rp_pose pose = on_floor(&d->floor, x, y, between(seed, -HALF_TURN, HALF_TURN));
        if (body_clearance(&d->floor, d->def.footprint, pose, 0.2) > 0.1) return pose;
    }
}

/* Each crosses the line from the robot to its goal. They pass through walls, and so keep their
 * velocity: the robot is never taken by surprise. */
static void send_walkers(test_drive *d, uint64_t *seed) {
    for (int32_t count = random_below(seed, 5); count > 0; count--) {
        const double share = between(seed, 0.1, 1), seconds = between(seed, 2, 7);
        const double speed = between(seed, 0, 1.5), heading = between(seed, -HALF_TURN, HALF_TURN);
        const double vx = speed * cos(heading), vy = speed * sin(heading);
        drive_add_walker(
            d, (rp_moving_obstacle){d->pose.x + share * (d->goal.x - d->pose.x) - vx * seconds,
                                    d->pose.y + share * (d->goal.y - d->pose.y) - vy * seconds, vx,
                                    vy, between(seed, 0.1, 0.35)});
    }
}

/* The planner is the one to say that a trip is over. */
static bool is_home(const test_drive *d) {
    const rp_vehicle_def def = rp_vehicle_defaults();
    return d->velocity.speed == 0 && d->velocity.turn_rate == 0 &&
           hypot(d->pose.x - d->goal.x, d->pose.y - d->goal.y) <= def.arrival_distance &&
           fabs(yaw_change(d->pose.yaw, d->goal.yaw)) <= def.arrival_angle;
}

static void describe_stall(const test_drive *d, bool reverses) {
    const rp_controller_def *const def = &d->def;
    print_message("stalled, with %zu corners, turning radius %.2f, limits %.2f,%.2f,%.2f,%.2f and "
                  "period %.2f, lag %.2f%s%s: ",
                  def->footprint.count, def->turning_radius, def->max_speed, def->max_turn_rate,
                  def->acceleration, def->turn_acceleration, def->period, d->lag,
                  reverses ? "" : ", forwards only",
                  d->path_every_cycle ? ", the path at each cycle" : "");
    drive_describe(d);
}

/* Returns whether the robot may reverse. */
static bool set_out(test_drive *d, uint64_t *seed) {
    d->label = *seed;
    draw_floor(d, seed);
    choose_robot(d, seed);
    const bool reverses = !one_in(seed, 4);
    drive_start(d, clear_pose(d, seed));
    drive_by_vehicle(d, clear_pose(d, seed), reverses);
    send_walkers(d, seed);
    const double lags[] = {0, 0.05, 0.1};
    d->lag = lags[random_below(seed, 3)];
    return reverses;
}

static ending play(test_drive *d, uint64_t seed) {
    const bool reverses = set_out(d, &seed);
    drive_cycle(d);
    if (d->planned != RP_OK) return NO_TRIP;
    const bool alone = d->walker_count == 0;
    drive_for(d, alone ? 0 : between(&seed, 3, 8));
    d->walker_count = 0;

    double least = INFINITY, since = d->log.seconds;
    while (!is_home(d)) {
        drive_cycle(d);
        /* Giving way may leave one that cannot reverse with no way on. */
        if (d->planned == RP_NO_PATH && !reverses && !alone) return STRANDED;
        if (d->has_path && d->command.remaining < least - 0.05) {
            least = d->command.remaining;
            since = d->log.seconds;
        }
        if (d->log.seconds > since + PATIENCE) {
            rp_vehicle_reset(d->vehicle);
            drive_cycle(d);
            if (d->planned == RP_NO_PATH && !reverses && !alone) return STRANDED;
            describe_stall(d, reverses);
            return STALLED;
        }
    }
    return ARRIVED;
}

static void every_command_is_sound_and_every_robot_arrives(void **state) {
    const seeds range = seeds_or(1, 30);
    uint64_t endings[ENDING_COUNT] = {};
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++)
        endings[play(*state, seed)]++;
    print_message("%" PRIu64 " arrived, %" PRIu64 " had no path, %" PRIu64
                  " were stranded and %" PRIu64 " stalled\n",
                  endings[ARRIVED], endings[NO_TRIP], endings[STRANDED], endings[STALLED]);
    assert_int_equal(endings[STALLED], 0);
    assert_true(endings[NO_TRIP] + endings[STRANDED] <= range.count / 3 + 3);
}

/* A post or a walker, anywhere from on top of the robot to two metres from it. */
static void surprise(test_drive *d, uint64_t *seed) {
    rp_pose place = d->pose;
    place.yaw += between(seed, -1, 1);
    place = pose_after(place, copysign(between(seed, 0.3, 2), d->velocity.speed), 0);
    if (one_in(seed, 2)) {
        place = as_drawn(&d->floor, place);
        paint_disc(&d->floor, place.x, place.y, 0.1,
                   one_in(seed, 2) ? RP_COST_LETHAL : RP_COST_UNKNOWN);
    } else if (d->walker_count < DRIVE_MOST_WALKERS) {
        const double vx = between(seed, -1, 1), vy = between(seed, -1, 1);
        drive_add_walker(d, (rp_moving_obstacle){place.x, place.y, vx, vy, 0.2});
    }
}

static void safe_tells_the_truth_when_obstacles_spring_up(void **state) {
    test_drive *d = *state;
    const seeds range = seeds_or(1, 30);
    d->may_be_unsafe = true;
    int64_t unsafe = 0;
    for (uint64_t first = range.first; first < range.first + range.count; first++) {
        uint64_t seed = first;
        set_out(d, &seed);
        for (int surprises = 0; surprises < 4; surprises++) {
            drive_for(d, 1);
            surprise(d, &seed);
        }
        drive_for(d, 1);
        unsafe += d->log.unsafe;
    }
    assert_true(unsafe > 0 || range.count < 30);
}

int main() {
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(every_command_is_sound_and_every_robot_arrives),
        DRIVE_TEST(safe_tells_the_truth_when_obstacles_spring_up),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
