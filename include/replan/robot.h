/** @file
 * For robots: hand over the costmap and the pose each cycle, and get a safe path in metres.
 *
 * The robot finds what changed, follows a map that rolls or grows, inflates obstacles, and repairs
 * its search. Values and conventions are those of Nav2. Units are metres, radians and seconds. One
 * thread at a time may use a robot.
 */
#ifndef REPLAN_ROBOT_H
#define REPLAN_ROBOT_H

#include <replan/costmap.h>
#include <replan/grid_planner.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How to make a robot. Start from rp_robot_defaults(); set `radius` or `already_inflated`. */
typedef struct rp_robot_def {
    /** The body's, in metres; it has no default. The whole disc keeps clear of the edges of lethal
     * cells and of the map's edge, so it needs no padding. */
    double radius;
    /** How far from an obstacle costs reach, in metres. NaN, the default, is 0.48 past `radius`. */
    double inflation_radius;
    double cost_scaling; /**< How fast they fall beyond `radius`, per metre: 3. */
    /** The least value of an ::RP_OCCUPANCY map that is an obstacle, from 1 to 100: 65. */
    int32_t lethal_occupancy;
    /** Take costs as they come, as from Nav2's inflation layer, and ignore the four above. The
     * robot's centre then keeps out of inscribed and lethal cells. */
    bool already_inflated;
    rp_unknown_space unknown; /**< ::RP_UNKNOWN_DEAR by default. */
    /** For a map that grows: how far past its edge the robot or a goal may be, in metres: 0. With
     * more, all that lies past the edge is unknown space, and the edge is no wall. */
    double beyond_edge;

    /** A stretch of path that is still safe is kept until it costs this fraction more than another:
     * 0.03. With 0, a path to the goal is always a cheapest one, and `settle_time` and `hesitation`
     * do not apply. */
    double switch_margin;
    /** Seconds from one planning call to the next: 0.1. The library reads no clock, and counts the
     * three times below in these. */
    double period;
    /** How long a route that was given up must stay the better one to be taken again: 2.5 s. */
    double settle_time;
    /** How long to wait for a blocked route or goal to clear before going round: 0 s. */
    double patience;
    /** How long any robot stands still for a route that is blocked on known ground, if the way
     * round is longer and leads through unknown space that is costly: 3 s. */
    double hesitation;
    double wait_distance; /**< How far short of touching the obstacle to wait, in metres: 0.5. */

    /** How near is near enough to a goal that is blocked or cut off, in metres: 0. */
    double goal_tolerance;
    double arrival_distance; /**< How much path may be left on arrival, in metres: 0.1. */
    /** The longest way out of the inscribed band that a path may begin with, in metres: 1. */
    double escape_distance;
    bool smooth; /**< Whether paths run at any angle, or from cell to cell. True by default. */
    /** Each straight leg is divided evenly, so that poses are at most this many metres apart: 0.05.
     * With 0, only corners are listed. Less than a tenth of a cell counts as a tenth. */
    double spacing;
    rp_grid_planner_def planner; /**< The search, its index, and memory to set aside for it. */
    rp_allocator allocator;      /**< Serves everything that the robot holds. */
} rp_robot_def;

/** A robot's map, search and current path. Opaque. */
typedef struct rp_robot rp_robot;

/** An answer. Its arrays are lent until the robot next plans. */
typedef struct rp_robot_path {
    /** From the robot's position to the goal. Each heads for the next, along a line that is safe
     * too; the last has the goal's yaw. With ::RP_WAITING they stop short, at the place to wait. */
    const rp_pose *poses;
    size_t count;       /**< How many poses; 0 where there is nothing safe to follow. */
    size_t escaping;    /**< How many of them, at the beginning, lead out of the inscribed band. */
    size_t approaching; /**< How many, at the end, lie on the final approach. */
    size_t goal;        /**< Which of the goals it leads to. */
    double length;      /**< In metres. */
    /** Metres along it before the body first overlaps unknown space; `length` if it never does. */
    double known_clear;
    /** Length times price, from the centre of its first open cell to that of its last, plus any
     * approach. A metre of free space costs 1. Infinite with no path, or one that ends in a wait.
     */
    double cost;
    bool changed; /**< This is not what remains of the last answer: another path, or none. */
    /** There is a path, and on the latest costmap the body is clear along it, but for the poses
     * that are `escaping` and an approach's `contact`. */
    bool safe;
    /** The robot is within `arrival_distance` of the goal or, with ::RP_NEAR_GOAL, of the place
     * that stands in for it. Never with ::RP_WAITING. */
    bool arrived;
    /** The costmap's cell that is to blame for ::RP_START_BLOCKED, ::RP_GOAL_BLOCKED or
     * ::RP_WAITING. It lies just off the map where the edge is. */
    rp_cell blocked_by;
    /** The search's own answer: a cheapest path in cells of rp_robot_grid(), and the work done. */
    rp_grid_path search;
} rp_robot_path;

/** The default settings, with no radius yet. */
RP_API rp_robot_def rp_robot_defaults(void);

/** Why rp_robot_create() would refuse these settings, in words; or null. Static. */
RP_API const char *rp_robot_def_error(const rp_robot_def *def);

/** Makes a robot, with no map yet. The caller owns it.
 *
 * It will hold under 4 bytes a cell, or 6 once the map has moved, plus 64 kB, its paths, and what
 * its searches do. Cells that `beyond_edge` pads it with count too.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, ::RP_UNSUPPORTED or ::RP_OUT_OF_MEMORY. On failure
 * `*robot` is null.
 */
