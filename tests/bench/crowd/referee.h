/* Plays a scene with one library, and judges it by nothing but where its units stand. */
#ifndef TESTS_BENCH_CROWD_REFEREE_H
#define TESTS_BENCH_CROWD_REFEREE_H

#include "mover.h"

/* Shares are from 0 to 1. */
typedef struct verdict {
    bool played;
    /* Wall time, until 99% have arrived or time is up: a crowd at rest would flatter the mean. */
    double unit_us, first_ms, slowest_ms;
    double walks;   /* how long that took; see scene::walk */
    bool in_time;   /* whether they did arrive */
    double arrived; /* the share of those with orders, at the end */
    /* The share of units that were inside another by over a tenth of their two radii, at worst. */
    double overlap;
    double restless; /* their mean speed after time to settle, as a share of full speed */
    uint32_t
        in_walls;   /* units that were ever in a wall or off the map by a tenth of their radius */
    uint64_t trail; /* a digest of every position at every tick */
} verdict;

verdict play_scene(const scene *job, const mover *library);

#endif
