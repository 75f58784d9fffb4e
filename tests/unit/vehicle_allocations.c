/* A vehicle's memory. Each allocation of a job fails in turn: the call says so, nothing leaks, and
 * a second try is right. */
#include "support/vehicle_yard.h"

constexpr rp_pose WEST = {1.5, 3, 0};
constexpr rp_pose EAST = {8.5, 3, 0};

static bool has_failed(const yard *y) {
    return y->accounts.fail_at > 0 && y->accounts.allocations >= y->accounts.fail_at;
}

/* A call runs out of memory exactly when the allocation that fails is one of its own. */
#define assert_at_second_try(y, call, expected)                                                    \
    do {                                                                                           \
        const bool had_failed_ = has_failed(y);                                                    \
        rp_status status_ = (call);                                                                \
        if (has_failed(y) && !had_failed_) {                                                       \
            assert_status(status_, RP_OUT_OF_MEMORY);                                              \
            if ((y)->vehicle)                                                                      \
                assert_string_equal(rp_vehicle_error((y)->vehicle), rp_status_text(status_));      \
            status_ = (call);                                                                      \
        }                                                                                          \
        assert_status(status_, expected);                                                          \
    } while (0)

static rp_status plan_to_the_end(yard *y, rp_pose pose, rp_pose goal) {
    rp_status status = RP_PENDING;
    for (int32_t calls = 0; calls < 1000 && status == RP_PENDING; calls++)
        status = plan_unsynced(y, pose, goal);
    return status;
}

static void run_cycle(yard *y, rp_pose pose, rp_pose goal, rp_status expected) {
    assert_at_second_try(y, rp_vehicle_sync(y->vehicle, &y->floor.map), RP_OK);
    assert_at_second_try(y, plan_to_the_end(y, pose, goal), expected);
}

static void fail_each_allocation(yard *y, void (*job)(yard *)) {
    for (size_t fail_at = 1;; fail_at++) {
        rp_vehicle_destroy(y->vehicle);
        y->vehicle = nullptr;
        assert_int_equal(y->accounts.held, 0);
        y->accounts = (ledger){.fail_at = fail_at};
        y->last.count = 0;
        y->def.footprint = FORKED;
        refloor(y, 10, 6, 0.2, (rp_pose){});
        assert_at_second_try(y, rp_vehicle_create(&y->def, &y->vehicle), RP_OK);
        job(y);
        if (has_failed(y)) continue;
        assert_true(fail_at > 10);
        return;
    }
}

static void find_first_path(yard *y) {
    paint_box(&y->floor, 4.8, 0, 5.2, 4, RP_COST_LETHAL);
    run_cycle(y, WEST, EAST, RP_OK);
    if (y->noted.count == 0) y->noted = y->last;
    assert_drive_is(y, &y->noted);
}

static void a_first_path_is_the_same_at_the_second_try(void **state) {
    yard *y = *state;
    y->def.turning_radius = 0.8;
    fail_each_allocation(y, find_first_path);
}

static void mend_and_go_round(yard *y) {
    rp_vehicle_set_budget(y->vehicle, (rp_budget){.work = 40});
    run_cycle(y, WEST, EAST, RP_OK);
    paint_disc(&y->floor, 5, 3.4, 0.2, RP_COST_LETHAL);
    run_cycle(y, WEST, EAST, RP_OK);
    paint_box(&y->floor, 4.8, 0, 5.2, 6, RP_COST_LETHAL);
    run_cycle(y, WEST, EAST, RP_NO_PATH);
    paint_box(&y->floor, 4.8, 0, 5.2, 3, RP_COST_FREE);
    run_cycle(y, WEST, EAST, RP_OK);
    paint_box(&y->floor, 9.4, 0, 10, 6, RP_COST_LETHAL);
    run_cycle(y, WEST, EAST, RP_NEAR_GOAL);
}

