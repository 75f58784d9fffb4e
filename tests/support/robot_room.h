/* A test fixture: a robot of radius 0.22 m on a map of 5 cm cells, with its memory counted. */
#ifndef TESTS_SUPPORT_ROBOT_ROOM_H
#define TESTS_SUPPORT_ROBOT_ROOM_H

#include "support/ledger.h"
#include "support/robot_oracle.h"
#include "support/testing.h"

/* The usual size of the map. A test may choose any other of up to ROOM_CELLS. */
enum { WIDTH = 100, HEIGHT = 60, ROOM_CELLS = 1 << 20 };

typedef struct room {
    union {
        uint8_t cells[HEIGHT][WIDTH];
        uint8_t bytes[ROOM_CELLS];
    };
    rp_costmap map;
    rp_robot_def def;
    rp_approach approach;
    rp_robot *robot;
    rp_robot_path path;
    ledger accounts;
} room;

int room_set_up(void **state);
int room_tear_down(void **state);
#define ROBOT_TEST(name) cmocka_unit_test_setup_teardown(name, room_set_up, room_tear_down)

void lay(room *f, rp_rect rect, uint8_t value);

/* Makes a new robot from the settings. */
void renew(room *f);

/* The centre of a cell. */
rp_pose at(const room *f, int32_t x, int32_t y);

/* Syncs and plans, and holds any path to the oracle. */
rp_status cycle(room *f, rp_pose pose, rp_pose goal);

rp_cell cell_of_pose(const room *f, size_t index);

/* The rows between which the path runs. */
typedef struct rows {
    int32_t low, high;
} rows;

rows rows_of_path(const room *f);

void assert_ends_at(const room *f, rp_pose goal);

#endif
