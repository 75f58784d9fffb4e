/* The seeds that a test of random sequences plays. */
#ifndef TESTS_SUPPORT_SEEDS_H
#define TESTS_SUPPORT_SEEDS_H

#include <stdint.h>
#include <stdlib.h>

typedef struct seeds {
    uint64_t first, count;
} seeds;

static inline seeds seeds_or(uint64_t first, uint64_t count) {
    char *range = getenv("REPLAN_SEQUENCES");
    if (!range) return (seeds){first, count};
    first = strtoull(range, &range, 10);
    return (seeds){first, *range == ',' ? strtoull(range + 1, nullptr, 10) : 1};
}

#endif
