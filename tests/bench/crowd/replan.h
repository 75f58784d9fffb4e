/* replan's crowd, through its public calls with the default settings. */
#ifndef TESTS_BENCH_CROWD_REPLAN_H
#define TESTS_BENCH_CROWD_REPLAN_H

#include "mover.h"

typedef struct machine {
    rp_kernel kernel;
    size_t threads;
} machine;

/* Both arguments must outlive it. */
mover replan_mover(const char *name, const machine *runs_on);

#endif
