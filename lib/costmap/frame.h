/* Between metres in the world and cells of a costmap. */
#ifndef RP_COSTMAP_FRAME_H
#define RP_COSTMAP_FRAME_H

#include <replan/costmap.h>

#include <math.h>

constexpr double RP_PI = 3.14159265358979323846;

/* In cells; well above what is lost on the way to metres and back. */
constexpr double RP_HAIR = 1e-6;

/* A place on a costmap, in cells from its origin, where cell (0,0) has its centre at (0.5, 0.5).
 * Vehicles and controllers use it for metres in the world too. */
typedef struct rp_vector {
    double x, y;
} rp_vector;

rp_vector rp_point_of(const rp_costmap *map, rp_pose pose);
/* With the map's yaw. */
rp_pose rp_pose_of(const rp_costmap *map, rp_vector point);

static inline rp_vector rp_position_of(rp_pose pose) { return (rp_vector){pose.x, pose.y}; }

/* For numbers that are not NaN. Compilers do not inline fmin() and fmax(). */
static inline double rp_lesser(double a, double b) { return a < b ? a : b; }
static inline double rp_greater(double a, double b) { return a > b ? a : b; }

static inline double rp_clamped(double value, double least, double most) {
    return rp_lesser(rp_greater(value, least), most);
}

static inline bool rp_is_amount(double value) { return isfinite(value) && value >= 0; }

static inline bool rp_is_on_map(const rp_costmap *map, rp_vector point) {
    return point.x >= 0 && point.x < map->width && point.y >= 0 && point.y < map->height;
}

/* For a point of the map. */
static inline rp_cell rp_cell_under(rp_vector point) {
    return (rp_cell){(int32_t)point.x, (int32_t)point.y};
}

static inline rp_vector rp_middle_of(rp_cell cell) {
    return (rp_vector){cell.x + 0.5, cell.y + 0.5};
}

static inline rp_vector rp_offset(rp_vector from, rp_vector to) {
    return (rp_vector){to.x - from.x, to.y - from.y};
}

static inline double rp_dot(rp_vector a, rp_vector b) { return a.x * b.x + a.y * b.y; }

/* Positive if `b` points to the left of `a`. */
static inline double rp_cross(rp_vector a, rp_vector b) { return a.x * b.y - a.y * b.x; }

static inline double rp_length(rp_vector vector) { return sqrt(rp_dot(vector, vector)); }

/* Turned through the angle of a unit vector; and back. */
static inline rp_vector rp_rotated(rp_vector vector, rp_vector by) {
    return (rp_vector){by.x * vector.x - by.y * vector.y, by.y * vector.x + by.x * vector.y};
}

static inline rp_vector rp_rotated_back(rp_vector vector, rp_vector by) {
    return (rp_vector){rp_dot(by, vector), rp_cross(by, vector)};
}

static inline double rp_squared_distance(rp_vector a, rp_vector b) {
    return rp_dot(rp_offset(a, b), rp_offset(a, b));
}

static inline double rp_apart(rp_vector a, rp_vector b) { return sqrt(rp_squared_distance(a, b)); }

static inline rp_vector rp_moved(rp_vector from, rp_vector direction, double times) {
    return (rp_vector){from.x + times * direction.x, from.y + times * direction.y};
}

static inline rp_vector rp_between(rp_vector a, rp_vector b, double fraction) {
    return rp_moved(a, rp_offset(a, b), fraction);
}

/* The fraction of the way from `a` to `b` at which that segment is nearest to a point. */
static inline double rp_nearest_fraction(rp_vector a, rp_vector b, rp_vector point) {
    const double along = rp_dot(rp_offset(a, point), rp_offset(a, b));
    const double square = rp_squared_distance(a, b);
    return along <= 0 ? 0 : along >= square ? 1 : along / square;
}

static inline rp_vector rp_nearest_point(rp_vector a, rp_vector b, rp_vector point) {
    return rp_between(a, b, rp_nearest_fraction(a, b, point));
}

/* The unit vector on the map for a yaw in the world. */
static inline rp_vector rp_heading_of(const rp_costmap *map, double yaw) {
    return (rp_vector){cos(yaw - map->origin.yaw), sin(yaw - map->origin.yaw)};
}

static inline bool rp_pose_is_finite(rp_pose pose) {
    return isfinite(pose.x) && isfinite(pose.y) && isfinite(pose.yaw);
}

#endif
