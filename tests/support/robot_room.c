#include "support/robot_room.h"

#include <string.h>

int room_set_up(void **state) {
    room *f = test_calloc(1, sizeof *f);
    f->map = (rp_costmap){f->cells, RP_NAV2_COSTS, WIDTH, HEIGHT, 0.05, {-1.03, -2.07, 0}};
    f->def = rp_robot_defaults();
    f->def.radius = 0.22;
    f->def.allocator = ledger_allocator(&f->accounts);
    *state = f;
    return 0;
}

int room_tear_down(void **state) {
    room *f = *state;
    rp_robot_destroy(f->robot);
    assert_int_equal(f->accounts.held, 0);
    test_free(f);
    return 0;
}

void lay(room *f, rp_rect rect, uint8_t value) {
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        memset(&f->bytes[y * f->map.width + rect.x], value, (size_t)rect.width);
}

void renew(room *f) {
    rp_robot_destroy(f->robot);
    assert_ok(rp_robot_create(&f->def, &f->robot));
    assert_ok(rp_robot_sync(f->robot, &f->map));
}

rp_pose at(const room *f, int32_t x, int32_t y) {
    return rp_costmap_centre(&f->map, (rp_cell){x, y});
}

rp_status cycle(room *f, rp_pose pose, rp_pose goal) {
    if (!f->robot) renew(f);
    assert_ok(rp_robot_sync(f->robot, &f->map));
    assert_ok(rp_robot_set_approach(f->robot, f->approach));
    const rp_status status = rp_robot_plan(f->robot, pose, goal, &f->path);
    if (f->path.count > 0)
        assert_safe(&f->def, &f->map, &f->path, status == RP_WAITING ? 0 : f->approach.contact);
    return status;
}

rp_cell cell_of_pose(const room *f, size_t index) {
    return oracle_cell(&f->map, f->path.poses[index]);
}

void assert_ends_at(const room *f, rp_pose goal) {
    const rp_pose end = f->path.poses[f->path.count - 1];
    assert_true(end.x == goal.x && end.y == goal.y && end.yaw == goal.yaw);
}

rows rows_of_path(const room *f) {
    assert_true(f->path.safe);
    rows found = {INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < f->path.count; i++) {
        const int32_t y = cell_of_pose(f, i).y;
        found = (rows){y < found.low ? y : found.low, y > found.high ? y : found.high};
    }
    return found;
}
