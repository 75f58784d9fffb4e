/* A path as corners that straight legs join, and how a robot keeps to one from cycle to cycle. */
#ifndef RP_ROBOT_COURSE_H
#define RP_ROBOT_COURSE_H

#include "grid/lines.h"
#include "robot/stretch.h"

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

void rp_course_destroy(rp_course *course, rp_memory *memory);
rp_status rp_course_reserve(rp_course *course, rp_memory *memory, size_t corners);

/* Adds a stretch that begins where the course ends, if it is not empty. */
rp_status rp_course_append(rp_course *course, rp_memory *memory, rp_stretch stretch);

/* Makes the course from a path that is not empty, and keeps those of its last corners that still
 * serve. It has a cost, but its legs have none yet. `priced` lends the costs of its own legs, which
 * must be today's. */
rp_status rp_course_set(rp_course *course, const rp_course *priced, const rp_course_rules *rules,
                        const rp_grid_path *path);

/* RP_INFINITE unless the rules allow it, at today's weights. */
int64_t rp_leg_cost(const rp_course_rules *rules, rp_cell from, rp_cell to);

/* Prices the legs after the corner `first`, and takes their sum as the cost. */
void rp_course_price(rp_course *course, const rp_course_rules *rules, size_t first);

/* Drops what the robot has passed, joins it to the rest ahead, and prices that, which may be
 * blocked. Empties a course that is more than `slack` cells from the robot. */
rp_status rp_course_resume(rp_course *course, const rp_course_rules *rules, rp_cell robot,
                           double slack);

#endif
