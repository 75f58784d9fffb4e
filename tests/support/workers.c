#include "support/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { MOST_WORKERS = 16 };

struct workers {
    pthread_t threads[MOST_WORKERS];
    size_t helper_count;
    rp_task *task; /* null tells the helpers to stop */
    void *tasks;
    size_t task_count;
    atomic_size_t batch, next_task, helpers_at_work;
};

static void take_tasks(workers *pool) {
    for (size_t i; (i = atomic_fetch_add(&pool->next_task, 1)) < pool->task_count;)
        pool->task(pool->tasks, i);
}

static void *help(void *context) {
    workers *const pool = context;
    for (size_t done = 0;; done++) {
        while (atomic_load(&pool->batch) == done) sched_yield();
        if (!pool->task) return NULL;
        take_tasks(pool);
        atomic_fetch_sub(&pool->helpers_at_work, 1);
    }
}

workers *start_workers(size_t count) {
    workers *const pool = calloc(1, sizeof *pool);
    if (!pool || count > MOST_WORKERS) abort();
    for (; pool->helper_count + 1 < count; pool->helper_count++)
        if (pthread_create(&pool->threads[pool->helper_count], NULL, help, pool) != 0) abort();
    return pool;
}

void stop_workers(workers *pool) {
    pool->task = NULL;
    atomic_fetch_add(&pool->batch, 1);
    for (size_t i = 0; i < pool->helper_count; i++) pthread_join(pool->threads[i], NULL);
    free(pool);
}

void run_on_workers(void *pool, rp_task *task, void *tasks, size_t count) {
    workers *const own = pool;
    own->task = task;
    own->tasks = tasks;
    own->task_count = count;
    atomic_store(&own->next_task, 0);
    atomic_store(&own->helpers_at_work, own->helper_count);
    atomic_fetch_add(&own->batch, 1);
    take_tasks(own);
    while (atomic_load(&own->helpers_at_work) > 0) sched_yield();
}
