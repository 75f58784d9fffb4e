/* Lays poses in metres along a course of cells. Every corner is kept, so the line from each pose to
 * the next is part of a line that was checked. */
#ifndef RP_ROBOT_POSES_H
#define RP_ROBOT_POSES_H

#include "costmap/costmap.h"
#include "robot/course.h"

typedef struct rp_poses {
    RP_ARRAY(rp_pose) list;
    double spacing; /* as rp_robot_def::spacing */
    size_t escaping;
    double length;
} rp_poses;

typedef struct rp_journey {
    rp_pose start, goal;
    bool reaches_goal;     /* or else it ends at the centre of the course's last cell */
    const rp_cell *escape; /* from the start's cell up to, but without, the course's first */
    size_t escape_count;
    const rp_course *course;
} rp_journey;

rp_status rp_poses_lay(rp_poses *poses, const rp_inflated_map *map, const rp_journey *journey);

#endif