RP_API rp_status rp_robot_create(const rp_robot_def *def, rp_robot **robot);

/** Frees a robot. Null is ignored. */
RP_API void rp_robot_destroy(rp_robot *robot);

/** Takes in the latest costmap, which is copied. Its size and origin may differ from the last.
 *
 * Takes about the time of a `memcmp` of the buffer, plus time in proportion to the area round what
 * changed. Allocates only for a map of a new size.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, ::RP_TOO_LARGE or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_robot_sync(rp_robot *robot, const rp_costmap *map);

/** Takes in one window of the last costmap, in the same format, without reading the rest.
 *
 * `data` points at the window's first cell, and its rows begin `stride` bytes apart.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_OUTSIDE_MAP.
 */
RP_API rp_status rp_robot_sync_window(rp_robot *robot, rp_rect window, const void *data,
                                      size_t stride);

/** Plans from where the robot is, on the latest costmap.
 *
 * A robot within the inscribed band is first led out, along a line that never lessens its
 * clearance.
 * @return ::RP_OK, or ::RP_NEAR_GOAL for a path that ends within the goal tolerance. ::RP_WAITING
 * while the way is blocked: a patient robot has a path to where it should wait, and one that
 * hesitates has none. ::RP_PENDING if the budget ran out; `path` then holds what remains of the
 * last path, if that is still safe. ::RP_START_OUTSIDE, ::RP_GOAL_OUTSIDE, ::RP_START_BLOCKED,
 * ::RP_GOAL_BLOCKED, ::RP_NO_PATH, ::RP_INVALID_ARGUMENT, ::RP_OUT_OF_MEMORY, or ::RP_TOO_LARGE if
 * no grid could hold the map with a robot, or several goals, beyond its edge.
 */
RP_API rp_status rp_robot_plan(rp_robot *robot, rp_pose pose, rp_pose goal, rp_robot_path *path);

/** As rp_robot_plan(), to the cheapest of `count` goals. Those off the map are passed over. */
RP_API rp_status rp_robot_plan_to_any(rp_robot *robot, rp_pose pose, const rp_pose *goals,
                                      size_t count, rp_robot_path *path);

/** A straight run up to a goal, along the goal's yaw. All zero is none. */
typedef struct rp_approach {
    double length; /**< In metres. */
    /** On this much of its end, in metres, the body may overlap obstacles, as it does a dock that
     * is on the map. Its centre still keeps off them. */
    double contact;
} rp_approach;

/** Gives the goals of later planning calls a final approach. `goal_tolerance` does not apply to it.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT unless 0 <= `contact` <= `length`, which is finite.
 */
RP_API rp_status rp_robot_set_approach(rp_robot *robot, rp_approach approach);

/** What lies along a list of poses. Obstacles are lethal cells, unknown ones where those are
 * blocked, and the map's edge unless it is inflated already. */
typedef struct rp_pose_check {
    bool safe; /**< The body is clear at every pose, and on the line from each to the next. */
    /** The first pose that it cannot reach so; or the number of poses, if it is safe. */
    size_t first_unsafe;
    rp_cell blocked_by; /**< Unless it is safe, the costmap's cell that is to blame. */
    /** The least distance from those lines to the edge of an obstacle, in metres. The radius is not
     * taken off. Infinite if there is no obstacle. */
    double clearance;
    /** Metres along which the body overlaps unknown space, each stretch rounded up by under half a
     * cell. */
    double unknown_length;
} rp_pose_check;

/** Checks any poses against the latest costmap, in time in proportion to the area that lies within
 * their clearance or the radius. Never allocates.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, or ::RP_OUTSIDE_MAP if any pose is. With `beyond_edge`
 * the map includes its padding, which ends about 1,000 cells along the way to a far goal.
 */
RP_API rp_status rp_robot_check(const rp_robot *robot, const rp_pose *poses, size_t count,
                                rp_pose_check *check);

/** rp_pose_check::clearance at one point; 0 off the map, and NaN if there is no map. */
RP_API double rp_robot_clearance(const rp_robot *robot, rp_pose point);

/** Limits the search in each later planning call; see ::rp_budget. A call that runs out returns
 * ::RP_PENDING, and the next resumes it. Syncing and smoothing are outside the budget. */
RP_API void rp_robot_set_budget(rp_robot *robot, rp_budget budget);

/** Forgets the search and the path, so that the next plan is as a new robot's would be. Keeps the
 * costmap, the budget, the approach and memory. */
RP_API void rp_robot_reset(rp_robot *robot);

/** How the last call that could change the robot and fail ended, in words, such as "the resolution
 * is not a positive number". Static; never null. */
RP_API const char *rp_robot_error(const rp_robot *robot);

/** Writes the latest costmap's costs, after inflation, to `width * height` bytes.
 *
 * They are worked out anew, in time in proportion to the map.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT if there is no map or `size` is too small.
 */
RP_API rp_status rp_robot_read_costs(const rp_robot *robot, uint8_t *costs, size_t size);

/** The weights that the robot plans on: NavFn's prices, from 50 for free space, or from 5 under
 * ::RP_UNKNOWN_LAST_RESORT. The costmap's cell (0,0) is the first of rp_grid_bounds(), unless
 * `beyond_edge` pads it. Lives as long as the robot; null for a null one. */
RP_API const rp_grid *rp_robot_grid(const rp_robot *robot);

/** The robot's planner, for drawing its search. Lives as long as the robot; null for a null one. */
RP_API const rp_grid_planner *rp_robot_planner(const rp_robot *robot);

#ifdef __cplusplus
}
#endif
#endif
