/* A pool of threads such as a game engine has. Unlike those of support/workers.h, its helpers sleep
 * after a short spin, so a tick pays for waking them; and it waits for none that has yet to wake.
 */
#ifndef TESTS_BENCH_CROWD_POOL_H
#define TESTS_BENCH_CROWD_POOL_H

#include <replan/game.h>

constexpr size_t MOST_THREADS = 64;

typedef struct pool pool;

/* `threads` includes the caller, which takes part. */
pool *start_pool(size_t threads);
void stop_pool(pool *it);

void run_on_pool(void *context, rp_task *task, void *tasks, size_t count);

#endif
