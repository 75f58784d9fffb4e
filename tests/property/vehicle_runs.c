/* Vehicles of random bodies and settings on random maps. Every answer is held to the checker. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "support/random.h"
#include "support/seeds.h"
#include "support/vehicle_yard.h"

enum { RUNS = 24, CYCLES = 40, WALKERS = 3, TRAILS = 40 };

/* Of the floor, in metres. */
constexpr double LENGTH = 10;
constexpr double BREADTH = 8;

typedef struct run {
    yard *yard;
    uint64_t seed;
    rp_vertex corners[RP_MAX_VERTICES];
} run;

static double between(run *r, double low, double high) {
    return low + (high - low) * (double)(random_bits(&r->seed) >> 11) * 0x1p-53;
}

/* An initializer's parts have no fixed order, so each roll has a statement of its own. */
static rp_pose random_pose(run *r) {
    rp_pose pose;
    pose.x = between(r, 0, LENGTH);
    pose.y = between(r, 0, BREADTH);
    pose.yaw = between(r, -HALF_TURN, HALF_TURN);
    return pose;
}

static rp_pose random_place(run *r) {
    const rp_pose pose = random_pose(r);
    return on_floor(&r->yard->floor, pose.x, pose.y, pose.yaw);
}

/* Corners in order round a point, so that no sides cross. */
static rp_footprint random_polygon(run *r) {
    const int32_t count = random_between(&r->seed, 4, 9);
    const double ahead = between(r, -0.2, 0.6), stretch = between(r, 1, 1.6);
    const double way_round = one_in(&r->seed, 2) ? 1 : -1;
    for (int32_t i = 0; i < count; i++) {
        const double angle = way_round * 2 * HALF_TURN * (i + between(r, 0, 0.7)) / count;
        const double reach = between(r, 0.15, 0.5);
        r->corners[i] = (rp_vertex){ahead + stretch * reach * cos(angle), reach * sin(angle)};
    }
    return (rp_footprint){r->corners, (size_t)count, one_in(&r->seed, 3) ? 0.08 : 0};
}

static rp_footprint random_body(run *r) {
    switch (random_below(&r->seed, 6)) {
    case 0: return CART;
    case 1: return FORKLIFT;
    case 2: return FORKED;
    case 3: return (rp_footprint){.radius = between(r, 0.1, 0.45)};
    default: return random_polygon(r);
    }
}

/* An empty floor, and the settings that both tests vary. */
static void begin(run *r) {
    yard *const y = r->yard;
    static const double resolutions[] = {0.05, 0.1, 0.1, 0.2};
    const rp_pose origin = one_in(&r->seed, 2) ? random_pose(r) : (rp_pose){};
    refloor(y, LENGTH, BREADTH, resolutions[random_below(&r->seed, 4)], origin);
    y->def = rp_vehicle_defaults();
    y->def.allocator = ledger_allocator(&y->accounts);
    y->def.footprint = random_body(r);
    y->def.turning_radius = one_in(&r->seed, 3) ? 0 : between(r, 0.2, 1.5);
    y->def.reverses = one_in(&r->seed, 2);
    if (one_in(&r->seed, 3)) {
        y->def.turn_cost = between(r, 0, 1);
        y->def.steering_reserve = y->def.turn_cost / 4;
        y->def.reverse_cost = between(r, 1, 5);
        y->def.stop_cost = between(r, 0, 2);
        y->def.inflation_distance = between(r, 0, 1);
    }
    y->def.already_inflated = one_in(&r->seed, 6);
    y->any_yaw = one_in(&r->seed, 5);
}

static void scatter(run *r, int32_t count, uint8_t value) {
    floor_plan *const plan = &r->yard->floor;
    for (int32_t i = 0; i < count; i++) {
        const rp_pose from = random_pose(r), to = pose_after(from, between(r, 0, 3), 0);
        const double size = between(r, 0.1, 0.5);
        switch (random_below(&r->seed, 3)) {
        case 0: paint_disc(plan, from.x, from.y, size, value); break;
        case 1: paint_box(plan, from.x, from.y, from.x + 2 * size, from.y + size, value); break;
        default: draw_wall(plan, from.x, from.y, to.x, to.y, size / 2, value);
        }
    }
}

