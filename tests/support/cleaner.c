#include "support/cleaner.h"

#include <stdlib.h>

#include "support/random.h"

constexpr double ROUNDING = 1e-6;

static void set_defaults(cleaner *c) {
    *c = (cleaner){.def = rp_coverage_defaults(),
                   .floor = new_floor(4, 3, 0.05, (rp_pose){}),
                   .dock = {0.525, 0.525, HALF_TURN},
                   .step = 0.2,
                   .capacity = INFINITY};
    c->def.radius = 0.17;
    c->def.allocator = ledger_allocator(&c->accounts);
}

static void free_all(cleaner *c) {
    rp_coverage_destroy(c->coverage);
    free_inspector(&c->inspector);
    free_floor(&c->floor);
    free_flat(&c->home);
    assert_int_equal(c->accounts.held, 0);
}

int cleaner_set_up(void **state) {
    *state = malloc(sizeof(cleaner));
    if (*state) set_defaults(*state);
    return !*state;
}

int cleaner_tear_down(void **state) {
    const cleaner *const c = *state;
    if (c->playing) print_error("Try REPLAN_SEQUENCES=%llu\n", (unsigned long long)c->playing);
    free_all(*state);
    free(*state);
    return 0;
}

void reset_cleaner(cleaner *c) {
    free_all(c);
    set_defaults(c);
}

void play_seeds(cleaner *c, seeds range, void (*job)(cleaner *c)) {
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++) {
        reset_cleaner(c);
        c->playing = c->seed = seed;
        job(c);
    }
    c->playing = 0;
}

void resize_floor(cleaner *c, double width, double height) {
    free_floor(&c->floor);
    c->floor = new_floor(width, height, 0.05, (rp_pose){});
}

void start_on(cleaner *c, const rp_costmap *map) {
    rp_coverage_destroy(c->coverage);
    free_inspector(&c->inspector);
    c->map = map;
    c->inspector = new_inspector(map, &c->def);
    c->pose = c->dock;
    c->range = c->capacity;
    c->cycles = c->plans = c->charges = 0;
    c->driven = 0;
    assert_ok(rp_coverage_create(&c->def, &c->coverage));
    assert_ok(rp_coverage_sync(c->coverage, map));
}

void start_in_flat(cleaner *c, flat_def def) {
    free_flat(&c->home);
    c->home = new_flat(def);
    c->dock = c->home.dock;
    start_on(c, &c->home.map);
}

static bool is_in_contact(const cleaner *c, rp_pose pose) {
    return c->def.approach.contact > 0 &&
           metres_apart(pose, c->dock) <= c->def.approach.contact + ROUNDING;
}

void assert_path_is_sound(const cleaner *c) {
    const rp_coverage_path *const path = &c->path;
    double length = 0;
    assert_between(metres_apart(path->poses[0], c->pose), 0, ROUNDING);
    assert_in_range(path->escaping, 0, path->count - 1);
    for (size_t i = 1; i < path->count; i++) {
        const rp_pose from = path->poses[i - 1], to = path->poses[i];
        const double piece = metres_apart(from, to);
        length += piece;
        assert_between(metres_apart(pose_after(from, piece, 0), to), 0, ROUNDING);
        if (i > path->escaping && !is_in_contact(c, to) && !disc_is_clear(&c->inspector, from, to))
            fail_msg("in cycle %d, the line from %g,%g to %g,%g is not clear", c->cycles, from.x,
                     from.y, to.x, to.y);
    }
    assert_between(path->length, length - ROUNDING, length + ROUNDING);
}

rp_status plan_unsynced_cycle(cleaner *c) {
    const rp_status status = rp_coverage_plan(c->coverage, c->pose, c->dock, c->range, &c->path);
    c->cycles++;
    c->plans += c->path.replanned;
    if (c->path.count > 0) assert_path_is_sound(c);
    if (c->path.phase == RP_CHARGING || c->path.phase == RP_FINISHED) {
        assert_int_equal(c->path.count, 0);
        if (status != RP_OK) return status; /* the phase is then the last cycle's */
        assert_between(metres_apart(c->pose, c->dock), 0, c->def.arrival_distance + ROUNDING);
    }
    return status;
}

rp_status plan_cycle(cleaner *c) {
    assert_ok(rp_coverage_sync(c->coverage, c->map));
    return plan_unsynced_cycle(c);
}

static void move_to(cleaner *c, rp_pose to) {
    const double length = metres_apart(c->pose, to);
    if (c->path.phase == RP_CLEANING) sweep_line(&c->inspector, c->pose, to);
    c->pose = to;
    c->driven += length;
    c->range -= length;
    if (c->range < 0) fail_msg("the robot is stranded at %g,%g", to.x, to.y);
}

static double miss(cleaner *c) { return c->noise * random_between(&c->seed, -100, 100) / 100; }

static rp_pose pursue(const cleaner *c) {
    const rp_pose *const poses = c->path.poses;
    const double lookahead = fmax(c->lookahead, c->step);
    size_t i = 0;
    while (i + 1 < c->path.count && metres_apart(c->pose, poses[i + 1]) < lookahead) i++;
    rp_pose aim = poses[i];
    if (i + 1 < c->path.count) {
        const double x = c->pose.x - aim.x, y = c->pose.y - aim.y;
        const double along = x * cos(aim.yaw) + y * sin(aim.yaw);
        aim =
            pose_after(aim, along + sqrt(along * along + lookahead * lookahead - x * x - y * y), 0);
    }
    const rp_pose turned = {c->pose.x, c->pose.y, atan2(aim.y - c->pose.y, aim.x - c->pose.x)};
    return pose_after(turned, fmin(c->step, metres_apart(c->pose, aim)), 0);
}

