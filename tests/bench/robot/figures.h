/* What the benchmarks on robots' maps share. */
#ifndef TESTS_BENCH_ROBOT_FIGURES_H
#define TESTS_BENCH_ROBOT_FIGURES_H

#include <replan/costmap.h>

#include <stdio.h>
#include <stdlib.h>

#include "support/random.h"

enum { MOST_SAMPLES = 1 << 16 };

typedef struct series {
    double us[MOST_SAMPLES];
    size_t count;
} series;

static inline void require(bool holds, const char *what) {
    if (holds) return;
    (void)fprintf(stderr, "benchmark: %s\n", what);
    exit(EXIT_FAILURE);
}

static inline void record(series *times, double us) {
    if (times->count < MOST_SAMPLES) times->us[times->count++] = us;
}

static inline int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline double quantile(series *times, double fraction) {
    require(times->count > 0, "the trips were too short");
    qsort(times->us, times->count, sizeof *times->us, compare);
    return times->us[(size_t)(fraction * (double)(times->count - 1))];
}

static inline size_t area_of(const rp_costmap *map) {
    return (size_t)map->width * (size_t)map->height;
}

static inline rp_pose free_place(const rp_costmap *map, uint64_t *seed) {
    for (int tries = 0; tries < 1000000; tries++) {
        const int32_t i = random_below(seed, map->width * map->height);
        if (((const int8_t *)map->data)[i] == 0)
            return rp_costmap_centre(map, (rp_cell){i % map->width, i / map->width});
    }
    require(false, "the map has too little free space");
    return map->origin;
}

#endif
