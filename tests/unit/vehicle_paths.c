/* A vehicle's first path on a still map: what it finds, what it costs and what it refuses. */
#include <math.h>

#include "support/vehicle_yard.h"

constexpr uint8_t WALL = RP_COST_LETHAL;
constexpr rp_pose WEST = {1.5, 3, 0};
constexpr rp_pose EAST = {8.5, 3, 0};

/* From x = 4.9 to 5.1. */
static void draw_wall_with_door(yard *y, double low, double high) {
    paint_box(&y->floor, 4.9, 0, 5.1, 6, WALL);
    paint_box(&y->floor, 4.9, low, 5.1, high, RP_COST_FREE);
}

/* East along y = 1.5, and then north along x = 5. */
static void draw_bend(yard *y, double width) {
    refloor(y, 7, 7, 0.05, (rp_pose){});
    clear_floor(&y->floor, WALL);
    paint_box(&y->floor, 0.2, 1.5 - width / 2, 5 + width / 2, 1.5 + width / 2, RP_COST_FREE);
    paint_box(&y->floor, 5 - width / 2, 1.5, 5 + width / 2, 6.8, RP_COST_FREE);
}

constexpr rp_pose BEFORE_BEND = {1, 1.5, 0};
constexpr rp_pose AFTER_BEND = {5, 5.4, QUARTER_TURN};

static double least_clearance(const yard *y) {
    double least = 2;
    for (size_t i = 0; i < y->path.count; i++)
        least = body_clearance(&y->floor, y->def.footprint, y->path.poses[i], least);
    return least;
}

/* The checker itself */

static void the_checker_measures_known_gaps(void **state) {
    yard *y = *state;
    refloor(y, 6, 4, 0.05, (rp_pose){1, 2, 0.7});
    const floor_plan *const f = &y->floor;
    paint_box(&y->floor, 3, 1.95, 3.1, 2.05, WALL);
    assert_between(body_clearance(f, FORKLIFT, on_floor(f, 1.5, 2, 0), 5), 0.4999, 0.5001);
    assert_between(body_clearance(f, FORKLIFT, on_floor(f, 0.3, 2, 0), 5), 0.0999, 0.1001);
    assert_between(body_clearance(f, FORKED, on_floor(f, 2.3, 2, 0), 5), 0.1799, 0.1801);
    assert_between(body_clearance(f, (rp_footprint){.radius = 0.4}, on_floor(f, 2.7, 2.45, 0), 5),
                   0.0999, 0.1001);
    assert_false(body_is_clear(f, FORKLIFT, on_floor(f, 2.3, 2, 0)));
    assert_true(arc_is_clear(f, FORKED, on_floor(f, 1, 2, 0), 1.69, 0));
    assert_false(arc_is_clear(f, FORKED, on_floor(f, 1, 2, 0), 1.71, 0));
    /* A corner of the body reaches 1.0595 m. */
    assert_true(arc_is_clear(f, FORKLIFT, on_floor(f, 1.94, 2, -1.5), 0, 3));
    assert_false(arc_is_clear(f, FORKLIFT, on_floor(f, 1.942, 2, -1.5), 0, 3));
}

static void the_checker_finds_fault_with_a_path_that_is_not_for_this_vehicle(void **state) {
    yard *y = *state;
    make_vehicle(y, CART, 1, true);
    const errand asked = {{6, 2, 0}, {4, 3, -1}, false};
    assert_drives(y, asked.pose, asked.goal);
    for (int32_t i = 0; i < 4; i++) {
        rp_vehicle_def other = y->def;
        if (i == 0) other.reverses = false;
        if (i == 1) other.turning_radius = 5;
        if (i == 2) other.spacing = 0.01;
        if (i == 3) other.footprint.radius = 2;
        assert_non_null(drive_fault(&y->floor, &other, asked, RP_OK, &y->path));
    }
    assert_non_null(
        drive_fault(&y->floor, &y->def, (errand){asked.pose, EAST, false}, RP_OK, &y->path));
    y->path.poses = y->last.poses;
    y->last.poses[5].y += 0.001;
    assert_non_null(drive_fault(&y->floor, &y->def, asked, RP_OK, &y->path));
}

/* Tight places */

static void a_rear_axle_swings_its_body_clear_round_a_bend(void **state) {
    yard *y = *state;
    draw_bend(y, 1.3);
    for (int32_t i = 0; i < 6; i++) {
        make_vehicle(y, FORKLIFT, 0.4 * (i % 3), i >= 3);
        assert_drives(y, BEFORE_BEND, AFTER_BEND);
        assert_int_equal(tally_drive(&y->path).cusps, 0);
    }
}

static void a_turn_on_the_spot_goes_the_way_that_is_clear(void **state) {
    yard *y = *state;
    for (int32_t side = -1; side <= 1; side += 2) {
        clear_floor(&y->floor, WALL);
        paint_disc(&y->floor, 5, 3, 1.2, RP_COST_FREE);
        paint_box(&y->floor, 4.9, 3 + 0.7 * side, 5.1, 3 + 1.5 * side, WALL);
        make_vehicle(y, FORKLIFT, 0, false);
        assert_drives(y, (rp_pose){5, 3, 0}, (rp_pose){5, 3, 2.8 * side});
        assert_between(tally_drive(&y->path).turned, 2 * HALF_TURN - 2.8 - 1e-6, 4);
    }
}

