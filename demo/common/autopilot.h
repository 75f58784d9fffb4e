/* A vehicle and its controller in closed loop, on a body that does just as it is told. */
#ifndef DEMO_COMMON_AUTOPILOT_H
#define DEMO_COMMON_AUTOPILOT_H

#include <replan/controller.h>
#include <replan/vehicle.h>

typedef struct autopilot {
    rp_vehicle *vehicle;
    rp_controller *controller;
    double period;
    rp_pose pose;
    rp_velocity velocity;
    /* Of the last cycle. */
    rp_status planned, commanded;
    rp_vehicle_path path;
    rp_command command;
} autopilot;

/* The controller takes the body from `planning`, and the planner the period from `driving`. Destroy
 * it whether or not this succeeds. */
rp_status autopilot_create(autopilot *it, rp_vehicle_def planning, rp_controller_def driving,
                           rp_pose pose);
void autopilot_destroy(autopilot *it);

rp_status autopilot_sync(autopilot *it, const rp_costmap *map);
rp_status autopilot_sync_window(autopilot *it, rp_rect window, const void *data, size_t stride);
rp_status autopilot_set_footprint(autopilot *it, rp_footprint footprint);

/* Plans, and chooses a command. Returns RP_OK unless a call was refused or ran out of memory. */
rp_status autopilot_think(autopilot *it, rp_pose goal, bool any_yaw,
                          const rp_moving_obstacle *movers, size_t count);

/* Holds that command for one period. */
void autopilot_move(autopilot *it);

/* Whether it has come to rest at the end of its path. */
bool autopilot_has_arrived(const autopilot *it);

#endif
