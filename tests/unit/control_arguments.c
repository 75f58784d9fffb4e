/* What a controller refuses, and how it uses memory. */
#include <math.h>
#include <string.h>

#include "support/ledger.h"
#include "support/test_drive.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static void assert_names(const char *error, const char *cause) {
    if (!error || !strstr(error, cause))
        fail_msg("\"%s\" does not name \"%s\"", error ? error : "no error", cause);
}

static void assert_def_refused(const test_drive *d, const rp_controller_def *def,
                               const char *cause) {
    assert_names(rp_controller_def_error(def), cause);
    rp_controller *controller = (rp_controller *)d; /* anything but null */
    assert_status(rp_controller_create(def, &controller), RP_INVALID_ARGUMENT);
    assert_null(controller);
}

static void the_defaults_are_the_headers_and_need_a_body_and_limits(void **state) {
    rp_controller_def def = rp_controller_defaults();
    assert_true(def.turning_radius == 0 && isnan(def.max_reverse_speed) && def.period == 0.05);
    assert_true(def.horizon == 2.5 && def.berth == 0.3 && def.lethal_occupancy == 65 &&
                def.latency == 0.1);
    assert_true(def.arrival_distance == 0.1 && def.arrival_angle == 0.1 && !def.enters_unknown);
    assert_def_refused(*state, &def, "footprint");
    def.footprint = CART;
    assert_def_refused(*state, &def, "max_speed");
    def.max_speed = 1;
    assert_def_refused(*state, &def, "max_turn_rate");
    def.max_turn_rate = 1;
    assert_def_refused(*state, &def, " acceleration");
    def.acceleration = 1;
    assert_def_refused(*state, &def, "turn_acceleration");
    def.turn_acceleration = 1;
    assert_null(rp_controller_def_error(&def));
}

typedef struct setting {
    const char *name;
    size_t offset;
    double too_low, least, most, too_high;
} setting;

#define SETTING(name, ...) {#name, offsetof(rp_controller_def, name), __VA_ARGS__}
static const setting SETTINGS[] = {
    SETTING(turning_radius, -1e-9, 0, 1000, 1001),
    SETTING(max_speed, 0, 0.001, 1000, 1001),
    SETTING(max_turn_rate, 0, 0.001, 1000, 1001),
    SETTING(acceleration, 0, 0.001, 1000, 1001),
    SETTING(turn_acceleration, 0, 0.001, 1000, 1001),
    SETTING(max_reverse_speed, -0.5, 0, 1000, 1001),
    SETTING(period, 0.0009, 0.001, 1, 1.001),
    SETTING(horizon, 0.49, 0.5, 10, 10.01),
    SETTING(latency, -1e-9, 0, 1, 1.001),
    SETTING(berth, -1e-9, 0, 1000, 1001),
    SETTING(arrival_distance, 0, 1e-12, 1e12, INFINITY),
    SETTING(arrival_angle, 0, 1e-12, 1e12, INFINITY),
};

static rp_controller_def with(rp_controller_def def, const setting *which, double value) {
    memcpy((char *)&def + which->offset, &value, sizeof value);
    return def;
}

static void each_setting_out_of_range_is_named(void **state) {
    const test_drive *d = *state;
    for (const setting *it = SETTINGS; it < SETTINGS + COUNT(SETTINGS); it++) {
        const double values[] = {it->too_low, it->too_high, -INFINITY, INFINITY, NAN};
        const bool takes_nan = it->offset == offsetof(rp_controller_def, max_reverse_speed);
        for (size_t i = 0; i < COUNT(values) - takes_nan; i++) {
            const rp_controller_def def = with(d->def, it, values[i]);
            assert_def_refused(d, &def, it->name);
        }
    }
    rp_controller_def def = d->def;
    for (def.lethal_occupancy = 0; def.lethal_occupancy <= 101; def.lethal_occupancy += 101)
        assert_def_refused(d, &def, "lethal_occupancy");
    def = d->def;
    def.allocator = ledger_allocator(nullptr);
    def.allocator.release = nullptr;
    assert_def_refused(d, &def, "allocator");
    assert_def_refused(d, nullptr, "null");
}

