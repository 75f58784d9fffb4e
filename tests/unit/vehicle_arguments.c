/* What a vehicle refuses: each refusal names its cause, and changes nothing. */
#include <float.h>
#include <math.h>
#include <replan/controller.h>
#include <string.h>

#include "support/vehicle_yard.h"

constexpr rp_pose WEST = {1.5, 3, 0};
constexpr rp_pose EAST = {8.5, 4, 0};

static void assert_names(const char *error, const char *cause) {
    if (!error || !strstr(error, cause))
        fail_msg("\"%s\" does not name \"%s\"", error ? error : "no error", cause);
}

static void assert_def_refused(yard *y, const rp_vehicle_def *def, const char *cause) {
    const size_t held = y->accounts.held;
    rp_vehicle *vehicle = y->vehicle;
    assert_names(rp_vehicle_def_error(def), cause);
    assert_status(rp_vehicle_create(def, &vehicle), RP_INVALID_ARGUMENT);
    assert_null(vehicle);
    assert_int_equal(y->accounts.held, held);
}

static void begin_journey(yard *y) {
    assert_drives(y, WEST, EAST);
    y->noted = y->last;
}

/* The map, the body and the path are as begin_journey() left them. */
static void assert_refused(yard *y, rp_status got, rp_status expected, const char *cause) {
    assert_status(got, expected);
    assert_names(rp_vehicle_error(y->vehicle), cause);
    assert_ok(plan_unsynced(y, WEST, EAST));
    assert_drive_is(y, &y->noted);
    assert_int_equal(y->path.work, 0);
    assert_string_equal(rp_vehicle_error(y->vehicle), rp_status_text(RP_OK));
}

static void the_defaults_are_as_stated_and_lack_only_a_footprint(void **state) {
    rp_vehicle_def def = rp_vehicle_defaults();
    assert_def_refused(*state, &def, "footprint");
    def.footprint.radius = 0.3;
    assert_null(rp_vehicle_def_error(&def));
    assert_true(def.turning_radius == 0 && def.steering_reserve == 0.1 && !def.reverses);
    assert_true(def.turn_cost == 0.2 && def.reverse_cost == 2 && def.stop_cost == 0.5);
    assert_true(def.inflation_distance == 0.48 && def.cost_scaling == 3);
    assert_true(def.lethal_occupancy == 65 && !def.already_inflated);
    assert_true(def.unknown == RP_UNKNOWN_DEAR && def.beyond_edge == 0);
    assert_true(def.switch_margin == 0.1 && def.period == 0.1);
    assert_true(def.patience == 0 && def.wait_distance == 0.5);
    assert_true(def.goal_tolerance == 0 && def.tracking_tolerance == 0.1);
    assert_true(def.tracking_tolerance <= rp_controller_defaults().arrival_distance);
    assert_true(def.arrival_distance == 0.1 && def.arrival_angle == 0.1 && def.spacing == 0.05);
}

#define SETTING(name, least, too_little) {#name, offsetof(rp_vehicle_def, name), least, too_little}

static const struct {
    const char *name;
    size_t offset;
    double least, too_little;
} SETTINGS[] = {
    SETTING(turning_radius, 0, -0.01),   SETTING(steering_reserve, 0, -0.01),
    SETTING(turn_cost, 0, -0.01),        SETTING(reverse_cost, 1, 0.99),
    SETTING(stop_cost, 0, -0.01),        SETTING(inflation_distance, 0, -0.01),
    SETTING(cost_scaling, 0, -0.01),     SETTING(beyond_edge, 0, -0.01),
    SETTING(switch_margin, 0, -0.01),    SETTING(period, 1e-9, 0),
    SETTING(patience, 0, -0.01),         SETTING(wait_distance, 0, -0.01),
    SETTING(goal_tolerance, 0, -0.01),   SETTING(tracking_tolerance, 0, -0.01),
    SETTING(arrival_distance, 0, -0.01), SETTING(arrival_angle, 0, -0.01),
    SETTING(spacing, 0.001, 0.0009),
};

