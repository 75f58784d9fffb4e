/* Whole routes over random floors, held to the inspector. REPLAN_SEQUENCES=FIRST,COUNT plays other
 * seeds. */
#include "support/cleaner.h"
#include "support/random.h"

/* To the millimetre. */
static double between(cleaner *c, double low, double high) {
    return random_between(&c->seed, (int32_t)(1000 * low), (int32_t)(1000 * high)) / 1000.0;
}

static void assert_route_is_thorough(cleaner *c) {
    assert_ok(plan_cycle(c));
    assert_chart_is_true(c);
    start_on(c, c->map);
    const inspection found = sweep_route(c);
    assert_between(found.share, c->def.thoroughness, 1);
    /* The way out of the dock and back is not the plan's, and may sweep a little more. */
    assert_between(c->path.planned_area, c->def.thoroughness * found.floor - 1e-9,
                   found.share * found.floor + 1e-9);
}

static void cover_a_flat(cleaner *c) {
    flat_def def = {.seed = c->seed, .resolution = 0.05, .turn = c->seed % 2 ? 0 : 30};
    def.width = between(c, 6, 10);
    def.depth = between(c, 5, 7);
    c->def.radius = between(c, 0.15, 0.2);
    c->def.approach.length = one_in(&c->seed, 2) ? 0.4 : 0;
    start_in_flat(c, def);
    assert_route_is_thorough(c);
    assert_between(inspect(&c->inspector).overhead, 0.9, 1.7);
}

static void flats_are_covered_in_a_short_route(void **state) {
    play_seeds(*state, seeds_or(1, 8), cover_a_flat);
}

static void choose_robot(cleaner *c, double resolution) {
    rp_coverage_def *const def = &c->def;
    def->radius = between(c, 0.15, 0.4);
    const double width = one_in(&c->seed, 2)   ? 2 * def->radius
                         : one_in(&c->seed, 6) ? resolution
                                               : between(c, resolution + 0.001, 2 * def->radius);
    def->tool_width = width;
    if (one_in(&c->seed, 3)) def->overlap = between(c, 0, 1) * width / 2;
    if (one_in(&c->seed, 2)) def->thoroughness = one_in(&c->seed, 2) ? 1 : between(c, 0.5, 1);
}

static uint8_t some_obstacle(cleaner *c) {
    if (one_in(&c->seed, 4)) return RP_COST_UNKNOWN;
    if (c->floor.map.format == RP_OCCUPANCY)
        return (uint8_t)random_between(&c->seed, c->def.lethal_occupancy, 100);
    return one_in(&c->seed, 3) ? RP_COST_INSCRIBED : RP_COST_LETHAL;
}

static void clutter(cleaner *c, double width, double depth) {
    floor_plan *const floor = &c->floor;
    for (int32_t things = random_below(&c->seed, 10); things > 0; things--) {
        const double x = between(c, 0, width), y = between(c, 0, depth);
        const double dx = between(c, -1.5, 1.5), dy = between(c, -1.5, 1.5);
        const double size = between(c, 0.05, 0.4);
        /* Graded costs are no obstacle. */
        const uint8_t value = one_in(&c->seed, 6) ? 30 : some_obstacle(c);
        switch (random_below(&c->seed, 3)) {
        case 0: paint_box(floor, x, y, x + dx / 2, y + dy / 2, value); break;
        case 1: paint_disc(floor, x, y, size, value); break;
        default: draw_wall(floor, x, y, x + dx, y + dy, size / 2, value);
        }
    }
    const int32_t specks = one_in(&c->seed, 2) ? (int32_t)(between(c, 0, 3) * width * depth) : 0;
    for (int32_t i = 0; i < specks; i++) {
        const int32_t cell = random_below(&c->seed, floor->map.width * floor->map.height);
        floor->cells[cell] = some_obstacle(c);
    }
}

enum { MOST_ZONES = 3, MOST_CORNERS = 9 };

