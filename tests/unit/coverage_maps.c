/* Maps that grow, move and change their resolution under a cleaning robot; and taking back what
 * was swept after a restart. */
#include <string.h>

#include "support/cleaner.h"
#include "support/random.h"

constexpr double CELL = 0.05;
enum { SIDE = 200 };

/* What the robot is shown of the true map, whose origin is the world's. */
typedef struct view {
    bool seen[SIDE][SIDE];
    rp_cell low, end; /* round all that has been seen */
    uint8_t cells[SIDE * SIDE];
    rp_costmap map;
} view;

static view sight;

static uint8_t true_cell(const cleaner *c, int32_t x, int32_t y) {
    const rp_costmap *const truth = &c->inspector.map;
    if (x < 0 || y < 0 || x >= truth->width || y >= truth->height) return RP_COST_UNKNOWN;
    return ((const uint8_t *)truth->data)[y * truth->width + x];
}

static uint8_t seen_cell(const cleaner *c, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && sight.seen[y][x] ? true_cell(c, x, y) : RP_COST_UNKNOWN;
}

/* A lidar of that range. Returns whether the box round all that it has seen grew. */
static bool scan(const cleaner *c, double range) {
    const rp_cell low = sight.low, end = sight.end;
    for (int ray = 0; ray < 360; ray++) {
        const double dx = cos(ray * HALF_TURN / 180), dy = sin(ray * HALF_TURN / 180);
        for (int step = 0; step * CELL < range; step++) {
            const int32_t x = (int32_t)(c->pose.x / CELL + step * dx);
            const int32_t y = (int32_t)(c->pose.y / CELL + step * dy);
            sight.seen[y][x] = true;
            sight.low =
                (rp_cell){x < sight.low.x ? x : sight.low.x, y < sight.low.y ? y : sight.low.y};
            if (x >= sight.end.x) sight.end.x = x + 1;
            if (y >= sight.end.y) sight.end.y = y + 1;
            if (true_cell(c, x, y) != 0) break;
        }
    }
    return low.x != sight.low.x || low.y != sight.low.y || end.x != sight.end.x ||
           end.y != sight.end.y;
}

/* Draws the view with its cells some part of a cell back along each axis. One that overlaps any
 * obstacle is an obstacle. */
static void show(cleaner *c, double part) {
    const rp_cell low = sight.low;
    const int32_t back = part > 0;
    sight.map = (rp_costmap){sight.cells,
                             c->inspector.map.format,
                             sight.end.x - low.x,
                             sight.end.y - low.y,
                             CELL,
                             {(low.x - part) * CELL, (low.y - part) * CELL, 0}};
    uint8_t *cell = sight.cells;
    for (int32_t y = low.y; y < sight.end.y; y++)
        for (int32_t x = low.x; x < sight.end.x; x++, cell++) {
            *cell = seen_cell(c, x, y);
            if (back && *cell == 0)
                *cell =
                    seen_cell(c, x - 1, y) | seen_cell(c, x, y - 1) | seen_cell(c, x - 1, y - 1);
        }
    c->map = &sight.map;
}

/* Returns the length driven, against that of a route on the whole map. */
static double explore(cleaner *c, bool by_parts) {
    c->def.horizon = 1;
    c->step = 0.4;
    start_in_flat(c, (flat_def){c->seed, 7, 4, CELL, 0});
    sweep_route(c);
    const double planned = c->path.length;
    start_on(c, c->map);
    sight = (view){.low = {SIDE, SIDE}};
    double part = 0, next_scan = 0;
    do {
        if (c->driven < next_scan) continue;
        next_scan = c->driven + 0.7;
        if (scan(c, 2) && by_parts) part = random_between(&c->seed, 1, 9) / 10.0;
        show(c, part);
    } while (run_cycle(c) != RP_FINISHED);
    const rp_coverage_areas areas = read_areas(c);
    assert_between(areas.left, 0, 0.0101 * (areas.left + areas.covered));
    return c->driven / planned;
}

static void explore_by_cells(cleaner *c) {
    assert_between(explore(c, false), 0.9, 1.8);
    assert_between(findings(c).share, 0.985, 1);
}

static void a_growing_map_is_covered_as_it_comes_into_view(void **state) {
    play_seeds(*state, seeds_or(1, 1), explore_by_cells);
}

/* The walls are shown thicker than they are, so less is swept. */
static void explore_by_parts(cleaner *c) {
    assert_between(explore(c, true), 0.7, 2);
    assert_between(findings(c).share, 0.75, 1);
}

static void so_is_one_that_grows_by_parts_of_a_cell(void **state) {
    play_seeds(*state, seeds_or(2, 1), explore_by_parts);
}

