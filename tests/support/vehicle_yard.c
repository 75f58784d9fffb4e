#include "support/vehicle_yard.h"

#include <math.h>
#include <stdlib.h>

int yard_set_up(void **state) {
    yard *const y = calloc(1, sizeof *y);
    if (!y) return -1;
    y->floor = new_floor(10, 6, 0.05, (rp_pose){});
    y->def = rp_vehicle_defaults();
    y->def.footprint = CART;
    y->def.allocator = ledger_allocator(&y->accounts);
    remake_vehicle(y);
    *state = y;
    return 0;
}

int yard_tear_down(void **state) {
    yard *const y = *state;
    rp_vehicle_destroy(y->vehicle);
    const size_t held = y->accounts.held;
    free_floor(&y->floor);
    free_trodden(&y->trodden);
    free(y);
    return held == 0 ? 0 : -1;
}

void refloor(yard *y, double width, double height, double resolution, rp_pose origin) {
    free_floor(&y->floor);
    y->floor = new_floor(width, height, resolution, origin);
}

void remake_vehicle(yard *y) {
    rp_vehicle_destroy(y->vehicle);
    assert_ok(rp_vehicle_create(&y->def, &y->vehicle));
    y->last.count = 0;
}

void make_vehicle(yard *y, rp_footprint body, double turning_radius, bool reverses) {
    y->def.footprint = body;
    y->def.turning_radius = turning_radius;
    y->def.reverses = reverses;
    remake_vehicle(y);
}

void reset_vehicle(yard *y) {
    rp_vehicle_reset(y->vehicle);
    y->last.count = 0;
}

/* The first pose of what remains may lie between two of the last answer's. */
static void assert_says_if_changed(const yard *y) {
    if (y->path.count == 0 || y->last.count == 0)
        assert_int_equal(y->path.changed, y->path.count != y->last.count);
    else if (!y->path.changed)
        assert_true(poses_shared_at_end(y, &y->last) + 1 >= y->path.count);
}

rp_status plan_unsynced(yard *y, rp_pose pose, rp_pose goal) {
    const rp_status status = y->any_yaw ? rp_vehicle_plan_any_yaw(y->vehicle, pose, goal, &y->path)
                                        : rp_vehicle_plan(y->vehicle, pose, goal, &y->path);
    y->floor.lethal_occupancy = y->def.already_inflated ? 100 : y->def.lethal_occupancy;
    y->floor.unknown_blocks = y->def.unknown == RP_UNKNOWN_BLOCKED;
    y->floor.open_edge = y->def.beyond_edge > 0 && !y->floor.unknown_blocks;
    const floor_plan *const excused = tread(&y->trodden, &y->floor, y->def.footprint, pose);
    assert_drivable(&y->floor, excused, &y->def, (errand){pose, goal, y->any_yaw}, status,
                    &y->path);
    /* Such a call changes nothing, so the next answer is compared with the one before it. */
    if (status == RP_INVALID_ARGUMENT) return status;
    assert_says_if_changed(y);
    assert_true(y->path.count <= MOST_NOTED_POSES);
    y->last.count = y->path.count;
    for (size_t i = 0; i < y->path.count; i++) y->last.poses[i] = y->path.poses[i];
    return status;
}

rp_status plan_drive(yard *y, rp_pose pose, rp_pose goal) {
    assert_ok(rp_vehicle_sync(y->vehicle, &y->floor.map));
    return plan_unsynced(y, pose, goal);
}

void assert_drives(yard *y, rp_pose pose, rp_pose goal) {
    assert_ok(plan_drive(y, pose, goal));
    assert_true(is_same_pose(y->last.poses[0], pose));
    if (y->any_yaw) goal.yaw = end_of_drive(y).yaw;
    assert_true(is_same_pose(end_of_drive(y), goal));
}

bool is_same_pose(rp_pose a, rp_pose b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(yaw_change(a.yaw, b.yaw)) < 1e-6;
}

rp_pose end_of_drive(const yard *y) { return pose_ahead(y, SIZE_MAX); }

rp_pose pose_ahead(const yard *y, size_t poses) {
    assert_true(y->last.count > 0);
    return y->last.poses[poses < y->last.count ? poses : y->last.count - 1];
}

size_t poses_shared_at_end(const yard *y, const noted_path *other) {
    size_t shared = 0;
    while (shared < y->path.count && shared < other->count &&
           is_same_pose(y->path.poses[y->path.count - 1 - shared],
                        other->poses[other->count - 1 - shared]))
        shared++;
    return shared;
}

void assert_drive_is(const yard *y, const noted_path *other) {
    assert_int_equal(y->path.count, other->count);
    assert_int_equal(poses_shared_at_end(y, other), other->count);
}

double crossing_of(const yard *y, double x) {
    for (size_t i = 1; i < y->last.count; i++) {
        const rp_pose a = as_drawn(&y->floor, y->last.poses[i - 1]);
        if ((a.x < x) != (as_drawn(&y->floor, y->last.poses[i]).x < x)) return a.y;
    }
    return NAN;
}