/* Stars, which are mostly concave, and may reach off the map. */
static void choose_zones(cleaner *c, double width, double depth) {
    static rp_coverage_zone zones[MOST_ZONES];
    static rp_pose corners[MOST_ZONES][MOST_CORNERS];
    c->def.zones = zones;
    c->def.zone_count = (size_t)random_between(&c->seed, 1, MOST_ZONES);
    for (size_t zone = 0; zone < c->def.zone_count; zone++) {
        const bool keep_out = one_in(&c->seed, 2);
        const double x = between(c, 0, width), y = between(c, 0, depth);
        const int32_t count = random_between(&c->seed, 3, MOST_CORNERS);
        const double turn = (one_in(&c->seed, 2) ? 2 : -2) * HALF_TURN / count;
        for (int32_t i = 0; i < count; i++) {
            const rp_pose hub = on_floor(&c->floor, x + 1e-4, y + 1e-4, 0.1 + i * turn);
            corners[zone][i] = pose_after(hub, between(c, 0.1, keep_out ? 1 : 2.5), 0);
        }
        zones[zone] = (rp_coverage_zone){corners[zone], (size_t)count, keep_out};
    }
}

/* Near a centre that has room, so that it is plain which floor the dock belongs to. */
static bool place_dock(cleaner *c) {
    const rp_costmap *const map = &c->floor.map;
    inspector judge = new_inspector(map, &c->def);
    judge.radius += map->resolution / 4;
    bool clear = false;
    for (int tries = 0; tries < 50 && !clear; tries++) {
        const double x = random_below(&c->seed, map->width) + between(c, 0.4, 0.6);
        const double y = random_below(&c->seed, map->height) + between(c, 0.4, 0.6);
        c->dock = on_floor(&c->floor, x * map->resolution, y * map->resolution, between(c, -3, 3));
        clear = disc_is_clear(&judge, c->dock, c->dock);
    }
    free_inspector(&judge);
    return clear;
}

static void lay_random_floor(cleaner *c) {
    const double resolution = (const double[]){0.04, 0.05, 0.1, 0.15}[random_below(&c->seed, 4)];
    const double most = one_in(&c->seed, 5) ? 1.2 : fmin(80 * resolution, 6);
    const double width = between(c, 0.5, most), depth = between(c, 0.5, most);
    rp_pose origin = {};
    if (one_in(&c->seed, 2)) {
        origin.x = between(c, -100, 100);
        origin.y = between(c, -100, 100);
        origin.yaw = between(c, -3.2, 3.2);
    }
    free_floor(&c->floor);
    c->floor = new_floor(width, depth, resolution, origin);
    if (one_in(&c->seed, 2)) c->floor.map.format = RP_OCCUPANCY;
    c->def.lethal_occupancy = random_between(&c->seed, 40, 100);
    c->def.overlap = 0;
    c->def.zone_count = 0;
    choose_robot(c, resolution);
    clutter(c, width, depth);
    if (one_in(&c->seed, 3)) choose_zones(c, width, depth);
}

static void cover_clutter(cleaner *c) {
    do lay_random_floor(c);
    while (!place_dock(c));
    start_on(c, &c->floor.map);
    assert_route_is_thorough(c);
}

static void any_robot_covers_any_floor(void **state) {
    play_seeds(*state, seeds_or(1, 160), cover_clutter);
}

static void drive_through_clutter(cleaner *c) {
    do lay_random_floor(c);
    while (!place_dock(c));
    c->step = between(c, 0.15, 0.5);
    c->def.spacing = 0;
    c->def.horizon = 1;
    /* Otherwise the last cells of a plan may be passed over. */
    c->def.arrival_distance = 0.001;
    start_on(c, &c->floor.map);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, c->def.thoroughness, 1);
    assert_chart_is_true(c);
}

static void any_robot_drives_its_route_to_the_end(void **state) {
    play_seeds(*state, seeds_or(1001, 50), drive_through_clutter);
}

int main() {
    const struct CMUnitTest tests[] = {
        CLEANER_TEST(flats_are_covered_in_a_short_route),
        CLEANER_TEST(any_robot_covers_any_floor),
        CLEANER_TEST(any_robot_drives_its_route_to_the_end),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
