/** @file
 * Costmaps as robots have them: a byte a cell, placed in a world that is measured in metres.
 *
 * Values and conventions are those of Nav2.
 */
#ifndef REPLAN_COSTMAP_H
#define REPLAN_COSTMAP_H

#include <replan/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A place and a heading in the world. */
typedef struct rp_pose {
    double x;   /**< In metres. */
    double y;   /**< In metres. */
    double yaw; /**< In radians, from the x axis towards the y axis. */
} rp_pose;

/** Nav2's costs. Those from 1 to 252 are graded. */
enum {
    RP_COST_FREE = 0,        /**< Nothing is near. */
    RP_COST_INSCRIBED = 253, /**< The robot's body would touch an obstacle. */
    RP_COST_LETHAL = 254,    /**< An obstacle. */
    RP_COST_UNKNOWN = 255    /**< Never seen. */
};

/** What the bytes of a costmap mean. */
typedef enum rp_costmap_format {
    RP_NAV2_COSTS, /**< `uint8_t`: see ::RP_COST_FREE and the like. */
    /** `int8_t`, as in nav_msgs/OccupancyGrid: -1 unknown, 0 free, and graded up to
     * rp_robot_def::lethal_occupancy. The rest is lethal. In a map that is inflated already, up to
     * 98 is graded and 99 inscribed. */
    RP_OCCUPANCY
} rp_costmap_format;

/** Describes a buffer of cells and where it lies in the world. It owns nothing. */
typedef struct rp_costmap {
    const void *data;         /**< One byte a cell, at `y * width + x`. */
    rp_costmap_format format; /**< What they mean. */
    int32_t width;            /**< In cells. */
    int32_t height;           /**< In cells. */
    double resolution;        /**< The side of a cell, in metres. */
    rp_pose origin; /**< The outer corner of cell (0,0). Its yaw turns the map about that corner. */
} rp_costmap;

/** Finds the cell that holds a point, rounding as Nav2 does. False if it is not on the map. */
RP_API bool rp_costmap_cell(const rp_costmap *map, rp_pose point, rp_cell *cell);

/** The centre of a cell, with the map's yaw. NaN for a null map. */
RP_API rp_pose rp_costmap_centre(const rp_costmap *map, rp_cell cell);

/** How to treat cells that were never seen. */
typedef enum rp_unknown_space {
    RP_UNKNOWN_DEAR,    /**< Five times the price of free space, wherever the body overlaps it. */
    RP_UNKNOWN_BLOCKED, /**< As a wall. */
    RP_UNKNOWN_FREE,    /**< As free space. */
    RP_UNKNOWN_LAST_RESORT /**< Fifty times the price, for a saved map whose grey may be wall. */
} rp_unknown_space;

/** How far, in cells, the robot's radius and the inflation radius may reach. */
enum { RP_ROBOT_MAX_INFLATION = 127 };

#ifdef __cplusplus
}
#endif
#endif
