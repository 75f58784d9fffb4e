/* A job for a crowd, as plain data that any library can be given. Lengths are in cells, and times
 * in ticks. */
#ifndef TESTS_BENCH_CROWD_SCENE_H
#define TESTS_BENCH_CROWD_SCENE_H

#include <replan/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

constexpr int32_t SIZES = 3;            /* a unit fits a square of 1 to this many cells */
constexpr double RADIUS_PER_SIZE = 0.4; /* times its size */
constexpr double SPEED = 0.2;           /* of every unit */
constexpr uint32_t NO_ORDER = UINT32_MAX;

typedef struct spot {
    double x, y;
} spot;

typedef struct recruit {
    spot start;
    spot aim; /* a place of its own at the goal, for libraries that cannot share a goal out */
    int32_t size;
    uint32_t order;
} recruit;

typedef struct errand {
    rp_rect goal;
    double near; /* a unit within this of the goal has arrived */
    int32_t size;
} errand;

typedef struct scene {
    int32_t width, height;
    recruit *units;
    errand *orders;
    rp_rect *walls;
    uint32_t unit_count, order_count, wall_count;
    rp_rect gap;       /* the only way from west to east, or empty */
    rp_rect sites;     /* where buildings go up meanwhile, or empty */
    double walk;       /* the time that the longest trip would take in a straight line */
    double most_walks; /* the time allowed */
    uint64_t seed;
} scene;

/* Null past the last. */
const char *scene_name(size_t index);

scene make_scene(size_t index, uint32_t units, uint64_t seed);
void free_scene(scene *it);

#ifdef __cplusplus
}
#endif
#endif