/* The states of a coverage's cells, as a costmap. */
typedef struct record {
    uint8_t states[SIDE * SIDE];
    rp_costmap map;
    rp_coverage_areas areas;
} record;

static record before, after;

static void take_record(cleaner *c, record *it) {
    assert_ok(rp_coverage_sync(c->coverage, c->map));
    assert_ok(rp_coverage_read(c->coverage, &it->areas, it->states, sizeof it->states));
    it->map = *c->map;
    it->map.data = it->states;
}

static bool is_swept(const record *it, rp_pose point) {
    rp_cell cell;
    return rp_costmap_cell(&it->map, point, &cell) &&
           it->states[cell.y * it->map.width + cell.x] == RP_SWEPT;
}

/* Each cell of the later record takes after the place of its centre in the earlier. */
static void assert_swept_kept_its_place() {
    assert_between(after.areas.covered, 1, 12);
    for (rp_cell at = {}; at.y < after.map.height; at.y++)
        for (at.x = 0; at.x < after.map.width; at.x++) {
            const rp_pose centre = rp_costmap_centre(&after.map, at);
            assert_int_equal(is_swept(&after, centre), is_swept(&before, centre));
        }
}

static void sweep_some(cleaner *c) {
    c->def.horizon = 1;
    start_on(c, &c->floor.map);
    run_for(c, 18);
    assert_ok(plan_cycle(c));
    take_record(c, &before);
}

/* An empty map. It is larger than the floor, so the inspector is not asked about it. */
static void show_empty(cleaner *c, int32_t width, int32_t height, double resolution,
                       rp_pose origin) {
    memset(sight.cells, 0, sizeof sight.cells);
    sight.map = (rp_costmap){sight.cells, RP_NAV2_COSTS, width, height, resolution, origin};
    c->map = &sight.map;
}

static void what_was_swept_keeps_its_place_on_any_new_map(void **state) {
    cleaner *c = *state;
    static const rp_costmap frames[] = {{nullptr, RP_NAV2_COSTS, 100, 80, CELL, {-0.5, -0.25, 0}},
                                        {nullptr, RP_NAV2_COSTS, 60, 50, CELL, {0.25, 0.1, 0}},
                                        {nullptr, RP_NAV2_COSTS, 90, 70, CELL, {-0.13, -0.21, 0}},
                                        {nullptr, RP_NAV2_COSTS, 80, 70, CELL, {0, 0, 0}},
                                        {nullptr, RP_NAV2_COSTS, 80, 60, CELL, {0, 0.1, 0}},
                                        {nullptr, RP_NAV2_COSTS, 80, 60, CELL, {0, 0, 0.01}},
                                        {nullptr, RP_NAV2_COSTS, 80, 60, 0.0901, {0, 0, 0}},
                                        {nullptr, RP_NAV2_COSTS, 130, 130, CELL, {0.5, -2, 0.5}}};
    for (const rp_costmap *frame = frames; frame < frames + sizeof frames / sizeof *frames;
         frame++) {
        sweep_some(c);
        show_empty(c, frame->width, frame->height, frame->resolution, frame->origin);
        take_record(c, &after);
        assert_swept_kept_its_place();
    }
}

static void a_map_that_creeps_does_not_drag_what_was_swept(void **state) {
    cleaner *c = *state;
    sweep_some(c);
    for (int i = 1; i <= 20; i++) {
        show_empty(c, 100, 80, CELL, (rp_pose){-0.0151 * i, -0.0101 * i, 0});
        take_record(c, &after);
    }
    assert_swept_kept_its_place();
}

/* The floor of 4 by 3 m, with unknown space round it. */
static void show_with_rim(cleaner *c, int32_t rim, double part) {
    show_empty(c, 80 + 2 * rim, 60 + 2 * rim, CELL, (rp_pose){(part - rim) * CELL, -rim * CELL, 0});
    memset(sight.cells, RP_COST_UNKNOWN, sizeof sight.cells);
    for (ptrdiff_t y = rim; y < rim + 60; y++)
        memcpy(sight.cells + y * sight.map.width + rim, c->floor.cells + (y - rim) * 80,
               part > 0 ? 79 : 80);
}

static void a_plan_holds_on_a_map_that_only_grows_or_shrinks(void **state) {
    cleaner *c = *state;
    c->def.horizon = 1;
    start_on(c, &c->floor.map);
    while (run_cycle(c) != RP_FINISHED)
        if (c->cycles % 10 == 0) show_with_rim(c, c->cycles / 10 % 7, 0);
    assert_between(findings(c).share, 0.99, 1);
    assert_int_equal(c->plans, 1);
}

