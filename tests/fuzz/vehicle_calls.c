/* The input chooses a vehicle's settings, its maps and its calls. Each answer must be drivable. */
#include "fuzz/wild.h"
#include "support/vehicle_yard.h"

enum { MOST_WORK = 600 }; /* in a call, so that a hopeless search does not take all the time */

typedef struct trip {
    dice dice;
    yard *yard;
    rp_vertex corners[2][RP_MAX_VERTICES]; /* of the body that it has, and of the next */
    size_t bodies;
    rp_pose pose, goal;
    uint64_t budget;
} trip;

static void choose_settings(dice *d, rp_vehicle_def *def) {
    def->turning_radius = chance(d, 3) ? 0 : setting(d, 0.05, 1);
    def->steering_reserve = setting(d, 0, 0.3);
    def->reverses = chance(d, 2);
    def->turn_cost = setting(d, 0, 1);
    def->reverse_cost = setting(d, 1, 5);
    def->stop_cost = setting(d, 0, 2);
    def->inflation_distance = setting(d, 0, 0.6);
    def->cost_scaling = setting(d, 0, 10);
    def->lethal_occupancy = roll_below(d, 102);
    def->already_inflated = roll_below(d, 5) == 4;
    def->unknown = (rp_unknown_space)roll_below(d, 4);
    def->beyond_edge = beyond_edge_setting(d);
    def->switch_margin = setting(d, 0, 0.3);
    def->period = setting(d, 0.05, 1);
    def->patience = chance(d, 2) ? 0 : setting(d, 0, 2);
    def->wait_distance = setting(d, 0, 1);
    def->goal_tolerance = chance(d, 2) ? 0 : setting(d, 0, 1);
    def->tracking_tolerance = setting(d, 0, 0.4);
    def->arrival_distance = setting(d, 0, 0.3);
    def->arrival_angle = setting(d, 0, 0.3);
    def->spacing = setting(d, 0.1, 0.5);
    if (def->spacing == 0.001) def->spacing = 0.01; /* the yard notes only so many poses */
}

/* False if the vehicle is too large for the map's cells. */
static bool sync(const yard *y) {
    rp_status status = rp_vehicle_sync(y->vehicle, &y->floor.map);
    if (status == RP_OUT_OF_MEMORY) status = rp_vehicle_sync(y->vehicle, &y->floor.map);
    if (status == RP_TOO_LARGE) return false;
    assert_ok(status);
    return true;
}

static void plan(trip *it, rp_pose pose, rp_pose goal) {
    yard *const y = it->yard;
    rp_vehicle_set_budget(y->vehicle, (rp_budget){.work = it->budget});
    const rp_status status = plan_unsynced(y, pose, goal);
    if (y->any_yaw) goal.yaw = 0;
    assert_int_equal(status == RP_INVALID_ARGUMENT, !is_finite_pose(pose) || !is_finite_pose(goal));
    assert_in_range(y->path.work, 0, it->budget);
}

static void change_body(trip *it) {
    rp_vehicle_def def = it->yard->def;
    def.footprint = wild_body(&it->dice, it->corners[(it->bodies + 1) % 2]);
    const rp_status status = rp_vehicle_set_footprint(it->yard->vehicle, def.footprint);
    assert_int_equal(status == RP_INVALID_ARGUMENT, rp_vehicle_def_error(&def) != nullptr);
    if (status != RP_OK) return;
    it->yard->def = def;
    it->bodies++;
}

static rp_pose some_pose(trip *it) {
    return roll_clear_pose(&it->dice, &it->yard->floor, it->yard->def.footprint, 0.05);
}

static void take_turn(trip *it) {
    dice *const d = &it->dice;
    yard *const y = it->yard;
    switch (roll_below(d, 18)) {
    case 0: it->pose = some_pose(it); break;
    case 1: it->pose = roll_nudge(d, it->pose, 0.2); break;
    case 2: it->goal = some_pose(it); break;
    case 3: it->goal = roll_nudge(d, it->goal, 0.2); break;
    case 4: plan(it, wild_pose(d, it->pose), it->goal); break;
    case 5: plan(it, it->pose, wild_pose(d, it->goal)); break;
    case 6: it->budget = chance(d, 2) ? MOST_WORK : 1 + (uint64_t)roll_below(d, 64); break;
    case 7: reset_vehicle(y); break;
    case 8: change_body(it); break;
    case 9: spoil_allocation(d, &y->accounts); break;
    case 10: y->any_yaw = !y->any_yaw; break;
    case 11: {
        const rp_costmap broken = broken_map(d, y->floor.map);
        assert_refused(rp_vehicle_sync(y->vehicle, &broken));
        const wild_window window = roll_window(d, &y->floor);
        assert_status(rp_vehicle_sync_window(y->vehicle, window.cells, window.data, window.stride),
                      window.expected);
        break;
    }
    default: break;
    }
    plan(it, it->pose, it->goal);
    if (y->path.count > 0) it->pose = pose_ahead(y, (size_t)roll_below(d, 4));
    if (chance(d, 2)) change_floor(d, &y->floor);
}

static void play(trip *it) {
    yard *const y = it->yard;
    y->def.footprint = wild_body(&it->dice, it->corners[0]);
    choose_settings(&it->dice, &y->def);
    if (rp_vehicle_def_error(&y->def)) {
        rp_vehicle *refused;
        assert_status(rp_vehicle_create(&y->def, &refused), RP_INVALID_ARGUMENT);
        return;
    }
    remake_vehicle(y);
    roll_floor(&it->dice, &y->floor, SIDE);
    it->pose = some_pose(it);
    it->goal = some_pose(it);
    for (int turn = 0; turn < TURNS && !script_is_over(&it->dice) && sync(y); turn++) take_turn(it);
}

void try_input(const uint8_t *bytes, size_t size) {
    void *state;
    assert_int_equal(yard_set_up(&state), 0);
    play(&(trip){.dice = {.script = bytes, .left = size}, .yard = state, .budget = MOST_WORK});
    assert_int_equal(yard_tear_down(&state), 0);
}