static void a_vehicle_leaves_a_corridor_to_turn_round(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 0, 0, 6, 2.5, WALL);
    paint_box(&y->floor, 0, 3.5, 6, 6, WALL);
    make_vehicle(y, FORKLIFT, 0, false);
    assert_drives(y, (rp_pose){3, 3, 0}, (rp_pose){3, 3, HALF_TURN});
    assert_between(crossing_of(y, 5.5), 2.5, 3.5);
}

static void an_aisle_a_little_wider_than_the_body_is_driven_at_any_slant(void **state) {
    yard *y = *state;
    refloor(y, 11, 11, 0.05, (rp_pose){});
    static const double degrees[] = {7, 10, 19, 33, 225};
    for (size_t i = 0; i < sizeof degrees / sizeof *degrees; i++) {
        const rp_pose middle = {5.5, 5.5, degrees[i] * HALF_TURN / 180};
        const rp_pose in = pose_after(middle, -3.4, 0), out = pose_after(middle, 3.2, 0);
        clear_floor(&y->floor, WALL);
        paint_disc(&y->floor, in.x, in.y, 1.8, RP_COST_FREE);
        paint_disc(&y->floor, out.x, out.y, 1.8, RP_COST_FREE);
        /* The corners of cells take up to 3.5 cm of the 6 on each side. */
        draw_wall(&y->floor, in.x, in.y, out.x, out.y, 0.82, RP_COST_FREE);
        assert_true(arc_is_clear(&y->floor, FORKLIFT, in, 6.6, 0));
        for (int32_t kind = 0; kind < 3; kind++) {
            make_vehicle(y, FORKLIFT, kind == 0 ? 0 : 0.8, kind == 2);
            /* Neither end is in line with the aisle. */
            assert_drives(y, pose_after(pose_after(in, 0, 0.5), -0.4, 0),
                          pose_after(out, 0.5, 0.6));
            assert_between(y->path.length, 7, 9);
        }
    }
}

static void a_door_that_the_outer_circle_does_not_fit_is_passed(void **state) {
    yard *y = *state;
    draw_wall_with_door(y, 2.6, 3.4);
    for (int32_t i = 0; i < 4; i++) {
        make_vehicle(y, i & 1 ? FORKED : FORKLIFT, i & 2 ? 1 : 0, false);
        assert_drives(y, (rp_pose){1.5, 1, QUARTER_TURN}, (rp_pose){8.5, 5, 0});
    }
}

static void a_margin_round_the_polygon_is_kept(void **state) {
    yard *y = *state;
    draw_wall_with_door(y, 2.5, 3.5);
    make_vehicle(y, (rp_footprint){CART.vertices, CART.count, 0.15}, 0, false);
    assert_drives(y, (rp_pose){1.5, 1, 0}, EAST);
    make_vehicle(y, (rp_footprint){CART.vertices, CART.count, 0.21}, 0, false);
    assert_status(plan_drive(y, WEST, EAST), RP_NO_PATH);
}

static void that_margin_is_round_at_the_corners(void **state) {
    yard *y = *state;
    make_vehicle(y, (rp_footprint){CART.vertices, CART.count, 0.3}, 0, false);
    paint_box(&y->floor, EAST.x + 0.75, EAST.y + 0.55, 10, 6, WALL); /* 0.35 m from the corner */
    assert_drives(y, WEST, EAST);
}

static void forks_slide_round_a_post_and_back_off_it(void **state) {
    yard *y = *state;
    paint_disc(&y->floor, 7, 3, 0.12, WALL);
    const rp_pose away = {2, 1.5, 1}, engaged = {6.45, 3, 0};
    for (int32_t radius = 0; radius <= 1; radius++) {
        make_vehicle(y, FORKED, radius, true);
        assert_drives(y, away, engaged);
        assert_drives(y, engaged, (rp_pose){8.5, 5, 0});
        assert_true(y->path.reversing[y->path.count / 8]);
    }
    make_vehicle(y, FORKLIFT, 0, true);
    assert_status(plan_drive(y, away, engaged), RP_GOAL_BLOCKED);
}

static void the_axle_may_lie_outside_the_body(void **state) {
    yard *y = *state;
    static const rp_vertex clockwise[] = {{0.4, 0.3}, {1.2, 0.3}, {1.2, -0.3}, {0.4, -0.3}};
    draw_wall_with_door(y, 4, 5);
    paint_disc(&y->floor, WEST.x, WEST.y, 0.1, WALL);
    make_vehicle(y, (rp_footprint){clockwise, 4, 0}, 0.5, false);
    assert_drives(y, WEST, EAST);
}

