/** @file
 * For robots that are not round, or cannot turn on the spot: paths that the real body can drive.
 *
 * The cycle is that of robot.h: sync, then plan. Poses are those of the middle of the axle that the
 * vehicle turns about. Units are metres, radians and seconds. One thread at a time may use a
 * vehicle.
 */
#ifndef REPLAN_VEHICLE_H
#define REPLAN_VEHICLE_H

#include <replan/costmap.h>
#include <replan/footprint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How to make a vehicle. Start from rp_vehicle_defaults(), and set `footprint`. */
typedef struct rp_vehicle_def {
    rp_footprint footprint; /**< All of it keeps off lethal cells, and within the map. */
    /** The least radius that the axle can follow, in metres, up to 1,000. With 0, the default, the
     * vehicle can also turn on the spot. */
    double turning_radius;
    /** Arcs are wider than that by this fraction, so that a controller has steering left to correct
     * errors with: 0.1. It is given up in places that are too tight for it. */
    double steering_reserve;
    bool reverses; /**< Whether it may drive backwards. False by default. */

    /** What a radian of the tightest turn costs, in metres of free space: 0.2. On a wide curve it
     * costs half that. */
    double turn_cost;
    double reverse_cost; /**< What a metre backwards costs, at least 1: 2. */
    /** What it costs to stop, to change direction or to turn on the spot, in metres: 0.5. */
    double stop_cost;

    /** How far beyond the body's side an obstacle adds to the cost, in metres: 0.48. */
    double inflation_distance;
    double cost_scaling;      /**< As in ::rp_robot_def: 3 per metre. */
    int32_t lethal_occupancy; /**< As in ::rp_robot_def: 65. */
    /** Take costs as they come, and ignore the three above. The body is still checked against the
     * lethal cells. */
    bool already_inflated;
    rp_unknown_space unknown; /**< ::RP_UNKNOWN_DEAR by default. */
    double beyond_edge;       /**< As in ::rp_robot_def: 0 m. */

    /** A path that is clear is kept, unless a way opens that saves this fraction of its cost: 0.1.
     * That is looked for once a second, or less often after a search of over 20,000 units. */
    double switch_margin;
    double period; /**< As in ::rp_robot_def: 0.1 s. */
    /** How long to wait for a blocked route or goal to clear before going round: 0 s. */
    double patience;
    double wait_distance; /**< How far short of touching the obstacle to wait, in metres: 0.5. */

    /** How near is near enough to a goal that is blocked or cut off, in metres: 0. */
    double goal_tolerance;
    /** How far the body may stray from its path before that is joined to it anew, in metres: 0.1.
     * For a car, keep it within the controller's `arrival_distance`. */
    double tracking_tolerance;
    double arrival_distance; /**< How near the path's end counts as there, in metres: 0.1. */
    double arrival_angle;    /**< And how near its yaw, in radians: 0.1. */
    /** Poses are at most this many metres apart, and 0.1 rad: 0.05. At least 0.001; less than a
     * hundredth of a cell counts as a hundredth. */
    double spacing;
    rp_allocator allocator; /**< Serves everything that the vehicle holds. */
} rp_vehicle_def;

/** A vehicle's map, search and current path. Opaque. */
typedef struct rp_vehicle rp_vehicle;

/** An answer. Its arrays are lent until the vehicle next plans. */
typedef struct rp_vehicle_path {
    /** From the vehicle's pose to the goal's. Each is joined to the next by an arc, a straight line
     * or a turn on the spot. A path that is kept begins at its nearest pose to the vehicle's. */
    const rp_pose *poses;
    /** For each pose, whether the vehicle leaves it backwards. The last is as the one before. */
    const bool *reversing;
    size_t count; /**< How many poses; 0 where there is nothing safe to follow. */
    /** How many of them, at the beginning, lead out of an obstacle that the body has drifted into.
     * It is clear along them if it is really up to 1.5 cells or 6 cm from where it seems to be. */
    size_t escaping;
    double length; /**< That the axle travels, in metres. */
    /** Metres along it before the body's middle, for its full width, is over unknown space that is
     * costly; `length` if it never is. It may be short by the body's width. */
    double known_clear;
    /** In metres of free space, with turns, reversing and stops. It need not be the least. Infinite
     * with no path, or one that ends in a wait. */
    double cost;
    uint64_t work; /**< Units that this call spent; see ::rp_budget. */
    bool changed;  /**< This is not what remains of the last answer: another path, or none. */
    /** There is a path, and all that the body sweeps along it is clear on the latest costmap. */
    bool safe;
    /** The vehicle is at the end of the path, to within `arrival_distance` and `arrival_angle`.
     * Never with ::RP_WAITING. */
    bool arrived;
    /** The costmap's cell that is to blame for ::RP_START_BLOCKED, ::RP_GOAL_BLOCKED or
     * ::RP_WAITING. It lies just off the map where the edge is, and is the goal's own where that is
     * cut off by nothing in particular. */
    rp_cell blocked_by;
} rp_vehicle_path;

