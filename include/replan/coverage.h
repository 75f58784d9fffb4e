/** @file
 * For vacuums and scrubbers: pass over all the floor that can be reached, and get back to the dock.
 *
 * Each cycle, hand over the costmap, the pose and the battery's range, and get the next stretch to
 * drive. The robot is round and turns on the spot. Unknown space is as a wall. A cell is swept once
 * the tool has passed over its centre. Units are metres, radians and seconds. One thread at a time
 * may use a coverage.
 */
#ifndef REPLAN_COVERAGE_H
#define REPLAN_COVERAGE_H

#include <replan/robot.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most corners that all of a coverage's zones may have together. */
enum { RP_MAX_ZONE_CORNERS = 4096 };

/** A polygon in the world. It may be concave. */
typedef struct rp_coverage_zone {
    const rp_pose *corners; /**< In order, either way round. Their yaws are ignored. */
    size_t count;           /**< At least 3. */
    /** The whole body stays out of it. Otherwise it is a zone to clean: where there are any, the
     * floor outside them is only driven over. */
    bool keep_out;
} rp_coverage_zone;

/** How to make a coverage. Start from rp_coverage_defaults(), and set `radius`. */
typedef struct rp_coverage_def {
    /** Of a disc that holds the body and the tool, in metres; it has no default. */
    double radius;
    /** What the body keeps from obstacles, in metres: 0.004. So it brushes the walls, but is not
     * sent through a gap that it only just fits. Give the error with which the robot follows a
     * line. */
    double wall_gap;
    /** The tool is a disc of this diameter about the robot's centre, in metres: from one cell to
     * twice `radius`. NaN, the default, is twice `radius`. */
    double tool_width;
    /** How far neighbouring lanes overlap, in metres, up to half of `tool_width`: 0. */
    double overlap;
    /** The least share of the floor within reach that is swept, from 0.5 to 1: 0.99. What is left
     * out is slivers and nooks, whose last few cells take much driving. */
    double thoroughness;
    const rp_coverage_zone *zones; /**< Optional. They are copied. */
    size_t zone_count;             /**< How many. */

    rp_approach approach; /**< The straight run up to the dock, and back out of it. None. */
    /** The robot turns back when its range falls to the way home, plus this share of that way,
     * plus `range_reserve`: 0.25. */
    double range_margin;
    double range_reserve; /**< In metres: 10. It pays for a detour that comes up on the way. */

    double horizon; /**< How far ahead a cleaning cycle's path may reach, in metres: 10. */
    double spacing; /**< As in ::rp_robot_def: 0.05 m. */
    /** How near is near enough to the dock, and to the end of the path, in metres: 0.05. */
    double arrival_distance;
    /** From one pose to the next, a longer move than this is taken for a jump in localisation, and
     * sweeps nothing. In metres: 0.5. */
    double longest_step;
    int32_t lethal_occupancy; /**< As in ::rp_robot_def: 65. */
    rp_allocator allocator;   /**< Serves everything that the coverage holds. */
} rp_coverage_def;

/** One job of cleaning: a map, what has been swept of it, and the plan for the rest. Opaque. */
typedef struct rp_coverage rp_coverage;

/** What the robot should be doing. */
typedef enum rp_coverage_phase {
    RP_CLEANING,  /**< Follow the path with the tool on. Only these moves count as sweeping. */
    RP_RETURNING, /**< Follow the path to the dock. */
    RP_CHARGING,  /**< Docked, with floor left. Call rp_coverage_resume() when charged. */
    /** Docked, with nothing left that is worth a trip and within range. Later cycles set out again
     * if more floor comes free. */
    RP_FINISHED
} rp_coverage_phase;

/** A name such as "cleaning", or null past the last phase. Static. */
RP_API const char *rp_coverage_phase_name(rp_coverage_phase phase);

/** An answer. Its arrays are lent until the coverage next plans, or gives its route. */
typedef struct rp_coverage_path {
    /** From the robot's position. Each heads for the next, along a line on which the whole body is
     * clear. A path that ends at the dock has the dock's yaw there. */
    const rp_pose *poses;
    size_t count; /**< How many poses; 0 where the robot should stand still. */
    /** How many, at the beginning, lead out of the dock or away from what the body overlaps. */
    size_t escaping;
    double length; /**< In metres. */
    /** The length of the way to the dock, in metres; infinite if there is none. */
    double way_home;
    /** How much floor the present plan was laid out to sweep, in square metres. */
    double planned_area;
    uint64_t work;           /**< Units spent on laying out a plan; see ::rp_budget. */
    rp_coverage_phase phase; /**< What the path is for. */
    bool replanned;          /**< This call finished a new plan for what is left. */
} rp_coverage_path;

/** The default settings, with no radius yet. */
RP_API rp_coverage_def rp_coverage_defaults(void);

/** Why rp_coverage_create() would refuse these settings, in words; or null. Static. */
RP_API const char *rp_coverage_def_error(const rp_coverage_def *def);

/** Makes a coverage, with no map yet. The caller owns it.
 *
 * It will hold what a robot does and about 7 bytes a cell, or 9 with zones to keep out of; and,
 * while it lays out a plan, 6 more and memory in proportion to the path. If the costmap moves or
 * changes its size meanwhile, it holds a copy of the old one too, of under 4 bytes a cell.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY. On failure `*coverage` is null.
 */
