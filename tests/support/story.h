/* A seeded story of edits, moves, new goals and budgets, with each answer held to the oracle's. */
#ifndef TESTS_SUPPORT_STORY_H
#define TESTS_SUPPORT_STORY_H

#include <replan/replan.h>

struct rp_tile_kernel;

typedef struct story_def {
    uint64_t seed;
    int turns;
    rp_algorithm algorithm;
    rp_kernel kernel;
    const struct rp_tile_kernel *emulated; /* if not null, runs in place of `kernel` */
    bool unchecked;                        /* skips the oracle, where only the hash is wanted */
} story_def;

/* Returns a hash of every status, path and count of work. */
uint64_t play_story(story_def def);

#endif