enum { SETTING_COUNT = sizeof SETTINGS / sizeof *SETTINGS };

static rp_vehicle_def with_setting(rp_vehicle_def def, size_t setting, double value) {
    memcpy((char *)&def + SETTINGS[setting].offset, &value, sizeof value);
    return def;
}

static void each_bad_setting_is_refused_by_name(void **state) {
    yard *y = *state;
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const double values[] = {SETTINGS[i].too_little, NAN, INFINITY, -INFINITY};
        for (size_t j = 0; j < 4; j++) {
            const rp_vehicle_def def = with_setting(y->def, i, values[j]);
            assert_def_refused(y, &def, SETTINGS[i].name);
        }
    }
    static const char *const causes[] = {"turning_radius", "lethal_occupancy", "lethal_occupancy",
                                         "unknown",        "allocator",        "allocator"};
    for (size_t i = 0; i < 6; i++) {
        rp_vehicle_def def = y->def;
        if (i == 0) def.turning_radius = 1000.1;
        if (i == 1) def.lethal_occupancy = 0;
        if (i == 2) def.lethal_occupancy = 101;
        if (i == 3) memset(&def.unknown, 0x7f, sizeof def.unknown);
        if (i == 4) def.allocator.allocate = nullptr;
        if (i == 5) def.allocator.release = nullptr;
        assert_def_refused(y, &def, causes[i]);
    }
    assert_def_refused(y, nullptr, "null");
    assert_status(rp_vehicle_create(&y->def, nullptr), RP_INVALID_ARGUMENT);
}

/* A few cycles with a blocked route and a blocked goal, so that every setting is read. */
static void assert_copes(yard *y) {
    remake_vehicle(y);
    clear_floor(&y->floor, RP_COST_FREE);
    const rp_pose goal = {8.5, 3, 0};
    assert_ok(plan_drive(y, WEST, goal));
    for (int32_t call = 0; call < 4; call++) {
        if (call % 2) paint_disc(&y->floor, call == 1 ? 5 : 8.5, 3, 0.2, RP_COST_LETHAL);
        const rp_status status = plan_drive(y, (rp_pose){1.6 + 0.1 * call, 3.02, 0}, goal);
        assert_int_not_equal(status, RP_PENDING);
    }
}

static void each_setting_works_at_its_least_and_at_the_most_that_is_taken(void **state) {
    yard *y = *state;
    refloor(y, 10, 6, 0.1, (rp_pose){});
    const rp_vehicle_def usual = y->def;
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        y->def = with_setting(usual, i, SETTINGS[i].least);
        assert_copes(y);
        /* How far costs may reach depends on the map. */
        if (SETTINGS[i].offset == offsetof(rp_vehicle_def, inflation_distance)) continue;
        static const double most[] = {DBL_MAX, 1000, 10, 1};
        size_t taken = 0;
        do y->def = with_setting(usual, i, most[taken++]);
        while (taken < 4 && rp_vehicle_def_error(&y->def));
        assert_copes(y);
    }
}

static void settings_of_inflation_are_not_read_for_a_map_that_has_it(void **state) {
    yard *y = *state;
    y->def.already_inflated = true;
    y->def.inflation_distance = y->def.cost_scaling = NAN;
    y->def.lethal_occupancy = -1;
    remake_vehicle(y);
    assert_drives(y, WEST, EAST);
}

