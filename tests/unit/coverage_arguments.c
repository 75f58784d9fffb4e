/* What a coverage refuses. Each refusal names its cause, and changes nothing. */
#include <stddef.h>
#include <string.h>

#include "support/cleaner.h"

static void assert_names(const char *text, const char *cause) {
    if (!text || !strstr(text, cause)) fail_msg("\"%s\" lacks \"%s\"", text ? text : "", cause);
}

static void assert_def_refused(cleaner *c, const rp_coverage_def *def, const char *cause) {
    assert_names(rp_coverage_def_error(def), cause);
    rp_coverage *made = (rp_coverage *)c;
    assert_status(rp_coverage_create(def, &made), RP_INVALID_ARGUMENT);
    assert_null(made);
    assert_int_equal(c->accounts.allocations, 0);
}

#define SETTING(name) offsetof(rp_coverage_def, name)

static void bad_settings_are_named(void **state) {
    cleaner *c = *state;
    static const struct {
        size_t offset;
        double value;
        const char *cause;
    } cases[] = {{SETTING(radius), NAN, "state the robot's radius"},
                 {SETTING(radius), 0, "radius"},
                 {SETTING(wall_gap), -0.001, "wall_gap"},
                 {SETTING(radius), INFINITY, "radius"},
                 {SETTING(tool_width), 0, "tool's width"},
                 {SETTING(tool_width), 0.35, "wider than the body"},
                 {SETTING(overlap), -0.01, "overlap"},
                 {SETTING(overlap), 0.18, "overlap"},
                 {SETTING(overlap), NAN, "overlap"},
                 {SETTING(thoroughness), 0.49, "thoroughness"},
                 {SETTING(thoroughness), 99, "thoroughness"},
                 {SETTING(approach.length), -1, "approach's length"},
                 {SETTING(approach.contact), 0.1, "contact"},
                 {SETTING(range_margin), -1, "range_margin"},
                 {SETTING(range_reserve), INFINITY, "range_reserve"},
                 {SETTING(horizon), 0, "horizon"},
                 {SETTING(spacing), -1, "spacing"},
                 {SETTING(arrival_distance), NAN, "arrival_distance"},
                 {SETTING(longest_step), 0, "longest_step"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rp_coverage_def def = c->def;
        memcpy((char *)&def + cases[i].offset, &cases[i].value, sizeof(double));
        assert_def_refused(c, &def, cases[i].cause);
    }
    rp_coverage_def def = c->def;
    def.lethal_occupancy = 0;
    assert_def_refused(c, &def, "lethal_occupancy");
    def = c->def;
    def.allocator.release = nullptr;
    assert_def_refused(c, &def, "allocator");
    assert_def_refused(c, nullptr, "null");
    assert_status(rp_coverage_create(&c->def, nullptr), RP_INVALID_ARGUMENT);
}

static void limits_that_have_been_through_a_float_are_accepted(void **state) {
    rp_coverage_def def = ((cleaner *)*state)->def;
    def.radius = 0.15;
    def.tool_width = 0.3F;
    assert_null(rp_coverage_def_error(&def));
    def.tool_width = 0.3;
    def.overlap = 0.15F;
    assert_null(rp_coverage_def_error(&def));
}

static void bad_zones_are_named(void **state) {
    cleaner *c = *state;
    static rp_pose corners[RP_MAX_ZONE_CORNERS];
    c->def.zone_count = 2;
    assert_def_refused(c, &c->def, "zones are null");
    rp_coverage_zone zones[] = {{corners, 3, false}, {corners, 2, true}};
    c->def.zones = zones;
    assert_def_refused(c, &c->def, "fewer than 3");
    zones[1] = (rp_coverage_zone){nullptr, 3, true};
    assert_def_refused(c, &c->def, "fewer than 3");
    zones[1] = (rp_coverage_zone){corners, RP_MAX_ZONE_CORNERS - 2, true};
    assert_def_refused(c, &c->def, "over 4096");
    zones[1].count = SIZE_MAX;
    assert_def_refused(c, &c->def, "over 4096");
    zones[1].count = RP_MAX_ZONE_CORNERS - 3;
    corners[7].x = NAN;
    assert_def_refused(c, &c->def, "NaN");
    corners[7] = (rp_pose){0, -2e9, 0};
    assert_def_refused(c, &c->def, "1e9 metres");
    corners[7] = (rp_pose){0, 0, NAN};
    assert_null(rp_coverage_def_error(&c->def));
}

static void phases_have_names(void **) {
    assert_string_equal(rp_coverage_phase_name(RP_CLEANING), "cleaning");
    assert_string_equal(rp_coverage_phase_name(RP_RETURNING), "returning");
    assert_string_equal(rp_coverage_phase_name(RP_CHARGING), "charging");
    assert_string_equal(rp_coverage_phase_name(RP_FINISHED), "finished");
    rp_coverage_phase past = RP_FINISHED;
    assert_null(rp_coverage_phase_name(++past));
}

static void a_null_coverage_is_refused(void **state) {
    cleaner *c = *state;
    rp_coverage_areas areas = {1, 1, 1};
    c->path.count = 1;
    assert_status(rp_coverage_sync(nullptr, &c->floor.map), RP_INVALID_ARGUMENT);
    assert_status(rp_coverage_plan(nullptr, c->dock, c->dock, 1, &c->path), RP_INVALID_ARGUMENT);
    assert_int_equal(c->path.count, 0);
    assert_status(rp_coverage_route(nullptr, nullptr), RP_INVALID_ARGUMENT);
    assert_status(rp_coverage_read(nullptr, &areas, nullptr, 0), RP_INVALID_ARGUMENT);
    assert_true(areas.covered == 0);
    assert_status(rp_coverage_restore(nullptr, &c->floor.map), RP_INVALID_ARGUMENT);
    rp_coverage_resume(nullptr);
    rp_coverage_set_budget(nullptr, (rp_budget){});
    rp_coverage_destroy(nullptr);
    assert_names(rp_coverage_error(nullptr), "null");
}

#define assert_refused(c, call, status, cause)                                                     \
    do {                                                                                           \
        assert_status(call, status);                                                               \
        assert_names(rp_coverage_error((c)->coverage), cause);                                     \
    } while (0)
#define assert_invalid(c, call, cause) assert_refused(c, call, RP_INVALID_ARGUMENT, cause)

static void calls_out_of_order_are_named(void **state) {
    cleaner *c = *state;
    rp_coverage_areas areas;
    assert_ok(rp_coverage_create(&c->def, &c->coverage));
    rp_coverage *const it = c->coverage;
    assert_string_equal(rp_coverage_error(it), rp_status_text(RP_OK));
    assert_invalid(c, rp_coverage_plan(it, c->dock, c->dock, 1, &c->path), "no costmap");
    assert_invalid(c, rp_coverage_route(it, &c->path), "no costmap");
    assert_invalid(c, rp_coverage_read(it, &areas, nullptr, 0), "no costmap");
    assert_invalid(c, rp_coverage_restore(it, &c->floor.map), "no costmap");
    assert_ok(rp_coverage_sync(it, &c->floor.map));
    assert_invalid(c, rp_coverage_route(it, &c->path), "no cycle");

    /* The robot has not been anywhere. */
    assert_ok(rp_coverage_read(it, &areas, nullptr, 0));
    assert_between(areas.unreachable, 11.999, 12.001);
    assert_string_equal(rp_coverage_error(it), rp_status_text(RP_OK));
}

static void refuse_maps(cleaner *c, rp_status (*take)(rp_coverage *, const rp_costmap *)) {
    rp_costmap map = c->floor.map;
    assert_invalid(c, take(c->coverage, nullptr), "null");
    map.data = nullptr;
    assert_invalid(c, take(c->coverage, &map), "data");
    map = c->floor.map;
    map.width = 0;
    assert_invalid(c, take(c->coverage, &map), "width");
    map.width = map.height = INT32_MAX;
    assert_refused(c, take(c->coverage, &map), RP_TOO_LARGE, "costmap");
    map = c->floor.map;
    map.resolution = NAN;
    assert_invalid(c, take(c->coverage, &map), "resolution");
    map = c->floor.map;
    map.origin.yaw = INFINITY;
    assert_invalid(c, take(c->coverage, &map), "origin");
}

static void refuse_everything(cleaner *c) {
    rp_coverage *const it = c->coverage;
    refuse_maps(c, rp_coverage_sync);
    refuse_maps(c, rp_coverage_restore);
    rp_costmap map = c->floor.map;
    map.resolution = 0.35;
    assert_invalid(c, rp_coverage_sync(it, &map), "wider than the tool");
    map.resolution = 0.001;
    assert_refused(c, rp_coverage_sync(it, &map), RP_TOO_LARGE, "radius");

    rp_coverage_path path;
    const rp_pose lost = {1, 1, NAN}, outside = {-0.1, 1, 0};
    assert_invalid(c, rp_coverage_plan(it, c->pose, c->dock, 0, nullptr), "path");
    assert_invalid(c, rp_coverage_plan(it, lost, c->dock, 0, &path), "robot's pose");
    assert_invalid(c, rp_coverage_plan(it, c->pose, lost, 0, &path), "dock's pose");
    assert_invalid(c, rp_coverage_plan(it, c->pose, c->dock, -1, &path), "range");
    assert_invalid(c, rp_coverage_plan(it, c->pose, c->dock, NAN, &path), "range");
    assert_refused(c, rp_coverage_plan(it, outside, c->dock, 0, &path), RP_START_OUTSIDE, "start");
    assert_refused(c, rp_coverage_plan(it, c->pose, outside, 0, &path), RP_GOAL_OUTSIDE, "goal");
    assert_int_equal(path.count, 0);
    assert_invalid(c, rp_coverage_route(it, nullptr), "path");

    rp_coverage_areas areas;
    uint8_t states[1] = {9};
    assert_invalid(c, rp_coverage_read(it, nullptr, nullptr, 0), "areas");
    assert_invalid(c, rp_coverage_read(it, &areas, states, sizeof states), "less room");
    assert_int_equal(states[0], 9);
}

static void refusals_change_nothing_of_a_job(void **state) {
    cleaner *c = *state;
    resize_floor(c, 2, 2);
    start_on(c, &c->floor.map);
    run_until(c, RP_FINISHED);
    const double driven = c->driven, covered = read_areas(c).covered;

    start_on(c, &c->floor.map);
    do refuse_everything(c);
    while (run_cycle(c) != RP_FINISHED);
    assert_true(c->driven == driven && read_areas(c).covered == covered);
}

static void a_route_from_off_the_new_map_is_refused(void **state) {
    cleaner *c = *state;
    start_on(c, &c->floor.map);
    assert_ok(plan_cycle(c));
    c->floor.map.origin.x = 2;
    assert_ok(rp_coverage_sync(c->coverage, c->map));
    assert_refused(c, rp_coverage_route(c->coverage, &c->path), RP_START_OUTSIDE, "start");
}

int main() {
    const struct CMUnitTest tests[] = {
        CLEANER_TEST(bad_settings_are_named),
        CLEANER_TEST(limits_that_have_been_through_a_float_are_accepted),
        CLEANER_TEST(bad_zones_are_named),
        cmocka_unit_test(phases_have_names),
        CLEANER_TEST(a_null_coverage_is_refused),
        CLEANER_TEST(calls_out_of_order_are_named),
        CLEANER_TEST(refusals_change_nothing_of_a_job),
        CLEANER_TEST(a_route_from_off_the_new_map_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
