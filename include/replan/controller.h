/** @file
 * A dynamic window controller: from a path, the pose and the velocity to the next command.
 *
 * It drives the paths of robot.h and vehicle.h, or any others, on a costmap of its own, which may
 * be a small local one. Units are metres, radians and seconds. One thread at a time may use a
 * controller.
 */
#ifndef REPLAN_CONTROLLER_H
#define REPLAN_CONTROLLER_H

#include <replan/costmap.h>
#include <replan/footprint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How to make a controller. Start from rp_controller_defaults(); set `footprint` and the limits.
 */
typedef struct rp_controller_def {
    rp_footprint footprint; /**< The body. */
    /** The least radius that the axle can follow, in metres. 0, the default, is a differential
     * drive, which turns on the spot. */
    double turning_radius;

    double max_speed;         /**< In metres a second. This and the next three have no default. */
    double max_turn_rate;     /**< In radians a second. */
    double acceleration;      /**< And braking, in metres a second squared. */
    double turn_acceleration; /**< In radians a second squared. */
    /** The most backwards, where the path reverses. NaN, the default, is half of `max_speed`. */
    double max_reverse_speed;

    double period;  /**< Seconds for which each command holds, from 0.001 to 1: 0.05. */
    double horizon; /**< Seconds that each rollout looks ahead, from 0.5 to 10: 2.5. */
    /** The longest that the drive may take to act on a command, in seconds from when the pose was
     * measured, from 0 to 1: 0.1. Every stop allows for it, and steering for the lag that shows. */
    double latency;
    /** How wide a berth to give moving obstacles where there is room, in metres: 0.3. */
    double berth;
    double arrival_distance; /**< How near the path's end counts as there, in metres: 0.1. */
    double arrival_angle;    /**< And how near its yaw, in radians: 0.1. */

    int32_t lethal_occupancy; /**< As in ::rp_robot_def: 65. */
    /** Whether unknown cells are free. By default they are obstacles, as is all that is off the
     * map, so that the robot can always stop on ground that it has seen or stood on. */
    bool enters_unknown;
    rp_allocator allocator; /**< Serves everything that the controller holds. */
} rp_controller_def;

/** A controller's map, its path and its place along that. Opaque. */
typedef struct rp_controller rp_controller;

/** How a robot moves. A car's steering angle is `atan(wheelbase * turn_rate / speed)`. */
typedef struct rp_velocity {
    double speed;     /**< Of the axle, in metres a second. Negative is backwards. */
    double turn_rate; /**< In radians a second, from the x axis towards the y axis. */
} rp_velocity;

/** A disc that keeps its velocity, or else slows down, such as a person. In metres and seconds. */
typedef struct rp_moving_obstacle {
    double x;          /**< Its centre in the world. */
    double y;          /**< Its centre in the world. */
    double velocity_x; /**< In the world. */
    double velocity_y; /**< In the world. */
    double radius;     /**< Not negative. */
} rp_moving_obstacle;

/** One way of driving that was tried, for drawing. */
typedef struct rp_rollout {
    const rp_pose
        *poses;   /**< From where the command takes effect, to the horizon or an obstacle. */
    size_t count; /**< How many poses. */
    bool clear;   /**< It meets no obstacle, moving or not. */
    bool chosen;  /**< The command is meant to follow it. */
} rp_rollout;

/** An answer. Its arrays are lent until the controller's next command. */
typedef struct rp_command {
    rp_velocity velocity; /**< To hold for one period. Send it whatever the status. */
    /** After the drive's lag and that period, the robot can brake to a stop along the same arc, and
     * touch nothing while it moves. It is false only where no command can promise that: `velocity`
     * then brakes, or leads a body that grazes an obstacle along its path, hardly any deeper. */
    bool safe;
    bool arrived;     /**< The robot is on the path's last pose, and this command stops it. */
    double remaining; /**< Metres of the path that are left. */
    const rp_rollout *rollouts; /**< Those that were tried. */
    size_t rollout_count;       /**< How many. */
} rp_command;

/** The default settings, with no footprint or limits yet. */
RP_API rp_controller_def rp_controller_defaults(void);

/** Why rp_controller_create() would refuse these settings, in words; or null. Static. */
RP_API const char *rp_controller_def_error(const rp_controller_def *def);

/** Makes a controller, with no map or path yet. The caller owns it.
 *
 * It will hold under 4 bytes a cell, or 6 once the map has moved, plus its path and rollouts.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY. On failure `*controller` is null.
 */
RP_API rp_status rp_controller_create(const rp_controller_def *def, rp_controller **controller);

/** Frees a controller. Null is ignored. */
RP_API void rp_controller_destroy(rp_controller *controller);

/** As rp_robot_sync(). Only lethal and unknown cells count, so nothing is inflated. */
RP_API rp_status rp_controller_sync(rp_controller *controller, const rp_costmap *map);

/** As rp_robot_sync_window(). */
RP_API rp_status rp_controller_sync_window(rp_controller *controller, rp_rect window,
                                           const void *data, size_t stride);

/** Changes the body, as when a load is picked up.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_controller_set_footprint(rp_controller *controller, rp_footprint footprint);

/** Copies a path, which should begin near the robot, in time in proportion to its length. Call it
 * when the path has changed, or at every cycle. With no poses, the robot stops.
 *
 * A step that leads behind its first pose's yaw is driven backwards.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_controller_set_path(rp_controller *controller, const rp_pose *poses,
                                        size_t count);

/** Chooses the next command. Call it once a period, with the measured pose and velocity, and send
 * each command. Never allocates. Takes time in proportion to the horizon and the moving obstacles.
 *
 * The command is within the limits, and within one period's acceleration of the last. If `velocity`
 * is further from that than lag explains, it takes the last command's place. The bound is what the
 * limits can change in 1.5 times `latency`, once that is rounded up to whole periods.
 *
 * Unknown cells and specks under the body count as free, as for rp_vehicle_plan().
 *
 * @return ::RP_OK. ::RP_WAITING if the robot is held up by an obstacle, or by a path that it cannot
 * drive. ::RP_NO_PATH if it has none, and ::RP_START_BLOCKED if the body is well into an obstacle
 * or off the map: the command then brakes. ::RP_INVALID_ARGUMENT, with a command of zero.
 */
RP_API rp_status rp_controller_command(rp_controller *controller, rp_pose pose,
                                       rp_velocity velocity, const rp_moving_obstacle *obstacles,
                                       size_t obstacle_count, rp_command *command);

/** Limits the rollouts of each later command; see ::rp_budget. A call that runs out still gives a
 * command that is as safe, but the robot may wait where it could have gone round. The first
 * rollout, stopping and the check for safety are outside the budget. */
RP_API void rp_controller_set_budget(rp_controller *controller, rp_budget budget);

/** How the last call that could fail ended, in words, such as "the poses are null". Static; never
 * null. */
RP_API const char *rp_controller_error(const rp_controller *controller);

#ifdef __cplusplus
}
#endif
#endif