static void each_bad_footprint_is_refused_when_made_and_when_set(void **state) {
    yard *y = *state;
    static const rp_vertex bow_tie[] = {{0, 0}, {1, 1}, {1, 0}, {0, 2}};
    static const rp_vertex in_line[] = {{0, 0}, {1, 1}, {2, 2}};
    static const rp_vertex one_place[] = {{1, 1}, {1, 1}, {1, 1}};
    static const rp_vertex with_nan[] = {{0, 0}, {1, NAN}, {0, 1}};
    static const rp_vertex endless[] = {{0, 0}, {INFINITY, 0}, {0, 1}};
    static const rp_vertex too_long[] = {{0, 0}, {100.1, 0}, {0, 1}};
    static const rp_vertex too_many[RP_MAX_VERTICES + 1] = {};
    const struct {
        rp_footprint body;
        const char *cause;
    } cases[] = {{{}, "footprint"},
                 {{nullptr, 0, -0.1}, "radius"},
                 {{nullptr, 0, NAN}, "radius"},
                 {{CART.vertices, 4, -0.1}, "radius"},
                 {{CART.vertices, 4, INFINITY}, "radius"},
                 {{nullptr, 0, 100.1}, "100 m"},
                 {{CART.vertices, 4, 99.9}, "100 m"},
                 {{too_long, 3, 0}, "100 m"},
                 {{nullptr, 4, 0}, "null"},
                 {{CART.vertices, 1, 0.3}, "3 corners"},
                 {{CART.vertices, 2, 0.3}, "3 corners"},
                 {{too_many, RP_MAX_VERTICES + 1, 0}, "32 corners"},
                 {{bow_tie, 4, 0}, "cross"},
                 {{in_line, 3, 0}, "footprint"},
                 {{one_place, 3, 0}, "footprint"},
                 {{with_nan, 3, 0}, "NaN"},
                 {{endless, 3, 0}, "infinite"}};
    begin_journey(y);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rp_vehicle_def def = y->def;
        def.footprint = cases[i].body;
        assert_def_refused(y, &def, cases[i].cause);
        assert_refused(y, rp_vehicle_set_footprint(y->vehicle, cases[i].body), RP_INVALID_ARGUMENT,
                       cases[i].cause);
        assert_false(y->path.changed);
    }
    assert_refused(y, rp_vehicle_set_footprint(y->vehicle, (rp_footprint){.radius = 7}),
                   RP_TOO_LARGE, "127 cells");
}

static void odd_footprints_that_are_sound_are_driven(void **state) {
    yard *y = *state;
    static const rp_vertex closed[] = {{-0.4, -0.3}, {0.4, -0.3}, {0, 0.3}, {-0.4, -0.3}};
    static const rp_vertex straight_corner[] = {{-0.4, -0.3}, {0, -0.3}, {0.4, -0.3}, {0, 0.3}};
    static const rp_vertex needle[] = {{-0.5, -0.005}, {0.9, 0}, {-0.5, 0.005}};
    rp_vertex star[RP_MAX_VERTICES];
    for (int32_t i = 0; i < RP_MAX_VERTICES; i++) {
        const double angle = 2 * HALF_TURN * i / (double)RP_MAX_VERTICES, reach = i % 2 ? 0.2 : 0.5;
        star[i] = (rp_vertex){reach * cos(angle), reach * sin(angle)};
    }
    const rp_footprint bodies[] = {{closed, 4, 0},
                                   {straight_corner, 4, 0},
                                   {needle, 3, 0},
                                   {star, RP_MAX_VERTICES, 0},
                                   {.radius = 0.001}};
    paint_box(&y->floor, 5, 0, 5.05, 4.5, RP_COST_LETHAL);
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        make_vehicle(y, bodies[i], 0, false);
        assert_drives(y, WEST, EAST);
    }
}

static void each_bad_costmap_is_refused_and_the_last_one_stays(void **state) {
    yard *y = *state;
    begin_journey(y);
    rp_costmap maps[11];
    for (size_t i = 0; i < 11; i++) maps[i] = y->floor.map;
    maps[0].data = nullptr;
    memset(&maps[1].format, 0x7f, sizeof maps[1].format);
    maps[2].width = 0;
    maps[3].height = -1;
    maps[4].resolution = 0;
    maps[5].resolution = NAN;
    maps[6].origin.x = INFINITY;
    maps[7].origin.yaw = NAN;
    maps[8].origin.y = 1e300;
    maps[9].width = maps[9].height = INT32_MAX;
    maps[10].resolution = 0.001;
    const char *const causes[] = {"null",       "format",     "width",    "height",
                                  "resolution", "resolution", "origin",   "origin",
                                  "origin",     "cells",      "127 cells"};
    for (size_t i = 0; i < 11; i++) {
        assert_refused(y, rp_vehicle_sync(y->vehicle, &maps[i]),
                       i < 9 ? RP_INVALID_ARGUMENT : RP_TOO_LARGE, causes[i]);
        assert_false(y->path.changed);
    }
    assert_refused(y, rp_vehicle_sync(y->vehicle, nullptr), RP_INVALID_ARGUMENT, "null");
}

