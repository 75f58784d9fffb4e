/* The whole of a program that plays the scenes with replan and any peers, and prints a table. */
#ifndef TESTS_BENCH_CROWD_CONTEST_H
#define TESTS_BENCH_CROWD_CONTEST_H

#include "mover.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the exit status: 2 for bad options; 1 if one of replan's units entered a wall, or if
 * threads changed where any went. */
int hold_contest(char **argv, const mover *peers, size_t peer_count);

#ifdef __cplusplus
}
#endif
#endif
