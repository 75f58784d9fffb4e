/* The seeds that a test of random sequences plays. */
#ifndef TESTS_SUPPORT_SEEDS_H
#define TESTS_SUPPORT_SEEDS_H

#include <stdint.h>
#include <stdlib.h>

typedef struct seeds {
    uint64_t first, count;
} seeds;

static inline seeds seeds_from(const char *variable, uint64_t first, uint64_t count) {
    char *range = getenv(variable);
    if (!range) return (seeds){first, count};
    first = strtoull(range, &range, 10);
    return (seeds){first, *range == ',' ? strtoull(range + 1, nullptr, 10) : 1};
}

static inline seeds seeds_or(uint64_t first, uint64_t count) {
    return seeds_from("REPLAN_SEQUENCES", first, count);
}

#endif