static void each_bad_window_is_refused_and_none_of_it_is_taken(void **state) {
    yard *y = *state;
    static uint8_t walls[200 * 121];
    memset(walls, RP_COST_LETHAL, sizeof walls);
    begin_journey(y);
    const struct {
        rp_rect window;
        const void *data;
        size_t stride;
        rp_status status;
        const char *cause;
    } cases[] = {{{90, 0, 4, 120}, nullptr, 4, RP_INVALID_ARGUMENT, "data"},
                 {{90, 0, 4, 120}, walls, 3, RP_INVALID_ARGUMENT, "stride"},
                 {{90, 0, 4, -1}, walls, 4, RP_INVALID_ARGUMENT, "negative"},
                 {{90, 0, 4, 121}, walls, 4, RP_OUTSIDE_MAP, "outside"},
                 {{-1, 0, 100, 120}, walls, 100, RP_OUTSIDE_MAP, "outside"},
                 {{INT32_MAX, INT32_MAX, 4, 4}, walls, 4, RP_OUTSIDE_MAP, "outside"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(
            y, rp_vehicle_sync_window(y->vehicle, cases[i].window, cases[i].data, cases[i].stride),
            cases[i].status, cases[i].cause);
}

static void each_bad_pose_is_refused_with_no_path(void **state) {
    yard *y = *state;
    static const rp_pose poses[] = {{NAN, 3, 0}, {2, -INFINITY, 0}, {2, 3, NAN}, {2, 3, INFINITY}};
    begin_journey(y);
    for (size_t i = 0; i < sizeof poses / sizeof *poses; i++) {
        assert_refused(y, plan_unsynced(y, poses[i], EAST), RP_INVALID_ARGUMENT, "vehicle's pose");
        assert_refused(y, plan_unsynced(y, WEST, poses[i]), RP_INVALID_ARGUMENT, "goal");
    }
    assert_refused(y, plan_unsynced(y, (rp_pose){1e300, 3, 0}, EAST), RP_START_OUTSIDE, "start");
    assert_refused(y, plan_unsynced(y, WEST, (rp_pose){2, -1e300, 0}), RP_GOAL_OUTSIDE, "goal");
    assert_refused(y, rp_vehicle_plan(y->vehicle, WEST, EAST, nullptr), RP_INVALID_ARGUMENT,
                   "null");
    assert_refused(y, rp_vehicle_plan_any_yaw(y->vehicle, WEST, EAST, nullptr), RP_INVALID_ARGUMENT,
                   "null");
    y->any_yaw = true;
    assert_status(plan_unsynced(y, poses[2], EAST), RP_INVALID_ARGUMENT);
    assert_status(plan_unsynced(y, WEST, poses[0]), RP_INVALID_ARGUMENT);
}

static void a_yaw_may_be_many_turns_round(void **state) {
    yard *y = *state;
    make_vehicle(y, FORKLIFT, 1, false);
    assert_drives(y, WEST, EAST);
    const double length = y->path.length;
    reset_vehicle(y);
    assert_drives(y, (rp_pose){WEST.x, WEST.y, 2000 * HALF_TURN},
                  (rp_pose){EAST.x, EAST.y, -50 * HALF_TURN});
    assert_between(y->path.length, length - 0.01, length + 0.01);
}

static void a_goal_that_no_grid_could_reach_is_too_large(void **state) {
    yard *y = *state;
    y->def.beyond_edge = 1e9;
    remake_vehicle(y);
    begin_journey(y);
    const double far = 0.7 * y->floor.map.resolution * (double)RP_GRID_MAX_SIDE;
    assert_refused(y, plan_unsynced(y, (rp_pose){far, far, 0}, (rp_pose){far + 1, far, 0}),
                   RP_TOO_LARGE, "no grid could reach");
}

static void a_goal_too_far_for_a_search_is_refused_before_the_grid_grows(void **state) {
    yard *y = *state;
    y->def.beyond_edge = 1e4;
    remake_vehicle(y);
    begin_journey(y);
    const size_t held = y->accounts.held;
    assert_refused(y, plan_unsynced(y, WEST, (rp_pose){3000, 3, 0}), RP_TOO_LARGE, "50,000 cells");
    assert_int_equal(y->accounts.held, held);
}

static void nothing_is_planned_before_there_is_a_map(void **state) {
    yard *y = *state;
    assert_non_null(rp_vehicle_error(y->vehicle));
    assert_non_null(rp_vehicle_grid(y->vehicle));
    assert_status(plan_unsynced(y, WEST, EAST), RP_INVALID_ARGUMENT);
    assert_names(rp_vehicle_error(y->vehicle), "no costmap");
    assert_status(rp_vehicle_sync_window(y->vehicle, (rp_rect){0, 0, 1, 1}, y->floor.cells, 1),
                  RP_INVALID_ARGUMENT);
    assert_names(rp_vehicle_error(y->vehicle), "no costmap");
    reset_vehicle(y);
    assert_ok(rp_vehicle_set_footprint(y->vehicle, y->def.footprint = FORKED));
    assert_drives(y, WEST, EAST);
}

static void a_null_vehicle_is_refused_or_ignored(void **state) {
    yard *y = *state;
    begin_journey(y);
    assert_status(rp_vehicle_plan(nullptr, WEST, EAST, &y->path), RP_INVALID_ARGUMENT);
    assert_true(y->path.count == 0 && !y->path.safe);
    assert_status(rp_vehicle_plan_any_yaw(nullptr, WEST, EAST, &y->path), RP_INVALID_ARGUMENT);
    assert_status(rp_vehicle_sync(nullptr, &y->floor.map), RP_INVALID_ARGUMENT);
    assert_status(rp_vehicle_sync_window(nullptr, (rp_rect){0, 0, 1, 1}, y->floor.cells, 1),
                  RP_INVALID_ARGUMENT);
    assert_status(rp_vehicle_set_footprint(nullptr, CART), RP_INVALID_ARGUMENT);
    assert_names(rp_vehicle_error(nullptr), "null");
    assert_null(rp_vehicle_grid(nullptr));
    rp_vehicle_set_budget(nullptr, (rp_budget){});
    rp_vehicle_reset(nullptr);
    rp_vehicle_destroy(nullptr);
}

int main() {
    const struct CMUnitTest tests[] = {
        VEHICLE_TEST(the_defaults_are_as_stated_and_lack_only_a_footprint),
        VEHICLE_TEST(each_bad_setting_is_refused_by_name),
        VEHICLE_TEST(each_setting_works_at_its_least_and_at_the_most_that_is_taken),
        VEHICLE_TEST(settings_of_inflation_are_not_read_for_a_map_that_has_it),
        VEHICLE_TEST(each_bad_footprint_is_refused_when_made_and_when_set),
        VEHICLE_TEST(odd_footprints_that_are_sound_are_driven),
        VEHICLE_TEST(each_bad_costmap_is_refused_and_the_last_one_stays),
        VEHICLE_TEST(each_bad_window_is_refused_and_none_of_it_is_taken),
        VEHICLE_TEST(each_bad_pose_is_refused_with_no_path),
        VEHICLE_TEST(a_yaw_may_be_many_turns_round),
        VEHICLE_TEST(a_goal_too_far_for_a_search_is_refused_before_the_grid_grows),
        VEHICLE_TEST(a_goal_that_no_grid_could_reach_is_too_large),
        VEHICLE_TEST(nothing_is_planned_before_there_is_a_map),
        VEHICLE_TEST(a_null_vehicle_is_refused_or_ignored),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