/** The default settings, with no footprint yet. */
RP_API rp_vehicle_def rp_vehicle_defaults(void);

/** Why rp_vehicle_create() would refuse these settings, in words; or null. Static. */
RP_API const char *rp_vehicle_def_error(const rp_vehicle_def *def);

/** Makes a vehicle, with no map yet. The caller owns it.
 *
 * It will hold about 5 bytes a cell, or 8 once the map has moved, plus what its searches do.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY. On failure `*vehicle` is null.
 */
RP_API rp_status rp_vehicle_create(const rp_vehicle_def *def, rp_vehicle **vehicle);

/** Frees a vehicle. Null is ignored. */
RP_API void rp_vehicle_destroy(rp_vehicle *vehicle);

/** As rp_robot_sync(). What has changed is inflated only once a plan needs it. */
RP_API rp_status rp_vehicle_sync(rp_vehicle *vehicle, const rp_costmap *map);

/** As rp_robot_sync_window(). */
RP_API rp_status rp_vehicle_sync_window(rp_vehicle *vehicle, rp_rect window, const void *data,
                                        size_t stride);

/** Changes the body, as when a load is picked up. The next plan keeps the path if it still fits.
 *
 * A body of another width has the whole map inflated again.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, ::RP_TOO_LARGE or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_vehicle_set_footprint(rp_vehicle *vehicle, rp_footprint footprint);

/** Plans from where the vehicle is to a pose, on the latest costmap.
 *
 * Keeps the last path while it is clear, in time in proportion to its length, and repairs it where
 * it is not.
 *
 * An unknown cell with its centre under the body is no obstacle. Nor is a lethal cell that touches
 * no other and lies wholly under the body, unless the body has run into it. Each counts again once
 * it is three cells beyond the body's reach.
 * @return ::RP_OK, or ::RP_NEAR_GOAL for a path that ends within the goal tolerance. ::RP_WAITING,
 * with a path to where a patient vehicle should wait. ::RP_PENDING if the budget ran out; `path`
 * then holds what remains of the last path, if that is still safe. ::RP_START_OUTSIDE,
 * ::RP_GOAL_OUTSIDE, ::RP_START_BLOCKED, ::RP_GOAL_BLOCKED, ::RP_NO_PATH, ::RP_INVALID_ARGUMENT,
 * ::RP_OUT_OF_MEMORY, or ::RP_TOO_LARGE if no grid could reach a goal beyond the edge, or the
 * search outgrew its limit.
 */
RP_API rp_status rp_vehicle_plan(rp_vehicle *vehicle, rp_pose pose, rp_pose goal,
                                 rp_vehicle_path *path);

/** As rp_vehicle_plan(), but the path may end at any heading. The goal's yaw is not read. */
RP_API rp_status rp_vehicle_plan_any_yaw(rp_vehicle *vehicle, rp_pose pose, rp_pose goal,
                                         rp_vehicle_path *path);

/** Limits the search and the smoothing in each later planning call; see ::rp_budget. A call that
 * runs out returns ::RP_PENDING, and the next resumes it. Syncing and checking the last path are
 * outside the budget. On a map that changes at every call, allow more units than tiles change. */
RP_API void rp_vehicle_set_budget(rp_vehicle *vehicle, rp_budget budget);

/** Forgets the search and the path, so that the next plan is as a new vehicle's would be. Keeps the
 * costmap, the footprint, the budget and memory. */
RP_API void rp_vehicle_reset(rp_vehicle *vehicle);

/** How the last call that could fail ended, in words, such as "the goal's pose is NaN or infinite".
 * Static; never null. */
RP_API const char *rp_vehicle_error(const rp_vehicle *vehicle);

/** The weights that price the vehicle's paths, laid out as rp_robot_grid() is. A cell is blocked if
 * the widest disc within the body does not fit there. This call brings it up to date. It lives as
 * long as the vehicle, and is null for a null one. */
RP_API const rp_grid *rp_vehicle_grid(rp_vehicle *vehicle);

#ifdef __cplusplus
}
#endif
#endif
