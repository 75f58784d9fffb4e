/* What `route` and `drive` share for a vehicle: its settings, its two ends and its picture. */
#ifndef DEMO_CLI_VEHICLE_TRIP_H
#define DEMO_CLI_VEHICLE_TRIP_H

#include "cli/input.h"

typedef struct vehicle_trip {
    rp_vehicle_def def; /* its footprint points into this */
    rp_vertex corners[RP_MAX_VERTICES];
    double reach; /* of the body, from the axle */
    rp_pose from, to;
    bool any_yaw;
} vehicle_trip;

bool read_vehicle_trip(const input *file, vehicle_trip *trip, problem *why);

/* False where the status is no answer to a question, but the fault of whoever asked it. */
bool check_vehicle_answer(const input *file, const rp_vehicle *vehicle, rp_status status,
                          problem *why);

/* Does nothing unless a picture was asked for. `marks` is a sensor's, or null. */
bool save_vehicle_picture(const input *file, const vehicle_trip *trip, rp_vehicle *vehicle,
                          const uint8_t *marks, const rp_pose *poses, size_t count, problem *why);

#endif
