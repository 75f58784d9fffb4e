/* The times of things other than a match's ticks. Each prints its own lines. */
#ifndef TESTS_BENCH_MATCH_CALLS_H
#define TESTS_BENCH_MATCH_CALLS_H

#include "land.h"

/* Ticks with as many orders as there can be, whose units stand still. */
void time_idle_orders(const land *ground);

/* One kind of call at a time, in the midst of a match. */
void time_calls(const land *ground);

#endif