RP_API rp_status rp_coverage_create(const rp_coverage_def *def, rp_coverage **coverage);

/** Frees a coverage. Null is ignored. */
RP_API void rp_coverage_destroy(rp_coverage *coverage);

/** Takes in the latest costmap of the whole floor, which is copied. Takes the time that
 * rp_robot_sync() does.
 *
 * It may grow, move or change its resolution: what was swept keeps its place in the world, unless
 * that is off the new map.
 * @return ::RP_OK, ::RP_TOO_LARGE, ::RP_OUT_OF_MEMORY, or ::RP_INVALID_ARGUMENT, also for cells
 * that are wider than the tool.
 */
RP_API rp_status rp_coverage_sync(rp_coverage *coverage, const rp_costmap *map);

/** One cycle: records the sweep from the last pose to this one, and says where to drive next.
 *
 * `dock` is where the robot stands when docked, facing along its approach. `range` is how many
 * metres the battery is still good for: infinity for no limit, or 0 to call the robot home. The
 * sweep is along the last path if the robot is on that and faces along it, and otherwise straight.
 * Corners that the robot cuts are left, and it is sent over them again to meet `thoroughness`.
 *
 * A robot that strays from its path by 1.5 cm more than `wall_gap`, or stands still on it for 20
 * cycles, is given paths that end at their first corner, which no follower can cut. That lasts for
 * 4 m of driving, and four times as far each time that it happens again.
 *
 * The first call lays out a plan, in time in proportion to the map. So does one after the floor has
 * changed much, or at the plan's end. Any other only repairs the way home and the next stretch.
 * @return ::RP_OK. ::RP_PENDING if the budget ran out; `path` then follows the last plan, if any of
 * that is left. ::RP_NO_PATH or ::RP_GOAL_BLOCKED while a robot that is returning cannot get to
 * the dock. ::RP_START_OUTSIDE, ::RP_GOAL_OUTSIDE, ::RP_START_BLOCKED, ::RP_INVALID_ARGUMENT or
 * ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_coverage_plan(rp_coverage *coverage, rp_pose pose, rp_pose dock, double range,
                                  rp_coverage_path *path);

/** Sends a robot that turned back to charge, or is ::RP_FINISHED with floor out of range, out
 * again. It goes on from where it left off, and passes over what this charge cannot reach. */
RP_API void rp_coverage_resume(rp_coverage *coverage);

/** Gives the corners of all the rest of the plan: from the last pose, over the floor, to the dock.
 *
 * It is checked against the latest costmap, in time in proportion to its length. It has no stops to
 * charge, and ends short of a dock that cannot be reached.
 * @return ::RP_OK, ::RP_START_BLOCKED, ::RP_OUT_OF_MEMORY, or ::RP_INVALID_ARGUMENT, also before
 * the first cycle.
 */
RP_API rp_status rp_coverage_route(rp_coverage *coverage, rp_coverage_path *path);

/** Limits how much of a plan each later cycle lays out; see ::rp_budget. A call that runs out
 * returns ::RP_PENDING, and the next resumes it, unless the map's resolution has changed. Syncing,
 * the way home and the next stretch are outside the budget, and a call may overrun it by one wall's
 * outline or one pass over the map's bytes. */
RP_API void rp_coverage_set_budget(rp_coverage *coverage, rp_budget budget);

/** What has become of a cell. Programs may store these values, which will not change. */
typedef enum rp_floor_state {
    RP_NOT_FLOOR = 0,   /**< An obstacle, unknown, kept out of, or outside the zones to clean. */
    RP_LEFT = 1,        /**< Within the tool's reach, and not swept yet. */
    RP_SWEPT = 2,       /**< Whatever stands on it now. */
    RP_OUT_OF_REACH = 3 /**< Free, but the tool cannot get there from where the robot last was. */
} rp_floor_state;

/** How much floor is in each state, in square metres. */
typedef struct rp_coverage_areas {
    double covered;     /**< ::RP_SWEPT. */
    double left;        /**< ::RP_LEFT. */
    double unreachable; /**< ::RP_OUT_OF_REACH. */
} rp_coverage_areas;

/** Adds up the areas, in one pass over the map. Unless `states` is null, it also writes there an
 * ::rp_floor_state for each of the latest costmap's cells, a byte each; `size` is its room.
 * @return ::RP_OK, ::RP_OUT_OF_MEMORY, or ::RP_INVALID_ARGUMENT, also if there is no map or `size`
 * is too small.
 */
RP_API rp_status rp_coverage_read(rp_coverage *coverage, rp_coverage_areas *areas, uint8_t *states,
                                  size_t size);

/** Takes back what rp_coverage_read() wrote, as after a restart. Call it after a sync.
 *
 * `states` is the costmap of that time, with those bytes as its data; it need not lie as the latest
 * does. Its ::RP_SWEPT cells replace all that was swept, and the next cycle plans for the rest.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, ::RP_TOO_LARGE or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_coverage_restore(rp_coverage *coverage, const rp_costmap *states);

/** How the last call that could fail ended, in words, such as "the range is negative or NaN".
 * Static; never null. */
RP_API const char *rp_coverage_error(const rp_coverage *coverage);

#ifdef __cplusplus
}
#endif
#endif
