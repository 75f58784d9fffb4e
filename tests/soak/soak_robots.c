/* A robot, a vehicle with its controller, and a cleaning robot, each at work for days. */
#include <math.h>
#include <string.h>

#include "soak/soak.h"
#include "support/changing_floor.h"
#include "support/cleaner.h"
#include "support/drivable.h"
#include "support/robot_oracle.h"
#include "support/test_drive.h"

enum {
    SIDE = 96,       /* the most cells along a floor */
    SAMPLE = 16,     /* one path in so many is checked, where that is slow */
    TRIP_TURNS = 400 /* after which a goal is given up */
};

/* The floor wanders off under a robot, so now and then one must be put back on it. */
static bool is_lost(rp_status status) {
    return status == RP_START_OUTSIDE || status == RP_START_BLOCKED;
}

static bool needs_goal(rp_status status, bool arrived, uint64_t turn) {
    const bool goes_on = status == RP_OK || status == RP_WAITING || status == RP_PENDING;
    return arrived || !goes_on || turn % TRIP_TURNS == 0;
}

static void keep_changing(dice *d, floor_plan *floor, int32_t odds) {
    if (chance(d, odds)) roll_edit(d, floor);
    if (chance(d, 8 * odds)) roll_frame(d, floor, SIDE);
}

/* A round robot */

typedef struct round_trip {
    dice dice;
    ledger accounts;
    floor_plan floor;
    rp_robot_def def;
    rp_robot *robot;
    rp_pose pose, goal;
    uint64_t arrivals;
} round_trip;

static size_t move_robot(void *context, uint64_t turn) {
    round_trip *const it = context;
    const rp_footprint body = {.radius = it->def.radius};
    keep_changing(&it->dice, &it->floor, 2);
    assert_ok(rp_robot_sync(it->robot, &it->floor.map));
    rp_robot_path path;
    const rp_status status = rp_robot_plan(it->robot, it->pose, it->goal, &path);
    const bool checks = path.safe && turn % SAMPLE == 0;
    if (checks) assert_safe(&it->def, &it->floor.map, &path, 0);
    it->arrivals += path.arrived;
    if (path.count > 1) it->pose = roll_nudge(&it->dice, path.poses[1], 0.01);
    if (is_lost(status)) it->pose = roll_clear_pose(&it->dice, &it->floor, body, 0.1);
    if (needs_goal(status, path.arrived, turn))
        it->goal = roll_clear_pose(&it->dice, &it->floor, body, 0.1);
    return checks;
}