static rp_pose clear_place(run *r, double clearance) {
    const yard *const y = r->yard;
    rp_pose pose = random_place(r);
    for (int32_t tries = 0;
         tries < 200 && body_clearance(&y->floor, y->def.footprint, pose, 1) < clearance; tries++)
        pose = random_place(r);
    return pose;
}

/* A failure jumps out of the test, so its seed is printed from here. */
constexpr uint64_t NO_SEED = UINT64_MAX;
static uint64_t seed_in_play = NO_SEED;

static int name_the_seed_and_tear_down(void **state) {
    if (seed_in_play != NO_SEED)
        print_error("To play it again: REPLAN_SEQUENCES=%" PRIu64 "\n", seed_in_play);
    seed_in_play = NO_SEED;
    return yard_tear_down(state);
}

/* Among things that move */

typedef struct sightings {
    uint64_t paths, kept, changed, paused, refused, waits, near, arrivals;
} sightings;

static void vary_settings(run *r) {
    rp_vehicle_def *const def = &r->yard->def;
    def->unknown = (rp_unknown_space)random_below(&r->seed, 4);
    if (def->unknown != RP_UNKNOWN_BLOCKED && one_in(&r->seed, 5)) def->beyond_edge = 2;
    if (one_in(&r->seed, 2)) def->patience = between(r, 0, 1.5);
    if (one_in(&r->seed, 2)) def->goal_tolerance = between(r, 0, 1.5);
    if (one_in(&r->seed, 4)) def->tracking_tolerance = between(r, 0, 0.4);
    def->period = one_in(&r->seed, 2) ? 0.1 : 0.3;
    def->spacing = between(r, 0.08, 0.2);
}

static void draw_walkers(run *r, rp_pose *walkers, rp_pose goal, int32_t cycle) {
    floor_plan *const plan = &r->yard->floor;
    for (int32_t i = 0; i < WALKERS; i++) {
        if (one_in(&r->seed, 25)) {
            /* Few would get in the way by chance. */
            const bool on_path = r->yard->last.count > 0 && i > 0;
            walkers[i] = as_drawn(plan, on_path ? pose_ahead(r->yard, 20 + (size_t)cycle) : goal);
            walkers[i].yaw = between(r, -HALF_TURN, HALF_TURN);
        }
        walkers[i] = pose_after(walkers[i], 0.1, between(r, -0.3, 0.3));
        paint_disc(plan, walkers[i].x, walkers[i].y, 0.22, RP_COST_LETHAL);
    }
}

static rp_pose nudged(run *r, rp_pose pose, double most) {
    pose.x += between(r, -most, most);
    pose.y += between(r, -most, most);
    pose.yaw += between(r, -most, most);
    return pose;
}

/* A refusal of either end must have a reason: the library keeps a margin of a part of a cell. */
static void assert_refusal_is_fair(const yard *y, rp_status status, rp_pose pose, rp_pose goal) {
    const double cell = y->floor.map.resolution;
    floor_plan walled = y->floor;
    walled.open_edge = y->def.beyond_edge > 0;
    if (status == RP_START_BLOCKED)
        assert_between(body_clearance(&walled, y->def.footprint, pose, 1), -INFINITY, 0.001);
    if (status == RP_GOAL_BLOCKED)
        assert_between(body_clearance(&walled, y->def.footprint, goal, 1), -INFINITY, 0.4 * cell);
}

static void note(sightings *seen, const rp_vehicle_path *path, rp_status status) {
    seen->paths += path->count > 0;
    seen->kept += path->count > 0 && !path->changed;
    seen->changed += path->count > 0 && path->changed;
    seen->paused += status == RP_PENDING;
    seen->refused += path->count == 0 && status != RP_PENDING;
    seen->waits += status == RP_WAITING;
    seen->near += status == RP_NEAR_GOAL;
    seen->arrivals += path->arrived;
}