static void a_map_that_shifts_in_every_cycle_is_covered(void **state) {
    cleaner *c = *state;
    c->def.horizon = 1;
    start_on(c, &c->floor.map);
    do show_with_rim(c, 2, c->cycles % 2 ? 0.1 : 0.2);
    while (run_cycle(c) != RP_FINISHED);
    const inspection found = findings(c);
    assert_between(found.share, 0.96, 1);
    assert_between(found.overhead, 0.9, 1.6);
}

static void a_paused_plan_is_finished_though_the_map_grows_in_every_cycle(void **state) {
    cleaner *c = *state;
    c->def.horizon = 1;
    paint_box(&c->floor, 1.5, 1, 2.5, 1.5, RP_COST_LETHAL);
    start_on(c, &c->floor.map);
    rp_coverage_set_budget(c->coverage, (rp_budget){.work = 20});
    while (c->plans == 0) {
        show_with_rim(c, c->cycles, 0);
        assert_in_range(c->cycles, 0, 55);
        run_cycle(c);
    }
    assert_true(c->cycles > 3);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
    assert_int_equal(c->plans, 1);
}

static void a_restart_goes_on_with_what_is_left(void **state) {
    cleaner *c = *state;
    sweep_some(c);
    rp_coverage_destroy(c->coverage);
    assert_ok(rp_coverage_create(&c->def, &c->coverage));
    assert_ok(rp_coverage_sync(c->coverage, c->map));
    assert_ok(rp_coverage_restore(c->coverage, &before.map));
    assert_ok(plan_cycle(c));
    take_record(c, &after);
    assert_memory_equal(after.states, before.states, (size_t)80 * 60);
    assert_between(c->path.planned_area, before.areas.left - 0.12, before.areas.left);
    run_until(c, RP_FINISHED);
    assert_between(findings(c).share, 0.99, 1);
    assert_between(findings(c).overhead, 0.9, 1.5);
    assert_chart_is_true(c);
}

static void a_record_is_restored_onto_a_shifted_map(void **state) {
    cleaner *c = *state;
    sweep_some(c);
    run_until(c, RP_FINISHED);
    show_with_rim(c, 5, 0.3);
    assert_ok(rp_coverage_sync(c->coverage, c->map));
    assert_ok(rp_coverage_restore(c->coverage, &before.map));
    take_record(c, &after);
    assert_swept_kept_its_place();
    assert_int_equal(run_cycle(c), RP_CLEANING);
    assert_true(c->path.replanned);
    run_until(c, RP_FINISHED);
    assert_between(read_areas(c).left, 0, 0.12);
}

/* The body fits along the old line, but on no centre in the slot. */
static void a_plan_is_not_followed_through_a_slot_that_has_no_way_back(void **state) {
    cleaner *c = *state;
    c->def.radius = 0.19;
    c->dock = (rp_pose){0.225, 0.225, 0};
    resize_floor(c, 4, 0.45);
    start_on(c, &c->floor.map);
    run_cycle(c);
    show_empty(c, 80, 10, CELL, (rp_pose){0, -0.025, 0});
    sight.cells[60] = sight.cells[9 * 80 + 60] = RP_COST_LETHAL;
    while (run_cycle(c) != RP_FINISHED) assert_between(c->pose.x, 0, 3);
    assert_between(c->driven, 5, 20);
}

static void a_move_from_off_the_new_map_sweeps_nothing(void **state) {
    cleaner *c = *state;
    start_on(c, &c->floor.map);
    assert_ok(plan_cycle(c));
    show_empty(c, 60, 60, CELL, (rp_pose){0.6, 0, 0});
    c->pose.x = c->dock.x = 0.9;
    assert_ok(plan_cycle(c));
    assert_true(read_areas(c).covered == 0);
    run_until(c, RP_FINISHED);
    assert_between(read_areas(c).left, 0, 0.09);
}

int main() {
    const struct CMUnitTest tests[] = {
        CLEANER_TEST(a_growing_map_is_covered_as_it_comes_into_view),
        CLEANER_TEST(so_is_one_that_grows_by_parts_of_a_cell),
        CLEANER_TEST(what_was_swept_keeps_its_place_on_any_new_map),
        CLEANER_TEST(a_map_that_creeps_does_not_drag_what_was_swept),
        CLEANER_TEST(a_plan_holds_on_a_map_that_only_grows_or_shrinks),
        CLEANER_TEST(a_map_that_shifts_in_every_cycle_is_covered),
        CLEANER_TEST(a_paused_plan_is_finished_though_the_map_grows_in_every_cycle),
        CLEANER_TEST(a_restart_goes_on_with_what_is_left),
        CLEANER_TEST(a_record_is_restored_onto_a_shifted_map),
        CLEANER_TEST(a_plan_is_not_followed_through_a_slot_that_has_no_way_back),
        CLEANER_TEST(a_move_from_off_the_new_map_sweeps_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
