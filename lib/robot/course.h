/* A path as corners that clear lines join, and how a robot keeps to one from cycle to cycle. */
#ifndef RP_ROBOT_COURSE_H
#define RP_ROBOT_COURSE_H

#include "grid/lines.h"

typedef struct rp_course {
    RP_ARRAY(rp_cell) corners; /* none where there is no course */
    int64_t cost;
    bool any_angle; /* or else only straight and diagonal lines */
} rp_course;

/* Makes the course from a path that is not empty. */
rp_status rp_course_set(rp_course *course, rp_memory *memory, const rp_grid *grid,
                        const rp_grid_path *path);

/* Drops what the robot has passed, joins it to the rest, and prices that at today's weights.
 * Empties the course if it is blocked, or more than `slack` cells from the robot. */
rp_status rp_course_resume(rp_course *course, rp_memory *memory, const rp_grid *grid, rp_cell robot,
                           int32_t slack);

static inline rp_cell rp_course_end(const rp_course *course) {
    return course->corners.items[course->corners.count - 1];
}

#endif
