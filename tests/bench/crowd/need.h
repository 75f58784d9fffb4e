/* A benchmark has no use for half a result, so it stops at the first failure. */
#ifndef TESTS_BENCH_CROWD_NEED_H
#define TESTS_BENCH_CROWD_NEED_H

#include <stdio.h>
#include <stdlib.h>

static inline void need(bool holds, const char *otherwise) {
    if (holds) return;
    (void)fprintf(stderr, "%s\n", otherwise);
    exit(EXIT_FAILURE);
}

static inline void *zeroed(size_t count, size_t size) {
    void *const memory = calloc(count, size);
    need(memory, "out of memory");
    return memory;
}

#endif
