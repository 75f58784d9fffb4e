/* The inside of a controller.
 *
 * legs.c keeps the robot's place on the reference, and tracking.c is the law that steers along it.
 * rollout.c runs that ahead. policy.c does so at several speeds, and in the lanes beside the path
 * that lanes.c finds open, and picks the one that gets furthest. window.c lets through only a
 * command from which the robot can stop. lag.c tells where it will be by the time that the drive
 * acts. All is in metres, radians and seconds. */
#ifndef RP_CONTROL_CONTROLLER_H
#define RP_CONTROL_CONTROLLER_H

#include "control/lag.h"
#include "control/reference.h"
#include "costmap/sweep.h"
#include "costmap/underfoot.h"

/* In cells: room for the sweep's tolerance, so that a stop that was clear still is at the next
 * call. */
constexpr double RP_DRIVING_MARGIN = 0.025;

/* How far short of what blocks its path a robot waits. More leaves room to go round. */
constexpr double RP_STANDOFF = 0.25;

/* An error of heading that driving on makes up for. */
constexpr double RP_SLIGHT_ANGLE = 0.15;

/* More lanes and paces find a way more often, and take longer where the first is blocked. */
enum { RP_LANES = 9, RP_PACES = 5, RP_MOST_ROLLOUTS = RP_LANES * RP_PACES + 1 };

/* A robot on its way, now or in a rollout. */
typedef struct rp_follower {
    rp_axle axle;
    rp_velocity velocity;
    rp_waypoint place;
} rp_follower;

/* One way of following the reference. */
typedef struct rp_policy {
    double speed;  /* the most */
    double offset; /* to the left of the path */
    bool steeply;  /* it has little room to get there */
} rp_policy;

struct rp_controller {
    rp_controller_def def; /* its footprint is not kept */
    rp_memory memory;
    const char *error;
    rp_budget budget;
    rp_outline outline;
    rp_reference reference;
    rp_waypoint place;
    rp_vector last_position; /* of the robot; or the path's first, if that is new */
    double last_offset;
    rp_lag lag;
    /* Where the last command ends at the full latency, if that command was safe. */
    rp_axle promised;
    bool has_promised;
    rp_axle foretold; /* the same place, by the last pose alone */
    rp_underfoot underfoot;
    RP_ARRAY(rp_rollout) rollouts;
    RP_ARRAY(rp_pose) poses; /* of those */
    rp_inflated_map map;
};

/* One call for a command. */
typedef struct rp_control {
    rp_controller *controller;
    const rp_controller_def *def;
    rp_axle measured;
    rp_follower robot; /* as it is likely to be when the command takes effect */
    const rp_moving_obstacle *movers;
    size_t mover_count;
    rp_sweeper sweeper;
    rp_meter meter;
} rp_control;

/* The share of an offset that is kept so far before a stop, which must be made on the path. */
static inline double rp_lane_share(const rp_controller_def *def, double left) {
    return rp_clamped((left - 2 * def->turning_radius) / (1 + 2 * def->turning_radius), 0, 1);
}

/* Whether it drives, by more than the noise in a measured speed. */
static inline bool rp_is_under_way(const rp_controller_def *def, const rp_follower *robot) {
    return fabs(robot->velocity.speed) > rp_lesser(0.01, def->max_speed / 50);
}

/* legs.c */

/* On a leg that is a turn on the spot. */
double rp_turn_left(const rp_reference *path, const rp_follower *robot);

/* Moves a follower's place on by up to `ahead`, and past any leg that it has finished. */
void rp_keep_place(const rp_controller *controller, rp_follower *robot, double ahead,
                   double seconds);

/* Whether it has no leg left, and is near enough to the last pose. */
bool rp_is_at_end(const rp_controller *controller, const rp_follower *robot);

/* tracking.c */

/* The velocity to hold for the next so many seconds. It is within the dynamic window. */
rp_velocity rp_track_path(const rp_controller *controller, const rp_follower *robot,
                          rp_policy policy, double seconds);

/* lanes.c */

/* How far the body could go along its leg at an offset, before it meets an obstacle, or comes
 * within `berth` of someone who will not get out of the way. Infinite if that is over `most`. */
double rp_open_length(rp_control *call, double offset, double berth, double most);

/* rollout.c */

typedef struct rp_trial {
    rp_velocity first;
    double progress;  /* along the path: its mean over the horizon */
    double least_gap; /* to a moving obstacle */
    double danger;    /* 0 unless it meets one of those, or has no room to stop */
    bool blocked;
} rp_trial;

bool rp_reserve_rollouts(rp_controller *controller);

/* Adds one to the controller's rollouts. */
rp_trial rp_roll_out(rp_control *call, rp_policy policy);

/* The least of rp_gap_to_mover(), so long after the command takes effect. It is exact within the
 * berth. */
double rp_gap_to_movers(rp_control *call, rp_axle axle, double seconds);

/* policy.c */

/* Returns the first velocity of the best rollout. */
rp_velocity rp_choose_policy(rp_control *call);

/* window.c */

/* The nearest to `wanted` that the limits allow after so many seconds. */
rp_velocity rp_within_window(const rp_controller_def *def, rp_velocity now, rp_velocity wanted,
                             double seconds);

/* As hard as may be, along the arc that the robot is on. */
rp_velocity rp_braked(const rp_controller_def *def, rp_velocity now, double seconds);

/* Between the body and a moving obstacle so many seconds from now. Where that is over `enough` it
 * may be less than the truth. */
double rp_gap_to_mover(const rp_outline *outline, rp_axle axle, const rp_moving_obstacle *mover,
                       double seconds, double enough);

/* Replaces a velocity of the window by the nearest from which the robot can stop in time. If there
 * is none it brakes, and returns whether that is clear. */
bool rp_make_safe(rp_control *call, rp_velocity *velocity);

#endif
