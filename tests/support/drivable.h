/* Holds a vehicle's answers to vehicle.h, by their poses alone. */
#ifndef TESTS_SUPPORT_DRIVABLE_H
#define TESTS_SUPPORT_DRIVABLE_H

#include <replan/vehicle.h>

#include "support/floor_plan.h"

/* What a planning call was asked. */
typedef struct errand {
    rp_pose pose, goal;
    bool any_yaw;
} errand;

/* What a path's poses add up to. */
typedef struct drive_tally {
    double length, backwards; /* metres: in all, and in reverse */
    double turned, spun;      /* radians: in all, and on the spot */
    size_t cusps;             /* changes between forwards and backwards */
} drive_tally;

drive_tally tally_drive(const rp_vehicle_path *path);

/* How far the part of the body that moves most may be from one pose to the other. */
double body_shift(rp_footprint body, rp_pose a, rp_pose b);

/* The first promise that an answer of any status breaks, in words; or null. The words last until
 * the next call. */
const char *drive_fault(const floor_plan *plan, const rp_vehicle_def *def, errand asked,
                        rp_status status, const rp_vehicle_path *path);

/* The path need be clear only on `excused`: the floor as trodden.h leaves it. */
void assert_drivable(const floor_plan *plan, const floor_plan *excused, const rp_vehicle_def *def,
                     errand asked, rp_status status, const rp_vehicle_path *path);

#endif
