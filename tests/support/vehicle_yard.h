/* A test fixture: a cart on an empty floor of 10 by 6 m in 5 cm cells, with its memory counted. */
#ifndef TESTS_SUPPORT_VEHICLE_YARD_H
#define TESTS_SUPPORT_VEHICLE_YARD_H

#include "support/drivable.h"
#include "support/ledger.h"
#include "support/testing.h"
#include "support/trodden.h"

enum { MOST_NOTED_POSES = 8192 };

/* A copy of an answer's poses, which outlasts the next call. */
typedef struct noted_path {
    size_t count;
    rp_pose poses[MOST_NOTED_POSES];
} noted_path;

typedef struct yard {
    floor_plan floor;
    trodden trodden;
    rp_vehicle_def def;
    rp_vehicle *vehicle;
    bool any_yaw; /* which of the two planning calls to make */
    rp_vehicle_path path;
    noted_path last;  /* the latest answer */
    noted_path noted; /* for the test's own use */
    ledger accounts;
} yard;

int yard_set_up(void **state);
int yard_tear_down(void **state);
#define VEHICLE_TEST(name) cmocka_unit_test_setup_teardown(name, yard_set_up, yard_tear_down)

/* Replaces the floor with an empty one. */
void refloor(yard *y, double width, double height, double resolution, rp_pose origin);

/* Makes a new vehicle from the settings; the second sets three of them first. */
void remake_vehicle(yard *y);
void make_vehicle(yard *y, rp_footprint body, double turning_radius, bool reverses);

void reset_vehicle(yard *y);

/* Plans, and holds the answer to the header and to the one before it. The second syncs first. */
rp_status plan_unsynced(yard *y, rp_pose pose, rp_pose goal);
rp_status plan_drive(yard *y, rp_pose pose, rp_pose goal);

/* Asserts that there is a path, from exactly the one pose to exactly the other. */
void assert_drives(yard *y, rp_pose pose, rp_pose goal);

bool is_same_pose(rp_pose a, rp_pose b);
rp_pose end_of_drive(const yard *y);

/* The pose so many on from the answer's first, or its last. */
rp_pose pose_ahead(const yard *y, size_t poses);

/* How many poses at the end of the latest answer are those at the end of another. */
size_t poses_shared_at_end(const yard *y, const noted_path *other);
void assert_drive_is(const yard *y, const noted_path *other);

/* The y at which the axle first crosses an x, both as drawn; NaN if it never does. */
double crossing_of(const yard *y, double x);

#endif
