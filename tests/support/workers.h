/* A pool of threads that serves as a tick's parallel_for, as a game's job system would. */
#ifndef TESTS_SUPPORT_WORKERS_H
#define TESTS_SUPPORT_WORKERS_H

#include <replan/game.h>

typedef struct workers workers;

/* `count` includes the calling thread. The others spin while they wait, yielding the processor. */
workers *start_workers(size_t count);
void stop_workers(workers *pool);

void run_on_workers(void *pool, rp_task *task, void *tasks, size_t count);

#endif