static void a_robot_endures(void **) {
    round_trip it = {
        .dice.seed = 1, .floor = new_floor(9.6, 9.6, 0.1, (rp_pose){}), .def = rp_robot_defaults()};
    it.def.radius = 0.22;
    it.def.patience = 0.5;
    it.def.goal_tolerance = 0.3;
    it.def.spacing = 0.2;
    it.def.allocator = ledger_allocator(&it.accounts);
    assert_ok(rp_robot_create(&it.def, &it.robot));
    soak_play(&(soak_def){120, 400'000, &it.accounts, &it, move_robot});
    assert_true(it.arrivals > 0);
    rp_robot_destroy(it.robot);
    free_floor(&it.floor);
    assert_int_equal(it.accounts.held, 0);
}

/* A vehicle and its controller */

typedef struct haul {
    dice dice;
    ledger accounts;
    test_drive *drive;
    rp_vehicle_def def;
    rp_vehicle *vehicle;
    trodden trodden;
    rp_pose goal;
    uint64_t arrivals, pauses; /* the second in a row */
} haul;

/* Each command is checked too. */
static size_t move_vehicle(void *context, uint64_t turn) {
    haul *const it = context;
    test_drive *const drive = it->drive;
    keep_changing(&it->dice, &drive->floor, 8);
    assert_ok(rp_vehicle_sync(it->vehicle, &drive->floor.map));
    rp_vehicle_path path;
    const rp_status status = rp_vehicle_plan(it->vehicle, drive->pose, it->goal, &path);
    const bool checks = turn % SAMPLE == 0;
    const floor_plan *const excused =
        tread(&it->trodden, &drive->floor, it->def.footprint, drive->pose);
    if (checks)
        assert_drivable(&drive->floor, excused, &it->def, (errand){drive->pose, it->goal, false},
                        status, &path);
    if (path.changed) drive_by_poses(drive, path.poses, path.count);
    drive_cycle(drive);
    it->arrivals += path.arrived;
    if (is_lost(status)) {
        drive->pose = roll_clear_pose(&it->dice, &drive->floor, CART, 0.3);
        drive->velocity = (rp_velocity){};
    }
    /* A vehicle keeps the memory of its hardest search, so this bounds that. */
    it->pauses = status == RP_PENDING ? it->pauses + 1 : 0;
    if (needs_goal(status, path.arrived, turn) || it->pauses > 3)
        it->goal = roll_clear_pose(&it->dice, &drive->floor, CART, 0.3);
    return 1 + (size_t)checks;
}

static void a_vehicle_and_its_controller_endure(void **state) {
    test_drive *const drive = *state;
    haul it = {.dice.seed = 2, .drive = drive, .def = rp_vehicle_defaults()};
    it.def.footprint = drive->def.footprint = CART;
    it.def.turning_radius = drive->def.turning_radius = 0.5;
    it.def.allocator = drive->def.allocator = ledger_allocator(&it.accounts);
    it.def.reverses = true;
    it.def.unknown = RP_UNKNOWN_BLOCKED;
    it.def.spacing = 0.1;
    drive->may_be_unsafe = true;
    free_floor(&drive->floor);
    drive->floor = new_floor(9.6, 9.6, 0.1, (rp_pose){});
    drive_start(drive, (rp_pose){2, 2, 0});
    assert_ok(rp_vehicle_create(&it.def, &it.vehicle));
    rp_vehicle_set_budget(it.vehicle, (rp_budget){.work = 300});
    soak_play(&(soak_def){120, 200'000, &it.accounts, &it, move_vehicle});
    assert_true(it.arrivals > 0);
    free_trodden(&it.trodden);
    rp_vehicle_destroy(it.vehicle);
    rp_controller_destroy(drive->controller);
    drive->controller = nullptr;
    assert_int_equal(it.accounts.held, 0);
}

/* A cleaning robot */

enum { MOST_RIM = 8, MOST_CELLS = 160 * 160 };

typedef struct round_of_jobs {
    cleaner *cleaner;
    double floor; /* at first, in square metres */
    int32_t rim;
    uint8_t cells[MOST_CELLS];
    rp_costmap shown;
} round_of_jobs;

/* The flat, with unknown space round it. */
static void show_flat(round_of_jobs *it) {
    const rp_costmap *const whole = &it->cleaner->home.map;
    const int32_t rim = it->rim;
    it->shown = *whole;
    it->shown.data = memset(it->cells, FLAT_UNKNOWN, sizeof it->cells);
    it->shown.width += 2 * rim;
    it->shown.height += 2 * rim;
    it->shown.origin.x = it->shown.origin.y = -rim * whole->resolution;
    for (ptrdiff_t y = 0; y < whole->height; y++)
        memcpy(it->cells + (y + rim) * it->shown.width + rim,
               it->cleaner->home.cells + y * whole->width, (size_t)whole->width);
    it->cleaner->map = &it->shown;
}

/* The same coverage takes the floor to be dirty again. */
static void begin_next_job(round_of_jobs *it) {
    static const uint8_t nothing_swept[MOST_CELLS];
    cleaner *const c = it->cleaner;
    rp_costmap states = it->shown;
    states.data = nothing_swept;
    assert_ok(rp_coverage_restore(c->coverage, &states));
    rp_coverage_resume(c->coverage);
    free_inspector(&c->inspector);
    c->inspector = new_inspector(&c->home.map, &c->def);
    c->cycles = 0;
    c->range = c->capacity;
}

/* Somebody puts the robot down elsewhere on its floor, so that it must search far for its plan. */
static void carry_off(cleaner *c) {
    const rp_costmap *const map = &c->home.map;
    const int32_t x = random_below(&c->seed, map->width), y = random_below(&c->seed, map->height);
    const rp_pose to = rp_costmap_centre(map, (rp_cell){x, y});
    if (!disc_is_clear(&c->inspector, to, to) || metres_apart(to, c->pose) < 1) return;
    const double from_dock = findings(c).floor;
    if (survey_floor(&c->inspector, to) && inspect(&c->inspector).floor == from_dock) c->pose = to;
}

/* Each path is checked, and so is each job as it ends. */
static size_t move_cleaner(void *context, uint64_t) {
    round_of_jobs *const it = context;
    cleaner *const c = it->cleaner;
    if (one_in(&c->seed, 100)) push_chair_aside(c, 0.9 * it->floor);
    if (one_in(&c->seed, 5)) it->rim = random_below(&c->seed, MOST_RIM);
    if (c->range > c->capacity / 2 && one_in(&c->seed, 30)) carry_off(c);
    show_flat(it);
    if (run_cycle(c) != RP_FINISHED) return c->path.count > 0;
    assert_between(findings(c).share, 0.985, 1);
    begin_next_job(it);
    return 1;
}

static void a_coverage_endures(void **state) {
    static round_of_jobs it;
    cleaner *const c = it.cleaner = *state;
    c->def.approach.length = 0.4;
    c->def.horizon = 1;
    c->def.spacing = 0;
    c->capacity = c->def.range_reserve + 40;
    start_in_flat(c, (flat_def){3, 6, 4, 0.05, 0});
    rp_coverage_set_budget(c->coverage, (rp_budget){.work = 200});
    it.floor = findings(c).floor;
    soak_play(&(soak_def){60, 300'000, &c->accounts, &it, move_cleaner});
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_robot_endures),
        DRIVE_TEST(a_vehicle_and_its_controller_endure),
        CLEANER_TEST(a_coverage_endures),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
