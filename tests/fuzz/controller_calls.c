/* The input chooses a controller's settings, its maps, its paths and its calls. The test drive
 * checks each command. */
#include "fuzz/wild.h"
#include "support/test_drive.h"

enum { POSES = 6 };

typedef struct trip {
    dice dice;
    ledger accounts;
    test_drive *drive;
    rp_vertex corners[2][RP_MAX_VERTICES]; /* of the body that it has, and of the next */
    size_t bodies;
} trip;

static void choose_settings(dice *d, rp_controller_def *def) {
    def->turning_radius = chance(d, 2) ? 0 : setting(d, 0.05, 1);
    def->max_speed = setting(d, 0.1, 2);
    def->max_turn_rate = setting(d, 0.3, 3);
    def->acceleration = setting(d, 0.3, 4);
    def->turn_acceleration = setting(d, 0.5, 8);
    if (chance(d, 2)) def->max_reverse_speed = setting(d, 0, 1);
    def->period = setting(d, 0.02, 0.4);
    def->horizon = setting(d, 0.5, 2);
    def->berth = setting(d, 0, 0.6);
    def->arrival_distance = setting(d, 0.01, 0.3);
    def->arrival_angle = setting(d, 0.01, 0.3);
    def->lethal_occupancy = roll_below(d, 102);
    def->enters_unknown = chance(d, 2);
}

/* Any poses at all, with steps that slip sideways, repeat or leave the map. */
static void give_any_path(trip *it) {
    dice *const d = &it->dice;
    rp_pose poses[POSES], last = it->drive->pose;
    const size_t count = (size_t)roll_below(d, POSES + 1);
    bool valid = true;
    for (size_t i = 0; i < count; i++) {
        if (roll_below(d, 4) > 0) last = roll_nudge(d, last, 1);
        poses[i] = roll_below(d, 16) == 15 ? wild_pose(d, last) : last;
        valid &= is_finite_pose(poses[i]) && fmax(fabs(poses[i].x), fabs(poses[i].y)) <= 1e12;
    }
    if (valid)
        drive_by_poses(it->drive, poses, count);
    else
        assert_refused(rp_controller_set_path(it->drive->controller, poses, count));
}

static void give_drivable_path(trip *it) {
    dice *const d = &it->dice;
    drive_by_poses(it->drive, nullptr, 0);
    for (int32_t legs = 1 + roll_below(d, 3); legs > 0; legs--) {
        const double length = chance(d, 6) ? 0 : roll_between(d, -1, 2);
        drive_add_leg(it->drive, length, chance(d, 3) ? 0 : roll_between(d, -2, 2));
    }
}

static rp_moving_obstacle some_walker(trip *it) {
    const rp_pose place = roll_nudge(&it->dice, it->drive->pose, 2);
    const rp_pose velocity = roll_nudge(&it->dice, (rp_pose){}, 1);
    return (rp_moving_obstacle){place.x, place.y, velocity.x, velocity.y, fabs(velocity.yaw) / 3};
}

/* The checker is too slow for such numbers, so only the window of velocities is checked. */
static void command_wildly(trip *it) {
    const test_drive *const drive = it->drive;
    rp_pose pose = drive->pose;
    rp_velocity now = drive->velocity;
    rp_moving_obstacle walker = some_walker(it);
    double *const numbers[] = {&pose.x,        &pose.yaw, &now.speed,         &now.turn_rate,
                               &walker.radius, &walker.y, &walker.velocity_x, &pose.y};
    double *const spoilt = numbers[roll_below(&it->dice, 8)];
    *spoilt = wild_number(&it->dice);
    if (drive->def.latency > 0) return; /* the drive must get each command that is remembered */
    rp_command command;
    if (rp_controller_command(drive->controller, pose, now, &walker, 1, &command) ==
        RP_INVALID_ARGUMENT) {
        assert_true(command.velocity.speed == 0 && command.velocity.turn_rate == 0);
        assert_false(command.safe);
        return;
    }
    assert_true(isfinite(*spoilt));
    assert_between(fabs(command.velocity.speed - now.speed), 0,
                   drive->def.acceleration * drive->def.period + 1e-9);
    assert_between(fabs(command.velocity.turn_rate - now.turn_rate), 0,
                   drive->def.turn_acceleration * drive->def.period + 1e-9);
}

static void change_body(trip *it) {
    rp_controller_def def = it->drive->def;
    def.footprint = wild_body(&it->dice, it->corners[(it->bodies + 1) % 2]);
    const bool valid = !rp_controller_def_error(&def);
    assert_status(rp_controller_set_footprint(it->drive->controller, def.footprint),
                  valid ? RP_OK : RP_INVALID_ARGUMENT);
    if (!valid) return;
    it->drive->def = def;
    it->bodies++;
}

static void take_turn(trip *it) {
    dice *const d = &it->dice;
    test_drive *const drive = it->drive;
    drive_cycle(drive);
    switch (roll_below(d, 20)) {
    case 0: drive->pose = roll_clear_pose(d, &drive->floor, drive->def.footprint, 0.05); break;
    case 1: drive->pose = roll_nudge(d, drive->pose, 0.1); break;
    case 2: give_any_path(it); break;
    case 3: give_drivable_path(it); break;
    case 4: command_wildly(it); break;
    case 5: change_body(it); break;
    case 6:
        rp_controller_set_budget(drive->controller,
                                 (rp_budget){.work = (uint64_t)roll_below(d, 64)});
        break;
    case 7:
        drive->walker_count %= 3;
        drive_add_walker(drive, some_walker(it));
        break;
    case 8: {
        const rp_costmap broken = broken_map(d, drive->floor.map);
        assert_refused(rp_controller_sync(drive->controller, &broken));
        const wild_window window = roll_window(d, &drive->floor);
        assert_status(
            rp_controller_sync_window(drive->controller, window.cells, window.data, window.stride),
            window.expected);
        break;
    }
    case 9:
    case 10: change_floor(d, &drive->floor); break;
    default: break;
    }
}

static void play(trip *it) {
    test_drive *const drive = it->drive;
    drive->def.footprint = wild_body(&it->dice, it->corners[0]);
    drive->def.allocator = ledger_allocator(&it->accounts);
    choose_settings(&it->dice, &drive->def);
    if (rp_controller_def_error(&drive->def)) {
        assert_status(rp_controller_create(&drive->def, &drive->controller), RP_INVALID_ARGUMENT);
        return;
    }
    if (drive->def.period <= drive->def.latency) drive->lag = drive->def.period;
    drive->may_be_unsafe = true;
    roll_floor(&it->dice, &drive->floor, SIDE);
    drive_start(drive, roll_clear_pose(&it->dice, &drive->floor, drive->def.footprint, 0.05));
    give_drivable_path(it);
    for (int turn = 0; turn < TURNS && !script_is_over(&it->dice); turn++) take_turn(it);
}

void try_input(const uint8_t *bytes, size_t size) {
    void *state;
    assert_int_equal(drive_set_up(&state), 0);
    trip it = {.dice = {.script = bytes, .left = size}, .drive = state};
    if (size % 2 == 0) it.drive->def.latency = 0;
    play(&it);
    drive_tear_down(&state);
    assert_int_equal(it.accounts.held, 0);
}
