/* An allocator that only counts, so that it can be timed and shared by threads. */
#ifndef TESTS_BENCH_MATCH_METER_H
#define TESTS_BENCH_MATCH_METER_H

#include <replan/core.h>

typedef struct meter {
    _Atomic size_t held, peak; /* bytes */
} meter;

rp_allocator metered_allocator(meter *count);

#endif