static void mends_and_detours_under_a_budget_survive(void **state) {
    yard *y = *state;
    y->def.goal_tolerance = 1;
    y->def.spacing = 0.2;
    fail_each_allocation(y, mend_and_go_round);
}

static void change_body_and_map(yard *y) {
    run_cycle(y, WEST, EAST, RP_OK);
    const rp_footprint loaded = {FORKLIFT.vertices, FORKLIFT.count, 0.3};
    assert_at_second_try(y, rp_vehicle_set_footprint(y->vehicle, loaded), RP_OK);
    y->def.footprint = loaded;
    refloor(y, 11, 7, 0.2, (rp_pose){-0.4, -0.4, 0});
    paint_disc(&y->floor, 6, 5, 0.3, RP_COST_LETHAL);
    run_cycle(y, WEST, EAST, RP_OK);
    y->floor.map.origin.x += 0.6;
    run_cycle(y, WEST, (rp_pose){12, 3, 0}, RP_OK);
}

static void a_new_body_and_a_map_that_grows_survive(void **state) {
    yard *y = *state;
    y->def.beyond_edge = 20;
    y->def.spacing = 0.2;
    fail_each_allocation(y, change_body_and_map);
}

/* The caller gives up on the new body, where the test above tries again. */
static void keep_the_body_that_it_had(yard *y) {
    paint_box(&y->floor, 4.8, 0, 5.2, 2.4, RP_COST_LETHAL);
    paint_box(&y->floor, 4.8, 3.6, 5.2, 6, RP_COST_LETHAL);
    run_cycle(y, WEST, EAST, RP_OK);
    const rp_footprint wide = {FORKED.vertices, FORKED.count, 0.4};
    const bool taken = rp_vehicle_set_footprint(y->vehicle, wide) == RP_OK;
    if (taken) y->def.footprint = wide;
    reset_vehicle(y);
    assert_at_second_try(y, plan_unsynced(y, WEST, EAST), taken ? RP_NO_PATH : RP_OK);
}

static void a_body_that_could_not_be_set_leaves_the_last_one(void **state) {
    fail_each_allocation(*state, keep_the_body_that_it_had);
}

static void following_a_path_and_planning_it_again_allocate_nothing(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 4.8, 0, 5.2, 4, RP_COST_LETHAL);
    make_vehicle(y, FORKLIFT, 0.8, true);
    size_t allocations = 0;
    /* Arrays that take turns have all grown after a few journeys. */
    for (int32_t journey = 0; journey < 5; journey++) {
        allocations = y->accounts.allocations;
        reset_vehicle(y);
        assert_drives(y, WEST, EAST);
        for (int32_t call = 0; call < 10; call++) assert_drives(y, pose_ahead(y, 15), EAST);
    }
    assert_int_equal(y->accounts.allocations, allocations);
}

static void a_map_takes_about_the_stated_bytes_a_cell(void **state) {
    yard *y = *state;
    refloor(y, 40, 40, 0.05, (rp_pose){});
    const double cells = (double)y->floor.map.width * y->floor.map.height;
    assert_ok(rp_vehicle_sync(y->vehicle, &y->floor.map));
    assert_between((double)y->accounts.held / cells, 1, 5.5);
    y->floor.map.origin.x += 1;
    assert_ok(rp_vehicle_sync(y->vehicle, &y->floor.map));
    assert_between((double)y->accounts.held / cells, 1, 8.8);
}

int main() {
    const struct CMUnitTest tests[] = {
        VEHICLE_TEST(a_first_path_is_the_same_at_the_second_try),
        VEHICLE_TEST(mends_and_detours_under_a_budget_survive),
        VEHICLE_TEST(a_new_body_and_a_map_that_grows_survive),
        VEHICLE_TEST(a_body_that_could_not_be_set_leaves_the_last_one),
        VEHICLE_TEST(following_a_path_and_planning_it_again_allocate_nothing),
        VEHICLE_TEST(a_map_takes_about_the_stated_bytes_a_cell),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
