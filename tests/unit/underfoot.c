/* What a vehicle and a controller make of obstacles that the map shows under the body. */
#include "support/test_drive.h"
#include "support/vehicle_yard.h"

static const rp_pose HOME = {2, 3, 0}, AWAY = {6, 3, 0};

/* The cell that has this corner. */
static void draw_cell(floor_plan *floor, double x, double y, uint8_t value) {
    paint_box(floor, x, y, x + 0.05, y + 0.05, value);
}

/* What a lidar on a cart at home has not seen. */
static void draw_blind_spot(floor_plan *floor) {
    paint_box(floor, 1.5, 2.7, 2.5, 3.3, RP_COST_UNKNOWN);
}

static void a_vehicle_drives_off_a_speck_or_a_blind_spot(void **state) {
    yard *y = *state;
    for (int blind = 0; blind < 2; blind++) {
        y->def.unknown = blind ? RP_UNKNOWN_BLOCKED : RP_UNKNOWN_DEAR;
        make_vehicle(y, CART, 0.5, false);
        if (blind) draw_blind_spot(&y->floor);
        draw_cell(&y->floor, 2.2, 3.05, RP_COST_LETHAL);
        assert_drives(y, HOME, AWAY);
        assert_between(y->path.length, 4, 4.01);
        while (!y->path.arrived) {
            assert_ok(plan_drive(y, pose_ahead(y, 1), AWAY));
            assert_false(y->path.changed);
            assert_int_equal(y->path.escaping, 0);
        }
        assert_status(plan_drive(y, AWAY, HOME), RP_GOAL_BLOCKED);
    }
}

static void two_cells_that_touch_are_no_speck(void **state) {
    yard *y = *state;
    draw_cell(&y->floor, 2, 3, RP_COST_LETHAL);
    assert_drives(y, HOME, AWAY);
    draw_cell(&y->floor, 2.05, 3.05, RP_COST_LETHAL);
    assert_status(plan_drive(y, HOME, AWAY), RP_START_BLOCKED);
    draw_cell(&y->floor, 2, 3, RP_COST_FREE);
    assert_drives(y, HOME, AWAY);
}

static void a_post_that_a_vehicle_has_run_into_is_no_speck(void **state) {
    yard *y = *state;
    draw_cell(&y->floor, 2.6, 3, RP_COST_LETHAL);
    assert_drives(y, HOME, AWAY);
    assert_status(plan_drive(y, (rp_pose){2.3, 3, 0}, AWAY), RP_START_BLOCKED);
    assert_status(plan_drive(y, (rp_pose){2.3, 3, 0}, AWAY), RP_START_BLOCKED);
}

/* The map moves so far that the body's cells are new ones, which are unknown as the old were. */
static void a_map_that_moves_takes_no_blind_spot_with_it(void **state) {
    yard *y = *state;
    y->def.unknown = RP_UNKNOWN_BLOCKED;
    remake_vehicle(y);
    draw_blind_spot(&y->floor);
    assert_drives(y, HOME, AWAY);
    y->floor.map.origin.x = -4;
    paint_box(&y->floor, 5.5, 2.7, 6.5, 3.3, RP_COST_UNKNOWN);
    assert_status(plan_drive(y, HOME, (rp_pose){-2, 3, 0}), RP_GOAL_BLOCKED);
    assert_drives(y, HOME, (rp_pose){4, 3, 0});
}

static void what_lies_off_the_map_is_no_blind_spot(void **state) {
    yard *y = *state;
    y->def.unknown = RP_UNKNOWN_BLOCKED;
    y->def.beyond_edge = 5;
    remake_vehicle(y);
    assert_status(plan_drive(y, (rp_pose){0.1, 3, 0}, AWAY), RP_START_BLOCKED);
}

static void a_controller_drives_off_a_speck_or_a_blind_spot(void **state) {
    test_drive *d = *state;
    d->def.footprint = CART;
    for (int i = 0; i < 4; i++) {
        clear_floor(&d->floor, RP_COST_FREE);
        if (i % 2) draw_blind_spot(&d->floor);
        draw_cell(&d->floor, 2.2, 3.05, RP_COST_LETHAL);
        d->window = i / 2 ? 3.5 : 0;
        drive_start(d, HOME);
        drive_add_leg(d, 2, 0);
        drive_home(d, 3.5);
    }
}

static void specks_that_come_and_go_under_it_do_not_slow_it(void **state) {
    test_drive *d = *state;
    d->def.footprint = CART;
    drive_start(d, HOME);
    drive_add_leg(d, 4, 0);
    while (!d->command.arrived) {
        clear_floor(&d->floor, RP_COST_FREE);
        draw_cell(&d->floor, d->pose.x + 0.11, 3.1, RP_COST_LETHAL);
        assert_ok(drive_cycle(d));
    }
    assert_between(d->log.seconds, 5, 5.4);
}

static void a_blind_spot_is_no_way_into_unknown_space(void **state) {
    test_drive *d = *state;
    d->def.footprint = CART;
    d->may_be_unsafe = true;
    paint_box(&d->floor, 1.5, 0, 10, 6, RP_COST_UNKNOWN);
    drive_start(d, HOME);
    drive_add_leg(d, 2, 0);
    drive_for(d, 3);
    assert_between(metres_apart(d->pose, HOME), 0, 0.001);
}

static void a_post_that_it_could_not_stop_for_is_driven_no_further_into(void **state) {
    test_drive *d = *state;
    d->def.footprint = CART;
    d->may_be_unsafe = true;
    drive_start(d, HOME);
    drive_add_leg(d, 6, 0);
    drive_for(d, 1.5);
    const double nose = d->pose.x + 0.5;
    draw_cell(&d->floor, nose + 0.11, 3, RP_COST_LETHAL);
    drive_for(d, 3);
    assert_status(d->status, RP_START_BLOCKED);
    assert_between(d->pose.x + 0.5 - nose, 0.44, 0.46);
}

int main() {
    const struct CMUnitTest tests[] = {
        VEHICLE_TEST(a_vehicle_drives_off_a_speck_or_a_blind_spot),
        VEHICLE_TEST(two_cells_that_touch_are_no_speck),
        VEHICLE_TEST(a_post_that_a_vehicle_has_run_into_is_no_speck),
        VEHICLE_TEST(a_map_that_moves_takes_no_blind_spot_with_it),
        VEHICLE_TEST(what_lies_off_the_map_is_no_blind_spot),
        DRIVE_TEST(a_controller_drives_off_a_speck_or_a_blind_spot),
        DRIVE_TEST(specks_that_come_and_go_under_it_do_not_slow_it),
        DRIVE_TEST(a_blind_spot_is_no_way_into_unknown_space),
        DRIVE_TEST(a_post_that_it_could_not_stop_for_is_driven_no_further_into),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