static void a_car_parks_between_two_others(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 0, 0, 4, 0.9, WALL);
    paint_box(&y->floor, 6, 0, 10, 0.9, WALL);
    paint_box(&y->floor, 0, 3, 10, 6, WALL);
    const rp_pose lane = {2, 1.6, 0}, bay = {4.6, 0.5, 0};
    make_vehicle(y, FORKLIFT, 1, true);
    assert_drives(y, lane, bay);
    assert_in_range(tally_drive(&y->path).cusps, 1, 3);
    assert_drives(y, bay, (rp_pose){8, 1.6, 0});
    assert_in_range(tally_drive(&y->path).cusps, 0, 2);
}

static void a_car_turns_in_three_points_in_a_street(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 0, 2.6, 10, 6, WALL);
    const rp_pose pose = {5, 0.6, 0}, goal = {4, 2, HALF_TURN};
    make_vehicle(y, FORKLIFT, 1.2, true);
    assert_drives(y, pose, goal);
    assert_in_range(tally_drive(&y->path).cusps, 1, 2);
    assert_between(y->path.length, 1.2 * HALF_TURN, 7);
}

/* Free space */

static void the_goal_beside_the_start_facing_back_takes_no_needless_reversing(void **state) {
    yard *y = *state;
    y->def.steering_reserve = 0;
    refloor(y, 12, 12, 0.1, (rp_pose){-6, -6, 0});
    for (int32_t i = 0; i < 4; i++) {
        /* There is just room for half a circle, or the vehicle can spin. */
        make_vehicle(y, FORKLIFT, i & 1 ? 0.5 : 0, i & 2);
        assert_drives(y, (rp_pose){}, (rp_pose){0, 1, HALF_TURN});
        assert_between(tally_drive(&y->path).backwards, 0, 0);
        assert_between(y->path.length, 1 - 1e-6, QUARTER_TURN + 0.05);
    }
}

static void lengths_in_free_space_are_near_those_of_dubins(void **state) {
    yard *y = *state;
    y->def.steering_reserve = 0;
    refloor(y, 24, 24, 0.2, (rp_pose){-12, -12, 0});
    /* For a radius of 1. */
    const struct {
        rp_pose goal;
        double length;
    } cases[] = {
        {{4, 0, 0}, 4},
        {{1, 1, QUARTER_TURN}, QUARTER_TURN},
        {{0, -2, HALF_TURN}, HALF_TURN},
        {{0, 4, HALF_TURN}, HALF_TURN + 2},
        {{4, 4, QUARTER_TURN}, QUARTER_TURN + 3 * sqrt(2)},
        {{2, 2, 0}, HALF_TURN},                   /* left, then right */
        {{4, 2, 0}, HALF_TURN / 3 + 2 * sqrt(3)}, /* with their inner tangent between */
        {{-3, 0, 0}, 2 * HALF_TURN + 3},          /* a racetrack */
        {{0, 0, HALF_TURN}, 7 * HALF_TURN / 3},   /* three arcs */
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (int32_t half_metres = 1; half_metres <= 4; half_metres *= 2) {
            const double radius = half_metres / 2.0, least = radius * cases[i].length;
            const rp_pose goal = cases[i].goal;
            make_vehicle(y, CART, radius, false);
            assert_drives(y, (rp_pose){}, (rp_pose){radius * goal.x, radius * goal.y, goal.yaw});
            assert_between(y->path.length, least - 1e-6, 1.05 * least);
        }
}

/* The least radius of the answer's arcs. */
static double tightest_radius(const yard *y) {
    double least = INFINITY;
    for (size_t i = 1; i < y->path.count; i++) {
        const rp_pose a = y->path.poses[i - 1], b = y->path.poses[i];
        const double turn = fabs(yaw_change(a.yaw, b.yaw));
        if (turn > 1e-6) least = fmin(least, hypot(b.x - a.x, b.y - a.y) / (2 * sin(turn / 2)));
    }
    return least;
}

static void arcs_leave_steering_in_reserve_where_there_is_room(void **state) {
    yard *y = *state;
    refloor(y, 12, 12, 0.1, (rp_pose){-6, -6, 0});
    for (int32_t i = 0; i < 4; i++) {
        y->def.steering_reserve = 0.1 * i;
        make_vehicle(y, CART, 1, false);
        assert_drives(y, (rp_pose){}, (rp_pose){0, 0.5, HALF_TURN});
        assert_between(tightest_radius(y), 0.999 + 0.1 * i, 1.001 + 0.1 * i);
    }
}

static void the_reserve_is_given_up_in_a_bend_that_is_too_tight_for_it(void **state) {
    yard *y = *state;
    /* A band round half a circle, 4 cm wider than the disc on each side at the least. */
    clear_floor(&y->floor, WALL);
    paint_disc(&y->floor, 5, 3, 2.38, RP_COST_FREE);
    paint_disc(&y->floor, 5, 3, 1.62, WALL);
    make_vehicle(y, (rp_footprint){.radius = 0.3}, 1.95, false);
    assert_drives(y, (rp_pose){5, 1, 0}, (rp_pose){5, 5, HALF_TURN});
    assert_between(tightest_radius(y), 1.949, 2.001);
}

static void any_yaw_ends_as_it_comes(void **state) {
    yard *y = *state;
    y->def.steering_reserve = 0;
    y->any_yaw = true;
    make_vehicle(y, CART, 1, false);
    assert_drives(y, WEST, (rp_pose){8, 3, HALF_TURN});
    assert_between(y->path.length, 6.5 - 1e-6, 6.5 + 1e-6);
    /* A quarter of a circle, and 2 m. */
    assert_drives(y, (rp_pose){3, 1.5, 0}, (rp_pose){4, 4.5, NAN});
    assert_between(y->path.length, QUARTER_TURN + 2 - 1e-6, 1.05 * (QUARTER_TURN + 2));
}

static void any_yaw_finds_the_heading_that_fits(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 6, 4, 10, 6, WALL);
    paint_box(&y->floor, 7.6, 4, 8.4, 5.8, RP_COST_FREE);
    const rp_pose in_bay = {8, 5, 0};
    assert_status(plan_drive(y, WEST, in_bay), RP_GOAL_BLOCKED);
    y->any_yaw = true;
    assert_drives(y, WEST, in_bay);
    assert_between(end_of_drive(y).yaw, QUARTER_TURN - 0.25, QUARTER_TURN + 0.25);
    assert_status(plan_drive(y, WEST, (rp_pose){7, 5, 0}), RP_GOAL_BLOCKED);
}

