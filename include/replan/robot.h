/** @file
 * For robots: hand over the costmap and the pose each cycle, and get a safe path in metres.
 *
 * The robot finds what changed, follows a map that rolls or grows, inflates obstacles, and repairs
 * its search. Values and conventions are those of Nav2. One thread at a time may use a robot.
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
    /** In metres; it has no default. Once out of the inscribed band, each point of a path lies in a
     * cell whose centre is farther than this from the centre of every lethal cell. */
    double radius;
    double inflation_radius; /**< How far from an obstacle costs reach, in metres: 0.7. */
    double cost_scaling;     /**< How fast they fall beyond `radius`, per metre: 3. */
    /** Take costs as they come, as from Nav2's inflation layer, and ignore the three above. */
    bool already_inflated;
    rp_unknown_space unknown; /**< ::RP_UNKNOWN_DEAR by default. */
    /** A path that is still safe is kept until it costs this fraction more than a new one: 0.03. */
    double switch_margin;
    /** How near is near enough to a goal that is blocked or cut off, in metres: 0. */
    double goal_tolerance;
    /** The longest way out of the inscribed band that a path may begin with, in metres: 1. */
    double escape_distance;
    bool smooth; /**< Whether paths run at any angle, or from cell to cell. True by default. */
    /** Each straight leg is divided evenly, so that poses are at most this many metres apart: 0.05.
     * With 0, only corners are listed. Less than a tenth of a cell counts as a tenth. */
    double spacing;
    rp_grid_planner_def planner; /**< The search, and memory to set aside for it. */
    rp_allocator allocator;      /**< Serves everything that the robot holds. */
} rp_robot_def;

/** A robot's map, search and current path. Opaque. */
typedef struct rp_robot rp_robot;

/** An answer. Its arrays are lent until the robot next plans. */
typedef struct rp_robot_path {
    /** From the robot's position to the goal. Each heads for the next, along a line that is safe
     * too; the last has the goal's yaw. */
    const rp_pose *poses;
    size_t count;    /**< How many poses; 0 where there is nothing safe to follow. */
    size_t escaping; /**< How many of them, at the beginning, lead out of the inscribed band. */
    size_t goal;     /**< Which of the goals it leads to. */
    double length;   /**< In metres. */
    /** Length times price, from the centre of its first open cell to that of its last. A metre of
     * free space costs 1. Infinite where there is no path. */
    double cost;
    bool changed; /**< This is not what remains of the last answer: another path, or none. */
    bool safe;    /**< There is a path, and it is clear on the latest costmap. */
    /** The search's own answer: a cheapest path in cells of rp_robot_grid(), and the work done. */
    rp_grid_path search;
} rp_robot_path;

/** The default settings, with no radius yet. */
RP_API rp_robot_def rp_robot_defaults(void);

/** Why rp_robot_create() would refuse these settings, in words; or null. Static. */
RP_API const char *rp_robot_def_error(const rp_robot_def *def);

/** Makes a robot, with no map yet. The caller owns it.
 *
 * It will hold under 4 bytes a cell, or 6 once the map has moved, plus 64 kB and what its planner
 * does.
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
 * A robot within the inscribed band is first led out by the shortest way.
 * @return ::RP_OK, or ::RP_NEAR_GOAL for a path that ends within the goal tolerance.
 * ::RP_PENDING if the budget ran out; `path` then holds what remains of the last path, if that is
 * still safe. ::RP_START_OUTSIDE, ::RP_GOAL_OUTSIDE, ::RP_START_BLOCKED, ::RP_GOAL_BLOCKED,
 * ::RP_NO_PATH, ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_robot_plan(rp_robot *robot, rp_pose pose, rp_pose goal, rp_robot_path *path);

/** As rp_robot_plan(), to the cheapest of `count` goals. Those off the map are passed over. */
RP_API rp_status rp_robot_plan_to_any(rp_robot *robot, rp_pose pose, const rp_pose *goals,
                                      size_t count, rp_robot_path *path);

/** Limits the search in each later planning call; see rp_grid_planner_set_budget(). */
RP_API void rp_robot_set_budget(rp_robot *robot, rp_budget budget);

/** Forgets the search and the path, so that the next plan is as a new robot's would be. Keeps the
 * costmap, the budget and memory. */
RP_API void rp_robot_reset(rp_robot *robot);

/** What the last call to sync or plan came to, in words, such as "the resolution is not a positive
 * number". Static; never null. */
RP_API const char *rp_robot_error(const rp_robot *robot);

/** Writes Nav2's costs for the latest costmap, after inflation, to `width * height` bytes.
 *
 * They are worked out anew, in time in proportion to the map.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT if there is no map or `size` is too small.
 */
RP_API rp_status rp_robot_read_costs(const rp_robot *robot, uint8_t *costs, size_t size);

/** The weights that the robot plans on: NavFn's prices, from 50 for free space. The costmap's cell
 * (0,0) is the first of rp_grid_bounds(). Lives as long as the robot; null for a null one. */
RP_API const rp_grid *rp_robot_grid(const rp_robot *robot);

/** The robot's planner, for drawing its search. Lives as long as the robot; null for a null one. */
RP_API const rp_grid_planner *rp_robot_planner(const rp_robot *robot);

#ifdef __cplusplus
}
#endif
#endif
