/* A sequence of edits, moves, new goals and budgets, with each answer held to the oracle's, and
 * the work until it to a few searches of the whole map. */
#ifndef TESTS_SUPPORT_GRID_SEQUENCE_H
#define TESTS_SUPPORT_GRID_SEQUENCE_H

#include <replan/replan.h>

struct rp_tile_kernel;

typedef enum sequence_ground {
    SMALL_GROUND,  /* up to 110 cells a side */
    LARGE_GROUND,  /* up to 400 */
    LONG_GROUND,   /* a strip so heavy that its length costs about 2^31 */
    FOLDED_GROUND, /* a serpentine that costs as much */
    SEQUENCE_GROUNDS
} sequence_ground;

typedef enum sequence_index {
    NO_INDEX,
    OWN_INDEX,
    INDEX_OF_A_COPY,
    SEQUENCE_INDEXES
} sequence_index;

typedef struct grid_sequence_def {
    uint64_t seed;
    const uint8_t *script; /* if not null, makes the choices, and the sequence ends with it */
    size_t script_size;
    int turns;
    sequence_ground ground;
    rp_algorithm algorithm; /* one that gives cheapest paths; or RP_HIERARCHICAL, with an index */
    sequence_index index;
    rp_kernel kernel;
    const struct rp_tile_kernel *emulated; /* if not null, runs in place of `kernel` */
    bool unchecked;                        /* skips the oracle, where only the hash is wanted */
} grid_sequence_def;

/* Returns a hash of every status, path and count of work. */
uint64_t play_grid_sequence(grid_sequence_def def);

#endif
