/* The input chooses a coverage's settings, its maps and its calls. The inspector checks each path.
 */
#include "fuzz/wild.h"
#include "support/cleaner.h"

enum { ZONES = 2, CORNERS = 5 };

typedef struct job {
    dice dice;
    cleaner *cleaner;
    rp_coverage_zone zones[ZONES];
    rp_pose corners[ZONES][CORNERS];
    uint8_t states[SIDE * SIDE];
    rp_costmap saved; /* of those, once they have been read */
} job;

static void choose_settings(dice *d, rp_coverage_def *def) {
    def->radius = setting(d, 0.125, 0.35);
    def->wall_gap = setting(d, 0, 0.05);
    if (roll_below(d, 2)) def->tool_width = def->radius * setting(d, 0.8, 2);
    if (roll_below(d, 2)) def->overlap = def->radius * setting(d, 0, 0.4);
    def->thoroughness = setting(d, 0.5, 1);
    if (roll_below(d, 2)) def->approach.length = setting(d, 0, 0.6);
    if (roll_below(d, 2)) def->approach.contact = def->approach.length * setting(d, 0, 1);
    def->range_margin = setting(d, 0, 1);
    def->range_reserve = setting(d, 0, 3);
    def->horizon = setting(d, 0.1, 3);
    def->spacing = chance(d, 2) ? 0 : setting(d, 0.1, 0.5);
    def->arrival_distance = setting(d, 0, 0.2);
    def->longest_step = setting(d, 0.2, 2);
    def->lethal_occupancy = roll_below(d, 102);
}

static void choose_zones(job *it) {
    cleaner *const c = it->cleaner;
    c->def.zones = it->zones;
    c->def.zone_count = (size_t)roll_below(&it->dice, ZONES + 1);
    for (size_t zone = 0; zone < c->def.zone_count; zone++) {
        const size_t count = CORNERS - (size_t)roll_below(&it->dice, 3);
        for (size_t i = 0; i < count; i++) {
            const rp_pose corner = roll_pose(&it->dice, &c->floor);
            it->corners[zone][i] =
                roll_below(&it->dice, 32) == 31 ? wild_pose(&it->dice, corner) : corner;
        }
        it->zones[zone] = (rp_coverage_zone){it->corners[zone], count, chance(&it->dice, 2)};
    }
}

/* False if the robot is too large for the map's cells, or its tool too small. */
static bool sync(cleaner *c) {
    rp_status status = rp_coverage_sync(c->coverage, &c->floor.map);
    if (status == RP_OUT_OF_MEMORY) status = rp_coverage_sync(c->coverage, &c->floor.map);
    if (status != RP_OK) assert_refused(status);
    return status == RP_OK;
}

static void watch_floor(cleaner *c) {
    free_inspector(&c->inspector);
    c->inspector = new_inspector(&c->floor.map, &c->def);
}

static void plan_wildly(job *it) {
    cleaner asked = *it->cleaner;
    switch (roll_below(&it->dice, 3)) {
    case 0: asked.pose = wild_pose(&it->dice, asked.pose); break;
    case 1: asked.dock = wild_pose(&it->dice, asked.dock); break;
    default: asked.range = wild_number(&it->dice);
    }
    assert_int_equal(plan_unsynced_cycle(&asked) == RP_INVALID_ARGUMENT,
                     !is_finite_pose(asked.pose) || !is_finite_pose(asked.dock) ||
                         !(asked.range >= 0));
}

static void read_states(job *it) {
    const cleaner *const c = it->cleaner;
    const rp_costmap *const map = &c->floor.map;
    rp_coverage_areas areas;
    assert_ok_at_second_try(rp_coverage_read(c->coverage, &areas, it->states, sizeof it->states));
    it->saved = *map;
    it->saved.data = it->states;
    double sums[RP_OUT_OF_REACH + 1] = {};
    for (int32_t i = 0; i < map->width * map->height; i++) {
        assert_in_range(it->states[i], RP_NOT_FLOOR, RP_OUT_OF_REACH);
        sums[it->states[i]] += map->resolution * map->resolution;
    }
    assert_between(areas.covered - sums[RP_SWEPT], -1e-6, 1e-6);
    assert_between(areas.left - sums[RP_LEFT], -1e-6, 1e-6);
    assert_between(areas.unreachable - sums[RP_OUT_OF_REACH], -1e-6, 1e-6);
}

static void take_route(cleaner *c) {
    const rp_status status = rp_coverage_route(c->coverage, &c->path);
    assert_int_equal(status == RP_OK, c->path.count > 0);
    if (status == RP_OK) assert_path_is_sound(c);
}

static rp_pose some_pose(job *it) {
    const cleaner *const c = it->cleaner;
    return roll_clear_pose(&it->dice, &c->floor, (rp_footprint){.radius = fmin(c->def.radius, 1)},
                           0.1);
}

static void take_turn(job *it) {
    dice *const d = &it->dice;
    cleaner *const c = it->cleaner;
    c->range = roll_below(d, 8) < 7 ? INFINITY : roll_between(d, 0, 20);
    const rp_status status = plan_unsynced_cycle(c);
    assert_true(status != RP_INVALID_ARGUMENT && status != RP_TOO_LARGE);
    const bool has_planned =
        status != RP_START_OUTSIDE && status != RP_GOAL_OUTSIDE && status != RP_OUT_OF_MEMORY;
    if (has_planned && roll_below(d, 8) == 7) take_route(c);
    c->range = INFINITY;
    c->driving = (driving)roll_below(d, 3);
    c->step = roll_between(d, 0.05, 0.6);
    drive_step(c);
    switch (roll_below(d, 20)) {
    case 0: c->pose = some_pose(it); break;
    case 1: c->pose = roll_nudge(d, c->pose, 0.2); break;
    case 2: c->dock = some_pose(it); break;
    case 3: c->pose = c->dock; break;
    case 4: plan_wildly(it); break;
    case 5: rp_coverage_resume(c->coverage); break;
    case 6:
        rp_coverage_set_budget(c->coverage, (rp_budget){.work = (uint64_t)roll_below(d, 64)});
        break;
    case 7: read_states(it); break;
    case 8:
        if (it->saved.data) assert_ok_at_second_try(rp_coverage_restore(c->coverage, &it->saved));
        break;
    case 9: spoil_allocation(d, &c->accounts); break;
    case 10: {
        const rp_costmap broken = broken_map(d, c->floor.map);
        assert_refused(rp_coverage_sync(c->coverage, &broken));
        assert_refused(rp_coverage_restore(c->coverage, &broken));
        break;
    }
    default: break;
    }
    if (chance(d, 4) && !change_floor(d, &c->floor)) watch_floor(c);
}

static void play(job *it) {
    cleaner *const c = it->cleaner;
    choose_settings(&it->dice, &c->def);
    roll_floor(&it->dice, &c->floor, SIDE);
    choose_zones(it);
    assert_status(rp_coverage_create(&c->def, &c->coverage),
                  rp_coverage_def_error(&c->def) ? RP_INVALID_ARGUMENT : RP_OK);
    if (!c->coverage) return;
    watch_floor(c);
    c->pose = c->dock = some_pose(it);
    for (int turn = 0; turn < TURNS && !script_is_over(&it->dice) && sync(c); turn++) take_turn(it);
}

void try_input(const uint8_t *bytes, size_t size) {
    void *state;
    assert_int_equal(cleaner_set_up(&state), 0);
    play(&(job){.dice = {.script = bytes, .left = size}, .cleaner = state});
    cleaner_tear_down(&state);
}
