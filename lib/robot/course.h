/* A path as corners that straight legs join, and how a robot keeps to one from cycle to cycle. */
#ifndef RP_ROBOT_COURSE_H
#define RP_ROBOT_COURSE_H

#include "costmap/frame.h"
#include "grid/lines.h"

typedef struct rp_course_rules {
    const rp_grid *grid;
    rp_memory *memory;
    rp_line_width width;
    bool any_angle; /* or else only straight and diagonal legs */
} rp_course_rules;

typedef struct rp_course {
    RP_ARRAY(rp_cell) corners; /* none where there is no course */
    RP_ARRAY(int64_t) legs;    /* the cost of the leg that ends at each, or RP_INFINITE */
    int64_t cost;
} rp_course;

/* A view of some corners of a course. The first leg is not part of it. */
typedef struct rp_stretch {
    const rp_cell *corners;
    const int64_t *legs;
    size_t count;
} rp_stretch;

/* The point of a stretch that is nearest to another. Like all points here, it counts as the grid's
 * cells do, with their centres at whole numbers. */
typedef struct rp_foot {
    size_t next; /* the corner that follows it */
    rp_point point;
    double distance;
} rp_foot;

static inline rp_point rp_point_at(rp_cell cell) { return (rp_point){cell.x, cell.y}; }

static inline rp_cell rp_nearest_cell(rp_point point) {
    return (rp_cell){(int32_t)lround(point.x), (int32_t)lround(point.y)};
}

static inline int64_t rp_add_costs(int64_t a, int64_t b) {
    return a == RP_INFINITE || b == RP_INFINITE ? RP_INFINITE : a + b;
}

static inline rp_stretch rp_stretch_of(const rp_course *course, size_t first, size_t last) {
    return (rp_stretch){course->corners.items + first, course->legs.items + first,
                        last - first + 1};
}

/* These two are for a course that is not empty. */
static inline rp_stretch rp_all_of(const rp_course *course) {
    return rp_stretch_of(course, 0, course->corners.count - 1);
}

static inline rp_cell rp_course_end(const rp_course *course) {
    return course->corners.items[course->corners.count - 1];
}

static inline void rp_course_clear(rp_course *course) {
    course->corners.count = 0;
    course->cost = 0;
}

static inline void rp_course_swap(rp_course *a, rp_course *b) {
    const rp_course first = *a;
    *a = *b;
    *b = first;
}

/* The leg that ends at a corner, as a vector; zero for the first. */
rp_point rp_leg_of(rp_stretch stretch, size_t corner);
double rp_stretch_length(rp_stretch stretch);
int64_t rp_stretch_cost(rp_stretch stretch);
/* The corner that ends the first blocked leg; or `count`. */
size_t rp_first_blocked(rp_stretch stretch);

typedef struct rp_blockage {
    rp_cell first;  /* that is blocked */
    rp_cell beyond; /* the first open one after it, or the stretch's end */
} rp_blockage;

/* For a stretch that is blocked. Where its leg only grazes a blocked cell, both are that leg's end.
 */
rp_blockage rp_find_blockage(const rp_grid *grid, rp_stretch stretch);

/* Settles for the first foot that is within `near_enough`; otherwise ties go to the later. */
rp_foot rp_find_foot(rp_stretch stretch, rp_point point, double near_enough);

/* Where `one` is farthest from `other`, judged at the corners of both. The point is on `one`. */
rp_foot rp_widest_gap(rp_stretch one, rp_stretch other);

void rp_course_destroy(rp_course *course, rp_memory *memory);
rp_status rp_course_reserve(rp_course *course, rp_memory *memory, size_t corners);

/* Adds a stretch that begins where the course ends, if it is not empty. */
rp_status rp_course_append(rp_course *course, rp_memory *memory, rp_stretch stretch);

/* Makes the course from a path that is not empty. It has a cost, but its legs have none yet. */
rp_status rp_course_set(rp_course *course, const rp_course_rules *rules, const rp_grid_path *path);

/* Prices every leg at today's weights. */
void rp_course_price(rp_course *course, const rp_course_rules *rules);

/* Drops what the robot has passed, joins it to the rest ahead, and prices that, which may be
 * blocked. Empties a course that is more than `slack` cells from the robot. */
rp_status rp_course_resume(rp_course *course, const rp_course_rules *rules, rp_cell robot,
                           double slack);

#endif