static void each_setting_at_its_limits_gives_sound_commands(void **state) {
    test_drive *d = *state;
    const rp_controller_def usual = d->def;
    for (size_t i = 0; i < 2 * COUNT(SETTINGS); i++) {
        const setting *const it = &SETTINGS[i / 2];
        d->def = with(usual, it, i % 2 ? it->most : it->least);
        drive_start(d, (rp_pose){3, 3, 0});
        drive_add_leg(d, 2, 1);
        drive_add_walker(d, (rp_moving_obstacle){5, 3, -0.2, 0, 0.2});
        for (int cycle = 0; cycle < 3; cycle++) drive_cycle(d);
        assert_true(d->command.safe);
    }
}

/* On its way, part of the way along a path, towards a box. */
static void get_going(test_drive *d) {
    d->def.latency = 0; /* so that a call leaves no trace on the next */
    paint_box(&d->floor, 3.5, 2.9, 3.7, 3.1, RP_COST_LETHAL);
    drive_start(d, (rp_pose){1, 3, 0});
    drive_add_leg(d, 5, 0);
    drive_for(d, 1.2);
}

/* Of the next command: enough to show another map, body, path or place along it. */
typedef struct outlook {
    rp_velocity velocity;
    double remaining, poses;
} outlook;

static outlook outlook_of(const test_drive *d) {
    rp_command command;
    assert_ok(rp_controller_command(d->controller, d->pose, d->velocity, nullptr, 0, &command));
    outlook seen = {command.velocity, command.remaining, 0};
    for (size_t i = 0; i < command.rollout_count; i++)
        seen.poses += (double)command.rollouts[i].count;
    return seen;
}

static void assert_outlook(const test_drive *d, outlook expected) {
    const outlook seen = outlook_of(d);
    assert_true(seen.velocity.speed == expected.velocity.speed &&
                seen.velocity.turn_rate == expected.velocity.turn_rate);
    assert_true(seen.remaining == expected.remaining && seen.poses == expected.poses);
}

static void assert_refused(const test_drive *d, outlook before, rp_status status,
                           const char *cause) {
    assert_status(status, RP_INVALID_ARGUMENT);
    assert_names(rp_controller_error(d->controller), cause);
    assert_outlook(d, before);
    assert_null(strstr(rp_controller_error(d->controller), cause));
}

static void a_bad_footprint_is_refused(void **state) {
    test_drive *d = *state;
    static const rp_vertex many[RP_MAX_VERTICES + 1] = {};
    const struct {
        rp_footprint body;
        const char *cause;
    } cases[] = {{{}, "state the footprint"},
                 {{.radius = -1}, "radius"},
                 {{.radius = NAN}, "radius"},
                 {{CART.vertices, 4, -0.1}, "radius"},
                 {{.radius = 101}, "100 m"},
                 {{nullptr, 4, 0}, "null"},
                 {{CART.vertices, 2, 0.1}, "3 corners"},
                 {{many, COUNT(many), 0}, "32 corners"},
                 {{(rp_vertex[]){{0, 0}, {1, NAN}, {0, 1}}, 3, 0}, "NaN"},
                 {{(rp_vertex[]){{0, 0}, {101, 0}, {0, 1}}, 3, 0}, "100 m"},
                 {{(rp_vertex[]){{0, 0}, {1, 1}, {1, 0}, {0, 1}}, 4, 0}, "cross"},
                 {{(rp_vertex[]){{0, 0}, {1, 0}, {0, 1e-9}}, 3, 0}, "footprint"}};
    get_going(d);
    const outlook before = outlook_of(d);
    for (size_t i = 0; i < COUNT(cases); i++) {
        rp_controller_def def = d->def;
        def.footprint = cases[i].body;
        assert_def_refused(d, &def, cases[i].cause);
        assert_refused(d, before, rp_controller_set_footprint(d->controller, cases[i].body),
                       cases[i].cause);
    }
}