static rp_pose keep_to_path(cleaner *c) {
    const rp_pose *const poses = c->path.poses;
    rp_pose aim = poses[0];
    double left = c->step;
    for (size_t i = 1; i < c->path.count && left > 0; i++) {
        if (fabs(yaw_change(aim.yaw, poses[i - 1].yaw)) > ROUNDING) {
            /* A corner that is as good as reached is not worth a stop. */
            if (c->driving == STOPS_AT_CORNERS && c->step - left > 2 * c->noise) break;
            move_to(c, aim);
        }
        const double piece = metres_apart(poses[i - 1], poses[i]);
        aim = pose_after(poses[i - 1], fmin(piece, left), 0);
        left -= piece;
    }
    return aim;
}

static rp_pose stopped_by_bumper(const cleaner *c, rp_pose aim) {
    inspector pressed = c->inspector;
    pressed.radius = c->def.radius - 0.01;
    const rp_pose from = {c->pose.x, c->pose.y, aim.yaw};
    while (!disc_is_clear(&pressed, from, aim)) {
        const double length = metres_apart(from, aim) - 0.005;
        if (length <= 0) return from;
        aim = pose_after(from, length, 0);
    }
    return aim;
}

void drive_step(cleaner *c) {
    if (c->path.count == 0) return;
    rp_pose aim = c->driving == CUTS_CORNERS ? pursue(c) : keep_to_path(c);
    aim.x += miss(c);
    aim.y += miss(c);
    move_to(c, c->bumps ? stopped_by_bumper(c, aim) : aim);
}

rp_coverage_phase run_cycle(cleaner *c) {
    const rp_costmap *const map = &c->inspector.map;
    const double lanes =
        map->width * map->resolution * map->height * map->resolution / c->inspector.tool_width;
    if (c->cycles > 2000 + 10 * lanes / fmin(c->step, 0.2))
        fail_msg("the robot is still %s, at %g,%g", rp_coverage_phase_name(c->path.phase),
                 c->pose.x, c->pose.y);
    const rp_status status = plan_cycle(c);
    if (status != RP_PENDING) assert_ok(status);
    drive_step(c);
    if (c->path.phase == RP_CHARGING) {
        c->charges++;
        c->range = c->capacity;
        rp_coverage_resume(c->coverage);
    }
    return c->path.phase;
}

void run_until(cleaner *c, rp_coverage_phase phase) {
    while (run_cycle(c) != phase) continue;
}

void run_for(cleaner *c, double metres) {
    for (const double end = c->driven + metres; c->driven < end;) run_cycle(c);
}

void push_chair_aside(cleaner *c, double least_floor) {
    flat *const home = &c->home;
    rp_pose before[64] = {};
    assert_in_range(home->chair_count, 0, 64);
    for (size_t i = 0; i < home->chair_count; i++) before[i] = home->chairs[i];
    if (!push_a_chair(home, &c->seed, c->pose, c->def.radius + 0.05)) return;
    const double from_dock = findings(c).floor;
    if (from_dock >= least_floor && survey_floor(&c->inspector, c->pose) &&
        inspect(&c->inspector).floor == from_dock)
        return;
    for (size_t i = 0; i < home->chair_count; i++) move_chair(home, i, before[i]);
}

inspection sweep_route(cleaner *c) {
    assert_ok(plan_cycle(c));
    assert_ok(rp_coverage_route(c->coverage, &c->path));
    assert_true(c->path.count > 0);
    assert_path_is_sound(c);
    const rp_pose end = c->path.poses[c->path.count - 1];
    assert_memory_equal(&end, &c->dock, sizeof end);
    sweep_path(&c->inspector, c->path.poses, c->path.count);
    return findings(c);
}

inspection findings(cleaner *c) {
    assert_true(survey_floor(&c->inspector, pose_after(c->dock, -c->def.approach.length, 0)));
    return inspect(&c->inspector);
}

rp_coverage_areas read_areas(cleaner *c) {
    rp_coverage_areas areas;
    assert_ok(rp_coverage_read(c->coverage, &areas, nullptr, 0));
    return areas;
}

void assert_chart_is_true(cleaner *c) {
    const rp_coverage_areas expected = findings(c).areas;
    const size_t size = (size_t)c->map->width * (size_t)c->map->height;
    uint8_t *const states = malloc(size);
    rp_coverage_areas areas;
    assert_ok(rp_coverage_read(c->coverage, &areas, states, size));
    for (rp_cell at = {}; at.y < c->map->height; at.y++)
        for (at.x = 0; at.x < c->map->width; at.x++) {
            const int state = states[at.y * c->map->width + at.x];
            const int truth = (int)inspected_state(&c->inspector, at);
            if (state != truth) fail_msg("cell %d,%d is %d, and not %d", at.x, at.y, state, truth);
        }
    free(states);
    assert_between(areas.covered - expected.covered, -ROUNDING, ROUNDING);
    assert_between(areas.left - expected.left, -ROUNDING, ROUNDING);
    assert_between(areas.unreachable - expected.unreachable, -ROUNDING, ROUNDING);
}
