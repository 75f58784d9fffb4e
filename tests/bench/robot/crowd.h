/* What a robot's sensors add to a saved map: people who walk near it, and noise. */
#ifndef TESTS_BENCH_ROBOT_CROWD_H
#define TESTS_BENCH_ROBOT_CROWD_H

#include <replan/replan.h>

enum { PEOPLE = 6 };

typedef struct crowd {
    const rp_costmap *saved;
    uint64_t seed;
    double personal_space; /* in metres, from the robot's pose to anyone's */
    bool is_quiet;         /* there is no noise */
    rp_pose people[PEOPLE];
} crowd;

/* Moves on by a tenth of a second, and writes the occupancy grid as the robot now sees it. */
void crowd_step(crowd *scene, rp_pose robot, int8_t *seen);

#endif