static void play_run(run *r, sightings *seen) {
    yard *const y = r->yard;
    begin(r);
    vary_settings(r);
    remake_vehicle(y);
    scatter(r, random_below(&r->seed, 3), (uint8_t)150);
    scatter(r, random_below(&r->seed, 3), RP_COST_UNKNOWN);
    scatter(r, random_below(&r->seed, 9), RP_COST_LETHAL);
    static uint8_t still[200 * 160];
    const size_t cells = (size_t)y->floor.map.width * (size_t)y->floor.map.height;
    memcpy(still, y->floor.cells, cells);
    rp_pose walkers[WALKERS], pose = clear_place(r, 0.4), goal = clear_place(r, 0.3);
    for (int32_t i = 0; i < WALKERS; i++) walkers[i] = random_pose(r);
    /* Even the largest budget keeps a hopeless search from taking all of the test's time. */
    const uint64_t budget = one_in(&r->seed, 3) ? (uint64_t)random_between(&r->seed, 1, 60) : 1500;
    rp_vehicle_set_budget(y->vehicle, (rp_budget){.work = budget});
    const double noise = one_in(&r->seed, 2) ? 0.02 : 0;
    for (int32_t cycle = 0; cycle < CYCLES; cycle++) {
        memcpy(y->floor.cells, still, cells);
        draw_walkers(r, walkers, goal, cycle);
        const rp_status status = plan_drive(y, pose, goal);
        assert_in_range(y->path.work, 0, budget);
        assert_true(status != RP_INVALID_ARGUMENT && status != RP_TOO_LARGE);
        assert_refusal_is_fair(y, status, pose, goal);
        note(seen, &y->path, status);
        if (y->path.count > 0)
            pose = nudged(r, pose_ahead(y, (size_t)random_below(&r->seed, 6)), noise);
        if (y->path.arrived || one_in(&r->seed, 60)) goal = clear_place(r, 0.1);
        switch (random_below(&r->seed, 50)) {
        case 0: pose = nudged(r, pose, 0.3); break;
        case 1: pose = clear_place(r, 0.1); break;
        case 2: goal = nudged(r, goal, 0.15); break;
        case 3: y->any_yaw = !y->any_yaw; break;
        case 4: reset_vehicle(y); break;
        case 5:
            y->def.footprint = random_body(r);
            assert_ok(rp_vehicle_set_footprint(y->vehicle, y->def.footprint));
            break;
        default: break;
        }
    }
}

/* In this run a path that begins in an obstacle loops back, close by another. */
static void drift_is_allowed_only_until_the_body_is_clear(void **state) {
    play_run(&(run){.yard = *state, .seed = 5610}, &(sightings){});
}

static void every_answer_among_things_that_move_can_be_driven(void **state) {
    const seeds range = seeds_or(1, RUNS);
    sightings seen = {};
    for (uint64_t i = 0; i < range.count; i++) {
        seed_in_play = range.first + i;
        play_run(&(run){.yard = *state, .seed = seed_in_play}, &seen);
    }
    seed_in_play = NO_SEED;
    if (range.count < RUNS) return;
    assert_true(seen.paths > RUNS * CYCLES / 3 && seen.kept > RUNS * CYCLES / 4);
    assert_true(seen.changed / 2 > RUNS && seen.paused > RUNS && seen.refused > RUNS);
    assert_true(seen.waits > 0 && seen.near > 0 && seen.arrivals > 0);
}

/* Where there is known to be a way */