static void a_disc_keeps_to_its_turning_radius(void **state) {
    yard *y = *state;
    draw_wall_with_door(y, 4, 4.7);
    make_vehicle(y, (rp_footprint){.radius = 0.3}, 0.9, false);
    assert_drives(y, (rp_pose){3, 3, HALF_TURN}, (rp_pose){7, 1, HALF_TURN});
    assert_between(tally_drive(&y->path).spun, 0, 0);
}

static void a_vehicle_at_its_goal_has_arrived(void **state) {
    yard *y = *state;
    make_vehicle(y, CART, 1, false);
    assert_drives(y, WEST, WEST);
    assert_true(y->path.arrived);
    assert_int_equal(y->path.count, 1);
    reset_vehicle(y);
    assert_ok(plan_drive(y, (rp_pose){5, 3.05, 0.05}, (rp_pose){5, 3, 4 * HALF_TURN}));
    assert_true(y->path.arrived);
    assert_between(y->path.length, 0, 0.1);
    reset_vehicle(y);
    assert_drives(y, (rp_pose){5, 3, 0.3}, (rp_pose){5, 3, 0});
    assert_false(y->path.arrived);
}

static void a_yaw_of_very_many_turns_is_the_heading_of_its_cosine(void **state) {
    assert_drives(*state, WEST, (rp_pose){EAST.x, EAST.y, 1e300});
}

static void poses_are_as_far_apart_as_asked(void **state) {
    yard *y = *state;
    static const double spacings[] = {0.001, 0.05, 0.4};
    for (size_t i = 0; i < 3; i++) {
        y->def.spacing = spacings[i];
        make_vehicle(y, CART, 1, false);
        assert_drives(y, WEST, (rp_pose){6, 4, 1});
        const double needed = y->path.length / spacings[i] + tally_drive(&y->path).turned / 0.1;
        assert_between((double)y->path.count, 2, 2 * needed);
    }
}

static void poses_are_at_least_a_hundredth_of_a_cell_apart(void **state) {
    yard *y = *state;
    refloor(y, 1e9, 1e9, 1e8, (rp_pose){});
    assert_ok(rp_vehicle_sync(y->vehicle, &y->floor.map));
    assert_ok(
        rp_vehicle_plan(y->vehicle, (rp_pose){2e8, 5e8, 0}, (rp_pose){7e8, 5e8, 0}, &y->path));
    assert_in_range(y->path.count, 500, 520);
}

static void the_same_goal_at_each_cycle_gives_the_same_path(void **state) {
    yard *y = *state;
    draw_wall_with_door(y, 4, 5);
    const rp_pose goal = {8, 1.5, HALF_TURN};
    for (int32_t i = 0; i < 4; i++) {
        make_vehicle(y, FORKLIFT, i & 1 ? 0.8 : 0, i & 2);
        assert_drives(y, (rp_pose){2, 2, -2}, goal);
        y->noted = y->last;
        for (size_t passed = 5; passed < y->noted.count; passed += 5) {
            assert_drives(y, y->noted.poses[passed], goal);
            assert_false(y->path.changed);
            assert_int_equal(y->path.count, y->noted.count - passed);
            assert_int_equal(poses_shared_at_end(y, &y->noted), y->path.count);
        }
    }
}

/* Costs */

static void turns_cost_as_stated(void **state) {
    yard *y = *state;
    y->def.steering_reserve = 0;
    refloor(y, 12, 12, 0.1, (rp_pose){-6, -6, 0});
    for (int32_t i = 0; i < 3; i++) {
        y->def.turn_cost = 0.2 * i;
        make_vehicle(y, CART, 1, false);
        assert_drives(y, (rp_pose){}, (rp_pose){0, 2, HALF_TURN});
        assert_between(y->path.cost / (HALF_TURN * (1 + y->def.turn_cost)), 0.999, 1.001);
        assert_drives(y, (rp_pose){}, (rp_pose){4, 0, 0});
        assert_between(y->path.cost, 3.999, 4.001);
    }
}

