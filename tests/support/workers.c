#include "support/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { MOST_WORKERS = 16 };

typedef struct worker {
    workers *pool;
    pthread_t thread;
    atomic_size_t next_task;
    char apart[128]; /* from the next worker's cache lines */
} worker;

struct workers {
    worker all[MOST_WORKERS];
    size_t count;
    rp_task *task; /* null tells the helpers to stop */
    void *tasks;
    size_t task_count;
    atomic_size_t batch, helpers_at_work;
};

/* Of n workers, each has every nth task, and so the same ones each time. Then it helps the rest. */
static void take_tasks(const worker *self) {
    workers *const pool = self->pool;
    for (size_t turn = 0; turn < pool->count; turn++) {
        worker *const owner = &pool->all[((size_t)(self - pool->all) + turn) % pool->count];
        for (size_t i; (i = atomic_fetch_add(&owner->next_task, pool->count)) < pool->task_count;)
            pool->task(pool->tasks, i);
    }
}

static void *help(void *context) {
    const worker *const self = context;
    workers *const pool = self->pool;
    for (size_t done = 0;; done++) {
        while (atomic_load(&pool->batch) == done) sched_yield();
        if (!pool->task) return nullptr;
        take_tasks(self);
        atomic_fetch_sub(&pool->helpers_at_work, 1);
    }
}

workers *start_workers(size_t count) {
    workers *const pool = calloc(1, sizeof *pool);
    if (!pool || count > MOST_WORKERS) abort();
    pool->count = count;
    for (size_t i = 0; i < count; i++) {
        pool->all[i].pool = pool;
        if (i > 0 && pthread_create(&pool->all[i].thread, nullptr, help, &pool->all[i]) != 0)
            abort();
    }
    return pool;
}

void stop_workers(workers *pool) {
    pool->task = nullptr;
    atomic_fetch_add(&pool->batch, 1);
    for (size_t i = 1; i < pool->count; i++) pthread_join(pool->all[i].thread, nullptr);
    free(pool);
}

void run_on_workers(void *pool, rp_task *task, void *tasks, size_t count) {
    workers *const own = pool;
    own->task = task;
    own->tasks = tasks;
    own->task_count = count;
    for (size_t i = 0; i < own->count; i++) atomic_store(&own->all[i].next_task, i);
    atomic_store(&own->helpers_at_work, own->count - 1);
    atomic_fetch_add(&own->batch, 1);
    take_tasks(&own->all[0]);
    while (atomic_load(&own->helpers_at_work) > 0) sched_yield();
}
