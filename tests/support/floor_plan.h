/* A costmap that is drawn in metres, and whether a body is clear on it. The geometry is brute
 * force, and shares nothing with the library's. */
#ifndef TESTS_SUPPORT_FLOOR_PLAN_H
#define TESTS_SUPPORT_FLOOR_PLAN_H

#include <replan/costmap.h>
#include <replan/footprint.h>

constexpr double HALF_TURN = 3.14159265358979323846;
constexpr double QUARTER_TURN = HALF_TURN / 2;

extern const rp_footprint CART;     /* 1.0 by 0.6 m, about its middle */
extern const rp_footprint FORKLIFT; /* x from -0.2 to 1.0, and y within 0.35 */
/* The same box, less a slot between two forks: x from 0.3 on, and y within 0.23. */
extern const rp_footprint FORKED;

typedef struct floor_plan {
    uint8_t *cells;
    rp_costmap map; /* of those cells */
    /* What stops a body, beside lethal cells. */
    int32_t lethal_occupancy; /* for RP_OCCUPANCY: 65 */
    bool unknown_blocks;
    bool open_edge; /* the map's edge does not */
} floor_plan;

/* All free, in Nav2's costs. The size is in metres. */
floor_plan new_floor(double width, double height, double resolution, rp_pose origin);
void free_floor(floor_plan *plan);

/* Drawing is in metres from the map's corner, along its own axes. It sets each cell whose centre
 * lies in the shape. */
void clear_floor(floor_plan *plan, uint8_t value);
void paint_box(floor_plan *plan, double x0, double y0, double x1, double y1, uint8_t value);
void paint_disc(floor_plan *plan, double x, double y, double radius, uint8_t value);
/* At any slant, with round ends. */
void draw_wall(floor_plan *plan, double x0, double y0, double x1, double y1, double thickness,
               uint8_t value);

/* The world's pose for one in those terms, and the reverse. All that follows takes the world's. */
rp_pose on_floor(const floor_plan *plan, double x, double y, double yaw);
rp_pose as_drawn(const floor_plan *plan, rp_pose pose);

double metres_apart(rp_pose a, rp_pose b);

/* The turn from one yaw to another, the shorter way round. */
double yaw_change(double from, double to);

/* Where the axle is after an arc, a straight line or a turn on the spot. A negative length is
 * backwards. */
rp_pose pose_after(rp_pose from, double length, double turn);

/* From the axle to the furthest part of the body. */
double body_reach(rp_footprint body);

/* From a point of the world to the body; 0 or less within it. */
double gap_to_point(rp_footprint body, rp_pose pose, rp_vertex point);

/* Whether a cell, on the map or off it, stops a body. */
bool is_obstacle_cell(const floor_plan *plan, rp_cell cell);

/* The exact distance from the body to the nearest obstacle, or `most` if that is less. It is 0 or
 * less where they touch. */
double body_clearance(const floor_plan *plan, rp_footprint body, rp_pose pose, double most);
bool body_is_clear(const floor_plan *plan, rp_footprint body, rp_pose pose);

/* The same all along a motion, at poses between which no part of the body moves over 2 mm. */
bool arc_is_clear(const floor_plan *plan, rp_footprint body, rp_pose from, double length,
                  double turn);

#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        const double value_ = (value), low_ = (low), high_ = (high);                               \
        if (!(value_ >= low_ && value_ <= high_))                                                  \
            fail_msg("%s is %.9g, and not from %.9g to %.9g", #value, value_, low_, high_);        \
    } while (0)

#endif