/* Frees each cell that the body touches at a pose, and so leaves a passage of just its shape. */
static void carve(floor_plan *plan, rp_footprint body, rp_pose pose) {
    const double side = plan->map.resolution;
    const rp_pose own = as_drawn(plan, pose);
    const int32_t reach = (int32_t)(body_reach(body) / side) + 1;
    const rp_cell middle = {(int32_t)(own.x / side), (int32_t)(own.y / side)};
    uint8_t lethal = RP_COST_LETHAL;
    floor_plan one_cell = {
        .cells = &lethal, .map = {&lethal, RP_NAV2_COSTS, 1, 1, side, {}}, .open_edge = true};
    for (int32_t y = middle.y - reach; y <= middle.y + reach; y++)
        for (int32_t x = middle.x - reach; x <= middle.x + reach; x++) {
            if (x < 0 || y < 0 || x >= plan->map.width || y >= plan->map.height) continue;
            uint8_t *const cell = &plan->cells[y * plan->map.width + x];
            const rp_pose from_cell = {own.x - x * side, own.y - y * side, own.yaw};
            if (*cell != RP_COST_FREE && !body_is_clear(&one_cell, body, from_cell))
                *cell = RP_COST_FREE;
        }
}

/* Drives at random, clearing all within `clearance` of the body, and returns where it ends. */
static rp_pose blaze_trail(run *r, rp_pose pose, double clearance) {
    yard *const y = r->yard;
    rp_footprint padded = y->def.footprint;
    padded.radius += clearance;
    floor_plan bare = new_floor(LENGTH, BREADTH, 1, y->floor.map.origin);
    carve(&y->floor, padded, pose);
    for (int32_t motions = random_between(&r->seed, 2, 8), tries = 0; motions > 0 && tries < 60;
         tries++) {
        const double radius = y->def.turning_radius;
        double length = between(r, 0.4, 2.5);
        double turn = length / fmax(radius, 0.5) * fmax(-1, fmin(1, between(r, -1.3, 1.3)));
        if (one_in(&r->seed, 3)) turn = 0;
        if (y->def.reverses && one_in(&r->seed, 4)) length = -length;
        if (radius == 0 && one_in(&r->seed, 4)) length = 0;
        if (!arc_is_clear(&bare, padded, pose, length, turn)) continue;
        const double travel = fabs(length) + fabs(turn) * body_reach(y->def.footprint);
        const int32_t steps = (int32_t)(travel / clearance) + 1;
        for (int32_t step = 1; step <= steps; step++)
            carve(&y->floor, padded, pose_after(pose, length * step / steps, turn * step / steps));
        assert_true(arc_is_clear(&y->floor, y->def.footprint, pose, length, turn));
        pose = pose_after(pose, length, turn);
        motions--;
    }
    free_floor(&bare);
    return pose;
}

static void play_trail(run *r) {
    yard *const y = r->yard;
    begin(r);
    remake_vehicle(y);
    const rp_pose start = clear_place(r, 0.5);
    if (one_in(&r->seed, 3))
        clear_floor(&y->floor, RP_COST_LETHAL);
    else
        scatter(r, random_between(&r->seed, 10, 60), RP_COST_LETHAL);
    const rp_pose goal = blaze_trail(r, start, fmax(0.1, y->floor.map.resolution));
    assert_ok(plan_drive(y, start, goal));
    assert_int_equal(y->path.escaping, 0);
}

static void a_path_is_found_wherever_one_was_driven(void **state) {
    const seeds range = seeds_or(1, TRAILS);
    for (uint64_t i = 0; i < range.count; i++) {
        seed_in_play = range.first + i;
        play_trail(&(run){.yard = *state, .seed = seed_in_play});
    }
    seed_in_play = NO_SEED;
}

/* On these the trees are lost before they have found the one place to turn. */
static void a_tight_manoeuvre_in_a_small_place_is_not_given_up(void **state) {
    play_trail(&(run){.yard = *state, .seed = 10'582});
    play_trail(&(run){.yard = *state, .seed = 12'998});
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_answer_among_things_that_move_can_be_driven,
                                        yard_set_up, name_the_seed_and_tear_down),
        VEHICLE_TEST(drift_is_allowed_only_until_the_body_is_clear),
        cmocka_unit_test_setup_teardown(a_path_is_found_wherever_one_was_driven, yard_set_up,
                                        name_the_seed_and_tear_down),
        VEHICLE_TEST(a_tight_manoeuvre_in_a_small_place_is_not_given_up),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
