/* One library for crowds, set up in one way. Only `build` and `tick` are timed. */
#ifndef TESTS_BENCH_CROWD_MOVER_H
#define TESTS_BENCH_CROWD_MOVER_H

#include "scene.h"

typedef struct mover {
    const char *name;
    const void *settings; /* for `begin` */
    /* Returns the `state` of the other calls, or null if the scene is beyond the library. The scene
     * outlives it. The search for paths belongs in `tick`. */
    void *(*begin)(const scene *job, const void *settings);
    void (*build)(void *state, rp_rect site);
    /* May be null. Comes between `build` and `tick`, for work that is not held against a peer. */
    void (*prepare)(void *state);
    void (*tick)(void *state);
    spot (*position)(void *state, uint32_t unit);
    void (*end)(void *state);
} mover;

#endif