static void dear_turns_buy_a_straighter_route(void **state) {
    yard *y = *state;
    refloor(y, 14, 8, 0.1, (rp_pose){});
    /* A slalom, with an open lane beside it. */
    paint_box(&y->floor, 3.9, 4, 10.1, 4.2, WALL);
    for (int32_t i = 0; i < 4; i++)
        paint_box(&y->floor, 3.9 + 2 * i, i % 2 ? 0 : 1.6, 4.1 + 2 * i, i % 2 ? 2.1 : 4, WALL);
    y->def.inflation_distance = 0;
    double turned[2];
    for (int32_t dear = 0; dear < 2; dear++) {
        y->def.turn_cost = dear ? 10 : 0;
        make_vehicle(y, (rp_footprint){.radius = 0.3}, 0.4, false);
        assert_drives(y, (rp_pose){1, 1.4, 0.3}, (rp_pose){13, 1.4, -0.3});
        turned[dear] = tally_drive(&y->path).turned;
    }
    assert_between(turned[1], 0, turned[0] - 0.5);
}

static void reversing_costs_as_stated_and_gives_way_to_a_loop(void **state) {
    yard *y = *state;
    refloor(y, 12, 12, 0.1, (rp_pose){-6, -6, 0});
    for (int32_t cost = 1; cost <= 2; cost++) {
        y->def.reverse_cost = cost;
        make_vehicle(y, CART, 1, true);
        assert_drives(y, (rp_pose){}, (rp_pose){-3, 0, 0});
        assert_between(tally_drive(&y->path).backwards, 2.999, 3.001);
        assert_between(y->path.cost, 3 * cost - 0.001, 3 * cost + 0.001);
    }
    y->def.reverse_cost = 20;
    remake_vehicle(y);
    assert_drives(y, (rp_pose){}, (rp_pose){-3, 0, 0});
    assert_between(tally_drive(&y->path).backwards, 0, 0);
}

static void dear_stops_do_away_with_cusps_and_spins(void **state) {
    yard *y = *state;
    refloor(y, 12, 12, 0.1, (rp_pose){-6, -6, 0});
    y->def.reverse_cost = 1;
    for (int32_t i = 0; i < 4; i++) {
        const bool dear = i & 1, car = i & 2;
        y->def.stop_cost = dear ? 50 : 0;
        make_vehicle(y, CART, car ? 1 : 0, car);
        assert_drives(y, (rp_pose){}, (rp_pose){0, 0.5, HALF_TURN});
        const drive_tally tally = tally_drive(&y->path);
        assert_int_equal(tally.cusps > 0 || tally.spun > 0, !dear);
    }
}

static void inflation_keeps_the_body_away_from_a_post(void **state) {
    yard *y = *state;
    paint_disc(&y->floor, 5, 2.4, 0.2, WALL);
    y->def.inflation_distance = 0;
    make_vehicle(y, CART, 1, false);
    assert_drives(y, WEST, EAST);
    assert_between(y->path.length, 7 - 1e-6, 7.01);
    y->def.inflation_distance = 1;
    remake_vehicle(y);
    assert_drives(y, WEST, EAST);
    const double clearance = least_clearance(y), cost = y->path.cost;
    assert_between(clearance, 0.3, 1.2);
    y->def.cost_scaling = 30;
    remake_vehicle(y);
    assert_drives(y, WEST, EAST);
    assert_between(least_clearance(y), 0, clearance - 0.05);
    assert_between(y->path.cost, 7, cost);
}

static void costly_ground_is_driven_round(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 4, 0, 6, 3.5, 250);
    make_vehicle(y, CART, 1, false);
    assert_drives(y, WEST, EAST);
    assert_between(crossing_of(y, 5), 3.5, 5);
}

/* Refusals */

/* A unit is about a microsecond. */
static void assert_refused(yard *y, rp_pose pose, rp_pose goal, uint64_t most_work) {
    assert_status(plan_drive(y, pose, goal), RP_NO_PATH);
    assert_in_range(y->path.work, 0, most_work);
}

