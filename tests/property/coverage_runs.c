/* Whole jobs in furnished flats, cycle by cycle. REPLAN_SEQUENCES=FIRST,COUNT plays other seeds. */
#include "support/cleaner.h"
#include "support/random.h"

/* Returns the length of the route that is planned at the outset. */
static double enter_flat(cleaner *c, double width, double depth) {
    const flat_def def = {c->seed, width, depth, 0.05, c->seed % 2 ? 0 : 30};
    c->def.approach.length = 0.4;
    c->def.horizon = 1;
    c->def.spacing = one_in(&c->seed, 2) ? 0.1 : 0;
    start_in_flat(c, def);
    sweep_route(c);
    const double length = c->path.length;
    start_on(c, c->map);
    return length;
}

static void keep_to_the_path(cleaner *c) {
    c->step = (const double[]){0.04, 0.15, 0.45}[c->seed % 3];
    const double planned = enter_flat(c, 6, 3.5);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
    assert_between(c->driven, 0.9 * planned, 1.1 * planned);
    assert_in_range(c->plans, 1, 2);
    assert_chart_is_true(c);
}

static void a_robot_that_stops_at_corners_drives_its_route_once(void **state) {
    play_seeds(*state, seeds_or(1, 6), keep_to_the_path);
}

static void drive_through(cleaner *c) {
    const double planned = enter_flat(c, 6, 3.5);
    c->driving = DRIVES_THROUGH;
    c->step = random_between(&c->seed, 8, 30) / 100.0;
    c->noise = one_in(&c->seed, 2) ? 0.004 : 0;
    run_until(c, RP_FINISHED);
    const inspection found = findings(c);
    assert_between(found.share, 0.985, 1);
    assert_between(read_areas(c).covered, 0.99 * found.areas.covered, 1.005 * found.areas.covered);
    assert_between(c->driven, 0.9 * planned, 1.3 * planned);
}

static void corners_that_are_passed_between_cycles_are_not_driven_again(void **state) {
    play_seeds(*state, seeds_or(11, 6), drive_through);
}

static void cut_corners(cleaner *c) {
    const double planned = enter_flat(c, 4, 3);
    c->driving = CUTS_CORNERS;
    c->step = random_between(&c->seed, 5, 25) / 100.0;
    c->lookahead = 0.1;
    c->noise = one_in(&c->seed, 2) ? 0.004 : 0;
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.985, 1);
    assert_between(c->driven, 0.9 * planned, 1.5 * planned);
}

static void a_robot_that_cuts_corners_finishes(void **state) {
    play_seeds(*state, seeds_or(21, 6), cut_corners);
}

static void look_far_ahead(cleaner *c) {
    const double planned = enter_flat(c, 4, 3);
    c->driving = CUTS_CORNERS;
    c->bumps = true;
    c->step = random_between(&c->seed, 3, 25) / 100.0;
    c->lookahead = random_between(&c->seed, 20, 100) / 100.0;
    c->noise = one_in(&c->seed, 2) ? 0.004 : 0;
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.985, 1);
    assert_between(c->driven, 0.9 * planned, 1.5 * planned);
}

static void so_does_one_that_looks_further_ahead_than_its_radius(void **state) {
    play_seeds(*state, seeds_or(41, 4), look_far_ahead);
}

static void clean_among_people(cleaner *c) {
    const double planned = enter_flat(c, 7, 4.5), floor = findings(c).floor;
    c->range = c->capacity = c->def.range_reserve + 36;
    c->step = 0.3;
    if (one_in(&c->seed, 2)) rp_coverage_set_budget(c->coverage, (rp_budget){.work = 500});
    for (double next = 0; run_cycle(c) != RP_FINISHED;) {
        if (c->driven < next || c->driven > planned) continue;
        next += planned / 12;
        push_chair_aside(c, 0.9 * floor);
    }
    assert_between(findings(c).share, 0.99, 1);
    assert_chart_is_true(c);
    assert_in_range(c->charges, 1, 9);
    assert_between(c->driven * c->inspector.tool_width / findings(c).floor, 1, 3.2);
}

static void moving_chairs_and_a_small_battery_leave_nothing_out(void **state) {
    play_seeds(*state, seeds_or(31, 7), clean_among_people);
    play_seeds(*state, (seeds){7220, 1}, clean_among_people); /* it ends two cells short at first */
}

int main() {
    const struct CMUnitTest tests[] = {
        CLEANER_TEST(a_robot_that_stops_at_corners_drives_its_route_once),
        CLEANER_TEST(corners_that_are_passed_between_cycles_are_not_driven_again),
        CLEANER_TEST(a_robot_that_cuts_corners_finishes),
        CLEANER_TEST(so_does_one_that_looks_further_ahead_than_its_radius),
        CLEANER_TEST(moving_chairs_and_a_small_battery_leave_nothing_out),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