static void a_bad_path_is_refused(void **state) {
    test_drive *d = *state;
    get_going(d);
    const outlook before = outlook_of(d);
    assert_refused(d, before, rp_controller_set_path(d->controller, nullptr, 1), "null");
    const rp_pose bad[] = {
        {NAN, 0, 0}, {0, -INFINITY, 0}, {0, 0, NAN}, {0, 0, INFINITY}, {1e300, 0, 0}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        const rp_pose poses[] = {{1, 1, 0}, {2, 1, 0}, bad[i]};
        assert_refused(d, before, rp_controller_set_path(d->controller, poses, 3), "pose");
    }
}

static void a_bad_map_or_window_is_refused(void **state) {
    test_drive *d = *state;
    get_going(d);
    const outlook before = outlook_of(d);
    const uint8_t cells[4] = {};
    const struct {
        rp_costmap map;
        const char *cause;
    } cases[] = {{{nullptr, RP_NAV2_COSTS, 2, 2, 1, {}}, "data"},
                 {{cells, RP_NAV2_COSTS, 0, 2, 1, {}}, "width"},
                 {{cells, RP_NAV2_COSTS, 2, -2, 1, {}}, "height"},
                 {{cells, RP_NAV2_COSTS, 2, 2, 0, {}}, "resolution"},
                 {{cells, RP_NAV2_COSTS, 2, 2, NAN, {}}, "resolution"},
                 {{cells, RP_NAV2_COSTS, 2, 2, 1, {0, 0, NAN}}, "origin"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refused(d, before, rp_controller_sync(d->controller, &cases[i].map), cases[i].cause);
    rp_costmap map = d->floor.map;
    memset(&map.format, 1, sizeof map.format);
    assert_refused(d, before, rp_controller_sync(d->controller, &map), "format");
    assert_refused(d, before, rp_controller_sync(d->controller, nullptr), "costmap");
    map = (rp_costmap){cells, RP_NAV2_COSTS, INT32_MAX, INT32_MAX, 1, {}};
    assert_status(rp_controller_sync(d->controller, &map), RP_TOO_LARGE);
    assert_names(rp_controller_error(d->controller), "cells");

    rp_controller *const it = d->controller;
    const rp_rect window = {70, 59, 2, 2}; /* on the box */
    assert_refused(d, before, rp_controller_sync_window(it, window, nullptr, 2), "data");
    assert_refused(d, before, rp_controller_sync_window(it, window, cells, 1), "stride");
    assert_refused(d, before, rp_controller_sync_window(it, (rp_rect){70, 59, 2, -2}, cells, 2),
                   "size");
    assert_status(rp_controller_sync_window(it, (rp_rect){199, 0, 2, 2}, cells, 2), RP_OUTSIDE_MAP);
    assert_names(rp_controller_error(it), "outside");
    assert_outlook(d, before);
}

static rp_status command_of_zero(rp_controller *controller, rp_pose pose, rp_velocity velocity,
                                 const rp_moving_obstacle *obstacles, size_t count) {
    rp_command command = {{1, 1}, true, true, 1, &(rp_rollout){}, 1};
    const rp_status status =
        rp_controller_command(controller, pose, velocity, obstacles, count, &command);
    assert_true(command.velocity.speed == 0 && command.velocity.turn_rate == 0);
    assert_false(command.safe || command.arrived || command.rollout_count > 0);
    return status;
}

static void a_bad_state_is_refused_with_a_command_of_zero(void **state) {
    test_drive *d = *state;
    get_going(d);
    const outlook before = outlook_of(d);
    rp_controller *const it = d->controller;
    const rp_pose later = {5, 3, 0}; /* which would move its place on, if it were taken */
    const double bad[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT(bad) * 10; i++) {
        double n[10] = {later.x, later.y, 0, 1, 0, 8, 1, 0, 0, 0.2};
        const size_t field = i % 10;
        n[field] = bad[i / 10];
        const rp_moving_obstacle people[] = {{8, 5, 0, 0, 0}, {n[5], n[6], n[7], n[8], n[9]}};
        assert_refused(
            d, before,
            command_of_zero(it, (rp_pose){n[0], n[1], n[2]}, (rp_velocity){n[3], n[4]}, people, 2),
            field < 3   ? "pose"
            : field < 5 ? "velocity"
                        : "moving obstacle");
    }
    const rp_moving_obstacle hollow = {8, 1, 0, 0, -0.1};
    assert_refused(d, before, command_of_zero(it, later, d->velocity, &hollow, 1), "radius");
    assert_refused(d, before, command_of_zero(it, later, d->velocity, nullptr, 1), "null");
    assert_refused(d, before, command_of_zero(it, later, (rp_velocity){1001, 0}, nullptr, 0),
                   "velocity");
    assert_refused(d, before, rp_controller_command(it, later, d->velocity, nullptr, 0, nullptr),
                   "null");
}

static void a_map_must_come_first(void **state) {
    test_drive *d = *state;
    drive_start(d, (rp_pose){1, 3, 0});
    assert_non_null(rp_controller_error(d->controller));
    drive_add_leg(d, 1, 0);
    assert_status(command_of_zero(d->controller, d->pose, d->velocity, nullptr, 0),
                  RP_INVALID_ARGUMENT);
    assert_names(rp_controller_error(d->controller), "costmap");
    assert_status(
        rp_controller_sync_window(d->controller, (rp_rect){0, 0, 1, 1}, d->floor.cells, 1),
        RP_INVALID_ARGUMENT);
    assert_names(rp_controller_error(d->controller), "costmap");
    assert_ok(drive_cycle(d));
}

static void a_null_controller_is_refused_or_ignored(void **state) {
    const test_drive *d = *state;
    const rp_status statuses[] = {
        rp_controller_create(&d->def, nullptr),
        rp_controller_sync(nullptr, &d->floor.map),
        rp_controller_sync_window(nullptr, (rp_rect){0, 0, 1, 1}, d->floor.cells, 1),
        rp_controller_set_footprint(nullptr, CART),
        rp_controller_set_path(nullptr, &d->pose, 1),
        command_of_zero(nullptr, d->pose, d->velocity, nullptr, 0)};
    for (size_t i = 0; i < COUNT(statuses); i++) assert_status(statuses[i], RP_INVALID_ARGUMENT);
    rp_controller_set_budget(nullptr, (rp_budget){});
    rp_controller_destroy(nullptr);
    assert_names(rp_controller_error(nullptr), "null");
}

static void the_footprint_the_path_and_the_map_are_copied(void **state) {
    test_drive *d = *state;
    rp_vertex corners[4];
    memcpy(corners, CART.vertices, sizeof corners);
    d->def.footprint = (rp_footprint){corners, 4, 0};
    get_going(d);
    const outlook before = outlook_of(d);
    memset(corners, 0, sizeof corners);
    memset(d->path, 0, sizeof d->path);
    clear_floor(&d->floor, RP_COST_LETHAL);
    assert_outlook(d, before);
}

/* A call that runs out of memory says so, and leaves the controller as it was. */
#define assert_ok_or_unchanged(d, call)                                                            \
    do {                                                                                           \
        const outlook before_ = outlook_of(d);                                                     \
        const rp_status status_ = (call);                                                          \
        if (status_ == RP_OUT_OF_MEMORY) {                                                         \
            assert_names(rp_controller_error((d)->controller), "memory");                          \
            assert_outlook(d, before_);                                                            \
        }                                                                                          \
        assert_ok(status_ == RP_OUT_OF_MEMORY ? (call) : status_);                                 \
    } while (0)

static outlook use_every_call(test_drive *d) {
    rp_pose poses[200];
    for (size_t i = 0; i < COUNT(poses); i++) poses[i] = (rp_pose){1 + 0.02 * (double)i, 3, 0};
    d->pose = poses[0];
    d->velocity.speed = 0.5;
    rp_costmap map = d->floor.map;
    map.height = 90;
    const rp_status created = rp_controller_create(&d->def, &d->controller);
    if (created != RP_OK) assert_null(d->controller);
    assert_ok(created == RP_OUT_OF_MEMORY ? rp_controller_create(&d->def, &d->controller)
                                          : created);
    assert_ok_at_second_try(rp_controller_sync(d->controller, &map));
    assert_ok_at_second_try(rp_controller_set_path(d->controller, poses, 10));
    assert_ok_or_unchanged(d, rp_controller_set_path(d->controller, poses, COUNT(poses)));
    assert_ok_or_unchanged(d, rp_controller_set_footprint(d->controller, FORKED));
    map.origin.x = 0.5;
    assert_ok_or_unchanged(d, rp_controller_sync(d->controller, &map));
    assert_ok_or_unchanged(d, rp_controller_sync(d->controller, &d->floor.map));
    const outlook last = outlook_of(d);
    rp_controller_destroy(d->controller);
    d->controller = nullptr;
    return last;
}

/* A failed case leaves a controller for the tear-down, which needs its accounts. */
static ledger accounts;

static void each_allocation_may_fail(void **state) {
    test_drive *d = *state;
    paint_box(&d->floor, 3, 2.6, 3.2, 3.1, RP_COST_LETHAL);
    accounts = (ledger){};
    d->def.allocator = ledger_allocator(&accounts);
    d->def.latency = 0;
    const outlook expected = use_every_call(d);
    const size_t count = accounts.allocations;
    assert_true(count >= 8);
    for (size_t failing = 1; failing <= count; failing++) {
        accounts = (ledger){.fail_at = failing};
        const outlook seen = use_every_call(d);
        assert_true(seen.poses == expected.poses && seen.remaining == expected.remaining);
        assert_true(accounts.allocations > count);
        assert_int_equal(accounts.held, 0);
    }
}

static void a_command_never_allocates(void **state) {
    test_drive *d = *state;
    accounts = (ledger){};
    d->def.allocator = ledger_allocator(&accounts);
    d->def.horizon = 10;
    paint_box(&d->floor, 2.5, 0, 2.6, 6, RP_COST_LETHAL);
    drive_start(d, (rp_pose){1, 3, 0});
    drive_add_leg(d, 5, 0);
    assert_ok(rp_controller_sync(d->controller, &d->floor.map));
    const size_t before = accounts.allocations;
    for (int i = 0; i < DRIVE_MOST_WALKERS; i++)
        drive_add_walker(d, (rp_moving_obstacle){2, i, 0, 1, 0.1});
    drive_for(d, 1);
    assert_true(d->command.rollout_count > 1);
    drive_by_poses(d, nullptr, 0);
    assert_status(drive_cycle(d), RP_NO_PATH);
    assert_int_equal(accounts.allocations, before);
}

static void it_holds_no_more_for_each_cell_than_it_says(void **state) {
    test_drive *d = *state;
    accounts = (ledger){};
    d->def.allocator = ledger_allocator(&accounts);
    free_floor(&d->floor);
    d->floor = new_floor(30, 30, 0.05, (rp_pose){});
    constexpr size_t cells = (size_t)600 * 600;
    drive_start(d, (rp_pose){1, 3, 0});
    const size_t bare = accounts.held;
    drive_cycle(d);
    assert_in_range(accounts.held - bare, 1, 4 * cells);
    d->floor.map.origin.x = -1;
    drive_cycle(d);
    assert_in_range(accounts.held - bare, 1, 6 * cells);
}

int main() {
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(the_defaults_are_the_headers_and_need_a_body_and_limits),
        DRIVE_TEST(each_setting_out_of_range_is_named),
        DRIVE_TEST(each_setting_at_its_limits_gives_sound_commands),
        DRIVE_TEST(a_bad_footprint_is_refused),
        DRIVE_TEST(a_bad_path_is_refused),
        DRIVE_TEST(a_bad_map_or_window_is_refused),
        DRIVE_TEST(a_bad_state_is_refused_with_a_command_of_zero),
        DRIVE_TEST(a_map_must_come_first),
        DRIVE_TEST(a_null_controller_is_refused_or_ignored),
        DRIVE_TEST(the_footprint_the_path_and_the_map_are_copied),
        DRIVE_TEST(each_allocation_may_fail),
        DRIVE_TEST(a_command_never_allocates),
        DRIVE_TEST(it_holds_no_more_for_each_cell_than_it_says),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