static void a_car_cannot_end_with_its_back_to_a_wall_unless_it_reverses(void **state) {
    yard *y = *state;
    const rp_pose nose_in = {8.9, 3, 0}, tail_in = {9.7, 3, HALF_TURN};
    make_vehicle(y, FORKLIFT, 1, false);
    assert_drives(y, WEST, nose_in);
    assert_refused(y, WEST, tail_in, 5'000);
    assert_refused(y, nose_in, WEST, 5'000);
    make_vehicle(y, FORKLIFT, 1, true);
    assert_drives(y, WEST, tail_in);
    assert_drives(y, nose_in, WEST);
}

static void a_bend_that_is_too_tight_is_refused(void **state) {
    yard *y = *state;
    draw_bend(y, 0.8);
    for (int32_t i = 0; i < 4; i++) {
        make_vehicle(y, FORKLIFT, i & 1, i & 2);
        assert_refused(y, BEFORE_BEND, AFTER_BEND, 100'000);
    }
}

static void a_sealed_room_is_refused_from_both_sides_with_little_work(void **state) {
    yard *y = *state;
    refloor(y, 30, 30, 0.1, (rp_pose){});
    paint_box(&y->floor, 20, 20, 25, 25, WALL);
    paint_box(&y->floor, 20.1, 20.1, 24.9, 24.9, RP_COST_FREE);
    make_vehicle(y, FORKLIFT, 1, true);
    assert_refused(y, WEST, (rp_pose){22, 22, 0}, 2'000);
    assert_refused(y, (rp_pose){22, 22, 0}, WEST, 2'000);
}

static void a_refusal_is_not_worked_out_again_on_the_same_map(void **state) {
    yard *y = *state;
    draw_bend(y, 0.8);
    make_vehicle(y, FORKLIFT, 1, true);
    assert_refused(y, BEFORE_BEND, AFTER_BEND, 100'000);
    assert_refused(y, BEFORE_BEND, AFTER_BEND, y->path.work / 4);
}

/* At this size of cell, the widest disc's grid is open through a door as wide as the body. */
static void doors_that_only_the_disc_passes_are_not_searched(void **state) {
    yard *y = *state;
    refloor(y, 20, 20, 0.1, (rp_pose){});
    paint_box(&y->floor, 9.8, 0, 10.2, 20, WALL);
    for (int32_t door = 1; door <= 5; door++)
        paint_box(&y->floor, 9.8, 2 * door, 10.2, 2 * door + 0.7, RP_COST_FREE);
    const rp_pose start = {7, 3, 0}, goal = {13, 3, 0};
    make_vehicle(y, FORKLIFT, 0.5, true);
    assert_refused(y, start, goal, 10'000);
    assert_int_not_equal(rp_grid_weight(rp_vehicle_grid(y->vehicle), (rp_cell){100, 23}),
                         RP_BLOCKED);
    paint_box(&y->floor, 9.8, 17, 10.2, 17.9, RP_COST_FREE);
    assert_drives(y, start, goal);
    assert_in_range(y->path.work, 1, 10'000);
}

static void a_path_leaves_a_wall_from_any_gap_and_is_kept(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 0, 0, 10, 1, WALL);
    make_vehicle(y, CART, 0.5, true);
    for (int32_t step = 5; step <= 18; step++) {
        const rp_pose start = {2, 1.3 + 0.001 * step, 0};
        rp_vehicle_reset(y->vehicle);
        assert_drives(y, start, EAST);
        assert_drives(y, start, EAST);
        assert_false(y->path.changed);
    }
}

static void a_goal_is_blocked_by_any_part_of_the_body(void **state) {
    yard *y = *state;
    y->floor.cells[66 * y->floor.map.width + 159] = WALL; /* from (7.95, 3.3) */
    make_vehicle(y, FORKLIFT, 0, true);
    assert_status(plan_drive(y, WEST, (rp_pose){6.96, 2.96, 0}), RP_GOAL_BLOCKED);
    assert_int_equal(y->path.blocked_by.x, 159);
    assert_int_equal(y->path.blocked_by.y, 66);
    assert_drives(y, WEST, (rp_pose){6.94, 2.96, 0});
    assert_status(plan_drive(y, WEST, (rp_pose){9.1, 1, 0}), RP_GOAL_BLOCKED);
    assert_int_equal(y->path.blocked_by.x, y->floor.map.width);
    assert_status(plan_drive(y, WEST, (rp_pose){10.1, 1, 0}), RP_GOAL_OUTSIDE);
    assert_status(plan_drive(y, (rp_pose){1, -0.1, 0}, EAST), RP_START_OUTSIDE);
}

/* Kinds of map */

static void a_map_may_lie_anywhere_at_any_yaw_and_resolution(void **state) {
    yard *y = *state;
    static const rp_pose origins[] = {{-3, 7, 0.6}, {500'000, 4'000'000, -2.5}, {0, 0, HALF_TURN}};
    static const double resolutions[] = {0.025, 0.1, 0.2};
    for (size_t i = 0; i < 9; i++) {
        refloor(y, 10, 6, resolutions[i % 3], origins[i / 3]);
        paint_box(&y->floor, 4.8, 0, 5.2, 4, WALL);
        make_vehicle(y, FORKLIFT, 0.8, false);
        assert_drives(y, on_floor(&y->floor, 1.5, 1, 0), on_floor(&y->floor, 8, 1, 0));
        assert_between(crossing_of(y, 5), 4.35, 5.65);
        assert_between(y->path.length, 9, 13);
    }
}

static void an_occupancy_grid_is_lethal_from_the_stated_value(void **state) {
    yard *y = *state;
    y->floor.map.format = RP_OCCUPANCY;
    paint_box(&y->floor, 4.9, 0, 5.1, 6, 100);
    paint_box(&y->floor, 4.9, 4, 5.1, 5, 65);
    assert_status(plan_drive(y, WEST, EAST), RP_NO_PATH);
    y->def.lethal_occupancy = 66;
    remake_vehicle(y);
    assert_drives(y, WEST, EAST);
    assert_between(crossing_of(y, 5), 4.3, 4.7);
}

static void costs_that_are_inflated_already_are_taken_as_they_come(void **state) {
    yard *y = *state;
    y->def.already_inflated = true;
    make_vehicle(y, FORKLIFT, 1, false);
    draw_wall_with_door(y, 2.6, 3.4);
    assert_drives(y, WEST, EAST);
    assert_between(y->path.cost, 6.999, 7.001);
    /* Nothing marks this door as too narrow but its lethal cells. */
    refloor(y, 5, 2, 0.05, (rp_pose){});
    paint_box(&y->floor, 2.4, 0, 2.6, 2, WALL);
    paint_box(&y->floor, 2.4, 0.7, 2.6, 1.3, RP_COST_FREE);
    assert_status(plan_drive(y, (rp_pose){0.5, 1, 0}, (rp_pose){3.5, 1, 0}), RP_NO_PATH);
}

static void the_body_may_overhang_the_inscribed_band_but_its_middle_keeps_out(void **state) {
    yard *y = *state;
    y->def.already_inflated = true;
    make_vehicle(y, CART, 1, false);
    paint_box(&y->floor, 4, 0, 6, 6, RP_COST_INSCRIBED);
    assert_status(plan_drive(y, WEST, EAST), RP_NO_PATH);
    paint_box(&y->floor, 4, 3.9, 6, 4.1, RP_COST_FREE);
    assert_drives(y, WEST, EAST);
    assert_between(crossing_of(y, 5), 3.9, 4.1);
}

static void each_rule_for_unknown_space_has_its_route(void **state) {
    yard *y = *state;
    static const struct {
        double depth;
        rp_unknown_space rule;
        bool crosses;
    } cases[] = {{3, RP_UNKNOWN_FREE, true},
                 {3, RP_UNKNOWN_DEAR, false},
                 {0.1, RP_UNKNOWN_DEAR, true},
                 {0.1, RP_UNKNOWN_LAST_RESORT, false},
                 {0.1, RP_UNKNOWN_BLOCKED, false}};
    refloor(y, 10, 10, 0.05, (rp_pose){});
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        clear_floor(&y->floor, RP_COST_FREE);
        paint_box(&y->floor, 4, 0, 4 + cases[i].depth, 7, RP_COST_UNKNOWN);
        y->def.unknown = cases[i].rule;
        remake_vehicle(y);
        assert_drives(y, WEST, EAST);
        assert_int_equal(crossing_of(y, 4.05) < 7, cases[i].crosses);
        if (!cases[i].crosses) assert_between(y->path.known_clear / y->path.length, 0.999, 1.001);
    }
}

static void known_clear_ends_where_costly_unknown_space_begins(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 5, 0, 6, 6, RP_COST_UNKNOWN);
    for (int32_t i = 0; i < 2; i++) {
        y->def.unknown = i ? RP_UNKNOWN_LAST_RESORT : RP_UNKNOWN_DEAR;
        remake_vehicle(y);
        assert_drives(y, WEST, EAST);
        /* The widest disc in the cart reaches 0.3 m ahead, and the figure errs short. */
        assert_between(y->path.known_clear, 2.8, 3.25);
        assert_between(y->path.cost, 7 + (i ? 49 : 4), 7 + 2 * (i ? 49 : 4));
        assert_drives(y, (rp_pose){3, 3, 0}, EAST);
        assert_ok(plan_drive(y, pose_ahead(y, 20), EAST));
        assert_between(y->path.known_clear, 0.3, 0.8);
    }
    y->def.unknown = RP_UNKNOWN_FREE;
    remake_vehicle(y);
    assert_drives(y, WEST, EAST);
    assert_between(y->path.known_clear, 6.999, 7.001);
    y->def.unknown = RP_UNKNOWN_BLOCKED;
    remake_vehicle(y);
    assert_status(plan_drive(y, WEST, EAST), RP_NO_PATH);
    assert_status(plan_drive(y, WEST, (rp_pose){4.6, 3, 0}), RP_GOAL_BLOCKED);
}

static void ends_may_lie_beyond_the_edge_of_a_map_that_grows(void **state) {
    yard *y = *state;
    y->def.beyond_edge = 4;
    make_vehicle(y, FORKLIFT, 1, false);
    assert_drives(y, WEST, (rp_pose){13, 3, 0});
    assert_between(y->path.known_clear, 7, 8.5);
    assert_drives(y, (rp_pose){-2, -2, 1}, EAST);
    assert_between(y->path.known_clear, 0, 0);
    assert_status(plan_drive(y, WEST, (rp_pose){14.1, 3, 0}), RP_GOAL_OUTSIDE);
    assert_status(plan_drive(y, (rp_pose){-4.1, 3, 0}, EAST), RP_START_OUTSIDE);
    paint_box(&y->floor, 4.9, 0, 5.1, 6, WALL);
    assert_drives(y, WEST, EAST);
}

static void a_car_has_room_to_turn_beyond_the_edge(void **state) {
    yard *y = *state;
    refloor(y, 4, 3, 0.1, (rp_pose){});
    y->def.beyond_edge = 10;
    make_vehicle(y, FORKLIFT, 2.5, false);
    assert_drives(y, (rp_pose){2, 1.5, 0}, (rp_pose){1, 1.5, HALF_TURN});
}

static void the_grid_is_blocked_where_the_widest_disc_does_not_fit(void **state) {
    yard *y = *state;
    paint_box(&y->floor, 5, 0, 5.05, 6, WALL);
    assert_ok(rp_vehicle_sync(y->vehicle, &y->floor.map));
    const rp_grid *const grid = rp_vehicle_grid(y->vehicle);
    const rp_rect bounds = rp_grid_bounds(grid);
    assert_int_equal(bounds.width, y->floor.map.width);
    assert_int_equal(rp_grid_weight(grid, (rp_cell){bounds.x + 95, bounds.y + 60}), RP_BLOCKED);
    assert_int_not_equal(rp_grid_weight(grid, (rp_cell){bounds.x + 93, bounds.y + 60}), RP_BLOCKED);
}

int main() {
    const struct CMUnitTest tests[] = {
        VEHICLE_TEST(the_checker_measures_known_gaps),
        VEHICLE_TEST(the_checker_finds_fault_with_a_path_that_is_not_for_this_vehicle),
        VEHICLE_TEST(a_rear_axle_swings_its_body_clear_round_a_bend),
        VEHICLE_TEST(a_turn_on_the_spot_goes_the_way_that_is_clear),
        VEHICLE_TEST(a_vehicle_leaves_a_corridor_to_turn_round),
        VEHICLE_TEST(an_aisle_a_little_wider_than_the_body_is_driven_at_any_slant),
        VEHICLE_TEST(a_door_that_the_outer_circle_does_not_fit_is_passed),
        VEHICLE_TEST(a_margin_round_the_polygon_is_kept),
        VEHICLE_TEST(that_margin_is_round_at_the_corners),
        VEHICLE_TEST(forks_slide_round_a_post_and_back_off_it),
        VEHICLE_TEST(the_axle_may_lie_outside_the_body),
        VEHICLE_TEST(a_car_parks_between_two_others),
        VEHICLE_TEST(a_car_turns_in_three_points_in_a_street),
        VEHICLE_TEST(the_goal_beside_the_start_facing_back_takes_no_needless_reversing),
        VEHICLE_TEST(lengths_in_free_space_are_near_those_of_dubins),
        VEHICLE_TEST(arcs_leave_steering_in_reserve_where_there_is_room),
        VEHICLE_TEST(the_reserve_is_given_up_in_a_bend_that_is_too_tight_for_it),
        VEHICLE_TEST(any_yaw_ends_as_it_comes),
        VEHICLE_TEST(any_yaw_finds_the_heading_that_fits),
        VEHICLE_TEST(a_disc_keeps_to_its_turning_radius),
        VEHICLE_TEST(a_vehicle_at_its_goal_has_arrived),
        VEHICLE_TEST(a_yaw_of_very_many_turns_is_the_heading_of_its_cosine),
        VEHICLE_TEST(poses_are_as_far_apart_as_asked),
        VEHICLE_TEST(poses_are_at_least_a_hundredth_of_a_cell_apart),
        VEHICLE_TEST(the_same_goal_at_each_cycle_gives_the_same_path),
        VEHICLE_TEST(turns_cost_as_stated),
        VEHICLE_TEST(dear_turns_buy_a_straighter_route),
        VEHICLE_TEST(reversing_costs_as_stated_and_gives_way_to_a_loop),
        VEHICLE_TEST(dear_stops_do_away_with_cusps_and_spins),
        VEHICLE_TEST(inflation_keeps_the_body_away_from_a_post),
        VEHICLE_TEST(costly_ground_is_driven_round),
        VEHICLE_TEST(a_car_cannot_end_with_its_back_to_a_wall_unless_it_reverses),
        VEHICLE_TEST(a_bend_that_is_too_tight_is_refused),
        VEHICLE_TEST(a_sealed_room_is_refused_from_both_sides_with_little_work),
        VEHICLE_TEST(a_refusal_is_not_worked_out_again_on_the_same_map),
        VEHICLE_TEST(doors_that_only_the_disc_passes_are_not_searched),
        VEHICLE_TEST(a_path_leaves_a_wall_from_any_gap_and_is_kept),
        VEHICLE_TEST(a_goal_is_blocked_by_any_part_of_the_body),
        VEHICLE_TEST(a_map_may_lie_anywhere_at_any_yaw_and_resolution),
        VEHICLE_TEST(an_occupancy_grid_is_lethal_from_the_stated_value),
        VEHICLE_TEST(costs_that_are_inflated_already_are_taken_as_they_come),
        VEHICLE_TEST(the_body_may_overhang_the_inscribed_band_but_its_middle_keeps_out),
        VEHICLE_TEST(each_rule_for_unknown_space_has_its_route),
        VEHICLE_TEST(known_clear_ends_where_costly_unknown_space_begins),
        VEHICLE_TEST(ends_may_lie_beyond_the_edge_of_a_map_that_grows),
        VEHICLE_TEST(a_car_has_room_to_turn_beyond_the_edge),
        VEHICLE_TEST(the_grid_is_blocked_where_the_widest_disc_does_not_fit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
