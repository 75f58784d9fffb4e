/* Routes over floors whose best cover is known. */
#include <stdlib.h>

#include "support/cleaner.h"

constexpr double CELL = 0.05;

static rp_floor_state state_at(const cleaner *c, double x, double y) {
    return inspected_state(&c->inspector, (rp_cell){(int32_t)(x / CELL), (int32_t)(y / CELL)});
}

static inspection cover_floor(cleaner *c) {
    start_on(c, &c->floor.map);
    assert_ok(plan_cycle(c));
    assert_chart_is_true(c);
    const inspection found = sweep_route(c);
    assert_between(found.share, c->def.thoroughness, 1);
    return found;
}

static void an_empty_hall_takes_little_more_than_its_area(void **state) {
    cleaner *c = *state;
    resize_floor(c, 10, 6);
    assert_between(cover_floor(c).overhead, 0.95, 1.2);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Of the lines of the route that cross a hall at some x. Where lanes meet the pass along a wall, a
 * gap may be wider by up to a cell, since no centre lies in it. */
static void assert_pitch(const cleaner *c, double x, double pitch) {
    double crossings[200];
    size_t count = 0;
    for (size_t i = 1; i < c->path.count; i++) {
        const rp_pose a = c->path.poses[i - 1], b = c->path.poses[i];
        assert_in_range(count, 0, 199);
        if ((a.x < x) != (b.x < x))
            crossings[count++] = a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
    }
    assert_in_range(count, 8, 200);
    qsort(crossings, count, sizeof *crossings, by_value);
    size_t just_so = 0;
    for (size_t i = 1; i < count; i++) {
        const double gap = crossings[i] - crossings[i - 1];
        assert_between(gap, 0, pitch + 1.05 * CELL);
        just_so += fabs(gap - pitch) <= 0.05 * pitch;
    }
    assert_in_range(just_so, count / 3, count);
}

static void neighbouring_lanes_overlap_as_asked(void **state) {
    cleaner *c = *state;
    c->def.tool_width = 0.3;
    for (int depth = 0; depth < 3; depth++) {
        resize_floor(c, 8, 3 + 0.1 * depth);
        for (int i = 1; i <= 3; i++) {
            c->def.overlap = 0.05 * i;
            cover_floor(c);
            assert_pitch(c, 4.01, c->def.tool_width - c->def.overlap);
        }
    }
}

static void long_lines_lie_along_slanting_walls(void **state) {
    cleaner *c = *state;
    for (int degrees = 10; degrees < 90; degrees += 25) {
        const rp_pose middle = {4, 4, degrees * HALF_TURN / 180};
        resize_floor(c, 8, 8);
        for (rp_cell at = {}; at.y < 160; at.y++)
            for (at.x = 0; at.x < 160; at.x++) {
                const rp_pose centre = {(at.x + 0.5) * CELL, (at.y + 0.5) * CELL, 0};
                const rp_pose own = as_drawn(&(floor_plan){.map.origin = middle}, centre);
                if (fabs(own.x) > 3 || fabs(own.y) > 2)
                    c->floor.cells[at.y * 160 + at.x] = RP_COST_LETHAL;
            }
        c->dock = pose_after(middle, 2.6, 0);
        assert_between(cover_floor(c).overhead, 0.9, 1.35);
        double aligned = 0, all = 0;
        for (size_t i = 1; i < c->path.count; i++) {
            const double length = metres_apart(c->path.poses[i - 1], c->path.poses[i]);
            if (length < 1.5) continue;
            all += length;
            if (fabs(remainder(c->path.poses[i - 1].yaw - middle.yaw, QUARTER_TURN)) < 0.04)
                aligned += length;
        }
        assert_between(all, 0.5 * c->path.length, c->path.length);
        assert_between(aligned / all, 0.85, 1);
    }
}

static void a_door_just_wider_than_the_robot_lets_it_through(void **state) {
    cleaner *c = *state;
    paint_box(&c->floor, 2, 0, 2.1, 3, RP_COST_LETHAL);
    paint_box(&c->floor, 2, 1.5, 2.1, 1.85, RP_COST_FREE);
    assert_between(cover_floor(c).areas.unreachable, 0, 0.2);
    assert_int_equal(state_at(c, 3, 1.5), RP_SWEPT);

    c->def.radius = 0.173; /* which fits, but not with the gap that it keeps */
    assert_between(cover_floor(c).areas.unreachable, 5.7, 6.5);
    assert_int_equal(state_at(c, 3, 1.5), RP_OUT_OF_REACH);

    c->def.wall_gap = 0;
    cover_floor(c);
    assert_int_equal(state_at(c, 3, 1.5), RP_SWEPT);
}

static void a_room_of_one_cell_is_swept_from_where_the_robot_stands(void **state) {
    cleaner *c = *state;
    resize_floor(c, 0.35, 0.35);
    c->dock = (rp_pose){0.175, 0.175, 1};
    assert_between(cover_floor(c).floor, 37 * CELL * CELL - 1e-9, 37 * CELL * CELL + 1e-9);
    assert_between(c->path.length, 0, 1e-6);
    run_until(c, RP_FINISHED);
    assert_in_range(c->cycles, 1, 5);
}

static void a_map_of_one_cell_has_no_room(void **state) {
    cleaner *c = *state;
    free_floor(&c->floor);
    c->floor = new_floor(1, 1, 1, (rp_pose){});
    c->dock = (rp_pose){0.5, 0.5, 0};
    c->def.radius = 0.5;
    start_on(c, &c->floor.map);
    assert_status(plan_cycle(c), RP_START_BLOCKED);
}

static void a_corridor_of_one_line_is_driven_to_its_end_and_back(void **state) {
    cleaner *c = *state;
    resize_floor(c, 4, 0.35);
    c->dock = (rp_pose){0.175, 0.175, 0};
    c->def.thoroughness = 1;
    cover_floor(c);
    assert_between(c->path.length, 7.2, 7.31);
}

static const rp_pose HORSESHOE[] = {{1.01, 0.81, 0}, {3.01, 0.81, 0}, {3.01, 2.31, 0},
                                    {2.61, 2.31, 0}, {2.61, 1.21, 0}, {1.41, 1.21, 0},
                                    {1.41, 2.31, 0}, {1.01, 2.31, 0}};

static void the_bay_of_a_keep_out_zone_is_swept(void **state) {
    cleaner *c = *state;
    c->def.zones = &(rp_coverage_zone){HORSESHOE, 8, true};
    c->def.zone_count = 1;
    cover_floor(c);
    assert_int_equal(state_at(c, 2, 1.8), RP_SWEPT);
    assert_int_equal(state_at(c, 2, 1), RP_NOT_FLOOR);
}

static void only_zones_to_clean_are_planned_for(void **state) {
    cleaner *c = *state;
    rp_pose corners[8];
    for (size_t i = 0; i < 8; i++) corners[i] = HORSESHOE[i];
    c->def.zones = &(rp_coverage_zone){corners, 8, false};
    c->def.zone_count = 1;
    start_on(c, &c->floor.map);
    corners[0].x = NAN; /* they were copied */
    const inspection found = sweep_route(c);
    assert_between(found.floor, 1.679, 1.681);
    assert_between(found.share, 0.99, 1);
    assert_between(c->path.length, 4, 16);
}

static void a_zone_off_the_map_leaves_nothing_to_do(void **state) {
    cleaner *c = *state;
    static const rp_pose far[] = {{-1e9, -1e9, 0}, {1e9, -1e9, 0}, {0, -1, 0}};
    c->def.zones = (rp_coverage_zone[]){{far, 3, false}, {far, 3, true}};
    c->def.zone_count = 2;
    start_on(c, &c->floor.map);
    assert_int_equal(run_cycle(c), RP_FINISHED);
    assert_true(read_areas(c).left == 0);
}

static void a_route_ends_short_of_a_dock_that_is_shut_off(void **state) {
    cleaner *c = *state;
    paint_box(&c->floor, 1, 0, 1.1, 3, RP_COST_LETHAL);
    start_on(c, &c->floor.map);
    c->pose = (rp_pose){3, 2, 0};
    assert_ok(plan_cycle(c));
    assert_true(isinf(c->path.way_home));
    assert_ok(rp_coverage_route(c->coverage, &c->path));
    assert_int_equal(first_collision(&c->inspector, c->path.poses, c->path.count), c->path.count);
    assert_true(survey_floor(&c->inspector, c->pose));
    sweep_path(&c->inspector, c->path.poses, c->path.count);
    assert_between(inspect(&c->inspector).share, 0.99, 1);
}

static void a_route_goes_round_what_has_come_since_the_plan(void **state) {
    cleaner *c = *state;
    start_on(c, &c->floor.map);
    assert_ok(plan_cycle(c));
    paint_disc(&c->floor, 2, 1.5, 0.2, RP_COST_LETHAL);
    paint_box(&c->floor, 3.7, 0, 4, 0.5, RP_COST_LETHAL);
    assert_between(sweep_route(c).share, 0.95, 1);
    assert_int_equal(c->plans, 1);
}

static void a_very_long_corridor_is_swept_along_its_length(void **state) {
    cleaner *c = *state;
    resize_floor(c, 210, 0.7);
    c->dock.y = 0.325;
    assert_between(cover_floor(c).overhead, 0.9, 1.6);
    assert_in_range(c->path.count, 3, 100);
}

static void a_round_hall_is_covered(void **state) {
    cleaner *c = *state;
    resize_floor(c, 10, 10);
    clear_floor(&c->floor, RP_COST_UNKNOWN);
    paint_disc(&c->floor, 5, 5, 4.9, RP_COST_FREE);
    c->dock = (rp_pose){5, 0.6, 0};
    assert_between(cover_floor(c).overhead, 0.9, 1.4);
}

int main() {
    const struct CMUnitTest tests[] = {
        CLEANER_TEST(an_empty_hall_takes_little_more_than_its_area),
        CLEANER_TEST(neighbouring_lanes_overlap_as_asked),
        CLEANER_TEST(long_lines_lie_along_slanting_walls),
        CLEANER_TEST(a_door_just_wider_than_the_robot_lets_it_through),
        CLEANER_TEST(a_room_of_one_cell_is_swept_from_where_the_robot_stands),
        CLEANER_TEST(a_map_of_one_cell_has_no_room),
        CLEANER_TEST(a_corridor_of_one_line_is_driven_to_its_end_and_back),
        CLEANER_TEST(the_bay_of_a_keep_out_zone_is_swept),
        CLEANER_TEST(only_zones_to_clean_are_planned_for),
        CLEANER_TEST(a_zone_off_the_map_leaves_nothing_to_do),
        CLEANER_TEST(a_route_ends_short_of_a_dock_that_is_shut_off),
        CLEANER_TEST(a_route_goes_round_what_has_come_since_the_plan),
        CLEANER_TEST(a_very_long_corridor_is_swept_along_its_length),
        CLEANER_TEST(a_round_hall_is_covered),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
